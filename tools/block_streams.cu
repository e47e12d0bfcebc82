// Times the warp forms of the block formats on 256 MiB of numbers, beside a copy of the same bytes.
//
//   nvcc -O2 -std=c++17 -arch=native -Iout/include tools/block_streams.cu -o build/block_streams
//
// The copy is the same kernel with the arithmetic left out. A ratio is the median of seven rounds,
// in which the two take turns, each with as many packets a thread as suit it.
#include <gpumath/gpumath.h>

#include "../examples/device.h"

#include <algorithm>
#include <array>

constexpr unsigned PACKETS = 1 << 24, THREADS = 256, ROUNDS = 7;

struct arrays {
  void *numbers, *elements, *copies;
  unsigned char *scales;
  float tensor_scale;
};

// Aligned, so that one instruction moves it.
template <class Element, int Count> struct alignas(sizeof(Element) * Count) share {
  Element at[Count];
};

template <class Packet> __global__ void fill(Packet *numbers) {
  unsigned i = blockIdx.x * THREADS + threadIdx.x;
  gm_f32x4 wide[2];
  for (unsigned k = 0; k < 8; k++) {
    wide[k / 4].part[k % 4] = gm_sin_f32((float)((8 * i + k) * 2654435761U >> 12)) * (1 + i % 7);
  }
  if constexpr (std::is_same_v<Packet, gm_f32x4>) numbers[i] = wide[0];
  if constexpr (std::is_same_v<Packet, gm_f16x8>) numbers[i] = gm_impl_joined_f16x8(wide);
  if constexpr (std::is_same_v<Packet, gm_bf16x8>) numbers[i] = gm_impl_joined_bf16x8(wide);
}

// A format has `packet`, `elements`, the `threads` of a block, `quantize` and `dequantize`.
template <class Format, bool Copies, int Count> __global__ void quantize(arrays a) {
  unsigned first = blockIdx.x * THREADS * Count + threadIdx.x;
  typename Format::packet v[Count];
  for (int k = 0; k < Count; k++) {
    uint4 loaded = ((const uint4 *)a.numbers)[first + k * THREADS];
    memcpy((void *)&v[k], &loaded, sizeof loaded);
  }
#pragma unroll
  for (int k = 0; k < Count; k++) {
    unsigned i = first + k * THREADS, words[4];
    typename Format::elements own;
    unsigned char scale;
    if constexpr (Copies) {
      memcpy(words, &v[k], sizeof words);
      words[0] ^= words[1] ^ words[2] ^ words[3];
      memcpy(&own, words, sizeof own);
      scale = (unsigned char)words[0];
    } else {
      scale = Format::quantize(v[k], a.tensor_scale, own.at);
    }
    ((typename Format::elements *)a.elements)[i] = own;
    if (threadIdx.x % Format::threads == 0) a.scales[i / Format::threads] = scale;
  }
}

template <class Format, bool Copies, int Count> __global__ void dequantize(arrays a) {
  unsigned first = blockIdx.x * THREADS * Count + threadIdx.x;
  typename Format::elements own[Count];
  unsigned char scales[Count];
  for (int k = 0; k < Count; k++) {
    own[k] = ((const typename Format::elements *)a.elements)[first + k * THREADS];
    scales[k] = a.scales[(first + k * THREADS) / Format::threads];
  }
#pragma unroll
  for (int k = 0; k < Count; k++) {
    typename Format::packet v;
    if constexpr (Copies) {
      unsigned words[4] = {0, 0, scales[k], 0};
      memcpy(words, &own[k], sizeof own[k]);
      memcpy((void *)&v, words, sizeof v);
    } else {
      v = Format::dequantize(scales[k], a.tensor_scale, own[k].at);
    }
    uint4 stored;
    memcpy(&stored, &v, sizeof stored);
    ((uint4 *)a.copies)[first + k * THREADS] = stored;
  }
}

// The same with one f32 a thread, so that a whole warp has an MX block.
template <class Format, bool Copies, int Count> __global__ void quantize_lanes(arrays a) {
  unsigned first = blockIdx.x * THREADS * 4 * Count + threadIdx.x;
  float x[4 * Count];
  for (int k = 0; k < 4 * Count; k++) x[k] = ((const float *)a.numbers)[first + k * THREADS];
#pragma unroll
  for (int k = 0; k < 4 * Count; k++) {
    unsigned i = first + k * THREADS, bits = gm_bits_from_f32(x[k]);
    typename Format::element own = {(gm_u8)bits};
    gm_u8 scale = Copies ? (gm_u8)(bits >> 8) : Format::quantize(x[k], a.tensor_scale, &own);
    ((gm_u8 *)a.elements)[i] = own.bits;
    if (threadIdx.x % (4 * Format::threads) == 0) a.scales[i / (4 * Format::threads)] = scale;
  }
}

using kernels = std::array<void (*)(arrays), 3>; // for 1, 2 and 4 packets a thread

