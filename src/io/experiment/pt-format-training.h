/* The key "training" of an experiment file. */
#pragma once

#include "pt-json-reader.h"
#include "pt-json-writer.h"
#include "pt-training.h"

PtTraining pt_format_read_training(const PtJson *json);
void pt_format_write_training(PtJsonWriter *writer, const PtTraining *training);
