/* The 16-bit activations in floats, from the hardware's exp2 and reciprocal.
 *
 * An estimate settles a result if both ends of its margin round alike, and else the synthesized
 * code gives it. tests/programs/estimate_margins.c tries every input with both approximations at
 * the ends of NVIDIA's bounds, and finds that the margin is enough. So the results do not depend on
 * how one GPU approximates.
 *
 * Tails, infinities and NaNs settle like any other input. A bf16 reaches the subnormals of f32,
 * which both instructions flush. So for that type, where `deep` is set, a power is the square
 * of another, and a reciprocal is taken of a scaled sum. */
#pragma once
#include "estimate_polynomials.c"

/* The margin is a share of the value, or if terms may cancel, of the sum of their sizes. */
typedef struct {
  float value, size, margin;
  gm_bool may_cancel;
} gm_impl_estimate;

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

/* 2^-21. bf16 has larger exponents of e, which magnify an error, and takes twice that. */
GM_INLINE gm_impl_estimate gm_impl_within(float value, float size, gm_bool deep) {
  gm_impl_estimate guess = {value, size, deep ? 9.5367432e-7f : 4.7683716e-7f, 1};
  return guess;
}

GM_INLINE gm_impl_estimate gm_impl_about(float value, gm_bool deep) {
  gm_impl_estimate guess = gm_impl_within(value, 0, deep);
  guess.may_cancel = 0;
  return guess;
}

/* `side` is 1 or -1. A product keeps an infinity, and the sign of a zero. Its rounding keeps the
 * ends apart where x / 2 is a tie among the subnormals, and the value a trace above it. */
GM_INLINE float gm_impl_end(gm_impl_estimate guess, float side) {
  if (guess.may_cancel) return gm_fma_f32_rn(guess.size, side * guess.margin, guess.value);
  return side < 0 ? gm_mul_f32_rz(guess.value, 1 - guess.margin)
                  : gm_mul_f32_ru(guess.value, 1 + guess.margin);
}

GM_INLINE gm_u32 gm_impl_rounded_pair(float lo, float hi, gm_bool deep) {
  gm_float2 both = {lo, hi};
  return deep ? gm_bits_from_bf16x2(gm_bf16x2_from_float2_rn(both))
              : gm_bits_from_f16x2(gm_f16x2_from_float2_rn(both));
}

/* Whether lane i of x and lane j of y are different numbers, and neither is a NaN. */
GM_INLINE gm_bool gm_impl_are_apart(gm_u32 x, int i, gm_u32 y, int j, gm_bool deep) {
  return deep ? gm_islessgreater_bf16(gm_lane_bf16x2(gm_bf16x2_from_bits(x), i),
                                      gm_lane_bf16x2(gm_bf16x2_from_bits(y), j))
              : gm_islessgreater_f16(gm_lane_f16x2(gm_f16x2_from_bits(x), i),
                                     gm_lane_f16x2(gm_f16x2_from_bits(y), j));
}

/* Whether it is settled. *y has the result in its low half. */
GM_INLINE gm_bool gm_impl_settles(gm_impl_estimate guess, gm_bool deep, gm_u32 *y) {
  *y = gm_impl_rounded_pair(gm_impl_end(guess, -1), gm_impl_end(guess, 1), deep);
  return !gm_impl_are_apart(*y, 0, *y, 1, deep);
}

/* The same for each of two lanes. */
typedef struct {
  gm_bool first, second;
} gm_impl_settled;

GM_INLINE gm_impl_settled gm_impl_settles_both(gm_impl_estimate first, gm_impl_estimate second,
                                               gm_bool deep, gm_u32 *y) {
  gm_u32 other = gm_impl_rounded_pair(gm_impl_end(first, 1), gm_impl_end(second, 1), deep);
  *y = gm_impl_rounded_pair(gm_impl_end(first, -1), gm_impl_end(second, -1), deep);
  gm_impl_settled settled = {!gm_impl_are_apart(*y, 0, other, 0, deep),
                             !gm_impl_are_apart(*y, 1, other, 1, deep)};
  return settled;
}

