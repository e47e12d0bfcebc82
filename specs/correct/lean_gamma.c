/* tgamma and lgamma.
 *
 * With a = |x|, gamma(a + 1) is exp(E) P(a) / Q(a), where E = (a + 1/2) log(a + 4) - a. Then
 * gamma(x) is that over x, or for a negative x, pi over that times sinpi(x). */

#include "lean_exponential.c"
#include "lean_logarithmic.c"

/* gamma(x) over exp(*exponent), or a NaN at a pole. `size` is |x|, or some limit of it. */
GM_INLINE double gm_cr_lean_gamma(const double *c, const double *rows, float x, double size,
                                  double *exponent) {
  const float shifter = 8388608;
  double logarithm = gm_cr_lean_logarithm(c, rows, gm_cr_add(size, 4));
  *exponent = gm_cr_flip(gm_cr_fma(gm_cr_add(size, 0.5), logarithm, -size), gm_bits_from_f32(x));
  gm_u32 k;
  float r = gm_cr_lean_single_split(gm_cr_size(gm_cr_limit(x, shifter)), shifter, &k);
  double wave = gm_cr_lean_odd(c + 18, 7, gm_f64_from_f32(gm_cr_lean_flip(r, ~k << 31)));
  double p = gm_cr_horner(c + 6, 5, size), q = gm_cr_horner(c + 12, 5, size);
  gm_bool negative = gm_signbit_f32(x);
  return gm_cr_lean_over(negative ? q : p, gm_cr_mul(negative ? p : q, negative ? wave : size));
}

GM_INLINE float gm_cr_lean_tgamma(float x) {
  const double *c = gm_cr_of_tgamma(), *rows = gm_cr_rows_tgamma();
  double exponent, size = gm_cr_abs(gm_cr_lean_within(x, 64));
  double ratio = gm_cr_lean_gamma(c + 6, rows + 64, x, size, &exponent);
  float y = gm_f32_from_f64_rn(gm_cr_mul(ratio, gm_cr_lean_growth(c, rows, exponent, 0)));
  return gm_impl_size_f32(x) ? y : gm_f32_from_bits(gm_bits_from_f32(x) | 0x7F800000u);
}

GM_INLINE float gm_cr_lean_lgamma(float x) {
  const double *c = gm_cr_of_lgamma(), *rows = gm_cr_rows_lgamma();
  double exponent, ratio = gm_cr_lean_gamma(c, rows, x, gm_cr_lean_size(x), &exponent);
  double y = gm_cr_add(exponent, gm_cr_lean_logarithm(c, rows, gm_cr_abs(ratio)));
  float result = gm_f32_from_f64_rn(y);
  float special = gm_add_f32(gm_cr_size(x), gm_f32_from_bits(0x7F800000u));
  return gm_isnan_f32(result) ? special : result;
}
