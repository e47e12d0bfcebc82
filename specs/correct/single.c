/* Fast paths in f32 alone, for GPUs on which f64 is slow. On NVIDIA's others, the exponentials and
 * the logarithms are faster this way too.
 *
 * Each finds its value as high + low, with a bound on the error, from a table and a short
 * polynomial. If that settles the rounding it is the result. Else, about once in 2^11 times, and
 * for arguments out of its range, the kernel in doubles decides. All operations are IEEE 754's to
 * nearest, so a sweep on any GPU proves them for all. */
#pragma once
#include "../rounded/directed_f32.c"
#include "exponential.c"
#include "logarithmic.c"
#include "tables.c"
#include "trigonometric.c"

typedef struct {
  float high, low, error;
} gm_cr_estimate;

GM_INLINE float gm_cr_two_to(int k) { return gm_f32_from_bits((gm_u32)(127 + k) << 23); }

/* x * y + z as two parts, where the sum is within a factor of 2 of z, or z is 0. */
GM_INLINE float gm_cr_split_fma(float x, float y, float z, float *rest) {
  float sum = gm_fma_f32(x, y, z);
  *rest = gm_fma_f32(x, y, gm_sub_f32(z, sum));
  return sum;
}

/* Whether all within the error rounds alike, and then to what. */
GM_INLINE gm_bool gm_cr_settles(gm_cr_estimate e, int mode, float *y) {
  if (mode == GM_RN) {
    *y = gm_add_f32(e.high, gm_add_f32(e.low, e.error));
    return gm_eq_f32(*y, gm_add_f32(e.high, gm_sub_f32(e.low, e.error)));
  }
  float nearest = gm_add_f32(e.high, e.low);
  float rest = gm_add_f32(gm_sub_f32(e.high, nearest), e.low);
  *y = gm_soft_step_f32(nearest, !gm_signbit_f32(rest), gm_signbit_f32(rest), mode);
  return gm_gt_f32(gm_cr_size(rest), e.error);
}

/* 2^(k / 64) exp(r + rest) over a power of two, for |r| < 2^-7.5 and |rest| < 2^-17, to 2^-37. An
 * entry is a float and the logarithm of what it lacks. */
GM_INLINE gm_cr_estimate gm_cr_single_power(gm_u32 k, float r, float factor, float rest) {
  gm_cr_duo entry = gm_cr_table_exp(k & 63);
  rest = gm_fma_f32(factor, rest, entry.low);
  float t = gm_add_f32(r, rest);
  float curve = gm_fma_f32(gm_fma_f32(t, 1.0f / 24, 1.0f / 6), t, 0.5f);
  gm_cr_estimate e;
  e.high = gm_cr_split_fma(entry.high, r, entry.high, &e.low);
  e.low = gm_fma_f32(entry.high, gm_fma_f32(gm_mul_f32(t, t), curve, rest), e.low);
  e.error = gm_cr_two_to(-36);
  return e;
}

/* The float nearest to a constant, and that nearest to what it lacks. */
#define GM_CR_HEAD(constant) ((float)(constant))
#define GM_CR_TAIL(constant) ((float)((constant) - (double)(float)(constant)))

/* exp(x logarithm) over 2^(*k / 64). The first step of the reduction is exact. */
GM_INLINE gm_cr_estimate gm_cr_single_growth(float x, double logarithm, gm_u32 *k) {
  const double step = GM_CR_LN2 / 64 / logarithm;
  float shifted = gm_fma_f32(x, (float)(1 / step), GM_CR_SINGLE_SHIFTER);
  float steps = gm_sub_f32(shifted, GM_CR_SINGLE_SHIFTER);
  float r = gm_fma_f32(steps, -GM_CR_HEAD(step), x);
  *k = gm_bits_from_f32(shifted);
  if (logarithm == 1) return gm_cr_single_power(*k, r, steps, -GM_CR_TAIL(step));
  float head = gm_mul_f32(r, GM_CR_HEAD(logarithm));
  float rest = gm_fma_f32(r, GM_CR_TAIL(logarithm), gm_fma_f32(r, GM_CR_HEAD(logarithm), -head));
  if (logarithm != GM_CR_LN2) {
    rest = gm_fma_f32(steps, (float)((step - (double)GM_CR_HEAD(step)) * -logarithm), rest);
  }
  return gm_cr_single_power(*k, head, 1, rest);
}

