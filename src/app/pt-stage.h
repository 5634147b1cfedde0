/* What all the panels of a window look at: one session, and one way of viewing it.
 *
 * Signals: "changed" with PtChange flags, and "notice" with a sentence for the user. */
#pragma once

#include "pt-session.h"
#include "pt-view.h"

#include <adwaita.h>

typedef enum {
  PT_CHANGE_MOMENT = 1 << 0,
  PT_CHANGE_VIEW = 1 << 1,
  PT_CHANGE_HOVER = 1 << 2,
  PT_CHANGE_SELECTION = 1 << 3,
  PT_CHANGE_LESSON = 1 << 4,
  PT_CHANGE_ANY = 31,
} PtChange;

#define PT_TYPE_STAGE (pt_stage_get_type())
G_DECLARE_FINAL_TYPE(PtStage, pt_stage, PT, STAGE, GObject)

/* Takes @session, and belongs to @window from then on. */
PtStage *pt_stage_new(PtSession *session, GSettings *settings, GtkWidget *window);
/* Of the window that @widget is in. */
PtStage *pt_stage_of(gpointer widget);

PtSession *pt_stage_get_session(PtStage *self);
GSettings *pt_stage_get_settings(PtStage *self);
const PtReport *pt_stage_get_report(PtStage *self);
PtSnapshot *pt_stage_get_snapshot(PtStage *self);

/* Whether rows go by too fast to be read. */
gboolean pt_stage_is_rushing(PtStage *self);

const PtView *pt_stage_get_view(PtStage *self);
void pt_stage_set_view(PtStage *self, const PtView *view);
void pt_stage_hover(PtStage *self, PtSpot spot);
void pt_stage_select(PtStage *self, PtSpot spot);

/* What the error curve is compared with: the run as it is now, and the spread over many seeds. */
void pt_stage_pin(PtStage *self);
void pt_stage_show_spread(PtStage *self, PtSpread *spread);
void pt_stage_forget_comparisons(PtStage *self);
const PtFinding *pt_stage_get_finding(PtStage *self);

/* Takes @lesson, which is there for as long as the work with @id is in hand. NULL ends it. */
void pt_stage_set_lesson(PtStage *self, PtLesson *lesson, const char *id);
const PtLesson *pt_stage_get_lesson(PtStage *self);

/* Whether the experiment keeps away the control with this @name, or without a name, any. */
gboolean pt_stage_hides(PtStage *self, const char *name);
void pt_stage_show_all_controls(PtStage *self);

void pt_stage_notice(PtStage *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
