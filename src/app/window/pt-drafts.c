#include "pt-drafts.h"

#include "pt-prompts.h"

#include <glib/gstdio.h>

#define GROUP "Draft"

enum { LEAST_DELAY_MS = 1000, RUNNING_DELAY_MS = 4000, LONG_RUN_SECONDS = 1 };

struct _PtDrafts {
  GObject parent;
  PtWorkspace *workspace;
  const char *id;   /* of the work in hand */
  guint64 revision; /* that its draft has, or will soon */
  bool exists, warned;
  guint timer;
  int writing_ms; /* atomic: how long the last write took */
};

G_DEFINE_FINAL_TYPE(PtDrafts, pt_drafts, G_TYPE_OBJECT)

/* Brings a draft up to a moment, by writing or removing it. */
typedef struct {
  PtDrafts *drafts;
  PtMoment *moment;
  bool is_left;      /* for other work */
  GtkWindow *window; /* that closes afterwards, or NULL */
  GError *error;
} Chore;

static guint changed_signal;
static GThreadPool *clerk; /* one thread, so that chores keep their order */
static GList *all_drafts;

static char *dup_path(const char *id, const char *extension) {
  g_autofree char *name = id ? g_strconcat(id, extension, nullptr) : nullptr;
  return g_build_filename(g_get_user_state_dir(), "perceptrace", "unsaved", name, nullptr);
}

static bool write_draft(const PtWork *work, const PtBookmark *bookmark, GError **error) {
  g_autofree char *folder = dup_path(nullptr, nullptr), *path = dup_path(work->id, ".perceptrace"),
                  *info_path = dup_path(work->id, ".info");
  g_autofree char *uri = work->path ? g_filename_to_uri(work->path, nullptr, nullptr) : nullptr;
  g_autofree char *source = g_uri_escape_string(work->source ? work->source : "", "/:", false);
  g_autoptr(GKeyFile) info = g_key_file_new();
  g_key_file_set_string(info, GROUP, "Title", bookmark->history->experiment->title);
  g_key_file_set_string(info, GROUP, "File", uri ? uri : "");
  g_key_file_set_string(info, GROUP, "Stamp", work->stamp ? work->stamp : "");
  g_key_file_set_string(info, GROUP, "Source", source);
  g_key_file_set_integer(info, GROUP, "Page", (int)work->page);
  g_key_file_set_boolean(info, GROUP, "ByHand", work->by_hand);
  g_key_file_set_int64(info, GROUP, "Time", g_get_real_time());
  g_mkdir_with_parents(folder, 0700);
  return pt_document_save(bookmark, path, error) && g_key_file_save_to_file(info, info_path, error);
}

static void finish_closing(PtDrafts *self, const Chore *chore) {
  if (!chore->error || !chore->moment->work.by_hand || self->warned) {
    gtk_window_destroy(chore->window);
    return;
  }
  g_autofree char *advice = g_strdup_printf(
      _("%s\n\nSave it somewhere else, or close again to discard it."), chore->error->message);
  gtk_window_present(chore->window);
  pt_prompt_show_error(chore->window, _("Cannot Keep the Unsaved Work"), advice);
  self->warned = true;
}

