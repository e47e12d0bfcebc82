/* The fast paths in f32 alone that single.c lacks, for GPUs on which f64 is slow.
 *
 * Each follows its kernel in doubles, but in duos, and errs by less than 2^-40 unless it says so.
 * It allows for 2^-37. Where its argument is out of range, or a duo would underflow, it allows a
 * NaN, which settles nothing. Then, and about once in 2^12 times, the kernel in doubles decides. */
#pragma once
#include "algebraic.c"
#include "duo_coefficients.c"
#include "error_function.c"
#include "gamma.c"
#include "inverse.c"
#include "power.c"

#if GM_HAS_SLOW_F64
/* `more` is a further relative error. */
GM_INLINE gm_cr_estimate gm_cr_duo_estimate(gm_cr_duo y, gm_bool inside, float more) {
  float size = gm_cr_size(y.high);
  inside &= gm_bits_from_f32(size) - ((127u - 88) << 23) < (88u + 120) << 23;
  float error = gm_mul_f32(size, gm_add_f32(more, gm_cr_two_to(-37)));
  gm_cr_estimate e = {y.high, y.low, inside ? error : gm_nan_f32()};
  return e;
}

/* |x| < most, and false for a NaN. */
GM_INLINE gm_bool gm_cr_is_within(float x, float most) {
  return gm_impl_size_f32(x) < gm_bits_from_f32(most);
}

/* The nearest whole number, for |x| < 2^22. */
GM_INLINE float gm_cr_single_whole(float x) {
  return gm_sub_f32(gm_add_f32(x, GM_CR_SINGLE_SHIFTER), GM_CR_SINGLE_SHIFTER);
}

/* exp(x) is *power times one more than this. An x of 87 adds an error of 2^-40. */
GM_INLINE gm_cr_duo gm_cr_duo_rise(gm_cr_duo x, float *power) {
  gm_cr_duo binades = gm_cr_duo_times(x, GM_CR_DUO(GM_CR_LOG2_E));
  float shifted = gm_add_f32(binades.high, GM_CR_SINGLE_SHIFTER);
  *power = gm_f32_from_bits(0x3F800000u + (gm_bits_from_f32(shifted) << 23));
  float whole = gm_sub_f32(shifted, GM_CR_SINGLE_SHIFTER);
  gm_cr_duo r = gm_cr_duo_tidy(gm_sub_f32(binades.high, whole), binades.low);
  return gm_cr_duo_times(r, gm_cr_duo_poly_exp2(r));
}

GM_INLINE gm_cr_duo gm_cr_duo_growth(gm_cr_duo x) {
  float power;
  gm_cr_duo near_one = gm_cr_duo_offset(gm_cr_duo_rise(x, &power), 1);
  return gm_cr_duo_scaled(near_one, power);
}

GM_INLINE gm_cr_duo gm_cr_duo_excess(float x) {
  float power;
  gm_cr_duo rise = gm_cr_duo_rise(gm_cr_solo(x), &power);
  return gm_cr_duo_plus(gm_cr_duo_scaled(rise, power), gm_cr_duo_sum(power, -1));
}

GM_INLINE gm_cr_estimate gm_cr_duo_expm1(float x) {
  return gm_cr_duo_estimate(gm_cr_duo_excess(gm_cr_limit(x, 80)), gm_lt_f32(x, 80), 0);
}

/* (e + e / (e + 1)) / 2, where e = expm1(|x|). */
GM_INLINE gm_cr_estimate gm_cr_duo_sinh(float x) {
  gm_cr_duo e = gm_cr_duo_excess(gm_cr_size(x));
  gm_cr_duo twice = gm_cr_duo_plus(e, gm_cr_duo_over(e, gm_cr_duo_offset(e, 1)));
  gm_cr_duo y = gm_cr_duo_scaled(twice, gm_copysign_f32(0.5f, x));
  return gm_cr_duo_estimate(y, gm_cr_is_within(x, 80), 0);
}

