/* Writes PNG through libpng, since Cairo's own writer cannot be told to hurry. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* Spoils @image if it has transparency. */
cairo_status_t pt_png_append(GString *out, cairo_surface_t *image);
