#include "pt-choice.h"

#include "pt-error.h"

gconstpointer pt_choices_find(const PtChoices *choices, const char *name, GError **error) {
  g_autoptr(GString) names = g_string_new(nullptr);
  for (guint i = 0; i < choices->count; i++) {
    const PtChoice *choice = pt_choices_get(choices, i);
    if (g_ascii_strcasecmp(choice->name, name) == 0)
      return choice;
    g_string_append_printf(names, "%s%s", i ? ", " : "", choice->name);
  }
  pt_set_error(error, _("“%s” is not one of %s"), name, names->str);
  return nullptr;
}
