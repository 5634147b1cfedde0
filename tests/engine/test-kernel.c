#include "pt-evaluator.h"
#include "pt-test.h"

static double reference(const char *name, double x) {
  return g_str_equal(name, "sigmoid")           ? 1 / (1 + exp(-x))
         : g_str_equal(name, "tanh")            ? tanh(x)
         : g_str_equal(name, "bipolar-sigmoid") ? tanh(x / 2)
         : g_str_equal(name, "relu")            ? fmax(x, 0)
         : g_str_equal(name, "leaky-relu")      ? fmax(x, 0.01 * x)
                                                : x;
}

static void test_activations_match_libm(void) {
  static const char *const names[] = {"sigmoid", "tanh",       "bipolar-sigmoid",
                                      "relu",    "leaky-relu", "linear"};
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint a = 0; a < G_N_ELEMENTS(names); a++) {
    g_autofree char *json =
        g_strdup_printf("{'data': {'inputs': ['x'], 'targets': ['y'], 'rows': [[1, 2]]},"
                        " 'network': {'layers': [{'activation': '%s', 'weights': [[1]]}]}}",
                        names[a]);
    g_autoptr(PtRun) run = pt_test_run(json);
    g_autoptr(PtEvaluator) evaluator = pt_evaluator_new(&run->trainer->network, run->trainer->data);
    for (guint i = 0; i < 20000; i++) {
      double x = g_rand_double_range(random, -1, 1) * pow(10, g_rand_double_range(random, -12, 4)),
             exact = reference(names[a], x);
      pt_evaluator_load(evaluator, 0, &x);
      pt_evaluator_run(evaluator, 1);
      g_assert_cmpfloat_with_epsilon(pt_evaluator_value(evaluator, 0, 0), exact,
                                     1e-14 * fabs(exact) + 1e-300);
    }
  }
}

static double total_loss(PtTrainer *trainer) {
  return pt_trainer_measure(trainer, PT_TRAIN, G_MAXUINT).loss * trainer->data->n_train;
}

/* With a rate of 1, an epoch in batch mode changes each parameter by minus its gradient. */
static void test_gradients_match_finite_differences(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (guint trial = 0; trial < 150; trial++) {
    g_autoptr(PtExperiment) experiment = pt_test_random_experiment(random);
    g_autoptr(PtNetwork) start = pt_experiment_dup_start(experiment);
    PtTraining training = pt_training_default();
    training.loss = experiment->training.loss;
    training.rate = 1;
    training.batch = 0;
    g_autoptr(PtTrainer) stepped = pt_trainer_new(experiment->data, start, &training),
                         probe = pt_trainer_new(experiment->data, start, &training);
    pt_trainer_advance(stepped, experiment->data->n_train, false, nullptr);
    for (guint i = 0; i < pt_network_count_parameters(start); i++) {
      PtParameter parameter = pt_network_nth_parameter(start, i);
      double value = pt_network_get(start, parameter), step = 1e-7, losses[2];
      for (int side = 0; side < 2; side++) {
        pt_trainer_set_weight(probe, parameter, value + (side ? step : -step));
        losses[side] = total_loss(probe);
      }
      pt_trainer_set_weight(probe, parameter, value);
      g_assert_cmpfloat_with_epsilon(value - pt_network_get(&stepped->network, parameter),
                                     (losses[1] - losses[0]) / (2 * step), 1e-5);
    }
  }
}

/* One weight w, with y = 2w and t = 3, written out as the optimisers' documentation has it. */
static void test_optimizers_follow_their_definitions(void) {
  static const char *const settings[] = {"'momentum': 0.9", "'optimizer': 'adam'",
                                         "'optimizer': 'rmsprop'"};
  for (guint kind = 0; kind < G_N_ELEMENTS(settings); kind++) {
    g_autofree char *json = g_strdup_printf(
        "{'data': {'inputs': ['x'], 'targets': ['y'], 'rows': [[2, 3]]},"
        " 'network': {'layers': [{'activation': 'linear', 'weights': [[0.5]]}]},"
        " 'training': {'rate': 0.05, 'rate_decay': 0.5, 'l2': 0.1, 'l1': 0.01, %s}}",
        settings[kind]);
    g_autoptr(PtRun) run = pt_test_run(json);
    double w = 0.5, m = 0, v = 0;
    for (int t = 1; t <= 30; t++) {
      double g = (2 * w - 3) * 2 + 0.1 * w + copysign(0.01, w), rate = 0.05 / (1 + 0.5 * (t - 1));
      m = kind == 0 ? 0.9 * m - rate * g : 0.9 * m + 0.1 * g;
      v = kind == 1 ? 0.999 * v + 0.001 * g * g : 0.99 * v + 0.01 * g * g;
      w += kind == 0   ? m
           : kind == 1 ? -rate * m / (1 - pow(0.9, t)) / (sqrt(v / (1 - pow(0.999, t))) + 1e-8)
                       : -rate * g / (sqrt(v) + 1e-8);
      pt_run_advance(run, 1, false);
      g_assert_cmpfloat_with_epsilon(run->trainer->network.values[0], w, 1e-12);
    }
  }
}

