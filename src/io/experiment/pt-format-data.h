/* The key "data" of an experiment file. */
#pragma once

#include "pt-experiment.h"
#include "pt-json-reader.h"
#include "pt-json-writer.h"

/* Needs the experiment's training settings, whose seed is the default for the data's. */
void pt_format_read_data(const PtJson *json, PtExperiment *experiment);
void pt_format_write_data(PtJsonWriter *writer, const PtExperiment *experiment);
