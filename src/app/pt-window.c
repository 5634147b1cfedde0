#include "pt-window.h"

#include "pt-painter.h"
#include "pt-panels.h"
#include "pt-toast.h"
#include "pt-widgets.h"

struct _PtWindow {
  AdwApplicationWindow parent;
  AdwWindowTitle *title;
  PtToast *toast;
  GtkWidget *header, *sidebar, *transport, *lesson, *controls, *weights, *setup;
  GtkStack *side, *details;
  GtkPaned *columns, *middle, *right;
  PtJobBar *jobs;
  GMenu *examples_menu, *lessons_menu, *recent_menu, *unsaved_menu;

  gboolean controls_wanted; /* in a presentation */
  PtStage *stage;
  PtDrafts *drafts;
};

G_DEFINE_FINAL_TYPE(PtWindow, pt_window, ADW_TYPE_APPLICATION_WINDOW)

static void enable(PtWindow *self, const char *name, gboolean enabled) {
  g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name)),
                              enabled);
}

static void offer_preference(PtWindow *self, const char *key) {
  if (pt_stage_hides(self->stage, key)) {
    g_action_map_remove_action(G_ACTION_MAP(self), key);
  } else if (!g_action_map_lookup_action(G_ACTION_MAP(self), key)) {
    g_autoptr(GAction) action = g_settings_create_action(pt_stage_get_settings(self->stage), key);
    g_action_map_add_action(G_ACTION_MAP(self), action);
  }
}

static void offer_tab(PtWindow *self, GtkWidget *panel, gboolean offered) {
  gtk_widget_set_visible(panel, offered);
  gtk_stack_page_set_visible(gtk_stack_get_page(self->side, panel), offered);
}

/* A lesson stays in view in a presentation, and may keep some controls away. */
static void show_sidebar(PtWindow *self) {
  PtHidden hidden = pt_stage_get_view(self->stage)->hidden;
  gboolean lesson = pt_stage_get_lesson(self->stage) != NULL;
  gtk_widget_set_visible(self->lesson, lesson);
  offer_tab(self, self->weights, !(hidden & PT_HIDE_WEIGHTS));
  offer_tab(self, self->setup, !(hidden & PT_HIDE_SETUP));
  gtk_widget_set_visible(self->controls, !(hidden & PT_HIDE_WEIGHTS) || !(hidden & PT_HIDE_SETUP));
  gtk_widget_set_visible(self->header, self->controls_wanted || !pt_window_is_presenting(self));
  gtk_widget_set_visible(self->sidebar, lesson || gtk_widget_get_visible(self->header));
}

static void follow_stage(PtWindow *self, PtChange change) {
  static const char *const hideable[][2] = {
      {"run", "run"},      {"forward", "step"},    {"back", "step"},        {"forward-by", "step"},
      {"back-by", "step"}, {"restart", "restart"}, {"randomise", "restart"}};
  const PtReport *report = pt_stage_get_report(self->stage);
  const char *title =
      report->snapshot->experiment->title ? report->snapshot->experiment->title : "";
  PtSpot selected = pt_stage_get_view(self->stage)->selected;
  if (change & PT_CHANGE_SELECTION &&
      (selected.kind == PT_SPOT_PARAMETER || selected.kind == PT_SPOT_NEURON))
    pt_window_show_details(self, "weights");
  if (change & PT_CHANGE_LESSON)
    show_sidebar(self);
  g_autofree char *file = report->work.path ? g_filename_display_basename(report->work.path) : NULL;
  g_autofree char *subtitle =
      file ? g_strconcat(report->work.unsaved ? "• " : "", file, NULL) : g_strdup("");
  adw_window_title_set_title(self->title, title);
  adw_window_title_set_subtitle(self->title, subtitle);
  if (g_strcmp0(gtk_window_get_title(GTK_WINDOW(self)), title) != 0)
    gtk_window_set_title(GTK_WINDOW(self), title);
  GAction *picture = g_action_map_lookup_action(G_ACTION_MAP(self), "picture");
  g_simple_action_set_state(
      G_SIMPLE_ACTION(picture),
      g_variant_new_string(pt_choices_name(&pt_painters, pt_stage_get_view(self->stage)->picture)));
  enable(self, "pin", report->snapshot->end > 0);
  enable(self, "try-seeds", !report->snapshot->refusal);
  enable(self, "forget-comparisons",
         pt_stage_get_view(self->stage)->pinned || pt_stage_get_view(self->stage)->spread);
  offer_preference(self, "show-test");
  offer_preference(self, "discretise");
  enable(self, "show-all-controls", pt_stage_hides(self->stage, NULL));
  for (guint i = 0; i < G_N_ELEMENTS(hideable); i++)
    enable(self, hideable[i][0], !pt_stage_hides(self->stage, hideable[i][1]));
  enable(self, "undo", report->can_undo);
  enable(self, "redo", report->can_redo);
}

