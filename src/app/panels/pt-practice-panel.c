/* The arithmetic of the next row with its results left out, for the student to type. */
#include "pt-marking.h"
#include "pt-panels.h"
#include "pt-widgets.h"

typedef struct {
  guint line;
  GtkWidget *entry, *verdict;
} Question;

struct _PtPracticePanel {
  PtPanel parent;
  GtkGrid *grid;
  GtkLabel *given;
  GtkWidget *next;
  PtMarking *marking;
  GArray *questions;
  guint64 revision; /* that they are about */
};

G_DEFINE_FINAL_TYPE(PtPracticePanel, pt_practice_panel, PT_TYPE_PANEL)

static const PtLine *line_at(PtPracticePanel *self, guint index) {
  return &g_array_index(self->marking->rework->lines, PtLine, index);
}

static void show_verdict(const Question *question, const GArray *marks) {
  const PtMark *mark = NULL;
  for (guint i = 0; marks && i < marks->len; i++)
    mark = g_array_index(marks, PtMark, i).order == question->line
               ? &g_array_index(marks, PtMark, i)
               : mark;
  gboolean wrong = mark && mark->verdict == PT_VERDICT_WRONG;
  g_autofree char *text =
      mark ? g_strconcat(wrong ? "✗ " : "✓ ",
                         wrong ? mark->cause : _(pt_choices_label(&pt_verdicts, mark->verdict)),
                         NULL)
           : g_strdup(*gtk_editable_get_text(GTK_EDITABLE(question->entry)) ? _("not a number")
                                                                            : "");
  pt_widget_set_text(question->verdict, text);
  pt_widget_describe(question->entry, text);
  pt_widget_set_class(question->verdict, "error", wrong);
  pt_widget_set_class(question->verdict, "success", mark && !wrong);
}

static void mark_answers(PtPracticePanel *self) {
  g_autoptr(GString) answers = g_string_new(NULL);
  const Question *questions = (Question *)self->questions->data;
  for (guint i = 0; i < self->questions->len; i++) {
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(questions[i].entry));
    if (pt_text_to_number(typed, &(double){0}))
      g_string_append_printf(answers, "%s = %s\n",
                             pt_term_ascii(&line_at(self, questions[i].line)->result).str, typed);
  }
  g_autoptr(GArray) marks =
      self->marking ? pt_marking_mark(self->marking, answers->str, NULL) : NULL;
  for (guint i = 0; i < self->questions->len; i++)
    show_verdict(&questions[i], marks);
}

static void go_to_next_entry(PtPracticePanel *self) {
  mark_answers(self);
  gtk_widget_child_focus(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))), GTK_DIR_TAB_FORWARD);
}

static void add_question(PtPracticePanel *self, guint index) {
  const PtLine *line = line_at(self, index);
  g_autoptr(GString) text = g_string_new(NULL);
  PtWriter writer = {text, NULL, 4};
  GtkWidget *formula =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "max-width-chars", 30, NULL);
  Question question = {
      index,
      g_object_new(GTK_TYPE_ENTRY, "width-chars", 8, "max-width-chars", 8, "xalign", 1.0F, "valign",
                   GTK_ALIGN_CENTER, NULL),
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "hexpand", TRUE, NULL)};
  pt_writer_symbol(&writer, &line->result);
  g_string_append(text, line->assigns ? " ← " : " = ");
  pt_writer_formula(&writer, line->formula, FALSE);
  pt_widget_set_symbol(formula, text->str);
  pt_widget_name(question.entry, text->str);
  gtk_widget_add_css_class(question.verdict, "caption");
  g_signal_connect_swapped(question.entry, "activate", G_CALLBACK(go_to_next_entry), self);
  pt_widget_listen(question.entry, gtk_event_controller_focus_new(), "leave",
                   G_CALLBACK(mark_answers), self);
  gtk_grid_attach(self->grid, formula, 0, (int)index, 1, 1);
  gtk_grid_attach(self->grid, question.entry, 1, (int)index, 1, 1);
  gtk_grid_attach(self->grid, question.verdict, 2, (int)index, 1, 1);
  g_array_append_val(self->questions, question);
}

