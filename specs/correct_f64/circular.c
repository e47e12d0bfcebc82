/* sin, cos and tan, and sinpi, cospi and tanpi.
 *
 * Fast path: the angle is a + r, where a is a multiple of pi / 1024 and the pair r is below 2^-9.3.
 * Then sin(a + r) = sin(a) cos(r) + cos(a) sin(r), from a table of pairs for a quarter turn, and
 * tan(a + r) = (tan(a) + tan(r)) / (1 - tan(a) tan(r)). They are good to 2^-67.7 and 2^-68.5.
 *
 * Next to a zero or a pole the result is r or its inverse, so r must be good in itself. The pi
 * functions reduce exactly. The others use pi to 159 bits below 2^28, and the digits of 2 / pi
 * beyond. That is enough because no double is within 2^-61 of a multiple of pi / 2.
 *
 * Accurate path: the angle is (k + z) pi / 2 with |z| <= 1/2, and Taylor's series in z are good to
 * 2^-183. */

#pragma once
#include "../correct/trigonometric.c"
#include "angle_tables.c"
#include "linear.c"
#include "loose_pairs.c"

#define GM_CD_SIN_ERROR 4.2e-21 /* 2^-67.7 */
#define GM_CD_TAN_ERROR 2.4e-21 /* 2^-68.5 */

/* Twice the shifter rounds to an even number, and 1/1024 of it to a multiple of 1/1024. */
#define GM_CD_BOTH_SHIFTERS 13517395951878144.0

/* steps pi / 1024 + hi + lo, where the steps wrap around. */
typedef struct {
  double hi, lo;
  gm_u32 steps;
} gm_cd_angle;

GM_INLINE gm_cd_angle gm_cd_angle_parts(double hi, double lo, gm_u32 steps) {
  gm_cd_angle angle = {hi, lo, steps};
  return angle;
}

/* Returns k and sets z, where x = (k + z) pi / 2, for |x| >= 2^-27 (Payne and Hanek). The digits of
 * x meet 320 of 2 / pi: those before would add whole turns, and those after less than 2^-265. */
GM_OUTLINE gm_u32 gm_cd_quarter_turns(gm_wide *z, double x) {
  gm_u32 first = (gm_cd_top(x) >> 20) - 1075 + 126;
  const gm_u32 *limbs = gm_cd_two_over_pi() + first / 32;
  gm_u32 high = (gm_cd_top(x) & 0xFFFFFu) | 0x100000u, low = gm_cr_low_word(x);
  gm_u64 words[5] = {0}, carry = 0;
#if !GM_ON_HOST
#pragma unroll
#endif
  for (int i = 9; i >= 0; i--) {
    gm_u64 limb = ((gm_u64)limbs[i] << 32 | limbs[i + 1]) << first % 32 >> 32;
    gm_u64 sum = limb * low + (gm_u32)carry;
    words[i / 2] |= i % 2 ? (gm_u32)sum : sum << 32;
    carry = limb * high + (sum >> 32) + (carry >> 32);
  }

  /* Two bits stand before the point. From a half on, z is measured back from the next k. */
  gm_u64 past_half = words[0] >> 61 & 1, mask = 0 - past_half;
  gm_u32 k = (gm_u32)((words[0] >> 62) + past_half);
  int zeros = gm_soft_leading_zeros((words[0] ^ mask) << 2 >> 2 | 1);
  z->high = (words[0] << zeros | words[1] >> (64 - zeros)) ^ mask;
  z->middle = (words[1] << zeros | words[2] >> (64 - zeros)) ^ mask;
  z->low = (words[2] << zeros | words[3] >> (64 - zeros)) ^ mask;
  z->exponent = 2 - zeros;
  z->negative = (int)past_half ^ gm_cr_is_negative(x);
  return gm_cr_is_negative(x) ? 0 - k : k;
}

/* The angle x pi, for |x| < 2^52. `offset` takes off the whole turns, and rounds to a step. */
GM_INLINE gm_cd_angle gm_cd_angle_of_half_turns(double x) {
  double offset = gm_cr_sub(GM_CD_BOTH_SHIFTERS, gm_cr_add(x, 2 * GM_CR_SHIFTER));
  double shifted = gm_cr_add(x, offset);
  double rest = gm_cr_add(x, gm_cr_sub(offset, shifted));
  gm_cr_pair r = gm_cd_product(rest, gm_cr_entry(gm_cd_pi_parts(), 0));
  double lo = gm_cr_fma(rest, gm_cr_entry(gm_cd_pi_parts(), 1), r.lo);
  return gm_cd_angle_parts(r.hi, lo, gm_cr_low_word(shifted));
}

