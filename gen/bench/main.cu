// Times every case that is linked in, and prints the device's name and then a JSON line for each.
// The contenders take turns, so that each round gives a ratio under the same clocks and heat.
#include "case.h"
#include "random.h"
#include "screen_rounding.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#if defined(__HIP__)
#define GPU(name) hip##name
typedef hipDeviceProp_t device_properties;
#else
#define GPU(name) cuda##name
typedef cudaDeviceProp device_properties;
#endif

constexpr size_t STREAM_BYTES = 1 << 28; // of the largest array, several times any cache
constexpr int ROUNDS = 5;
constexpr int BLOCKS_PER_PROCESSOR = 32;
constexpr float LOOP_MILLISECONDS = 0.3F;
constexpr int LEAST_STEPS = 8, CHAIN_STEPS = 256, PEEKED = 4096;
constexpr double RANGES[][2] = {{-3, 3}, {0, 8}, {-1, 1}, {1, 8}};

static std::vector<gb_case> &cases() {
  static std::vector<gb_case> all;
  return all;
}

bool gb_add(const gb_case &added) {
  cases().push_back(added);
  return true;
}

static void require(GPU(Error_t) status) {
  if (status == GPU(Success)) return;
  std::fprintf(stderr, "%s\n", GPU(GetErrorString)(status));
  std::exit(EXIT_FAILURE);
}

enum spread { EVERYDAY, WIDE, REAL, IN_ORDER };

struct filling {
  gv_format format;
  int lane_bytes, choices;
  spread kind;
  double low, high;
  uint64_t seed;
  size_t lanes;
  long long values[256];
};

// What programs have beside x: half are 64 times as large, and an eighth each tiny, 0 and infinite.
// All stay in the domain that the range stands for.
__device__ double real_instead_of(double x, const filling &f, uint64_t dice) {
  const double others[] = {x, ldexp(x, -10 - (int)(dice >> 3 & 31)), 0, copysign(INFINITY, x)};
  bool is_bounded = f.high == 1;
  x = dice & 4 ? others[dice & 3] : is_bounded ? x : 64 * x;
  return is_bounded ? fmin(fmax(x, f.low), f.high) : f.low < 0 ? x : fmax(x, f.low);
}

__device__ uint64_t lane_of(const filling &f, size_t i) {
  uint64_t state = f.seed << 40 ^ i;
  uint64_t bits = gv_random(&state);
  if (f.kind == IN_ORDER) return f.seed + i;
  if (f.choices) return f.values[(f.seed + i / 1024) % f.choices]; // the same in a whole warp
  double share = (double)(bits >> 11) * gv_power_of_two(-53);
  double x = f.low + (f.high - f.low) * share;
  if (f.format.kind != GV_FLOAT) return f.low < f.high && f.kind != WIDE ? (int64_t)x : bits;
  if (f.kind == WIDE) {
    uint64_t sign = f.low < 0 ? bits & gv_sign_bit(f.format) : 0;
    return gv_random(&state) % gv_infinity(f.format) | sign;
  }
  if (f.kind == REAL && f.format.bits >= 16) x = real_instead_of(x, f, bits);
  if (f.format.bits == 32) return __float_as_uint((float)x);
  if (f.format.bits == 64) return __double_as_longlong(x);
  return gv_encode(f.format, gv_round_to_float(f.format, x, GV_RZ));
}

__global__ void fill(unsigned char *to, filling f) {
  size_t i = (size_t)blockIdx.x * GB_BLOCK + threadIdx.x;
  if (i >= f.lanes) return;
  uint64_t bits = f.lane_bytes ? lane_of(f, i) : lane_of(f, 2 * i) | lane_of(f, 2 * i + 1) << 4;
  if (f.lane_bytes <= 1) to[i] = (unsigned char)bits;
  if (f.lane_bytes == 2) ((uint16_t *)to)[i] = (uint16_t)bits;
  if (f.lane_bytes == 4) ((uint32_t *)to)[i] = (uint32_t)bits;
  if (f.lane_bytes == 8) ((uint64_t *)to)[i] = bits;
}

__device__ uint64_t lane_at(const void *array, size_t i, int bytes) {
  uint64_t bits = 0;
  for (int k = 0; k < bytes; k++)
    bits |= (uint64_t)((const unsigned char *)array)[i * bytes + k] << 8 * k;
  return bits;
}

