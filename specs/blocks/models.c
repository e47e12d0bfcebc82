/* What the block formats must give, worked out in doubles. */
#include "model.h"
#include "screen_rounding.h"

enum { MX_BLOCK = 32, NVFP4_BLOCK = 16, NAN_E8M0 = 0xFF };

GV_SHARED gv_format format_of(int bits, int precision, gv_specials specials, int bias) {
  gv_format f = {GV_FLOAT, bits, precision, specials, bias};
  return f;
}

GV_SHARED gv_format e2m1(void) { return format_of(4, 2, GV_FINITE, 1); }
GV_SHARED gv_format e4m3(void) { return format_of(8, 4, GV_NAN_ONLY, 7); }
GV_SHARED gv_format f32(void) { return format_of(32, 24, GV_IEEE, 0); }

/* A double has more than twice the digits, so one operation in it and this are one in f32. */
GV_SHARED double single(double x) { return gv_round_to_float(f32(), x, GV_RN); }

GV_SHARED double most_of(gv_format f) { return gv_to_double(f, gv_infinity(f) - 1); }

GV_SHARED double clamped(gv_format f, double x) { return copysign(fmin(fabs(x), most_of(f)), x); }

GV_SHARED uint64_t nearest(gv_format f, double x) {
  return gv_encode(f, gv_round_to_float(f, x, GV_RN));
}

/* A thread has `own` numbers of a block, from input `first` on. A NaN counts as an infinity. */
GV_SHARED double largest_of(gv_call *call, int first, int own, int block) {
  int threads = block / own, start = call->thread / threads * threads;
  double largest = 0;
  for (int t = start; t < start + threads; t++) {
    call->undefined |= first && !(call->in[0] >> t & 1);
    for (int i = 0; i < own; i++) {
      double x = gv_to_double(call->format, gv_inputs_of(call, t)[first + i]);
      largest = isnan(x) ? (double)INFINITY : fmax(largest, fabs(x));
    }
  }
  return largest;
}

/* The outputs are the scale, and then the elements. */
GV_SHARED void microscale(gv_call *call, int first, int own, bool up) {
  double largest = largest_of(call, first, own, MX_BLOCK);
  double limit =
      up ? most_of(call->to) : nextafter(2 * gv_power_of_two(gv_max_exponent(call->to)), 0.0);
  int k = largest == 0 || isinf(largest) ? -127 : ilogb(largest) - gv_max_exponent(call->to) - 1;
  while (!isinf(largest) && (k < -127 || largest * gv_power_of_two(-k) > limit)) k++;
  call->out[0] = isinf(largest) ? NAN_E8M0 : (uint64_t)(k + 127);
  for (int i = 0; i < own; i++) {
    double x = gv_to_double(call->format, call->in[first + i]) * gv_power_of_two(-k);
    call->out[1 + i] = isinf(largest) ? 0 : nearest(call->to, clamped(call->to, x));
  }
}

GV_SHARED void quantize_up(gv_call *call) { microscale(call, 0, MX_BLOCK, true); }
GV_SHARED void warp_quantize(gv_call *call) { microscale(call, 1, call->lanes, false); }
GV_SHARED void warp_quantize_up(gv_call *call) { microscale(call, 1, call->lanes, true); }

/* The inputs are the scale, and then the elements. */
GV_SHARED void dequantize(gv_call *call) {
  double scale = call->in[0] == NAN_E8M0 ? (double)NAN : gv_power_of_two((int)call->in[0] - 127);
  for (int i = 0; i < call->outputs; i++) {
    call->out[i] = nearest(call->to, scale * gv_to_double(call->format, call->in[1 + i]));
  }
  call->any_nan = true;
}

/* x goes to its outer neighbour if its share of the way there and random / 2^32 make 1 or more. */
GV_SHARED double at_random(double x, uint64_t random) {
  double step = gv_power_of_two(gv_unit_of(e2m1(), x));
  double steps = floor(fabs(x) / step);
  return copysign((steps + (fabs(x) / step - steps >= 1 - (double)random * 0x1p-32)) * step, x);
}

/* After the numbers comes the tensor's scale, and then perhaps a random word for each number. */
GV_SHARED void to_nvfp4(gv_call *call, int first, int own, bool is_random) {
  double largest = largest_of(call, first, own, NVFP4_BLOCK);
  double tensor = gv_to_double(f32(), call->in[first + own]);
  call->undefined |= !(tensor > 0 && tensor <= 0x1p118);
  if (call->undefined) return;
  double ratio = clamped(e4m3(), single(largest / single(6 * tensor)));
  call->out[0] = nearest(e4m3(), isinf(largest) ? (double)NAN : ratio);
  double scale = gv_to_double(e4m3(), call->out[0]);
  double factor = scale == 0 ? 0 : fmin(single(1 / single(scale * tensor)), most_of(f32()));
  for (int i = 0; i < own; i++) {
    double x = single(gv_to_double(call->format, call->in[first + i]) * factor);
    x = isinf(largest) ? 0 : clamped(e2m1(), x);
    call->out[1 + i] = nearest(e2m1(), is_random ? at_random(x, call->in[first + own + 1 + i]) : x);
  }
}

GV_SHARED void quantize_nvfp4(gv_call *call) { to_nvfp4(call, 0, NVFP4_BLOCK, false); }
GV_SHARED void quantize_nvfp4_rs(gv_call *call) { to_nvfp4(call, 0, NVFP4_BLOCK, true); }
GV_SHARED void warp_quantize_nvfp4(gv_call *call) { to_nvfp4(call, 1, call->lanes, false); }
GV_SHARED void warp_quantize_nvfp4_rs(gv_call *call) { to_nvfp4(call, 1, call->lanes, true); }

/* The inputs are the two scales, and then the elements. */
GV_SHARED void dequantize_nvfp4(gv_call *call) {
  double scale = gv_to_double(e4m3(), call->in[0]), tensor = gv_to_double(f32(), call->in[1]);
  for (int i = 0; i < call->outputs; i++) {
    double x = single(gv_to_double(e2m1(), call->in[2 + i]) * scale * tensor);
    call->out[i] = nearest(call->format, x);
  }
  call->any_nan = true;
}
