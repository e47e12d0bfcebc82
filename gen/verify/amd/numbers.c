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
  return amd_ones(type.bits - 1) + (type.kind == AMD_FNUZ);
}

static double power_of_two(int exponent) { return amd_double_of((uint64_t)(exponent + 1023) << 52); }

double amd_widen(amd_type type, uint64_t bits) {
  if (type.bits == 64) return amd_double_of(bits);
  int places = type.precision - 1;
  uint64_t sign = (bits >> (type.bits - 1) & 1) << 63;
  uint64_t size = bits & amd_ones(type.bits - 1);
  uint64_t fraction = size & amd_ones(places);
  if (type.kind == AMD_FNUZ && sign && !size) return NAN;
  if (size >= beyond(type)) return amd_double_of(sign | INFINITE | fraction << (52 - places));
  int field = (int)(size >> places);
  double digits = (double)(int64_t)(fraction | (uint64_t)(field > 0) << places);
  double value = digits * power_of_two(field + !field - amd_bias(type) - places);
  return amd_double_of(sign | amd_bits_of(value));
}

uint64_t amd_narrow(amd_type type, double x) {
  uint64_t bits = amd_bits_of(x) | (isnan(x) ? QUIET : 0);
  if (type.bits == 64) return bits;
  int places = type.precision - 1;
  uint64_t sign = bits >> 63 << (type.bits - 1);
  if (isnan(x)) return sign | beyond(type) | (type.kind == AMD_IEEE) * ((bits & amd_ones(52)) >> (52 - places));
  int least = 1 - amd_bias(type);
  int exponent = (int)(bits >> 52 & 0x7FF) - 1023;
  uint64_t size = UINT64_MAX;
  if (exponent < 200) {
    exponent = exponent < least ? least : exponent;
    double digits = rint(fabs(x) * power_of_two(places - exponent));
    size = ((uint64_t)(exponent - least) << places) + (uint64_t)digits;
  }
  /* What a float of 8 bits overflows to is a setting, which no code may lean on. */
  if (size >= beyond(type)) return type.bits == 8 ? AMD_POISON : sign | beyond(type);
  return size || type.kind != AMD_FNUZ ? sign | size : 0;
}

static uint64_t without_subnormal(amd_type type, uint64_t bits) {
  return bits & beyond(type) ? bits : bits & ~amd_ones(type.bits - 1);
}

void amd_widen_all(amd_type type, uint64_t *values, unsigned count, bool flushes) {
  for (unsigned i = 0; i < count && flushes; i++) values[i] = without_subnormal(type, values[i]);
  for (unsigned i = 0; i < count && type.bits < 64; i++) {
    uint32_t word = (uint32_t)values[i];
    float single;
    memcpy(&single, &word, sizeof single);
    values[i] = amd_bits_of(type.bits == 32 && !isnan(single) ? single : amd_widen(type, word));
  }
}

void amd_narrow_all(amd_type type, uint64_t *values, unsigned count, bool flushes) {
  for (unsigned i = 0; i < count; i++) {
    double x = amd_double_of(values[i]);
    float single = (float)x;
    uint32_t word;
    memcpy(&word, &single, sizeof word);
    values[i] = type.bits == 32 ? word : amd_narrow(type, x);
  }
  for (unsigned i = 0; i < count && flushes; i++) values[i] = without_subnormal(type, values[i]);
}
