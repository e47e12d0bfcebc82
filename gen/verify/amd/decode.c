#include "amd/decode.h"

#include <stdlib.h>

amd_instruction *amd_keep(const void *instruction, size_t bytes) {
  void *copy = malloc(bytes);
  return copy ? memcpy(copy, instruction, bytes) : NULL;
}

void amd_settle_f32(amd_operand *operand) {
  if (operand->place == AMD_REAL)
    operand->value = amd_narrow(AMD_F32, amd_double_of(operand->value));
}

bool amd_is_among(const char *name, const char *names) {
  size_t length = strlen(name);
  for (const char *at = names; length && (at = strstr(at, name)); at++) {
    if ((at == names || at[-1] == ' ') && (!at[length] || at[length] == ' ')) return true;
  }
  return false;
}

amd_instruction *amd_decode(char *text, unsigned chip, unsigned lanes) {
  amd_syntax first = {.chip = chip, .lanes = lanes};
  amd_syntax second = first;
  char *joint = strstr(text, "::"); /* between the two halves of a dual issue */
  if (joint) *joint = 0;
  if (!amd_parse(text, &first) || (joint && !amd_parse(joint + 2, &second))) return NULL;
  amd_instruction *instruction = amd_decode_arithmetic(&first, joint ? &second : NULL);
  if (!instruction) instruction = amd_decode_control(&first);
  if (!instruction) instruction = amd_decode_cross_lane(&first);
  if (!instruction) instruction = amd_decode_scaled(&first);
  if (!instruction) instruction = amd_decode_memory(&first);
  if (amd_is_all_taken(&first) && amd_is_all_taken(&second)) return instruction;
  free(instruction);
  return NULL;
}
