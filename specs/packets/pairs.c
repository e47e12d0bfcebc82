/* Arithmetic on two f32 at once. */

#include <gpumath/packets.h>

#include "../bits/layout.c"

#if GM_HAS_F32_PAIRS
GM_INLINE gm_u64 gm_impl_pair_f32x4(gm_f32x4 v, int first) {
  gm_u64 pair;
  asm("mov.b64 %0, {%1, %2};" : "=l"(pair) : "f"(v.part[first]), "f"(v.part[first + 1]));
  return pair;
}
#endif

/* Operands and results are hidden, so that nothing fuses. It is right where subnormals are kept. */
#if GM_HAS_AMD_F32_PAIRS
typedef float gm_impl_amd_floats __attribute__((ext_vector_type(2)));

GM_INLINE gm_impl_amd_floats gm_impl_amd_pair_f32x4(gm_f32x4 v, int first) {
  gm_impl_amd_floats pair = {v.part[first], v.part[first + 1]};
  GM_IMPL_HIDE(gm_impl_amd_floats, pair);
  return pair;
}

GM_INLINE gm_f32x4 gm_impl_amd_join_f32x4(gm_impl_amd_floats low, gm_impl_amd_floats high) {
  GM_IMPL_HIDE(gm_impl_amd_floats, low);
  GM_IMPL_HIDE(gm_impl_amd_floats, high);
  return gm_make_f32x4(low[0], low[1], high[0], high[1]);
}

GM_INLINE gm_impl_amd_floats gm_impl_amd_add(gm_impl_amd_floats x, gm_impl_amd_floats y) {
  return x + y;
}

GM_INLINE gm_impl_amd_floats gm_impl_amd_sub(gm_impl_amd_floats x, gm_impl_amd_floats y) {
  return x - y;
}

GM_INLINE gm_impl_amd_floats gm_impl_amd_mul(gm_impl_amd_floats x, gm_impl_amd_floats y) {
  return x * y;
}

/* Clang has a builtin for it from version 17. Before that, its vectorizer may join the lanes. */
GM_INLINE gm_impl_amd_floats gm_impl_amd_fma(gm_impl_amd_floats x, gm_impl_amd_floats y,
                                             gm_impl_amd_floats z) {
#if __has_builtin(__builtin_elementwise_fma)
  return __builtin_elementwise_fma(x, y, z);
#else
  gm_impl_amd_floats fused = {__builtin_fmaf(x[0], y[0], z[0]), __builtin_fmaf(x[1], y[1], z[1])};
  return fused;
#endif
}
#endif
