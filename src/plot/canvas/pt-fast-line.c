#include "pt-fast-line.h"

#include <math.h>

/* @share is from 0 to 256. Red and blue are mixed in one go. */
static guint32 blend(guint32 under, guint32 over, guint32 share) {
  guint32 red_blue = (under & 0xff00ff) * (256 - share) + (over & 0xff00ff) * share,
          green = (under & 0xff00) * (256 - share) + (over & 0xff00) * share;
  return 0xff000000 | ((red_blue & 0xff00ff00) | (green & 0xff0000)) >> 8;
}

/* How much of the pixel that is centred on @place lies between @low and @high. */
static double overlap(double place, double low, double high) {
  double length = MIN(place + 0.5, high) - MAX(place - 0.5, low);
  return MAX(length, 0);
}

void pt_fast_line(PtCanvas *canvas, PtPoint from, PtPoint to, PtColour colour, double width,
                  bool dashed) {
  cairo_surface_t *image = cairo_get_target(canvas->cr);
  cairo_user_to_device(canvas->cr, &from.x, &from.y);
  cairo_user_to_device(canvas->cr, &to.x, &to.y);
  /* It is walked along its longer side, which is called x here. */
  bool steep = fabs(to.y - from.y) > fabs(to.x - from.x);
  const int sizes[] = {cairo_image_surface_get_width(image), cairo_image_surface_get_height(image)};
  const gssize steps[] = {1, cairo_image_surface_get_stride(image) / 4};
  PtPoint a = steep ? (PtPoint){from.y, from.x} : from, b = steep ? (PtPoint){to.y, to.x} : to;
  double slope = b.x == a.x ? 0 : (b.y - a.y) / (b.x - a.x), stretch = hypot(1, slope);
  double half = width * canvas->pixels * stretch / 2, scale = canvas->pixels / stretch;
  double dash = pt_canvas_dash_length(width) * scale,
         period = dash + pt_canvas_gap_length(width) * scale;
  const guint32 ink = pt_colour_pixel(colour);

  cairo_surface_flush(image);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
  for (int x = (int)MAX(MIN(a.x, b.x), 0); x < MIN(MAX(a.x, b.x), sizes[steep]); x++) {
    double middle = a.y + slope * (x + 0.5 - a.x), along = fabs(x + 0.5 - a.x) + 0.5;
    double strength = 256 * colour.alpha;
    if (dashed)
      strength *= overlap(along - period * (int)(along / period), 0.5, dash + 0.5);
    for (int y = (int)MAX(middle - half, 0); y < MIN(middle + half, sizes[!steep]); y++) {
      guint32 *pixel = pixels + x * steps[steep] + y * steps[!steep];
      *pixel =
          blend(*pixel, ink, (guint32)(strength * overlap(y + 0.5, middle - half, middle + half)));
    }
  }
  cairo_surface_mark_dirty(image);
}
