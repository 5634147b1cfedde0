#include "pt-textbook.h"

typedef struct {
  double y, slope;
  double pull; /* −∂E/∂y */
} Neuron;

/* What the parameter at input @i multiplies: its source's output, or an offset's ±1. */
static double signal_at(const PtLayer *layer, const Neuron *neurons, guint i) {
  return i < layer->n_inputs ? neurons[pt_layer_source(layer, i)].y : layer->shape.offset->input;
}

/* netⱼ = Σᵢ yᵢ·wᵢⱼ and yⱼ = f(netⱼ) */
static void forward(const PtNetwork *network, const PtLayer *layer, Neuron *neurons) {
  for (guint j = 0; j < layer->shape.size; j++) {
    Neuron *neuron = &neurons[layer->first_neuron + j];
    double net = 0;
    for (guint i = 0; i < pt_layer_parameters_per_neuron(layer); i++)
      net += signal_at(layer, neurons, i) * pt_layer_read(layer, network->values, j, i);
    neuron->y = pt_shape_apply(&layer->shape, net, &neuron->slope);
  }
}

/* δⱼ = f′(netⱼ)·pullⱼ, −∂E/∂wᵢⱼ = yᵢ·δⱼ and pullᵢ = Σⱼ wᵢⱼ·δⱼ */
static void backward(const PtNetwork *network, const PtLayer *layer, Neuron *neurons,
                     PtNetwork *descent) {
  for (guint j = 0; j < layer->shape.size; j++) {
    const Neuron *neuron = &neurons[layer->first_neuron + j];
    double delta = neuron->slope * neuron->pull;
    for (guint i = 0; i < pt_layer_parameters_per_neuron(layer); i++)
      *pt_layer_cell(layer, descent->values, j, i) += signal_at(layer, neurons, i) * delta;
    for (guint i = 0; i < layer->n_inputs; i++)
      neurons[pt_layer_source(layer, i)].pull +=
          pt_layer_read(layer, network->values, j, i) * delta;
  }
}

void pt_textbook_descend(const PtNetwork *network, const double *x, const double *t,
                         PtNetwork *descent) {
  /* By number, from 1. */
  g_autofree Neuron *neurons = g_new0(Neuron, pt_network_count_neurons(network) + 1);
  const PtLayer *last = pt_network_output(network);
  Neuron *outputs = &neurons[last->first_neuron];

  for (guint i = 0; i < network->n_inputs; i++)
    neurons[i + 1].y = x[i];
  for (guint l = 0; l < network->n_layers; l++)
    forward(network, &network->layers[l], neurons);
  for (guint k = 0; k < last->shape.size; k++)
    outputs[k].pull = t[k] - outputs[k].y;
  for (guint l = network->n_layers; l-- > 0;)
    backward(network, &network->layers[l], neurons, descent);
}
