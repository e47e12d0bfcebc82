/* Tries gm_cr_lean_rsqrt from each seed near the value, for every x from 1 to 4. Any other x is one
 * of these times a power of 4. It prints how many seeds within 2^-22.8 it tried, how many of those
 * misround, and how many of the seeds further off do. */
#include "../../specs/correct/lean_rsqrt.c" /* NOLINT(bugprone-suspicious-include) */

#include <math.h>
#include <stdio.h>

int main(void) {
  long tried = 0, wrong[2] = {0, 0};
  for (gm_u32 bits = 0x3F800000u; bits < 0x40800000u; bits++) {
    float x = gm_f32_from_bits(bits);
    long double value = 1 / sqrtl(x); /* none is within 2^-52 of a midpoint */
    gm_u32 right = gm_bits_from_f32((float)value);
    for (gm_u32 near = right - 3; near <= right + 3; near++) {
      float seed = gm_f32_from_bits(near);
      int is_far = fabsl(seed - value) > value * 0x1.27p-23L;
      tried += !is_far;
      wrong[is_far] += gm_bits_from_f32(gm_cr_lean_rsqrt(x, seed)) != right;
    }
  }
  printf("%ld %ld %ld\n", tried, wrong[0], wrong[1]);
  return 0;
}
