/* Bessel functions in double, for the host and for the orders that AMD's library lacks.
 *
 * From GM_SOFT_BESSEL_FAR on, Hankel's expansion gives the orders 0 and 1, and the recurrence
 * C(n + 1) = 2n/x C(n) - C(n - 1) leads up. That is stable for Y, and for J while n < x. All other
 * J come from the same recurrence downward (Miller), and Neumann's series turn them into Y. */
#include <gpumath/math.h>

#include <gpumath/detail/math_host.h>

#define GM_SOFT_BESSEL_FAR 25
#define GM_SOFT_EULER 0.57721566490153286061

typedef struct {
  double j, y;
} gm_soft_cylinder;

/* The ratio of term k to the one before, in the expansions of order n. */
GM_INLINE double gm_soft_hankel_step(int n, int k, double x) {
  return gm_div_f64((4 * n * n - (2 * k - 1) * (2 * k - 1)) / (8.0 * k), x);
}

GM_INLINE gm_soft_cylinder gm_soft_hankel(int n, double x) {
  double sums[2] = {1, 0};
  double term = 1;
  for (int k = 1; k < GM_SOFT_BESSEL_FAR; k++) {
    term *= gm_soft_hankel_step(n, k, x);
    sums[k & 1] += k & 2 ? -term : term;
  }
  double sine = gm_sin_f64(x), cosine = gm_cos_f64(x);
  double along = n ? sine - cosine : sine + cosine; /* of x - (2n + 1) pi / 4, times sqrt(2) */
  double across = n ? -sine - cosine : sine - cosine;
  double size = gm_div_f64(0.5 / GM_SOFT_HALF_ROOT_PI, gm_sqrt_f64(x));
  gm_soft_cylinder c = {size * (sums[0] * along - sums[1] * across),
                        size * (sums[0] * across + sums[1] * along)};
  return c;
}

/* J of order n for x > 0, with Y of the orders 0 and 1 in y. */
GM_INLINE double gm_soft_miller(int n, double x, double *y) {
  double wanted = 1, zeroth = 1, first = x / 2, even = 0, odd = 0, norm = 1;
  if (x < 1e-9) {
    for (int k = 1; k <= n && gm_impl_size_f64(wanted); k++) wanted = gm_mul_f64(wanted, x / 2 / k);
  } else {
    double reach = n > x ? n : x;
    double above = 0;
    wanted = norm = 0;
    for (gm_i64 k = 2 * (gm_i64)(reach / 2 + 4 * gm_sqrt_f64(reach) + 8); k > 0; k--) {
      gm_i64 half = k / 2;
      if (k == n) wanted = zeroth;
      if (k % 2 == 0) norm += 2 * zeroth;
      first = zeroth;
      zeroth = gm_fma_f64(gm_div_f64(2 * (double)k, x), first, -above);
      if (k % 2 == 0) even += (half % 2 ? -first : first) / (double)half;
      if (k % 2 == 0) odd += (half % 2 ? above - zeroth : zeroth - above) / (double)half;
      above = first;
      if (gm_abs_f64(zeroth) < 1e100) continue;
      double shrink = gm_f64_from_bits((gm_u64)(1023 - 332) << 52);
      wanted *= shrink, zeroth *= shrink, first *= shrink, above *= shrink;
      even *= shrink, odd *= shrink, norm *= shrink;
    }
    norm += zeroth;
    if (n == 0) wanted = zeroth;
  }
  double logarithm = gm_log_f64(x) + (GM_SOFT_EULER - 0.69314718055994530942);
  y[0] = 2 / GM_SOFT_PI * gm_div_f64(logarithm * zeroth - 2 * even, norm);
  y[1] = gm_sub_f64(2 / GM_SOFT_PI * gm_div_f64(logarithm * first + odd, norm),
                    gm_div_f64(2 / GM_SOFT_PI * gm_div_f64(zeroth, norm), x));
  return gm_div_f64(wanted, norm);
}

/* Order n from the orders 0 and 1. */
GM_INLINE double gm_soft_bessel_upward(int n, double x, double below, double value) {
  for (int k = 1; k < n && gm_isfinite_f64(value); k++) {
    double next = gm_fma_f64(gm_div_f64(2.0 * k, x), value, -below);
    below = value;
    value = next;
  }
  return n ? value : below;
}

GM_OUTLINE double gm_soft_jn(int n, double x) {
  if (n < 0 || gm_isnan_f64(x)) return gm_nan_f64();
  double size = gm_abs_f64(x);
  double y[2], value = 0;
  if (gm_isfinite_f64(x) && (size < GM_SOFT_BESSEL_FAR || size <= n)) {
    value = gm_soft_miller(n, size, y);
  } else if (gm_isfinite_f64(x)) {
    value = gm_soft_bessel_upward(n, size, gm_soft_hankel(0, size).j, gm_soft_hankel(1, size).j);
  }
  return n % 2 && gm_signbit_f64(x) ? gm_neg_f64(value) : value;
}

GM_OUTLINE double gm_soft_yn(int n, double x) {
  if (n >= 0 && !gm_impl_size_f64(x))
    return gm_f64_from_bits(GM_IMPL_F64_SIGN | GM_IMPL_F64_INFINITY);
  if (n < 0 || gm_isnan_f64(x) || gm_signbit_f64(x)) return gm_nan_f64();
  if (gm_isinf_f64(x)) return 0;
  double y[2];
  if (x < GM_SOFT_BESSEL_FAR) {
    gm_soft_miller(0, x, y);
  } else {
    for (int order = 0; order < 2; order++) y[order] = gm_soft_hankel(order, x).y;
  }
  return gm_soft_bessel_upward(n, x, y[0], y[1]);
}

/* I of order 0 or 1. Near, the terms of its series are kept in two parts, since each is a product
 * of up to a hundred factors. Far, exp(x) is taken in halves, so that it overflows no sooner. */
GM_OUTLINE double gm_soft_in(int n, double x) {
  double size = gm_abs_f64(x);
  double sum = 1;
  if (gm_gt_f64(size, 1000) || gm_isnan_f64(x)) {
    sum = gm_mul_f64(size, 1e308);
  } else if (size < GM_SOFT_BESSEL_FAR) {
    double square = gm_mul_f64(size, size);
    double square_error = gm_fma_f64(size, size, -square);
    double lost = 0;
    for (int k = 12 + 2 * (int)size; k > 0; k--) {
      double divisor = 4.0 * k * (k + n);
      double product = gm_mul_f64(sum, square);
      double term = gm_div_f64(product, divisor);
      double error =
          gm_add_f64(gm_fma_f64(sum, square, -product), gm_fma_f64(-term, divisor, product));
      lost = (error + lost * square + sum * square_error) / divisor;
      sum = gm_add_f64(term, 1);
      lost += gm_sub_f64(term, gm_sub_f64(sum, 1));
    }
    sum = gm_add_f64(sum, lost);
    if (n) sum = gm_mul_f64(sum / 2, size);
  } else {
    for (int k = GM_SOFT_BESSEL_FAR; k > 0; k--) sum = 1 - gm_soft_hankel_step(n, k, size) * sum;
    double half = gm_exp_f64(size / 2);
    sum = gm_mul_f64(gm_div_f64(half * sum, gm_sqrt_f64(2 * GM_SOFT_PI * size)), half);
  }
  return n ? gm_copysign_f64(sum, x) : sum;
}
