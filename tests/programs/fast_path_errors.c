/* fast_path_errors SAMPLES: the error of each fast path of the correctly rounded functions against
 * MPFR, as a share of the slack that its rounding test allows. Sweeps prove one target; this margin
 * is what carries the proof to those with other seeds for division and roots. */
#include <gpumath/correct.h>

#include <mpfr.h>
#include <stdio.h>
#include <stdlib.h>

#include "random.h"

static int exact_lgamma(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
  int sign;
  return mpfr_lgamma(y, &sign, x, mode);
}

typedef struct {
  const char *name;
  double (*unary)(double);
  int (*exact_unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  double (*binary)(double, double);
  int (*exact_binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
} function;

#define LIKE(name, exact) {#name, gm_cr_##name, exact, NULL, NULL},
#define UNARY(name) LIKE(name, mpfr_##name)
#define BINARY(name) {#name, NULL, NULL, gm_cr_##name, mpfr_##name},
/* clang-format off */
static const function FUNCTIONS[] = {
  UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p)
  UNARY(sin) UNARY(cos) UNARY(tan) UNARY(sinpi) UNARY(cospi) UNARY(tanpi) UNARY(asin) UNARY(acos)
  UNARY(atan) UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh) UNARY(cbrt)
  LIKE(rsqrt, mpfr_rec_sqrt) UNARY(erf) UNARY(erfc) LIKE(tgamma, mpfr_gamma)
  LIKE(lgamma, exact_lgamma) BINARY(atan2) BINARY(hypot) BINARY(pow)
};
/* clang-format on */

/* An f32 from a window of exponents around 0. */
static double draw(uint64_t *state) {
  uint32_t width = 2u << gv_random(state) % 8;
  uint32_t field = 128 - width / 2 + (uint32_t)(gv_random(state) % width);
  return gm_f32_from_bits(((uint32_t)gv_random(state) & 0x807FFFFFu) | field << 23);
}

static double share_of_slack(const function *f, double x, double z) {
  double y = f->unary ? f->unary(x) : f->binary(x, z);
  gm_bool accurate = ((gm_bits_from_f64(y) + 1) & 0xFFFFFFFu) <= 2 || !isfinite(x) || !isfinite(z);
  if (accurate || !(fabs(y) > 0x1p-151 && fabs(y) < 0x1p128)) return 0;
  MPFR_DECL_INIT(first, 24);
  MPFR_DECL_INIT(second, 24);
  MPFR_DECL_INIT(exact, 64);
  mpfr_set_d(first, x, MPFR_RNDN);
  mpfr_set_d(second, z, MPFR_RNDN);
  if (f->unary) f->exact_unary(exact, first, MPFR_RNDN);
  if (!f->unary) f->exact_binary(exact, first, second, MPFR_RNDN);
  mpfr_sub_d(exact, exact, y, MPFR_RNDN);
  double error = mpfr_number_p(exact) ? fabs(mpfr_get_d(exact, MPFR_RNDN)) : INFINITY;
  if (f->unary == gm_cr_lgamma) return error / (0x1p-47 * (fabs(y) + 1)); /* its least slack */
  return error / ldexp(GM_CR_SLACK, ilogb(y) - 52);
}

int main(int argc, char **argv) {
  long samples = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
  for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
    uint64_t state = 1;
    double worst = 0;
    for (long n = 0; n < samples; n++) {
      double x = draw(&state);
      worst = fmax(worst, share_of_slack(&FUNCTIONS[i], x, draw(&state)));
    }
    printf("%s %.2g\n", FUNCTIONS[i].name, worst);
  }
  return 0;
}
