/* The straight-line side of the boundary plot: each first-layer neuron's line, a lone neuron's
 * weight vector, and the hulls of two classes. */
#pragma once

#include "pt-scene.h"
#include "pt-slice.h"

/* @sample is the plot's PtSampled. The line of a lone neuron can be pointed at as its offset, and
 * the tip of its vector as its first weight. */
void pt_geometry_paint(PtCanvas *canvas, PtScene *scene, PtSlice *slice, const GArray *sample);

/* The weights and the offset that a lone neuron gets when its line, or else the tip of its vector,
 * is dragged to @place. @anchor is where pt_geometry_foot() was when the drag began. */
void pt_geometry_drag(const PtScene *scene, bool line, PtPoint anchor, PtPoint place,
                      double values[3]);
PtPoint pt_geometry_foot(const PtScene *scene);
