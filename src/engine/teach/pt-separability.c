#include "pt-separability.h"

#include "pt-names.h"

static constexpr double TINY = 1e-9;

enum { MAX_CELLS = 24000, MAX_FEATURES = 64 };

/* A row for each feature and for each class's shares, then the objective; a column for each data
 * row, then the right-hand sides. The artificial variables that form the first basis need none. */
typedef struct {
  gsize rows, columns;
  double *cells;
  gsize *basis;
} Tableau;

static double *cell(const Tableau *t, gsize row, gsize column) {
  return &t->cells[row * (t->columns + 1) + column];
}

static guint data_row(const PtData *data, const Tableau *t, gsize column) {
  return (guint)(column * data->n_train / t->columns);
}

static void fill(const Tableau *t, const PtData *data) {
  for (gsize c = 0; c < t->columns; c++) {
    int class = pt_data_class(data, data_row(data, t, c), 0);
    for (gsize i = 0; i < data->n_features; i++)
      *cell(t, i, c) = (class ? 1 : -1) * (pt_data_features(data, data_row(data, t, c))[i] -
                                           pt_data_features(data, 0)[i]);
    *cell(t, data->n_features + (gsize)class, c) =
        *cell(t, data->n_features + (gsize)class, t->columns) = 1;
  }
  for (gsize r = 0; r < t->rows; r++) {
    double largest = 1e-300;
    for (gsize c = 0; c <= t->columns; c++)
      largest = fmax(largest, fabs(*cell(t, r, c)));
    for (gsize c = 0; c <= t->columns; c++)
      *cell(t, t->rows, c) += *cell(t, r, c) /= largest;
    t->basis[r] = G_MAXSIZE;
  }
}

/* False when no column can lower the objective. */
static bool pivot(const Tableau *t) {
  gsize column = 0, row = t->rows;
  for (gsize c = 1; c < t->columns; c++)
    column = *cell(t, t->rows, c) > *cell(t, t->rows, column) ? c : column;
  double least = INFINITY;
  for (gsize r = 0; r < t->rows && *cell(t, t->rows, column) > TINY; r++) {
    /* The nudge breaks the many ties in favour of the steadiest pivot. */
    double ratio = *cell(t, r, column) > TINY
                       ? (*cell(t, r, t->columns) + 1e-13) / *cell(t, r, column)
                       : INFINITY;
    row = ratio < least ? r : row;
    least = fmin(least, ratio);
  }
  if (row == t->rows)
    return false;
  double divisor = *cell(t, row, column);
  for (gsize c = 0; c <= t->columns; c++)
    *cell(t, row, c) /= divisor;
  for (gsize r = 0; r <= t->rows; r++) {
    double factor = r == row ? 0 : *cell(t, r, column);
    for (gsize c = 0; c <= t->columns && factor != 0; c++)
      *cell(t, r, c) -= factor * *cell(t, row, c);
  }
  t->basis[row] = column;
  return true;
}

GArray *pt_separability_refute(const PtData *data) {
  Tableau t = {.rows = data->n_features + 2,
               .columns = MIN(data->n_train, MAX_CELLS / (data->n_features + 2))};
  if (data->n_features > MAX_FEATURES)
    return nullptr;
  g_autofree double *cells = t.cells = g_new0(double, (t.rows + 1) * (t.columns + 1));
  g_autofree gsize *basis = t.basis = g_new0(gsize, t.rows);
  fill(&t, data);
  bool has_both = *cell(&t, t.rows, t.columns) > 1.5;
  for (gsize round = 0; round < 50 * t.rows && pivot(&t); round++)
    ;
  if (!has_both || fabs(cells[t.rows * (t.columns + 1) + t.columns]) > TINY)
    return nullptr;
  GArray *witnesses = g_array_new(false, false, sizeof(PtWitness));
  for (gsize c = 0; c < t.columns; c++)
    for (gsize r = 0; r < t.rows; r++)
      if (basis[r] == c && *cell(&t, r, t.columns) > TINY)
        g_array_append_vals(witnesses, &(PtWitness){data_row(data, &t, c), *cell(&t, r, t.columns)},
                            1);
  return witnesses;
}

static void append_sum(GString *text, const double *factors, guint count) {
  bool first = true;
  for (guint i = 0; i < count; i++)
    if (fabs(factors[i]) > TINY) {
      PtText size = pt_text_significant(fabs(factors[i]), 3);
      g_string_append_printf(text, "%s%s%s",
                             factors[i] < 0 ? (first ? PT_MINUS : " − ")
                             : first        ? ""
                                            : " + ",
                             g_str_equal(size.str, "1") ? "" : size.str,
                             pt_text("w%s", pt_text_subscript(pt_text("%u", i + 1).str).str).str);
      first = false;
    }
  g_string_append(text, first ? "0" : "");
}

char *pt_separability_explain(const PtData *data, const GArray *witnesses) {
  GString *text = g_string_new(nullptr);
  g_autofree double *mixture = g_new0(double, data->n_features);
  for (int class = 1; class >= 0; class--) {
    memset(mixture, 0, data->n_features * sizeof(double));
    for (const PtWitness *w = (PtWitness *)witnesses->data;
         w < (PtWitness *)witnesses->data + witnesses->len; w++) {
      if (pt_data_class(data, w->row, 0) != class)
        continue;
      g_string_append_printf(text, _("Row %u needs  "), data->table_rows[w->row] + 1);
      append_sum(text, pt_data_features(data, w->row), data->n_features);
      g_string_append_printf(text, " %s θ   (× %s)\n", class ? "≥" : "<",
                             pt_text_significant(w->share, 3).str);
      for (guint i = 0; i < data->n_features; i++)
        mixture[i] += w->share * pt_data_features(data, w->row)[i];
    }
    append_sum(g_string_append(text, _("Together:  ")), mixture, data->n_features);
    g_string_append_printf(text, " %s θ\n\n", class ? "≥" : "<");
  }
  return g_string_free(g_string_append(text, _("No weights can meet both.")), false);
}
