/* Whole frames of the real window, while it trains flat out and while a slider is dragged. */
#include "pt-bench.h"
#include "pt-experiment-edit.h"
#include "pt-rig.h"
#include "pt-weight-list.h"

#include <stdio.h>
#include <sys/resource.h>

enum { WATCH_MS = 10000, PAUSES = 10 };

typedef struct {
  PtWindow *window;
  GArray *gaps;    /* between the frames in which the boundary is new, in ms */
  GArray *answers; /* from a slider's move to the frame whose plots all show it */
  PtPlot *boundary;
  gconstpointer shown;
  double shown_at, moved_at, awaited;
  GtkRange *slider;
  guint moves;
} Watch;

static bool shows_move(const Watch *watch) {
  g_autoptr(GPtrArray) plots = pt_rig_find(watch->window, PT_TYPE_PLOT);
  for (guint i = 0; i < plots->len; i++)
    if (pt_plot_get_scene(plots->pdata[i])->snapshot->network->values[0] < watch->awaited)
      return false;
  return true;
}

static void note_frame(GdkFrameClock *, Watch *watch) {
  double now = pt_bench_now() * 1e3;
  gconstpointer shown = pt_plot_get_scene(watch->boundary)->snapshot;
  if (shown != watch->shown) {
    g_array_append_vals(watch->gaps, &(double){now - watch->shown_at}, watch->shown ? 1 : 0);
    watch->shown = shown;
    watch->shown_at = now;
  }
  if (watch->moved_at > 0 && shows_move(watch)) {
    g_array_append_vals(watch->answers, &(double){now - watch->moved_at}, 1);
    watch->moved_at = 0;
  }
}

/* GTK hands on the pointer's moves once a frame. */
static gboolean move_slider(GtkWidget *, GdkFrameClock *, gpointer data) {
  Watch *watch = data;
  double value = 1 + 0.003 * ++watch->moves;
  gtk_range_set_value(watch->slider, value);
  if (watch->moved_at == 0) {
    watch->moved_at = pt_bench_now() * 1e3;
    watch->awaited = value;
  }
  return G_SOURCE_CONTINUE;
}

static void watch_frames(PtWindow *window, bool dragging) {
  g_autoptr(GArray) gaps = g_array_new(false, false, sizeof(double)),
                    answers = g_array_new(false, false, sizeof(double));
  g_autoptr(GPtrArray) plots = pt_rig_find(window, PT_TYPE_PLOT),
                       lists = pt_rig_find(window, PT_TYPE_WEIGHT_LIST),
                       sliders = pt_rig_find(lists->pdata[0], GTK_TYPE_RANGE);
  Watch watch = {window, gaps, answers, plots->pdata[1], .slider = sliders->pdata[0]};
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(window));
  g_signal_connect(clock, "after-paint", G_CALLBACK(note_frame), &watch);
  guint tick =
      dragging ? gtk_widget_add_tick_callback(GTK_WIDGET(window), move_slider, &watch, nullptr) : 0;
  pt_rig_wait(WATCH_MS);
  g_signal_handlers_disconnect_by_data(clock, &watch);
  printf("  %-9s %3.0f frames a second, 99%% within %3.0f ms", dragging ? "dragging" : "flat out",
         gaps->len * 1e3 / WATCH_MS, pt_bench_quantile(gaps, 0.99));
  if (dragging) {
    gtk_widget_remove_tick_callback(GTK_WIDGET(window), tick);
    printf(", answered in %.0f ms (99%%: %.0f)\n", pt_bench_quantile(answers, 0.5),
           pt_bench_quantile(answers, 0.99));
  }
}

/* As perceptrace-cli train does it. */
static double rate_without_window(PtSession *session) {
  g_autoptr(PtMoment) moment = pt_session_request_moment(session);
  g_autoptr(PtRun) run = pt_run_resume(pt_moment_await(moment)->bookmark);
  double start = pt_bench_now(), first = (double)pt_run_step(run);
  while (pt_bench_now() < start + WATCH_MS / 1e3)
    pt_run_hurry(run, pt_run_slice(run), false);
  return ((double)pt_run_step(run) - first) / (pt_bench_now() - start);
}

