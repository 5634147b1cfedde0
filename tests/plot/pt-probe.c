#include "pt-probe.h"

/* Enough for the middle of a thin line to have its full colour. */
enum { PIXELS_PER_UNIT = 3 };

PtProbe pt_probe(PtPainterKind kind, PtRun *run, const PtView *view, int width, int height) {
  g_autoptr(PtSnapshot) snapshot = pt_snapshot_new_exact(run);
  PtView plain = pt_view_default(snapshot->data);
  PtProbe probe = {.scene = pt_scene_new(snapshot, view ? view : &plain),
                   .palette = pt_palettes.entries,
                   .image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width * PIXELS_PER_UNIT,
                                                       height * PIXELS_PER_UNIT)};
  PtRect area = {.width = width, .height = height};
  cairo_t *cr = cairo_create(probe.image);
  cairo_scale(cr, PIXELS_PER_UNIT, PIXELS_PER_UNIT);
  g_auto(PtCanvas) canvas = pt_canvas(cr, probe.palette);
  pt_canvas_box(&canvas, area, 0);
  pt_canvas_fill(&canvas, probe.palette->paper);
  pt_painter(kind)->paint(&canvas, area, probe.scene);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy(cr);
  cairo_surface_flush(probe.image);
  return probe;
}

void pt_probe_clear(PtProbe *probe) {
  pt_scene_free(probe->scene);
  cairo_surface_destroy(probe->image);
}

static double share_along(PtAxis axis, double value) {
  return axis.log ? log(value / axis.low) / log(axis.high / axis.low)
                  : (value - axis.low) / (axis.high - axis.low);
}

PtPoint pt_probe_place(const PtProbe *probe, double x, double y) {
  const PtFrame *frame = &probe->scene->frame;
  g_assert_cmpfloat(frame->x.low, <, frame->x.high);
  g_assert_cmpfloat(frame->y.low, <, frame->y.high);
  return (PtPoint){.x = frame->rect.x + frame->rect.width * share_along(frame->x, x),
                   .y = frame->rect.y + frame->rect.height * (1 - share_along(frame->y, y))};
}

PtHit pt_probe_hit(const PtProbe *probe, PtSpot spot) {
  const GArray *hits = probe->scene->hits;
  for (guint i = 0; i < hits->len; i++)
    if (pt_spot_equal(g_array_index(hits, PtHit, i).spot, spot))
      return g_array_index(hits, PtHit, i);
  g_assert_not_reached();
}

static PtColour colour_at(const PtProbe *probe, PtPoint place) {
  int x = (int)floor(place.x * PIXELS_PER_UNIT), y = (int)floor(place.y * PIXELS_PER_UNIT);
  g_assert_true(x >= 0 && x < cairo_image_surface_get_width(probe->image));
  g_assert_true(y >= 0 && y < cairo_image_surface_get_height(probe->image));
  const guchar *row = cairo_image_surface_get_data(probe->image) +
                      (gsize)y * cairo_image_surface_get_stride(probe->image);
  guint32 pixel = ((const guint32 *)row)[x];
  return (PtColour){.red = (pixel >> 16 & 255) / 255.0,
                    .green = (pixel >> 8 & 255) / 255.0,
                    .blue = (pixel & 255) / 255.0};
}

static double distance(PtColour a, PtColour b) {
  return hypot(hypot(a.red - b.red, a.green - b.green), a.blue - b.blue);
}

double pt_probe_share(const PtProbe *probe, PtPoint place, PtColour colour) {
  PtColour paper = probe->palette->paper, found = colour_at(probe, place);
  double share = distance(found, paper) / distance(colour, paper);
  return distance(found, pt_colour_mix(paper, colour, share)) < 0.02 ? share : 0;
}

bool pt_probe_is_inked(const PtProbe *probe, PtPoint place) {
  return distance(colour_at(probe, place), probe->palette->ink) < 0.1;
}

int pt_probe_sign(const PtProbe *probe, PtPoint place) {
  return (pt_probe_share(probe, place, probe->palette->positive) > 0.08) -
         (pt_probe_share(probe, place, probe->palette->negative) > 0.08);
}
