/* The actions that move through a run, and copy its arithmetic. */
#pragma once

#include "pt-window.h"

void pt_run_actions_add(PtWindow *self);
