/* What running needs of a code object, beyond machine.h. */
#ifndef AMD_CODE_OBJECT_H
#define AMD_CODE_OBJECT_H

#include "amd/wave.h"

/* Of the format of code objects. */
int amd_version(const amd_object *object);

/* That of its first kernel, or NULL. */
const void *amd_any_descriptor(const amd_object *object);

/* The instruction at an address, which is decoded when it is first asked for. */
const amd_instruction *amd_fetch(amd_object *object, uint64_t address, unsigned lanes);

/* Its text, up to AMD_MAX_TEXT bytes with the null. It is empty where there is none. */
void amd_text_at(const amd_object *object, uint64_t address, char *text);

#endif
