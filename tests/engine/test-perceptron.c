/* Random exercises in decimals, against the same done in whole numbers. */
#include "pt-test.h"

enum { INPUTS = 3, ROWS = 6, EPOCHS = 60 };

typedef struct {
  int inputs[ROWS][INPUTS], targets[ROWS]; /* in tenths, and whole */
  gint64 weights[INPUTS + 1], rate;        /* in thousandths, and in hundredths */
  int offset_input, low, batch;
  bool low_at_zero, follows_target;
} Exercise;

static Exercise draw_exercise(GRand *random) {
  Exercise e = {.rate = g_rand_boolean(random) ? 10 : g_rand_int_range(random, 1, 50)};
  bool binary = g_rand_boolean(random);
  e.offset_input = g_rand_boolean(random) ? 1 : -1;
  e.low = g_rand_boolean(random) ? 0 : -1;
  e.batch = g_rand_boolean(random) ? 1 : ROWS;
  e.low_at_zero = g_rand_boolean(random);
  e.follows_target = e.low < 0 && g_rand_boolean(random);
  for (int i = 0; i <= INPUTS; i++)
    e.weights[i] = (gint64)100 * g_rand_int_range(random, -5, 6);
  for (int r = 0; r < ROWS; r++) {
    e.targets[r] = g_rand_boolean(random) ? 1 : e.low;
    for (int i = 0; i < INPUTS; i++)
      e.inputs[r][i] =
          binary ? 10 * g_rand_int_range(random, 0, 2) : g_rand_int_range(random, -10, 11);
  }
  return e;
}

static PtRun *start_run(const Exercise *e) {
  g_autoptr(GString) json =
      g_string_new("{'data': {'inputs': ['a', 'b', 'c'], 'targets': ['y'], 'rows': [");
  for (int r = 0; r < ROWS; r++)
    g_string_append_printf(json, "%s[%.1f, %.1f, %.1f, %d]", r ? "," : "", e->inputs[r][0] / 10.0,
                           e->inputs[r][1] / 10.0, e->inputs[r][2] / 10.0, e->targets[r]);
  g_string_append_printf(
      json,
      "]}, 'network': {'layers': [{'activation': '%s', 'at_zero': '%s', 'weights': [[%.1f, %.1f, "
      "%.1f]], '%s': [%.1f]}]},"
      " 'training': {'rule': '%s', 'rate': %.2f, 'batch': %d}}",
      e->low ? "sign" : "step", e->low_at_zero ? "low" : "high", (double)e->weights[0] / 1000,
      (double)e->weights[1] / 1000, (double)e->weights[2] / 1000,
      e->offset_input > 0 ? "biases" : "thresholds", (double)e->weights[3] / 1000,
      e->follows_target ? "perceptron-target" : "perceptron", (double)e->rate / 100, e->batch);
  return pt_test_run(json->str);
}

/* Returns whether the row's sum was exactly zero. */
static bool present_row(Exercise *e, int r, gint64 *changes) {
  const int x[] = {e->inputs[r][0], e->inputs[r][1], e->inputs[r][2], 10 * e->offset_input};
  gint64 net = 0;
  for (int i = 0; i <= INPUTS; i++)
    net += x[i] * e->weights[i];
  int y = net > 0 || (net == 0 && !e->low_at_zero) ? 1 : e->low;
  int delta = y == e->targets[r] ? 0 : e->follows_target ? e->targets[r] : e->targets[r] - y;
  for (int i = 0; i <= INPUTS; i++) {
    changes[i] += e->rate * delta * x[i];
    if ((r + 1) % e->batch == 0) {
      e->weights[i] += changes[i];
      changes[i] = 0;
    }
  }
  return net == 0;
}

static void test_agrees_with_whole_numbers(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint ties = 0;
  for (int trial = 0; trial < 1000; trial++) {
    Exercise e = draw_exercise(random);
    g_autoptr(PtRun) run = start_run(&e);
    gint64 changes[INPUTS + 1] = {};
    for (int step = 0; step < ROWS * EPOCHS; step++) {
      ties += present_row(&e, step % ROWS, changes);
      pt_trainer_advance(run->trainer, 1, false, nullptr);
      for (guint i = 0; i <= INPUTS; i++)
        g_assert_cmpfloat(pt_network_get(&run->trainer->network, (PtParameter){0, 0, i}), ==,
                          (double)e.weights[i] / 1000);
    }
  }
  g_assert_cmpuint(ties, >, 1000);
}

static void test_sigmoid_stops_on_the_right_side(void) {
  g_autoptr(PtRun) run = pt_test_run("{'data': {'inputs': ['a', 'b'], 'targets': ['y'], 'rows': "
                                     "[[0,0,0], [0,1,0], [1,0,0], [1,1,1]]},"
                                     " 'network': {'layers': [{'activation': 'sigmoid', 'size': "
                                     "1}]}, 'training': {'rule': 'perceptron', 'batch': 'all'}}");
  PtStop stop = PT_STOP_NONE;
  pt_test_train(run, &stop);
  g_assert_cmpint(stop, ==, PT_STOP_CONVERGED);
  g_assert_cmpfloat(run->trainer->progress.last_epoch.squared_error, >, 0.1);
  pt_run_seek(run, pt_run_step(run) - 4);
  g_assert_cmpfloat(pt_trainer_measure(run->trainer, PT_TRAIN, 4).score, ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/perceptron/agrees-with-whole-numbers", test_agrees_with_whole_numbers);
  g_test_add_func("/perceptron/sigmoid-stops-on-the-right-side",
                  test_sigmoid_stops_on_the_right_side);
  return g_test_run();
}
