/* Space, the arrows and the Page keys drive the run from anywhere in the window, unless the focus
 * is somewhere that needs them. */
#pragma once

#include "pt-window.h"

void pt_keys_add(PtWindow *self);
