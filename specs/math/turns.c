/* The f64 sine of a large number under HIP's -ffast-math. AMD's library reduces such an argument
 * with sums whose errors it recovers, and that flag lets the back end fuse them with products. */

#include "ocml.c"
#include <gpumath/bits.h>
#include <gpumath/rounded.h>

#include <gpumath/detail/rounded_directed_f64.h>

#if GM_ON_HIP
GM_INLINE gm_bool gm_impl_needs_turns(double x) {
  return GM_IMPL_FINITE_MATH && gm_isfinite_f64(x) && gm_abs_f64(x) >= 0x1p30;
}

/* sin(x + shift pi / 2). The instruction gives three parts of 2 / pi, without the bits that only
 * add whole turns, and scales them up for the largest x. Each product with x is high + low. */
GM_OUTLINE double gm_impl_sine_by_turns(double x, int shift) {
  double scaled = gm_abs_f64(x) < 0x1p945 ? x : gm_mul_f64(x, 0x1p-128);
  double high[3], low[3];
  for (int i = 0; i < 3; i++) {
    double part = __builtin_amdgcn_trig_preop(x, i);
    high[i] = gm_mul_f64(scaled, part);
    low[i] = gm_fma_f64(scaled, part, -high[i]);
  }
  double first = gm_fma_f64(-4, __builtin_rint(gm_mul_f64(high[0], 0.25)), high[0]);
  double second = gm_add_f64(low[0], high[1]);
  double third =
      gm_add_f64(gm_add_f64(low[1], high[2]), gm_soft_sum_error_f64(low[0], high[1], second));
  double sum = gm_add_f64(first, second);
  double quarters = __builtin_rint(sum);
  double rest = gm_add_f64(gm_sub_f64(sum, quarters), gm_soft_sum_error_f64(first, second, sum));
  double angle = gm_mul_f64(gm_add_f64(rest, third), 1.57079632679489661923);
  int quadrant = (int)quarters + shift;
  double value = quadrant & 1 ? GM_IMPL_OCML(cos_f64)(angle) : GM_IMPL_OCML(sin_f64)(angle);
  return quadrant & 2 ? gm_neg_f64(value) : value;
}
#endif
