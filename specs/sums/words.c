/* The words of an accumulator: adding to them, and rounding their value.
 *
 * The value is the sum of word[i] 2^(32 i + least). A word may have any 64 bits, so a carry is due
 * only when one overflows, at most once in 256 additions. If the last digit does, the sum is a NaN.
 */

#pragma once
#include "terms.c"

typedef struct {
  int digits; /* word[digits] has the flags */
  int least;
} gm_acc_layout;

GM_INLINE gm_acc_layout gm_acc_layout_of(int digits, int least) {
  gm_acc_layout layout = {digits, least};
  return layout;
}

#define GM_ACC_ACCF32 gm_acc_layout_of(9, -149)
#define GM_ACC_ACCF64 gm_acc_layout_of(66, -1074)
#define GM_ACC_DOTACCF32 gm_acc_layout_of(18, -298)
#define GM_ACC_DOTACCF64 gm_acc_layout_of(132, -2148)

/* The formats of the results. */
#define GM_ACC_F16 gm_soft_layout(16, 11)
#define GM_ACC_BF16 gm_soft_layout(16, 8)
#define GM_ACC_F32 GM_SOFT_F32
#define GM_ACC_F64 GM_SOFT_F64

GM_INLINE gm_i64 gm_acc_wrapped(gm_i64 x, gm_i64 y) { return (gm_i64)((gm_u64)x + (gm_u64)y); }

GM_INLINE gm_bool gm_acc_overflows(gm_i64 old, gm_i64 value) {
#if GM_ON_HOST && !GM_MSVC && !GM_IN_CUDA
  gm_i64 sum;
  return __builtin_add_overflow(old, value, &sum);
#else
  gm_i64 sum = gm_acc_wrapped(old, value);
  return ((old ^ sum) & (value ^ sum)) < 0;
#endif
}

/* What the next word is owed, once adding `value` has overflowed. */
GM_INLINE gm_i64 gm_acc_carry(gm_i64 value) { return (value < 0 ? -1 : 1) * ((gm_i64)1 << 32); }

GM_OUTLINE void gm_acc_carry_on(gm_i64 *word, int digits, int at, gm_i64 carry) {
  for (; at < digits; at++) {
    gm_i64 old = word[at];
    word[at] = gm_acc_wrapped(old, carry);
    if (!gm_acc_overflows(old, carry)) return;
  }
  word[digits] |= (gm_i64)GM_ACC_NAN;
}

GM_INLINE void gm_acc_add_at(gm_i64 *word, int digits, int at, gm_i64 value) {
  gm_i64 old = word[at];
  word[at] = gm_acc_wrapped(old, value);
  if (gm_acc_overflows(old, value)) gm_acc_carry_on(word, digits, at + 1, gm_acc_carry(value));
}

/* Returns the flags, which a loop does better to gather in a register. */
GM_INLINE gm_u64 gm_acc_add_pieces(gm_i64 *word, gm_acc_layout layout, gm_acc_term term) {
  gm_acc_add_at(word, layout.digits, term.at, term.piece[0]);
  if (term.pieces > 1) gm_acc_add_at(word, layout.digits, term.at + 1, term.piece[1]);
  if (term.pieces > 2) gm_acc_add_at(word, layout.digits, term.at + 2, term.piece[2]);
  if (term.pieces > 3) gm_acc_add_at(word, layout.digits, term.at + 3, term.piece[3]);
  return term.flags;
}

GM_INLINE void gm_acc_add(gm_i64 *word, gm_acc_layout layout, gm_acc_term term) {
  gm_u64 flags = gm_acc_add_pieces(word, layout, term);
  word[layout.digits] |= (gm_i64)flags;
}

/* The carry stays out of the words until their turn, so `from` may be `into`. This loop has no
 * call: around one, nvcc 13.0 has been seen to take one of the two pointers for the other. */
GM_INLINE void gm_acc_merge(gm_i64 *into, const gm_i64 *from, gm_acc_layout layout) {
  gm_i64 carry = 0;
  for (int i = 0; i < layout.digits; i++) {
    gm_i64 sum = gm_acc_wrapped(into[i], from[i]);
    gm_i64 next = gm_acc_overflows(into[i], from[i]) ? gm_acc_carry(from[i]) : 0;
    into[i] = gm_acc_wrapped(sum, carry);
    carry = next + (gm_acc_overflows(sum, carry) ? gm_acc_carry(carry) : 0);
  }
  into[layout.digits] |= from[layout.digits] | (gm_i64)(carry ? GM_ACC_NAN : 0);
}

