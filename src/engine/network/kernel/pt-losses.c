/* Every loss: its value summed over rows and outputs, and the output deltas it leads to. */
#include "pt-pass.h"
#include "pt-vector.h"

#include <math.h>

ALWAYS_INLINE void add_up_squares(const PtLayer *layer, const PtPass *pass, guint rows,
                                  double factor, double *sum) {
  const double *error = pass->errors;
  double total = *sum;
  for (guint r = 0; r < rows; r++, error += layer->stride)
    for (guint j = 0; j < layer->shape.size; j++)
      total += factor * error[j] * error[j];
  *sum = total;
}

static void half_squared(const PtLayer *layer, const PtPass *pass, guint rows, double *sum) {
  add_up_squares(layer, pass, rows, 0.5, sum);
}

static void half_squared_deltas(const PtLayer *layer, PtPass *pass, guint rows) {
  layer->shape.activation->chain(layer, &pass->layers[layer->index], pass->errors, rows);
}

static void squared(const PtLayer *layer, const PtPass *pass, guint rows, double *sum) {
  add_up_squares(layer, pass, rows, 1, sum);
}

static void squared_deltas(const PtLayer *layer, PtPass *pass, guint rows) {
  const PtSignals *out = &pass->layers[layer->index];
  for (gsize i = 0, count = rows * layer->stride; i < count; i += LANES)
    store(out->delta + i, 2 * load(pass->errors + i));
  layer->shape.activation->chain(layer, out, out->delta, rows);
}

/* Both forms take the logarithm of the largest probability only, and get the others from the nets,
 * so a confident mistake costs a finite amount. */
static double joint_entropy(const double *net, const double *y, const double *t, guint count) {
  guint top = 0;
  for (guint j = 1; j < count; j++)
    top = net[j] > net[top] ? j : top;
  double log_top = log(y[top]), entropy = 0;
  for (guint j = 0; j < count; j++)
    entropy += t[j] * (net[top] - net[j] - log_top);
  return entropy;
}

static double separate_entropy(const double *net, const double *y, const double *t, guint count) {
  double entropy = 0;
  for (guint j = 0; j < count; j++)
    entropy += MAX(net[j], 0) - t[j] * net[j] - log(MAX(y[j], 1 - y[j]));
  return entropy;
}

static void cross_entropy(const PtLayer *layer, const PtPass *pass, guint rows, double *sum) {
  const PtSignals *out = &pass->layers[layer->index];
  bool joint = pt_layer_is(layer, PT_ACTIVATION_JOINT);
  for (gsize i = 0; i < rows * layer->stride; i += layer->stride)
    *sum += (joint ? joint_entropy : separate_entropy)(out->net + i, out->output + i,
                                                       pass->targets + i, layer->shape.size);
}

static void cross_entropy_deltas(const PtLayer *layer, PtPass *pass, guint rows) {
  for (gsize i = 0, count = rows * layer->stride; i < count; i += LANES)
    store(pass->layers[layer->index].delta + i, load(pass->errors + i));
}

static const PtLoss losses[] = {
    {{"half-squared", N_("½ squared error")}, false, "{e}", 1, half_squared, half_squared_deltas},
    {{"squared", N_("Squared error")}, false, "2*{e}", 2, squared, squared_deltas},
    {{"cross-entropy", N_("Cross-entropy")}, true, "{e}", 1, cross_entropy, cross_entropy_deltas},
};

const PtChoices PT_BUILT(pt_losses) = PT_CHOICES(losses);
