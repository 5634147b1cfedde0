#include "pt-graph.h"

enum {
  MAX_NODES = 16,
  LEAST_PITCH = 21,
  LARGEST_NODE = 58,
  MAX_EDGES = 200,
  MAX_LABELS = 48,
  MAX_NAMED = 12,
  LABEL_HEIGHT = 18,
  PLACES = 40
};

static double name_room(const PtSnapshot *snapshot, const PtView *view, PtRect area, bool outputs) {
  /* On screen, the room for a target and an error is kept, so that stepping moves nothing. */
  bool signals = view->graph.has_layer_controls || pt_focus_record(&view->focus, snapshot);
  const PtData *data = snapshot->data;
  glong longest =
      outputs && signals && pt_network_count_parameters(snapshot->network) <= 60 ? 11 : 2;
  for (guint i = 0; i < MIN(outputs ? data->n_outputs : data->n_features, MAX_NODES); i++)
    longest =
        MAX(longest,
            g_utf8_strlen(outputs ? pt_data_output_name(data, i) : data->features[i].name, -1));
  return fmin(6.6 * (double)longest + 10, area.width * 0.19);
}

static double node_room(const PtSnapshot *snapshot, PtRect area) {
  return fmin(LARGEST_NODE, area.width * 0.33 / (snapshot->network->n_layers + 1));
}

double pt_graph_column_x(const PtSnapshot *snapshot, const PtView *view, PtRect area,
                         guint column) {
  guint gaps = snapshot->network->n_layers;
  double half = node_room(snapshot, area) / 2, left = name_room(snapshot, view, area, false) + half;
  double room = area.width - left - name_room(snapshot, view, area, true) - half,
         width = fmin(room, 330.0 * gaps);
  return round(area.x + left + (room - width) / 2 + width * column / gaps);
}

static guint column_size(const PtNetwork *network, guint column) {
  return column ? network->layers[column - 1].shape.size : network->n_inputs;
}

/* The place in @column of the neuron that the selection is or touches; 0 for none. */
static guint selected_in(const PtScene *scene, guint column, guint first) {
  PtSpot spot = scene->view.focus.selected;
  guint place = spot.kind == PT_SPOT_NEURON ? spot.number - first : 0;
  if (spot.kind == PT_SPOT_PARAMETER && column - spot.parameter.layer <= 1)
    place = column == spot.parameter.layer ? spot.parameter.input : spot.parameter.neuron;
  return place < column_size(scene->snapshot->network, column) ? place : 0;
}

static void place_nodes(PtGraph *graph, const PtScene *scene, PtRect area, guint column,
                        guint slots, double size) {
  const PtNetwork *network = scene->snapshot->network;
  guint count = column_size(network, column),
        first = column ? network->layers[column - 1].first_neuron : 1;
  guint shown = count > slots ? slots - 1 : count, used = MIN(count, slots),
        chosen = selected_in(scene, column, first);
  double pitch = fmin(area.height / used, graph->labelled ? 190 : size * 1.9),
         top = area.y + (area.height - pitch * (used - 1)) / 2;
  PtGraphColumn *own = &graph->columns[column];
  *own = (PtGraphColumn){graph->nodes->len, shown, count - shown,
                         pt_graph_column_x(scene->snapshot, &scene->view, area, column),
                         top + pitch * shown};
  for (guint i = 0; i < shown; i++) {
    PtNode node = {first + (i + 1 == shown && chosen > i ? chosen : i), column,
                   pt_rect_around((PtPoint){own->x, round(top + pitch * i)}, size, size)};
    g_array_append_val(graph->nodes, node);
  }
}

static int compare_strength(gconstpointer a, gconstpointer b) {
  double difference = fabs(((const PtEdge *)a)->weight) - fabs(((const PtEdge *)b)->weight);
  return (difference > 0) - (difference < 0);
}

static void add_edges(PtGraph *graph, const PtNetwork *network, const PtLayer *layer) {
  const PtGraphColumn *left = &graph->columns[layer->index], *right = left + 1;
  for (guint j = 0; j < right->n_nodes; j++)
    for (guint i = 0; i < left->n_nodes; i++) {
      const PtNode *from = pt_graph_node(graph, left->first_node + i),
                   *to = pt_graph_node(graph, right->first_node + j);
      PtEdge edge = {.parameter = {layer->index, to->number - layer->first_neuron,
                                   from->number - pt_layer_source(layer, 0)},
                     .from = pt_rect_centre(from->box),
                     .to = pt_rect_centre(to->box)};
      /* The ends lie under the neurons, spread a little so that they can be told apart. */
      edge.from =
          (PtPoint){edge.from.x + from->box.width * 0.35,
                    edge.from.y + from->box.height * 0.3 * ((j + 0.5) / right->n_nodes - 0.5)};
      edge.to = (PtPoint){edge.to.x - to->box.width * 0.35,
                          edge.to.y + to->box.height * 0.3 * ((i + 0.5) / left->n_nodes - 0.5)};
      edge.weight = pt_network_get(network, edge.parameter);
      g_array_append_val(graph->edges, edge);
    }
}

