#include "pt-table-bounds.h"

#include "pt-cell.h"
#include "pt-table.h"

enum { SAMPLE_ROWS = 200 };

static void clear_row(gpointer row) {
  g_strfreev(((PtRow *)row)->cells);
}

static bool keep_row(PtRow *row, gpointer sample, GError **error) {
  PtRow copy = *row;
  copy.cells = g_new0(char *, row->count + 1);
  for (guint c = 0; c < row->count; c++)
    copy.cells[c] = g_strdup(row->cells[c]);
  return g_array_append_val(sample, copy)->len < SAMPLE_ROWS &&
         pt_table_check_size(0, row->count - !*row->cells[row->count - 1], error);
}

static const PtRow *row_at(const GArray *sample, guint index) {
  return &g_array_index(sample, PtRow, index);
}

static const char *cell_at(const PtRow *row, guint column) {
  return column < row->count ? row->cells[column] : "";
}

static guint count_filled(const PtRow *row) {
  guint filled = 0;
  for (guint c = 0; c < row->count; c++)
    filled += *row->cells[c] != 0;
  return filled;
}

bool pt_row_is_comment(const PtRow *row) {
  return row->cells[0][0] == '#' && row->cells[0][1] == ' ';
}

static guint commonest_count(const GArray *sample) {
  guint best = 0, best_votes = 0;
  for (guint i = 0; i < sample->len; i++) {
    guint votes = 0;
    for (guint k = 0; k < sample->len; k++)
      votes += row_at(sample, k)->count == row_at(sample, i)->count &&
               !pt_row_is_comment(row_at(sample, k));
    if (votes >= best_votes) {
      best = row_at(sample, i)->count;
      best_votes = votes;
    }
  }
  return best;
}

/* A spreadsheet leaves out the empty cells at the end of a row. */
static guint longest_count(const GArray *sample) {
  guint longest = 0;
  for (guint i = 0; i < sample->len; i++)
    longest = MAX(longest, row_at(sample, i)->count);
  return longest;
}

static guint count_numbers(const PtRow *row) {
  guint numbers = 0;
  for (guint c = 0; c < row->count; c++)
    numbers += pt_cell_is_number(row->cells[c]);
  return numbers;
}

static guint count_used_columns(const GArray *sample, guint width) {
  guint used = 0;
  for (guint c = 0; c < width; c++) {
    guint r = 0;
    while (r < sample->len && !*cell_at(row_at(sample, r), c))
      r++;
    used += r < sample->len;
  }
  return used;
}

static bool is_title(const PtSource *source, const PtRow *row, const PtRow *next, guint width,
                     guint used) {
  guint filled = count_filled(row), numbers = count_numbers(row);
  if (numbers == filled || (row->count == width && filled == used && count_numbers(next) > numbers))
    return false;
  bool misfit = source->separator && row->count != width;
  bool above_text = count_numbers(next) == 0 && count_filled(next) == used;
  bool nearly_fits = row->count + 1 == width || (filled == used && row->count > width);
  return pt_row_is_comment(row) ||
         (numbers <= 1 && filled * 2 <= used && filled < count_filled(next) &&
          (filled == 1 || above_text)) ||
         (misfit && (above_text || filled == 1 ||
                     (!nearly_fits && numbers == 0 && source->separator == ' ')));
}

/* 0, 1, 2, 3: the names that pandas gives to columns without any. */
static bool counts_up(const PtRow *row) {
  guint first = *row->cells[0] ? 0 : 1;
  for (guint c = first; c < row->count; c++)
    if (g_ascii_strtod(row->cells[c], nullptr) != c - first || !pt_cell_is_number(row->cells[c]))
      return false;
  return row->count >= 4;
}

