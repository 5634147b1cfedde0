#include "pt-file.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#define MAX_BYTES ((goffset)2 << 30)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

GBytes *pt_file_read(const char *path, GError **error) {
  GStatBuf status;
  char *contents = NULL;
  gsize length = 0;
  if (g_stat(path, &status) != 0)
    pt_set_error(error, "%s", g_strerror(errno));
  else if (status.st_size > MAX_BYTES)
    pt_set_error(error, _("the file is larger than the limit of 2 GiB"));
  else if (g_file_get_contents(path, &contents, &length, error))
    return g_bytes_new_take(contents, length);
  return NULL;
}

static guint line_at(const char *text, gsize offset) {
  guint line = 1;
  for (gsize i = 0; i < offset; i++)
    line += text[i] == '\n';
  return line;
}

GBytes *pt_file_decode(GBytes *bytes, const char *encoding, GError **error) {
  gsize size = g_bytes_get_size(bytes), read = size, length = size;
  const char *raw = size ? g_bytes_get_data(bytes, NULL) : "", *end = NULL;
  g_autoptr(GError) cause = NULL;
  g_autofree char *text =
      encoding ? g_convert(raw, (gssize)size, "UTF-8", encoding, &read, &length, &cause)
               : g_strndup(raw, size);
  if (g_error_matches(cause, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION)) {
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
  }
  /* Converting does not validate: iconv lets code points beyond Unicode through. */
  if (!text || read < size || !g_utf8_validate_len(text, length, &end)) {
    pt_set_error(error, _("line %u is not %s text; save the file as UTF-8, or name its encoding"),
                 end ? line_at(text, (gsize)(end - text)) : line_at(raw, read),
                 encoding ? encoding : "UTF-8");
    return NULL;
  }
  gsize mark = g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
  char *start = text + mark;
  return g_bytes_new_with_free_func(start, length - mark, g_free, g_steal_pointer(&text));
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
