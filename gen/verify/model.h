/* What a C model sees. A spec names one where no formula gives the right results.
 *
 *   GV_SHARED void negate(gv_call *call) { call->out[0] = -call->in[0]; }
 *
 * There is a slot for each scalar: parameters in order, each array element and each lane on its
 * own, and among the outputs the returned value first. A function whose arguments and results all
 * have the same lanes is modelled for one lane. Bits above a result's width are ignored. */
#ifndef GV_MODEL_H
#define GV_MODEL_H

#include "format.h"

typedef struct {
  const uint64_t *in;
  uint64_t *out; /* GV_POISON, which stands for memory that the function leaves alone */
  int inputs, outputs;
  gv_format format; /* of one lane of the function's type */
  int lanes;        /* of that type */
  gv_format to;     /* of one lane of what a conversion gives, or else `format` again */
  int thread;       /* the place of this call in its warp */
  int warp_size;
  int place; /* in its block, which has GV_BLOCK_ROWS threads */

  bool undefined; /* set it where the function promises nothing */
  bool any_nan;   /* set it where any NaN may stand for the one in `out` */

  /* The model of an exact sum sets these in place of `out`, and MPFR adds and rounds. */
  uint64_t summed_threads; /* of the block, a bit each */
  int summed_terms;        /* the first so many of each */
} gv_call;

typedef void (*gv_model)(gv_call *call);

/* The inputs of another thread of the warp, for a function that takes a gm_lanemask. */
GV_SHARED const uint64_t *gv_inputs_of(const gv_call *call, int thread) {
  return call->in + (ptrdiff_t)(thread - call->thread) * call->inputs;
}

/* Those of a thread of the block, for such a function or one with an argument that is `shared`. */
GV_SHARED const uint64_t *gv_inputs_in_block(const gv_call *call, int place) {
  return call->in + (ptrdiff_t)(place - call->place) * call->inputs;
}

#endif
