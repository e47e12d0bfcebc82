/* Stochastic rounding to a float that has no sign and clamps, worked out in doubles. */
#include "model.h"
#include "screen_rounding.h"

GV_SHARED void stochastic_sat(gv_call *call) {
  double x = gv_to_double(call->format, call->in[0]);
  if (!isnan(x)) {
    x = fmin(fmax(x, 0), gv_to_double(call->to, gv_infinity(call->to) - 1));
    double step = gv_power_of_two(gv_unit_of(call->to, x));
    double steps = floor(x / step);
    x = (steps + (x / step - steps >= 1 - (double)call->in[1] * 0x1p-32)) * step;
  }
  call->out[0] = gv_encode(call->to, x);
}
