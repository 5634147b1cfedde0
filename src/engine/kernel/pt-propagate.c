/* Forward, backward and update: the one route by which any network is evaluated or trained. */
#include "pt-dense.h"
#include "pt-perceptron.h"
#include "pt-trainer.h"

#include <math.h>

/* net = Σ x·w ± offset, y = f(net) */
ALWAYS_INLINE void forward(const PtNetwork *network, PtPass *pass, guint rows) {
  for (guint l = 0; l < network->n_layers; l++) {
    const PtLayer *layer = &network->layers[l];
    const PtSignals *signals = &pass->layers[l];
    multiply((Product){.rows = rows,
                       .depth = layer->n_inputs,
                       .columns = layer->stride,
                       .left = signals->input,
                       .left_row_step = signals->input_stride,
                       .left_depth_step = 1,
                       .right = network->values + layer->start,
                       .out = signals->net,
                       .extra = layer->shape.offset->input});
    if (pt_layer_is(layer, PT_ACTIVATION_HARD))
      pt_perceptron_settle_ties(network, layer, signals, rows);
    layer->shape.activation->apply(layer, signals->net, signals->output, rows);
  }
}

/* e = t − y, and 0 in the padding, which keeps every delta and weight there at 0. */
ALWAYS_INLINE void compare(const PtLayer *layer, PtPass *pass, guint rows) {
  const double *output = pass->layers[layer->index].output, *targets = pass->targets;
  double *errors = pass->errors;
  for (gsize j = 0, stride = layer->stride; j < stride; j += LANES) {
    Mask real = first_lanes(layer->shape.size - j);
    for (gsize i = j; i < rows * stride; i += stride)
      store(errors + i, choose(real, load(targets + i) - load(output + i), splat(0)));
  }
}

/* δ = f′(net) · Σ w·δ, for the layer that feeds @layer */
ALWAYS_INLINE void pass_deltas_back(PtTrainer *trainer, const PtLayer *layer, guint rows) {
  const PtLayer *before = layer - 1;
  const PtSignals *signals = &trainer->pass->layers[before->index];
  const double *weights = trainer->network.values + layer->start;
  double *transposed = trainer->transposed + layer->transposed_start;
  const gsize inputs = layer->n_inputs, stride = layer->stride, columns = before->stride;
  for (gsize j = 0; j < layer->shape.size; j++)
    for (gsize i = 0; i < inputs; i++)
      transposed[j * columns + i] = weights[i * stride + j];
  multiply((Product){.rows = rows,
                     .depth = layer->shape.size,
                     .columns = columns,
                     .left = signals[1].delta,
                     .left_row_step = stride,
                     .left_depth_step = 1,
                     .right = transposed,
                     .out = signals->delta});
  before->shape.activation->chain(before, signals->net, signals->output, signals->delta, rows);
}

/* sum += x·δ, where an offset's x is its constant input */
ALWAYS_INLINE void add_to_batch(PtTrainer *trainer, const PtLayer *layer, guint rows) {
  const PtSignals *signals = &trainer->pass->layers[layer->index];
  Product product = {.rows = layer->n_inputs,
                     .depth = rows,
                     .columns = layer->stride,
                     .left = signals->input,
                     .left_row_step = 1,
                     .left_depth_step = signals->input_stride,
                     .right = signals->delta,
                     .out = trainer->vectors[PT_VECTOR_SUM] + layer->start,
                     .accumulate = trainer->progress.batch_rows > 0};
  multiply(product);
  product.out += layer->n_inputs * layer->stride;
  product.rows = 1;
  product.left = &layer->shape.offset->input;
  product.left_depth_step = 0;
  multiply(product);
}

/* The batch's sum as a mean, and less the penalties, where the settings ask for either. */
static void find_descent(PtTrainer *trainer, const PtLayer *layer, guint batch_rows) {
  const PtTraining *training = &trainer->training;
  const double *sum = trainer->vectors[PT_VECTOR_SUM], *weights = trainer->network.values;
  const double share = training->batch_update->is_mean ? 1.0 / batch_rows : 1;
  const double l1 = training->l1, l2 = training->l2;
  double *descent = trainer->descent;
  gsize i = layer->start, offsets = i + layer->n_inputs * layer->stride;
  for (; i < offsets; i += LANES) {
    Vector w = load(weights + i);
    Vector lasso = choose(w == 0, splat(0), with_sign_of(splat(l1), w));
    store(descent + i, share * load(sum + i) - l2 * w - lasso);
  }
  for (gsize end = offsets + layer->stride; i < end; i += LANES)
    store(descent + i, share * load(sum + i));
}