// Counts the results that differ, or without others the NaNs.
__global__ void tally(const void *ours, const void *others, gv_format f, int bytes,
                      unsigned long long *count) {
  size_t i = (size_t)blockIdx.x * GB_BLOCK + threadIdx.x;
  uint64_t x = lane_at(ours, i, bytes) & gv_low_bits(f.bits);
  uint64_t y = others ? lane_at(others, i, bytes) : 0;
  if (others ? x != y && !(gv_is_nan(f, x) && gv_is_nan(f, y)) : gv_is_nan(f, x))
    atomicAdd(count, 1);
}

class timer {
public:
  explicit timer(int processors) : blocks(processors * BLOCKS_PER_PROCESSOR) {
    for (GPU(Event_t) * event : {&start, &stop}) require(GPU(EventCreate)(event));
    for (void **array : {&launch.out, &spare}) require(GPU(Malloc)(array, STREAM_BYTES));
    require(GPU(Malloc)((void **)&counter, sizeof *counter));
  }

  void measure(const gb_case &measured) {
    own = &measured;
    size_t widest = own->result_bytes;
    for (const gb_argument &a : own->arguments) widest = std::max(widest, (size_t)a.bytes);
    for (calls = STREAM_BYTES; calls * widest > STREAM_BYTES;) calls /= 2;
    const double *range = choose_range();
    std::printf("{\"function\": \"%s\", \"range\": [%g, %g]", own->name, range[0], range[1]);
    loops("throughput");
    race("latency", [&](size_t who) { return chain(who); });
    streams("streaming");
    prepare(REAL, range);
    loops("real");
    streams("real_streaming");
    prepare(WIDE, range);
    loops("wide");
    if (own->compare) differences();
    std::printf("}\n");
    std::fflush(stdout);
  }

private:
  const gb_case *own = nullptr;
  gb_launch launch = {};
  filling filled[GB_MAX_ARGUMENTS] = {};
  void *spare = nullptr;
  unsigned long long *counter = nullptr;
  GPU(Event_t) start, stop;
  size_t calls = 0; // of a stream
  int blocks;

  // A wide set is only for the loop, so it leaves most of the everyday one as it is.
  void prepare(spread kind, const double *range, uint64_t first = 0) {
    for (size_t i = 0; i < own->arguments.size(); i++) {
      const gb_argument &a = own->arguments[i];
      filling f;
      memset(&f, 0, sizeof f);
      f.format = a.format, f.lane_bytes = a.lane_bytes, f.kind = kind;
      f.seed = kind == IN_ORDER ? first : i + 1;
      if (a.format.kind == GV_FLOAT || a.is_small) f.low = range[0], f.high = range[1];
      for (long long value : a.values) f.values[f.choices++] = value;
      size_t needed = kind == WIDE ? (size_t)loop_blocks() * GB_BLOCK * GB_SETS : calls;
      f.lanes = needed * a.bytes / std::max(a.lane_bytes, 1);
      if (!launch.in[i]) require(GPU(Malloc)(&launch.in[i], STREAM_BYTES));
      if (memcmp(&f, &filled[i], sizeof f) || a.in_memory)
        fill<<<(f.lanes + GB_BLOCK - 1) / GB_BLOCK, GB_BLOCK>>>((unsigned char *)launch.in[i], f);
      if (a.in_memory) f.lanes = 0; // a call may change it
      memcpy(&filled[i], &f, sizeof f);
      const unsigned low_digits[] = {0x11111111, 0x01010101, 0x001F001F, 0, 0xFF00};
      launch.stirred[i] = a.in_memory ? 0 : a.is_small ? 1 : low_digits[std::min(a.lane_bytes, 4)];
      bool has_round_ones = kind == REAL && a.format.kind == GV_FLOAT && a.format.bits >= 16;
      launch.fraction[i] = has_round_ones ? (unsigned)gv_low_bits(a.format.precision - 1) : 0;
    }
  }

  unsigned long long count(const void *others, size_t results) {
    int bytes = std::max(1, own->result.bits / 8);
    unsigned long long found;
    require(GPU(Memset)(counter, 0, sizeof found));
    tally<<<results / GB_BLOCK, GB_BLOCK>>>(launch.out, others, own->result, bytes, counter);
    require(GPU(Memcpy)(&found, counter, sizeof found, GPU(MemcpyDeviceToHost)));
    return found;
  }

  // The first that gives no NaN.
  const double *choose_range() {
    for (const double *range : RANGES) {
      prepare(EVERYDAY, range);
      run(1, GB_STREAM, PEEKED / GB_BLOCK, 1);
      if (!count(nullptr, PEEKED)) return range;
    }
    prepare(EVERYDAY, RANGES[0]);
    return RANGES[0];
  }

