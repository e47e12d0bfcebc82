/* What the GPU libraries have and C11 lacks, for the host, in double.
 * Signs and special values are handled through bits, so that they survive -ffast-math. */

#include <gpumath/math.h>

#include <gpumath/detail/bits_fields_f64.h>

#define GM_SOFT_PI 3.14159265358979323846
#define GM_SOFT_HALF_ROOT_PI 0.88622692545275801365 /* sqrt(pi) / 2 */

GM_INLINE double gm_soft_exp10(double x) { return gm_pow_f64(gm_impl_hide_f64(10), x); }

GM_INLINE double gm_soft_rsqrt(double x) { return gm_rcp_f64(gm_sqrt_f64(x)); }

/* One Newton step, since a C library's cbrt may be 4 ULP off. */
GM_INLINE double gm_soft_cbrt(double x) {
  double root = GM_IMPL_LIBM(cbrt)(x);
  if (!gm_isnormal_f64(root)) return root;
  return root - gm_sub_f64(root, gm_div_f64(x, root * root)) / 3;
}

GM_INLINE double gm_soft_rcbrt(double x) {
  double root = gm_rcp_f64(GM_IMPL_LIBM(cbrt)(x));
  if (!gm_isnormal_f64(root)) return root;
  return root + root * gm_fma_f64(gm_mul_f64(gm_mul_f64(x, root), root), -root, 1) / 3;
}

/* sin(pi (size + shift / 2)). The argument splits exactly into quarter turns and |rest| <= 1/4. */
GM_INLINE double gm_soft_wave(double size, int shift) {
  if (!gm_isfinite_f64(size)) return gm_nan_f64();
  double turn = gm_fmod_f64(size, 2);
  int quarters = gm_i32_from_f64_rn(2 * turn);
  double angle = gm_mul_f64(GM_SOFT_PI, gm_sub_f64(turn, 0.5 * quarters));
  double value = (quarters + shift) & 1 ? gm_cos_f64(angle) : gm_sin_f64(angle);
  return (quarters + shift) & 2 && gm_impl_size_f64(value) ? gm_neg_f64(value) : value;
}

GM_INLINE double gm_soft_sinpi(double x) {
  double value = gm_soft_wave(gm_abs_f64(x), 0);
  return gm_signbit_f64(x) ? gm_neg_f64(value) : value;
}

GM_INLINE double gm_soft_cospi(double x) { return gm_soft_wave(gm_abs_f64(x), 1); }

/* exp(x^2) erfc(x), with x^2 kept in two parts. Where erfc would underflow, the asymptotic series
 * (1 - 1/t + 3/t^2 - 15/t^3 + ...) / (x sqrt(pi)) with t = 2 x^2 is good to 2^-60 in 9 terms. */
GM_INLINE double gm_soft_erfcx(double x) {
  if (gm_gt_f64(x, 25)) {
    double inverse = gm_div_f64(0.5, x);
    double series = 1;
    for (int odd = 15; odd > 0; odd -= 2) series = 1 - odd * 2 * inverse * inverse * series;
    return gm_div_f64(series * (0.5 / GM_SOFT_HALF_ROOT_PI), x);
  }
  double square = gm_mul_f64(x, x);
  double value = gm_exp_f64(square) * gm_erfc_f64(x);
  return gm_isfinite_f64(value) ? gm_fma_f64(value, gm_fma_f64(x, x, -square), value) : value;
}

/* erfinv(y) for |y| <= 1/2, by Newton's method from the first term of its series, which is off by
 * less than 2^-3. The error is squared with each step. */
GM_INLINE double gm_soft_erfinv_centre(double y) {
  double x = gm_mul_f64(y, GM_SOFT_HALF_ROOT_PI);
  for (int step = 0; step < 5 && gm_abs_f64(y) > 1e-9; step++) {
    x -= gm_sub_f64(gm_erf_f64(x), y) * GM_SOFT_HALF_ROOT_PI * gm_exp_f64(x * x);
  }
  return x;
}

/* erfcinv(q) for q <= 1/2, by Newton's method on log erfc(x) = log erfcx(x) - x^2. That is concave
 * and the start lies above the root, so the steps fall toward it. */
GM_INLINE double gm_soft_erfcinv_tail(double q) {
  double target = gm_log_f64(q);
  double x = gm_sqrt_f64(-target);
  for (int step = 0; step < 6 && gm_isfinite_f64(x); step++) {
    double scaled = gm_soft_erfcx(x);
    x += gm_sub_f64(gm_log_f64(scaled), gm_fma_f64(x, x, target)) * GM_SOFT_HALF_ROOT_PI * scaled;
  }
  return x;
}

GM_INLINE double gm_soft_erfinv(double y) {
  if (gm_le_f64(gm_abs_f64(y), 0.5)) return gm_soft_erfinv_centre(y);
  return gm_copysign_f64(gm_soft_erfcinv_tail(1 - gm_abs_f64(y)), y);
}

GM_INLINE double gm_soft_erfcinv(double q) {
  return gm_lt_f64(q, 0.5) ? gm_soft_erfcinv_tail(q) : gm_soft_erfinv(gm_sub_f64(1, q));
}

/* erfc(-x / sqrt(2)) / 2. The tail magnifies the rounding error of the argument a thousandfold, so
 * that error is put back through the derivative. */
GM_INLINE double gm_soft_normcdf(double x) {
  const double scale = 0.70710678118654752440;
  double z = gm_mul_f64(-x, scale);
  double value = gm_erfc_f64(z);
  if (gm_lt_f64(gm_abs_f64(x), 40)) {
    double scale_error = gm_fma_f64(-scale, scale, 0.5) * scale;
    double error = gm_fma_f64(-x, scale, -z) - gm_mul_f64(x, scale_error);
    value -= error * gm_exp_f64(-z * z) / GM_SOFT_HALF_ROOT_PI;
  }
  return value / 2;
}
