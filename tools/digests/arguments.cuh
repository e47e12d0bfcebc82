// Arguments and results for a CUDA source that calls every name of <gpumath/cuda_compat.h>. It
// uses only CUDA's own types, so that it is the same text for nvcc and for HIP.
#include <gpumath/cuda_compat.h>

#include "kernel.h"
#include "random.h"

template <class T> __device__ T from_bits(uint64_t low, uint64_t high = 0) {
  const uint64_t words[] = {low, high};
  T value;
  GV_COPY((void *)&value, words, sizeof value);
  return value;
}

// A float of `bits` with `fraction` of them after the point: any, an edge, or one of few digits
// from the range of the narrower formats, where ties are likely.
__device__ inline uint64_t draw_float(uint64_t *state, int bits, int fraction) {
  uint64_t word = gv_random(state) >> (64 - bits);
  uint64_t choice = gv_random(state);
  uint64_t sign = word >> (bits - 1) << (bits - 1);
  uint64_t top = (1ull << (bits - 1 - fraction)) - 1;
  uint64_t digits = word & ((1ull << fraction) - 1);
  uint64_t few = digits & ~0ull << (choice >> 8) % (uint64_t)(fraction + 1);
  uint64_t near = top / 2 + (choice >> 16) % (top < 60 ? 28 : 60) - (top < 60 ? 14 : 26);
  const uint64_t edges[] = {0, 0, 1, top - 1, top};
  switch (choice % 8) {
  case 0: return word;
  case 1: return sign | edges[(choice >> 16) % 5] << fraction | few;
  case 2: return sign | edges[(choice >> 16) % 5] << fraction;
  case 3: return sign | (top / 2 - 1 + (choice >> 16) % 3) << fraction | (few & digits << 1);
  default: return sign | near << fraction | (choice & 8 ? few : digits);
  }
}

// The layout of each float type: its lanes' bits and fraction. Other types have neither.
template <class T> struct layout {
  enum { bits = 0, fraction = 0 };
};
#define LAYOUT(type, b, f)           \
  template <> struct layout<type> {  \
    enum { bits = b, fraction = f }; \
  };
LAYOUT(float, 32, 23)
LAYOUT(float2, 32, 23)
LAYOUT(double, 64, 52)
LAYOUT(double2, 64, 52)
LAYOUT(__half, 16, 10)
LAYOUT(__half2, 16, 10)
LAYOUT(__half_raw, 16, 10)
LAYOUT(__half2_raw, 16, 10)
LAYOUT(__nv_bfloat16, 16, 7)
LAYOUT(__nv_bfloat162, 16, 7)
LAYOUT(__nv_bfloat16_raw, 16, 7)
LAYOUT(__nv_bfloat162_raw, 16, 7)

template <class T> __device__ T draw(uint64_t *state) {
  const int bits = layout<T>::bits ? layout<T>::bits : 64;
  uint64_t words[2] = {0, 0};
  if (!layout<T>::bits) { // bytes that are often at an edge, in a number of any length
    uint64_t choice = gv_random(state);
    uint64_t word = gv_random(state);
    if (choice & 1) word = (word & 0x8181818181818181u) | (word >> 1 & 0x0101010101010101u) * 0x7E;
    return from_bits<T>(choice & 6 ? word : (uint64_t)((int64_t)word >> (choice >> 8 & 63)));
  }
  for (int at = 0; at < 8 * (int)sizeof(T); at += bits)
    words[at / 64] |= draw_float(state, bits, layout<T>::fraction) << at % 64;
  return from_bits<T>(words[0], words[1]);
}

// The bits of a result, with every NaN as one.
__device__ inline uint64_t plain(uint64_t word, int size, int bits, int fraction) {
  for (int at = 0; bits && at < size; at += bits) {
    uint64_t ones = ~0ull >> (65 - bits);
    if ((word >> at & ones) > ones >> fraction << fraction) word |= (2 * ones + 1) << at;
  }
  return word;
}

template <class T> __device__ uint64_t plain(T value) {
  uint64_t word = 0;
  GV_COPY(&word, (const void *)&value, sizeof value);
  return plain(word, 8 * sizeof value, layout<T>::bits, layout<T>::fraction);
}

__device__ inline uint64_t plain_fp8(uint64_t word, __nv_fp8_interpretation_t kind) {
  for (int at = 0; at < 16; at += 8) {
    if ((word >> at & 0x7F) > (kind == __NV_E4M3 ? 0x7Eu : 0x7Cu)) word |= 0xFFu << at;
  }
  return word;
}
