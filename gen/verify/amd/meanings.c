/* Makes a function of each row of meanings.def, and finds the row of a name. */
#include "amd/meanings.h"

#include <regex.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

#include "amd/floats.h"

static int64_t least(int64_t i, int64_t j) { return i < j ? i : j; }
static int64_t most(int64_t i, int64_t j) { return i > j ? i : j; }

static uint64_t by_truth_table(uint32_t table, uint64_t a, uint64_t b, uint64_t c) {
  uint64_t result = 0;
  for (unsigned row = 0; row < 8; row++) {
    if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  }
  return result;
}

static uint64_t reversed(uint64_t a, unsigned bits) {
  uint64_t result = 0;
  for (unsigned at = 0; at < bits; at++) result = 2 * result + (a >> at & 1);
  return result;
}

static int leading_zeros(uint64_t a, unsigned bits) {
  return a ? __builtin_clzll(a) - 64 + (int)bits : -1;
}

static uint64_t field(amd_type type, uint64_t a, uint64_t start, uint64_t size) {
  unsigned bits = size < 64 ? (unsigned)size : 64;
  if (type.kind != AMD_SIGNED) return a >> start & amd_ones(bits);
  return bits ? (uint64_t)amd_extend((uint64_t)((int64_t)a >> start), bits) : 0;
}

/* A selector past the eight bytes gives the sign of an odd byte, or from 12 on 0 and then 255. */
static uint64_t permuted(uint64_t bytes, uint64_t selectors) {
  uint64_t result = 0;
  for (unsigned at = 0; at < 32; at += 8) {
    uint64_t selector = selectors >> at & 255;
    uint64_t sign = selector < 12 ? bytes >> (16 * (selector & 3) + 15) & 1 : selector > 12;
    result |= (selector < 8 ? bytes >> 8 * selector & 255 : sign * 255) << at;
  }
  return result;
}

static int64_t part(uint64_t word, unsigned at, unsigned bits, bool has_sign) {
  return has_sign ? amd_extend(word >> at, bits) : (int64_t)(word >> at & amd_ones(bits));
}

static uint64_t distances(uint64_t a, uint64_t b, unsigned bits) {
  uint64_t sum = 0;
  for (unsigned at = 0; at < 32; at += bits)
    sum += (uint64_t)llabs(part(a, at, bits, false) - part(b, at, bits, false));
  return sum;
}

/* Of each pair of bytes, rounded up where that byte of `up` is odd. */
static uint64_t means(uint64_t a, uint64_t b, uint64_t up) {
  uint64_t result = 0;
  for (unsigned at = 0; at < 32; at += 8)
    result |= ((a >> at & 255) + (b >> at & 255) + (up >> at & 1)) / 2 << at;
  return result;
}

static int64_t dot(uint64_t a, uint64_t b, unsigned bits, uint32_t signs) {
  int64_t sum = 0;
  for (unsigned at = 0; at < 32; at += bits)
    sum += part(a, at, bits, signs & 1) * part(b, at, bits, signs & 2);
  return sum;
}

static double dot_of_halves(uint64_t a, uint64_t b) {
  return amd_widen(AMD_F16, a & 0xFFFF) * amd_widen(AMD_F16, b & 0xFFFF) +
         amd_widen(AMD_F16, a >> 16) * amd_widen(AMD_F16, b >> 16);
}

#define ORDER(p, q) (1u << (((p) >= (q)) + ((p) > (q))))

static uint32_t order_of_floats(double x, double y) {
  return isunordered(x, y) ? AMD_UNORDERED : ORDER(x, y);
}

/* Where a double cannot hold the sum of f16, that is nowhere near a tie. */
static double fused(unsigned bits, double x, double y, double z) {
  return bits == 32 ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z);
}

