#include "pt-network.h"

#include "pt-pass.h"

#include <math.h>

const PtOffset pt_offsets[] = {
    [PT_OFFSET_BIAS] = {{"bias", N_("Bias")}, 1, "biases", "b"},
    [PT_OFFSET_THRESHOLD] = {{"threshold", N_("Threshold")}, -1, "thresholds", "θ"},
    [PT_OFFSET_NONE] = {.choice = {"none", N_("None")}},
};
const PtChoices pt_offset_choices = PT_CHOICES(pt_offsets);

double *pt_vector_new(gsize length) {
  return g_aligned_alloc0(length / 8 + 1, 8 * sizeof(double), 64);
}

void pt_network_add_layer(PtNetwork *layout, const PtLayerShape *shape) {
  const PtLayer *before = layout->n_layers ? pt_network_output(layout) : nullptr;
  gsize lanes = pt_kernel()->lanes;
  PtLayer layer = {
      .shape = *shape,
      .index = layout->n_layers,
      .n_inputs = before ? before->shape.size : layout->n_inputs,
      .stride = (shape->size + lanes - 1) / lanes * lanes,
      .start = layout->length,

  };
  layer.first_neuron = (before ? before->first_neuron : 1) + layer.n_inputs;
  layout->length += (layer.n_inputs + 1) * layer.stride;

  layout->layers[layout->n_layers++] = layer;
}

PtNetwork *pt_network_copy(const PtNetwork *network) {
  return pt_network_copy_with(network, network->values);
}

PtNetwork *pt_network_copy_with(const PtNetwork *network, const double *values) {
  PtNetwork *copy = g_memdup2(network, sizeof *network);
  copy->values = pt_vector_new(network->length);
  if (values)
    memcpy(copy->values, values, network->length * sizeof(double));
  return copy;
}

void pt_network_free(PtNetwork *network) {
  g_aligned_free(network->values);
  g_free(network);
}

double pt_shape_apply(const PtLayerShape *shape, double net, double *slope) {
  PtLayer layer = {*shape, .stride = pt_kernel()->lanes};
  _Alignas(64) double nets[PT_MAX_LANES] = {net}, outputs[PT_MAX_LANES], slopes[PT_MAX_LANES] = {1};
  shape->activation->apply(&layer, nets, outputs, 1);
  if (slope) {
    shape->activation->chain(&layer, &(PtSignals){.net = nets, outputs, slopes}, slopes, 1);
    *slope = slopes[0];
  }
  return outputs[0];
}

double pt_network_largest_weight(const PtNetwork *network) {
  double largest = 0;
  for (gsize i = 0; i < network->length; i++)
    largest = MAX(largest, fabs(network->values[i]));
  return largest;
}

static guint count_before(const PtNetwork *network, guint layer) {
  guint count = 0;
  for (guint l = 0; l < layer; l++)
    count += network->layers[l].shape.size * pt_layer_parameters_per_neuron(&network->layers[l]);
  return count;
}

guint pt_network_count_parameters(const PtNetwork *network) {
  return count_before(network, network->n_layers);
}

PtParameter pt_network_nth_parameter(const PtNetwork *network, guint position) {
  for (guint l = 0;; l++) {
    guint each = pt_layer_parameters_per_neuron(&network->layers[l]);
    if (position < each * network->layers[l].shape.size)
      return (PtParameter){l, position / each, position % each};
    position -= each * network->layers[l].shape.size;
  }
}

guint pt_network_parameter_position(const PtNetwork *network, PtParameter parameter) {
  guint each = pt_layer_parameters_per_neuron(&network->layers[parameter.layer]);
  return count_before(network, parameter.layer) + parameter.neuron * each + parameter.input;
}
