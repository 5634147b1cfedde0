/* Every optimiser: how the direction of descent becomes the change Δw. */
#include "pt-error.h"
#include "pt-kernel.h"
#include "pt-vector.h"

#define ADAM_MEAN_DECAY 0.9
#define ADAM_SQUARE_DECAY 0.999
#define RMSPROP_DECAY 0.99
#define EPSILON 1e-8

ALWAYS_INLINE Vector update_mean(double *mean, double decay, Vector sample) {
  Vector updated = multiply_add(splat(decay), load(mean), (1 - decay) * sample);
  store(mean, updated);
  return updated;
}

static void sgd(const PtUpdate *update) {
  const PtUpdate u = *update;
  for (gsize i = 0; i < u.count; i += LANES)
    store(u.change + i,
          multiply_add(splat(u.rate), load(u.descent + i), u.momentum * load(u.change + i)));
}

static void adam(const PtUpdate *update) {
  const PtUpdate u = *update;
  double rate = u.rate / u.corrections[0], unbias = 1 / u.corrections[1];
  for (gsize i = 0; i < u.count; i += LANES) {
    Vector g = -load(u.descent + i);
    Vector mean = update_mean(u.means[0] + i, ADAM_MEAN_DECAY, g);
    Vector square = update_mean(u.means[1] + i, ADAM_SQUARE_DECAY, g * g);
    store(u.change + i, -rate * mean / (square_root(square * unbias) + EPSILON));
  }
}

static void rmsprop(const PtUpdate *update) {
  const PtUpdate u = *update;
  for (gsize i = 0; i < u.count; i += LANES) {
    Vector g = -load(u.descent + i);
    Vector square = update_mean(u.means[0] + i, RMSPROP_DECAY, g * g);
    store(u.change + i, -u.rate * g / (square_root(square) + EPSILON));
  }
}

/* clang-format off */
static const PtOptimizer optimizers[] = {
  {{"sgd", N_("Gradient descent")}, 0, {{NULL}}, "-{rate}*{g}", sgd},
  {{"adam", N_("Adam")}, 2,
   {{"m", ADAM_MEAN_DECAY, "0.9*{old} + 0.1*{g}"},
    {"v", ADAM_SQUARE_DECAY, "0.999*{old} + 0.001*{g}^"}},
   "-{rate}*({1}/{c1})/(sqrt({2}/{c2}) + 1e-8)", adam},
  {{"rmsprop", N_("RMSProp")}, 1,
   {{"v", RMSPROP_DECAY, "0.99*{old} + 0.01*{g}^"}},
   "-{rate}*{g}/(sqrt({1}) + 1e-8)", rmsprop},
};
/* clang-format on */

const PtChoices PT_BUILT(pt_optimizers) = PT_CHOICES(optimizers);
