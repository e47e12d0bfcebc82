/* e^x cos y - 1 near the curve on which it is 0, to 3 ULP. There x and cos y are positive.
 *
 * Both ways halve the arguments until a short series serves, and double them back, so they need no
 * digits of pi. Two doubles settle all but the cases that lose 30 bits. The rest take up to 1,500
 * bits of fixed point: a double's cosine is above 2^-62, and by the number of pairs of doubles none
 * should lose more than 120 bits. */

#include <gpumath/complex.h>

#include <gpumath/detail/complex_twofold.h>

#define GM_SOFT_MOST_LIMBS 47

/* A number from 0 to 2. Limb i has the weight 2^(-32 i), and `count` limbs are in use. */
typedef struct {
  gm_u32 limb[GM_SOFT_MOST_LIMBS];
} gm_soft_fixed;

/* x 2^-shift, which is below 1. */
GM_INLINE void gm_soft_fixed_set(gm_soft_fixed *to, double x, int shift, int count) {
  int exponent;
  gm_u64 digits = (gm_u64)(gm_frexp_f64(x, &exponent) * 9007199254740992.0);
  for (int i = 0; i < count; i++) {
    int up = 32 * i + exponent - 53 - shift;
    to->limb[i] = up <= -64 || up >= 32 ? 0 : (gm_u32)(up < 0 ? digits >> -up : digits << up);
  }
}

/* *x times *y over a divisor, cut off. The two may be one. */
GM_OUTLINE void gm_soft_fixed_scale(gm_soft_fixed *x, const gm_soft_fixed *y, gm_u32 divisor,
                                    int count) {
  gm_u64 carry = 0;
  for (int k = count; k >= 0; k--) { /* no later column reads limb k */
    gm_u64 low = carry & 0xFFFFFFFFu, high = carry >> 32;
    for (int i = k == count; i <= k - (k == count); i++) {
      gm_u64 product = (gm_u64)x->limb[i] * y->limb[k - i];
      low += product & 0xFFFFFFFFu;
      high += product >> 32;
    }
    if (k < count) x->limb[k] = (gm_u32)low;
    carry = high + (low >> 32);
  }
  for (int i = 0; i < count && divisor > 1; i++) {
    gm_u64 dividend = carry << 32 | x->limb[i];
    x->limb[i] = (gm_u32)(dividend / divisor);
    carry = dividend % divisor;
  }
}

/* *x becomes |times * *x - *y|, where no y stands for 1. Returns whether that flipped the sign. */
GM_OUTLINE gm_bool gm_soft_fixed_distance(gm_soft_fixed *x, int times, const gm_soft_fixed *y,
                                          int count) {
  gm_bool negative = 0;
  for (int pass = 0; pass <= (int)negative; pass++) {
    gm_i64 carry = 0;
    for (int i = count - 1; i >= 0; i--) {
      gm_i64 own = x->limb[i], other = y ? y->limb[i] : (gm_u32)!i;
      carry += pass ? -own : times * own - other;
      x->limb[i] = (gm_u32)carry;
      carry >>= 32;
    }
    negative = negative || carry < 0;
  }
  return negative;
}

/* e^-x, or with `waves` |cos x|, for x from 2^-128. */
GM_OUTLINE void gm_soft_fixed_series(gm_soft_fixed *sum, double x, gm_bool waves, int count) {
  const int halvings = gm_max_i32(gm_ilogb_f64(x) + 17, 0);
  gm_soft_fixed t;
  gm_soft_fixed_set(&t, x, halvings, count);
  if (waves) gm_soft_fixed_scale(&t, &t, 1, count);
  gm_soft_fixed_set(sum, 0, 0, count);
  for (gm_u32 n = (gm_u32)(waves ? count : 2 * count); n > 0; n--) {
    gm_soft_fixed_scale(sum, &t, waves ? (2 * n - 1) * 2 * n : n, count);
    gm_soft_fixed_distance(sum, 1, 0, count);
  }
  for (int i = 0; i < halvings; i++) {
    gm_soft_fixed_scale(sum, sum, 1, count);
    if (waves) gm_soft_fixed_distance(sum, 2, 0, count);
  }
}

