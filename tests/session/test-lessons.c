#include "pt-examples.h"
#include "pt-format.h"
#include "pt-session.h"
#include "pt-test.h"

static bool is_done(const PtPage *page, PtSession *session) {
  while (!pt_session_is_settled(session) || pt_session_get_report(session)->running ||
         !pt_session_get_diagnosis(session)->is_complete)
    g_main_context_iteration(nullptr, true);
  return pt_page_is_done(page, pt_session_get_report(session)->snapshot,
                         pt_session_get_diagnosis(session)->finding);
}

static void refuse(PtSession *, const char *message) {
  g_error("%s", message);
}

/* No task is done before the reader acts, and each is once its solution has been played. */
static void test_lesson(gconstpointer name) {
  g_autoptr(GError) error = nullptr;
  g_autoptr(PtDocument) document = pt_document_open(
      pt_text(PT_EXAMPLE_PREFIX "%s", (const char *)name).str, &PT_OPEN_DEFAULTS, &error);
  g_assert_no_error(error);
  g_autoptr(PtSession) session = pt_session_new(g_steal_pointer(&document->bookmark), (PtWork){});
  g_signal_connect(session, "failed", G_CALLBACK(refuse), nullptr);
  pt_session_set_pace(session, PT_PACE_FLAT_OUT);
  for (guint i = 0; i < document->lesson->pages->len; i++) {
    const PtPage *page = &g_array_index(document->lesson->pages, PtPage, i);
    g_test_message("%s", page->task);
    pt_session_set_scene(session, page);
    g_assert_false(is_done(page, session));
    pt_session_solve(session, page);
    g_assert_true(is_done(page, session));
  }
}

static void test_a_setting_counts_once_it_has_trained(void) {
  g_autoptr(PtDocument) document = pt_document_open("example:lesson-7", &PT_OPEN_DEFAULTS, nullptr);
  g_autoptr(PtSession) session = pt_session_new(g_steal_pointer(&document->bookmark), (PtWork){});
  const PtPage *in_batches = &g_array_index(document->lesson->pages, PtPage, 1);
  for (guint epoch = 0; epoch < 10; epoch++) {
    if (epoch == 5)
      pt_session_set_setting(session, pt_choices_find(&pt_settings, "batch", nullptr), 0);
    g_assert_false(is_done(in_batches, session));
    pt_session_step(session, PT_STRIDE_EPOCH, true);
  }
  g_assert_true(is_done(in_batches, session));
}

static void test_mistakes_in_a_lesson_are_named(void) {
  g_autoptr(GBytes) bytes = pt_example_dup_bytes("lesson-1", nullptr);
  g_autoptr(GString) text = g_string_new(g_bytes_get_data(bytes, nullptr));
  g_autoptr(GError) error = nullptr;
  g_autoptr(PtLesson) lesson = nullptr;
  g_string_replace(text, "\"w13\"", "\"w99\"", 1);
  g_assert_null(pt_format_read(text->str, &lesson, &error));
  pt_test_assert_contains(error->message, "lesson.pages[0].until.w99: is not a measure");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  for (guint i = 0; i < pt_lessons.count; i++)
    g_test_add_data_func(pt_text("/lessons/%s", pt_choices_name(&pt_lessons, i)).str,
                         pt_choices_name(&pt_lessons, i), test_lesson);
  g_test_add_func("/lessons/mistakes-in-a-lesson-are-named", test_mistakes_in_a_lesson_are_named);
  g_test_add_func("/lessons/a-setting-counts-once-it-has-trained",
                  test_a_setting_counts_once_it_has_trained);
  return g_test_run();
}
