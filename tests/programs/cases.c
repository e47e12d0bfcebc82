/* Faults that hand-written headers have had, each with its right value. Every case runs with
 * constant arguments and with hidden ones, on the host and, built as CUDA, in a kernel. */
#include <gpumath/gpumath.h>

#include <stdio.h>

GM_INLINE float hidden(float x) {
  volatile float stored = x;
  return stored;
}

#define F(x) (hide ? hidden(x) : (x))
#define CHECK(holds) \
  if (!(holds)) return __LINE__
#define SAME(got, want) CHECK(gm_bits_from_f32(got) == gm_bits_from_f32(want))

/* The line of the first case that fails, or 0. */
GM_INLINE int first_failure(int hide) {
  /* Directed rounding is there on every target. */
  SAME(gm_add_f32_ru(F(1), F(0x1p-30f)), 0x1.000002p0f);
  SAME(gm_add_f32_rd(F(1), F(-0x1p-30f)), 0x1.fffffep-1f);
  CHECK(gm_bits_from_f32(gm_sub_f32_rd(F(1), F(1))) == 0x80000000u);

  /* A rounded wrapper does its own operation. */
  SAME(gm_mul_f32_rn(F(2), F(3)), 6);

  /* A rounded product is not fused with the next sum, whoever writes that. */
  float a = F(0x1.001p0f);
  SAME(gm_sub_f32_rn(gm_mul_f32_rn(a, a), F(0x1.002p0f)), 0);
  SAME(gm_mul_f32_rn(a, a) - F(0x1.002p0f), 0);
  SAME(gm_sub_f32_rn(a * a, F(0x1.002p0f)), 0);
  double b = 1 + (double)F(0x1p-27f);
  CHECK(gm_sub_f64_rn(gm_mul_f64_rn(b, b), 1 + 0x1p-26) == 0);

  /* Flush-to-zero does not leak in, and fast math changes no domain. */
  CHECK(gm_bits_from_f32(gm_nextafter_f32(F(0), F(1))) == 1);
  CHECK(gm_bits_from_f32(gm_mul_f32_rn(F(0x1p-100f), F(0x1p-49f))) == 1);
  CHECK(gm_i32_from_f32_ru(F(gm_f32_from_bits(1))) == 1);
  SAME(gm_pow_f32(F(-1), F(2)), 1);
  CHECK(!gm_eq_f32(F(gm_nan_f32()), 1));
  return 0;
}

static int report(const char *where, int line) {
  if (line) printf("on the %s, the case on line %d fails\n", where, line);
  return line != 0;
}

GM_INLINE int both_ways(void) {
  int line = first_failure(0);
  return line ? line : first_failure(1);
}

#if GM_IN_CUDA || GM_IN_HIP
__global__ void run_cases(int *line) { *line = both_ways(); }
#endif

int main(void) {
  int failures = report("host", both_ways());
#if GM_IN_CUDA
  int line = -1;
  int *slot = NULL;
  cudaMalloc(&slot, sizeof line);
  cudaMemcpy(slot, &line, sizeof line, cudaMemcpyDefault);
  run_cases<<<1, 1>>>(slot);
  cudaMemcpy(&line, slot, sizeof line, cudaMemcpyDefault);
  failures += report("GPU", line);
#endif
  if (!failures) puts("all cases hold");
  return failures;
}
