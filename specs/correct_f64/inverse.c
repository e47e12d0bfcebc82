/* atan, atan2, asin and acos.
 *
 * Each is the angle of a point: (1, x), (x, y), (sqrt(1 - x^2), x) and (x, sqrt(1 - x^2)).
 *
 * Fast path: the lesser coordinate is the rise and the greater the run. With the multiple c of
 * 1/128 that is nearest to their ratio, the angle is one from a table, plus or minus the arctangent
 * of t = (rise - c run) / (run + c rise), which is below 2^-7.99. The error is 2^-67.5 |t|, and
 * 2^-87 of the angle.
 *
 * Accurate path: the same with multiples of 1/32, to 2^-178. */

#pragma once
#include "angle_tables.c"
#include "loose_pairs.c"

#define GM_CD_ATAN_ERROR 4.8e-21            /* 2^-67.5 of |t| + GM_CD_ATAN_SHARE times the angle */
#define GM_CD_ATAN_SHARE 9.5367431640625e-7 /* 2^-20 */

/* c, and how its octant lies. */
typedef struct {
  double slope;
  gm_u32 row, mirrored;
} gm_cd_ray;

/* The seed is lowered so that the ratio is never too high. So c is 1/128 only from a ratio of 1/256
 * on, which makes rise - c run exact. */
GM_INLINE gm_cd_ray gm_cd_nearest_ray(double rise, double run, gm_bool is_steep, gm_bool is_left) {
  double inverse = gm_cr_from_words(gm_cr_high_word(gm_cr_inverse_seed(run)) - 5, 0);
  double shifted = gm_cr_fma(rise, inverse, GM_CR_SHIFTER / 128);
  gm_u32 row = is_steep ? 256 - gm_cr_low_word(shifted) : gm_cr_low_word(shifted);
  gm_cd_ray ray = {gm_cr_sub(shifted, GM_CR_SHIFTER / 128), is_left ? 512 - row : row,
                   is_steep != is_left ? 0x80000000u : 0};
  return ray;
}

/* base + atan(t). The low part of t counts with the slope 1 - t^2. */
GM_INLINE gm_cd_estimate gm_cd_atan_sum(gm_cd_row base, gm_cr_pair t) {
  double square = gm_cr_mul(t.hi, t.hi);
  double bend = gm_cr_fma(t.hi, gm_cr_horner(gm_cd_atan_terms(), 2, square), -t.lo);
  gm_cr_pair lead = gm_cr_ordered_sum(base.first, t.hi);
  double lows = gm_cr_add(gm_cr_add(lead.lo, base.second), t.lo);
  double lo = gm_cr_fma(square, bend, lows);
  double size = gm_cr_fma(lead.hi, GM_CD_ATAN_SHARE, gm_cr_abs(t.hi));
  return gm_cd_within(lead.hi, lo, size, GM_CD_ATAN_ERROR);
}

/* The angle of (x, y) or with `is_left` of (-x, y), for positive x and y. */
GM_INLINE gm_cd_estimate gm_cd_angle_to(double y, double x, gm_bool is_left) {
  gm_bool is_steep = gm_cr_high_word(y) > gm_cr_high_word(x);
  double rise = is_steep ? x : y, run = is_steep ? y : x;
  gm_cd_ray ray = gm_cd_nearest_ray(rise, run, is_steep, is_left);
  double across = gm_cr_flip(gm_cr_fma(-ray.slope, run, rise), ray.mirrored);
  gm_cr_pair along = gm_cd_fused(ray.slope, rise, run);
  return gm_cd_atan_sum(gm_cd_atan_table(ray.row), gm_cd_fraction(across, along));
}

/* The same for pairs, whose low parts are below 2^-50 of the high ones. */
GM_INLINE gm_cd_estimate gm_cd_angle_to_pairs(gm_cr_pair y, gm_cr_pair x, gm_bool is_left) {
  gm_bool is_steep = gm_cr_high_word(y.hi) > gm_cr_high_word(x.hi);
  gm_cr_pair rise = gm_cr_parts(is_steep ? x.hi : y.hi, is_steep ? x.lo : y.lo);
  gm_cr_pair run = gm_cr_parts(is_steep ? y.hi : x.hi, is_steep ? y.lo : x.lo);
  gm_cd_ray ray = gm_cd_nearest_ray(rise.hi, run.hi, is_steep, is_left);
  double across = gm_cr_flip(gm_cr_fma(-ray.slope, run.hi, rise.hi), ray.mirrored);
  double across_lo = gm_cr_flip(gm_cr_fma(-ray.slope, run.lo, rise.lo), ray.mirrored);
  gm_cr_pair along = gm_cd_fused(ray.slope, rise.hi, run.hi);
  double along_lo = gm_cr_add(along.lo, gm_cr_fma(ray.slope, rise.lo, run.lo));
  gm_cr_pair t =
      gm_cd_loose_quotient(gm_cr_parts(across, across_lo), gm_cr_parts(along.hi, along_lo));
  return gm_cd_atan_sum(gm_cd_atan_table(ray.row), t);
}

