#include "pt-sample.h"

#include "pt-evaluator.h"

GArray *pt_sample_rows(const PtScene *scene, PtSet set, guint most) {
  const PtData *data = scene->snapshot->data;
  const PtNetwork *network = scene->snapshot->network;
  guint first = set == PT_TRAIN ? 0 : data->n_train,
        rows = set == PT_TRAIN ? data->n_train : data->n_test;
  double share =
      fmin(most, fmax(pt_view_evaluations(&scene->view, network, 1), 500)) / pt_data_n_rows(data);
  guint count = (guint)fmin(rows, ceil(rows * share)), which = scene->view.focus.output;
  GArray *sample = g_array_sized_new(false, false, sizeof(PtSampled), count);
  g_autoptr(PtEvaluator) evaluator = pt_evaluator_new(network, data);
  for (guint done = 0; done < count; done += PT_PASS_ROWS) {
    guint slots = MIN(count - done, PT_PASS_ROWS), chosen[PT_PASS_ROWS];
    for (guint s = 0; s < slots; s++) {
      /* An uneven stride keeps clear of classes that alternate. */
      guint64 start = (guint64)(done + s) * rows / count,
              end = (guint64)(done + s + 1) * rows / count;
      chosen[s] = first + (guint)(start + ((done + s) * 2654435761U >> 8) % MAX(end - start, 1));
      pt_evaluator_load(evaluator, s, pt_data_cells(data, chosen[s]));
    }
    pt_evaluator_run(evaluator, slots);
    for (guint s = 0; s < slots; s++) {
      PtSampled row = {chosen[s], .predicted = pt_evaluator_value(evaluator, s, which)};
      if (data->answer != PT_ANSWER_VALUES) {
        row.class = pt_data_class(data, row.row, which);
        row.predicted_class = pt_evaluator_class(evaluator, s, which);
        row.wrong = row.class != row.predicted_class;
      }
      g_array_append_val(sample, row);
    }
  }
  return sample;
}

double pt_sample_radius(guint count) {
  return count <= 16 ? 8 : count <= 60 ? 5 : count <= 600 ? 3.4 : count <= 2000 ? 2.5 : 1.8;
}

PtMarker pt_sample_class_marker(const PtPalette *palette, guint class, double radius) {
  return (PtMarker){.colour = pt_palette_class(palette, class), .shape = class, .radius = radius};
}

void pt_sample_mark_row(PtCanvas *canvas, PtScene *scene, guint row, PtPoint place, double radius) {
  const PtRecord *record = pt_focus_record(&scene->view.focus, scene->snapshot);
  PtSpot spot = {PT_SPOT_ROW, .number = row};
  bool presented = record && record->data_row == row;
  pt_scene_add_hit(scene, spot, place, place, radius + 4);
  if (presented || pt_focus_lights(&scene->view.focus, spot) ||
      (int)row == scene->view.focus.slice_row) {
    pt_canvas_circle(canvas, place, radius * 1.3 + 5);
    pt_canvas_stroke(canvas, presented ? canvas->palette->accent : canvas->palette->ink,
                     presented ? 2.5 : 1.5);
  }
}
