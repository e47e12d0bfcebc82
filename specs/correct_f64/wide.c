/* Floating-point numbers of 192 bits, for all the accurate paths.
 *
 * The arithmetic is in integers, and truncates. A GPU kernel gets as many registers as its
 * hungriest call needs, however rare that is. So the operations are out of line and take pointers,
 * which leaves the numbers on the stack. The result comes first, and may be an operand too. */

#pragma once
#include "estimate.c"

/* The fraction with the digits of high, middle and low, times 2^exponent. The top bit of `high` is
 * set, unless the number is 0. */
typedef struct {
  gm_u64 high, middle, low;
  int exponent, negative;
} gm_wide;

/* A whole number of 192 bits, or a fraction of them. */
typedef struct {
  gm_u64 high, middle, low;
} gm_wide_digits;

GM_INLINE gm_wide_digits gm_wide_words(gm_u64 high, gm_u64 middle, gm_u64 low) {
  gm_wide_digits digits = {high, middle, low};
  return digits;
}

GM_INLINE gm_wide_digits gm_wide_digits_of(const gm_wide *a) {
  return gm_wide_words(a->high, a->middle, a->low);
}

/* With a mask of all ones, -1 - a. */
GM_INLINE gm_wide_digits gm_wide_toggled(gm_wide_digits a, gm_u64 mask) {
  return gm_wide_words(a.high ^ mask, a.middle ^ mask, a.low ^ mask);
}

/* a + b, which may wrap around. */
GM_INLINE gm_wide_digits gm_wide_sum(gm_wide_digits a, gm_wide_digits b) {
#if GM_ON_CUDA
  asm("add.cc.u64 %0, %0, %3; addc.cc.u64 %1, %1, %4; addc.u64 %2, %2, %5;"
      : "+l"(a.low), "+l"(a.middle), "+l"(a.high)
      : "l"(b.low), "l"(b.middle), "l"(b.high));
  return a;
#else
  gm_u64 low = a.low + b.low, partial = a.middle + b.middle, middle = partial + (low < b.low);
  return gm_wide_words(a.high + b.high + (partial < b.middle || middle < partial), middle, low);
#endif
}

/* a / 2^count, for any count from 0 up. */
GM_INLINE gm_wide_digits gm_wide_lowered(gm_wide_digits a, int count) {
  if (count >= 192) return gm_wide_words(0, 0, 0);
  if (count & 128) a = gm_wide_words(0, 0, a.high);
  if (count & 64) a = gm_wide_words(0, a.high, a.middle);
  count &= 63;
  return gm_wide_words(a.high >> count, a.middle >> count | a.high << 1 << (63 - count),
                       a.low >> count | a.middle << 1 << (63 - count));
}

/* The upper half of a b, less than 6 units short. Of the 36 products of 32-bit limbs, it leaves out
 * the 15 that lie below that half. */
GM_INLINE gm_wide_digits gm_wide_upper_product(gm_wide_digits a, gm_wide_digits b) {
  const gm_u64 left[] = {a.low, a.middle, a.high}, right[] = {b.low, b.middle, b.high};
  gm_u32 sum[7] = {0};
#if !GM_ON_HOST
#pragma unroll
#endif
  for (int i = 0; i < 6; i++) {
    gm_u32 limb = (gm_u32)(left[i / 2] >> i % 2 * 32);
    gm_u64 carry = 0;
#if !GM_ON_HOST
#pragma unroll
#endif
    for (int j = 5 - i; j < 6; j++) {
      carry += (gm_u64)limb * (gm_u32)(right[j / 2] >> j % 2 * 32) + sum[i + j - 5];
      sum[i + j - 5] = (gm_u32)carry;
      carry >>= 32;
    }
    sum[i + 1] = (gm_u32)carry;
  }
  return gm_wide_words((gm_u64)sum[6] << 32 | sum[5], (gm_u64)sum[4] << 32 | sum[3],
                       (gm_u64)sum[2] << 32 | sum[1]);
}

