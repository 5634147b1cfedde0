/* A run as CSV, with every digit. Both replay it up to the moment at which it stands. */
#pragma once

#include "pt-run.h"

#include <gio/gio.h>
#include <stdio.h>

typedef bool (*PtRunCsvFunc)(FILE *stream, PtRun *run, GCancellable *cancellable, GError **error);

/* The classic table, for the latest rows that make two million cells. */
bool pt_run_csv_step_table(FILE *stream, PtRun *run, GCancellable *cancellable, GError **error);
/* A line per epoch; past a million, at even intervals. */
bool pt_run_csv_errors(FILE *stream, PtRun *run, GCancellable *cancellable, GError **error);
