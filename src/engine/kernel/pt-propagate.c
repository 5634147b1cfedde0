/* Forward, backward and update: the one route by which any network is evaluated or trained. */
#include "pt-layer.h"

#include <math.h>

ALWAYS_INLINE void load_rows(PtPass *pass, const PtData *data, const guint *order, gsize first,
                             gsize count, const gsize stride) {
  const gsize inputs = data->n_features, outputs = data->n_outputs;
  const double *all_features = data->feature_values, *all_targets = data->target_values;
  double *copy = pass->inputs, *targets = pass->targets;
  pass->layers[0].input = order ? copy : all_features + first * inputs;
  for (gsize r = 0; r < count; r++, copy += inputs, targets += stride) {
    gsize row = order ? order[first + r] : first + r;
    /* What runs past the end of a row is overwritten by the next. */
    for (gsize i = 0; order && i < inputs; i += LANES)
      store_unaligned(copy + i, load_unaligned(all_features + row * inputs + i));
    for (gsize j = 0; j < stride; j += LANES)
      store(targets + j, keep_first(load_unaligned(all_targets + row * outputs + j), outputs - j));
  }
}

/* y = f(net) */
ALWAYS_INLINE void forward(const PtNetwork *network, PtPass *pass, guint rows) {
  const PtSignals *signals = pass->layers;
  for (const PtLayer *layer = network->layers, *end = layer + network->n_layers; layer < end;
       layer++, signals++) {
    if (rows == 1 && layer->shape.activation->forward_row)
      layer->shape.activation->forward_row(layer, network->values + layer->start, signals);
    else
      forward_layer(network, layer, pass, rows);
  }
}

/* e = t − y, and 0 in the padding, which keeps every delta and weight there at 0. */
ALWAYS_INLINE void compare(const PtLayer *layer, PtPass *pass, guint rows, const gsize stride) {
  const double *output = pass->layers[layer->index].output, *targets = pass->targets;
  double *errors = pass->errors;
  for (gsize j = 0, size = layer->shape.size; j < stride; j += LANES) {
    for (gsize r = 0, i = j; r < rows; r++, i += stride)
      store(errors + i, load(targets + i) - keep_first(load(output + i), size - j));
  }
}

/* δ = f′(net) · Σ w·δ, for the layer that feeds @layer */
ALWAYS_INLINE void pass_deltas_back(PtTrainer *trainer, const PtLayer *layer,
                                    const PtSignals *signals, guint rows) {
  const PtActivation *activation = layer[-1].shape.activation;
  if (rows == 1 && activation->backward_row)
    activation->backward_row(layer - 1, trainer->network.values + layer->start, signals - 1);
  else
    backward_layer(trainer, layer, rows);
}

ALWAYS_INLINE void count_update(PtTrainer *trainer) {
  const PtOptimizer *optimizer = trainer->training.optimizer;
  double updates = (double)++trainer->progress.updates;
  for (guint i = 0; i < optimizer->n_means; i++) {
    double decay = optimizer->means[i].decay;
    gboolean faded = updates * (1 - decay) > 40; /* below the last bit of 1 */
    trainer->update.corrections[i] = faded ? 1 : 1 - pow(decay, updates);
  }
}

ALWAYS_INLINE void tally_errors(PtTrainer *trainer, const PtLayer *layer, guint rows) {
  PtTally *tally = &trainer->progress.epoch_so_far;
  const double *error = trainer->pass->errors;
  double squares = tally->squared_error;
  for (guint r = 0; r < rows; r++, error += layer->stride)
    for (guint j = 0; j < layer->shape.size; j++)
      squares += error[j] * error[j];
  tally->squared_error = squares;
  trainer->training.loss->add_up(layer, trainer->pass, rows, &tally->loss);
}

/* Presents @rows that belong to one batch, and updates the weights if they complete it. The last
 * two arguments are constants, by which the compiler drops what a @plain row does not need. */
