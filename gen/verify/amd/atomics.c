#include "amd/atomics.h"

#include <stdio.h>

#include "amd/decode.h"
#include "amd/floats.h"

enum { SWAP, COMPARE, ADD, SUB, MIN, MAX, AND, OR, XOR, INC, DEC, OPERATIONS };

bool amd_atomic_named(const char *name, unsigned chip, amd_atomic *atomic) {
  static const char *const stems[OPERATIONS] = {
      "swap wrxchg storexchg", "cmpswap cmpst cmpstore", "add", "sub", "min smin umin fmin",
      "max smax umax fmax",    "and", "or", "xor", "inc", "dec"};
  bool is_packed = strncmp(name, "pk_", 3) == 0;
  name += is_packed ? 3 : 0;
  char stem[16];
  (void)snprintf(stem, sizeof stem, "%.*s", (int)strcspn(name, "_"), name);
  const char *rest = name + strlen(stem);
  while (strncmp(rest, "_num", 4) == 0 || strncmp(rest, "_rtn", 4) == 0) rest += 4;
  if (!*rest || strcmp(rest, "_x2") == 0) { /* before gfx11 the stem has the kind */
    const char *kind = amd_is_among(stem, "smin smax") ? "i" : *stem == 'f' ? "f" : "u";
    char type[8];
    (void)snprintf(type, sizeof type, "%s%d", kind, *rest ? 64 : 32);
    (void)amd_type_named(type, chip, &atomic->type);
  } else if (strchr(rest + 1, '_') || !amd_type_named(rest + 1, chip, &atomic->type)) {
    return false;
  }
  atomic->bytes = atomic->type.bits / 8u << is_packed;
  for (atomic->operation = 0; atomic->operation < OPERATIONS; atomic->operation++) {
    atomic->compares = atomic->operation == COMPARE;
    if (amd_is_among(stem, stems[atomic->operation]))
      return atomic->bytes >= 4 && !(atomic->compares && amd_is_float(atomic->type));
  }
  return false;
}

/* Before gfx940, the memory's own f32 adder has no subnormals. */
static uint64_t of_floats(const amd_wave *wave, amd_atomic atomic, bool is_shared, uint64_t old,
                          uint64_t value) {
  amd_type type = atomic.type;
  bool flushes = is_shared ? amd_flushes(wave, type, true)
                           : type.bits == 32 && atomic.operation == ADD && wave->chip < 0x940;
  uint64_t result = 0;
  for (unsigned shift = 0; shift < 8 * atomic.bytes; shift += type.bits) {
    uint64_t pair[] = {old >> shift & amd_ones(type.bits), value >> shift & amd_ones(type.bits)};
    amd_widen_all(type, pair, 2, flushes);
    double x = amd_double_of(pair[0]);
    double y = amd_double_of(pair[1]);
    pair[0] = amd_bits_of(atomic.operation == ADD ? x + y : amd_extreme(wave, x, y, atomic.operation == MAX));
    amd_narrow_all(type, pair, 1, flushes);
    result |= pair[0] << shift;
  }
  return result;
}

uint64_t amd_atomic_result(const amd_wave *wave, amd_atomic atomic, bool is_shared, uint64_t old,
                           uint64_t value, uint64_t compared) {
  if (amd_is_float(atomic.type)) return of_floats(wave, atomic, is_shared, old, value);
  uint64_t sign = (uint64_t)(atomic.type.kind == AMD_SIGNED) << (atomic.type.bits - 1);
  bool is_less = (value ^ sign) < (old ^ sign);
  const uint64_t results[OPERATIONS] = {
      [SWAP] = value,
      [COMPARE] = old == compared ? value : old,
      [ADD] = old + value,
      [SUB] = old - value,
      [MIN] = is_less ? value : old,
      [MAX] = is_less ? old : value,
      [AND] = old & value,
      [OR] = old | value,
      [XOR] = old ^ value,
      [INC] = old >= value ? 0 : old + 1,
      [DEC] = !old || old > value ? value : old - 1,
  };
  return results[atomic.operation];
}
