/* f16 as the compiler's own type, whose operators are AMD's instructions. Each value is hidden on
 * its way in and out, so that no operation is fused with another. */

#include "../bits/layout.c"
#include <gpumath/half.h>

#if GM_ON_HIP
GM_INLINE _Float16 gm_impl_to_amd_f16(gm_f16 x) {
  _Float16 value = __builtin_bit_cast(_Float16, gm_bits_from_f16(x));
  GM_IMPL_HIDE(_Float16, value);
  return value;
}

GM_INLINE gm_f16 gm_impl_from_amd_f16(_Float16 value) {
  GM_IMPL_HIDE(_Float16, value);
  return gm_f16_from_bits(__builtin_bit_cast(gm_u16, value));
}

/* Whether the first lanes allow a bare fma. With a 1 or a -0 it would become a sum or a product. */
GM_INLINE gm_bool gm_impl_amd_stays_fma(gm_u32 x, gm_u32 y, gm_u32 z) {
  gm_bool shrinks = ((x & 0x7FFF) == 0x3C00) | ((y & 0x7FFF) == 0x3C00) | ((z & 0xFFFF) == 0x8000);
  return gm_impl_is_strict() && !GM_IMPL_IS_KNOWN(shrinks);
}
#endif

#if GM_HAS_AMD_PACKED
typedef _Float16 gm_impl_amd_pair __attribute__((ext_vector_type(2)));

GM_INLINE gm_impl_amd_pair gm_impl_to_amd_f16x2(gm_f16x2 x) {
  gm_u32 bits = gm_bits_from_f16x2(x);
  GM_IMPL_HIDE(gm_u32, bits);
  return __builtin_bit_cast(gm_impl_amd_pair, bits);
}

GM_INLINE gm_f16x2 gm_impl_from_amd_f16x2(gm_impl_amd_pair value) {
  gm_u32 bits = __builtin_bit_cast(gm_u32, value);
  GM_IMPL_HIDE(gm_u32, bits);
  return gm_f16x2_from_bits(bits);
}

/* From version 23 on, clang does not declare it. */
extern "C" {
__device__ gm_impl_amd_pair __ocml_fma_2f16(gm_impl_amd_pair, gm_impl_amd_pair, gm_impl_amd_pair);
}
#define GM_IMPL_AMD_FMA_PAIR __ocml_fma_2f16
#endif
