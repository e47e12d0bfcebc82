/* sinh, cosh, tanh and their inverses.
 *
 * Fast paths: with E = exp(|x|), sinh and cosh are (E -+ 1 / E) / 2, and with E = exp(2 |x|), tanh
 * is 1 - 2 / (E + 1). A reciprocal costs less than a second row of the table. sinh and tanh cancel,
 * so they take the closer exponential of expm1, and are good to 2^-70. cosh is good to 2^-68.5.
 *
 * The inverses are the logarithms of |x| + sqrt(x^2 +- 1) and (1 + x) / (1 - x). Those are
 * pairs good to 2^-96 and at least 2^-26 from 1, so with the logarithm's error they give 2^-68.2.
 *
 * Accurate paths: the same in 192 bits, with expm1 where they cancel. They are good to 2^-174, and
 * the inverses to 2^-156. */

#pragma once
#include "exponential.c"
#include "logarithmic.c"

#define GM_CD_SINH_ERROR 8.5e-22               /* 2^-70 */
#define GM_CD_COSH_ERROR 2.4e-21               /* 2^-68.5 */
#define GM_CD_TANH_ERROR 8.5e-22               /* 2^-70 */
#define GM_CD_INVERSE_HYPERBOLIC_ERROR 2.9e-21 /* 2^-68.2 */

/* The high word of 711, from which sinh and cosh overflow. */
#define GM_CD_HYPERBOLIC_LIMIT 0x40863800u

/* power exp(hi + lo), with a low part below 2^-30. */
GM_INLINE gm_cr_pair gm_cd_close_exp(gm_cd_exponential e) {
  gm_cr_pair growth = gm_cd_exp_growth(e);
  gm_cr_pair lead = gm_cd_fused(e.power, growth.hi, e.power);
  return gm_cr_parts(lead.hi, gm_cr_fma(e.power, growth.lo, lead.lo));
}

/* 1 - x inverse. With this as d, 1 / x is inverse (1 + d + d^2 + ...). */
GM_INLINE double gm_cd_deficit(gm_cr_pair x, double inverse) {
  return gm_cr_fma(-x.lo, inverse, gm_cr_fma(-x.hi, inverse, 1));
}

/* x / 2^count, or x / 2^120 where it is smaller than that and no longer matters. */
GM_INLINE double gm_cd_lowered(double x, int count) {
  return gm_cr_scale(x, 0 - (gm_u32)(count < 120 ? count : 120));
}

/* sinh */

GM_INLINE gm_bool gm_cd_edge_sinh(double x, int mode, double *result) {
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-26), GM_CD_HYPERBOLIC_LIMIT)) return 0;
  *result = gm_cr_is_below(x, 0) ? gm_cd_all_but(x, 1, mode)
            : gm_cr_is_finite(x) ? gm_cd_overflow(gm_cr_is_negative(x), mode)
                                 : gm_cd_quiet(x);
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_sinh(double x) {
  gm_cd_exponential e = gm_cd_exp_reduced(gm_cr_abs(x));
  gm_cr_pair up = gm_cd_close_exp(e);
  double inverse = gm_cr_inverse(up.hi);
  double d = gm_cd_deficit(up, inverse);
  double down = gm_cd_lowered(inverse, 2 * e.scale);
  gm_cr_pair lead = gm_cr_ordered_sum(up.hi, -down);
  double lo = gm_cr_fma(-down, gm_cr_fma(d, d, d), gm_cr_add(up.lo, lead.lo));
  gm_cd_estimate size = gm_cd_within(lead.hi, lo, lead.hi, GM_CD_SINH_ERROR);
  return gm_cd_scaled(gm_cd_flipped(size, gm_cr_high_word(x)), e.scale - 1);
}

/* With t = expm1(|x|), it is (t + t / (t + 1)) / 2. */
GM_OUTLINE void gm_cd_accurate_sinh(gm_wide *value, double x) {
  gm_wide other;
  gm_wide_set(value, gm_cr_abs(x));
  gm_wide_expm1(value, value);
  gm_wide_offset(&other, value, 1);
  gm_wide_div(&other, value, &other);
  gm_wide_add(value, value, &other);
  value->exponent--;
  value->negative = gm_cr_is_negative(x);
}

