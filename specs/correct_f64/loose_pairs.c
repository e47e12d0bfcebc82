/* Products and quotients of pairs that come straight from a sum, and are not normalised. */

#pragma once
#include "estimate.c"

/* x y, where y is exact. */
GM_INLINE gm_cr_pair gm_cd_multiple(gm_cr_pair x, double y) {
  gm_cr_pair lead = gm_cd_product(x.hi, y);
  return gm_cr_parts(lead.hi, gm_cr_fma(x.lo, y, lead.lo));
}

/* x / y, with a low part below 2^-49.5 of the high one. The error is 2^-100 of the quotient, and
 * 2^-51 of the low parts' shares in it. */
GM_INLINE gm_cr_pair gm_cd_loose_quotient(gm_cr_pair x, gm_cr_pair y) {
  double inverse = gm_cr_inverse(gm_cr_add(y.hi, y.lo));
  double first = gm_cr_mul(gm_cr_add(x.hi, x.lo), inverse);
  double rest = gm_cr_fma(-first, y.lo, gm_cr_add(gm_cr_fma(-first, y.hi, x.hi), x.lo));
  return gm_cr_parts(first, gm_cr_mul(rest, inverse));
}

/* x / y to 2^-100, where |y.lo| is at most half the last place of y.hi. */
GM_INLINE gm_cr_pair gm_cd_fraction(double x, gm_cr_pair y) {
  double inverse = gm_cr_inverse(y.hi);
  double first = gm_cr_mul(x, inverse);
  double rest = gm_cr_fma(-first, y.lo, gm_cr_fma(-first, y.hi, x));
  return gm_cr_parts(first, gm_cr_mul(rest, inverse));
}
