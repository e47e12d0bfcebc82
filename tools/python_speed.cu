// What a C++ programmer would write for the calls that python_speed.py times: dense arrays, loads
// of 16 bytes, and one, two or four of them for each thread. The script takes the fastest.
#include <gpumath/gpumath.h>
#include <gpumath/reduce.hpp>

constexpr int kThreads = 256;

template <class T, int kLanes> struct alignas(sizeof(T) * kLanes) Pack { T lane[kLanes]; };

template <int kPacks, int kInputs, class R, class T, class Function>
__global__ void apply(const T *x, const T *y, R *out, Function function) {
  constexpr int kLanes = 16 / sizeof(T);
  size_t first = (size_t)blockIdx.x * kPacks * kThreads + threadIdx.x;
  Pack<T, kLanes> xs[kPacks], ys[kPacks] = {};
#pragma unroll
  for (int p = 0; p < kPacks; p++) {
    xs[p] = ((const Pack<T, kLanes> *)x)[first + p * kThreads];
    if (kInputs > 1) ys[p] = ((const Pack<T, kLanes> *)y)[first + p * kThreads];
  }
#pragma unroll
  for (int p = 0; p < kPacks; p++) {
    Pack<R, kLanes> result;
#pragma unroll
    for (int i = 0; i < kLanes; i++) result.lane[i] = function(xs[p].lane[i], ys[p].lane[i]);
    ((Pack<R, kLanes> *)out)[first + p * kThreads] = result;
  }
}

// `bytes` is the size of an input, and a multiple of what a block takes.
#define BASELINE(name, inputs, R, T, call)                                           \
  struct name##_call {                                                               \
    __device__ R operator()(T x, [[maybe_unused]] T y) const { return call; }        \
  };                                                                                 \
  extern "C" void name(const T *x, const T *y, R *out, size_t bytes, int packs) {    \
    auto kernel = packs == 1   ? apply<1, inputs, R, T, name##_call>                 \
                  : packs == 2 ? apply<2, inputs, R, T, name##_call>                 \
                               : apply<4, inputs, R, T, name##_call>;                \
    kernel<<<bytes / (16 * packs * kThreads), kThreads>>>(x, y, out, name##_call()); \
  }

BASELINE(add_f32_ru, 2, float, float, gm_add_f32_ru(x, y))
BASELINE(div_f64_rd, 2, double, double, gm_div_f64_rd(x, y))
BASELINE(exp_f32, 1, float, float, gm_exp_f32(x))
BASELINE(exp_f32_rn, 1, float, float, gm_exp_f32_rn(x))
BASELINE(sin_f32_rn, 1, float, float, gm_sin_f32_rn(x))
BASELINE(exp_f16_rn, 1, gm_f16, gm_f16, gm_exp_f16_rn(x))
BASELINE(mul_bf16_rn, 2, gm_bf16, gm_bf16, gm_mul_bf16_rn(x, y))
BASELINE(gelu_bf16_rn, 1, gm_bf16, gm_bf16, gm_gelu_bf16_rn(x))
BASELINE(e4m3_from_f32_rn, 1, gm_e4m3, float, gm_e4m3_from_f32_rn(x))

// The sums have one way to run, and take `y` for their scratch memory.
extern "C" void sum_f32_rn(const float *x, float *y, float *out, size_t bytes, int) {
  gm::reduce::sum(y, bytes, x, out, bytes / sizeof *x);
}

extern "C" void sum_rows_f32_rn(const float *x, float *y, float *out, size_t bytes, int) {
  gm::reduce::sum_rows(y, bytes, x, out, bytes / sizeof *x / 4096, 4096);
}
