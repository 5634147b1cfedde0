/* Work is not lost when jobs overtake each other, when windows share a folder, or on a full disk.
 */
#include "pt-rig.h"
#include "pt-test.h"

#include <signal.h>
#include <sys/resource.h>

static const PtReport *report_of(PtWindow *window) {
  return pt_session_get_report(pt_window_get_session(window));
}

static void set_weight(PtWindow *window, double value) {
  pt_session_set_weight(pt_window_get_session(window), (PtParameter){0}, value, 0);
}

static double weight_in(const char *path) {
  g_autoptr(PtRun) run = pt_test_open(path);
  return pt_network_get(&run->trainer->network, (PtParameter){0});
}

static void save(PtWindow *window) {
  g_action_group_activate_action(G_ACTION_GROUP(window), "save", NULL);
}

static PtWindow *open_own_file(const char *path, const char *example) {
  g_autoptr(PtDocument) document = pt_document_open(example, &PT_OPEN_DEFAULTS, NULL);
  g_assert_true(pt_document_save(document->bookmark, path, NULL));
  PtWindow *window = pt_rig_open_window();
  pt_rig_open(window, path);
  return window;
}

static void assert_error_shown(PtWindow *window, const char *heading) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  const GList *link = windows;
  while (link && !ADW_IS_MESSAGE_DIALOG(link->data))
    link = link->next;
  g_assert_nonnull(link);
  g_assert_cmpstr(adw_message_dialog_get_heading(link->data), ==, heading);
  g_assert_true(gtk_window_get_transient_for(link->data) == GTK_WINDOW(window));
  gtk_window_destroy(link->data);
}

static void test_the_last_file_asked_for_stays(void) {
  g_autofree char *path = pt_test_dup_scratch("order.perceptrace", NULL);
  PtWindow *window = open_own_file(path, "example:digits");
  for (guint i = 1; i <= 20; i++) {
    set_weight(window, i);
    save(window);
  }
  pt_rig_settle(window);
  g_assert_cmpfloat(weight_in(path), ==, 20);
  g_assert_false(report_of(window)->work.unsaved);

  pt_window_open(window, path);
  pt_rig_open(window, "example:or");
  g_assert_cmpuint(report_of(window)->snapshot->data->n_train, ==, 4);
  gtk_window_close(GTK_WINDOW(window));
}

static void test_two_windows_keep_their_own_work(void) {
  g_autofree char *path = pt_test_dup_scratch("shared.perceptrace", NULL);
  PtWindow *windows[] = {open_own_file(path, "example:xor"), open_own_file(path, "example:xor")};
  for (guint i = 0; i < 2; i++)
    set_weight(windows[i], 7 + i);
  for (guint i = 0; i < 2; i++)
    gtk_window_close(GTK_WINDOW(windows[i]));
  pt_rig_wait(200);

  g_autoptr(GArray) drafts = pt_drafts_list();
  g_assert_cmpuint(drafts->len, ==, 2);
  for (guint i = 0; i < 2; i++) {
    PtWork work;
    g_autoptr(PtDocument) document =
        pt_drafts_claim(g_array_index(drafts, PtDraft, i).id, &work, NULL);
    g_autoptr(PtRun) run = pt_run_resume(document->bookmark);
    g_assert_cmpfloat(pt_network_get(&run->trainer->network, (PtParameter){0}), ==, 8 - i);
    g_assert_cmpstr(work.path, ==, path);
  }
}

static void limit_files_to(rlim_t bytes) {
  struct rlimit limit;
  getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = MIN(bytes, limit.rlim_max);
  signal(SIGXFSZ, SIG_IGN);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &limit), ==, 0);
}

static void test_a_full_disk_loses_nothing(void) {
  g_autofree char *path = pt_test_dup_scratch("full.perceptrace", NULL);
  PtWindow *window = open_own_file(path, "example:digits");
  double old = weight_in(path);
  set_weight(window, 7);
  limit_files_to(100000);
  save(window);
  pt_rig_settle(window);
  assert_error_shown(window, "Cannot Save the File");
  g_assert_cmpfloat(weight_in(path), ==, old);
  gtk_window_close(GTK_WINDOW(window));
  assert_error_shown(window, "Cannot Keep the Unsaved Work");

  limit_files_to(RLIM_INFINITY);
  save(window);
  pt_rig_settle(window);
  g_assert_cmpfloat(weight_in(path), ==, 7);
  gtk_window_close(GTK_WINDOW(window));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/saving/the-last-file-asked-for-stays", test_the_last_file_asked_for_stays);
  g_test_add_func("/saving/two-windows-keep-their-own-work", test_two_windows_keep_their_own_work);
  g_test_add_func("/saving/a-full-disk-loses-nothing", test_a_full_disk_loses_nothing);
  return g_test_run();
}
