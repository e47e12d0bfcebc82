// Ordinary HIP that uses nothing of gpumath. tests/test_amd_model.py knows each result.
#include <hip/hip_runtime.h>

#include <cstdint>

#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#define EACH(name, T, value)                       \
  KERNEL name(const T *first, const T *second, T *out) { \
    const T x = first[THREAD], y = second[THREAD]; \
    out[THREAD] = (value);                         \
  }

typedef _Float16 pair __attribute__((ext_vector_type(2)));

EACH(divide_f32, float, x / y)
EACH(divide_f64, double, x / y)
EACH(modifiers_f32, float, -__builtin_fabsf(x) * y)
EACH(product_f16, _Float16, (x * y))
EACH(swapped_f16, pair, x.yx - y)
EACH(root_f64, double, sqrt(x))
EACH(sine_f64, double, sin(x))
EACH(reciprocal_f32, float, __builtin_amdgcn_rcpf(x))
EACH(divide_u64, uint64_t, x / (y >> (x & 63) | 1) + x * y)
EACH(bytes_u32, uint32_t, (x >> 8 & 255) * (y >> 16) + (uint32_t)(int8_t)(y >> 8))
EACH(row_shift_u32, int, __builtin_amdgcn_update_dpp(y, x, 0x113, 0xF, 0xF, false))
EACH(shuffle_u32, int, __shfl(x, y & 31, 32))
EACH(ballot_u32, uint32_t, x & 1 ? __popcll(__ballot(y & 1)) : 0)

// The lanes leave the loop at different times.
KERNEL collatz(const uint32_t *start, uint32_t *out) {
  uint32_t steps = 0;
  for (uint64_t n = start[THREAD]; n != 1; steps++) n = n & 1 ? 3 * n + 1 : n / 2;
  out[THREAD] = steps;
}

KERNEL running_sums(const uint32_t *in, uint32_t *out) {
  __shared__ uint32_t sums[256];
  sums[threadIdx.x] = in[THREAD];
  for (unsigned gap = 1; gap < blockDim.x; gap *= 2) {
    __syncthreads();
    uint32_t earlier = threadIdx.x >= gap ? sums[threadIdx.x - gap] : 0;
    __syncthreads();
    sums[threadIdx.x] += earlier;
  }
  out[THREAD] = sums[threadIdx.x];
}

// `out` has 256 counts, and then the largest word.
KERNEL histogram(const uint32_t *in, uint32_t *out) {
  __shared__ uint32_t counts[256];
  counts[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&counts[in[THREAD] % 256], 1u);
  atomicMax(&out[256], in[THREAD]);
  __syncthreads();
  atomicAdd(&out[threadIdx.x], counts[threadIdx.x]);
}

static __device__ __attribute__((noinline)) uint32_t chase(const uint32_t *table, uint32_t at) {
  return table[table[at % 100] % 100];
}

// A call, and an array in the thread's own memory.
KERNEL lookups(const uint32_t *in, uint32_t *out) {
  uint32_t table[100];
  for (uint32_t i = 0; i < 100; i++) table[i] = in[THREAD] * i + 7;
  out[THREAD] = chase(table, in[THREAD]);
}

KERNEL unknown(float *out) { *out = __builtin_amdgcn_cubeid(out[0], out[1], out[2]); }
