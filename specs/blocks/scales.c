/* The scales of blocks. A size is the bits of an f32 without its sign, so a NaN is the largest. */
#include <gpumath/gpumath.h>

#define GM_IMPL_NO_SIZE 0x7F800000u /* an infinity; NaNs lie above it */

/* The e8m0 for elements whose largest number is `most`. With `up`, the block's does not pass that.
 */
GM_INLINE gm_u32 gm_impl_block_scale(gm_u32 largest, float most, gm_bool up) {
  const gm_u32 top = gm_bits_from_f32(most);
  int field = (int)((largest + (up ? ~top & 0x7FFFFFu : 0)) >> 23) - (int)(top >> 23) + 127;
  return largest < GM_IMPL_NO_SIZE ? (gm_u32)gm_max_i32(field, 0) : 0xFFu;
}

/* 1 over a scale that is no NaN. It is a normal number. */
GM_INLINE float gm_impl_block_factor(gm_u32 scale) { return gm_f32_from_bits((254 - scale) << 23); }

GM_INLINE gm_e4m3 gm_impl_nvfp4_scale(gm_u32 largest, float tensor_scale) {
  float ratio = gm_div_f32(gm_f32_from_bits(largest), gm_mul_f32(tensor_scale, 6));
  return gm_e4m3_from_bits(largest < GM_IMPL_NO_SIZE ? gm_e4m3_from_f32_sat(ratio).bits : 0x7F);
}

/* 1 over both scales, kept finite. For a scale of 0 it is 0. */
GM_INLINE float gm_impl_nvfp4_factor(gm_e4m3 scale, float tensor_scale) {
  float factor = gm_rcp_f32(gm_mul_f32(gm_f32_from_e4m3(scale), tensor_scale));
  return gm_f32_from_bits(scale.bits ? gm_min_u32(gm_bits_from_f32(factor), 0x7F7FFFFFu) : 0);
}
