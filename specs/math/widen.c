/* Conversions between float and double that keep subnormals where AMD's instructions flush them. */

#include <gpumath/bits.h>

#if GM_ON_HIP
GM_INLINE double gm_impl_widen(float x) {
  gm_u32 size = __builtin_bit_cast(gm_u32, x) & 0x7FFFFFFFu;
  double unit = __builtin_bit_cast(gm_i32, x) < 0 ? -0x1p-149 : 0x1p-149;
  return size < 0x800000u ? size * unit : (double)x;
}

GM_INLINE float gm_impl_narrow(double x) {
  if (!gm_lt_f64(__builtin_fabs(x), 0x1p-126)) return (float)x;
  gm_u32 sign = (gm_u32)(__builtin_bit_cast(gm_u64, x) >> 63) << 31;
  return __builtin_bit_cast(float, sign | (gm_u32)__builtin_rint(__builtin_fabs(x) * 0x1p149));
}
#endif
