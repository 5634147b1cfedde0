/* The arithmetic and the classic table, written out to be used elsewhere. */
#pragma once

#include "pt-explanation.h"
#include "pt-ledger.h"

typedef enum {
  PT_NOTATION_TEXT,
  PT_NOTATION_MARKDOWN,
  PT_NOTATION_LATEX,
  PT_NOTATION_CSV
} PtNotation;

/* Of the first three. */
extern const PtChoices pt_notations;

typedef struct {
  PtNotation notation;
  int decimals;
  PtSpot focus;
} PtNotationStyle;

/* Users' text, such that it is only ever shown. */
void pt_notation_append_text(GString *out, PtNotation notation, const char *text);

/* The first @phases of a row. */
void pt_notation_append_step(GString *out, const PtRecord *record, const PtNetwork *network,
                             const PtData *data, guint phases, const PtNotationStyle *style);
void pt_notation_append_ledger(GString *out, const GPtrArray *records, const PtNetwork *network,
                               const PtNotationStyle *style);
