#include "pt-frame.h"

#include "pt-text.h"

#include <math.h>

enum { MAX_TICKS = 16, TICK_GAP = 6, TITLE_ROOM = 19, LONGEST_TICK = 70 };

typedef struct {
  guint count;
  double values[MAX_TICKS], step;
} Ticks;

double pt_round_up(double value) {
  double power = pow(10, floor(log10(value))), digit = value / power;
  return power * (digit <= 1.0001 ? 1 : digit <= 2.0001 ? 2 : digit <= 5.0001 ? 5 : 10);
}

PtAxis pt_axis_around(double low, double high, double margin) {
  double extra =
      high - low > 1e-12 * fabs(high) + 1e-200 ? (high - low) * margin : fmax(fabs(high) / 2, 1);
  return (PtAxis){.low = low - extra, .high = high + extra};
}

static double stretch(const PtAxis *axis, double value) {
  return axis->log ? log10(fmax(value, 1e-300)) : value;
}

static double share_of(const PtAxis *axis, double value) {
  double low = stretch(axis, axis->low),
         share = (stretch(axis, value) - low) / (stretch(axis, axis->high) - low);
  /* Cairo's coordinates are fixed-point numbers, which wrap round. */
  return fmin(fmax(share, -50), 50);
}

static double value_at(const PtAxis *axis, double share) {
  double low = stretch(axis, axis->low), value = low + share * (stretch(axis, axis->high) - low);
  return axis->log ? pow(10, value) : value;
}

PtPoint pt_frame_place(const PtFrame *frame, double x, double y) {
  const PtRect *rect = &frame->rect;
  return (PtPoint){rect->x + rect->width * share_of(&frame->x, x),
                   rect->y + rect->height * (1 - share_of(&frame->y, y))};
}

PtPoint pt_frame_values(const PtFrame *frame, PtPoint place) {
  const PtRect *rect = &frame->rect;
  return (PtPoint){value_at(&frame->x, (place.x - rect->x) / rect->width),
                   value_at(&frame->y, 1 - (place.y - rect->y) / rect->height)};
}

static Ticks list_ticks(const PtAxis *axis, double length, double spacing) {
  double low = stretch(axis, axis->low), high = stretch(axis, axis->high);
  Ticks ticks = {.step = pt_round_up((high - low) / CLAMP(length / spacing, 2, 10))};
  if (axis->log || axis->whole)
    ticks.step = MAX(ticks.step, 1);
  for (double k = ceil(low / ticks.step - 1e-9);
       ticks.count < MAX_TICKS && (k + ticks.count) * ticks.step <= high + 1e-9 * ticks.step;
       ticks.count++)
    ticks.values[ticks.count] =
        axis->log ? pow(10, (k + ticks.count) * ticks.step) : (k + ticks.count) * ticks.step;
  return ticks;
}

static PtText tick_text(const PtAxis *axis, const Ticks *ticks, guint i) {
  double value = ticks->values[i];
  if (axis->labels && value >= 0 && value < g_strv_length((char **)axis->labels)) {
    PtText text = {""};
    g_utf8_strncpy(text.str, axis->labels[(guint)value], 15);
    return text;
  }
  if (axis->whole && value >= 1e6 && fmod(value, 1e4) == 0)
    return pt_text("%sM", pt_text_significant(value / 1e6, 6).str);
  if (axis->whole && value >= 1e4)
    return pt_text_count((guint64)value);
  return pt_text_significant(value, 12);
}

static Ticks y_ticks(const PtFrame *frame) {
  return list_ticks(&frame->y, frame->rect.height, frame->rect.height < 200 ? 24 : 44);
}

static Ticks x_ticks(const PtFrame *frame) {
  Ticks ticks = list_ticks(&frame->x, frame->rect.width, 44);
  glong longest = 0;
  for (guint i = 0; i < ticks.count; i++)
    longest = MAX(longest, g_utf8_strlen(tick_text(&frame->x, &ticks, i).str, -1));
  return list_ticks(&frame->x, frame->rect.width, MAX(44, 7.0 * (double)longest + 14));
}

static double y_ticks_width(const PtFrame *frame, PtCanvas *canvas) {
  Ticks ticks = y_ticks(frame);
  double width = 0;
  for (guint i = 0; i < ticks.count; i++)
    width = fmax(width, pt_canvas_measure(canvas, tick_text(&frame->y, &ticks, i).str,
                                          (PtFont){.size = PT_SMALL, .max_width = LONGEST_TICK}));
  return width;
}

