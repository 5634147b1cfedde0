/* A trained network's answers for new rows. */
#pragma once

#include "pt-evaluator.h"
#include "pt-sheet.h"

/* CSV: the inputs of each row of a table, then the prediction for each target. */
GString *pt_predict_file(const PtNetwork *network, const PtData *data, const char *path,
                         PtReadOptions reading, GError **error);

/* The answer, for people, to inputs typed with commas, semicolons or spaces between them. */
char *pt_predict_typed_row(const PtNetwork *network, const PtData *data, const char *text,
                           int decimals, GError **error);
