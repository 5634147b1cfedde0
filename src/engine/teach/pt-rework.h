/* Does a row's arithmetic again as a student might have: from their own values, with rounding, or
 * with a common slip. It only ever serves to judge answers; true values come from the engine. */
#pragma once

#include "pt-explanation.h"

typedef enum {
  PT_SLIP_NONE,
  PT_SLIP_OFFSET_SIGN,
  PT_SLIP_NO_OFFSET,
  PT_SLIP_ERROR_SIGN,
  PT_SLIP_NO_SLOPE,
  PT_SLIP_NO_RATE,
  PT_SLIP_OTHER_WEIGHTS, /* updated ones for the hidden deltas in place of old ones, or the reverse
                          */
  PT_N_SLIPS,
} PtSlip;

typedef struct {
  const PtRecord *record;
  const PtNetwork *network;
  GArray *lines;      /* from pt_explanation_list_all() */
  GHashTable *places; /* from a result's name to its line, counted from 1 */
} PtRework;

PtRework *pt_rework_new(const PtRecord *record, const PtNetwork *network, const PtData *data);
void pt_rework_free(PtRework *rework);

/* "net3", "delta5", "dw35", "dtheta3", "w3_12" */
PtText pt_term_ascii(const PtTerm *term);

/* The result of line @last, where each earlier line has its value in @own, or if that is NaN is
 * worked out and rounded to @decimals; −1 for no rounding. */
double pt_rework_line(const PtRework *rework, guint last, const double *own, int decimals,
                      PtSlip slip);
