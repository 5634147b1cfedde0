#include "pt-source.h"

void pt_source_free(PtSource *source) {
  g_bytes_unref(source->bytes);
  g_clear_pointer(&source->names, g_ptr_array_unref);
  g_clear_pointer(&source->nominal, g_byte_array_unref);
  g_free(source);
}

PtRowBuffer pt_row_buffer(void) {
  return (PtRowBuffer){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(gsize)),
                       g_ptr_array_new()};
}

void pt_row_buffer_clear(PtRowBuffer *buffer) {
  g_string_free(buffer->text, TRUE);
  g_array_unref(buffer->starts);
  g_ptr_array_unref(buffer->cells);
}

/* The size of the space, or no-break space, that @text starts with. */
static gsize space_at(const char *text) {
  return g_ascii_isspace(*text) ? 1 : text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

void pt_row_buffer_add(PtRowBuffer *buffer, const char *text, gsize length) {
  /* One more than the limit is enough for the reader to refuse the row. */
  if (buffer->starts->len > PT_MAX_COLUMNS + 1)
    return;
  for (gsize space = 0; length > 0 && (space = space_at(text)); length -= space)
    text += space;
  while (length > 0 &&
         (space_at(text + length - 1) || (length > 1 && space_at(text + length - 2) == 2)))
    length -= space_at(text + length - 1) ? 1 : 2;
  if (buffer->starts->len == 0)
    g_string_truncate(buffer->text, 0);
  g_array_append_val(buffer->starts, buffer->text->len);
  g_string_append_c(g_string_append_len(buffer->text, text, (gssize)length), 0);
  buffer->filled |= length > 0;
}

gboolean pt_row_buffer_take(PtRowBuffer *buffer, PtRow *row) {
  gboolean filled = buffer->filled;
  row->count = buffer->starts->len;
  g_ptr_array_set_size(buffer->cells, (int)row->count);
  row->cells = (char **)buffer->cells->pdata;
  for (guint c = 0; c < row->count; c++)
    row->cells[c] = buffer->text->str + g_array_index(buffer->starts, gsize, c);
  g_array_set_size(buffer->starts, 0);
  buffer->filled = FALSE;
  return filled;
}
