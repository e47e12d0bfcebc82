/* The inverse circular and hyperbolic functions, and log1p, with C23 Annex G's special values.
 *
 * For z = x + iy, let A be the mean of the distances from z to 1 and to -1. Then
 *   asin z = atan2(x, sqrt(A^2 - x^2)) + i acosh A,
 * and acos, asinh and acosh are made of the same two parts (Hull, Fairgrieve and Tang, 1997). */

#include "algorithms_cf32.c"

/* sqrt(x) to an ULP, for a normal x. */
GM_INLINE gm_f32 gm_soft_plain_root_f32(gm_f32 x) {
  gm_f32 lacking = -(gm_f32)0, slope;
  gm_f32 rough = gm_soft_root_f32(x, &lacking, &slope);
  return gm_add_f32(rough, lacking);
}

/* Whether 1 counts for nothing beside z, or z is not finite. */
GM_INLINE gm_bool gm_soft_is_far_cf32(gm_cf32 z) {
  return gm_bits_from_f32(gm_soft_larger_cf32(z)) >= GM_IMPL_F32_SIGN / 8 * 5;
}

/* Both parts are products of those of sqrt(1 - z) and sqrt(1 + z), in which nothing cancels or
 * underflows too soon (Kahan, 1987). */
GM_OUTLINE gm_cf32 gm_soft_arc_edge_cf32(gm_f32 x, gm_f32 y) {
  gm_cf32 z = gm_make_cf32(x, y);
  if (gm_soft_is_zero_f32(x) && gm_isnan_f32(y)) return gm_make_cf32(1, y);
  if (gm_soft_is_far_cf32(z)) {
    return gm_make_cf32(y, gm_add_f32(gm_soft_log_size_edge_cf32(z), GM_SOFT_LN2_HI_F32));
  }
  gm_cf32 below = gm_soft_sqrt_edge_cf32(gm_make_cf32(gm_sub_f32(1, x), y));
  gm_cf32 above = gm_soft_sqrt_edge_cf32(gm_make_cf32(gm_add_f32(1, x), y));
  gm_f32 stretch = gm_soft_two_products_f32(below.im, above.re, below.re, above.im, 1);
  return gm_make_cf32(gm_soft_two_products_f32(below.re, above.re, below.im, above.im, 1),
                      gm_asinh_f32(stretch));
}

/* sqrt(A^2 - x^2) + i acosh A. A distance less its horizontal part is y^2 over their sum, which
 * gives A - 1 and A - x without cancellation. */
GM_INLINE gm_cf32 gm_soft_arc_cf32(gm_cf32 z) {
  gm_f32 x = gm_abs_f32(z.re), y = gm_abs_f32(z.im);
  if (!gm_soft_is_central_f32(y, 1) || gm_soft_is_far_cf32(z)) return gm_soft_arc_edge_cf32(x, y);
  gm_f32 square = gm_mul_f32(y, y);
  gm_f32 left = gm_add_f32(x, 1), right = gm_abs_f32(gm_sub_f32(x, 1));
  gm_f32 to_left = gm_soft_plain_root_f32(gm_fma_f32(left, left, square));
  gm_f32 to_right = gm_soft_plain_root_f32(gm_fma_f32(right, right, square));
  left = gm_add_f32(left, to_left);
  right = gm_add_f32(right, to_right);
  gm_f32 spare = gm_soft_quotient_f32(square, left, gm_impl_inverse_f32(left));
  gm_f32 lesser =
      gm_add_f32(spare, gm_soft_quotient_f32(square, right, gm_impl_inverse_f32(right)));
  gm_f32 greater = gm_add_f32(spare, right);
  gm_f32 past_one = gm_mul_f32(x < 1 ? lesser : greater, (gm_f32)0.5);
  gm_f32 past_x = gm_mul_f32(x < 1 ? greater : lesser, (gm_f32)0.5);
  gm_f32 stretch = gm_soft_plain_root_f32(gm_mul_f32(past_one, gm_add_f32(past_one, 2)));
  return gm_make_cf32(gm_soft_plain_root_f32(gm_mul_f32(past_x, gm_fma_f32(x, 2, past_x))),
                      gm_log1p_f32(gm_add_f32(past_one, stretch)));
}

/* For z in the first quadrant, where |1 - z|^2 would underflow or overflow. */
GM_OUTLINE gm_cf32 gm_soft_atanh_edge_cf32(gm_cf32 z) {
  const gm_f32 right_angle = (gm_f32)1.5707963267948966;
  if (gm_soft_isinf_cf32(z)) return gm_make_cf32(0, gm_isnan_f32(z.im) ? z.im : right_angle);
  if (!gm_soft_isfinite_cf32(z)) {
    return gm_make_cf32(gm_soft_is_zero_f32(z.re) ? 0 : gm_nan_f32(), gm_nan_f32());
  }
  if (gm_soft_larger_cf32(z) < 2) { /* so x is 1 */
    if (gm_soft_is_zero_f32(z.im)) return gm_make_cf32(GM_SOFT_INF_F32, 0);
    return gm_make_cf32(gm_sub_f32(GM_SOFT_LN2_HI_F32, gm_log_f32(z.im)) / 2, right_angle / 2);
  }
  int shift;
  gm_f32 norm = gm_soft_cross_f32(z.re, z.re, z.im, z.im, &shift);
  return gm_make_cf32(gm_soft_scaled_product_f32(z.re, gm_rcp_f32(norm), -shift), right_angle);
}

/* log1p(4x / |1 - z|^2) / 4 + i atan2(2y, 1 - |z|^2) / 2. Where the second argument cancels, the
 * first is far larger than its error. */
