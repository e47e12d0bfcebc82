/* Kernels to nearest with no rounding test and no accurate path, for where f64 is fast.
 *
 * Each finds its value in doubles to about 2^-51, and converts that. By chance a few of the 2^32
 * values would then round the wrong way. tools/lean.py finds the arguments that come near, and
 * moves the last digits of the constants until none does, or for some logarithms until a few are
 * left to patch. So **any change here needs that tool run again**, and a sweep is the proof. It
 * holds for every target, since the operations are IEEE 754's, and the tool tries each result that
 * a division or a root may give from another seed.
 *
 * There is no branch, but for the sine of a huge angle. So a tail, a tiny argument or an infinity
 * takes as long as any other. `c` is the function's constants, in the order of their use. */

#pragma once
#include "../bits/fields_f32.c"
#include "lean_constants.c"
#include "logarithmic.c"

GM_INLINE double gm_cr_lean_size(float x) { return gm_cr_abs(gm_f64_from_f32(x)); }

GM_INLINE double gm_cr_lean_within(float x, float most) {
  return gm_f64_from_f32(gm_cr_limit(x, most));
}

GM_INLINE float gm_cr_lean_signed(double size, float x) {
  return gm_copysign_f32(gm_f32_from_f64_rn(size), x);
}

/* y, negated if x is negative. */
GM_INLINE float gm_cr_lean_flip(float y, float x) {
  return gm_f32_from_bits(gm_bits_from_f32(y) ^ (gm_bits_from_f32(x) & 0x80000000u));
}

/* k + r = x (c[0] + c[1]), with k the nearest multiple of what `shifter` rounds to. Both constants
 * are positive, so that -0 stays. */
GM_INLINE double gm_cr_lean_split(const double *c, double x, double shifter, gm_u32 *k) {
  double shifted = gm_cr_fma(x, gm_cr_entry(c, 0), shifter);
  *k = gm_cr_low_word(shifted);
  double r = gm_cr_fma(x, gm_cr_entry(c, 0), -gm_cr_sub(shifted, shifter));
  return gm_cr_fma(x, gm_cr_entry(c, 1), r);
}

/* The odd function x P(x^2). */
GM_INLINE double gm_cr_lean_odd(const double *c, int degree, double x) {
  return gm_cr_mul(x, gm_cr_horner(c, degree, gm_cr_mul(x, x)));
}

/* factor P(t) / Q(t), where both have that degree. */
GM_INLINE double gm_cr_lean_ratio(const double *c, int degree, double t, double factor) {
  double above = gm_cr_mul(factor, gm_cr_horner(c, degree, t));
  return gm_cr_mul(above, gm_cr_inverse(gm_cr_horner(c + degree + 1, degree, t)));
}

/* 2^((k + r) / 32). The exponent of entry i is short of what shifting i adds to it. */
GM_INLINE double gm_cr_lean_power(const double *c, const double *table, gm_u32 k, double r) {
  double entry = table[k & 31];
  double power = gm_cr_from_words(gm_cr_high_word(entry) + (k << 15), gm_cr_low_word(entry));
  return gm_cr_fma(gm_cr_mul(power, r), gm_cr_horner(c, 4, r), power);
}

GM_INLINE double gm_cr_lean_growth(const double *c, const double *table, double x) {
  gm_u32 k;
  double r = gm_cr_lean_split(c, x, GM_CR_SHIFTER, &k);
  return gm_cr_lean_power(c + 2, table, k, r);
}

GM_INLINE float gm_cr_lean_exp(float x) {
  double limited = gm_cr_lean_within(x, 128);
  return gm_f32_from_f64_rn(gm_cr_lean_growth(gm_cr_of_exp(), gm_cr_powers_exp(), limited));
}

GM_INLINE float gm_cr_lean_exp10(float x) {
  double limited = gm_cr_lean_within(x, 64);
  return gm_f32_from_f64_rn(gm_cr_lean_growth(gm_cr_of_exp10(), gm_cr_powers_exp10(), limited));
}

GM_INLINE float gm_cr_lean_exp2(float x) {
  double limited = gm_cr_lean_within(x, 256);
  double shifted = gm_cr_add(limited, GM_CR_SHIFTER / 32);
  double r = gm_cr_sub(limited, gm_cr_sub(shifted, GM_CR_SHIFTER / 32));
  gm_u32 k = gm_cr_low_word(shifted);
  return gm_f32_from_f64_rn(gm_cr_lean_power(gm_cr_of_exp2(), gm_cr_powers_exp2(), k, r));
}

