/* What an atomic instruction makes of the word in memory. */
#ifndef AMD_ATOMICS_H
#define AMD_ATOMICS_H

#include "amd/wave.h"

typedef struct {
  int operation;
  amd_type type; /* of a lane, if it is packed */
  unsigned bytes;
  bool compares; /* so that it has a second operand */
} amd_atomic;

/* From the end of a name, such as add_rtn_f32, smin_x2 or pk_add_f16. */
bool amd_atomic_named(const char *name, unsigned chip, amd_atomic *atomic);

uint64_t amd_atomic_result(const amd_wave *wave, amd_atomic atomic, bool is_shared, uint64_t old,
                           uint64_t value, uint64_t compared);

#endif
