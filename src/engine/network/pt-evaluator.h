/* Asks a network about rows in the table's own units: for predictions, plots and heat maps. */
#pragma once

#include "pt-pass.h"

typedef struct {
  const PtNetwork *network;
  const PtData *data;
  PtPass *pass;
} PtEvaluator;

/* Borrows its arguments. */
[[nodiscard]] PtEvaluator *pt_evaluator_new(const PtNetwork *network, const PtData *data);
void pt_evaluator_free(PtEvaluator *evaluator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtEvaluator, pt_evaluator_free)

/* Fill up to PT_PASS_ROWS slots with the input cells of rows, run, and then read each slot. */
void pt_evaluator_load(PtEvaluator *evaluator, guint slot, const double *cells);
void pt_evaluator_run(PtEvaluator *evaluator, guint slots);
const double *pt_evaluator_outputs(const PtEvaluator *evaluator, guint slot);
/* The value of any neuron or input, by its number. */
double pt_evaluator_signal(const PtEvaluator *evaluator, guint slot, guint number);
/* See pt_predicted_class(). */
int pt_evaluator_class(const PtEvaluator *evaluator, guint slot, guint which);
/* An output in the target's units. */
double pt_evaluator_value(const PtEvaluator *evaluator, guint slot, guint output);
