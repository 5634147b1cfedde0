#include "pt-file.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#define MAX_BYTES ((goffset)2 << 30)

static GInputStream *open_regular(const char *path, GError **error) {
  /* GIO takes “..” by its letters, even after a link. */
  g_autofree char *real = realpath(path, NULL);
  /* g_file_new_for_path() would first load the modules for remote files. */
  g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), real ? real : path);
  return G_INPUT_STREAM(g_file_read(file, NULL, error));
}

GInputStream *pt_file_open(const char *path, GError **error) {
  GStatBuf status;
  char *contents = NULL;
  gsize length = 0;
  if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0)
    pt_set_error(error, "%s", g_strerror(errno));
  else if (status.st_size > MAX_BYTES)
    pt_set_error(error, _("the file is larger than the limit of 2 GiB"));
  else if (S_ISREG(status.st_mode) && status.st_size > 0)
    return open_regular(path, error);
  else if (g_file_get_contents(path, &contents, &length, error))
    return g_memory_input_stream_new_from_data(contents, (gssize)length, g_free);
  return NULL;
}

gsize pt_file_size(GInputStream *file) {
  g_seekable_seek(G_SEEKABLE(file), 0, G_SEEK_END, NULL, NULL);
  return (gsize)g_seekable_tell(G_SEEKABLE(file));
}

gboolean pt_file_read_at(GInputStream *file, gsize offset, char *text, gsize *length,
                         GError **error) {
  gboolean read = g_seekable_seek(G_SEEKABLE(file), (goffset)offset, G_SEEK_SET, NULL, error) &&
                  g_input_stream_read_all(file, text, *length, length, NULL, error);
  text[*length] = 0;
  return read;
}

GBytes *pt_file_read(GInputStream *file, gsize most, GError **error) {
  gsize size = pt_file_size(file), length = MIN(size, most);
  g_autofree char *contents = g_malloc(length + 1);
  if (!pt_file_read_at(file, 0, contents, &length, error))
    return NULL;
  return g_bytes_new_take(g_steal_pointer(&contents), length);
}

void pt_file_refuse_text(GError **error, const char *text, guint line, const char *fault,
                         const char *encoding) {
  for (; text < fault; text++)
    line += *text == '\n';
  pt_set_error(error, _("line %u is not %s text; save the file as UTF-8, or name its encoding"),
               line, encoding ? encoding : "UTF-8");
}

GBytes *pt_file_read_text(GInputStream *file, const char *encoding, GError **error) {
  g_autoptr(GBytes) bytes = pt_file_read(file, G_MAXSIZE, error);
  if (!bytes)
    return NULL;
  gsize size = g_bytes_get_size(bytes), read = size, length = size;
  const char *raw = g_bytes_get_data(bytes, NULL), *end = NULL;
  g_autoptr(GError) cause = NULL;
  g_autofree char *text =
      encoding ? g_convert(raw, (gssize)size, "UTF-8", encoding, &read, &length, &cause)
               : g_bytes_unref_to_data(g_steal_pointer(&bytes), &length);
  if (g_error_matches(cause, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION)) {
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
  }
  /* Converting does not validate: iconv lets code points beyond Unicode through. */
  if (!text || read < size || !g_utf8_validate_len(text, length, &end)) {
    pt_file_refuse_text(error, end ? text : raw, 1, end ? end : raw + read, encoding);
    return NULL;
  }
  gsize mark = pt_file_mark_length(text);
  char *start = text + mark;
  return g_bytes_new_with_free_func(start, length - mark, g_free, g_steal_pointer(&text));
}

gsize pt_file_mark_length(const char *text) {
  return g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
}

gboolean pt_file_write(const char *path, const char *contents, gsize length, GError **error) {
  /* Replacing goes by a new file, which must not take the place of a link or a device. */
  g_autofree char *real = realpath(path, NULL);
  GStatBuf status;
  gboolean exists = g_stat(path, &status) == 0, special = exists && !S_ISREG(status.st_mode);
  if (exists && g_access(path, W_OK) != 0)
    return pt_fail(error, _("cannot write “%s”: %s"), path, g_strerror(errno));
  return g_file_set_contents_full(real ? real : path, contents, (gssize)length,
                                  special ? G_FILE_SET_CONTENTS_NONE
                                          : G_FILE_SET_CONTENTS_CONSISTENT |
                                                G_FILE_SET_CONTENTS_DURABLE,
                                  exists ? (int)(status.st_mode & 0777) : 0666, error);
}

gboolean pt_file_write_bytes(const char *path, GBytes *bytes, GError **error) {
  return pt_file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

gboolean pt_file_has_suffix(const char *path, const char *suffix) {
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot + 1, suffix) == 0;
}

char *pt_file_dup_stem(const char *path) {
  char *name = g_filename_display_basename(path), *dot = strrchr(name, '.');
  if (dot && dot != name)
    *dot = 0;
  return name;
}
