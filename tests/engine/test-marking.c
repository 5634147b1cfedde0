#include "pt-marking.h"
#include "pt-test.h"

/* "y3 right; w35 wrong: cause", or the error. */
static char *dup_verdicts(const char *example, const char *answers) {
  g_autoptr(PtRun) run = pt_test_open(example);
  g_autoptr(PtMarking) marking = pt_marking_new(run, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) marks = pt_marking_mark(marking, answers, &error);
  GString *text = g_string_new(error ? error->message : "");
  for (guint i = 0; marks && i < marks->len; i++) {
    const PtMark *mark = &g_array_index(marks, PtMark, i);
    g_string_append_printf(text, "%s%s %s%s%s", i ? "; " : "", mark->name.str,
                           pt_choices_name(&pt_verdicts, mark->verdict), mark->cause ? ": " : "",
                           mark->cause ? mark->cause : "");
  }
  return g_string_free(text, FALSE);
}

static void test_answers(void) {
  static const char *const cases[][3] = {
      {"example:xor",
       "y3 = 0.525\ny4 = 0.881\ny5 = 0.51\ne5 = −0.51\nδ5 = −0.13\nw35 = −1.2068\nδ3 = 0.0389\nδ4 "
       "= −0.015\nw13 = 0.5039\nw23 = 0.4039\nw14 = 0.8985\nw24 = 0.985\n",
       "y3 right; y4 right; y5 right; e5 right; delta5 right; delta3 follows; delta4 right; w35 "
       "follows; w13 follows; w23 follows; w14 right; w24 wrong: a decimal point has slipped"},
      {"example:xor", "y3 = 0.8455\ny4 = 0.8808\ny5 = 0.4144",
       "y3 wrong: the threshold was added instead of subtracted; y4 right; y5 follows"},
      {"example:xor", "e5 = 0.5097\ndelta5 = 0.1274",
       "e5 wrong: the error has the wrong sign: it is t − y; delta5 follows"},
      {"example:xor", "delta5 = -0.5097",
       "delta5 wrong: the derivative of the activation is missing"},
      {"example:xor", "dw45 = -0.1122",
       "dw45 wrong: a decimal point has slipped, or the learning rate is missing"},
      {"example:xor", "delta3 = 0.03833",
       "delta3 wrong: the updated weights were used for the hidden deltas"},
      {"example:xor", "new θ5 = 0.2873", "theta5 wrong: the"},
      {"example:xor",
       "Homework 3\r\n\r\nΔw₃₅ = 0.1 × 0.525 × −0.1274 = −0,0067\r\nNET_3: 0.1\r\nΔθ5=1.27e-2",
       "net3 right; dw35 right; dtheta5 right"},
      {"example:or", "net3 = -0.02\ndelta3 = 0\ndw13 = 0\nw23 = -0.1\ntheta3 = 0.03",
       "net3 right; delta3 right; dw13 right; w23 right; theta3 wrong: this row does not"},
      {"example:iris", "w5_10 = 9\nw610 = 9", "w5_10 wrong"},
      {"example:xor", "y3 = 0.5\nw99 = 1", "line 2: “w99” names no single value"},
      {"example:xor", "y3 = 0.5\ny3 = 0.6", "line 2: y3 is given twice"},
      {"example:xor", "y3 = half", "line 1: “half” is not a number"},
      {"example:xor", "y3 0.525", "line 1: expected a name"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *verdicts = dup_verdicts(cases[i][0], cases[i][1]);
    pt_test_assert_contains(verdicts, cases[i][2]);
  }
}

/* Worked again without slips, every line comes to what the engine has. */
static void test_reworking_agrees_with_the_engine(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint trial = 0; trial < 60; trial++) {
    g_autoptr(PtExperiment) experiment = pt_test_random_experiment(random);
    g_autoptr(PtRun) run = pt_run_new(experiment);
    pt_run_advance(run, (guint64)g_rand_int_range(random, 0, 30), FALSE);
    g_autoptr(PtMarking) marking = pt_marking_new(run, NULL);
    const GArray *lines = marking->rework->lines;
    g_autofree double *none = g_new(double, lines->len);
    for (guint i = 0; i < lines->len; i++)
      none[i] = NAN;
    for (guint i = 0; i < lines->len; i += 1 + lines->len / 60)
      g_assert_cmpfloat_with_epsilon(pt_rework_line(marking->rework, i, none, -1, PT_SLIP_NONE),
                                     g_array_index(lines, PtLine, i).result.value, 1e-9);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/marking/answers", test_answers);
  g_test_add_func("/marking/reworking-agrees-with-the-engine",
                  test_reworking_agrees_with_the_engine);
  return g_test_run();
}
