/* gfx950's conversions between f32 and floats of 4 and 6 bits, which have a power of two for a
 * scale. Their operands are rows of numbers, across as many as 32 registers. */
#include "amd/decode.h"

enum { MAX_NUMBERS = 32 };

typedef struct {
  const char *name;
  amd_type from, to;
  unsigned count;
  unsigned sources; /* which give their numbers in turn. The scale follows them. */
} conversion;

typedef struct {
  amd_instruction head;
  conversion kind;
  amd_operand result, sources[3];
  unsigned from_start, to_start; /* the first bit of a pair that takes a byte of its register */
} scaled;

static uint32_t word_of(const amd_wave *wave, amd_operand operand, unsigned word, unsigned lane) {
  operand.at += word;
  operand.count = 1;
  uint32_t bits = (uint32_t)amd_value(wave, &operand, lane);
  return (operand.abs ? bits & INT32_MAX : bits) ^ (uint32_t)operand.neg << 31;
}

static uint64_t field_of(const amd_wave *wave, amd_operand operand, unsigned start, unsigned bits,
                         unsigned lane) {
  uint64_t low = word_of(wave, operand, start / 32, lane);
  uint64_t high = word_of(wave, operand, (start + bits - 1) / 32, lane);
  return (high << 32 | low) >> start % 32 & amd_ones(bits);
}

static void set_field(amd_wave *wave, unsigned at, unsigned start, unsigned bits, unsigned lane,
                      uint64_t value) {
  uint64_t field = amd_ones(bits) << start % 32;
  value = value << start % 32 & field;
  for (at += start / 32; field; at++, field >>= 32, value >>= 32)
    wave->v[at][lane] = (wave->v[at][lane] & ~(uint32_t)field) | (uint32_t)value;
}

static void convert(amd_wave *wave, const amd_instruction *head) {
  const scaled *own = (const scaled *)head;
  const conversion kind = own->kind;
  for (uint64_t left = amd_mask(wave, AMD_EXEC); left; left &= left - 1) {
    unsigned lane = (unsigned)__builtin_ctzll(left);
    int exponent = (int)field_of(wave, own->sources[kind.sources], 23, 8, lane) - 127;
    uint64_t results[MAX_NUMBERS];
    for (unsigned i = 0; i < kind.count; i++) {
      unsigned start = own->from_start + i / kind.sources * kind.from.bits;
      double x = amd_widen(
          kind.from, field_of(wave, own->sources[i % kind.sources], start, kind.from.bits, lane));
      results[i] = amd_narrow(kind.to, ldexp(x, kind.to.bits == 32 ? exponent : -exponent));
    }
    for (unsigned i = 0; i < kind.count; i++)
      set_field(wave, own->result.at, own->to_start + i * kind.to.bits, kind.to.bits, lane,
                results[i]);
  }
}

amd_instruction *amd_decode_scaled(amd_syntax *syntax) {
  const amd_type fp4 = {AMD_FINITE, 4, 2};
  const amd_type fp6 = {AMD_FINITE, 6, 4};
  const amd_type bf6 = {AMD_FINITE, 6, 3};
  const conversion known[] = {
      {"v_cvt_scalef32_pk_fp4_f32", AMD_F32, fp4, 2, 2},
      {"v_cvt_scalef32_pk_f32_fp4", fp4, AMD_F32, 2, 1},
      {"v_cvt_scalef32_2xpk16_fp6_f32", AMD_F32, fp6, 32, 2},
      {"v_cvt_scalef32_2xpk16_bf6_f32", AMD_F32, bf6, 32, 2},
      {"v_cvt_scalef32_pk32_f32_fp6", fp6, AMD_F32, 32, 1},
      {"v_cvt_scalef32_pk32_f32_bf6", bf6, AMD_F32, 32, 1},
  };
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    if (strcmp(syntax->name, known[i].name) != 0) continue;
    scaled own = {{convert}, known[i], syntax->operands[0]};
    memcpy(own.sources, syntax->operands + 1, sizeof own.sources);
    for (int k = 0; k < 3; k++) amd_settle_f32(&own.sources[k]);
    if (own.kind.from.bits == 4) own.from_start = 8 * (amd_take_list(syntax, "op_sel", 1, 0) & 3);
    if (own.kind.to.bits == 4) own.to_start = 8 * (amd_take_list(syntax, "op_sel", 1, 0) >> 2);
    return amd_keep(&own, sizeof own);
  }
  return NULL;
}
