#include "pt-job-bar.h"

#include "pt-widgets.h"

enum { POLL_MS = 200 };

typedef struct {
  PtJob job;
  PtJobFunc work;
  PtJobDoneFunc done;
  gpointer data;
  GDestroyNotify free_data;
  const char *label;
  GTask *task; /* until it starts */
} Work;

struct _PtJobBar {
  AdwBin parent;
  GtkLabel *label;
  GtkProgressBar *progress;
  GQueue jobs; /* oldest first, which is the one on show */
  guint timer;
};

G_DEFINE_FINAL_TYPE(PtJobBar, pt_job_bar, ADW_TYPE_BIN)

static gboolean show_progress(gpointer data) {
  PtJobBar *self = data;
  Work *work = g_queue_peek_head(&self->jobs);
  int permille = g_atomic_int_get(&work->job.permille);
  gtk_widget_set_visible(GTK_WIDGET(self), true);
  pt_widget_set_text(self->label, work->label);
  if (permille > 0)
    gtk_progress_bar_set_fraction(self->progress, permille / 1000.0);
  else
    gtk_progress_bar_pulse(self->progress);
  return G_SOURCE_CONTINUE;
}

static void cancel(PtJobBar *self) {
  if (self->jobs.head)
    g_cancellable_cancel(((Work *)self->jobs.head->data)->job.cancellable);
}

static void run_in_thread(GTask *task, gpointer, gpointer data, GCancellable *) {
  Work *work = data;
  GError *error = nullptr;
  if (work->work(&work->job, work->data, &error))
    g_task_return_boolean(task, true);
  else
    g_task_return_error(task, error);
}

static Work *first_of_kind(PtJobBar *self, PtJobFunc kind) {
  for (const GList *link = self->jobs.head; link; link = link->next)
    if (((Work *)link->data)->work == kind)
      return link->data;
  return nullptr;
}

static void start_next(PtJobBar *self, PtJobFunc kind) {
  Work *next = first_of_kind(self, kind);
  g_autoptr(GTask) task = next ? g_steal_pointer(&next->task) : nullptr;
  if (task)
    g_task_run_in_thread(task, run_in_thread);
}

static void finish(GObject *source, GAsyncResult *result, gpointer data) {
  PtJobBar *self = PT_JOB_BAR(source);
  g_autofree Work *work = data;
  g_autoptr(GError) error = nullptr;
  GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
  g_task_propagate_boolean(G_TASK(result), &error);
  g_queue_remove(&self->jobs, work);
  if (self->jobs.length == 0) {
    g_clear_handle_id(&self->timer, g_source_remove);
    gtk_widget_set_visible(GTK_WIDGET(self), false);
  }
  if (root && gtk_widget_get_visible(GTK_WIDGET(root)) &&
      !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    work->done(GTK_WINDOW(root), work->data, error);
  start_next(self, work->work);
  work->free_data(work->data);
  g_object_unref(work->job.cancellable);
  g_application_release(g_application_get_default());
}

void pt_job_bar_run(PtJobBar *self, const char *label, PtJobFunc work, PtJobDoneFunc done,
                    gpointer data, GDestroyNotify free_data) {
  Work *own = g_memdup2(&(Work){.job = {.cancellable = g_cancellable_new()},
                                .work = work,
                                .done = done,
                                .data = data,
                                .free_data = free_data,
                                .label = label},
                        sizeof(Work));
  own->task = g_task_new(self, nullptr, finish, own);
  g_task_set_task_data(own->task, own, nullptr);
  /* A file that is being written gets finished, even if its window is closed. */
  g_application_hold(g_application_get_default());
  g_queue_push_tail(&self->jobs, own);
  if (!self->timer)
    self->timer = g_timeout_add(POLL_MS, show_progress, self);
  start_next(self, work);
}

bool pt_job_bar_is_busy(PtJobBar *self) {
  return self->jobs.length > 0;
}

static void pt_job_bar_class_init(PtJobBarClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget_class, PT_UI("job-bar"));
  gtk_widget_class_bind_template_child(widget_class, PtJobBar, label);
  gtk_widget_class_bind_template_child(widget_class, PtJobBar, progress);
  gtk_widget_class_bind_template_callback(widget_class, cancel);
}

static void pt_job_bar_init(PtJobBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
