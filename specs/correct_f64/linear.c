/* Tiny arguments of the odd functions whose slope at 0 is irrational: sinpi, tanpi and erf.
 *
 * Only here may their results be subnormal. So this is an edge with both paths of its own, which
 * spares the other arguments the test for that. */

#pragma once
#include "loose_pairs.c"
#include "wide.c"

/* Below this high word, each is its slope times x, to 2^-178. */
#define GM_CD_LINEAR_END GM_CD_TOP(-90)

#define GM_CD_LINEAR_ERROR 7.9e-31 /* 2^-100 */

/* Rounds slope x. The pair is the same slope. */
GM_INLINE double gm_cd_linear(double x, const gm_wide *slope, gm_cr_pair pair, int mode) {
  if (gm_cd_is_zero(x)) return x;
  int exponent;
  gm_cr_pair product = gm_cd_multiple(pair, gm_cd_normalized(x, &exponent));
  gm_cd_estimate estimate = gm_cd_scaled(gm_cd_relative(product, GM_CD_LINEAR_ERROR), exponent);
  double result;
  if (gm_cd_decides(estimate, mode, &result)) return result;
  gm_wide value;
  gm_wide_set(&value, x);
  gm_wide_times(&value, &value, slope);
  return gm_wide_round(&value, mode);
}
