/* f32 arithmetic in every mode, from operations that round to nearest.
 *
 * Each operation finds the nearest result and the sign of its error, and steps to the neighbour if
 * the mode asks for it. The error terms are exact as long as nothing overflows or underflows; a
 * test on the bits makes sure of that, and leaves all else to the integer code. So the results
 * hold when subnormals are flushed, and the floating-point environment is never touched. */

#include "../bits/fields_f32.c"
#include "soft.c"

/* Whether a result rounded to nearest may be taken as it is. x87 code rounds twice, and a host may
 * be flushing at run time. On AMD the flush mode is a compiler flag, and this folds to a constant.
 */
GM_INLINE gm_bool gm_soft_is_ieee_f32(void) {
#if GM_ON_HIP && __clang_major__ == 15 && __clang_patchlevel__ > 0 && !GM_IMPL_FINITE_MATH
  /* This compiler folds the test below too late to drop the other branch. */
  return gm_bits_from_f32(gm_f32_from_bits(GM_IMPL_F32_MIN_NORMAL) / 2) != 0;
#elif GM_ON_HIP
  return gm_bits_from_f32(GM_IMPL_LIBM_F32(canonicalize)(gm_f32_from_bits(1))) == 1;
#else
  return 0;
#endif
}

/* Whether x is far enough from both ends of the range for error terms twice its length. */
GM_INLINE gm_bool gm_soft_is_roomy_f32(gm_f32 x) {
#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
  (void)x;
  return 0;
#else
  gm_impl_word_f32 least = (2 * GM_IMPL_F32_PRECISION + 4) * GM_IMPL_F32_MIN_NORMAL;
  gm_impl_word_f32 most = GM_IMPL_F32_INFINITY - 4 * GM_IMPL_F32_MIN_NORMAL;
  return gm_impl_size_f32(x) - least < most - least;
#endif
}

/* The four operations, each on its own: hidden operands, and a hidden result. */
GM_INLINE gm_f32 gm_soft_plus_f32(gm_f32 x, gm_f32 y) {
  return gm_impl_hide_f32(gm_impl_hide_f32(x) + gm_impl_hide_f32(y));
}

GM_INLINE gm_f32 gm_soft_minus_f32(gm_f32 x, gm_f32 y) {
  return gm_impl_hide_f32(gm_impl_hide_f32(x) - gm_impl_hide_f32(y));
}

GM_INLINE gm_f32 gm_soft_times_f32(gm_f32 x, gm_f32 y) {
  return gm_impl_hide_f32(gm_impl_hide_f32(x) * gm_impl_hide_f32(y));
}

GM_INLINE gm_f32 gm_soft_fused_f32(gm_f32 x, gm_f32 y, gm_f32 z) {
#if defined(GM_IMPL_BUILTIN_FUSES)
  return gm_impl_hide_f32(
      GM_IMPL_LIBM_F32(fma)(gm_impl_hide_f32(x), gm_impl_hide_f32(y), gm_impl_hide_f32(z)));
#else
  if (GM_IMPL_FUSED(GM_IMPL_X86_FMA_F32, x, y, z)) return z;
  return gm_f32_from_bits((gm_impl_word_f32)gm_soft_fma(
      GM_SOFT_F32, gm_bits_from_f32(x), gm_bits_from_f32(y), gm_bits_from_f32(z), GM_RN));
#endif
}

/* x + y - sum, exactly (Knuth's two-sum). */
GM_INLINE gm_f32 gm_soft_sum_error_f32(gm_f32 x, gm_f32 y, gm_f32 sum) {
  gm_f32 of_y = gm_soft_minus_f32(sum, x);
  gm_f32 of_x = gm_soft_minus_f32(sum, of_y);
  return gm_soft_plus_f32(gm_soft_minus_f32(x, of_x), gm_soft_minus_f32(y, of_y));
}

/* Rounds a value that lies less than a step above or below `nearest`, and has its sign. */
GM_INLINE gm_f32 gm_soft_step_f32(gm_f32 nearest, gm_bool above, gm_bool below, int mode) {
  gm_impl_word_f32 bits = gm_bits_from_f32(nearest);
  gm_impl_word_f32 up = (0 - (bits >> (GM_IMPL_F32_BITS - 1))) | 1;
  if (mode == GM_RZ) return gm_f32_from_bits(bits - (gm_signbit_f32(nearest) ? above : below));
  return gm_f32_from_bits(bits + (mode == GM_RU && above   ? up
                                  : mode == GM_RD && below ? 0 - up
                                                           : 0));
}

