#include "pt-evaluator.h"

PtEvaluator *pt_evaluator_new(const PtNetwork *network, const PtData *data) {
  PtEvaluator evaluator = {network, data, pt_pass_new(network, PT_PASS_ROWS)};
  return g_memdup2(&evaluator, sizeof evaluator);
}

void pt_evaluator_free(PtEvaluator *evaluator) {
  pt_pass_free(evaluator->pass);
  g_free(evaluator);
}

void pt_evaluator_load(PtEvaluator *evaluator, guint slot, const double *cells) {
  const PtData *data = evaluator->data;
  pt_data_encode(data, cells, evaluator->pass->inputs + (gsize)slot * data->n_features);
}

void pt_evaluator_run(PtEvaluator *evaluator, guint slots) {
  pt_kernel()->forward(evaluator->network, evaluator->pass, slots);
}

const double *pt_evaluator_outputs(const PtEvaluator *evaluator, guint slot) {
  return pt_pass_outputs(evaluator->pass, pt_network_output(evaluator->network), slot);
}

double pt_evaluator_signal(const PtEvaluator *evaluator, guint slot, guint number) {
  return pt_pass_signal(evaluator->pass, evaluator->network, slot, number);
}

int pt_evaluator_class(const PtEvaluator *evaluator, guint slot, guint which) {
  const PtActivation *activation = pt_network_output(evaluator->network)->shape.activation;
  return pt_predicted_class(evaluator->data, activation, pt_evaluator_outputs(evaluator, slot),
                            which);
}

double pt_evaluator_value(const PtEvaluator *evaluator, guint slot, guint output) {
  return pt_scale_undo(evaluator->data->target_scales[output],
                       pt_evaluator_outputs(evaluator, slot)[output]);
}
