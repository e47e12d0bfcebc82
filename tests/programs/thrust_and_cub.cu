// The value classes as the T of Thrust's and CUB's templates. It prints the line of the first case
// that fails, or 0.
#include <gpumath/half_math.hpp>
#include <gpumath/small.hpp>

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_reduce.cuh>
#include <thrust/device_vector.h>
#include <thrust/gather.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#ifdef EVERY_ALGORITHM // these take long to compile
#include <thrust/scan.h>
#include <thrust/sort.h>
#endif

#include <cstdio>

#define CHECK(holds) \
  if (!(holds)) return __LINE__

constexpr int kCount = 64;

template <class T> __global__ void block_sum(const T *in, T *out) {
  using Reduce = cub::BlockReduce<T, kCount>;
  __shared__ typename Reduce::TempStorage scratch;
  T sum = Reduce(scratch).Sum(in[threadIdx.x]);
  if (threadIdx.x == 0) *out = sum;
}

template <class T> struct Narrow {
  __device__ T operator()(int x) const { return gm::convert<T, gm::rd>(x); }
};

// The terms are -1 to -4, so each sum is exact in 16 bits, and a maximum from zero is wrong.
template <class T> int first_failure() {
  thrust::device_vector<int> whole(kCount);
  for (int i = 0; i < kCount; i++) whole[i] = -1 - i % 4;
  thrust::device_vector<T> terms(kCount), out(kCount);
  thrust::transform(whole.begin(), whole.end(), terms.begin(), Narrow<T>());
  CHECK(terms[1] == -2 && terms[0] + terms[1] == terms[2]);
  T *from = thrust::raw_pointer_cast(terms.data()), *to = thrust::raw_pointer_cast(out.data());

  thrust::device_vector<char> scratch(1 << 16);
  size_t bytes = scratch.size();
  cub::DeviceReduce::Max(thrust::raw_pointer_cast(scratch.data()), bytes, from, to, kCount);
  CHECK(out[0] == -1);
  block_sum<<<1, kCount>>>(from, to);
  CHECK(sizeof(T) == 1 || out[0] == -160);

  thrust::device_vector<int> map(1, 3);
  thrust::gather(map.begin(), map.end(), terms.begin(), out.begin());
  CHECK(out[0] == -4);
#ifdef EVERY_ALGORITHM
  CHECK(thrust::reduce(terms.begin(), terms.begin() + 4) == -10);
  thrust::inclusive_scan(terms.begin(), terms.begin() + 4, out.begin());
  CHECK(out[2] == -6);
  thrust::sort(terms.begin(), terms.end());
  CHECK(terms[15] == -4 && terms[16] == -3 && terms[kCount - 1] == -1);
#endif
  return 0;
}

int main() {
  int line = first_failure<gm::bf16>();
#ifdef EVERY_ALGORITHM
  line = line ? line : first_failure<gm::e4m3>();
#endif
  std::printf("%d\n", line);
}
