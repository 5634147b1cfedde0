/* A part of the window that shows the workspace. It is refreshed only while it is on screen. */
#pragma once

#include "pt-workspace.h"

#define PT_TYPE_PANEL (pt_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(PtPanel, pt_panel, PT, PANEL, AdwBin)

struct _PtPanelClass {
  AdwBinClass parent;
  void (*refresh)(PtPanel *self, PtWorkspace *workspace, PtChange change);
  /* Fills in the options of the pictures that it owns, if any. */
  void (*add_options)(PtPanel *self, PtView *options);
  /* While rows fly by too fast to be read, the milliseconds between refreshes. */
  guint calm_interval;
};

PtWorkspace *pt_panel_get_workspace(gpointer self);
PtSession *pt_panel_get_session(gpointer self);
/* The focus, with the options of these @count panels. It borrows what it compares with. */
PtView pt_panels_view(PtPanel *const *panels, guint count);
void pt_panel_refresh(gpointer self);
/* Controls that a refresh sets must not take that for the user's doing. */
bool pt_panel_is_refreshing(gpointer self);
