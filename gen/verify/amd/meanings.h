/* What each scalar and vector instruction computes, apart from where its operands are. */
#ifndef AMD_MEANINGS_H
#define AMD_MEANINGS_H

#include "amd/wave.h"

/* Integers are extended to 64 bits by their types, and floats are the bits of doubles. */
typedef struct {
  amd_wave *wave;
  unsigned lanes;
  amd_type type; /* the last in the instruction's name */
  amd_type result_type;
  uint32_t control; /* a comparison's outcomes that count, a truth table, or which operands have signs */
  uint64_t sources[3][AMD_MAX_LANES];
  uint64_t results[AMD_MAX_LANES];
  uint64_t mask, flags; /* a bit for each lane, in and out */
} amd_work;

enum { AMD_LESS = 1, AMD_EQUAL = 2, AMD_GREATER = 4, AMD_UNORDERED = 8 };

/* meanings.def explains the form. */
typedef struct {
  const char *names, *form;
  void (*compute)(amd_work *work);
} amd_meaning;

/* NULL if no row has the name. */
const amd_meaning *amd_meaning_of(const char *name);

#endif
