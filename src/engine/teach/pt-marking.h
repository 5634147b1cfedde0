/* Marks a student's working for the next row of a run. */
#pragma once

#include "pt-rework.h"
#include "pt-run.h"

/* The most that a worksheet or a round of practice asks a student to work through. */
enum { PT_BY_HAND_PARAMETERS = 43 };

typedef enum { PT_VERDICT_RIGHT, PT_VERDICT_FOLLOWS, PT_VERDICT_WRONG } PtVerdict;

extern const PtChoices pt_verdicts;

typedef struct {
  PtText name;
  guint order; /* of calculation */
  double given, expected;
  int decimals; /* that were given */
  PtVerdict verdict;
  const char *cause; /* the likely one, if it is wrong; else NULL */
} PtMark;

typedef struct {
  PtRecord *record;
  PtNetwork *network;
  PtRework *rework;
} PtMarking;

PtMarking *pt_marking_new(PtRun *run, GError **error);
void pt_marking_free(PtMarking *marking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtMarking, pt_marking_free)

/* PtMark in the order of calculation, for @answers with a "name = value" on each line. */
GArray *pt_marking_mark(const PtMarking *marking, const char *answers, GError **error);
/* Whether a worksheet leaves a blank for this line. */
gboolean pt_marking_asks_for(const PtLine *line);
