/* Written by tools/activation_polynomials.py. */
#include <gpumath/gpumath.h>

/* The share of the normal distribution above t, for t from 0 to 16, where it is 0. Its logarithm
 * is within 2^-20.2 for a share above 1/64. */
GM_INLINE float gm_impl_fast_normal_tail(float t) {
  float sum = 1.49530459e-08f;
  sum = gm_fma_f32(sum, t, -6.09201631e-07f);
  sum = gm_fma_f32(sum, t, 7.98598991e-06f);
  sum = gm_fma_f32(sum, t, -1.55360306e-05f);
  sum = gm_fma_f32(sum, t, -0.000608961759f);
  sum = gm_fma_f32(sum, t, 0.00777555142f);
  sum = gm_fma_f32(sum, t, -0.0530726926f);
  sum = gm_fma_f32(sum, t, -0.458981176f);
  sum = gm_fma_f32(sum, t, -1.151139f);
  sum = gm_fma_f32(sum, t, -0.999999174f);
  return gm_exp2_f32_fast(sum);
}
