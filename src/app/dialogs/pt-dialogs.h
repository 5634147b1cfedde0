/* The dialogs that work on a PtWindow, which is their @parent. */
#pragma once

#include "pt-window.h"

void pt_export_dialog_show(GtkWindow *parent);
void pt_exercise_dialog_show(GtkWindow *parent);
void pt_drafts_dialog_show(GtkWindow *parent);
