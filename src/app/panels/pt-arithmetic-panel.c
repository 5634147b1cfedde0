/* The phases of the row on show, as far as it has got, with the latest in view. */
#include "pt-panels.h"
#include "pt-widgets.h"
#include "pt-working.h"

enum { MAX_PHASES = 4 + 2 * PT_MAX_LAYERS, MARGINS = 40, SETTLING_FRAMES = 3 };

struct _PtArithmeticPanel {
  PtPanel parent;
  GtkScrolledWindow *scrolled;
  GtkBox *box;
  GtkLabel *hint;
  PtWorking *phases[MAX_PHASES];
  guint count, frames_to_follow, resize_idle;
  int width;
  guint64 step;
};

G_DEFINE_FINAL_TYPE(PtArithmeticPanel, pt_arithmetic_panel, PT_TYPE_PANEL)

/* New text is laid out only in the next frame, so scrolling to it takes a few. */
static gboolean follow(GtkWidget *widget, GdkFrameClock *clock, gpointer unused) {
  PtArithmeticPanel *self = PT_ARITHMETIC_PANEL(widget);
  graphene_rect_t bounds;
  if (self->count > 0 && gtk_widget_compute_bounds(GTK_WIDGET(self->phases[self->count - 1]),
                                                   GTK_WIDGET(self->box), &bounds))
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scrolled), bounds.origin.y,
                              bounds.origin.y + bounds.size.height + 8);
  return --self->frames_to_follow > 0;
}

static gboolean is_out_of_sight(PtArithmeticPanel *self, PtWorking *phase) {
  graphene_rect_t bounds;
  return gtk_widget_compute_bounds(GTK_WIDGET(phase), GTK_WIDGET(self), &bounds) &&
         (bounds.origin.y + bounds.size.height < 0 ||
          bounds.origin.y > (float)gtk_widget_get_height(GTK_WIDGET(self)));
}

/* While rows are @rushing by, phases are added one at a time, and only those in sight are kept up.
 */
static void show_phases(PtArithmeticPanel *self, const PtSnapshot *snapshot, const PtView *view,
                        gboolean rushing) {
  guint count = snapshot->record ? snapshot->phase : 0;
  if (rushing && count > self->count + 1)
    count =
        self->count == 0 ? 3 : self->count + !is_out_of_sight(self, self->phases[self->count - 1]);
  gboolean moved = count != self->count || (snapshot->step != self->step && view->shows_row);
  for (guint i = 0; i < MAX(count, self->count); i++) {
    if (!self->phases[i])
      gtk_box_append(self->box, GTK_WIDGET(self->phases[i] = g_object_new(PT_TYPE_WORKING, NULL)));
    gtk_widget_set_visible(GTK_WIDGET(self->phases[i]), i < count);
    if (i >= count || (rushing && i < self->count && is_out_of_sight(self, self->phases[i])))
      continue;
    g_autoptr(PtExplanation) explanation = pt_explanation_new(
        snapshot->record, snapshot->network, snapshot->data, i + 1, view->selected);
    pt_working_show(self->phases[i], explanation, view, self->width - MARGINS);
    pt_widget_set_class(self->phases[i], "current",
                        i + 1 == count && pt_view_record(view, snapshot));
  }
  self->count = count;
  self->step = snapshot->step;
  gtk_widget_set_visible(GTK_WIDGET(self->hint), count == 0);
  if (moved && pt_view_record(view, snapshot)) {
    if (self->frames_to_follow == 0)
      gtk_widget_add_tick_callback(GTK_WIDGET(self), follow, NULL, NULL);
    self->frames_to_follow = SETTLING_FRAMES;
  }
}

static void pt_arithmetic_panel_refresh(PtPanel *panel, PtStage *stage, PtChange change) {
  PtArithmeticPanel *self = PT_ARITHMETIC_PANEL(panel);
  self->width = MAX(gtk_widget_get_width(GTK_WIDGET(self)), 300);
  if (change != PT_CHANGE_HOVER)
    show_phases(self, pt_stage_get_snapshot(stage), pt_stage_get_view(stage),
                pt_stage_is_rushing(stage));
  for (guint i = 0; change == PT_CHANGE_HOVER && i < self->count; i++)
    pt_working_light(self->phases[i], pt_stage_get_view(stage));
}

static gboolean fit_width(gpointer data) {
  PT_ARITHMETIC_PANEL(data)->resize_idle = 0;
  pt_panel_refresh(data);
  return G_SOURCE_REMOVE;
}

static void notice_width(PtArithmeticPanel *self) {
  if (!self->resize_idle)
    self->resize_idle =
        g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, fit_width, g_object_ref(self), g_object_unref);
}

static void pt_arithmetic_panel_class_init(PtArithmeticPanelClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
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
                          G_CALLBACK(notice_width), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(adw_style_manager_get_default(), "notify", G_CALLBACK(pt_panel_refresh),
                          self, G_CONNECT_SWAPPED);
}
