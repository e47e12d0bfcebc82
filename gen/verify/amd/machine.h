/* A model of AMD's GPUs from gfx8 to gfx12, which runs the machine code of a code object.
 *
 * LLVM's disassembler does the decoding, and the model executes its text. It has no timing: each
 * instruction is complete before the next begins, and the wavefronts of a workgroup take turns from
 * one barrier to the next. Global addresses are those of this process.
 *
 * A call that can fail returns NULL on success and the cause otherwise. */
#ifndef AMD_MACHINE_H
#define AMD_MACHINE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct amd_object amd_object;

/* A grid of one dimension. */
typedef struct {
  const void *descriptor; /* the symbol KERNEL.kd */
  unsigned blocks, threads;
  const void *arguments;
  size_t argument_bytes;
  int skew;          /* to which end of their error the approximations go: -1, 0 for neither, or 1 */
  bool approximated; /* is set if one ran */
} amd_dispatch;

/* The file has a linked code object, and after it the output of `llvm-objdump --disassemble`. */
const char *amd_load(const char *path, amd_object **object);

/* Where the object has loaded it, or NULL. */
void *amd_symbol(const amd_object *object, const char *name);

/* The chip that it is for, such as 0x90a. */
unsigned amd_chip(const amd_object *object);

unsigned amd_wavefront_size(const amd_object *object);

/* Any number of threads may call it at once. */
const char *amd_run(amd_object *object, amd_dispatch *dispatch);

#endif
