#include "pt-predict.h"

#include "pt-document.h"
#include "pt-markup.h"

static char *dup_answer(const PtEvaluator *evaluator, guint slot, guint target) {
  const PtData *data = evaluator->data;
  if (data->answer == PT_ANSWER_VALUES)
    return g_strdup(pt_text_exact(pt_evaluator_value(evaluator, slot, target)).str);
  int class = pt_evaluator_class(evaluator, slot, target);
  if (class == PT_UNDECIDED)
    return g_strdup("");
  if (data->answer == PT_ANSWER_LARGEST && data->table->n_targets > 1)
    return g_strdup(pt_text_exact((guint)class == target ? 1 : data->low_target).str);
  return g_strdup(data->classes[class]);
}

static int find_input(const PtTable *table, guint input, const PtSheet *sheet, GError **error) {
  const PtColumn *column = &table->columns[input];
  int named = sheet->has_header ? pt_sheet_find_column(sheet, column->name) : -1;
  g_autofree char *stand_in = g_strdup_printf(_("column %u"), column->source);
  if (named >= 0)
    return named;
  if (sheet->has_header && !g_str_equal(column->name, stand_in))
    pt_set_error(error, _("there is no column “%s”, which the network needs as an input"),
                 column->name);
  else if (sheet->n_columns == table->source_width && column->source >= 1 &&
           column->source <= sheet->n_columns)
    return (int)column->source - 1;
  else if (sheet->n_columns == table->n_inputs || sheet->n_columns == pt_table_width(table))
    return (int)input;
  else
    pt_set_error(error,
                 pt_plural("there is %u column, but the network takes %u",
                           "there are %u columns, but the network takes %u", sheet->n_columns),
                 sheet->n_columns, table->n_inputs);
  return -1;
}

/* Copies a column into every @stride of @cells, as the network's own @column codes it. */
static bool convert_column(const PtSheet *sheet, const PtSheetColumn *given, const PtColumn *column,
                           double *cells, gsize stride, GError **error) {
  g_autoptr(GHashTable) known = g_hash_table_new(g_double_hash, g_double_equal);
  for (guint r = 0; r < sheet->n_rows; r++) {
    double *cell = &cells[r * stride];
    *cell = *pt_sheet_cell(given, r);
    if (isnan(*cell) || (!column->labels && !given->column.labels))
      continue;
    const double *earlier = g_hash_table_lookup(known, cell);
    g_autofree char *text = earlier ? nullptr : pt_column_dup_cell_text(&given->column, *cell);
    if (earlier) {
      *cell = *earlier;
    } else if (pt_column_read_cell(column, text, cell, error)) {
      g_hash_table_insert(known, (gpointer)pt_sheet_cell(given, r), cell);
    } else {
      g_prefix_error(error, _("line %u, column %u (“%s”): "), sheet->lines[r], given->column.source,
                     column->name);
      return false;
    }
  }
  return true;
}

static void append_cell(GString *csv, char *text, bool last) {
  pt_markup_append_text(csv, PT_MARKUP_CSV, text);
  g_string_append_c(csv, last ? '\n' : ',');
  g_free(text);
}

static void append_row(GString *csv, const double *cells, const PtEvaluator *evaluator,
                       guint slot) {
  const PtTable *table = evaluator->data->table;
  for (guint c = 0; c < table->n_inputs; c++) {
    if (table->columns[c].labels || isnan(cells[c]))
      append_cell(csv, pt_column_dup_cell_text(&table->columns[c], cells[c]), false);
    else
      g_string_append_c(g_string_append(csv, pt_text_exact(cells[c]).str), ',');
  }
  for (guint t = 0; t < table->n_targets; t++)
    append_cell(csv, dup_answer(evaluator, slot, t), t + 1 == table->n_targets);
}

