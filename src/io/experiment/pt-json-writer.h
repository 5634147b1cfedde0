/* Writes JSON whose numbers read back as the same doubles. json-glib's generator cannot: its
 * version 1.6 writes 1e-08 as "1e-08.0". In each call, @key is NULL inside a list. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct {
  FILE *stream;
  guint depth;
  guint flat_from; /* the depth from which all goes on one line */
  bool first;
  int packing[2]; /* the state of base64 */
} PtJsonWriter;

PtJsonWriter pt_json_writer(FILE *stream, bool one_line);
/* @bracket is '{' or '['. */
void pt_json_open(PtJsonWriter *writer, const char *key, char bracket);
void pt_json_open_flat(PtJsonWriter *writer, const char *key, char bracket);
void pt_json_close(PtJsonWriter *writer, char bracket);

/* What is not finite, and NULL, become null. */
void pt_json_put_number(PtJsonWriter *writer, const char *key, double value);
void pt_json_put_string(PtJsonWriter *writer, const char *key, const char *value);
void pt_json_put_flag(PtJsonWriter *writer, const char *key, bool value);
void pt_json_put_strings(PtJsonWriter *writer, const char *key, char *const *values);
void pt_json_put_numbers(PtJsonWriter *writer, const char *key, const double *values, gsize count);
/* As base64 of little-endian doubles. */
void pt_json_put_packed(PtJsonWriter *writer, const char *key, const double *values, gsize count);

/* The same for any bytes, piece by piece. */
void pt_json_open_packed(PtJsonWriter *writer, const char *key);
void pt_json_pack(PtJsonWriter *writer, gconstpointer bytes, gsize size);
void pt_json_close_packed(PtJsonWriter *writer);
