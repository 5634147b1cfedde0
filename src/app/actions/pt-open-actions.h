/* The ways in which work comes into a window: examples, files, drops, the clipboard and drafts. */
#pragma once

#include "pt-window.h"

void pt_open_actions_add(PtWindow *self);
void pt_open_path(PtWindow *self, const char *path);
