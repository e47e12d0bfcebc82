/* The exact sums beside CUB's, atomicAdd and a plain loop, for `gpumath bench sums`.
 * It prints the device's name, and then a line of JSON for each comparison, with times in ms. */
#include <gpumath/reduce.hpp>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace {

const size_t kBytes = (size_t)1 << 30, kScratchBytes = 1 << 24;
enum { kRounds = 5, kAny = 9999 };
void *data, *scratch, *results;

void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  (void)fprintf(stderr, "%s\n", cudaGetErrorString(status));
  exit(EXIT_FAILURE);
}

typedef std::function<void()> Work;

double milliseconds(const Work &work, int times) {
  work();
  require(cudaDeviceSynchronize());
  auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < times; i++) work();
  require(cudaDeviceSynchronize());
  std::chrono::duration<double, std::milli> passed = std::chrono::steady_clock::now() - start;
  return passed.count() / times;
}

void compare(const std::string &what, const char *beside, const Work &ours, const Work &theirs,
             int times = 20) {
  std::string listed[2];
  for (int round = 0; round < kRounds; round++) {
    listed[0] += (round ? ", " : "") + std::to_string(milliseconds(ours, times));
    listed[1] += (round ? ", " : "") + std::to_string(milliseconds(theirs, times));
  }
  printf("{\"what\": \"%s\", \"beside\": \"%s\", \"ours\": [%s], \"theirs\": [%s]}\n", what.c_str(),
         beside, listed[0].c_str(), listed[1].c_str());
}

__host__ __device__ gm_u64 scrambled(gm_u64 x) {
  for (int i = 0; i < 3; i++) x = (x ^ x >> 31) * 0x9E3779B97F4A7C15u + 1;
  return x ^ x >> 32;
}

/* Either sign, random digits, and an exponent within `spread` of 0. */
template <class T> __host__ __device__ T number(gm_u64 index, int spread) {
  const int bits = 8 * sizeof(T), precision = gm::reduce::detail::Number<T>::kPrecision;
  const int bias = (1 << (bits - precision - 1)) - 1;
  gm_u64 random = scrambled(index), field = scrambled(~index);
  field = spread == kAny ? field % (2 * bias + 1) : bias - spread + field % (2 * spread + 1);
  gm_u64 word = random >> 63 << (bits - 1) | field << (precision - 1);
  word |= random & (((gm_u64)1 << (precision - 1)) - 1);
  T x;
  memcpy((void *)&x, &word, sizeof x);
  return x;
}

template <class T> __global__ void fill(T *x, size_t count, int spread) {
  size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) x[i] = number<T>(i, spread);
}

template <class T> const T *filled(int spread) {
  fill<<<kBytes / sizeof(T) / 256, 256>>>((T *)data, kBytes / sizeof(T), spread);
  return (const T *)data;
}

std::string exponents(int spread) {
  return spread == kAny ? ", any exponents"
                        : ", exponents within " + std::to_string(spread) + " of 0";
}

template <class T> void time_sum(const std::string &type, int spread) {
  const T *x = filled<T>(spread);
  const int count = kBytes / sizeof(T);
  size_t bytes = kScratchBytes;
  compare(
      "Sum of 1 GiB of " + type + exponents(spread), "cub::DeviceReduce::Sum",
      [&] { require(gm::reduce::sum(scratch, bytes, x, (T *)results, count)); },
      [&] { require(cub::DeviceReduce::Sum(scratch, bytes, x, (T *)results, count)); });
}

template <class T, class Sum> struct Product {
  const T *x, *y;
  __host__ __device__ Sum operator()(int i) const { return (Sum)x[i] * (Sum)y[i]; }
};

template <class T, class Sum> void time_dot(const std::string &type) {
  const int count = kBytes / sizeof(T) / 2;
  const T *x = filled<T>(5), *y = x + count;
  size_t bytes = kScratchBytes;
  auto products =
      thrust::make_transform_iterator(thrust::counting_iterator<int>(0), Product<T, Sum>{x, y});
  compare(
      "Dot product of 1 GiB of " + type + exponents(5), "cub::DeviceReduce::Sum of the products",
      [&] { require(gm::reduce::dot(scratch, bytes, x, y, (Sum *)results, count)); },
      [&] { require(cub::DeviceReduce::Sum(scratch, bytes, products, (Sum *)results, count)); });
}

