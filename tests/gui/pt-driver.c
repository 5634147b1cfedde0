#include "pt-driver.h"

enum { PATIENCE_US = 40 * G_USEC_PER_SEC, POLL_US = 50000, SETTLE_US = 400000 };

static GSubprocess *program;

static void keep_waiting(gint64 since, const char *what) {
  if (!g_subprocess_get_identifier(program))
    g_error("The program ended while waiting for %s", what);
  if (g_get_monotonic_time() > since + PATIENCE_US)
    g_error("Waited in vain for %s", what);
  g_usleep(POLL_US);
}

static gboolean finds(const char *pattern, const char *text) {
  return !pattern || g_regex_match_simple(pattern, text, 0, 0);
}

static PtNode *wait_for(const char *role, const char *name, const char *description) {
  for (gint64 since = g_get_monotonic_time();;
       keep_waiting(since, description ? description : name)) {
    g_autoptr(GPtrArray) nodes = pt_screen_list();
    for (guint i = 0; i < nodes->len; i++) {
      const PtNode *node = nodes->pdata[i];
      if (finds(name, node->name) && finds(role, node->role) &&
          finds(description, node->description))
        return g_ptr_array_steal_index(nodes, i);
    }
  }
}

PtNode *pt_driver_find(const char *role, const char *pattern) {
  return wait_for(role, pattern, NULL);
}

void pt_driver_see(const char *pattern) {
  pt_node_free(wait_for(NULL, pattern, NULL));
}

void pt_driver_see_description(const char *name, const char *pattern) {
  pt_node_free(wait_for(NULL, name, pattern));
}

void pt_driver_wait_for_file(const char *path) {
  for (gint64 since = g_get_monotonic_time(); !g_file_test(path, G_FILE_TEST_EXISTS);)
    keep_waiting(since, path);
}

char *pt_driver_list_unnamed(void) {
  g_autoptr(GPtrArray) nodes = pt_screen_list();
  GString *list = g_string_new(NULL);
  for (guint i = 0; i < nodes->len; i++) {
    const PtNode *node = nodes->pdata[i];
    /* Older GTK names a widget after its type for want of anything better. */
    if (finds("^(slider|text|entry|combo box|table|check box|switch)$", node->role) &&
        finds("^$|^(Gtk|Pt)[A-Z]", node->name))
      g_string_append_printf(list, "%s %s; ", node->role, node->name);
  }
  return g_string_free(list, FALSE);
}

static gboolean succeeds(const char *command) {
  g_autofree char *out = NULL, *err = NULL;
  int status = 0;
  return g_spawn_command_line_sync(command, &out, &err, &status, NULL) && status == 0;
}

void pt_driver_do(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *words = g_strdup_vprintf(format, arguments),
                  *command = g_strconcat("xdotool ", words, NULL);
  va_end(arguments);
  for (gint64 since = g_get_monotonic_time(); !succeeds(command);)
    keep_waiting(since, command);
}

void pt_driver_focus_window(const char *title) {
  pt_driver_do("search --onlyvisible --name '%s' windowactivate --sync", title);
  g_usleep(SETTLE_US);
}

/* AT-SPI's coordinates leave out the border that the window draws around itself. Newer GTK
 * gives the window itself a negative place, and takes the border off twice. */
static double measure_border(void) {
  g_autoptr(PtNode) window = pt_driver_find(NULL, NULL);
  g_autofree char *geometry = NULL;
  int frame[4];
  pt_node_get_extents(window, frame);
  g_assert_true(g_spawn_command_line_sync("xdotool getactivewindow getwindowgeometry --shell",
                                          &geometry, NULL, NULL, NULL));
  return (g_ascii_strtod(strstr(geometry, "WIDTH=") + strlen("WIDTH="), NULL) - frame[2]) / 2 -
         2 * frame[0];
}

void pt_driver_drag(const char *role, const char *pattern, double x, double y, double to_x,
                    double to_y) {
  g_autoptr(PtNode) node = pt_driver_find(role, pattern);
  double border = measure_border();
  int rect[4], steps = to_x != x || to_y != y ? 4 : 0;
  g_usleep(SETTLE_US);
  pt_node_get_extents(node, rect);
  for (int step = 0; step <= steps; step++)
    pt_driver_do("getactivewindow mousemove --window %%1 %.0f %.0f sleep 0.08 %s",
                 border + rect[0] + (x + (to_x - x) * step / 4) * rect[2],
                 border + rect[1] + (y + (to_y - y) * step / 4) * rect[3],
                 step == 0 ? "mousedown 1 sleep 0.05" : "");
  pt_driver_do("mouseup 1 sleep 0.1");
}

void pt_driver_click(const char *role, const char *pattern) {
  pt_driver_drag(role, pattern, 0.5, 0.5, 0.5, 0.5);
}

void pt_driver_activate(const char *action, const char *target) {
  g_autofree char *path = g_strdelimit(g_strdup("/" PT_APP_ID "/window/1"), ".", '/');
  g_autofree char *argument = target ? g_strdup_printf("<'%s'>", target) : g_strdup("");
  g_autofree char *command = g_strdup_printf("gdbus call --session -d " PT_APP_ID
                                             " -o %s -m org.gtk.Actions.Activate %s \"[%s]\" {}",
                                             path, action, argument);
  g_assert_true(succeeds(command));
}

void pt_driver_choose_file(const char *title, const char *path) {
  pt_driver_focus_window(title);
  pt_driver_do("key ctrl+a sleep 0.2 type --delay 30 %s", path);
  /* The dialog's completion can leave letters after the cursor. */
  pt_driver_do("sleep 0.3 key shift+End Delete sleep 0.3 key Return");
}

void pt_driver_start(const char *file) {
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  g_autofree char *state = g_build_filename(g_get_home_dir(), g_test_get_path(), NULL);
  g_subprocess_launcher_setenv(launcher, "G_DEBUG", "fatal-warnings", TRUE);
  g_subprocess_launcher_setenv(launcher, "XDG_STATE_HOME", state, TRUE);
  program = g_subprocess_launcher_spawn(launcher, NULL, g_getenv("PT_APP"), file, NULL);
  g_assert_nonnull(program);
  /* A tooltip would pass for the window. */
  pt_driver_do("mousemove 0 0");
  pt_driver_see("^Epoch ");
  pt_driver_do("search --onlyvisible --class perceptrace windowactivate --sync sleep 0.4");
}

void pt_driver_quit(void) {
  g_autoptr(GError) error = NULL;
  g_usleep(SETTLE_US);
  pt_driver_do("key ctrl+q");
  g_subprocess_wait_check(program, NULL, &error);
  g_assert_no_error(error);
  g_clear_object(&program);
}

void pt_driver_kill(void) {
  g_subprocess_force_exit(program);
  g_subprocess_wait(program, NULL, NULL);
  g_clear_object(&program);
}
