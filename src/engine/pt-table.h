/* Rows as their owner wrote them: named columns of numbers or labels, the targets last. A table is
 * filled once, and shared between threads from then on. */
#pragma once

#include <glib.h>

typedef struct {
  char *name;
  GStrv labels; /* NULL for numbers; otherwise a cell is an index into these */
  guint source; /* its place in the file it came from, from 1; 0 if there was none */
} PtColumn;

typedef struct {
  guint n_rows, n_inputs, n_targets;
  PtColumn *columns;
  double *cells; /* row by row; a gap is NaN */
  GBytes *store; /* owns the cells, so that others can share them */
  guint source_width;
  gpointer origin; /* whatever its reader wants to keep with it */
  GDestroyNotify free_origin;
} PtTable;

PtColumn pt_column_copy(const PtColumn *column);

PtTable *pt_table_new(guint n_rows, guint n_inputs, guint n_targets);
/* The same columns, and as many of the rows as fit. */
PtTable *pt_table_copy(const PtTable *table, guint n_rows);
PtTable *pt_table_ref(PtTable *table);
void pt_table_unref(PtTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtTable, pt_table_unref)

gboolean pt_table_check_size(guint64 n_rows, guint64 n_columns, GError **error);

/* Sorts a column's labels, by value if all are numbers and else by code point, and renumbers its
 * cells to match. */
void pt_labels_sort(GStrv texts, double *cells, guint n_rows, gsize stride);

/* The low value if @count columns from @first hold only 0 and 1, or only −1 and 1; else NaN. */
double pt_table_binary_low(const PtTable *table, guint first, guint count);

static inline guint pt_table_width(const PtTable *table) {
  return table->n_inputs + table->n_targets;
}

static inline double *pt_table_row(const PtTable *table, guint row) {
  return table->cells + (gsize)row * pt_table_width(table);
}
