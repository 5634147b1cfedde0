/* What one layer does with any number of rows: its outputs, the deltas before it, its update. */
#pragma once

#include "pt-learner.h"
#include "pt-perceptron.h"
#include "pt-row.h"
#include "pt-sparse.h"

NEVER_INLINE void multiply_large(const Product *p, double *tile) {
  Product large = *p;
  large.large = true;
  multiply_by_tiles(large, tile);
}

ALWAYS_INLINE void multiply(Product p, double *tile) {
  if (p.columns > BLOCK_COLUMNS && p.rows >= TILED_ROWS && p.depth * p.columns >= TILED_SIZE) {
    Product copy = p; /* so that p itself can stay in registers */
    multiply_large(&copy, tile);
  } else {
    multiply_in_place(&p);
  }
}

ALWAYS_INLINE void find_nets(const PtLayer *layer, const double *weights, PtPass *pass, guint rows,
                             const gsize stride) {
  Product nets = nets_of(layer, weights, &pass->layers[layer->index], rows, stride);
  if (stride >= STRIP_COLUMNS && layer->index > 0 && pt_layer_is(layer - 1, PT_ACTIVATION_SPARSE))
    nets = multiply_sparse_left(nets, pass);
  multiply(nets, pass->tile);
}

NEVER_INLINE void forward_layer(const PtNetwork *network, const PtLayer *layer, PtPass *pass,
                                guint rows) {
  const PtSignals *signals = &pass->layers[layer->index];
  WITH_COLUMNS(layer->stride, find_nets, layer, network->values + layer->start, pass, rows);
  settle_ties(layer, network->values + layer->start, signals, rows, layer->stride);
  layer->shape.activation->apply(layer, signals->net, signals->output, rows);
}

ALWAYS_INLINE void find_pulls(PtLearner *learner, const PtLayer *layer, guint rows,
                              const gsize before_stride) {
  const PtSignals *signals = &learner->pass->layers[layer->index];
  Product pulls = {.rows = rows,
                   .depth = layer->shape.size,
                   .columns = before_stride,
                   .left = signals->delta,
                   .left_row_step = layer->stride,
                   .left_depth_step = 1,
                   .right = learner->network->values + layer->start,
                   .right_step = layer->stride,
                   .turned = true,
                   .real_columns = layer->n_inputs,
                   .out = signals[-1].delta,
                   .out_step = before_stride};
  if (before_stride >= STRIP_COLUMNS && pt_layer_is(layer, PT_ACTIVATION_SPARSE))
    pulls = multiply_sparse_left(pulls, learner->pass);
  multiply_by_tiles(pulls, learner->pass->tile);
}

NEVER_INLINE void backward_layer(PtLearner *learner, const PtLayer *layer, guint rows) {
  const PtLayer *before = layer - 1;
  const PtSignals *signals = &learner->pass->layers[before->index];
  WITH_COLUMNS(before->stride, find_pulls, learner, layer, rows);
  before->shape.activation->chain(before, signals, signals->delta, rows);
}

/* sum += x·δ, where an offset's x is its constant input */
ALWAYS_INLINE void add_to_batch(PtLearner *learner, const PtLayer *layer, guint rows,
                                const gsize stride) {
  const PtSignals *signals = &learner->pass->layers[layer->index];
  Product sums = {.rows = layer->n_inputs,
                  .depth = rows,
                  .columns = stride,
                  .left = signals->input,
                  .left_row_step = 1,
                  .left_depth_step = signals->input_stride,
                  .right = signals->delta,
                  .right_step = stride,
                  .block_step = BLOCK_COLUMNS,
                  .out = learner->sums + layer->start,
                  .out_step = stride,
                  .accumulate = learner->gathered > 0};
  Product offsets = sums;
  offsets.out += layer->n_inputs * stride;
  offsets.left = &layer->shape.offset->input;
  offsets.left_depth_step = 0;
  multiply_rows(&offsets, 0, 1);
  if (stride >= SPARSE_LEAST && pt_layer_is(layer, PT_ACTIVATION_SPARSE))
    sums = multiply_sparse_right(sums, learner->pass);
  multiply(sums, learner->pass->tile);
}

/* The batch's sum as a mean, and less the penalties, where the settings ask for either. */
static void find_descent(PtLearner *learner, const PtLayer *layer, guint batch_rows) {
  const PtTraining *training = learner->training;
  const double *sum = learner->sums, *weights = learner->network->values;
  const double share = training->batch_update->is_mean ? 1.0 / batch_rows : 1;
  const double l1 = training->l1, l2 = training->l2;
  double *descent = learner->descent_space;
  gsize i = layer->start, offsets = i + layer->n_inputs * layer->stride;
  for (; i < offsets; i += LANES) {
    Vector w = load(weights + i);
    Vector lasso = choose(w == 0, splat(0), with_sign_of(splat(l1), w));
    store(descent + i, share * load(sum + i) - l2 * w - lasso);
  }
  for (gsize end = offsets + layer->stride; i < end; i += LANES)
    store(descent + i, share * load(sum + i));
}

/* Plain descent on the weights, in which one that its L1 penalty takes past zero stays there. */
static bool step_and_prune(PtLearner *learner, gsize start, gsize end) {
  const PtUpdate *u = &learner->update;
  bool bounded = true;
  for (gsize i = start; i < end; i++) {
    double old = u->weights[i], change = u->rate * u->descent[i], moved = old + change;
    double unpenalised = moved + (old == 0 ? 0 : copysign(u->rate * learner->training->l1, old));
    bool pruned = pt_training_has_pruned(learner->training, old) || unpenalised * moved < 0;
    u->change[i] = pruned ? 0 - old : change;
    u->weights[i] = pruned ? -0.0 : moved;
    bounded &= fabs(u->weights[i]) < PT_WEIGHT_LIMIT;
  }
  return bounded;
}

/* w += Δw. False if that takes a weight out of bounds. */
ALWAYS_INLINE bool update(PtLearner *learner, const PtLayer *layer, guint batch_rows) {
  const PtUpdate *u = &learner->update;
  gsize count = (layer->n_inputs + (learner->training->learn_offsets ? 1 : 0)) * layer->stride;
  if (u->descent == learner->descent_space)
    find_descent(learner, layer, batch_rows);
  gsize pruning = learner->training->l1_prunes && learner->training->l1 != 0
                      ? layer->n_inputs * layer->stride
                      : 0;
  bool bounded =
      learner->training->optimizer->step(u, layer->start + pruning, layer->start + count);
  if (pruning)
    bounded &= step_and_prune(learner, layer->start, layer->start + pruning);
  if (pt_layer_is(layer, PT_ACTIVATION_HARD))
    pt_perceptron_settle_sums(u->weights + layer->start, u->change + layer->start, count);
  return bounded;
}

NEVER_INLINE bool learn_layer(PtLearner *learner, const PtLayer *layer, guint rows,
                              bool ends_batch) {
  if (!learner->training->rule->is_perceptron)
    WITH_COLUMNS(layer->stride, add_to_batch, learner, layer, rows);
  return !ends_batch || update(learner, layer, learner->gathered + rows);
}