/* It rounds twice, and has no subnormals in any mode. */
static double unfused(amd_type type, double x, double y, double z) {
  uint64_t value = amd_bits_of(amd_flushed(type, x) * amd_flushed(type, y));
  amd_narrow_all(type, &value, 1, true);
  value = amd_bits_of(amd_widen(type, value) + amd_flushed(type, z));
  amd_narrow_all(type, &value, 1, true);
  return amd_widen(type, value);
}

static int64_t whole(amd_type type, double x) {
  double top = (double)amd_ones(type.bits - (type.kind == AMD_SIGNED));
  return isnan(x) ? 0 : (int64_t)fmax(fmin(x, top), type.kind == AMD_SIGNED ? -top - 1 : 0);
}

#define MIN(p, q) amd_extreme(w->wave, p, q, false)
#define MAX(p, q) amd_extreme(w->wave, p, q, true)
#define WIDE(raw) amd_widen(w->type, raw)
#define ROUGH(exact) amd_approximate(w->wave, w->result_type, exact)
#define NORMAL(p) (w->result_type.bits == 32 ? amd_flushed(AMD_F32, p) : (p))

#define PASTED(stem, line) stem##line
#define ROW(line) PASTED(row_, line)
#define INTEGER(names, form, value) FLAGGED(names, form, value, 0)
#define FLOAT(names, form, value) FLAGGED(names, form, amd_bits_of(value), 0)
#define FLAGGED(names, form, value, flag)                                                     \
  static void ROW(__LINE__)(amd_work * w) {                                                   \
    const unsigned bits = w->type.bits, lanes = w->lanes;                                     \
    const uint64_t mask = w->mask;                                                            \
    uint64_t flags = 0;                                                                       \
    for (unsigned lane = 0; lane < lanes; lane++) {                                           \
      uint64_t a = w->sources[0][lane], b = w->sources[1][lane], c = w->sources[2][lane];     \
      int64_t i = (int64_t)a, j = (int64_t)b, k = (int64_t)c;                                 \
      double x = amd_double_of(a), y = amd_double_of(b), z = amd_double_of(c);                \
      bool m = mask >> lane & 1;                                                              \
      uint64_t result = w->results[lane] = (uint64_t)(value);                                 \
      flags |= (uint64_t)((flag) != 0) << lane;                                               \
      (void)bits, (void)i, (void)j, (void)k, (void)x, (void)y, (void)z, (void)m, (void)result; \
    }                                                                                         \
    w->flags = flags;                                                                         \
  }
#include "amd/meanings.def"

#undef FLAGGED
#define FLAGGED(names, form, value, flag) {"^(" names ")$", form, ROW(__LINE__)},
static const amd_meaning ROWS[] = {
#include "amd/meanings.def"
};
enum { ROW_COUNT = sizeof ROWS / sizeof *ROWS };

typedef struct {
  char name[64];
  const amd_meaning *meaning;
} answer;

static int by_name(const void *first, const void *second) {
  return strcmp(((const answer *)first)->name, ((const answer *)second)->name);
}

static const amd_meaning *matching(const char *name) {
  static regex_t patterns[ROW_COUNT];
  static size_t compiled;
  for (size_t i = 0; i < ROW_COUNT; i++) {
    if (i == compiled && regcomp(&patterns[compiled++], ROWS[i].names, REG_EXTENDED | REG_NOSUB)) abort();
    if (regexec(&patterns[i], name, 0, NULL, 0) == 0) return &ROWS[i];
  }
  return NULL;
}

const amd_meaning *amd_meaning_of(const char *name) {
  static void *answers;
  answer wanted;
  (void)snprintf(wanted.name, sizeof wanted.name, "%s", name);
  answer **known = tfind(&wanted, &answers, by_name);
  if (known) return (*known)->meaning;
  wanted.meaning = matching(name);
  answer *kept = malloc(sizeof *kept);
  if (kept && !tsearch(memcpy(kept, &wanted, sizeof wanted), &answers, by_name)) free(kept);
  return wanted.meaning;
}
