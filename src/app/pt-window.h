/* A window on one piece of work. Its panels follow the stage by themselves; pt-window-*.c add its
 * actions and keys. */
#pragma once

#include "pt-drafts.h"
#include "pt-job-bar.h"
#include "pt-stage.h"

#define PT_TYPE_WINDOW (pt_window_get_type())
G_DECLARE_FINAL_TYPE(PtWindow, pt_window, PT, WINDOW, AdwApplicationWindow)

/* Takes @bookmark. */
PtWindow *pt_window_new(GtkApplication *application, GSettings *settings, PtBookmark *bookmark,
                        PtWork work);

/* Replaces the work in hand, which can be undone. Takes @bookmark. */
void pt_window_take_up(PtWindow *self, PtBookmark *bookmark, PtWork work);

PtSession *pt_window_get_session(PtWindow *self);
PtJobBar *pt_window_get_jobs(PtWindow *self);
/* The first is of the tabs below the graph; the second also takes those of the sidebar. */
const char *pt_window_get_details(PtWindow *self);
void pt_window_show_details(PtWindow *self, const char *name);
gboolean pt_window_is_presenting(PtWindow *self);

/* pt-window-run.c */
void pt_window_add_run_actions(PtWindow *self);
/* pt-window-teach.c */
void pt_window_add_teaching_actions(PtWindow *self);
/* pt-window-keys.c */
void pt_window_add_keys(PtWindow *self);
/* pt-window-open.c */
void pt_window_add_open_actions(PtWindow *self);
void pt_window_open(PtWindow *self, const char *path);
void pt_window_fill_open_menus(PtWindow *self, GMenu *examples, GMenu *lessons, GMenu *recent,
                               GMenu *unsaved);
void pt_window_note_recent(PtWindow *self, const char *path);
/* pt-window-save.c */
void pt_window_add_save_actions(PtWindow *self);
/* The title, fit to start a file's name. */
char *pt_window_dup_file_name(PtWindow *self, const char *suffix);
