/* A short cut to nearest for 16-bit results on NVIDIA GPUs.
 *
 * Each function gives an f32 interval that holds the value over the whole error that the PTX manual
 * allows its instruction: 2^-22 of ex2 and of lg2, or of 1 where lg2 is smaller, and 2^-22.9 of
 * rsqrt. If both ends round alike, that is the result, and else the kernel in doubles decides. No
 * radius is below the least normal f32, so a flushed result is never trusted in bf16. The ends are
 * both NaN only where the value is. */

#include "coefficients.c"
#include <gpumath/half_correct.h>

GM_INLINE float gm_cr_small(int k) { return gm_f32_from_bits((gm_u32)(127 - k) << 23); }

/* Unlike a mask on the bits, this becomes a modifier of the next instruction. */
GM_INLINE float gm_cr_size(float x) {
  asm("abs.f32 %0, %0;" : "+f"(x));
  return x;
}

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
  float relative = gm_cr_limited(gm_cr_size(exponent), 1.1f * gm_cr_small(24), 5 * gm_cr_small(24));
  return gm_cr_around(y, relative, gm_cr_small(126));
}

GM_INLINE gm_float2 gm_cr_rough_exp(float x) { return gm_cr_rough_power(x, (float)GM_CR_LOG2_E); }

GM_INLINE gm_float2 gm_cr_rough_exp10(float x) {
  return gm_cr_rough_power(x, (float)GM_CR_LOG2_10);
}

GM_INLINE gm_float2 gm_cr_rough_exp2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return gm_cr_around(x, 5 * gm_cr_small(24), gm_cr_small(126));
}

GM_INLINE gm_float2 gm_cr_rough_logarithm(float x, float factor) {
  asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return gm_cr_around(factor == 1 ? x : gm_mul_f32(x, factor), 7 * gm_cr_small(24),
                      factor * gm_cr_small(22));
}

GM_INLINE gm_float2 gm_cr_rough_log(float x) { return gm_cr_rough_logarithm(x, (float)GM_CR_LN2); }

GM_INLINE gm_float2 gm_cr_rough_log2(float x) { return gm_cr_rough_logarithm(x, 1); }

GM_INLINE gm_float2 gm_cr_rough_log10(float x) {
  return gm_cr_rough_logarithm(x, (float)(1 / GM_CR_LOG2_10));
}

GM_INLINE gm_float2 gm_cr_rough_rsqrt(float x) {
  asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
  return gm_cr_around(x, gm_cr_small(22), gm_cr_small(126));
}

/* x / pi + shift = k + r, with 1/pi to 48 bits. The radius grows with x, to |y| from 2^20 on. */
GM_INLINE gm_float2 gm_cr_rough_wave(float x, float shift) {
  const float shifter = 12582912.0f;
  const float high = (float)GM_CR_INVERSE_PI;
  float shifted =
      shift == 0 ? gm_fma_f32(x, high, shifter) : gm_add_f32(gm_fma_f32(x, high, shift), shifter);
  float back = gm_sub_f32(shifter, shifted);
  float r = gm_fma_f32(x, high, shift == 0 ? back : gm_add_f32(back, shift));
  r = gm_fma_f32(x, (float)(GM_CR_INVERSE_PI - (double)high), r);
  float turned = gm_f32_from_bits(gm_bits_from_f32(r) + (gm_bits_from_f32(shifted) << 31));
  float y = gm_mul_f32(turned, gm_cr_poly_rough_sin(gm_mul_f32(r, r)));
  float relative = gm_cr_limited(gm_cr_size(x), gm_cr_small(20), 0);
  return gm_cr_around(y, gm_fma_f32(relative, relative, gm_cr_small(21)), gm_cr_small(126));
}

GM_INLINE gm_float2 gm_cr_rough_sin(float x) { return gm_cr_rough_wave(x, 0); }

GM_INLINE gm_float2 gm_cr_rough_cos(float x) { return gm_cr_rough_wave(x, 0.5f); }
