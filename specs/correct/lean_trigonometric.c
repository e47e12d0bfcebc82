/* sin, cos, tan, sinpi and cospi. */

#include "lean.c"

/* `turn` has 1 / pi in two positive parts. */
GM_INLINE double gm_cr_lean_split_angle(const double *turn, float x, double shifter, gm_u32 *k) {
  double wide = gm_f64_from_f32(x), r = gm_cr_lean_split(wide, gm_cr_entry(turn, 0), shifter, k);
  return gm_cr_fma(wide, gm_cr_entry(turn, 1), r);
}

/* The angle over pi is k + r, or for the cosine half less. */
GM_INLINE float gm_cr_lean_sine(const double *turn, const double *c, float x) {
  gm_u32 k;
  double r = gm_cr_lean_split_angle(turn, x, GM_CR_SHIFTER, &k);
  return gm_f32_from_f64_rn(gm_cr_flip(gm_cr_lean_odd(c, 8, r), k << 31));
}

GM_INLINE float gm_cr_lean_cosine(const double *turn, const double *c, float x) {
  double wide = gm_f64_from_f32(x), first = gm_cr_entry(turn, 0);
  double shifted = gm_cr_add(gm_cr_fma(wide, first, 0.5), GM_CR_SHIFTER);
  double r = gm_cr_fma(wide, first, gm_cr_sub(0.5, gm_cr_sub(shifted, GM_CR_SHIFTER)));
  double y = gm_cr_lean_odd(c, 8, gm_cr_fma(wide, gm_cr_entry(turn, 1), r));
  return gm_f32_from_f64_rn(gm_cr_flip(y, gm_cr_low_word(shifted) << 31));
}

/* Here it is k / 2 + r, and tan(pi r) is a ratio, which an odd k turns over. */
GM_INLINE float gm_cr_lean_tangent(const double *turn, const double *c, float x) {
  gm_u32 k;
  double r = gm_cr_lean_split_angle(turn, x, GM_CR_SHIFTER / 2, &k);
  double above = gm_cr_lean_odd(c, 3, r), below = gm_cr_horner(c + 4, 3, gm_cr_mul(r, r));
  return gm_f32_from_f64_rn(gm_cr_lean_over(k & 1 ? -below : above, k & 1 ? above : below));
}

/* From 2^30 on, the first digits of 1 / pi only add whole turns. Every 8 exponents drop 8 more.
 * An infinity gives NaN on the usual path. */
GM_INLINE gm_bool gm_cr_is_huge_angle(float x) {
  return 2 * gm_bits_from_f32(x) - ((127u + 30) << 24) < (128u - 30) << 24;
}

GM_INLINE const double *gm_cr_huge_turn(float x) {
  gm_u64 pair = (gm_impl_size_f32(x) - ((127 + 30) << 23)) >> 26;
  return gm_cr_turns() + 2 * pair;
}

GM_OUTLINE float gm_cr_lean_huge_sin(float x) {
  return gm_cr_lean_sine(gm_cr_huge_turn(x), gm_cr_of_huge_sin(), x);
}

GM_OUTLINE float gm_cr_lean_huge_cos(float x) {
  return gm_cr_lean_cosine(gm_cr_huge_turn(x), gm_cr_of_huge_cos(), x);
}

GM_OUTLINE float gm_cr_lean_huge_tan(float x) {
  return gm_cr_lean_tangent(gm_cr_huge_turn(x), gm_cr_of_huge_tan(), x);
}

GM_INLINE float gm_cr_lean_sin(float x) {
  if (gm_cr_is_huge_angle(x)) return gm_cr_lean_huge_sin(x);
  return gm_cr_lean_sine(gm_cr_of_sin(), gm_cr_of_sin() + 2, x);
}

GM_INLINE float gm_cr_lean_cos(float x) {
  if (gm_cr_is_huge_angle(x)) return gm_cr_lean_huge_cos(x);
  return gm_cr_lean_cosine(gm_cr_of_cos(), gm_cr_of_cos() + 2, x);
}

GM_INLINE float gm_cr_lean_tan(float x) {
  if (gm_cr_is_huge_angle(x)) return gm_cr_lean_huge_tan(x);
  return gm_cr_lean_tangent(gm_cr_of_tan(), gm_cr_of_tan() + 2, x);
}

/* |x| less the nearest even number, which all are from 2^24 on. An infinity gives NaN. */
GM_INLINE float gm_cr_lean_turns(float x) {
  const float shifter = 16777216;
  gm_u32 k;
  return gm_fma_f32(x, 0,
                    gm_cr_lean_single_split(gm_cr_limit(gm_abs_f32(x), shifter), shifter, &k));
}

/* Past a half, the turn is mirrored there. */
GM_INLINE float gm_cr_lean_sinpi(float x) {
  float turns = gm_cr_lean_turns(x), limited = gm_cr_limit(turns, 0.5f);
  float r = gm_cr_lean_flip(gm_sub_f32(limited, gm_sub_f32(turns, limited)), gm_bits_from_f32(x));
  return gm_f32_from_f64_rn(gm_cr_lean_odd(gm_cr_of_sinpi(), 8, gm_f64_from_f32(r)));
}

GM_INLINE float gm_cr_lean_cospi(float x) {
  double r = gm_cr_sub(0.5, gm_cr_lean_size(gm_cr_lean_turns(x)));
  return gm_f32_from_f64_rn(gm_cr_lean_odd(gm_cr_of_cospi(), 8, r));
}
