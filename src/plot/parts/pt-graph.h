/* Where the parts of the network's picture go. A wide layer shows only some of its neurons, and a
 * dense network only its strongest edges. */
#pragma once

#include "pt-scene.h"

enum { PT_GRAPH_HEADING = 38, PT_GRAPH_LEGEND = 22 };

typedef struct {
  guint number, column;
  PtRect box;
} PtNode;

typedef struct {
  PtParameter parameter;
  PtPoint from, to;
  double weight;
  PtRect label; /* empty without one */
} PtEdge;

typedef struct {
  guint first_node, n_nodes, n_hidden; /* neurons that are not drawn */
  double x, gap_y;                     /* where a note on those goes */
} PtGraphColumn;

typedef struct {
  PtGraphColumn columns[PT_MAX_LAYERS + 1];
  GArray *nodes, *edges; /* the weakest edge first */
  bool labelled;         /* there is room for the values of weights and offsets */
  bool named;            /* and for their names and all their decimals */
  bool thinned;          /* weak edges are left out */
  double side_room[2];   /* for the names of inputs and outputs */
} PtGraph;

[[nodiscard]] PtGraph *pt_graph_new(const PtScene *scene, PtRect area);
void pt_graph_free(PtGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtGraph, pt_graph_free)

/* The middle of a column, of which the inputs are 0. */
double pt_graph_column_x(const PtSnapshot *snapshot, const PtView *view, PtRect area, guint column);

static inline const PtNode *pt_graph_node(const PtGraph *graph, guint index) {
  return &g_array_index(graph->nodes, PtNode, index);
}

static inline PtEdge *pt_graph_edge(const PtGraph *graph, guint index) {
  return &g_array_index(graph->edges, PtEdge, index);
}