/* The angle of (x, y), where neither is 0. */
GM_INLINE void gm_wide_angle_to(gm_wide *value, const gm_wide *y, const gm_wide *x) {
  gm_bool is_steep = gm_wide_is_smaller(x, y);
  gm_wide rise = *(is_steep ? x : y), run = *(is_steep ? y : x), other;
  rise.negative = run.negative = 0;
  int gap = run.exponent - rise.exponent;
  gm_u32 rough = gap < 8 ? (gm_u32)(rise.high >> 40) >> gap : 0;
  int steps = (int)(64 * rough / (gm_u32)(run.high >> 40 | 1) + 1) / 2;
  gm_wide_set(&other, steps);
  other.exponent -= 5;
  gm_wide_mul(value, &run, &other);
  gm_wide_sub(value, &rise, value);
  gm_wide_mul(&rise, &rise, &other);
  gm_wide_add(&run, &run, &rise);
  gm_wide_div(value, value, &run);

  /* atan(t) is less than t, which may be a double or a tie. So however small t^2 is, it counts for
   * enough to outweigh the errors so far. */
  gm_wide_mul(&other, value, value);
  if (other.exponent < -178) other.exponent = -178;
  gm_wide_horner(&other, gm_wide_atan_terms(), GM_WIDE_ATAN_TERMS, &other);
  gm_wide_mul(value, value, &other);
  const gm_u64 *row = gm_wide_atan_table() + (steps + steps + steps);
  gm_wide_from_words(&other, row[0], row[1], row[2], 3);
  gm_wide_add(value, value, &other);
  if (is_steep || x->negative) {
    other = *gm_wide_pi();
    other.exponent -= is_steep;
    gm_wide_combine(value, &other, value, is_steep != x->negative);
  }
  value->negative = y->negative;
}

/* Rounds so many eighths of a turn, from 1 to 4, give or take 2^-55, with the sign of y. Each of
 * the four lies above its nearest double by more than that. */
GM_INLINE double gm_cd_eighths(int count, double y, int mode) {
  return gm_cd_beside(gm_cr_signed_as(gm_cr_mul(GM_CR_PI / 4, count), y), 1, mode);
}

/* atan. */

GM_INLINE gm_bool gm_cd_edge_atan(double x, int mode, double *result) {
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-27), GM_CD_TOP(56))) return 0;
  *result = gm_cr_is_below(x, 0) ? gm_cd_all_but(x, 0, mode) : gm_cd_eighths(2, x, mode);
  if (gm_cd_is_nan(x)) *result = gm_cd_nan();
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_atan(double x) {
  return gm_cd_flipped(gm_cd_angle_to(gm_cd_magnitude(x), 1, 0), gm_cr_high_word(x));
}

GM_OUTLINE void gm_cd_accurate_atan2(gm_wide *value, double y, double x) {
  gm_wide upward, rightward;
  gm_wide_set(&upward, y);
  gm_wide_set(&rightward, x);
  gm_wide_angle_to(value, &upward, &rightward);
}

GM_INLINE void gm_cd_accurate_atan(gm_wide *value, double x) { gm_cd_accurate_atan2(value, x, 1); }

/* atan2. */

/* Whether x is within 2^864 of 1 either way, and y within 2^27 of x. As 864 is 32 times 27, one
 * comparison does. */
GM_INLINE gm_bool gm_cd_is_plain_point(double y, double x) {
  gm_u32 from_least = gm_cd_top(x) - GM_CD_TOP(-864);
  gm_u32 gap = gm_cd_top(y) - gm_cd_top(x) + (27u << 20);
  return (gap > from_least >> 5 ? gap : from_least >> 5) < 54u << 20;
}

