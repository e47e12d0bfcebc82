/* The kernels that bracket a function in a sweep. They are built for the backend.
 *
 * The screen never fails a result. It passes those that are clearly right, and leaves the rest to
 * the judge, along with one row in AUDIT_PERIOD as a check on itself. */
#include "screen.h"

#include "screen_formula.h"

enum { AUDIT_PERIOD = 65521 };

#define SUSPECT (-1.0) /* in place of an error in ULPs */

#if defined(__CUDACC__) || defined(__HIP__)
GV_DEVICE size_t count_one(unsigned long long *counter) { return atomicAdd(counter, 1ull); }
GV_DEVICE void raise_to(unsigned long long *most, unsigned long long value) {
  if (value > *most) atomicMax(most, value);
}
#else
GV_DEVICE size_t count_one(unsigned long long *counter) { return (*counter)++; }
GV_DEVICE void raise_to(unsigned long long *most, unsigned long long value) {
  if (value > *most) *most = value;
}
#endif

GV_DEVICE double to_whole(double value, gv_mode mode) {
  if (mode == GV_RN) return rint(value);
  if (mode == GV_RZ) return trunc(value);
  return mode == GV_RU ? ceil(value) : floor(value);
}

GV_DEVICE uint64_t round_to_integer(gv_format f, double value, gv_mode mode) {
  if (isnan(value)) return 0;
  int digits = f.kind == GV_SIGNED ? f.bits - 1 : f.bits;
  double whole = to_whole(value, mode);
  if (whole >= gv_power_of_two(digits)) return gv_low_bits(digits);
  if (whole >= 0) return (uint64_t)whole;
  if (f.kind == GV_UNSIGNED) return 0;
  return (uint64_t)(int64_t)fmax(whole, -gv_power_of_two(digits)) & gv_low_bits(f.bits);
}

GV_DEVICE int unit_of(gv_format f, double value) {
  return gv_ulp_exponent(f, value == 0 ? gv_min_exponent(f) : ilogb(fmin(fabs(value), DBL_MAX)));
}

GV_DEVICE double round_to_float(gv_format f, double value, gv_mode mode) {
  if (f.bits == 64 || isinf(value)) return value;
  int unit = unit_of(f, value);
  double rounded = to_whole(value * gv_power_of_two(-unit), mode) * gv_power_of_two(unit);
  double largest = gv_to_double(f, gv_infinity(f) - 1);
  if (fabs(rounded) <= largest) return rounded;
  bool outward = mode == GV_RN || mode == (value < 0 ? GV_RD : GV_RU);
  return copysign(outward ? (double)INFINITY : largest, value);
}

GV_DEVICE bool same(double x, double y) { return x == y && !signbit(x) == !signbit(y); }

GV_DEVICE double screen_bits(gv_format f, gv_mode mode, gv_range exact, double got) {
  if (exact.lo == 0 && exact.hi == 0 && mode == GV_RD) return SUSPECT; /* it may be x - x */
  bool agree = same(got, round_to_float(f, exact.lo, mode)) &&
               (gv_is_exact(exact) || same(got, round_to_float(f, exact.hi, mode)));
  return agree ? 0 : SUSPECT;
}

GV_DEVICE double screen_bound(gv_format f, double max_ulp, gv_range exact, double floor,
                              double got) {
  double inner = gv_changes_sign(exact) ? 0 : fmin(fabs(exact.lo), fabs(exact.hi));
  if (floor == 0 && (gv_changes_sign(exact) || !signbit(got) != !signbit(exact.lo))) return SUSPECT;
  if (floor == 0 && inner == 0 && got != 0) return SUSPECT; /* the exact value may be 0 */
  if (isinf(got)) {
    bool overflows = f.bits < 64 && inner >= gv_power_of_two(gv_max_exponent(f) + 1);
    return overflows && !signbit(got) == !signbit(exact.lo) ? 0 : SUSPECT;
  }
  double distance = fmax(fabs(got - exact.lo), fabs(got - exact.hi));
  double ulps = ldexp(distance, -unit_of(f, fmax(inner, floor)));
  return ulps <= max_ulp ? ulps : SUSPECT;
}

