#include "pt-marking.h"

enum { MAX_PARAMETERS = 5000 };

static const PtChoice verdicts[] = {
    {"right", N_("right")}, {"follows", N_("follows from your values")}, {"wrong", N_("wrong")}};
const PtChoices pt_verdicts = PT_CHOICES(verdicts);

PtMarking *pt_marking_new(PtRun *run, GError **error) {
  if (!pt_run_can_train(run, error) ||
      !(pt_network_count_parameters(&run->trainer->network) <= MAX_PARAMETERS ||
        pt_fail(error, _("marking takes networks of up to %d parameters"), MAX_PARAMETERS)))
    return NULL;
  PtMarking marking = {pt_run_dup_next_record(run)};
  if (!marking.record) {
    pt_set_error(error, _("training diverges on the next row"));
    return NULL;
  }
  marking.network = pt_network_copy(&run->trainer->network);
  marking.rework = pt_rework_new(marking.record, marking.network, run->trainer->data);
  return g_memdup2(&marking, sizeof marking);
}

void pt_marking_free(PtMarking *marking) {
  pt_rework_free(marking->rework);
  pt_record_unref(marking->record);
  pt_network_free(marking->network);
  g_free(marking);
}

gboolean pt_marking_asks_for(const PtLine *line) {
  return line->formula->len > 0 && line->result.spot.kind != PT_SPOT_NONE &&
         !strchr("xt", line->result.letter[0]);
}

static const PtLine *line_at(const PtMarking *marking, guint index) {
  return &g_array_index(marking->rework->lines, PtLine, index);
}

/* "Δw₃,₁₂" becomes "dw3_12". */
static char *dup_plain_name(const char *typed) {
  static const char *const spellings[][2] = {
      {"Δ", "d"}, {"∆", "d"}, {"δ", "delta"}, {"θ", "theta"}, {"Θ", "theta"}};
  g_autofree char *digits = g_utf8_normalize(typed, -1, G_NORMALIZE_ALL);
  g_autoptr(GString) name = g_string_new(digits);
  for (guint i = 0; i < G_N_ELEMENTS(spellings); i++)
    g_string_replace(name, spellings[i][0], spellings[i][1], 0);
  GString *plain = g_string_new(NULL);
  for (const char *c = name->str; *c; c++)
    if (g_ascii_isalnum(*c) ||
        (strchr(",_", *c) && plain->len && g_ascii_isdigit(plain->str[plain->len - 1])))
      g_string_append_c(plain, *c == ',' ? '_' : g_ascii_tolower(*c));
  g_string_replace(plain, "deltaw", "dw", 1);
  g_string_replace(plain, "new", "", 1);
  return g_string_free(plain, FALSE);
}

static gboolean is_same_but_for_underscore(const char *a, const char *b) {
  for (; *a || *b; a++, b++) {
    if (*a == '_' && *b == '_')
      continue;
    a += *a == '_';
    b += *b == '_';
    if (*a != *b || !*a)
      return *a == *b;
  }
  return TRUE;
}

static gboolean find_line(const PtMarking *marking, const char *name, PtMark *mark) {
  gboolean perceptron =
      marking->record->before->training.rule->is_perceptron && g_str_has_prefix(name, "delta");
  PtText wanted = perceptron ? pt_text("e%s", name + strlen("delta")) : pt_text("%s", name);
  guint found = 0;
  for (guint i = 0; i < marking->rework->lines->len; i++)
    if (is_same_but_for_underscore(wanted.str, pt_term_ascii(&line_at(marking, i)->result).str)) {
      mark->order = i;
      mark->expected = line_at(marking, i)->result.value;
      mark->name = perceptron ? pt_text("%s", name) : pt_term_ascii(&line_at(marking, i)->result);
      found++;
    }
  return found == 1;
}

