/* Points made, moved and erased by hand on a plot of one or two columns. */
#pragma once

#include "pt-experiment.h"

typedef struct {
  enum { PT_POINT_ADD, PT_POINT_MOVE, PT_POINT_ERASE } action;
  guint columns[2]; /* of the table; the second can be the target of a regression */
  double values[2];
  double reach[2]; /* of the eraser */
  guint row;       /* of the table: the one to move, or whose other cells a new point copies */
  bool copies_row;
  guint class;  /* of a new point; one past the last makes a new class */
  double level; /* or its target, from 0 for the lowest to 1 for the highest */
} PtPointEdit;

/* @pointer is to a PtPointEdit. False without an error if nothing changed. */
bool pt_points_edit(PtExperiment *experiment, gconstpointer pointer, GError **error);
/* Whether a class can be added to those there are. */
bool pt_points_take_new_class(const PtData *data);
