/* The one thread that paints the pictures of every plot, so that its fonts and texts are prepared
 * only once. */
#pragma once

#include "pt-painter.h"

#include <gtk/gtk.h>

typedef struct {
  const PtPainter *painter;
  PtScene *scene;
  PtPalette palette;
  PtRect area;
  int width, height, scale;
  double zoom;
  GskRenderNode *node; /* these two are filled in by the paint thread */
  gint64 took;
} PtPicture;

/* Called in the main thread, and takes the picture. */
typedef void (*PtPictureFunc)(PtPicture *picture, gpointer data);

/* Once, and early: the fonts are then loaded while the window is being built. */
void pt_paint_thread_start(void);
/* Takes the scene of @picture. */
void pt_paint_thread_paint(const PtPicture *picture, PtPictureFunc done, gpointer data);
void pt_picture_free(PtPicture *picture);
