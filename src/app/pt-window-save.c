/* The ways in which work leaves a window: the experiment itself, tables of its run, its model,
 * and its predictions. */
#include "pt-dialogs.h"
#include "pt-document.h"
#include "pt-model.h"
#include "pt-predict.h"
#include "pt-run-csv.h"
#include "pt-window.h"

typedef struct {
  enum { SAVE_EXPERIMENT, SAVE_TABLE, SAVE_ERRORS, SAVE_MODEL, SAVE_PREDICTIONS } what;
  const PtModelFormat *format;
  PtChosenFile table; /* to predict; its strings are interned */
  char *path;
  PtBookmark *bookmark;
  PtReport moment;
} Saving;

static void free_saving(gpointer pointer) {
  Saving *saving = pointer;
  g_free(saving->path);
  pt_bookmark_free(saving->bookmark);
  g_free(saving);
}

static GString *make_contents(const Saving *saving, GCancellable *cancellable, GError **error) {
  if (saving->what == SAVE_TABLE || saving->what == SAVE_ERRORS)
    return (saving->what == SAVE_TABLE ? pt_run_csv_ledger : pt_run_csv_errors)(saving->bookmark,
                                                                                cancellable, error);
  g_autoptr(PtRun) run = pt_run_resume(saving->bookmark);
  if (saving->what == SAVE_PREDICTIONS)
    return pt_predict_file(
        &run->trainer->network, run->trainer->data, saving->table.path,
        (PtReadOptions){saving->table.encoding, saving->table.decimal_mark, NULL, cancellable},
        error);
  return saving->format->write(&run->trainer->network, run->trainer->data);
}

static gboolean write_file(PtJob *job, gpointer data, GError **error) {
  const Saving *saving = data;
  if (saving->what == SAVE_EXPERIMENT)
    return pt_document_save(saving->bookmark, saving->path, error);
  g_autoptr(GString) contents = make_contents(saving, job->cancellable, error);
  return contents && pt_file_write(saving->path, contents->str, contents->len, error);
}

static void report_saved(GtkWindow *window, gpointer data, const GError *error) {
  const Saving *saving = data;
  g_autofree char *name = g_filename_display_basename(saving->path);
  if (error) {
    pt_dialog_show_error(window,
                         saving->what == SAVE_PREDICTIONS ? _("Cannot Predict the Table")
                                                          : _("Cannot Save the File"),
                         error->message);
    return;
  }
  if (saving->what == SAVE_EXPERIMENT) {
    pt_session_mark_saved(pt_window_get_session(PT_WINDOW(window)), &saving->moment, saving->path);
    pt_window_note_recent(PT_WINDOW(window), saving->path);
  }
  pt_stage_notice(pt_stage_of(window), _("Saved “%s”"), name);
}

static void start_saving(GtkWindow *window, const PtChosenFile *chosen, gpointer data) {
  Saving *saving = g_memdup2(data, sizeof(Saving));
  saving->path = g_strdup(chosen->path);
  saving->bookmark =
      pt_session_dup_bookmark(pt_window_get_session(PT_WINDOW(window)), &saving->moment);
  pt_job_bar_run(pt_window_get_jobs(PT_WINDOW(window)), _("Saving…"), write_file, report_saved,
                 saving, free_saving);
}

char *pt_window_dup_file_name(PtWindow *self, const char *suffix) {
  const char *title = pt_stage_get_snapshot(pt_stage_of(self))->experiment->title;
  g_autofree char *stem = g_utf8_substring(title, 0, MIN(g_utf8_strlen(title, -1), 50));
  return g_strconcat(g_strdelimit(stem, "/\\:\n", '-'), suffix, NULL);
}

static void ask_and_save(PtWindow *self, Saving saving, const char *suffix) {
  g_autofree char *name = pt_window_dup_file_name(self, suffix);
  pt_dialog_save_file(GTK_WINDOW(self), name, start_saving, g_memdup2(&saving, sizeof saving),
                      g_free);
}

static void save_as(GSimpleAction *action, GVariant *unused, gpointer window) {
  ask_and_save(window, (Saving){SAVE_EXPERIMENT}, ".perceptrace");
}

static void save(GSimpleAction *action, GVariant *unused, gpointer window) {
  PtChosenFile own = {pt_stage_get_report(pt_stage_of(window))->work.path};
  if (own.path)
    start_saving(window, &own, &(Saving){SAVE_EXPERIMENT});
  else
    save_as(action, unused, window);
}

static void export_table(GSimpleAction *action, GVariant *unused, gpointer window) {
  ask_and_save(window, (Saving){SAVE_TABLE}, _(" table.csv"));
}

static void export_errors(GSimpleAction *action, GVariant *unused, gpointer window) {
  ask_and_save(window, (Saving){SAVE_ERRORS}, _(" errors.csv"));
}

static void export_model(GSimpleAction *action, GVariant *name, gpointer window) {
  const PtModelFormat *format =
      pt_choices_find(&pt_model_formats, g_variant_get_string(name, NULL), NULL);
  if (format)
    pt_dialog_save_file(window, pt_text("model.%s", format->extension).str, start_saving,
                        g_memdup2(&(Saving){SAVE_MODEL, format}, sizeof(Saving)), g_free);
}

static void predict_table(GtkWindow *window, const PtChosenFile *table, gpointer unused) {
  g_autofree char *stem = pt_file_dup_stem(table->path),
                  *name = g_strdup_printf(_("%s predictions.csv"), stem);
  Saving saving = {SAVE_PREDICTIONS,
                   .table = {g_intern_string(table->path), g_intern_string(table->encoding),
                             table->decimal_mark}};
  pt_dialog_save_file(window, name, start_saving, g_memdup2(&saving, sizeof saving), g_free);
}

static void export_predictions(GSimpleAction *action, GVariant *unused, gpointer window) {
  pt_dialog_open_file(window, _("Rows to Predict"), predict_table);
}

static void export_picture(GSimpleAction *action, GVariant *unused, gpointer window) {
  pt_export_dialog_show(window);
}

void pt_window_add_save_actions(PtWindow *self) {
  static const GActionEntry actions[] = {{"save", save},
                                         {"save-as", save_as},
                                         {"export-picture", export_picture},
                                         {"export-table", export_table},
                                         {"export-errors", export_errors},
                                         {"export-predictions", export_predictions},
                                         {"export-model", export_model, "s"}};
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}
