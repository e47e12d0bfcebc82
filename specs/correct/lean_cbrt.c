/* cbrt. */

#include "lean.c"

/* A third of the high word gives |x|^(-1/3) to 3.5%, and the polynomial to 2^-20. With the residual
 * e = 1 - |x| seed^3, the root is |x| seed^2 (1 - e)^(-2/3). */
GM_INLINE float gm_cr_lean_cbrt(float x) {
  const double *c = gm_cr_of_cbrt();
  double size = gm_cr_lean_size(x);
  double seed = gm_cr_from_words(0x553EF0FFu - gm_cr_high_word(size) / 3, 0);
  double error = gm_cr_fma(gm_cr_mul(-size, seed), gm_cr_mul(seed, seed), 1);
  seed = gm_cr_mul(seed, gm_cr_horner(c, 4, error));
  double root = gm_cr_mul(gm_cr_mul(size, seed), seed);
  error = gm_cr_fma(-root, seed, 1);
  double y = gm_cr_fma(gm_cr_mul(root, error), gm_cr_horner(c + 5, 1, error), root);
  return gm_isfinite_f32(x) ? gm_cr_lean_signed(y, x) : gm_add_f32(x, x);
}
