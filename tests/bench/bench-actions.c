/* What a user does in the window besides training: how long each takes until it is drawn, and the
 * longest that the window goes without answering meanwhile. */
#include "pt-bench.h"
#include "pt-rig.h"

#include <stdio.h>

enum { AFTERMATH_MS = 500 };

typedef struct {
  double beat, longest;
} Pulse;

static gboolean beat(gpointer data) {
  Pulse *pulse = data;
  double now = pt_bench_now();
  pulse->longest = fmax(pulse->longest, now - pulse->beat);
  pulse->beat = now;
  return G_SOURCE_CONTINUE;
}

/* @name is an action of the window, or else one of its tabs. */
static void act(PtWindow *window, const char *name, const char *target) {
  if (g_action_group_has_action(G_ACTION_GROUP(window), name))
    g_action_group_activate_action(G_ACTION_GROUP(window), name,
                                   target ? g_variant_new_string(target) : nullptr);
  else
    pt_window_show_details(window, name);
}

static void time_action(PtWindow *window, const char *name, const char *target) {
  double start = pt_bench_now();
  Pulse pulse = {.beat = start};
  guint timer = g_timeout_add_full(G_PRIORITY_HIGH, 1, beat, &pulse, nullptr);
  act(window, name, target);
  pt_rig_settle(window);
  double took = pt_bench_now() - start;
  pt_rig_wait(AFTERMATH_MS);
  g_source_remove(timer);
  printf("  %-15s %-10s %6.0f ms, longest stall %4.0f ms, %4.0f MB\n", name,
         target && !strpbrk(target, ":/") ? target : "", took * 1e3, pulse.longest * 1e3,
         pt_bench_memory());
}

static void time_actions(PtWindow *window, const char *title, const char *path) {
  static const char *const actions[][2] = {{"forward-by", "epoch"},
                                           {"forward-by", "row"},
                                           {"back-by", "row"},
                                           {"setup"},
                                           {"weights"},
                                           {"table"},
                                           {"data"},
                                           {"practice"},
                                           {"arithmetic"},
                                           {"picture", "landscape"},
                                           {"picture", "hidden"},
                                           {"picture", "fit"},
                                           {"picture", "boundary"},
                                           {"randomise"},
                                           {"undo"},
                                           {"export-picture"}};
  puts(title);
  time_action(window, "open-path", path);
  for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
    time_action(window, actions[i][0], actions[i][1]);
  gtk_window_close(
      gtk_application_get_windows(gtk_window_get_application(GTK_WINDOW(window)))->data);
}

int main(void) {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  PtWindow *window = pt_rig_open_window();
  g_autofree char *table = pt_bench_dup_table(1000000, 6);
  gtk_window_set_default_size(GTK_WINDOW(window), 1440, 900);
  pt_rig_settle(window);
  time_actions(window, "The spirals", "example:spirals");
  time_actions(window, "The digits", "example:digits");
  time_actions(window, "1,000,000 rows of 10 columns", table);
  return 0;
}
