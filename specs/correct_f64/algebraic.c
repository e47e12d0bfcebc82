/* rsqrt, cbrt and hypot.
 *
 * Fast paths: rsqrt and cbrt take a first root so short that its square is exact, and correct it by
 * a series in the residual. The error is a small part of that correction, at most 2^-68.4 and
 * 2^-73.5 of the result, and an exact case has none. hypot has the sum of the squares as a pair,
 * and makes one of Newton's steps from its root as a double, to 2^-69.
 *
 * Accurate paths: Newton's steps in 192 bits, to 2^-183. That decides every argument. The square or
 * the cube of a boundary has few bits, so a value that is not on one is over 2^-164 from it. */

#pragma once
#include "tables.c"

#define GM_CD_RSQRT_ERROR 8.9e-16 /* 2^-50 of the correction */
#define GM_CD_CBRT_ERROR 3.6e-15  /* 2^-48 of the correction */
#define GM_CD_HYPOT_ERROR 1.7e-21 /* 2^-69 */

/* rsqrt */

GM_INLINE gm_bool gm_cd_edge_rsqrt(double x, int mode, double *result) {
  (void)mode;
  if (gm_cd_is_positive(x)) return 0;
  *result = gm_cd_is_zero(x)                      ? gm_cd_infinity(gm_cr_is_negative(x))
            : gm_cd_is_same(x, gm_cd_infinity(0)) ? 0
                                                  : gm_cd_nan();
  return 1;
}

/* With e = 1 - x seed^2, the value is seed (1 - e)^(-1/2). For the largest x that square is
 * subnormal, and still exact where nothing flushes it. */
GM_INLINE gm_cd_estimate gm_cd_fast_rsqrt(double x) {
  int shift;
  x = gm_cd_lifted(x, &shift);
  if (!GM_ON_CUDA && !gm_cr_is_below(x, 1000)) {
    x = gm_cr_scale(x, 0u - 64);
    shift = 64;
  }
  double seed = gm_cr_from_words(gm_cr_high_word(gm_cr_root_seed(x)), 0);
  double e = gm_cr_fma(-x, gm_cr_mul(seed, seed), 1);
  double hi = gm_cr_scale(seed, (gm_u32)(-shift / 2));
  double series = gm_cr_fma(gm_cr_fma(e, 0.3125, 0.375), e, 0.5);
  double lo = gm_cr_mul(gm_cr_mul(hi, e), series);
  return gm_cd_within(hi, lo, lo, GM_CD_RSQRT_ERROR);
}

GM_OUTLINE void gm_cd_accurate_rsqrt(gm_wide *value, double x) {
  gm_wide_set(value, x);
  gm_wide_rsqrt(value, value);
  gm_wide_snap(value);
}

/* cbrt */

GM_INLINE gm_bool gm_cd_edge_cbrt(double x, int mode, double *result) {
  (void)mode;
  if (gm_cd_is_positive(gm_cd_magnitude(x))) return 0;
  *result = gm_cd_quiet(x);
  return 1;
}

/* cbrt(x) / root - 1. With d = 1 - root^3 / x, the value is root (1 - d)^(-1/3). */
GM_INLINE double gm_cd_cbrt_step(double x, double inverse, double root) {
  double rest = gm_cr_fma(-gm_cr_mul(root, root), root, x);
  double d = gm_cr_mul(rest, inverse);
  double series = gm_cr_horner(gm_cd_cbrt_step_terms(), 1, d);
  return gm_cr_mul(d, series);
}

/* To nearest at 26 bits. */
GM_INLINE double gm_cd_shortened(double x) {
  return gm_f64_from_bits((gm_bits_from_f64(x) + 0x4000000u) >> 27 << 27);
}

GM_INLINE gm_cd_estimate gm_cd_fast_cbrt(double x) {
  int exponent;
  double m = gm_cd_normalized(x, &exponent);
  int third = (int)((gm_u32)(exponent + 1074) * 0x5556u >> 16) - 358, left = exponent - 3 * third;
  double reduced = gm_cr_scale(m, (gm_u32)left);
  double factor = gm_cr_signed_as(left == 0 ? 1 : left == 1 ? GM_CD_CBRT_2 : GM_CD_CBRT_4, x);
  double seed = gm_cr_mul(gm_cr_horner(gm_cd_cbrt_terms(), 2, gm_cr_abs(m)), factor);
  double inverse = gm_cr_inverse(reduced);
  double better = gm_cr_fma(seed, gm_cd_cbrt_step(reduced, inverse, seed), seed);
  double root = gm_cd_shortened(better);
  double hi = gm_cr_scale(root, (gm_u32)third);
  double lo = gm_cr_mul(hi, gm_cd_cbrt_step(reduced, inverse, root));
  return gm_cd_within(hi, lo, lo, GM_CD_CBRT_ERROR);
}

