/* A short cut to nearest for 16-bit results on NVIDIA GPUs.
 *
 * Each function gives an f32 interval that holds the value over the whole error that the PTX manual
 * allows its instruction: 2^-22 of ex2 and of lg2, or of 1 where lg2 is smaller, and 2^-22.9 of
 * rsqrt. If both ends round alike, that is the result, and else the kernel in doubles decides. No
 * radius is below the least normal f32, so a flushed result is never trusted in bf16. The ends are
 * both NaN only where the value is. */

#include "single.c"
#include <gpumath/half_correct.h>

/* x * y + z, at most 1. */
GM_INLINE float gm_cr_limited(float x, float y, float z) {
  asm("fma.rn.sat.f32 %0, %0, %1, %2;" : "+f"(x) : "f"(y), "f"(z));
  return x;
}

GM_INLINE gm_float2 gm_cr_around(float y, float relative, float absolute) {
  float radius = gm_fma_f32(gm_cr_size(y), relative, absolute);
  gm_float2 ends = {gm_sub_f32(y, radius), gm_add_f32(y, radius)};
  return ends;
}

/* The rounded factor and product put 2^-23.9 of the exponent into the result. */
GM_INLINE gm_float2 gm_cr_rough_power(float x, float factor) {
  float exponent = gm_mul_f32(x, factor);
  float y;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(y) : "f"(exponent));
  float relative =
      gm_cr_limited(gm_cr_size(exponent), 1.1f * gm_cr_two_to(-24), 5 * gm_cr_two_to(-24));
  return gm_cr_around(y, relative, gm_cr_two_to(-126));
}

GM_INLINE gm_float2 gm_cr_rough_exp(float x) { return gm_cr_rough_power(x, (float)GM_CR_LOG2_E); }

GM_INLINE gm_float2 gm_cr_rough_exp10(float x) {
  return gm_cr_rough_power(x, (float)GM_CR_LOG2_10);
}

GM_INLINE gm_float2 gm_cr_rough_exp2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return gm_cr_around(x, 5 * gm_cr_two_to(-24), gm_cr_two_to(-126));
}

GM_INLINE gm_float2 gm_cr_rough_logarithm(float x, float factor) {
  asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return gm_cr_around(factor == 1 ? x : gm_mul_f32(x, factor), 7 * gm_cr_two_to(-24),
                      factor * gm_cr_two_to(-22));
}

GM_INLINE gm_float2 gm_cr_rough_log(float x) { return gm_cr_rough_logarithm(x, (float)GM_CR_LN2); }

GM_INLINE gm_float2 gm_cr_rough_log2(float x) { return gm_cr_rough_logarithm(x, 1); }

GM_INLINE gm_float2 gm_cr_rough_log10(float x) {
  return gm_cr_rough_logarithm(x, (float)(1 / GM_CR_LOG2_10));
}

GM_INLINE gm_float2 gm_cr_rough_rsqrt(float x) {
  asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
  return gm_cr_around(x, gm_cr_two_to(-22), gm_cr_two_to(-126));
}