  // In milliseconds.
  float run(size_t who, gb_way way, size_t grid, int steps) {
    float time;
    launch.steps = steps;
    void *arguments[] = {&launch};
    require(GPU(EventRecord)(start));
    require(GPU(LaunchKernel)((const void *)own->contenders[who].kernels[way], (unsigned)grid,
                              way == GB_LATENCY ? 32 : GB_BLOCK, arguments, 0, nullptr));
    require(GPU(EventRecord)(stop));
    require(GPU(EventSynchronize)(stop));
    require(GPU(EventElapsedTime)(&time, start, stop));
    return time;
  }

  template <class F> void race(const char *way, F once) {
    std::vector<std::string> times(own->contenders.size());
    for (int round = -1; round < ROUNDS; round++) { // the first only warms up
      for (size_t who = 0; who < times.size(); who++) {
        double time = once(who);
        if (round >= 0) times[who] += (round ? ", " : "") + std::to_string(time);
      }
    }
    for (size_t who = 0; who < times.size(); who++) {
      if (!who) std::printf(", \"%s\": {", way);
      std::printf("\"%s\": [%s]%s", own->contenders[who].label, times[who].c_str(),
                  who + 1 < times.size() ? ", " : "}");
    }
  }

  int loop_blocks() const { return (int)std::min((size_t)blocks, calls / GB_BLOCK / GB_SETS); }

  // Picoseconds a call, over the whole device.
  void loops(const char *way) {
    int grid = loop_blocks();
    std::vector<int> steps(own->contenders.size(), LEAST_STEPS);
    for (size_t who = 0; who < steps.size(); who++) { // all run as long, and so pay alike to start
      float start_up = fminf(run(who, GB_THROUGHPUT, grid, 1), run(who, GB_THROUGHPUT, grid, 1));
      for (int tries = 0; tries < 2; tries++) {
        float time =
            fmaxf(run(who, GB_THROUGHPUT, grid, steps[who]) - start_up, LOOP_MILLISECONDS / 16);
        steps[who] = std::max(LEAST_STEPS, (int)((float)steps[who] * LOOP_MILLISECONDS / time));
      }
    }
    race(way, [&](size_t who) {
      double made = (double)grid * GB_BLOCK * GB_SETS * steps[who];
      return 1e9 / made * run(who, GB_THROUGHPUT, grid, steps[who]);
    });
  }

  // Ticks a call.
  double chain(size_t who) {
    unsigned ticks;
    run(who, GB_LATENCY, 1, CHAIN_STEPS);
    require(GPU(Memcpy)(&ticks, launch.out, sizeof ticks, GPU(MemcpyDeviceToHost)));
    return (double)ticks / CHAIN_STEPS;
  }

  float stream(size_t who, int packets) {
    return run(who, GB_STREAM, calls / own->packet / GB_BLOCK / packets, packets);
  }

  // Each contender takes as many packets a thread as suit it.
  void streams(const char *way) {
    std::vector<int> best(own->contenders.size());
    for (size_t who = 0; who < best.size(); who++) {
      float least = INFINITY;
      run(who, GB_STREAM, 1, 1);
      for (int packets : {1, 2, 4, 8}) {
        float time = stream(who, packets);
        if (time < least) least = time, best[who] = packets;
      }
    }
    race(way, [&](size_t who) { return 1e9 / (double)calls * stream(who, best[who]); });
  }

  void differences() {
    uint64_t all = (uint64_t)1 << own->result.bits;
    calls = std::min((uint64_t)calls, all);
    std::vector<unsigned long long> found(own->contenders.size());
    for (uint64_t first = 0; first < all; first += calls) {
      prepare(IN_ORDER, RANGES[0], first);
      stream(1, 1);
      std::swap(launch.out, spare);
      for (size_t who = 2; who < found.size(); who++) {
        stream(who, 1);
        found[who] += count(spare, calls);
      }
    }
    for (size_t who = 2; who < found.size(); who++) {
      std::printf("%s\"%s\": %llu%s", who == 2 ? ", \"differing\": {" : "",
                  own->contenders[who].label, found[who], who + 1 < found.size() ? ", " : "}");
    }
  }
};

int main() {
  device_properties device;
  require(GPU(GetDeviceProperties)(&device, 0));
  std::printf("%s\n", device.name);
  timer timer(device.multiProcessorCount);
  for (const gb_case &own : cases()) timer.measure(own);
}
