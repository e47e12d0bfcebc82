/* A scalar or vector instruction, with its operands resolved. */
#ifndef AMD_ARITHMETIC_H
#define AMD_ARITHMETIC_H

#include "amd/meanings.h"

typedef enum { AMD_ZEROED, AMD_EXTENDED, AMD_KEPT } amd_rest;

/* A field of an operand, as a type. A constant has the bits of that type. */
typedef struct {
  amd_operand operand;
  amd_type type;
  uint8_t start, size;
  uint8_t rest; /* what a result makes of the other bits of its register */
} amd_port;

typedef struct {
  const amd_meaning *meaning;
  amd_type type;
  amd_port result, sources[3];
  int source_count;
  amd_operand mask, flags;
  uint32_t control;
  float scale; /* the output modifier, or 0 */
  bool clamps, keeps_subnormals, flags_nonzero, sets_exec;
} amd_operation;

/* Where the first source of each lane comes from. */
typedef struct {
  bool is_used;
  int8_t from[AMD_MAX_LANES]; /* -1 for no lane */
  uint64_t enabled;
  bool fetches_idle, reads_zero; /* without either, a lane that has no source is left alone */
} amd_dpp;

/* The two operations of a packed or dual instruction both read before either writes. */
typedef struct {
  amd_instruction head;
  bool is_scalar;
  int count;
  amd_operation operations[2];
  amd_dpp dpp;
} amd_arithmetic;

void amd_run_arithmetic(amd_wave *wave, const amd_instruction *head);

void amd_decode_dpp(amd_syntax *syntax, amd_dpp *dpp);

#endif