/* cosh */

GM_INLINE gm_bool gm_cd_edge_cosh(double x, int mode, double *result) {
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-26), GM_CD_HYPERBOLIC_LIMIT)) return 0;
  *result = gm_cd_is_zero(x)       ? 1
            : gm_cr_is_below(x, 0) ? gm_cd_beside(1, 1, mode)
            : gm_cr_is_finite(x)   ? gm_cd_overflow(0, mode)
                                   : gm_cd_quiet(gm_cd_magnitude(x));
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_cosh(double x) {
  gm_cd_exponential e = gm_cd_exp_reduced(gm_cr_abs(x));
  gm_cr_pair up = gm_cd_exp_sum(e);
  double inverse = gm_cr_inverse_seed(up.hi);
  double d = gm_cd_deficit(up, inverse);
  double down = gm_cd_lowered(inverse, 2 * e.scale);
  gm_cr_pair lead = gm_cr_ordered_sum(up.hi, down);
  double lo = gm_cr_fma(down, gm_cr_fma(gm_cr_fma(d, d, d), d, d), gm_cr_add(up.lo, lead.lo));
  return gm_cd_scaled(gm_cd_within(lead.hi, lo, lead.hi, GM_CD_COSH_ERROR), e.scale - 1);
}

GM_OUTLINE void gm_cd_accurate_cosh(gm_wide *value, double x) {
  gm_wide other;
  gm_wide_set(value, x);
  gm_wide_exp(value, value);
  gm_wide_set(&other, 1);
  gm_wide_div(&other, &other, value);
  gm_wide_add(value, value, &other);
  value->exponent--;
}

/* tanh */

GM_INLINE gm_bool gm_cd_edge_tanh(double x, int mode, double *result) {
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-27), 0x40332000u /* 19.125 */)) return 0;
  double one = gm_cr_signed_as(1, x);
  *result = gm_cr_is_below(x, 0) ? gm_cd_all_but(x, 0, mode)
            : gm_cr_is_finite(x) ? gm_cd_beside(one, 0, mode)
            : gm_cd_is_nan(x)    ? gm_cd_nan()
                                 : one;
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_tanh(double x) {
  gm_cd_exponential e = gm_cd_exp_reduced(gm_cr_mul(gm_cr_abs(x), 2));
  gm_cr_pair up = gm_cd_close_exp(e);
  gm_cr_pair sum = gm_cr_ordered_sum(up.hi, gm_cr_power(-e.scale));
  double inverse = gm_cr_inverse(sum.hi);
  double d = gm_cd_deficit(gm_cr_parts(sum.hi, gm_cr_add(sum.lo, up.lo)), inverse);
  double down = gm_cr_scale(inverse, (gm_u32)(1 - e.scale));
  gm_cr_pair lead = gm_cr_ordered_sum(1, -down);
  double lo = gm_cr_fma(-down, gm_cr_fma(d, d, d), lead.lo);
  return gm_cd_flipped(gm_cd_within(lead.hi, lo, lead.hi, GM_CD_TANH_ERROR), gm_cr_high_word(x));
}

/* With t = expm1(2 |x|), it is t / (t + 2). */
GM_OUTLINE void gm_cd_accurate_tanh(gm_wide *value, double x) {
  gm_wide other;
  gm_wide_set(value, gm_cr_abs(x));
  value->exponent++;
  gm_wide_expm1(value, value);
  gm_wide_offset(&other, value, 2);
  gm_wide_div(value, value, &other);
  value->negative = gm_cr_is_negative(x);
}

/* asinh and acosh */

/* x + sqrt(x^2 + 1), for x < 2^24, where the root is still the larger by more than its error. */
GM_INLINE gm_cr_pair gm_cd_asinh_argument(double x) {
  gm_cr_pair root = gm_cd_root(gm_cd_fused(x, x, 1));
  gm_cr_pair sum = gm_cr_ordered_sum(root.hi, x);
  return gm_cr_parts(sum.hi, gm_cr_add(sum.lo, root.lo));
}