void pt_frame_fit(PtFrame *frame, PtCanvas *canvas, PtRect area, double widest) {
  frame->rect =
      (PtRect){0, area.y + 6, 0, MAX(area.height - 6 - TICK_GAP - PT_SMALL - TITLE_ROOM, 10)};
  /* In steps, so that the plot does not shiver as its ticks change. */
  double left = TITLE_ROOM + TICK_GAP + 14 * ceil(fmax(y_ticks_width(frame, canvas), 15) / 14);
  double room = MAX(area.width - left - 10, 10);
  frame->rect.width = MIN(room, widest * frame->rect.height);
  frame->rect.x = area.x + left + (room - frame->rect.width) / 2;
  PtRect *r = &frame->rect;
  *r = (PtRect){round(r->x), round(r->y), round(r->width), round(r->height)};
}

void pt_frame_fit_square(PtFrame *frame, PtCanvas *canvas, PtRect area) {
  PtRect *rect = &frame->rect;
  pt_frame_fit(frame, canvas, area, 1);
  /* A lower frame has other ticks, which may need other room. */
  area.height -= rect->height - rect->width;
  pt_frame_fit(frame, canvas, area, 1);
  rect->height = rect->width;
}

void pt_frame_paint_grid(const PtFrame *frame, PtCanvas *canvas) {
  const PtRect *rect = &frame->rect;
  Ticks ticks = y_ticks(frame);
  for (guint i = 0; i < ticks.count; i++) {
    double y = pt_canvas_snap(canvas, pt_frame_place(frame, frame->x.low, ticks.values[i]).y);
    pt_canvas_line(canvas, (PtPoint){rect->x, y}, (PtPoint){rect->x + rect->width, y});
  }
  pt_canvas_stroke(canvas, canvas->palette->grid, 1);
}

void pt_frame_paint_axes(const PtFrame *frame, PtCanvas *canvas, const char *x_title,
                         const char *y_title) {
  const PtRect *rect = &frame->rect;
  const PtPalette *palette = canvas->palette;
  double left = pt_canvas_snap(canvas, rect->x - 0.5),
         bottom = pt_canvas_snap(canvas, rect->y + rect->height + 0.5), widest = 0;
  Ticks xs = x_ticks(frame), ys = y_ticks(frame);
  PtFont tick = {.colour = palette->dim,
                 .size = PT_SMALL,
                 .across = 0.5,
                 .down = 0,
                 .max_width = LONGEST_TICK};
  for (guint i = 0; i < xs.count; i++) {
    double x = pt_canvas_snap(canvas, pt_frame_place(frame, xs.values[i], frame->y.low).x);
    PtText text = tick_text(&frame->x, &xs, i);
    pt_canvas_line(canvas, (PtPoint){x, bottom}, (PtPoint){x, bottom + 3});
    pt_canvas_stroke(canvas, palette->dim, 1);
    pt_canvas_text(
        canvas, text.str,
        fmin(x, rect->x + rect->width + 12 - pt_canvas_measure(canvas, text.str, tick) / 2),
        bottom + TICK_GAP, tick);
  }
  tick.across = 1;
  tick.down = 0.5;
  for (guint i = 0; i < ys.count; i++) {
    double y = pt_canvas_snap(canvas, pt_frame_place(frame, frame->x.low, ys.values[i]).y);
    pt_canvas_line(canvas, (PtPoint){left - 3, y}, (PtPoint){left, y});
    pt_canvas_stroke(canvas, palette->dim, 1);
    widest = fmax(
        widest, pt_canvas_text(canvas, tick_text(&frame->y, &ys, i).str, left - TICK_GAP, y, tick));
  }
  pt_canvas_line(canvas, (PtPoint){left, rect->y}, (PtPoint){left, bottom});
  cairo_line_to(canvas->cr, rect->x + rect->width, bottom);
  pt_canvas_stroke(canvas, palette->dim, 1);
  pt_canvas_text(
      canvas, x_title, pt_rect_centre(*rect).x, bottom + TICK_GAP + PT_SMALL + 4,
      (PtFont){
          .colour = palette->ink, .size = 0, .across = 0.5, .down = 0, .max_width = rect->width});
  pt_canvas_text(canvas, y_title, left - TICK_GAP - 14 * ceil(fmax(widest, 15) / 14) - 4,
                 pt_rect_centre(*rect).y,
                 (PtFont){palette->ink, 0, 0.5, 1, rect->height + 12, .upward = true});
}

void pt_frame_clip(const PtFrame *frame, PtCanvas *canvas) {
  cairo_save(canvas->cr);
  pt_canvas_box(canvas, frame->rect, 0);
  cairo_clip(canvas->cr);
}