static void fill_menus(PtWindow *self) {
  pt_window_fill_open_menus(self, self->examples_menu, self->lessons_menu, self->recent_menu,
                            self->unsaved_menu);
}

static void present(GSimpleAction *action, GVariant *state, gpointer data) {
  PtWindow *self = data;
  gboolean on = g_variant_get_boolean(state);
  g_simple_action_set_state(action, state);
  pt_widget_set_class(self, "presenting", on);
  self->controls_wanted = FALSE;
  show_sidebar(self);
  g_object_set(self, "fullscreened", on, NULL);
  gtk_widget_grab_focus(self->transport);
  if (on)
    pt_stage_notice(self->stage, _("Page Down steps, F9 shows the controls, and Escape leaves"));
}

static void toggle_controls(GSimpleAction *action, GVariant *unused, gpointer window) {
  PT_WINDOW(window)->controls_wanted ^= TRUE;
  show_sidebar(window);
}

/* Until it is given a position, a divider moves whenever its panels' contents change. */
static gboolean pin_divider(GtkWidget *paned, GdkFrameClock *clock, gpointer percent) {
  int length = gtk_widget_get_size(paned, gtk_orientable_get_orientation(GTK_ORIENTABLE(paned)));
  if (length > 0)
    gtk_paned_set_position(GTK_PANED(paned), length * GPOINTER_TO_INT(percent) / 100);
  return length <= 0;
}

static gboolean pt_window_close_request(GtkWindow *window) {
  PtWindow *self = PT_WINDOW(window);
  GSettings *settings = pt_stage_get_settings(self->stage);
  int width = 0, height = 0;
  gtk_window_get_default_size(window, &width, &height);
  if (!pt_window_is_presenting(self)) {
    g_settings_set(settings, "window-size", "(ii)", width, height);
    g_settings_set_boolean(settings, "maximised", gtk_window_is_maximized(window));
  }
  if (gtk_widget_get_visible(GTK_WIDGET(window)))
    pt_drafts_close(self->drafts, window);
  return TRUE;
}

static void pt_window_dispose(GObject *object) {
  PtWindow *self = PT_WINDOW(object);
  if (self->drafts)
    g_object_run_dispose(G_OBJECT(self->drafts));
  g_clear_object(&self->drafts);
  if (self->stage) {
    g_signal_handlers_disconnect_by_data(self->stage, self);
    g_signal_handlers_disconnect_by_data(self->stage, self->toast);
    pt_session_set_running(pt_window_get_session(self), FALSE);
  }
  G_OBJECT_CLASS(pt_window_parent_class)->dispose(object);
}

