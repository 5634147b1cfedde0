/* Tables of alternatives: activations, losses, optimisers and the like. Each entry starts with a
 * PtChoice, which lets the file format, the menus and the help list any table in the same way. */
#pragma once

#include <glib.h>

typedef struct {
  const char *name;  /* in files */
  const char *label; /* for people, untranslated */
} PtChoice;

typedef struct {
  gconstpointer entries;
  gsize entry_size;
  guint count;
} PtChoices;

#define PT_CHOICES(array) {(array), sizeof(array)[0], G_N_ELEMENTS(array)}

static inline gconstpointer pt_choices_get(const PtChoices *choices, guint index) {
  return (const char *)choices->entries + index * choices->entry_size;
}

static inline const char *pt_choices_name(const PtChoices *choices, guint index) {
  return ((const PtChoice *)pt_choices_get(choices, index))->name;
}

/* Untranslated. */
static inline const char *pt_choices_label(const PtChoices *choices, guint index) {
  return ((const PtChoice *)pt_choices_get(choices, index))->label;
}

static inline guint pt_choices_index(const PtChoices *choices, gconstpointer entry) {
  return (guint)(((const char *)entry - (const char *)choices->entries) / choices->entry_size);
}

/* The entry called @name in any letter case, or NULL with an error that lists the names. */
gconstpointer pt_choices_find(const PtChoices *choices, const char *name, GError **error);
