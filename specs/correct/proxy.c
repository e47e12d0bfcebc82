/* What the correctly rounded functions share.
 *
 * Every point at which a rounding to f32, f16 or bf16 changes, in any mode, is a number of 25 bits:
 * a boundary. So a kernel returns a proxy, a double that lies between the same two boundaries as
 * the exact value, or on the same one. One conversion then rounds it to any type in any mode.
 *
 * A kernel first tries a fast path in doubles, with an error below 2^-42. If no boundary is that
 * near, this is the proxy. Else, once in 2^16 times, the accurate path decides. That also takes all
 * special arguments, so the fast path may give anything for those. */

#pragma once
#include "coefficients.c"

/* The fast paths' error in units of a double's last place. With 0x10000000, none is trusted. */
#ifndef GM_CR_SLACK
#define GM_CR_SLACK 0x800u
#endif

/* Adding this rounds to a whole number, which then stands in the low bits. */
#define GM_CR_SHIFTER 6755399441055744.0
#define GM_CR_SINGLE_SHIFTER 12582912.0f

/* Unlike a mask on the bits, this becomes a modifier of the next instruction. */
GM_INLINE float gm_cr_size(float x) {
#if GM_ON_CUDA
  asm("abs.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return gm_abs_f32(x);
#endif
}

GM_INLINE double gm_cr_sub(double x, double y) { return gm_cr_add(x, -y); }

/* nvcc would otherwise work on all 64 bits. */
#if GM_ON_CUDA
GM_INLINE gm_u32 gm_cr_low_word(double x) { return (gm_u32)__double2loint(x); }
GM_INLINE gm_u32 gm_cr_high_word(double x) { return (gm_u32)__double2hiint(x); }
GM_INLINE double gm_cr_from_words(gm_u32 high, gm_u32 low) {
  return __hiloint2double((int)high, (int)low);
}
GM_INLINE double gm_cr_abs(double x) { return fabs(x); }
#else
GM_INLINE gm_u32 gm_cr_low_word(double x) { return (gm_u32)gm_bits_from_f64(x); }
GM_INLINE gm_u32 gm_cr_high_word(double x) { return (gm_u32)(gm_bits_from_f64(x) >> 32); }
GM_INLINE double gm_cr_from_words(gm_u32 high, gm_u32 low) {
  return gm_f64_from_bits((gm_u64)high << 32 | low);
}
GM_INLINE double gm_cr_abs(double x) { return gm_abs_f64(x); }
#endif

GM_INLINE gm_bool gm_cr_is_negative(double x) { return gm_cr_high_word(x) >> 31; }

/* x 2^k, where both are normal. k wraps like an int. */
GM_INLINE double gm_cr_scale(double x, gm_u32 k) {
  return gm_cr_from_words(gm_cr_high_word(x) + (k << 20), gm_cr_low_word(x));
}

GM_INLINE double gm_cr_power(int k) { return gm_cr_from_words((gm_u32)(1023 + k) << 20, 0); }

/* x, negated if the top bit of `word` is set. */
GM_INLINE double gm_cr_flip(double x, gm_u32 word) {
  return gm_cr_from_words(gm_cr_high_word(x) ^ (word & 0x80000000u), gm_cr_low_word(x));
}

GM_INLINE double gm_cr_signed_as(double x, double y) { return gm_cr_flip(x, gm_cr_high_word(y)); }

/* |x| < 2^k, and false for a NaN. */
GM_INLINE gm_bool gm_cr_is_below(double x, int k) {
  return (gm_cr_high_word(x) & 0x7FFFFFFFu) < (gm_u32)(1023 + k) << 20;
}

/* Tests for an argument, which came from an f32 and so is never subnormal. */
GM_INLINE gm_bool gm_cr_is_zero(double x) { return gm_cr_is_below(x, -1022); }

GM_INLINE gm_bool gm_cr_is_finite(double x) { return gm_cr_is_below(x, 1024); }

GM_INLINE gm_bool gm_cr_is_positive(double x) { return gm_cr_high_word(x) - 1 < 0x7FEFFFFFu; }

GM_INLINE double gm_cr_infinity(void) { return gm_cr_power(1024); }

/* Proxies for a result beyond each end of the range. */
GM_INLINE double gm_cr_huge(void) { return gm_cr_power(300); }

GM_INLINE double gm_cr_tiny(void) { return gm_cr_power(-300); }

/* The proxy for a value that is a trace larger or smaller in size than the boundary x. */
GM_INLINE double gm_cr_beside(double x, gm_bool larger) {
  return gm_f64_from_bits(gm_bits_from_f64(x) - 1 + 2 * (gm_u64)larger);
}

GM_INLINE double gm_cr_nearest_boundary(double x) {
  return gm_f64_from_bits((gm_bits_from_f64(x) + 0x8000000u) & ~(gm_u64)0xFFFFFFFu);
}

/* The proxy for a value near the boundary x, from a number with the sign of |value| - |x|. */
GM_INLINE double gm_cr_by_sign(double x, double excess) {
  return gm_cr_is_zero(excess) ? x : gm_cr_beside(x, !gm_cr_is_negative(excess));
}

/* The rounding test: whether no boundary lies within the slack. */
GM_INLINE gm_bool gm_cr_is_clear(double x) {
  return ((gm_cr_low_word(x) + GM_CR_SLACK) & (0 - 2 * GM_CR_SLACK) & 0xFFFFFFFu) != 0;
}

/* The nearest whole number, for |x| < 2^51. */
GM_INLINE double gm_cr_whole(double x) {
  return gm_cr_sub(gm_cr_add(x, GM_CR_SHIFTER), GM_CR_SHIFTER);
}

/* For a finite argument. */
GM_INLINE gm_bool gm_cr_is_whole(double x) { return !gm_cr_is_below(x, 24) || gm_cr_whole(x) == x; }

/* 1 / x to 2^-52.9. The step cubes the error of the seed, which may be 2^-19. */
GM_INLINE double gm_cr_inverse(double x) {
  double seed = gm_cr_inverse_seed(x);
  double error = gm_cr_fma(-x, seed, 1);
  return gm_cr_fma(seed, gm_cr_fma(error, error, error), seed);
}

/* 1 / sqrt(x) to 2^-52, likewise. */
GM_INLINE double gm_cr_inverse_root(double x) {
  double seed = gm_cr_root_seed(x);
  double error = gm_cr_fma(gm_cr_mul(-x, seed), seed, 1);
  return gm_cr_fma(gm_cr_mul(seed, error), gm_cr_fma(error, 0.375, 0.5), seed);
}

/* sqrt(x) to 2^-51.4, for x > 0. */
GM_INLINE double gm_cr_root(double x) {
  double seed = gm_cr_root_seed(x);
  double rough = gm_cr_mul(x, seed);
  double error = gm_cr_fma(-rough, seed, 1);
  return gm_cr_fma(gm_cr_mul(rough, error), gm_cr_fma(error, 0.375, 0.5), rough);
}
