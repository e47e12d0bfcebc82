/* What the f32 activations share: exponentials that keep their digits down to the last subnormal.
 *
 * Errors are relative, in units u of 2^-24, and take each library function at its bound: 5 u for
 * exp, 3 u for log1p and 9 u for erfc. An error of n u is at most n ULP. */
#include <gpumath/gpumath.h>

/* x within [-limit, limit]. A NaN stays one. */
GM_INLINE float gm_impl_limited(float x, float limit) {
  return gm_minimum_f32(gm_maximum_f32(x, -limit), limit);
}

/* A power of e as raised * scale, where `raised` is normal as long as a product with it can be. */
typedef struct {
  float raised, scale, value;
} gm_impl_decay;

/* e^-size. `raised` is within 5 u, and a product with `scale` adds 2 u where that is not 1. */
GM_INLINE gm_impl_decay gm_impl_decay_of(float size) {
  gm_impl_decay t;
  t.raised = gm_exp_f32(gm_sub_f32(size > 64.0f ? 64.0f : 0.0f, size));
  t.scale = size > 64.0f ? 1.6038109e-28f : 1.0f; /* e^-64 */
  t.value = gm_mul_f32(t.raised, t.scale);
  return t;
}

/* e^-(size + rest), for a rest of a few ULP of size, with 1 u more. */
GM_INLINE gm_impl_decay gm_impl_decay_of_sum(float size, float rest) {
  gm_impl_decay t = gm_impl_decay_of(size);
  t.raised = gm_fma_f32(-rest, t.raised, t.raised);
  t.value = gm_mul_f32(t.raised, t.scale);
  return t;
}

/* x * sigmoid(w), where t = e^-|w| and w has the sign of x. It adds 3 u to the error of t. */
GM_INLINE float gm_impl_gated(float x, gm_impl_decay t) {
  float above = x < 0 ? gm_mul_f32(gm_impl_limited(x, 200.0f), t.raised) : x;
  return gm_mul_f32(gm_div_f32(above, 1.0f + t.value), x < 0 ? t.scale : 1.0f);
}

/* Its derivative, given v = x w'. That is (1 + t + v t) / (1 + t)^2 for a positive x, and
 * t (1 + v + t) / (1 + t)^2 for a negative one. */
GM_INLINE float gm_impl_gated_slope(float v, gm_impl_decay t) {
  float sum = 1.0f + t.value;
  float above =
      v < 0 ? gm_mul_f32(t.raised, gm_add_f32(1.0f, v) + t.value) : gm_fma_f32(v, t.value, sum);
  return gm_mul_f32(gm_div_f32(above, sum * sum), v < 0 ? t.scale : 1.0f);
}

/* e^-|w| for w = x (a + b x^2), a = sqrt(8 / pi), b = 0.044715 a and |x| <= 12. Since |w| is up to
 * 143, each step keeps its rounding error. */
GM_INLINE gm_impl_decay gm_impl_cubic_decay(float x) {
  const float a = 1.5957692f, a_rest = -4.534068e-08f;
  const float b = 0.071354814f, b_rest = 2.3988325e-09f;
  float size = gm_abs_f32(x);
  float square = gm_mul_f32(x, x);
  float term = gm_mul_f32(b, square);
  float rest = gm_fma_f32(b, square, -term) + b * gm_fma_f32(x, x, -square) + b_rest * square;
  float sum = gm_add_f32(a, term);
  rest += gm_sub_f32(term < a ? term : a, gm_sub_f32(sum, term < a ? a : term)) + a_rest;
  float w = gm_mul_f32(size, sum);
  return gm_impl_decay_of_sum(w, gm_fma_f32(size, sum, -w) + size * rest);
}

/* The normal distribution function, within 11 u for -12 <= x <= 20. The rounding error of the
 * argument z changes erfc by the factor 1 - 2 z error, to within 1 u. */
GM_INLINE float gm_impl_normal_below(float x) {
  const float root_half = 0.70710677f, root_half_rest = 1.21016175e-08f;
  float z = gm_mul_f32(-x, root_half);
  float error = gm_fma_f32(-x, root_half, -z) - x * root_half_rest;
  float half = 0.5f * gm_erfc_f32(z);
  return gm_fma_f32(z > 0 ? -2.0f * z * error : 0.0f, half, half);
}

/* factor times the normal density, within 8.5 u, or 10.5 u past |x| = 11.3, for |x| <= 16. */
GM_INLINE float gm_impl_times_density(float factor, float x) {
  float size = gm_mul_f32(0.5f * x, x);
  gm_impl_decay t = gm_impl_decay_of_sum(size, gm_fma_f32(0.5f * x, x, -size));
  return gm_mul_f32(gm_mul_f32(factor * 0.3989423f, t.raised), t.scale);
}

/* |x| times the distribution function over the density, within 1.5 u for x < -12. */
GM_INLINE float gm_impl_mills_series(float x) {
  float r = gm_rcp_f32(x * x);
  return gm_fma_f32(r, -1.0f + r * (3.0f + r * (-15.0f + r * 105.0f)), 1.0f);
}
