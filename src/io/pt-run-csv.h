/* A run as CSV, with every digit. Both replay it from its start up to the bookmark's moment. */
#pragma once

#include "pt-history.h"

#include <gio/gio.h>

/* The classic table, a line per row presented: the latest that fit in 2 million cells. */
GString *pt_run_csv_ledger(const PtBookmark *bookmark, GCancellable *cancellable, GError **error);
/* The error history, a line per epoch; past a million epochs, at even intervals. */
GString *pt_run_csv_errors(const PtBookmark *bookmark, GCancellable *cancellable, GError **error);
