#include "pt-column-reader.h"

#include "pt-cell.h"
#include "pt-text.h"

#include <math.h>

void pt_column_reader_init(PtColumnReader *reader) {
  *reader = (PtColumnReader){.mark = '.',
                             .as_text = false,
                             .indices = g_hash_table_new(g_str_hash, g_str_equal),
                             .labels = g_ptr_array_new_with_free_func(g_free)};
}

void pt_column_reader_clear(PtColumnReader *reader) {
  g_free(reader->cells);
  g_hash_table_unref(reader->indices);
  g_ptr_array_unref(reader->labels);
  g_free(reader->word.text);
  g_free(reader->only_point.text);
  g_free(reader->only_comma.text);
  g_free(reader->either.text);
}

void pt_column_reader_rewind(PtColumnReader *reader) {
  reader->n_cells = reader->n_numbers = reader->n_dashes = 0;
}

static void keep_sighting(PtSighting *sighting, const char *text, guint line) {
  if (sighting->line == 0)
    *sighting = (PtSighting){line, g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 40))};
}

static double read_label(PtColumnReader *reader, const char *text) {
  gpointer index = nullptr;
  if (pt_cell_is_missing(text))
    return NAN;
  if (!g_hash_table_lookup_extended(reader->indices, text, nullptr, &index)) {
    index = GUINT_TO_POINTER(reader->labels->len);
    g_ptr_array_add(reader->labels, g_strdup(text));
    g_hash_table_insert(reader->indices, reader->labels->pdata[reader->labels->len - 1], index);
  }
  return GPOINTER_TO_UINT(index);
}

char pt_column_reader_evidence(const PtColumnReader *reader) {
  if (reader->word.line || (!reader->only_point.line && !reader->only_comma.line))
    return 0;
  return reader->only_point.line ? '.' : ',';
}

static double read_number(PtColumnReader *reader, const char *text, guint line) {
  bool point = reader->mark == '.';
  PtSighting *own = point ? &reader->only_point : &reader->only_comma;
  double value = NAN, other = NAN;
  bool fits = pt_cell_read_number(text, reader->mark, &value);
  bool settled = fits && (own->line || !strpbrk(text, ".,"));
  bool fits_other = !settled && pt_cell_read_number(text, point ? ',' : '.', &other);
  reader->n_numbers += fits || fits_other;
  if (settled)
    return value;
  if (fits || fits_other)
    keep_sighting(!fits_other ? own
                  : fits      ? &reader->either
                  : point     ? &reader->only_comma
                              : &reader->only_point,
                  text, line);
  else if (g_str_equal(text, "-") || g_str_equal(text, "–") || g_str_equal(text, "."))
    reader->n_dashes++;
  else if (!pt_cell_is_missing(text))
    keep_sighting(&reader->word, text, line);
  return fits ? value : NAN;
}

void pt_column_reader_add(PtColumnReader *reader, const char *text, guint line) {
  double cell = reader->as_text ? read_label(reader, text) : read_number(reader, text, line);
  if (reader->n_cells == reader->room)
    reader->cells = g_renew(double, reader->cells, reader->room += reader->room / 2 + 64);
  reader->cells[reader->n_cells++] = cell;
}

bool pt_column_reader_revise(PtColumnReader *reader, char mark, bool saw_all) {
  if (reader->as_text)
    return false;
  reader->as_text =
      reader->word.line || (saw_all && reader->n_dashes > 0 && reader->n_numbers == 0);
  char old = reader->mark, evidence = pt_column_reader_evidence(reader);
  reader->mark = evidence ? evidence : mark ? mark : old;
  return reader->as_text || (reader->mark != old && (evidence || reader->either.line));
}

static guint *count_labels(const PtColumnReader *reader) {
  guint *counts = g_new0(guint, reader->labels->len + 1);
  for (guint r = 0; r < reader->n_cells; r++)
    if (!isnan(reader->cells[r]))
      counts[(guint)reader->cells[r]]++;
  return counts;
}

/* Measurements with a word or two among them have a slip, or a mark for gaps that is not known. */
static bool is_measurements(const PtColumnReader *reader, const guint *counts) {
  guint numbers = 0, words = 0, number_cells = 0, word_cells = 0;
  bool fractions = false;
  for (guint k = 0; k < reader->labels->len; k++) {
    bool number = pt_cell_is_number(reader->labels->pdata[k]);
    *(number ? &numbers : &words) += 1;
    *(number ? &number_cells : &word_cells) += counts[k];
    fractions |= number && strpbrk(reader->labels->pdata[k], ".,");
  }
  return number_cells >= 2 * word_cells && words <= MAX(3, numbers / 100) &&
         (numbers > 10 || fractions || word_cells == 1);
}

