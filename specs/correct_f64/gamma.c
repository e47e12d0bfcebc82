/* tgamma and lgamma.
 *
 * Fast path: x = k + r with |r| <= 1/2. A polynomial gives 1 / gamma(1 + r), and the recurrence
 * leads from there to x. Its factors are exact, and their product is a pair. The error is
 * 2^-70.4 |r| + 2^-89. So lgamma, as the logarithm of that, is good close to its zeros at 1 and 2.
 * From 32 on in size, lgamma takes Stirling's series, and for a negative x the reflection
 * gamma(x) gamma(-x) = -pi / (x sinpi(x)). Its last zeros among the doubles lie before that.
 *
 * Accurate path: the same, with the series from 64 on. gamma is good to 2^-177, and so lgamma to
 * that much in absolute terms. It is above 2^-55 at every double but 1 and 2. */

#pragma once
#include "circular.c"
#include "logarithmic.c"
#include "pair_horner.c"
#include "special_tables.c"

#define GM_CD_TGAMMA_ERROR 4.3e-22 /* 2^-71 */
#define GM_CD_LGAMMA_ERROR 2.4e-21 /* 2^-68.5 of the result, and of the two shares below */
#define GM_CD_LGAMMA_SHARE 0.375   /* of |r| */
#define GM_CD_LGAMMA_FLOOR 2.384185791015625e-7 /* 2^-22 */

/* The recurrence, as `count` factors that follow r in steps of 1 or -1. Upward, gamma(x) is
 * gamma(1 + r) times them. Downward, it is gamma(1 + r) over them and r. */
typedef struct {
  double r, step;
  int count;
  gm_bool is_upward;
} gm_cd_ladder;

/* A host may flush a subnormal r. */
GM_INLINE gm_cd_ladder gm_cd_ladder_to(double x) {
  double shifted = gm_cr_add(x, GM_CR_SHIFTER);
  int k = (int)gm_cr_low_word(shifted);
  double r = gm_cr_sub(x, gm_cr_sub(shifted, GM_CR_SHIFTER));
  gm_cd_ladder ladder = {GM_ON_CUDA || k ? r : x, k > 0 ? 1.0 : -1.0, k > 0 ? k - 1 : -k, k > 0};
  return ladder;
}

/* gamma(x) / 2^scale, for |x| < 184. The product may grow by 2^1124, so it starts 2^-4 lower for
 * each factor. */
GM_INLINE gm_cr_pair gm_cd_pair_gamma(gm_cd_ladder ladder, int *scale) {
  double tail = gm_cr_horner(gm_cd_gamma_terms(), 11, ladder.r);
  gm_cr_pair inverse = gm_cd_pair_horner(gm_cd_gamma_pairs(), 9, tail, gm_cr_just(ladder.r), 0);

  int exponent;
  double start = gm_cd_lifted(ladder.is_upward ? 1 : ladder.r, &exponent);
  gm_cr_pair product = gm_cr_just(gm_cr_scale(start, 0 - 4 * (gm_u32)ladder.count));
  double factor = ladder.r;
#if !GM_ON_HOST
#pragma unroll 1
#endif
  for (int left = ladder.count; left; left--) {
    factor = gm_cr_add(factor, ladder.step);
    product = gm_cd_multiple(product, factor);
  }
  gm_u32 binade = gm_cr_high_word(product.hi) & GM_CD_TOP(1024);
  double unit = gm_cr_from_words(2 * GM_CD_TOP(0) - binade, 0);
  product = gm_cr_parts(gm_cr_mul(product.hi, unit), gm_cr_mul(product.lo, unit));
  exponent += (int)(binade >> 20) - 1023 + 4 * ladder.count;

  gm_bool up = ladder.is_upward;
  gm_cr_pair both = gm_cd_times(inverse, product);
  *scale = up ? exponent : -exponent;
  return gm_cd_loose_quotient(gm_cr_parts(up ? product.hi : 1, up ? product.lo : 0),
                              gm_cr_parts(up ? inverse.hi : both.hi, up ? inverse.lo : both.lo));
}

/* gamma(x), for |x| < 184. */
GM_OUTLINE void gm_cd_accurate_tgamma(gm_wide *value, double x) {
  gm_cd_ladder ladder = gm_cd_ladder_to(x);
  gm_wide inverse;
  gm_wide_set(value, ladder.r);
  gm_wide_horner(&inverse, gm_wide_gamma_terms(), GM_WIDE_GAMMA_TERMS, value);
  if (ladder.is_upward) gm_wide_set(value, 1);
  for (double factor = ladder.r; ladder.count; ladder.count--) {
    factor = gm_cr_add(factor, ladder.step);
    gm_wide_multiple(value, value, factor);
  }
  if (!ladder.is_upward) {
    gm_wide_mul(&inverse, &inverse, value);
    gm_wide_set(value, 1);
  }
  gm_wide_div(value, value, &inverse);
}

