/* Runs first_failure(hide), which returns the line of the first case that fails, or 0. It runs with
 * constant arguments and with hidden ones, on the host and, built as CUDA, in a kernel. */
#ifndef HARNESS_H
#define HARNESS_H

#include <stdio.h>

GM_INLINE float hidden(float x) {
  volatile float stored = x;
  return stored;
}

#define F(x) (hide ? hidden(x) : (x))
#define CHECK(holds) \
  if (!(holds)) return __LINE__
#define SAME(got, want) CHECK(gm_bits_from_f32(got) == gm_bits_from_f32(want))
#define BOTH_WAYS (first_failure(0) ? first_failure(0) : first_failure(1))

static int report(const char *where, int line) {
  if (line) printf("on the %s, the case on line %d fails\n", where, line);
  if (!line) printf("all cases hold on the %s\n", where);
  return line != 0;
}

#if GM_IN_CUDA || GM_IN_HIP
#define KERNEL \
  __global__ void run_cases(int *line) { *line = BOTH_WAYS; }
#else
#define KERNEL
#endif

#if GM_IN_CUDA
__global__ void run_cases(int *line);

static int on_device(void) {
  int line = -1;
  int *slot = NULL;
  cudaMalloc(&slot, sizeof line);
  cudaMemcpy(slot, &line, sizeof line, cudaMemcpyDefault);
  run_cases<<<1, 1>>>(slot);
  cudaMemcpy(&line, slot, sizeof line, cudaMemcpyDefault);
  return report("GPU", line);
}
#else
static int on_device(void) { return 0; }
#endif

#define RUN_CASES \
  KERNEL int main(void) { return report("host", BOTH_WAYS) | on_device(); }

#endif
