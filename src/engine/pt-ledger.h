/* The classic table of a training run: a line per presented row, with its inputs and target, the
 * weights before, the output and the error, and the weights after. */
#pragma once

#include "pt-names.h"
#include "pt-record.h"

typedef enum {
  PT_LEDGER_EPOCH,
  PT_LEDGER_INPUT,
  PT_LEDGER_TARGET,
  PT_LEDGER_BEFORE,
  PT_LEDGER_OUTPUT,
  PT_LEDGER_ERROR,
  PT_LEDGER_AFTER,
} PtLedgerGroup;

typedef struct {
  PtLedgerGroup group;
  PtQuantity quantity;
  PtSpot subject;
} PtLedgerColumn;

/* PtLedgerColumn. With a @focus, a large network is cut down to what can be read on a screen. */
GArray *pt_ledger_list_columns(const PtNetwork *network, const PtSpot *focus);
/* "w₁₃", and "w₁₃′" after the row */
PtText pt_ledger_column_symbol(const PtLedgerColumn *column, const PtNetwork *network);
/* "w13_before" */
PtText pt_ledger_column_name(const PtLedgerColumn *column, const PtNetwork *network);
const char *pt_ledger_group_label(PtLedgerGroup group);
double pt_ledger_value(const PtLedgerColumn *column, const PtNetwork *network,
                       const PtRecord *record);
