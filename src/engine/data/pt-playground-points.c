#include "pt-playground-points.h"

#include <math.h>
#include <string.h>

static guint8 swap_in_box(PtPlaygroundRandom *random) {
  guint8 first = random->box[random->i], second = random->box[random->j];
  random->box[random->i] = second;
  random->box[random->j] = first;
  return first + second;
}

static guint8 next_byte(PtPlaygroundRandom *random) {
  random->j += random->box[++random->i];
  return random->box[swap_in_box(random)];
}

PtPlaygroundRandom pt_playground_random_start(const char *seed) {
  PtPlaygroundRandom random = {};
  for (guint i = 0; i < 256; i++)
    random.box[i] = (guint8)i;
  for (guint i = 0; i < 256; i++, random.i++) {
    random.j += random.box[i] + (guint8)seed[i % MAX(strlen(seed), 1)];
    swap_in_box(&random);
  }
  random.j = 0;
  for (guint i = 0; i < 256; i++)
    next_byte(&random);
  return random;
}

/* Takes bytes until they hold 53 significant bits. */
double pt_playground_random_next(PtPlaygroundRandom *random) {
  guint64 bits = 0;
  int places = 0;
  for (; bits >> 52 == 0; places += 8)
    bits = bits << 8 | next_byte(random);
  int spare = (int)g_bit_storage(bits) - 53;
  return ldexp((double)(bits >> spare), spare - places);
}

static double between(PtPlaygroundRandom *random, double low, double high) {
  return low + (high - low) * pt_playground_random_next(random);
}

/* Marsaglia's polar method. */
static double normal(PtPlaygroundRandom *random) {
  double first = 0, square = 2;
  while (square > 1) {
    first = between(random, -1, 1);
    square = first * first + pow(between(random, -1, 1), 2);
  }
  return first * sqrt(-2 * log(square) / square);
}

/* In most shapes the noise leaves a point in place, and gives it the label of one nearby. */
typedef struct {
  double x, y;
} Place;

static Place nearby(PtPlaygroundRandom *random, const double *row, double reach, double noise) {
  double x = row[0] + noise * between(random, -reach, reach);
  return (Place){.x = x, .y = row[1] + noise * between(random, -reach, reach)};
}

static bool is_in_first_half(guint index, guint count) {
  return 2 * index < count;
}

void pt_playground_blobs(PtPlaygroundRandom *random, guint index, guint count, double noise,
                         double *row) {
  row[2] = is_in_first_half(index, count) ? 1 : -1;
  for (guint a = 0; a < 2; a++)
    row[a] = 2 * row[2] + sqrt(0.5 + 7 * noise) * normal(random);
}

void pt_playground_circle(PtPlaygroundRandom *random, guint index, guint count, double noise,
                          double *row) {
  double radius =
      is_in_first_half(index, count) ? between(random, 0, 2.5) : between(random, 3.5, 5);
  double angle = between(random, 0, 2 * G_PI);
  row[0] = radius * sin(angle);
  row[1] = radius * cos(angle);
  Place judged = nearby(random, row, 5, noise);
  row[2] = hypot(judged.x, judged.y) < 2.5 ? 1 : -1;
}

void pt_playground_xor(PtPlaygroundRandom *random, guint, guint, double noise, double *row) {
  for (guint a = 0; a < 2; a++) {
    row[a] = between(random, -5, 5);
    row[a] += row[a] > 0 ? 0.3 : -0.3;
  }
  Place judged = nearby(random, row, 5, noise);
  row[2] = judged.x * judged.y >= 0 ? 1 : -1;
}

void pt_playground_spirals(PtPlaygroundRandom *random, guint index, guint count, double noise,
                           double *row) {
  bool first = is_in_first_half(index, count);
  double along = 2.0 * index / count - (first ? 0 : 1),
         angle = G_PI * (3.5 * along + (first ? 0 : 1));
  Place moved =
      nearby(random, (double[]){5 * along * sin(angle), 5 * along * cos(angle)}, 1, noise);
  row[0] = moved.x;
  row[1] = moved.y;
  row[2] = first ? 1 : -1;
}

static Place scatter(PtPlaygroundRandom *random, double noise, double *row) {
  for (guint a = 0; a < 2; a++)
    row[a] = between(random, -6, 6);
  return nearby(random, row, 6, noise);
}

void pt_playground_plane(PtPlaygroundRandom *random, guint, guint, double noise, double *row) {
  Place judged = scatter(random, noise, row);
  row[2] = (judged.x + judged.y) / 10;
}

/* Six cones of radius 2, which do not overlap. */
void pt_playground_gaussians(PtPlaygroundRandom *random, guint, guint, double noise, double *row) {
  Place judged = scatter(random, noise, row);
  row[2] = 0;
  for (int k = 0; k < 6; k++) {
    double away = hypot(judged.x - 4 * (k % 3 - 1), judged.y - (k < 3 ? 2.5 : -2.5));
    row[2] += (k % 2 ? -1 : 1) * fmax(1 - away / 2, 0);
  }
}

void pt_playground_fill(PtTable *table, PtPlaygroundShape *shape, double noise,
                        PtPlaygroundRandom *random) {
  for (guint r = 0; r < table->n_rows; r++)
    shape(random, r, table->n_rows, noise, pt_table_row(table, r));
  for (guint left = table->n_rows; left > 0; left--) {
    double *last = pt_table_row(table, left - 1),
           *other = pt_table_row(table, (guint)between(random, 0, left)), held[3];
    memcpy(held, last, sizeof held);
    memmove(last, other, sizeof held);
    memcpy(other, held, sizeof held);
  }
}
