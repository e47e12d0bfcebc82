/* sin, cos and tan, and sinpi, cospi and tanpi.
 *
 * Fast path: the angle over pi is k + r with |r| <= 1/2, or for the tangent k / 2 + r with |r| <=
 * 1/4. That is exact for the pi functions. For the others and |x| < 2^30 it uses 1/pi to 107 bits,
 * which leaves r good to 2^-46, since no f32 is within 2^-31 of a multiple of pi / 2 in these
 * units. The polynomials cost 2^-43.5.
 *
 * Accurate path: x times 252 bits of 1/pi, modulo 2, is good to 2^-100. Then the fast path's
 * polynomials get a second try, which is what a huge argument needs, and then Taylor's series
 * decide. */

#pragma once
#include "pairs.c"

#define GM_CR_SIN 0
#define GM_CR_COS 1
#define GM_CR_TAN 2

/* The function of pi (x high + x low), where x high is exact if `low` is 0. */
GM_INLINE double gm_cr_fast_circular(double x, double high, double low, int function) {
  /* Rounding to a multiple of 1/2 takes half the shifter. */
  const double shifter = function == GM_CR_TAN ? GM_CR_SHIFTER / 2 : GM_CR_SHIFTER;
  double shifted = function == GM_CR_COS ? gm_cr_add(gm_cr_fma(x, high, 0.5), shifter)
                                         : gm_cr_fma(x, high, shifter);
  double k = gm_cr_sub(shifted, shifter);
  double r = gm_cr_fma(x, high, function == GM_CR_COS ? gm_cr_sub(0.5, k) : -k);
  if (low != 0) r = gm_cr_fma(x, low, r);

  double square = gm_cr_mul(r, r);
  gm_u32 odd = gm_cr_low_word(shifted) << 31;
  if (function != GM_CR_TAN) return gm_cr_mul(gm_cr_flip(r, odd), gm_cr_poly_sin(square));
  double sine = gm_cr_mul(gm_cr_flip(r, odd), gm_cr_poly_short_sin(square));
  double cosine = gm_cr_poly_short_cos(square);
  return gm_cr_mul(odd ? cosine : sine, gm_cr_inverse(odd ? sine : cosine));
}

/* sin(pi (r + quarters / 2)) for |r| <= 1/4. */
GM_OUTLINE gm_cr_pair gm_cr_pair_sinpi(gm_cr_pair r, gm_u32 quarters) {
  gm_cr_pair angle = gm_cr_times(r, gm_cr_parts(GM_CR_PI_PAIR));
  gm_cr_pair t = gm_cr_negated(gm_cr_times(angle, angle));
  gm_cr_pair sum =
      quarters & 1 ? gm_cr_series_cos(t, 14) : gm_cr_times(gm_cr_series_sin(t, 14), angle);
  return quarters & 2 ? gm_cr_negated(sum) : sum;
}

/* The r of an angle over pi below 2^50, with its k in *quarters. */
GM_INLINE gm_cr_pair gm_cr_split_quarters(gm_cr_pair turns, gm_u32 *quarters) {
  double shifted = gm_cr_add(turns.hi, GM_CR_SHIFTER / 2);
  *quarters = gm_cr_low_word(shifted);
  return gm_cr_offset(turns, gm_cr_sub(GM_CR_SHIFTER / 2, shifted));
}

GM_OUTLINE double gm_cr_accurate_turns(gm_cr_pair r, gm_u32 quarters, int function) {
  gm_cr_pair y = gm_cr_pair_sinpi(r, quarters + (function == GM_CR_COS));
  if (function == GM_CR_TAN) y = gm_cr_over(y, gm_cr_pair_sinpi(r, quarters + 1));
  return gm_cr_proxy_or_exact(y);
}

/* x less an even number, for an x of at most 52 bits. */
GM_INLINE double gm_cr_modulo_two(double x) {
  if (!gm_cr_is_below(x, 53)) return 0;
  double shifter = gm_cr_signed_as(gm_cr_power(53), x);
  return gm_cr_sub(x, gm_cr_sub(gm_cr_add(x, shifter), shifter));
}

