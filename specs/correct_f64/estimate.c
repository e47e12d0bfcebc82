/* What the fast paths of the correctly rounded f64 functions share.
 *
 * A function has three parts. gm_cd_edge_* gives the results that need no estimate: special values,
 * tiny arguments, overflow and exact cases. gm_cd_fast_* estimates any other as a pair of doubles
 * with an error bound, mostly near 2^-69. If all that the bound allows rounds alike, that is the
 * result. Else, about once in 2^15 times, gm_cd_accurate_* works it out in 192 bits.
 *
 * An edge is cheapest as one condition, after which it always has the result, since nvcc keeps any
 * other answer in a register and branches twice.
 *
 * Arguments are tested by their bits and no subnormal number decides a result, so a host may flush
 * them. Every operation is one that no flag fuses or reorders. */

#pragma once
#include "../correct/pairs.c"
#include "../rounded/soft.c"

/* With 0, no estimate is trusted. x87 code rounds twice, which spoils the exact steps. */
#ifndef GM_CD_TRUST
#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#define GM_CD_TRUST 0
#else
#define GM_CD_TRUST 1
#endif
#endif

/* A factor on every bound, by which a test may weaken them. */
#ifndef GM_CD_SLACK
#define GM_CD_SLACK 1
#endif

/* ptxas gives a kernel the registers of all that it calls on top of its own, unless the call is
 * through a pointer. Then the kernel gets the larger of the two, but of any function in the file
 * whose address is taken; 0 avoids that. Relocatable code has ordinary calls anyway. */
#ifndef GM_CD_BY_POINTER
#if GM_NVRTC && GM_CUDA_VERSION < 1200 /* whose default is C++98, without lambdas */
#define GM_CD_BY_POINTER 0
#elif (GM_NVCC || GM_NVRTC) && !defined(__CUDACC_RDC__) && !defined(__CUDACC_EWP__)
#define GM_CD_BY_POINTER 1
#else
#define GM_CD_BY_POINTER 0
#endif
#endif

/* A row of a table, which is one load. */
typedef struct {
  GM_ALIGNED(16) double first;
  double second;
} gm_cd_row;

/* The high word of 2^k. */
#define GM_CD_TOP(k) ((gm_u32)(1023 + (k)) << 20)

/* The high word of |x|. */
GM_INLINE gm_u32 gm_cd_top(double x) { return gm_cr_high_word(x) & 0x7FFFFFFFu; }

/* The bits of |x|. */
GM_INLINE gm_u64 gm_cd_size(double x) { return gm_bits_from_f64(x) << 1 >> 1; }

/* |x|, by its bits. */
GM_INLINE double gm_cd_magnitude(double x) {
  return gm_cr_from_words(gm_cd_top(x), gm_cr_low_word(x));
}

/* from <= word < to, in one comparison. */
GM_INLINE gm_bool gm_cd_is_between(gm_u32 word, gm_u32 from, gm_u32 to) {
  return word - from < to - from;
}

GM_INLINE gm_bool gm_cd_is_same(double x, double y) {
  return gm_bits_from_f64(x) == gm_bits_from_f64(y);
}

GM_INLINE gm_bool gm_cd_is_zero(double x) { return !gm_cd_size(x); }

GM_INLINE gm_bool gm_cd_is_nan(double x) { return gm_isnan_f64(x); }

GM_INLINE double gm_cd_nan(void) { return gm_f64_from_bits(gm_soft_nan(GM_SOFT_F64)); }

/* x, but every NaN as the one quiet NaN. */
GM_INLINE double gm_cd_quiet(double x) { return gm_cd_is_nan(x) ? gm_cd_nan() : x; }

GM_INLINE double gm_cd_signed(gm_bool negative, gm_u64 size) {
  return gm_f64_from_bits(negative ? size | (gm_u64)1 << 63 : size);
}

GM_INLINE double gm_cd_infinity(gm_bool negative) {
  return gm_cd_signed(negative, gm_soft_inf(GM_SOFT_F64));
}

/* Rounds a value of 2^1024 or more in size. */
GM_INLINE double gm_cd_overflow(gm_bool negative, int mode) {
  gm_bool stays = mode != GM_RN && !gm_soft_outward(negative, mode);
  return gm_cd_signed(negative, gm_soft_inf(GM_SOFT_F64) - stays);
}

/* Rounds a value that is not 0, but at most 2^-1075 in size. */
GM_INLINE double gm_cd_underflow(gm_bool negative, int mode) {
  return gm_cd_signed(negative, gm_soft_outward(negative, mode));
}

