#include "pt-rework.h"

#include "pt-perceptron.h"

PtText pt_term_ascii(const PtTerm *term) {
  g_autoptr(GString) name = g_string_new(term->letter);
  g_string_replace(name, "Δ", "d", 0);
  g_string_replace(name, "δ", "delta", 0);
  g_string_replace(name, "θ", "theta", 0);
  return pt_text("%s", g_strdelimit(g_string_append(name, term->index)->str, ",", '_'));
}

PtRework *pt_rework_new(const PtRecord *record, const PtNetwork *network, const PtData *data) {
  PtRework rework = {record, network, pt_explanation_list_all(record, network, data),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  for (guint i = 0; i < rework.lines->len; i++)
    g_hash_table_insert(rework.places,
                        g_strdup(pt_term_ascii(&g_array_index(rework.lines, PtLine, i).result).str),
                        GUINT_TO_POINTER(i + 1));
  return g_memdup2(&rework, sizeof rework);
}

void pt_rework_free(PtRework *rework) {
  g_array_unref(rework->lines);
  g_hash_table_unref(rework->places);
  g_free(rework);
}

typedef struct {
  const PtRework *rework;
  const double *own;
  double *worked; /* NaN until a line is needed */
  int decimals;
  PtSlip slip;
} Attempt;

typedef struct {
  const Attempt *attempt;
  const PtLine *line;
  guint at;
} Cursor;

static double work_line(const Attempt *attempt, guint index);
static double read_sum(Cursor *cursor);

static gboolean is_letter(const PtTerm *term, const char *letter) {
  return g_strcmp0(term->letter, letter) == 0;
}

static double value_of(const Cursor *cursor, const PtTerm *term) {
  const Attempt *attempt = cursor->attempt;
  const PtRework *rework = attempt->rework;
  gboolean parameter = term->spot.kind == PT_SPOT_PARAMETER;
  if (parameter && is_letter(&cursor->line->result, "net") &&
      pt_network_is_offset(rework->network, term->spot.parameter))
    return attempt->slip == PT_SLIP_OFFSET_SIGN ? -term->value
           : attempt->slip == PT_SLIP_NO_OFFSET ? 0
                                                : term->value;
  if (parameter && is_letter(&cursor->line->result, "δ") && attempt->slip == PT_SLIP_OTHER_WEIGHTS)
    return (term->is_old ? rework->record->after : rework->record->before)
        ->values[pt_network_slot(rework->network, term->spot.parameter)];
  if (is_letter(term, "μ") && attempt->slip == PT_SLIP_NO_RATE)
    return 1;
  guint place = term->letter && !term->is_old
                    ? GPOINTER_TO_UINT(g_hash_table_lookup(rework->places, pt_term_ascii(term).str))
                    : 0;
  if (place-- == 0)
    return term->value;
  if (isnan(attempt->own[place]) && isnan(attempt->worked[place])) {
    double value = work_line(attempt, place), shift = pow(10, attempt->decimals);
    attempt->worked[place] = attempt->decimals < 0 ? value : round(value * shift) / shift;
  }
  return isnan(attempt->own[place]) ? attempt->worked[place] : attempt->own[place];
}

static double activate(const PtLayerShape *shape, double x, gboolean wants_slope) {
  gboolean tie = shape->activation->flags & PT_ACTIVATION_HARD &&
                 fabs(fabs(x) - shape->band) < 100 * PT_ROUNDING;
  double slope = 0, output = pt_shape_apply(shape, tie ? copysign(shape->band, x) : x,
                                            wants_slope ? &slope : NULL);
  return wants_slope ? slope : output;
}

static double call(const Cursor *cursor, const char *name, double x) {
  if (g_str_equal(name, "exp") || g_str_equal(name, "sin") || g_str_equal(name, "sqrt"))
    return name[0] == 'e' ? exp(x) : name[1] == 'i' ? sin(x) : sqrt(x);
  if (g_str_equal(name, "sgn"))
    return (x > 0) - (x < 0);
  const PtLayer *layer =
      pt_network_layer_of(cursor->attempt->rework->network, cursor->line->result.spot.number);
  return activate(&layer->shape, x, g_str_has_suffix(name, "'"));
}

static gboolean takes(Cursor *cursor, char sign) {
  const PtFormula *formula = cursor->line->formula;
  const PtToken *token =
      cursor->at < formula->len ? &g_array_index(formula, PtToken, cursor->at) : NULL;
  gboolean found = token && token->kind == PT_TOKEN_SIGN && token->text[0] == sign;
  cursor->at += (guint)found;
  return found;
}

static double read_factor(Cursor *cursor) {
  if (takes(cursor, '~'))
    return -read_factor(cursor);
  const PtToken *token = &g_array_index(cursor->line->formula, PtToken, cursor->at++);
  double value = token->kind == PT_TOKEN_TERM ? value_of(cursor, &token->term) : read_sum(cursor);
  if (token->kind != PT_TOKEN_TERM)
    takes(cursor, ')');
  if (token->kind == PT_TOKEN_FUNCTION)
    value = call(cursor, token->text, value);
  return takes(cursor, '^') ? value * value : value;
}

static double read_product(Cursor *cursor) {
  double value = read_factor(cursor);
  for (gboolean divides; (divides = takes(cursor, '/')) || takes(cursor, '*');)
    value = divides ? value / read_factor(cursor) : value * read_factor(cursor);
  return value;
}

static double read_sum(Cursor *cursor) {
  double value = read_product(cursor);
  for (gboolean subtracts; (subtracts = takes(cursor, '-')) || takes(cursor, '+');)
    value += (subtracts ? -1 : 1) * read_product(cursor);
  return value;
}

static double work_line(const Attempt *attempt, guint index) {
  const PtLine *line = &g_array_index(attempt->rework->lines, PtLine, index);
  Cursor cursor = {attempt, line, attempt->slip == PT_SLIP_NO_SLOPE ? line->pull_start : 0};
  double value = line->formula->len ? read_sum(&cursor) : line->result.value;
  return attempt->slip == PT_SLIP_ERROR_SIGN && is_letter(&line->result, "e") ? -value : value;
}

double pt_rework_line(const PtRework *rework, guint last, const double *own, int decimals,
                      PtSlip slip) {
  g_autofree double *worked = g_new(double, rework->lines->len);
  for (guint i = 0; i < rework->lines->len; i++)
    worked[i] = NAN;
  return work_line(&(Attempt){rework, own, worked, decimals, slip}, last);
}
