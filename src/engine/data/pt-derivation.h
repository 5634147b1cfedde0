/* Features computed from a table's two inputs, such as their product. */
#pragma once

#include "pt-choice.h"
#include "pt-table.h"

typedef struct {
  PtChoice choice;
  const char *formula; /* in the inputs {a} and {b}; see pt-formula.h */
  const char *code;    /* the same for C and NumPy, in a and b */
  double (*derive)(double a, double b);
} PtDerivation;

extern const PtChoices pt_derivations;

/* The first two derivations are the inputs themselves. */
enum { PT_DERIVED_PLAIN = 3 };

bool pt_derivations_suit(const PtTable *table);
/* "x₁x₂", or "age × height" */
[[nodiscard]] char *pt_derivation_dup_name(const PtDerivation *derivation, const PtTable *table);
