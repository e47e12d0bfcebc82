/* pow.
 *
 * Fast path: exp(t) with t = y log|x| as a pair. y magnifies the logarithm's error, so the bound is
 * worked out for each call: that of exp, and |y| times that of log. It is near 2^-69 unless x is
 * within a few hundredths of 1 and y is in the hundreds or above.
 *
 * Accurate path: the same in 192 bits, to 2^-171. A value within 2^-169 of a double or a tie is
 * taken to be one, so every exact case is right. No other that comes so near is known. */

#pragma once
#include "exponential.c"
#include "logarithmic.c"

#define GM_CD_POW_CUBE_ERROR 2.0e-16 /* 2^-52.1 of |y z^3| */
#define GM_CD_POW_LOG_ERROR 3.4e-24  /* 2^-78 of |t| */

/* For a finite y other than 0. The units' bit of 1 is the last of its exponent. */
GM_INLINE gm_bool gm_cd_is_whole_exponent(double y, gm_bool *is_odd) {
  int exponent = (int)(gm_cd_top(y) >> 20) - 1023;
  gm_u64 from_units = gm_bits_from_f64(y) << ((exponent + 11) & 63);
  *is_odd = (gm_u32)exponent <= 52 && from_units == (gm_u64)1 << 63;
  return exponent > 52 || (exponent >= 0 && !(from_units << 1));
}

GM_INLINE gm_bool gm_cd_is_negative_power(double x, double y) {
  gm_bool is_odd = 0;
  if (gm_cr_is_negative(x)) gm_cd_is_whole_exponent(y, &is_odd);
  return is_odd;
}

/* Whether |t| is surely below 1200, and y not tiny, for a normal x. The distance of its high word
 * from that of 1 is at least 2^20 |log(x)|. */
GM_INLINE gm_bool gm_cd_is_modest_power(double x, double y) {
  int distance = (int)gm_cd_top(x) - (int)GM_CD_TOP(0);
  double rough = gm_cr_mul((distance < 0 ? -distance : distance) + 1, y);
  return gm_cd_is_between(gm_cd_top(rough), GM_CD_TOP(-16), 0x41D2C000u /* 1200 2^20 */);
}

/* The special values, and the results that are far out of range or all but 1. */
GM_INLINE gm_bool gm_cd_special_power(double x, double y, int mode, double *result) {
  double size = gm_cd_magnitude(x);
  gm_bool is_odd, is_whole = gm_cd_is_whole_exponent(y, &is_odd);
  gm_bool negative = gm_cr_is_negative(x) && is_odd;
  gm_bool grows = gm_cr_is_below(x, 0) == gm_cr_is_negative(y);
  if (gm_cd_is_zero(y) || gm_cd_is_same(x, 1)) {
    *result = 1;
  } else if (gm_cd_is_nan(x) || gm_cd_is_nan(y)) {
    *result = gm_cd_nan();
  } else if (gm_cd_is_same(size, 1) && is_whole) {
    *result = negative ? -1 : 1;
  } else if (gm_cd_is_zero(x) || !gm_cr_is_finite(x) || !gm_cr_is_finite(y)) {
    *result = grows ? gm_cd_infinity(negative) : gm_cd_signed(negative, 0);
  } else {
    *result = gm_cd_nan();
    if (gm_cr_is_negative(x) && !is_whole) return 1;
    double t = gm_cr_mul(y, gm_cd_log_sum(gm_cd_any_log_reduced(size)).hi);
    if (gm_cd_is_between(gm_cd_top(t), GM_CD_TOP(-56), 0x40875000u /* 746 */)) return 0;
    *result = gm_cr_is_below(t, 0) ? gm_cd_beside(1, grows, mode)
              : grows              ? gm_cd_overflow(negative, mode)
                                   : gm_cd_underflow(negative, mode);
  }
  return 1;
}