static void give(GString *given, const PtTerm *term) {
  g_autoptr(GString) text = g_string_new(term->is_old ? _(",  old\u00a0") : ",  ");
  PtWriter writer = {text, NULL, 4};
  pt_writer_symbol(&writer, term);
  g_string_append(text, "\u00a0=\u00a0");
  pt_writer_result(&writer, term);
  if (!strstr(given->str, text->str))
    g_string_append(given, text->str);
}

/* All that a line needs, apart from the weights and the other answers. */
static void give_terms(GString *given, const PtLine *line, const PtNetwork *network) {
  for (guint i = 0; i < line->formula->len; i++) {
    const PtTerm *term = &g_array_index(line->formula, PtToken, i).term;
    gboolean is_weight =
        term->spot.kind == PT_SPOT_PARAMETER &&
        g_str_has_prefix(pt_parameter_symbol(network, term->spot.parameter).str, term->letter);
    if (term->letter && (term->spot.kind == PT_SPOT_NONE || (term->is_old && !is_weight) ||
                         strchr("xt", term->letter[0])))
      give(given, term);
  }
}

static void ask_questions(PtPracticePanel *self) {
  g_autoptr(GString) given = g_string_new(NULL);
  for (guint i = 0; i < self->marking->rework->lines->len; i++)
    if (pt_marking_asks_for(line_at(self, i))) {
      add_question(self, i);
      give_terms(given, line_at(self, i), self->marking->network);
    }
  g_autofree char *task = g_strdup_printf(_("Work out the next row from the weights, with %s."),
                                          given->str + strspn(given->str, ", "));
  gtk_label_set_text(self->given, task);
}

static void pt_practice_panel_refresh(PtPanel *panel, PtStage *stage, PtChange change) {
  PtPracticePanel *self = PT_PRACTICE_PANEL(panel);
  const PtReport *report = pt_stage_get_report(stage);
  gboolean fits = pt_network_count_parameters(report->snapshot->network) <= PT_BY_HAND_PARAMETERS;
  g_autoptr(GError) error = NULL;
  if (self->revision == report->revision + 1 || report->seeking)
    return;
  self->revision = report->running ? 0 : report->revision + 1;
  g_array_set_size(self->questions, 0);
  g_clear_pointer(&self->marking, pt_marking_free);
  while (gtk_widget_get_first_child(GTK_WIDGET(self->grid)))
    gtk_grid_remove(self->grid, gtk_widget_get_first_child(GTK_WIDGET(self->grid)));
  if (fits && !report->running) {
    g_autoptr(PtBookmark) bookmark = pt_session_dup_bookmark(pt_stage_get_session(stage), NULL);
    g_autoptr(PtRun) run = pt_run_resume(bookmark);
    self->marking = pt_marking_new(run, &error);
  }
  gtk_widget_set_visible(self->next, self->marking != NULL);
  if (self->marking)
    ask_questions(self);
  else
    pt_widget_set_text(self->given, error  ? error->message
                                    : fits ? _("Pause to practise.")
                                           : _("This network is too large to work out by hand."));
}

static void pt_practice_panel_dispose(GObject *object) {
  g_array_set_size(PT_PRACTICE_PANEL(object)->questions, 0);
  g_clear_pointer(&PT_PRACTICE_PANEL(object)->marking, pt_marking_free);
  G_OBJECT_CLASS(pt_practice_panel_parent_class)->dispose(object);
}

static void pt_practice_panel_finalize(GObject *object) {
  g_array_unref(PT_PRACTICE_PANEL(object)->questions);
  G_OBJECT_CLASS(pt_practice_panel_parent_class)->finalize(object);
}

static void pt_practice_panel_class_init(PtPracticePanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = pt_practice_panel_dispose;
  G_OBJECT_CLASS(class)->finalize = pt_practice_panel_finalize;
  PT_PANEL_CLASS(class)->refresh = pt_practice_panel_refresh;
  gtk_widget_class_set_template_from_resource(widget_class, PT_UI("practice-panel"));
#define BIND(name) gtk_widget_class_bind_template_child(widget_class, PtPracticePanel, name)
  BIND(grid), BIND(given), BIND(next);
}

static void pt_practice_panel_init(PtPracticePanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->questions = g_array_new(FALSE, FALSE, sizeof(Question));
}
