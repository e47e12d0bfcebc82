// Times correctly rounded functions beside the vendor's. tools/speed.py writes cases.def, and reads
// the lines that this prints: a name, a measure, and a number for each contender.
#include <gpumath/gpumath.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <vector>

constexpr int BLOCK = 256;
constexpr int THREADS = 1 << 21;  // of the arithmetic-bound loop
constexpr int STEPS = 256;        // in that loop
constexpr int STREAMED = 1 << 26; // numbers
constexpr int REPEATS = 5;

static float *xs, *ys, *results;
static unsigned long long *counter;

static void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

__device__ unsigned place() { return blockIdx.x * BLOCK + threadIdx.x; }

__device__ float uniform(unsigned i) {
  for (int round = 0; round < 3; round++) i = (i ^ i >> 15) * 0x2C1B3C6Du;
  return (float)i / 4294967296.0f;
}

__global__ void fill(float *x, float *y, float low, float high) {
  x[place()] = low + (high - low) * uniform(2 * place() + 1);
  y[place()] = low + (high - low) * uniform(2 * place() + 2);
}

// An argument from two floats, the same with its low bits stirred, and a result added to a sum.
struct single {
  __device__ static unsigned start(float x, float) { return __float_as_uint(x); }
  __device__ static float at(unsigned bits, unsigned i) { return __uint_as_float(bits ^ i << 10); }
  __device__ static float join(float sum, float y) { return sum + y; }
};

#define HALVES(name, type, stir)                                                    \
  struct name {                                                                     \
    __device__ static unsigned start(float x, float y) {                            \
      return gm_bits_from_##type##x2(gm_##type##x2_from_float2(make_float2(x, y))); \
    }                                                                               \
    __device__ static gm_##name at(unsigned bits, unsigned i) {                     \
      return gm_##name##_from_bits(bits ^ i * stir);                                \
    }                                                                               \
    __device__ static float join(float sum, gm_##name y) {                          \
      return __uint_as_float(__float_as_uint(sum) + gm_bits_from_##name(y));        \
    }                                                                               \
  };
HALVES(f16, f16, 1)
HALVES(bf16, bf16, 1)
HALVES(f16x2, f16, 0x10001)
HALVES(bf16x2, bf16, 0x10001)

template <class Type, class F>
__global__ void loop(F f, const float *x, const float *y, float *out) {
  unsigned first = Type::start(x[place()], y[place()]);
  unsigned second = Type::start(y[place()], x[place()]);
  float sum = 0;
#pragma unroll 4
  for (unsigned i = 0; i < STEPS; i++)
    sum = Type::join(sum, f(Type::at(first, i), Type::at(second, i)));
  out[place()] = sum;
}

// Each thread takes `Rounds` packets, and loads the next while it works on one.
template <int Rounds, class F>
__global__ void stream(F f, const float4 *x, const float4 *y, float4 *out) {
  unsigned i = blockIdx.x * BLOCK * Rounds + threadIdx.x;
  float4 next_a = x[i];
  float4 next_b = y[i];
#pragma unroll 1
  for (int round = 1; round <= Rounds; round++, i += BLOCK) {
    float4 a = next_a;
    float4 b = next_b;
    if (round < Rounds) {
      next_a = x[i + BLOCK];
      next_b = y[i + BLOCK];
    }
    out[i] = make_float4(f(a.x, b.x), f(a.y, b.y), f(a.z, b.z), f(a.w, b.w));
  }
}

template <int Rounds, class F> std::function<void()> streaming(F f) {
  return [=] {
    stream<Rounds><<<STREAMED / 4 / BLOCK / Rounds, BLOCK>>>(f, (float4 *)xs, (float4 *)ys,
                                                             (float4 *)results);
  };
}

template <class F>
__global__ void count_nans(F f, const float *x, const float *y, unsigned long long *count) {
  if (isnan(f(x[place()], y[place()]))) atomicAdd(count, 1);
}

template <class F, class G> __global__ void count_differences(F f, G g, unsigned long long *count) {
  unsigned own = 0;
  for (unsigned i = 0; i < (1ull << 32) / THREADS; i++) {
    float x = __uint_as_float(i * THREADS + place());
    float ours = f(x, 0);
    float theirs = g(x, 0);
    own += __float_as_uint(ours) != __float_as_uint(theirs) && !(isnan(ours) && isnan(theirs));
  }
  atomicAdd(count, own);
}

static unsigned long long counted() {
  require(cudaDeviceSynchronize());
  unsigned long long count = *counter;
  *counter = 0;
  return count;
}

// The first of some everyday ranges on which the function has no NaN.
template <class F> void choose_inputs(F f) {
  const float ranges[][2] = {{-3, 3}, {0, 8}, {-1, 1}, {1, 8}};
  for (auto range : ranges) {
    fill<<<STREAMED / BLOCK, BLOCK>>>(xs, ys, range[0], range[1]);
    count_nans<<<16, BLOCK>>>(f, xs, ys, counter);
    if (!counted()) return;
  }
}

// The contenders take turns, and each keeps its shortest time in milliseconds.
static void race(const char *name, const char *measure,
                 std::vector<std::function<void()>> launches) {
  std::vector<float> best(launches.size(), 1e9F);
  cudaEvent_t start, stop;
  require(cudaEventCreate(&start));
  require(cudaEventCreate(&stop));
  for (int repeat = 0; repeat < REPEATS; repeat++) {
    for (size_t i = 0; i < launches.size(); i++) {
      float time;
      require(cudaEventRecord(start));
      launches[i]();
      require(cudaGetLastError());
      require(cudaEventRecord(stop));
      require(cudaEventSynchronize(stop));
      require(cudaEventElapsedTime(&time, start, stop));
      best[i] = std::min(best[i], time);
    }
  }
  std::printf("%s %s", name, measure);
  for (float time : best) std::printf(" %g", time);
  std::printf("\n");
}

template <class Type, class... F> void race_loops(const char *name, F... f) {
  race(name, "loop", {[=] { loop<Type><<<THREADS / BLOCK, BLOCK>>>(f, xs, ys, results); }...});
}

template <class Ours, class Theirs, class Wide>
void measure_single(const char *name, int arguments, Ours ours, Theirs theirs, Wide wide) {
  choose_inputs(theirs);
  race_loops<single>(name, ours, theirs, wide);
  race(name, "stream",
       {streaming<1>(ours), streaming<8>(ours), streaming<1>(theirs), streaming<8>(theirs)});
  if (arguments > 1) return;
  count_differences<<<THREADS / BLOCK, BLOCK>>>(ours, theirs, counter);
  std::printf("%s misrounded %llu\n", name, counted());
}

#define OF(type, call) [] __device__(type x, type y) -> type { return call; }
#define SINGLE(name, arguments, ours, theirs, wide) \
  measure_single(#name, arguments, OF(float, ours), OF(float, theirs), OF(float, (float)wide));
#define HALF(name, type, in_float, ours, theirs) \
  choose_inputs(OF(float, in_float));            \
  race_loops<type>(#name, OF(gm_##type, ours), OF(gm_##type, theirs));

int main() {
  cudaDeviceProp device;
  require(cudaGetDeviceProperties(&device, 0));
  std::printf("%s\n", device.name);
  for (float **array : {&xs, &ys, &results}) require(cudaMalloc(array, STREAMED * sizeof(float)));
  require(cudaMallocManaged(&counter, sizeof *counter));
  counted();
#include "cases.def"
}