/* angle + x pi, for a tiny x. */
GM_INLINE gm_cd_angle gm_cd_nudged(gm_cd_angle angle, double x) {
  double lo = gm_cr_fma(x, GM_CR_PI, angle.lo);
  gm_cr_pair r = gm_cr_sum(angle.hi, lo);
  return gm_cd_angle_parts(r.hi, r.lo, angle.steps);
}

/* The angle x, from the first 105 bits of z. */
GM_OUTLINE gm_cd_angle gm_cd_far_angle(double x) {
  gm_wide z;
  gm_u32 k = gm_cd_quarter_turns(&z, x);
  double unit = gm_cr_flip(gm_cr_power(z.exponent - 2), (gm_u32)z.negative << 31);
  gm_u64 further = (z.high << 53 | z.middle >> 11) >> 12;
  double rest = gm_cr_sub(gm_f64_from_bits(gm_bits_from_f64(1) | further), 1);
  gm_cd_angle angle = gm_cd_angle_of_half_turns(gm_cr_mul(gm_wide_leading(&z), unit));
  angle.steps += 512 * k;
  return gm_cd_nudged(angle, gm_cr_mul(rest, gm_cr_scale(unit, 0u - 52)));
}

/* The angle x, for |x| < 2^28. `first` is exact, as a multiple of 2^-62 below 2^-9, and so is what
 * the sum `hi` really takes off it. */
GM_INLINE gm_cd_angle gm_cd_near_angle(double x) {
  double shifted = gm_cr_fma(x, GM_CD_ANGLE_STEPS, GM_CR_SHIFTER);
  double k = gm_cr_sub(shifted, GM_CR_SHIFTER);
  double first = gm_cr_fma(-k, gm_cr_entry(gm_cd_step_parts(), 0), x);
  double hi = gm_cr_sub(first, gm_cr_mul(k, gm_cr_entry(gm_cd_step_parts(), 1)));
  double rest = gm_cr_fma(-k, gm_cr_entry(gm_cd_step_parts(), 1), gm_cr_sub(first, hi));
  double lo = gm_cr_fma(-k, gm_cr_entry(gm_cd_step_parts(), 2), rest);
  return gm_cd_angle_parts(hi, lo, gm_cr_low_word(shifted));
}

GM_INLINE gm_cd_angle gm_cd_angle_of(double x) {
  return gm_cr_is_below(x, 28) ? gm_cd_near_angle(x) : gm_cd_far_angle(x);
}

/* sin(a + r), for a in the first quadrant. */
GM_INLINE gm_cr_pair gm_cd_sin_sum(gm_cd_row sine, gm_cd_row cosine, gm_cr_pair r) {
  double square = gm_cr_mul(r.hi, r.hi);
  double even = gm_cr_mul(sine.first, gm_cr_horner(gm_cd_cos_terms(), 1, square));
  double slope = gm_cr_mul(cosine.first, r.hi);
  double bend = gm_cr_fma(slope, gm_cr_horner(gm_cd_sin_terms(), 1, square), even);
  gm_cr_pair lead = gm_cd_fused(cosine.first, r.hi, sine.first);
  double lows = gm_cr_fma(cosine.first, r.lo, gm_cr_fma(cosine.second, r.hi, sine.second));
  double lo = gm_cr_fma(square, bend, gm_cr_add(lead.lo, lows));
  return gm_cr_parts(lead.hi, lo);
}

/* The second quadrant mirrors the first, and the second half turn negates the first. */
GM_INLINE gm_cd_estimate gm_cd_sine(gm_cd_angle angle) {
  gm_u32 mirrored = angle.steps << 22;
  gm_u32 i = (mirrored >> 31 ? 0 - mirrored : mirrored) >> 22;
  gm_cr_pair r = gm_cr_parts(gm_cr_flip(angle.hi, mirrored), gm_cr_flip(angle.lo, mirrored));
  gm_cr_pair sum = gm_cd_sin_sum(gm_cd_sin_table(i), gm_cd_sin_table(512 - i), r);
  return gm_cd_flipped(gm_cd_relative(sum, GM_CD_SIN_ERROR), angle.steps << 21);
}

