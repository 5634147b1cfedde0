/* The classic table of a training run: a line per presented row, with its inputs and target, the
 * weights before, the output and the error, and the weights after. */
#pragma once

#include "pt-names.h"
#include "pt-record.h"

typedef enum {
  PT_STEP_TABLE_EPOCH,
  PT_STEP_TABLE_INPUT,
  PT_STEP_TABLE_TARGET,
  PT_STEP_TABLE_BEFORE,
  PT_STEP_TABLE_OUTPUT,
  PT_STEP_TABLE_ERROR,
  PT_STEP_TABLE_AFTER,
} PtStepTableGroup;

typedef struct {
  PtStepTableGroup group;
  PtQuantity quantity;
  PtSpot subject;
} PtStepTableColumn;

/* PtStepTableColumn. With a @focus, a large network is cut down to what can be read on a screen. */
GArray *pt_step_table_list_columns(const PtNetwork *network, const PtSpot *focus);
/* "w₁₃", and "w₁₃′" after the row */
PtText pt_step_table_column_symbol(const PtStepTableColumn *column, const PtNetwork *network);
/* "w13_before" */
PtText pt_step_table_column_name(const PtStepTableColumn *column, const PtNetwork *network);
const char *pt_step_table_group_label(PtStepTableGroup group);
double pt_step_table_value(const PtStepTableColumn *column, const PtNetwork *network,
                           const PtRecord *record);