/* x + sqrt(x^2 - 1), likewise. What is under the root is exact. */
GM_INLINE gm_cr_pair gm_cd_acosh_argument(double x) {
  gm_cr_pair square = gm_cd_product(x, x);
  gm_cr_pair root = gm_cd_root(gm_cr_ordered_sum(gm_cr_sub(square.hi, 1), square.lo));
  gm_cr_pair sum = gm_cr_ordered_sum(x, root.hi);
  return gm_cr_parts(sum.hi, gm_cr_add(sum.lo, root.lo));
}

/* log(x + sqrt(x^2 + sign)). For a large x the sum is 2 (x + sign / (4 x)). */
GM_INLINE gm_cd_estimate gm_cd_area(double x, int sign) {
  gm_bool is_large = !gm_cr_is_below(x, 24);
  gm_cr_pair argument = is_large   ? gm_cr_parts(x, gm_cr_mul(gm_cr_inverse_seed(x), sign * 0.25))
                        : sign > 0 ? gm_cd_asinh_argument(x)
                                   : gm_cd_acosh_argument(x);
  return gm_cd_relative(gm_cd_log_of_pair(argument, is_large), GM_CD_INVERSE_HYPERBOLIC_ERROR);
}

GM_INLINE void gm_wide_area(gm_wide *value, double x, int sign) {
  gm_wide root;
  gm_wide_set(value, gm_cr_abs(x));
  gm_wide_mul(&root, value, value);
  gm_wide_offset(&root, &root, sign);
  gm_wide_sqrt(&root, &root);
  gm_wide_add(value, value, &root);
  gm_wide_log(value, value);
  value->negative = gm_cr_is_negative(x);
}

GM_INLINE gm_bool gm_cd_edge_asinh(double x, int mode, double *result) {
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-26), GM_CD_TOP(1024))) return 0;
  *result = gm_cr_is_finite(x) ? gm_cd_all_but(x, 0, mode) : gm_cd_quiet(x);
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_asinh(double x) {
  return gm_cd_flipped(gm_cd_area(gm_cr_abs(x), 1), gm_cr_high_word(x));
}

GM_OUTLINE void gm_cd_accurate_asinh(gm_wide *value, double x) { gm_wide_area(value, x, 1); }

GM_INLINE gm_bool gm_cd_edge_acosh(double x, int mode, double *result) {
  (void)mode;
  gm_bool is_one = gm_cd_is_same(x, 1);
  if (gm_cd_is_between(gm_cr_high_word(x), GM_CD_TOP(0), GM_CD_TOP(1024)) && !is_one) return 0;
  *result = is_one ? 0 : gm_cd_is_same(x, gm_cd_infinity(0)) ? x : gm_cd_nan();
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_acosh(double x) { return gm_cd_area(x, -1); }

GM_OUTLINE void gm_cd_accurate_acosh(gm_wide *value, double x) { gm_wide_area(value, x, -1); }

/* atanh */

GM_INLINE gm_bool gm_cd_edge_atanh(double x, int mode, double *result) {
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-27), GM_CD_TOP(0))) return 0;
  *result = gm_cr_is_below(x, 0)                   ? gm_cd_all_but(x, 1, mode)
            : gm_cd_size(x) == gm_bits_from_f64(1) ? gm_cd_infinity(gm_cr_is_negative(x))
                                                   : gm_cd_nan();
  return 1;
}

/* The formula is odd as it stands, so x keeps its sign. */
GM_INLINE gm_cd_estimate gm_cd_fast_atanh(double x) {
  gm_cr_pair ratio = gm_cd_quotient(gm_cr_ordered_sum(1, x), gm_cr_ordered_sum(1, -x));
  gm_cr_pair twice = gm_cd_log_of_pair(ratio, 0);
  return gm_cd_scaled(gm_cd_relative(twice, GM_CD_INVERSE_HYPERBOLIC_ERROR), -1);
}

GM_OUTLINE void gm_cd_accurate_atanh(gm_wide *value, double x) {
  gm_wide below;
  gm_wide_set(value, 1);
  gm_wide_offset(&below, value, -x);
  gm_wide_offset(value, value, x);
  gm_wide_div(value, value, &below);
  gm_wide_log(value, value);
  value->exponent--;
}