GM_INLINE gm_cd_estimate gm_cd_cosine(gm_cd_angle angle) {
  angle.steps += 512;
  return gm_cd_sine(angle);
}

/* The table spans a quarter turn around 0. In the next one, the tangent is minus the inverse. */
GM_INLINE gm_cd_estimate gm_cd_tangent(gm_cd_angle r) {
  gm_cd_row tangent = gm_cd_tan_table((r.steps + 256) & 511);
  double square = gm_cr_mul(r.hi, r.hi);
  double tail =
      gm_cr_fma(gm_cr_mul(r.hi, square), gm_cr_horner(gm_cd_tan_terms(), 2, square), r.lo);
  gm_cr_pair sum = gm_cr_ordered_sum(tangent.first, r.hi);
  double rise_lo = gm_cr_add(gm_cr_add(sum.lo, tangent.second), tail);
  gm_cr_pair lead = gm_cd_fused(-tangent.first, r.hi, 1);
  double run_lo = gm_cr_fma(-tangent.first, tail, gm_cr_fma(-tangent.second, r.hi, lead.lo));

  gm_bool is_steep = (r.steps + 256) >> 9 & 1;
  gm_cr_pair above = gm_cr_parts(is_steep ? -lead.hi : sum.hi, is_steep ? -run_lo : rise_lo);
  gm_cr_pair below = gm_cr_parts(is_steep ? sum.hi : lead.hi, is_steep ? rise_lo : run_lo);
  return gm_cd_relative(gm_cd_loose_quotient(above, below), GM_CD_TAN_ERROR);
}

/* sin((k + z) pi / 2). */
GM_OUTLINE void gm_wide_sine(gm_wide *value, const gm_wide *z, gm_u32 k) {
  const int terms = GM_WIDE_WAVE_TERMS / 2;
  gm_wide_mul(value, z, z);
  gm_wide_horner(value, gm_wide_wave_terms() + (k & 1 ? 3 * terms : 0), terms, value);
  if (!(k & 1)) gm_wide_mul(value, value, z);
  value->negative ^= (int)(k >> 1 & 1);
}

GM_INLINE void gm_wide_tangent(gm_wide *value, const gm_wide *z, gm_u32 k) {
  gm_wide cosine;
  gm_wide_sine(value, z, k);
  gm_wide_sine(&cosine, z, k + 1);
  gm_wide_div(value, value, &cosine);
}

/* sin, cos and tan. Below 2^-27 they are a trace away from x or 1. */

GM_INLINE gm_bool gm_cd_circular_edge(double x, int function, int mode, double *result) {
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-27), GM_CD_TOP(1024))) return 0;
  double limit = function == GM_CR_COS ? 1 : x;
  *result = gm_cd_is_zero(x) ? limit : gm_cd_beside(limit, function == GM_CR_TAN, mode);
  if (!gm_cr_is_finite(x)) *result = gm_cd_nan();
  return 1;
}

GM_INLINE gm_bool gm_cd_edge_sin(double x, int mode, double *result) {
  return gm_cd_circular_edge(x, GM_CR_SIN, mode, result);
}

GM_INLINE gm_cd_estimate gm_cd_fast_sin(double x) { return gm_cd_sine(gm_cd_angle_of(x)); }

GM_OUTLINE void gm_cd_accurate_sin(gm_wide *value, double x) {
  gm_wide z;
  gm_wide_sine(value, &z, gm_cd_quarter_turns(&z, x));
}

GM_INLINE gm_bool gm_cd_edge_cos(double x, int mode, double *result) {
  return gm_cd_circular_edge(x, GM_CR_COS, mode, result);
}

GM_INLINE gm_cd_estimate gm_cd_fast_cos(double x) { return gm_cd_cosine(gm_cd_angle_of(x)); }

GM_OUTLINE void gm_cd_accurate_cos(gm_wide *value, double x) {
  gm_wide z;
  gm_wide_sine(value, &z, gm_cd_quarter_turns(&z, x) + 1);
}

GM_INLINE gm_bool gm_cd_edge_tan(double x, int mode, double *result) {
  return gm_cd_circular_edge(x, GM_CR_TAN, mode, result);
}

GM_INLINE gm_cd_estimate gm_cd_fast_tan(double x) { return gm_cd_tangent(gm_cd_angle_of(x)); }

