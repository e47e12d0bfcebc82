/* One instruction as LLVM prints it. */
#ifndef AMD_SYNTAX_H
#define AMD_SYNTAX_H

#include <stdbool.h>
#include <stdint.h>

/* Places in the two register files. */
enum {
  AMD_VCC = 106,
  AMD_TTMP = 108,
  AMD_M0 = 124,
  AMD_EXEC = 126,
  AMD_FLAT_SCRATCH = 128,
  AMD_SCC = 130,
  AMD_SCALARS = 132,
  AMD_ACCUMULATORS = 256,
  AMD_VECTORS = 512
};

/* The upper halves of the flat addresses that stand for the LDS and for a thread's own memory. */
enum { AMD_SHARED_APERTURE = 0x10000000, AMD_PRIVATE_APERTURE = 0x20000000 };

typedef enum {
  AMD_NOTHING, /* `null` and `off`, which read as 0 */
  AMD_SCALAR,
  AMD_VECTOR,
  AMD_INTEGER, /* a constant whose bits are the same for every type */
  AMD_LITERAL, /* 32 bits, which a wider type extends */
  AMD_REAL     /* the bits of a double, which each type has its own form of */
} amd_place;

typedef struct {
  uint64_t value;
  uint16_t at, count; /* of registers */
  uint8_t place;
  bool neg, abs, sext;
  bool is_high; /* as in v1.h */
} amd_operand;

enum { AMD_MAX_OPERANDS = 5, AMD_MAX_MODIFIERS = 12, AMD_MAX_TEXT = 256 };

typedef struct {
  char words[AMD_MAX_TEXT];
  char name[64]; /* without the suffix of its encoding */
  amd_operand operands[AMD_MAX_OPERANDS];
  int count;
  const char *modifiers[AMD_MAX_MODIFIERS]; /* NULL once taken */
  unsigned chip, lanes;
} amd_syntax;

/* A word that is no operand counts as a modifier, so that one which nothing takes is refused. */
bool amd_parse(const char *text, amd_syntax *syntax);

/* Takes a modifier such as `clamp` or `offset:4`. Returns what follows its colon, or NULL. */
const char *amd_take(amd_syntax *syntax, const char *key);

/* The same for a number, or for a list of numbers of `bits` each with the first lowest. */
int64_t amd_take_number(amd_syntax *syntax, const char *key, int64_t otherwise);
uint32_t amd_take_list(amd_syntax *syntax, const char *key, unsigned bits, uint32_t otherwise);

bool amd_is_all_taken(const amd_syntax *syntax);

#endif
