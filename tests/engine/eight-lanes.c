/* Takes the place of pt-kernel.c, so that the layout of the AVX-512 build is tested on any
 * processor. */
#include "pt-kernel.h"

extern const PtKernel pt_kernel_eight_lanes;

const PtKernel *pt_kernel(void) {
  return &pt_kernel_eight_lanes;
}
