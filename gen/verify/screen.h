/* What the sweep and the kernels of screen.c pass to each other. */
#ifndef GV_SCREEN_H
#define GV_SCREEN_H

#include "group.h"

enum { GV_MAX_SWEPT_INPUTS = 4 };

/* One chunk of a sweep. It lives in device memory, as gv_args.extra. */
typedef struct {
  /* Found by the screen. */
  unsigned long long suspects; /* rows copied to suspect_rows */
  unsigned long long unjudged; /* rows outside the domain */
  unsigned long long changed;  /* 1 + the last row whose inputs the function changed */
  unsigned long long worst;    /* the largest error as a float's bits, above its row */

  uint64_t first;            /* the input of row 0 */
  uint64_t *suspect_rows;    /* shared memory: the input columns, then the output columns */
  const uint64_t *model_out; /* the model's outputs, or NULL */
  gv_call call;
  gv_claim claim;
  gv_problem problem;
  gv_step steps[GV_MAX_STEPS];
} gv_chunk;

/* Column `column` of the row whose inputs, as one number, are `input`. */
GV_SHARED uint64_t gv_swept_input(const gv_problem *problem, uint64_t input, int column) {
  for (int i = 0; i < column; i++) input >>= problem->input[i].bits;
  return input & gv_low_bits(problem->input[column].bits);
}

/* Defines the kernel `name`, which writes what a model gives for each row of a sweep. */
#define GV_MODEL_KERNEL(name, model)                            \
  GV_KERNEL(name, 1) {                                          \
    uint64_t in[GV_MAX_SWEPT_INPUTS] = {0};                     \
    uint64_t out[GV_MAX_COLUMNS];                               \
    gv_call call = ((const gv_chunk *)args.extra)->call;        \
    call.in = in;                                               \
    call.out = out;                                             \
    for (int i = 0; i < call.inputs; i++) in[i] = *GV_IN(i);    \
    for (int k = 0; k < call.outputs; k++) out[k] = GV_POISON;  \
    model(&call);                                               \
    for (int k = 0; k < call.outputs; k++) *GV_OUT(k) = out[k]; \
  }

GV_EXPORT const gv_kernel *gv_fill(void);   /* writes the inputs and poisons the outputs */
GV_EXPORT const gv_kernel *gv_screen(void); /* passes each row, or hands it on as a suspect */

#endif
