/* What a spec's `paths` give to a search: each of the two ways to a correctly rounded double. */
#ifndef GV_PATHS_H
#define GV_PATHS_H

#include "kernel.h"

/* The fast path's claim: the exact value is within `error` of high + low, all times 2^scale. */
typedef struct {
  double high, low, error;
  int scale;
} gv_estimate;

/* The accurate path's value before it is rounded: 0.digits times 2^exponent, with the top bit of
 * digits[0] set. */
typedef struct {
  uint64_t digits[4];
  int exponent;
  bool negative;
} gv_accurate;

/* The sign of `error` does not matter. */
GV_DEVICE gv_estimate gv_estimated(double high, double low, double error, int scale) {
  gv_estimate estimate = {high, low, error < 0 ? -error : error, scale};
  return estimate;
}

/* For arguments that the fast path never sees. */
GV_DEVICE gv_estimate gv_no_estimate(void) { return gv_estimated(0, 0, 0, 0); }

#endif
