/* Polynomials whose first terms need more than a double. */

#pragma once
#include "estimate.c"

/* Adding this rounds a number between -2 and 2 to a multiple of 2^-50. */
#define GM_CD_GRID 6.0

/* sum t + c, to an absolute 2^-97. `shifted` is GM_CD_GRID plus a high part of c on that grid. The
 * new high part is on it too, so the two differ exactly, whichever is the greater. */
GM_INLINE gm_cr_pair gm_cd_horner_step(gm_cr_pair sum, double t, double shifted, double rest) {
  double next = gm_cr_fma(sum.hi, t, shifted);
  double lost = gm_cr_fma(sum.hi, t, gm_cr_sub(shifted, next));
  double lo = gm_cr_add(gm_cr_fma(sum.lo, t, rest), lost);
  return gm_cr_parts(gm_cr_sub(next, GM_CD_GRID), lo);
}

/* The polynomial with `count` coefficients from `pairs`, and then tail t^count. Every partial sum
 * must lie between -2 and 2. Unless `is_pair`, t is t.hi. */
GM_INLINE gm_cr_pair gm_cd_pair_horner(const double *pairs, int count, double tail, gm_cr_pair t,
                                       gm_bool is_pair) {
  gm_cr_pair sum = gm_cr_just(tail);
#if !GM_ON_HOST
#pragma unroll
#endif
  for (int i = 2 * count - 2; i >= 0; i -= 2) {
    double rest = gm_cr_entry(pairs, i + 1);
    if (is_pair) rest = gm_cr_fma(sum.hi, t.lo, rest);
    sum = gm_cd_horner_step(sum, t.hi, gm_cr_entry(pairs, i), rest);
  }
  return sum;
}
