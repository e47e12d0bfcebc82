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

/* An unevaluated sum. */
typedef struct {
  double hi, lo;
} gm_cr_pair;

/* The same in pairs, to 2^-102 of the terms' sizes. A warp waits for this whole chain of
 * operations, and a kernel for its last warp, so it is kept short: no step divides, and only the
 * last renormalises. */
GM_INLINE gm_cr_pair gm_cr_pair_horner(const double *coefficients, int terms, gm_cr_pair t) {
  double hi = 0, lo = 0;
#if !GM_ON_HOST
#pragma unroll 1
#endif
  for (int i = 2 * terms - 2; i >= 0; i -= 2) {
    double c = gm_cr_entry(coefficients, i);
    double product = gm_cr_mul(hi, t.hi);
    double rest = gm_cr_fma(hi, t.lo, gm_cr_entry(coefficients, i + 1));
    rest = gm_cr_add(rest, gm_cr_fma(hi, t.hi, -product));
    hi = gm_cr_add(product, c);
    double of_c = gm_cr_add(hi, -product);
    double lost = gm_cr_add(gm_cr_add(product, gm_cr_add(of_c, -hi)), gm_cr_add(c, -of_c));
    lo = gm_cr_fma(lo, t.hi, gm_cr_add(rest, lost));
  }
  gm_cr_pair sum = {gm_cr_add(hi, lo), 0};
  sum.lo = gm_cr_add(lo, gm_cr_add(hi, -sum.hi));
  return sum;
}
