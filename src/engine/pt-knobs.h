/* The parts of an experiment's design that can be set one at a time, each as a number in the way
 * of PtSetting. Turning one starts a new run. */
#pragma once

#include "pt-experiment.h"

typedef enum { PT_KNOB_DATA, PT_KNOB_FEATURE, PT_KNOB_NETWORK, PT_KNOB_LAYER } PtKnobScope;

/* @index counts layers or derivations, where the scope has those. */
typedef struct {
  PtSetting setting; /* without a field */
  PtKnobScope scope;
  /* NaN where the knob does not apply. */
  double (*get)(const PtExperiment *experiment, guint index);
  gboolean (*set)(PtExperiment *experiment, guint index, double value, GError **error);
} PtKnob;

extern const PtChoices pt_knobs;

static inline const PtKnob *pt_knob(const char *name) {
  return pt_choices_find(&pt_knobs, name, NULL);
}