/* A parameter that the row leaves alone has no line. Its change is the row's share of the batch. */
static gboolean find_unchanged(const PtMarking *marking, const char *name, PtMark *mark) {
  const PtNetwork *network = marking->network;
  const PtRecord *record = marking->record;
  gboolean change = name[0] == 'd';
  for (guint i = 0; i < pt_network_count_parameters(network); i++) {
    PtParameter parameter = pt_network_nth_parameter(network, i);
    gsize slot = pt_network_slot(network, parameter);
    if (!is_same_but_for_underscore(name + change, pt_parameter_ascii(network, parameter).str))
      continue;
    gboolean fixed =
        pt_network_is_offset(network, parameter) && !record->before->training.learn_offsets;
    double earlier = record->before->progress.batch_rows
                         ? pt_state_vector(record->before, PT_VECTOR_SUM)[slot]
                         : 0;
    mark->expected =
        !change ? network->values[slot]
        : fixed ? 0
                : record->rate * (pt_state_vector(record->after, PT_VECTOR_SUM)[slot] - earlier);
    mark->name = pt_text("%s%s", change ? "d" : "", pt_parameter_ascii(network, parameter).str);
    mark->order = marking->rework->lines->len + (change ? 0 : MAX_PARAMETERS) + i;
    return fixed || !record->updated;
  }
  return FALSE;
}

static int count_decimals(const char *number) {
  const char *mark = strpbrk(number, ".,"), *exponent = strpbrk(number, "eE");
  gint64 shift = exponent ? g_ascii_strtoll(exponent + 1, NULL, 10) : 0;
  return (mark ? (int)strspn(mark + 1, "0123456789") : 0) - (int)CLAMP(shift, -400, 400);
}

