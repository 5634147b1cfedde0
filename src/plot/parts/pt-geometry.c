#include "pt-geometry.h"

#include "pt-sample.h"

enum { MAX_LINES = 16, VECTOR_LENGTH = 46 };

/* A neuron's net over the canvas: across · x + down · y + level. */
typedef struct {
  double across, down, level;
} Plane;

static double net_at(const PtScene *scene, PtSlice *slice, guint neuron, PtPoint place) {
  pt_slice_evaluate(slice, pt_frame_values(&scene->frame, place));
  return slice->evaluator->pass->layers[0].net[neuron];
}

static Plane plane_of(const PtScene *scene, PtSlice *slice, guint neuron) {
  double level = net_at(scene, slice, neuron, (PtPoint){0, 0});
  return (Plane){(net_at(scene, slice, neuron, (PtPoint){100, 0}) - level) / 100,
                 (net_at(scene, slice, neuron, (PtPoint){0, 100}) - level) / 100, level};
}

/* The point of the line that is nearest to the middle of the plot. */
static PtPoint foot_of(const PtScene *scene, Plane p) {
  PtPoint middle = pt_rect_centre(scene->frame.rect);
  double away =
      (p.across * middle.x + p.down * middle.y + p.level) / (p.across * p.across + p.down * p.down);
  return (PtPoint){middle.x - away * p.across, middle.y - away * p.down};
}

static bool is_lone_neuron(const PtSnapshot *snapshot) {
  return snapshot->network->n_layers == 1 && snapshot->data->n_outputs == 1 &&
         snapshot->data->answer == PT_ANSWER_YES_NO && pt_derivations_suit(snapshot->data->table);
}

static void paint_line(PtCanvas *canvas, PtScene *scene, Plane plane, guint neuron) {
  const PtLayer *layer = scene->snapshot->network->layers;
  double slope = hypot(plane.across, plane.down),
         reach = scene->frame.rect.width + scene->frame.rect.height;
  PtPoint foot = foot_of(scene, plane), normal = {plane.across / slope, plane.down / slope};
  if (!pt_rect_contains(pt_rect_grow(scene->frame.rect, 0.2 * reach), foot))
    return;
  PtPoint from = {foot.x - reach * normal.y, foot.y + reach * normal.x},
          to = {foot.x + reach * normal.y, foot.y - reach * normal.x};
  PtPoint tip = {foot.x + VECTOR_LENGTH * normal.x, foot.y + VECTOR_LENGTH * normal.y};
  if (!is_lone_neuron(scene->snapshot)) {
    PtPoint label = pt_point_between(foot, neuron % 2 ? from : to, 0.04 + 0.02 * (neuron % 5));
    pt_canvas_line(canvas, from, to);
    pt_canvas_dash(canvas, canvas->palette->accent,
                   pt_focus_lights(&scene->view.focus, pt_spot_neuron(layer->first_neuron + neuron))
                       ? 2.6
                       : 1.2);
    if (pt_rect_contains(pt_rect_grow(scene->frame.rect, -10), label))
      pt_canvas_tag(canvas, pt_text("%u", layer->first_neuron + neuron).str, label,
                    (PtFont){.colour = canvas->palette->accent, .size = PT_SMALL},
                    canvas->palette->accent);
    return;
  }
  PtPoint label = pt_point_between(foot, tip, 1.2);
  pt_canvas_arrow(canvas, foot, tip, canvas->palette->ink, 2);
  if (pt_rect_contains(pt_rect_grow(scene->frame.rect, -8), label))
    pt_canvas_text(canvas, "w", label.x, label.y,
                   (PtFont){canvas->palette->ink, 0, 0.5, 0.5, .bold = true});
  pt_scene_add_hit(scene, pt_spot_parameter((PtParameter){}), tip, tip, 13);
  if (pt_layer_has_offsets(layer))
    pt_scene_add_hit(scene, pt_spot_parameter((PtParameter){0, 0, 2}), from, to, 6);
}

