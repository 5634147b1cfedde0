/* The entry point for libFuzzer. PT_FUZZ names the reader. */
#include "pt-fuzz.h"

/* NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer calls it */
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  const PtFuzzTarget *target = pt_choices_find(&pt_fuzz_targets, g_getenv("PT_FUZZ"), nullptr);
  g_autoptr(GBytes) bytes = g_bytes_new(data, size);
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  target->accepts(bytes);
  return 0;
}
