/* Dot products of the small integers in a word, where there is no instruction. */

#include <gpumath/config.h>

GM_INLINE gm_i64 gm_soft_field(gm_u32 word, int i, int bits, gm_bool has_sign) {
  gm_i32 sign = has_sign << (bits - 1);
  return ((gm_i32)(word >> i * bits & ((1u << bits) - 1)) ^ sign) - sign;
}

/* The exact sum over the lanes of x, with as many of the lowest lanes of y. */
GM_INLINE gm_i64 gm_soft_dot(gm_u32 x, int x_bits, gm_u32 y, int y_bits, gm_bool has_sign) {
  gm_i64 sum = 0;
  for (int i = 0; i < 32 / x_bits; i++) {
    sum += gm_soft_field(x, i, x_bits, has_sign) * gm_soft_field(y, i, y_bits, has_sign);
  }
  return sum;
}
