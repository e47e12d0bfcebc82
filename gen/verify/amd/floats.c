#include "amd/floats.h"

#include <mpfr.h>
#include <pthread.h>

double amd_extreme(const amd_wave *wave, double x, double y, bool larger) {
  if (wave->mode & AMD_IEEE_MODE && (amd_signals(x) || amd_signals(y))) return x + y;
  if (isnan(x) || isnan(y)) return isnan(x) ? y : x;
  return (x == y ? !signbit(x) : x > y) == larger ? x : y;
}

double amd_median(const amd_wave *wave, double x, double y, double z) {
  bool has_nan = isnan(x) || isnan(y) || isnan(z);
  double far = amd_extreme(wave, amd_extreme(wave, x, y, !has_nan), z, !has_nan);
  if (has_nan) return far;
  return amd_extreme(wave, far == x ? y : x, far == x || far == y ? z : y, true);
}

/* The spacing of a type's numbers around x. */
static double ulp_of(amd_type type, double x) {
  return ldexp(1, ilogb(fmax(fabs(x), amd_least_normal(type))) + 1 - type.precision);
}

/* The manuals allow 0.51 ULP for f16, 1 ULP for f32 and 2^29 ULP for f64. f32 has no subnormals. */
double amd_approximate(amd_wave *wave, amd_type type, double exact) {
  int skew = wave->dispatch->skew;
  wave->dispatch->approximated = true;
  if (skew && isnormal(exact) && type.bits == 64) return exact * (1 + skew * 0x1p-24);
  if (skew && isnormal(exact) && amd_bits_of(exact) << 12) { /* powers of two come out exactly */
    double ulp = ulp_of(type, exact);
    if (type.bits == 16) return exact + skew * ulp / 100;
    exact = skew * floor(skew * exact / ulp + 1) * ulp;
  }
  return type.bits == 32 ? amd_flushed(type, (float)exact) : exact;
}

/* gfx8 takes no more than 256 turns. */
double amd_sine_of_turns(const amd_wave *wave, double turns, double phase) {
  if (wave->chip < 0x900 && isfinite(turns) && fabs(turns) > 256) turns = 0;
  if (turns == 0 && phase == 0) return turns;
  turns = remainder(remainder(turns, 1) + phase, 1);
  return sin(8 * atan(1) * (fabs(turns) > 0.25 ? copysign(0.5, turns) - turns : turns));
}

enum { KNOWN_BITS = 1201 };
static bool two_over_pi[KNOWN_BITS];

static void find_two_over_pi(void) {
  MPFR_DECL_INIT(rest, KNOWN_BITS + 64);
  mpfr_const_pi(rest, MPFR_RNDN);
  mpfr_ui_div(rest, 2, rest, MPFR_RNDN);
  for (int i = 0; i < KNOWN_BITS; i++) {
    mpfr_mul_2ui(rest, rest, 1, MPFR_RNDN);
    two_over_pi[i] = mpfr_cmp_ui(rest, 1) >= 0;
    mpfr_frac(rest, rest, MPFR_RNDN);
  }
}

/* The exponent field that x has in a type. */
static int field_of(amd_type type, double x) {
  if (!isfinite(x)) return 2 * amd_bias(type) + 1;
  return fabs(x) < amd_least_normal(type) ? 0 : (int)(amd_bits_of(x) >> 52 & 0x7FF) - 1023 + amd_bias(type);
}

double amd_trig_preop(double x, uint64_t segment) {
  enum { SKIPS_ABOVE = 1077, SCALES_FROM = 1968 };
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  (void)pthread_once(&once, find_two_over_pi);
  int field = (int)(amd_bits_of(x) >> 52 & 0x7FF);
  int start = 53 * (int)(segment & 31) + (field > SKIPS_ABOVE ? field - SKIPS_ABOVE : 0);
  uint64_t digits = 0;
  for (int i = start; i < start + 53; i++) digits = 2 * digits + (i < KNOWN_BITS && two_over_pi[i]);
  return ldexp((double)digits, -53 - start + (field >= SCALES_FROM ? 128 : 0));
}

unsigned amd_class_of(amd_type type, uint64_t bits) {
  double x = amd_widen(type, bits);
  unsigned rank = (x != 0) + (fabs(x) >= amd_least_normal(type)) + !isfinite(x);
  return isnan(x) ? !amd_signals(x) : signbit(x) ? 5 - rank : 6 + rank;
}

double amd_toward_zero(amd_type type, double x) {
  if (!isfinite(x)) return x;
  double limit = ldexp(1, amd_bias(type) + 1) * (1 - 0x1p-53);
  x = copysign(fmin(fabs(x), limit), x);
  return trunc(x / ulp_of(type, x)) * ulp_of(type, x);
}

static int scale_of(amd_type type) { return type.bits == 64 ? 128 : 64; }

/* The manuals' pseudocode for these three contradicts itself in three places, and cannot divide as
 * it is printed. The model takes the one reading under which the sequence does: a denominator whose
 * reciprocal is subnormal is scaled down, the second step undoes the scale in the direction that the
 * quotient's size shows, and the third tests the quotient for overflow. */
double amd_div_scale(amd_type type, double own, double below, double above, bool *rescale) {
  int scale = scale_of(type);
  double least = amd_least_normal(type);
  bool is_huge = isfinite(below) && fabs(below) > 1 / least;
  bool underflows = fabs(above) / least < fabs(below);
  *rescale = false;
  if (above == 0 || below == 0) return NAN;
  if (field_of(type, above) - field_of(type, below) >= (type.bits == 64 ? 768 : 96)) {
    *rescale = true;
    return own == below ? ldexp(own, scale) : own;
  }
  if (fabs(below) < least) return ldexp(own, scale);
  *rescale = underflows;
  if (is_huge) return !underflows || own == below ? ldexp(own, -scale) : own;
  if (underflows) return own == above ? ldexp(own, scale) : own;
  return field_of(type, above) <= (type.bits == 64 ? 53 : 23) ? ldexp(own, scale) : own;
}

double amd_div_fmas(amd_type type, double x, double y, double z, bool rescale) {
  enum { BITS = 128 };
  if (!rescale) return type.bits == 64 ? fma(x, y, z) : fmaf((float)x, (float)y, (float)z);
  MPFR_DECL_INIT(sum, BITS);
  mpfr_set_d(sum, x, MPFR_RNDN);
  mpfr_mul_d(sum, sum, y, MPFR_RNDN);
  if (mpfr_add_d(sum, sum, z, MPFR_RNDZ) && mpfr_min_prec(sum) < BITS) /* rounded to odd */
    (mpfr_signbit(sum) ? mpfr_nextbelow : mpfr_nextabove)(sum);
  mpfr_mul_2si(sum, sum, fabs(z) >= 2 ? scale_of(type) : -scale_of(type), MPFR_RNDN);
  return type.bits == 64 ? mpfr_get_d(sum, MPFR_RNDN) : mpfr_get_flt(sum, MPFR_RNDN);
}

double amd_div_fixup(amd_type type, double quotient, double below, double above) {
  if (!isfinite(above) || !isfinite(below) || above == 0 || below == 0) return above / below;
  double sign = copysign(1, above) * copysign(1, below);
  if (type.bits == 16) return copysign(quotient, sign);
  if (field_of(type, above) - field_of(type, below) < 1 - amd_bias(type) - type.precision) return 0 * sign;
  return copysign(isnan(quotient) ? INFINITY : quotient, sign);
}