GM_INLINE gm_f32 gm_soft_result_f32(gm_u64 bits) {
  return gm_f32_from_bits((gm_impl_word_f32)bits);
}

/* The distance from |x| to the number below it. Half of it is safe on both sides of x. */
GM_INLINE gm_f32 gm_soft_gap_f32(gm_f32 x) {
  return gm_soft_minus_f32(gm_abs_f32(x), gm_f32_from_bits(gm_impl_size_f32(x) - 1));
}

/* Of sum - x and sum - y one is exact, and the other's rounding cannot cross the operand that it is
 * compared with. Without flushing that holds at both ends of the range too. */
GM_INLINE gm_f32 gm_soft_add_f32(gm_f32 x, gm_f32 y, int mode) {
  gm_bool plain = gm_soft_is_ieee_f32() && (mode == GM_RN || !GM_IMPL_FINITE_MATH);
  x = gm_impl_hide_f32(x), y = gm_impl_hide_f32(y);
  gm_f32 sum = mode == GM_RD ? -gm_impl_hide_f32(-x - y) : gm_impl_hide_f32(x + y); /* for -0 */
  gm_bool operands = mode == GM_RN || (gm_soft_is_roomy_f32(x) && gm_soft_is_roomy_f32(y));
  if (!plain && !(operands && gm_soft_is_roomy_f32(sum))) {
    return gm_soft_result_f32(
        gm_soft_add(GM_SOFT_F32, gm_bits_from_f32(x), gm_bits_from_f32(y), mode));
  }
  if (mode == GM_RN) return sum;
  gm_f32 a = gm_impl_hide_f32(sum - x), b = gm_impl_hide_f32(sum - y);
  if (mode != GM_RZ) return gm_soft_step_f32(sum, (a < y) | (b < x), (a > y) | (b > x), mode);
  gm_f32 excess = gm_impl_hide_f32(a - y) + gm_impl_hide_f32(b - x);
  return gm_f32_from_bits(gm_bits_from_f32(sum) - ((gm_signbit_f32(sum) ? -excess : excess) > 0));
}

/* An error keeps its sign when it underflows. A flushed operand gives a product of 0 or NaN, so the
 * product alone needs the test. */
GM_INLINE gm_f32 gm_soft_mul_f32(gm_f32 x, gm_f32 y, int mode) {
  gm_bool plain = gm_soft_is_ieee_f32() && (mode == GM_RN || !GM_IMPL_FINITE_MATH);
  x = gm_impl_hide_f32(x), y = gm_impl_hide_f32(y);
  gm_f32 product = gm_impl_hide_f32(x * y);
  if (!plain && !gm_soft_is_roomy_f32(product)) {
    return gm_soft_result_f32(
        gm_soft_mul(GM_SOFT_F32, gm_bits_from_f32(x), gm_bits_from_f32(y), mode));
  }
  if (mode == GM_RN) return product;
  gm_f32 flip = mode == GM_RU || (mode == GM_RZ && gm_signbit_f32(product)) ? -1 : 1;
  gm_f32 error = gm_soft_fused_f32(flip * x, y, -flip * product);
  gm_bool past = gm_bits_from_f32(error) - GM_IMPL_F32_SIGN <= GM_IMPL_F32_INFINITY;
  return gm_soft_step_f32(product, past, past, mode);
}

/* The error of a fused multiply-add is the sum of two numbers, after Boldo and Muller (2011), and
 * rounding that sum keeps its sign. */
GM_INLINE gm_f32 gm_soft_fma_f32(gm_f32 x, gm_f32 y, gm_f32 z, int mode) {
  gm_f32 fused = gm_soft_fused_f32(x, y, z);
  if (mode == GM_RN && gm_soft_is_ieee_f32()) return fused;
  gm_f32 product = gm_soft_times_f32(x, y);
  if (gm_soft_is_roomy_f32(fused) && gm_soft_is_roomy_f32(product) && gm_soft_is_roomy_f32(z)) {
    if (mode == GM_RN) return fused;
    gm_f32 product_error = gm_soft_fused_f32(x, y, -product);
    gm_f32 low = gm_soft_plus_f32(z, product_error);
    gm_f32 high = gm_soft_plus_f32(product, low);
    gm_f32 error = gm_soft_minus_f32(high, fused);
    error = gm_soft_plus_f32(error, gm_soft_sum_error_f32(product, low, high));
    error = gm_soft_plus_f32(error, gm_soft_sum_error_f32(z, product_error, low));
    return gm_soft_step_f32(fused, error > 0, error < 0, mode);
  }
  return gm_soft_result_f32(gm_soft_fma(GM_SOFT_F32, gm_bits_from_f32(x), gm_bits_from_f32(y),
                                        gm_bits_from_f32(z), mode));
}

