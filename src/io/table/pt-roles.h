/* Which of a sheet's columns are inputs, which are targets and which are left out. */
#pragma once

#include "pt-data.h"
#include "pt-sheet.h"

typedef enum { PT_ROLE_INPUT, PT_ROLE_TARGET, PT_ROLE_IGNORED } PtRole;

extern const PtChoices pt_role_choices;

typedef struct {
  PtSheet *sheet;
  PtTask task;
  GBytes *sides;    /* for each row of the sheet, whether it is for testing; or NULL */
  bool keeps_sides; /* in place of a split by the seed */
  struct {
    PtRole role;
    const char *reason; /* why it is left out unless it is asked for, or NULL */
  } columns[];
} PtRoles;

/* @target is a name or a number from 1, or several with commas; NULL and PT_TASK_GUESS guess. */
[[nodiscard]] PtRoles *pt_roles_new(PtSheet *sheet, const char *target, PtTask task,
                                    GError **error);
/* With the role of an input for each column. */
[[nodiscard]] PtRoles *pt_roles_new_plain(PtSheet *sheet);
[[nodiscard]] PtRoles *pt_roles_copy(const PtRoles *roles);
void pt_roles_free(PtRoles *roles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtRoles, pt_roles_free)

/* A new target replaces the old ones, and the task is guessed again. */
void pt_roles_set(PtRoles *roles, guint column, PtRole role);
/* Goes on with a copy of the sheet that has @value in one cell. */
void pt_roles_set_cell(PtRoles *roles, guint row, guint column, double value);
guint pt_roles_count(const PtRoles *roles, PtRole role);
guint pt_roles_first_target(const PtRoles *roles);

/* guint: the rows of the sheet that have a target. */
GArray *pt_roles_list_rows(const PtRoles *roles);

/* Sentences on all that was skipped, left out, merged or filled. */
[[nodiscard]] GStrv pt_roles_dup_notes(const PtRoles *roles);
