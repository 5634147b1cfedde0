/* The experiment file, part by part; docs/format.md describes it. Each part's reader and writer
 * stand side by side. Readers report through their PtJson. */
#pragma once

#include "pt-history.h"
#include "pt-json-reader.h"
#include "pt-json-writer.h"
#include "pt-lesson.h"

enum { PT_FORMAT = 1 };

/* The largest whole number that JSON readers agree on. */
#define PT_MAX_COUNT ((G_GUINT64_CONSTANT(1) << 53) - 1)

/* @lesson, if it is not NULL, receives any that the file has, also when there is an error. */
PtBookmark *pt_format_read(const char *text, PtLesson **lesson, GError **error);
void pt_format_write(FILE *stream, const PtBookmark *bookmark);

/* Each part that @scene has takes the place of the file's @own. The others are shared with it. */
PtExperiment *pt_format_read_scene(const PtJson *root, const PtJson *scene,
                                   const PtExperiment *own);
PtLesson *pt_format_read_lesson(const PtJson *json, PtExperiment *experiment);

/* Needs the experiment's training settings, whose seed is the default for the data's. */
void pt_format_read_data(const PtJson *json, PtExperiment *experiment);
void pt_format_write_data(PtJsonWriter *writer, const PtExperiment *experiment);

PtTable *pt_format_read_table(const PtJson *json);
void pt_format_write_table(PtJsonWriter *writer, const PtTable *table);
void pt_format_read_layers(const PtJson *json, PtExperiment *experiment);
void pt_format_write_plans(PtJsonWriter *writer, const PtExperiment *experiment);
/* The members of a layer that has the parameter vector @values. */
void pt_format_write_layer(PtJsonWriter *writer, const PtLayer *layer, const double *values);
void pt_format_write_layers(PtJsonWriter *writer, const PtNetwork *network);

PtTraining pt_format_read_training(const PtJson *json);
void pt_format_write_training(PtJsonWriter *writer, const PtTraining *training);

void pt_format_read_run(const PtJson *json, PtBookmark *bookmark);
void pt_format_write_run(PtJsonWriter *writer, const PtBookmark *bookmark);
