#include "runs.h"

#include <float.h>

/* The magnitudes of the factors that suit all inputs so far, and their sign once it is known. */
typedef struct {
  float least, most;
  int sign;
} factors;

/* False if no factor is left. A product between two floats also rounds to between them. */
static bool narrow(factors *f, const gs_point *point) {
  if (isnan(point->input) || isnan(point->result)) return gs_same(point->input, point->result);
  int sign = !signbit(point->input) == !signbit(point->result) ? 1 : -1;
  if (f->sign == -sign) return false;
  f->sign = sign;
  double size = fabsf(point->input);
  if (size == 0 || isinf(size)) return fabsf(point->result) == size;

  float least = (float)(point->least / size);
  float most = (float)(point->most / size);
  if (least * size < point->least) least = nextafterf(least, INFINITY);
  if (most * size > point->most) most = nextafterf(most, 0);
  f->least = fmaxf(f->least, least);
  f->most = fminf(f->most, most);
  return f->least <= f->most;
}

/* 1, or else the factor with the fewest digits. */
static float simplest(factors f) {
  if (f.least <= 1 && 1 <= f.most) return 1;
  for (int unit = ilogbf(f.most);; unit--) {
    double factor = ldexp(floor(ldexp(f.most, -unit)), unit);
    if (factor >= f.least) return (float)factor;
  }
}

void gs_longest_run(const gs_goal *goal, int first, int end, int step, gs_run *run) {
  const gs_point *points = goal->points;
  *run = (gs_run){0, false, points[first].result};
  for (int i = first; i != end && gs_same(points[i].result, run->constant); i += step)
    run->length++;

  factors kept = {FLT_MIN, FLT_MAX, 0};
  int length = 0;
  for (factors f = kept; first + step * length != end; length++) {
    if (!narrow(&f, &points[first + step * length])) break;
    kept = f;
  }
  if (length > run->length)
    *run = (gs_run){length, true, copysignf(simplest(kept), (float)kept.sign)};
}
