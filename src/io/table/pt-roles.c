#include "pt-roles.h"

#include "pt-guess.h"
#include "pt-text.h"

static const PtChoice role_names[] = {
    [PT_ROLE_INPUT] = {"input", N_("Input")},
    [PT_ROLE_TARGET] = {"target", N_("Target")},
    [PT_ROLE_IGNORED] = {"ignored", N_("Left out")},
};
const PtChoices pt_role_choices = PT_CHOICES(role_names);

static gsize size_for(const PtSheet *sheet) {
  return sizeof(PtRoles) + sheet->n_columns * sizeof((PtRoles *)nullptr)->columns[0];
}

PtRoles *pt_roles_new_plain(PtSheet *sheet) {
  PtRoles *roles = g_malloc0(size_for(sheet));
  roles->sheet = pt_sheet_ref(sheet);
  return roles;
}

PtRoles *pt_roles_copy(const PtRoles *roles) {
  pt_sheet_ref(roles->sheet);
  if (roles->sides)
    g_bytes_ref(roles->sides);
  return g_memdup2(roles, size_for(roles->sheet));
}

void pt_roles_free(PtRoles *roles) {
  pt_sheet_unref(roles->sheet);
  g_clear_pointer(&roles->sides, g_bytes_unref);
  g_free(roles);
}

guint pt_roles_count(const PtRoles *roles, PtRole role) {
  guint count = 0;
  for (guint c = 0; c < roles->sheet->n_columns; c++)
    count += roles->columns[c].role == role;
  return count;
}

guint pt_roles_first_target(const PtRoles *roles) {
  guint c = 0;
  while (c + 1 < roles->sheet->n_columns && roles->columns[c].role != PT_ROLE_TARGET)
    c++;
  return c;
}

static int find_column(const PtSheet *sheet, const char *text) {
  guint64 number = 0;
  int named = sheet->has_header ? pt_sheet_find_column(sheet, text) : -1;
  if (named < 0 && g_ascii_string_to_unsigned(text, 10, 1, sheet->n_columns, &number, nullptr))
    return (int)number - 1;
  return named < 0 ? pt_sheet_find_column(sheet, text) : named;
}

static bool name_targets(PtRoles *roles, const char *text, GError **error) {
  const PtSheet *sheet = roles->sheet;
  g_auto(GStrv) parts = g_strsplit(text, ",", find_column(sheet, text) < 0 ? -1 : 1);
  for (guint i = 0; i == 0 || parts[i]; i++) {
    int column = parts[i] ? find_column(sheet, parts[i]) : -1;
    if (column < 0)
      return pt_fail(error, _("there is no column “%s”; give a name, or a number from 1 to %u"),
                     text, sheet->n_columns);
    roles->columns[column].role = PT_ROLE_TARGET;
  }
  return true;
}

static void guess_task(PtRoles *roles) {
  guint first = pt_roles_first_target(roles);
  roles->task = pt_roles_count(roles, PT_ROLE_TARGET) > 1 ? PT_TASK_GUESS
                                                          : pt_guess_task(roles->sheet, first);
}

PtRoles *pt_roles_new(PtSheet *sheet, const char *target, PtTask task, GError **error) {
  g_autoptr(PtRoles) roles = pt_roles_new_plain(sheet);
  g_autofree const char **unfitness = g_new(const char *, sheet->n_columns);
  if (sheet->n_columns < 2) {
    pt_set_error(error, _("there is only one column, and training needs an input and a target"));
    return nullptr;
  }
  for (guint c = 0; c < sheet->n_columns; c++) {
    roles->columns[c].reason = unfitness[c] = pt_guess_unfitness(sheet, c);
    roles->columns[c].role = unfitness[c] ? PT_ROLE_IGNORED : PT_ROLE_INPUT;
  }
  if (!target)
    roles->columns[pt_guess_target(sheet, unfitness)].role = PT_ROLE_TARGET;
  else if (!name_targets(roles, target, error))
    return nullptr;
  guint first = pt_roles_first_target(roles);
  for (guint c = 0; c < sheet->n_columns; c++)
    if (roles->columns[c].role == PT_ROLE_INPUT && pt_guess_sibling_targets(sheet, first, c)) {
      roles->columns[c].role = target ? PT_ROLE_IGNORED : PT_ROLE_TARGET;
      roles->columns[c].reason = _("another target");
    }
  roles->task = task;
  if (task == PT_TASK_GUESS)
    guess_task(roles);
  return g_steal_pointer(&roles);
}

