/* Floats and their exact products, as the integers that an accumulator adds.
 *
 * A finite float is a whole number of its format's least subnormal, and a product one of that
 * squared. A term is this number in pieces that lie 32 bits apart. The highest piece has the sign
 * and up to 55 bits, so an f32 is one piece and an f64 two. It is all integer code, which no flag
 * and no floating-point mode can change. */

#pragma once
#include <gpumath/half.h>
#include <gpumath/integer.h>

#include "../rounded/soft.c"

/* The flags are fields of 16 bits, and each is set if any of its bits is. A NaN is both infinities.
 * The first two say what the terms were, and so decide the sign of a zero sum. */
#define GM_ACC_NOT_MINUS_ZERO ((gm_u64)1)
#define GM_ACC_NOT_PLUS_ZERO ((gm_u64)1 << 16)
#define GM_ACC_PLUS_INFINITY ((gm_u64)1 << 32)
#define GM_ACC_MINUS_INFINITY ((gm_u64)1 << 48)
#define GM_ACC_NOT_ZERO (GM_ACC_NOT_MINUS_ZERO | GM_ACC_NOT_PLUS_ZERO)
#define GM_ACC_NAN (GM_ACC_NOT_ZERO | GM_ACC_PLUS_INFINITY | GM_ACC_MINUS_INFINITY)

GM_INLINE gm_bool gm_acc_has(gm_u64 flags, gm_u64 flag) { return (flags & flag * 0xFFFF) != 0; }

/* piece[i] belongs to the word at + i. All are 0 unless the flags are GM_ACC_NOT_ZERO. */
typedef struct {
  gm_i64 piece[4];
  int pieces, at;
  gm_u64 flags;
} gm_acc_term;

/* A float is digits * 2^position of its least subnormal. */
typedef struct {
  gm_u64 digits;
  int position;
  gm_bool negative, is_finite, is_nan;
} gm_acc_factor;

GM_INLINE gm_acc_factor gm_acc_unpack(gm_soft_format f, gm_u64 bits) {
  gm_u64 size = bits & ~gm_soft_sign(f, 1);
  int field = (int)(size >> (f.precision - 1));
  gm_acc_factor x;
  x.position = field - (field != 0);
  x.digits = size - ((gm_u64)x.position << (f.precision - 1));
  x.negative = bits >> (f.bits - 1);
  x.is_finite = size < gm_soft_inf(f);
  x.is_nan = size > gm_soft_inf(f);
  return x;
}

GM_INLINE gm_u64 gm_acc_flags(gm_bool negative, gm_bool is_zero, gm_bool is_finite,
                              gm_bool is_nan) {
  if (is_finite && !is_zero) return GM_ACC_NOT_ZERO;
  if (is_finite) return negative ? GM_ACC_NOT_PLUS_ZERO : GM_ACC_NOT_MINUS_ZERO;
  if (is_nan || is_zero) return GM_ACC_NAN;
  return GM_ACC_NOT_ZERO | (negative ? GM_ACC_MINUS_INFINITY : GM_ACC_PLUS_INFINITY);
}

/* One piece takes up to 24 bits of digits, and two take 56. */
GM_INLINE gm_acc_term gm_acc_split(int pieces, gm_bool negative, gm_u64 digits, int position,
                                   gm_u64 flags) {
  gm_u64 sign = 0 - (gm_u64)negative;
  gm_u64 value = (digits ^ sign) - sign;
  int shift = position & 31;
  gm_acc_term term = {{(gm_i64)(value << shift), 0, 0, 0}, pieces, position >> 5, flags};
  if (pieces == 2) {
    term.piece[0] &= 0xFFFFFFFF;
    term.piece[1] = (gm_i64)value >> (32 - shift);
  }
  return term;
}

GM_INLINE gm_acc_term gm_acc_single(gm_soft_format f, gm_u64 bits) {
  gm_acc_factor x = gm_acc_unpack(f, bits);
  gm_u64 flags = gm_acc_flags(x.negative, !x.digits, x.is_finite, x.is_nan);
  return gm_acc_split(f.bits / 32, x.negative, x.is_finite ? x.digits : 0, x.position, flags);
}

GM_INLINE gm_i64 gm_acc_high_product(gm_i64 x, gm_i64 y) {
#if GM_X86_64 || GM_AARCH64
  return __extension__(gm_i64)((__int128)x * y >> 64);
#else
  return gm_mulhi_i64(x, y);
#endif
}

GM_INLINE gm_acc_term gm_acc_product(gm_soft_format f, gm_u64 x_bits, gm_u64 y_bits) {
  gm_acc_factor x = gm_acc_unpack(f, x_bits);
  gm_acc_factor y = gm_acc_unpack(f, y_bits);
  gm_bool negative = x.negative != y.negative;
  gm_bool is_finite = x.is_finite && y.is_finite;
  gm_u64 flags = gm_acc_flags(negative, !x.digits || !y.digits, is_finite, x.is_nan || y.is_nan);
  int position = x.position + y.position;
  gm_u64 digits = is_finite ? x.digits : 0;
  if (f.bits == 32) return gm_acc_split(2, negative, digits * y.digits, position, flags);

  gm_u64 sign = 0 - (gm_u64)negative;
  gm_u64 factor = (digits ^ sign) - sign;
  gm_u64 low = factor * y.digits;
  gm_i64 high = gm_acc_high_product((gm_i64)factor, (gm_i64)y.digits);
  gm_u64 middle = (gm_u64)high << 32 | low >> 32;
  int rest = 32 - (position & 31);
  gm_acc_term term = {{0, 0, 0, high >> rest}, 4, position >> 5, flags};
  term.piece[0] = (gm_u32)(low << (32 - rest));
  term.piece[1] = (gm_u32)(low >> rest);
  term.piece[2] = (gm_u32)(middle >> rest);
  return term;
}

GM_INLINE gm_acc_term gm_acc_term_f32(float x) {
  return gm_acc_single(GM_SOFT_F32, gm_bits_from_f32(x));
}

GM_INLINE gm_acc_term gm_acc_term_f64(double x) {
  return gm_acc_single(GM_SOFT_F64, gm_bits_from_f64(x));
}

GM_INLINE gm_acc_term gm_acc_term_f16(gm_f16 x) { return gm_acc_term_f32(gm_f32_from_f16(x)); }

GM_INLINE gm_acc_term gm_acc_term_bf16(gm_bf16 x) { return gm_acc_term_f32(gm_f32_from_bf16(x)); }

GM_INLINE gm_acc_term gm_acc_product_f32(float x, float y) {
  return gm_acc_product(GM_SOFT_F32, gm_bits_from_f32(x), gm_bits_from_f32(y));
}

GM_INLINE gm_acc_term gm_acc_product_f64(double x, double y) {
  return gm_acc_product(GM_SOFT_F64, gm_bits_from_f64(x), gm_bits_from_f64(y));
}

GM_INLINE gm_acc_term gm_acc_product_f16(gm_f16 x, gm_f16 y) {
  return gm_acc_product_f32(gm_f32_from_f16(x), gm_f32_from_f16(y));
}

GM_INLINE gm_acc_term gm_acc_product_bf16(gm_bf16 x, gm_bf16 y) {
  return gm_acc_product_f32(gm_f32_from_bf16(x), gm_f32_from_bf16(y));
}