static GString *predict_sheet(const PtNetwork *network, const PtData *data, const PtSheet *sheet,
                              GError **error) {
  const PtTable *table = data->table;
  const gsize inputs = table->n_inputs, width = pt_table_width(table);
  g_autofree double *cells = g_new(double, sheet->n_rows *inputs);
  for (guint c = 0; c < inputs; c++) {
    int given = find_input(table, c, sheet, error);
    if (given < 0 || !convert_column(sheet, &sheet->columns[given], &table->columns[c], cells + c,
                                     inputs, error))
      return nullptr;
  }
  g_autoptr(PtEvaluator) evaluator = pt_evaluator_new(network, data);
  GString *csv = g_string_new(nullptr);
  for (guint c = 0; c < width; c++)
    append_cell(csv, g_strdup(table->columns[c].name), c + 1 == width);
  for (guint first = 0; first < sheet->n_rows; first += PT_PASS_ROWS) {
    guint count = MIN(sheet->n_rows - first, PT_PASS_ROWS);
    for (guint r = 0; r < count; r++)
      pt_evaluator_load(evaluator, r, cells + (first + r) * inputs);
    pt_evaluator_run(evaluator, count);
    for (guint r = 0; r < count; r++)
      append_row(csv, cells + (first + r) * inputs, evaluator, r);
  }
  return csv;
}

GString *pt_predict_file(const PtNetwork *network, const PtData *data, const char *path,
                         PtReadOptions reading, GError **error) {
  reading.expected_name = data->table->columns[0].name;
  g_autoptr(PtSheet) sheet = pt_document_open_sheet(path, &reading, error);
  GString *csv = sheet ? predict_sheet(network, data, sheet, error) : nullptr;
  if (sheet && !csv)
    g_prefix_error(error, "%s: ", path);
  return csv;
}

/* The first input that is outside its column's range by more than half of that; NULL for none. */
static const char *find_stray_input(const PtData *data, const double *cells) {
  for (guint c = 0; c < data->table->n_inputs; c++) {
    const PtColumnSummary *known = &data->summaries[c];
    double reach = (known->high - known->low) / 2;
    if (cells[c] < known->low - reach || cells[c] > known->high + reach)
      return data->table->columns[c].name;
  }
  return nullptr;
}

char *pt_predict_typed_row(const PtNetwork *network, const PtData *data, const char *text,
                           int decimals, GError **error) {
  const PtTable *table = data->table;
  g_autofree char *trimmed = g_strstrip(g_strdup(text));
  const char *separator = strpbrk(trimmed, ";\t")                       ? "[;\t]"
                          : strchr(trimmed, ',') && table->n_inputs > 1 ? ","
                                                                        : " +";
  g_auto(GStrv) parts = g_regex_split_simple(separator, trimmed, 0, 0);
  g_autofree double *cells = g_new(double, table->n_inputs);
  guint count = g_strv_length(parts);
  if (count != table->n_inputs) {
    pt_set_error(error,
                 count < table->n_inputs ? _("input %u of %u: %s")
                                         : _("%u inputs, but the network takes only %u"),
                 MAX(count, 1), table->n_inputs,
                 table->columns[CLAMP(count, 1, table->n_inputs) - 1].name);
    return nullptr;
  }
  for (guint c = 0; c < table->n_inputs; c++)
    if (!pt_column_read_cell(&table->columns[c], parts[c], &cells[c], error))
      return nullptr;
  g_autoptr(PtEvaluator) evaluator = pt_evaluator_new(network, data);
  GString *answer = g_string_new(nullptr);
  pt_evaluator_load(evaluator, 0, cells);
  pt_evaluator_run(evaluator, 1);
  for (guint j = 0; j < (data->answer == PT_ANSWER_LARGEST ? 1 : data->n_outputs); j++) {
    int class =
        data->answer == PT_ANSWER_VALUES ? PT_UNDECIDED : pt_evaluator_class(evaluator, 0, j);
    PtText value = pt_text_paper(
        pt_evaluator_value(evaluator, 0,
                           data->answer == PT_ANSWER_LARGEST ? (guint)MAX(class, 0) : j),
        decimals);
    g_string_append(answer, j ? ", " : "");
    if (class == PT_UNDECIDED)
      g_string_append(answer, value.str);
    else
      g_string_append_printf(answer, _("%s (output %s)"), data->classes[class], value.str);
  }
  const char *stray = find_stray_input(data, cells);
  if (stray)
    g_string_append_printf(answer, _(", but %s is far outside the table’s values"), stray);
  return g_string_free(answer, false);
}
