/* Made-up data in the square from −6 to 6, with the inputs x1 and x2 and the target y. */
#pragma once

#include "pt-choice.h"
#include "pt-playground-points.h"
#include "pt-random.h"
#include "pt-table.h"

typedef struct {
  PtChoice choice;
  /* Fills in a row. @along runs from 0 to 1 over the table, and @side alternates. */
  void (*draw)(PtRandom *random, double along, bool side, double *row);
  bool is_regression;
  PtPlaygroundShape *playground; /* its counterpart there, or NULL */
} PtGenerator;

extern const PtChoices pt_generators;

typedef struct {
  const PtGenerator *generator; /* NULL for data that came from elsewhere */
  guint n_rows;
  double noise; /* 0 to 1; the standard deviation of the jitter is twice this */
  guint64 seed;
  bool bipolar; /* the classes are ±1, not 0 and 1 */
  /* If set, the points and their noise are those of Playground for this seed. Interned. */
  const char *playground_seed;
} PtRecipe;

/* With a Playground seed, @rest receives its random numbers from there on, unless it is NULL. */
PtTable *pt_recipe_make_table(const PtRecipe *recipe, PtPlaygroundRandom *rest);