/* Labels that differ only in letter case or spaces become one, in its commonest spelling. */
static GStrv merge_labels(PtColumnReader *reader, const guint *counts, const char *name,
                          GPtrArray *notes) {
  g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  g_autofree guint *group_of = g_new(guint, reader->labels->len + 1),
                   *spelling = g_new0(guint, reader->labels->len + 1);
  char **texts = (char **)reader->labels->pdata;
  bool noted = false;
  for (guint k = 0; k < reader->labels->len; k++) {
    g_autofree char *key = pt_cell_dup_key(texts[k]);
    gpointer known = nullptr;
    if (!g_hash_table_lookup_extended(groups, key, nullptr, &known)) {
      spelling[group_of[k] = g_hash_table_size(groups)] = k;
      g_hash_table_insert(groups, g_steal_pointer(&key), GUINT_TO_POINTER(group_of[k]));
      continue;
    }
    guint *best = &spelling[group_of[k] = GPOINTER_TO_UINT(known)];
    if (!noted)
      g_ptr_array_add(
          notes, g_strdup_printf(_("In “%s”, spellings such as “%s” and “%s” count as one label."),
                                 name, texts[*best], texts[k]));
    noted = true;
    *best = counts[k] > counts[*best] ? k : *best;
  }
  GStrv labels = g_new0(char *, g_hash_table_size(groups) + 1);
  for (guint g = 0; g < g_hash_table_size(groups); g++)
    labels[g] = g_strdup(texts[spelling[g]]);
  for (guint r = 0; r < reader->n_cells; r++) {
    double *cell = &reader->cells[r];
    *cell = isnan(*cell) ? *cell : group_of[(guint)*cell];
  }
  return labels;
}

static bool are_dates(const GPtrArray *labels) {
  guint tried = MIN(labels->len, 100), dates = 0;
  for (guint k = 0; k < tried; k++)
    dates += pt_cell_is_date(labels->pdata[k]);
  return dates * 4 > tried * 3;
}

static bool finish_labels(PtColumnReader *reader, PtSheetColumn *column, GPtrArray *notes,
                          GError **error) {
  g_autofree guint *counts = count_labels(reader);
  column->is_dates = are_dates(reader->labels);
  if (!column->column.is_nominal && is_measurements(reader, counts))
    return pt_fail(error,
                   _("line %u, column %u (“%s”): “%s” is not a number, as the others there are; "
                     "correct it, or write NA for a gap"),
                   reader->word.line, column->column.source, column->column.name,
                   reader->word.text);
  column->column.labels = merge_labels(reader, counts, column->column.name, notes);
  pt_labels_sort(column->column.labels, reader->cells, reader->n_cells, 1);
  return true;
}

static bool finish_numbers(PtColumnReader *reader, PtSheetColumn *column, GPtrArray *notes,
                           GError **error) {
  const PtSighting *point = &reader->only_point, *comma = &reader->only_comma;
  double value = 0;
  if (point->line && comma->line)
    return pt_fail(error,
                   _("column %u (“%s”) has a decimal point in “%s” on line %u, and a decimal comma "
                     "in “%s” on line %u"),
                   column->column.source, column->column.name, point->text, point->line,
                   comma->text, comma->line);
  bool assumed = reader->either.line && !point->line && !comma->line;
  if (assumed && (reader->mark == ',' || strchr(reader->either.text, ',')) &&
      pt_cell_read_number(reader->either.text, reader->mark, &value))
    g_ptr_array_add(notes, g_strdup_printf(_("In “%s”, %s is read as %s."), column->column.name,
                                           reader->either.text, pt_text_exact(value).str));
  return true;
}

bool pt_column_reader_finish(PtColumnReader *reader, PtSheetColumn *column, GPtrArray *notes,
                             GError **error) {
  if (!(reader->as_text ? finish_labels : finish_numbers)(reader, column, notes, error))
    return false;
  for (guint r = 0; r < reader->n_cells; r++)
    column->n_missing += isnan(reader->cells[r]) != 0;
  pt_sheet_column_own(column, g_steal_pointer(&reader->cells), reader->n_cells);
  return true;
}
