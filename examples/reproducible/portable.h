/* What lets one source run under CUDA, under HIP and on the host, where a grid is one thread.
 *
 * Each program has two versions: one with gpumath, and one as it is usually written. */
#ifndef PORTABLE_H
#define PORTABLE_H

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <gpumath/sums.h>

#if GM_IN_CUDA || GM_IN_HIP
#include "../device.h"
#define KERNEL __global__
#define DEVICE __device__
#define SHARED __shared__
#define LAUNCH(kernel, blocks, threads) kernel<<<blocks, threads>>>
#define THREAD ((int)threadIdx.x)
#define THREADS ((int)blockDim.x)
#define BLOCK ((int)blockIdx.x)
#define BLOCKS ((int)gridDim.x)
#else
#define KERNEL
#define DEVICE
#define SHARED
#define LAUNCH(kernel, blocks, threads) (void)(blocks), (void)(threads), kernel
enum { THREAD = 0, THREADS = 1, BLOCK = 0, BLOCKS = 1 };
template <class T> T *shared_array(size_t count) { return (T *)std::malloc(count * sizeof(T)); }
inline void wait_for_kernels() {}
#endif

/* PROGRAM exact|usual THREADS SIZE */
struct Options {
  bool is_exact;
  int threads, size;
};

inline Options options_of(int count, char **words, int usual_size) {
  Options options = {count < 2 || std::strcmp(words[1], "usual") != 0, 128, usual_size};
  if (count > 2) options.threads = (int)std::strtol(words[2], nullptr, 10);
  if (count > 3) options.size = (int)std::strtol(words[3], nullptr, 10);
  if (options.threads > 0 && options.size > 0) return options;
  (void)std::fprintf(stderr, "usage: %s exact|usual THREADS SIZE\n", words[0]);
  std::exit(2);
}

/* In [-1, 1), from integers alone, so that the inputs are the same everywhere. */
inline double noise(gm_u64 index) {
  for (int i = 0; i < 3; i++) index = (index ^ index >> 31) * 0x9E3779B97F4A7C15u + 1;
  return (double)((gm_i64)index >> 40) / 8388608;
}

/* Prints the FNV-1a hash of the results, and the time since `start`. */
inline void report(const void *results, size_t bytes, double milliseconds) {
  gm_u64 digest = 0xCBF29CE484222325u;
  for (size_t i = 0; i < bytes; i++)
    digest = (digest ^ ((const gm_u8 *)results)[i]) * 0x100000001B3u;
  std::printf("digest %016llx in %.3f ms\n", (unsigned long long)digest, milliseconds);
}

template <class Work> double milliseconds_of(Work work) {
  wait_for_kernels();
  auto start = std::chrono::steady_clock::now();
  work();
  wait_for_kernels();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

#endif
