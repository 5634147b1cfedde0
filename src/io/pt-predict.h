/* A trained network's answers for new rows. */
#pragma once

#include "pt-evaluator.h"
#include "pt-sheet.h"

/* CSV: the inputs of each row of @sheet, then the prediction for each target. */
GString *pt_predict_sheet(const PtNetwork *network, const PtData *data, const PtSheet *sheet,
                          GError **error);

/* The class or value that the evaluator gives for a column of the table's targets. */
char *pt_predict_dup_answer(const PtEvaluator *evaluator, guint slot, guint target);
