/* A short message over the window, which goes by itself and lets clicks through. AdwToast would cut
 * a long one short, and in libadwaita 1.2 crashes if it is closed while it slides in. */
#pragma once

#include <adwaita.h>

#define PT_TYPE_TOAST (pt_toast_get_type())
G_DECLARE_FINAL_TYPE(PtToast, pt_toast, PT, TOAST, AdwBin)

/* In place of the one that is up. */
void pt_toast_show(PtToast *self, const char *message);
