#include "pt-points.h"

#include "pt-design.h"

gboolean pt_points_take_new_class(const PtData *data) {
  return data->answer != PT_ANSWER_VALUES && data->table->n_targets == 1;
}

static double add_label(PtTable *table, guint c) {
  guint count = g_strv_length(table->columns[c].labels), number = count + 1;
  char *label = NULL;
  do {
    g_free(label);
    label = g_strdup_printf(_("class %u"), number++);
  } while (g_strv_contains((const char *const *)table->columns[c].labels, label));
  table->columns[c].labels = g_renew(char *, table->columns[c].labels, count + 2);
  table->columns[c].labels[count] = label;
  table->columns[c].labels[count + 1] = NULL;
  return count;
}

static double target_of(const PtData *data, PtTable *table, guint target, const PtPointEdit *edit) {
  const PtColumnSummary *summary = &data->summaries[table->n_inputs + target];
  if (data->answer == PT_ANSWER_VALUES)
    return summary->low + edit->level * (summary->high - summary->low);
  if (edit->class >= data->n_classes && pt_points_take_new_class(data))
    return table->columns[table->n_inputs].labels ? add_label(table, table->n_inputs)
                                                  : MAX(summary->high, 1) + 1;
  if (data->class_values)
    return data->class_values[edit->class];
  return edit->class == (data->answer == PT_ANSWER_LARGEST ? target : 1) ? 1 : data->low_target;
}

static void place(PtTable *table, guint row, const PtPointEdit *edit) {
  for (guint a = 2; a-- > 0;) {
    GStrv labels = table->columns[edit->columns[a]].labels;
    /* As many decimals as a hand can mean. */
    double unit = pow(10, ceil(-log10(edit->reach[a])) + 1);
    pt_table_row(table, row)[edit->columns[a]] =
        labels ? CLAMP(round(edit->values[a]), 0, g_strv_length(labels) - 1.0)
               : round(edit->values[a] * unit) / unit;
  }
}

static void add_point(const PtData *data, PtTable *table, const PtPointEdit *edit) {
  guint last = table->n_rows - 1, target_column = table->n_inputs;
  double *cells = pt_table_row(table, last);
  for (guint c = 0; c < table->n_inputs; c++)
    cells[c] = edit->copies_row ? pt_table_row(table, edit->row)[c] : data->summaries[c].typical;
  for (guint t = 0; t < table->n_targets; t++)
    cells[target_column + t] = target_of(data, table, t, edit);
  place(table, last, edit);
  if (table->columns[target_column].labels)
    pt_labels_sort(table->columns[target_column].labels, table->cells + target_column,
                   table->n_rows, pt_table_width(table));
}

static void erase_points(PtTable *table, const PtPointEdit *edit) {
  guint kept = 0;
  for (guint r = 0; r < table->n_rows; r++) {
    const double *cells = pt_table_row(table, r);
    double away = hypot((cells[edit->columns[0]] - edit->values[0]) / edit->reach[0],
                        edit->columns[1] == edit->columns[0]
                            ? 0
                            : (cells[edit->columns[1]] - edit->values[1]) / edit->reach[1]);
    if (!(away <= 1))
      memmove(pt_table_row(table, kept++), cells, pt_table_width(table) * sizeof(double));
  }
  table->n_rows = kept;
}

gboolean pt_points_edit(PtExperiment *experiment, gconstpointer pointer, GError **error) {
  const PtPointEdit *edit = pointer;
  const PtTable *old = experiment->data->table;
  guint rows = old->n_rows + (edit->action == PT_POINT_ADD);
  if (edit->row >= old->n_rows || MAX(edit->columns[0], edit->columns[1]) >= pt_table_width(old) ||
      !pt_table_check_size(rows, pt_table_width(old), error))
    return FALSE;
  g_autoptr(PtTable) table = pt_table_copy(old, rows);
  if (edit->action == PT_POINT_ADD)
    add_point(experiment->data, table, edit);
  else if (edit->action == PT_POINT_MOVE)
    place(table, edit->row, edit);
  else
    erase_points(table, edit);
  experiment->recipe.generator = NULL;
  return (edit->action != PT_POINT_ERASE || table->n_rows < rows) &&
         pt_design_prepare(experiment, table, &experiment->data->preparation, error);
}
