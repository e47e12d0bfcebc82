/* Special values under HIP's -ffast-math, where AMD's library leaves out its tests for them.
 *
 * Each function takes the library's result y, and without that flag is just y. Infinities and NaNs
 * are made and told by their bits, since the compiler assumes that there are none. */

#include "../bits/fields_f32.c"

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
