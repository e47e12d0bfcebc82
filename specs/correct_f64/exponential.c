/* exp, exp2, exp10 and expm1.
 *
 * Fast path: the argument, as a natural one, is k log(2) / 256 + r with |r| < 2^-9.5. A table has
 * 2^(k / 256) as a double times exp(c), and the tiny c joins the low part of r. Then exp(r) is
 * 1 + r + r^2 P(r), to 2^-69.7 in all. expm1 loses up to 9.5 bits when it takes off the 1, so there
 * r + r^2 / 2 is a pair, which leaves 2^-80.5 of the exponential and 2^-70.5 of the result.
 *
 * Accurate path: gm_wide_exp, to 2^-175, and to 2^-182 below 1, where the hardest cases are. */

#pragma once
#include "wide_functions.c"

#define GM_CD_EXP_ERROR 1.05e-21  /* 2^-69.7 */
#define GM_CD_EXPM1_ERROR 6.0e-22 /* 2^-70.5 */

/* An exponential as 2^scale power exp(hi + lo). */
typedef struct {
  double power, hi, lo;
  int scale;
} gm_cd_exponential;

/* k stands in the low word of `shifted`. */
GM_INLINE gm_cd_row gm_cd_exp_row(double shifted) {
  return gm_cd_exp_table(gm_cr_low_word(shifted) & 255);
}

GM_INLINE gm_cd_exponential gm_cd_exp_parts(double power, double hi, double lo, double shifted) {
  gm_cd_exponential parts = {power, hi, lo, (int)gm_cr_low_word(shifted) >> 8};
  return parts;
}

/* For |x| < 1300. hi is exact, as a multiple of 2^-62 below 2^-9. */
GM_INLINE gm_cd_exponential gm_cd_exp_reduced(double x) {
  double shifted = gm_cr_fma(x, gm_cr_entry(gm_cd_exp_steps(), 0), GM_CR_SHIFTER);
  double k = gm_cr_sub(shifted, GM_CR_SHIFTER);
  gm_cd_row row = gm_cd_exp_row(shifted);
  double hi = gm_cr_fma(-k, gm_cr_entry(gm_cd_exp_steps(), 1), x);
  double lo = gm_cr_fma(-k, gm_cr_entry(gm_cd_exp_steps(), 2), row.second);
  return gm_cd_exp_parts(row.first, hi, lo, shifted);
}

/* power exp(hi + lo), where |lo| <= 2^-29. */
GM_INLINE gm_cr_pair gm_cd_exp_sum(gm_cd_exponential e) {
  double r = gm_cr_add(e.hi, e.lo);
  double tail = gm_cr_fma(gm_cr_mul(r, r), gm_cr_horner(gm_cd_exp_terms(), 3, r), e.lo);
  gm_cr_pair lead = gm_cd_fused(e.power, e.hi, e.power);
  return gm_cr_parts(lead.hi, gm_cr_fma(e.power, tail, lead.lo));
}

/* exp(x) / 2^scale to GM_CD_EXP_ERROR, for |x.hi| < 1300 and |x.lo| < 2^-30. */
GM_INLINE gm_cr_pair gm_cd_pair_exp(gm_cr_pair x, int *scale) {
  gm_cd_exponential e = gm_cd_exp_reduced(x.hi);
  e.lo = gm_cr_add(e.lo, x.lo);
  *scale = e.scale;
  return gm_cd_exp_sum(e);
}

GM_INLINE gm_cd_estimate gm_cd_exp_estimate(gm_cd_exponential e) {
  return gm_cd_scaled(gm_cd_relative(gm_cd_exp_sum(e), GM_CD_EXP_ERROR), e.scale);
}

/* exp(hi + lo) - 1, for differences that cancel. Its low part is below 2^-31. */
GM_INLINE gm_cr_pair gm_cd_exp_growth(gm_cd_exponential e) {
  gm_cr_pair lead = gm_cd_fused(gm_cr_mul(e.hi, 0.5), e.hi, e.hi);
  double cube = gm_cr_mul(gm_cr_mul(e.hi, e.hi), e.hi);
  double drift = gm_cr_add(gm_cr_fma(e.lo, lead.hi, e.lo), lead.lo);
  return gm_cr_parts(lead.hi, gm_cr_fma(cube, gm_cr_horner(gm_cd_expm1_terms(), 3, e.hi), drift));
}

/* The edges of an exponential that is 1 to a trace below 2^-56, and beyond the range from `limit`
 * on, which is a high word. */
GM_INLINE gm_bool gm_cd_exp_edge(double x, gm_u32 limit, int mode, double *result) {
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-56), limit)) return 0;
  gm_bool negative = gm_cr_is_negative(x);
  if (gm_cd_top(x) < limit) {
    *result = gm_cd_is_zero(x) ? 1 : gm_cd_beside(1, !negative, mode);
  } else if (gm_cr_is_finite(x)) {
    *result = negative ? gm_cd_underflow(0, mode) : gm_cd_overflow(0, mode);
  } else {
    *result = gm_cd_is_nan(x) ? gm_cd_nan() : negative ? 0 : x;
  }
  return 1;
}

/* Whether x is a whole number below 2^20 in size, and which. Such a one has no low word. */
GM_INLINE gm_bool gm_cd_is_count(double x, int *count) {
  double shifted = gm_cr_add(x, GM_CR_SHIFTER);
  *count = (int)gm_cr_low_word(shifted);
  gm_u32 fraction = gm_cr_high_word(gm_cr_sub(shifted, GM_CR_SHIFTER)) ^ gm_cr_high_word(x);
  return !(fraction | gm_cr_low_word(x) | (gm_u32)!gm_cr_is_below(x, 20));
}