/* 2^k r P(r) + 2^k - 1, where 2^r = 1 + r P(r). */
GM_INLINE float gm_cr_lean_expm1(float x) {
  const double *c = gm_cr_of_expm1();
  gm_u32 k;
  double r = gm_cr_lean_split(c, gm_cr_lean_within(x, 128), GM_CR_SHIFTER, &k);
  double power = gm_cr_scale(1, k);
  double rise = gm_cr_horner(c + 2, 10, r);
  return gm_f32_from_f64_rn(gm_cr_fma(gm_cr_mul(power, r), rise, -gm_cr_sub(1, power)));
}

/* From the even and the odd part of 2^r. */
GM_INLINE float gm_cr_lean_hyperbolic(const double *c, float x, gm_bool odd) {
  gm_u32 k;
  double r = gm_cr_lean_split(c, gm_cr_lean_within(x, 128), GM_CR_SHIFTER, &k);
  double up = gm_cr_scale(0.5, k), down = gm_cr_scale(0.5, 0 - k);
  double sum = gm_cr_add(up, down), difference = -gm_cr_sub(down, up);
  double square = gm_cr_mul(r, r);
  double part = gm_cr_mul(gm_cr_mul(r, odd ? sum : difference), gm_cr_horner(c + 2, 5, square));
  return gm_f32_from_f64_rn(
      gm_cr_fma(odd ? difference : sum, gm_cr_horner(c + 8, 5, square), part));
}

GM_INLINE float gm_cr_lean_sinh(float x) { return gm_cr_lean_hyperbolic(gm_cr_of_sinh(), x, 1); }

GM_INLINE float gm_cr_lean_cosh(float x) { return gm_cr_lean_hyperbolic(gm_cr_of_cosh(), x, 0); }

/* These two round to 1 from a little below their limits. */
GM_INLINE float gm_cr_lean_tanh(float x) {
  double u = gm_cr_lean_within(x, 9.0625f);
  return gm_f32_from_f64_rn(gm_cr_lean_ratio(gm_cr_of_tanh(), 7, gm_cr_mul(u, u), u));
}

GM_INLINE float gm_cr_lean_erf(float x) {
  double u = gm_cr_lean_within(x, 3.9375f);
  return gm_f32_from_f64_rn(gm_cr_lean_ratio(gm_cr_of_erf(), 10, gm_cr_mul(u, u), u));
}

/* exp(-x^2) times a ratio in |x|, or for a negative x what that leaves of 2. */
GM_INLINE float gm_cr_lean_erfc(float x) {
  const double *c = gm_cr_of_erfc();
  double u = gm_cr_lean_within(x, 10.125f);
  double power = gm_cr_lean_growth(c, gm_cr_powers_erfc(), gm_cr_mul(-u, u));
  double tail = gm_cr_lean_ratio(c + 7, 9, gm_cr_abs(u), gm_cr_signed_as(power, u));
  double base = gm_cr_from_words(gm_cr_is_negative(u) ? 0x40000000u : 0, 0); /* 2 or 0 */
  return gm_f32_from_f64_rn(gm_cr_add(base, tail));
}

/* k ln 2 + 2 atanh(above / below), in the base of the constants. */
GM_INLINE double gm_cr_lean_logarithm(const double *c, int k, double above, double below) {
  double s = gm_cr_mul(above, gm_cr_inverse(below));
  return gm_cr_fma(k, gm_cr_entry(c, 0), gm_cr_lean_odd(c + 1, 7, s));
}

/* y if x is inside a logarithm's domain, which ends at `end`. Each choice is one of its own, or
 * nvcc would branch. */
GM_INLINE float gm_cr_lean_in_domain(float y, gm_bool inside, float x, float end, gm_u32 at_end) {
  gm_u32 outside = gm_bits_from_f32(x) == 0x7F800000u ? 0x7F800000u : 0x7FC00000u;
  gm_bool is_end = end == 0 ? !gm_impl_size_f32(x) : gm_bits_from_f32(x) == gm_bits_from_f32(end);
  outside = is_end ? at_end : outside;
  return inside ? y : gm_f32_from_bits(outside);
}

