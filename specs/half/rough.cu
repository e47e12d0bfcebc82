/* NVIDIA's approximations with subnormals kept, which are ample for a bf16. */
#include <gpumath/rounded.h>

GM_INLINE float gm_impl_rough_exp2(float x) {
  float root;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(x * 0.5f));
  return gm_mul_f32(root, root);
}

GM_INLINE float gm_impl_rough_exp(float x) { return gm_impl_rough_exp2(x * 1.44269504f); }
GM_INLINE float gm_impl_rough_exp10(float x) { return gm_impl_rough_exp2(x * 3.32192809f); }

GM_INLINE float gm_impl_rough_log2(float x) {
  asm("lg2.approx.f32 %0, %0;" : "+f"(x));
  return x;
}

GM_INLINE float gm_impl_rough_log(float x) { return gm_impl_rough_log2(x) * 0.693147181f; }
GM_INLINE float gm_impl_rough_log10(float x) { return gm_impl_rough_log2(x) * 0.301029996f; }

GM_INLINE float gm_impl_rough_rsqrt(float x) {
  asm("rsqrt.approx.f32 %0, %0;" : "+f"(x));
  return x;
}
