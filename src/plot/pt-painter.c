#include "pt-painter.h"

static void paint_part(PtCanvas *canvas, PtRect area, const PtScene *whole, PtPainterKind kind) {
  g_autoptr(PtScene) scene = pt_scene_new(whole->snapshot, &whole->view);
  pt_painter(kind)->paint(canvas, area, scene);
}

static void paint_sheet(PtCanvas *canvas, PtRect area, PtScene *scene) {
  const PtSnapshot *snapshot = scene->snapshot;
  g_autofree char *position = pt_snapshot_describe_position(snapshot);
  const char *title = snapshot->experiment->title;
  double used = pt_canvas_text(canvas, position, area.x + area.width, area.y + 12,
                               (PtFont){canvas->palette->dim, 0, 1, 0.5});
  pt_canvas_text(canvas, title ? title : "", area.x, area.y + 12,
                 (PtFont){canvas->palette->ink, 19, 0, 0.5, area.width - used - 20, TRUE});
  double top = area.y + 40, height = area.height - 40, left = area.width * 0.6,
         right = area.x + left + 20;
  paint_part(canvas, (PtRect){area.x, top, left, height}, scene, PT_PAINT_NETWORK);
  paint_part(canvas, (PtRect){right, top, area.width - left - 20, height * 0.62}, scene,
             snapshot->data->preparation.image_width ? PT_PAINT_FIT : PT_PAINT_BOUNDARY);
  paint_part(canvas,
             (PtRect){right, top + height * 0.62 + 10, area.width - left - 20, height * 0.38 - 10},
             scene, PT_PAINT_ERROR);
}

static const PtPainter painters[] = {
    [PT_PAINT_NETWORK] = {{"network", N_("Network")}, pt_paint_network, pt_describe_network},
    [PT_PAINT_BOUNDARY] = {{"boundary", N_("Boundary")},
                           pt_paint_boundary,
                           pt_describe_boundary,
                           pt_read_boundary},
    [PT_PAINT_ERROR] = {{"error", N_("Error")}, pt_paint_error, pt_describe_error, pt_read_error},
    [PT_PAINT_FIT] = {{"fit", N_("Fit")}, pt_paint_fit, pt_describe_fit},
    [PT_PAINT_WEIGHTS] = {{"weights", N_("Weight map")}, pt_paint_weights, pt_describe_network},
    [PT_PAINT_SHEET] = {{"sheet", N_("Whole sheet")}, paint_sheet, pt_describe_fit},
    [PT_PAINT_LANDSCAPE] = {{"landscape", N_("Landscape")},
                            pt_paint_landscape,
                            pt_describe_landscape},
    [PT_PAINT_HIDDEN] = {{"hidden", N_("Hidden space")}, pt_paint_hidden, pt_describe_hidden},
    [PT_PAINT_ACTIVATION] = {{"activation", N_("Activation")},
                             pt_paint_activation,
                             pt_describe_activation},
    [PT_PAINT_NEURON] = {{"neuron", N_("Nerve cell")}, pt_paint_neuron, pt_describe_neuron},
};
const PtChoices pt_painters = PT_CHOICES(painters);

PtScene *pt_scene_new(PtSnapshot *snapshot, const PtView *view) {
  PtScene scene = {pt_snapshot_ref(snapshot), pt_view_copy(view),
                   .hits = g_array_new(FALSE, FALSE, sizeof(PtHit))};
  return g_memdup2(&scene, sizeof scene);
}

void pt_scene_free(PtScene *scene) {
  pt_snapshot_unref(scene->snapshot);
  pt_view_clear(&scene->view);
  g_array_unref(scene->hits);
  g_free(scene);
}

void pt_scene_add_hit(PtScene *scene, PtSpot spot, PtPoint from, PtPoint to, double reach) {
  PtHit hit = {spot, from, to, reach};
  g_array_append_val(scene->hits, hit);
}

double pt_distance_to_line(PtPoint place, PtPoint from, PtPoint to) {
  double dx = to.x - from.x, dy = to.y - from.y;
  double share = ((place.x - from.x) * dx + (place.y - from.y) * dy) / (dx * dx + dy * dy + 1e-9);
  PtPoint nearest = pt_point_between(from, to, CLAMP(share, 0, 1));
  return sqrt((place.x - nearest.x) * (place.x - nearest.x) +
              (place.y - nearest.y) * (place.y - nearest.y));
}

PtSpot pt_scene_find(const PtScene *scene, PtPoint place) {
  PtSpot found = {PT_SPOT_NONE};
  double deepest = 0;
  for (guint i = 0; i < scene->hits->len; i++) {
    const PtHit *hit = &g_array_index(scene->hits, PtHit, i);
    double depth = hit->reach - pt_distance_to_line(place, hit->from, hit->to);
    if (depth > deepest) {
      deepest = depth;
      found = hit->spot;
    }
  }
  return found;
}

char *pt_scene_read(const PtScene *scene, const PtPainter *painter, PtPoint place, PtSpot held) {
  const PtNetwork *network = scene->snapshot->network;
  PtSpot spot = held.kind ? held : pt_scene_find(scene, place);
  if (spot.kind == PT_SPOT_PARAMETER && pt_network_has(network, spot.parameter))
    return g_strdup_printf(
        "%s = %s", pt_parameter_symbol(network, spot.parameter).str,
        pt_text_paper(pt_network_get(network, spot.parameter), scene->view.decimals).str);
  if (spot.kind == PT_SPOT_NEURON)
    return g_strdup_printf(spot.number > network->n_inputs ? _("neuron %u") : _("input %u"),
                           spot.number);
  if (!painter->read || !pt_rect_contains(scene->frame.rect, place))
    return NULL;
  return painter->read(scene, pt_frame_values(&scene->frame, place));
}
