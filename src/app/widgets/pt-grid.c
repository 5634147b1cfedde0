#include "pt-grid.h"

#include "pt-widgets.h"

enum { PADDING = 7, SAMPLE_ROWS = 48, LONGEST_CELL = 26, HEADER_ROWS = 2 };

struct _PtGrid {
  PtScroller parent;
  guint rows, columns;
  PtCellFunc func;
  gpointer data;
  double *edges; /* of the columns, from the left */
  double row_height, left, top;
  int cursor_row, cursor_column, wanted_row;
  GtkWidget *popover;
};

G_DEFINE_FINAL_TYPE(PtGrid, pt_grid, PT_TYPE_SCROLLER)

static guint activated_signal, pointed_signal;

static char *dup_cell(PtGrid *self, int row, guint column, PtCellStyle *style) {
  *style = 0;
  return self->func(self->data, row, column, style);
}

static graphene_rect_t cell_rect(PtGrid *self, int row, guint column) {
  double y = (row + HEADER_ROWS) * self->row_height - (row < 0 ? 0 : self->top);
  return GRAPHENE_RECT_INIT((float)(self->edges[column] - self->left), (float)y,
                            (float)(self->edges[column + 1] - self->edges[column]),
                            (float)self->row_height);
}

static void measure_columns(PtGrid *self) {
  g_autoptr(PangoLayout) digit = gtk_widget_create_pango_layout(GTK_WIDGET(self), "0");
  int width = 0, height = 0;
  pango_layout_get_pixel_size(digit, &width, &height);
  self->row_height = height + 3;
  self->edges = g_renew(double, self->edges, self->columns + 1);
  self->edges[0] = 0;
  for (guint c = 0; c < self->columns; c++) {
    glong longest = 1;
    PtCellStyle style = 0;
    g_autofree char *next =
        c + 1 < self->columns ? dup_cell(self, PT_GRID_CAPTION, c + 1, &style) : g_strdup("");
    for (int i = next ? PT_GRID_CAPTION : PT_GRID_TITLE; i < (int)MIN(self->rows, SAMPLE_ROWS);
         i++) {
      g_autofree char *text =
          dup_cell(self, i + 1 == SAMPLE_ROWS ? (int)self->rows - 1 : i, c, &style);
      longest =
          MAX(longest, text ? g_utf8_strlen(text, -1) * (i == PT_GRID_CAPTION ? 8 : 10) / 10 : 0);
    }
    self->edges[c + 1] =
        self->edges[c] + 2 * PADDING + (double)(width * MIN(longest, LONGEST_CELL)) + 2;
  }
}

static void pt_grid_size_allocate(GtkWidget *widget, int width, int height, int) {
  PtGrid *self = PT_GRID(widget);
  double page = MAX(height - HEADER_ROWS * self->row_height, 1);
  self->left = floor(
      pt_scroller_configure(self, GTK_ORIENTATION_HORIZONTAL, self->edges[self->columns], width));
  pt_scroller_configure(self, GTK_ORIENTATION_VERTICAL, self->rows * self->row_height + 4, page);
  GtkAdjustment *vertical = pt_scroller_get_adjustment(self, GTK_ORIENTATION_VERTICAL);
  if (self->wanted_row >= 0) {
    g_signal_handlers_block_matched(vertical, G_SIGNAL_MATCH_DATA, 0, 0, nullptr, nullptr, self);
    gtk_adjustment_clamp_page(vertical, self->wanted_row * self->row_height,
                              (self->wanted_row + 1) * self->row_height + 4);
    g_signal_handlers_unblock_matched(vertical, G_SIGNAL_MATCH_DATA, 0, 0, nullptr, nullptr, self);
  }
  self->wanted_row = -1;
  self->top = floor(gtk_adjustment_get_value(vertical));
  if (self->popover)
    gtk_popover_present(GTK_POPOVER(self->popover));
}

static GdkRGBA rgba(PtColour colour) {
  return (GdkRGBA){(float)colour.red, (float)colour.green, (float)colour.blue, (float)colour.alpha};
}

static void fill(GtkSnapshot *snapshot, PtColour colour, graphene_rect_t rect) {
  GdkRGBA paint = rgba(colour);
  gtk_snapshot_append_color(snapshot, &paint, &rect);
}

