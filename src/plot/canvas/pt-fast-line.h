/* Straight lines written directly into the pixels, several times as quickly as Cairo strokes them.
 * For a web of edges in motion. */
#pragma once

#include "pt-canvas.h"

/* The canvas has to be an opaque image without a clip. */
void pt_fast_line(PtCanvas *canvas, PtPoint from, PtPoint to, PtColour colour, double width,
                  bool dashed);