static bool make_endless(PtExperiment *experiment, gconstpointer hidden, GError **) {
  guint sizes[PT_MAX_LAYERS], count = 0;
  if (hidden && pt_read_layer_sizes(hidden, sizes, &count, nullptr))
    pt_experiment_set_hidden(experiment, sizes, count);
  experiment->training.max_epochs = G_MAXUINT;
  experiment->training.until_error = 0;
  experiment->training.patience = 0;
  return true;
}

static PtSession *set_up(PtWindow *window, const char *path, const char *hidden) {
  PtSession *session = pt_window_get_session(window);
  pt_rig_open(window, path);
  pt_window_show_details(window, "arithmetic");
  g_action_group_activate_action(G_ACTION_GROUP(window), "picture",
                                 g_variant_new_string("boundary"));
  pt_session_redesign(session, make_endless, (gpointer)hidden, nullptr, 0);
  pt_session_set_pace(session, PT_PACE_FLAT_OUT);
  pt_rig_settle(window);
  return session;
}

static double slowest_pause(PtWindow *window) {
  PtSession *session = pt_window_get_session(window);
  double slowest = 0;
  for (guint i = 0; i < PAUSES; i++) {
    pt_session_set_running(session, true);
    pt_rig_wait(100 + 7 * i);
    double start = pt_bench_now();
    pt_session_set_running(session, false);
    while (!pt_session_is_settled(session))
      g_main_context_iteration(nullptr, true);
    slowest = fmax(slowest, pt_bench_now() - start);
  }
  return slowest;
}

static void time_scene(PtWindow *window, const char *name, const char *path, const char *hidden) {
  PtSession *session = set_up(window, path, hidden);
  puts(name);
  double alone = rate_without_window(session), start = pt_bench_now();
  pt_session_set_running(session, true);
  watch_frames(window, false);
  double rate = (double)pt_session_get_report(session)->snapshot->step / (pt_bench_now() - start);
  printf(", at %.0f%% of the command line's rate\n", 100 * rate / alone);
  double pause = slowest_pause(window);
  pt_session_set_weight(session, (PtParameter){}, 1, 0);
  pt_rig_settle(window);
  watch_frames(window, true);
  printf("  pause     %3.0f ms at most\n", pause * 1e3);
}

static void count_wake_ups(PtWindow *window) {
  struct rusage before, after;
  pt_rig_settle(window);
  pt_rig_wait(12000);
  getrusage(RUSAGE_SELF, &before);
  pt_rig_wait(5000);
  getrusage(RUSAGE_SELF, &after);
  printf("Wake-ups in 5 idle seconds, besides the one that ends them: %ld\n",
         after.ru_nvcsw - before.ru_nvcsw - 1);
}

static void endure(PtWindow *window) {
  pt_session_set_running(set_up(window, "example:spirals", "8,8,8"), true);
  fputs("MB after each minute flat out:", stdout);
  for (guint minute = 0; minute < 10; minute++) {
    pt_rig_wait(60000);
    printf(" %.0f", pt_bench_memory());
  }
  puts("");
}

/* With --start it only starts, and with --endure it trains for ten minutes. */
int main(int, char **argv) {
  setvbuf(stdout, nullptr, _IONBF, 0);
  PtWindow *window = pt_rig_open_window();
  gtk_window_set_default_size(GTK_WINDOW(window), 1440, 900);
  pt_rig_settle(window);
  if (g_strcmp0(argv[1], "--start") == 0) {
    printf("GTK %u.%u: the network is drawn %.0f ms after the start\n", gtk_get_major_version(),
           gtk_get_minor_version(),
           (double)g_get_real_time() / 1e3 - g_ascii_strtod(g_getenv("PT_STARTED_MS"), nullptr));
    return 0;
  }
  if (g_strcmp0(argv[1], "--endure") == 0) {
    endure(window);
    return 0;
  }
  g_autofree char *table = pt_bench_dup_table(100000, 6), *huge = pt_bench_dup_table(1000000, 6);
  time_scene(window, "2-8-8-8-1 on the spirals", "example:spirals", "8,8,8");
  count_wake_ups(window);
  time_scene(window, "2-64-64-1 on the spirals", "example:spirals", "64,64");
  time_scene(window, "The digits", "example:digits", nullptr);
  time_scene(window, "100,000 points", table, nullptr);
  set_up(window, huge, "256,256");
  printf("Pause in an epoch of 800,000 rows through 9-256-256-1: %.0f ms at most\n",
         slowest_pause(window) * 1e3);
  return 0;
}
