/* The arithmetic and the classic table, written out to be used elsewhere. */
#pragma once

#include "pt-explanation.h"
#include "pt-step-table.h"

typedef enum { PT_MARKUP_TEXT, PT_MARKUP_MARKDOWN, PT_MARKUP_LATEX, PT_MARKUP_CSV } PtMarkup;

/* Of the first three. */
extern const PtChoices pt_markups;

typedef struct {
  PtMarkup markup;
  int decimals;
  PtSpot focus;
} PtMarkupStyle;

/* Users' text, such that it is only ever shown. */
void pt_markup_append_text(GString *out, PtMarkup markup, const char *text);

/* The first @phases of a row. */
void pt_markup_append_step(GString *out, const PtRecord *record, const PtNetwork *network,
                           const PtData *data, guint phases, const PtMarkupStyle *style);
void pt_markup_append_step_table(GString *out, const GPtrArray *records, const PtNetwork *network,
                                 const PtMarkupStyle *style);
