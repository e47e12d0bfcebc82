/* Loads, stores and atomics, in each address space. */
#include "amd/atomics.h"
#include "amd/decode.h"

typedef enum { GLOBAL, FLAT, SCRATCH, BUFFER, SHARED, CONSTANT, SPACES } space;

typedef struct {
  const char *names;
  unsigned bytes;
  bool is_signed;
  int half; /* of the register, if it leaves the other alone: 1 is the low one, 2 the high one */
} width;

typedef struct {
  amd_instruction head;
  space space;
  width width;
  amd_atomic atomic;
  amd_operand result, data[2], address, base, resource;
  int64_t offsets[2];
  int parts; /* two for the LDS instructions that have two addresses */
} transfer;

static char *within(amd_wave *wave, char *memory, size_t size, uint32_t offset, size_t bytes) {
  if (offset + bytes <= size) return memory + offset;
  wave->fault = "the address lies outside the LDS or the thread's own memory";
  return NULL;
}

/* NULL after a fault. A buffer's scalar offsets count the bytes of a whole wavefront. */
static char *locate(amd_wave *wave, const transfer *own, unsigned lane, int part) {
  uint64_t base = amd_value(wave, &own->base, 0);
  if (own->space == BUFFER) {
    base = (base + amd_pair(wave, own->resource.at)) / wave->lanes;
    if (wave->s[own->resource.at + 3] != AMD_SCRATCH_RESOURCE) {
      wave->fault = "it has no buffer but the threads' own memory";
      return NULL;
    }
  }
  uint64_t address = base + amd_value(wave, &own->address, lane) + (uint64_t)own->offsets[part];
  uint64_t aperture = own->space == FLAT ? address >> 32 : 0;
  if (own->space == SHARED || aperture == AMD_SHARED_APERTURE)
    return within(wave, wave->shared, wave->shared_bytes, (uint32_t)address, own->width.bytes);
  if (own->space == SCRATCH || own->space == BUFFER || aperture == AMD_PRIVATE_APERTURE) {
    char *memory = wave->own + lane * wave->own_bytes;
    return within(wave, memory, wave->own_bytes, (uint32_t)address, own->width.bytes);
  }
  if (own->space == CONSTANT && own->width.bytes >= 4) address &= ~(uint64_t)3;
  if (!address) wave->fault = "the address is null";
  return (char *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

static uint32_t loaded(width w, const char *memory, uint32_t before) {
  uint32_t word = 0;
  memcpy(&word, memory, w.bytes < 4 ? w.bytes : 4);
  if (w.is_signed) word = (uint32_t)amd_extend(word, 8 * w.bytes);
  if (w.half == 1) return (before & 0xFFFF0000) | (word & 0xFFFF);
  return w.half ? word << 16 | (before & 0xFFFF) : word;
}

static size_t words_of(width w) { return (w.bytes + 3) / 4; }

static void load_scalars(amd_wave *wave, const amd_instruction *head) {
  const transfer *own = (const transfer *)head;
  const char *memory = locate(wave, own, 0, 0);
  for (size_t i = 0; memory && i < words_of(own->width); i++)
    wave->s[own->result.at + i] = loaded(own->width, memory + 4 * i, 0);
}

static void load(amd_wave *wave, const amd_instruction *head) {
  const transfer *own = (const transfer *)head;
  size_t words = words_of(own->width);
  for (uint64_t left = amd_mask(wave, AMD_EXEC); left; left &= left - 1) {
    unsigned lane = (unsigned)__builtin_ctzll(left);
    const char *first = locate(wave, own, lane, 0);
    const char *second = own->parts > 1 ? locate(wave, own, lane, 1) : first;
    for (size_t i = 0; first && second && i < words * (size_t)own->parts; i++) {
      uint32_t *word = &wave->v[own->result.at + i][lane];
      *word = loaded(own->width, i < words ? first + 4 * i : second + 4 * (i - words), *word);
    }
  }
}

static void store(amd_wave *wave, const amd_instruction *head) {
  const transfer *own = (const transfer *)head;
  for (uint64_t left = amd_mask(wave, AMD_EXEC); left; left &= left - 1) {
    unsigned lane = (unsigned)__builtin_ctzll(left);
    for (int part = 0; part < own->parts; part++) {
      char *memory = locate(wave, own, lane, part);
      for (size_t i = 0; memory && i < words_of(own->width); i++) {
        uint32_t word = wave->v[own->data[part].at + i][lane] >> 16 * (own->width.half == 2);
        memcpy(memory + 4 * i, &word, own->width.bytes < 4 ? own->width.bytes : 4);
      }
    }
  }
}

/* The lanes go one after another, and no two dispatches may share the word. */
static void update(amd_wave *wave, const amd_instruction *head) {
  const transfer *own = (const transfer *)head;
  for (uint64_t left = amd_mask(wave, AMD_EXEC); left; left &= left - 1) {
    unsigned lane = (unsigned)__builtin_ctzll(left);
    char *memory = locate(wave, own, lane, 0);
    if (!memory) return;
    bool is_shared = (uintptr_t)memory - (uintptr_t)wave->shared < wave->shared_bytes;
    uint64_t old = 0;
    memcpy(&old, memory, own->width.bytes);
    uint64_t value = amd_value(wave, &own->data[0], lane);
    uint64_t compared = amd_value(wave, &own->data[1], lane);
    value = amd_atomic_result(wave, own->atomic, is_shared, old, value, compared);
    memcpy(memory, &value, own->width.bytes);
    for (unsigned i = 0; i < own->result.count; i++)
      wave->v[own->result.at + i][lane] = (uint32_t)(old >> 32 * (i & 1));
  }
}

static bool skip(const char **text, const char *start) {
  bool found = strncmp(*text, start, strlen(start)) == 0;
  *text += found ? strlen(start) : 0;
  return found;
}

static bool find_width(const char *name, width *found) {
  static const width known[] = {
      {"ubyte u8 byte b8", 1},
      {"sbyte i8", 1, true},
      {"ushort u16 short b16", 2},
      {"sshort i16", 2, true},
      {"dword b32", 4},
      {"dwordx2 b64", 8},
      {"dwordx3 b96", 12},
      {"dwordx4 b128", 16},
      {"dwordx8 b256", 32},
      {"dwordx16 b512", 64},
      {"ubyte_d16 d16_u8 u8_d16", 1, false, 1},
      {"sbyte_d16 d16_i8 i8_d16", 1, true, 1},
      {"short_d16 d16_b16 u16_d16", 2, false, 1},
      {"ubyte_d16_hi d16_hi_u8 u8_d16_hi byte_d16_hi d16_hi_b8 b8_d16_hi", 1, false, 2},
      {"sbyte_d16_hi d16_hi_i8 i8_d16_hi", 1, true, 2},
      {"short_d16_hi d16_hi_b16 u16_d16_hi b16_d16_hi", 2, false, 2},
  };
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    *found = known[i];
    if (amd_is_among(name, found->names)) return true;
  }
  return false;
}

static bool plain_form(amd_syntax *syntax, const char *name, transfer *own) {
  int64_t step = 1;
  if (own->space == SHARED && (skip(&name, "2") || skip(&name, "_2addr"))) {
    own->parts = 2;
    step = skip(&name, "st64") || skip(&name, "_stride64") ? 64 : 1;
  }
  if (!skip(&name, "_") || !find_width(name, &own->width)) return false;
  if (own->parts > 1) {
    own->offsets[0] = step * own->width.bytes * amd_take_number(syntax, "offset0", 0);
    own->offsets[1] = step * own->width.bytes * amd_take_number(syntax, "offset1", 0);
  }
  return true;
}

/* They stand in this order: the result, the address, the data, and the scalar base. */
static bool place_operands(const amd_syntax *syntax, transfer *own, int data_count) {
  const amd_operand *next = syntax->operands;
  if (own->space == BUFFER) {
    own->result = own->data[0] = next[0];
    own->address = next[1];
    own->resource = next[2];
    own->base = next[3];
    return syntax->count == 4;
  }
  bool has_base = own->space != FLAT && own->space != SHARED;
  int results = syntax->count - 1 - data_count - has_base;
  if (results == 1) own->result = *next++;
  own->address = *next++;
  for (int i = 0; i < data_count; i++) own->data[i] = *next++;
  if (has_base) own->base = *next;
  return results == 1 || (results == 0 && data_count);
}

/* The operands of a comparing swap become the value and then what is compared. */
static bool atomic_form(const amd_syntax *syntax, const char *name, transfer *own) {
  if (own->space > FLAT && own->space != SHARED) return false;
  if (!amd_atomic_named(name, syntax->chip, &own->atomic)) return false;
  own->head.run = update;
  own->width.bytes = own->atomic.bytes;
  bool are_apart = own->atomic.compares && own->space == SHARED;
  if (!place_operands(syntax, own, 1 + are_apart)) return false;
  amd_operand first = own->data[0];
  if (are_apart && skip(&name, "cmpst_")) {
    own->data[0] = own->data[1];
    own->data[1] = first;
  } else if (own->atomic.compares && !are_apart) {
    own->data[0].count = first.count /= 2;
    first.at += first.count;
    own->data[1] = first;
  }
  return true;
}

amd_instruction *amd_decode_memory(amd_syntax *syntax) {
  static const char *const spaces[SPACES] = {"global_", "flat_", "scratch_", "buffer_", "ds_", "s_"};
  static const char *const caching[] = {"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "th", "scope"};
  const char *name = syntax->name;
  transfer own = {.parts = 1};
  while (own.space < SPACES && !skip(&name, spaces[own.space])) own.space++;
  if (own.space == SPACES) return NULL;
  own.offsets[0] = amd_take_number(syntax, "offset", 0);
  for (size_t i = 0; i < sizeof caching / sizeof *caching; i++) (void)amd_take(syntax, caching[i]);
  if (own.space == BUFFER) (void)amd_take(syntax, "offen");

  bool is_known;
  if (skip(&name, "load") || skip(&name, "read")) {
    own.head.run = own.space == CONSTANT ? load_scalars : load;
    is_known = plain_form(syntax, name, &own) && place_operands(syntax, &own, 0);
  } else if (strncmp(name, "storexchg", 9) != 0 && (skip(&name, "store") || skip(&name, "write"))) {
    own.head.run = store;
    is_known = own.space != CONSTANT && plain_form(syntax, name, &own) && place_operands(syntax, &own, own.parts);
  } else {
    is_known = (own.space == SHARED || skip(&name, "atomic_")) && atomic_form(syntax, name, &own);
  }
  return is_known ? amd_keep(&own, sizeof own) : NULL;
}