GM_INLINE float gm_cr_lean_log_in_base(const double *c, float x) {
  double wide = gm_f64_from_f32(x);
  int k = gm_cr_binade(wide);
  double m = gm_cr_scale(wide, 0 - (gm_u32)k);
  float y = gm_f32_from_f64_rn(gm_cr_lean_logarithm(c, k, gm_cr_sub(m, 1), gm_cr_add(m, 1)));
  return gm_cr_lean_in_domain(y, gm_bits_from_f32(x) - 1 < 0x7F7FFFFFu, x, 0, 0xFF800000u);
}

GM_INLINE float gm_cr_lean_log(float x) {
  return gm_cr_patched_log(x, gm_cr_lean_log_in_base(gm_cr_of_log(), x));
}

GM_INLINE float gm_cr_lean_log2(float x) { return gm_cr_lean_log_in_base(gm_cr_of_log2(), x); }

GM_INLINE float gm_cr_lean_log10(float x) {
  return gm_cr_patched_log10(x, gm_cr_lean_log_in_base(gm_cr_of_log10(), x));
}

/* With 1 + x = 2^k m, (m - 1) / (m + 1) is (x + 1 - 2^k) / (x + 1 + 2^k). */
GM_INLINE float gm_cr_lean_log1p(float x) {
  double wide = gm_f64_from_f32(x), sum = gm_cr_add(wide, 1);
  int k = gm_cr_binade(sum);
  double power = gm_cr_power(k), above = gm_cr_add(wide, gm_cr_sub(1, power));
  double y = gm_cr_lean_logarithm(gm_cr_of_log1p(), k, above, gm_cr_add(sum, power));
  float result = gm_cr_patched_log1p(x, gm_cr_lean_signed(y, x));
  return gm_cr_lean_in_domain(result, gm_cr_is_positive(sum), x, -1, 0xFF800000u);
}

/* The y with that sinh and cosh, whose sum is exp(y). Near 0, tanh(y / 2) is sinh / (cosh + 1). */
GM_INLINE double gm_cr_lean_area(const double *c, double sinh, double cosh) {
  double sum = gm_cr_add(sinh, cosh);
  int k = gm_cr_binade(sum);
  double m = gm_cr_scale(sum, 0 - (gm_u32)k);
  return gm_cr_lean_logarithm(c, k, k ? gm_cr_sub(m, 1) : sinh, gm_cr_add(k ? m : cosh, 1));
}

GM_INLINE float gm_cr_lean_asinh(float x) {
  double size = gm_cr_lean_size(x);
  double y = gm_cr_lean_area(gm_cr_of_asinh(), size, gm_cr_root(gm_cr_fma(size, size, 1)));
  float result = gm_cr_patched_asinh(gm_abs_f32(x), gm_f32_from_f64_rn(y));
  return gm_isfinite_f32(x) ? gm_copysign_f32(result, x) : gm_add_f32(x, x);
}

GM_INLINE float gm_cr_lean_acosh(float x) {
  double wide = gm_f64_from_f32(x);
  double y = gm_cr_lean_area(gm_cr_of_acosh(), gm_cr_root(gm_cr_fma(wide, wide, -1)), wide);
  float result = gm_cr_patched_acosh(x, gm_f32_from_f64_rn(y));
  return gm_cr_lean_in_domain(result, gm_bits_from_f32(x) - 0x3F800001u < 0x3FFFFFFFu, x, 1, 0);
}

/* Half the logarithm of (1 + x) / (1 - x), which is near 2^k. The high words tell k. */
GM_INLINE float gm_cr_lean_atanh(float x) {
  double size = gm_cr_lean_size(x), up = gm_cr_add(1, size), down = gm_cr_sub(1, size);
  gm_u32 k = (gm_cr_high_word(up) - gm_cr_high_word(down) + 0x80000u) >> 20;
  down = gm_cr_scale(down, k);
  double above = k ? gm_cr_sub(up, down) : gm_cr_add(size, size);
  double y = gm_cr_lean_logarithm(gm_cr_of_atanh(), (int)k, above, gm_cr_add(up, down));
  gm_u32 outside = gm_impl_size_f32(x) == 0x3F800000u ? 0x7F800000u : 0x7FC00000u;
  float result = gm_cr_is_below(size, 0) ? gm_f32_from_f64_rn(y) : gm_f32_from_bits(outside);
  return gm_copysign_f32(result, x);
}

