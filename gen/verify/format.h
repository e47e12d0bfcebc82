/* Number formats, and what the bits in a slot mean. */
#ifndef GV_FORMAT_H
#define GV_FORMAT_H

#include <math.h>

#include "kernel.h"

typedef enum { GV_FLOAT, GV_SIGNED, GV_UNSIGNED } gv_kind;

/* What a float format keeps bits for, beside its finite numbers. */
typedef enum {
  GV_IEEE,     /* infinities and NaNs */
  GV_NAN_ONLY, /* a NaN of each sign, with all other bits set */
  GV_FNUZ,     /* one NaN, in the place of -0 */
  GV_FINITE,   /* nothing */
  GV_SCALE,    /* one NaN with all bits set, and there is no sign, no zero and no fraction */
  GV_POSITIVE  /* one NaN with all bits set, and there is no sign */
} gv_specials;

typedef struct {
  gv_kind kind;
  int bits;
  int precision; /* of a float, with the hidden bit */
  gv_specials specials;
  int bias; /* of the exponent, unless it is GV_IEEE */
} gv_format;

typedef enum { GV_RN, GV_RZ, GV_RU, GV_RD } gv_mode;

GV_SHARED bool gv_is_ieee(gv_format f) { return f.kind == GV_FLOAT && f.specials == GV_IEEE; }

GV_SHARED bool gv_same_format(gv_format f, gv_format g) {
  return f.kind == g.kind && f.bits == g.bits && f.precision == g.precision &&
         f.specials == g.specials && f.bias == g.bias;
}

GV_SHARED uint64_t gv_low_bits(int count) {
  return count >= 64 ? UINT64_MAX : ((uint64_t)1 << (count & 63)) - 1;
}

GV_SHARED bool gv_has_sign(gv_format f) { return f.specials < GV_SCALE; }

GV_SHARED uint64_t gv_sign_bit(gv_format f) {
  return (uint64_t)gv_has_sign(f) << ((f.bits - 1) & 63);
}

GV_SHARED uint64_t gv_min_normal(gv_format f) { return (uint64_t)1 << (f.precision - 1); }

/* The first magnitude past the finite ones, whether or not it is an infinity. */
GV_SHARED uint64_t gv_infinity(gv_format f) {
  if (f.specials == GV_IEEE) return gv_sign_bit(f) - gv_min_normal(f);
  if (!gv_has_sign(f)) return gv_low_bits(f.bits);
  return gv_sign_bit(f) - (f.specials == GV_NAN_ONLY);
}

GV_SHARED int gv_bias(gv_format f) {
  return f.specials == GV_IEEE ? (1 << (f.bits - f.precision - 1)) - 1 : f.bias;
}

GV_SHARED int gv_max_exponent(gv_format f) {
  if (f.specials == GV_IEEE) return gv_bias(f);
  return (int)((gv_infinity(f) - 1) >> (f.precision - 1)) - f.bias;
}

GV_SHARED int gv_min_exponent(gv_format f) { return (f.specials != GV_SCALE) - gv_bias(f); }

/* What a NaN becomes. In a format that has none, that is the largest number. */
GV_SHARED uint64_t gv_quiet_nan(gv_format f) {
  if (f.specials == GV_IEEE) return gv_infinity(f) | gv_min_normal(f) >> 1;
  return gv_infinity(f) - (f.specials == GV_FINITE);
}

GV_SHARED uint64_t gv_magnitude(gv_format f, uint64_t bits) { return bits & (gv_sign_bit(f) - 1); }

GV_SHARED bool gv_is_nan(gv_format f, uint64_t bits) {
  if (f.specials == GV_IEEE) return f.kind == GV_FLOAT && gv_magnitude(f, bits) > gv_infinity(f);
  return (f.specials == GV_FNUZ ? bits : gv_magnitude(f, bits)) == gv_infinity(f);
}

GV_SHARED bool gv_is_quiet_nan(gv_format f, uint64_t bits) {
  return gv_is_nan(f, bits) && (f.specials != GV_IEEE || gv_magnitude(f, bits) >= gv_quiet_nan(f));
}

/* A finite magnitude is its significand times 2^(*exponent). */
GV_SHARED uint64_t gv_significand(gv_format f, uint64_t magnitude, int *exponent) {
  int field = (int)(magnitude >> (f.precision - 1));
  bool normal = field || f.specials == GV_SCALE;
  *exponent = field + !normal - gv_bias(f) - (f.precision - 1);
  return (magnitude & (gv_min_normal(f) - 1)) | (normal ? gv_min_normal(f) : 0);
}

GV_SHARED bool gv_is_subnormal(gv_format f, uint64_t bits) {
  return f.kind == GV_FLOAT && gv_magnitude(f, bits) - 1 < gv_min_normal(f) - 1;
}

GV_SHARED int64_t gv_to_signed(gv_format f, uint64_t bits) {
  return (int64_t)((bits ^ gv_sign_bit(f)) - gv_sign_bit(f));
}

GV_SHARED double gv_double_from_bits(uint64_t bits) {
  double value;
  GV_COPY(&value, &bits, sizeof value);
  return value;
}

/* 2^exponent, for an exponent of a normal double. */
GV_SHARED double gv_power_of_two(int exponent) {
  return gv_double_from_bits((uint64_t)(exponent + 1023) << 52);
}

/* Exact, except for a 64-bit integer. */
GV_SHARED double gv_to_double(gv_format f, uint64_t bits) {
  if (f.kind == GV_SIGNED) return (double)gv_to_signed(f, bits);
  if (f.kind == GV_UNSIGNED) return (double)bits;
  if (f.bits == 64) return gv_double_from_bits(bits);

  uint64_t magnitude = gv_magnitude(f, bits);
  int exponent;
  double value = (double)gv_significand(f, magnitude, &exponent);
  value *= gv_power_of_two(exponent);
  if (magnitude >= gv_infinity(f)) value = INFINITY;
  if (gv_is_nan(f, bits)) value = NAN;
  return bits & gv_sign_bit(f) ? -value : value;
}

/* The exponent of the unit in the last place of a value in [2^exponent, 2^(exponent + 1)). */
GV_SHARED int gv_ulp_exponent(gv_format f, long exponent) {
  if (exponent < gv_min_exponent(f)) exponent = gv_min_exponent(f);
  if (exponent > gv_max_exponent(f)) exponent = gv_max_exponent(f);
  return (int)exponent - (f.precision - 1);
}

#endif