GM_INLINE gm_cr_estimate gm_cr_duo_cosh(float x) {
  gm_cr_duo up = gm_cr_duo_growth(gm_cr_solo(gm_cr_size(x)));
  gm_cr_duo y = gm_cr_duo_scaled(gm_cr_duo_plus(up, gm_cr_duo_over(gm_cr_solo(1), up)), 0.5f);
  return gm_cr_duo_estimate(y, gm_cr_is_within(x, 80), 0);
}

/* log(sum) to 2^-42, for a normal sum = 1 + excess below 2^120. Near 1 it takes the excess. */
GM_INLINE gm_cr_duo gm_cr_duo_logarithm(gm_cr_duo sum, gm_cr_duo excess) {
  gm_u32 binades = (gm_bits_from_f32(sum.high) - 0x3F3504F3u) & 0xFF800000u; /* sqrt(1/2) */
  gm_cr_duo m = gm_cr_duo_scaled(sum, gm_f32_from_bits(0x3F800000u - binades));
  gm_cr_duo s = gm_cr_duo_over(binades ? gm_cr_duo_offset(m, -1) : excess, gm_cr_duo_offset(m, 1));
  gm_cr_duo part = gm_cr_duo_times(s, gm_cr_duo_poly_log(gm_cr_duo_times(s, s)));
  float k = (float)((gm_i32)binades >> 23);
  return gm_cr_duo_plus(gm_cr_duo_multiple(GM_CR_DUO(GM_CR_LN2), k), part);
}

GM_INLINE gm_cr_duo gm_cr_duo_log(gm_cr_duo x) {
  return gm_cr_duo_logarithm(x, gm_cr_duo_offset(x, -1));
}

GM_INLINE gm_cr_duo gm_cr_duo_log_above_one(gm_cr_duo excess) {
  return gm_cr_duo_logarithm(gm_cr_duo_offset(excess, 1), excess);
}

GM_INLINE gm_cr_estimate gm_cr_duo_log1p(float x) {
  gm_cr_duo y = gm_cr_duo_logarithm(gm_cr_duo_sum(x, 1), gm_cr_solo(x));
  return gm_cr_duo_estimate(y, gm_cr_is_within(x, gm_signbit_f32(x) ? 1 : 1e36f), 0);
}

/* log1p(|x| + x^2 / (1 + sqrt(1 + x^2))). */
GM_INLINE gm_cr_estimate gm_cr_duo_asinh(float x) {
  gm_cr_duo square = gm_cr_duo_product(x, x);
  gm_cr_duo below = gm_cr_duo_offset(gm_cr_duo_root(gm_cr_duo_offset(square, 1)), 1);
  gm_cr_duo excess = gm_cr_duo_offset(gm_cr_duo_over(square, below), gm_cr_size(x));
  gm_cr_duo y = gm_cr_duo_signed_as(gm_cr_duo_log_above_one(excess), x);
  return gm_cr_duo_estimate(y, gm_cr_is_within(x, 1e18f), 0);
}

GM_INLINE gm_cr_estimate gm_cr_duo_acosh(float x) {
  gm_cr_duo root = gm_cr_duo_root(gm_cr_duo_offset(gm_cr_duo_product(x, x), -1));
  gm_cr_duo y = gm_cr_duo_log_above_one(gm_cr_duo_plus(root, gm_cr_duo_sum(x, -1)));
  return gm_cr_duo_estimate(y, gm_gt_f32(x, 1) && gm_cr_is_within(x, 1e18f), 0);
}

GM_INLINE gm_cr_estimate gm_cr_duo_atanh(float x) {
  float size = gm_cr_size(x);
  gm_cr_duo excess = gm_cr_duo_over(gm_cr_solo(gm_add_f32(size, size)), gm_cr_duo_sum(1, -size));
  gm_cr_duo y = gm_cr_duo_scaled(gm_cr_duo_log_above_one(excess), gm_copysign_f32(0.5f, x));
  return gm_cr_duo_estimate(y, gm_cr_is_within(x, 1), 0);
}