static float least_time(const kernels &choices, arrays a) {
  static cudaEvent_t start, stop;
  if (!start) require(cudaEventCreate(&start)), require(cudaEventCreate(&stop));
  float least = INFINITY, time;
  for (unsigned i = 0; i < choices.size(); i++) {
    unsigned blocks = PACKETS / THREADS >> i;
    require(cudaEventRecord(start));
    for (int repeat = 0; repeat < 4; repeat++) choices[i]<<<blocks, THREADS>>>(a);
    require(cudaEventRecord(stop));
    wait_for_kernels();
    require(cudaEventElapsedTime(&time, start, stop));
    least = std::min(least, time);
  }
  return least;
}

static float ratio(const kernels &ours, const kernels &copy, arrays a) {
  std::array<float, ROUNDS> rounds;
  for (float &round : rounds) {
    float copying = least_time(copy, a);
    round = least_time(ours, a) / copying;
  }
  std::sort(rounds.begin(), rounds.end());
  return rounds[ROUNDS / 2];
}

#define KERNELS(name, copies) \
  { name<Format, copies, 1>, name<Format, copies, 2>, name<Format, copies, 4> }

template <class Format> void measure(arrays a) {
  fill<<<PACKETS / THREADS, THREADS>>>((typename Format::packet *)a.numbers);
  float there = ratio(KERNELS(quantize, false), KERNELS(quantize, true), a);
  std::printf(" %.2f, %.2f |", there,
              ratio(KERNELS(dequantize, false), KERNELS(dequantize, true), a));
}

template <class Format> void measure_lanes(arrays a) {
  fill<<<PACKETS / THREADS, THREADS>>>((gm_f32x4 *)a.numbers);
  std::printf(" %.2f |\n", ratio(KERNELS(quantize_lanes, false), KERNELS(quantize_lanes, true), a));
}

#define MX(small, type, lanes, variant)                                                   \
  struct small##_##type##variant {                                                        \
    using packet = gm_##type;                                                             \
    using element = gm_##small;                                                           \
    using elements = share<gm_##small##x4, (lanes) / 4>;                                  \
    enum { threads = 32 / (lanes) };                                                      \
    static __device__ gm_u8 quantize(float x, float, element *to) {                       \
      return gm_warp_quantize_##small##_from_f32##variant(GM_FULL_MASK, x, to).bits;      \
    }                                                                                     \
    static __device__ gm_u8 quantize(packet v, float, gm_##small##x4 *to) {               \
      return gm_warp_quantize_##small##x4_from_##type##variant(GM_FULL_MASK, v, to).bits; \
    }                                                                                     \
    static __device__ packet dequantize(gm_u8 scale, float, const gm_##small##x4 *from) { \
      return gm_dequantize_##type##_from_##small##x4(gm_e8m0_from_bits(scale), from);     \
    }                                                                                     \
  };

#define NVFP4(small, type, lanes, variant)                                                  \
  struct small##_##type {                                                                   \
    using packet = gm_##type;                                                               \
    using elements = share<gm_e2m1x4, (lanes) / 4>;                                         \
    enum { threads = 16 / (lanes) };                                                        \
    using element = gm_e2m1;                                                                \
    static __device__ gm_u8 quantize(float x, float tensor, element *to) {                  \
      return gm_warp_quantize_nvfp4_from_f32(GM_FULL_MASK, x, tensor, to).bits;             \
    }                                                                                       \
    static __device__ gm_u8 quantize(packet v, float tensor, gm_e2m1x4 *to) {               \
      return gm_warp_quantize_nvfp4_from_##type(GM_FULL_MASK, v, tensor, to).bits;          \
    }                                                                                       \
    static __device__ packet dequantize(gm_u8 scale, float tensor, const gm_e2m1x4 *from) { \
      return gm_dequantize_##type##_from_nvfp4(gm_e4m3_from_bits(scale), tensor, from);     \
    }                                                                                       \
  };

// clang-format off
#define FORMATS(ROW) \
  ROW(MX, e4m3, ) ROW(MX, e4m3, _up) ROW(MX, e5m2, ) ROW(MX, e4m3fnuz, ) ROW(MX, e5m2fnuz, ) \
  ROW(MX, e2m3, ) ROW(MX, e3m2, ) ROW(MX, e2m1, ) ROW(MX, e2m1, _up) ROW(NVFP4, nvfp4, )
// clang-format on

#define DEFINE(KIND, element, variant) \
  KIND(element, f32x4, 4, variant)     \
  KIND(element, f16x8, 8, variant) KIND(element, bf16x8, 8, variant)
FORMATS(DEFINE)

#define MEASURE(KIND, element, variant)       \
  std::printf("| `" #element #variant "` |"); \
  measure<element##_f32x4##variant>(a);       \
  measure<element##_f16x8##variant>(a);       \
  measure<element##_bf16x8##variant>(a);      \
  measure_lanes<element##_f32x4##variant>(a);

int main() {
  arrays a = {};
  a.tensor_scale = gm_nvfp4_tensor_scale_f32(7);
  for (void **array : {&a.numbers, &a.elements, &a.copies, (void **)&a.scales}) {
    require(cudaMalloc(array, PACKETS * sizeof(gm_f32x4)));
  }
  std::printf("| Quantize, dequantize | `f32x4` | `f16x8` | `bf16x8` | One `f32` a thread |\n");
  std::printf("| --- | --- | --- | --- | --- |\n");
  FORMATS(MEASURE)
}
