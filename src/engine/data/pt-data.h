/* A table made ready for a network: split into training and test rows, its inputs turned into
 * features and its targets into outputs. Whatever that takes is learned from the training rows
 * alone. Immutable, and shared between threads.
 *
 * Rows here are in their own order: the training rows as in the table, then the test rows. */
#pragma once

#include "pt-derivation.h"
#include "pt-table.h"

#include <math.h>

typedef struct PtData PtData;

/* Zeros after the last row of features and of targets, since rows are read by whole vectors. */
static constexpr int PT_DATA_SLACK = 8;

typedef enum { PT_TASK_CLASSIFICATION, PT_TASK_REGRESSION, PT_TASK_GUESS } PtTask;

extern const PtChoices pt_tasks;

typedef struct {
  PtTask task;
  bool standardise; /* the inputs, and the targets of a regression */
  double test_fraction;
  guint64 split_seed;
  guint derived;     /* a bit for each of pt_derivations that replaces the inputs; 0 for none */
  guint image_width; /* if the inputs are the pixels of a picture, row by row; else 0 */
} PtPreparation;

/* How the outputs give the answer. */
typedef enum {
  PT_ANSWER_VALUES,  /* regression */
  PT_ANSWER_YES_NO,  /* each output is low or high */
  PT_ANSWER_LARGEST, /* an output per class */
} PtAnswer;

/* What the network sees is (value − centre) / spread. */
typedef struct {
  double centre, spread;
} PtScale;

typedef struct {
  char *name;
  guint column;
  int label; /* the feature is 1 where a text column has this label; −1 for a number */
  PtScale scale;
  const PtDerivation *derivation; /* in place of a column, or NULL */
} PtFeature;

typedef struct {
  double low, high; /* over all rows */
  double typical;   /* the training rows' mean or commonest label, which also fills gaps */
} PtColumnSummary;

enum { PT_UNDECIDED = -1 };

struct PtData {
  PtTable *table;
  PtPreparation preparation; /* with the task decided */
  PtColumnSummary *summaries;
  guint n_train, n_test;
  guint *table_rows;

  guint n_features;
  PtFeature *features;
  double *feature_values;

  PtAnswer answer;
  guint n_outputs, n_classes;
  GStrv classes;
  double low_target;      /* of a classification: 0 or −1, where the high one is 1 */
  double *class_values;   /* what the target column holds for each class, unless it is binary */
  PtScale *target_scales; /* per output */
  double *target_values;
};

[[nodiscard]] PtData *pt_data_new(PtTable *table, const PtPreparation *preparation, GError **error);
/* With all the same checks, but without the values of features and targets. */
[[nodiscard]] PtData *pt_data_new_outline(PtTable *table, const PtPreparation *preparation,
                                          GError **error);
PtData *pt_data_ref(PtData *data);
void pt_data_unref(PtData *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PtData, pt_data_unref)

/* As pt_table_select(), for an edit: each row keeps its side of the split. */
PtTable *pt_data_select_rows(const PtData *data, const guint *rows, guint count);

/* From the input cells of a row, in the table's units, to what the network takes. */
void pt_data_encode(const PtData *data, const double *cells, double *features);

const char *pt_data_output_name(const PtData *data, guint output);

/* The place of the largest of @values, or PT_UNDECIDED if two share it. */
int pt_largest_of(const double *values, guint count);
int pt_data_class(const PtData *data, guint row, guint which);

static inline guint pt_data_n_rows(const PtData *data) {
  return data->n_train + data->n_test;
}

/* A cell, or what fills its gap. */
static inline double pt_data_filled(const PtData *data, const double *cells, guint column) {
  return isnan(cells[column]) ? data->summaries[column].typical : cells[column];
}

static inline const double *pt_data_cells(const PtData *data, guint row) {
  return pt_table_row(data->table, data->table_rows[row]);
}

static inline const double *pt_data_features(const PtData *data, guint row) {
  return data->feature_values + (gsize)row * data->n_features;
}

static inline const double *pt_data_targets(const PtData *data, guint row) {
  return data->target_values + (gsize)row * data->n_outputs;
}

static inline double pt_scale_undo(PtScale scale, double value) {
  return value * scale.spread + scale.centre;
}
