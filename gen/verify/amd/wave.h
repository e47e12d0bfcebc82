/* The state of a wavefront, and an instruction as it is kept for running. */
#ifndef AMD_WAVE_H
#define AMD_WAVE_H

#include "amd/machine.h"
#include "amd/numbers.h"
#include "amd/syntax.h"

enum { AMD_MAX_LANES = 64 };

/* The fields of the MODE register. Each of the first two has f32 below, and f16 and f64 above. */
enum {
  AMD_ROUNDING = 0xF,
  AMD_DENORMALS = 0xF0, /* of each pair, the lower bit keeps operands and the upper one results */
  AMD_DX10_CLAMP = 0x100,
  AMD_IEEE_MODE = 0x200
};

/* The last word of the one buffer resource that there is, which is the threads' own memory. */
enum { AMD_SCRATCH_RESOURCE = 0x5C7A7C4 };

typedef enum { AMD_RUNNING, AMD_AT_BARRIER, AMD_ENDED } amd_state;

typedef struct {
  uint32_t v[AMD_VECTORS][AMD_MAX_LANES];
  uint32_t s[AMD_SCALARS];
  uint32_t mode;
  uint32_t indexed; /* which of three sources and the destination M0 is added to, a bit each */
  uint64_t pc;      /* of the next instruction */
  unsigned chip, lanes;
  amd_state state;
  const char *fault; /* why it cannot go on */
  char *shared, *own; /* the LDS, and each thread's memory after that of the one before */
  size_t shared_bytes, own_bytes;
  amd_dispatch *dispatch;
} amd_wave;

static inline uint64_t amd_pair(const amd_wave *wave, unsigned at) {
  return wave->s[at] | (uint64_t)wave->s[at + 1] << 32;
}

static inline void amd_set_pair(amd_wave *wave, unsigned at, uint64_t value) {
  wave->s[at] = (uint32_t)value;
  wave->s[at + 1] = (uint32_t)(value >> 32);
}

/* A bit for each lane, from one register or two. */
static inline uint64_t amd_mask(const amd_wave *wave, unsigned at) {
  return amd_pair(wave, at) & amd_ones(wave->lanes);
}

/* All the registers of an operand, up to two, as one lane sees them. */
static inline uint64_t amd_value(const amd_wave *wave, const amd_operand *operand, unsigned lane) {
  unsigned at = operand->at;
  if (operand->place == AMD_SCALAR) return operand->count > 1 ? amd_pair(wave, at) : wave->s[at];
  if (operand->place != AMD_VECTOR) return operand->value;
  return wave->v[at][lane] | (operand->count > 1 ? (uint64_t)wave->v[at + 1][lane] << 32 : 0);
}

static inline bool amd_flushes(const amd_wave *wave, amd_type type, bool is_result) {
  bool obeys = type.bits >= 32 || type.precision == 11;
  return obeys && !(wave->mode >> (4 + 2 * (type.bits != 32) + is_result) & 1);
}

/* Each kind of instruction starts its own struct with this. */
typedef struct amd_instruction {
  void (*run)(amd_wave *wave, const struct amd_instruction *instruction);
  uint32_t first_word, bytes; /* of its encoding */
} amd_instruction;

#endif