/* One step of passing the carries up: the 32 bits that stay, of the word or of its negative. */
GM_INLINE gm_u32 gm_acc_digit(gm_i64 word, gm_bool negated, gm_i64 *carry) {
  gm_i64 low = word & 0xFFFFFFFF;
  gm_i64 high = word >> 32;
  low = *carry + (negated ? -low : low);
  *carry = (negated ? -high : high) + (low >> 32);
  return (gm_u32)low;
}

/* Each field as 0 or 1. */
GM_INLINE gm_u64 gm_acc_plain_flags(gm_u64 flags) {
  for (int shift = 8; shift; shift /= 2) flags |= flags >> shift;
  return flags & GM_ACC_NAN;
}

GM_INLINE void gm_acc_normalize(gm_i64 *word, gm_acc_layout layout) {
  gm_i64 carry = 0;
  for (int i = 0; i < layout.digits - 1; i++) word[i] = gm_acc_digit(word[i], 0, &carry);
  gm_acc_add_at(word, layout.digits, layout.digits - 1, carry);
  word[layout.digits] = (gm_i64)gm_acc_plain_flags((gm_u64)word[layout.digits]);
}

/* A value's size is digits * 2^position, with the last digit set if anything lies below. */
typedef struct {
  gm_u64 digits;
  int position;
  gm_bool negative;
} gm_acc_head;

/* One pass over the words that are in use finds the sign, and a second the size. */
GM_OUTLINE gm_acc_head gm_acc_head_of(const gm_i64 *word, int count) {
  int first = 0;
  while (count > 0 && !word[count - 1]) count--;
  while (first < count && !word[first]) first++;
  gm_i64 carry = 0;
  for (int i = first; i < count; i++) (void)gm_acc_digit(word[i], 0, &carry);
  gm_acc_head head = {0, 0, carry < 0};

  gm_u64 before = 0, below = 0; /* the two digits before this one, and those before the top */
  gm_u32 top = 0, passed = 0, lost = 0;
  carry = 0;
  for (int i = first; i <= count; i++) {
    gm_u32 digit = gm_acc_digit(i < count ? word[i] : 0, head.negative, &carry);
    if (digit) {
      top = digit;
      below = before;
      lost = passed;
      head.position = 32 * i;
    }
    passed |= (gm_u32)before;
    before = (gm_u64)digit << 32 | before >> 32;
  }
  if (!top) return head;
  int spare = gm_soft_leading_zeros(top);
  head.digits = (gm_u64)top << spare | below >> (64 - spare) | (gm_u64)(lost || below << spare);
  head.position -= spare;
  return head;
}

/* The bits of the rounded value of `count` words, of which the first counts units of 2^least. */
GM_INLINE gm_u64 gm_acc_round_words(const gm_i64 *word, int count, int least, gm_u64 flags,
                                    gm_soft_format to, int mode) {
  gm_bool above = gm_acc_has(flags, GM_ACC_PLUS_INFINITY);
  gm_bool below = gm_acc_has(flags, GM_ACC_MINUS_INFINITY);
  if (above && below) return gm_soft_nan(to);
  if (above || below) return gm_soft_sign(to, below) | gm_soft_inf(to);
  gm_acc_head head = gm_acc_head_of(word, count);
  if (head.digits)
    return gm_soft_round(to, head.negative, head.digits, least + head.position, mode);
  gm_bool is_mixed = gm_acc_has(flags, GM_ACC_NOT_MINUS_ZERO);
  return gm_soft_sign(to, gm_acc_has(flags, GM_ACC_NOT_PLUS_ZERO) && (mode == GM_RD || !is_mixed));
}

GM_INLINE gm_u64 gm_acc_round(const gm_i64 *word, gm_acc_layout layout, gm_soft_format to,
                              int mode) {
  gm_u64 flags = (gm_u64)word[layout.digits];
  return gm_acc_round_words(word, layout.digits, layout.least, flags, to, mode);
}