/* What stands for the exponent p of 2. */
GM_INLINE float gm_impl_near_exponent(float p, gm_bool deep) { return deep ? p / 2 : p; }

GM_INLINE float gm_impl_near_power(float exponent, gm_bool deep) {
  float power = gm_exp2_f32_fast(exponent);
  return deep ? gm_mul_f32_rn(power, power) : power;
}

/* The exponent of exp(-x). */
GM_INLINE float gm_impl_near_linear(float x, gm_bool deep) {
  return gm_mul_f32_rn(x, gm_impl_near_exponent(GM_IMPL_MINUS_LOG2_E, deep));
}

/* That of exp(-sqrt(8 / pi) (x + 0.044715 x^3)). */
GM_INLINE float gm_impl_near_cubic(float x, gm_bool deep) {
  float factor = gm_fma_f32_rn(gm_mul_f32_rn(x, x), gm_impl_near_exponent(-0.10294324f, deep),
                               gm_impl_near_exponent(-2.3022082f, deep));
  return gm_mul_f32_rn(x, factor);
}

GM_INLINE float gm_impl_near_decay(float x, gm_bool deep) {
  return gm_impl_near_power(gm_impl_near_linear(x, deep), deep);
}

/* 1 / (1 + 2^p) as x, and as y what that leaves of 1. */
GM_INLINE gm_float2 gm_impl_near_gate(float exponent, gm_bool deep) {
  const float scale = 5.9604645e-8f; /* 2^-24 */
  float root = gm_exp2_f32_fast(exponent), scaled = gm_mul_f32_rn(root, scale);
  float gate = gm_rcp_f32_fast(deep ? gm_fma_f32_rn(scaled, root, scale) : gm_add_f32_rn(root, 1));
  gm_float2 both = {deep ? gm_mul_f32_rn(gate, scale) : gate,
                    gm_mul_f32_rn(deep ? gm_mul_f32_rn(scaled, root) : root, gate)};
  return both;
}

/* A NaN stays one. */
GM_INLINE float gm_impl_near_held(float x, float most) {
  return gm_minimum_f32(gm_maximum_f32(x, -most), most);
}

/* x / (1 + 2^p). Below -128 it rounds to 0. */
GM_INLINE gm_impl_estimate gm_impl_near_gated(float x, float exponent, gm_bool deep) {
  float gate = gm_impl_near_gate(exponent, deep).x;
  return gm_impl_about(gm_mul_f32_rn(gm_maximum_f32(x, -128), gate), deep);
}

