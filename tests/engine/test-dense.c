/* Networks that are wide enough to meet every size of block and tile in the kernel. */
#include "pt-test.h"
#include "pt-textbook.h"

enum { LAYERS = 3 };

static guint pick_width(GRand *random) {
  return (guint)g_rand_int_range(random, 1, g_rand_int_range(random, 0, 3) ? 40 : 290);
}

static PtExperiment *new_wide_experiment(GRand *random) {
  static const char *const activations[] = {"tanh", "relu", "sigmoid", "leaky-relu"};
  guint rows = pick_width(random), inputs = pick_width(random), outputs = pick_width(random);
  g_autoptr(PtTable) table = pt_table_new(rows, inputs, outputs);
  PtExperiment *experiment = pt_experiment_new();
  for (gsize i = 0; i < (gsize)rows * pt_table_width(table); i++)
    table->cells[i] = g_rand_int_range(random, -512, 512) / 512.0;
  experiment->data = pt_data_new(table, &(PtPreparation){.task = PT_TASK_REGRESSION}, nullptr);
  for (guint l = 0; l < LAYERS; l++) {
    guint size = l + 1 < LAYERS ? pick_width(random) : outputs;
    experiment->layers[experiment->n_layers++] =
        pt_layer_plan(size, activations[g_rand_int_range(random, 0, 4)], "xavier");
  }
  experiment->training.batch = 0;
  experiment->training.rate = 1.0 / 1024;
  return experiment;
}

static void test_a_batch_matches_the_textbook(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint trial = 0; trial < 40; trial++) {
    g_autoptr(PtExperiment) experiment = new_wide_experiment(random);
    g_autoptr(PtRun) run = pt_run_new(experiment);
    g_autoptr(PtNetwork) start = pt_network_copy(&run->trainer->network);
    PtNetwork layout = *start;
    layout.values = nullptr;
    g_autoptr(PtNetwork) descent = pt_network_copy(&layout);
    for (guint r = 0; r < experiment->data->n_train; r++)
      pt_textbook_descend(start, pt_data_features(experiment->data, r),
                          pt_data_targets(experiment->data, r), descent);
    pt_run_hurry(run, experiment->data->n_train, false);
    /* This takes in the padding, which has to stay 0. */
    for (gsize i = 0; i < start->length; i++)
      g_assert_cmpfloat_with_epsilon(run->trainer->network.values[i],
                                     start->values[i] + descent->values[i] / 1024, 1e-13);
  }
}

static void test_grouping_of_rows_changes_nothing(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (guint trial = 0; trial < 20; trial++) {
    g_autoptr(PtExperiment) experiment = new_wide_experiment(random);
    experiment->training.shuffle = trial % 2;
    g_autoptr(PtRun) whole = pt_run_new(experiment), piecemeal = pt_run_new(experiment);
    pt_run_hurry(whole, 300, false);
    for (guint done = 0; done < 300; done = (guint)pt_run_step(piecemeal)) {
      guint rows = (guint)g_rand_int_range(random, 1, 12);
      pt_run_hurry(piecemeal, MIN(rows, 300 - done), false);
    }
    pt_test_assert_same_state(whole->trainer, piecemeal->trainer);
  }
}

/* A mean takes the long way through the batch's sum, and for one row comes to the same. */
static void test_a_row_alone_matches_a_batch_of_one(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (guint trial = 0; trial < 24; trial++) {
    g_autoptr(PtExperiment) experiment = new_wide_experiment(random);
    experiment->training.optimizer = pt_choices_get(pt_kernel()->optimizers, trial % 3);
    experiment->training.momentum = trial % 6 == 0 ? 0.5 : 0;
    experiment->training.batch = 1;
    g_autoptr(PtExperiment) with_mean = pt_experiment_copy(experiment);
    pt_training_choose(&with_mean->training, "batch_update", "mean");
    g_autoptr(PtRun) alone = pt_run_new(experiment), batched = pt_run_new(with_mean);
    pt_run_hurry(alone, 30, false);
    pt_run_hurry(batched, 30, false);
    for (guint v = 0; v < PT_N_VECTORS; v++)
      for (gsize i = 0; i < alone->trainer->network.length; i++)
        g_assert_cmpfloat(alone->trainer->vectors[v][i], ==, batched->trainer->vectors[v][i]);
  }
}

/* Every kernel has to arrive at this one checksum. A change that alters it also alters saved runs
 * when they are rewound, and has to raise the number in pt-format-run.c. */
static void test_a_seed_is_one_run_on_every_processor(void) {
  if (!pt_kernel()->fused) {
    g_test_skip("this kernel has no fused multiply-add");
    return;
  }
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
  for (guint trial = 0; trial < 12; trial++) {
    g_autoptr(PtExperiment) experiment = new_wide_experiment(random);
    experiment->training.optimizer = pt_choices_get(pt_kernel()->optimizers, trial % 3);
    experiment->training.batch = 1 + 7 * trial;
    experiment->training.shuffle = true;
    g_autoptr(PtRun) run = pt_run_new(experiment);
    const PtNetwork *network = &run->trainer->network;
    pt_run_hurry(run, 400, false);
    for (guint i = 0; i < pt_network_count_parameters(network); i++) {
      double value = pt_network_get(network, pt_network_nth_parameter(network, i));
      g_checksum_update(checksum, (const guchar *)&value, sizeof value);
    }
  }
  g_assert_cmpstr(g_checksum_get_string(checksum), ==, "49ef262c850a6a4cec1add7b00c893a8");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_message("kernel: %s", pt_kernel()->name);
  g_test_add_func("/dense/a-batch-matches-the-textbook", test_a_batch_matches_the_textbook);
  g_test_add_func("/dense/grouping-of-rows-changes-nothing", test_grouping_of_rows_changes_nothing);
  g_test_add_func("/dense/a-row-alone-matches-a-batch-of-one",
                  test_a_row_alone_matches_a_batch_of_one);
  g_test_add_func("/dense/a-seed-is-one-run-on-every-processor",
                  test_a_seed_is_one_run_on_every_processor);
  return g_test_run();
}
