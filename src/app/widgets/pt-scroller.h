/* The base of widgets that scroll through far more than they could ever lay out. A subclass calls
 * pt_scroller_configure() when it is allocated, and is allocated again after each scroll. */
#pragma once

#include <gtk/gtk.h>

#define PT_TYPE_SCROLLER (pt_scroller_get_type())
G_DECLARE_DERIVABLE_TYPE(PtScroller, pt_scroller, PT, SCROLLER, GtkWidget)

struct _PtScrollerClass {
  GtkWidgetClass parent;
};

GtkAdjustment *pt_scroller_get_adjustment(gpointer self, GtkOrientation orientation);
/* Returns how far it is scrolled. */
double pt_scroller_configure(gpointer self, GtkOrientation orientation, double length, double page);
