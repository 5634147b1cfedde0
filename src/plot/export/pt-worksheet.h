/* Homework on the first row of an experiment: variants with round starting weights, as a PDF with
 * blanks and a PDF with the working. */
#pragma once

#include "pt-experiment.h"

enum { PT_MAX_VARIANTS = 500 };

typedef struct {
  GPtrArray *variants; /* PtExperiment */
  GBytes *sheets, *key;
} PtHomework;

/* Variant n has the seed @seed + n − 1. Without a @count, the one variant is @experiment itself. */
[[nodiscard]] PtHomework *pt_homework_new(PtExperiment *experiment, guint count, guint64 seed,
                                          GError **error);
void pt_homework_free(PtHomework *homework);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtHomework, pt_homework_free)
