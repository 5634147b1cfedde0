/* Unsaved work, kept in the user's state folder so that it survives a quit or a crash. Each piece
 * of work has its own draft, which goes when the work is saved.
 *
 * Signal: "changed", when the list may have. */
#pragma once

#include "pt-document.h"
#include "pt-workspace.h"

typedef struct {
  char *id, *title;
  gint64 time;
} PtDraft;

PtText pt_draft_describe_time(const PtDraft *draft);

#define PT_TYPE_DRAFTS (pt_drafts_get_type())
G_DECLARE_FINAL_TYPE(PtDrafts, pt_drafts, PT, DRAFTS, GObject)

/* Keeps the workspace's work from now on. */
[[nodiscard]] PtDrafts *pt_drafts_new(PtWorkspace *workspace);
/* Keeps the work, and then destroys @window; but the first time that work would be lost, it says
 * why instead. */
void pt_drafts_close(PtDrafts *self, GtkWindow *window);
/* Before other work takes its place: the draft stays if it was done by hand, or took a while. */
void pt_drafts_leave(PtDrafts *self);

/* PtDraft, newest first, without those that are open. */
GArray *pt_drafts_list(void);
/* Unless a window has it open. */
void pt_drafts_discard(const char *id);
/* Reads a draft, with its lesson, and gives it a new id, so that no other process goes on with the
 * same file. */
PtDocument *pt_drafts_claim(const char *id, PtWork *work, GError **error);
