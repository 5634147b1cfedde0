/* The ways in which work leaves a window: the experiment itself, tables of its run, its model,
 * and its predictions. */
#pragma once

#include "pt-window.h"

void pt_save_actions_add(PtWindow *self);
