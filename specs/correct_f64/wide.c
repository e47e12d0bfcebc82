/* Floating-point numbers of 192 bits, for all the accurate paths.
 *
 * The arithmetic is in integers, and truncates. A GPU kernel gets as many registers as its
 * hungriest call needs, however rare that is. So the operations are out of line and take pointers,
 * which leaves the numbers on the stack. A constant is copied there too, since one pointer to other
 * memory makes them all twice as long. The result comes first, and may be an operand too. */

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
GM_INLINE gm_wide_digits gm_wide_toggled(gm_wide_digits a, gm_u32 half_mask) {
  gm_u64 mask = (gm_u64)half_mask << 32 | half_mask;
  return gm_wide_words(a.high ^ mask, a.middle ^ mask, a.low ^ mask);
}

/* The mask for the sign of a in two's complement. */
GM_INLINE gm_u32 gm_wide_sign(gm_wide_digits a) { return 0 - (gm_u32)(a.high >> 63); }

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

/* Adds a b to a column's sum of three limbs. */
GM_INLINE void gm_wide_accumulate(gm_u32 sum[3], gm_u32 a, gm_u32 b) {
#if GM_ON_CUDA
  asm("mad.lo.cc.u32 %0, %3, %4, %0; madc.hi.cc.u32 %1, %3, %4, %1; addc.u32 %2, %2, 0;"
      : "+r"(sum[0]), "+r"(sum[1]), "+r"(sum[2])
      : "r"(a), "r"(b));
#else
  gm_u64 product = (gm_u64)a * b, total = ((gm_u64)sum[1] << 32 | sum[0]) + product;
  sum[0] = (gm_u32)total;
  sum[1] = (gm_u32)(total >> 32);
  sum[2] += total < product;
#endif
}

/* 32 bits of a, counted from the last. */
GM_INLINE gm_u32 gm_wide_limb(gm_wide_digits a, int i) {
  return (gm_u32)((i < 2 ? a.low : i < 4 ? a.middle : a.high) >> (i & 1) * 32);
}

/* Adds the products of the limbs whose places add up to `place`, and takes off the sum's last. */
GM_INLINE gm_u64 gm_wide_column(gm_u32 sum[3], gm_wide_digits a, gm_wide_digits b, int place) {
#if !GM_ON_HOST
#pragma unroll
#endif
  for (int i = place - 5; i < 6; i++) {
    gm_wide_accumulate(sum, gm_wide_limb(a, i), gm_wide_limb(b, place - i));
  }
  gm_u32 last = sum[0];
  sum[0] = sum[1];
  sum[1] = sum[2];
  sum[2] = 0;
  return last;
}

