/* What a division by a prepared divisor must give. */
#include "model.h"

__extension__ typedef __int128 wide;

GV_SHARED wide input(const gv_call *call, int i) {
  if (call->format.kind == GV_SIGNED) return gv_to_signed(call->format, call->in[i]);
  return call->in[i];
}

GV_SHARED void itself(gv_call *call) { call->out[0] = call->in[0]; }

GV_SHARED void quotient(gv_call *call) {
  call->out[0] = (uint64_t)(input(call, 0) / (call->in[1] ? input(call, 1) : 1));
}

GV_SHARED void rest(gv_call *call) {
  call->out[0] = (uint64_t)(call->in[1] ? input(call, 0) % input(call, 1) : input(call, 0));
}