static void draw_text(PtGrid *self, GtkSnapshot *snapshot, const char *text, graphene_rect_t rect,
                      PtCellStyle style, bool caption, bool runs_on) {
  PtPalette palette = pt_widget_palette();
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
  g_autoptr(PangoAttrList) attributes = pt_typeset(text);
  GdkRGBA colour = rgba(style & PT_CELL_DIM ? palette.dim : palette.ink);

  pango_attr_list_insert(
      attributes,
      pango_attr_weight_new(style & PT_CELL_BOLD ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL));
  pango_attr_list_insert(attributes, pango_attr_scale_new(caption ? 0.85 : 1));
  pango_layout_set_attributes(layout, attributes);
  pango_layout_set_single_paragraph_mode(layout, true);
  pango_layout_set_alignment(layout, PANGO_ALIGN_RIGHT);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width(layout, runs_on ? -1 : (int)(rect.size.width - PADDING - 2) * PANGO_SCALE);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(rect.origin.x + (runs_on ? PADDING : 2),
                                                        rect.origin.y + (caption ? 5 : 1)));
  gtk_snapshot_append_layout(snapshot, layout, &colour);
  gtk_snapshot_restore(snapshot);
}

static void draw_cell(PtGrid *self, GtkSnapshot *snapshot, int row, guint column) {
  PtPalette palette = pt_widget_palette();
  PtCellStyle style = 0, unused = 0;
  graphene_rect_t rect = cell_rect(self, row, column);
  g_autofree char *text = dup_cell(self, row, column, &style);
  g_autofree char *next = row == PT_GRID_CAPTION && column + 1 < self->columns
                              ? dup_cell(self, row, column + 1, &unused)
                              : g_strdup("");
  if (style & PT_CELL_LIT)
    fill(snapshot, pt_colour_fade(palette.accent, 0.16), rect);
  if (gtk_widget_has_focus(GTK_WIDGET(self)) && row == self->cursor_row &&
      (int)column == self->cursor_column)
    fill(snapshot, pt_colour_fade(palette.positive, 0.25), rect);
  if (style & PT_CELL_STARTS_GROUP)
    fill(snapshot, palette.grid,
         GRAPHENE_RECT_INIT(rect.origin.x, rect.origin.y, 1, rect.size.height));
  if (style & PT_CELL_STARTS_BLOCK)
    fill(snapshot, palette.grid,
         GRAPHENE_RECT_INIT(rect.origin.x, rect.origin.y, rect.size.width, 1));
  if (text)
    draw_text(self, snapshot, text, rect, style, row == PT_GRID_CAPTION, !next);
}

static void draw_rows(PtGrid *self, GtkSnapshot *snapshot, int first, int end) {
  double right = self->left + gtk_widget_get_width(GTK_WIDGET(self));
  for (guint c = 0; c < self->columns && self->edges[c] < right; c++)
    for (int row = first; row < end && self->edges[c + 1] > self->left; row++)
      draw_cell(self, snapshot, row, c);
}

static void pt_grid_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  PtGrid *self = PT_GRID(widget);
  float width = (float)gtk_widget_get_width(widget), height = (float)gtk_widget_get_height(widget),
        header = (float)(HEADER_ROWS * self->row_height);
  if (self->columns == 0)
    return;
  gtk_snapshot_push_clip(snapshot, &GRAPHENE_RECT_INIT(0, header, width, MAX(height - header, 0)));
  draw_rows(self, snapshot, (int)(self->top / self->row_height),
            (int)fmin(self->rows, ceil((self->top + height - header) / self->row_height)));
  gtk_snapshot_pop(snapshot);
  draw_rows(self, snapshot, PT_GRID_CAPTION, 0);
  fill(snapshot, pt_colour_fade(pt_widget_palette().dim, 0.5),
       GRAPHENE_RECT_INIT(0, header - 1, width, 1));
}

/* The column, or −1 where there is no cell. */
static int find_cell(PtGrid *self, double x, double y, int *row) {
  double header = HEADER_ROWS * self->row_height;
  *row = y < header ? PT_GRID_TITLE : (int)((y - header + self->top) / self->row_height);
  for (guint c = 0; c < self->columns && *row < (int)self->rows; c++)
    if (x + self->left < self->edges[c + 1])
      return (int)c;
  return -1;
}

static void point(PtGrid *self, double x, double y) {
  int row = 0, column = find_cell(self, x, y, &row);
  g_signal_emit(self, pointed_signal, 0, row, column);
}

static void leave(PtGrid *self) {
  g_signal_emit(self, pointed_signal, 0, 0, -1);
}