void pt_roles_set(PtRoles *roles, guint column, PtRole role) {
  bool retargets = role == PT_ROLE_TARGET || roles->columns[column].role == PT_ROLE_TARGET;
  for (guint c = 0; role == PT_ROLE_TARGET && c < roles->sheet->n_columns; c++)
    if (roles->columns[c].role == PT_ROLE_TARGET)
      roles->columns[c].role = roles->columns[c].reason ? PT_ROLE_IGNORED : PT_ROLE_INPUT;
  roles->columns[column].role = role;
  if (retargets)
    guess_task(roles);
}

void pt_roles_set_cell(PtRoles *roles, guint row, guint column, double value) {
  g_autoptr(PtSheet) old = roles->sheet;
  roles->sheet = pt_sheet_copy(old);
  roles->keeps_sides = roles->sides != nullptr;
  PtSheetColumn *edited = &roles->sheet->columns[column];
  double *cells = g_new(double, old->n_rows);
  for (guint r = 0; r < old->n_rows; r++)
    cells[r] = r == row ? value : *pt_sheet_cell(edited, r);
  edited->n_missing += (isnan(value) != 0) - (isnan(*pt_sheet_cell(edited, row)) != 0);
  pt_sheet_column_own(edited, cells, old->n_rows);
}

GArray *pt_roles_list_rows(const PtRoles *roles) {
  const PtSheet *sheet = roles->sheet;
  GArray *rows = g_array_sized_new(false, false, sizeof(guint), sheet->n_rows);
  g_autofree guint8 *lacking = g_new0(guint8, sheet->n_rows);
  for (guint c = 0; c < sheet->n_columns; c++)
    for (guint r = 0; roles->columns[c].role == PT_ROLE_TARGET && r < sheet->n_rows; r++)
      lacking[r] |= isnan(*pt_sheet_cell(&sheet->columns[c], r)) != 0;
  for (guint r = 0; r < sheet->n_rows; r++)
    if (!lacking[r])
      g_array_append_val(rows, r);
  return rows;
}

GStrv pt_roles_dup_notes(const PtRoles *roles) {
  const PtSheet *sheet = roles->sheet;
  GPtrArray *notes = g_ptr_array_new();
  g_autoptr(GArray) rows = pt_roles_list_rows(roles);
  guint gaps = 0;
  for (guint i = 0; i < sheet->notes->len; i++)
    g_ptr_array_add(notes, g_strdup(sheet->notes->pdata[i]));
  for (guint c = 0; c < sheet->n_columns; c++) {
    gaps += roles->columns[c].role == PT_ROLE_INPUT ? sheet->columns[c].n_missing : 0;
    if (roles->columns[c].role == PT_ROLE_IGNORED && roles->columns[c].reason)
      g_ptr_array_add(notes,
                      g_strdup_printf(_("“%s” is left out: %s."), sheet->columns[c].column.name,
                                      roles->columns[c].reason));
  }
  if (rows->len < sheet->n_rows)
    g_ptr_array_add(notes, g_strdup_printf(_("Rows left out for lack of a target: %s."),
                                           pt_text_count(sheet->n_rows - rows->len).str));
  if (gaps > 0)
    g_ptr_array_add(
        notes,
        g_strdup_printf(_("Gaps filled with the training rows’ mean or commonest label: %s."),
                        pt_text_count(gaps).str));
  g_ptr_array_add(notes, nullptr);
  return (GStrv)g_ptr_array_free(notes, false);
}