GV_DEVICE double screen_output(const gv_chunk *chunk, int k, const double *inputs, double floor,
                               uint64_t got) {
  gv_format f = chunk->problem.output[k];
  gv_claim claim = chunk->claim;
  bool stated;
  gv_range exact = gv_screen_evaluate(chunk->steps, chunk->problem.reference[k], inputs, &stated);
  if (gv_is_unknown(exact) || got > gv_low_bits(f.bits)) return SUSPECT;
  if (f.kind != GV_FLOAT) {
    bool agree = got == round_to_integer(f, exact.lo, claim.mode) &&
                 got == round_to_integer(f, exact.hi, claim.mode);
    return agree ? 0 : SUSPECT;
  }
  if (isnan(exact.lo))
    return (claim.quiet_nans ? gv_is_quiet_nan(f, got) : gv_is_nan(f, got)) ? 0 : SUSPECT;
  if (gv_is_nan(f, got)) return SUSPECT;
  double value = gv_to_double(f, got);
  if (claim.max_ulp == 0 || stated) return screen_bits(f, claim.mode, exact, value);
  return screen_bound(f, claim.max_ulp, exact, floor, value);
}

/* The value of the domain or the floor, or `absent` where the spec has none. */
GV_DEVICE gv_range side_formula(const gv_chunk *chunk, gv_program program, const double *inputs,
                                double absent) {
  bool stated;
  if (program.first == program.end) return gv_exactly(absent);
  return gv_screen_evaluate(chunk->steps, program, inputs, &stated);
}

GV_DEVICE double screen_row(gv_chunk *chunk, gv_args args, size_t row) {
  const gv_problem *problem = &chunk->problem;
  double inputs[GV_MAX_SWEPT_INPUTS];
  for (int i = 0; i < problem->inputs; i++) inputs[i] = gv_to_double(problem->input[i], *GV_IN(i));

  gv_range inside = side_formula(chunk, problem->domain, inputs, 1);
  if (inside.lo != inside.hi) return SUSPECT;
  if (inside.lo == 0) {
    count_one(&chunk->unjudged);
    return 0;
  }
  gv_range floor = side_formula(chunk, problem->ulp_floor, inputs, 0);
  if (!(floor.lo <= floor.hi)) return SUSPECT;

  double worst = 0;
  for (int k = 0; k < problem->outputs; k++) {
    double ulps;
    if (chunk->model_out) {
      uint64_t want = chunk->model_out[(size_t)k * args.stride + row];
      ulps = *GV_OUT(k) == (want & gv_low_bits(problem->output[k].bits)) ? 0 : SUSPECT;
    } else {
      ulps = screen_output(chunk, k, inputs, floor.lo, *GV_OUT(k));
    }
    if (ulps < 0) return SUSPECT;
    worst = fmax(worst, ulps);
  }
  return (chunk->first + row) % AUDIT_PERIOD == 0 ? SUSPECT : worst;
}

GV_KERNEL(gv_fill, 1) {
  const gv_chunk *chunk = (const gv_chunk *)args.extra;
  const gv_problem *problem = &chunk->problem;
  for (int i = 0; i < problem->inputs; i++)
    *GV_IN(i) = gv_swept_input(problem, chunk->first + row, i);
  for (int k = 0; k < problem->outputs; k++) *GV_OUT(k) = GV_POISON;
}

GV_KERNEL(gv_screen, 1) {
  gv_chunk *chunk = (gv_chunk *)args.extra;
  const gv_problem *problem = &chunk->problem;
  for (int i = 0; i < problem->inputs; i++) {
    if (*GV_IN(i) == gv_swept_input(problem, chunk->first + row, i)) continue;
    raise_to(&chunk->changed, row + 1);
    return;
  }

  float ulps = (float)screen_row(chunk, args, row);
  if (ulps > 0) {
    uint32_t bits;
    memcpy(&bits, &ulps, sizeof bits);
    raise_to(&chunk->worst, (unsigned long long)bits << 32 | row);
  } else if (ulps < 0) {
    uint64_t *slot = chunk->suspect_rows + count_one(&chunk->suspects);
    for (int i = 0; i < problem->inputs; i++, slot += args.stride) *slot = *GV_IN(i);
    for (int k = 0; k < problem->outputs; k++, slot += args.stride) *slot = *GV_OUT(k);
  }
}