static gboolean finish_chore(gpointer data) {
  g_autofree Chore *chore = data;
  g_autoptr(PtDrafts) self = chore->drafts;
  g_autoptr(PtMoment) moment = chore->moment;
  g_autoptr(GError) error = chore->error;
  g_autoptr(GtkWindow) window = chore->window;
  if (window)
    finish_closing(self, chore);
  else if (error && self->workspace)
    pt_workspace_notice(self->workspace, _("Cannot keep a copy of unsaved work: %s"),
                        error->message);
  if (moment->work.id != self->id)
    g_signal_emit(self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

/* What is left for other work is not worth keeping if it can be had again in a moment. */
static bool is_wanted(const PtWork *work, bool is_left) {
  return is_left ? work->by_hand || work->seconds >= LONG_RUN_SECONDS
                 : work->unsaved || work->page > 1;
}

static void remove_draft(const char *id) {
  g_autofree char *path = dup_path(id, ".perceptrace"), *info_path = dup_path(id, ".info");
  g_remove(info_path);
  g_remove(path);
}

static void do_chore(gpointer data, gpointer) {
  Chore *chore = data;
  const PtMoment *moment = pt_moment_await(chore->moment);
  gint64 start = g_get_monotonic_time();
  if (is_wanted(&moment->work, chore->is_left))
    write_draft(&moment->work, moment->bookmark, &chore->error);
  else
    remove_draft(moment->work.id);
  g_atomic_int_set(&chore->drafts->writing_ms, (int)((g_get_monotonic_time() - start) / 1000));
  g_idle_add(finish_chore, chore);
}

static void keep(PtDrafts *self, Chore chore) {
  const PtReport *report = pt_workspace_get_report(self->workspace);
  g_clear_handle_id(&self->timer, g_source_remove);
  self->revision = report->revision;
  self->exists = !chore.is_left && is_wanted(&report->work, false);
  chore.drafts = g_object_ref(self);
  chore.moment = pt_session_request_moment(pt_workspace_get_session(self->workspace));
  if (!clerk)
    clerk = g_thread_pool_new(do_chore, nullptr, 1, false, nullptr);
  g_thread_pool_push(clerk, g_memdup2(&chore, sizeof chore), nullptr);
}

static gboolean keep_later(gpointer data) {
  PT_DRAFTS(data)->timer = 0;
  keep(data, (Chore){});
  return G_SOURCE_REMOVE;
}

static void follow_session(PtDrafts *self) {
  const PtReport *report = pt_workspace_get_report(self->workspace);
  bool outdated = is_wanted(&report->work, false)
                      ? !self->exists || report->revision > self->revision
                      : self->exists;
  if (report->work.id != self->id) {
    self->id = report->work.id;
    g_signal_emit(self, changed_signal, 0);
  }
  if (outdated && !self->timer)
    self->timer = g_timeout_add(MAX(report->running ? RUNNING_DELAY_MS : LEAST_DELAY_MS,
                                    20 * (guint)g_atomic_int_get(&self->writing_ms)),
                                keep_later, self);
}

void pt_drafts_close(PtDrafts *self, GtkWindow *window) {
  gtk_widget_set_visible(GTK_WIDGET(window), false);
  keep(self, (Chore){.window = g_object_ref(window)});
}

void pt_drafts_leave(PtDrafts *self) {
  keep(self, (Chore){.is_left = true});
}

static GKeyFile *read_info(const char *id, GError **error) {
  g_autofree char *path = dup_path(id, ".info");
  g_autoptr(GKeyFile) info = g_key_file_new();
  return g_key_file_load_from_file(info, path, G_KEY_FILE_NONE, error) ? g_steal_pointer(&info)
                                                                       : nullptr;
}

static bool is_open(const char *id) {
  for (const GList *link = all_drafts; link; link = link->next)
    if (g_str_equal(PT_DRAFTS(link->data)->id, id))
      return true;
  return false;
}

void pt_drafts_discard(const char *id) {
  if (!is_open(id))
    remove_draft(id);
  for (const GList *link = all_drafts; link; link = link->next)
    g_signal_emit(link->data, changed_signal, 0);
}

static void clear_draft(gpointer draft) {
  g_free(((PtDraft *)draft)->id);
  g_free(((PtDraft *)draft)->title);
}

PtText pt_draft_describe_time(const PtDraft *draft) {
  g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(draft->time / G_USEC_PER_SEC);
  g_autofree char *when = time ? g_date_time_format(time, "%-e %b, %R") : nullptr;
  return pt_text("%s", when ? when : "");
}

static int compare_times(gconstpointer a, gconstpointer b) {
  return ((const PtDraft *)a)->time < ((const PtDraft *)b)->time ? 1 : -1;
}

GArray *pt_drafts_list(void) {
  GArray *drafts = g_array_new(false, false, sizeof(PtDraft));
  g_autofree char *folder = dup_path(nullptr, nullptr);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, nullptr);
  g_array_set_clear_func(drafts, clear_draft);
  for (const char *name; dir && (name = g_dir_read_name(dir));) {
    g_autofree char *id = pt_file_dup_stem(name);
    g_autoptr(GKeyFile) info =
        pt_file_has_suffix(name, "info") && !is_open(id) ? read_info(id, nullptr) : nullptr;
    char *title = info ? g_key_file_get_string(info, GROUP, "Title", nullptr) : nullptr;
    if (title)
      g_array_append_vals(drafts,
                          &(PtDraft){g_steal_pointer(&id), title,
                                     g_key_file_get_int64(info, GROUP, "Time", nullptr)},
                          1);
  }
  g_array_sort(drafts, compare_times);
  return drafts;
}

static const char *get_interned(GKeyFile *info, const char *key) {
  g_autofree char *value = g_key_file_get_string(info, GROUP, key, nullptr),
                  *plain = g_uri_unescape_string(value, nullptr);
  return plain && *plain ? g_intern_string(plain) : nullptr;
}

PtDocument *pt_drafts_claim(const char *id, PtWork *work, GError **error) {
  g_autofree char *own = g_uuid_string_random(), *path = dup_path(id, ".perceptrace");
  g_autoptr(GKeyFile) info = read_info(id, error);
  PtDocument *document = info ? pt_document_open(path, &PT_OPEN_DEFAULTS, error) : nullptr;
  if (!document)
    return nullptr;
  g_autofree char *uri = g_key_file_get_string(info, GROUP, "File", nullptr),
                  *file = uri && *uri ? g_filename_from_uri(uri, nullptr, nullptr) : nullptr;
  /* Whatever earned it a draft still does. */
  *work = (PtWork){.id = g_intern_string(own),
                   .source = get_interned(info, "Source"),
                   .path = g_intern_string(file),
                   .stamp = get_interned(info, "Stamp"),
                   .unsaved = true,
                   .by_hand = g_key_file_get_boolean(info, GROUP, "ByHand", nullptr),
                   .seconds = document->bookmark->history->end >=
                                      document->bookmark->history->experiment->data->n_train
                                  ? LONG_RUN_SECONDS
                                  : 0,
                   .page = (guint)g_key_file_get_integer(info, GROUP, "Page", nullptr)};
  g_autoptr(PtDocument) lesson = work->page && work->source
                                     ? pt_document_open(work->source, &PT_OPEN_DEFAULTS, nullptr)
                                     : nullptr;
  document->lesson = lesson ? g_steal_pointer(&lesson->lesson) : nullptr;
  /* In this order, a crash at any point leaves a draft that has both its files. */
  g_autofree char *own_path = dup_path(own, ".perceptrace"), *info_path = dup_path(id, ".info"),
                  *own_info_path = dup_path(own, ".info");
  if (link(path, own_path) == 0 && g_rename(info_path, own_info_path) == 0)
    g_remove(path);
  return document;
}

static void pt_drafts_dispose(GObject *object) {
  PtDrafts *self = PT_DRAFTS(object);
  all_drafts = g_list_remove(all_drafts, self);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_object(&self->workspace);
  G_OBJECT_CLASS(pt_drafts_parent_class)->dispose(object);
}

static void pt_drafts_class_init(PtDraftsClass *class) {
  G_OBJECT_CLASS(class)->dispose = pt_drafts_dispose;
  changed_signal = g_signal_new("changed", PT_TYPE_DRAFTS, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr,
                                nullptr, G_TYPE_NONE, 0);
}

static void pt_drafts_init(PtDrafts *self) {
  all_drafts = g_list_prepend(all_drafts, self);
}

PtDrafts *pt_drafts_new(PtWorkspace *workspace) {
  PtDrafts *self = g_object_new(PT_TYPE_DRAFTS, nullptr);
  self->workspace = g_object_ref(workspace);
  self->id = pt_workspace_get_report(workspace)->work.id;
  self->exists = pt_workspace_get_report(workspace)->work.unsaved;
  g_signal_connect_object(pt_workspace_get_session(workspace), "changed",
                          G_CALLBACK(follow_session), self, G_CONNECT_SWAPPED);
  return self;
}
