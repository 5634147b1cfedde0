#include "pt-generator.h"

#include "pt-error.h"

#include <math.h>

static double normal(PtRandom *random) {
  double radius = sqrt(-2 * log(1 - pt_random_between(random, 0, 1)));
  return radius * cos(pt_random_between(random, 0, 2 * G_PI));
}

static void place(double *row, double radius, double angle, double target) {
  row[0] = radius * cos(angle);
  row[1] = radius * sin(angle);
  row[2] = target;
}

static void blobs(PtRandom *random, double, bool side, double *row) {
  row[0] = (side ? 2 : -2) + 0.8 * normal(random);
  row[1] = (side ? 2 : -2) + 0.8 * normal(random);
  row[2] = side;
}

static void circle(PtRandom *random, double, bool side, double *row) {
  double share = pt_random_between(random, 0, 1);
  double radius = side ? 2.4 * sqrt(share) : 3.6 + 1.4 * share;
  place(row, radius, pt_random_between(random, 0, 2 * G_PI), side);
}

static void xor_cloud(PtRandom *random, double along, bool side, double *row) {
  double sign = along < 0.5 ? 1 : -1;
  row[0] = sign * pt_random_between(random, 0.4, 5);
  row[1] = (side ? -sign : sign) * pt_random_between(random, 0.4, 5);
  row[2] = side;
}

static void moons(PtRandom *, double along, bool side, double *row) {
  place(row, 3.4, G_PI * (along + side), side);
  row[0] += side ? 1.7 : -1.7;
  row[1] += side ? 0.8 : -0.8;
}

static void spirals(PtRandom *, double along, bool side, double *row) {
  place(row, 0.4 + 4.8 * along, G_PI * (3.5 * along + side), side);
}

static void plane(PtRandom *random, double, bool, double *row) {
  row[0] = pt_random_between(random, -6, 6);
  row[1] = pt_random_between(random, -6, 6);
  row[2] = (row[0] + row[1]) / 10;
}

/* Three hills and three hollows, in a chequered pattern. */
static void gaussians(PtRandom *random, double along, bool side, double *row) {
  plane(random, along, side, row);
  row[2] = 0;
  for (int k = 0; k < 6; k++) {
    double away = hypot(row[0] - 4 * (k % 3 - 1), row[1] - (k < 3 ? 2.5 : -2.5));
    row[2] += (k % 2 ? -1 : 1) * exp(-away * away / 2);
  }
}

static const PtGenerator generators[] = {
    {{"blobs", N_("Blobs")}, blobs, false, pt_playground_blobs},
    {{"circle", N_("Circle")}, circle, false, pt_playground_circle},
    {{"xor", N_("XOR cloud")}, xor_cloud, false, pt_playground_xor},
    {.choice = {"moons", N_("Moons")}, .draw = moons},
    {{"spirals", N_("Spirals")}, spirals, false, pt_playground_spirals},
    {{"plane", N_("Plane")}, plane, true, pt_playground_plane},
    {{"gaussians", N_("Hills and hollows")}, gaussians, true, pt_playground_gaussians},
};
const PtChoices pt_generators = PT_CHOICES(generators);

PtTable *pt_recipe_make_table(const PtRecipe *recipe, PtPlaygroundRandom *rest) {
  static const char *const names[] = {"x1", "x2", "y"};
  PtTable *table = pt_table_new(recipe->n_rows, 2, 1);
  PtRandom random = pt_random_start(recipe->seed, PT_STREAM_DATA, 0);
  for (guint c = 0; c < G_N_ELEMENTS(names); c++)
    table->columns[c].name = g_strdup(names[c]);
  if (recipe->playground_seed && recipe->generator->playground) {
    PtPlaygroundRandom theirs = pt_playground_random_start(recipe->playground_seed);
    pt_playground_fill(table, recipe->generator->playground, recipe->noise, &theirs);
    for (guint r = 0; r < recipe->n_rows && !recipe->bipolar && !recipe->generator->is_regression;
         r++)
      pt_table_row(table, r)[2] = pt_table_row(table, r)[2] > 0;
    if (rest)
      *rest = theirs;
    return table;
  }

  for (guint r = 0; r < recipe->n_rows; r++) {
    double *row = pt_table_row(table, r);
    recipe->generator->draw(&random, (double)r / recipe->n_rows, r % 2 == 1, row);
    row[0] += 2 * recipe->noise * normal(&random);
    row[1] += 2 * recipe->noise * normal(&random);
    if (recipe->bipolar && !recipe->generator->is_regression)
      row[2] = 2 * row[2] - 1;
    /* Four decimals can be copied by hand, and hide the last bit in which maths libraries differ.
     */
    for (guint c = 0; c < G_N_ELEMENTS(names); c++)
      row[c] = round(row[c] * 1e4) / 1e4 + 0.0;
  }
  return table;
}
