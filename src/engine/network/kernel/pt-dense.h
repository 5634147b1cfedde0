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
  gsize right_step;   /* from row to row */
  bool turned;        /* right[k][j] is in row j, */
  gsize real_columns; /* and is then 0 from this j on */
  gsize block_step;   /* from one block of the right side's columns to the next */
  bool large;         /* too large for the cache */
  double *out;
  gsize out_step;
  bool accumulate;    /* go on from what is in out */
  const double *last; /* if set, a last term of last_factor · last[j] */
  double last_factor;
} Product;

enum {
  BLOCK_ROWS = 6,
  BLOCK_VECTORS = 2,
  BLOCK_COLUMNS = BLOCK_VECTORS * LANES,
  /* One row alone needs more sums under way, or each would wait for its last term. */
  STRIP_VECTORS = PT_STRIP_VECTORS,
  STRIP_COLUMNS = STRIP_VECTORS * LANES,
  /* Below these, copying the right side into tiles costs more than it saves. */
  TILED_ROWS = 24,
  TILED_SIZE = 8192,
};

/* A part of the result. Its size is a constant at each use, which keeps the sums in registers. */
typedef struct {
  gsize row, column, rows, vectors;
} Block;

typedef Vector Sums[BLOCK_ROWS][STRIP_VECTORS];

#define FOR_EACH_SUM(block) \
  UNROLLED for (gsize r = 0; r < (block).rows; r++) \
      UNROLLED for (gsize v = 0; v < (block).vectors; v++)

ALWAYS_INLINE double *place_of(const Product *p, Block block, gsize r, gsize v) {
  return p->out + block.row * p->out_step + block.column + r * p->out_step + v * LANES;
}

ALWAYS_INLINE void begin_sums(const Product *p, Block block, Sums sums) {
  FOR_EACH_SUM(block) {
    sums[r][v] = p->accumulate ? load(place_of(p, block, r, v)) : splat(0);
  }
}

ALWAYS_INLINE void add_terms(const Product *p, Block block, Sums sums, const double *left,
                             const double *right) {
  FOR_EACH_SUM(block) {
    gsize at = v / BLOCK_VECTORS * p->block_step + v % BLOCK_VECTORS * LANES;
    sums[r][v] = multiply_add(splat(left[r * p->left_row_step]), load(right + at), sums[r][v]);
  }
}

ALWAYS_INLINE void finish_sums(const Product *p, Block block, Sums sums) {
  if (p->last) {
    FOR_EACH_SUM(block) {
      sums[r][v] += p->last_factor * load(p->last + block.column + v * LANES);
    }
  }
  FOR_EACH_SUM(block) {
    store(place_of(p, block, r, v), sums[r][v]);
  }
}

ALWAYS_INLINE void multiply_block(const Product *p, Block block) {
  const double *left = p->left + block.row * p->left_row_step;
  const double *right = p->right + block.column / BLOCK_COLUMNS * p->block_step;
  Sums sums;
  begin_sums(p, block, sums);
  IN_PAIRS for (gsize k = p->depth; k > 0;
                k--, left += p->left_depth_step, right += p->right_step) {
    /* Between them, the blocks of these rows fetch the next rows. */
    if (p->large && block.rows == BLOCK_ROWS)
      __builtin_prefetch(left + (BLOCK_ROWS + block.column / BLOCK_COLUMNS % 8) * p->left_row_step);
    add_terms(p, block, sums, left, right);
  }
  finish_sums(p, block, sums);
}

