/* The product for a left side that is zero in about half its places, as ReLU leaves its outputs and
 * deltas. Leaving those terms out changes no sum. It makes whole strips of columns only. */
#pragma once

#include "pt-dense.h"

enum {
  WORD_TERMS = 64,   /* a bit for each; a strip's tile for so many fits the fastest cache */
  SPARSE_LEAST = 16, /* rows and terms, below which the tiles cost more than they save */
};

/* Lists the terms that are not zero: a word for each row, and then the same for the next terms. */
static void find_terms(const Product *p, guint64 *terms) {
  for (gsize k = 0; k < p->depth; k += WORD_TERMS)
    for (gsize r = 0, count = MIN(p->depth - k, WORD_TERMS); r < p->rows; r++) {
      const double *left = p->left + r * p->left_row_step + k;
      guint64 bits = 0;
      UNROLLED for (gsize i = whole_vectors(count); i > 0; i -= LANES) {
        bits = bits << LANES | lanes_set(load(left + i - LANES) != 0);
      }
      *terms++ = bits & G_MAXUINT64 >> (WORD_TERMS - count);
    }
}

static void multiply_strip(const Product *strip, const guint64 *terms, double *tile) {
  for (gsize k = 0; k < strip->depth; k += WORD_TERMS) {
    const Product p = tiled(terms_of(columns_of(*strip, 0, STRIP_COLUMNS), k, WORD_TERMS), tile,
                            STRIP_COLUMNS, WORD_TERMS);
    for (Block block = {0, 0, 1, STRIP_VECTORS}; block.row < p.rows; block.row++) {
      const double *left = p.left + block.row * p.left_row_step;
      Sums sums;
      begin_sums(&p, block, sums);
      for (guint64 bits = *terms++; bits; bits &= bits - 1) {
        gsize term = (guint)__builtin_ctzll(bits);
        add_terms(&p, block, sums, left + term, tile + term * STRIP_COLUMNS);
      }
      finish_sums(&p, block, sums);
    }
  }
}

ALWAYS_INLINE gsize whole_strips(gsize rows, gsize depth, gsize columns) {
  return MIN(rows, depth) < SPARSE_LEAST ? 0 : columns / STRIP_COLUMNS * STRIP_COLUMNS;
}

/* Makes the columns that it pays to, and gives the product that is left. */
ALWAYS_INLINE Product multiply_sparse_left(Product p, PtPass *pass) {
  const gsize columns = whole_strips(p.rows, p.depth, p.columns);
  for (gsize j = 0; j < columns; j += STRIP_COLUMNS) {
    Product strip = columns_of(p, j, STRIP_COLUMNS);
    if (j == 0)
      find_terms(&strip, pass->terms);
    multiply_strip(&strip, pass->terms, pass->tile);
  }
  return columns_of(p, columns, p.columns - columns);
}

/* A block of columns at a time, so that each line of the cache is filled at one go. */
static void turn(double *to, gsize to_step, const double *from, gsize from_step, gsize rows,
                 gsize columns) {
  for (gsize c = 0; c < columns; c += BLOCK_COLUMNS)
    for (gsize r = 0; r < rows; r += LANES)
      turn_rows(to + c * to_step + r, to_step, from + r * from_step + c, from_step,
                MIN(columns - c, BLOCK_COLUMNS), LANES);
}

/* The same for zeros on the right and a left side that lies in columns, by way of the turned
 * product. It makes the first rows. */
ALWAYS_INLINE Product multiply_sparse_right(Product p, PtPass *pass) {
  const gsize rows = whole_strips(p.columns, p.depth, p.rows), depth = whole_vectors(p.depth);
  for (gsize i = 0; i < rows; i += STRIP_COLUMNS) {
    Product strip = {.rows = p.columns,
                     .depth = p.depth,
                     .left = pass->turned,
                     .left_row_step = depth,
                     .left_depth_step = 1,
                     .right = p.left + i,
                     .right_step = p.left_depth_step,
                     .out = pass->turned + p.columns * depth,
                     .out_step = STRIP_COLUMNS,
                     .accumulate = p.accumulate};
    double *out = p.out + i * p.out_step;
    if (i == 0) {
      turn(pass->turned, depth, p.right, p.right_step, depth, p.columns);
      find_terms(&strip, pass->terms);
    }
    if (p.accumulate)
      turn(strip.out, STRIP_COLUMNS, out, p.out_step, STRIP_COLUMNS, p.columns);
    multiply_strip(&strip, pass->terms, pass->tile);
    turn(out, p.out_step, strip.out, STRIP_COLUMNS, p.columns, STRIP_COLUMNS);
  }
  p.rows -= rows;
  p.left += rows;
  p.out += rows * p.out_step;
  return p;
}
