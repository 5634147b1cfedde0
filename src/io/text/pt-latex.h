/* LaTeX that compiles with amsmath alone, and fits the text width of the article class. */
#pragma once

#include <glib.h>

/* Users' text. XeLaTeX and LuaLaTeX get every character. pdfLaTeX gets Latin and Greek letters, and
 * the numbers of the others. */
void pt_latex_append_text(GString *out, const char *text);
/* A line of align*, broken before its signs where it is too long, and then the @note, if any. */
void pt_latex_append_equation(GString *out, const char *equation, const char *note);
