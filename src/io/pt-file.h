/* Whole files in and out. */
#pragma once

#include "pt-error.h"

#include <gio/gio.h>

GBytes *pt_file_read(const char *path, GError **error);
/* @bytes as UTF-8 without a byte-order mark. @encoding is NULL for UTF-8. */
GBytes *pt_file_decode(GBytes *bytes, const char *encoding, GError **error);

/* Atomic: after any failure or crash, the path holds the old file or the new one. */
gboolean pt_file_write(const char *path, const char *contents, gsize length, GError **error);
gboolean pt_file_write_bytes(const char *path, GBytes *bytes, GError **error);

gboolean pt_file_has_suffix(const char *path, const char *suffix);
/* The name without its folder and extension, for people. */
char *pt_file_dup_stem(const char *path);
