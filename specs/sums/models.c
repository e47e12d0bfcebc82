/* Which terms each exact sum has. The verifier adds them with MPFR. */
#include "model.h"

GV_SHARED void of_threads(gv_call *call, uint64_t threads) {
  call->summed_threads = threads;
  call->summed_terms = GV_MAX_COLUMNS;
  call->any_nan = true;
}

GV_SHARED void own_terms(gv_call *call) { of_threads(call, (uint64_t)1 << call->place); }

/* The last input counts them. */
GV_SHARED void first_terms(gv_call *call) {
  own_terms(call);
  call->summed_terms = (int)call->in[call->inputs - 1];
}

/* The first input is the mask. */
GV_SHARED void warp_terms(gv_call *call) {
  uint64_t mask = call->in[0] & gv_low_bits(call->warp_size);
  call->undefined = !(mask >> call->thread & 1);
  of_threads(call, mask << (call->place - call->thread));
}

GV_SHARED void block_terms(gv_call *call) { of_threads(call, gv_low_bits(GV_BLOCK_ROWS)); }
