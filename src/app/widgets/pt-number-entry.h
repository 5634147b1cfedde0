/* An entry for a number that may change by itself. Signal: "entered", with the new number, on Enter
 * or on leaving. */
#pragma once

#include <gtk/gtk.h>

#define PT_TYPE_NUMBER_ENTRY (pt_number_entry_get_type())
G_DECLARE_FINAL_TYPE(PtNumberEntry, pt_number_entry, PT, NUMBER_ENTRY, GtkEntry)

/* @zero is a word that stands for 0, or NULL. */
[[nodiscard]] GtkWidget *pt_number_entry_new(int width, const char *zero);
/* Does not disturb someone who is typing, unless it is to @overwrite. */
void pt_number_entry_show(PtNumberEntry *self, const char *text, bool overwrite);

/* Takes back what is being typed; false if nothing is. */
bool pt_number_entry_revert(PtNumberEntry *self);