/* exp(y log x). The product's error of 2^-41.5 is that of the result, times its size. */
GM_INLINE gm_cr_estimate gm_cr_duo_pow(float x, float y) {
  gm_cr_duo exponent = gm_cr_duo_multiple(gm_cr_duo_log(gm_cr_solo(x)), y);
  gm_bool inside = gm_bits_from_f32(x) - 0x00800000u < 0x7B000000u;
  float more = gm_mul_f32(gm_cr_size(exponent.high), gm_cr_two_to(-40));
  inside &= gm_cr_is_within(exponent.high, 80);
  return gm_cr_duo_estimate(gm_cr_duo_growth(exponent), inside, more);
}

/* sin(pi r) for |r| up to a half. */
GM_INLINE gm_cr_duo gm_cr_duo_wave(gm_cr_duo r) {
  return gm_cr_duo_times(r, gm_cr_duo_poly_sin(gm_cr_duo_times(r, r)));
}

GM_INLINE gm_cr_duo gm_cr_duo_cowave(gm_cr_duo r) {
  return gm_cr_duo_wave(gm_cr_duo_offset(gm_cr_duo_signed_as(r, gm_neg_f32(r.high)), 0.5f));
}

/* With x = k + r: the sine, the cosine or the tangent of pi x. */
GM_INLINE gm_cr_estimate gm_cr_duo_circular_pi(float x, int function) {
  gm_cr_duo r = gm_cr_solo(gm_sub_f32(x, gm_cr_single_whole(x)));
  gm_cr_duo y = function == GM_CR_COS ? gm_cr_duo_cowave(r) : gm_cr_duo_wave(r);
  float sign = gm_f32_from_bits(gm_bits_from_f32(gm_add_f32(x, GM_CR_SINGLE_SHIFTER)) << 31);
  y = function == GM_CR_TAN ? gm_cr_duo_over(y, gm_cr_duo_cowave(r)) : gm_cr_duo_signed_as(y, sign);
  return gm_cr_duo_estimate(y, gm_cr_is_within(x, 4194304), 0);
}

GM_INLINE gm_cr_estimate gm_cr_duo_sinpi(float x) { return gm_cr_duo_circular_pi(x, GM_CR_SIN); }

GM_INLINE gm_cr_estimate gm_cr_duo_cospi(float x) { return gm_cr_duo_circular_pi(x, GM_CR_COS); }

GM_INLINE gm_cr_estimate gm_cr_duo_tanpi(float x) { return gm_cr_duo_circular_pi(x, GM_CR_TAN); }

/* x / pi, from three parts of 1 / pi, is k + r to 2^-70 x. Near a pole r is only good to 2^-48. */
GM_INLINE gm_cr_estimate gm_cr_duo_tan(float x) {
  gm_cr_duo first = gm_cr_duo_product(x, GM_CR_TURN_0), second = gm_cr_duo_product(x, GM_CR_TURN_1);
  gm_cr_duo rest = gm_cr_duo_sum(first.low, second.high);
  rest.low = gm_fma_f32(x, GM_CR_TURN_2, gm_add_f32(rest.low, second.low));
  gm_cr_duo r = gm_cr_duo_offset(rest, gm_sub_f32(first.high, gm_cr_single_whole(first.high)));
  gm_cr_duo y = gm_cr_duo_over(gm_cr_duo_wave(r), gm_cr_duo_cowave(r));
  gm_bool is_precise = gm_cr_is_within(gm_mul_f32(x, gm_cr_two_to(-30)), gm_cr_size(r.high));
  float more = gm_mul_f32(gm_cr_size(y.high), gm_cr_two_to(-44));
  return gm_cr_duo_estimate(y, gm_cr_is_within(x, 2048) && is_precise, more);
}

