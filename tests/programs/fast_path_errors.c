/* fast_path_errors SAMPLES: the error of each fast path of the correctly rounded functions against
 * MPFR, as a share of the slack that its rounding test allows. Sweeps prove one target; this margin
 * is what carries the proof to those with other seeds for division and roots. */
#include <gpumath/correct.h>

#include <stdio.h>
#include <stdlib.h>

#include "f32_samples.h"

typedef struct {
  const char *name;
  double (*unary)(double);
  exact_unary *of_one;
  double (*binary)(double, double);
  exact_binary *of_two;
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

static double share_of_slack(const function *f, float x, float z) {
  double y = f->unary ? f->unary(x) : f->binary(x, z);
  gm_bool accurate = ((gm_bits_from_f64(y) + 1) & 0xFFFFFFFu) <= 2 || !isfinite(x) || !isfinite(z);
  if (accurate || !(fabs(y) > 0x1p-151 && fabs(y) < 0x1p128)) return 0;
  double error = distance(f->of_one, f->of_two, x, z, y);
  if (f->unary == gm_cr_lgamma) return error / (0x1p-47 * (fabs(y) + 1)); /* its least slack */
  return error / ldexp(GM_CR_SLACK, ilogb(y) - 52);
}

int main(int argc, char **argv) {
  long samples = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
  for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
    uint64_t state = 1;
    double worst = 0;
    for (long n = 0; n < samples; n++) {
      float x = draw(&state);
      worst = fmax(worst, share_of_slack(&FUNCTIONS[i], x, draw(&state)));
    }
    printf("%s %.2g\n", FUNCTIONS[i].name, worst);
  }
  return 0;
}
