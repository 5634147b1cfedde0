#include "pt-fuzz.h"

#include "pt-diagnosis.h"
#include "pt-format.h"
#include "pt-marking.h"
#include "pt-markup.h"
#include "pt-test.h"

/* Larger ones are legal, and would only make the search slow. */
enum { MOST_PARAMETERS = 3000, MOST_ROWS = 2000 };

static gboolean is_clear(const GError *error) {
  g_assert_nonnull(error);
  g_assert_cmpstr(error->message, !=, "");
  return FALSE;
}

/* Whatever opens has to train, be explained, and open again once it is saved. */
static void put_to_use(const PtDocument *document) {
  const PtExperiment *experiment = document->bookmark->history->experiment;
  if (pt_experiment_layout(experiment).length > MOST_PARAMETERS ||
      pt_data_n_rows(experiment->data) > MOST_ROWS)
    return;
  g_autoptr(PtRun) run = pt_run_resume(document->bookmark);
  g_autoptr(GString) steps = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  pt_run_advance(run, 3, FALSE);
  g_autoptr(PtSnapshot) snapshot = pt_snapshot_new_exact(run);
  pt_diagnose(snapshot);
  if (snapshot->record)
    pt_markup_append_step(steps, snapshot->record, snapshot->network, snapshot->data,
                          snapshot->phase, &(PtMarkupStyle){PT_MARKUP_LATEX, 4});
  for (guint i = 0; document->lesson && i < document->lesson->pages->len; i++)
    pt_page_is_done(&g_array_index(document->lesson->pages, PtPage, i), snapshot, NULL);
  g_autoptr(GString) saved = pt_test_dup_saved(run);
  g_assert_true(g_utf8_validate(saved->str, -1, NULL));
  g_autoptr(PtBookmark) reopened = pt_format_read(saved->str, NULL, &error);
  g_assert_no_error(error);
  g_assert_nonnull(reopened);
}

static gboolean opens(GBytes *bytes, const char *name) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PtDocument) document = pt_document_read(bytes, name, &PT_OPEN_DEFAULTS, &error);
  if (!document)
    return is_clear(error);
  g_assert_no_error(error);
  put_to_use(document);
  return TRUE;
}

static char *dup_text(GBytes *bytes) {
  return g_bytes_get_size(bytes) ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
                                 : g_strdup("");
}

static gboolean opens_table(GBytes *bytes) {
  return opens(bytes, "table");
}

static gboolean opens_experiment(GBytes *bytes) {
  return opens(bytes, "work.perceptrace");
}

/* A line for each part: changed bytes of an archive would get no further than its checksums. */
static gboolean opens_workbook(GBytes *bytes) {
  const char *parts[][2] = {{"xl/workbook.xml"},
                            {"xl/_rels/workbook.xml.rels"},
                            {"xl/styles.xml"},
                            {"xl/sharedStrings.xml"},
                            {"xl/sheet.xml"}};
  g_autofree char *text = dup_text(bytes);
  g_auto(GStrv) lines = g_strsplit(text, "\n", G_N_ELEMENTS(parts));
  for (guint i = 0; lines[i]; i++)
    parts[i][1] = lines[i];
  g_autoptr(GBytes) book = pt_test_zip((const char *const(*)[2])parts, g_strv_length(lines));
  return opens(book, "book.xlsx");
}

static gboolean opens_link(GBytes *bytes) {
  g_autofree char *text = dup_text(bytes);
  char *link = g_strconcat("https://playground.tensorflow.org/#", text, NULL);
  g_autoptr(GBytes) whole = g_bytes_new_take(link, strlen(link));
  return opens(whole, "link");
}

static gboolean marks_answers(GBytes *bytes) {
  static PtMarking *marking;
  g_autoptr(GError) error = NULL;
  if (!marking) {
    g_autoptr(PtRun) run = pt_test_open("example:xor");
    marking = pt_marking_new(run, NULL);
  }
  g_autoptr(GInputStream) file = g_memory_input_stream_new_from_bytes(bytes);
  g_autoptr(GBytes) text = pt_file_read_text(file, NULL, &error);
  g_autoptr(PtAnswers) answers =
      text ? pt_marking_read(marking, g_bytes_get_data(text, NULL)) : NULL;
  g_autoptr(GArray) marks =
      answers ? pt_marking_mark(marking, answers->given, PT_USUAL_DIGITS) : NULL;
  return marks || is_clear(error);
}

static const PtFuzzTarget targets[] = {
    {{"table"}, opens_table},       {{"arff"}, opens_table},
    {{"xlsx"}, opens_workbook},     {{"experiment"}, opens_experiment},
    {{"lesson"}, opens_experiment}, {{"answers"}, marks_answers},
    {{"link"}, opens_link},
};
const PtChoices pt_fuzz_targets = PT_CHOICES(targets);