/* Infinite where the label would touch another or a neuron; else the lower, the clearer it is which
 * edge the label belongs to. */
static double cost_of_label(const PtGraph *graph, const PtEdge *edge, PtRect label) {
  double cost = 0;
  for (guint n = 0; n < graph->nodes->len; n++) {
    PtRect box = pt_graph_node(graph, n)->box;
    double captions = graph->named ? 76 : 62;
    if (pt_rect_overlaps(label, pt_rect_grow(box, 3)) ||
        (pt_graph_node(graph, n)->column > 0 &&
         pt_rect_overlaps(label, pt_rect_around(pt_rect_centre(box), captions, box.height + 38))))
      return INFINITY;
  }
  for (guint e = 0; e < graph->edges->len; e++) {
    const PtEdge *other = pt_graph_edge(graph, e);
    if (other == edge || other->parameter.layer != edge->parameter.layer)
      continue;
    if (other->label.width > 0 && pt_rect_overlaps(pt_rect_grow(label, 1), other->label))
      return INFINITY;
    /* The label is wide, so its ends count as well as its middle. */
    for (int k = 1; k <= 3; k++)
      cost += fmax(0, 1.6 * LABEL_HEIGHT -
                          pt_distance_to_line((PtPoint){label.x + label.width * (k * 0.35 - 0.2),
                                                        pt_rect_centre(label).y},
                                              other->from, other->to));
  }
  return cost;
}

/* Labels have a fixed size, so that they stay where they are while their values change.
 * Returns whether all of them found room. */
static bool place_labels(PtGraph *graph, int decimals) {
  bool all = true;
  for (guint e = 0; e < graph->edges->len; e++)
    pt_graph_edge(graph, e)->label = (PtRect){};
  double width = graph->named ? 60 + 7 * decimals : 42;
  for (guint e = 0; e < graph->edges->len; e++) {
    PtEdge *edge = pt_graph_edge(graph, e);
    PtRect best = {};
    double least = INFINITY;
    for (int k = 1; k < PLACES; k++) {
      PtRect label = pt_rect_around(pt_point_between(edge->from, edge->to, (double)k / PLACES),
                                    width, LABEL_HEIGHT);
      double cost = cost_of_label(graph, edge, label) + 4 * fabs((double)k / PLACES - 0.51);
      best = cost < least ? label : best;
      least = fmin(least, cost);
    }
    edge->label = best;
    all &= best.width > 0;
  }
  return all;
}

PtGraph *pt_graph_new(const PtScene *scene, PtRect area) {
  const PtNetwork *network = scene->snapshot->network;
  PtGraph *graph = g_new0(PtGraph, 1);
  guint tallest = 1, weights = 0;
  area.y += PT_GRAPH_HEADING;
  area.height = fmax(area.height - PT_GRAPH_HEADING - PT_GRAPH_LEGEND, 20);
  for (guint column = 0; column <= network->n_layers; column++) {
    tallest = MAX(tallest, column_size(network, column));
    weights += column ? column_size(network, column) * column_size(network, column - 1) : 0;
  }
  guint slots = (guint)CLAMP(area.height / LEAST_PITCH, 3, MAX_NODES);
  double pitch = area.height / MIN(tallest, slots);
  double span = pt_graph_column_x(scene->snapshot, &scene->view, area, 1) -
                pt_graph_column_x(scene->snapshot, &scene->view, area, 0);
  graph->labelled = weights <= MAX_LABELS && pitch >= 66 && span >= 100 + 4 * weights;
  graph->named = graph->labelled && weights <= MAX_NAMED && span >= 180 && pitch >= 75;
  double size =
      2 *
      floor(fmin(node_room(scene->snapshot, area), graph->labelled ? pitch - 40 : pitch * 0.8) / 2);
  graph->nodes = g_array_new(false, false, sizeof(PtNode));
  graph->edges = g_array_new(false, false, sizeof(PtEdge));
  for (guint column = 0; column <= network->n_layers; column++)
    place_nodes(graph, scene, area, column, slots, MAX(size, 4));
  graph->side_room[0] = graph->columns[0].x - size / 2 - area.x - 7;
  graph->side_room[1] = area.x + area.width - graph->columns[network->n_layers].x - size / 2 - 7;
  for (guint l = 0; l < network->n_layers; l++)
    add_edges(graph, network, &network->layers[l]);
  graph->named = graph->named && place_labels(graph, scene->view.focus.decimals);
  if (graph->labelled && !graph->named)
    place_labels(graph, scene->view.focus.decimals);
  g_array_sort(graph->edges, compare_strength);
  graph->thinned = graph->edges->len > MAX_EDGES;
  if (graph->thinned)
    g_array_remove_range(graph->edges, 0, graph->edges->len - MAX_EDGES);
  return graph;
}

void pt_graph_free(PtGraph *graph) {
  g_array_unref(graph->nodes);
  g_array_unref(graph->edges);
  g_free(graph);
}
