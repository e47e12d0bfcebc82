/* Written by tools/tune.py, on an NVIDIA H100 80GB HBM3. */

#include "direct.cu"

/* clang-format off */
GM_INLINE float gm_cr_direct_exp_f16(float x) {
  return gm_cr_form_power(x, 1.44269502f, 3.7252903e-08f);
}

GM_INLINE gm_u32 gm_cr_mend_exp_f16(gm_u32 x, gm_u32 y) {
  y = gm_cr_patch_f16(x, y, 0x1F79, 0x9400);
  y = gm_cr_patch_f16(x, y, 0x25CF, 0x9400);
  return y;
}

GM_INLINE float gm_cr_direct_exp_bf16(float x) {
  return gm_cr_form_square(x, 0.72134757f, 0);
}

GM_INLINE gm_u32 gm_cr_mend_exp_bf16(gm_u32 x, gm_u32 y) {
  y = gm_cr_patch(x, y, 0, 0x4264, 0x0001);
  return y;
}

GM_INLINE float gm_cr_direct_log_f16(float x) {
  return gm_cr_form_log(x, 0.693147182f, 0);
}

GM_INLINE gm_u32 gm_cr_mend_log_f16(gm_u32 x, gm_u32 y) {
  y = gm_cr_patch_f16(x, y, 0x160D, 0x9C00);
  y = gm_cr_patch_f16(x, y, 0x3BFE, 0x8010);
  y = gm_cr_patch_f16(x, y, 0x3C0B, 0x8080);
  y = gm_cr_patch_f16(x, y, 0x6051, 0x1C00);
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
  y = gm_cr_patch_f16(x, y, 0x3489, 0x9400);
  y = gm_cr_patch_f16(x, y, 0x3BED, 0x8080);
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
  y = gm_cr_patch_f16(x, y, 0x34DE, 0x9800);
  y = gm_cr_patch_f16(x, y, 0x9766, 0x9000);
  y = gm_cr_patch_f16(x, y, 0xBF0A, 0x8100);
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
  y = gm_cr_patch_f16(x, y, 0x0F4F, 0x9800);
  y = gm_cr_patch_f16(x, y, 0x33F8, 0x9000);
  y = gm_cr_patch_f16(x, y, 0x69D0, 0x1800);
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
  y = gm_cr_patch(x, y, 1, 0x32B3, 0x0001);
  return y;
}

GM_INLINE float gm_cr_direct_sin_bf16(float x) {
  return gm_cr_form_sin(x, 0, -0.166658387f, 0.00831404235f);
}

GM_INLINE gm_u32 gm_cr_mend_sin_bf16(gm_u32 x, gm_u32 y) {
  (void)x;
  return y;
}

GM_INLINE float gm_cr_direct_near_sin_bf16(float x) {
  return gm_cr_form_near_sin(x, 1, 0);
}

GM_INLINE gm_u32 gm_cr_mend_near_sin_bf16(gm_u32 x, gm_u32 y) {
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

GM_INLINE float gm_cr_direct_near_cos_bf16(float x) {
  return gm_cr_form_near_cos(x, 1, 0);
}

GM_INLINE gm_u32 gm_cr_mend_near_cos_bf16(gm_u32 x, gm_u32 y) {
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