ALWAYS_INLINE void multiply_rows(const Product *p, gsize row, const gsize rows) {
  gsize column = 0;
  for (; rows == 1 && column + STRIP_COLUMNS <= p->columns; column += STRIP_COLUMNS)
    multiply_block(p, (Block){row, column, 1, STRIP_VECTORS});
  for (; column + BLOCK_COLUMNS <= p->columns; column += BLOCK_COLUMNS)
    multiply_block(p, (Block){row, column, rows, BLOCK_VECTORS});
  if (column < p->columns)
    multiply_block(p, (Block){row, column, rows, 1});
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

/* The part of @p that makes @columns from @first on. */
ALWAYS_INLINE Product columns_of(Product p, gsize first, gsize columns) {
  p.columns = columns;
  p.right += p.turned ? first * p.right_step : first;
  p.real_columns -= first;
  p.out += first;
  p.last = p.last ? p.last + first : nullptr;
  return p;
}

/* The part of @p that adds at most @depth terms from @first on. */
ALWAYS_INLINE Product terms_of(Product p, gsize first, gsize depth) {
  p.last = first + depth < p.depth ? nullptr : p.last;
  p.depth = MIN(p.depth - first, depth);
  p.left += first * p.left_depth_step;
  p.right += p.turned ? first : first * p.right_step;
  p.accumulate |= first > 0;
  return p;
}

/* Makes columns out of a vector's worth of rows, which are @length long. Those past the first @real
 * become 0. */
ALWAYS_INLINE void turn_rows(double *to, gsize to_step, const double *from, gsize from_step,
                             gsize length, gsize real) {
  static _Alignas(Vector) const double zeros[PT_TILE_SIDE];
  const double *rows[LANES];
  UNROLLED for (gsize i = 0; i < LANES; i++) {
    rows[i] = i < real ? from + i * from_step : zeros;
  }
  for (gsize k = 0; k < length; k += LANES, to += LANES * to_step) {
    Vector square[LANES];
    UNROLLED for (gsize i = 0; i < LANES; i++) {
      square[i] = load(rows[i] + k);
    }
    transpose(square);
    UNROLLED for (gsize i = 0; i < LANES; i++) {
      store(to + i * to_step, square[i]);
    }
  }
}

/* Moves the right side into @tile: one panel after another, each @width columns by @depth rows.
 * A panel is a block, or else the only one. */
ALWAYS_INLINE Product tiled(Product p, double *tile, const gsize width, gsize depth) {
  for (gsize j = 0; p.turned && j < p.columns; j += LANES)
    turn_rows(tile + j / width * width * depth + j % width, width, p.right + j * p.right_step,
              p.right_step, p.depth, p.real_columns - j);
  for (gsize j = 0; !p.turned && j < p.columns; j += width)
    for (gsize k = 0; k < p.depth; k++) {
      const double *from = p.right + k * p.right_step + j;
      UNROLLED for (gsize i = 0; i < width; i += LANES) {
        __builtin_prefetch(from + width + i); /* for the next panel */
        if (j + i < p.columns)
          store(tile + j * depth + k * width + i, load_unaligned(from + i));
      }
    }
  p.right = tile;
  p.right_step = width;
  p.block_step = width > BLOCK_COLUMNS ? BLOCK_COLUMNS : width * depth;
  p.turned = false;
  return p;
}

/* Goes through the right side a tile at a time, which then stays in the cache. */
ALWAYS_INLINE void multiply_by_tiles(Product p, double *tile) {
  for (gsize j = 0; j < p.columns; j += PT_TILE_SIDE)
    for (gsize k = 0; k < p.depth; k += PT_TILE_SIDE) {
      Product part = terms_of(columns_of(p, j, MIN(p.columns - j, PT_TILE_SIDE)), k, PT_TILE_SIDE);
      part = tiled(part, tile, BLOCK_COLUMNS, whole_vectors(part.depth));
      multiply_in_place(&part);
    }
}

/* Calls @function with @columns last. Where they make a single block they are passed as a constant,
 * and the compiler drops the loops and offsets that would outweigh so small a product. */
#define WITH_COLUMNS(columns, function, ...) \
  ((columns) == LANES           ? function(__VA_ARGS__, LANES) \
   : (columns) == BLOCK_COLUMNS ? function(__VA_ARGS__, BLOCK_COLUMNS) \
                                : function(__VA_ARGS__, columns))
