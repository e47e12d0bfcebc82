// Uses the family that this folder generates. README.md has the steps.
#include <gpumath/gates.h>

#include "../device.h"

__global__ void activate(act_f16 *x) { x[threadIdx.x] = act_logistic_f16(x[threadIdx.x]); }

int main() {
  const float inputs[] = {-60000, 0, 1};
  const float wanted[] = {0, 0.5F, 0x1.764p-1F};
  act_f16 *x = shared_array<act_f16>(3);
  for (int i = 0; i < 3; i++) x[i] = act_f16_from_f32(inputs[i]);
  activate<<<1, 3>>>(x);
  wait_for_kernels();

  bool holds = true;
  for (int i = 0; i < 3; i++) holds &= act_f32_from_f16(x[i]) == wanted[i];
  std::printf("%s: logistic(1) = %g\n", holds ? "ok" : "FAILED", (double)act_f32_from_f16(x[2]));
  return !holds;
}