GM_INLINE gm_bool gm_cd_edge_atan2(double y, double x, int mode, double *result) {
  if (gm_cd_is_plain_point(y, x)) return 0;
  gm_bool is_left = gm_cr_is_negative(x);
  if (gm_cd_is_nan(x) || gm_cd_is_nan(y)) {
    *result = gm_cd_nan();
  } else if (gm_cd_is_zero(y) || (gm_cr_is_finite(y) && !gm_cr_is_finite(x))) {
    *result = is_left ? gm_cd_eighths(4, y, mode) : gm_cr_signed_as(0, y);
  } else if (gm_cd_is_zero(x) || !gm_cr_is_finite(y)) {
    *result = gm_cd_eighths(gm_cr_is_finite(x) ? 2 : is_left ? 3 : 1, y, mode);
  } else {
    int of_y, of_x;
    double rise = gm_cd_normalized(y, &of_y), run = gm_cd_normalized(x, &of_x);
    int gap = of_y - of_x;
    if (gap > 56 || (gap < -56 && is_left)) {
      *result = gm_cd_eighths(gap > 0 ? 2 : 4, y, mode);
    } else if (gap < -1075) {
      *result = gm_cd_underflow((int)gm_cr_high_word(y) < 0, mode);
    } else {
      /* A tiny angle is a trace less than y / x, which no estimate shows if that is a double. */
      if (is_left || gap > -28) return 0;
      gm_cr_pair parts = gm_cd_fraction(rise, gm_cr_just(run));
      double ratio = gm_cr_add(parts.hi, parts.lo);
      if (!gm_cd_is_zero(gm_cr_fma(ratio, run, -rise))) return 0;
      gm_soft_number exact = gm_soft_unpack(GM_SOFT_F64, gm_bits_from_f64(ratio));
      *result = gm_f64_from_bits(
          gm_soft_round(GM_SOFT_F64, exact.negative, exact.digits - 1, exact.exponent + gap, mode));
    }
  }
  return 1;
}

/* Below 2^-90 the angle is the ratio, to 2^-178, and the rest of its exponent is a scale. */
GM_INLINE gm_cd_estimate gm_cd_fast_atan2(double y, double x) {
  double upward = gm_cd_magnitude(y), rightward = gm_cd_magnitude(x);
  int scale = 0;
  if (!gm_cd_is_plain_point(y, x)) {
    int of_y, of_x;
    upward = gm_cd_normalized(upward, &of_y);
    rightward = gm_cd_normalized(rightward, &of_x);
    if (of_y - of_x < -90) scale = of_y - of_x + 90;
    upward = gm_cr_scale(upward, (gm_u32)(of_y - of_x - scale));
  }
  gm_cd_estimate angle = gm_cd_angle_to(upward, rightward, gm_cr_is_negative(x));
  return gm_cd_scaled(gm_cd_flipped(angle, gm_cr_high_word(y)), scale);
}

/* asin and acos. */

/* sqrt(1 - x^2), for |x| < 1. `square` is exactly 1 less the rounded 1 - x^2. */
GM_INLINE gm_cr_pair gm_cd_other_leg(double x) {
  double rest = gm_cr_fma(-x, x, 1);
  gm_cr_pair square = gm_cr_ordered_sum(1, -rest);
  double lo = gm_cr_add(gm_cr_fma(-x, x, square.hi), square.lo);
  return gm_cd_root(gm_cr_parts(rest, lo));
}

GM_INLINE void gm_wide_legs(gm_wide *given, gm_wide *other, double x) {
  gm_wide_set(given, x);
  gm_wide_multiple(other, given, -x);
  gm_wide_offset(other, other, 1);
  gm_wide_sqrt(other, other);
}

GM_INLINE gm_bool gm_cd_edge_asin(double x, int mode, double *result) {
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-26), GM_CD_TOP(0))) return 0;
  if (gm_cr_is_below(x, 0)) {
    *result = gm_cd_all_but(x, 1, mode);
  } else {
    *result = gm_cd_size(x) == gm_cd_size(1) ? gm_cd_eighths(2, x, mode) : gm_cd_nan();
  }
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_asin(double x) {
  gm_cr_pair given = gm_cr_just(gm_cd_magnitude(x));
  return gm_cd_flipped(gm_cd_angle_to_pairs(given, gm_cd_other_leg(x), 0), gm_cr_high_word(x));
}

GM_OUTLINE void gm_cd_accurate_asin(gm_wide *value, double x) {
  gm_wide given, other;
  gm_wide_legs(&given, &other, x);
  gm_wide_angle_to(value, &given, &other);
}

GM_INLINE gm_bool gm_cd_edge_acos(double x, int mode, double *result) {
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-55), GM_CD_TOP(0))) return 0;
  if (gm_cr_is_below(x, 0)) {
    *result = gm_cd_eighths(2, 1, mode);
  } else if (gm_cd_is_same(x, -1)) {
    *result = gm_cd_eighths(4, 1, mode);
  } else {
    *result = gm_cd_is_same(x, 1) ? 0 : gm_cd_nan();
  }
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_acos(double x) {
  gm_cr_pair given = gm_cr_just(gm_cd_magnitude(x));
  return gm_cd_angle_to_pairs(gm_cd_other_leg(x), given, gm_cr_is_negative(x));
}

GM_OUTLINE void gm_cd_accurate_acos(gm_wide *value, double x) {
  gm_wide given, other;
  gm_wide_legs(&given, &other, x);
  gm_wide_angle_to(value, &other, &given);
}
