/* hypot, atan2 and pow to nearest, for where f64 is fast.
 *
 * They have the fast paths of the other modes, but need only be clear of the midpoints. So an exact
 * result stays on them, and with a stand-in for each zero and infinity, so do those. */

#include "algebraic.c"
#include "inverse.c"
#include "power.c"

#define GM_CR_FAR_WORD ((1023u + 400) << 20)  /* the high word of a stand-in for infinity */
#define GM_CR_NEAR_WORD ((1023u - 400) << 20) /* and for 0 */

/* The rounding test. Among the subnormals of f32, any boundary may be a midpoint. */
GM_INLINE gm_bool gm_cr_is_off_midpoints(double x, gm_bool is_subnormal) {
  gm_u32 digits = (0 - 2 * GM_CR_SLACK) & (is_subnormal ? 0xFFFFFFFu : 0x1FFFFFFFu);
  return ((gm_cr_low_word(x) + 0x10000000u + GM_CR_SLACK) & digits) != 0;
}

/* The same for any x >= 0. */
GM_INLINE gm_bool gm_cr_rounds_surely(double x) {
  return gm_cr_is_off_midpoints(x, gm_cr_high_word(x) - ((1023u - 151) << 20) < 25u << 20);
}

/* A subnormal result is the root of a whole number of units, so 2^-49 or more from a midpoint. */
GM_INLINE float gm_cr_nearest_hypot(float x, float y) {
  double first = gm_f64_from_f32(x), second = gm_f64_from_f32(y);
  double root = gm_cr_root(gm_cr_fma(first, first, gm_cr_fma(second, second, gm_cr_power(-800))));
  if (!gm_cr_is_off_midpoints(root, 0)) root = gm_cr_accurate_hypot(first, second);
  float result = gm_f32_from_f64_rn(root);
  return gm_isinf_f32(x) || gm_isinf_f32(y) ? gm_f32_from_bits(0x7F800000u) : result;
}

GM_INLINE double gm_cr_size_from(double x, gm_u32 least_word) {
  gm_u32 word = gm_cr_high_word(x) & 0x7FFFFFFFu;
  word = word < GM_CR_FAR_WORD ? word : GM_CR_FAR_WORD;
  return gm_cr_from_words(word > least_word ? word : least_word, gm_cr_low_word(x));
}

GM_INLINE float gm_cr_nearest_atan2(float y, float x) {
  double rise = gm_f64_from_f32(y), run = gm_f64_from_f32(x);
  double angle = gm_cr_fast_angle(gm_cr_size_from(rise, 0), gm_cr_size_from(run, GM_CR_NEAR_WORD));
  angle = gm_signbit_f32(x) ? gm_cr_sub(GM_CR_PI, angle) : angle;
  if (!gm_cr_rounds_surely(angle) || gm_isunordered_f32(x, y))
    angle = gm_cr_accurate_atan2(rise, run);
  return gm_copysign_f32(gm_f32_from_f64_rn(angle), y);
}

GM_INLINE float gm_cr_nearest_pow(float x, float y) {
  double base = gm_f64_from_f32(x), times = gm_f64_from_f32(y);
  gm_u32 bits = gm_bits_from_f32(x);
  double logarithm = gm_cr_fast_log(base, 1);
  gm_u32 word = bits ? GM_CR_FAR_WORD : GM_CR_FAR_WORD | 0x80000000u;
  word = bits - 1 < 0x7F7FFFFFu ? gm_cr_high_word(logarithm) : word;
  double exponent = gm_cr_mul(times, gm_cr_from_words(word, gm_cr_low_word(logarithm)));
  word = gm_cr_high_word(exponent); /* from 256 on, only its sign counts */
  word = gm_cr_is_below(exponent, 8) ? word : (word & 0x80000000u) | 0x40700000u;
  double power = gm_cr_fast_exp2(gm_cr_from_words(word, gm_cr_low_word(exponent)), GM_CR_LOG2_E);
  if (!gm_cr_rounds_surely(power) || bits > 0x7F800000u || gm_isnan_f64(exponent))
    power = gm_cr_accurate_pow(base, times);
  return gm_f32_from_f64_rn(power);
}