ALWAYS_INLINE gboolean present(PtTrainer *trainer, guint rows, gboolean ends_batch,
                               const gboolean plain, const gsize output_stride) {
  const PtTraining *training = &trainer->training;
  const PtLayer *first = trainer->network.layers, *last = pt_network_output(&trainer->network);
  const guint *order = trainer->order;
  PtProgress *progress = &trainer->progress;
  PtPass *pass = trainer->pass;
  gboolean update_first = !plain && training->hidden_deltas->from_updated_weights, bounded = TRUE;

  if (rows == 1 && order)
    load_rows(pass, trainer->data, NULL, order[progress->row], 1, output_stride);
  else
    load_rows(pass, trainer->data, order, progress->row, rows, output_stride);
  forward(&trainer->network, pass, rows);
  compare(last, pass, rows, output_stride);
  if (!plain && training->rule->is_perceptron)
    pt_perceptron_learn(trainer, rows);
  else
    training->loss->find_deltas(last, pass, rows);

  if (ends_batch)
    count_update(trainer);
  const PtSignals *signals = pass->layers + last->index + 1;
  for (const PtLayer *layer = last + 1; layer != first;) {
    layer--, signals--;
    if (layer != first && !update_first)
      pass_deltas_back(trainer, layer, signals, rows);
    bounded &= plain ? training->optimizer->step_row(&trainer->update, layer, signals)
                     : learn_layer(trainer, layer, rows, ends_batch);
    if (layer != first && update_first)
      pass_deltas_back(trainer, layer, signals, rows);
  }
  tally_errors(trainer, last, rows);
  progress->batch_rows = ends_batch ? 0 : progress->batch_rows + rows;
  progress->row += rows;
  return bounded;
}

/* Whether each row's x·δ goes straight to the optimiser, as in incremental backpropagation. */
static gboolean is_plain(const PtTrainer *trainer) {
  const PtTraining *training = &trainer->training;
  return pt_training_batch_rows(training) == 1 && trainer->progress.batch_rows == 0 &&
         trainer->update.descent != trainer->descent_space && training->learn_offsets &&
         !training->rule->is_perceptron && !training->hidden_deltas->from_updated_weights;
}

ALWAYS_INLINE gboolean train_plainly(PtTrainer *trainer, guint end, const gsize output_stride) {
  while (trainer->progress.row < end)
    if (!present(trainer, 1, TRUE, TRUE, output_stride))
      return FALSE;
  /* The state keeps the last row's x·δ, which the arithmetic panel shows. */
  for (guint l = 0; l < trainer->network.n_layers; l++)
    learn_layer(trainer, &trainer->network.layers[l], 1, FALSE);
  return TRUE;
}

ALWAYS_INLINE gboolean train_by_batches(PtTrainer *trainer, guint end, const gsize output_stride) {
  const PtProgress *progress = &trainer->progress;
  const guint batch = pt_training_batch_rows(&trainer->training);
  while (progress->row < end) {
    /* An edit can shrink the batch below the rows already gathered. */
    guint to_update = batch > progress->batch_rows ? batch - progress->batch_rows : 1;
    to_update = MIN(to_update, trainer->data->n_train - progress->row);
    guint count = MIN(MIN(to_update, end - progress->row), trainer->pass->capacity);
    if (!present(trainer, count, count == to_update, FALSE, output_stride))
      return FALSE;
  }
  return TRUE;
}

static gboolean train(PtTrainer *trainer, guint rows) {
  const guint end = trainer->progress.row + rows;
  const gsize stride = trainer->pass->output_stride;
  return is_plain(trainer) ? WITH_COLUMNS(stride, train_plainly, trainer, end)
                           : WITH_COLUMNS(stride, train_by_batches, trainer, end);
}

static void load_pass(PtPass *pass, const PtData *data, const guint *order, guint first,
                      guint count) {
  load_rows(pass, data, order, first, count, pass->output_stride);
}

static void forward_rows(const PtNetwork *network, PtPass *pass, guint rows) {
  forward(network, pass, rows);
}

static void compare_rows(const PtLayer *layer, PtPass *pass, guint rows) {
  compare(layer, pass, rows, layer->stride);
}

extern const PtChoices PT_BUILT(pt_activations), PT_BUILT(pt_losses), PT_BUILT(pt_optimizers);

const PtKernel PT_BUILT(pt_kernel) = {
    .name = G_STRINGIFY(PT_BUILD),
    .lanes = LANES,
#ifdef FUSED_MULTIPLY_ADD
    .fused = TRUE,
#endif
    .activations = &PT_BUILT(pt_activations),
    .losses = &PT_BUILT(pt_losses),
    .optimizers = &PT_BUILT(pt_optimizers),
    .load = load_pass,
    .forward = forward_rows,
    .compare = compare_rows,
    .train = train,
};
