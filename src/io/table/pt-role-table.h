/* From a sheet with its roles to a table, and back. Nothing is lost either way. */
#pragma once

#include "pt-roles.h"

PtTable *pt_roles_make_table(const PtRoles *roles, GError **error);
[[nodiscard]] PtRoles *pt_roles_new_for_data(const PtData *data);
