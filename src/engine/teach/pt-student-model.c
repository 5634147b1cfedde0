#include "pt-student-model.h"

#include "pt-perceptron.h"

PtStudentModel *pt_student_model_new(const PtRecord *record, const PtNetwork *network,
                                     const PtData *data) {
  PtStudentModel model = {.record = record,
                          .network = network,
                          .data = data,
                          .lines = pt_explanation_list_all(record, network, data),
                          .places = g_hash_table_new(pt_term_hash, pt_term_equal)};
  for (guint i = 0; i < model.lines->len; i++) {
    PtLine *line = &g_array_index(model.lines, PtLine, i);
    if (!line->implied)
      g_hash_table_insert(model.places, &line->result, line);
  }
  return g_memdup2(&model, sizeof model);
}

void pt_student_model_free(PtStudentModel *model) {
  g_array_unref(model->lines);
  g_hash_table_unref(model->places);
  g_free(model);
}

typedef struct {
  const PtStudentModel *model;
  PtAttempt attempt;
  double *worked; /* for each line; NaN until it is needed */
  const PtLine *line;
  guint at; /* in the line's formula */
} Cursor;

static double work_line(Cursor cursor, const PtLine *line);
static double read_sum(Cursor *cursor);

static double value_of_parameter(const Cursor *cursor, const PtTerm *term) {
  const PtStudentModel *model = cursor->model;
  PtParameter parameter = term->subject.parameter;
  PtSlip slip = cursor->attempt.slip;
  if (cursor->line->result.quantity == PT_QUANTITY_DELTA && slip == PT_SLIP_OTHER_WEIGHTS)
    return pt_network_read(model->network,
                           (term->is_old ? model->record->after : model->record->before)->values,
                           parameter);
  if (cursor->line->result.quantity == PT_QUANTITY_NET &&
      pt_network_is_offset(model->network, parameter) &&
      cursor->attempt.layers >> parameter.layer & 1)
    return slip == PT_SLIP_OFFSET_SIGN ? -term->value : 0;
  return NAN;
}

static double value_of(const Cursor *cursor, const PtTerm *term) {
  const PtAttempt *attempt = &cursor->attempt;
  double slipped = term->quantity == PT_QUANTITY_PARAMETER ? value_of_parameter(cursor, term) : NAN;
  if (!isnan(slipped))
    return slipped;
  if (term->quantity == PT_QUANTITY_RATE && attempt->slip == PT_SLIP_NO_RATE)
    return 1;

  const PtLine *line = term->is_old ? nullptr : g_hash_table_lookup(cursor->model->places, term);
  if (!line)
    return term->value;
  gsize place = (gsize)(line - (const PtLine *)cursor->model->lines->data);
  if (!isnan(attempt->own[place]))
    return attempt->own[place];
  if (isnan(cursor->worked[place])) {
    double value = work_line(*cursor, line), shift = pow(10, attempt->decimals);
    cursor->worked[place] = attempt->decimals < 0 ? value : round(value * shift) / shift;
  }
  return cursor->worked[place];
}

static double activate(const PtLayerShape *shape, double x, bool wants_slope) {
  bool tie = shape->activation->flags & (PT_ACTIVATION_HARD | PT_ACTIVATION_KINKED) &&
             fabs(fabs(x) - shape->band) < 100 * PT_ROUNDING;
  double slope = 0, output = pt_shape_apply(shape, tie ? copysign(shape->band, x) : x,
                                            wants_slope ? &slope : nullptr);
  return wants_slope ? slope : output;
}

static double call(const Cursor *cursor, const char *name, double x) {
  if (g_str_equal(name, "exp") || g_str_equal(name, "sin") || g_str_equal(name, "sqrt"))
    return name[0] == 'e' ? exp(x) : name[1] == 'i' ? sin(x) : sqrt(x);
  if (g_str_equal(name, "sgn"))
    return (x > 0) - (x < 0);
  const PtStudentModel *model = cursor->model;
  guint number = cursor->line->result.subject.number;
  const PtLayer *layer = pt_network_layer_of(model->network, number);
  if (g_str_equal(name, "wrong")) {
    double target = model->record->pass->targets[number - layer->first_neuron];
    return x != 0 && pt_perceptron_is_mistake(model->data, layer, target - x, target);
  }
  return activate(&layer->shape, x, g_str_has_suffix(name, "'"));
}

static bool takes(Cursor *cursor, char sign) {
  const PtFormula *formula = cursor->line->formula;
  const PtToken *token =
      cursor->at < formula->len ? &g_array_index(formula, PtToken, cursor->at) : nullptr;
  bool found = token && token->kind == PT_TOKEN_SIGN && token->text[0] == sign;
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
  for (bool divides; (divides = takes(cursor, '/')) || takes(cursor, '*');)
    value = divides ? value / read_factor(cursor) : value * read_factor(cursor);
  return value;
}

static double read_sum(Cursor *cursor) {
  double value = read_product(cursor);
  for (bool subtracts; (subtracts = takes(cursor, '-')) || takes(cursor, '+');)
    value += (subtracts ? -1 : 1) * read_product(cursor);
  return value;
}

static double work_line(Cursor cursor, const PtLine *line) {
  PtSlip slip = cursor.attempt.slip;
  PtTerm result = line->result;
  const PtLayer *layer = pt_network_layer_of(cursor.model->network, result.subject.number);
  cursor.line = line;
  cursor.at = slip == PT_SLIP_NO_SLOPE ? line->pull_start : 0;
  double value = line->formula->len ? read_sum(&cursor) : result.value;
  if (slip == PT_SLIP_OTHER_ANSWER && result.quantity == PT_QUANTITY_OUTPUT &&
      pt_layer_is(layer, PT_ACTIVATION_HARD))
    return layer->shape.activation->low + layer->shape.activation->high - value;
  return slip == PT_SLIP_ERROR_SIGN && result.quantity == PT_QUANTITY_ERROR ? -value : value;
}

double pt_student_model_work(const PtStudentModel *model, guint index, PtAttempt attempt) {
  g_autofree double *worked = g_new(double, model->lines->len);
  for (guint i = 0; i < model->lines->len; i++)
    worked[i] = NAN;
  return work_line((Cursor){.model = model, .attempt = attempt, .worked = worked},
                   &g_array_index(model->lines, PtLine, index));
}
