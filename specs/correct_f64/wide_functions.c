/* exp and log in 192 bits, on which most accurate paths rest.
 *
 * exp: a = k log(2) + r with |r| < 0.35, and exp(r) - 1 = r P(r). The reduction costs 2^-186 |a|,
 * and all else 2^-183.
 *
 * log: a = 2^k m with m between sqrt(1/2) and sqrt(2), and log(m) = 2 atanh(s) = 2 s Q(s^2) with
 * s = (m - 1) / (m + 1). That is good to 2^-183.5, and k log(2) cancels at most half of it. */

#pragma once
#include "tables.c"

/* Returns k and sets r, where exp(a) = 2^k (1 + r), for |a| < 2^20. */
GM_OUTLINE int gm_wide_reduced_exp(gm_wide *r, const gm_wide *a) {
  double rough = 0;
  if (a->high && a->exponent > -2) rough = gm_cr_scale(gm_wide_leading(a), (gm_u32)a->exponent - 1);
  int k = (int)gm_cr_low_word(gm_cr_fma(rough, GM_CR_LOG2_E, GM_CR_SHIFTER));
  if (a->negative) k = -k;
  gm_wide other;
  gm_wide_set(&other, k);
  gm_wide_times(&other, &other, gm_wide_ln2());
  gm_wide_sub(r, a, &other);
  gm_wide_horner(&other, gm_wide_exp_terms(), GM_WIDE_EXP_TERMS, r);
  gm_wide_mul(r, r, &other);
  return k;
}

GM_INLINE void gm_wide_exp(gm_wide *r, const gm_wide *a) {
  int k = gm_wide_reduced_exp(r, a);
  gm_wide_offset(r, r, 1);
  r->exponent += k;
}

GM_INLINE void gm_wide_expm1(gm_wide *r, const gm_wide *a) {
  int k = gm_wide_reduced_exp(r, a);
  if (!k) return;
  gm_wide_offset(r, r, 1);
  r->exponent += k;
  gm_wide_offset(r, r, -1);
}

/* Replaces r by k log(2) + log(1 + r), for 1 + r between sqrt(1/2) and sqrt(2). */
GM_INLINE void gm_wide_reduced_log(gm_wide *r, int k) {
  gm_wide other;
  gm_wide_offset(&other, r, 2);
  gm_wide_div(r, r, &other);
  gm_wide_mul(&other, r, r);
  gm_wide_horner(&other, gm_wide_atanh_terms(), GM_WIDE_ATANH_TERMS, &other);
  gm_wide_mul(r, r, &other);
  r->exponent++;
  gm_wide_set(&other, k);
  gm_wide_times(&other, &other, gm_wide_ln2());
  gm_wide_add(r, r, &other);
}

/* For a > 0, to 2^-182. */
GM_INLINE void gm_wide_log(gm_wide *r, const gm_wide *a) {
  int k = a->exponent - (a->high >> 48 < 0xB505); /* the digits of sqrt(1/2) */
  *r = *a;
  r->exponent -= k;
  gm_wide_offset(r, r, -1);
  gm_wide_reduced_log(r, k);
}

/* log(1 + a) for a > -1, to 2^-182. */
GM_INLINE void gm_wide_log1p(gm_wide *r, const gm_wide *a) {
  int k = 0;
  *r = *a;
  if (r->high && r->exponent > -2) {
    gm_wide_offset(r, r, 1);
    k = r->exponent - (r->high >> 48 < 0xB505);
    r->exponent -= k;
    gm_wide_offset(r, r, -1);
  }
  gm_wide_reduced_log(r, k);
}
