/* Written by tools/tune.py, on an NVIDIA H200. */

#include "direct.cu"

/* clang-format off */
GM_INLINE float gm_cr_direct_exp_f16(float x) {
  return gm_cr_form_power(x, 1.44269502f, 3.7252903e-08f);
}

GM_INLINE gm_u32 gm_cr_mend_exp_f16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_exp_bf16(float x) {
  return gm_cr_form_square(x, 0.72134757f, 0);
}

GM_INLINE gm_u32 gm_cr_mend_exp_bf16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_log_f16(float x) {
  return gm_cr_form_log(x, 0.693147182f, 0);
}

GM_INLINE gm_u32 gm_cr_mend_log_f16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_log_bf16(float x) {
  return gm_cr_form_wide_log(x, 0.693147182f, 0);
}

GM_INLINE gm_u32 gm_cr_mend_log_bf16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_exp2_f16(float x) {
  return gm_cr_form_power(x, 1, 7.4505806e-09f);
}

GM_INLINE gm_u32 gm_cr_mend_exp2_f16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_exp2_bf16(float x) {
  return gm_cr_form_square(x, 0.5f, 0);
}

GM_INLINE gm_u32 gm_cr_mend_exp2_bf16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_log2_f16(float x) {
  return gm_cr_form_log(x, 1, 0);
}

GM_INLINE gm_u32 gm_cr_mend_log2_f16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_log2_bf16(float x) {
  return gm_cr_form_wide_log(x, 1, 0);
}

GM_INLINE gm_u32 gm_cr_mend_log2_bf16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_exp10_f16(float x) {
  return gm_cr_form_power(x, 3.32192802f, 3.7252903e-08f);
}

GM_INLINE gm_u32 gm_cr_mend_exp10_f16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_exp10_bf16(float x) {
  return gm_cr_form_square(x, 1.66096401f, 0);
}

GM_INLINE gm_u32 gm_cr_mend_exp10_bf16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_log10_f16(float x) {
  return gm_cr_form_log(x, 0.30102998f, 0);
}

GM_INLINE gm_u32 gm_cr_mend_log10_f16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_log10_bf16(float x) {
  return gm_cr_form_wide_log(x, 0.30103001f, 0);
}

GM_INLINE gm_u32 gm_cr_mend_log10_bf16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_sin_f16(float x) {
  return gm_cr_form_sin(x, 1, -0.166666627f, 0.00833306089f);
}

GM_INLINE gm_u32 gm_cr_mend_sin_f16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_sin_bf16(float x) {
  return gm_cr_form_sin(x, 0, -0.166658387f, 0.00831404235f);
}

GM_INLINE gm_u32 gm_cr_mend_sin_bf16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_cos_f16(float x) {
  return gm_cr_form_cos(x, 1, -0.166666567f, 0.00833306089f);
}

GM_INLINE gm_u32 gm_cr_mend_cos_f16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_cos_bf16(float x) {
  return gm_cr_form_cos(x, 0, -0.166658506f, 0.00831404235f);
}

GM_INLINE gm_u32 gm_cr_mend_cos_bf16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_rsqrt_f16(float x) {
  return gm_cr_form_rsqrt(x, 1, 0);
}

GM_INLINE gm_u32 gm_cr_mend_rsqrt_f16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_rsqrt_bf16(float x) {
  return gm_cr_form_wide_rsqrt(x, 1, 0);
}

GM_INLINE gm_u32 gm_cr_mend_rsqrt_bf16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_tanh_f16(float x) {
  return gm_cr_form_tanh(x, 0.12576209f, 0.45909515f);
}

GM_INLINE gm_u32 gm_cr_mend_tanh_f16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_tanh_bf16(float x) {
  return gm_cr_form_rough_tanh(x, 1, 0);
}

GM_INLINE gm_u32 gm_cr_mend_tanh_bf16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_near_sin_bf16(float x) { return gm_cr_form_near_sin(x, 1, 0); }
GM_INLINE gm_u32 gm_cr_mend_near_sin_bf16(gm_u32 x, gm_u32 y) { (void)x; return y; }

GM_INLINE float gm_cr_direct_near_cos_bf16(float x) { return gm_cr_form_near_cos(x, 1, 0); }
GM_INLINE gm_u32 gm_cr_mend_near_cos_bf16(gm_u32 x, gm_u32 y) { (void)x; return y; }
