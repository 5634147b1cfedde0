/* Runs slow work in a thread, and appears with its progress and a Cancel button if it lasts. */
#pragma once

#include <adwaita.h>

typedef struct {
  GCancellable *cancellable;
  int permille; /* set atomically; stays 0 if it is not known */
} PtJob;

/* In the thread. */
typedef bool (*PtJobFunc)(PtJob *job, gpointer data, GError **error);
/* Afterwards, unless the job was cancelled or the window has gone. @error is NULL on success. */
typedef void (*PtJobDoneFunc)(GtkWindow *window, gpointer data, const GError *error);

#define PT_TYPE_JOB_BAR (pt_job_bar_get_type())
G_DECLARE_FINAL_TYPE(PtJobBar, pt_job_bar, PT, JOB_BAR, AdwBin)

bool pt_job_bar_is_busy(PtJobBar *self);
/* Jobs with the same @work take turns, so that the last file saved or opened is the one that stays.
 */
void pt_job_bar_run(PtJobBar *self, const char *label, PtJobFunc work, PtJobDoneFunc done,
                    gpointer data, GDestroyNotify free_data);
