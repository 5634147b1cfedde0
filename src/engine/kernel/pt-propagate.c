/* Forward, backward and update: the one route by which any network is evaluated or trained. */
#include "pt-dense.h"
#include "pt-perceptron.h"
#include "pt-trainer.h"

#include <math.h>

ALWAYS_INLINE void load_rows(PtPass *pass, const PtData *data, const guint *order, guint first,
                             guint count) {
  const gsize inputs = data->n_features, outputs = data->n_outputs;
  double *copy = pass->inputs, *targets = pass->targets;
  pass->layers[0].input = order ? copy : pt_data_features(data, first);
  for (gsize r = first; r < first + count; r++, copy += inputs) {
    guint row = order ? order[r] : r;
    /* What runs past the end of a row is overwritten by the next. */
    for (gsize i = 0; order && i < inputs; i += LANES)
      memcpy(copy + i, pt_data_features(data, row) + i, sizeof(Vector));
    for (gsize j = 0; j < outputs; j += LANES, targets += LANES)
      store(targets, load_first(pt_data_targets(data, row) + j, outputs - j));
  }
}

/* net = Σ x·w ± offset */
ALWAYS_INLINE void find_nets(const PtLayer *layer, const double *weights, PtPass *pass, guint rows,
                             const gsize stride) {
  const PtSignals *signals = &pass->layers[layer->index];
  multiply((Product){.rows = rows,
                     .depth = layer->n_inputs,
                     .left = signals->input,
                     .left_row_step = signals->input_stride,
                     .left_depth_step = 1,
                     .right = weights,
                     .out = signals->net,
                     .last = weights + layer->n_inputs * stride,
                     .last_factor = layer->shape.offset->input},
           pass->tile, stride);
}

/* y = f(net) */
ALWAYS_INLINE void forward(const PtNetwork *network, PtPass *pass, guint rows) {
  const PtSignals *signals = pass->layers;
  for (const PtLayer *layer = network->layers, *end = layer + network->n_layers; layer < end;
       layer++, signals++) {
    WITH_COLUMNS(layer->stride, find_nets, layer, network->values + layer->start, pass, rows);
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
    for (gsize i = j, real = layer->shape.size - j; i < rows * stride; i += stride)
      store(errors + i, load(targets + i) - load_first(output + i, real));
  }
}

/* δ = f′(net) · Σ w·δ, for the layer that feeds @layer */
ALWAYS_INLINE void pass_deltas_back(PtTrainer *trainer, const PtLayer *layer, guint rows,
                                    const gsize before_stride) {
  const PtLayer *before = layer - 1;
  const PtSignals *signals = &trainer->pass->layers[before->index];
  Product product = {.rows = rows,
                     .depth = layer->shape.size,
                     .columns = before_stride,
                     .left = signals[1].delta,
                     .left_row_step = layer->stride,
                     .left_depth_step = 1,
                     .right = trainer->network.values + layer->start,
                     .right_depth_step = layer->stride,
                     .out = signals->delta,
                     .out_row_step = before_stride};
  multiply_by_tiles(&product, trainer->pass->tile, layer->n_inputs);
  before->shape.activation->chain(before, signals, signals->delta, rows);
}

/* sum += x·δ, where an offset's x is its constant input */
ALWAYS_INLINE void add_to_batch(PtTrainer *trainer, const PtLayer *layer, guint rows,
                                const gsize stride) {
  const PtSignals *signals = &trainer->pass->layers[layer->index];
  Product product = {.rows = layer->n_inputs,
                     .depth = rows,
                     .left = signals->input,
                     .left_row_step = 1,
                     .left_depth_step = signals->input_stride,
                     .right = signals->delta,
                     .out = trainer->vectors[PT_VECTOR_SUM] + layer->start,
                     .accumulate = trainer->progress.batch_rows > 0};
  multiply(product, trainer->pass->tile, stride);
  product.out += layer->n_inputs * stride;
  product.rows = 1;
  product.left = &layer->shape.offset->input;
  product.left_depth_step = 0;
  multiply(product, NULL, stride);
}

/* The batch's sum as a mean, and less the penalties, where the settings ask for either. */
static void find_descent(PtTrainer *trainer, const PtLayer *layer, guint batch_rows) {
  const PtTraining *training = &trainer->training;
  const double *sum = trainer->vectors[PT_VECTOR_SUM], *weights = trainer->network.values;
  const double share = training->batch_update->is_mean ? 1.0 / batch_rows : 1;
  const double l1 = training->l1, l2 = training->l2;
  double *descent = trainer->descent_space;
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
  const PtUpdate *u = &trainer->update;
  gsize count = (layer->n_inputs + (trainer->training.learn_offsets ? 1 : 0)) * layer->stride;
  if (u->descent == trainer->descent_space)
    find_descent(trainer, layer, batch_rows);
  gboolean bounded = trainer->training.optimizer->step(u, layer->start, layer->start + count);
  if (pt_layer_is(layer, PT_ACTIVATION_HARD))
    pt_perceptron_settle_sums(u->weights + layer->start, u->change + layer->start, count);
  return bounded;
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

/* Presents @rows that belong to one batch, and updates the weights if they complete it. */
ALWAYS_INLINE gboolean present(PtTrainer *trainer, guint rows, gboolean ends_batch) {
  const PtTraining *training = &trainer->training;
  const PtLayer *first = trainer->network.layers, *last = pt_network_output(&trainer->network);
  PtProgress *progress = &trainer->progress;
  guint batch_rows = progress->batch_rows + rows;
  gboolean perceptron = training->rule->is_perceptron, bounded = TRUE;
  gboolean update_first = training->hidden_deltas->from_updated_weights;

  load_rows(trainer->pass, trainer->data, trainer->order, progress->row, rows);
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
      WITH_COLUMNS(first[l].stride, add_to_batch, trainer, first + l, rows);
    if (ends_batch && update_first)
      bounded &= update(trainer, first + l, batch_rows);
    if (l > 0)
      WITH_COLUMNS(first[l - 1].stride, pass_deltas_back, trainer, first + l, rows);
    if (ends_batch && !update_first)
      bounded &= update(trainer, first + l, batch_rows);
  }
  progress->batch_rows = ends_batch ? 0 : batch_rows;
  progress->row += rows;
  return bounded;
}

/* The same code twice, since the compiler can drop most loops if it knows there is one row. */
static __attribute__((noinline)) gboolean present_one(PtTrainer *trainer, gboolean ends_batch) {
  return present(trainer, 1, ends_batch);
}

static __attribute__((noinline)) gboolean present_many(PtTrainer *trainer, guint rows,
                                                       gboolean ends_batch) {
  return present(trainer, rows, ends_batch);
}

static gboolean train(PtTrainer *trainer, guint rows) {
  const PtProgress *progress = &trainer->progress;
  const guint batch = pt_training_batch_rows(&trainer->training), end = progress->row + rows;
  while (progress->row < end) {
    /* An edit can shrink the batch below the rows already gathered. */
    guint to_update = batch > progress->batch_rows ? batch - progress->batch_rows : 1;
    to_update = MIN(to_update, trainer->data->n_train - progress->row);
    guint count = MIN(MIN(to_update, end - progress->row), trainer->pass->capacity);
    if (!(count == 1 ? present_one(trainer, count == to_update)
                     : present_many(trainer, count, count == to_update)))
      return FALSE;
  }
  return TRUE;
}

static void load_pass(PtPass *pass, const PtData *data, const guint *order, guint first,
                      guint count) {
  load_rows(pass, data, order, first, count);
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
    .load = load_pass,
    .forward = forward_rows,
    .compare = compare_rows,
    .train = train,
};