/* w += Δw. FALSE if that takes a weight out of bounds. */
ALWAYS_INLINE gboolean update(PtTrainer *trainer, const PtLayer *layer, guint batch_rows) {
  PtUpdate *u = &trainer->update;
  if (trainer->descent != trainer->vectors[PT_VECTOR_SUM])
    find_descent(trainer, layer, batch_rows);
  u->count = (layer->n_inputs + (trainer->training.learn_offsets ? 1 : 0)) * layer->stride;
  u->descent = trainer->descent + layer->start;
  u->change = trainer->vectors[PT_VECTOR_CHANGE] + layer->start;
  u->means[0] = trainer->vectors[PT_VECTOR_MEAN] + layer->start;
  u->means[1] = trainer->vectors[PT_VECTOR_MEAN + 1] + layer->start;
  trainer->training.optimizer->find_changes(u);

  double *weights = trainer->network.values + layer->start;
  const double *change = u->change;
  Mask bounded = ~(Mask){0};
  for (gsize i = 0, count = u->count; i < count; i += LANES) {
    Vector w = load(weights + i) + load(change + i);
    bounded &= magnitude(w) < PT_WEIGHT_LIMIT;
    store(weights + i, w);
  }
  if (pt_layer_is(layer, PT_ACTIVATION_HARD))
    pt_perceptron_settle_sums(weights, change, u->count);
  return all_of(bounded);
}

ALWAYS_INLINE void count_update(PtTrainer *trainer) {
  const PtOptimizer *optimizer = trainer->training.optimizer;
  double updates = (double)++trainer->progress.updates;
  for (guint i = 0; i < optimizer->n_means; i++)
    trainer->update.corrections[i] = 1 - pow(optimizer->means[i].decay, updates);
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

/* Presents @rows that belong to one batch, and updates the weights if they complete it. */
ALWAYS_INLINE gboolean present(PtTrainer *trainer, guint rows, gboolean ends_batch) {
  const PtTraining *training = &trainer->training;
  const PtLayer *first = trainer->network.layers, *last = pt_network_output(&trainer->network);
  PtProgress *progress = &trainer->progress;
  guint batch_rows = progress->batch_rows + rows;
  gboolean perceptron = training->rule->is_perceptron, bounded = TRUE;
  gboolean update_first = training->hidden_deltas->from_updated_weights;

  pt_pass_load_rows(trainer->pass, trainer->data, trainer->order, progress->row, rows);
  forward(&trainer->network, trainer->pass, rows);
  compare(last, trainer->pass, rows);
  tally_errors(trainer, last, rows);
  if (perceptron)
    pt_perceptron_learn(trainer, rows);
  else
    training->loss->find_deltas(last, trainer->pass, rows);

  if (ends_batch)
    count_update(trainer);
  for (guint l = trainer->network.n_layers; l-- > 0;) {
    if (!perceptron)
      add_to_batch(trainer, first + l, rows);
    if (ends_batch && update_first)
      bounded &= update(trainer, first + l, batch_rows);
    if (l > 0)
      pass_deltas_back(trainer, first + l, rows);
    if (ends_batch && !update_first)
      bounded &= update(trainer, first + l, batch_rows);
  }
  progress->batch_rows = ends_batch ? 0 : batch_rows;
  progress->row += rows;
  return bounded;
}

static gboolean train(PtTrainer *trainer, guint rows) {
  const PtProgress *progress = &trainer->progress;
  const guint batch = pt_training_batch_rows(&trainer->training), end = progress->row + rows;
  while (progress->row < end) {
    /* An edit can shrink the batch below the rows already gathered. */
    guint to_update = batch > progress->batch_rows ? batch - progress->batch_rows : 1;
    to_update = MIN(to_update, trainer->data->n_train - progress->row);
    guint count = MIN(MIN(to_update, end - progress->row), trainer->pass->capacity);
    if (!present(trainer, count, count == to_update))
      return FALSE;
  }
  return TRUE;
}

static void forward_rows(const PtNetwork *network, PtPass *pass, guint rows) {
  forward(network, pass, rows);
}

static void compare_rows(const PtLayer *layer, PtPass *pass, guint rows) {
  compare(layer, pass, rows);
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
    .forward = forward_rows,
    .compare = compare_rows,
    .train = train,
};