/* Infinities and NaNs count too. */
GM_INLINE gm_bool gm_cd_is_whole(double x) {
  double shifted = gm_cr_add(gm_cr_abs(x), gm_cr_power(52));
  return !gm_cr_is_below(x, 52) ||
         gm_cd_is_same(gm_cr_sub(shifted, gm_cr_power(52)), gm_cd_magnitude(x));
}

/* tgamma. */

/* The high words of 184 and 172. Beyond -184 it underflows, however near a pole, and from 172 on it
 * overflows. */
#define GM_CD_TGAMMA_FROM 0x40670000u
#define GM_CD_TGAMMA_TO 0x40658000u

/* The high word of 2^-1024, below which it overflows too. */
#define GM_CD_TGAMMA_LEAST 0x40000u

/* 22! is the last factorial that is a double. For a tiny x, gamma(x) is 1 / x - 0.577, and 1 / x is
 * a double only for a power of 2. */
GM_INLINE gm_bool gm_cd_edge_tgamma(double x, int mode, double *result) {
  gm_bool negative = (int)gm_cr_high_word(x) < 0;
  gm_u32 end = negative ? GM_CD_TGAMMA_FROM : GM_CD_TGAMMA_TO;
  gm_cd_ladder ladder = gm_cd_ladder_to(x);
  gm_bool is_exact = !gm_cd_top(ladder.r) && (negative || ladder.count <= 22);
  gm_bool is_power = !(gm_cd_size(x) << 12) || gm_cd_size(x) == (gm_u64)1 << 51; /* 2^-1023 */
  gm_bool is_tiny_power = is_power && gm_cr_is_below(x, -55);
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TGAMMA_LEAST, end) && !is_exact && !is_tiny_power)
    return 0;
  if (gm_cd_is_zero(x) || gm_cd_is_same(x, gm_cd_infinity(0))) {
    *result = gm_cd_infinity(negative);
  } else if (gm_cd_is_nan(x) || (negative && gm_cd_is_whole(x))) {
    *result = gm_cd_nan();
  } else if (negative && gm_cd_top(x) >= end) {
    *result = gm_cd_underflow(!gm_cr_is_negative(gm_cr_modulo_two(-x)), mode);
  } else if (!gm_cd_is_between(gm_cd_top(x), GM_CD_TGAMMA_LEAST, end)) {
    *result = gm_cd_overflow(negative, mode);
  } else if (is_tiny_power) {
    double inverse = gm_cr_from_words(2 * GM_CD_TOP(0) - (gm_cd_top(x) >> 20 << 20), 0);
    *result = gm_cd_beside(gm_cr_signed_as(inverse, x), negative, mode);
  } else {
    *result = 1;
    for (int n = 2; n <= ladder.count; n++) *result = gm_cr_mul(*result, n);
  }
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_tgamma(double x) {
  int scale;
  gm_cr_pair value = gm_cd_pair_gamma(gm_cd_ladder_to(x), &scale);
  return gm_cd_scaled(gm_cd_relative(value, GM_CD_TGAMMA_ERROR), scale);
}

/* lgamma. */

/* The whole numbers below 3 are its poles and its exact cases. */
GM_INLINE gm_bool gm_cd_edge_lgamma(double x, int mode, double *result) {
  (void)mode;
  gm_bool is_low = (int)gm_cr_high_word(x) <= (int)GM_CD_TOP(1);
  if (gm_cr_is_finite(x) && !(is_low && gm_cd_is_whole(x))) return 0;
  *result = gm_cd_is_nan(x) ? gm_cd_nan() : gm_cd_is_positive(x) ? 0 : gm_cd_infinity(0);
  return 1;
}

/* Stirling's series for a from 32 to 2^90: a (log(a) - 1) + half log(a) + constant + 1 / (12 a) +
 * ... With a half of -1/2 that is lgamma(a), and with 1/2 it is lgamma(a + 1). */
GM_INLINE gm_cr_pair gm_cd_stirling_sum(double a, gm_cr_pair logarithm, double half,
                                        gm_cr_pair constant) {
  double inverse = gm_cr_inverse(a);
  double twelfth = gm_cr_mul(inverse, GM_CD_TWELFTH_0);
  double lacking = gm_cr_add(gm_cr_fma(-twelfth, a, GM_CD_TWELFTH_0), GM_CD_TWELFTH_1);
  double square = gm_cr_mul(inverse, inverse);
  double tail = gm_cr_fma(square, gm_cr_horner(gm_cd_stirling_terms(), 4, square), lacking);
  gm_cr_pair lesser = gm_cr_ordered_sum(constant.hi, twelfth);
  double remainder = gm_cr_fma(inverse, tail, gm_cr_add(lesser.lo, constant.lo));

  gm_cr_pair greater = gm_cd_product(a, gm_cr_sub(logarithm.hi, 1));
  gm_cr_pair middle = gm_cd_fused(half, logarithm.hi, greater.hi);
  gm_cr_pair sum = gm_cr_ordered_sum(middle.hi, lesser.hi);
  double lows = gm_cr_add(gm_cr_add(greater.lo, middle.lo), gm_cr_add(sum.lo, remainder));
  double lo = gm_cr_fma(gm_cr_add(a, half), logarithm.lo, lows);
  return gm_cr_parts(sum.hi, lo);
}

