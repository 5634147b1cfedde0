/* The arithmetic of a network. kernel/ is compiled once per instruction set, and pt_kernel() is the
 * best build for this processor. Every sum keeps its order in each build and however the rows are
 * grouped, so builds with fused multiply-add agree to the bit.
 *
 * The formulas in the tables are templates for the arithmetic panel; see pt-formula.h. */
#pragma once

#include "pt-choice.h"

typedef struct PtData PtData;
typedef struct PtLayer PtLayer;
typedef struct PtLearner PtLearner;
typedef struct PtNetwork PtNetwork;
typedef struct PtPass PtPass;
typedef struct PtSignals PtSignals;

enum { PT_MAX_LANES = 8 };

typedef enum {
  PT_ACTIVATION_HARD = 1 << 0,        /* jumps at zero and has no slope */
  PT_ACTIVATION_HAS_BAND = 1 << 1,    /* can be undecided near zero */
  PT_ACTIVATION_JOINT = 1 << 2,       /* each output depends on all the layer's nets */
  PT_ACTIVATION_PROBABILITY = 1 << 3, /* suits cross-entropy */
  PT_ACTIVATION_SPARSE = 1 << 4,      /* its outputs and deltas are often 0 */
  PT_ACTIVATION_KINKED = 1 << 5,      /* its slope jumps at zero */
} PtActivationFlags;

typedef struct {
  PtChoice choice;
  PtActivationFlags flags;
  double low, high;       /* the range of outputs */
  const char *definition; /* for people */
  const char *slope;      /* formula in {y} and {net}; NULL if it is 1 or there is none */
  void (*apply)(const PtLayer *layer, const double *net, double *output, guint rows);
  /* Fills in the deltas, −∂E/∂net, from @pull, −∂E/∂output, which may be in their place. */
  void (*chain)(const PtLayer *layer, const PtSignals *signals, const double *pull, guint rows);
  /* For one row, if the activation has them: the nets and apply in one, and the pull of the next
   * layer, whose @weights those are, and chain in one. */
  void (*forward_row)(const PtLayer *layer, const double *weights, const PtSignals *signals);
  void (*backward_row)(const PtLayer *layer, const double *weights, const PtSignals *signals);
  /* For exported models: an expression in x for C and NumPy, and an ONNX operator with a factor for
   * its input. Hard and joint activations need no expression. */
  const char *code, *onnx;
  double onnx_factor;
} PtActivation;

typedef struct {
  PtChoice choice;
  bool needs_probabilities; /* and then the output's slope cancels out of δ */
  const char *pull;         /* −∂E/∂y as a formula in {e}, or δ itself if the slope cancels */
  double pull_per_error;
  /* These read the output layer of @pass, after its targets have been compared. */
  void (*add_up)(const PtLayer *layer, const PtPass *pass, guint rows, double *sum);
  void (*find_deltas)(const PtLayer *layer, PtPass *pass, guint rows);
} PtLoss;

/* One update. Its vectors are laid out like the network's parameters. */
typedef struct {
  double rate, momentum;
  double corrections[2]; /* 1 − decay^updates for each running mean */
  double *weights;
  const double *descent; /* −∂E/∂w */
  double *change;        /* Δw: the last one in, this one out */
  double *means[2];
} PtUpdate;

typedef struct {
  PtChoice choice;
  guint n_means; /* running means kept per parameter */
  struct {
    bool of_squares;
    double decay;
    const char *formula; /* in {g} and {old} */
  } means[2];
  const char *formula; /* Δw in {rate}, {g}, the means {1} and {2}, their corrections {c1}, {c2} */
  /* Changes the weights from @start to @end. False if that takes one out of bounds. */
  bool (*step)(const PtUpdate *update, gsize start, gsize end);
  /* The same for a batch of one row, whose x·δ it works out on the way. */
  bool (*step_row)(const PtUpdate *update, const PtLayer *layer, const PtSignals *signals);
} PtOptimizer;

typedef struct {
  const char *name;
  guint lanes; /* doubles in a vector; layers are padded to a multiple of it */
  bool fused;  /* multiplies and adds with one rounding */
  const PtChoices *activations, *losses, *optimizers;
  /* Takes in @count rows of @data: those that @order lists from @first on, or without an order, the
   * rows from @first on. */
  void (*load)(PtPass *pass, const PtData *data, const guint *order, guint first, guint count);
  /* Fills in each layer's nets and outputs from the inputs of @pass. */
  void (*forward)(const PtNetwork *network, PtPass *pass, guint rows);
  /* Fills in the errors of @pass from its targets and outputs. */
  void (*compare)(const PtLayer *layer, PtPass *pass, guint rows);
  /* Adds @rows from @first on to the batch, and updates the weights if that @ends_batch. False if
   * one goes out of bounds. */
  bool (*learn)(PtLearner *learner, guint first, guint rows, bool ends_batch);
  /* Backpropagation with an update straight after each row. Returns how many rows came before one
   * that took a weight out of bounds, or else @rows. */
  guint (*learn_each)(PtLearner *learner, guint first, guint rows);
} PtKernel;

/* PERCEPTRACE_KERNEL in the environment names a slower build to use instead. */
const PtKernel *pt_kernel(void);

static inline const PtActivation *pt_activation(const char *name) {
  return pt_choices_find(pt_kernel()->activations, name, nullptr);
}
