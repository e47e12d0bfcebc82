/* Number formats, and what the bits in a slot mean. */
#ifndef GV_FORMAT_H
#define GV_FORMAT_H

#include <math.h>

#include "kernel.h"

typedef enum { GV_FLOAT, GV_SIGNED, GV_UNSIGNED } gv_kind;

typedef struct {
  gv_kind kind;
  int bits;
  int precision; /* of a float, with the hidden bit */
} gv_format;

typedef enum { GV_RN, GV_RZ, GV_RU, GV_RD } gv_mode;

GV_SHARED uint64_t gv_low_bits(int count) {
  return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

GV_SHARED uint64_t gv_sign_bit(gv_format f) { return (uint64_t)1 << (f.bits - 1); }
GV_SHARED int gv_max_exponent(gv_format f) { return (1 << (f.bits - f.precision - 1)) - 1; }
GV_SHARED int gv_min_exponent(gv_format f) { return 1 - gv_max_exponent(f); }
GV_SHARED uint64_t gv_min_normal(gv_format f) { return (uint64_t)1 << (f.precision - 1); }
GV_SHARED uint64_t gv_infinity(gv_format f) { return gv_sign_bit(f) - gv_min_normal(f); }
GV_SHARED uint64_t gv_quiet_nan(gv_format f) { return gv_infinity(f) | gv_min_normal(f) >> 1; }
GV_SHARED uint64_t gv_magnitude(gv_format f, uint64_t bits) { return bits & (gv_sign_bit(f) - 1); }

GV_SHARED bool gv_is_nan(gv_format f, uint64_t bits) {
  return f.kind == GV_FLOAT && gv_magnitude(f, bits) > gv_infinity(f);
}

GV_SHARED bool gv_is_quiet_nan(gv_format f, uint64_t bits) {
  return f.kind == GV_FLOAT && gv_magnitude(f, bits) >= gv_quiet_nan(f);
}

GV_SHARED bool gv_is_subnormal(gv_format f, uint64_t bits) {
  return f.kind == GV_FLOAT && gv_magnitude(f, bits) - 1 < gv_min_normal(f) - 1;
}

GV_SHARED int64_t gv_to_signed(gv_format f, uint64_t bits) {
  return (int64_t)((bits ^ gv_sign_bit(f)) - gv_sign_bit(f));
}

GV_SHARED double gv_double_from_bits(uint64_t bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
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
  int field = (int)(magnitude >> (f.precision - 1));
  uint64_t significand = (magnitude & (gv_min_normal(f) - 1)) | (field ? gv_min_normal(f) : 0);
  int exponent = (field ? field : 1) - gv_max_exponent(f) - (f.precision - 1);
  double value = (double)significand * gv_power_of_two(exponent);
  if (magnitude >= gv_infinity(f)) value = magnitude == gv_infinity(f) ? INFINITY : NAN;
  return bits & gv_sign_bit(f) ? -value : value;
}

/* The exponent of the unit in the last place of a value in [2^exponent, 2^(exponent + 1)). */
GV_SHARED int gv_ulp_exponent(gv_format f, long exponent) {
  if (exponent < gv_min_exponent(f)) exponent = gv_min_exponent(f);
  if (exponent > gv_max_exponent(f)) exponent = gv_max_exponent(f);
  return (int)exponent - (f.precision - 1);
}

#endif
