/* The one matrix product behind the forward pass, the deltas and the gradient: vectorised across
 * the columns of the result and blocked over its rows, so that each sum runs in plain order. */
#pragma once

#include "pt-pass.h"
#include "pt-vector.h"

/* out[r][j] = Σₖ left[r][k] · right[k][j] */
typedef struct {
  gsize rows, depth;
  gsize columns; /* with their padding */
  const double *left;
  gsize left_row_step, left_depth_step;
  const double *right;
  gsize right_depth_step, right_block_step;
  double *out;
  gsize out_row_step;
  gboolean accumulate; /* go on from what is in out */
  const double *last;  /* if set, a last term of last_factor · last[j] */
  double last_factor;
} Product;

enum {
  BLOCK_ROWS = 6,
  BLOCK_VECTORS = 2,
  BLOCK_COLUMNS = BLOCK_VECTORS * LANES,
  /* Below these, copying the right side into tiles costs more than it saves. */
  MOST_VECTORS = 8,
  TILED_ROWS = 24,
  TILED_SIZE = 8192,
};

/* @rows and @vectors are constants at each call, which keeps the sums in registers. */
ALWAYS_INLINE void multiply_block(const Product *p, const double *left, const double *right,
                                  double *out, gsize column, const gsize rows,
                                  const gsize vectors) {
  Vector sums[BLOCK_ROWS][MOST_VECTORS];
  UNROLLED for (gsize r = 0; r < rows; r++) {
    UNROLLED for (gsize v = 0; v < vectors; v++) {
      sums[r][v] = p->accumulate ? load(out + r * p->out_row_step + v * LANES) : splat(0);
    }
  }
#pragma GCC unroll 2
  for (gsize k = p->depth; k > 0; k--, left += p->left_depth_step, right += p->right_depth_step) {
    UNROLLED for (gsize r = 0; r < rows; r++) {
      Vector factor = splat(left[r * p->left_row_step]);
      UNROLLED for (gsize v = 0; v < vectors; v++) {
        gsize at = v / BLOCK_VECTORS * p->right_block_step + v % BLOCK_VECTORS * LANES;
        sums[r][v] = multiply_add(factor, load(right + at), sums[r][v]);
      }
    }
  }
  if (p->last) {
    UNROLLED for (gsize v = 0; v < vectors; v++) {
      Vector term = p->last_factor * load(p->last + column + v * LANES);
      UNROLLED for (gsize r = 0; r < rows; r++) {
        sums[r][v] += term;
      }
    }
  }
  UNROLLED for (gsize r = 0; r < rows; r++) {
    UNROLLED for (gsize v = 0; v < vectors; v++) {
      store(out + r * p->out_row_step + v * LANES, sums[r][v]);
    }
  }
}

ALWAYS_INLINE void multiply_rows(const Product *p, gsize row, const gsize rows) {
  const double *left = p->left + row * p->left_row_step, *right = p->right;
  double *out = p->out + row * p->out_row_step;
  gsize column = 0;
  /* One row alone needs more sums under way, or each would wait for its last term. */
  for (; rows == 1 && column + (gsize)MOST_VECTORS * LANES <= p->columns;
       column += (gsize)MOST_VECTORS * LANES) {
    multiply_block(p, left, right, out + column, column, 1, MOST_VECTORS);
    right += MOST_VECTORS / BLOCK_VECTORS * p->right_block_step;
  }
  for (; column + BLOCK_COLUMNS <= p->columns; column += BLOCK_COLUMNS) {
    multiply_block(p, left, right, out + column, column, rows, BLOCK_VECTORS);
    right += p->right_block_step;
  }
  if (column < p->columns)
    multiply_block(p, left, right, out + column, column, rows, 1);
}

ALWAYS_INLINE void multiply_in_place(const Product *p) {
  gsize row = 0;
  /* Two blocks of four keep the processor busier than one of six and one of two. */
  for (; row + BLOCK_ROWS <= p->rows && row + 8 != p->rows; row += BLOCK_ROWS)
    multiply_rows(p, row, BLOCK_ROWS);
  for (; row + 4 <= p->rows; row += 4)
    multiply_rows(p, row, 4);
  for (; row + 2 <= p->rows; row += 2)
    multiply_rows(p, row, 2);
  if (row < p->rows)
    multiply_rows(p, row, 1);
}

