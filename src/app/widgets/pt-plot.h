/* Shows a painter's picture of the workspace. It is painted in a thread of its own, coarsely while
 * things move and finely when they rest, and kept as a texture. Pointing at it lights things.
 *
 * Signal: "dragged", with a PtDrag. */
#pragma once

#include "pt-painter.h"
#include "pt-panel.h"

typedef struct {
  enum { PT_DRAG_BEGIN, PT_DRAG_MOVE, PT_DRAG_END } stage;
  const PtScene *scene; /* as it is on screen */
  PtPoint start, place; /* in its units */
  PtSpot spot;          /* where the drag began */
  bool moved;           /* further than a click does */
} PtDrag;

#define PT_TYPE_PLOT (pt_plot_get_type())
G_DECLARE_FINAL_TYPE(PtPlot, pt_plot, PT, PLOT, PtPanel)

void pt_plot_set_painter(PtPlot *self, PtPainterKind kind);
/* As it is on screen; NULL before the first picture. */
const PtScene *pt_plot_get_scene(PtPlot *self);
/* Where the painter draws, in its units, and the pixels that one of those takes. */
PtRect pt_plot_get_area(PtPlot *self, int width, int height, double *zoom);
/* NULL leaves the pointer's shape to what it is over. */
void pt_plot_set_tool_cursor(PtPlot *self, const char *name);
