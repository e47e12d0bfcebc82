/* asin, acos and atan. A point is turned back by the angle of a row, which leaves under 1 / 31. */

#include "lean.c"

GM_INLINE double gm_cr_lean_turned(const double *c, double s, double known) {
  return gm_cr_fma(s, gm_cr_horner(c, 3, gm_cr_mul(s, s)), known);
}

/* The point is (sqrt(1 - x^2), |x|), and the difference of the two tells the row. A trace keeps the
 * root from 0. */
GM_INLINE double gm_cr_lean_arc(const double *c, const double *rows, float x) {
  double size = gm_cr_lean_size(x), square = gm_cr_fma(-size, size, 1);
  gm_i32 word = (gm_i32)gm_cr_high_word(square), least = (1023 - 600) << 20;
  double root =
      gm_cr_root(gm_cr_from_words((gm_u32)(word > least ? word : least), gm_cr_low_word(square)));
  double shifted = gm_cr_add(gm_cr_sub(size, root), GM_CR_SHIFTER / 16 + 1);
  gm_u32 row = gm_cr_lean_row_up_to(gm_cr_low_word(shifted), 32);
  double part = gm_cr_mul(root, gm_cr_from_words(gm_cr_sines()[row], 0));
  return gm_cr_lean_turned(c, gm_cr_fma(size, gm_cr_cosines()[row], -part), rows[row]);
}

GM_INLINE float gm_cr_lean_asin(float x) {
  float y = gm_cr_lean_signed(gm_cr_lean_arc(gm_cr_of_asin(), gm_cr_rows_asin(), x), x);
  return gm_le_f32(gm_cr_size(x), 1) ? y : gm_nan_f32();
}

GM_INLINE float gm_cr_lean_acos(float x) {
  const double *c = gm_cr_of_acos();
  double arc = gm_cr_lean_arc(c, gm_cr_rows_acos(), x);
  float y = gm_f32_from_f64_rn(gm_signbit_f32(x) ? gm_cr_sub(gm_cr_entry(c, 4), arc) : arc);
  return gm_le_f32(gm_cr_size(x), 1) ? y : gm_nan_f32();
}

/* The point is (1, |x|), and the first digits of |x| + 33 / 32 tell the row. */
GM_INLINE float gm_cr_lean_atan(float x) {
  float limited = gm_cr_limit(x, 1e18f);
  gm_u32 digits = gm_bits_from_f32(gm_add_f32(gm_cr_size(limited), 1.03125f)) >> 19;
  gm_u32 row = gm_cr_lean_row_up_to(digits - 127 * 16, 65);
  double size = gm_cr_lean_size(limited), slope = gm_cr_from_words(gm_cr_slopes()[row], 0);
  double s = gm_cr_lean_over(gm_cr_sub(size, slope), gm_cr_fma(size, slope, 1));
  return gm_cr_lean_signed(gm_cr_lean_turned(gm_cr_of_atan(), s, gm_cr_rows_atan()[row]), x);
}
