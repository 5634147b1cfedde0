#include "pt-driver.h"

#include <gio/gio.h>

enum { PATIENCE_US = 60 * G_USEC_PER_SEC, POLL_US = 50000, SETTLE_US = 400000 };

static GSubprocess *program;

typedef gboolean (*Visit)(PtNode *node, gpointer data);

static gboolean is_showing(PtNode *node) {
  g_autoptr(GObject) states = G_OBJECT(atspi_accessible_get_state_set(node));
  return atspi_state_set_contains(ATSPI_STATE_SET(states), ATSPI_STATE_VISIBLE);
}

/* Widgets come and go while they are being visited, so errors only mean "not this one". */
static PtNode *search(PtNode *node, guint depth, Visit visit, gpointer data) {
  if (depth >= 2 && !is_showing(node))
    return NULL;
  if (depth >= 2 && visit(node, data))
    return g_object_ref(node);
  PtNode *found = NULL;
  for (int i = 0, count = atspi_accessible_get_child_count(node, NULL); i < count && !found; i++) {
    g_autoptr(PtNode) child = atspi_accessible_get_child_at_index(node, i, NULL);
    found = child ? search(child, depth + 1, visit, data) : NULL;
  }
  return found;
}

static PtNode *search_desktop(Visit visit, gpointer data) {
  while (g_main_context_iteration(NULL, FALSE))
    ;
  g_autoptr(PtNode) desktop = atspi_get_desktop(0);
  atspi_accessible_clear_cache(desktop);
  return search(desktop, 0, visit, data);
}

static void keep_waiting(gint64 since, const char *what) {
  if (!g_subprocess_get_identifier(program))
    g_error("The program ended while waiting for %s", what);
  if (g_get_monotonic_time() > since + PATIENCE_US)
    g_error("Waited in vain for %s", what);
  g_usleep(POLL_US);
}

typedef struct {
  const char *role, *name, *description;
} Query;

static gboolean finds(const char *pattern, char *text) {
  g_autofree char *owned = text;
  return text && g_regex_match_simple(pattern, text, 0, 0);
}

static gboolean matches(PtNode *node, gpointer data) {
  const Query *query = data;
  return finds(query->name, atspi_accessible_get_name(node, NULL)) &&
         (!query->role || finds(query->role, atspi_accessible_get_role_name(node, NULL))) &&
         (!query->description ||
          finds(query->description, atspi_accessible_get_description(node, NULL)));
}

static PtNode *wait_for(Query query) {
  PtNode *found = NULL;
  for (gint64 since = g_get_monotonic_time(); !(found = search_desktop(matches, &query));)
    keep_waiting(since, query.description ? query.description : query.name);
  return found;
}

PtNode *pt_driver_find(const char *role, const char *pattern) {
  return wait_for((Query){role, pattern});
}

void pt_driver_see(const char *pattern) {
  g_object_unref(pt_driver_find(NULL, pattern));
}

void pt_driver_see_description(const char *name, const char *pattern) {
  g_object_unref(wait_for((Query){NULL, name, pattern}));
}

void pt_driver_wait_for_file(const char *path) {
  for (gint64 since = g_get_monotonic_time(); !g_file_test(path, G_FILE_TEST_EXISTS);)
    keep_waiting(since, path);
}

static gboolean note_unnamed(PtNode *node, gpointer list) {
  g_autofree char *role = atspi_accessible_get_role_name(node, NULL),
                  *name = atspi_accessible_get_name(node, NULL);
  if (g_regex_match_simple("^(slider|text|entry|combo box|image|table|check box|switch)$", role, 0,
                           0) &&
      (!*name || g_regex_match_simple("^(Gtk|Pt)[A-Z]", name, 0, 0)) &&
      !g_str_equal(name, "GtkImage") && (*name || !g_str_equal(role, "image")))
    g_string_append_printf(list, "%s %s; ", role, name);
  return FALSE;
}

char *pt_driver_list_unnamed(void) {
  GString *list = g_string_new(NULL);
  search_desktop(note_unnamed, list);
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

/* AT-SPI's coordinates leave out the border that the window draws around itself. */
static void move_to(PtNode *node, double x, double y) {
  g_autoptr(PtNode) window = pt_driver_find("frame|window|application", "");
  g_autofree AtspiRect *frame =
      atspi_component_get_extents(ATSPI_COMPONENT(window), ATSPI_COORD_TYPE_WINDOW, NULL);
  g_autofree AtspiRect *rect =
      atspi_component_get_extents(ATSPI_COMPONENT(node), ATSPI_COORD_TYPE_WINDOW, NULL);
  g_autofree char *geometry = NULL;
  g_assert_true(g_spawn_command_line_sync("xdotool getactivewindow getwindowgeometry --shell",
                                          &geometry, NULL, NULL, NULL));
  double border =
      (g_ascii_strtod(strstr(geometry, "WIDTH=") + strlen("WIDTH="), NULL) - frame->width) / 2;
  pt_driver_do("getactivewindow mousemove --window %%1 %.0f %.0f sleep 0.05",
               border + rect->x + x * rect->width, border + rect->y + y * rect->height);
}

void pt_driver_drag(const char *role, const char *pattern, double x, double y, double to_x,
                    double to_y) {
  g_autoptr(PtNode) node = pt_driver_find(role, pattern);
  g_usleep(SETTLE_US);
  move_to(node, x, y);
  pt_driver_do("mousedown 1 sleep 0.05");
  for (int step = 1; step <= 4 && (to_x != x || to_y != y); step++)
    move_to(node, x + (to_x - x) * step / 4, y + (to_y - y) * step / 4);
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
  pt_driver_do("key ctrl+a sleep 0.2 type %s", path);
  pt_driver_do("sleep 0.6 key Return");
}

void pt_driver_start(const char *file) {
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  g_autofree char *state = g_build_filename(g_get_home_dir(), g_test_get_path(), NULL);
  g_subprocess_launcher_setenv(launcher, "G_DEBUG", "fatal-warnings", TRUE);
  g_subprocess_launcher_setenv(launcher, "XDG_STATE_HOME", state, TRUE);
  program = g_subprocess_launcher_spawn(launcher, NULL, g_getenv("PT_APP"), file, NULL);
  g_assert_nonnull(program);
  pt_driver_see("^Epoch ");
  pt_driver_do("search --onlyvisible --pid %s windowactivate --sync sleep 0.4",
               g_subprocess_get_identifier(program));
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
