/* Writes PNG through libpng, since Cairo's own writer cannot be told to hurry. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* Spoils @image if it has transparency. @dpi gives the picture its size on paper. */
cairo_status_t pt_png_append(GString *out, cairo_surface_t *image, guint dpi);
