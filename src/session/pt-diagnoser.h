/* Diagnoses a session's latest snapshot in a thread, and then tries out remedies there. */
#pragma once

#include "pt-remedy.h"

#include <gio/gio.h>

typedef struct {
  const PtFinding *finding; /* or NULL */
  PtRemedy remedy;          /* none until one has been seen to work */
  bool is_complete;         /* both are those of the latest snapshot */
} PtDiagnosis;

typedef struct PtDiagnoser PtDiagnoser;

/* Calls @changed with @data, in this thread, when it has learned something. */
[[nodiscard]] PtDiagnoser *pt_diagnoser_new(void (*changed)(gpointer data), gpointer data);
void pt_diagnoser_free(PtDiagnoser *self);

/* While a run goes on, most snapshots are passed over. */
void pt_diagnoser_follow(PtDiagnoser *self, PtSnapshot *snapshot, bool running);
const PtDiagnosis *pt_diagnoser_get(const PtDiagnoser *self);
