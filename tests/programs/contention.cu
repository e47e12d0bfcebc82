// Many threads update few values at once: GPU threads under nvcc, and else threads of the host.
// It prints a line for each check that fails, and then how many there were.
//
//   contention          buffers end with the word that holds their last value
//   contention exact    they end with the last value itself
#include <gpumath/gpumath.hpp>

#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#ifdef __CUDACC__
#define SIDES __host__ __device__
constexpr int CALLS = 1 << 14;

template <class F> __global__ void each(F f, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) f(i);
}

static void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::printf("%s\n", cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

template <class T, class F> void race(std::vector<T> &values, size_t bytes, int count, F f) {
  T *memory;
  require(cudaMalloc(&memory, bytes));
  require(cudaMemset(memory, 0, bytes));
  require(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyDefault));
  f.memory = memory;
  each<<<(count + 255) / 256, 256>>>(f, count);
  require(cudaMemcpy(values.data(), memory, values.size() * sizeof(T), cudaMemcpyDefault));
  require(cudaFree(memory));
}
#else
#define SIDES
constexpr int CALLS = 1 << 16;
constexpr int THREADS = 4;

template <class T, class F> void race(std::vector<T> &values, size_t, int count, F f) {
  f.memory = values.data();
  std::vector<std::thread> threads;
  for (int first = 0; first < THREADS; first++) {
    threads.emplace_back([=] {
      for (int i = first; i < count; i += THREADS) f(i);
    });
  }
  for (std::thread &thread : threads) thread.join();
}
#endif

// Odd, so that the last value ends inside a word. The value at SPARED is never updated.
constexpr int SLOTS = 7;
constexpr int SPARED = 2;
static bool exact_size;
static int checks, failures;

template <class T> SIDES T number(int n) { return (T)n; }
template <> SIDES gm_f16 number(int n) { return gm_f16_from_i32(n); }
template <> SIDES gm_bf16 number(int n) { return gm_bf16_from_i32(n); }
template <> SIDES gm_f16x2 number(int n) {
  return gm_make_f16x2(number<gm_f16>(n), number<gm_f16>(-n));
}
template <> SIDES gm_bf16x2 number(int n) {
  return gm_make_bf16x2(number<gm_bf16>(n), number<gm_bf16>(-n));
}
template <> SIDES gm_cf32 number(int n) { return gm_make_cf32((float)n, (float)(2 * n)); }
template <> SIDES gm_cf64 number(int n) { return gm_make_cf64(n, 2 * n); }

// Every call adds 1 and then takes it off, except the first few, so all sums stay exact.
template <class T> struct adding {
  T *memory;
  SIDES void operator()(int i) const {
    if (i % SLOTS == SPARED) return;
    gm::atomic_add(memory + i % SLOTS, number<T>(1));
    if (i >= 100 * SLOTS) gm::atomic_add(memory + i % SLOTS, number<T>(-1));
  }
};

// A wrapping count, of every call.
template <class T> struct counting {
  T *memory;
  SIDES void operator()(int i) const {
    if (i % SLOTS != SPARED) gm::atomic_add(memory + i % SLOTS, (T)3);
  }
};

// Even slots keep a minimum and odd ones a maximum, of values from 1 to 101.
template <class T> struct bounding {
  T *memory;
  SIDES void operator()(int i) const {
    int slot = i % SLOTS;
    T value = number<T>(1 + i / SLOTS * 37 % 101);
    if (slot != SPARED && slot % 2 == 0) gm::atomic_min(memory + slot, value);
    if (slot % 2) gm::atomic_max(memory + slot, value);
  }
};

template <class T, class F, class Want>
void check(const char *type, const char *what, T start, int count, F f, Want want) {
  std::vector<T> values(SLOTS, start);
  race(values, exact_size ? SLOTS * sizeof(T) : (SLOTS * sizeof(T) + 3) / 4 * 4, count, f);
  for (int slot = 0; slot < SLOTS; slot++, checks++) {
    if (slot == SPARED ? !memcmp(&values[slot], &start, sizeof start) : want(slot, values[slot]))
      continue;
    std::printf("%s of %s is wrong in slot %d\n", what, type, slot);
    failures++;
  }
}

template <class T> bool is(T value, int n) {
  T wanted = number<T>(n);
  return !memcmp(&value, &wanted, sizeof value);
}

// `count` calls may be under way at once, and their sum must stay exact.
template <class T> void sums(const char *type, int count) {
  check(type, "add", number<T>(5), count * SLOTS, adding<T>(), [](int, T x) { return is(x, 105); });
}

template <class T> void bounds(const char *type, T start) {
  check(type, "min or max", start, CALLS * SLOTS, bounding<T>(),
        [](int slot, T x) { return is(x, slot % 2 ? 101 : 1); });
}

template <class T> void integers(const char *type) {
  check(type, "add", (T)5, (CALLS + 1) * SLOTS, counting<T>(),
        [](int, T x) { return x == (T)(5 + 3 * (CALLS + 1)); });
  bounds(type, (T)50);
}

template <class T> void floats(const char *type, T nan, int count) {
  sums<T>(type, count);
  bounds(type, number<T>(50));
  bounds(type, nan);
  check(type, "add to NaN", nan, 1000 * SLOTS, adding<T>(), [](int, T x) { return gm::isnan(x); });
}

// A pair has -n in its upper lane, so that lane's minimum comes from the other end.
template <class T> void pairs(const char *type, int count) {
  sums<T>(type, count);
  check(type, "min or max", number<T>(50), CALLS * SLOTS, bounding<T>(), [](int slot, T x) {
    return is(gm::lane(x, 0), slot % 2 ? 101 : 1) && is(gm::lane(x, 1), slot % 2 ? -1 : -101);
  });
}

#ifdef __CUDACC__
// The least subnormal is added to itself, in global and in shared memory.
struct flushing {
  float *memory;
  __device__ void operator()(int) const {
    __shared__ float shared;
    __shared__ gm_u8 bytes[4];
    shared = gm_f32_from_bits(1);
    bytes[1] = 200;
    gm_atomic_add_f32(memory, gm_f32_from_bits(1));
    gm_atomic_add_f32(&shared, gm_f32_from_bits(1));
    gm_atomic_add_u8(bytes + 1, 100);
    for (int slot = 1; slot < SLOTS; slot++) {
      if (slot != SPARED) memory[slot] = slot == 1 ? shared : bytes[1];
    }
  }
};
#endif

int main(int argc, char **) {
  exact_size = argc > 1;
  integers<gm_i8>("i8");
  integers<gm_u8>("u8");
  integers<gm_i16>("i16");
  integers<gm_u16>("u16");
  integers<gm_i32>("i32");
  integers<gm_u32>("u32");
  integers<gm_i64>("i64");
  integers<gm_u64>("u64");
  floats("f16", gm_nan_f16(), 2000);
  floats("bf16", gm_nan_bf16(), 250);
  floats("f32", gm_nan_f32(), CALLS);
  floats("f64", gm_nan_f64(), CALLS);
  pairs<gm_f16x2>("f16x2", 2000);
  pairs<gm_bf16x2>("bf16x2", 250);
  sums<gm_cf32>("cf32", CALLS);
  sums<gm_cf64>("cf64", CALLS);
#ifdef __CUDACC__
  check("f32", "flushing", gm_f32_from_bits(1), 1, flushing(), [](int slot, float x) {
    return slot > 1 ? x == 44 : gm_bits_from_f32(x) == (slot ? 2u : 0u);
  });
#endif
  std::printf("%d checks, %d failed\n", checks, failures);
  return failures != 0;
}
