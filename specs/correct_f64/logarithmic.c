/* log, log2, log10 and log1p.
 *
 * Fast path: x = 2^e m with m near 1. A table has a short inverse of m, for which z = m inverse - 1
 * is exact and below 2^-8.4, and that inverse's logarithm. Around 1 the inverse is 1, and elsewhere
 * z is smaller than the result, so little cancels. log(1 + z) is z (1 - z / 2) + z^3 P(z), with the
 * first term as a pair. The error is 2^-52.2 |z|^3 + 2^-78 |log(x)|, or 2^-68.8 of the result.
 *
 * Accurate path: gm_wide_log, to 2^-181. */

#pragma once
#include "wide_functions.c"

#define GM_CD_LOG_ERROR 1.9e-21        /* 2^-68.8 */
#define GM_CD_SCALED_LOG_ERROR 2.4e-21 /* 2^-68.5, in another base */

/* A logarithm as base + rest + log(1 + z). `factor` is what x was multiplied by to give 1 + z. */
typedef struct {
  double base, rest, z, factor;
} gm_cd_logarithm;

/* For x 2^shift, where x is positive and normal. base is exact, as a multiple of 2^-42. */
GM_INLINE gm_cd_logarithm gm_cd_log_reduced(double x, int shift) {
  gm_u32 word = gm_cr_high_word(x) + (GM_CD_TOP(0) - GM_CD_LOG_START);
  int exponent = (int)(word >> 20) - 1023;
  gm_cd_row row = gm_cd_log_table(word >> 12 & 255);
  double inverse = gm_cr_from_words((gm_cr_low_word(row.second) & 1023) << 11 ^ GM_CD_TOP(0), 0);
  double m = gm_cr_scale(x, 0 - (gm_u32)exponent);
  double e = exponent + shift;
  double base = gm_cr_fma(e, gm_cr_entry(gm_cd_log_ln2(), 0), row.first);
  double rest = gm_cr_fma(e, gm_cr_entry(gm_cd_log_ln2(), 1), row.second);
  double z = gm_cr_fma(m, inverse, -1);
  double factor = gm_cr_scale(inverse, 0 - (gm_u32)(exponent < 1000 ? exponent : 1000));
  gm_cd_logarithm parts = {base, rest, z, factor};
  return parts;
}

GM_INLINE gm_bool gm_cd_is_positive_normal(double x) {
  return gm_cd_is_between(gm_cr_high_word(x), GM_CD_TOP(-1022), GM_CD_TOP(1024));
}

/* The same for a subnormal x too. */
GM_INLINE gm_cd_logarithm gm_cd_any_log_reduced(double x) {
  int shift;
  x = gm_cd_lifted(x, &shift);
  return gm_cd_log_reduced(x, shift);
}

/* Its low part is below 2^-18 of the high one. */
GM_INLINE gm_cr_pair gm_cd_log_sum(gm_cd_logarithm l) {
  gm_cr_pair slope = gm_cd_fused(l.z, -0.5, 1);
  gm_cr_pair lead = gm_cd_fused(l.z, slope.hi, l.base);
  double curve = gm_cr_fma(gm_cr_mul(l.z, l.z), gm_cr_horner(gm_cd_log_terms(), 5, l.z), slope.lo);
  return gm_cr_parts(lead.hi, gm_cr_fma(l.z, curve, gm_cr_add(lead.lo, l.rest)));
}

/* log(x) to GM_CD_LOG_ERROR, for a positive normal x. */
GM_INLINE gm_cr_pair gm_cd_pair_log(double x) { return gm_cd_log_sum(gm_cd_log_reduced(x, 0)); }

/* log(x 2^shift) to the same, where |x.lo| <= 2^-49 x.hi. Near 1 the low part may be most of the
 * result, so it joins z. What that sum leaves over counts with the slope 1 / (1 + z). */
GM_INLINE gm_cr_pair gm_cd_log_of_pair(gm_cr_pair x, int shift) {
  gm_cd_logarithm l = gm_cd_log_reduced(x.hi, shift);
  gm_cr_pair z = gm_cr_ordered_sum(l.z, gm_cr_mul(x.lo, l.factor));
  double rest = gm_cr_fma(z.lo, gm_cr_fma(z.hi, z.hi, gm_cr_sub(1, z.hi)), l.rest);
  l.z = z.hi;
  l.rest = rest;
  return gm_cd_log_sum(l);
}

