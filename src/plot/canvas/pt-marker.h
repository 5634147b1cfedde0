/* The marks of data points: a colour and a shape for each class, hollow for test rows. */
#pragma once

#include "pt-canvas.h"

typedef struct {
  PtColour colour;
  guint shape;
  double radius;
  bool hollow, crossed, outlined;
} PtMarker;

void pt_marker_paint(PtCanvas *canvas, const PtMarker *marker, PtPoint centre);

/* Paints many markers quickly: on a raster, each kind is drawn once and then stamped. */
typedef struct {
  PtCanvas *canvas;
  GHashTable *stamps;
} PtStamper;

PtStamper pt_stamper(PtCanvas *canvas);
void pt_stamper_clear(PtStamper *stamper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PtStamper, pt_stamper_clear)
/* @kind is the same only for equal markers. */
void pt_stamper_paint(PtStamper *stamper, guint kind, const PtMarker *marker, PtPoint centre);

/* A line of legend entries. Those that do not fit become "…". */
typedef struct {
  PtCanvas *canvas;
  double x, y, right;
  bool full;
  bool alone; /* its one entry is cut short to fit */
} PtLegend;

/* Adds the text, and gives the @place for a sample of @width before it. False if there is no room.
 */
bool pt_legend_add(PtLegend *legend, const char *text, double width, PtPoint *place);
void pt_legend_add_marker(PtLegend *legend, const char *text, const PtMarker *marker);
void pt_legend_add_line(PtLegend *legend, const char *text, PtColour colour, double width,
                        bool dashed);
