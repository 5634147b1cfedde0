/* The rows that a picture has the time to show, each with the network's answer for it. */
#pragma once

#include "pt-marker.h"
#include "pt-scene.h"

typedef struct {
  guint row;
  int class, predicted_class;
  bool wrong;
  double predicted; /* the view's output, in the target's units */
} PtSampled;

/* PtSampled: at most @most rows of @set, evenly spread. */
GArray *pt_sample_rows(const PtScene *scene, PtSet set, guint most);

/* The size of marker that suits so many points. */
double pt_sample_radius(guint count);
PtMarker pt_sample_class_marker(const PtPalette *palette, guint class, double radius);
/* Rings the row if it is being presented or pointed at, and lets it be pointed at. */
void pt_sample_mark_row(PtCanvas *canvas, PtScene *scene, guint row, PtPoint place, double radius);
