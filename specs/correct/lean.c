/* What the lean kernels share. They round to nearest where f64 is fast, with no rounding test and
 * no accurate path.
 *
 * Each finds its value in doubles to 2^-43 or better, and converts that. By chance a few of the
 * 2^32 values would then round the wrong way. tools/lean.py finds the arguments that come near, and
 * moves the last digits of the constants until none does. So **any change to these kernels needs
 * that tool run again**, and a sweep is the proof. It holds for every target, since the operations
 * are IEEE 754's, and the tool tries each result that a division or a root may give from another
 * seed.
 *
 * There is no branch, but for the sine of a huge angle. So a tail, a tiny argument or an infinity
 * takes as long as any other. `c` is a function's constants, in the order of their use, and `rows`
 * its table. On sm_90 a scattered load of 16 bytes keeps the cache busy for 38 cycles, and
 * two loads of 8 and 4 bytes for 28. So each column of a table is an array of its own. */

#pragma once
#include "../bits/fields_f32.c"
#include "proxy.c"
#include "lean_constants.c"
#include "lean_points.c"

GM_INLINE double gm_cr_lean_size(float x) { return gm_cr_abs(gm_f64_from_f32(x)); }

GM_INLINE double gm_cr_lean_within(float x, float most) {
  return gm_f64_from_f32(gm_cr_limit(x, most));
}

GM_INLINE float gm_cr_lean_signed(double size, float x) {
  return gm_copysign_f32(gm_f32_from_f64_rn(size), x);
}

/* y, negated if the top bit of `word` is set. */
GM_INLINE float gm_cr_lean_flip(float y, gm_u32 word) {
  return gm_f32_from_bits(gm_bits_from_f32(y) ^ (word & 0x80000000u));
}

/* An index. Unless it is hidden, nvcc takes three instructions for its address in place of one. */
GM_INLINE gm_u32 gm_cr_lean_row(gm_u32 i) {
#if GM_ON_CUDA
  asm("" : "+r"(i));
#endif
  return i;
}

/* The last row also takes what a NaN gives. */
GM_INLINE gm_u32 gm_cr_lean_row_up_to(gm_u32 i, gm_u32 last) {
  return gm_cr_lean_row(i < last ? i : last);
}

/* k + r = x factor, with k the nearest multiple of what `shifter` rounds to. The factor is
 * positive, so that -0 stays. */
GM_INLINE double gm_cr_lean_split(double x, double factor, double shifter, gm_u32 *k) {
  double shifted = gm_cr_fma(x, factor, shifter);
  *k = gm_cr_low_word(shifted);
  return gm_cr_fma(x, factor, -gm_cr_sub(shifted, shifter));
}

/* The same for x itself, in floats, which is exact. *k has the shifter's bits too. */
GM_INLINE float gm_cr_lean_single_split(float x, float shifter, gm_u32 *k) {
  float shifted = gm_add_f32(x, shifter);
  *k = gm_bits_from_f32(shifted);
  return gm_sub_f32(x, gm_sub_f32(shifted, shifter));
}

/* The odd function x P(x^2). */
GM_INLINE double gm_cr_lean_odd(const double *c, int degree, double x) {
  return gm_cr_mul(x, gm_cr_horner(c, degree, gm_cr_mul(x, x)));
}

GM_INLINE double gm_cr_lean_over(double above, double below) {
  return gm_cr_mul(above, gm_cr_inverse(below));
}
