/* The plane that the boundary plot and the heat maps show: two inputs vary, the others are held. */
#pragma once

#include "pt-evaluator.h"
#include "pt-view.h"

typedef struct {
  PtEvaluator *evaluator;
  guint columns[2]; /* both 0 if there is only one input */
  PtAxis axes[2];
  double *cells;
} PtSlice;

/* Borrows @network and @data. */
[[nodiscard]] PtSlice *pt_slice_new(const PtNetwork *network, const PtData *data,
                                    const PtView *view);
void pt_slice_free(PtSlice *slice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtSlice, pt_slice_free)

/* Is told of point number @index while the evaluator holds it in @slot. */
typedef void (*PtSliceFunc)(const PtEvaluator *evaluator, guint slot, guint index, gpointer data);

/* Points run from (0, 0) at the top left to (1, 1). */
void pt_slice_visit(PtSlice *slice, const PtPoint *points, guint count, PtSliceFunc func,
                    gpointer data);
/* @size by @size points from edge to edge, row by row. */
void pt_slice_visit_grid(PtSlice *slice, guint size, PtSliceFunc func, gpointer data);
/* Sets the cells to @values along the axes, and evaluates them in slot 0. */
void pt_slice_evaluate(PtSlice *slice, PtPoint values);

/* Turns the values of neuron @number into −1 to 1, for pt_palette_signed(). */
void pt_slice_normalise(const PtSlice *slice, guint number, double *values, guint count);
/* The same for one output of a regression. */
double pt_slice_shade_target(const PtData *data, guint output, double value);
/* Where a grid's picture lies if its outer points are on the edge of @rect. */
PtRect pt_slice_image_rect(PtRect rect, guint size);
PtAxis pt_slice_column_axis(const PtData *data, guint column);