/* Stores the fraction a times 2^exponent, normalised. */
GM_INLINE void gm_wide_store(gm_wide *r, gm_wide_digits a, int exponent, int negative) {
  for (int words = 0; words < 2 && !a.high; words++) {
    a = gm_wide_words(a.middle, a.low, 0);
    exponent -= 64;
  }
  int count = gm_soft_leading_zeros(a.high | 1);
  r->high = a.high << count | a.middle >> 1 >> (63 - count);
  r->middle = a.middle << count | a.low >> 1 >> (63 - count);
  r->low = a.low << count;
  r->exponent = exponent - count;
  r->negative = negative;
}

/* The fraction with these digits, times 2^exponent. */
GM_OUTLINE void gm_wide_from_words(gm_wide *r, gm_u64 high, gm_u64 middle, gm_u64 low,
                                   int exponent) {
  gm_wide_store(r, gm_wide_words(high, middle, low), exponent, 0);
}

/* Exactly x, which is finite. */
GM_OUTLINE void gm_wide_set(gm_wide *r, double x) {
  gm_soft_number number = gm_soft_unpack(GM_SOFT_F64, gm_bits_from_f64(x));
  r->high = number.digits << 1;
  r->middle = r->low = 0;
  r->exponent = number.exponent + 63;
  r->negative = number.negative;
}

/* The first 53 bits of a's fraction, as a number from 1 to 2. */
GM_INLINE double gm_wide_leading(const gm_wide *a) {
  return gm_f64_from_bits((a->high >> 11) + ((gm_u64)1022 << 52));
}

GM_INLINE gm_bool gm_wide_is_smaller(const gm_wide *a, const gm_wide *b) {
  if (!a->high || !b->high) return b->high != 0;
  if (a->exponent != b->exponent) return a->exponent < b->exponent;
  if (a->high != b->high) return a->high < b->high;
  return a->middle != b->middle ? a->middle < b->middle : a->low < b->low;
}

/* a + b or a - b, to 2^-190 of the larger. */
GM_OUTLINE void gm_wide_combine(gm_wide *r, const gm_wide *a, const gm_wide *b, int subtract) {
  gm_bool swap = gm_wide_is_smaller(a, b);
  const gm_wide *large = swap ? b : a, *small = swap ? a : b;
  int exponent = large->exponent, negative = swap ? b->negative ^ subtract : a->negative;
  gm_u64 mask = 0 - (gm_u64)(a->negative ^ b->negative ^ subtract);
  int gap = small->high ? exponent - small->exponent : 0;
  gm_wide_digits addend = gm_wide_lowered(gm_wide_digits_of(small), gap);

  /* A difference is ~(~large + small). A sum that wraps around has lost its top bit, or has no
   * more than it gained. */
  gm_wide_digits sum = gm_wide_sum(gm_wide_toggled(gm_wide_digits_of(large), mask), addend);
  sum = gm_wide_toggled(sum, mask);
  if (!mask && large->high && (addend.high >> 63 || !(sum.high >> 63))) {
    sum = gm_wide_lowered(sum, 1);
    sum.high |= (gm_u64)1 << 63;
    exponent++;
  }
  gm_wide_store(r, sum, exponent, negative);
}

GM_INLINE void gm_wide_add(gm_wide *r, const gm_wide *a, const gm_wide *b) {
  gm_wide_combine(r, a, b, 0);
}

GM_INLINE void gm_wide_sub(gm_wide *r, const gm_wide *a, const gm_wide *b) {
  gm_wide_combine(r, a, b, 1);
}

/* a b to 2^-187, and exactly if both have at most 96 bits. */
GM_OUTLINE void gm_wide_mul(gm_wide *r, const gm_wide *a, const gm_wide *b) {
  gm_wide_digits product = gm_wide_upper_product(gm_wide_digits_of(a), gm_wide_digits_of(b));
  gm_wide_store(r, product, a->exponent + b->exponent, a->negative ^ b->negative);
}

/* a + x. */
GM_INLINE void gm_wide_offset(gm_wide *r, const gm_wide *a, double x) {
  gm_wide term;
  gm_wide_set(&term, x);
  gm_wide_add(r, a, &term);
}

/* a x. */
GM_INLINE void gm_wide_multiple(gm_wide *r, const gm_wide *a, double x) {
  gm_wide factor;
  gm_wide_set(&factor, x);
  gm_wide_mul(r, a, &factor);
}

/* Takes r from 2^-50 to 2^-186 of a^(-1/n), for n of 1, 2 or 3. With e = 1 - a r^n, the value is
 * r (1 - e)^(-1/n), and each of Newton's steps adds r e / n. */
