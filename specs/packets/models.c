/* What the operations that move lanes must give. Memory that they leave alone stays poisoned. */
#include "model.h"

/* An array that a stride walks is long enough for strides from -2 to 2 out of its middle. */
GV_SHARED int strided(const gv_call *call, int lane, uint64_t stride) {
  return 2 * (call->lanes - 1) + lane * (int)(int64_t)stride;
}

GV_SHARED void pick_lane(gv_call *call) {
  call->out[0] = call->in[call->in[call->lanes] % (uint64_t)call->lanes];
}

GV_SHARED void first_in_all(gv_call *call) {
  for (int k = 0; k < call->outputs; k++) call->out[k] = call->in[0];
}

GV_SHARED void each_twice(gv_call *call) {
  for (int k = 0; k < call->lanes; k++) call->out[k] = call->in[k / 2];
}

GV_SHARED void load_after_one(gv_call *call) {
  for (int k = 0; k < call->lanes; k++) call->out[k] = call->in[k + 1];
}

/* The array is longer than the packet, with as much room before the pointer as is left over. */
GV_SHARED void store_in_middle(gv_call *call) {
  int start = (call->outputs - call->lanes) / 2;
  for (int k = 0; k < call->lanes; k++) call->out[start + k] = call->in[k];
}

GV_SHARED void gather(gv_call *call) {
  uint64_t stride = call->in[call->inputs - 1];
  for (int k = 0; k < call->lanes; k++) call->out[k] = call->in[strided(call, k, stride)];
}

GV_SHARED void scatter(gv_call *call) {
  uint64_t stride = call->in[call->lanes];
  for (int k = 0; k < call->lanes; k++) call->out[strided(call, k, stride)] = call->in[k];
}

GV_SHARED void transpose(gv_call *call) {
  int n = call->lanes;
  for (int k = 0; k < n * n; k++) call->out[k] = call->in[k % n * n + k / n];
}

GV_SHARED void choose_by_bit(gv_call *call) { call->out[0] = call->in[call->in[0] ? 1 : 2]; }
