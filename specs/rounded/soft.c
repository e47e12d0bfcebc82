/* IEEE 754 arithmetic in integers, for any binary format of up to 64 bits.
 *
 * No flag and no floating-point mode can change these results, so this is where the faster code
 * goes whenever it is unsure: near overflow and underflow, and for zeros, infinities and NaNs.
 * Each operation finds at least two more digits than the format has, sets the last if anything
 * was left over, and rounds once. */

#include "../bits/layout.c"

typedef struct {
  int bits;
  int precision;
} gm_soft_format;

GM_INLINE gm_soft_format gm_soft_layout(int bits, int precision) {
  gm_soft_format f = {bits, precision};
  return f;
}

#define GM_SOFT_F32 gm_soft_layout(GM_IMPL_F32_BITS, GM_IMPL_F32_PRECISION)
#define GM_SOFT_F64 gm_soft_layout(GM_IMPL_F64_BITS, GM_IMPL_F64_PRECISION)

GM_INLINE gm_u64 gm_soft_sign(gm_soft_format f, gm_bool negative) {
  return (gm_u64)negative << (f.bits - 1);
}

GM_INLINE gm_u64 gm_soft_min_normal(gm_soft_format f) { return (gm_u64)1 << (f.precision - 1); }
GM_INLINE gm_u64 gm_soft_inf(gm_soft_format f) {
  return gm_soft_sign(f, 1) - gm_soft_min_normal(f);
}
GM_INLINE gm_u64 gm_soft_nan(gm_soft_format f) {
  return gm_soft_inf(f) | gm_soft_min_normal(f) >> 1;
}

/* The exponent of the smallest subnormal. */
GM_INLINE int gm_soft_least_exponent(gm_soft_format f) {
  return 3 - (1 << (f.bits - f.precision - 1)) - f.precision;
}

/* x is not 0. */
GM_INLINE int gm_soft_leading_zeros(gm_u64 x) {
#if GM_ON_CUDA
  return __clzll((long long)x);
#elif GM_MSVC
  int count = 0;
  for (; !(x >> 63); x <<= 1) count++;
  return count;
#else
  return __builtin_clzll(x);
#endif
}

/* Whether a directed mode takes an inexact value away from zero. */
GM_INLINE gm_bool gm_soft_outward(gm_bool negative, int mode) {
  return mode == (negative ? GM_RD : GM_RU);
}

/* The bits of digits * 2^exponent, rounded. */
GM_INLINE gm_u64 gm_soft_round(gm_soft_format f, gm_bool negative, gm_u64 digits, int exponent,
                               int mode) {
  const gm_u64 half = (gm_u64)1 << 63;
  if (!digits) return gm_soft_sign(f, negative);
  int spare = gm_soft_leading_zeros(digits);
  int dropped = 64 - f.precision;
  int binade = exponent - spare + dropped - gm_soft_least_exponent(f);
  digits <<= spare;
  if (binade < 0) {
    dropped -= binade;
    binade = 0;
  }
  gm_u64 kept = dropped < 64 ? digits >> dropped : 0;
  gm_u64 rest = dropped <= 64 ? digits << (64 - dropped) : 1;
  gm_bool outward = gm_soft_outward(negative, mode);
  kept += mode == GM_RN ? rest > half - (kept & 1) : rest && outward;

  /* The hidden bit of `kept`, and a carry out of it, add to the exponent field. */
  int top = (1 << (f.bits - f.precision)) - 1;
  gm_u64 size = ((gm_u64)(binade < top ? binade : top) << (f.precision - 1)) + kept;
  if (size >= gm_soft_inf(f)) size = gm_soft_inf(f) - !(mode == GM_RN || outward);
  return gm_soft_sign(f, negative) | size;
}

/* A finite number is digits * 2^exponent, with bit 62 of `digits` the highest that is set. */
typedef struct {
  gm_u64 digits;
  int exponent;
  gm_bool negative, is_zero, is_inf, is_nan;
} gm_soft_number;