struct RowStart {
  int columns;
  __host__ __device__ int operator()(int row) const { return row * columns; }
};

void time_rows(int columns) {
  const float *x = filled<float>(10);
  float *sums = (float *)results;
  const int rows = (int)(kBytes / sizeof *x / (size_t)columns);
  size_t bytes = kScratchBytes;
  auto starts =
      thrust::make_transform_iterator(thrust::counting_iterator<int>(0), RowStart{columns});
  compare(
      "1 GiB of f32 in rows of " + std::to_string(columns), "cub::DeviceSegmentedReduce::Sum",
      [&] { require(gm::reduce::sum_rows(scratch, bytes, x, sums, rows, columns)); },
      [&] {
        require(cub::DeviceSegmentedReduce::Sum(scratch, bytes, x, sums, rows, starts, starts + 1));
      },
      5);
}

__device__ void add(float *cell, float x) { atomicAdd(cell, x); }
__device__ void add(gm_accf32 *cell, float x) { gm_atomic_add_accf32(cell, x); }

/* The bits of a later number are the index. */
template <class Cell>
__global__ void scatter(const float *x, unsigned count, unsigned last, Cell *cells) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  add(cells + (gm_bits_from_f32(x[count + i]) & last), x[i]);
}

template <class Cell> void scatter_into(const float *x, unsigned cells) {
  const unsigned count = 1 << 24;
  require(cudaMemsetAsync(results, 0, cells * sizeof(Cell)));
  scatter<<<count / 256, 256>>>(x, count, cells - 1, (Cell *)results);
}

void time_scatter(int power) {
  const float *x = filled<float>(10);
  compare(
      "2^24 scattered f32 adds to 2^" + std::to_string(power) + " cells", "atomicAdd",
      [&] { scatter_into<gm_accf32>(x, 1u << power); },
      [&] { scatter_into<float>(x, 1u << power); }, 2);
}

template <class T>
void time_host(const std::string &type, T (*sum)(const T *, gm_u64),
               T (*dot)(const T *, const T *, gm_u64)) {
  const size_t count = 1 << 16;
  std::vector<T> numbers(2 * count);
  for (size_t i = 0; i < numbers.size(); i++) numbers[i] = number<T>(i, 10);
  const T *volatile start = numbers.data();
  static volatile T result;
  auto plain = [&](bool is_dot) {
    const T *x = start;
    T total = 0;
    for (size_t i = 0; i < count && is_dot; i++) total += x[i] * x[count + i];
    for (size_t i = 0; i < count && !is_dot; i++) total += x[i];
    result = total;
  };
  compare(
      "On the host, a sum of 2^16 " + type, "a plain loop", [&] { result = sum(start, count); },
      [&] { plain(false); }, 100);
  compare(
      "On the host, a dot product of 2^16 " + type, "a plain loop",
      [&] { result = dot(start, start + count, count); }, [&] { plain(true); }, 100);
  (void)result;
}

} // namespace

int main() {
  cudaDeviceProp device;
  require(cudaGetDeviceProperties(&device, 0));
  printf("%s\n", device.name);
  require(cudaMalloc(&data, kBytes));
  require(cudaMalloc(&scratch, kScratchBytes));
  require(cudaMalloc(&results, sizeof(gm_accf32) << 22));
  for (int spread : {10, (int)kAny}) {
    time_sum<float>("f32", spread);
    time_sum<gm_f16>("f16", spread);
    time_sum<gm_bf16>("bf16", spread);
  }
  for (int spread : {10, 30, (int)kAny}) time_sum<double>("f64", spread);
  time_dot<gm_f16, float>("f16");
  time_dot<gm_bf16, float>("bf16");
  time_dot<float, float>("f32");
  time_dot<double, double>("f64");
  for (int columns : {32, 256, 4096, 65536}) time_rows(columns);
  for (int power : {0, 6, 10, 14, 18, 22}) time_scatter(power);
  time_host<float>("f32", gm_sum_f32_rn, gm_dot_f32_rn);
  time_host<double>("f64", gm_sum_f64_rn, gm_dot_f64_rn);
  return 0;
}
