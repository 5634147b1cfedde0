/* Unsaved work, kept in the user's state folder so that it survives a quit or a crash. Each piece
 * of work has its own draft, which goes when the work is saved.
 *
 * Signal: "changed", when the list may have. */
#pragma once

#include "pt-document.h"
#include "pt-stage.h"

typedef struct {
  char *id, *title;
  gint64 time;
} PtDraft;

#define PT_TYPE_DRAFTS (pt_drafts_get_type())
G_DECLARE_FINAL_TYPE(PtDrafts, pt_drafts, PT, DRAFTS, GObject)

/* Keeps the stage's work from now on. */
PtDrafts *pt_drafts_new(PtStage *stage);
/* Before @window closes. FALSE, after saying why, the first time that work would be lost. */
gboolean pt_drafts_keep_now(PtDrafts *self, GtkWindow *window);
/* Before other work takes its place: the draft stays only if something in it was done by hand. */
void pt_drafts_leave(PtDrafts *self);

/* PtDraft, newest first, without those that are open. */
GArray *pt_drafts_list(void);
/* Reads a draft and gives it a new id, so that no other process goes on with the same file. */
PtDocument *pt_drafts_claim(const char *id, PtWork *work, GError **error);