/* log. The estimate of log(1) is 0 with no error. */

GM_INLINE gm_bool gm_cd_edge_log(double x, int mode, double *result) {
  (void)mode;
  if (gm_cd_is_positive(x)) return 0;
  *result = gm_cd_is_zero(x)       ? gm_cd_infinity(1)
            : gm_cr_is_negative(x) ? gm_cd_nan()
                                   : gm_cd_quiet(x);
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_log(double x) {
  return gm_cd_relative(gm_cd_log_sum(gm_cd_any_log_reduced(x)), GM_CD_LOG_ERROR);
}

GM_OUTLINE void gm_cd_accurate_log(gm_wide *value, double x) {
  gm_wide_set(value, x);
  gm_wide_log(value, value);
}

/* log2 and log10. Their exact cases are whole numbers, which only a directed mode has to be told.
 */

GM_INLINE gm_cd_estimate gm_cd_scaled_log(double x, const double *parts) {
  gm_cr_pair factor = gm_cr_parts(gm_cr_entry(parts, 0), gm_cr_entry(parts, 1));
  gm_cr_pair natural = gm_cd_log_sum(gm_cd_any_log_reduced(x));
  gm_cr_pair scaled = gm_cd_times(natural, factor);
  return gm_cd_relative(scaled, GM_CD_SCALED_LOG_ERROR);
}

GM_INLINE gm_bool gm_cd_edge_log2(double x, int mode, double *result) {
  if (gm_cd_edge_log(x, mode, result)) return 1;
  int shift;
  double normal = gm_cd_lifted(x, &shift);
  if (mode == GM_RN || gm_bits_from_f64(normal) << 12) return 0;
  *result = (int)(gm_cr_high_word(normal) >> 20) - 1023 + shift;
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_log2(double x) { return gm_cd_scaled_log(x, gm_cd_log2_e()); }

GM_OUTLINE void gm_cd_accurate_log2(gm_wide *value, double x) {
  gm_wide_set(value, x);
  gm_wide_log(value, value);
  gm_wide_times(value, value, gm_wide_log2_e());
}

GM_INLINE gm_bool gm_cd_edge_log10(double x, int mode, double *result) {
  if (gm_cd_edge_log(x, mode, result)) return 1;
  if (mode == GM_RN) return 0;
  if (gm_cr_low_word(x) << 21 && gm_cr_high_word(x) < GM_CD_TOP(63)) return 0; /* 5^18 < 2^42 */
  gm_u32 n = ((gm_cr_high_word(x) >> 20) - 1022) * 77 >> 8; /* 77 / 256 is about log10(2) */
  if (n > 22 || !gm_cd_is_same(gm_cd_ten_table(n).first, x)) return 0;
  *result = (int)n;
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_log10(double x) { return gm_cd_scaled_log(x, gm_cd_log10_e()); }

GM_OUTLINE void gm_cd_accurate_log10(gm_wide *value, double x) {
  gm_wide_set(value, x);
  gm_wide_log(value, value);
  gm_wide_times(value, value, gm_wide_log10_e());
}

/* log1p */

GM_INLINE gm_bool gm_cd_edge_log1p(double x, int mode, double *result) {
  gm_bool negative = gm_cr_is_negative(x);
  if (gm_cd_is_between(gm_cd_top(x), GM_CD_TOP(-54), GM_CD_TOP(negative ? 0 : 1024))) return 0;
  if (gm_cr_is_below(x, -54)) {
    *result = gm_cd_all_but(x, negative, mode);
  } else {
    *result = gm_cd_is_same(x, -1) ? gm_cd_infinity(1) : negative ? gm_cd_nan() : gm_cd_quiet(x);
  }
  return 1;
}

GM_INLINE gm_cd_estimate gm_cd_fast_log1p(double x) {
  return gm_cd_relative(gm_cd_log_of_pair(gm_cr_sum(1, x), 0), GM_CD_LOG_ERROR);
}

GM_OUTLINE void gm_cd_accurate_log1p(gm_wide *value, double x) {
  gm_wide_set(value, x);
  gm_wide_log1p(value, value);
}