/* A tile holds one block of columns after another. */
ALWAYS_INLINE void copy_tile(double *tile, const Product *part, const double *from, gsize step) {
  for (gsize j = 0; j < part->columns; j += BLOCK_COLUMNS)
    for (gsize k = 0; k < part->depth; k++, tile += BLOCK_COLUMNS) {
      store(tile, load(from + k * step + j));
      if (j + LANES < part->columns)
        store(tile + LANES, load(from + k * step + j + LANES));
    }
}

/* From a matrix that has a row for each of the first @real columns. The others become 0. */
static __attribute__((noinline)) void transpose_tile(double *tile, gsize depth, gsize columns,
                                                     const double *from, gsize step, gsize real) {
  static _Alignas(Vector) const double zeros[PT_TILE_SIDE];
  for (gsize j = 0; j < columns; j += LANES) {
    const double *rows[LANES];
    double *to = tile + j / BLOCK_COLUMNS * depth * BLOCK_COLUMNS + j % BLOCK_COLUMNS;
    UNROLLED for (gsize i = 0; i < LANES; i++) {
      rows[i] = j + i < real ? from + (j + i) * step : zeros;
    }
    for (gsize k = 0; k < depth; k += LANES) {
      Vector square[LANES];
      UNROLLED for (gsize i = 0; i < LANES; i++) {
        square[i] = load(rows[i] + k);
      }
      transpose(square);
      UNROLLED for (gsize i = 0; i < LANES; i++) {
        store(to + (k + i) * BLOCK_COLUMNS, square[i]);
      }
    }
  }
}

/* Goes through the right side a tile at a time, which then stays in the cache. With @transposed
 * columns, right[k][j] is read from row j, column k. */
ALWAYS_INLINE void multiply_by_tiles(const Product *p, double *tile, gsize transposed) {
  for (gsize j = 0; j < p->columns; j += PT_TILE_SIDE)
    for (gsize k = 0; k < p->depth; k += PT_TILE_SIDE) {
      Product part = *p;
      part.depth = MIN(p->depth - k, PT_TILE_SIDE);
      part.columns = MIN(p->columns - j, PT_TILE_SIDE);
      part.left += k * p->left_depth_step;
      part.right = tile;
      part.right_depth_step = BLOCK_COLUMNS;
      part.right_block_step = (transposed ? whole_vectors(part.depth) : part.depth) * BLOCK_COLUMNS;
      part.out += j;
      part.accumulate |= k > 0;
      part.last = p->last && k + part.depth == p->depth ? p->last + j : NULL;
      const gsize step = p->right_depth_step;
      if (transposed)
        transpose_tile(tile, whole_vectors(part.depth), part.columns, p->right + j * step + k, step,
                       transposed - j);
      else
        copy_tile(tile, &part, p->right + k * step + j, step);
      multiply_in_place(&part);
    }
}

static __attribute__((noinline)) void multiply_large(const Product *p, double *tile) {
  const Product own = *p;
  multiply_by_tiles(&own, tile, 0);
}

/* For a right side and a result whose rows are @columns long. */
ALWAYS_INLINE void multiply(Product p, double *tile, const gsize columns) {
  p.columns = p.right_depth_step = p.out_row_step = columns;
  p.right_block_step = BLOCK_COLUMNS;
  if (columns > BLOCK_COLUMNS && p.rows >= TILED_ROWS && p.depth * columns >= TILED_SIZE) {
    Product large = p;
    multiply_large(&large, tile);
  } else {
    multiply_in_place(&p);
  }
}

/* Calls @function with @columns last. Where they make a single block they are passed as a constant,
 * and the compiler drops the loops and offsets that would outweigh so small a product. */
#define WITH_COLUMNS(columns, function, ...) \
  ((columns) == LANES           ? function(__VA_ARGS__, LANES) \
   : (columns) == BLOCK_COLUMNS ? function(__VA_ARGS__, BLOCK_COLUMNS) \
                                : function(__VA_ARGS__, columns))
