/* Exact sums and dot products of an array in device memory, or of each of its rows, on a stream.
 *
 *   size_t bytes = 0;
 *   gm::reduce::sum(nullptr, bytes, x, result, n);     asks for the size of the scratch memory
 *   gm::reduce::sum<gm::rd>(scratch, bytes, x, result, n, stream);
 *
 * The elements are gm_f16, gm_bf16, float or double, or a gm::like of one. A result is any of
 * those, rounded once in the mode, or the elements' accumulator, normalized. A call returns the
 * runtime's error, or that for an invalid value if the scratch memory is too small or a row has
 * over 2^42 elements. */
#ifndef GM_REDUCE_HPP
#define GM_REDUCE_HPP

#include <gpumath/config.h>

#if GM_IN_HIP
#include <hip/hip_runtime.h>
#define GM_IMPL_RUNTIME(name) hip##name
#elif GM_IN_CUDA
#include <cuda_runtime.h>
#define GM_IMPL_RUNTIME(name) cuda##name
#else
#error "reduce.hpp needs CUDA or HIP. On the host, use gm_sum_f32_rn and its like from sums.h."
#endif

#include <gpumath/sums.hpp>

#include "kernels.hpp"

namespace gm {
namespace reduce {

typedef GM_IMPL_RUNTIME(Error_t) error;
typedef GM_IMPL_RUNTIME(Stream_t) stream;

/* Element i of row r is data[r * row_step + i * step]. A step may be negative or 0. */
template <class T> struct view {
  const T *data;
  gm_i64 step, row_step;
};

template <class T> view<T> strided(const T *data, gm_i64 step, gm_i64 row_step = 0) {
  return {data, step, row_step};
}

namespace detail {

enum { kMostSharedRows = 1024 }; /* more rows than these fill a device without sharing any */
enum { kThreadRow = 768, kThreadRowOfF64 = 128 }; /* whose accumulator is far larger */
enum { kShortRow = 64, kWarpRow = 1024, kLeastTiles = 2, kMostBlocks = 1 << 20 };

template <class T> view<T> ViewOf(view<T> x, gm_u64) { return x; }
template <class T> view<T> ViewOf(const T *x, gm_u64 length) { return {x, 1, (gm_i64)length}; }

template <class Acc, class R> struct Result {
  enum { kBits = 8 * sizeof(R), kPrecision = Number<R>::kPrecision };
};
template <class Acc> struct Result<Acc, Acc> {
  enum { kBits = 0, kPrecision = 0 };
};

inline gm_u64 Covering(gm_u64 count, gm_u64 each) { return (count + each - 1) / each; }

inline error Launch(void (*kernel)(Job), gm_u64 blocks, unsigned threads, Job job, stream queue) {
  void *arguments[] = {&job};
  unsigned grid = blocks < kMostBlocks ? (unsigned)blocks : (unsigned)kMostBlocks;
  return GM_IMPL_RUNTIME(LaunchKernel)((const void *)kernel, grid, threads, arguments, 0, queue);
}

/* With the job's `parts` and in any shape, which all give the same results. */
template <class Terms> error LaunchTeams(Job job, gm_u64 blocks, unsigned threads, stream queue) {
  typedef typename Terms::Acc Acc;
  if (job.parts <= 1) return Launch(TeamsKernel<Terms>, blocks, threads, job, queue);
  error status = GM_IMPL_RUNTIME(MemsetAsync)(job.scratch, 0, job.rows * sizeof(Acc), queue);
  if (!status) status = Launch(TeamsKernel<Terms>, blocks, threads, job, queue);
  return status ? status : Launch(FinishKernel<Acc>, job.rows, 64, job, queue);
}

/* The blocks of a kernel that the device runs at once, and the size of its warps. */
inline error Measure(void (*kernel)(Job), int &blocks, int &warp) {
#if GM_IN_HIP
  const hipDeviceAttribute_t units = hipDeviceAttributeMultiprocessorCount;
  const hipDeviceAttribute_t lanes = hipDeviceAttributeWarpSize;
#else
  const cudaDeviceAttr units = cudaDevAttrMultiProcessorCount, lanes = cudaDevAttrWarpSize;
#endif
  int device = 0, each = 0;
  error status = GM_IMPL_RUNTIME(GetDevice)(&device);
  if (!status) status = GM_IMPL_RUNTIME(DeviceGetAttribute)(&blocks, units, device);
  if (!status) status = GM_IMPL_RUNTIME(DeviceGetAttribute)(&warp, lanes, device);
  if (status) return status;
  status = GM_IMPL_RUNTIME(OccupancyMaxActiveBlocksPerMultiprocessor)(&each, (const void *)kernel,
                                                                      kMostThreads, 0);
  blocks *= each > 1 ? each : 1;
  return status;
}

template <template <class> class Kind, class T> error Run(Job job, stream queue) {
  typedef Kind<T> Terms;
  bool lie_side_by_side = job.x.row_step == 1 && job.rows >= 4 * kMostSharedRows;
  /* A warp takes long to finish a row, so a thread takes longer ones if there are many. */
  gm_u64 longest = sizeof(T) < 8 ? kThreadRow : kThreadRowOfF64;
  bool are_many = job.length <= longest && job.rows >= kShortRow * job.length;
  if (job.length <= kShortRow || are_many || lie_side_by_side) {
    return Launch(ThreadsKernel<Kind, T>, Covering(job.rows, kRowThreads), kRowThreads, job, queue);
  }
  int resident = 0, warp = 0;
  if (error status = Measure(TeamsKernel<Terms>, resident, warp)) return status;
  gm_u64 warps = (gm_u64)(kMostThreads / warp);
  if (job.length <= kWarpRow || job.rows >= warps * (gm_u64)resident) {
    return LaunchTeams<Terms>(job, Covering(job.rows, warps), kMostThreads, queue);
  }
  gm_u64 parts = job.rows <= kMostSharedRows ? (gm_u64)resident / job.rows : 1;
  gm_u64 most = Covering(job.length, (gm_u64)kLeastTiles * kMostThreads * Terms::kGroup);
  job.parts = (unsigned)(parts < 1 ? 1 : parts < most ? parts : most);
  return LaunchTeams<Terms>(job, job.rows * job.parts, kMostThreads, queue);
}

template <template <class> class Kind, mode Mode, class T, class R>
error Reduce(void *scratch, size_t &bytes, view<T> x, view<T> y, R *results, gm_u64 rows,
             gm_u64 length, stream queue) {
  static_assert(Mode >= rn && Mode <= rd, "an exact sum takes rn, rz, ru or rd");
  typedef gm::detail::Alike<T> Element;
  typedef typename Kind<Element>::Acc Acc;
  typedef Result<Acc, gm::detail::Alike<R>> Given;
  size_t needed = (rows && rows <= kMostSharedRows ? rows : 1) * sizeof(Acc) + alignof(Acc);
  if (!scratch) {
    bytes = needed;
    return error();
  }
  if (bytes < needed || length > (gm_u64)1 << 42) return GM_IMPL_RUNTIME(ErrorInvalidValue);
  if (!rows) return error();
  Job job = {{x.data, x.step, x.row_step},
             {y.data, y.step, y.row_step},
             rows,
             length,
             results,
             (char *)scratch + (0 - (size_t)scratch) % alignof(Acc),
             Given::kBits,
             Given::kPrecision,
             Mode == rn   ? GM_RN
             : Mode == rz ? GM_RZ
             : Mode == ru ? GM_RU
                          : GM_RD,
             0};
  return Run<Kind, Element>(job, queue);
}

} // namespace detail

/* `x` and `y` are pointers to rows that follow each other without a gap, or what `strided` gives.
 */
template <mode Mode = rn, class X, class R>
error sum_rows(void *scratch, size_t &bytes, X x, R *results, gm_u64 rows, gm_u64 length,
               stream queue = nullptr) {
  auto terms = detail::ViewOf(x, length);
  return detail::Reduce<detail::Sum, Mode>(scratch, bytes, terms, terms, results, rows, length,
                                           queue);
}

template <mode Mode = rn, class X, class Y, class R>
error dot_rows(void *scratch, size_t &bytes, X x, Y y, R *results, gm_u64 rows, gm_u64 length,
               stream queue = nullptr) {
  return detail::Reduce<detail::Dot, Mode>(scratch, bytes, detail::ViewOf(x, length),
                                           detail::ViewOf(y, length), results, rows, length, queue);
}

template <mode Mode = rn, class X, class R>
error sum(void *scratch, size_t &bytes, X x, R *result, gm_u64 count, stream queue = nullptr) {
  return sum_rows<Mode>(scratch, bytes, x, result, 1, count, queue);
}

template <mode Mode = rn, class X, class Y, class R>
error dot(void *scratch, size_t &bytes, X x, Y y, R *result, gm_u64 count, stream queue = nullptr) {
  return dot_rows<Mode>(scratch, bytes, x, y, result, 1, count, queue);
}

} // namespace reduce
} // namespace gm

#endif
