#include "pt-notebook.h"

#define KEY "Answers"

enum { MAX_PAGES = 500, DELAY_SECONDS = 1 };

static guint timer;

static char *dup_path(void) {
  return g_build_filename(g_get_user_state_dir(), "perceptrace", "practice.ini", nullptr);
}

static GKeyFile *get_notebook(void) {
  static GKeyFile *notebook;
  if (!notebook) {
    g_autofree char *path = dup_path();
    g_key_file_load_from_file(notebook = g_key_file_new(), path, G_KEY_FILE_NONE, nullptr);
  }
  return notebook;
}

char *pt_notebook_dup_page_name(const PtMarking *marking) {
  g_autoptr(GString) text = g_string_new(nullptr);
  PtWriter writer = {.text = text, .network = marking->network, .decimals = 9};
  for (guint i = 0; i < marking->lines->len; i++)
    pt_line_write(pt_marking_line(marking, i), &writer, "");
  return g_compute_checksum_for_string(G_CHECKSUM_SHA1, text->str, -1);
}

GStrv pt_notebook_dup_answers(const char *page) {
  return g_key_file_get_string_list(get_notebook(), page, KEY, nullptr, nullptr);
}

void pt_notebook_write_now(void) {
  if (!timer)
    return;
  g_clear_handle_id(&timer, g_source_remove);
  gsize count = 0;
  g_auto(GStrv) pages = g_key_file_get_groups(get_notebook(), &count);
  for (gsize i = 0; i + MAX_PAGES < count; i++)
    g_key_file_remove_group(get_notebook(), pages[i], nullptr);
  g_autofree char *path = dup_path(), *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0700);
  g_key_file_save_to_file(get_notebook(), path, nullptr);
}

static gboolean write_later(gpointer) {
  pt_notebook_write_now();
  return G_SOURCE_REMOVE;
}

void pt_notebook_set_answers(const char *page, const char *const *answers) {
  /* Made anew, it comes last, and the pages that go are those that were left longest. */
  g_key_file_remove_group(get_notebook(), page, nullptr);
  g_key_file_set_string_list(get_notebook(), page, KEY, answers, g_strv_length((char **)answers));
  if (!timer)
    timer = g_timeout_add_seconds(DELAY_SECONDS, write_later, nullptr);
}