/* The angle of (x, y), or with `left` that of (-x, y), where neither is negative. The point is
 * turned back by the angle of (run, rise), each 0 or 1. */
GM_INLINE gm_cr_duo gm_cr_duo_angle(gm_cr_duo y, gm_cr_duo x, gm_bool left) {
  float rise = gm_gt_f32(y.high, gm_mul_f32(x.high, 0.415f)) ? 1 : 0;
  float run = gm_gt_f32(x.high, gm_mul_f32(y.high, 0.415f)) ? 1 : 0;
  gm_cr_duo s = gm_cr_duo_over(gm_cr_duo_plus(gm_cr_duo_scaled(y, run), gm_cr_duo_scaled(x, -rise)),
                               gm_cr_duo_plus(gm_cr_duo_scaled(x, run), gm_cr_duo_scaled(y, rise)));
  gm_cr_duo arc = gm_cr_duo_times(s, gm_cr_duo_poly_atan(gm_cr_duo_times(s, s)));
  float eighths = gm_sub_f32(gm_add_f32(1, rise), run);
  gm_cr_duo base = gm_cr_duo_multiple(GM_CR_DUO(GM_CR_PI / 4), left ? 4 - eighths : eighths);
  return gm_cr_duo_plus(base, gm_cr_duo_scaled(arc, left ? -1 : 1));
}

GM_INLINE gm_cr_estimate gm_cr_duo_atan2(float y, float x) {
  gm_cr_duo rise = gm_cr_solo(gm_cr_size(y)), run = gm_cr_solo(gm_cr_size(x));
  gm_cr_duo angle = gm_cr_duo_signed_as(gm_cr_duo_angle(rise, run, gm_signbit_f32(x)), y);
  gm_bool inside = gm_cr_is_within(x, 1e26f) && gm_cr_is_within(y, 1e26f);
  inside &= !gm_cr_is_within(x, 1e-26f) && !gm_cr_is_within(y, 1e-26f);
  return gm_cr_duo_estimate(angle, inside, 0);
}

GM_INLINE gm_cr_estimate gm_cr_duo_atan(float x) {
  gm_cr_duo angle =
      gm_cr_duo_angle(gm_cr_solo(gm_cr_size(gm_cr_limit(x, 1e18f))), gm_cr_solo(1), 0);
  return gm_cr_duo_estimate(gm_cr_duo_signed_as(angle, x), 1, 0);
}

/* sqrt(1 - x^2). */
GM_INLINE gm_cr_duo gm_cr_duo_other_side(float x) {
  return gm_cr_duo_root(gm_cr_duo_offset(gm_cr_duo_product(x, -x), 1));
}

GM_INLINE gm_cr_estimate gm_cr_duo_asin(float x) {
  gm_cr_duo angle = gm_cr_duo_angle(gm_cr_solo(gm_cr_size(x)), gm_cr_duo_other_side(x), 0);
  return gm_cr_duo_estimate(gm_cr_duo_signed_as(angle, x), gm_cr_is_within(x, 1), 0);
}

GM_INLINE gm_cr_estimate gm_cr_duo_acos(float x) {
  gm_cr_duo run = gm_cr_solo(gm_cr_size(x));
  gm_cr_duo angle = gm_cr_duo_angle(gm_cr_duo_other_side(x), run, gm_signbit_f32(x));
  return gm_cr_duo_estimate(angle, gm_cr_is_within(x, 1), 0);
}

/* Positive, and neither too small nor too large for a duo's root. */
GM_INLINE gm_bool gm_cr_is_moderate(float x) {
  return gm_bits_from_f32(x) - ((127u - 88) << 23) < (88u + 120) << 23;
}

GM_INLINE gm_cr_estimate gm_cr_duo_rsqrt(float x) {
  gm_cr_duo y = gm_cr_duo_over(gm_cr_solo(1), gm_cr_duo_root(gm_cr_solo(x)));
  return gm_cr_duo_estimate(y, gm_cr_is_moderate(x), 0);
}

