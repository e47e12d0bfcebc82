/* Conversions to and from floats of up to 16 bits, in 32-bit integers, so that no flag matters.
 * The format and the mode are constants, and fold away. */
#pragma once
#include <gpumath/bits.h>

/* What a format keeps bits for, beside its finite numbers. */
#define GM_SOFT_WITH_IEEE 0  /* infinities and NaNs */
#define GM_SOFT_WITH_NAN 1   /* a NaN of each sign, with all other bits set */
#define GM_SOFT_WITH_FNUZ 2  /* one NaN, in the place of -0 */
#define GM_SOFT_WITH_NONE 3  /* nothing */
#define GM_SOFT_WITH_SCALE 4 /* one NaN; it has no sign, no zero and no fraction */

#define GM_SOFT_RS 4 /* the stochastic mode, after the four others */

typedef struct {
  int bits, precision, bias, specials;
} gm_soft_small;

GM_INLINE gm_soft_small gm_soft_small_of(int bits, int precision, int bias, int specials) {
  gm_soft_small f = {bits, precision, bias, specials};
  return f;
}

GM_INLINE gm_u32 gm_soft_small_sign(gm_soft_small f) {
  return f.specials == GM_SOFT_WITH_SCALE ? 0 : 1u << (f.bits - 1);
}

/* All bits but the sign. */
GM_INLINE gm_u32 gm_soft_small_ones(gm_soft_small f) {
  return (1u << f.bits) - 1 - gm_soft_small_sign(f);
}

/* The first magnitude past the finite ones. */
GM_INLINE gm_u32 gm_soft_small_end(gm_soft_small f) {
  if (f.specials == GM_SOFT_WITH_IEEE) return gm_soft_small_sign(f) - (1u << (f.precision - 1));
  gm_bool all_finite = f.specials == GM_SOFT_WITH_FNUZ || f.specials == GM_SOFT_WITH_NONE;
  return gm_soft_small_ones(f) + all_finite;
}

/* digits / 2^shift as a whole number. `odd` tells whether a tie goes up. */
GM_INLINE gm_u32 gm_soft_small_round(gm_u32 digits, int shift, gm_bool odd, gm_bool outward,
                                     int mode, gm_u32 random) {
  if (mode == GM_SOFT_RS) {
    return (gm_u32)((((gm_u64)digits << 32 >> (shift < 63 ? shift : 63)) + random) >> 32);
  }
  if (shift > 31) shift = 31;
  gm_u32 below = (1u << shift) - 1;
  gm_u32 carry = mode == GM_RN ? (below >> 1) + ((digits >> shift | odd) & 1) : outward ? below : 0;
  return (digits + carry) >> shift;
}

/* Rounds `word`, a float of 32 bits with `fraction` of them after the point. */
GM_INLINE gm_u32 gm_soft_small_narrow(gm_soft_small f, gm_u32 word, int fraction, int mode,
                                      gm_bool saturates, gm_u32 random) {
  const int bias = (1 << (30 - fraction)) - 1;
  const gm_u32 infinity = 0x7FFFFFFFu >> fraction << fraction;
  const gm_bool is_scale = f.specials == GM_SOFT_WITH_SCALE;
  gm_u32 size = word & 0x7FFFFFFFu;
  gm_bool negative = word != size;
  gm_bool outward = mode == GM_RN || mode == GM_SOFT_RS || mode == (negative ? GM_RD : GM_RU);

  /* With the new bias, a carry out of the fraction steps the exponent, from subnormals too. */
  int least = bias + 1 - f.bias;
  int binade = (int)(size >> fraction);
  binade = binade < 1 ? 1 : binade > least ? least : binade;
  gm_u32 digits = size - ((gm_u32)(binade - 1) << fraction);
  int shift = fraction + 1 - f.precision + least - binade;
  if (is_scale) { /* its least number lies where a subnormal one would */
    const gm_u32 unit = 1u << fraction;
    gm_bool truncates = least == 1 && (mode == GM_RZ || mode == GM_RD); /* so its field is right */
    if (!truncates && size < (gm_u32)least << fraction) {
      digits = least > 1 ? size - ((gm_u32)(least - 1) << fraction) : 2 * size - unit;
      if (digits >= unit) digits = 0;
    }
    shift = fraction;
  }
  gm_u32 code = gm_soft_small_round(digits, shift, is_scale, outward, mode, random);

  gm_bool stays = saturates || f.specials == GM_SOFT_WITH_NONE || (!outward && size < infinity);
  gm_u32 most = gm_soft_small_end(f) - stays;
  if (code > most) code = most;
  if (is_scale && (negative || !size)) code = saturates ? 0 : gm_soft_small_ones(f);
  if (negative && (code || f.specials != GM_SOFT_WITH_FNUZ)) code |= gm_soft_small_sign(f);
  return size > infinity ? gm_soft_small_ones(f) + (f.specials == GM_SOFT_WITH_FNUZ) : code;
}

