/* An experiment from the few things that a textbook exercise gives, as they are typed. As in a
 * hand-written file, whatever is not asked for is off. */
#pragma once

#include "pt-experiment.h"

typedef struct {
  const char *title;
  const char *table;   /* a line per row, the targets last; a header is optional */
  const char *targets; /* how many */
  const char *hidden;  /* the sizes of the layers, such as "3, 2"; empty or 0 for none */
  const char *rate;
  const PtActivation *activation;
  const PtOffset *offset;
} PtExercise;

PtExperiment *pt_exercise_design(const PtExercise *exercise, GError **error);
/* @values, which ends in NULL, go with the parameters in their order. Empty ones stay random. */
bool pt_exercise_set_start(PtExperiment *experiment, const char *const *values, GError **error);
