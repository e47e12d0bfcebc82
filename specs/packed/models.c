/* What the packed integers' functions must give, one lane at a time and in wider integers. */
#include "model.h"

GV_SHARED int64_t least(int64_t x, int64_t y) { return x < y ? x : y; }
GV_SHARED int64_t most(int64_t x, int64_t y) { return x > y ? x : y; }

GV_SHARED int64_t wrapped(gv_format f, int64_t x) {
  uint64_t bits = (uint64_t)x & gv_low_bits(f.bits);
  return f.kind == GV_SIGNED ? gv_to_signed(f, bits) : (int64_t)bits;
}

GV_SHARED int64_t lane_of(const gv_call *call, int input, int lane) {
  return wrapped(call->format, (int64_t)(call->in[input] >> (lane * call->format.bits & 31)));
}

GV_SHARED int64_t clamped(gv_format f, int64_t x) {
  int64_t top = (int64_t)gv_low_bits(f.bits - (f.kind == GV_SIGNED));
  return most(least(x, top), f.kind == GV_SIGNED ? -top - 1 : 0);
}

GV_SHARED int64_t floor_half(int64_t x) { return (x - (x % 2 != 0)) / 2; }

/* Sets the result from that of one lane, which is in terms of the lanes X, Y and Z. */
#define EACH_LANE(result)               \
  call->out[0] = 0;                     \
  for (int i = 0; i < call->lanes; i++) \
  call->out[0] |= ((uint64_t)(result)&gv_low_bits(F.bits)) << (i * F.bits & 31)
#define F (call->format)
#define X lane_of(call, 0, i)
#define Y lane_of(call, 1, i)
#define Z lane_of(call, 2, i)

GV_SHARED void add(gv_call *call) { EACH_LANE(X + Y); }
GV_SHARED void add_sat(gv_call *call) { EACH_LANE(clamped(F, X + Y)); }
GV_SHARED void sub(gv_call *call) { EACH_LANE(X - Y); }
GV_SHARED void sub_sat(gv_call *call) { EACH_LANE(clamped(F, X - Y)); }
GV_SHARED void neg(gv_call *call) { EACH_LANE(-X); }
GV_SHARED void neg_sat(gv_call *call) { EACH_LANE(clamped(F, -X)); }
GV_SHARED void size(gv_call *call) { EACH_LANE(most(X, -X)); }
GV_SHARED void size_sat(gv_call *call) { EACH_LANE(clamped(F, most(X, -X))); }
GV_SHARED void mean_down(gv_call *call) { EACH_LANE(floor_half(X + Y)); }
GV_SHARED void mean_up(gv_call *call) { EACH_LANE(floor_half(X + Y + 1)); }
GV_SHARED void mean_outward(gv_call *call) { EACH_LANE((X + Y) / 2 + (X + Y) % 2); }
GV_SHARED void distance(gv_call *call) { EACH_LANE(most(X - Y, Y - X)); }
GV_SHARED void eq(gv_call *call) { EACH_LANE(X == Y); }
GV_SHARED void eq_mask(gv_call *call) { EACH_LANE(X == Y ? -1 : 0); }
GV_SHARED void ne(gv_call *call) { EACH_LANE(X != Y); }
GV_SHARED void ne_mask(gv_call *call) { EACH_LANE(X != Y ? -1 : 0); }
GV_SHARED void lt(gv_call *call) { EACH_LANE(X < Y); }
GV_SHARED void lt_mask(gv_call *call) { EACH_LANE(X < Y ? -1 : 0); }
GV_SHARED void le(gv_call *call) { EACH_LANE(X <= Y); }
GV_SHARED void le_mask(gv_call *call) { EACH_LANE(X <= Y ? -1 : 0); }
GV_SHARED void gt(gv_call *call) { EACH_LANE(X > Y); }
GV_SHARED void gt_mask(gv_call *call) { EACH_LANE(X > Y ? -1 : 0); }
GV_SHARED void ge(gv_call *call) { EACH_LANE(X >= Y); }
GV_SHARED void ge_mask(gv_call *call) { EACH_LANE(X >= Y ? -1 : 0); }
GV_SHARED void min2(gv_call *call) { EACH_LANE(least(X, Y)); }
GV_SHARED void min2_relu(gv_call *call) { EACH_LANE(most(least(X, Y), 0)); }
GV_SHARED void min3(gv_call *call) { EACH_LANE(least(least(X, Y), Z)); }
GV_SHARED void min3_relu(gv_call *call) { EACH_LANE(most(least(least(X, Y), Z), 0)); }
GV_SHARED void add_min(gv_call *call) { EACH_LANE(least(wrapped(F, X + Y), Z)); }
GV_SHARED void add_min_relu(gv_call *call) { EACH_LANE(most(least(wrapped(F, X + Y), Z), 0)); }
GV_SHARED void max2(gv_call *call) { EACH_LANE(most(X, Y)); }
GV_SHARED void max2_relu(gv_call *call) { EACH_LANE(most(most(X, Y), 0)); }
GV_SHARED void max3(gv_call *call) { EACH_LANE(most(most(X, Y), Z)); }
GV_SHARED void max3_relu(gv_call *call) { EACH_LANE(most(most(most(X, Y), Z), 0)); }
GV_SHARED void add_max(gv_call *call) { EACH_LANE(most(wrapped(F, X + Y), Z)); }
GV_SHARED void add_max_relu(gv_call *call) { EACH_LANE(most(most(wrapped(F, X + Y), Z), 0)); }

GV_SHARED void add_distances(gv_call *call) {
  call->out[0] = call->in[2];
  for (int i = 0; i < call->lanes; i++) call->out[0] += (uint64_t)most(X - Y, Y - X);
}
