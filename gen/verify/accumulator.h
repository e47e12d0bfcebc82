/* How a kernel fills an accumulator and reads it back. It is written from the documented layout,
 * and shares no code with the functions.
 *
 * The input columns of an accumulator are some terms, and those whose bits are all set are left
 * out. Many words stand for one value, so the two output columns are what all of them agree on:
 * the remainder of the value by a prime, and the flags. */
#ifndef GV_ACCUMULATOR_H
#define GV_ACCUMULATOR_H

#include "format.h"

#define GV_PRIME 4294967291u
enum { GV_UNIT_EXPONENT = -2148 }; /* the remainder is that of a count of such units */
enum { GV_NOT_MINUS_ZERO = 1, GV_NOT_PLUS_ZERO = 2, GV_PLUS_INFINITY = 4, GV_MINUS_INFINITY = 8 };

typedef struct {
  int bits, precision; /* of a factor */
  int factors;         /* of a term */
  int columns;
  int digits, least;
} gv_layout;

GV_DEVICE gv_layout gv_layout_of(int bits, int precision, int factors, int columns, int digits,
                                 int least) {
  gv_layout layout = {bits, precision, factors, columns, digits, least};
  return layout;
}

GV_DEVICE void gv_place(int64_t *word, uint64_t size, int position, bool negative) {
  for (; size; size >>= 16, position += 16) {
    int64_t part = (int64_t)((size & 0xFFFF) << position % 32);
    word[position / 32] += negative ? -part : part;
  }
}

/* Returns the term's flags. */
GV_DEVICE unsigned gv_place_term(int64_t *word, gv_layout layout, const uint64_t *slot,
                                 size_t step) {
  gv_format f = {GV_FLOAT, layout.bits, layout.precision};
  uint64_t digits[2] = {1, 1};
  int position = -layout.least;
  bool negative = false;
  bool infinite = false;
  bool undefined = false;
  for (int i = 0; i < layout.factors; i++) {
    uint64_t bits = slot[(size_t)i * step];
    int exponent;
    digits[i] = gv_significand(f, gv_magnitude(f, bits), &exponent);
    position += exponent;
    negative ^= bits >= gv_sign_bit(f);
    infinite |= gv_magnitude(f, bits) == gv_infinity(f);
    undefined |= gv_is_nan(f, bits);
  }
  const unsigned other = GV_NOT_MINUS_ZERO | GV_NOT_PLUS_ZERO;
  bool zero = !digits[0] || !digits[1];
  if (undefined || (infinite && zero)) return other | GV_PLUS_INFINITY | GV_MINUS_INFINITY;
  if (infinite) return other | (negative ? GV_MINUS_INFINITY : GV_PLUS_INFINITY);
  if (zero) return negative ? GV_NOT_PLUS_ZERO : GV_NOT_MINUS_ZERO;
  for (int k = 0; k < 4; k++) {
    uint64_t half = (uint32_t)(digits[0] >> k % 2 * 32);
    gv_place(word, half * (uint32_t)(digits[1] >> k / 2 * 32), position + (k + 1) / 2 * 32,
             negative);
  }
  return other;
}

/* Takes some words to within 2^33 of overflowing, and keeps the value. */
GV_DEVICE void gv_strain(int64_t *word, int digits, uint64_t dice) {
  for (int i = 0; i < digits - 1; i++, dice = dice >> 3 | dice << 61) {
    if (dice & 1) continue;
    int64_t wanted = (dice & 2 ? INT32_MAX : INT32_MIN) ^ (int64_t)(dice >> 2 & 1);
    word[i + 1] -= wanted - (word[i] >> 32);
    word[i] = wanted * ((int64_t)1 << 32) + (uint32_t)word[i];
  }
}

GV_DEVICE_CALL void gv_load_accumulator(void *accumulator, gv_layout layout, const uint64_t *slot,
                                        size_t step) {
  int64_t *word = (int64_t *)accumulator;
  unsigned flags = 0;
  uint64_t dice = 0;
  for (int i = 0; i < layout.digits; i++) word[i] = 0;
  for (int i = 0; i < layout.columns; i += layout.factors, slot += (size_t)layout.factors * step) {
    if (*slot != gv_low_bits(layout.bits)) flags |= gv_place_term(word, layout, slot, step);
    dice = (dice ^ *slot ^ dice >> 29) * 0x9E3779B97F4A7C15u;
  }
  if (flags & GV_NOT_MINUS_ZERO && flags & GV_NOT_PLUS_ZERO && dice >> 63) {
    gv_strain(word, layout.digits, dice ^ dice >> 32);
  }
  uint64_t fields = 0; /* each counts as set if any of its bits is */
  for (int k = 0; k < 4; k++) fields |= (uint64_t)(flags >> k & 1) << (16 * k + (int)(dice >> 60));
  word[layout.digits] = (int64_t)fields;
}

/* 2^32 leaves 5. A GPU has no division of 64 bits. */
GV_DEVICE uint64_t gv_remainder(uint64_t x) {
  x = (x >> 32) * 5 + (uint32_t)x;
  x = (x >> 32) * 5 + (uint32_t)x;
  return x < GV_PRIME ? x : x - GV_PRIME;
}

GV_DEVICE_CALL void gv_store_accumulator(const void *accumulator, gv_layout layout, uint64_t *slot,
                                         size_t step) {
  const int64_t *word = (const int64_t *)accumulator;
  uint64_t rest = 0;
  for (int i = layout.digits - 1; i >= 0; i--) {
    int64_t value = (int64_t)rest * 5 + (word[i] >> 32) * 5 + (uint32_t)word[i];
    rest = gv_remainder((uint64_t)(value + 3 * (int64_t)GV_PRIME));
  }
  uint64_t square = 2;
  for (int power = layout.least - GV_UNIT_EXPONENT; power; power /= 2) {
    if (power % 2) rest = gv_remainder(rest * square);
    square = gv_remainder(square * square);
  }
  slot[0] = rest;
  uint64_t flags = 0;
  for (int k = 0; k < 4; k++)
    flags |= (uint64_t)((word[layout.digits] >> 16 * k & 0xFFFF) != 0) << k;
  slot[step] = flags;
}

#endif
