/* The network's answer over a slice: a grid of values, and the lines where the class changes,
 * found between the grid's points by bisection. */
#pragma once

#include "pt-slice.h"

typedef struct PtField PtField;

/* Of the view's output, or of the hidden neuron or input @number if that is not 0. */
[[nodiscard]] PtField *pt_field_new(PtSlice *slice, const PtView *view, guint number, guint size);
void pt_field_free(PtField *field);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtField, pt_field_free)

void pt_field_paint(const PtField *field, PtCanvas *canvas, PtRect rect);
/* Adds the boundary to the canvas's path. */
void pt_field_trace(const PtField *field, PtCanvas *canvas, PtRect rect);
