/* The phases of the row on show, as far as it has got, with the latest in view. Setting the text of
 * them all takes several frames for a larger network, so those out of sight wait their turn. */
#include "pt-panels.h"
#include "pt-step-view.h"
#include "pt-widgets.h"

enum {
  MAX_PHASES = 4 + 2 * PT_MAX_LAYERS,
  MARGINS = 40,
  FEW_PARAMETERS = 32,
  REST_MS = 150,
  TURN_MS = 16
};

struct _PtArithmeticPanel {
  PtPanel parent;
  GtkScrolledWindow *scrolled;
  GtkAdjustment *scroll;
  GtkBox *box;
  GtkLabel *hint;
  PtStepView *phases[MAX_PHASES];
  bool outdated[MAX_PHASES], scrolling;
  guint count, catch_up_timer, refresh_idle;
  guint64 step;
};

G_DEFINE_FINAL_TYPE(PtArithmeticPanel, pt_arithmetic_panel, PT_TYPE_PANEL)

static int width_of(PtArithmeticPanel *self) {
  return MAX(gtk_widget_get_width(GTK_WIDGET(self)), 300);
}

/* Where a phase will begin, which its allocation shows only in the next frame. */
static double top_of(PtArithmeticPanel *self, guint phase) {
  int top = 0, least_width = 0;
  gtk_widget_measure(GTK_WIDGET(self->box), GTK_ORIENTATION_HORIZONTAL, -1, &least_width, nullptr,
                     nullptr, nullptr);
  for (guint i = 0; i < phase; i++) {
    int height = 0;
    gtk_widget_measure(GTK_WIDGET(self->phases[i]), GTK_ORIENTATION_VERTICAL,
                       MAX(width_of(self), least_width), &height, nullptr, nullptr, nullptr);
    top += height;
  }
  return top;
}

static void scroll_to(PtArithmeticPanel *self, double top) {
  self->scrolling = true;
  gtk_adjustment_set_upper(
      self->scroll, fmax(top_of(self, self->count), gtk_adjustment_get_page_size(self->scroll)));
  /* Even setting the same value would stop a scroll that is under way. */
  if (fabs(top - gtk_adjustment_get_value(self->scroll)) >= 0.5)
    gtk_adjustment_set_value(self->scroll, top);
  self->scrolling = false;
}

/* The @anchor phase stays where it is on the screen. */
static void update_phase(PtArithmeticPanel *self, guint phase, guint anchor) {
  PtWorkspace *workspace = pt_panel_get_workspace(self);
  const PtSnapshot *snapshot = pt_workspace_get_snapshot(workspace);
  const PtFocus *focus = pt_workspace_get_focus(workspace);
  double offset = gtk_adjustment_get_value(self->scroll) - top_of(self, anchor);
  g_autoptr(PtExplanation) explanation = pt_explanation_new(
      snapshot->record, snapshot->network, snapshot->data, phase + 1, focus->selected);
  pt_step_view_show(self->phases[phase], explanation, focus, width_of(self) - MARGINS);
  self->outdated[phase] = false;
  scroll_to(self, top_of(self, anchor) + offset);
}

static bool is_in_sight(PtArithmeticPanel *self, guint phase) {
  double top = gtk_adjustment_get_value(self->scroll);
  return top_of(self, phase + 1) >= top &&
         top_of(self, phase) <= top + gtk_adjustment_get_page_size(self->scroll);
}

static guint first_in_sight(PtArithmeticPanel *self) {
  guint phase = 0;
  while (phase + 1 < self->count && !is_in_sight(self, phase))
    phase++;
  return phase;
}

/* Outwards from @anchor, since each may push the next out of sight. */
static void update_around(PtArithmeticPanel *self, guint anchor, bool all) {
  for (guint n = 0; n < self->count; n++) {
    guint phase = n <= anchor ? anchor - n : n;
    if (self->outdated[phase] && (all || is_in_sight(self, phase)))
      update_phase(self, phase, anchor);
  }
}

static guint first_outdated(PtArithmeticPanel *self) {
  guint phase = 0;
  while (phase < self->count && !self->outdated[phase])
    phase++;
  return phase;
}

static gboolean catch_up(gpointer data) {
  PtArithmeticPanel *self = data;
  guint phase = first_outdated(self);
  self->catch_up_timer = 0;
  if (phase < self->count && gtk_widget_get_mapped(data) &&
      !pt_workspace_is_rushing(pt_panel_get_workspace(self))) {
    update_phase(self, phase, first_in_sight(self));
    self->catch_up_timer = g_timeout_add_full(G_PRIORITY_LOW, TURN_MS, catch_up, self, nullptr);
  }
  return G_SOURCE_REMOVE;
}

