/* Work is not lost when jobs overtake each other, when windows share a folder, or on a full disk.
 */
#include "pt-open-actions.h"
#include "pt-rig.h"
#include "pt-test.h"

#include <signal.h>
#include <sys/resource.h>

static const PtReport *report_of(PtWindow *window) {
  return pt_session_get_report(pt_window_get_session(window));
}

static void set_weight(PtWindow *window, double value) {
  pt_session_set_weight(pt_window_get_session(window), (PtParameter){}, value, 0);
}

static double weight_in(const char *path) {
  g_autoptr(PtRun) run = pt_test_open(path);
  return pt_network_get(&run->trainer->network, (PtParameter){});
}

static void save(PtWindow *window) {
  g_action_group_activate_action(G_ACTION_GROUP(window), "save", nullptr);
}

static PtWindow *open_own_file(const char *path, const char *example) {
  g_autoptr(PtDocument) document = pt_document_open(example, &PT_OPEN_DEFAULTS, nullptr);
  g_assert_true(pt_document_save(document->bookmark, path, nullptr));
  PtWindow *window = pt_rig_open_window();
  pt_rig_open(window, path);
  return window;
}

static AdwMessageDialog *await_message(PtWindow *window, const char *heading) {
  for (;; pt_rig_wait(1)) {
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *link = windows; link; link = link->next)
      if (ADW_IS_MESSAGE_DIALOG(link->data) && gtk_widget_get_visible(link->data)) {
        g_assert_cmpstr(adw_message_dialog_get_heading(link->data), ==, heading);
        g_assert_true(gtk_window_get_transient_for(link->data) == GTK_WINDOW(window));
        return link->data;
      }
  }
}

static void assert_error_shown(PtWindow *window, const char *heading) {
  gtk_window_destroy(GTK_WINDOW(await_message(window, heading)));
}

static void test_the_last_file_asked_for_stays(void) {
  g_autofree char *path = pt_test_dup_scratch("order.perceptrace", nullptr);
  PtWindow *window = open_own_file(path, "example:digits");
  for (guint i = 1; i <= 20; i++) {
    set_weight(window, i);
    save(window);
  }
  pt_rig_settle(window);
  g_assert_cmpfloat(weight_in(path), ==, 20);
  g_assert_false(report_of(window)->work.unsaved);

  pt_open_path(window, path);
  pt_rig_open(window, "example:or");
  g_assert_cmpuint(report_of(window)->snapshot->data->n_train, ==, 4);
  pt_rig_close(window);
}

