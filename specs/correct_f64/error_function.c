/* erf and erfc.
 *
 * Fast path: |x| = c + h, where c is a multiple of 1/64 and |h| <= 2^-7. Tables have erfc(c) and
 * the slope G of erf there. From c to |x|, erf rises by G h times the mean of exp(-2 u s - v s^2)
 * over s from 0 to 1, with u = c h and v = h^2. That mean is 1 - u + ..., one series for every c,
 * which is cut after h^8. The error is 2^-64 |G h| (1 + c^2), and 2^-80 of the result.
 *
 * From 3.5 on, erfc falls too quickly for that. There it is exp(-x^2) P(24.5 / x^2 - 1) / x, to
 * 2^-68.
 *
 * Accurate path: Taylor's series of erf below 1/2, and from there exp(-x^2) times a polynomial in
 * (x - 3.75) / (x + 3.75), to 2^-168. */

#pragma once
#include "exponential.c"
#include "linear.c"
#include "pair_horner.c"
#include "special_tables.c"

#define GM_CD_ERF_ERROR 5.4e-20          /* 2^-64 of the size below */
#define GM_CD_ERF_SHARE 1.52587890625e-5 /* 2^-16, the result's share in that size */
#define GM_CD_ERFC_ERROR 3.4e-21         /* 2^-68 */

/* The integral of exp(c^2 - t^2) from c to c + h. u is exact, as c has no more bits than h lost. */
GM_INLINE gm_cr_pair gm_cd_erf_rise(double c, double h) {
  double u = gm_cr_mul(c, h);
  double v = gm_cr_mul(h, h);
  double third =
      gm_cr_fma(v, gm_cr_entry(gm_cd_erf_terms_4(), 0), gm_cr_horner(gm_cd_erf_terms_3(), 2, u));
  double second = gm_cr_fma(v, third, gm_cr_horner(gm_cd_erf_terms_2(), 4, u));
  double first = gm_cr_fma(v, second, gm_cr_horner(gm_cd_erf_terms_1(), 6, u));
  double tail =
      gm_cr_fma(gm_cr_mul(u, u), gm_cr_horner(gm_cd_erf_terms_0(), 6, u), gm_cr_mul(v, first));
  gm_cr_pair lead = gm_cd_fused(-u, h, h);
  double lo = gm_cr_fma(h, tail, lead.lo);
  return gm_cr_parts(lead.hi, lo);
}

/* start - slope rise. */
GM_INLINE gm_cd_estimate gm_cd_erf_sum(gm_cr_pair start, gm_cd_row slope, gm_cr_pair rise,
                                       double c) {
  gm_cr_pair lead = gm_cd_fused(-slope.first, rise.hi, start.hi);
  double lows = gm_cr_add(lead.lo, gm_cr_fma(-slope.second, rise.hi, start.lo));
  double lo = gm_cr_fma(-slope.first, rise.lo, lows);
  double change = gm_cr_abs(gm_cr_sub(start.hi, lead.hi));
  double size =
      gm_cr_fma(change, gm_cr_fma(c, c, 1), gm_cr_mul(gm_cr_abs(lead.hi), GM_CD_ERF_SHARE));
  return gm_cd_within(lead.hi, lo, size, GM_CD_ERF_ERROR);
}

/* erfc(a) - whole, for a between 2^-90 and 6 and a whole number up to 2. */
GM_INLINE gm_cd_estimate gm_cd_erfc_less(double a, double whole) {
  double shifted = gm_cr_add(a, GM_CR_SHIFTER / 64);
  double c = gm_cr_sub(shifted, GM_CR_SHIFTER / 64);
  gm_cd_row value = gm_cd_erfc_table(gm_cr_low_word(shifted));
  gm_cr_pair sum = gm_cr_ordered_sum(-whole, value.first);
  gm_cr_pair start = gm_cr_parts(sum.hi, gm_cr_add(sum.lo, value.second));
  gm_cd_row slope = gm_cd_erf_slope_table(gm_cr_low_word(shifted));
  return gm_cd_erf_sum(start, slope, gm_cd_erf_rise(c, gm_cr_sub(a, c)), c);
}

