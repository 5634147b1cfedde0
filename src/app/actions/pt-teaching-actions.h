/* The actions that explain and compare, and that set homework. */
#pragma once

#include "pt-window.h"

void pt_teaching_actions_add(PtWindow *self);
