/* Why a run is not getting anywhere, and what would help. A healthy run has no finding. */
#pragma once

#include "pt-snapshot.h"

typedef struct {
  PtChoice choice; /* the label says what is wrong */
  const char *remedy;
  gboolean (*applies)(const PtSnapshot *snapshot);
  /* Changes a copy of the experiment for a new run. NULL where the remedy is to go back to
   * pt_diagnosis_best_step(). */
  gboolean (*fix)(PtExperiment *experiment, gconstpointer unused, GError **error);
} PtFinding;

/* The first is that the classes are not linearly separable. */
extern const PtChoices pt_findings;

const PtFinding *pt_diagnose(const PtSnapshot *snapshot);
/* The moment with the lowest test loss. */
guint64 pt_diagnosis_best_step(const PtSnapshot *snapshot);