/* x (x^(-1/3))^2. */
GM_OUTLINE void gm_cd_accurate_cbrt(gm_wide *value, double x) {
  gm_cd_estimate rough = gm_cd_fast_cbrt(x);
  gm_wide inverse;
  gm_wide_set(&inverse, gm_cr_inverse(gm_cr_add(rough.hi, rough.lo)));
  gm_wide_set(value, x);
  gm_wide_refine(&inverse, value, 3);
  gm_wide_mul(&inverse, &inverse, &inverse);
  gm_wide_mul(value, value, &inverse);
  gm_wide_snap(value);
}

/* hypot */

/* The sizes of x and y, with the larger as hi. A NaN is the largest. */
GM_INLINE gm_cr_pair gm_cd_legs(double x, double y) {
  gm_u64 one = gm_cd_size(x), other = gm_cd_size(y);
  return gm_cr_parts(gm_f64_from_bits(one > other ? one : other),
                     gm_f64_from_bits(one > other ? other : one));
}

/* Whether the square of the larger leg is far from both ends of the range. */
GM_INLINE gm_bool gm_cd_is_moderate(gm_cr_pair legs) {
  return gm_cd_is_between(gm_cr_high_word(legs.hi), GM_CD_TOP(-400), GM_CD_TOP(400));
}

/* Scales them so that it is, and returns the exponent that they lost. A leg below 2^-60 of the
 * other no longer matters. */
GM_INLINE int gm_cd_moderate(gm_cr_pair *legs) {
  if (gm_cd_is_moderate(*legs)) return 0;
  int exponent, lower;
  legs->hi = gm_cd_normalized(legs->hi, &exponent);
  double m = gm_cd_normalized(legs->lo, &lower);
  legs->lo = exponent - lower < 60 ? gm_cr_scale(m, (gm_u32)(lower - exponent)) : 0;
  return exponent;
}

GM_INLINE gm_cr_pair gm_cd_hypotenuse(gm_cr_pair legs) {
  gm_cr_pair square = gm_cd_product(legs.hi, legs.hi);
  gm_cr_pair sum = gm_cd_fused(legs.lo, legs.lo, square.hi);
  double seed = gm_cr_root_seed(sum.hi);
  double rough = gm_cr_mul(sum.hi, seed);
  double e = gm_cr_fma(-rough, seed, 1);
  double root = gm_cr_fma(gm_cr_mul(rough, e), gm_cr_fma(e, 0.375, 0.5), rough);
  double rest = gm_cr_add(gm_cr_fma(-root, root, sum.hi), gm_cr_add(sum.lo, square.lo));
  return gm_cr_parts(root, gm_cr_mul(rest, gm_cr_scale(seed, 0u - 1)));
}

/* Whether both have at most 26 bits, so that their squares are exact. */
GM_INLINE gm_bool gm_cd_are_short(double x, double y) {
  return !((gm_cr_low_word(x) | gm_cr_low_word(y)) << 5);
}

/* Whether short legs have a hypotenuse that is short too, and which. */
GM_INLINE gm_bool gm_cd_is_triple(gm_cr_pair legs, double *root) {
  double square = gm_cr_mul(legs.hi, legs.hi);
  *root = gm_cd_shortened(gm_cr_root(gm_cr_fma(legs.lo, legs.lo, square)));
  return gm_cd_is_same(gm_cr_fma(*root, *root, -square), gm_cr_mul(legs.lo, legs.lo));
}

/* Only a directed mode has to be told of a leg that is too short to count, and of exact cases. */
GM_INLINE gm_bool gm_cd_edge_hypot(double x, double y, int mode, double *result) {
  gm_cr_pair legs = gm_cd_legs(x, y);
  if (gm_cd_is_zero(legs.lo) || !gm_cr_is_finite(legs.hi)) {
    *result = gm_cd_is_same(legs.lo, gm_cd_infinity(0)) ? legs.lo : gm_cd_quiet(legs.hi);
    return 1;
  }
  gm_u32 gap = gm_cr_high_word(legs.hi) - gm_cr_high_word(legs.lo);
  gm_bool is_flat = gap > 27u << 20;
  gm_bool is_short = gm_cd_are_short(x, y);
  if (mode == GM_RN || !(is_flat || is_short)) return 0;
  if (!is_flat) return gm_cd_is_moderate(legs) && gm_cd_is_triple(legs, result);
  *result = gm_cd_beside(legs.hi, 1, mode);
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_hypot(double x, double y) {
  gm_cr_pair legs = gm_cd_legs(x, y);
  int scale = gm_cd_moderate(&legs);
  return gm_cd_scaled(gm_cd_relative(gm_cd_hypotenuse(legs), GM_CD_HYPOT_ERROR), scale);
}

GM_OUTLINE void gm_cd_accurate_hypot(gm_wide *value, double x, double y) {
  gm_wide other;
  gm_wide_set(value, x);
  gm_wide_set(&other, y);
  gm_wide_mul(value, value, value);
  gm_wide_mul(&other, &other, &other);
  gm_wide_add(value, value, &other);
  gm_wide_sqrt(value, value);
  gm_wide_snap(value);
}
