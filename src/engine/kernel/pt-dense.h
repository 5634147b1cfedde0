/* The one matrix product behind the forward pass, the deltas and the gradient: vectorised across
 * the columns of the result and blocked over its rows, so that each sum runs in plain order. */
#pragma once

#include "pt-vector.h"

/* out[r][j] = Σₖ left[r][k] · right[k][j] */
typedef struct {
  guint rows, depth;
  gsize columns; /* of right and out, padding included */
  const double *left;
  gsize left_row_step, left_depth_step;
  const double *right;
  double *out;
  gboolean accumulate; /* go on from what is in out */
  double extra;        /* if not 0, a last term of extra · right[depth][j] */
} Product;

enum { BLOCK_ROWS = 6, BLOCK_VECTORS = 2 };

#define UNROLLED _Pragma("GCC unroll 6")

/* @rows and @vectors are constants at each call, which keeps the sums in registers. */
ALWAYS_INLINE void multiply_block(const Product *p, gsize row, gsize column, const gsize rows,
                                  const gsize vectors) {
  Vector sums[BLOCK_ROWS][BLOCK_VECTORS];
  double *out = p->out + row * p->columns + column;
  const double *left = p->left + row * p->left_row_step, *right = p->right + column;

  UNROLLED for (gsize r = 0; r < rows; r++) {
    UNROLLED for (gsize v = 0; v < vectors; v++) {
      sums[r][v] = p->accumulate ? load(out + r * p->columns + v * LANES) : splat(0);
    }
  }
  for (guint k = 0; k < p->depth; k++, left += p->left_depth_step, right += p->columns) {
    UNROLLED for (gsize r = 0; r < rows; r++) {
      Vector factor = splat(left[r * p->left_row_step]);
      UNROLLED for (gsize v = 0; v < vectors; v++) {
        sums[r][v] = multiply_add(factor, load(right + v * LANES), sums[r][v]);
      }
    }
  }
  UNROLLED for (gsize r = 0; r < rows; r++) {
    UNROLLED for (gsize v = 0; v < vectors; v++) {
      if (p->extra != 0)
        sums[r][v] = multiply_add(splat(p->extra), load(right + v * LANES), sums[r][v]);
      store(out + r * p->columns + v * LANES, sums[r][v]);
    }
  }
}

ALWAYS_INLINE void multiply_rows(const Product *p, gsize row, const gsize rows) {
  const gsize width = (gsize)BLOCK_VECTORS * LANES;
  gsize column = 0;
  for (; column + width <= p->columns; column += width)
    multiply_block(p, row, column, rows, BLOCK_VECTORS);
  if (column < p->columns)
    multiply_block(p, row, column, rows, 1);
}

ALWAYS_INLINE void multiply(Product p) {
  gsize row = 0;
  for (; row + BLOCK_ROWS <= p.rows; row += BLOCK_ROWS)
    multiply_rows(&p, row, BLOCK_ROWS);
  for (; row + 2 <= p.rows; row += 2)
    multiply_rows(&p, row, 2);
  if (row < p.rows)
    multiply_rows(&p, row, 1);
}
