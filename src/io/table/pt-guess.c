#include "pt-guess.h"

#include <math.h>

enum { MAX_CATEGORIES = 100, MAX_CODED_CLASSES = 12, DISTINCT_SAMPLE = 4096 };

typedef struct {
  guint filled, changes;   /* of value from one row to the next */
  guint sampled, distinct; /* among the first rows */
  bool whole;
  double low, high;
} Profile;

static Profile profile(const PtSheet *sheet, guint column) {
  const PtSheetColumn *own = &sheet->columns[column];
  g_autoptr(GHashTable) seen = g_hash_table_new(g_double_hash, g_double_equal);
  Profile p = {.whole = true, .low = INFINITY, .high = -INFINITY};
  for (guint r = 0; r < sheet->n_rows; r++) {
    const double *cell = pt_sheet_cell(own, r);
    if (isnan(*cell))
      continue;
    if (p.filled++ < DISTINCT_SAMPLE)
      g_hash_table_add(seen, (gpointer)cell);
    p.changes += r > 0 && *cell != *pt_sheet_cell(own, r - 1);
    p.whole = p.whole && *cell == floor(*cell);
    p.low = MIN(p.low, *cell);
    p.high = MAX(p.high, *cell);
  }
  p.sampled = MIN(p.filled, DISTINCT_SAMPLE);
  p.distinct = g_hash_table_size(seen);
  return p;
}

static bool is_named(const PtSheet *sheet, guint column, const char *pattern) {
  return sheet->has_header &&
         g_regex_match_simple(pattern, sheet->columns[column].column.name, G_REGEX_CASELESS, 0);
}

static bool is_identifier(const PtSheet *sheet, guint column, Profile p) {
  bool mostly_distinct = p.distinct * 10 >= p.sampled * 9;
  bool unnamed = column == 0 && sheet->columns[0].is_unnamed;
  if (unnamed || is_named(sheet, column,
                          "^(id|index|idx|no\\.?|nr\\.?|#|rows?|row.?names|obs|unnamed.*)$|[ "
                          "_.-]id$|(?-i)[a-z](Id|ID)$|^(?i)id[ _.-]"))
    return p.whole && (p.distinct * 4 > p.sampled || p.distinct > MAX_CATEGORIES);
  if (!p.whole || sheet->columns[column].column.labels || sheet->n_columns < 3)
    return false;
  bool counts = p.filled >= 10 && p.distinct == p.sampled &&
                p.high - p.low < (column == 0 ? 1.5 : 1) * p.filled;
  bool serial = !sheet->has_header && column == 0 && p.filled >= 20 && mostly_distinct &&
                p.low >= 1000 && sheet->n_columns > 3;
  return counts || serial;
}

const char *pt_guess_unfitness(const PtSheet *sheet, guint column) {
  const PtSheetColumn *own = &sheet->columns[column];
  Profile p = profile(sheet, column);
  guint labels = own->column.labels ? g_strv_length(own->column.labels) : 0;
  if (p.filled == 0)
    return _("empty");
  if (own->is_dates ||
      (p.low >= 10000 && is_named(sheet, column, "(\\b|_)(date|timestamp)(\\b|_)")))
    return _("dates");
  if (p.low == p.high && sheet->n_rows > 1)
    return _("the same in every row");
  if (is_identifier(sheet, column, p))
    return _("row numbers or ids");
  if (labels > MAX_CATEGORIES || (p.filled >= 10 && labels * 2 > p.filled) ||
      (p.filled >= 5 && labels == p.filled))
    return _("free text or ids");
  return nullptr;
}

static bool names_classes(const PtSheet *sheet, guint column) {
  return is_named(sheet, column,
                  "^(class(es)?|labels?|category|species|diagnosis|digit|variety|type)$");
}

PtTask pt_guess_task(const PtSheet *sheet, guint target) {
  const PtSheetColumn *own = &sheet->columns[target];
  Profile p = profile(sheet, target);
  bool coded =
      (p.low == 0 || fabs(p.low) == 1) && p.high <= MAX_CODED_CLASSES && p.distinct * 3 <= p.filled;
  bool classes = p.whole && (p.distinct == 2 || coded ||
                             (names_classes(sheet, target) && p.distinct <= MAX_CATEGORIES));
  return own->column.labels || own->column.is_nominal || classes ? PT_TASK_CLASSIFICATION
                                                                 : PT_TASK_REGRESSION;
}

guint pt_guess_target(const PtSheet *sheet, const char *const *unfitness) {
  guint first = 0, last = sheet->n_columns - 1;
  while (last > 0 && unfitness[last])
    last--;
  while (first < last && unfitness[first])
    first++;
  if (first == last)
    return sheet->n_columns - 1;
  for (guint c = last + 1; c-- > first;)
    if (!unfitness[c] &&
        (is_named(sheet, c, "^(target|outcome|output|response|result|survived)$") ||
         (names_classes(sheet, c) && !is_named(sheet, c, "^(type|category)$"))))
      return c;
  if (pt_guess_task(sheet, last) == PT_TASK_CLASSIFICATION)
    return last;
  /* Tables that put the class first are nearly always sorted by it. */
  Profile p = profile(sheet, first);
  bool sorted = p.changes < 2 * p.distinct && p.filled > 8 * p.distinct && last - first > 1;
  return is_named(sheet, first, "^y$") || (sorted && !sheet->has_header &&
                                           pt_guess_task(sheet, first) == PT_TASK_CLASSIFICATION)
             ? first
             : last;
}

bool pt_guess_sibling_targets(const PtSheet *sheet, guint a, guint b) {
  const char *family = "^(y|t|target|out|output)[ _]?\\d+$";
  const PtColumn *one = &sheet->columns[a].column, *other = &sheet->columns[b].column;
  for (guint c = MIN(a, b); c <= MAX(a, b); c++)
    if (!is_named(sheet, c, family))
      return false;
  return !is_named(sheet, 0, family) && !one->labels && !other->labels &&
         one->name[0] == other->name[0];
}
