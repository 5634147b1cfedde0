#include "pt-panels.h"
#include "pt-weight-list.h"

struct _PtWeightPanel {
  PtPanel parent;
  PtWeightList *list;
};

G_DEFINE_FINAL_TYPE(PtWeightPanel, pt_weight_panel, PT_TYPE_PANEL)

static void pt_weight_panel_refresh(PtPanel *panel, PtWorkspace *workspace, PtChange change) {
  PtWeightPanel *self = PT_WEIGHT_PANEL(panel);
  if (change & PT_CHANGE_SELECTION)
    pt_weight_list_reveal(self->list, pt_workspace_get_focus(workspace)->selected);
  pt_weight_list_refresh(self->list);
}

static void pt_weight_panel_class_init(PtWeightPanelClass *class) {
  PT_PANEL_CLASS(class)->refresh = pt_weight_panel_refresh;
  PT_PANEL_CLASS(class)->calm_interval = 120;
}

static void pt_weight_panel_init(PtWeightPanel *self) {
  self->list = g_object_new(PT_TYPE_WEIGHT_LIST, nullptr);
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                                GTK_POLICY_NEVER, "child", self->list, nullptr));
}
