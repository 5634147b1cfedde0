/* A run as numbered pictures, evenly spaced from its start to the moment at which it stands. */
#pragma once

#include "pt-figure.h"

enum { PT_FILM_MAX_FRAMES = 9999 };

/* Takes frame @number, from 1. FALSE ends the film. */
typedef gboolean (*PtFrameFunc)(guint number, GBytes *picture, gpointer data, GError **error);

gboolean pt_film_render(const PtFigure *figure, PtRun *run, const PtView *view, guint frames,
                        PtFrameFunc func, gpointer data, GError **error);
/* "run.png" becomes "run-0001.png". */
char *pt_film_dup_frame_path(const char *path, guint number);
