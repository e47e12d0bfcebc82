/* Scatters and gathers with a stride of -2^32 elements, in address space that costs no memory. */
#define _DEFAULT_SOURCE /* NOLINT: the C library's name for it */
#include <gpumath/half_packets.h>

#include <stdio.h>
#include <sys/mman.h>

int main(void) {
  const gm_i64 far = (gm_i64)1 << 32;
  gm_f16 *memory = mmap(NULL, (size_t)(far + 1) * sizeof *memory, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return 1;
  gm_scatter_f16x2(memory + far, gm_make_f16x2(gm_f16_from_bits(2), gm_f16_from_bits(1)), -far);
  gm_u32 lanes = gm_bits_from_f16x2(gm_gather_f16x2(memory, far));
  printf("%u %u\n", lanes & 0xFFFF, lanes >> 16);
  return 0;
}