/* The upper half of a b. Without the five lowest columns, it is less than 6 units short. */
GM_INLINE gm_wide_digits gm_wide_upper_product(gm_wide_digits a, gm_wide_digits b) {
  gm_u32 sum[3] = {0, 0, 0};
  gm_wide_digits product;
  gm_wide_column(sum, a, b, 5);
  product.low = gm_wide_column(sum, a, b, 6);
  product.low |= gm_wide_column(sum, a, b, 7) << 32;
  product.middle = gm_wide_column(sum, a, b, 8);
  product.middle |= gm_wide_column(sum, a, b, 9) << 32;
  product.high = gm_wide_column(sum, a, b, 10);
  product.high |= (gm_u64)sum[0] << 32;
  return product;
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
  gm_wide value = {number.digits << 1, 0, 0, number.exponent + 63, number.negative};
  *r = value;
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
  const gm_wide *greater = swap ? b : a, *lesser = swap ? a : b;
  int exponent = greater->exponent, negative = swap ? b->negative ^ subtract : a->negative;
  gm_u32 mask = 0 - (gm_u32)(a->negative ^ b->negative ^ subtract);
  int gap = lesser->high ? exponent - lesser->exponent : 0;
  gm_wide_digits addend = gm_wide_lowered(gm_wide_digits_of(lesser), gap);

  /* A difference is ~(~greater + lesser). A sum has wrapped around if both top bits were set, or
   * none is now. */
  gm_wide_digits sum = gm_wide_sum(gm_wide_toggled(gm_wide_digits_of(greater), mask), addend);
  sum = gm_wide_toggled(sum, mask);
  if (!mask && greater->high && (addend.high >> 63 || !(sum.high >> 63))) {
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

/* a times a constant. */
GM_INLINE void gm_wide_times(gm_wide *r, const gm_wide *a, const gm_wide *constant) {
  gm_wide factor = *constant;
  gm_wide_mul(r, a, &factor);
}

/* Takes r from 2^-50 to 2^-186 of a^(-1/n), for n of 1, 2 or 3. With e = 1 - a r^n, the value is
 * r (1 - e)^(-1/n), and each of Newton's steps adds r e / n. */
GM_INLINE void gm_wide_refine(gm_wide *r, const gm_wide *a, int n) {
  const gm_u64 rest = 0xAAAAAAAAAAAAAAAAu;
  gm_wide third = {rest, rest, rest, -1, 0};
#if !GM_ON_HOST
#pragma unroll 1
#endif
  for (int step = 0; step < 2; step++) {
    gm_wide excess = *a;
    for (int i = 0; i < n; i++) gm_wide_mul(&excess, &excess, r);
    gm_wide_offset(&excess, &excess, -1);
    gm_wide_mul(&excess, &excess, r);
    if (n == 2) excess.exponent--;
    if (n == 3) gm_wide_mul(&excess, &excess, &third);
    gm_wide_sub(r, r, &excess);
  }
}

/* a / b to 2^-185, for b other than 0. */
GM_OUTLINE void gm_wide_div(gm_wide *r, const gm_wide *a, const gm_wide *b) {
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
GM_OUTLINE void gm_wide_sqrt(gm_wide *r, const gm_wide *a) {
  gm_wide inverse = *a;
  if (a->high) gm_wide_rsqrt(&inverse, a);
  gm_wide_mul(r, a, &inverse);
}

/* Terms lie in NVIDIA's constant memory, whose cache no stream of data empties. A place there is a
 * number, which is found where the compiler still knows the table. */
#if (GM_NVCC || GM_NVRTC) && GM_CUDA_VERSION >= 1100
typedef gm_u64 gm_wide_place;
GM_INLINE gm_wide_place gm_wide_place_of(const gm_u64 *terms) {
  return __cvta_generic_to_constant(terms);
}
GM_INLINE gm_u64 gm_wide_word(gm_wide_place terms, int i) {
  gm_u64 word;
  asm("ld.const.u64 %0, [%1];" : "=l"(word) : "l"(terms + 8 * i));
  return word;
}
#else
typedef const gm_u64 *gm_wide_place;
GM_INLINE gm_wide_place gm_wide_place_of(const gm_u64 *terms) { return terms; }
GM_INLINE gm_u64 gm_wide_word(gm_wide_place terms, int i) { return terms[i]; }
#endif

GM_OUTLINE void gm_wide_series(gm_wide *r, gm_wide_place terms, int count, const gm_wide *t) {
  gm_wide_digits factor = gm_wide_lowered(gm_wide_digits_of(t), t->high ? -t->exponent : 0);
  gm_wide_digits sum = gm_wide_words(0, 0, 0);
  gm_u32 factor_sign = 0 - (gm_u32)t->negative;
#if !GM_ON_HOST
#pragma unroll 1
#endif
  for (int i = 3 * count - 3; i >= 0; i -= 3) {
    gm_u32 sign = gm_wide_sign(sum);
    sum = gm_wide_upper_product(gm_wide_toggled(sum, sign), factor);
    sum = gm_wide_toggled(sum, sign ^ factor_sign);
    sum = gm_wide_sum(sum, gm_wide_words(gm_wide_word(terms, i), gm_wide_word(terms, i + 1),
                                         gm_wide_word(terms, i + 2)));
  }
  gm_u32 sign = gm_wide_sign(sum);
  gm_wide_store(r, gm_wide_toggled(sum, sign), 3, sign != 0);
}

/* The sum of terms[i] t^i for |t| < 1, with an absolute error of 2^-185 / (1 - |t|). It works in
 * fixed point, where a term is three words in two's complement with 189 bits after the point. So
 * every partial sum must lie between -4 and 4. The terms are a GM_CR_TABLE. */
GM_INLINE void gm_wide_horner(gm_wide *r, const gm_u64 *terms, int count, const gm_wide *t) {
  gm_wide_series(r, gm_wide_place_of(terms), count, t);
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
  gm_bool negative = a->negative != 0;
  return gm_f64_from_bits(gm_soft_round(GM_SOFT_F64, negative, digits, a->exponent - 64, mode));
}