GM_INLINE gm_cr_estimate gm_cr_duo_hypot(float x, float y) {
  gm_cr_duo sum = gm_cr_duo_plus(gm_cr_duo_product(x, x), gm_cr_duo_product(y, y));
  return gm_cr_duo_estimate(gm_cr_duo_root(sum), gm_cr_is_moderate(sum.high), 0);
}

/* A third of the bits gives the root to 4%, and each of Newton's steps squares that. */
GM_INLINE gm_cr_estimate gm_cr_duo_cbrt(float x) {
  float size = gm_cr_size(x), root = gm_f32_from_bits(gm_bits_from_f32(size) / 3 + 0x2A510000u);
  float step = 0;
  for (int i = 0; i < 4; i++) {
    root = gm_add_f32(root, step);
    gm_cr_duo square = gm_cr_duo_product(root, root);
    float rest = gm_fma_f32(-square.low, root, gm_fma_f32(-square.high, root, size));
    step = gm_mul_f32(rest, gm_cr_single_inverse_seed(gm_mul_f32(square.high, 3)));
  }
  gm_cr_duo y = gm_cr_duo_signed_as(gm_cr_duo_of(root, step), x);
  return gm_cr_duo_estimate(y, gm_cr_is_moderate(size), 0);
}

/* From 4 on, it rounds in every mode as it does there. */
GM_INLINE gm_cr_estimate gm_cr_duo_erf(float x) {
  float u = gm_cr_limit(x, 4);
  gm_cr_duo t = gm_cr_duo_product(u, u);
  gm_cr_duo y = gm_cr_duo_over(gm_cr_duo_poly_erf_above(t), gm_cr_duo_poly_erf_below(t));
  return gm_cr_duo_estimate(gm_cr_duo_multiple(y, u), gm_isfinite_f32(x), 0);
}

GM_INLINE gm_cr_estimate gm_cr_duo_erfc(float x) {
  float u = gm_cr_limit(x, 8);
  gm_cr_duo t = gm_cr_solo(gm_cr_size(u));
  gm_cr_duo y = gm_cr_duo_over(gm_cr_duo_poly_erfc_above(t), gm_cr_duo_poly_erfc_below(t));
  y = gm_cr_duo_times(y, gm_cr_duo_growth(gm_cr_duo_product(u, -u)));
  return gm_cr_duo_estimate(gm_cr_duo_offset(gm_cr_duo_signed_as(y, x), gm_signbit_f32(x) ? 2 : 0),
                            1, 0);
}

/* For |x| < 24. The factors go from x - 1 down to r + 1, or from x up to r. All are exact. */
GM_INLINE gm_cr_duo gm_cr_duo_gamma(float x) {
  float k = gm_cr_is_within(x, 24) ? gm_cr_single_whole(x) : 1;
  gm_bool rises = gm_gt_f32(k, 0);
  float factor = rises ? gm_sub_f32(x, 1) : x;
  gm_cr_duo product = gm_cr_solo(1);
  for (int left = rises ? (int)k - 1 : 1 - (int)k; left; left--) {
    product = gm_cr_duo_multiple(product, factor);
    factor = gm_add_f32(factor, rises ? -1 : 1);
  }
  product = gm_cr_duo_tidy(product.high, product.low);
  gm_cr_duo below = gm_cr_duo_poly_rgamma(gm_cr_solo(gm_sub_f32(x, k)));
  return gm_cr_duo_over(rises ? product : gm_cr_solo(1),
                        rises ? below : gm_cr_duo_times(below, product));
}

GM_INLINE gm_cr_estimate gm_cr_duo_tgamma(float x) {
  return gm_cr_duo_estimate(gm_cr_duo_gamma(x),
                            gm_cr_is_within(x, 24) && !gm_cr_is_within(x, 1e-26f), 0);
}

