/* The built-in examples: experiment files in resources/examples, compiled into the programs. */
#pragma once

#include "pt-choice.h"

#define PT_EXAMPLE_PREFIX "example:"

typedef struct {
  PtChoice choice;
  const char *group; /* untranslated */
} PtExample;

extern const PtChoices pt_examples;

GBytes *pt_example_dup_bytes(const char *name, GError **error);