GM_INLINE gm_cf32 gm_soft_atanh_cf32(gm_cf32 z) {
  gm_f32 x = gm_abs_f32(z.re), y = gm_abs_f32(z.im);
  gm_f32 rest = gm_sub_f32(1, x), square = gm_mul_f32(y, y);
  gm_f32 norm = gm_fma_f32(rest, rest, square);
  gm_cf32 w;
  if (gm_soft_is_central_f32(norm, 2)) {
    gm_f32 ratio = gm_soft_quotient_f32(gm_mul_f32(x, 4), norm, gm_impl_inverse_f32(norm));
    gm_f32 angle = gm_atan2_f32(gm_add_f32(y, y), gm_fma_f32(rest, gm_add_f32(1, x), -square));
    w = gm_make_cf32(gm_mul_f32(gm_log1p_f32(ratio), (gm_f32)0.25), gm_mul_f32(angle, (gm_f32)0.5));
  } else {
    w = gm_soft_atanh_edge_cf32(gm_make_cf32(x, y));
  }
  return gm_make_cf32(gm_copysign_f32(w.re, z.re), gm_copysign_f32(w.im, z.im));
}

/* log|1 + z| = log1p(2x + x^2 + y^2) / 2. The five exact terms, scaled clear of underflow, are
 * summed in three times the precision (Ogita, Rump and Oishi, 2005). Elsewhere 1 + x is exact or
 * large. */
GM_OUTLINE gm_f32 gm_soft_log1p_size_edge_cf32(gm_cf32 z) {
  if (!gm_lt_f32(gm_soft_larger_cf32(z), 4) || z.re <= (gm_f32)-0.5) {
    return gm_soft_log_size_edge_cf32(gm_make_cf32(gm_add_f32(1, z.re), z.im));
  }
  if (gm_soft_is_zero_f32(z.im)) return gm_log1p_f32(z.re);
  const gm_f32 lift = (gm_f32)((gm_u64)1 << 60);
  gm_cf32 w = gm_soft_times_cf32(z, lift);
  gm_f32 xx = gm_mul_f32(w.re, w.re), yy = gm_mul_f32(w.im, w.im);
  gm_f32 terms[] = {gm_mul_f32(w.re, 2 * lift), yy, xx, gm_fma_f32(w.im, w.im, -yy),
                    gm_fma_f32(w.re, w.re, -xx)};
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 1; i < 5; i++) {
      gm_f32 lost = 0;
      terms[i] = gm_soft_tracked_sum_f32(terms[i - 1], terms[i], &lost);
      terms[i - 1] = lost;
    }
  }
  gm_f32 sum = terms[0];
  for (int i = 1; i < 5; i++) sum = gm_add_f32(sum, terms[i]);
  return gm_mul_f32(gm_log1p_f32(gm_mul_f32(sum, 1 / (lift * lift))), (gm_f32)0.5);
}

/* As log|z| does it, with what 1 + x has lost. */
GM_INLINE gm_cf32 gm_soft_log1p_cf32(gm_cf32 z) {
  gm_f32 lost = 0, lacking;
  gm_cf32 w = gm_make_cf32(gm_soft_tracked_sum_f32(1, z.re, &lost), z.im);
  gm_f32 norm = gm_soft_norm_cf32(w, &lacking);
  gm_bool cancels = gm_abs_f32(gm_sub_f32(norm, 1)) < (gm_f32)1 / 65536;
  if (!gm_soft_is_moderate_cf32(w) || cancels) {
    return gm_make_cf32(gm_soft_log1p_size_edge_cf32(z), gm_arg_cf32(w));
  }
  lacking = gm_fma_f32(gm_add_f32(w.re, w.re), lost, lacking);
  gm_f32 twice = gm_fma_f32(lacking, gm_impl_inverse_f32(norm), gm_log_f32(norm));
  return gm_make_cf32(gm_mul_f32(twice, (gm_f32)0.5), gm_arg_cf32(w));
}

/* e^z - 1, with the real part as expm1(x) cos y - (1 - cos y). *cancels tells whether these two
 * terms are so close that this has lost more than a bit. */
GM_INLINE gm_cf32 gm_soft_rough_expm1_cf32(gm_cf32 z, gm_bool *cancels) {
  *cancels = 0;
  if (gm_soft_is_zero_f32(z.im)) return gm_make_cf32(gm_expm1_f32(z.re), z.im);
  if (!gm_lt_f32(gm_abs_f32(z.re), 80)) {
    gm_cf32 power = gm_soft_exp_edge_cf32(z);
    return gm_make_cf32(gm_sub_f32(power.re, 1), power.im);
  }
  gm_cf32 turn = gm_soft_turn_cf32(z.im);
  gm_f32 growth = gm_expm1_f32(z.re), power = gm_exp_f32(z.re);
  gm_f32 im = gm_mul_f32(power, turn.im);
  if (!gm_gt_f32(turn.re, (gm_f32)0.5)) {
    gm_f32 re = gm_fma_f32(power, turn.re, -1);
    *cancels = gm_gt_f32(z.re, 0) && gm_lt_f32(gm_abs_f32(re), (gm_f32)0.625);
    return gm_make_cf32(re, im);
  }
  gm_f32 fall = gm_mul_f32(turn.im, gm_div_f32(turn.im, gm_add_f32(1, turn.re)));
  gm_f32 re = gm_fma_f32(growth, turn.re, gm_neg_f32(fall));
  *cancels = gm_gt_f32(z.re, 0) && re > (gm_f32)-0.875 * fall && re <= 2 * fall;
  return gm_make_cf32(gm_soft_is_zero_f32(re) ? gm_neg_f32(0) : re, im);
}