GM_INLINE gm_bool gm_cr_single_exp_in_base(float x, double logarithm, int mode, float *y) {
  gm_u32 k;
  gm_bool settled = gm_cr_settles(gm_cr_single_growth(x, logarithm, &k), mode, y);
  *y = gm_f32_from_bits(gm_bits_from_f32(*y) + (k >> 6 << 23));
  return settled & gm_lt_f32(gm_cr_size(x), (float)(87 / logarithm));
}

GM_INLINE gm_bool gm_cr_single_exp(float x, int mode, float *y) {
  return gm_cr_single_exp_in_base(x, 1, mode, y);
}

GM_INLINE gm_bool gm_cr_single_exp2(float x, int mode, float *y) {
  return gm_cr_single_exp_in_base(x, GM_CR_LN2, mode, y);
}

GM_INLINE gm_bool gm_cr_single_exp10(float x, int mode, float *y) {
  return gm_cr_single_exp_in_base(x, GM_CR_LN10, mode, y);
}

/* 1 - 2 / (exp(2 |x|) + 1), or below 1/16 Taylor's series. From 9.5 on it is just below 1. */
GM_INLINE gm_bool gm_cr_single_tanh(float x, int mode, float *y) {
  float size = gm_fmin_f32(gm_cr_size(x), 9.5f);
  gm_u32 k;
  gm_cr_estimate e = gm_cr_single_growth(gm_add_f32(size, size), 1, &k);
  float scale = gm_f32_from_bits(0x3F800000u + (k >> 6 << 23));
  float power = gm_add_f32(e.high, e.low);
  float rest = gm_add_f32(gm_sub_f32(e.high, power), e.low);
  float sum = gm_fma_f32(power, scale, 1);
  rest = gm_fma_f32(rest, scale, gm_add_f32(gm_fma_f32(power, scale, -sum), 1));
  float inverse = gm_rcp_f32(sum);
  float residual = gm_fma_f32(-rest, inverse, gm_fma_f32(-sum, inverse, 1));
  e.high = gm_cr_split_fma(inverse, -2, 1, &e.low);
  e.low = gm_fma_f32(gm_mul_f32(inverse, -2), residual, e.low);
  e.error = gm_mul_f32(inverse, gm_cr_two_to(-36));
  if (size < 0.0625f) {
    float t = gm_mul_f32(size, size);
    float series = gm_fma_f32(gm_fma_f32(t, 62.0f / 2835, -17.0f / 315), t, 2.0f / 15);
    e.high = size;
    e.low = gm_mul_f32(gm_mul_f32(size, t), gm_fma_f32(series, t, -1.0f / 3));
    e.error = gm_mul_f32(e.low, -gm_cr_two_to(-21));
  }
  gm_bool outward = gm_soft_outward(gm_signbit_f32(x), mode);
  gm_bool settled = gm_cr_settles(e, mode == GM_RN ? GM_RN : outward ? GM_RU : GM_RZ, y);
  *y = gm_copysign_f32(*y, x);
  return settled & gm_isfinite_f32(x);
}

/* x = 2^k m, and log(m) = log1p(m c - 1) - log(c). c has 8 bits, so m c - 1 is exact, and so is the
 * sum of the heads of k ln 2 and -log(c). Beside 1, c is 1. `factor` gives another base. */
GM_INLINE gm_bool gm_cr_single_logarithm(float x, double factor, int mode, float *y) {
  const float head = 45426.0f / 65536;
  gm_u32 bits = gm_bits_from_f32(x);
  gm_u32 offset = bits - GM_CR_LOG_START;
  gm_cr_quartet entry = gm_cr_table_log(offset >> 16 & 127);
  float k = (float)((gm_i32)offset >> 23);
  float r = gm_fma_f32(gm_f32_from_bits(bits - (offset & 0xFF800000u)), entry.inverse, -1);
  float whole = gm_fma_f32(k, head, entry.high);
  float t = gm_mul_f32(r, r);
  float curve = gm_fma_f32(gm_fma_f32(gm_fma_f32(r, 0.2f, -0.25f), r, 1.0f / 3), r, -0.5f);
  gm_cr_estimate e;
  e.high = gm_add_f32(whole, r);
  e.low = gm_add_f32(gm_add_f32(gm_sub_f32(whole, e.high), r),
                     gm_fma_f32(k, (float)(GM_CR_LN2 - (double)head), entry.low));
  e.low = gm_fma_f32(t, curve, e.low);
  e.error = gm_fma_f32(gm_cr_size(e.high), gm_cr_two_to(-40), entry.error);
  e.error = gm_fma_f32(t, gm_cr_two_to(-22), e.error);
  if (factor != 1) {
    float high = gm_mul_f32(e.high, GM_CR_HEAD(factor));
    float rest =
        gm_fma_f32(e.high, GM_CR_TAIL(factor), gm_fma_f32(e.high, GM_CR_HEAD(factor), -high));
    e.low = gm_fma_f32(e.low, GM_CR_HEAD(factor), rest);
    e.high = high;
    e.error = gm_mul_f32(e.error, (float)(1.5 * factor));
  }
  return gm_cr_settles(e, mode, y) & (bits - 0x00800000u < 0x7F000000u);
}

