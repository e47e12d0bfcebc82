/* What an atomic update must give: the old value, and then memory. Memory is three elements, of
 * which only the middle one may change. */
#include "model.h"
#include "screen_rounding.h"

typedef enum { ADD, MIN, MAX } operation;

GV_SHARED uint64_t of_integers(gv_format f, operation op, uint64_t x, uint64_t y) {
  if (op == ADD) return x + y;
  bool below = f.kind == GV_SIGNED ? gv_to_signed(f, x) < gv_to_signed(f, y) : x < y;
  return below == (op == MIN) ? x : y;
}

/* A double has more than twice the digits of a narrower format, so its sum rounds as the exact. */
GV_SHARED uint64_t of_floats(gv_format f, operation op, uint64_t x, uint64_t y) {
  double a = gv_to_double(f, x);
  double b = gv_to_double(f, y);
  if (op == ADD) return gv_encode(f, gv_round_to_float(f, a + b, GV_RN));
  if (isnan(a) || isnan(b)) return isnan(a) ? y : x;
  bool below = a < b || (a == b && signbit(a));
  return below == (op == MIN) ? x : y;
}

GV_SHARED void update(gv_call *call, operation op) {
  gv_format f = call->format;
  int lanes = call->lanes;
  for (int i = 0; i < 3 * lanes; i++) call->out[lanes + i] = call->in[i];
  for (int i = 0; i < lanes; i++) {
    uint64_t old = call->out[i] = call->in[lanes + i];
    uint64_t value = call->in[3 * lanes + i];
    uint64_t result = (f.kind == GV_FLOAT ? of_floats : of_integers)(f, op, old, value);
    call->out[2 * lanes + i] = result;
    call->any_nan |= gv_is_nan(f, result);
    /* NVIDIA's addition of f32 may flush. tests/programs/contention.cu holds it to where it does.
     */
    bool tiny = gv_is_subnormal(f, old) || gv_is_subnormal(f, value) || gv_is_subnormal(f, result);
    call->undefined |= op == ADD && f.bits == 32 && tiny;
  }
}

GV_SHARED void add(gv_call *call) { update(call, ADD); }
GV_SHARED void lower(gv_call *call) { update(call, MIN); }
GV_SHARED void lift(gv_call *call) { update(call, MAX); }