static void follow(PtArithmeticPanel *self, guint last) {
  update_phase(self, last, last);
  double lowest = top_of(self, last + 1) + 8 - gtk_adjustment_get_page_size(self->scroll);
  scroll_to(self, fmin(fmax(gtk_adjustment_get_value(self->scroll), lowest), top_of(self, last)));
}

static void pt_arithmetic_panel_refresh(PtPanel *panel, PtWorkspace *workspace, PtChange) {
  PtArithmeticPanel *self = PT_ARITHMETIC_PANEL(panel);
  const PtSnapshot *snapshot = pt_workspace_get_snapshot(workspace);
  const PtFocus *focus = pt_workspace_get_focus(workspace);
  guint count = snapshot->record ? snapshot->phase : 0;
  bool on_show = pt_focus_record(focus, snapshot) != nullptr;
  bool follows = on_show && count > 0 && (count != self->count || snapshot->step != self->step);
  for (guint i = 0; i < MAX(count, self->count); i++) {
    if (!self->phases[i])
      gtk_box_append(self->box,
                     GTK_WIDGET(self->phases[i] = g_object_new(PT_TYPE_STEP_VIEW, nullptr)));
    gtk_widget_set_visible(GTK_WIDGET(self->phases[i]), self->outdated[i] = i < count);
    pt_widget_set_class(self->phases[i], "current", on_show && i + 1 == count);
  }
  self->count = count;
  self->step = snapshot->step;
  gtk_widget_set_visible(GTK_WIDGET(self->hint), count == 0);
  if (follows)
    follow(self, count - 1);
  update_around(self, follows ? count - 1 : first_in_sight(self),
                !pt_workspace_is_rushing(workspace) &&
                    pt_network_count_parameters(snapshot->network) <= FEW_PARAMETERS);
  g_clear_handle_id(&self->catch_up_timer, g_source_remove);
  if (first_outdated(self) < count)
    self->catch_up_timer = g_timeout_add(REST_MS, catch_up, self);
}

static gboolean refresh_now(gpointer data) {
  PT_ARITHMETIC_PANEL(data)->refresh_idle = 0;
  pt_panel_refresh(data);
  return G_SOURCE_REMOVE;
}

/* The adjustments change during layout, when labels must not. */
static void refresh_soon(PtArithmeticPanel *self) {
  if (!self->refresh_idle)
    self->refresh_idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, refresh_now, self, nullptr);
}

static void notice_scroll(PtArithmeticPanel *self) {
  if (!self->scrolling && first_outdated(self) < self->count)
    refresh_soon(self);
}

static void pt_arithmetic_panel_finalize(GObject *object) {
  PtArithmeticPanel *self = PT_ARITHMETIC_PANEL(object);
  g_clear_handle_id(&self->catch_up_timer, g_source_remove);
  g_clear_handle_id(&self->refresh_idle, g_source_remove);
  G_OBJECT_CLASS(pt_arithmetic_panel_parent_class)->finalize(object);
}

static void pt_arithmetic_panel_class_init(PtArithmeticPanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = pt_arithmetic_panel_finalize;
  PT_PANEL_CLASS(class)->refresh = pt_arithmetic_panel_refresh;
  PT_PANEL_CLASS(class)->calm_interval = 400;
  gtk_widget_class_set_template_from_resource(widget_class, PT_UI("arithmetic-panel"));
  gtk_widget_class_bind_template_child(widget_class, PtArithmeticPanel, scrolled);
  gtk_widget_class_bind_template_child(widget_class, PtArithmeticPanel, box);
  gtk_widget_class_bind_template_child(widget_class, PtArithmeticPanel, hint);
}

static void pt_arithmetic_panel_init(PtArithmeticPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect_object(gtk_scrolled_window_get_hadjustment(self->scrolled), "notify::page-size",
                          G_CALLBACK(refresh_soon), self, G_CONNECT_SWAPPED);
  self->scroll = gtk_scrolled_window_get_vadjustment(self->scrolled);
  g_signal_connect_object(self->scroll, "value-changed", G_CALLBACK(notice_scroll), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->scroll, "notify::page-size", G_CALLBACK(notice_scroll), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(adw_style_manager_get_default(), "notify", G_CALLBACK(pt_panel_refresh),
                          self, G_CONNECT_SWAPPED);
}
