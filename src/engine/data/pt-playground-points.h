/* The points that TensorFlow Playground draws for a seed. The facts are from its src/dataset.ts and
 * from seedrandom, whose generator is RC4 without its first 256 bytes. */
#pragma once

#include "pt-table.h"

typedef struct {
  guint8 box[256], i, j;
} PtPlaygroundRandom;

PtPlaygroundRandom pt_playground_random_start(const char *seed);
/* From 0 up to 1. */
double pt_playground_random_next(PtPlaygroundRandom *random);

/* Fills in row @index of @count. */
typedef void PtPlaygroundShape(PtPlaygroundRandom *random, guint index, guint count, double noise,
                               double *row);

PtPlaygroundShape pt_playground_blobs, pt_playground_circle, pt_playground_xor,
    pt_playground_spirals, pt_playground_plane, pt_playground_gaussians;

/* Draws all rows of @table, and shuffles them. */
void pt_playground_fill(PtTable *table, PtPlaygroundShape *shape, double noise,
                        PtPlaygroundRandom *random);
