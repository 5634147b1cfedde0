/* What a column is probably for, from its name and its values. */
#pragma once

#include "pt-data.h"
#include "pt-sheet.h"

/* Why a column would mislead as an input, such as "row numbers"; NULL if it would not. */
const char *pt_guess_unfitness(const PtSheet *sheet, guint column);
guint pt_guess_target(const PtSheet *sheet, const char *const *unfitness);
PtTask pt_guess_task(const PtSheet *sheet, guint target);
/* Whether two columns are named as one family of targets, like Y1 and Y2. */
bool pt_guess_sibling_targets(const PtSheet *sheet, guint a, guint b);
