/* What neurons and weights are called. Neurons are numbered from 1, inputs first. */
#pragma once

#include "pt-network.h"
#include "pt-text.h"

/* A thing that can be pointed at, and is then lit in every view. */
typedef struct {
  enum { PT_SPOT_NONE, PT_SPOT_PARAMETER, PT_SPOT_NEURON, PT_SPOT_ROW } kind;
  PtParameter parameter;
  guint number; /* of a neuron or input, or a row of the data */
} PtSpot;

static inline PtSpot pt_spot_parameter(PtParameter parameter) {
  return (PtSpot){PT_SPOT_PARAMETER, parameter};
}

static inline PtSpot pt_spot_neuron(guint number) {
  return (PtSpot){PT_SPOT_NEURON, .number = number};
}

static inline gboolean pt_spot_equal(PtSpot a, PtSpot b) {
  return a.kind == b.kind && a.number == b.number && pt_parameter_equal(a.parameter, b.parameter);
}

/* The neuron of @layer that @spot is or leads to; the first if it lies elsewhere. */
guint pt_spot_neuron_in(PtSpot spot, const PtLayer *layer);

/* The number of the neuron or input that feeds @layer at @input. */
static inline guint pt_layer_source(const PtLayer *layer, guint input) {
  return layer->first_neuron - layer->n_inputs + input;
}

/* "35", or "3,12" where digits would be ambiguous; for an offset, its neuron's number. */
PtText pt_parameter_index(const PtNetwork *network, PtParameter parameter);
/* "w₃₅", "θ₅" */
PtText pt_parameter_symbol(const PtNetwork *network, PtParameter parameter);
/* "w35", "w3_12", "theta5" */
PtText pt_parameter_ascii(const PtNetwork *network, PtParameter parameter);
/* "w13, from x1 to neuron 3" */
char *pt_parameter_describe(const PtNetwork *network, PtParameter parameter);

/* "y₃" */
PtText pt_numbered_symbol(const char *letter, guint number);
/* A column's name as shown: "x1" becomes "x₁", and any other name stays as it is. */
char *pt_display_name(const char *name);