GM_INLINE gm_soft_number gm_soft_unpack(gm_soft_format f, gm_u64 bits) {
  gm_u64 size = bits & ~gm_soft_sign(f, 1);
  int field = (int)(size >> (f.precision - 1));
  int binade = field ? field - 1 : 0;
  gm_u64 digits = size - ((gm_u64)binade << (f.precision - 1));
  int shift = gm_soft_leading_zeros(digits | 1) - 1;
  gm_soft_number number;
  number.digits = digits << shift;
  number.exponent = gm_soft_least_exponent(f) + binade - shift;
  number.negative = size != bits;
  number.is_zero = size == 0;
  number.is_inf = size == gm_soft_inf(f);
  number.is_nan = size > gm_soft_inf(f);
  return number;
}

GM_INLINE gm_u64 gm_soft_convert(gm_soft_format to, gm_soft_format from, gm_u64 bits, int mode) {
  gm_soft_number x = gm_soft_unpack(from, bits);
  if (x.is_nan) return gm_soft_nan(to);
  if (x.is_inf) return gm_soft_sign(to, x.negative) | gm_soft_inf(to);
  return gm_soft_round(to, x.negative, x.digits, x.exponent, mode);
}

typedef struct {
  gm_u64 hi, lo;
} gm_soft_wide;

GM_INLINE gm_soft_wide gm_soft_product(gm_u64 x, gm_u64 y) {
  const gm_u64 low = 0xFFFFFFFFu;
  gm_u64 first = (x >> 32) * (y & low) + ((x & low) * (y & low) >> 32);
  gm_u64 second = (x & low) * (y >> 32) + (first & low);
  gm_soft_wide product = {(x >> 32) * (y >> 32) + (first >> 32) + (second >> 32), x * y};
  return product;
}

/* x >> count, with the last bit set if any that was shifted out is. */
GM_INLINE gm_soft_wide gm_soft_shift_down(gm_soft_wide x, int count) {
  while (count > 0 && (x.hi || x.lo > 1)) {
    int step = count < 63 ? count : 63;
    x.lo = x.hi << (64 - step) | x.lo >> step | (gm_u64)(x.lo << (64 - step) != 0);
    x.hi >>= step;
    count -= step;
  }
  return x;
}

GM_INLINE gm_soft_wide gm_soft_negate(gm_soft_wide x) {
  gm_soft_wide negated = {~x.hi + (x.lo == 0), 0 - x.lo};
  return negated;
}

/* x * y + z for finite numbers, of which x and y are not 0. Both terms end in at least 20 zero
 * bits, so the one that is shifted loses bits only when it is too small for the sum to cancel. */
GM_INLINE gm_u64 gm_soft_fma_finite(gm_soft_format f, gm_soft_number x, gm_soft_number y,
                                    gm_soft_number z, int mode) {
  gm_bool negative = x.negative != y.negative;
  gm_soft_wide sum = gm_soft_product(x.digits, y.digits);
  gm_soft_wide addend = {z.digits >> 1, 0};
  int exponent = x.exponent + y.exponent;
  int lead = z.is_zero ? 0 : z.exponent - 63 - exponent;
  sum = gm_soft_shift_down(sum, lead);
  addend = gm_soft_shift_down(addend, -lead);
  if (lead > 0) exponent += lead;

  if (negative != z.negative) addend = gm_soft_negate(addend);
  sum.lo += addend.lo;
  sum.hi += addend.hi + (sum.lo < addend.lo);
  if (sum.hi >> 63) {
    sum = gm_soft_negate(sum);
    negative = !negative;
  }
  if (!sum.hi && !sum.lo) return gm_soft_sign(f, mode == GM_RD);
  int excess = sum.hi ? 64 - gm_soft_leading_zeros(sum.hi) : 0;
  return gm_soft_round(f, negative, gm_soft_shift_down(sum, excess).lo, exponent + excess, mode);
}

