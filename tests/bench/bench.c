/* Training speed against FANN in the same run, and the cost of going back in a long run. */
#include "pt-test.h"

#include <floatfann.h>
#include <stdio.h>

enum { ROWS = 2000, ROUNDS = 5, ROUND_US = 300000, SEEKS = 300 };

typedef struct {
  guint sizes[6], count;
  const char *activation;
  enum fann_activationfunc_enum fann_activation;
  guint batch;
} Workload;

static PtExperiment *new_experiment(const Workload *w) {
  guint inputs = w->sizes[0], outputs = w->sizes[w->count - 1];
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(PtTable) table = pt_table_new(ROWS, inputs, outputs);
  PtExperiment *experiment = pt_experiment_new();
  for (gsize i = 0; i < (gsize)ROWS * pt_table_width(table); i++)
    table->cells[i] = g_rand_double_range(random, i % pt_table_width(table) < inputs ? -1 : 0, 1);
  experiment->data = pt_data_new(table, &(PtPreparation){PT_TASK_REGRESSION}, NULL);
  for (guint l = 1; l < w->count; l++)
    experiment->layers[experiment->n_layers++] =
        pt_layer_plan(w->sizes[l], w->activation, "xavier");
  experiment->training.batch = w->batch;
  experiment->training.rate = 0.01 / w->batch;
  return experiment;
}

static struct fann_train_data *copy_for_fann(const PtTable *table) {
  struct fann_train_data *rows =
      fann_create_train(table->n_rows, table->n_inputs, table->n_targets);
  for (guint r = 0; r < table->n_rows; r++)
    for (guint c = 0; c < pt_table_width(table); c++)
      *(c < table->n_inputs ? &rows->input[r][c] : &rows->output[r][c - table->n_inputs]) =
          (float)pt_table_row(table, r)[c];
  return rows;
}

/* Thousands of rows a second: ours, then FANN's. The two take turns, and each one's best counts. */
static void race(const Workload *w, double rates[2]) {
  g_autoptr(PtExperiment) experiment = new_experiment(w);
  g_autoptr(PtRun) run = pt_run_new(experiment);
  struct fann_train_data *rows = copy_for_fann(experiment->data->table);
  struct fann *peer = fann_create_standard_array(w->count, w->sizes);
  fann_set_activation_function_hidden(peer, w->fann_activation);
  fann_set_activation_function_output(peer, w->fann_activation);
  fann_set_training_algorithm(peer, w->batch == 1 ? FANN_TRAIN_INCREMENTAL : FANN_TRAIN_BATCH);
  fann_set_train_error_function(peer, FANN_ERRORFUNC_LINEAR);
  fann_set_learning_rate(peer, 0.01F);
  for (guint round = 0; round < 2 * ROUNDS; round++) {
    gint64 start = g_get_monotonic_time(), epochs = 0;
    for (; g_get_monotonic_time() < start + ROUND_US; epochs++) {
      if (round % 2)
        fann_train_epoch(peer, rows);
      else if (pt_run_advance(run, ROWS, FALSE) == PT_STOP_DIVERGED)
        g_error("diverged");
    }
    rates[round % 2] = fmax(rates[round % 2],
                            1e3 * ROWS * (double)epochs / (double)(g_get_monotonic_time() - start));
  }
  fann_destroy(peer);
  fann_destroy_train(rows);
}

static void time_training(void) {
  static const Workload workloads[] = {
      {{2, 2, 1}, 3, "sigmoid", FANN_SIGMOID, 1},
      {{2, 8, 8, 8, 1}, 5, "tanh", FANN_SIGMOID_SYMMETRIC, 1},
      {{2, 8, 8, 8, 1}, 5, "tanh", FANN_SIGMOID_SYMMETRIC, 10},
      {{2, 64, 64, 1}, 4, "relu", FANN_LINEAR_PIECE, 32},
      {{64, 128, 64, 10}, 4, "relu", FANN_LINEAR_PIECE, 64},
      {{784, 128, 10}, 3, "relu", FANN_LINEAR_PIECE, 128},
  };
  printf("Thousands of rows a second, with the %s kernel\n%-28s %12s %8s %7s\n", pt_kernel()->name,
         "network, batch", "Perceptrace", "FANN", "ratio");
  for (const Workload *w = workloads; w < workloads + G_N_ELEMENTS(workloads); w++) {
    g_autoptr(GString) name = g_string_new(NULL);
    double rates[2] = {0};
    for (guint l = 0; l < w->count; l++)
      g_string_append_printf(name, "%s%u", l ? "-" : "", w->sizes[l]);
    g_string_append_printf(name, " %s, %u", w->activation, w->batch);
    race(w, rates);
    printf("%-28s %12.0f %8.0f %6.1fx\n", name->str, rates[0], rates[1], rates[0] / rates[1]);
  }
}

static void time_seeking(void) {
  g_autoptr(PtRun) run = pt_test_open("example:spirals");
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  gint64 start = g_get_monotonic_time(), slowest = 0;
  while (g_get_monotonic_time() < start + G_TIME_SPAN_MINUTE)
    pt_run_advance(run, 20000, FALSE);
  const PtState *state = run->history->checkpoints->pdata[0];
  gsize bytes = run->history->checkpoints->len *
                    (sizeof *state + pt_state_n_vectors(state) * state->length * sizeof(double)) +
                run->history->curve->len * sizeof(PtCurvePoint);
  for (guint i = 0; i < SEEKS; i++) {
    start = g_get_monotonic_time();
    pt_run_seek(run, (guint64)(g_rand_double(random) * (double)run->history->end));
    pt_snapshot_unref(pt_snapshot_new_exact(run));
    gint64 took = g_get_monotonic_time() - start;
    slowest = MAX(slowest, took);
  }
  printf("\nA minute on the spirals: %s rows, %.0f MB of history, and the slowest of %d seeks "
         "takes %.1f ms\n",
         pt_text_count(run->history->end).str, (double)bytes / 1e6, SEEKS, (double)slowest / 1e3);
}

int main(void) {
  time_training();
  time_seeking();
  return 0;
}
