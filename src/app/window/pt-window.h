/* A window on one piece of work. Its panels follow the workspace by themselves; actions/ adds its
 * actions and keys. */
#pragma once

#include "pt-drafts.h"
#include "pt-job-bar.h"
#include "pt-panels.h"
#include "pt-workspace.h"

#define PT_TYPE_WINDOW (pt_window_get_type())
G_DECLARE_FINAL_TYPE(PtWindow, pt_window, PT, WINDOW, AdwApplicationWindow)

typedef struct {
  GMenu *examples, *lessons, *recent, *unsaved;
} PtOpenMenus;

/* Takes @bookmark. */
[[nodiscard]] PtWindow *pt_window_new(GtkApplication *application, GSettings *settings,
                                      PtBookmark *bookmark, PtWork work);

/* Replaces the work in hand, which can be undone. Takes @bookmark. */
void pt_window_take_up(PtWindow *self, PtBookmark *bookmark, PtWork work);

PtSession *pt_window_get_session(PtWindow *self);
PtJobBar *pt_window_get_jobs(PtWindow *self);
/* The first is of the tabs below the graph; the second also takes those of the sidebar. */
const char *pt_window_get_details(PtWindow *self);
void pt_window_show_details(PtWindow *self, const char *name);
bool pt_window_is_presenting(PtWindow *self);

PtOutputPanel *pt_window_get_output_panel(PtWindow *self);
PtErrorPanel *pt_window_get_error_panel(PtWindow *self);
/* The pictures as the panes show them, for an export. It borrows what it compares with. */
PtView pt_window_view(PtWindow *self);
PtDrafts *pt_window_get_drafts(PtWindow *self);
PtOpenMenus pt_window_get_menus(PtWindow *self);
void pt_window_note_recent(PtWindow *self, const char *path);
/* The title, fit to start a file's name. */
[[nodiscard]] char *pt_window_dup_file_name(PtWindow *self, const char *suffix);
