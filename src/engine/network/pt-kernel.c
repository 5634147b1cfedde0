#include "pt-kernel.h"

extern const PtKernel pt_kernel_baseline, pt_kernel_avx2, pt_kernel_avx512;

static const PtKernel *choose_kernel(void) {
  const PtKernel *usable[3] = {&pt_kernel_baseline};
  guint count = 1;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    usable[count++] = &pt_kernel_avx2;
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    usable[count++] = &pt_kernel_avx512;
#endif
  for (guint i = 0; i < count; i++)
    if (g_strcmp0(g_getenv("PERCEPTRACE_KERNEL"), usable[i]->name) == 0)
      return usable[i];
  return usable[count - 1];
}

const PtKernel *pt_kernel(void) {
  static const PtKernel *kernel;
  if (g_once_init_enter(&kernel))
    g_once_init_leave(&kernel, choose_kernel());
  return kernel;
}
