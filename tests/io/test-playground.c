#include "pt-design-settings.h"
#include "pt-test.h"

static PtDocument *open_link(const char *fragment) {
  g_autofree char *link = g_strconcat("https://playground.tensorflow.org/#", fragment, nullptr);
  g_autoptr(GError) error = nullptr;
  PtDocument *document = pt_document_open(link, &PT_OPEN_DEFAULTS, &error);
  g_assert_no_error(error);
  return document;
}

static void test_settings(void) {
  g_autoptr(PtDocument) document =
      open_link("activation=relu&regularization=L2&batchSize=5&dataset=spiral&regDataset=reg-plane&"
                "learningRate=0.01"
                "&regularizationRate=0.003&noise=25&networkShape=6,3&seed=0.1&showTestData=true&"
                "discretize=false"
                "&percTrainData=70&x=true&y=false&xTimesY=true&sinX=true&problem=classification&"
                "initZero=false&tutorial=");
  const PtExperiment *e = document->bookmark->history->experiment;
  g_assert_cmpstr(e->recipe.generator->choice.name, ==, "spirals");
  g_assert_cmpuint(e->data->n_train, ==, 350);
  g_assert_cmpuint(e->data->n_features, ==, 3);
  g_assert_cmpstr(e->data->features[2].name, ==, "sin x₁");
  g_assert_cmpuint(e->layers[1].shape.size, ==, 3);
  g_assert_true(e->layers[1].shape.activation == pt_activation("relu"));
  g_assert_cmpfloat(e->training.l2, ==, 0.003);
  g_assert_true(document->shows_test);
  g_assert_null(document->notes[0]);
}

/* The losses after 30 epochs, and the weights that L1 has pruned, are from Playground's algorithm
 * written again in JavaScript, with seedrandom 2.4.3. Each run is saved and reopened halfway. */
static void test_runs_are_those_of_playground(void) {
  static const struct {
    const char *link;
    double train, test;
    guint pruned;
  } runs[] = {{"dataset=circle&noise=20&seed=0.41324&regularization=L1&regularizationRate=0.01",
               0.4241898852, 0.4310208845, 6},
              {"dataset=xor&noise=35&seed=0.9&regularization=L2&regularizationRate=0.03",
               0.2849384716, 0.2790455049, 0},
              {"dataset=gauss&noise=50&seed=0.07551", 0.1356438552, 0.1297576076, 0},
              {"dataset=spiral&noise=50&seed=0.12345&regularization=L2&regularizationRate=0.003",
               0.4633604248, 0.4877223617, 0},
              {"problem=regression&regDataset=reg-plane&noise=10&seed=0.5&regularization=L1&"
               "regularizationRate=0.003",
               0.003016868289, 0.002999482022, 3},
              {"problem=regression&regDataset=reg-gauss&noise=5&seed=0.88210", 0.04278198129,
               0.03940466826, 0}};
  for (guint i = 0; i < G_N_ELEMENTS(runs); i++) {
    g_autoptr(PtDocument) document = open_link(runs[i].link);
    g_autoptr(PtRun) first = pt_run_resume(document->bookmark);
    guint64 half = (guint64)15 * first->trainer->data->n_train;
    pt_run_advance(first, half, false);
    g_autoptr(GString) saved = pt_test_dup_saved(first);
    g_autoptr(PtRun) run = pt_test_run(saved->str);
    pt_run_advance(run, half, false);
    g_assert_cmpfloat_with_epsilon(pt_trainer_measure(run->trainer, PT_TRAIN, G_MAXUINT).loss,
                                   runs[i].train, 1e-9);
    g_assert_cmpfloat_with_epsilon(pt_trainer_measure(run->trainer, PT_TEST, G_MAXUINT).loss,
                                   runs[i].test, 1e-9);
    const PtNetwork *network = &run->trainer->network;
    guint zeros = 0;
    for (guint p = 0; p < pt_network_count_parameters(network); p++)
      zeros += pt_network_get(network, pt_network_nth_parameter(network, p)) == 0;
    g_assert_cmpuint(zeros, ==, runs[i].pruned);
  }
}

static void test_odd_links_open(void) {
  g_autoptr(PtDocument) document =
      open_link("dataset=cube&&stray&noise=x&batchSize=9999&networkShape=&x=false&y=false&");
  g_autofree char *notes = g_strjoinv(" ", document->notes);
  pt_test_assert_contains(notes, "dataset is “cube”, so circle is used");
  pt_test_assert_contains(notes, "noise is “x”, so 0 is used");
  pt_test_assert_contains(notes, "every input off");
  g_assert_cmpuint(document->bookmark->history->experiment->n_layers, ==, 1);
}

static void test_hidden_controls_are_kept(void) {
  g_autoptr(PtDocument) document =
      open_link("learningRate_hide=true&noise_hide=false&sinX=true&sinX_hide=true");
  g_autoptr(PtRun) run = pt_run_resume(document->bookmark);
  g_autoptr(GString) saved = pt_test_dup_saved(run);
  g_autoptr(PtRun) reopened = pt_test_run(saved->str);
  const char *const hidden[] = {"rate", "sin(x1)", nullptr};
  g_assert_cmpstrv(reopened->history->experiment->hidden, hidden);
  g_assert_cmpuint(reopened->trainer->data->n_features, ==, 2);
}

static void test_more_noise_stays_that_of_playground(void) {
  g_autoptr(PtDocument) calm = open_link("dataset=spiral&seed=0.3"),
                        noisy = open_link("dataset=spiral&seed=0.3&noise=50");
  g_autoptr(PtExperiment) turned = pt_experiment_copy(calm->bookmark->history->experiment);
  g_assert_true(pt_design_setting("noise")->set(turned, 0, 50, nullptr));
  g_assert_cmpmem(turned->data->table->cells, 1500 * sizeof(double),
                  noisy->bookmark->history->experiment->data->table->cells, 1500 * sizeof(double));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/playground/settings", test_settings);
  g_test_add_func("/playground/runs-are-those-of-playground", test_runs_are_those_of_playground);
  g_test_add_func("/playground/odd-links-open", test_odd_links_open);
  g_test_add_func("/playground/hidden-controls-are-kept", test_hidden_controls_are_kept);
  g_test_add_func("/playground/more-noise-stays-that-of-playground",
                  test_more_noise_stays_that_of_playground);
  return g_test_run();
}
