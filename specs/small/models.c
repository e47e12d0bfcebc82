/* What the small floats' functions must give where no formula says it, worked out in doubles. */
#include "model.h"
#include "screen_rounding.h"

enum { BLOCK = 32 };

GV_SHARED int lane_bits(gv_format f) { return f.bits <= 4 ? 4 : 8; }

GV_SHARED void join_small(gv_call *call) {
  call->out[0] = 0;
  for (int i = 0; i < call->lanes; i++) call->out[0] |= call->in[i] << i * lane_bits(call->format);
}

GV_SHARED void split_small(gv_call *call) {
  for (int i = 0; i < call->lanes; i++) call->out[i] = call->in[0] >> i * lane_bits(call->format);
}

GV_SHARED double clamped(gv_format f, double x) {
  double most = gv_to_double(f, gv_infinity(f) - 1);
  double least = f.specials == GV_SCALE ? gv_to_double(f, 0) : -most;
  return x < least ? least : x > most ? most : x;
}

GV_SHARED uint64_t nearest(gv_format f, double x) {
  return gv_encode(f, gv_round_to_float(f, x, GV_RN));
}

/* x goes to its outer neighbour if its share of the way there and random / 2^32 make 1 or more. */
GV_SHARED void round_at_random(gv_call *call, double x) {
  if (isfinite(x) && x != 0) {
    double step = gv_power_of_two(gv_unit_of(call->to, x));
    double steps = floor(fabs(x) / step);
    steps += fabs(x) / step - steps >= 1 - (double)call->in[1] * 0x1p-32;
    x = copysign(fmax(steps, call->to.specials == GV_SCALE) * step, x);
  }
  call->out[0] = nearest(call->to, x);
  call->any_nan = true;
}

GV_SHARED void stochastic(gv_call *call) {
  round_at_random(call, gv_to_double(call->format, call->in[0]));
}

GV_SHARED void stochastic_sat(gv_call *call) {
  round_at_random(call, clamped(call->to, gv_to_double(call->format, call->in[0])));
}

/* The outputs are the scale, and then the elements. */
GV_SHARED void quantize(gv_call *call) {
  double largest = 0;
  for (int i = 0; i < BLOCK; i++) {
    double x = gv_to_double(call->format, call->in[i]);
    largest = isnan(x) ? (double)INFINITY : fmax(largest, fabs(x));
  }
  int k = largest == 0 || isinf(largest) ? -127 : ilogb(largest) - gv_max_exponent(call->to);
  if (k < -127) k = -127;
  call->out[0] = isinf(largest) ? 0xFF : (uint64_t)(k + 127);
  for (int i = 0; i < BLOCK; i++) {
    double x = isinf(largest) ? 0 : gv_to_double(call->format, call->in[i]) * gv_power_of_two(-k);
    call->out[1 + i] = nearest(call->to, clamped(call->to, x));
  }
}

/* The inputs are the scale, and then the elements. */
GV_SHARED void dequantize(gv_call *call) {
  double scale = call->in[0] == 0xFF ? (double)NAN : gv_power_of_two((int)call->in[0] - 127);
  for (int i = 0; i < BLOCK; i++) {
    call->out[i] = nearest(call->to, scale * gv_to_double(call->format, call->in[1 + i]));
  }
  call->any_nan = true;
}
