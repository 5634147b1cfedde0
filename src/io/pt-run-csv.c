#include "pt-run-csv.h"

#include "pt-ledger.h"
#include "pt-run.h"

enum { MAX_LEDGER_CELLS = 2000000, MAX_EPOCH_LINES = 1000000 };

static void append_cell(GString *csv, double value, gboolean last) {
  g_string_append_c(g_string_append(csv, isfinite(value) ? pt_text_exact(value).str : ""),
                    last ? '\n' : ',');
}

static gboolean travel(PtRun *run, guint64 step, GCancellable *cancellable, GError **error) {
  while (pt_run_seek_some(run, step) && !g_cancellable_is_cancelled(cancellable))
    ;
  return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

GString *pt_run_csv_ledger(const PtBookmark *bookmark, GCancellable *cancellable, GError **error) {
  g_autoptr(PtRun) run = pt_run_resume(bookmark);
  const PtNetwork *network = &run->trainer->network;
  g_autoptr(GArray) columns = pt_ledger_list_columns(network, NULL);
  g_autoptr(GString) csv = g_string_new(NULL);
  guint64 end = pt_run_step(run), lines = MAX_LEDGER_CELLS / columns->len + 1;
  for (guint c = 0; c < columns->len; c++)
    g_string_append_printf(csv, "%s%c", g_array_index(columns, PtLedgerColumn, c).ascii.str,
                           c + 1 < columns->len ? ',' : '\n');
  for (guint64 step = end - MIN(end, lines); step < end; step++) {
    if (!travel(run, step, cancellable, error))
      return NULL;
    g_autoptr(PtRecord) record = pt_run_dup_next_record(run);
    for (guint c = 0; record && c < columns->len; c++)
      append_cell(csv, pt_ledger_value(&g_array_index(columns, PtLedgerColumn, c), network, record),
                  c + 1 == columns->len);
  }
  return g_steal_pointer(&csv);
}

GString *pt_run_csv_errors(const PtBookmark *bookmark, GCancellable *cancellable, GError **error) {
  g_autoptr(PtRun) run = pt_run_resume(bookmark);
  g_autoptr(GString) csv = g_string_new("epoch,train_loss,sum_squared_error,test_loss\n");
  PtTrainer *trainer = run->trainer;
  guint64 last = trainer->progress.epoch, every = last / (MAX_EPOCH_LINES + 1) + 1;
  for (guint64 epoch = last % every ? last % every : every; epoch <= last; epoch += every) {
    /* The last row of the epoch is presented apart, to see its sums before any edit there. */
    if (!travel(run, epoch * trainer->data->n_train - 1, cancellable, error))
      return NULL;
    g_autoptr(PtRecord) record = pt_run_dup_next_record(run);
    if (!record)
      break;
    append_cell(csv, (double)epoch, FALSE);
    append_cell(csv, record->after->progress.last_epoch.loss / trainer->data->n_train, FALSE);
    append_cell(csv, record->after->progress.last_epoch.squared_error, FALSE);
    append_cell(csv, pt_trainer_measure(run->scratch, PT_TEST, G_MAXUINT).loss, TRUE);
  }
  return g_steal_pointer(&csv);
}
