/* A table of text of any size, of which only the visible cells are ever asked for.
 *
 * Signals, each with a row and a column: "activated" by a double click or Enter, or a single click
 * on the header; "pointed" as the pointer moves, with the column −1 when it leaves. */
#pragma once

#include "pt-scroller.h"

#include <math.h>

/* The rows of the header. */
enum { PT_GRID_CAPTION = -2, PT_GRID_TITLE = -1 };

typedef enum {
  PT_CELL_DIM = 1 << 0,
  PT_CELL_BOLD = 1 << 1,
  PT_CELL_LIT = 1 << 2,
  PT_CELL_STARTS_GROUP = 1 << 3,
  PT_CELL_STARTS_BLOCK = 1 << 4
} PtCellStyle;

/* NULL, in the caption row, lets the caption before it run on. */
typedef char *(*PtCellFunc)(gpointer data, int row, guint column, PtCellStyle *style);

#define PT_TYPE_GRID (pt_grid_get_type())
G_DECLARE_FINAL_TYPE(PtGrid, pt_grid, PT, GRID, PtScroller)

void pt_grid_set_cells(PtGrid *self, guint rows, guint columns, PtCellFunc func, gpointer data);
void pt_grid_scroll_to(PtGrid *self, guint row);
/* Shows @popover, which the grid keeps until the next, at a cell. */
void pt_grid_pop_up(PtGrid *self, GtkWidget *popover, int row, guint column);
