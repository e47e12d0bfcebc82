#include <gpumath/complex.h>

/* A conversion may drop the sign of a NaN, which picks the side of a branch cut. */
GM_INLINE gm_cf64 gm_soft_widen_cf32(gm_cf32 z) {
  gm_f64 im = gm_copysign_f64(gm_f64_from_f32(z.im), gm_signbit_f32(z.im) ? -1 : 1);
  return gm_make_cf64(gm_f64_from_f32(z.re), im);
}

/* The same for a function with a cut along each axis. */
GM_INLINE gm_cf64 gm_soft_widen_signs_cf32(gm_cf32 z) {
  gm_cf64 wide = gm_soft_widen_cf32(z);
  return gm_make_cf64(gm_copysign_f64(wide.re, gm_signbit_f32(z.re) ? -1 : 1), wide.im);
}