/* Whether m 2^exponent has an exact square root, which then replaces it. */
GM_INLINE gm_bool gm_cd_takes_root(double *m, int *exponent) {
  double square = gm_cr_scale(*m, *exponent & 1);
  gm_cr_pair root = gm_cd_root(gm_cr_just(square));
  *m = gm_cr_add(root.hi, root.lo);
  *exponent >>= 1;
  return gm_cd_is_zero(gm_cr_fma(*m, *m, -square));
}

/* Whether |x|^y is power 2^scale for a double `power`. Either x is a power of 2, or y is a positive
 * multiple of 1/32, since 3^64 is too long for a double. */
GM_INLINE gm_bool gm_cd_is_exact_power(double x, double y, double *power, int *scale) {
  int exponent, count;
  double m = gm_cr_abs(gm_cd_normalized(x, &exponent));
  *power = m;
  if (gm_cd_is_same(m, 1)) return gm_cd_is_count(gm_cr_fma(exponent, y, 0), scale);
  if (gm_cr_is_negative(y) || !gm_cd_is_count(gm_cr_mul(y, 32), &count)) return 0;
  for (; count % 32; count *= 2) {
    if (!gm_cd_takes_root(&m, &exponent)) return 0;
  }
  *power = m;
  *scale = exponent;
  for (; count > 32; count -= 32) {
    gm_cr_pair next = gm_cd_product(*power, m);
    if (!gm_cd_is_zero(next.lo)) return 0;
    *power = next.hi;
    *scale += exponent;
  }
  return 1;
}

/* Only a directed mode has to be told of exact cases. Unless x is 1, their y has few bits. */
GM_INLINE gm_bool gm_cd_edge_pow(double x, double y, int mode, double *result) {
  gm_bool is_usual = gm_cd_is_positive_normal(x) && gm_cd_is_modest_power(x, y);
  if (!is_usual && gm_cd_special_power(x, y, mode, result)) return 1;
  if (mode == GM_RN || (gm_cr_low_word(y) && !gm_cd_is_same(x, 1))) return 0;
  double power;
  int scale;
  if (!gm_cd_is_exact_power(x, y, &power, &scale)) return 0;
  gm_cd_estimate exact = gm_cd_within(gm_cd_is_negative_power(x, y) ? -power : power, 0, 0, 1);
  return gm_cd_decides(gm_cd_scaled(exact, scale), mode, result);
}

GM_INLINE gm_cd_estimate gm_cd_fast_pow(double x, double y) {
  gm_cd_logarithm l = gm_cd_any_log_reduced(gm_cd_magnitude(x));
  gm_cr_pair sum = gm_cd_log_sum(l);
  gm_cr_pair logarithm = gm_cr_ordered_sum(sum.hi, sum.lo);
  gm_cr_pair lead = gm_cd_product(y, logarithm.hi);
  gm_cr_pair t = gm_cr_parts(lead.hi, gm_cr_fma(y, logarithm.lo, lead.lo));
  double cube = gm_cr_mul(gm_cr_mul(y, l.z), gm_cr_mul(l.z, l.z));
  double bound = gm_cr_fma(gm_cr_abs(cube), GM_CD_POW_CUBE_ERROR,
                           gm_cr_fma(gm_cr_abs(t.hi), GM_CD_POW_LOG_ERROR, GM_CD_EXP_ERROR));
  int scale;
  gm_cd_estimate size = gm_cd_relative(gm_cd_pair_exp(t, &scale), bound);
  return gm_cd_scaled(gm_cd_flipped(size, (gm_u32)gm_cd_is_negative_power(x, y) << 31), scale);
}

/* Small powers of whole numbers are often ties, and a few products settle those. */
GM_OUTLINE void gm_cd_accurate_pow(gm_wide *value, double x, double y) {
  int count;
  gm_wide_set(value, gm_cd_magnitude(x));
  if (gm_cd_is_count(y, &count) && count > 0 && count < 35) {
    gm_wide base = *value;
    while (--count) gm_wide_mul(value, value, &base);
  } else {
    gm_wide_log(value, value);
    gm_wide_multiple(value, value, y);
    gm_wide_exp(value, value);
  }
  gm_wide_snap(value);
  value->negative = gm_cd_is_negative_power(x, y);
}