GM_INLINE gm_bool gm_cr_single_log(float x, int mode, float *y) {
  return gm_cr_single_logarithm(x, 1, mode, y);
}

GM_INLINE gm_bool gm_cr_single_log2(float x, int mode, float *y) {
  return gm_cr_single_logarithm(x, GM_CR_LOG2_E, mode, y);
}

GM_INLINE gm_bool gm_cr_single_log10(float x, int mode, float *y) {
  return gm_cr_single_logarithm(x, GM_CR_LOG10_E, mode, y);
}

/* sin(x + turn pi / 128) for |x| < 2^16. With x = k pi / 128 + r, and the sine S and the cosine C
 * of the table's angle, that is S + C r - r^2 (S / 2 + C r / 6 - ...). */
GM_INLINE gm_bool gm_cr_single_wave(float x, gm_u32 turn, int mode, float *y) {
  float shifted = gm_fma_f32(x, (float)(128 / GM_CR_PI), GM_CR_SINGLE_SHIFTER);
  float k = gm_sub_f32(shifted, GM_CR_SINGLE_SHIFTER);
  float first = gm_fma_f32(k, -GM_CR_SINE_STEP_0, x);
  float r = gm_fma_f32(k, -GM_CR_SINE_STEP_1, first);
  float rest = gm_fma_f32(k, -GM_CR_SINE_STEP_1, gm_sub_f32(first, r));
  rest = gm_fma_f32(k, -GM_CR_SINE_STEP_2, rest);
  gm_cr_duo sine = gm_cr_table_sin((gm_bits_from_f32(shifted) + turn) & 255);
  gm_cr_duo cosine = gm_cr_table_sin((gm_bits_from_f32(shifted) + turn + 64) & 255);
  float t = gm_mul_f32(r, r);
  float odd = gm_mul_f32(gm_mul_f32(cosine.high, r), gm_fma_f32(t, 1.0f / 120, -1.0f / 6));
  float curve = gm_fma_f32(sine.high, gm_fma_f32(t, 1.0f / 24, -0.5f), odd);
  gm_cr_estimate e;
  e.high = gm_cr_split_fma(cosine.high, r, sine.high, &e.low);
  float lows = gm_fma_f32(cosine.high, rest, gm_fma_f32(cosine.low, r, sine.low));
  e.low = gm_fma_f32(t, curve, gm_add_f32(e.low, lows));
  e.error = gm_mul_f32(gm_cr_size(e.high), gm_fma_f32(t, gm_cr_two_to(-21), gm_cr_two_to(-44)));
  e.error = gm_fma_f32(gm_cr_size(k), gm_cr_two_to(-53), e.error);
  gm_bool settled = gm_cr_settles(e, mode, y);
  return settled & gm_lt_f32(gm_cr_size(x), 65536);
}

GM_INLINE gm_bool gm_cr_single_sin(float x, int mode, float *y) {
  gm_bool settled = gm_cr_single_wave(x, 0, mode, y);
  if (!gm_impl_size_f32(x)) *y = x;
  return settled | !gm_impl_size_f32(x);
}

GM_INLINE gm_bool gm_cr_single_cos(float x, int mode, float *y) {
  return gm_cr_single_wave(x, 64, mode, y);
}

/* The kernels in doubles, kept out of the caller. */
GM_OUTLINE double gm_cr_rare_exp(double x) { return gm_cr_exp(x); }
GM_OUTLINE double gm_cr_rare_exp2(double x) { return gm_cr_exp2(x); }
GM_OUTLINE double gm_cr_rare_exp10(double x) { return gm_cr_exp10(x); }
GM_OUTLINE double gm_cr_rare_log(double x) { return gm_cr_log(x); }
GM_OUTLINE double gm_cr_rare_log2(double x) { return gm_cr_log2(x); }
GM_OUTLINE double gm_cr_rare_log10(double x) { return gm_cr_log10(x); }
GM_OUTLINE double gm_cr_rare_sin(double x) { return gm_cr_sin(x); }
GM_OUTLINE double gm_cr_rare_cos(double x) { return gm_cr_cos(x); }
GM_OUTLINE double gm_cr_rare_tanh(double x) { return gm_cr_tanh(x); }
