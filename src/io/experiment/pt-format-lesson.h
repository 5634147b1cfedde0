/* The key "lesson" of an experiment file. */
#pragma once

#include "pt-json-reader.h"
#include "pt-lesson.h"

PtLesson *pt_format_read_lesson(const PtJson *json, PtExperiment *experiment);
