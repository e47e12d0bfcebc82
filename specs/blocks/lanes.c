/* Finite f32 to small floats and back in few instructions, where the hardware has none for it.
 *
 * Adding a power of two whose ULP is the format's step rounds to that step, to nearest and ties to
 * even, and leaves the number of steps in the low bits. Every product here is exact, so it may be
 * fused or not, and a subnormal rounds to 0 whether or not it is flushed. */
#include <gpumath/gpumath.h>

#if GM_ON_CUDA /* where the next instruction does it for nothing */
#define GM_IMPL_SIZE(x) fabsf(x)
#else
#define GM_IMPL_SIZE(x) gm_abs_f32(x)
#endif

/* The code of |x|, in the low bits. That is the least of three lines, rounded. */
GM_INLINE gm_u32 gm_impl_e2m1_size(float x) {
  const float unit = 8388608.0f, size = GM_IMPL_SIZE(x);
  gm_u32 low = gm_bits_from_f32(size * 2 + unit), middle = gm_bits_from_f32(size + (unit + 2));
  gm_u32 high = gm_bits_from_f32(size * 0.5f + (unit + 4));
  return gm_min_u32(gm_min_u32(gm_min_u32(low, middle), high), gm_bits_from_f32(unit + 7));
}

/* A word with one more e2m1 below those that it has. Only its low 16 bits count. */
GM_INLINE gm_u32 gm_impl_push_e2m1(gm_u32 word, float x) {
  return gm_funnel_shift_left_u32(gm_bits_from_f32(x), word, 1) * 8 + gm_impl_e2m1_size(x);
}

/* The code of |x| in the low byte, for a format of this precision and range. */
GM_INLINE gm_u32 gm_impl_small_size(float x, int precision, float min_normal, float most) {
  const int dropped = 24 - precision;
  float size = gm_fmin_f32(GM_IMPL_SIZE(x), most);
  gm_u32 binade = gm_max_u32(gm_bits_from_f32(size) & 0x7F800000u, gm_bits_from_f32(min_normal));
  gm_u32 steps = gm_bits_from_f32(gm_f32_from_bits(binade) * (float)(1 << dropped) + size);
  return steps + (binade >> dropped) - (gm_bits_from_f32(min_normal) >> dropped);
}

/* The low bytes of four words. */
GM_INLINE gm_u32 gm_impl_low_bytes(gm_u32 a, gm_u32 b, gm_u32 c, gm_u32 d) {
  return gm_byte_perm_u32(gm_byte_perm_u32(a, b, 0x40), gm_byte_perm_u32(c, d, 0x40), 0x5410);
}

/* Four codes of so many bits, each in a byte. Without `signed_zero`, a zero has no sign. */
GM_INLINE gm_u32 gm_impl_small_codes(gm_f32x4 v, int bits, int precision, float min_normal,
                                     float most, gm_bool signed_zero) {
  gm_u32 size[4], word[4];
  for (int i = 0; i < 4; i++) {
    size[i] = gm_impl_small_size(v.part[i], precision, min_normal, most);
    word[i] = gm_bits_from_f32(v.part[i]);
  }
  gm_u32 sizes = gm_impl_low_bytes(size[0], size[1], size[2], size[3]);
  gm_u32 signs = gm_byte_perm_u32(gm_byte_perm_u32(word[0], word[1], 0x73),
                                  gm_byte_perm_u32(word[2], word[3], 0x73), 0x5410);
  if (!signed_zero) signs &= sizes + 0x7F7F7F7Fu;
  return sizes | (signs & 0x80808080u) >> (8 - bits);
}

/* The number whose code ends at bit `top` of a word, if it is finite. Its fields first go where an
 * f32 has its own, which gets the subnormals right too. */
GM_INLINE float gm_impl_small_value(gm_u32 word, int top, int bits, int precision, int bias) {
  const gm_u32 fields = ((1u << (bits - 1)) - 1) << (24 - precision);
  gm_u32 spread = (gm_u32)((gm_i32)(word << (31 - top)) >> (8 + precision - bits));
  return gm_mul_f32(gm_f32_from_bits(spread & (0x80000000u | fields)),
                    gm_f32_from_bits((gm_u32)(254 - bias) << 23));
}