/* exp */

GM_INLINE gm_bool gm_cd_edge_exp(double x, int mode, double *result) {
  return gm_cd_exp_edge(x, 0x40875000u /* 746 */, mode, result);
}

GM_INLINE gm_cd_estimate gm_cd_fast_exp(double x) {
  return gm_cd_exp_estimate(gm_cd_exp_reduced(x));
}

GM_OUTLINE void gm_cd_accurate_exp(gm_wide *value, double x) {
  gm_wide_set(value, x);
  gm_wide_exp(value, value);
}

/* exp2. A power of 2 is exact, which only a directed mode has to be told. */

GM_INLINE gm_bool gm_cd_edge_exp2(double x, int mode, double *result) {
  if (gm_cd_exp_edge(x, 0x4090CC00u /* 1075 */, mode, result)) return 1;
  int n;
  if (mode == GM_RN || !gm_cd_is_count(x, &n)) return 0;
  *result = n > 1023    ? gm_cd_overflow(0, mode)
            : n < -1022 ? gm_f64_from_bits((gm_u64)1 << (n + 1074))
                        : gm_cr_power(n);
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_exp2(double x) {
  double shifted = gm_cr_add(x, GM_CR_SHIFTER / 256);
  double rest = gm_cr_sub(x, gm_cr_sub(shifted, GM_CR_SHIFTER / 256));
  gm_cd_row row = gm_cd_exp_row(shifted);
  gm_cr_pair r = gm_cd_product(rest, gm_cr_entry(gm_cd_ln2(), 0));
  double lo = gm_cr_add(gm_cr_fma(rest, gm_cr_entry(gm_cd_ln2(), 1), r.lo), row.second);
  return gm_cd_exp_estimate(gm_cd_exp_parts(row.first, r.hi, lo, shifted));
}

GM_OUTLINE void gm_cd_accurate_exp2(gm_wide *value, double x) {
  gm_wide_set(value, x);
  gm_wide_times(value, value, gm_wide_ln2());
  gm_wide_exp(value, value);
}

/* exp10. The powers up to 10^22 are exact, which again only a directed mode has to be told, and
 * 10^23 is a tie. */

GM_INLINE gm_bool gm_cd_edge_exp10(double x, int mode, double *result) {
  if (gm_cd_exp_edge(x, 0x40744000u /* 324 */, mode, result)) return 1;
  int n = 23;
  if (mode == GM_RN ? !gm_cd_is_same(x, 23) : !gm_cd_is_count(x, &n)) return 0;
  if ((gm_u32)n > 23) return 0;
  gm_cd_row power = gm_cd_ten_table((gm_u32)n);
  *result = gm_cd_rounded_sum(power.first, power.second, mode);
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_exp10(double x) {
  double shifted = gm_cr_fma(x, gm_cr_entry(gm_cd_exp10_steps(), 0), GM_CR_SHIFTER);
  double k = gm_cr_sub(shifted, GM_CR_SHIFTER);
  gm_cd_row row = gm_cd_exp_row(shifted);
  double rest = gm_cr_fma(-k, gm_cr_entry(gm_cd_exp10_steps(), 1), x); /* exact */
  gm_cr_pair r = gm_cd_product(rest, gm_cr_entry(gm_cd_ln10(), 0));
  double drift = gm_cr_fma(-k, gm_cr_entry(gm_cd_exp10_steps(), 2), row.second);
  double lo = gm_cr_add(gm_cr_fma(rest, gm_cr_entry(gm_cd_ln10(), 1), r.lo), drift);
  return gm_cd_exp_estimate(gm_cd_exp_parts(row.first, r.hi, lo, shifted));
}

GM_OUTLINE void gm_cd_accurate_exp10(gm_wide *value, double x) {
  gm_wide_set(value, x);
  gm_wide_times(value, value, gm_wide_ln10());
  gm_wide_exp(value, value);
}

/* expm1 */

GM_INLINE gm_bool gm_cd_edge_expm1(double x, int mode, double *result) {
  gm_bool negative = gm_cr_is_negative(x);
  gm_u32 limit = negative ? 0x40430000u /* 38 */ : 0x40863000u /* 710 */;
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-54), limit)) return 0;
  if (gm_cr_is_below(x, -54)) {
    *result = gm_cd_all_but(x, !negative, mode);
  } else if (gm_cr_is_finite(x)) {
    *result = negative ? gm_cd_beside(-1, 0, mode) : gm_cd_overflow(0, mode);
  } else {
    *result = gm_cd_is_nan(x) ? gm_cd_nan() : negative ? -1 : x;
  }
  return 1;
}

/* 2^-scale, or 2^-120 where it is smaller than that and no longer matters. */
GM_INLINE double gm_cd_unit(int scale) { return gm_cr_power(scale < 120 ? -scale : -120); }

GM_INLINE gm_cd_estimate gm_cd_fast_expm1(double x) {
  gm_cd_exponential e = gm_cd_exp_reduced(x);
  gm_cr_pair growth = gm_cd_exp_growth(e);
  gm_cr_pair start = gm_cr_sum(e.power, -gm_cd_unit(e.scale));
  gm_cr_pair lead = gm_cd_fused(e.power, growth.hi, start.hi);
  double lo = gm_cr_fma(e.power, growth.lo, gm_cr_add(lead.lo, start.lo));
  return gm_cd_scaled(gm_cd_within(lead.hi, lo, lead.hi, GM_CD_EXPM1_ERROR), e.scale);
}

GM_OUTLINE void gm_cd_accurate_expm1(gm_wide *value, double x) {
  gm_wide_set(value, x);
  gm_wide_expm1(value, value);
}
