/* More special values under HIP's -ffast-math, which take some arithmetic. */

#include <gpumath/math.h>

#include "limits_f32.c"

#if GM_ON_HIP
/* y, but +0 for -0, under any flag. */
GM_INLINE gm_f32 gm_impl_positive_zero_f32(gm_f32 y) {
  return gm_impl_is_strict() ? y + 0 : gm_add_f32(y, 0);
}
#endif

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