/* The angle over pi is k + r, or for the cosine half less. `turn` has 1 / pi in two parts. */
GM_INLINE float gm_cr_lean_sine(const double *turn, const double *c, float x) {
  gm_u32 k;
  double r = gm_cr_lean_split(turn, gm_f64_from_f32(x), GM_CR_SHIFTER, &k);
  return gm_f32_from_f64_rn(gm_cr_flip(gm_cr_lean_odd(c, 8, r), k << 31));
}

GM_INLINE float gm_cr_lean_cosine(const double *turn, const double *c, float x) {
  double wide = gm_f64_from_f32(x), first = gm_cr_entry(turn, 0);
  double shifted = gm_cr_add(gm_cr_fma(wide, first, 0.5), GM_CR_SHIFTER);
  double r = gm_cr_fma(wide, first, gm_cr_sub(0.5, gm_cr_sub(shifted, GM_CR_SHIFTER)));
  double y = gm_cr_lean_odd(c, 8, gm_cr_fma(wide, gm_cr_entry(turn, 1), r));
  return gm_f32_from_f64_rn(gm_cr_flip(y, gm_cr_low_word(shifted) << 31));
}

/* Here it is k / 2 + r, and tan(pi r) is a ratio, which an odd k turns over. */
GM_INLINE float gm_cr_lean_tangent(const double *turn, const double *c, float x) {
  gm_u32 k;
  double r = gm_cr_lean_split(turn, gm_f64_from_f32(x), GM_CR_SHIFTER / 2, &k);
  double above = gm_cr_lean_odd(c, 3, r), below = gm_cr_horner(c + 4, 3, gm_cr_mul(r, r));
  return gm_f32_from_f64_rn(
      gm_cr_mul(k & 1 ? -below : above, gm_cr_inverse(k & 1 ? above : below)));
}

/* From 2^30 on, the first digits of 1 / pi only add whole turns. Every 8 exponents drop 8 more. */
GM_INLINE gm_bool gm_cr_is_huge_angle(float x) { return gm_impl_size_f32(x) >= (127 + 30) << 23; }

GM_INLINE const double *gm_cr_huge_turn(float x) {
  gm_u64 pair = (gm_impl_size_f32(x) - ((127 + 30) << 23)) >> 26;
  return gm_cr_turns() + 2 * pair;
}

GM_OUTLINE float gm_cr_lean_huge_sin(float x) {
  return gm_cr_lean_sine(gm_cr_huge_turn(x), gm_cr_of_huge_sin(), x);
}

GM_OUTLINE float gm_cr_lean_huge_cos(float x) {
  return gm_cr_lean_cosine(gm_cr_huge_turn(x), gm_cr_of_huge_cos(), x);
}

GM_OUTLINE float gm_cr_lean_huge_tan(float x) {
  return gm_cr_lean_tangent(gm_cr_huge_turn(x), gm_cr_of_huge_tan(), x);
}

GM_INLINE float gm_cr_lean_sin(float x) {
  if (gm_cr_is_huge_angle(x)) return gm_cr_lean_huge_sin(x);
  return gm_cr_lean_sine(gm_cr_of_sin(), gm_cr_of_sin() + 2, x);
}

GM_INLINE float gm_cr_lean_cos(float x) {
  if (gm_cr_is_huge_angle(x)) return gm_cr_lean_huge_cos(x);
  return gm_cr_lean_cosine(gm_cr_of_cos(), gm_cr_of_cos() + 2, x);
}

GM_INLINE float gm_cr_lean_tan(float x) {
  if (gm_cr_is_huge_angle(x)) return gm_cr_lean_huge_tan(x);
  return gm_cr_lean_tangent(gm_cr_of_tan(), gm_cr_of_tan() + 2, x);
}

/* |x| less the nearest even number, which all are from 2^24 on. An infinity gives NaN. */
GM_INLINE float gm_cr_lean_turns(float x) {
  const float shifter = 16777216;
  float size = gm_cr_limit(gm_abs_f32(x), shifter);
  return gm_fma_f32(x, 0, gm_sub_f32(size, gm_sub_f32(gm_add_f32(size, shifter), shifter)));
}

/* Past a half, the turn is mirrored there. */
GM_INLINE float gm_cr_lean_sinpi(float x) {
  float turns = gm_cr_lean_turns(x), limited = gm_cr_limit(turns, 0.5f);
  float r = gm_cr_lean_flip(gm_sub_f32(limited, gm_sub_f32(turns, limited)), x);
  return gm_f32_from_f64_rn(gm_cr_lean_odd(gm_cr_of_sinpi(), 8, gm_f64_from_f32(r)));
}