GM_OUTLINE void gm_wide_refine(gm_wide *r, const gm_wide *a, int n) {
  const gm_u64 fives = 0x5555555555555555u;
#if !GM_ON_HOST
#pragma unroll 1
#endif
  for (int step = 0; step < 2; step++) {
    gm_wide excess = *a, other;
    for (int i = 0; i < n; i++) gm_wide_mul(&excess, &excess, r);
    gm_wide_set(&other, 1);
    gm_wide_sub(&excess, &excess, &other);
    gm_wide_mul(&excess, &excess, r);
    if (n == 2) excess.exponent--;
    if (n == 3) {
      gm_wide_from_words(&other, fives, fives, fives, 0);
      gm_wide_mul(&excess, &excess, &other);
    }
    gm_wide_sub(r, r, &excess);
  }
}

/* a / b to 2^-185, for b other than 0. */
GM_INLINE void gm_wide_div(gm_wide *r, const gm_wide *a, const gm_wide *b) {
  gm_wide inverse;
  gm_wide_set(&inverse, gm_cr_inverse(gm_wide_leading(b)));
  inverse.exponent -= b->exponent - 1;
  inverse.negative = b->negative;
  gm_wide_refine(&inverse, b, 1);
  gm_wide_mul(r, a, &inverse);
}

/* 1 / sqrt(a) to 2^-186, for a > 0. */
GM_INLINE void gm_wide_rsqrt(gm_wide *r, const gm_wide *a) {
  int odd = (a->exponent - 1) & 1;
  gm_wide inverse;
  gm_wide_set(&inverse, gm_cr_inverse_root(gm_cr_scale(gm_wide_leading(a), (gm_u32)odd)));
  inverse.exponent -= (a->exponent - 1 - odd) / 2;
  gm_wide_refine(&inverse, a, 2);
  *r = inverse;
}

/* sqrt(a) to 2^-185, for a >= 0. */
GM_INLINE void gm_wide_sqrt(gm_wide *r, const gm_wide *a) {
  gm_wide inverse = *a;
  if (a->high) gm_wide_rsqrt(&inverse, a);
  gm_wide_mul(r, a, &inverse);
}

/* The sum of terms[i] t^i for |t| < 1, with an absolute error of 2^-185 / (1 - |t|). It works in
 * fixed point, where a term is three words in two's complement with 189 bits after the point. So
 * every partial sum must lie between -4 and 4. */
GM_OUTLINE void gm_wide_horner(gm_wide *r, const gm_u64 *terms, int count, const gm_wide *t) {
  gm_wide_digits factor = gm_wide_lowered(gm_wide_digits_of(t), t->high ? -t->exponent : 0);
  const gm_u64 *term = terms + (count + count + count);
  gm_wide_digits sum = gm_wide_words(0, 0, 0);
  gm_u32 factor_sign = (gm_u32)t->negative;
#if !GM_ON_HOST
#pragma unroll 1
#endif
  while (term != terms) {
    term -= 3;
    gm_u64 sign = sum.high >> 63;
    sum = gm_wide_upper_product(gm_wide_toggled(sum, 0 - sign), factor);
    sum = gm_wide_toggled(sum, 0 - (sign ^ factor_sign));
    sum = gm_wide_sum(sum, gm_wide_words(term[0], term[1], term[2]));
  }
  gm_u64 sign = sum.high >> 63;
  gm_wide_store(r, gm_wide_toggled(sum, 0 - sign), 3, (int)sign);
}

/* Rounds to 168 bits, so that a value within 2^-169 of a double or of a tie becomes it. */
GM_INLINE void gm_wide_snap(gm_wide *a) {
  gm_wide half = {(gm_u64)1 << 63, 0, 0, a->exponent - 168, a->negative};
  gm_wide_add(a, a, &half);
  a->low = a->low >> 24 << 24;
}

/* The double for a, which counts as exact. */
GM_OUTLINE double gm_wide_round(const gm_wide *a, int mode) {
  gm_u64 digits = a->high | ((a->middle | a->low) != 0);
  return gm_f64_from_bits(gm_soft_round(GM_SOFT_F64, a->negative, digits, a->exponent - 64, mode));
}