GM_OUTLINE double gm_cr_accurate_circular(double x, int function) {
  if (!gm_cr_is_finite(x)) return gm_nan_f64();
  if (gm_cr_is_below(x, -13)) {
    double excess = gm_cr_flip(gm_cr_abs(x), function == GM_CR_TAN ? 0 : ~0u);
    return gm_cr_by_sign(function == GM_CR_COS ? 1 : x, excess);
  }
  gm_cr_pair turns = gm_cr_just(0);
  for (int i = 0; i < GM_CR_INVERSE_PI_PARTS; i++) {
    turns = gm_cr_offset(turns, gm_cr_modulo_two(gm_cr_mul(x, gm_cr_inverse_pi_part(i))));
  }
  gm_u32 quarters;
  gm_cr_pair r = gm_cr_split_quarters(turns, &quarters);

  double square = gm_cr_mul(r.hi, r.hi);
  double sine = gm_cr_mul(r.hi, gm_cr_poly_short_sin(square));
  double cosine = gm_cr_poly_short_cos(square);
  gm_u32 k = quarters + (function == GM_CR_COS);
  double y = gm_cr_flip(k & 1 ? cosine : sine, k << 30);
  if (function == GM_CR_TAN) {
    y = gm_cr_mul(y, gm_cr_inverse(gm_cr_flip(k & 1 ? sine : cosine, (k + 1) << 30)));
  }
  return gm_cr_is_clear(y) ? y : gm_cr_accurate_turns(r, quarters, function);
}

GM_INLINE double gm_cr_circular(double x, int function) {
  double y = gm_cr_fast_circular(x, GM_CR_INVERSE_PI_PAIR, function);
  return gm_cr_is_clear(y) && gm_cr_is_below(x, 30) ? y : gm_cr_accurate_circular(x, function);
}

GM_INLINE double gm_cr_sin(double x) { return gm_cr_circular(x, GM_CR_SIN); }

GM_INLINE double gm_cr_cos(double x) { return gm_cr_circular(x, GM_CR_COS); }

GM_INLINE double gm_cr_tan(double x) { return gm_cr_circular(x, GM_CR_TAN); }

/* At a multiple of 1/2, the signs of the zeros and the poles are those of IEEE 754. */
GM_OUTLINE double gm_cr_accurate_circular_pi(double x, int function) {
  if (!gm_cr_is_finite(x)) return gm_nan_f64();
  gm_u32 quarters;
  gm_cr_pair r = gm_cr_split_quarters(gm_cr_just(gm_cr_modulo_two(x)), &quarters);
  gm_u32 k = quarters + (function == GM_CR_COS);
  if (gm_cr_is_zero(r.hi)) {
    if (k & 1) return gm_cr_flip(function == GM_CR_TAN ? gm_cr_infinity() : 1, k << 30);
    if (function == GM_CR_COS) return 0;
    return gm_cr_flip(gm_cr_signed_as(0, x), function == GM_CR_TAN ? k << 30 : 0);
  }
  if (function == GM_CR_COS && gm_cr_is_below(x, -15)) return gm_cr_beside(1, 0);
  return gm_cr_accurate_turns(r, quarters, function);
}

GM_INLINE double gm_cr_circular_pi(double x, int function) {
  double y = gm_cr_fast_circular(x, 1, 0, function);
  gm_bool inside = gm_cr_is_below(x, 30) && (function != GM_CR_TAN || gm_cr_is_finite(y));
  return gm_cr_is_clear(y) && inside ? y : gm_cr_accurate_circular_pi(x, function);
}

GM_INLINE double gm_cr_sinpi(double x) { return gm_cr_circular_pi(x, GM_CR_SIN); }

GM_INLINE double gm_cr_cospi(double x) { return gm_cr_circular_pi(x, GM_CR_COS); }

GM_INLINE double gm_cr_tanpi(double x) { return gm_cr_circular_pi(x, GM_CR_TAN); }
