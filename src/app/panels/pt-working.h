/* One phase of the arithmetic, typeset: a heading, and its lines with their = signs aligned.
 * Pointing at a term lights it everywhere. */
#pragma once

#include "pt-explanation.h"
#include "pt-stage.h"

#define PT_TYPE_WORKING (pt_working_get_type())
G_DECLARE_FINAL_TYPE(PtWorking, pt_working, PT, WORKING, GtkBox)

/* Lines are broken before an =, or else a + or −, where they would be wider than @width. */
void pt_working_show(PtWorking *self, const PtExplanation *explanation, const PtView *view,
                     int width);
