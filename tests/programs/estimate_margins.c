/* Holds the activations' estimates against the synthesized code, on every input, and with each of
 * the hardware's approximations at either end of NVIDIA's bound. For each function and type it
 * prints how many inputs get a wrong result, how many would with an eighth of the margin, the
 * share of [-3, 3] that is left unsettled, and how many tries are left from 8 on in size. */
#include <gpumath/activations.h>

#include <math.h>
#include <stdio.h>

enum { WAYS = 4 };          /* that two approximations can err in */
static unsigned directions; /* a bit for each call to come */

static float flushed(float x) { return fpclassify(x) == FP_SUBNORMAL ? copysignf(0, x) : x; }

/* That many floats from the nearest. */
static float approximate(double exact, int ulps) {
  float y = (float)exact;
  int step = directions & 1 ? ulps : -ulps;
  directions >>= 1;
  if (isnormal(y)) y = gm_f32_from_bits(gm_bits_from_f32(y) + (gm_u32)step);
  return flushed(y);
}

#define gm_exp2_f32_fast(x) approximate(exp2((double)(x)), 2)
#define gm_rcp_f32_fast(x) approximate(1 / (double)(x), 1)
/* -ftz=true makes these two flush. */
#define gm_fmin_f32(x, y) fminf(flushed(x), y)
#define gm_fmax_f32(x, y) fmaxf(flushed(x), y)
#include "../../specs/activations/estimates.c" /* NOLINT(bugprone-suspicious-include) */

static gm_bool is_same(float x, float y) {
  return isnan(x) ? isnan(y) != 0 : gm_bits_from_f32(x) == gm_bits_from_f32(y);
}

#define CHECKER(T, deep)                                                                          \
  static void check_##T(const char *name, gm_impl_estimate estimate(float, gm_bool),              \
                        gm_##T right(gm_##T)) {                                                   \
    int wrong = 0, narrowly_wrong = 0, in_tails = 0;                                              \
    double unsettled = 0;                                                                         \
    for (unsigned i = 0; i < WAYS << 16; i++) {                                                   \
      gm_##T x = gm_##T##_from_bits((gm_u16)i), wanted = right(x);                                \
      float wide = gm_f32_from_##T(x),                                                            \
            next = gm_f32_from_##T(gm_##T##_from_bits((gm_u16)(i + 1)));                          \
      gm_u32 y;                                                                                   \
      directions = i >> 16;                                                                       \
      gm_impl_estimate guess = estimate(wide, deep);                                              \
      gm_bool settles = gm_impl_settles(guess, deep, &y);                                         \
      wrong += settles &&                                                                         \
               !is_same(gm_f32_from_##T(gm_##T##_from_bits((gm_u16)y)), gm_f32_from_##T(wanted)); \
      if (!settles && fabsf(wide) < 3) unsettled += fabsf(next - wide);                           \
      in_tails += !settles && !(fabsf(wide) < 8);                                                 \
      guess.margin /= 8;                                                                          \
      narrowly_wrong += gm_impl_settles(guess, deep, &y) && !isnan(wide) &&                       \
                        (gm_u16)y != gm_bits_from_##T(wanted);                                    \
    }                                                                                             \
    printf("%s_%s %d %d %.2g %d\n", name, #T, wrong, narrowly_wrong, unsettled / (6 * WAYS),      \
           in_tails);                                                                             \
  }
CHECKER(f16, 0)
CHECKER(bf16, 1)

#define CHECK(name)                                          \
  check_f16(#name, gm_impl_near_##name, gm_##name##_f16_rn); \
  check_bf16(#name, gm_impl_near_##name, gm_##name##_bf16_rn);
#define WITH_GRAD(name) CHECK(name) CHECK(name##_grad)

int main(void) {
  WITH_GRAD(sigmoid)
  WITH_GRAD(silu)
  WITH_GRAD(gelu)
  WITH_GRAD(gelu_tanh)
  WITH_GRAD(softplus)
  WITH_GRAD(elu)
  WITH_GRAD(log_sigmoid)
  CHECK(mish)
  return 0;
}