static void test_grouping_of_rows_changes_nothing(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (guint trial = 0; trial < 100; trial++) {
    g_autoptr(PtExperiment) experiment = pt_test_random_experiment(random);
    g_autoptr(PtRun) whole = pt_run_new(experiment), singly = pt_run_new(experiment);
    pt_run_advance(whole, 100, false);
    for (guint i = 0; i < 100; i++)
      pt_run_advance(singly, 1, false);
    pt_test_assert_same_state(whole->trainer, singly->trainer);
  }
}

static void test_divergence_ends_at_a_finite_state(void) {
  g_autoptr(PtRun) run =
      pt_test_run("{'data': {'inputs': ['x'], 'targets': ['y'], 'rows': [[10, 3], [20, 1]]},"
                  " 'network': {'layers': [{'activation': 'linear', 'size': 3}, {'activation': "
                  "'linear', 'size': 1}]}}");
  g_assert_cmpint(pt_run_advance(run, 1000, true), ==, PT_STOP_DIVERGED);
  g_autoptr(PtSnapshot) snapshot = pt_snapshot_new_exact(run);
  g_assert_cmpint(snapshot->stop, ==, PT_STOP_DIVERGED);
  g_assert_true(isfinite(snapshot->measures[PT_TRAIN].loss));
  g_assert_cmpfloat(pt_network_largest_weight(snapshot->network), >, 100);
  g_assert_null(pt_run_dup_next_record(run));
}

/* The first outputs of SplitMix64 from state 0, as its reference implementation gives them. */
static void test_random_numbers_never_change(void) {
  PtRandom random = {};
  g_assert_cmphex(pt_random_next(&random), ==, 0xe220a8397b1dcdafU);
  g_assert_cmphex(pt_random_next(&random), ==, 0x6e789e6aa1b965f4U);
}

static void test_kinks_decide_ties_as_on_paper(void) {
  for (guint batch = 1; batch <= 3; batch += 2) {
    g_autofree char *json =
        g_strdup_printf("{'data': {'inputs': ['a', 'b'], 'targets': ['y'], 'rows': [[1, 1, 2], [1, "
                        "1, 2], [1, 1, 2]]}, 'network': {'layers': ["
                        "{'activation': 'relu', 'weights': [[0.2, 0.4]], 'biases': [-0.6]}]}, "
                        "'training': {'batch': %u}}",
                        batch);
    g_autoptr(PtRun) run = pt_test_run(json);
    pt_run_advance(run, 3, false);
    g_assert_cmpfloat(pt_network_get(&run->trainer->network, (PtParameter){}), ==, 0.2);
  }
}

/* The change would be 1e-310. */
static void test_training_takes_denormals_for_zero(void) {
  g_autoptr(PtRun) run =
      pt_test_run("{'data': {'inputs': ['a'], 'targets': ['y'], 'rows': [[1e-150, 1e-150]]}, "
                  "'network': {'layers': ["
                  "{'activation': 'linear', 'weights': [[0]]}]}, 'training': {'rate': 1e-10}}");
  pt_run_advance(run, 1, false);
  g_assert_cmpfloat(pt_network_get(&run->trainer->network, (PtParameter){}), ==, 0);
  g_assert_cmpfloat(pt_data_features(run->trainer->data, 0)[0] * 1e-160, >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/kernel/activations-match-libm", test_activations_match_libm);
  g_test_add_func("/kernel/gradients-match-finite-differences",
                  test_gradients_match_finite_differences);
  g_test_add_func("/kernel/optimizers-follow-their-definitions",
                  test_optimizers_follow_their_definitions);
  g_test_add_func("/kernel/grouping-of-rows-changes-nothing",
                  test_grouping_of_rows_changes_nothing);
  g_test_add_func("/kernel/divergence-ends-at-a-finite-state",
                  test_divergence_ends_at_a_finite_state);
  g_test_add_func("/kernel/random-numbers-never-change", test_random_numbers_never_change);
  g_test_add_func("/kernel/kinks-decide-ties-as-on-paper", test_kinks_decide_ties_as_on_paper);
  g_test_add_func("/kernel/training-takes-denormals-for-zero",
                  test_training_takes_denormals_for_zero);
  return g_test_run();
}
