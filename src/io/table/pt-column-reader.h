/* Reads one column's cells. It starts out taking them as numbers with a decimal point; where they
 * show that to be wrong, it asks for the rows again. */
#pragma once

#include "pt-sheet.h"

/* The first cell of some kind, for messages. */
typedef struct {
  guint line; /* 0 if there was none */
  char *text;
} PtSighting;

typedef struct {
  char mark;
  bool as_text;
  GHashTable *indices; /* of labels */
  GPtrArray *labels;
  double *cells;
  guint n_cells, room, n_numbers, n_dashes;
  PtSighting word, only_point, only_comma, either;
} PtColumnReader;

void pt_column_reader_init(PtColumnReader *reader);
void pt_column_reader_clear(PtColumnReader *reader);
void pt_column_reader_rewind(PtColumnReader *reader);
void pt_column_reader_add(PtColumnReader *reader, const char *text, guint line);

/* The decimal mark that some cell requires, or 0. */
char pt_column_reader_evidence(const PtColumnReader *reader);
/* Takes in what the cells have shown, with the file's @mark for want of evidence. Whether they
 * have to be read again. */
bool pt_column_reader_revise(PtColumnReader *reader, char mark, bool saw_all);
/* Hands the cells over to @column, which has its name, and notes what was assumed. */
bool pt_column_reader_finish(PtColumnReader *reader, PtSheetColumn *column, GPtrArray *notes,
                             GError **error);
