/* The classic table, for the latest rows. A double click goes back to a row. */
#include "pt-grid.h"
#include "pt-panels.h"
#include "pt-step-table.h"
#include "pt-widgets.h"

struct _PtStepTablePanel {
  PtPanel parent;
  PtGrid *grid;
  GtkWidget *hint;
  PtSnapshot *snapshot;
  GArray *columns;
};

G_DEFINE_FINAL_TYPE(PtStepTablePanel, pt_step_table_panel, PT_TYPE_PANEL)

static const PtStepTableColumn *column_at(PtStepTablePanel *self, guint index) {
  return &g_array_index(self->columns, PtStepTableColumn, index);
}

static char *dup_cell(gpointer data, int row, guint index, PtCellStyle *style) {
  PtStepTablePanel *self = data;
  const PtStepTableColumn *column = column_at(self, index);
  const PtNetwork *network = self->snapshot->network;
  const PtFocus *focus = pt_workspace_get_focus(pt_panel_get_workspace(self));
  bool starts = index == 0 || column[-1].group != column->group;
  *style =
      (starts && index > 0 ? PT_CELL_STARTS_GROUP : 0) |
      (column->subject.kind && row != PT_GRID_CAPTION && pt_focus_lights(focus, column->subject)
           ? PT_CELL_LIT
           : 0);
  if (row < 0)
    *style |= row == PT_GRID_TITLE ? PT_CELL_BOLD : PT_CELL_DIM;
  if (row < 0)
    return g_strdup(row == PT_GRID_TITLE ? pt_step_table_column_symbol(column, network).str
                    : starts             ? pt_step_table_group_label(column->group)
                                         : nullptr);
  const PtRecord *record = self->snapshot->latest->pdata[row];
  double value = pt_step_table_value(column, network, record);
  if (record->before->progress.row == 0)
    *style |= PT_CELL_STARTS_BLOCK;
  if (column->group == PT_STEP_TABLE_AFTER)
    *style |= value != pt_network_read(network, record->before->values, column->subject.parameter)
                  ? PT_CELL_BOLD
                  : PT_CELL_DIM;
  return g_strdup((column->group == PT_STEP_TABLE_EPOCH ? pt_text_count((guint64)value)
                                                        : pt_text_paper(value, focus->decimals))
                      .str);
}

static void pt_step_table_panel_refresh(PtPanel *panel, PtWorkspace *workspace, PtChange change) {
  PtStepTablePanel *self = PT_STEP_TABLE_PANEL(panel);
  PtSnapshot *snapshot = pt_workspace_get_snapshot(workspace);
  gtk_widget_queue_draw(GTK_WIDGET(self->grid));
  if (change == PT_CHANGE_HOVER)
    return;
  bool moved = !self->snapshot || self->snapshot->step != snapshot->step;
  g_clear_pointer(&self->snapshot, pt_snapshot_unref);
  g_clear_pointer(&self->columns, g_array_unref);
  self->snapshot = pt_snapshot_ref(snapshot);
  self->columns =
      pt_step_table_list_columns(snapshot->network, &pt_workspace_get_focus(workspace)->selected);
  pt_grid_set_cells(self->grid, snapshot->latest->len, self->columns->len, dup_cell, self);
  gtk_widget_set_visible(self->hint,
                         snapshot->latest->len == 0 && snapshot->step > 0 &&
                             pt_network_count_parameters(snapshot->network) <= PT_MAX_RECORDED);
  if (moved)
    pt_grid_scroll_to(self->grid, MAX(snapshot->latest->len, 1) - 1);
}

static void point(PtStepTablePanel *self, int, int column) {
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    pt_workspace_hover(pt_panel_get_workspace(self), column < 0
                                                         ? (PtSpot){.kind = PT_SPOT_NONE}
                                                         : column_at(self, (guint)column)->subject);
}

static void go_to_row(PtStepTablePanel *self, int row, int) {
  if (row < 0)
    return;
  const PtRecord *record = self->snapshot->latest->pdata[row];
  pt_session_seek(pt_panel_get_session(self),
                  pt_progress_step(&record->after->progress, self->snapshot->data));
}

static void replay(PtStepTablePanel *self) {
  pt_session_replay(pt_panel_get_session(self));
}

static void pt_step_table_panel_finalize(GObject *object) {
  PtStepTablePanel *self = PT_STEP_TABLE_PANEL(object);
  g_clear_pointer(&self->snapshot, pt_snapshot_unref);
  g_clear_pointer(&self->columns, g_array_unref);
  G_OBJECT_CLASS(pt_step_table_panel_parent_class)->finalize(object);
}

static void pt_step_table_panel_class_init(PtStepTablePanelClass *class) {
  G_OBJECT_CLASS(class)->finalize = pt_step_table_panel_finalize;
  PT_PANEL_CLASS(class)->refresh = pt_step_table_panel_refresh;
  PT_PANEL_CLASS(class)->calm_interval = 400;
}

static void pt_step_table_panel_init(PtStepTablePanel *self) {
  self->grid = g_object_new(PT_TYPE_GRID, nullptr);
  pt_widget_name(self->grid, _("The latest rows of training"));
  g_signal_connect_swapped(self->grid, "pointed", G_CALLBACK(point), self);
  g_signal_connect_swapped(self->grid, "activated", G_CALLBACK(go_to_row), self);
  GtkWidget *scrolled = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "overlay-scrolling", false, "child",
                                     self->grid, nullptr);
  GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scrolled, nullptr);
  self->hint =
      g_object_new(GTK_TYPE_BUTTON, "label", _("Replay the Run to List Its Rows"), "halign",
                   GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "focus-on-click", false, nullptr);
  g_signal_connect_swapped(self->hint, "clicked", G_CALLBACK(replay), self);
  gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->hint);
  adw_bin_set_child(ADW_BIN(self), overlay);
}
