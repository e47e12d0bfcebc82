/* What byte swaps, bit searches and divisions must give. */
#include "model.h"

__extension__ typedef __int128 wide;

GV_SHARED wide input(const gv_call *call, int i) {
  if (call->format.kind == GV_SIGNED) return gv_to_signed(call->format, call->in[i]);
  return call->in[i];
}

GV_SHARED bool is_set(uint64_t word, int i) { return word >> i & 1; }

GV_SHARED void itself(gv_call *call) { call->out[0] = call->in[0]; }

GV_SHARED void swapped(gv_call *call) {
  call->out[0] = 0;
  for (int i = 0; i < call->format.bits; i += 8)
    call->out[0] = 256 * call->out[0] + (call->in[0] >> i) % 256;
}

GV_SHARED void nth_set(gv_call *call) {
  int n = (int32_t)call->in[2];
  int place = (int)call->in[1];
  call->out[0] = n == 0 && is_set(call->in[0], place) ? (uint64_t)place : UINT64_MAX;
  for (int step = n < 0 ? -1 : 1; n != 0 && place >= 0 && place < 32; place += step) {
    if (is_set(call->in[0], place)) n -= step;
    if (n == 0) call->out[0] = (uint64_t)place;
  }
}

GV_SHARED void quotient(gv_call *call) {
  call->out[0] = (uint64_t)(input(call, 0) / (call->in[1] ? input(call, 1) : 1));
}

GV_SHARED void rest(gv_call *call) {
  call->out[0] = (uint64_t)(call->in[1] ? input(call, 0) % input(call, 1) : input(call, 0));
}
