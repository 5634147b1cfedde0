/* An experiment as homework. Its first row is one that is worth working out: the most of its inputs
 * are not 0, and the network has to be corrected on it. */
#pragma once

#include "pt-experiment.h"

/* With starting values that are drawn from @seed and rounded to tenths, none of them 0. */
PtExperiment *pt_variant_draw(const PtExperiment *experiment, guint64 seed);
/* With the experiment's own. */
PtExperiment *pt_variant_keep(const PtExperiment *experiment);