static gboolean read_answer(const PtMarking *marking, const char *text, GArray *marks,
                            GError **error) {
  g_autoptr(GRegex) pattern =
      g_regex_new("^([^=:≈←]+)[=:≈←](?:.*[=≈])?\\s*(.*?)[\\s,;.]*$", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  PtMark mark = {0};
  gboolean fits = g_regex_match(pattern, text, 0, &match);
  g_autofree char *typed = fits ? g_strstrip(g_match_info_fetch(match, 1)) : NULL,
                  *number = fits ? g_match_info_fetch(match, 2) : NULL;
  g_autofree char *name = fits ? dup_plain_name(typed) : NULL;
  gboolean known =
      fits && *name && (find_line(marking, name, &mark) || find_unchanged(marking, name, &mark));
  /* A title or the student's name may stand above the answers. */
  if (!*text || *text == '#' ||
      (marks->len == 0 && !known && !(fits && strchr(text, '=')) &&
       !g_regex_match_simple("^\\S+\\d\\s", text, 0, 0)) ||
      (known && !*number))
    return TRUE;
  if (!fits)
    return pt_fail(error, _("expected a name, = and a value, as in y3 = 0.525"));
  if (!known)
    return pt_fail(error,
                   _("“%s” names no single value of this row; names look like net3, y3, e5, "
                     "delta5, dw35, w35, theta3 or w3_12"),
                   typed);
  if (!pt_text_to_number(number, &mark.given))
    return pt_fail(error, _("“%s” is not a number"), number);
  for (guint i = 0; i < marks->len; i++)
    if (g_str_equal(g_array_index(marks, PtMark, i).name.str, mark.name.str))
      return pt_fail(error, _("%s is given twice"), mark.name.str);
  mark.decimals = count_decimals(number);
  g_array_append_val(marks, mark);
  return TRUE;
}

static gboolean agrees(const PtMark *mark, double value) {
  return fabs(mark->given - value) <=
         0.5 * pow(10, -mark->decimals) * (1 + 1e-9) + 1e-13 * fabs(value);
}

/* Students go on from the values they wrote, or from those in their calculator; @own has both. */
static gboolean comes_from(const PtMarking *marking, const PtMark *mark, double *const own[2],
                           PtSlip slip) {
  const int roundings[] = {-1, MAX(mark->decimals, 2), MAX(mark->decimals + 1, 2)};
  for (guint way = 0; way < 2 * G_N_ELEMENTS(roundings); way++)
    if (agrees(mark, pt_rework_line(marking->rework, mark->order, own[way % 2], roundings[way / 2],
                                    slip)))
      return TRUE;
  return FALSE;
}

static const char *find_cause(const PtMarking *marking, const PtMark *mark, double *const own[2]) {
  const PtLine *line = line_at(marking, mark->order);
  gboolean thresholds = marking->network->layers[0].shape.offset->input < 0,
           updated = marking->record->before->training.hidden_deltas->from_updated_weights;
  const char *const causes[] = {
      [PT_SLIP_OFFSET_SIGN] = thresholds ? _("the threshold was added instead of subtracted")
                                         : _("the bias was subtracted instead of added"),
      [PT_SLIP_NO_OFFSET] =
          thresholds ? _("the threshold was left out") : _("the bias was left out"),
      [PT_SLIP_ERROR_SIGN] = _("the error has the wrong sign: it is t − y"),
      [PT_SLIP_NO_SLOPE] = _("the derivative of the activation is missing"),
      [PT_SLIP_NO_RATE] = _("the learning rate is missing"),
      [PT_SLIP_OTHER_WEIGHTS] = updated ? _("the old weights were used for the hidden deltas")
                                        : _("the updated weights were used for the hidden deltas"),
  };
  double value = pt_rework_line(marking->rework, mark->order, own[0], -1, PT_SLIP_NONE);
  gboolean is_weight = line->assigns && line->result.spot.kind == PT_SPOT_PARAMETER &&
                       g_array_index(line->formula, PtToken, 0).term.is_old;
  double old = is_weight ? g_array_index(line->formula, PtToken, 0).term.value : 0;
  gboolean slipped = FALSE;
  for (int power = -3; power <= 3; power++)
    slipped |= power != 0 && mark->given != old &&
               (agrees(mark, value * pow(10, power)) ||
                agrees(mark, old + (value - old) * pow(10, power)));
  for (PtSlip slip = PT_SLIP_NONE + 1; slip < PT_N_SLIPS; slip++)
    if (comes_from(marking, mark, own, slip))
      return slip == PT_SLIP_NO_RATE && slipped
                 ? _("a decimal point has slipped, or the learning rate is missing")
                 : causes[slip];
  if (agrees(mark, old - (value - old)))
    return is_weight ? _("the change has the wrong sign") : _("the sign is wrong");
  if (fabs(mark->given - value) < 1.5 * pow(10, -mark->decimals) && mark->decimals > 0)
    return _("the last digit is off: round, and do not cut");
  return slipped ? _("a decimal point has slipped") : _("no common slip gives this value");
}

static void judge(const PtMarking *marking, PtMark *mark, double *const own[2]) {
  gboolean has_line = mark->order < marking->rework->lines->len;
  mark->verdict = agrees(mark, mark->expected)                               ? PT_VERDICT_RIGHT
                  : has_line && comes_from(marking, mark, own, PT_SLIP_NONE) ? PT_VERDICT_FOLLOWS
                                                                             : PT_VERDICT_WRONG;
  if (mark->verdict == PT_VERDICT_WRONG)
    mark->cause =
        has_line ? find_cause(marking, mark, own)
                 : _("this row does not update it: it is fixed, or waits for the end of the batch");
  if (has_line) {
    own[0][mark->order] = mark->given;
    own[1][mark->order] = mark->verdict == PT_VERDICT_WRONG ? mark->given : NAN;
  }
}

static int compare_order(gconstpointer a, gconstpointer b) {
  return (int)((const PtMark *)a)->order - (int)((const PtMark *)b)->order;
}

GArray *pt_marking_mark(const PtMarking *marking, const char *answers, GError **error) {
  g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(PtMark));
  g_auto(GStrv) lines = g_regex_split_simple("\\r\\n|\\r|\\n", answers, 0, 0);
  for (guint i = 0; lines[i]; i++)
    if (!read_answer(marking, g_strstrip(lines[i]), marks, error)) {
      g_prefix_error(error, _("line %u: "), i + 1);
      return NULL;
    }
  guint count = marking->rework->lines->len;
  g_autofree double *values = g_new(double, 2 * (gsize)count);
  for (guint i = 0; i < 2 * count; i++)
    values[i] = NAN;
  g_array_sort(marks, compare_order);
  for (guint i = 0; i < marks->len; i++)
    judge(marking, &g_array_index(marks, PtMark, i), (double *[]){values, values + count});
  return g_steal_pointer(&marks);
}