GM_OUTLINE void gm_cd_accurate_tan(gm_wide *value, double x) {
  gm_wide z;
  gm_wide_tangent(value, &z, gm_cd_quarter_turns(&z, x));
}

/* sinpi, cospi and tanpi. They are rational only at multiples of 1/2, and the tangent at those of
 * 1/4 (Niven). There the signs of the zeros and the poles are those of IEEE 754. */

/* The function of k / 2, or the tangent of k / 4. A zero takes its sign from x. */
GM_INLINE double gm_cd_rational_value(gm_u32 k, double x, int function) {
  if (function == GM_CR_COS) return k & 1 ? 0 : gm_cr_flip(1, k << 30);
  if (k & 1) return gm_cr_flip(1, k << 30);
  if (function == GM_CR_SIN) return gm_cr_signed_as(0, x);
  return gm_cr_flip(k & 2 ? gm_cd_infinity(0) : gm_cr_signed_as(0, x), k << 29);
}

GM_INLINE gm_bool gm_cd_half_turns_edge(double x, int function, int mode, double *result) {
  gm_u32 least = function == GM_CR_COS ? GM_CD_TOP(-29) : GM_CD_LINEAR_END;
  gm_u32 period = function == GM_CR_TAN ? 256 : 512;
  gm_cd_angle angle = gm_cd_angle_of_half_turns(x);
  gm_bool is_irrational = (gm_cd_top(angle.hi) | angle.steps % period) != 0;
  if (is_irrational && gm_cd_is_between(gm_cd_top(x), least, GM_CD_TOP(52))) return 0;
  if (!gm_cr_is_finite(x)) {
    *result = gm_cd_nan();
  } else if (gm_cd_top(x) >= least) {
    if (!gm_cr_is_below(x, 52)) angle.steps = gm_cr_is_below(x, 53) ? gm_cr_low_word(x) << 10 : 0;
    *result = gm_cd_rational_value(angle.steps / period, x, function);
  } else if (function == GM_CR_COS) {
    *result = gm_cd_is_zero(x) ? 1 : gm_cd_beside(1, 0, mode);
  } else {
    *result = gm_cd_linear(x, gm_wide_pi(), gm_cr_parts(GM_CR_PI_PAIR), mode);
  }
  return 1;
}

/* Returns k and sets z, where x = (k + z) / 2 but for whole turns. */
GM_INLINE gm_u32 gm_cd_halves(gm_wide *z, double x) {
  double unwound = gm_cr_modulo_two(x);
  double shifted = gm_cr_add(unwound, GM_CR_SHIFTER / 2);
  gm_wide_set(z, gm_cr_add(unwound, gm_cr_sub(GM_CR_SHIFTER / 2, shifted)));
  z->exponent++;
  return gm_cr_low_word(shifted);
}

GM_INLINE gm_bool gm_cd_edge_sinpi(double x, int mode, double *result) {
  return gm_cd_half_turns_edge(x, GM_CR_SIN, mode, result);
}

GM_INLINE gm_cd_estimate gm_cd_fast_sinpi(double x) {
  return gm_cd_sine(gm_cd_angle_of_half_turns(x));
}

GM_OUTLINE void gm_cd_accurate_sinpi(gm_wide *value, double x) {
  gm_wide z;
  gm_wide_sine(value, &z, gm_cd_halves(&z, x));
}

GM_INLINE gm_bool gm_cd_edge_cospi(double x, int mode, double *result) {
  return gm_cd_half_turns_edge(x, GM_CR_COS, mode, result);
}

GM_INLINE gm_cd_estimate gm_cd_fast_cospi(double x) {
  return gm_cd_cosine(gm_cd_angle_of_half_turns(x));
}

GM_OUTLINE void gm_cd_accurate_cospi(gm_wide *value, double x) {
  gm_wide z;
  gm_wide_sine(value, &z, gm_cd_halves(&z, x) + 1);
}

GM_INLINE gm_bool gm_cd_edge_tanpi(double x, int mode, double *result) {
  return gm_cd_half_turns_edge(x, GM_CR_TAN, mode, result);
}

GM_INLINE gm_cd_estimate gm_cd_fast_tanpi(double x) {
  return gm_cd_tangent(gm_cd_angle_of_half_turns(x));
}

GM_OUTLINE void gm_cd_accurate_tanpi(gm_wide *value, double x) {
  gm_wide z;
  gm_wide_tangent(value, &z, gm_cd_halves(&z, x));
}
