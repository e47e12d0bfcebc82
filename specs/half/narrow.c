/* What the 16-bit formats need beyond f32 arithmetic. */

#include "../rounded/soft.c"
#include <gpumath/rounded.h>

#define GM_SOFT_F16 gm_soft_layout(16, 11)
#define GM_SOFT_BF16 gm_soft_layout(16, 8)

/* x * y + z rounded to odd: of the two neighbours of an inexact result, the one whose last bit is
 * set. That is never a tie of a shorter format, so rounding it again is as good as rounding once.
 */
GM_INLINE float gm_soft_fma_to_odd(float x, float y, float z) {
  float below = gm_fma_f32_rd(x, y, z);
  return gm_bits_from_f32(below) & 1 ? below : gm_fma_f32_ru(x, y, z);
}

/* A bf16 is the upper half of an f32, so rounding is an addition whose carry may reach it. */
GM_INLINE gm_u16 gm_soft_upper_half(float x, int mode) {
  gm_u32 bits = gm_bits_from_f32(x);
  gm_u32 directed = gm_soft_outward(bits >> 31, mode) ? 0xFFFF : 0;
  gm_u32 carry = mode == GM_RN ? 0x7FFF + (bits >> 16 & 1) : directed;
  return (gm_u16)(gm_isnan_f32(x) ? 0x7FC0 : (bits + carry) >> 16);
}

/* The f32 that has the value of an f16's bits. The exponents' biases differ by 112. */
GM_INLINE float gm_soft_widen_f16(gm_u32 bits) {
  gm_u32 size = bits & 0x7FFF;
  gm_u32 wide = (size << 13) + (112u << 23);
  if (size >= 0x7C00) wide = size > 0x7C00 ? 0x7FC00000 : 0x7F800000;
  if (size < 0x0400) wide = gm_bits_from_f32((float)size / 16777216);
  return gm_f32_from_bits((bits & 0x8000) << 16 | wide);
}
