/* gfx950's conversions of 4 and 6 bits, with a scale of 1. Those of 6 bits take 32 numbers at once.
 */

#include <gpumath/bits.h>

#if GM_HAS_AMD_SMALL_CONVERT
typedef float gm_impl_amd_sixteen __attribute__((ext_vector_type(16)));
typedef float gm_impl_amd_block __attribute__((ext_vector_type(32)));
typedef gm_u32 gm_impl_amd_codes __attribute__((ext_vector_type(6)));

/* The manual does not say what becomes of a NaN, or of a number past the largest. */
GM_INLINE float gm_impl_amd_finite(float x, float most) {
  return gm_isnan_f32(x) ? most : __builtin_amdgcn_fmed3f(x, -most, most);
}

GM_INLINE gm_u32 gm_impl_amd_code(gm_impl_amd_codes codes, int i) {
  gm_u64 both = codes[6 * i / 32] | (gm_u64)codes[(6 * i + 5) / 32] << 32;
  return (gm_u32)(both >> 6 * i % 32) & 63;
}

GM_INLINE gm_impl_amd_codes gm_impl_amd_with_code(gm_impl_amd_codes codes, int i, gm_u32 code) {
  gm_u64 both = (gm_u64)(code & 63) << 6 * i % 32;
  codes[6 * i / 32] |= (gm_u32)both;
  codes[(6 * i + 5) / 32] |= (gm_u32)(both >> 32);
  return codes;
}
#endif
