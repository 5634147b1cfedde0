/* The columns and rows within "data". */
#pragma once

#include "pt-json-reader.h"
#include "pt-json-writer.h"
#include "pt-table.h"

PtTable *pt_format_read_table(const PtJson *json);
void pt_format_write_table(PtJsonWriter *writer, const PtTable *table);
