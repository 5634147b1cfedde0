/* All the actions and keys of a window, each enabled while it applies. */
#pragma once

#include "pt-window.h"

void pt_actions_add(PtWindow *window);
