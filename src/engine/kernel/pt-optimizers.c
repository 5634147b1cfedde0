/* Every optimiser: how the direction of descent becomes the change Δw. */
#include "pt-network.h"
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

/* Makes a table entry's function out of name(update, i), which gives Δw from slot i on. */
#define DEFINE_OPTIMIZER(name) \
  static gboolean name##_step(const PtUpdate *update, gsize start, gsize end) { \
    const PtUpdate u = *update; \
    Mask bounded = ~(Mask){0}; \
    for (gsize i = start; i < end; i += LANES) { \
      Vector change = name(&u, i), weight = load(u.weights + i) + change; \
      store(u.change + i, change); \
      store(u.weights + i, weight); \
      bounded &= magnitude(weight) < PT_WEIGHT_LIMIT; \
    } \
    return all_of(bounded); \
  }

ALWAYS_INLINE Vector sgd(const PtUpdate *u, gsize i) {
  return multiply_add(splat(u->rate), load(u->descent + i), u->momentum * load(u->change + i));
}

ALWAYS_INLINE Vector adam(const PtUpdate *u, gsize i) {
  double rate = u->rate / u->corrections[0], unbias = 1 / u->corrections[1];
  Vector g = -load(u->descent + i);
  Vector mean = update_mean(u->means[0] + i, ADAM_MEAN_DECAY, g);
  Vector square = update_mean(u->means[1] + i, ADAM_SQUARE_DECAY, g * g);
  return -rate * mean / (square_root(square * unbias) + EPSILON);
}

ALWAYS_INLINE Vector rmsprop(const PtUpdate *u, gsize i) {
  Vector g = -load(u->descent + i);
  Vector square = update_mean(u->means[0] + i, RMSPROP_DECAY, g * g);
  return -u->rate * g / (square_root(square) + EPSILON);
}

DEFINE_OPTIMIZER(sgd)
DEFINE_OPTIMIZER(adam)
DEFINE_OPTIMIZER(rmsprop)

/* clang-format off */
static const PtOptimizer optimizers[] = {
  {{"sgd", N_("Gradient descent")}, 0, {{NULL}}, "-{rate}*{g}", sgd_step},
  {{"adam", N_("Adam")}, 2,
   {{"m", ADAM_MEAN_DECAY, "0.9*{old} + 0.1*{g}"},
    {"v", ADAM_SQUARE_DECAY, "0.999*{old} + 0.001*{g}^"}},
   "-{rate}*({1}/{c1})/(sqrt({2}/{c2}) + 1e-8)", adam_step},
  {{"rmsprop", N_("RMSProp")}, 1,
   {{"v", RMSPROP_DECAY, "0.99*{old} + 0.01*{g}^"}},
   "-{rate}*{g}/(sqrt({1}) + 1e-8)", rmsprop_step},
};
/* clang-format on */

const PtChoices PT_BUILT(pt_optimizers) = PT_CHOICES(optimizers);