static void click(PtGrid *self, int presses, double x, double y) {
  int row = 0, column = find_cell(self, x, y, &row);
  if (column >= 0 && (row < 0 || presses == 2))
    g_signal_emit(self, activated_signal, 0, row, column);
}

static void move_cursor(PtGrid *self, int down, int across) {
  PtCellStyle style = 0;
  self->cursor_row = CLAMP(self->cursor_row + down, PT_GRID_TITLE, (int)self->rows - 1);
  self->cursor_column = CLAMP(self->cursor_column + across, 0, (int)self->columns - 1);
  g_autofree char *title = dup_cell(self, PT_GRID_TITLE, (guint)self->cursor_column, &style);
  g_autofree char *text = dup_cell(self, self->cursor_row, (guint)self->cursor_column, &style);
  g_autofree char *description =
      g_strdup_printf(_("Line %d, %s: %s"), self->cursor_row + 1, title, text);
  pt_widget_describe(self, description);
  gtk_adjustment_clamp_page(pt_scroller_get_adjustment(self, GTK_ORIENTATION_HORIZONTAL),
                            self->edges[self->cursor_column], self->edges[self->cursor_column + 1]);
  pt_grid_scroll_to(self, (guint)MAX(self->cursor_row, 0));
}

static gboolean press_key(PtGrid *self, guint key) {
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up) +
             10 * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  bool enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
  if (self->columns == 0 || !gtk_widget_is_focus(GTK_WIDGET(self)) || (!down && !across && !enter))
    return false;
  move_cursor(self, down, across);
  if (enter)
    g_signal_emit(self, activated_signal, 0, self->cursor_row, self->cursor_column);
  return true;
}

static void pt_grid_css_changed(GtkWidget *widget, GtkCssStyleChange *change) {
  GTK_WIDGET_CLASS(pt_grid_parent_class)->css_changed(widget, change);
  measure_columns(PT_GRID(widget));
}

static void pt_grid_dispose(GObject *object) {
  g_clear_pointer(&PT_GRID(object)->popover, gtk_widget_unparent);
  G_OBJECT_CLASS(pt_grid_parent_class)->dispose(object);
}

static void pt_grid_finalize(GObject *object) {
  g_free(PT_GRID(object)->edges);
  G_OBJECT_CLASS(pt_grid_parent_class)->finalize(object);
}

static void pt_grid_class_init(PtGridClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = pt_grid_dispose;
  G_OBJECT_CLASS(class)->finalize = pt_grid_finalize;
  widget_class->size_allocate = pt_grid_size_allocate;
  widget_class->snapshot = pt_grid_snapshot;
  widget_class->css_changed = pt_grid_css_changed;
  gtk_widget_class_set_css_name(widget_class, "cells");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
  activated_signal = g_signal_new("activated", PT_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr,
                                  nullptr, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
  pointed_signal = g_signal_new("pointed", PT_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr,
                                nullptr, G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
}

static void pt_grid_init(PtGrid *self) {
  gpointer motion =
      pt_widget_listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(point), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave), self);
  pt_widget_listen(self, gtk_gesture_click_new(), "released", G_CALLBACK(click), self);
  pt_widget_listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(press_key),
                   self);
  g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), nullptr);
  gtk_widget_set_focusable(GTK_WIDGET(self), true);
  self->wanted_row = -1;
  measure_columns(self);
}

void pt_grid_set_cells(PtGrid *self, guint rows, guint columns, PtCellFunc func, gpointer data) {
  self->rows = rows;
  self->columns = columns;
  self->func = func;
  self->data = data;
  measure_columns(self);
  gtk_widget_queue_resize(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void pt_grid_scroll_to(PtGrid *self, guint row) {
  self->wanted_row = (int)row;
  gtk_widget_queue_resize(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void pt_grid_pop_up(PtGrid *self, GtkWidget *popover, int row, guint column) {
  graphene_rect_t rect = cell_rect(self, row, column);
  g_clear_pointer(&self->popover, gtk_widget_unparent);
  gtk_widget_set_parent(self->popover = popover, GTK_WIDGET(self));
  gtk_popover_set_pointing_to(GTK_POPOVER(popover),
                              &(GdkRectangle){(int)rect.origin.x, (int)rect.origin.y,
                                              (int)rect.size.width, (int)rect.size.height});
  gtk_popover_set_position(GTK_POPOVER(popover), GTK_POS_TOP);
  gtk_popover_popup(GTK_POPOVER(popover));
}