GM_INLINE gm_u32 gm_soft_small_from_f32(gm_soft_small f, float x, int mode, gm_bool saturates) {
  return gm_soft_small_narrow(f, gm_bits_from_f32(x), 23, mode, saturates, 0);
}

/* The high word has digits enough, if its last bit also tells of the low word. */
GM_INLINE gm_u32 gm_soft_small_from_f64(gm_soft_small f, double x, int mode, gm_bool saturates) {
  gm_u64 bits = gm_bits_from_f64(x);
  return gm_soft_small_narrow(f, (gm_u32)(bits >> 32) | ((gm_u32)bits != 0), 20, mode, saturates,
                              0);
}

GM_INLINE float gm_soft_small_widen(gm_soft_small f, gm_u32 code) {
  const int fraction = f.precision - 1;
  const gm_u32 end = gm_soft_small_end(f);
  gm_u32 size = code & gm_soft_small_ones(f);
  gm_u32 wide = (size << (23 - fraction)) + ((gm_u32)(127 - f.bias) << 23);
  if (f.specials == GM_SOFT_WITH_SCALE) {
    if (!wide) wide = 0x00400000u;
  } else if (!(size >> fraction)) {
    float least = gm_f32_from_bits((gm_u32)(128 - f.bias - fraction) << 23);
    wide = gm_bits_from_f32((float)size * least);
  }
  if (f.specials == GM_SOFT_WITH_FNUZ ? code == end : size >= end) {
    wide = f.specials == GM_SOFT_WITH_IEEE && size == end ? 0x7F800000u : 0x7FC00000u;
  }
  return gm_f32_from_bits(wide | (code & gm_soft_small_sign(f)) << (32 - f.bits));
}

/* The bits of an f32 times 2^-k, for a result below 2^17. Any below 2^-126 may come out as 0. */
GM_INLINE gm_u32 gm_soft_small_scaled(gm_u32 word, int k) {
  gm_u32 size = word & 0x7FFFFFFFu;
  int field = (int)(size >> 23);
  gm_u32 normal = field ? size : gm_bits_from_f32((float)size);
  int left = (int)(normal >> 23) - k - (field ? 0 : 149);
  return (word ^ size) | (size && left > 0 ? (normal & 0x7FFFFFu) | (gm_u32)left << 23 : 0);
}

/* The e8m0 of a block whose largest size has these bits. */
GM_INLINE gm_u32 gm_soft_small_block_scale(gm_soft_small f, gm_u32 largest) {
  int top = (int)((gm_soft_small_end(f) - 1) >> (f.precision - 1)) - f.bias;
  int field = (int)(largest >> 23);
  return field == 0xFF ? 0xFFu : (gm_u32)(field > top ? field - top : 0);
}

/* AMD's conversion takes a NaN, but past the largest number it depends on a mode register. */
#if GM_HAS_AMD_FP8 || GM_HAS_AMD_FNUZ
GM_INLINE float gm_impl_amd_limited(float x, float most) {
  return gm_isnan_f32(x) ? x : __builtin_amdgcn_fmed3f(x, -most, most);
}
#endif
