/* AMD's arithmetic to nearest, with no more operands hidden than the compiler could do harm with.
 */

#include "directed_f32.c"

#if GM_ON_HIP
GM_INLINE gm_bool gm_impl_may_be_bare_f32(void) {
  return gm_soft_is_ieee_f32() && gm_impl_is_strict();
}
#endif

#if GM_ON_HIP
/* Only a product can fuse with it, and a constant is none. A sum with 0 would be left out. */
GM_INLINE gm_f32 gm_impl_amd_add_f32(gm_f32 x, gm_f32 y) {
  if (!gm_impl_may_be_bare_f32()) return gm_soft_add_f32(x, y, GM_RN);
  return (__builtin_constant_p(x) && x != 0 ? x : gm_impl_hide_f32(x)) +
         (__builtin_constant_p(y) && y != 0 ? y : gm_impl_hide_f32(y));
}
#endif

#if GM_ON_HIP
/* By 1 or 2 it would be no product. If infinities are ruled out, (x + 1) y becomes an fma. */
GM_INLINE gm_f32 gm_impl_amd_mul_f32(gm_f32 x, gm_f32 y) {
  gm_f32 a = GM_IMPL_LIBM_F32(fabs)(x), b = GM_IMPL_LIBM_F32(fabs)(y), bare = x * y;
  gm_bool shrinks = (a == 1) | (a == 2) | (b == 1) | (b == 2);
  gm_bool is_finite = bare != __builtin_bit_cast(gm_f32, GM_IMPL_F32_INFINITY);
  if (gm_impl_may_be_bare_f32() && !GM_IMPL_IS_KNOWN(shrinks | is_finite))
    return gm_impl_hide_f32(bare);
  return gm_soft_mul_f32(x, y, GM_RN);
}
#endif

#if GM_ON_HIP
/* With a 1 or a -0 it would become a sum or a product, which may fuse with the caller's. */
GM_INLINE gm_f32 gm_impl_amd_fma_f32(gm_f32 x, gm_f32 y, gm_f32 z) {
  gm_bool by_one = (GM_IMPL_LIBM_F32(fabs)(x) == 1) | (GM_IMPL_LIBM_F32(fabs)(y) == 1);
  gm_bool shrinks = by_one | (__builtin_bit_cast(gm_impl_word_f32, z) == GM_IMPL_F32_SIGN);
  if (gm_impl_may_be_bare_f32() && !GM_IMPL_IS_KNOWN(shrinks))
    return GM_IMPL_LIBM_F32(fma)(x, y, z);
  return gm_soft_fma_f32(x, y, z, GM_RN);
}
#endif