/* Flags can make `/` approximate, so its result q is only a candidate. It is the nearest number
 * when |x - q y| < |y| gap / 2, and that remainder is then exact. Else one correction is tried. */
GM_INLINE gm_f32 gm_soft_div_f32(gm_f32 x, gm_f32 y, int mode) {
  gm_f32 size = gm_abs_f32(y);
  gm_f32 dividend = gm_signbit_f32(y) ? gm_neg_f32(x) : x;
  gm_f32 quotient = gm_impl_hide_f32(dividend / size);
  gm_bool roomy = gm_soft_is_roomy_f32(x) && gm_soft_is_roomy_f32(y);
  for (int tries = 0; tries < 2 && roomy && gm_soft_is_roomy_f32(quotient); tries++) {
    gm_f32 rest = gm_soft_fused_f32(-quotient, size, dividend);
    if (gm_abs_f32(rest + rest) < gm_soft_times_f32(size, gm_soft_gap_f32(quotient))) {
      return gm_soft_step_f32(quotient, rest > 0, rest < 0, mode);
    }
    quotient = gm_soft_plus_f32(quotient, rest / size);
  }
  return gm_soft_result_f32(
      gm_soft_div(GM_SOFT_F32, gm_bits_from_f32(x), gm_bits_from_f32(y), mode));
}

/* Likewise s is the nearest root when |x - s s| < s gap, since both sides are multiples of gap^2.
 * So a C library's root is only a candidate too. */
GM_INLINE gm_f32 gm_soft_sqrt_f32(gm_f32 x, int mode) {
  if (gm_soft_is_roomy_f32(x) && !gm_signbit_f32(x)) {
    gm_f32 root = gm_impl_hide_f32(GM_IMPL_LIBM_F32(sqrt)(x));
    for (int tries = 0; tries < 2; tries++) {
      gm_f32 rest = gm_soft_fused_f32(-root, root, x);
      if (gm_abs_f32(rest) < gm_soft_times_f32(root, gm_soft_gap_f32(root))) {
        return gm_soft_step_f32(root, rest > 0, rest < 0, mode);
      }
      root = gm_soft_plus_f32(root, rest / (root + root));
    }
  }
  return gm_soft_result_f32(gm_soft_sqrt(GM_SOFT_F32, gm_bits_from_f32(x), mode));
}

/* x rounded to a whole number, or 0 for a NaN. A subnormal rounds as the least normal number does,
 * which no flush can touch. The host splits off the fraction, which is exact. */
GM_INLINE gm_f32 gm_soft_whole_f32(gm_f32 x, int mode) {
  if (gm_isnan_f32(x)) return 0;
  if (mode == GM_RZ) return x; /* the cast that follows truncates */
#if GM_ON_HIP
  if (mode == GM_RN) return gm_impl_hide_f32(GM_IMPL_LIBM_F32(rint)(x));
#endif
  if (gm_impl_size_f32(x) - 1 < GM_IMPL_F32_MIN_NORMAL) {
    x = gm_f32_from_bits(gm_bits_from_f32(x) | GM_IMPL_F32_MIN_NORMAL);
  }
#if GM_ON_HIP
  return gm_impl_hide_f32(mode == GM_RU ? GM_IMPL_LIBM_F32(ceil)(x) : GM_IMPL_LIBM_F32(floor)(x));
#else
  if (gm_impl_size_f32(x) >= gm_bits_from_f32((gm_f32)GM_IMPL_F32_MIN_NORMAL)) return x;
  gm_i64 whole = (gm_i64)x;
  gm_f32 rest = gm_soft_minus_f32(x, (gm_f32)whole);
  gm_f32 limit = mode == GM_RN ? (gm_f32)0.5 : 0;
  if (mode == GM_RN)
    limit = gm_f32_from_bits(gm_bits_from_f32(limit) - (whole & 1)); /* for a tie */
  return (gm_f32)(whole + (mode != GM_RD && rest > limit) - (mode != GM_RU && rest < -limit));
#endif
}