static bool is_header(const GArray *sample, guint index, const char *expected) {
  const PtRow *row = row_at(sample, index);
  bool recurs = false;
  guint above_numbers = 0;
  for (guint c = 0; c < row->count; c++) {
    const char *cell = row->cells[c];
    guint numbers = 0, filled = 0;
    if (expected && g_ascii_strcasecmp(cell, expected) == 0)
      return true;
    for (guint r = index + 1; r < sample->len; r++) {
      const char *below = cell_at(row_at(sample, r), c);
      numbers += pt_cell_is_number(below);
      filled += !pt_cell_is_missing(below);
      recurs |= *cell && g_ascii_strcasecmp(below, cell) == 0;
    }
    above_numbers += numbers * 2 > filled && !pt_cell_is_missing(cell) && !g_str_equal(cell, "-") &&
                     !pt_cell_is_number(cell);
  }
  guint numbers = count_numbers(row);
  /* One word among numbers is a name only if the others count up; otherwise it is a slip. */
  PtRow start = {.cells = row->cells, .count = row->count - 1};
  bool numbered = counts_up(row) || (row->count > 1 && counts_up(&start) && !recurs);
  return numbered || (above_numbers > 0 && (above_numbers > 1 || numbers <= 1 || !recurs)) ||
         (numbers == 0 && !recurs && !expected);
}

static GStrv dup_names(const PtSource *source, const PtRow *row, guint width) {
  /* R writes no name above its row names. */
  guint shift = source->separator && row->count + 1 == width && count_numbers(row) == 0 ? 1 : 0;
  GStrv names = g_new0(char *, width + 1);
  for (guint c = 0; c < width; c++) {
    const char *name = c < shift ? "" : cell_at(row, c - shift);
    names[c] =
        g_strdelimit(g_strdup(c == 0 && pt_row_is_comment(row) ? name + 2 : name), "\r\n\t", ' ');
  }
  return names;
}

bool pt_table_bounds_find(PtTableBounds *bounds, const PtSource *source, const char *expected,
                          GError **error) {
  g_autoptr(GArray) sample = g_array_new(false, false, sizeof(PtRow));
  GError *cause = nullptr;
  g_array_set_clear_func(sample, clear_row);
  source->read(source, keep_row, sample, &cause);
  if (cause) {
    g_propagate_error(error, cause);
    return false;
  }
  if (sample->len == 0)
    return pt_fail(error, _("there are no rows"));
  if (source->names) {
    PtRow names = {.cells = (char **)source->names->pdata, .count = source->names->len};
    *bounds = (PtTableBounds){names.count, .names = dup_names(source, &names, names.count)};
    return true;
  }
  guint width = source->separator ? commonest_count(sample) : longest_count(sample);
  guint used = count_used_columns(sample, width), first = 0;
  while (first + 1 < sample->len &&
         is_title(source, row_at(sample, first), row_at(sample, first + 1), width, used))
    first++;
  const PtRow *row = row_at(sample, first);
  *bounds = (PtTableBounds){.width = width, .first_line = row->line, .titles = first};
  if (!is_header(sample, first, expected))
    return true;
  if (count_filled(row) > width || (source->separator && row->count + 1 < width))
    return pt_fail(error,
                   pt_plural("line %u: the header has %u name, but the rows below have %u",
                             "line %u: the header has %u names, but the rows below have %u",
                             count_filled(row)),
                   row->line, count_filled(row), width);
  bounds->names = dup_names(source, row, width);
  bounds->first_line++;
  return true;
}

void pt_table_bounds_clear(PtTableBounds *bounds) {
  g_clear_pointer(&bounds->names, g_strfreev);
}

bool pt_table_bounds_fit_row(const PtTableBounds *bounds, const PtSource *source, PtRow *row) {
  if (row->count > bounds->width && source->separator == '\t' &&
      count_filled(row) == bounds->width) {
    guint kept = 0;
    for (guint c = 0; c < row->count; c++)
      if (*row->cells[c])
        row->cells[kept++] = row->cells[c];
    row->count = kept;
  }
  while (row->count > bounds->width && !*row->cells[row->count - 1])
    row->count--;
  return row->count == bounds->width || (!source->separator && row->count < bounds->width);
}