static int compare_points(gconstpointer left, gconstpointer right) {
  const PtPoint *a = left, *b = right;
  return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static bool turns_left(PtPoint a, PtPoint b, PtPoint c) {
  return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
}

/* Andrew's monotone chain. */
static void paint_hull(PtCanvas *canvas, GArray *points, PtColour colour) {
  g_autofree PtPoint *hull = g_new0(PtPoint, 2 * (gsize)points->len + 1);
  guint count = 0;
  g_array_sort(points, compare_points);
  for (guint i = 0, floor = 2; i + 1 < 2 * points->len; i++) {
    PtPoint next = g_array_index(points, PtPoint, i < points->len ? i : 2 * points->len - 2 - i);
    floor = i == points->len ? count + 1 : floor;
    while (count >= floor && !turns_left(hull[count - 2], hull[count - 1], next))
      count--;
    hull[count++] = next;
  }
  for (int pass = 0; pass < 2; pass++) {
    for (guint i = 0; i < count; i++)
      cairo_line_to(canvas->cr, hull[i].x, hull[i].y);
    if (pass == 0)
      pt_canvas_fill(canvas, pt_colour_fade(colour, 0.2));
  }
  pt_canvas_stroke(canvas, colour, 3);
}

static void paint_hulls(PtCanvas *canvas, const PtScene *scene, const GArray *sample) {
  const PtData *data = scene->snapshot->data;
  for (int class = 0; class < 2; class++) {
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(PtPoint));
    for (const PtSampled *row = (PtSampled *)sample->data;
         row < (PtSampled *)sample->data + sample->len; row++) {
      const double *cells = pt_data_cells(data, row->row);
      PtPoint place =
          pt_frame_place(&scene->frame, pt_data_filled(data, cells, scene->view.focus.axes[0]),
                         pt_data_filled(data, cells, scene->view.focus.axes[1]));
      if (row->class == class && row->row < data->n_train)
        g_array_append_val(points, place);
    }
    paint_hull(canvas, points, pt_palette_class(canvas->palette, (guint)class));
  }
}

void pt_geometry_paint(PtCanvas *canvas, PtScene *scene, PtSlice *slice, const GArray *sample) {
  const PtSnapshot *snapshot = scene->snapshot;
  if (snapshot->data->preparation.derived || slice->axes[0].labels || slice->axes[1].labels)
    return;
  if (scene->view.boundary.shows_hulls && snapshot->data->n_features == 2)
    paint_hulls(canvas, scene, sample);
  for (guint j = 0; (scene->view.boundary.shows_lines || is_lone_neuron(snapshot)) &&
                    j < MIN(snapshot->network->layers->shape.size, MAX_LINES);
       j++)
    paint_line(canvas, scene, plane_of(scene, slice, j), j);
}

PtPoint pt_geometry_foot(const PtScene *scene) {
  g_autoptr(PtSlice) slice =
      pt_slice_new(scene->snapshot->network, scene->snapshot->data, &scene->view);
  return foot_of(scene, plane_of(scene, slice, 0));
}

static PtPoint features_at(const PtScene *scene, PtPoint place) {
  PtPoint values = pt_frame_values(&scene->frame, place);
  double features[2];
  pt_data_encode(scene->snapshot->data, (double[]){values.x, values.y}, features);
  return (PtPoint){features[0], features[1]};
}

void pt_geometry_drag(const PtScene *scene, bool line, PtPoint anchor, PtPoint place,
                      double values[3]) {
  const PtNetwork *network = scene->snapshot->network;
  PtPoint w = {pt_network_get(network, (PtParameter){}),
               pt_network_get(network, (PtParameter){0, 0, 1})};
  PtPoint through = features_at(scene, line ? place : anchor);
  /* The line runs at right angles to the vector on screen, whatever the scales of the axes. */
  PtPoint along = features_at(
      scene, (PtPoint){anchor.x - (place.y - anchor.y), anchor.y + (place.x - anchor.x)});
  double length = hypot(along.x - through.x, along.y - through.y), size = hypot(w.x, w.y);
  if (!line && length > 0)
    w = (PtPoint){(through.y - along.y) * size / length, (along.x - through.x) * size / length};
  values[0] = line ? w.x : round(w.x * 1000) / 1000;
  values[1] = line ? w.y : round(w.y * 1000) / 1000;
  values[2] = round(-(values[0] * through.x + values[1] * through.y) *
                    network->layers->shape.offset->input * 1000) /
              1000;
}