static void pt_window_class_init(PtWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  const GType parts[] = {pt_arithmetic_panel_get_type(),
                         pt_data_panel_get_type(),
                         pt_error_panel_get_type(),
                         pt_ledger_panel_get_type(),
                         pt_network_panel_get_type(),
                         pt_output_panel_get_type(),
                         pt_setup_panel_get_type(),
                         pt_transport_get_type(),
                         pt_weight_panel_get_type(),
                         pt_lesson_panel_get_type(),
                         pt_practice_panel_get_type(),
                         PT_TYPE_JOB_BAR,
                         PT_TYPE_TOAST};
  for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
    g_type_ensure(parts[i]);
  G_OBJECT_CLASS(class)->dispose = pt_window_dispose;
  GTK_WINDOW_CLASS(class)->close_request = pt_window_close_request;
  gtk_widget_class_set_template_from_resource(widget_class, PT_UI("window"));
#define BIND(name) gtk_widget_class_bind_template_child(widget_class, PtWindow, name)
  BIND(title), BIND(toast), BIND(header), BIND(sidebar), BIND(transport), BIND(side), BIND(details),
      BIND(jobs);
  BIND(lesson), BIND(controls), BIND(weights), BIND(setup), BIND(lessons_menu);
  BIND(columns), BIND(middle), BIND(right);
  BIND(examples_menu), BIND(recent_menu), BIND(unsaved_menu);
}

static void pt_window_init(PtWindow *self) {
  static const GActionEntry actions[] = {{"present", NULL, NULL, "false", present},
                                         {"controls", toggle_controls}};
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_add_tick_callback(GTK_WIDGET(self->columns), pin_divider, GINT_TO_POINTER(60), NULL);
  gtk_widget_add_tick_callback(GTK_WIDGET(self->middle), pin_divider, GINT_TO_POINTER(60), NULL);
  gtk_widget_add_tick_callback(GTK_WIDGET(self->right), pin_divider, GINT_TO_POINTER(67), NULL);
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}

PtWindow *pt_window_new(GtkApplication *application, GSettings *settings, PtBookmark *bookmark,
                        PtWork work) {
  int width = 0, height = 0;
  g_settings_get(settings, "window-size", "(ii)", &width, &height);
  PtWindow *self = g_object_new(PT_TYPE_WINDOW, "application", application, "default-width", width,
                                "default-height", height, "maximized",
                                g_settings_get_boolean(settings, "maximised"), NULL);
  self->stage = pt_stage_new(pt_session_new(bookmark, work), settings, GTK_WIDGET(self));
  self->drafts = pt_drafts_new(self->stage);

  pt_window_add_run_actions(self);
  pt_window_add_open_actions(self);
  pt_window_add_save_actions(self);
  pt_window_add_teaching_actions(self);
  pt_window_add_keys(self);
  g_signal_connect_swapped(self->stage, "changed", G_CALLBACK(follow_stage), self);
  g_signal_connect_swapped(self->stage, "notice", G_CALLBACK(pt_toast_show), self->toast);
  g_signal_connect_swapped(self->drafts, "changed", G_CALLBACK(fill_menus), self);
  g_signal_connect_object(settings, "changed::recent-files", G_CALLBACK(fill_menus), self,
                          G_CONNECT_SWAPPED);
  follow_stage(self, PT_CHANGE_ANY);
  fill_menus(self);
  /* Left to itself, GTK would focus something that keeps Space or the arrows. */
  gtk_widget_grab_focus(self->transport);
  return self;
}

void pt_window_take_up(PtWindow *self, PtBookmark *bookmark, PtWork work) {
  pt_drafts_leave(self->drafts);
  pt_session_open(pt_window_get_session(self), bookmark, work);
}

PtSession *pt_window_get_session(PtWindow *self) {
  return pt_stage_get_session(self->stage);
}

PtJobBar *pt_window_get_jobs(PtWindow *self) {
  return self->jobs;
}

const char *pt_window_get_details(PtWindow *self) {
  return gtk_stack_get_visible_child_name(self->details);
}

void pt_window_show_details(PtWindow *self, const char *name) {
  GtkStack *stack = gtk_stack_get_child_by_name(self->side, name) ? self->side : self->details;
  if (gtk_widget_get_visible(gtk_stack_get_child_by_name(stack, name)))
    gtk_stack_set_visible_child_name(stack, name);
}

gboolean pt_window_is_presenting(PtWindow *self) {
  return gtk_widget_has_css_class(GTK_WIDGET(self), "presenting");
}
