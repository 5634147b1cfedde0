/* A painter's picture in memory, to be asked what lies where. Places are in the canvas's units. */
#pragma once

#include "pt-painter.h"
#include "pt-run.h"

typedef struct {
  PtScene *scene;
  const PtPalette *palette;
  cairo_surface_t *image;
} PtProbe;

/* With the default view if @view is NULL. */
PtProbe pt_probe(PtPainterKind kind, PtRun *run, const PtView *view, int width, int height);
void pt_probe_clear(PtProbe *probe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PtProbe, pt_probe_clear)

/* Where values belong, x rightward and y upward. It does without the painters' own mapping, so
 * that a fault in that shows. */
PtPoint pt_probe_place(const PtProbe *probe, double x, double y);
/* The first that the painter recorded for @spot. */
PtHit pt_probe_hit(const PtProbe *probe, PtSpot spot);

/* How much of @colour is mixed into the paper at @place, from 0 to 1; 0 where another hue lies. */
double pt_probe_share(const PtProbe *probe, PtPoint place, PtColour colour);
/* Whether a line of ink covers @place, on whatever ground. */
bool pt_probe_is_inked(const PtProbe *probe, PtPoint place);
/* 1 in a clear shade of the positive colour, −1 of the negative one, and else 0. */
int pt_probe_sign(const PtProbe *probe, PtPoint place);
