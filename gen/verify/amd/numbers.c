#include "amd/numbers.h"

static const uint64_t QUIET = (uint64_t)1 << 51;
static const uint64_t INFINITE = (uint64_t)0x7FF << 52;

bool amd_type_named(const char *text, unsigned chip, amd_type *type) {
  static const struct {
    const char *name;
    amd_type type;
  } known[] = {
      {"b16", {AMD_BITS, 16}},     {"b32", {AMD_BITS, 32}},     {"b64", {AMD_BITS, 64}},
      {"u8", {AMD_BITS, 8}},       {"u16", {AMD_BITS, 16}},     {"u24", {AMD_BITS, 24}},
      {"u32", {AMD_BITS, 32}},     {"u64", {AMD_BITS, 64}},     {"i8", {AMD_SIGNED, 8}},
      {"i16", {AMD_SIGNED, 16}},   {"i24", {AMD_SIGNED, 24}},   {"i32", {AMD_SIGNED, 32}},
      {"i64", {AMD_SIGNED, 64}},   {"f16", {AMD_IEEE, 16, 11}}, {"f32", {AMD_IEEE, 32, 24}},
      {"f64", {AMD_IEEE, 64, 53}}, {"bf16", {AMD_IEEE, 16, 8}}, {"fp8", {AMD_NAN_ONLY, 8, 4}},
      {"bf8", {AMD_IEEE, 8, 3}},
  };
  size_t length = strcspn(text, "_");
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    if (strlen(known[i].name) != length || strncmp(known[i].name, text, length) != 0) continue;
    *type = known[i].type;
    if (amd_is_float(*type) && type->bits == 8 && chip < 0x950) type->kind = AMD_FNUZ;
    return true;
  }
  return false;
}

/* The least magnitude that is no finite number. */
static uint64_t beyond(amd_type type) {
  if (type.kind == AMD_IEEE) return amd_ones(type.bits - 1) & ~amd_ones(type.precision - 1);
  return amd_ones(type.bits - 1) + (type.kind != AMD_NAN_ONLY);
}

static double power_of_two(int64_t exponent) {
  return amd_double_of((uint64_t)(exponent + 1023) << 52);
}

/* The two conversions have no branches, so that a loop over them works on several lanes at once. */
static inline uint64_t widened(amd_type type, uint64_t bits) {
  const unsigned places = type.precision - 1u;
  const uint64_t least = amd_bits_of(amd_least_normal(type));
  uint64_t sign = bits > amd_ones(type.bits - 1) ? (uint64_t)1 << 63 : 0;
  uint64_t size = bits & amd_ones(type.bits - 1);
  uint64_t moved = size << (52 - places);
  uint64_t subnormal = amd_bits_of(amd_double_of(least + moved) - amd_double_of(least));
  uint64_t wide = size >> places ? least + moved - ((uint64_t)1 << 52) : subnormal;
  wide = size >= beyond(type) ? INFINITE | moved : wide;
  return type.kind == AMD_FNUZ && sign && !size ? INFINITE | QUIET : sign | wide;
}

/* A sum with a large power of two rounds, and leaves the digits in its lowest bits. */
static inline uint64_t narrowed(amd_type type, uint64_t bits) {
  const unsigned places = type.precision - 1u;
  const int64_t least = 1 - amd_bias(type);
  const uint64_t huge = amd_bits_of(power_of_two(200));
  uint64_t sign = bits >> 63 << (type.bits - 1);
  uint64_t wide = bits & amd_ones(63);
  uint64_t limited = wide < huge ? wide : huge;
  int64_t exponent = (int64_t)(limited >> 52) - 1023;
  exponent = exponent < least ? least : exponent;
  double large = power_of_two(exponent + 52 - places);
  uint64_t digits = amd_bits_of(amd_double_of(limited) + large) - amd_bits_of(large);
  uint64_t size = ((uint64_t)(exponent - least) << places) + digits;
  /* What a small float overflows to is a setting, which no code may lean on. */
  uint64_t overflowed = type.bits <= 8 ? AMD_POISON : sign | beyond(type);
  uint64_t payload = type.kind == AMD_IEEE ? ((wide | QUIET) & amd_ones(52)) >> (52 - places) : 0;
  uint64_t finite = type.kind == AMD_FNUZ && !size ? 0 : sign | size;
  return wide > INFINITE       ? sign | beyond(type) | payload
         : size < beyond(type) ? finite
                               : overflowed;
}

/* The host has these, but makes a signalling NaN quiet. */
static inline uint64_t widened_f32(uint64_t bits) {
  uint32_t word = (uint32_t)bits;
  float single;
  memcpy(&single, &word, sizeof single);
  return amd_bits_of(single) & ~(~bits << 29 & QUIET & -(uint64_t)(single != single));
}

static inline uint64_t narrowed_f32(uint64_t bits) {
  float single = (float)amd_double_of(bits);
  uint32_t word;
  memcpy(&word, &single, sizeof word);
  return word;
}

static void flush_all(amd_type type, uint64_t *values, size_t count) {
  const uint64_t exponent = beyond(type);
  const uint64_t sign = ~amd_ones(type.bits - 1);
  for (size_t i = 0; i < count; i++) values[i] &= values[i] & exponent ? UINT64_MAX : sign;
}

void amd_widen_all(amd_type type, uint64_t *values, size_t count, bool flushes) {
  if (flushes) flush_all(type, values, count);
  if (type.bits == 32) {
    for (size_t i = 0; i < count; i++) values[i] = widened_f32(values[i]);
  } else if (type.precision == AMD_F16.precision) {
    for (size_t i = 0; i < count; i++) values[i] = widened(AMD_F16, values[i]);
  } else if (type.bits < 64) {
    for (size_t i = 0; i < count; i++) values[i] = widened(type, values[i]);
  }
}

void amd_narrow_all(amd_type type, uint64_t *values, size_t count, bool flushes) {
  if (type.bits == 64) {
    for (size_t i = 0; i < count; i++) values[i] |= isnan(amd_double_of(values[i])) ? QUIET : 0;
  } else if (type.bits == 32) {
    for (size_t i = 0; i < count; i++) values[i] = narrowed_f32(values[i]);
  } else if (type.precision == AMD_F16.precision) {
    for (size_t i = 0; i < count; i++) values[i] = narrowed(AMD_F16, values[i]);
  } else {
    for (size_t i = 0; i < count; i++) values[i] = narrowed(type, values[i]);
  }
  if (flushes) flush_all(type, values, count);
}

double amd_widen(amd_type type, uint64_t bits) {
  return amd_double_of(type.bits == 64 ? bits : widened(type, bits));
}

uint64_t amd_narrow(amd_type type, double x) {
  uint64_t bits = amd_bits_of(x);
  amd_narrow_all(type, &bits, 1, false);
  return bits;
}
