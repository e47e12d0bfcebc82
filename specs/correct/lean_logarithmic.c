/* The logarithms and the inverse hyperbolic functions.
 *
 * An argument is 2^k m. The row of m has a short number near 1 / m, which beside 1 is 1, and the
 * negative of its logarithm. Their product is 1 + r, with |r| up to 2^-7. */

#pragma once
#include "lean.c"

/* The short inverse of x. *known is the logarithm that it takes off. */
GM_INLINE double gm_cr_lean_reducer(const double *c, const double *rows, double x, double *known) {
  gm_u32 offset = gm_cr_high_word(x) - GM_CR_LEAN_LOG_START;
  gm_u32 row = gm_cr_lean_row(offset >> 14 & 63), exponent = offset & 0xFFF00000u;
  *known = gm_cr_fma((gm_i32)exponent, gm_cr_entry(c, 0), rows[row]);
  return gm_cr_from_words(gm_cr_inverses()[row] - exponent, 0);
}

/* In the base of the constants. Outside the domain it is a NaN, or above 300 in size. */
GM_INLINE double gm_cr_lean_logarithm(const double *c, const double *rows, double x) {
  double known, r = gm_cr_fma(x, gm_cr_lean_reducer(c, rows, x, &known), -1);
  return gm_cr_fma(r, gm_cr_horner(c + 1, 4, r), known);
}

/* That of 1 + x. Far more arguments have a small result, so it takes one term more. `nudge` is a
 * few last places by which x grows. */
GM_INLINE double gm_cr_lean_logarithm_1p(const double *c, const double *rows, double x,
                                         gm_u32 nudge) {
  double known, inverse = gm_cr_lean_reducer(c, rows, gm_cr_add(x, 1), &known);
  double r = gm_cr_fma(x, gm_cr_from_words(gm_cr_high_word(inverse), nudge), gm_cr_sub(inverse, 1));
  return gm_cr_fma(r, gm_cr_horner(c + 1, 5, r), known);
}

/* y if it is a logarithm in range. Else its argument is 0, infinite, negative or a NaN, and so is
 * x. NVIDIA has an instruction that tells those apart, if x is not subnormal. */
GM_INLINE float gm_cr_lean_or_special(float y, float x) {
#if GM_ON_CUDA
  asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return gm_lt_f32(gm_cr_size(y), 200) ? y : x;
#else
  gm_u32 special = gm_bits_from_f32(x) == 0x7F800000u ? 0x7F800000u : 0x7FC00000u;
  special = gm_impl_size_f32(x) ? special : 0xFF800000u;
  return gm_bits_from_f32(x) - 1 < 0x7F7FFFFFu ? y : gm_f32_from_bits(special);
#endif
}

GM_INLINE float gm_cr_lean_log_in_base(const double *c, const double *rows, float x) {
  float y = gm_f32_from_f64_rn(gm_cr_lean_logarithm(c, rows, gm_f64_from_f32(x)));
  return gm_cr_lean_or_special(y, GM_ON_CUDA ? gm_mul_f32(x, 16777216) : x);
}

GM_INLINE float gm_cr_lean_log(float x) {
  return gm_cr_lean_log_in_base(gm_cr_of_log(), gm_cr_rows_log(), x);
}

GM_INLINE float gm_cr_lean_log2(float x) {
  return gm_cr_lean_log_in_base(gm_cr_of_log2(), gm_cr_rows_log2(), x);
}

GM_INLINE float gm_cr_lean_log10(float x) {
  return gm_cr_lean_log_in_base(gm_cr_of_log10(), gm_cr_rows_log10(), x);
}

/* The values of some small x and -x are all but on midpoints. No polynomial moves both to the
 * right side, so the nudge depends on the sign. */
GM_INLINE float gm_cr_lean_log1p(float x) {
  double y = gm_cr_lean_logarithm_1p(gm_cr_of_log1p(), gm_cr_rows_log1p(), gm_f64_from_f32(x),
                                     ~gm_bits_from_f32(x) >> 30);
  return gm_cr_lean_or_special(gm_cr_lean_signed(y, x), gm_add_f32(x, 1));
}

/* Half of log1p(2 |x| (|x| + sqrt(x^2 + 1))), in which nothing cancels. */
GM_INLINE float gm_cr_lean_asinh(float x) {
  double size = gm_cr_lean_size(x), sum = gm_cr_add(size, gm_cr_root(gm_cr_fma(size, size, 1)));
  double y = gm_cr_lean_logarithm_1p(gm_cr_of_asinh(), gm_cr_rows_asinh(),
                                     gm_cr_mul(size, gm_cr_scale(sum, 1)), 0);
  return gm_isfinite_f32(x) ? gm_cr_lean_signed(y, x) : gm_add_f32(x, x);
}

/* Each choice is one of its own, or nvcc would branch. */
GM_INLINE float gm_cr_lean_acosh(float x) {
  double wide = gm_f64_from_f32(x), sum = gm_cr_add(wide, gm_cr_root(gm_cr_fma(wide, wide, -1)));
  float y = gm_f32_from_f64_rn(gm_cr_lean_logarithm(gm_cr_of_acosh(), gm_cr_rows_acosh(), sum));
  gm_u32 bits = gm_bits_from_f32(x), special = bits == 0x7F800000u ? bits : 0x7FC00000u;
  special = bits == 0x3F800000u ? 0 : special;
  return bits - 0x3F800001u < 0x3FFFFFFFu ? y : gm_f32_from_bits(special);
}

/* Half of log1p(2 |x| / (1 - |x|)). */
GM_INLINE float gm_cr_lean_atanh(float x) {
  double size = gm_cr_lean_size(x), ratio = gm_cr_lean_over(size, gm_cr_fma(size, -0.5, 0.5));
  double y = gm_cr_lean_logarithm_1p(gm_cr_of_atanh(), gm_cr_rows_atanh(), ratio, 0);
  float result = gm_cr_lean_or_special(gm_f32_from_f64_rn(y), gm_sub_f32(1, gm_cr_size(x)));
  return gm_copysign_f32(result, x);
}
