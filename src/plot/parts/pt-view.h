/* How a snapshot is looked at. Nothing here changes the run. */
#pragma once

#include "pt-frame.h"
#include "pt-lesson.h"
#include "pt-names.h"
#include "pt-seeds.h"

/* Multiplications that one picture may spend on evaluating the network. */
constexpr double PT_EFFORT_MOVING = 5e6;
constexpr double PT_EFFORT_STILL = 1.5e8;
constexpr double PT_EFFORT_EXPORT = 4e9;

typedef struct {
  guint axes[2];    /* the inputs along the boundary plot */
  int slice_row;    /* whose values the other inputs are held at; −1 for typical ones */
  guint output;     /* shown, where each is an answer of its own */
  bool fixed_range; /* the plot keeps @range, wherever the points go */
  PtAxis range[2];
  bool shows_test, discretises, log_error;
  bool shows_lines, shows_hulls; /* of the first layer's neurons, and of the two classes */
  guint picture;                 /* the PtPainterKind beside the network */
  guint landscape[2];            /* the positions of the parameters along it */
  bool fixed_landscape;
  PtAxis landscape_range[2];
  PtHidden hidden;    /* controls that a lesson keeps away */
  PtSnapshot *pinned; /* these two are compared with the run, and may be NULL */
  PtSpread *spread;
  bool shows_row;          /* the row being presented, with its signals */
  double flow;             /* how far those have travelled along their edges, from 0 to 1 */
  bool has_layer_controls; /* which take the place of the hidden layers' headings */
  PtSpot hovered, selected;
  int decimals;
  double effort;
} PtView;

/* A copy that is kept takes references to what it compares with. */
PtView pt_view_copy(const PtView *view);
void pt_view_clear(PtView *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PtView, pt_view_clear)

PtView pt_view_default(const PtData *data);
/* Goes on to other data, keeping what still applies. @old may be NULL. */
void pt_view_change_data(PtView *view, const PtData *old, const PtData *data);

/* A run that aims at a tiny error is mostly a flat line on a linear axis. */
static inline bool pt_view_suits_log(const PtTraining *training) {
  return training->until_error > 0 && !training->rule->is_perceptron;
}

static inline bool pt_view_lights(const PtView *view, PtSpot spot) {
  return pt_spot_equal(view->hovered, spot) || pt_spot_equal(view->selected, spot);
}

/* The record to be shown, or NULL. */
static inline const PtRecord *pt_view_record(const PtView *view, const PtSnapshot *snapshot) {
  return view->shows_row || snapshot->mid_row ? snapshot->record : nullptr;
}

/* How many evaluations of the network a @share of the effort pays for. */
static inline double pt_view_evaluations(const PtView *view, const PtNetwork *network,
                                         double share) {
  return view->effort * share / (double)(network->length + 8 * (gsize)network->n_inputs + 150);
}
