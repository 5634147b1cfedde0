/* The signals of a few rows on their way through a network: scratch space, kept apart from the
 * parameters so that any number of threads can evaluate one network. */
#pragma once

#include "pt-data.h"
#include "pt-network.h"

/* A row is the layer's stride long. */
typedef struct {
  const double *input;
  gsize input_stride;
  double *net, *output, *delta;
} PtSignals;

struct PtPass {
  guint capacity; /* rows */
  gsize output_stride, length;
  double *inputs, *targets, *errors; /* inputs is the start of the one allocation */
  PtSignals layers[PT_MAX_LAYERS];
};

enum { PT_PASS_ROWS = 96 };

PtPass *pt_pass_new(const PtNetwork *network, guint capacity);
/* A pass of one row that holds the first row of @pass. */
PtPass *pt_pass_copy_row(const PtPass *pass, const PtNetwork *network);
void pt_pass_free(PtPass *pass);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtPass, pt_pass_free)

/* Takes in @count rows of @data: those that @order lists from @first on, or without an order, the
 * rows from @first on. */
static inline void pt_pass_load_rows(PtPass *pass, const PtData *data, const guint *order,
                                     guint first, guint count) {
  const gsize inputs = data->n_features, outputs = data->n_outputs;
  pass->layers[0].input = order ? pass->inputs : pt_data_features(data, first);
  for (gsize r = 0; r < count; r++) {
    guint row = order ? order[first + r] : first + r;
    const double *features = pt_data_features(data, row), *targets = pt_data_targets(data, row);
    for (gsize i = 0; order && i < inputs; i++)
      pass->inputs[r * inputs + i] = features[i];
    for (gsize j = 0; j < outputs; j++)
      pass->targets[r * pass->output_stride + j] = targets[j];
  }
}

static inline const double *pt_pass_outputs(const PtPass *pass, const PtLayer *layer, guint row) {
  return pass->layers[layer->index].output + row * layer->stride;
}

/* The value of any neuron or input, by its number. */
static inline double pt_pass_signal(const PtPass *pass, const PtNetwork *network, guint row,
                                    guint number) {
  const PtLayer *layer = pt_network_layer_of(network, number);
  if (!layer)
    return pass->layers[0].input[row * network->n_inputs + number - 1];
  return pt_pass_outputs(pass, layer, row)[number - layer->first_neuron];
}
