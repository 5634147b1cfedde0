/* Feeds any bytes to one of the readers, and puts what it accepts to use. A fault aborts. */
#pragma once

#include "pt-choice.h"

typedef struct {
  PtChoice choice;
  bool (*accepts)(GBytes *bytes);
} PtFuzzTarget;

/* Each has good inputs in seeds/NAME. */
extern const PtChoices pt_fuzz_targets;
