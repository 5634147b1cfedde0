#include "pt-perceptron.h"

#include "pt-learner.h"

#include <math.h>

void pt_perceptron_settle_ties(const PtLayer *layer, const double *weights,
                               const PtSignals *signals, guint rows) {
  bool hard = pt_layer_is(layer, PT_ACTIVATION_HARD);
  for (guint r = 0; r < rows; r++) {
    const double *input = signals->input + r * signals->input_stride;
    double *net = signals->net + r * layer->stride;
    for (guint j = 0; j < layer->shape.size; j++) {
      if (!hard && (net[j] == 0 || !(fabs(net[j]) < PT_NEAR_KINK)))
        continue;
      double size = fabs(weights[layer->n_inputs * layer->stride + j]);
      for (guint i = 0; i < layer->n_inputs; i++)
        size += fabs(input[i] * weights[i * layer->stride + j]);
      if (fabs(fabs(net[j]) - layer->shape.band) <= PT_ROUNDING * size)
        net[j] = net[j] < 0 ? 0 - layer->shape.band : layer->shape.band;
    }
  }
}

/* A sum that is no short decimal, such as a third, keeps all its digits. */
static double settle(double sum, double term) {
  double size = fabs(sum) + fabs(term);
  if (term == 0 || !(size > 1e-9 && size < 1e12))
    return sum;
  double shift = 1;
  while (size * shift < 1e12)
    shift *= 10;
  double decimal = nearbyint(sum * shift) / shift + 0.0;
  return fabs(decimal - sum) <= PT_ROUNDING * size ? decimal : sum;
}

void pt_perceptron_settle_sums(double *sums, const double *terms, gsize count) {
  for (gsize i = 0; i < count; i++)
    sums[i] = settle(sums[i], terms[i]);
}

bool pt_perceptron_is_mistake(const PtData *data, const PtLayer *layer, double y, double t) {
  if (pt_layer_is(layer, PT_ACTIVATION_HARD))
    return y != t;
  double middle = pt_dividing_output(data, layer->shape.activation);
  return (y >= middle) != (t >= middle);
}

void pt_perceptron_learn(PtLearner *learner, guint rows) {
  const PtLayer *layer = pt_network_output(learner->network);
  const PtPass *pass = learner->pass;
  const PtSignals *signals = &pass->layers[0];
  double *sums = learner->sums;
  if (learner->gathered == 0)
    memset(sums, 0, learner->network->length * sizeof(double));

  for (guint r = 0; r < rows; r++) {
    const double *input = signals->input + r * signals->input_stride;
    for (guint j = 0; j < layer->shape.size; j++) {
      gsize at = r * layer->stride + j;
      bool wrong =
          pt_perceptron_is_mistake(learner->data, layer, signals->output[at], pass->targets[at]);
      double delta = pass->errors[at];
      if (learner->training->rule->follows_target)
        delta = wrong ? pass->targets[at] : 0;
      signals->delta[at] = delta;
      learner->tally->mistaken |= wrong;
      for (guint i = 0; delta != 0 && i <= layer->n_inputs; i++) {
        double term = delta * (i < layer->n_inputs ? input[i] : layer->shape.offset->input);
        double *sum = pt_layer_cell(layer, sums, j, i);
        *sum = settle(*sum + term, term);
      }
    }
  }
}
