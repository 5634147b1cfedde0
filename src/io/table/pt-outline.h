/* Where the table lies among a file's rows: below any title, and with or without a header. */
#pragma once

#include "pt-source.h"

typedef struct {
  guint width;
  guint first_line; /* of the data */
  guint titles;     /* rows above the table */
  GStrv names;      /* NULL without a header; a name may be empty */
} PtOutline;

/* A first row that holds the @expected name is a header, whatever it looks like. */
gboolean pt_outline_find(PtOutline *outline, const PtSource *source, const char *expected,
                         GError **error);
void pt_outline_clear(PtOutline *outline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PtOutline, pt_outline_clear)

/* "# like this" */
gboolean pt_row_is_comment(const PtRow *row);
/* Drops the empty cells that a doubled tab or a final separator adds. Whether @row then fits. */
gboolean pt_outline_fit_row(const PtOutline *outline, const PtSource *source, PtRow *row);
