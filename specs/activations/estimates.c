/* The 16-bit activations in floats, from the hardware's exp2 and reciprocal.
 *
 * An estimate settles a result if both ends of its error round alike, and else the synthesized code
 * gives it. A NaN settles nothing. tests/programs/estimate_margins.c tries every input with both
 * approximations at the ends of NVIDIA's bounds, and finds that the margin is enough. So the
 * results do not depend on how one GPU approximates. */
#pragma once
#include "estimate_polynomials.c"

/* The error is at most the margin times `size`. Where a step has underflowed it is at most `floor`,
 * which only bf16 can tell from 0. */
typedef struct {
  float value, size, floor;
} gm_impl_estimate;

#define GM_IMPL_MARGIN 4.7683716e-7f /* 2^-21 */
#define GM_IMPL_MINUS_LOG2_E (-1.44269504f)

/* NVIDIA's instructions take this for free, and no flag makes it flush. */
GM_INLINE float gm_impl_near_abs(float x) {
#if GM_ON_CUDA
  asm("abs.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return gm_abs_f32(x);
#endif
}

/* For a value that is `reach` times a factor, which may have been flushed or limited below 2^-110.
 */
GM_INLINE gm_impl_estimate gm_impl_within(float value, float size, float reach) {
  float floor = gm_mul_f32_rn(gm_impl_near_abs(reach), 7.7e-34f);
  gm_impl_estimate guess = {value, gm_impl_near_abs(size), floor};
  return guess;
}

GM_INLINE gm_float2 gm_impl_ends_f16(gm_impl_estimate guess) {
  gm_float2 ends = {gm_fma_f32_rn(guess.size, -GM_IMPL_MARGIN, guess.value),
                    gm_fma_f32_rn(guess.size, GM_IMPL_MARGIN, guess.value)};
  return ends;
}

/* bf16 has larger exponents of e, which magnify an error. Rounding up keeps a subnormal's. */
GM_INLINE gm_float2 gm_impl_ends_bf16(gm_impl_estimate guess) {
  float error = gm_fma_f32_ru(guess.size, 2 * GM_IMPL_MARGIN, guess.floor);
  gm_float2 ends = {gm_sub_f32_rn(guess.value, error), gm_add_f32_rn(guess.value, error)};
  return ends;
}

GM_INLINE gm_bool gm_impl_settles_f16(gm_impl_estimate guess, gm_f16 *y) {
  gm_f16x2 ends = gm_f16x2_from_float2_rn(gm_impl_ends_f16(guess));
  *y = gm_lane_f16x2(ends, 0);
  return gm_eq_f16(*y, gm_lane_f16x2(ends, 1));
}

GM_INLINE gm_bool gm_impl_settles_bf16(gm_impl_estimate guess, gm_bf16 *y) {
  gm_bf16x2 ends = gm_bf16x2_from_float2_rn(gm_impl_ends_bf16(guess));
  *y = gm_lane_bf16x2(ends, 0);
  return gm_eq_bf16(*y, gm_lane_bf16x2(ends, 1));
}

/* Whether each of two lanes is settled. */
typedef struct {
  gm_bool first, second;
} gm_impl_settled;

GM_INLINE gm_impl_settled gm_impl_settles_f16x2(gm_impl_estimate first, gm_impl_estimate second,
                                                gm_f16x2 *y) {
  gm_float2 a = gm_impl_ends_f16(first), b = gm_impl_ends_f16(second);
  gm_float2 low = {a.x, b.x}, high = {a.y, b.y};
  gm_f16x2 other = gm_f16x2_from_float2_rn(high);
  *y = gm_f16x2_from_float2_rn(low);
  gm_impl_settled settled = {gm_eq_f16(gm_lane_f16x2(*y, 0), gm_lane_f16x2(other, 0)),
                             gm_eq_f16(gm_lane_f16x2(*y, 1), gm_lane_f16x2(other, 1))};
  return settled;
}

GM_INLINE gm_impl_settled gm_impl_settles_bf16x2(gm_impl_estimate first, gm_impl_estimate second,
                                                 gm_bf16x2 *y) {
  gm_float2 a = gm_impl_ends_bf16(first), b = gm_impl_ends_bf16(second);
  gm_float2 low = {a.x, b.x}, high = {a.y, b.y};
  gm_bf16x2 other = gm_bf16x2_from_float2_rn(high);
  *y = gm_bf16x2_from_float2_rn(low);
  gm_impl_settled settled = {gm_eq_bf16(gm_lane_bf16x2(*y, 0), gm_lane_bf16x2(other, 0)),
                             gm_eq_bf16(gm_lane_bf16x2(*y, 1), gm_lane_bf16x2(other, 1))};
  return settled;
}

GM_INLINE float gm_impl_near_decay(float x) {
  return gm_exp2_f32_fast(gm_mul_f32_rn(x, GM_IMPL_MINUS_LOG2_E));
}

GM_INLINE float gm_impl_near_gate(float decay) { return gm_rcp_f32_fast(gm_add_f32_rn(decay, 1)); }

/* -log2(e) sqrt(8 / pi) (x + 0.044715 x^3). */
GM_INLINE float gm_impl_near_cubic(float x) {
  return gm_mul_f32_rn(x, gm_fma_f32_rn(gm_mul_f32_rn(x, x), -0.10294324f, -2.3022082f));
}

/* The derivative of x / (1 + 2^power), given v = -x power' ln 2. Its two terms may cancel. */
GM_INLINE gm_impl_estimate gm_impl_near_slope(float v, float power) {
  float decay = gm_exp2_f32_fast(gm_fmin_f32(power, 120)), gate = gm_impl_near_gate(decay);
  float slope = gm_mul_f32_rn(gm_mul_f32_rn(decay, gate), gate);
  float size = gm_fma_f32_rn(gm_impl_near_abs(v), slope, gate);
  return gm_impl_within(gm_fma_f32_rn(v, slope, gate), size, v);
}

GM_INLINE gm_impl_estimate gm_impl_near_sigmoid(float x) {
  float y = gm_impl_near_gate(gm_impl_near_decay(x));
  return gm_impl_within(y, y, x);
}

GM_INLINE gm_impl_estimate gm_impl_near_sigmoid_grad(float x) {
  float decay = gm_impl_near_decay(gm_impl_near_abs(x)), gate = gm_impl_near_gate(decay);
  float y = gm_mul_f32_rn(gm_mul_f32_rn(decay, gate), gate);
  return gm_impl_within(y, y, x);
}

GM_INLINE gm_impl_estimate gm_impl_near_silu(float x) {
  float y = gm_mul_f32_rn(x, gm_impl_near_gate(gm_impl_near_decay(x)));
  return gm_impl_within(y, y, x);
}

GM_INLINE gm_impl_estimate gm_impl_near_silu_grad(float x) {
  return gm_impl_near_slope(x, gm_mul_f32_rn(x, GM_IMPL_MINUS_LOG2_E));
}

/* The normal distribution function, for |x| up to 7. Beyond that gelu is too small for f16. */
GM_INLINE float gm_impl_near_normal(float x) {
  float tail = gm_exp2_f32_fast(gm_impl_log2_normal_tail(gm_impl_near_abs(x)));
  return gm_lt_f32(x, 0) ? tail : gm_sub_f32_rn(1, tail);
}

GM_INLINE gm_impl_estimate gm_impl_near_gelu(float x) {
  float held = gm_maximum_f32(x, -7);
  float y = gm_mul_f32_rn(held, gm_impl_near_normal(gm_fmin_f32(held, 7)));
  gm_impl_estimate guess = {y, gm_impl_near_abs(y), gm_mul_f32_rn(gm_impl_near_abs(x), 1e-10f)};
  return guess;
}

GM_INLINE gm_impl_estimate gm_impl_near_gelu_grad(float x) {
  float held = gm_minimum_f32(gm_maximum_f32(x, -7), 7), below = gm_impl_near_normal(held);
  float density =
      gm_exp2_f32_fast(gm_fma_f32_rn(gm_mul_f32_rn(held, held), -0.72134752f, -1.3257481f));
  gm_impl_estimate guess = {gm_fma_f32_rn(held, density, below),
                            gm_fma_f32_rn(gm_impl_near_abs(held), density, below), 1e-10f};
  return guess;
}

GM_INLINE gm_impl_estimate gm_impl_near_gelu_tanh(float x) {
  float y = gm_mul_f32_rn(x, gm_impl_near_gate(gm_exp2_f32_fast(gm_impl_near_cubic(x))));
  return gm_impl_within(y, y, x);
}

GM_INLINE gm_impl_estimate gm_impl_near_gelu_tanh_grad(float x) {
  float v = gm_mul_f32_rn(x, gm_fma_f32_rn(gm_mul_f32_rn(x, x), 0.21406445f, 1.5957692f));
  return gm_impl_near_slope(v, gm_impl_near_cubic(x));
}

GM_INLINE gm_impl_estimate gm_impl_near_softplus(float x) {
  float decay = gm_impl_near_decay(gm_impl_near_abs(x));
  float y = gm_fma_f32_rn(decay, gm_impl_log1p_ratio(decay), gm_fmax_f32(x, 0));
  return gm_impl_within(y, y, x);
}

GM_INLINE gm_impl_estimate gm_impl_near_softplus_grad(float x) { return gm_impl_near_sigmoid(x); }

/* tanh(softplus(x)) is n / (n + 2) for n = e^x (e^x + 2). */
GM_INLINE gm_impl_estimate gm_impl_near_mish(float x) {
  float growth = gm_impl_near_decay(-gm_fmin_f32(x, 20));
  float n = gm_mul_f32_rn(growth, gm_add_f32_rn(growth, 2));
  float y = gm_mul_f32_rn(x, gm_mul_f32_rn(n, gm_rcp_f32_fast(gm_add_f32_rn(n, 2))));
  return gm_impl_within(y, y, x);
}

GM_INLINE gm_impl_estimate gm_impl_near_elu(float x) {
  float close = gm_mul_f32_rn(x, gm_impl_expm1_ratio(gm_fmin_f32(x, 0)));
  float distant = gm_sub_f32_rn(gm_impl_near_decay(-x), 1);
  float y = gm_lt_f32(x, -0.75f) ? distant : close;
  return gm_impl_within(y, y, 0);
}

GM_INLINE gm_impl_estimate gm_impl_near_elu_grad(float x) {
  float y = gm_impl_near_decay(-gm_minimum_f32(x, 0));
  return gm_impl_within(y, y, x);
}

GM_INLINE gm_impl_estimate gm_impl_near_log_sigmoid(float x) {
  gm_impl_estimate guess = gm_impl_near_softplus(-x);
  guess.value = gm_neg_f32(guess.value);
  return guess;
}

GM_INLINE gm_impl_estimate gm_impl_near_log_sigmoid_grad(float x) {
  return gm_impl_near_sigmoid(-x);
}
