#include "pt-marker.h"

#include <math.h>

static void outline(PtCanvas *canvas, guint shape, PtPoint centre, double radius) {
  static const struct {
    int corners;
    double turn, size, waist;
  } shapes[] = {{0},
                {4, 0.125, 1.27, 1},
                {3, 0, 1.4, 1},
                {4, 0, 1.3, 1},
                {3, 0.5, 1.4, 1},
                {10, 0, 1.5, 0.5},
                {5, 0, 1.15, 1},
                {3, 0.25, 1.4, 1},
                {8, 0, 1.55, 0.42},
                {3, 0.75, 1.4, 1},
                {6, 0, 1.1, 1}};
  shape %= G_N_ELEMENTS(shapes);
  if (shapes[shape].corners == 0)
    pt_canvas_circle(canvas, centre, radius);
  for (int k = 0; k < shapes[shape].corners; k++) {
    double angle = 2 * G_PI * (shapes[shape].turn + (double)k / shapes[shape].corners);
    double reach = radius * shapes[shape].size * (k % 2 ? shapes[shape].waist : 1);
    cairo_line_to(canvas->cr, centre.x + reach * sin(angle), centre.y - reach * cos(angle));
  }
  cairo_close_path(canvas->cr);
}

void pt_marker_paint(PtCanvas *canvas, const PtMarker *marker, PtPoint centre) {
  const PtPalette *palette = canvas->palette;
  double radius = marker->radius, rim = 0.5 + radius / 9,
         arm = radius > 6 ? radius * 0.5 : radius * 1.15;
  outline(canvas, marker->shape, centre, radius + rim);
  pt_canvas_fill(canvas, marker->outlined ? pt_colour_fade(palette->ink, 0.55)
                                          : pt_colour_fade(palette->paper, 0.9));
  outline(canvas, marker->shape, centre, radius);
  pt_canvas_fill(canvas, marker->colour);
  if (marker->hollow) {
    outline(canvas, marker->shape, centre, radius * 0.58);
    pt_canvas_fill(canvas, palette->paper);
  }
  /* On a small marker, a halo around the cross would hide the class. */
  for (int layer = radius <= 6; marker->crossed && layer < 2; layer++) {
    pt_canvas_line(canvas, (PtPoint){centre.x - arm, centre.y - arm},
                   (PtPoint){centre.x + arm, centre.y + arm});
    pt_canvas_line(canvas, (PtPoint){centre.x - arm, centre.y + arm},
                   (PtPoint){centre.x + arm, centre.y - arm});
    pt_canvas_stroke(canvas, layer ? palette->ink : palette->paper,
                     0.45 + radius / 5 + (layer ? 0 : 1.6));
  }
}

PtStamper pt_stamper(PtCanvas *canvas) {
  return (PtStamper){canvas, g_hash_table_new_full(nullptr, nullptr, nullptr,
                                                   (GDestroyNotify)cairo_surface_destroy)};
}

void pt_stamper_clear(PtStamper *stamper) {
  g_hash_table_unref(stamper->stamps);
}

static cairo_surface_t *make_stamp(const PtCanvas *canvas, const PtMarker *marker, int half) {
  cairo_surface_t *stamp = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2 * half, 2 * half);
  PtCanvas own = {.cr = cairo_create(stamp), .palette = canvas->palette};
  cairo_translate(own.cr, half, half);
  cairo_scale(own.cr, canvas->pixels, canvas->pixels);
  pt_marker_paint(&own, marker, (PtPoint){0, 0});
  cairo_destroy(own.cr);
  return stamp;
}

void pt_stamper_paint(PtStamper *stamper, guint kind, const PtMarker *marker, PtPoint centre) {
  PtCanvas *canvas = stamper->canvas;
  if (canvas->pixels == 0) {
    pt_marker_paint(canvas, marker, centre);
    return;
  }
  int half = (int)ceil((marker->radius * 1.75 + 1) * canvas->pixels);
  cairo_surface_t *stamp = g_hash_table_lookup(stamper->stamps, GUINT_TO_POINTER(kind));
  if (!stamp)
    g_hash_table_insert(stamper->stamps, GUINT_TO_POINTER(kind),
                        stamp = make_stamp(canvas, marker, half));
  cairo_user_to_device(canvas->cr, &centre.x, &centre.y);
  cairo_save(canvas->cr);
  cairo_identity_matrix(canvas->cr);
  cairo_set_source_surface(canvas->cr, stamp, round(centre.x) - half, round(centre.y) - half);
  cairo_paint(canvas->cr);
  cairo_restore(canvas->cr);
}

bool pt_legend_add(PtLegend *legend, const char *text, double width, PtPoint *place) {
  PtFont font = {.colour = legend->canvas->palette->ink,
                 .size = 12,
                 .across = 0,
                 .down = 0.5,
                 .max_width = legend->alone ? legend->right - legend->x - width - 8 : 190};
  double start = legend->x + width + (width > 0 ? 5 : 0);
  if (legend->full)
    return false;
  legend->full = start + pt_canvas_measure(legend->canvas, text, font) > legend->right;
  if (legend->full) {
    if (legend->x < legend->right)
      pt_canvas_text(legend->canvas, "…", legend->x - 9, legend->y, font);
    return false;
  }
  if (place)
    *place = (PtPoint){legend->x + width / 2, legend->y};
  legend->x = start + pt_canvas_text(legend->canvas, text, start, legend->y, font) + 12;
  return true;
}

void pt_legend_add_marker(PtLegend *legend, const char *text, const PtMarker *marker) {
  PtPoint place;
  if (pt_legend_add(legend, text, 10, &place))
    pt_marker_paint(legend->canvas, marker, place);
}

void pt_legend_add_line(PtLegend *legend, const char *text, PtColour colour, double width,
                        bool dashed) {
  PtPoint place;
  if (!pt_legend_add(legend, text, 21, &place))
    return;
  pt_canvas_line(legend->canvas, (PtPoint){place.x - 10.5, place.y},
                 (PtPoint){place.x + 10.5, place.y});
  (dashed ? pt_canvas_dash : pt_canvas_stroke)(legend->canvas, colour, width);
}
