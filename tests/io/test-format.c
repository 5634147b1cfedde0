#include "pt-format.h"
#include "pt-test.h"

#include <glib/gstdio.h>
#include <locale.h>
#include <sys/resource.h>

static void test_resuming_equals_not_stopping(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint32 trial = 0; trial < 100; trial++) {
    g_autoptr(PtExperiment) experiment = pt_test_random_experiment(random);
    g_autoptr(PtRun) straight = pt_run_new(experiment), resumed = pt_run_new(experiment);
    g_autoptr(GRand) edits = g_rand_new_with_seed(trial), same_edits = g_rand_new_with_seed(trial);
    for (guint leg = 0; leg < 5; leg++) {
      guint64 rows = (guint64)g_rand_int_range(random, 0, 90), back = pt_run_step(straight) / 2;
      pt_run_advance(straight, rows, false);
      pt_run_advance(resumed, rows, false);
      pt_test_random_edit(straight, edits);
      pt_test_random_edit(resumed, same_edits);
      if (leg == 3) {
        pt_run_seek(straight, back);
        pt_run_seek(resumed, back);
      }
      g_autoptr(GString) text = pt_test_dup_saved(resumed), twin = pt_test_dup_saved(straight);
      g_assert_cmpstr(text->str, ==, twin->str);
      pt_run_free(resumed);
      resumed = pt_test_run(text->str);
      pt_test_assert_same_state(straight->trainer, resumed->trainer);
    }
    pt_run_seek(straight, 7);
    pt_run_seek(resumed, 7);
    pt_test_assert_same_state(straight->trainer, resumed->trainer);
  }
}

/* The file stays as it was first saved, for good. */
static void test_format_1_opens(void) {
  g_autofree char *path = pt_test_dup_path("tests/fixtures/format-1.perceptrace");
  g_autoptr(PtRun) run = pt_test_open(path);
  const PtNetwork *network = &run->trainer->network;
  double saved = pt_network_get(network, (PtParameter){});
  g_assert_cmpuint(pt_run_step(run), ==, 125);
  g_assert_cmpuint(run->history->edits->len, ==, 2);
  g_assert_cmpstr(run->trainer->data->classes[2], ==, "pine");
  g_assert_cmpfloat(run->trainer->training.rate, ==, 0.02);
  g_assert_cmpfloat(saved, ==, 0.38348086219408956);
  pt_run_seek(run, 124);
  pt_trainer_advance(run->trainer, 1, false, nullptr);
  g_assert_cmpfloat_with_epsilon(pt_network_get(network, (PtParameter){}), saved, 1e-12);
}

static void test_state_from_elsewhere_counts(void) {
  g_autoptr(PtRun) run = pt_test_open("example:xor");
  pt_run_advance(run, 100, false);
  run->trainer->network.values[0] += 1e-9;
  g_autoptr(GString) text = pt_test_dup_saved(run);
  g_string_replace(text, "-1\",", "-0\",", 1);
  g_autoptr(PtRun) reopened = pt_test_run(text->str);
  pt_run_seek(reopened, 50);
  g_autoptr(PtSnapshot) earlier = pt_snapshot_new_exact(reopened);
  g_assert_true(earlier->recomputed);
  pt_run_advance(reopened, 50, false);
  pt_test_assert_same_state(run->trainer, reopened->trainer);
}

static void test_big_tables_are_packed(void) {
  g_autoptr(PtRun) run = pt_test_open("example:digits");
  g_autoptr(GString) text = pt_test_dup_saved(run);
  g_autoptr(PtRun) reopened = pt_test_run(text->str);
  const PtTable *a = run->trainer->data->table, *b = reopened->trainer->data->table;
  pt_test_assert_contains(text->str, "\"rows\": \"");
  g_assert_cmpmem(a->cells, sizeof(double) * a->n_rows * pt_table_width(a), b->cells,
                  sizeof(double) * b->n_rows * pt_table_width(b));
}

static void test_locale_changes_nothing(void) {
  g_autoptr(PtRun) run = pt_test_open("example:iris");
  pt_run_advance(run, 500, false);
  g_autoptr(GString) plain = pt_test_dup_saved(run);
  g_assert_nonnull(setlocale(LC_ALL, "de_DE.UTF-8"));
  g_autoptr(PtRun) reopened = pt_test_run(plain->str);
  g_autoptr(GString) german = pt_test_dup_saved(reopened);
  setlocale(LC_ALL, "C");
  g_assert_cmpstr(german->str, ==, plain->str);
}

