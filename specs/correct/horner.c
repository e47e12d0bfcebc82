#pragma once
#include <gpumath/correct.h>

/* An NVIDIA instruction reads a double from constant memory, but takes two more to form a literal.
 * The load is spelt out, or nvcc would turn the table back into literals. */
#if (GM_NVCC || GM_NVRTC) && GM_CUDA_VERSION >= 1100
#define GM_CR_TABLE static __constant__
GM_INLINE double gm_cr_entry(const double *table, int i) {
  double entry;
  asm("ld.const.f64 %0, [%1];" : "=d"(entry) : "l"(__cvta_generic_to_constant(table) + 8 * i));
  return entry;
}
#else
#define GM_CR_TABLE static const
GM_INLINE double gm_cr_entry(const double *table, int i) { return table[i]; }
#endif

GM_INLINE double gm_cr_horner(const double *coefficients, int degree, double t) {
  double sum = gm_cr_entry(coefficients, degree);
#if !GM_ON_HOST
#pragma unroll
#endif
  for (int i = degree - 1; i >= 0; i--) sum = gm_cr_fma(sum, t, gm_cr_entry(coefficients, i));
  return sum;
}
