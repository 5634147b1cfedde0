/* Links to TensorFlow Playground, which carry their whole setup after the #. */
#pragma once

#include "pt-document.h"

bool pt_playground_is_link(const char *text);
bool pt_playground_read(const char *text, PtDocument *document, GError **error);
