/* What is on screen, as a screen reader learns it: by AT-SPI's D-Bus interfaces. libatspi is not
 * used, because it can crash when a program that it is reading ends. */
#pragma once

#include <gio/gio.h>

typedef struct {
  char *bus_name, *path, *name;
} PtNode;

void pt_node_free(PtNode *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtNode, pt_node_free)

typedef bool (*PtNodeTest)(const PtNode *node, gpointer data);

/* The first visible widget of any window that passes @test, each before its children; or NULL. */
PtNode *pt_screen_find(PtNodeTest test, gpointer data);
bool pt_node_is_visible(const PtNode *node);
char *pt_node_dup_role(const PtNode *node);
char *pt_node_dup_description(const PtNode *node);
double pt_node_get_value(const PtNode *node);
/* x, y, width and height within its window. */
void pt_node_get_extents(const PtNode *node, int extents[4]);
