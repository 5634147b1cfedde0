/* A layer's sums for a row that is alone. Each of its steps has to wait for the one before, so the
 * activations build these into their own functions, and the values stay in registers. */
#pragma once

#include "pt-dense.h"
#include "pt-perceptron.h"

/* net = Σ x·w ± offset */
ALWAYS_INLINE Product nets_of(const PtLayer *layer, const double *weights, const PtSignals *signals,
                              guint rows, gsize stride) {
  return (Product){.rows = rows,
                   .depth = layer->n_inputs,
                   .columns = stride,
                   .left = signals->input,
                   .left_row_step = signals->input_stride,
                   .left_depth_step = 1,
                   .right = weights,
                   .right_step = stride,
                   .block_step = BLOCK_COLUMNS,
                   .out = signals->net,
                   .out_step = stride,
                   .last = weights + layer->n_inputs * stride,
                   .last_factor = layer->shape.offset->input};
}

/* Decides the ties of a layer with a step or a kink. Few sums come near enough to a kink to ask. */
ALWAYS_INLINE void settle_ties(const PtLayer *layer, const double *weights,
                               const PtSignals *signals, guint rows, const gsize stride) {
  Mask near = {};
  if (!pt_layer_is(layer, PT_ACTIVATION_HARD | PT_ACTIVATION_KINKED))
    return;
  IN_PAIRS for (gsize i = 0; i < rows * stride; i += LANES) {
    Vector net = load(signals->net + i);
    near |= (magnitude(net) < PT_NEAR_KINK) & (net != 0);
  }
  if (lanes_set(near) || pt_layer_is(layer, PT_ACTIVATION_HARD))
    pt_perceptron_settle_ties(layer, weights, signals, rows);
}

/* Adds @count of the columns in a square of @weights, each times its delta. */
ALWAYS_INLINE Vector pull_square(Vector sum, const double *weights, gsize stride,
                                 const double *deltas, gsize count) {
  Vector square[LANES];
  UNROLLED for (gsize i = 0; i < LANES; i++) {
    square[i] = load(weights + i * stride);
  }
  transpose(square);
  UNROLLED for (gsize i = 0; i < LANES; i++) {
    if (i == 0 || i < count)
      sum = multiply_add(splat(deltas[i]), square[i], sum);
  }
  return sum;
}

ALWAYS_INLINE void pull_block(const PtLayer *layer, const double *weights, const double *deltas,
                              double *pulls, gsize first, const gsize vectors) {
  const gsize stride = layer->stride, inputs = layer->n_inputs - first;
  gsize left = layer->shape.size;
  Vector sums[BLOCK_VECTORS] = {};
  for (weights += first * stride; left >= LANES; left -= LANES, weights += LANES, deltas += LANES) {
    UNROLLED for (gsize v = 0; v < vectors; v++) {
      sums[v] = pull_square(sums[v], weights + v * LANES * stride, stride, deltas, LANES);
    }
  }
  UNROLLED for (gsize v = 0; v < vectors; v++) {
    if (left > 0)
      sums[v] = pull_square(sums[v], weights + v * LANES * stride, stride, deltas, left);
  }
  UNROLLED for (gsize v = 0; v < vectors; v++) {
    store(pulls + first + v * LANES,
          v + 1 < vectors ? sums[v] : keep_first(sums[v], inputs - v * LANES));
  }
}

/* Σ w·δ for each of the layer's inputs. Whole squares are read, so the trainer's other vectors have
 * to follow the weights. */
ALWAYS_INLINE void pull_row(const PtLayer *layer, const double *weights, const double *deltas,
                            double *pulls, const gsize columns) {
  gsize column = 0;
  for (; column + BLOCK_COLUMNS <= columns; column += BLOCK_COLUMNS)
    pull_block(layer, weights, deltas, pulls, column, BLOCK_VECTORS);
  if (column < columns)
    pull_block(layer, weights, deltas, pulls, column, 1);
}
