/* Made-up data in the square from −6 to 6, with the inputs x1 and x2 and the target y. */
#pragma once

#include "pt-choice.h"
#include "pt-random.h"
#include "pt-table.h"

typedef struct {
  PtChoice choice;
  /* Fills in a row. @along runs from 0 to 1 over the table, and @side alternates. */
  void (*draw)(PtRandom *random, double along, gboolean side, double *row);
  gboolean is_regression;
} PtGenerator;

extern const PtChoices pt_generators;

typedef struct {
  const PtGenerator *generator; /* NULL for data that came from elsewhere */
  guint n_rows;
  double noise; /* 0 to 1; the standard deviation of the jitter is twice this */
  guint64 seed;
  gboolean bipolar; /* the classes are ±1, not 0 and 1 */
} PtRecipe;

PtTable *pt_recipe_make_table(const PtRecipe *recipe);
