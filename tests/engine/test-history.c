#include "pt-test.h"

enum { MOMENTS = 12 };

static void test_seek_equals_straight_training(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint trial = 0; trial < 40; trial++) {
    g_autoptr(PtExperiment) experiment = pt_test_random_experiment(random);
    g_autoptr(PtRun) run = pt_run_new(experiment);
    g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func((GDestroyNotify)pt_state_unref);
    for (guint i = 0; i < MOMENTS; i++) {
      if (pt_run_advance(run, (guint64)g_rand_int_range(random, 1, i % 4 ? 30 : 9000), false) ==
          PT_STOP_DIVERGED)
        break;
      if (g_rand_boolean(random))
        pt_test_random_edit(run, random);
      g_ptr_array_add(seen, pt_trainer_dup_state(run->trainer));
    }
    g_autoptr(PtTrainer) then =
        pt_trainer_new(experiment->data, &run->trainer->network, &experiment->training);
    for (guint i = 0; i < 2 * seen->len; i++) {
      const PtState *state = seen->pdata[g_rand_int_range(random, 0, (gint32)seen->len)];
      pt_trainer_restore(then, state);
      pt_run_seek(run, pt_history_step_of(run->history, state));
      pt_test_assert_same_state(run->trainer, then);
      /* Looking must not disturb what follows. */
      pt_snapshot_unref(pt_snapshot_new_exact(run));
    }
  }
}

static void test_edit_in_the_past_starts_a_branch(void) {
  g_autoptr(PtRun) run = pt_test_open("example:circle"), straight = pt_test_open("example:circle");
  PtParameter first = {};
  pt_run_advance(run, 30000, false);
  pt_run_set_weight(run, first, 3);
  pt_run_advance(run, 30000, false);
  pt_run_seek(run, 10001);
  pt_run_set_weight(run, first, -2);
  g_assert_cmpuint(run->history->end, ==, 10001);
  g_assert_cmpuint(run->history->edits->len, ==, 1);
  pt_run_advance(run, 40000, false);

  pt_run_advance(straight, 10001, false);
  pt_run_set_weight(straight, first, -2);
  pt_run_advance(straight, 40000, false);
  pt_test_assert_same_state(run->trainer, straight->trainer);
  g_assert_cmpmem(run->history->curve->data, run->history->curve->len * sizeof(PtCurvePoint),
                  straight->history->curve->data,
                  straight->history->curve->len * sizeof(PtCurvePoint));
}

static void test_latest_records_end_now(void) {
  g_autoptr(PtRun) run = pt_test_open("example:moons");
  pt_run_advance(run, 54321, false);
  g_autoptr(PtSnapshot) snapshot = pt_snapshot_new_exact(run);
  g_assert_cmpuint(snapshot->latest->len, >, 10);
  g_assert_cmpmem(snapshot->record->after->values, snapshot->network->length * sizeof(double),
                  snapshot->network->values, snapshot->network->length * sizeof(double));
}

static void test_curve_is_bounded_and_keeps_spikes(void) {
  g_autoptr(PtRun) run = pt_test_open("example:xor");
  PtParameter last = {1, 0, 0};
  pt_run_advance(run, G_GUINT64_CONSTANT(4) * 300001, false);
  double learned = pt_network_get(&run->trainer->network, last);
  pt_run_set_weight(run, last, 20);
  pt_run_advance(run, 4, false);
  pt_run_set_weight(run, last, learned);
  pt_run_advance(run, 400000, false);
  const PtCurvePoint *point = pt_curve_point(run->history->curve, pt_curve_index(300002));
  g_assert_cmpuint(run->history->curve->len, <, 6000);
  g_assert_cmpfloat(point->high, >, 0.1);
  g_assert_cmpfloat(point->train, <, 0.001);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/history/seek-equals-straight-training", test_seek_equals_straight_training);
  g_test_add_func("/history/edit-in-the-past-starts-a-branch",
                  test_edit_in_the_past_starts_a_branch);
  g_test_add_func("/history/latest-records-end-now", test_latest_records_end_now);
  g_test_add_func("/history/curve-is-bounded-and-keeps-spikes",
                  test_curve_is_bounded_and_keeps_spikes);
  return g_test_run();
}