/* Rounds a value that is larger or smaller in size than x, by less than half a step. */
GM_INLINE double gm_cd_beside(double x, gm_bool larger, int mode) {
  if (mode == GM_RN) return x;
  return gm_f64_from_bits(gm_bits_from_f64(x) + gm_soft_outward(gm_cr_is_negative(x), mode) -
                          !larger);
}

/* The same, but 0 stays: the result of an odd function for a tiny x. */
GM_INLINE double gm_cd_all_but(double x, gm_bool larger, int mode) {
  return gm_cd_is_zero(x) ? x : gm_cd_beside(x, larger, mode);
}

/* Neither 0, infinite nor a NaN, and with the sign bit clear. */
GM_INLINE gm_bool gm_cd_is_positive(double x) {
  return gm_bits_from_f64(x) - 1 < gm_soft_inf(GM_SOFT_F64) - 1;
}

/* A normal number that is x / 2^shift, for a finite x other than 0. CUDA never flushes a double. */
GM_INLINE double gm_cd_lifted(double x, int *shift) {
  gm_bool is_subnormal = gm_cr_is_below(x, -1022);
  *shift = is_subnormal ? -1022 : 0;
  if (!is_subnormal) return x;
  if (GM_ON_CUDA) return gm_cr_mul(x, gm_cr_power(1022));
  double one_more = gm_cr_from_words(gm_cr_high_word(x) | GM_CD_TOP(0), gm_cr_low_word(x));
  return gm_cr_sub(one_more, gm_cr_signed_as(1, x));
}

/* m with 1 <= |m| < 2, where x = m 2^exponent is finite and not 0. */
GM_INLINE double gm_cd_normalized(double x, int *exponent) {
  x = gm_cd_lifted(x, exponent);
  *exponent += (int)(gm_cd_top(x) >> 20) - 1023;
  return gm_cr_from_words((gm_cr_high_word(x) & 0x800FFFFFu) | GM_CD_TOP(0), gm_cr_low_word(x));
}

/* Pairs. None of these normalises its result, so lo may be far above the last place of hi. */

/* x y exactly. */
GM_INLINE gm_cr_pair gm_cd_product(double x, double y) {
  double hi = gm_cr_mul(x, y);
  return gm_cr_parts(hi, gm_cr_fma(x, y, -hi));
}

/* x y + z, with the one rounding error of lo. z - hi must be exact, as it is if z is 0 or x y lies
 * between -z / 2 and z. */
GM_INLINE gm_cr_pair gm_cd_fused(double x, double y, double z) {
  double hi = gm_cr_fma(x, y, z);
  return gm_cr_parts(hi, gm_cr_fma(x, y, gm_cr_sub(z, hi)));
}

/* x y, less the product of the low parts. */
GM_INLINE gm_cr_pair gm_cd_times(gm_cr_pair x, gm_cr_pair y) {
  gm_cr_pair top = gm_cd_product(x.hi, y.hi);
  return gm_cr_parts(top.hi, gm_cr_fma(x.lo, y.hi, gm_cr_fma(x.hi, y.lo, top.lo)));
}

/* x / y to 2^-98 + 2^-51 |x.lo / x.hi|, where |y.lo| <= 2^-50 |y.hi|. */
GM_INLINE gm_cr_pair gm_cd_quotient(gm_cr_pair x, gm_cr_pair y) {
  double inverse = gm_cr_inverse(y.hi);
  double first = gm_cr_mul(x.hi, inverse);
  double rest = gm_cr_add(gm_cr_fma(-first, y.lo, gm_cr_fma(-first, y.hi, x.hi)), x.lo);
  return gm_cr_parts(first, gm_cr_mul(rest, inverse));
}

/* sqrt(x) to 2^-98, where |x.lo| <= 2^-50 x.hi. */
GM_INLINE gm_cr_pair gm_cd_root(gm_cr_pair x) {
  double inverse = gm_cr_inverse_root(x.hi);
  double first = gm_cr_mul(x.hi, inverse);
  double rest = gm_cr_add(gm_cr_fma(-first, first, x.hi), x.lo);
  return gm_cr_parts(first, gm_cr_mul(rest, gm_cr_scale(inverse, 0u - 1)));
}

/* The value over 2^scale is less than |size| bound away from hi + lo, or with a size of 0 it is
 * hi + lo. |lo| <= |hi|, and the bound has 2^-53 |lo| to spare for the test's own rounding. */
typedef struct {
  double hi, lo, size, bound;
  int scale;
} gm_cd_estimate;

/* The size is hi for a relative bound, and 1 for an absolute one. */
GM_INLINE gm_cd_estimate gm_cd_within(double hi, double lo, double size, double bound) {
  gm_cd_estimate estimate = {hi, lo, size, bound, 0};
  return estimate;
}

