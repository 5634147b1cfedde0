#include "pt-error.h"

G_DEFINE_QUARK(pt - error - quark, pt_error)

void pt_set_error(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(PT_ERROR, PT_ERROR_INVALID, format, arguments));
  va_end(arguments);
}