static void test_errors_name_their_place(void) {
  static const char sound[] = "{'format': 1, 'data': {'inputs': ['a', 'b'], 'targets': ['y'], "
                              "'rows': [[0, 1, 1], [1, 0, 0]]},\n"
                              " 'network': {'layers': [{'activation': 'sigmoid', 'weights': [[1, "
                              "2]], 'biases': [3]}]},\n 'training': {'rate': 0.1}}";
  static const char *const faults[][3] = {
      {"'format': 1", "'format': 2, 'novel': 0", "format 2, from a newer"},
      {"'rate'", "'rat'", "training.rat: unknown key"},
      {"0.1", "'fast'", "training.rate: expected a number"},
      {"0.1", "-1", "training.rate: must be at least 0"},
      {"0.1", "1e999", "training.rate: expected a number"},
      {"0.1", "010", "line 3: a number cannot start"},
      {"0.1", "0.1 // since 2016-03", "line 3: JSON has no comments"},
      {"0.1", "99999999999999999999", "line 3: write so large"},
      {"0.1", "0.1}} {{", "line 3: there is text outside"},
      {"0.1", "0.1,", "line 3, column"},
      {"0.1", "0.1,\n'rate': 0.2", "line 4: the key “rate” is given twice"},
      {"'a'", "'\\sigma'", "line 1: a backslash in text has to be doubled, as in \\\\sigma"},
      {"'a'", "'\\theta_1'", "line 1: a backslash in text has to be doubled, as in \\\\theta"},
      {"0.1", "[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested deeper"},
      {"'rate': 0.1", "'batch': 0", "training.batch: must be at least 1"},
      {"[1, 0, 0]", "[1, 0]", "data.rows[1]: has 2, but needs 3"},
      {"[1, 0, 0]", "[1, 'x', 0]", "data.rows[1][1]: expected a number"},
      {"[1, 0, 0]", "[1, 0, null]", "row 2 has no value for the target"},
      {"[[1, 2]]", "[[1, 2, 3]]", "network.layers[0].weights[0]: has 3, but needs 2"},
      {"[[1, 2]], 'biases': [3]", "[[1, 2], [3, 4]]",
       "network.layers: the last of the layers has 2 neurons"},
      {"[3]", "[3], 'thresholds': [1]", "network.layers[0].thresholds: a layer has one kind"},
      {"[3]", "[3], 'band': 1", "band: applies only to sign"},
      {"sigmoid", "sigmod", "activation: “sigmod” is not one of step"},
      {"'weights': [[1, 2]], 'biases': [3]", "'size': 2000",
       "size: expected a whole number from 1 to 1,024"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(faults); i++) {
    g_autoptr(GString) text = g_string_new(sound);
    g_autoptr(GError) error = nullptr;
    g_assert_cmpuint(g_string_replace(text, faults[i][0], faults[i][1], 1), ==, 1);
    g_assert_null(pt_format_read(g_strdelimit(text->str, "'", '"'), nullptr, &error));
    pt_test_assert_contains(error->message, faults[i][2]);
  }
}

static void test_failed_save_keeps_the_old_file(void) {
  g_autofree char *path = pt_test_dup_scratch("work.perceptrace", "old"), *kept = nullptr;
  g_autoptr(PtDocument) document = pt_document_open("example:iris", &PT_OPEN_DEFAULTS, nullptr);
  g_autoptr(GError) error = nullptr;
  struct rlimit usual;
  signal(SIGXFSZ, SIG_IGN);
  getrlimit(RLIMIT_FSIZE, &usual);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
  bool saved = pt_document_save(document->bookmark, path, &error);
  setrlimit(RLIMIT_FSIZE, &usual);
  g_assert_false(saved);
  g_assert_nonnull(error);
  g_assert_true(g_file_get_contents(path, &kept, nullptr, nullptr));
  g_assert_cmpstr(kept, ==, "old");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/format/resuming-equals-not-stopping", test_resuming_equals_not_stopping);
  g_test_add_func("/format/format-1-opens", test_format_1_opens);
  g_test_add_func("/format/state-from-elsewhere-counts", test_state_from_elsewhere_counts);
  g_test_add_func("/format/big-tables-are-packed", test_big_tables_are_packed);
  g_test_add_func("/format/locale-changes-nothing", test_locale_changes_nothing);
  g_test_add_func("/format/errors-name-their-place", test_errors_name_their_place);
  g_test_add_func("/format/failed-save-keeps-the-old-file", test_failed_save_keeps_the_old_file);

  return g_test_run();
}
