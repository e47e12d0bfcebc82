/* Written by tools/activation_polynomials.py. */
#include <gpumath/gpumath.h>

/* log2 of the share of the normal distribution above t, within 2^-23.8 up to 4. */
GM_INLINE float gm_impl_log2_normal_tail(float t) {
  float sum = -2.72345285e-08f;
  sum = gm_fma_f32_rn(sum, t, 7.94541772e-07f);
  sum = gm_fma_f32_rn(sum, t, -1.00436627e-05f);
  sum = gm_fma_f32_rn(sum, t, 6.97921841e-05f);
  sum = gm_fma_f32_rn(sum, t, -0.000252551914f);
  sum = gm_fma_f32_rn(sum, t, -6.44118158e-05f);
  sum = gm_fma_f32_rn(sum, t, 0.00703522977f);
  sum = gm_fma_f32_rn(sum, t, -0.0525074656f);
  sum = gm_fma_f32_rn(sum, t, -0.459196784f);
  sum = gm_fma_f32_rn(sum, t, -1.15110743f);
  sum = gm_fma_f32_rn(sum, t, -0.999999933f);
  return sum;
}

/* The same to base 4, for t up to 14. It is within 2^-22.8 times 1 + 4 t^2. */
GM_INLINE float gm_impl_log4_normal_tail(float t) {
  float sum = -3.97732665e-12f;
  sum = gm_fma_f32_rn(sum, t, 3.1367512e-10f);
  sum = gm_fma_f32_rn(sum, t, -1.07182481e-08f);
  sum = gm_fma_f32_rn(sum, t, 2.06936527e-07f);
  sum = gm_fma_f32_rn(sum, t, -2.44886065e-06f);
  sum = gm_fma_f32_rn(sum, t, 1.75123869e-05f);
  sum = gm_fma_f32_rn(sum, t, -5.85680357e-05f);
  sum = gm_fma_f32_rn(sum, t, -0.000188609771f);
  sum = gm_fma_f32_rn(sum, t, 0.00372616981f);
  sum = gm_fma_f32_rn(sum, t, -0.0264025221f);
  sum = gm_fma_f32_rn(sum, t, -0.229549115f);
  sum = gm_fma_f32_rn(sum, t, -0.575559466f);
  sum = gm_fma_f32_rn(sum, t, -0.499999862f);
  return sum;
}

/* log(1 + t) / t for t from 0 to 1, to 2^-22.3. */
GM_INLINE float gm_impl_log1p_ratio(float t) {
  float sum = -0.00853910742f;
  sum = gm_fma_f32_rn(sum, t, 0.0440892728f);
  sum = gm_fma_f32_rn(sum, t, -0.10768122f);
  sum = gm_fma_f32_rn(sum, t, 0.177452087f);
  sum = gm_fma_f32_rn(sum, t, -0.244954522f);
  sum = gm_fma_f32_rn(sum, t, 0.332754783f);
  sum = gm_fma_f32_rn(sum, t, -0.499974053f);
  sum = gm_fma_f32_rn(sum, t, 0.999999806f);
  return sum;
}

/* (exp(t) - 1) / t for t from -0.75 to 0, to 2^-26.0. */
GM_INLINE float gm_impl_expm1_ratio(float t) {
  float sum = 0.00100849109f;
  sum = gm_fma_f32_rn(sum, t, 0.00802657633f);
  sum = gm_fma_f32_rn(sum, t, 0.0415486966f);
  sum = gm_fma_f32_rn(sum, t, 0.166645788f);
  sum = gm_fma_f32_rn(sum, t, 0.499998628f);
  sum = gm_fma_f32_rn(sum, t, 0.999999985f);
  return sum;
}
