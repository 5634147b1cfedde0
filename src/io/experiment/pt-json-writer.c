#include "pt-json-writer.h"

#include "pt-text.h"

#include <math.h>

PtJsonWriter pt_json_writer(FILE *stream, bool one_line) {
  return (PtJsonWriter){.stream = stream, .flat_from = one_line ? 0 : G_MAXUINT, .first = true};
}

static void break_line(PtJsonWriter *writer, guint depth) {
  fprintf(writer->stream, "\n%*s", (int)depth * 2, "");
}

static void put_quoted(FILE *stream, const char *value) {
  putc('"', stream);
  for (const char *c = value; *c; c++) {
    if (*c == '"' || *c == '\\')
      putc('\\', stream);
    if ((guchar)*c < ' ')
      fprintf(stream, "\\u%04x", *c);
    else
      putc(*c, stream);
  }
  putc('"', stream);
}

static FILE *begin_value(PtJsonWriter *writer, const char *key) {
  bool flat = writer->depth >= writer->flat_from;
  if (!writer->first)
    fputs(flat ? ", " : ",", writer->stream);
  if (!flat && writer->depth > 0)
    break_line(writer, writer->depth);
  if (key) {
    put_quoted(writer->stream, key);
    fputs(": ", writer->stream);
  }
  writer->first = false;
  return writer->stream;
}

void pt_json_open(PtJsonWriter *writer, const char *key, char bracket) {
  putc(bracket, begin_value(writer, key));
  writer->depth++;
  writer->first = true;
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
  putc(bracket, writer->stream);
  writer->first = writer->depth == 0;
  if (writer->depth == 0)
    putc('\n', writer->stream);
}

void pt_json_put_number(PtJsonWriter *writer, const char *key, double value) {
  /* "-0" would be read as the integer 0. */
  fputs(!isfinite(value)               ? "null"
        : value == 0 && signbit(value) ? "-0.0"
                                       : pt_text_exact(value).str,
        begin_value(writer, key));
}

void pt_json_put_string(PtJsonWriter *writer, const char *key, const char *value) {
  if (value)
    put_quoted(begin_value(writer, key), value);
  else
    fputs("null", begin_value(writer, key));
}

void pt_json_put_flag(PtJsonWriter *writer, const char *key, bool value) {
  fputs(value ? "true" : "false", begin_value(writer, key));
}

void pt_json_put_strings(PtJsonWriter *writer, const char *key, char *const *values) {
  pt_json_open_flat(writer, key, '[');
  for (; *values; values++)
    pt_json_put_string(writer, nullptr, *values);
  pt_json_close(writer, ']');
}

void pt_json_put_numbers(PtJsonWriter *writer, const char *key, const double *values, gsize count) {
  pt_json_open_flat(writer, key, '[');
  for (gsize i = 0; i < count; i++)
    pt_json_put_number(writer, nullptr, values[i]);
  pt_json_close(writer, ']');
}

void pt_json_open_packed(PtJsonWriter *writer, const char *key) {
  putc('"', begin_value(writer, key));
  writer->packing[0] = writer->packing[1] = 0;
}

void pt_json_pack(PtJsonWriter *writer, gconstpointer bytes, gsize size) {
  enum { PIECE = 3 << 14 };
  char text[(PIECE / 3 + 2) * 4];
  for (gsize done = 0; done < size; done += PIECE) {
    gsize length = g_base64_encode_step((const guchar *)bytes + done, MIN(size - done, PIECE),
                                        false, text, &writer->packing[0], &writer->packing[1]);
    fwrite(text, 1, length, writer->stream);
  }
}

void pt_json_close_packed(PtJsonWriter *writer) {
  char text[8];
  fwrite(text, 1, g_base64_encode_close(false, text, &writer->packing[0], &writer->packing[1]),
         writer->stream);
  putc('"', writer->stream);
}

void pt_json_put_packed(PtJsonWriter *writer, const char *key, const double *values, gsize count) {
  pt_json_open_packed(writer, key);
  pt_json_pack(writer, values, count * sizeof(double));
  pt_json_close_packed(writer);
}