static void test_two_windows_keep_their_own_work(void) {
  g_autofree char *path = pt_test_dup_scratch("shared.perceptrace", nullptr);
  PtWindow *windows[] = {open_own_file(path, "example:xor"), open_own_file(path, "example:xor")};
  for (guint i = 0; i < 2; i++)
    set_weight(windows[i], 7 + i);
  for (guint i = 0; i < 2; i++)
    pt_rig_close(windows[i]);

  g_autoptr(GArray) drafts = pt_drafts_list();
  g_assert_cmpuint(drafts->len, ==, 2);
  for (guint i = 0; i < 2; i++) {
    PtWork work;
    g_autoptr(PtDocument) document =
        pt_drafts_claim(g_array_index(drafts, PtDraft, i).id, &work, nullptr);
    g_autoptr(PtRun) run = pt_run_resume(document->bookmark);
    g_assert_cmpfloat(pt_network_get(&run->trainer->network, (PtParameter){}), ==, 8 - i);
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
  g_autofree char *path = pt_test_dup_scratch("full.perceptrace", nullptr);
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
  pt_rig_close(window);
}

static void test_a_changed_file_is_not_overwritten(void) {
  g_autofree char *path = pt_test_dup_scratch("changed.perceptrace", nullptr);
  PtWindow *window = open_own_file(path, "example:xor");
  g_free(pt_test_dup_scratch("changed.perceptrace", "theirs"));
  set_weight(window, 7);
  save(window);
  AdwMessageDialog *question = await_message(window, "The File Has Changed on Disk");
  g_autofree char *kept = pt_test_dup_contents(path);
  g_assert_cmpstr(kept, ==, "theirs");
  adw_message_dialog_response(question, "win.save-over");
  gtk_window_destroy(GTK_WINDOW(question));
  pt_rig_settle(window);
  g_assert_cmpfloat(weight_in(path), ==, 7);
  pt_rig_close(window);
}

static bool has_draft(const char *title) {
  g_autoptr(GArray) drafts = pt_drafts_list();
  for (guint i = 0; i < drafts->len; i++)
    if (g_str_equal(g_array_index(drafts, PtDraft, i).title, title))
      return true;
  return false;
}

static void test_a_long_run_keeps_its_draft(void) {
  PtWindow *window = pt_rig_open_window();
  pt_rig_open(window, "example:draw");
  pt_session_set_running(pt_window_get_session(window), true);
  while (report_of(window)->work.seconds < 1)
    pt_rig_wait(10);
  pt_rig_open(window, "example:circle");
  pt_session_step(pt_window_get_session(window), PT_STRIDE_ROW, true);
  pt_rig_open(window, "example:or");
  pt_rig_close(window);
  g_assert_true(has_draft("Draw your own"));
  g_assert_false(has_draft("Circle"));
}

static void test_all_drafts_can_be_reached(void) {
  PtWindow *window = pt_rig_open_window();
  for (guint i = 0; i < 21; i++) {
    pt_rig_open(window, "example:or");
    set_weight(window, i);
  }
  pt_rig_close(window);
  window = pt_rig_open_window();
  g_autoptr(GArray) before = pt_drafts_list();
  g_action_group_activate_action(G_ACTION_GROUP(window), "list-drafts", nullptr);
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  const GList *link = windows;
  while (g_strcmp0(gtk_window_get_title(link->data), "Unsaved Work") != 0)
    link = link->next;
  g_autoptr(GPtrArray) rows = pt_rig_find(link->data, GTK_TYPE_LIST_BOX_ROW),
                       bins = pt_rig_find(link->data, GTK_TYPE_TOGGLE_BUTTON);
  g_assert_cmpuint(rows->len, ==, before->len);
  gtk_toggle_button_set_active(bins->pdata[0], true);
  g_signal_emit_by_name(gtk_widget_get_parent(rows->pdata[20]), "row-activated", rows->pdata[20]);
  pt_rig_settle(window);
  g_assert_cmpfloat(pt_network_get(report_of(window)->snapshot->network, (PtParameter){}), ==, 0);
  g_autoptr(GArray) after = pt_drafts_list();
  g_assert_cmpuint(after->len, ==, before->len - 2);
  pt_rig_close(window);
}

static void test_an_old_file_replays_its_rows(void) {
  g_autofree char *path = pt_test_dup_scratch("long.perceptrace", nullptr);
  g_autoptr(PtRun) run = pt_test_open("example:xor");
  pt_run_hurry(run, 2000000, false);
  PtState state = pt_trainer_peek_state(run->trainer);
  g_assert_true(
      pt_document_save(&(PtBookmark){.history = run->history, .state = &state}, path, nullptr));
  PtWindow *window = pt_rig_open_window();
  pt_rig_open(window, path);
  g_assert_cmpuint(report_of(window)->snapshot->latest->len, ==, 0);
  pt_session_replay(pt_window_get_session(window));
  pt_rig_settle(window);
  g_assert_cmpuint(report_of(window)->snapshot->step, ==, 2000000);
  g_assert_cmpuint(report_of(window)->snapshot->latest->len, ==, 48);
  pt_rig_close(window);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/saving/the-last-file-asked-for-stays", test_the_last_file_asked_for_stays);
  g_test_add_func("/saving/two-windows-keep-their-own-work", test_two_windows_keep_their_own_work);
  g_test_add_func("/saving/a-full-disk-loses-nothing", test_a_full_disk_loses_nothing);
  g_test_add_func("/saving/a-changed-file-is-not-overwritten",
                  test_a_changed_file_is_not_overwritten);
  g_test_add_func("/saving/a-long-run-keeps-its-draft", test_a_long_run_keeps_its_draft);
  g_test_add_func("/saving/all-drafts-can-be-reached", test_all_drafts_can_be_reached);
  g_test_add_func("/saving/an-old-file-replays-its-rows", test_an_old_file_replays_its_rows);
  return g_test_run();
}
