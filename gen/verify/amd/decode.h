/* From an instruction's text to what runs it. One thread at a time may decode. */
#ifndef AMD_DECODE_H
#define AMD_DECODE_H

#include "amd/wave.h"

/* NULL unless the model knows the instruction and each of its operands and modifiers. */
amd_instruction *amd_decode(char *text, unsigned chip, unsigned lanes);

/* A copy in the heap. */
amd_instruction *amd_keep(const void *instruction, size_t bytes);

/* Gives a constant such as 0.5 the bits that it has as an f32. */
void amd_settle_f32(amd_operand *operand);

/* Each returns NULL for what is not its own, or has a form that it does not know. */
amd_instruction *amd_decode_control(amd_syntax *syntax);
amd_instruction *amd_decode_cross_lane(amd_syntax *syntax);
amd_instruction *amd_decode_scaled(amd_syntax *syntax);
amd_instruction *amd_decode_memory(amd_syntax *syntax);
amd_instruction *amd_decode_arithmetic(amd_syntax *syntax, amd_syntax *dual);

/* Whether a name is one of some that have spaces between them. */
bool amd_is_among(const char *name, const char *names);

#endif
