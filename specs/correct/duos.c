/* Arithmetic on duos: sums of two floats, which have about 46 bits. An operand's low part must be
 * below about 2^-21 of its high part, and that above 2^-100, or the low part would lose bits. */
#pragma once
#include "single.c"

#if GM_HAS_SLOW_F64
#define GM_CR_DUO(constant) gm_cr_duo_of(GM_CR_HEAD(constant), GM_CR_TAIL(constant))

GM_INLINE gm_cr_duo gm_cr_duo_of(float high, float low) {
  gm_cr_duo x = {high, low};
  return x;
}

GM_INLINE gm_cr_duo gm_cr_solo(float x) { return gm_cr_duo_of(x, 0); }

/* Exactly. */
GM_INLINE gm_cr_duo gm_cr_duo_sum(float x, float y) {
  float sum = gm_add_f32(x, y), of_y = gm_sub_f32(sum, x);
  return gm_cr_duo_of(sum, gm_add_f32(gm_sub_f32(x, gm_sub_f32(sum, of_y)), gm_sub_f32(y, of_y)));
}

GM_INLINE gm_cr_duo gm_cr_duo_product(float x, float y) {
  float product = gm_mul_f32(x, y);
  return gm_cr_duo_of(product, gm_fma_f32(x, y, -product));
}

/* The same value, with the least low part. */
GM_INLINE gm_cr_duo gm_cr_duo_tidy(float high, float low) {
  float sum = gm_add_f32(high, low);
  return gm_cr_duo_of(sum, gm_add_f32(gm_sub_f32(high, sum), low));
}

GM_INLINE gm_cr_duo gm_cr_duo_plus(gm_cr_duo x, gm_cr_duo y) {
  gm_cr_duo sum = gm_cr_duo_sum(x.high, y.high);
  return gm_cr_duo_tidy(sum.high, gm_add_f32(sum.low, gm_add_f32(x.low, y.low)));
}

GM_INLINE gm_cr_duo gm_cr_duo_offset(gm_cr_duo x, float y) {
  gm_cr_duo sum = gm_cr_duo_sum(x.high, y);
  return gm_cr_duo_tidy(sum.high, gm_add_f32(sum.low, x.low));
}

GM_INLINE gm_cr_duo gm_cr_duo_multiple(gm_cr_duo x, float y) {
  gm_cr_duo product = gm_cr_duo_product(x.high, y);
  return gm_cr_duo_of(product.high, gm_fma_f32(x.low, y, product.low));
}

GM_INLINE gm_cr_duo gm_cr_duo_times(gm_cr_duo x, gm_cr_duo y) {
  gm_cr_duo product = gm_cr_duo_multiple(x, y.high);
  return gm_cr_duo_of(product.high, gm_fma_f32(x.high, y.low, product.low));
}

/* By 0, or a power of two of either sign. */
GM_INLINE gm_cr_duo gm_cr_duo_scaled(gm_cr_duo x, float factor) {
  return gm_cr_duo_of(gm_mul_f32(x.high, factor), gm_mul_f32(x.low, factor));
}

GM_INLINE gm_cr_duo gm_cr_duo_signed_as(gm_cr_duo x, float y) {
  return gm_cr_duo_scaled(x, gm_copysign_f32(1, y));
}

/* One step after a seed, which may be off by 2^-22, gives 2^-43. */
GM_INLINE gm_cr_duo gm_cr_duo_over(gm_cr_duo x, gm_cr_duo y) {
  float seed = gm_cr_single_inverse_seed(y.high), quotient = gm_mul_f32(x.high, seed);
  float rest = gm_add_f32(gm_fma_f32(-quotient, y.high, x.high), x.low);
  return gm_cr_duo_tidy(quotient, gm_mul_f32(gm_fma_f32(-quotient, y.low, rest), seed));
}

GM_INLINE gm_cr_duo gm_cr_duo_root(gm_cr_duo x) {
  float seed = gm_cr_single_root_seed(x.high), root = gm_mul_f32(x.high, seed);
  float rest = gm_add_f32(gm_fma_f32(-root, root, x.high), x.low);
  return gm_cr_duo_tidy(root, gm_mul_f32(rest, gm_mul_f32(seed, 0.5f)));
}

/* sum t + high + low, in Horner's form. Nothing may cancel by more than a few bits. */
GM_INLINE gm_cr_duo gm_cr_duo_step(gm_cr_duo sum, gm_cr_duo t, float high, float low) {
  gm_cr_duo product = gm_cr_duo_times(sum, t);
  sum = gm_cr_duo_sum(product.high, high);
  return gm_cr_duo_of(sum.high, gm_add_f32(sum.low, gm_add_f32(product.low, low)));
}
#endif
