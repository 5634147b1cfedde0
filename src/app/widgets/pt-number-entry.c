#include "pt-number-entry.h"

#include "pt-widgets.h"
#include "pt-workspace.h"

struct _PtNumberEntry {
  GtkEntry parent;
  const char *zero;
  GtkEventControllerFocus *focus;
  char *shown;
  bool had_focus; /* before the latest click */
};

G_DEFINE_FINAL_TYPE(PtNumberEntry, pt_number_entry, GTK_TYPE_ENTRY)

static guint entered_signal;

static bool is_edited(PtNumberEntry *self) {
  return g_strcmp0(gtk_editable_get_text(GTK_EDITABLE(self)), self->shown) != 0;
}

static void commit(PtNumberEntry *self) {
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self))));
  double value = 0;
  if (!self->shown || !is_edited(self) || !gtk_widget_get_root(GTK_WIDGET(self)))
    return;
  if ((self->zero && g_ascii_strcasecmp(text, self->zero) == 0) ||
      pt_text_to_number(text, &value)) {
    g_free(self->shown);
    self->shown = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self)));
    g_signal_emit(self, entered_signal, 0, value);
  } else {
    pt_workspace_notice(pt_workspace_of(self), _("“%s” is not a number"), text);
    gtk_editable_set_text(GTK_EDITABLE(self), self->shown);
  }
}

/* Gives the keys back to the window, so that Space runs again. */
static void finish(PtNumberEntry *self) {
  commit(self);
  gtk_editable_select_region(GTK_EDITABLE(self), 0, 0);
  gtk_widget_activate_action(GTK_WIDGET(self), "win.release-focus", nullptr);
}

static gboolean select_all(gpointer self) {
  if (!is_edited(self) && !gtk_editable_get_selection_bounds(self, nullptr, nullptr))
    gtk_editable_select_region(self, 0, -1);
  return G_SOURCE_REMOVE;
}

/* After the click that brings the focus, and has placed its cursor, typing replaces the number. */
static gboolean watch_button(PtNumberEntry *self, GdkEvent *event) {
  if (gdk_event_get_event_type(event) == GDK_BUTTON_PRESS)
    self->had_focus = gtk_event_controller_focus_contains_focus(self->focus);
  if (gdk_event_get_event_type(event) == GDK_BUTTON_RELEASE && !self->had_focus)
    g_idle_add_full(G_PRIORITY_HIGH, select_all, g_object_ref(self), g_object_unref);
  return false;
}

static void pt_number_entry_finalize(GObject *object) {
  g_free(PT_NUMBER_ENTRY(object)->shown);
  G_OBJECT_CLASS(pt_number_entry_parent_class)->finalize(object);
}

static void pt_number_entry_class_init(PtNumberEntryClass *class) {
  G_OBJECT_CLASS(class)->finalize = pt_number_entry_finalize;
  entered_signal = g_signal_new("entered", PT_TYPE_NUMBER_ENTRY, G_SIGNAL_RUN_LAST, 0, nullptr,
                                nullptr, nullptr, G_TYPE_NONE, 1, G_TYPE_DOUBLE);
}

static void pt_number_entry_init(PtNumberEntry *self) {
  self->focus =
      pt_widget_listen(self, gtk_event_controller_focus_new(), "leave", G_CALLBACK(commit), self);
  gtk_event_controller_set_propagation_phase(
      pt_widget_listen(self, gtk_event_controller_legacy_new(), "event", G_CALLBACK(watch_button),
                       self),
      GTK_PHASE_CAPTURE);
  g_signal_connect(self, "activate", G_CALLBACK(finish), nullptr);
  gtk_widget_add_css_class(GTK_WIDGET(self), "numeric");
}

GtkWidget *pt_number_entry_new(int width, const char *zero) {
  PtNumberEntry *self =
      g_object_new(PT_TYPE_NUMBER_ENTRY, "width-chars", width, "max-width-chars", width, "xalign",
                   1.0F, "enable-undo", false, "valign", GTK_ALIGN_CENTER, nullptr);
  self->zero = zero;
  return GTK_WIDGET(self);
}

void pt_number_entry_show(PtNumberEntry *self, const char *text, bool overwrite) {
  bool typing = gtk_event_controller_focus_contains_focus(self->focus) &&
                (is_edited(self) ||
                 (gtk_editable_get_selection_bounds(GTK_EDITABLE(self), nullptr, nullptr) &&
                  pt_workspace_get_report(pt_workspace_of(self))->running));
  if (typing && !overwrite)
    return;
  g_free(self->shown);
  self->shown = g_strdup(text);
  if (is_edited(self))
    gtk_editable_set_text(GTK_EDITABLE(self), text);
}

bool pt_number_entry_revert(PtNumberEntry *self) {
  bool edited = self->shown && is_edited(self);
  if (edited) {
    gtk_editable_set_text(GTK_EDITABLE(self), self->shown);
    gtk_editable_select_region(GTK_EDITABLE(self), 0, -1);
  }
  return edited;
}