GM_OUTLINE gm_u64 gm_soft_fma(gm_soft_format f, gm_u64 a, gm_u64 b, gm_u64 c, int mode) {
  gm_soft_number x = gm_soft_unpack(f, a);
  gm_soft_number y = gm_soft_unpack(f, b);
  gm_soft_number z = gm_soft_unpack(f, c);
  gm_bool negative = x.negative != y.negative;
  gm_bool opposed = negative != z.negative;
  if (x.is_nan || y.is_nan || z.is_nan) return gm_soft_nan(f);
  if (x.is_inf || y.is_inf) {
    if (x.is_zero || y.is_zero || (z.is_inf && opposed)) return gm_soft_nan(f);
    return gm_soft_sign(f, negative) | gm_soft_inf(f);
  }
  if (!z.is_inf && !x.is_zero && !y.is_zero) return gm_soft_fma_finite(f, x, y, z, mode);
  return z.is_zero && opposed ? gm_soft_sign(f, mode == GM_RD) : c;
}

GM_INLINE gm_u64 gm_soft_add(gm_soft_format f, gm_u64 a, gm_u64 b, int mode) {
  return gm_soft_fma(f, a, gm_soft_round(f, 0, 1, 0, GM_RN), b, mode);
}

/* Adding a zero of the product's own sign changes nothing in any mode. */
GM_INLINE gm_u64 gm_soft_mul(gm_soft_format f, gm_u64 a, gm_u64 b, int mode) {
  return gm_soft_fma(f, a, b, (a ^ b) & gm_soft_sign(f, 1), mode);
}

/* Long division, one binary digit a step. */
GM_OUTLINE gm_u64 gm_soft_div(gm_soft_format f, gm_u64 a, gm_u64 b, int mode) {
  gm_soft_number x = gm_soft_unpack(f, a);
  gm_soft_number y = gm_soft_unpack(f, b);
  gm_bool negative = x.negative != y.negative;
  if (x.is_nan || y.is_nan || (x.is_inf && y.is_inf) || (x.is_zero && y.is_zero)) {
    return gm_soft_nan(f);
  }
  if (x.is_inf || y.is_zero) return gm_soft_sign(f, negative) | gm_soft_inf(f);
  if (x.is_zero || y.is_inf) return gm_soft_sign(f, negative);

  int steps = f.precision + 3;
  gm_u64 quotient = 0;
  gm_u64 rest = x.digits;
  for (int step = 0; step < steps; step++) {
    gm_bool fits = rest >= y.digits;
    quotient = quotient << 1 | fits;
    rest = (fits ? rest - y.digits : rest) << 1;
  }
  int exponent = x.exponent - y.exponent - (steps - 1);
  return gm_soft_round(f, negative, quotient | (rest != 0), exponent, mode);
}

/* One digit of the root for every two of the argument: (2r + 1)^2 - (2r)^2 = 4r + 1. */
GM_OUTLINE gm_u64 gm_soft_sqrt(gm_soft_format f, gm_u64 a, int mode) {
  gm_soft_number x = gm_soft_unpack(f, a);
  if (x.is_nan || (x.negative && !x.is_zero)) return gm_soft_nan(f);
  if (x.is_zero || x.is_inf) return a;

  int odd = x.exponent % 2 != 0;
  int steps = f.precision + 3;
  gm_u64 digits = x.digits << odd;
  gm_u64 root = 0;
  gm_u64 rest = 0;
  for (int step = 0; step < steps; step++, digits <<= 2) {
    gm_u64 trial = root << 2 | 1;
    rest = rest << 2 | digits >> 62;
    root = root << 1 | (rest >= trial);
    if (rest >= trial) rest -= trial;
  }
  return gm_soft_round(f, 0, root | (rest != 0), (x.exponent - odd) / 2 + 32 - steps, mode);
}
