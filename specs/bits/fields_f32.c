/* The fields of an f32. */

#include "layout.c"

#define GM_IMPL_F32_SIGN ((gm_impl_word_f32)1 << (GM_IMPL_F32_BITS - 1))
#define GM_IMPL_F32_MIN_NORMAL ((gm_impl_word_f32)1 << (GM_IMPL_F32_PRECISION - 1))
#define GM_IMPL_F32_INFINITY (GM_IMPL_F32_SIGN - GM_IMPL_F32_MIN_NORMAL)
#define GM_IMPL_F32_NAN (GM_IMPL_F32_INFINITY | GM_IMPL_F32_MIN_NORMAL >> 1)

GM_INLINE gm_f32 gm_impl_hide_f32(gm_f32 x) {
  GM_IMPL_HIDE(gm_f32, x);
  return x;
}

/* The bits without the sign. They order as the magnitudes do, with NaN above infinity. */
GM_INLINE gm_impl_word_f32 gm_impl_size_f32(gm_f32 x) {
  return gm_bits_from_f32(x) & ~GM_IMPL_F32_SIGN;
}

/* An integer that orders as the numbers do, with -0 just below +0. */
GM_INLINE gm_impl_word_f32 gm_impl_rank_f32(gm_f32 x) {
  gm_impl_word_f32 bits = gm_bits_from_f32(x);
  return (bits & GM_IMPL_F32_SIGN) ? ~bits : bits | GM_IMPL_F32_SIGN;
}
