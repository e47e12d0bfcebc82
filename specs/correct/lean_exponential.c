/* The exponentials, and the hyperbolic and the error functions. */

#pragma once
#include "lean.c"

/* 2^(k / 64). The exponent of row i is short of what shifting i adds to it. */
GM_INLINE double gm_cr_lean_power(const double *rows, gm_u32 k) {
  double entry = rows[gm_cr_lean_row(k & 63)];
  return gm_cr_from_words(gm_cr_high_word(entry) + (k << 14), gm_cr_low_word(entry));
}

/* 2^((x c[0] - less) / 64). */
GM_INLINE double gm_cr_lean_growth(const double *c, const double *rows, double x, int less) {
  gm_u32 k;
  double r = gm_cr_lean_split(x, gm_cr_entry(c, 0), GM_CR_SHIFTER - less, &k);
  return gm_cr_mul(gm_cr_lean_power(rows, k), gm_cr_horner(c + 1, 4, r));
}

/* That less its value at 0, which is `first`. */
GM_INLINE double gm_cr_lean_rise(const double *c, const double *rows, double x, int less,
                                 double first) {
  gm_u32 k;
  double r = gm_cr_lean_split(x, gm_cr_entry(c, 0), GM_CR_SHIFTER - less, &k);
  double power = gm_cr_lean_power(rows, k);
  return gm_cr_fma(gm_cr_mul(power, r), gm_cr_horner(c + 1, 4, r), -gm_cr_sub(first, power));
}

GM_INLINE float gm_cr_lean_exp(float x) {
  double limited = gm_cr_lean_within(x, 128);
  return gm_f32_from_f64_rn(gm_cr_lean_growth(gm_cr_of_exp(), gm_cr_rows_exp(), limited, 0));
}

GM_INLINE float gm_cr_lean_exp10(float x) {
  double limited = gm_cr_lean_within(x, 64);
  return gm_f32_from_f64_rn(gm_cr_lean_growth(gm_cr_of_exp10(), gm_cr_rows_exp10(), limited, 0));
}

GM_INLINE float gm_cr_lean_exp2(float x) {
  gm_u32 k;
  float r = gm_cr_lean_single_split(gm_cr_limit(x, 256), GM_CR_SINGLE_SHIFTER / 64, &k);
  double near_one = gm_cr_horner(gm_cr_of_exp2(), 4, gm_f64_from_f32(r));
  return gm_f32_from_f64_rn(gm_cr_mul(gm_cr_lean_power(gm_cr_rows_exp2(), k), near_one));
}

GM_INLINE float gm_cr_lean_expm1(float x) {
  double limited = gm_cr_lean_within(x, 128);
  return gm_f32_from_f64_rn(gm_cr_lean_rise(gm_cr_of_expm1(), gm_cr_rows_expm1(), limited, 0, 1));
}

/* With h = expm1(|x|) / 2, it is h + h / (2 h + 1). */
GM_INLINE float gm_cr_lean_sinh(float x) {
  double size = gm_cr_abs(gm_cr_lean_within(x, 128));
  double h = gm_cr_lean_rise(gm_cr_of_sinh(), gm_cr_rows_sinh(), size, 64, 0.5);
  return gm_cr_lean_signed(gm_cr_fma(h, gm_cr_inverse(gm_cr_fma(h, 2, 1)), h), x);
}

GM_INLINE float gm_cr_lean_cosh(float x) {
  double size = gm_cr_abs(gm_cr_lean_within(x, 128));
  double h = gm_cr_lean_growth(gm_cr_of_cosh(), gm_cr_rows_cosh(), size, 64);
  return gm_f32_from_f64_rn(gm_cr_fma(gm_cr_inverse(h), 0.25, h));
}

/* The addition theorem for k / 8 and r, with tanh(r) = r / Q(r^2). It rounds to 1 from a little
 * below the limit. */
GM_INLINE float gm_cr_lean_tanh(float x) {
  const float shifter = GM_CR_SINGLE_SHIFTER / 8;
  gm_u32 k;
  float size = gm_cr_size(gm_cr_limit(x, 9.0625f));
  double r = gm_f64_from_f32(gm_cr_lean_single_split(size, shifter, &k));
  double known = gm_cr_rows_tanh()[gm_cr_lean_row_up_to(k - gm_bits_from_f32(shifter), 72)];
  double q = gm_cr_horner(gm_cr_of_tanh(), 3, gm_cr_mul(r, r));
  return gm_cr_lean_signed(gm_cr_lean_over(gm_cr_fma(known, q, r), gm_cr_fma(known, r, q)), x);
}

/* x P(x^2) / Q(x^2). */
GM_INLINE float gm_cr_lean_erf(float x) {
  const double *c = gm_cr_of_erf();
  double u = gm_cr_lean_within(x, 3.9375f), below = gm_cr_horner(c + 11, 10, gm_cr_mul(u, u));
  return gm_f32_from_f64_rn(gm_cr_lean_over(gm_cr_lean_odd(c, 10, u), below));
}

/* exp(-x^2) P(|x|) / Q(|x|), or for a negative x what that leaves of 2. */
GM_INLINE float gm_cr_lean_erfc(float x) {
  const double *c = gm_cr_of_erfc();
  double u = gm_cr_lean_within(x, 10.125f), size = gm_cr_abs(u);
  double power = gm_cr_lean_growth(c, gm_cr_rows_erfc(), gm_cr_mul(-u, u), 0);
  double above = gm_cr_mul(gm_cr_signed_as(power, u), gm_cr_horner(c + 6, 7, size));
  double base = gm_cr_from_words(gm_cr_is_negative(u) ? 0x40000000u : 0, 0); /* 2 or 0 */
  return gm_f32_from_f64_rn(gm_cr_fma(above, gm_cr_inverse(gm_cr_horner(c + 14, 8, size)), base));
}
