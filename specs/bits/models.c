/* What the operations on bits must give, for a float of any width. */
#include "model.h"

GV_SHARED void same_bits(gv_call *call) {
  for (int k = 0; k < call->outputs; k++) call->out[k] = call->in[k];
}

GV_SHARED void flip_sign(gv_call *call) { call->out[0] = call->in[0] ^ gv_sign_bit(call->format); }

/* NOLINTBEGIN(clang-analyzer-core.DivideZero): these are for formats with a sign. */
GV_SHARED void clear_sign(gv_call *call) { call->out[0] = call->in[0] % gv_sign_bit(call->format); }

GV_SHARED void take_sign(gv_call *call) {
  uint64_t sign = gv_sign_bit(call->format);
  call->out[0] = call->in[0] % sign + (call->in[1] & sign);
}
/* NOLINTEND(clang-analyzer-core.DivideZero) */

GV_SHARED void read_sign(gv_call *call) { call->out[0] = call->in[0] >= gv_sign_bit(call->format); }

/* Lane 0 has the lowest bits of the word. */
GV_SHARED void join_lanes(gv_call *call) {
  call->out[0] = 0;
  for (int i = 0; i < call->lanes; i++) call->out[0] |= call->in[i] << i * call->format.bits;
}

GV_SHARED void split_lanes(gv_call *call) {
  for (int i = 0; i < call->lanes; i++) call->out[i] = call->in[0] >> i * call->format.bits;
}
