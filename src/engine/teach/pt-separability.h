/* Decides whether a plane can part two classes. By Gordan's theorem it cannot exactly when some
 * mixture of one class's rows equals a mixture of the other's, which the simplex method looks for.
 */
#pragma once

#include "pt-data.h"

typedef struct {
  guint row;
  double share; /* those of each class add up to 1 */
} PtWitness;

/* PtWitness: training rows that no plane parts, or NULL. Of a big set, an even sample is tried, so
 * a result is always a proof, and NULL is one only for up to a few thousand rows. */
GArray *pt_separability_refute(const PtData *data);
/* The inequalities that the rows of a small table ask for, and why they cannot all hold. */
char *pt_separability_explain(const PtData *data, const GArray *witnesses);
