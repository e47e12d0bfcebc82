/* duo_errors SAMPLES: for each fast path in duos, its worst error against MPFR as a share of what
 * it allows for, and the share of ordinary arguments that it settles. */
#define GM_HAS_SLOW_F64 1
#include <gpumath/correct.h>

/* Only GPUs get these headers' code, so they are read again as for HIP. */
#undef GM_ON_HIP
#define GM_ON_HIP 1
#undef GM_DETAIL_CORRECT_TABLES_H
#undef GM_DETAIL_CORRECT_SINGLE_H
#undef GM_DETAIL_CORRECT_DUOS_H
#undef GM_DETAIL_CORRECT_DUO_COEFFICIENTS_H
#undef GM_DETAIL_CORRECT_DUO_PATHS_H
#include <gpumath/detail/correct_duo_paths.h>

#include <stdio.h>
#include <stdlib.h>

#include "f32_samples.h"

typedef struct {
  const char *name;
  gm_cr_estimate (*unary)(float);
  exact_unary *of_one;
  gm_cr_estimate (*binary)(float, float);
  exact_binary *of_two;
} function;

#define LIKE(name, exact) {#name, gm_cr_duo_##name, exact, NULL, NULL},
#define UNARY(name) LIKE(name, mpfr_##name)
#define BINARY(name) {#name, NULL, NULL, gm_cr_duo_##name, mpfr_##name},
/* clang-format off */
static const function FUNCTIONS[] = {
  UNARY(expm1) UNARY(log1p) UNARY(tan) UNARY(sinpi) UNARY(cospi) UNARY(tanpi) UNARY(asin)
  UNARY(acos) UNARY(atan) UNARY(sinh) UNARY(cosh) UNARY(asinh) UNARY(acosh) UNARY(atanh) UNARY(cbrt)
  LIKE(rsqrt, mpfr_rec_sqrt) UNARY(erf) UNARY(erfc) LIKE(tgamma, mpfr_gamma)
  LIKE(lgamma, exact_lgamma) BINARY(atan2) BINARY(hypot) BINARY(pow)
};
/* clang-format on */

static gm_cr_estimate estimate(const function *f, float x, float z) {
  return f->unary ? f->unary(x) : f->binary(x, z);
}

static double share_of_allowance(const function *f, float x, float z) {
  gm_cr_estimate e = estimate(f, x, z);
  if (isnan(e.error) || isnan(e.low)) return 0;
  if (f->unary == gm_cr_duo_erf) x = fmaxf(fminf(x, 4), -4); /* which rounds alike */
  return distance(f->of_one, f->of_two, x, z, (double)e.high + e.low) / e.error;
}

int main(int argc, char **argv) {
  long samples = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
  for (const function *f = FUNCTIONS; f < FUNCTIONS + sizeof FUNCTIONS / sizeof *f; f++) {
    uint64_t state = 1;
    double worst = 0, settled = 0;
    for (long n = 0; n < samples; n++) {
      float x = draw(&state), y;
      worst = fmax(worst, share_of_allowance(f, x, draw(&state)));
      x = (float)((double)n / (double)samples) + (f->unary == gm_cr_duo_acosh ? 1.0f : 0);
      settled += gm_cr_settles(estimate(f, x, 1.7f), GM_RD, &y);
    }
    printf("%s %.2g %.4f\n", f->name, worst, settled / (double)samples);
  }
  return 0;
}