GM_INLINE gm_cd_estimate gm_cd_relative(gm_cr_pair value, double bound) {
  return gm_cd_within(value.hi, value.lo, value.hi, bound);
}

/* One that decides nothing. */
GM_INLINE gm_cd_estimate gm_cd_unknown(void) { return gm_cd_within(1, 0, 1, 1); }

/* Times 2^scale, for |scale| < 1900 and 2^-100 < |hi| < 2^100. */
GM_INLINE gm_cd_estimate gm_cd_scaled(gm_cd_estimate estimate, int scale) {
  estimate.scale += scale;
  return estimate;
}

/* Negated if the top bit of `word` is set. */
GM_INLINE gm_cd_estimate gm_cd_flipped(gm_cd_estimate estimate, gm_u32 word) {
  estimate.hi = gm_cr_flip(estimate.hi, word);
  estimate.lo = gm_cr_flip(estimate.lo, word);
  return estimate;
}

/* hi + lo in a mode, for |lo| <= |hi|. */
GM_INLINE double gm_cd_rounded_sum(double hi, double lo, int mode) {
  if (mode == GM_RN) return gm_cr_add(hi, lo);
#if GM_ON_CUDA
  return mode == GM_RZ ? __dadd_rz(hi, lo) : mode == GM_RU ? __dadd_ru(hi, lo) : __dadd_rd(hi, lo);
#else
  gm_cr_pair sum = gm_cr_ordered_sum(hi, lo);
  gm_bool larger = gm_cr_is_negative(sum.lo) == gm_cr_is_negative(sum.hi);
  return gm_cd_is_zero(sum.lo) ? sum.hi : gm_cd_beside(sum.hi, larger, mode);
#endif
}

/* The value lies between hi + one and hi + other. Adding `shift` to the high word of that sum, once
 * it is rounded, gives the result. */
typedef struct {
  double hi, one, other;
  gm_u32 shift;
} gm_cd_interval;

/* The interval for a result that may overflow or be subnormal. From the least normal number down
 * the steps stay the same, so that number is added before the rounding and taken off after it. */
GM_INLINE gm_cd_interval gm_cd_extreme(gm_cd_interval ends, int scale, int mode) {
  double one = gm_cd_rounded_sum(ends.hi, ends.one, mode);
  double other = gm_cd_rounded_sum(ends.hi, ends.other, mode);
  gm_u32 top = gm_cd_top(one) < gm_cd_top(other) ? gm_cd_top(one) : gm_cd_top(other);
  int exponent = (int)(top >> 20) - 1023 + scale;
  if (exponent > 1023) {
    double half = gm_cr_scale(gm_cd_overflow(gm_cr_is_negative(ends.hi), mode), 0u - 1);
    gm_cd_interval exact = {half, 0, 0, 1u << 20};
    return exact;
  }
  if (exponent >= -1022) return ends;
  double least = gm_cr_signed_as(gm_cr_power(-1022 - scale), ends.hi);
  gm_cr_pair sum = gm_cr_ordered_sum(least, ends.hi);
  double lo = gm_cr_add(sum.lo, ends.one);
  double error = gm_cr_fma(gm_cr_abs(lo), gm_cr_power(-50),
                           gm_cr_mul(gm_cr_abs(gm_cr_sub(ends.one, ends.other)), 2));
  gm_cd_interval moved = {sum.hi, gm_cr_add(lo, error), gm_cr_sub(lo, error), 0 - gm_cd_top(least)};
  return moved;
}

/* The rounding test: whether both ends of the estimate round alike, and to what. The bound is
 * rounded up to a high word, which an instruction can hold. */
GM_INLINE gm_bool gm_cd_decides(gm_cd_estimate estimate, int mode, double *result) {
  if (!GM_CD_TRUST) return 0;
  double bound = GM_CD_SLACK == 1 ? estimate.bound : gm_cr_mul(estimate.bound, GM_CD_SLACK);
  bound = gm_cr_from_words(gm_cr_high_word(bound) + 1, 0);
  gm_cd_interval ends = {estimate.hi, gm_cr_fma(estimate.size, bound, estimate.lo),
                         gm_cr_fma(estimate.size, -bound, estimate.lo),
                         (gm_u32)estimate.scale << 20};
  if ((gm_u32)(estimate.scale + 920) > 2 * 920) ends = gm_cd_extreme(ends, estimate.scale, mode);
  double one = gm_cd_rounded_sum(ends.hi, ends.one, mode);
  *result = gm_cr_from_words(gm_cr_high_word(one) + ends.shift, gm_cr_low_word(one));
  return gm_cd_is_same(one, gm_cd_rounded_sum(ends.hi, ends.other, mode));
}