/* lgamma(x) from 32 on in size. From 2^90 on, all but the first term are below 2^-90 of it. */
GM_INLINE gm_cd_estimate gm_cd_far_lgamma(double x) {
  gm_bool negative = gm_cr_is_negative(x);
  gm_cr_pair rough = gm_cd_pair_log(gm_cr_abs(x));
  gm_cr_pair logarithm = gm_cr_ordered_sum(rough.hi, rough.lo);
  int scale = gm_cr_is_below(x, 90) ? 0 : (int)(gm_cd_top(x) >> 20) - 1023 - 89;
  gm_cr_pair constant = negative ? gm_cr_parts(GM_CD_REFLECTED_0, GM_CD_REFLECTED_1)
                                 : gm_cr_parts(GM_CD_STIRLING_0, GM_CD_STIRLING_1);
  double a = gm_cr_scale(gm_cr_abs(x), 0 - (gm_u32)scale);
  gm_cr_pair sum = gm_cd_stirling_sum(a, logarithm, negative ? 0.5 : -0.5, constant);
  if (negative) {
    gm_cd_estimate sine = gm_cd_sine(gm_cd_angle_of_half_turns(x));
    gm_cr_pair size = gm_cr_ordered_sum(gm_cr_abs(sine.hi), gm_cr_signed_as(sine.lo, sine.hi));
    gm_cr_pair wave = gm_cd_log_of_pair(size, 0);
    gm_cr_pair lead = gm_cr_ordered_sum(sum.hi, wave.hi);
    sum = gm_cr_parts(-lead.hi, -gm_cr_add(gm_cr_add(lead.lo, sum.lo), wave.lo));
  }
  return gm_cd_scaled(gm_cd_relative(sum, GM_CD_LGAMMA_ERROR), scale);
}

GM_INLINE gm_cd_estimate gm_cd_fast_lgamma(double x) {
  if (!gm_cr_is_below(x, 5)) return gm_cd_far_lgamma(x);
  gm_cd_ladder ladder = gm_cd_ladder_to(x);
  int scale;
  gm_cr_pair gamma = gm_cd_pair_gamma(ladder, &scale);
  gm_cr_pair size = gm_cr_parts(gm_cr_abs(gamma.hi), gm_cr_signed_as(gamma.lo, gamma.hi));
  gm_cr_pair sum = gm_cd_log_of_pair(size, scale);
  double shares = gm_cr_fma(gm_cr_abs(ladder.r), GM_CD_LGAMMA_SHARE, GM_CD_LGAMMA_FLOOR);
  return gm_cd_within(sum.hi, sum.lo, gm_cr_add(gm_cr_abs(sum.hi), shares), GM_CD_LGAMMA_ERROR);
}

/* lgamma(a), for a from 64 on. */
GM_INLINE void gm_wide_stirling_sum(gm_wide *value, double a) {
  gm_wide term, other;
  gm_wide_set(&term, a);
  gm_wide_log(value, &term);
  gm_wide_offset(&other, &term, -0.5);
  gm_wide_mul(value, value, &other);
  gm_wide_sub(value, value, &term);
  other = *gm_wide_stirling();
  gm_wide_add(value, value, &other);
  gm_wide_set(&other, 1);
  gm_wide_div(&term, &other, &term);
  gm_wide_mul(&other, &term, &term);
  other.exponent += 10;
  gm_wide_horner(&other, gm_wide_stirling_terms(), GM_WIDE_STIRLING_TERMS, &other);
  gm_wide_mul(&term, &term, &other);
  gm_wide_add(value, value, &term);
}

GM_OUTLINE void gm_cd_accurate_lgamma(gm_wide *value, double x) {
  if (gm_cr_is_below(x, 6)) {
    gm_cd_accurate_tgamma(value, x);
    value->negative = 0;
    gm_wide_log(value, value);
    return;
  }
  gm_wide_stirling_sum(value, gm_cr_abs(x));
  if (!gm_cr_is_negative(x)) return;
  gm_wide wave;
  gm_cd_accurate_sinpi(&wave, x);
  gm_wide_multiple(&wave, &wave, x);
  gm_wide_times(&wave, &wave, gm_wide_inverse_pi());
  wave.negative = 0;
  gm_wide_log(&wave, &wave);
  gm_wide_add(value, value, &wave);
  value->negative = 1;
}
