/* The instructions that move words between lanes, or between registers. */
#include "amd/decode.h"

typedef struct crossing crossing;
typedef unsigned source_of(const amd_wave *wave, const crossing *own, unsigned lane);

struct crossing {
  amd_instruction head;
  source_of *source;
  int data; /* which operand has the words to move */
  amd_operand operands[4];
  uint32_t offset;
  bool fetches_idle, keeps_unfed; /* what a lane gets whose source is not running: else 0 */
};

static uint32_t word(const amd_wave *wave, const crossing *own, int operand, unsigned lane) {
  return (uint32_t)amd_value(wave, &own->operands[operand], lane);
}

static void read_lane(amd_wave *wave, const amd_instruction *head) {
  const crossing *own = (const crossing *)head;
  wave->s[own->operands[0].at] = word(wave, own, 1, word(wave, own, 2, 0) % wave->lanes);
}

static void read_first_lane(amd_wave *wave, const amd_instruction *head) {
  const crossing *own = (const crossing *)head;
  uint64_t running = amd_mask(wave, AMD_EXEC);
  wave->s[own->operands[0].at] = word(wave, own, 1, running ? __builtin_ctzll(running) : 0);
}

static void write_lane(amd_wave *wave, const amd_instruction *head) {
  const crossing *own = (const crossing *)head;
  wave->v[own->operands[0].at][word(wave, own, 2, 0) % wave->lanes] = word(wave, own, 1, 0);
}

static void write_running(amd_wave *wave, unsigned at, const uint32_t *values) {
  uint64_t running = amd_mask(wave, AMD_EXEC);
  for (unsigned lane = 0; lane < wave->lanes; lane++) {
    if (running >> lane & 1) wave->v[at][lane] = values[lane];
  }
}

static void gather(amd_wave *wave, const amd_instruction *head) {
  const crossing *own = (const crossing *)head;
  uint64_t readable = own->fetches_idle ? UINT64_MAX : amd_mask(wave, AMD_EXEC);
  uint32_t values[AMD_MAX_LANES] = {0};
  for (unsigned lane = 0; lane < wave->lanes; lane++) {
    unsigned source = own->source(wave, own, lane);
    if (readable >> source & 1) {
      values[lane] = word(wave, own, own->data, source);
    } else if (own->keeps_unfed) {
      values[lane] = word(wave, own, 0, lane);
    }
  }
  write_running(wave, own->operands[0].at, values);
}

/* gfx10 and gfx11 work on each half of 64 lanes alone. */
static unsigned addressed(const amd_wave *wave, const crossing *own, unsigned lane) {
  unsigned span = wave->chip >= 0x1000 && wave->chip < 0x1200 ? 32 : wave->lanes;
  return lane / span * span + (word(wave, own, 1, lane) + own->offset) / 4 % span;
}

static void scatter(amd_wave *wave, const amd_instruction *head) {
  const crossing *own = (const crossing *)head;
  uint32_t values[AMD_MAX_LANES] = {0};
  for (unsigned lane = 0; lane < wave->lanes; lane++) {
    if (amd_mask(wave, AMD_EXEC) >> lane & 1)
      values[addressed(wave, own, lane)] = word(wave, own, 2, lane);
  }
  write_running(wave, own->operands[0].at, values);
}

/* The pattern has two bits for each lane of a quad, or masks to AND, OR and XOR the lane with. */
static unsigned swizzled(const amd_wave *wave, const crossing *own, unsigned lane) {
  (void)wave;
  unsigned pattern = own->head.first_word;
  if (pattern & 0x8000) return (lane & ~3u) | (pattern >> 2 * (lane & 3) & 3);
  return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
}

static void swizzle(amd_wave *wave, const amd_instruction *head) {
  if ((head->first_word & 0xC000) == 0xC000) wave->fault = "it has no rotating or FFT swizzle";
  gather(wave, head);
}

static unsigned in_own_row(const amd_wave *wave, const crossing *own, unsigned lane) {
  return (lane & ~15u) | (word(wave, own, lane & 8 ? 3 : 2, 0) >> 4 * (lane & 7) & 15);
}

static unsigned in_other_row(const amd_wave *wave, const crossing *own, unsigned lane) {
  return in_own_row(wave, own, lane) ^ 16;
}

static unsigned in_other_half(const amd_wave *wave, const crossing *own, unsigned lane) {
  (void)own;
  return (lane ^ 32) % wave->lanes;
}

/* `data` says here which operand M0 is added to. */
static void move_relative(amd_wave *wave, const amd_instruction *head) {
  const crossing *own = (const crossing *)head;
  amd_operand ends[] = {own->operands[0], own->operands[1]};
  ends[own->data].at = (uint16_t)((ends[own->data].at + wave->s[AMD_M0]) % AMD_ACCUMULATORS);
  uint32_t values[AMD_MAX_LANES] = {0};
  for (unsigned lane = 0; lane < wave->lanes; lane++)
    values[lane] = (uint32_t)amd_value(wave, &ends[1], lane);
  write_running(wave, ends[0].at, values);
}

static void swap(amd_wave *wave, const amd_instruction *head) {
  const crossing *own = (const crossing *)head;
  uint32_t first[AMD_MAX_LANES];
  memcpy(first, wave->v[own->operands[0].at], sizeof first);
  write_running(wave, own->operands[0].at, wave->v[own->operands[1].at]);
  write_running(wave, own->operands[1].at, first);
}

amd_instruction *amd_decode_cross_lane(amd_syntax *syntax) {
  static const struct {
    const char *name;
    crossing crossing;
  } known[] = {
      {"v_readlane_b32", {{read_lane}}},
      {"v_readfirstlane_b32", {{read_first_lane}}},
      {"v_writelane_b32", {{write_lane}}},
      {"ds_bpermute_b32", {{gather}, addressed, 2}},
      {"ds_permute_b32", {{scatter}}},
      {"ds_swizzle_b32", {{swizzle}, swizzled, 1}},
      {"v_permlane16_b32", {{gather}, in_own_row, 1, .keeps_unfed = true}},
      {"v_permlanex16_b32", {{gather}, in_other_row, 1, .keeps_unfed = true}},
      {"v_permlane64_b32", {{gather}, in_other_half, 1, .fetches_idle = true}},
      {"v_swap_b32", {{swap}}},
      {"v_movreld_b32", {{move_relative}, NULL, 0}},
      {"v_movrels_b32", {{move_relative}, NULL, 1}},
  };
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    if (strcmp(syntax->name, known[i].name) != 0) continue;
    crossing found = known[i].crossing;
    memcpy(found.operands, syntax->operands, sizeof found.operands);
    for (int k = 0; k < syntax->count; k++) amd_settle_f32(&found.operands[k]);
    if (*syntax->name == 'd') found.offset = (uint32_t)amd_take_number(syntax, "offset", 0);
    if (found.keeps_unfed) {
      uint32_t choice = amd_take_list(syntax, "op_sel", 1, 0);
      found.fetches_idle = choice & 1;
      found.keeps_unfed = !(choice & 2);
    }
    return amd_keep(&found, sizeof found);
  }
  return NULL;
}
