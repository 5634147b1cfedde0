#include "pt-panel.h"

typedef struct {
  PtWorkspace *workspace;
  gint64 refreshed_at;
  bool refreshing;
} PtPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(PtPanel, pt_panel, ADW_TYPE_BIN)

static PtPanelPrivate *private_of(gpointer self) {
  return pt_panel_get_instance_private(PT_PANEL(self));
}

static void follow_workspace(PtPanel *self, PtChange change) {
  PtPanelPrivate *own = private_of(self);

  gint64 now = g_get_monotonic_time();
  bool rushing = change == PT_CHANGE_MOMENT && pt_workspace_is_rushing(own->workspace);
  if (own->refreshing ||
      (rushing && now - own->refreshed_at < 1000 * (gint64)PT_PANEL_GET_CLASS(self)->calm_interval))
    return;
  own->refreshed_at = change & PT_CHANGE_MOMENT ? now : own->refreshed_at;
  own->refreshing = true;
  PT_PANEL_GET_CLASS(self)->refresh(self, own->workspace, change);
  own->refreshing = false;
}

static void pt_panel_map(GtkWidget *widget) {
  PtPanelPrivate *own = private_of(widget);
  g_set_object(&own->workspace, pt_workspace_of(widget));
  GTK_WIDGET_CLASS(pt_panel_parent_class)->map(widget);
  g_signal_connect_swapped(own->workspace, "changed", G_CALLBACK(follow_workspace), widget);
  follow_workspace(PT_PANEL(widget), PT_CHANGE_ANY);
}

static void pt_panel_unmap(GtkWidget *widget) {
  g_signal_handlers_disconnect_by_func(private_of(widget)->workspace, follow_workspace, widget);
  GTK_WIDGET_CLASS(pt_panel_parent_class)->unmap(widget);
}

static void pt_panel_finalize(GObject *object) {
  g_clear_object(&private_of(object)->workspace);
  G_OBJECT_CLASS(pt_panel_parent_class)->finalize(object);
}

static void pt_panel_class_init(PtPanelClass *class) {
  G_OBJECT_CLASS(class)->finalize = pt_panel_finalize;
  GTK_WIDGET_CLASS(class)->map = pt_panel_map;
  GTK_WIDGET_CLASS(class)->unmap = pt_panel_unmap;
}

static void pt_panel_init(PtPanel *) {
}

PtWorkspace *pt_panel_get_workspace(gpointer self) {
  return private_of(self)->workspace ? private_of(self)->workspace : pt_workspace_of(self);
}

PtSession *pt_panel_get_session(gpointer self) {
  return pt_workspace_get_session(pt_panel_get_workspace(self));
}

PtView pt_panels_view(PtPanel *const *panels, guint count) {
  PtView whole = pt_view_default(nullptr);
  whole.focus = *pt_workspace_get_focus(pt_panel_get_workspace(panels[0]));
  for (guint i = 0; i < count; i++)
    PT_PANEL_GET_CLASS(panels[i])->add_options(panels[i], &whole);
  return whole;
}

void pt_panel_refresh(gpointer self) {
  if (gtk_widget_get_mapped(self))
    follow_workspace(self, PT_CHANGE_ANY);
}

bool pt_panel_is_refreshing(gpointer self) {
  return private_of(self)->refreshing || !gtk_widget_get_mapped(self);
}
