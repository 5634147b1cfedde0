/* All unsaved work. A click opens a piece, and those that are marked go when the dialog closes. */
#include "pt-prompts.h"

#include "pt-dialogs.h"
#include "pt-drafts.h"
#include "pt-widgets.h"

static void open_row(GtkWindow *dialog, GtkListBoxRow *row) {
  gtk_widget_activate_action(GTK_WIDGET(gtk_window_get_transient_for(dialog)), "win.open-draft",
                             "s", g_object_get_data(G_OBJECT(row), "id"));
  gtk_window_close(dialog);
}

static void mark_row(GtkToggleButton *button, GtkListBoxRow *row) {
  bool marked = gtk_toggle_button_get_active(button);
  gtk_list_box_row_set_activatable(row, !marked);
  pt_widget_set_class(row, "discarded", marked);
}

static gboolean discard_marked(GtkListBox *list) {
  GtkListBoxRow *row = nullptr;
  for (int i = 0; (row = gtk_list_box_get_row_at_index(list, i)); i++)
    if (!gtk_list_box_row_get_activatable(row))
      pt_drafts_discard(g_object_get_data(G_OBJECT(row), "id"));
  return false;
}

static GtkWidget *new_row(const PtDraft *draft) {
  g_autofree char *title = g_markup_escape_text(draft->title, -1),
                  *name = g_strdup_printf(_("Discard %s"), draft->title);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "title-lines", 1, "subtitle",
                                pt_draft_describe_time(draft).str, "activatable", true, nullptr);
  GtkWidget *discard = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "user-trash-symbolic",
                                    "has-frame", false, "valign", GTK_ALIGN_CENTER, "tooltip-text",
                                    _("Discard when this list closes"), nullptr);
  pt_widget_name(discard, name);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), discard);
  g_signal_connect(discard, "toggled", G_CALLBACK(mark_row), row);
  g_object_set_data_full(G_OBJECT(row), "id", g_strdup(draft->id), g_free);
  return row;
}

void pt_drafts_dialog_show(GtkWindow *parent) {
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(PT_UI("drafts-dialog"));
  GtkWindow *dialog = GTK_WINDOW(gtk_builder_get_object(builder, "dialog"));
  GtkListBox *list = GTK_LIST_BOX(gtk_builder_get_object(builder, "list"));
  g_autoptr(GArray) drafts = pt_drafts_list();
  for (guint i = 0; i < drafts->len; i++)
    gtk_list_box_append(list, new_row(&g_array_index(drafts, PtDraft, i)));
  g_signal_connect_swapped(list, "row-activated", G_CALLBACK(open_row), dialog);
  g_signal_connect_swapped(dialog, "close-request", G_CALLBACK(discard_marked), list);
  gtk_window_set_transient_for(dialog, parent);
  gtk_window_present(dialog);
}
