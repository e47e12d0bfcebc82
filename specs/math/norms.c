/* Euclidean lengths that neither overflow nor underflow on the way. */
#include <gpumath/math.h>

#include <gpumath/detail/bits_fields_f64.h>

/* The length of a vector, or with `inverse` 1 over it, from a pass for its largest size and one
 * for its squares. An infinity beats a NaN. */
typedef struct {
  gm_u64 largest; /* the bits of a size */
  gm_bool infinite;
  double sum, lost;
} gm_soft_length;

GM_INLINE void gm_soft_length_see(gm_soft_length *length, double x) {
  if (gm_impl_size_f64(x) > length->largest) length->largest = gm_impl_size_f64(x);
  if (gm_isinf_f64(x)) length->infinite = 1;
}

/* The power of two that brings the largest size toward 1. */
GM_INLINE double gm_soft_length_scale(const gm_soft_length *length) {
  gm_u64 field = length->largest >> 52;
  return gm_f64_from_bits((gm_u64)(field > 1423 ? 423 : field < 623 ? 1623 : 1023) << 52);
}

/* The errors of the square and of the sum are kept in `lost`. */
GM_INLINE void gm_soft_length_add(gm_soft_length *length, double x) {
  x = gm_mul_f64(x, gm_soft_length_scale(length));
  double sum = gm_fma_f64(x, x, length->sum);
  length->lost = gm_add_f64(length->lost, gm_fma_f64(x, x, gm_sub_f64(length->sum, sum)));
  length->sum = sum;
}

GM_INLINE double gm_soft_length_of(const gm_soft_length *length, gm_bool inverse) {
  if (length->infinite) return gm_f64_from_bits(inverse ? 0 : GM_IMPL_F64_INFINITY);
  double root = gm_sqrt_f64(gm_add_f64(length->sum, length->lost));
  double scale = gm_soft_length_scale(length);
  if (!inverse) return gm_div_f64(root, scale);
  double y = gm_rcp_f64(root);
  if (!gm_isfinite_f64(y)) return y;
  /* A Newton step on the exact residual 1 - sum y^2. */
  double product = gm_mul_f64(length->sum, y);
  double rest = gm_fma_f64(length->lost, y, gm_fma_f64(length->sum, y, -product));
  double residual = gm_fma_f64(-rest, y, gm_fma_f64(-product, y, 1));
  return gm_mul_f64(gm_fma_f64(y / 2, residual, y), scale);
}