/* Its derivative, given v = -x p' ln 2. The argument is held where that is not yet 0 in f32. */
GM_INLINE gm_impl_estimate gm_impl_near_slope(float v, float exponent, gm_bool deep) {
  gm_float2 gate = gm_impl_near_gate(exponent, deep);
  float rise = gm_mul_f32_rn(v, gate.y);
  return gm_impl_within(gm_fma_f32_rn(rise, gate.x, gate.x),
                        gm_fma_f32_rn(gm_impl_near_abs(rise), gate.x, gate.x), deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_sigmoid(float x, gm_bool deep) {
  return gm_impl_about(gm_impl_near_gate(gm_impl_near_linear(x, deep), deep).x, deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_sigmoid_grad(float x, gm_bool deep) {
  float decay = gm_impl_near_decay(gm_impl_near_abs(x), deep);
  float gate = gm_rcp_f32_fast(gm_add_f32_rn(decay, 1));
  return gm_impl_about(gm_mul_f32_rn(gm_mul_f32_rn(decay, gate), gate), deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_silu(float x, gm_bool deep) {
  return gm_impl_near_gated(x, gm_impl_near_linear(x, deep), deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_silu_grad(float x, gm_bool deep) {
  float held = gm_impl_near_held(x, deep ? 100 : 40);
  return gm_impl_near_slope(held, gm_impl_near_linear(held, deep), deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_gelu_tanh(float x, gm_bool deep) {
  return gm_impl_near_gated(x, gm_impl_near_cubic(x, deep), deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_gelu_tanh_grad(float x, gm_bool deep) {
  float held = gm_impl_near_held(x, deep ? 10.5f : 7);
  float v = gm_mul_f32_rn(held, gm_fma_f32_rn(gm_mul_f32_rn(held, held), 0.21406445f, 1.5957692f));
  return gm_impl_near_slope(v, gm_impl_near_cubic(held, deep), deep);
}

/* Beyond this, gelu and its derivative are too small for the type. */
GM_INLINE float gm_impl_near_normal_end(gm_bool deep) { return deep ? 14 : 7; }

/* The normal distribution function, up to that end. */
GM_INLINE float gm_impl_near_normal(float x, gm_bool deep) {
  float size = gm_impl_near_abs(x);
  float exponent = deep ? gm_impl_log4_normal_tail(size) : gm_impl_log2_normal_tail(size);
  float tail = gm_impl_near_power(exponent, deep);
  return gm_lt_f32(x, 0) ? tail : gm_sub_f32_rn(1, tail);
}

/* In the long tail of bf16, the error grows with x^2. */
GM_INLINE gm_impl_estimate gm_impl_near_gelu(float x, gm_bool deep) {
  float factor = gm_maximum_f32(x, -gm_impl_near_normal_end(deep));
  float held = gm_fmin_f32(factor, gm_impl_near_normal_end(deep));
  gm_impl_estimate guess =
      gm_impl_about(gm_mul_f32_rn(factor, gm_impl_near_normal(held, deep)), deep);
  if (deep) guess.margin = gm_fma_f32_rn(gm_mul_f32_rn(held, held), 2 * guess.margin, guess.margin);
  return guess;
}

GM_INLINE gm_impl_estimate gm_impl_near_gelu_grad(float x, gm_bool deep) {
  float held = gm_impl_near_held(x, gm_impl_near_normal_end(deep));
  float below = gm_impl_near_normal(held, deep);
  float exponent =
      gm_fma_f32_rn(gm_mul_f32_rn(held, held), gm_impl_near_exponent(-0.72134752f, deep),
                    gm_impl_near_exponent(-1.3257481f, deep));
  float density = gm_impl_near_power(exponent, deep);
  return gm_impl_within(gm_fma_f32_rn(held, density, below),
                        gm_fma_f32_rn(gm_impl_near_abs(held), density, below), deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_softplus(float x, gm_bool deep) {
  float decay = gm_impl_near_decay(gm_impl_near_abs(x), deep);
  return gm_impl_about(gm_fma_f32_rn(decay, gm_impl_log1p_ratio(decay), gm_fmax_f32(x, 0)), deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_softplus_grad(float x, gm_bool deep) {
  return gm_impl_near_sigmoid(x, deep);
}

/* tanh(softplus(x)) is n / (n + 2) for n = e^x (e^x + 2). */
GM_INLINE gm_impl_estimate gm_impl_near_mish(float x, gm_bool deep) {
  float growth = gm_impl_near_decay(-gm_fmin_f32(x, 20), deep);
  float n = gm_mul_f32_rn(growth, gm_add_f32_rn(growth, 2));
  float gate = gm_mul_f32_rn(n, gm_rcp_f32_fast(gm_add_f32_rn(n, 2)));
  return gm_impl_about(gm_mul_f32_rn(gm_maximum_f32(x, -128), gate), deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_elu(float x, gm_bool deep) {
  float close = gm_mul_f32_rn(x, gm_impl_expm1_ratio(gm_fmin_f32(x, 0)));
  float distant = gm_sub_f32_rn(gm_impl_near_decay(-x, 0), 1);
  return gm_impl_about(gm_lt_f32(x, -0.75f) ? distant : close, deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_elu_grad(float x, gm_bool deep) {
  return gm_impl_about(gm_impl_near_decay(-gm_minimum_f32(x, 0), deep), deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_log_sigmoid(float x, gm_bool deep) {
  return gm_impl_about(gm_neg_f32(gm_impl_near_softplus(-x, deep).value), deep);
}

GM_INLINE gm_impl_estimate gm_impl_near_log_sigmoid_grad(float x, gm_bool deep) {
  return gm_impl_near_sigmoid(-x, deep);
}
