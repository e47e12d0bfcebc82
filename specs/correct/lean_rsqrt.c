/* rsqrt to nearest. It needs no search: tests/programs/rsqrt_seeds.c tries every seed. */

#include <gpumath/correct.h>

/* In floats, from a seed within 2^-22.8. With the residual e = 1 - x seed^2, the value is
 * seed (1 + e / 2 + 3 e^2 / 8). That misrounds one argument from one seed, and with 13 / 32 for
 * 3 / 8 none. A zero or an infinity makes e a NaN, and then the seed is right. */
GM_INLINE float gm_cr_lean_rsqrt(float x, float seed) {
  float root = gm_mul_f32(x, -seed);
  float e = gm_fma_f32(gm_fma_f32(x, -seed, -root), seed, gm_fma_f32(root, seed, 1));
  e = gm_fmin_f32(e, 1);
  return gm_fma_f32(gm_mul_f32(seed, e), gm_fma_f32(e, 0.40625f, 0.5f), seed);
}