/* e^x (cos y - e^-x). Each doubling of the angle costs the cosine a bit. */
GM_INLINE double gm_soft_level_in_fixed_point(double x, double y) {
  const int count = 15 + gm_max_i32(gm_ilogb_f64(y), 0) / 32;
  gm_soft_fixed wave, decay;
  gm_soft_fixed_series(&wave, y, 1, count);
  gm_soft_fixed_series(&decay, x, 0, count);
  gm_bool negative = gm_soft_fixed_distance(&wave, 1, &decay, count);
  double size = 0;
  /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): `count` is at least 15 */
  for (int i = 14; i >= 0; i--) size = gm_fma_f64(size, 1 / 4294967296.0, wave.limb[i]);
  return gm_mul_f64(negative ? -size : size, gm_exp_f64(x));
}

/* t + t^2 / second + t^3 rest, with a last term so small that a double does for it. */
GM_INLINE gm_soft_twofold gm_soft_twofold_series(gm_soft_twofold t, double second, double rest) {
  gm_soft_twofold square = gm_soft_twofold_mul(t, t);
  gm_soft_twofold last = gm_soft_twofold_of(gm_mul_f64(gm_mul_f64(square.hi, t.hi), rest));
  return gm_soft_twofold_add(
      t, gm_soft_twofold_add(gm_soft_twofold_div(square, gm_soft_twofold_of(second)), last));
}

/* t (a + b t), for powers of two a and b. */
GM_INLINE gm_soft_twofold gm_soft_twofold_doubled(gm_soft_twofold t, double a, double b) {
  gm_soft_twofold scaled = {gm_mul_f64(t.hi, b), gm_mul_f64(t.lo, b)};
  return gm_soft_twofold_mul(t, gm_soft_twofold_add(gm_soft_twofold_of(a), scaled));
}

GM_OUTLINE double gm_soft_level(double x, double y) {
  y = gm_abs_f64(y);
  if (y < 1 / 18014398509481984.0) { /* x - y^2 / 2 is 0, or far above the next term */
    const double lift = 18446744073709551616.0;
    double first = gm_fma_f64(gm_mul_f64(y, -lift / 2), y, gm_mul_f64(x, lift));
    double next = gm_div_f64(gm_mul_f64(gm_mul_f64(x, lift), x), 3);
    double level = gm_mul_f64(gm_sub_f64(first, next), 1 / lift);
    return gm_impl_size_f64(level) || first > 0 ? level : gm_neg_f64(0);
  }
  if (y > 1024) return gm_soft_level_in_fixed_point(x, y);

  /* growth = e^x - 1 and chord = 2 - 2 cos y, each within 2^-90 of itself or of y^2. */
  int steps = gm_max_i32(gm_ilogb_f64(x) + 20, 0);
  double t = gm_ldexp_f64(x, -steps);
  gm_soft_twofold growth = gm_soft_twofold_series(
      gm_soft_twofold_of(t), 2, gm_fma_f64(gm_fma_f64(t, 1.0 / 120, 1.0 / 24), t, 1.0 / 6));
  while (steps--) growth = gm_soft_twofold_doubled(growth, 2, 1);
  steps = gm_max_i32(gm_ilogb_f64(y) + 10, 0);
  gm_soft_twofold chord = gm_soft_twofold_of(gm_ldexp_f64(y, -steps));
  chord = gm_soft_twofold_mul(chord, chord);
  t = chord.hi;
  chord = gm_soft_twofold_series(
      chord, -12, gm_fma_f64(gm_fma_f64(t, 1.0 / 1814400, -1.0 / 20160), t, 1.0 / 360));
  while (steps--) chord = gm_soft_twofold_doubled(chord, 4, -1);

  gm_soft_twofold fall = {gm_mul_f64(chord.hi, -0.5), gm_mul_f64(chord.lo, -0.5)};
  gm_soft_twofold level = gm_soft_twofold_add(
      gm_soft_twofold_mul(growth, gm_soft_twofold_add(gm_soft_twofold_of(1), fall)), fall);
  double doubt = gm_mul_f64(gm_fma_f64(y * y, growth.hi + 1, growth.hi), 1 / 1073741824.0);
  return gm_abs_f64(level.hi) > doubt ? level.hi : gm_soft_level_in_fixed_point(x, y);
}

/* The same for the parts of a cf32. Doubles mostly have the digits to spare. */
GM_OUTLINE float gm_soft_level_of_floats(float re, float im) {
  double x = gm_f64_from_f32(re), y = gm_f64_from_f32(im);
  double growth = gm_expm1_f64(x), half = gm_sin_f64(y / 2);
  double level = gm_fma_f64(-2 * half * half, growth + 1, growth);
  return gm_f32_from_f64(gm_abs_f64(level) > growth / 4194304 ? level : gm_soft_level(x, y));
}
