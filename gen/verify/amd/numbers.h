/* The types of operands. Every float is held as a double, which a signalling NaN stays in. */
#ifndef AMD_NUMBERS_H
#define AMD_NUMBERS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum {
  AMD_BITS, /* also the unsigned integers */
  AMD_SIGNED,
  AMD_IEEE,
  AMD_NAN_ONLY, /* the OCP's e4m3 */
  AMD_FINITE,   /* the floats of 4 and 6 bits */
  AMD_FNUZ      /* gfx942's floats of 8 bits */
} amd_kind;

typedef struct {
  uint8_t kind, bits, precision;
} amd_type;

#define AMD_F16 ((amd_type){AMD_IEEE, 16, 11})
#define AMD_F32 ((amd_type){AMD_IEEE, 32, 24})

/* Fills what a program has no right to read. */
#define AMD_POISON 0xA5

static inline uint64_t amd_ones(unsigned count) {
  return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

/* The low bits of a word, of which there are 1 to 64, as a signed number. */
static inline int64_t amd_extend(uint64_t word, unsigned bits) {
  uint64_t sign = (uint64_t)1 << ((bits - 1) & 63);
  return (int64_t)(((word & amd_ones(bits)) ^ sign) - sign);
}

static inline uint64_t amd_bits_of(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

static inline double amd_double_of(uint64_t bits) {
  double x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

static inline bool amd_is_float(amd_type type) { return type.kind >= AMD_IEEE; }

static inline int amd_bias(amd_type type) {
  return (1 << (type.bits - type.precision - 1)) - (type.kind != AMD_FNUZ);
}

static inline double amd_least_normal(amd_type type) {
  return amd_double_of((uint64_t)(1024 - amd_bias(type)) << 52);
}

static inline double amd_flushed(amd_type type, double x) {
  return fabs(x) < amd_least_normal(type) ? copysign(0, x) : x;
}

static inline bool amd_signals(double x) { return isnan(x) && !(amd_bits_of(x) >> 51 & 1); }

/* Finds a name such as "f16" at the start of a text, up to a '_' or the end. */
bool amd_type_named(const char *text, unsigned chip, amd_type *type);

double amd_widen(amd_type type, uint64_t bits);

/* Rounds to nearest, and makes a NaN quiet. */
uint64_t amd_narrow(amd_type type, double x);

/* The same for many, in place. A double is given as its bits. */
void amd_widen_all(amd_type type, uint64_t *values, size_t count, bool flushes);
void amd_narrow_all(amd_type type, uint64_t *values, size_t count, bool flushes);

#endif