/* erfc(x), for x between 3.5 and 27.25. */
GM_INLINE gm_cd_estimate gm_cd_erfc_tail(double x) {
  gm_cr_pair square = gm_cd_product(x, x);
  gm_cr_pair ratio = gm_cd_fraction(24.5, square);
  gm_cr_pair centred = gm_cr_ordered_sum(-1, ratio.hi);
  gm_cr_pair t = gm_cr_parts(centred.hi, gm_cr_add(centred.lo, ratio.lo));
  double tail = gm_cr_horner(gm_cd_erfc_terms(), 18, t.hi);
  gm_cr_pair factor = gm_cd_pair_horner(gm_cd_erfc_pairs(), 5, tail, t, 1);
  int scale;
  gm_cr_pair decay = gm_cd_pair_exp(gm_cr_negated(square), &scale);
  gm_cr_pair product = gm_cd_times(gm_cr_ordered_sum(decay.hi, decay.lo), factor);
  gm_cr_pair value = gm_cd_quotient(product, gm_cr_just(x));
  return gm_cd_scaled(gm_cd_relative(value, GM_CD_ERFC_ERROR), scale);
}

/* erf(x) below 1/2 in size, and else erfc(|x|). */
GM_INLINE void gm_wide_erf_or_tail(gm_wide *value, double x) {
  gm_wide a, other;
  gm_wide_set(&a, x);
  if (gm_cr_is_below(x, -1)) {
    gm_wide_mul(&other, &a, &a);
    gm_wide_horner(&other, gm_wide_erf_terms(), GM_WIDE_ERF_TERMS, &other);
    gm_wide_mul(value, &a, &other);
    return;
  }
  a.negative = 0;
  gm_wide_offset(value, &a, -3.75);
  gm_wide_offset(&other, &a, 3.75);
  gm_wide_div(value, value, &other);
  gm_wide_horner(value, gm_wide_erfc_terms(), GM_WIDE_ERFC_TERMS, value);
  gm_wide_mul(&a, &a, &a);
  a.negative = 1;
  gm_wide_exp(&other, &a);
  gm_wide_mul(value, value, &other);
}

/* The high words of 6, from which erfc is below 2^-55, and of 27.25, from which it underflows. */
#define GM_CD_ERF_END 0x40180000u
#define GM_CD_ERFC_END 0x403B4000u

/* erf. */

GM_INLINE gm_bool gm_cd_edge_erf(double x, int mode, double *result) {
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_LINEAR_END, GM_CD_ERF_END)) return 0;
  double one = gm_cr_signed_as(1, x);
  if (gm_cr_is_below(x, 0)) {
    gm_cr_pair slope = gm_cr_parts(GM_CD_ERF_SLOPE_0, GM_CD_ERF_SLOPE_1);
    *result = gm_cd_linear(x, gm_wide_erf_slope(), slope, mode);
  } else if (gm_cr_is_finite(x)) {
    *result = gm_cd_beside(one, 0, mode);
  } else {
    *result = gm_cd_is_nan(x) ? gm_cd_nan() : one;
  }
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_erf(double x) {

  return gm_cd_flipped(gm_cd_erfc_less(gm_cr_abs(x), 1), ~gm_cr_high_word(x));
}

GM_OUTLINE void gm_cd_accurate_erf(gm_wide *value, double x) {
  gm_wide_erf_or_tail(value, x);
  if (!gm_cr_is_below(x, -1)) gm_wide_offset(value, value, -1);
  value->negative = gm_cr_is_negative(x);
}

/* erfc. For a negative x it is 2 - erfc(|x|). */

GM_INLINE gm_bool gm_cd_edge_erfc(double x, int mode, double *result) {
  gm_bool negative = gm_cr_is_negative(x);
  gm_u32 end = negative ? GM_CD_ERF_END : GM_CD_ERFC_END;
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-55), end)) return 0;
  if (gm_cr_is_below(x, 0)) {
    *result = gm_cd_is_zero(x) ? 1 : gm_cd_beside(1, negative, mode);
  } else if (gm_cr_is_finite(x)) {
    *result = negative ? gm_cd_beside(2, 0, mode) : gm_cd_underflow(0, mode);
  } else {
    *result = gm_cd_is_nan(x) ? gm_cd_nan() : negative ? 2 : 0;
  }
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_erfc(double x) {
  if ((int)gm_cr_high_word(x) >= 0x400C0000) return gm_cd_erfc_tail(x); /* from 3.5 on */
  gm_cd_estimate difference = gm_cd_erfc_less(gm_cr_abs(x), gm_cr_is_negative(x) ? 2 : 0);
  return gm_cd_flipped(difference, gm_cr_high_word(x));
}

GM_OUTLINE void gm_cd_accurate_erfc(gm_wide *value, double x) {
  gm_wide_erf_or_tail(value, x);
  if (gm_cr_is_below(x, -1) || gm_cr_is_negative(x)) {
    gm_wide_offset(value, value, gm_cr_is_below(x, -1) ? -1 : -2);
    value->negative = 0;
  }
}
