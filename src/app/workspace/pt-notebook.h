/* The answers that were typed in Practice, kept in the user's state folder. A page belongs to a
 * row's arithmetic, so it is there again whenever that row is: after an undo, a rewind or a
 * restart.
 */
#pragma once

#include "pt-marking.h"

[[nodiscard]] char *pt_notebook_dup_page_name(const PtMarking *marking);
/* NULL for an empty page. */
[[nodiscard]] GStrv pt_notebook_dup_answers(const char *page);
/* Writes the notebook a moment later. */
void pt_notebook_set_answers(const char *page, const char *const *answers);
void pt_notebook_write_now(void);
