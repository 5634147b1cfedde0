/* Saturated and dead neurons fade into denormal numbers, which x86 computes very slowly. So
 * training takes them for zero, and does the same on aarch64 to give the same bits. */
#pragma once

#include <glib.h>

#if defined(__SSE2__)
#include <pmmintrin.h>
#elif defined(__aarch64__)
#include <fpu_control.h>
#endif

/* Gives the mode that it replaces. */
static inline guint64 pt_denormals_flush(void) {
#if defined(__SSE2__)
  unsigned mode = _mm_getcsr();
  _mm_setcsr(mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#elif defined(__aarch64__)
  enum { FLUSH_TO_ZERO = 1 << 24 }; /* FPCR.FZ, for operands and results alike */
  guint64 mode = 0;
  _FPU_GETCW(mode);
  _FPU_SETCW(mode | FLUSH_TO_ZERO);
#else
  guint64 mode = 0;
#endif
  return mode;
}

static inline void pt_denormals_restore([[maybe_unused]] guint64 mode) {
#if defined(__SSE2__)
  _mm_setcsr((unsigned)mode);
#elif defined(__aarch64__)
  _FPU_SETCW(mode);
#endif
}
