/* Special values under HIP's -ffast-math, where AMD's library leaves out its tests for them.
 *
 * Each function takes the library's result y, and without that flag is just y. Infinities and NaNs
 * are made and told by their bits, since the compiler assumes that there are none. */

#include <gpumath/math.h>

#include "../bits/fields_f32.c"

#if GM_ON_HIP
GM_INLINE gm_f32 gm_impl_infinity_f32(void) { return gm_f32_from_bits(GM_IMPL_F32_INFINITY); }

/* For a function of all x, which has reached its limits where |x| is `distant`. Short of that, a
 * NaN from the library is what an overflow has left. */
GM_INLINE gm_f32 gm_impl_with_limits_f32(gm_f32 y, gm_f32 x, gm_f32 distant, gm_f32 left,
                                         gm_f32 right) {
  if (!GM_IMPL_FINITE_MATH) return y;
  if (gm_impl_size_f32(x) < gm_impl_size_f32(distant) && !gm_isnan_f32(y)) return y;
  return gm_isnan_f32(x) ? x : gm_signbit_f32(x) ? left : right;
}

/* For one that is defined from low to high. */
GM_INLINE gm_f32 gm_impl_with_ends_f32(gm_f32 y, gm_f32 x, gm_f32 low, gm_f32 at_low, gm_f32 high,
                                       gm_f32 at_high) {
  if (!GM_IMPL_FINITE_MATH) return y;
  if (gm_isnan_f32(x) || x < low || x > high) return gm_nan_f32();
  return x == low ? at_low : x == high ? at_high : y;
}

/* A logarithm, which falls to -infinity at `pole`. */
GM_INLINE gm_f32 gm_impl_with_pole_f32(gm_f32 y, gm_f32 x, gm_f32 pole) {
  gm_f32 infinity = gm_impl_infinity_f32();
  return gm_impl_with_ends_f32(y, x, pole, -infinity, infinity, infinity);
}

/* A periodic function has no limits. */
GM_INLINE gm_f32 gm_impl_periodic_f32(gm_f32 y, gm_f32 x) {
  return GM_IMPL_FINITE_MATH && !gm_isfinite_f32(x) ? gm_nan_f32() : y;
}

GM_INLINE gm_f32 gm_impl_with_zero_f32(gm_f32 y, gm_f32 x, gm_f32 at_zero) {
  return GM_IMPL_FINITE_MATH && !gm_impl_size_f32(x) ? at_zero : y;
}

/* y, but +0 for -0, under any flag. */
GM_INLINE gm_f32 gm_impl_positive_zero_f32(gm_f32 y) {
  return gm_impl_is_strict() ? y + 0 : gm_add_f32(y, 0);
}

GM_INLINE gm_f32 gm_impl_special_remainder_f32(gm_f32 rest, gm_f32 x, gm_f32 y) {
  if (!GM_IMPL_FINITE_MATH) return rest;
  if (!gm_isfinite_f32(x) || gm_isnan_f32(y) || !gm_impl_size_f32(y)) return gm_nan_f32();
  return gm_isinf_f32(y) ? x : rest;
}

GM_INLINE gm_bool gm_impl_is_whole_f32(gm_f32 x) { return gm_eq_f32(x, gm_trunc_f32(x)); }

GM_INLINE gm_f32 gm_impl_special_pow_f32(gm_f32 power, gm_f32 x, gm_f32 y) {
  if (!GM_IMPL_FINITE_MATH) return power;
  if (!gm_impl_size_f32(y) || gm_eq_f32(x, 1) || (gm_eq_f32(x, -1) && gm_isinf_f32(y))) return 1;
  gm_bool is_whole = gm_impl_is_whole_f32(y);
  if (gm_isunordered_f32(x, y) || (x < 0 && gm_isfinite_f32(x) && !is_whole)) return gm_nan_f32();
  if (!gm_impl_size_f32(x) || gm_isinf_f32(x) || gm_isinf_f32(y) || gm_isnan_f32(power))
    power = (gm_abs_f32(x) > 1) == (y > 0) ? gm_impl_infinity_f32() : 0;
  gm_bool is_odd = is_whole && !gm_impl_is_whole_f32(gm_mul_f32(y, (gm_f32)0.5));
  return gm_copysign_f32(power, is_odd ? x : 1);
}
#endif
