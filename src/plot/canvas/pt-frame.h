/* A plot's two axes: titles, round ticks, and the map between values and the canvas. */
#pragma once

#include "pt-canvas.h"

typedef struct {
  double low, high;
  bool log;
  bool whole;          /* ticks only on whole numbers */
  char *const *labels; /* of the whole numbers from 0, or NULL */
} PtAxis;

typedef struct {
  PtRect rect;
  PtAxis x, y;
} PtFrame;

/* Places the frame in @area, with room for its ticks and titles, and no wider than @widest times
 * its height. */
void pt_frame_fit(PtFrame *frame, PtCanvas *canvas, PtRect area, double widest);
void pt_frame_fit_square(PtFrame *frame, PtCanvas *canvas, PtRect area);
void pt_frame_paint_grid(const PtFrame *frame, PtCanvas *canvas);
void pt_frame_paint_axes(const PtFrame *frame, PtCanvas *canvas, const char *x_title,
                         const char *y_title);
/* Until cairo_restore(). */
void pt_frame_clip(const PtFrame *frame, PtCanvas *canvas);

PtPoint pt_frame_place(const PtFrame *frame, double x, double y);
PtPoint pt_frame_values(const PtFrame *frame, PtPoint place);

/* From @low to @high, with a @margin as a share of that. */
PtAxis pt_axis_around(double low, double high, double margin);
/* The smallest of 1, 2 and 5 times a power of ten that is at least @value. */
double pt_round_up(double value);
