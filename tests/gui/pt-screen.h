/* What is on screen, as a screen reader learns it: by AT-SPI's D-Bus interfaces. libatspi is not
 * used, because it can crash when a program that it is reading ends. */
#pragma once

#include <gio/gio.h>

typedef struct {
  char *bus_name, *path;
  char *name, *role, *description;
} PtNode;

void pt_node_free(PtNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtNode, pt_node_free)

/* PtNode: the visible widgets of all windows, each before its children. */
GPtrArray *pt_screen_list(void);
double pt_node_get_value(const PtNode *node);
/* x, y, width and height within its window. */
void pt_node_get_extents(const PtNode *node, int extents[4]);