GM_INLINE float gm_cr_lean_cospi(float x) {
  double r = gm_cr_sub(0.5, gm_cr_lean_size(gm_cr_lean_turns(x)));
  return gm_f32_from_f64_rn(gm_cr_lean_odd(gm_cr_of_cospi(), 8, r));
}

/* asin(|x|), or from a half on acos(|x|), which is 2 asin(sqrt((1 - |x|) / 2)). The trace keeps the
 * root from 0. */
GM_INLINE double gm_cr_lean_arc(const double *c, float x, gm_bool is_far) {
  double u = gm_cr_lean_size(is_far ? gm_fma_f32(gm_abs_f32(x), -2, 2) : x);
  double t = gm_cr_mul(u, is_far ? 0.25 : u);
  double root = gm_cr_root(gm_cr_add(u, gm_cr_power(-600)));
  return gm_cr_mul(is_far ? root : u, gm_cr_horner(c, 12, t));
}

GM_INLINE float gm_cr_lean_asin(float x) {
  const double *c = gm_cr_of_asin();
  gm_bool is_far = gm_impl_size_f32(x) > 0x3F000000u;
  double arc = gm_cr_lean_arc(c, x, is_far);
  float y = gm_cr_lean_signed(gm_cr_sub(is_far ? gm_cr_entry(c, 13) : 0, arc), x);
  return gm_impl_size_f32(x) <= 0x3F800000u ? y : gm_nan_f32();
}

GM_INLINE float gm_cr_lean_acos(float x) {
  const double *c = gm_cr_of_acos();
  gm_bool is_far = gm_impl_size_f32(x) > 0x3F000000u;
  double arc = gm_cr_flip(gm_cr_lean_arc(c, x, is_far), gm_bits_from_f32(x) ^ (is_far ? 0 : ~0u));
  double quarters = gm_cr_from_words(!is_far ? 0x3FF00000u : gm_signbit_f32(x) ? 1u << 30 : 0, 0);
  float y = gm_f32_from_f64_rn(gm_cr_fma(quarters, gm_cr_entry(c, 13), arc));
  return gm_impl_size_f32(x) <= 0x3F800000u ? y : gm_nan_f32();
}

/* The point (1, |x|) is turned back by the angle of (run, rise), each 0 or 1. The bounds between
 * them are tan(pi / 8) and its inverse. */
GM_INLINE float gm_cr_lean_atan(float x) {
  const double *c = gm_cr_of_atan();
  double size = gm_cr_abs(gm_cr_lean_within(x, 1e18f));
  gm_u32 rise = gm_impl_size_f32(x) > 0x3ED413CDu ? 0x3FF00000u : 0;
  gm_u32 run = gm_impl_size_f32(x) < 0x401A827Au ? 0x3FF00000u : 0;
  double sine = gm_cr_from_words(rise, 0), cosine = gm_cr_from_words(run, 0);
  double s = gm_cr_fma(size, cosine, -sine);
  s = gm_cr_mul(s, gm_cr_inverse(gm_cr_fma(size, sine, cosine)));
  double eighths = gm_cr_from_words(run ? rise : 0x40000000u, 0);
  return gm_cr_lean_signed(gm_cr_fma(eighths, gm_cr_entry(c, 11), gm_cr_lean_odd(c, 10, s)), x);
}

/* A third of the high word gives |x|^(-1/3) to 3.5%, and the polynomial to 2^-20. With the residual
 * e = 1 - |x| seed^3, the root is |x| seed^2 (1 - e)^(-2/3). */
GM_INLINE float gm_cr_lean_cbrt(float x) {
  const double *c = gm_cr_of_cbrt();
  double size = gm_cr_lean_size(x);
  double seed = gm_cr_from_words(0x553EF0FFu - gm_cr_high_word(size) / 3, 0);
  double error = gm_cr_fma(gm_cr_mul(-size, seed), gm_cr_mul(seed, seed), 1);
  seed = gm_cr_mul(seed, gm_cr_horner(c, 4, error));
  double root = gm_cr_mul(gm_cr_mul(size, seed), seed);
  error = gm_cr_fma(-root, seed, 1);
  double y = gm_cr_fma(gm_cr_mul(root, error), gm_cr_horner(c + 5, 1, error), root);
  return gm_isfinite_f32(x) ? gm_cr_lean_signed(y, x) : gm_add_f32(x, x);
}
