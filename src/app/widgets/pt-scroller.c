#include "pt-scroller.h"

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };

typedef struct {
  GtkAdjustment *adjustments[2];
  bool configuring;
} PtScrollerPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_CODE(PtScroller, pt_scroller, GTK_TYPE_WIDGET,
                                 G_ADD_PRIVATE(PtScroller)
                                     G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, nullptr))

static PtScrollerPrivate *private_of(gpointer self) {
  return pt_scroller_get_instance_private(PT_SCROLLER(self));
}

static void scrolled(PtScroller *self) {
  /* Not merely an allocation: new rows ask their ancestors for room, which they may do only while
   * those are being allocated too. */
  if (!private_of(self)->configuring)
    gtk_widget_queue_resize(GTK_WIDGET(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void pt_scroller_get_property(GObject *object, guint id, GValue *value, GParamSpec *) {
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object(value, private_of(object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void pt_scroller_set_property(GObject *object, guint id, const GValue *value, GParamSpec *) {
  if (id > PROP_VADJUSTMENT)
    return;
  GtkAdjustment **slot = &private_of(object)->adjustments[id - PROP_HADJUSTMENT];
  g_clear_object(slot);
  *slot = g_object_ref_sink(g_value_get_object(value) ? g_value_get_object(value)
                                                      : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
  g_signal_connect_object(*slot, "value-changed", G_CALLBACK(scrolled), object, G_CONNECT_SWAPPED);
}

static void pt_scroller_finalize(GObject *object) {
  g_clear_object(&private_of(object)->adjustments[0]);
  g_clear_object(&private_of(object)->adjustments[1]);
  G_OBJECT_CLASS(pt_scroller_parent_class)->finalize(object);
}

static void pt_scroller_class_init(PtScrollerClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = pt_scroller_get_property;
  object_class->set_property = pt_scroller_set_property;
  object_class->finalize = pt_scroller_finalize;
  g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void pt_scroller_init(PtScroller *self) {
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
}

GtkAdjustment *pt_scroller_get_adjustment(gpointer self, GtkOrientation orientation) {
  return private_of(self)->adjustments[orientation];
}

double pt_scroller_configure(gpointer self, GtkOrientation orientation, double length,
                             double page) {
  GtkAdjustment *adjustment = pt_scroller_get_adjustment(self, orientation);
  private_of(self)->configuring = true;
  gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0, MAX(length, page),
                           page / 10, page * 0.9, page);
  private_of(self)->configuring = false;
  return gtk_adjustment_get_value(adjustment);
}
