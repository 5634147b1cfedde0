#include "pt-markup.h"
#include "pt-run-csv.h"
#include "pt-test.h"

#define AWKWARD \
  "\\input{x} <b>& $_^~#% é 漢字 вес λόγος Łódź ąę 🙂 " \
  "Averyveryveryveryveryveryveryveryveryveryveryveryveryveryveryverylongname"

static void append_both(GString *text, PtRun *run, PtMarkup markup) {
  PtMarkupStyle style = {.markup = markup, .decimals = 4};
  pt_run_advance(run, 3 * (guint64)run->trainer->data->n_train, false);
  g_autoptr(PtSnapshot) snapshot = pt_snapshot_new_exact(run);
  pt_markup_append_step(text, snapshot->record, snapshot->network, snapshot->data, snapshot->phase,
                        &style);
  pt_markup_append_step_table(text, snapshot->latest, snapshot->network, &style);
}

static void test_latex_compiles(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GString) text =
      g_string_new("\\documentclass{article}\\usepackage{amsmath}\\begin{document}\n");
  g_autoptr(PtDocument) awkward =
      pt_test_read_table(AWKWARD ",y\n1,0\n2,1\n4,1\n", nullptr, nullptr);
  g_autoptr(PtRun) named = pt_run_resume(awkward->bookmark),
                   perceptron = pt_test_open("example:or");
  append_both(text, named, PT_MARKUP_LATEX);
  append_both(text, perceptron, PT_MARKUP_LATEX);
  for (guint trial = 0; trial < 25; trial++) {
    g_autoptr(PtExperiment) experiment = pt_test_random_experiment(random);
    g_autoptr(PtRun) run = pt_run_new(experiment);
    append_both(text, run, PT_MARKUP_LATEX);
  }
  g_autofree char *path = pt_test_dup_scratch("steps.tex",
                                              g_string_append(text, "\\end{document}\n")->str),
                  *log = nullptr;
  g_autofree char *folder = g_path_get_dirname(path);
  pt_test_assert_contains(text->str, "\\textbackslash{}input\\{x\\}");
  pt_test_spawn(&log, nullptr, "pdflatex", "-interaction=nonstopmode", "-halt-on-error",
                "-output-directory", folder, path, nullptr);
  pt_test_assert_contains(log, "Output written on");
  g_assert_cmpstr(strstr(log, "Overfull"), ==, nullptr);
  pt_test_assert_contains(text->str, "\\ifdefined\\Umathcode 漢字\\else");
  pt_test_assert_contains(text->str, "$\\lambda$o$\\gamma$o$\\varsigma$ \\L{}\\'{o}d\\'{z}");
}

static void test_text_stays_text(void) {
  static const struct {
    PtMarkup markup;
    const char *text, *written;
  } cases[] = {{PT_MARKUP_CSV, "=1+1", "'=1+1"},
               {PT_MARKUP_CSV, "-1.5", "-1.5"},
               {PT_MARKUP_CSV, "a,\"b\"", "\"a,\"\"b\"\"\""},
               {PT_MARKUP_MARKDOWN, "<b>*x*|", "\\<b\\>\\*x\\*\\|"},
               {PT_MARKUP_TEXT, "a\033b", "a b"}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GString) out = g_string_new(nullptr);
    pt_markup_append_text(out, cases[i].markup, cases[i].text);
    g_assert_cmpstr(out->str, ==, cases[i].written);
  }
}

static void test_or_as_markdown_and_csv(void) {
  g_autoptr(PtRun) run = pt_test_open("example:or");
  g_autoptr(GString) markdown = g_string_new(nullptr);
  append_both(markdown, run, PT_MARKUP_MARKDOWN);
  pt_test_assert_contains(markdown->str, "- e₃ = t₃ − y₃ = 1 − 1 = 0\n");
  pt_test_assert_contains(markdown->str, "|     1 |  0 |  1 |  1 | 0.3 | −0.1 | 0.02 |  0 |  1 |");
  g_assert_true(pt_run_csv_step_table(pt_test_begin_capture(), run, nullptr, nullptr));
  g_autoptr(GString) table = pt_test_end_capture();
  g_assert_true(pt_run_csv_errors(pt_test_begin_capture(), run, nullptr, nullptr));
  g_autoptr(GString) errors = pt_test_end_capture();
  pt_test_assert_contains(table->str, "epoch,x1,x2,t3,w13_before,w23_before,theta3_before,y3,e3,"
                                      "w13_after,w23_after,theta3_after\n1,0,0,0,0.3,-0.1,");
  pt_test_assert_contains(table->str, "\n2,1,1,1,0.3,0,0.02,1,0,0.3,0.1,0.02\n");
  g_assert_cmpstr(errors->str, ==,
                  "epoch,train_loss,sum_squared_error,test_loss\n1,0.125,1,\n2,0.125,1,\n3,0,0,\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/markup/latex-compiles", test_latex_compiles);
  g_test_add_func("/markup/text-stays-text", test_text_stays_text);
  g_test_add_func("/markup/or-as-markdown-and-csv", test_or_as_markdown_and_csv);
  return g_test_run();
}
