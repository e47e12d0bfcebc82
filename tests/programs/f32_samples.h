/* What the tests of the fast paths of f32 share. */
#pragma once
#include <math.h>
#include <mpfr.h>

#include "random.h"

typedef int exact_unary(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef int exact_binary(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

static int exact_lgamma(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
  int sign;
  return mpfr_lgamma(y, &sign, x, mode);
}

/* From a window of exponents around 0. */
static float draw(uint64_t *state) {
  uint32_t width = 2u << gv_random(state) % 8;
  uint32_t field = 128 - width / 2 + (uint32_t)(gv_random(state) % width);
  union {
    uint32_t bits;
    float value;
  } drawn = {((uint32_t)gv_random(state) & 0x807FFFFFu) | field << 23};
  return drawn.value;
}

/* How far y is from the value of whichever function is not NULL. */
static double distance(exact_unary *of_one, exact_binary *of_two, float x, float z, double y) {
  MPFR_DECL_INIT(first, 24);
  MPFR_DECL_INIT(second, 24);
  MPFR_DECL_INIT(exact, 64);
  mpfr_set_flt(first, x, MPFR_RNDN);
  mpfr_set_flt(second, z, MPFR_RNDN);
  if (of_one)
    of_one(exact, first, MPFR_RNDN);
  else
    of_two(exact, first, second, MPFR_RNDN);
  mpfr_sub_d(exact, exact, y, MPFR_RNDN);
  return mpfr_number_p(exact) ? fabs(mpfr_get_d(exact, MPFR_RNDN)) : INFINITY;
}
