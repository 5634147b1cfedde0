#include "pt-json-writer.h"

#include "pt-text.h"

#include <math.h>

PtJsonWriter pt_json_writer(GString *text, gboolean one_line) {
  return (PtJsonWriter){text, 0, one_line ? 0 : G_MAXUINT, TRUE};
}

static void break_line(PtJsonWriter *writer, guint depth) {
  g_string_append_printf(writer->text, "\n%*s", (int)depth * 2, "");
}

static void put_quoted(GString *text, const char *value) {
  g_string_append_c(text, '"');
  for (const char *c = value; *c; c++) {
    if (*c == '"' || *c == '\\')
      g_string_append_c(text, '\\');
    if ((guchar)*c < ' ')
      g_string_append_printf(text, "\\u%04x", *c);
    else
      g_string_append_c(text, *c);
  }
  g_string_append_c(text, '"');
}

static GString *begin_value(PtJsonWriter *writer, const char *key) {
  gboolean flat = writer->depth >= writer->flat_from;
  if (!writer->first)
    g_string_append(writer->text, flat ? ", " : ",");
  if (!flat && writer->depth > 0)
    break_line(writer, writer->depth);
  if (key) {
    put_quoted(writer->text, key);
    g_string_append(writer->text, ": ");
  }
  writer->first = FALSE;
  return writer->text;
}

void pt_json_open(PtJsonWriter *writer, const char *key, char bracket) {
  g_string_append_c(begin_value(writer, key), bracket);
  writer->depth++;
  writer->first = TRUE;
}

void pt_json_open_flat(PtJsonWriter *writer, const char *key, char bracket) {
  pt_json_open(writer, key, bracket);
  writer->flat_from = MIN(writer->flat_from, writer->depth);
}

void pt_json_close(PtJsonWriter *writer, char bracket) {
  if (writer->depth < writer->flat_from && !writer->first)
    break_line(writer, writer->depth - 1);
  if (writer->depth-- == writer->flat_from)
    writer->flat_from = G_MAXUINT;
  g_string_append_c(writer->text, bracket);
  writer->first = writer->depth == 0;
  if (writer->depth == 0)
    g_string_append_c(writer->text, '\n');
}

void pt_json_put_number(PtJsonWriter *writer, const char *key, double value) {
  /* "-0" would be read as the integer 0. */
  g_string_append(begin_value(writer, key), !isfinite(value) ? "null"
                                            : value == 0 && signbit(value)
                                                ? "-0.0"
                                                : pt_text_exact(value).str);
}

void pt_json_put_string(PtJsonWriter *writer, const char *key, const char *value) {
  if (value)
    put_quoted(begin_value(writer, key), value);
  else
    g_string_append(begin_value(writer, key), "null");
}

void pt_json_put_flag(PtJsonWriter *writer, const char *key, gboolean value) {
  g_string_append(begin_value(writer, key), value ? "true" : "false");
}

void pt_json_put_strings(PtJsonWriter *writer, const char *key, char *const *values) {
  pt_json_open_flat(writer, key, '[');
  for (; *values; values++)
    pt_json_put_string(writer, NULL, *values);
  pt_json_close(writer, ']');
}

void pt_json_put_numbers(PtJsonWriter *writer, const char *key, const double *values, gsize count,
                         gsize stride) {
  pt_json_open_flat(writer, key, '[');
  for (gsize i = 0; i < count; i++)
    pt_json_put_number(writer, NULL, values[i * stride]);
  pt_json_close(writer, ']');
}

void pt_json_put_packed(PtJsonWriter *writer, const char *key, const double *values, gsize count) {
  GString *text = g_string_append_c(begin_value(writer, key), '"');
  gsize size = count * sizeof(double), start = text->len;
  int state = 0, saved = 0;
  char *out = g_string_set_size(text, start + (size / 3 + 3) * 4)->str + start;
  out += g_base64_encode_step((const guchar *)values, size, FALSE, out, &state, &saved);
  out += g_base64_encode_close(FALSE, out, &state, &saved);
  g_string_append_c(g_string_truncate(text, (gsize)(out - text->str)), '"');
}
