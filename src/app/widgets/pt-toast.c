#include "pt-toast.h"

enum { LEAST_MS = 2000, MS_PER_CHARACTER = 50 };

struct _PtToast {
  AdwBin parent;
  GtkRevealer *revealer;
  GtkLabel *label;
  guint timer;
};

G_DEFINE_FINAL_TYPE(PtToast, pt_toast, ADW_TYPE_BIN)

static gboolean hide(gpointer data) {
  PT_TOAST(data)->timer = 0;
  gtk_revealer_set_reveal_child(PT_TOAST(data)->revealer, false);
  return G_SOURCE_REMOVE;
}

void pt_toast_show(PtToast *self, const char *message) {
  gtk_label_set_text(self->label, message);
  gtk_revealer_set_reveal_child(self->revealer, true);
  g_clear_handle_id(&self->timer, g_source_remove);
  self->timer =
      g_timeout_add(LEAST_MS + MS_PER_CHARACTER * MIN(g_utf8_strlen(message, -1), 200), hide, self);
}

static void pt_toast_dispose(GObject *object) {
  g_clear_handle_id(&PT_TOAST(object)->timer, g_source_remove);
  G_OBJECT_CLASS(pt_toast_parent_class)->dispose(object);
}

static void pt_toast_class_init(PtToastClass *class) {
  G_OBJECT_CLASS(class)->dispose = pt_toast_dispose;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_ALERT);
}

static void pt_toast_init(PtToast *self) {
  self->label =
      g_object_new(GTK_TYPE_LABEL, "wrap", true, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "max-width-chars", 80, "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END, nullptr);
  self->revealer = g_object_new(GTK_TYPE_REVEALER, "child", self->label, "transition-type",
                                GTK_REVEALER_TRANSITION_TYPE_CROSSFADE, nullptr);
  gtk_widget_add_css_class(GTK_WIDGET(self->label), "toast");
  g_object_set(self, "child", self->revealer, "can-target", false, nullptr);
}