/* The logarithm of that, whose error is absolute, or from 12 on Stirling's series. */
GM_INLINE gm_cr_estimate gm_cr_duo_lgamma(float x) {
  gm_bool is_large = gm_gt_f32(x, 12);
  gm_cr_duo z = is_large ? gm_cr_solo(x) : gm_cr_duo_gamma(x);
  z = gm_cr_duo_signed_as(z, z.high);
  gm_cr_duo y = gm_cr_duo_log(z);
  if (is_large) {
    gm_cr_duo inverse = gm_cr_duo_over(gm_cr_solo(1), z);
    gm_cr_duo series = gm_cr_duo_poly_stirling(gm_cr_duo_times(inverse, inverse));
    y = gm_cr_duo_offset(gm_cr_duo_times(y, gm_cr_duo_sum(x, -0.5f)), -x);
    y = gm_cr_duo_plus(gm_cr_duo_plus(y, GM_CR_DUO(GM_CR_LN_ROOT_TWO_PI)),
                       gm_cr_duo_times(series, inverse));
  }
  gm_cr_estimate e = gm_cr_duo_estimate(
      y, gm_gt_f32(x, -24) && gm_cr_is_moderate(z.high) && !gm_cr_is_within(x, 1e-26f), 0);
  e.error = gm_add_f32(e.error, gm_cr_two_to(-38));
  return e;
}

/* The kernels in doubles, kept out of the caller. */
GM_OUTLINE double gm_cr_rare_expm1(double x) { return gm_cr_expm1(x); }
GM_OUTLINE double gm_cr_rare_log1p(double x) { return gm_cr_log1p(x); }
GM_OUTLINE double gm_cr_rare_tan(double x) { return gm_cr_tan(x); }
GM_OUTLINE double gm_cr_rare_sinpi(double x) { return gm_cr_sinpi(x); }
GM_OUTLINE double gm_cr_rare_cospi(double x) { return gm_cr_cospi(x); }
GM_OUTLINE double gm_cr_rare_tanpi(double x) { return gm_cr_tanpi(x); }
GM_OUTLINE double gm_cr_rare_asin(double x) { return gm_cr_asin(x); }
GM_OUTLINE double gm_cr_rare_acos(double x) { return gm_cr_acos(x); }
GM_OUTLINE double gm_cr_rare_atan(double x) { return gm_cr_atan(x); }
GM_OUTLINE double gm_cr_rare_sinh(double x) { return gm_cr_sinh(x); }
GM_OUTLINE double gm_cr_rare_cosh(double x) { return gm_cr_cosh(x); }
GM_OUTLINE double gm_cr_rare_asinh(double x) { return gm_cr_asinh(x); }
GM_OUTLINE double gm_cr_rare_acosh(double x) { return gm_cr_acosh(x); }
GM_OUTLINE double gm_cr_rare_atanh(double x) { return gm_cr_atanh(x); }
GM_OUTLINE double gm_cr_rare_cbrt(double x) { return gm_cr_cbrt(x); }
GM_OUTLINE double gm_cr_rare_rsqrt(double x) { return gm_cr_rsqrt(x); }
GM_OUTLINE double gm_cr_rare_erf(double x) { return gm_cr_erf(x); }
GM_OUTLINE double gm_cr_rare_erfc(double x) { return gm_cr_erfc(x); }
GM_OUTLINE double gm_cr_rare_tgamma(double x) { return gm_cr_tgamma(x); }
GM_OUTLINE double gm_cr_rare_lgamma(double x) { return gm_cr_lgamma(x); }
GM_OUTLINE double gm_cr_rare_atan2(double y, double x) { return gm_cr_atan2(y, x); }
GM_OUTLINE double gm_cr_rare_hypot(double x, double y) { return gm_cr_hypot(x, y); }
GM_OUTLINE double gm_cr_rare_pow(double x, double y) { return gm_cr_pow(x, y); }
#endif
