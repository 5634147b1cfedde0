/* What would help a run that is getting nowhere. A remedy is tried out before it is offered. */
#pragma once

#include "pt-diagnosis.h"

typedef struct {
  const PtFinding *finding; /* NULL for no remedy */
  guint attempt;            /* later ones have a lower rate, or another seed */
  double rate;              /* of the new run */
} PtRemedy;

/* Takes up to a second or two, unless another thread sets @give_up, which may be NULL. */
PtRemedy pt_remedy_find(const PtSnapshot *snapshot, const PtFinding *finding, const int *give_up);
/* For a button. */
[[nodiscard]] char *pt_remedy_dup_label(const PtRemedy *remedy);
/* Whether it starts a new run, rather than going back to pt_diagnosis_best_step(). */
bool pt_remedy_restarts(const PtRemedy *remedy);
/* Applies the PtRemedy at @pointer to a copy of the experiment with the run's current settings. */
bool pt_remedy_apply(PtExperiment *experiment, gconstpointer pointer, GError **error);
