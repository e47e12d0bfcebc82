/* <gpumath/reduce.hpp>, the block's collectives and the atomic sums, beside MPFR.
 * With an argument it tries fewer and shorter arrays. It prints each failure, and then a count. */
#include <gpumath/reduce.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>
#include <vector>

#include <mpfr.h>

#include "../../examples/device.h"

namespace {

namespace inner = gm::reduce::detail;
using gm::reduce::strided;

bool is_quick;
int checks, failures;
std::mt19937_64 dice(1); // NOLINT(cert-msc32-c,cert-msc51-cpp)
const size_t kScratchBytes = 1 << 21, kRoom = 1 << 20;
char *scratch, *room[3];

void check(bool holds, const char *what, int bits, int kind, size_t count) {
  checks++;
  if (!holds && failures++ < 40)
    printf("%s of %d bits, data %d, %zu terms\n", what, bits, kind, count);
}

template <class T> struct Facts;
#define FACTS(T, name, digits, top)               \
  template <> struct Facts<T> {                   \
    enum { kPrecision = (digits), kTop = (top) }; \
    static T From(double x) { return name(x); }   \
  }
FACTS(gm_f16, gm_f16_from_f64_rn, 11, 15);
FACTS(gm_bf16, gm_bf16_from_f64_rn, 8, 127);
FACTS(float, gm_f32_from_f64_rn, 24, 127);
FACTS(double, (double), 53, 1023);

inline double wide(gm_f16 x) { return gm_f64_from_f16(x); }
inline double wide(gm_bf16 x) { return gm_f64_from_bf16(x); }
inline double wide(float x) { return gm_f64_from_f32(x); }
inline double wide(double x) { return x; }

enum Kind { kOrdinary, kTie, kAnyExponent, kFullest, kMinusZeros, kZeros, kInfinite, kKinds };

double any_number(int lowest, int highest) {
  double digits = 1 + std::ldexp((double)(dice() >> 12), -52) * 0.99;
  int exponent = lowest + (int)(dice() % (unsigned)(highest - lowest + 1));
  return std::ldexp(dice() % 2 ? digits : -digits, exponent);
}

/* A tie is 1 and half its last place, among pairs of any size that cancel. The fullest terms have
 * all their digits set, at the top of a bin, between ones at its bottom. */
template <class T> std::vector<double> make_terms(Kind kind, size_t count) {
  const int top = Facts<T>::kTop, precision = Facts<T>::kPrecision, least = 2 - top - precision;
  std::vector<double> x(count);
  for (size_t i = 0; i < count; i++) {
    if (kind == kOrdinary || kind == kInfinite) x[i] = any_number(-10, 10);
    if (kind == kAnyExponent || kind == kTie) x[i] = any_number(least, top);
    if (kind == kTie && i % 2) x[i] = -x[i - 1];
    if (kind == kMinusZeros || (kind == kZeros && count % 2 && i == count / 2)) x[i] = -0.0;
    if (kind == kFullest)
      x[i] = std::ldexp(2 - std::ldexp(2, -precision), dice() % 64 ? top : top - 14);
  }
  if (kind == kTie && count > 2) {
    x[0] = 1;
    x[1] = std::ldexp(1, -precision);
    x[count - 1] = count % 2 ? 0 : x[count - 1];
  }
  if (kind == kInfinite && count) x[dice() % count] = -INFINITY;
  if (kind == kInfinite && count % 3 == 2) x[dice() % count] = count % 2 ? INFINITY : NAN;
  std::shuffle(x.begin(), x.end(), dice);
  return x;
}

/* The exact sum, in the two modes that differ in the sign of a zero. */
struct Exact {
  mpfr_t nearest, down;
  bool is_empty = true;

  Exact() {
    mpfr_inits2(4400, nearest, down, (mpfr_ptr) nullptr);
    mpfr_set_zero(nearest, 1);
    mpfr_set_zero(down, 1);
  }
  Exact(const Exact &) = delete;
  ~Exact() { mpfr_clears(nearest, down, (mpfr_ptr) nullptr); }

  void Add(double x, double y = 1) {
    MPFR_DECL_INIT(term, 106);
    mpfr_set_d(term, x, MPFR_RNDN);
    mpfr_mul_d(term, term, y, MPFR_RNDN);
    is_empty ? mpfr_set(nearest, term, MPFR_RNDN) : mpfr_add(nearest, nearest, term, MPFR_RNDN);
    is_empty ? mpfr_set(down, term, MPFR_RNDD) : mpfr_add(down, down, term, MPFR_RNDD);
    is_empty = false;
  }

  static bool Same(double x, double y) {
    return std::isnan(x) ? std::isnan(y) : x == y && std::signbit(x) == std::signbit(y);
  }
  bool Is(float x, mpfr_rnd_t mode) const {
    return Same(x, mpfr_get_flt(mode == MPFR_RNDD ? down : nearest, mode));
  }
  bool Is(double x, mpfr_rnd_t mode) const {
    return Same(x, mpfr_get_d(mode == MPFR_RNDD ? down : nearest, mode));
  }

  /* By the documented layout. */
  template <class Acc> bool IsIn(const Acc &acc) const {
    const int digits = sizeof acc / 8 - 1;
    const int least = digits == 9 ? -149 : digits == 18 ? -298 : digits == 66 ? -1074 : -2148;
    bool above = acc.word[digits] >> 32 & 0xFFFF, below = acc.word[digits] >> 48 != 0;
    if (mpfr_nan_p(nearest)) return above && below;
    if (mpfr_inf_p(nearest)) return above != below && below == (mpfr_sgn(nearest) < 0);
    MPFR_DECL_INIT(value, 4400);
    mpfr_set_zero(value, 1);
    for (int i = digits - 1; i >= 0; i--) {
      mpfr_mul_2si(value, value, 32, MPFR_RNDN);
      mpfr_add_si(value, value, acc.word[i], MPFR_RNDN);
    }
    mpfr_mul_2si(value, value, least, MPFR_RNDN);
    return !above && !below && mpfr_equal_p(value, nearest);
  }
};

template <class T>
T *stored(const std::vector<double> &terms, int which, size_t offset, long step) {
  T *first = (T *)room[which] + offset + (step < 0 ? terms.size() * (size_t)-step : 0);
  for (size_t i = 0; i < terms.size(); i++) first[(long)i * step] = Facts<T>::From(terms[i]);
  return first;
}

/* A row's sum and its dot product, by each kind of result. */
template <class T> void try_array(Kind kind, size_t count, size_t offset, long step) {
  typedef typename inner::Number<T>::Acc Acc;
  typedef typename inner::Number<T>::DotAcc DotAcc;
  struct Results {
    Acc acc;
    DotAcc dot_acc;
    double down, dot_down;
    float nearest, dot_up;
    T own;
  } *found = (Results *)room[2];
  Kind other = kind == kTie || kind == kMinusZeros ? kFullest : kind == kZeros ? kOrdinary : kind;
  size_t y_offset = count % 2 ? offset : 0;
  const T *x = stored<T>(make_terms<T>(kind, count), 0, offset, step);
  const T *y = stored<T>(make_terms<T>(other, count), 1, y_offset, 1);
  Exact sum, dot;
  for (long i = 0; i < (long)count; i++) {
    sum.Add(wide(x[i * step]));
    dot.Add(wide(x[i * step]), wide(y[i]));
  }
  memset((void *)found, 0x55, sizeof *found);
  size_t bytes = kScratchBytes - 1;
  auto terms = strided(x, step);
  require(gm::reduce::sum(scratch + 1, bytes, terms, &found->acc, count));
  require(gm::reduce::sum(scratch, bytes, terms, &found->nearest, count));
  require(gm::reduce::sum<gm::rd>(scratch, bytes, terms, &found->down, count));
  require(gm::reduce::sum(scratch, bytes, terms, &found->own, count));
  require(gm::reduce::dot(scratch, bytes, terms, y, &found->dot_acc, count));
  require(gm::reduce::dot<gm::ru>(scratch, bytes, terms, y, &found->dot_up, count));
  require(gm::reduce::dot<gm::rd>(scratch, bytes, y, terms, &found->dot_down, count));
  wait_for_kernels();
  const int bits = 8 * sizeof(T);
  check(sum.IsIn(found->acc), "the accumulator", bits, kind, count);
  check(sum.Is(found->nearest, MPFR_RNDN) && sum.Is(found->down, MPFR_RNDD), "a sum", bits, kind,
        count);
  check(dot.IsIn(found->dot_acc), "the products' accumulator", bits, kind, count);
  check(dot.Is(found->dot_up, MPFR_RNDU) && dot.Is(found->dot_down, MPFR_RNDD), "a dot product",
        bits, kind, count);
  if (kind == kTie && count > 2) check(wide(found->own) == 1, "a tie", bits, kind, count);
}

template <class T> void try_rows(size_t rows, size_t columns, long step, long row_step) {
  size_t count = (rows - 1) * (size_t)row_step + (columns - 1) * (size_t)step + 1;
  const T *x = stored<T>(make_terms<T>(kOrdinary, count), 0, 0, 1);
  double *sums = (double *)room[2], *dots = sums + rows;
  size_t bytes = kScratchBytes;
  auto terms = strided(x, step, row_step);
  if (step == 1 && row_step == (long)columns) {
    require(gm::reduce::sum_rows<gm::rz>(scratch, bytes, x, sums, rows, columns));
  } else {
    require(gm::reduce::sum_rows<gm::rz>(scratch, bytes, terms, sums, rows, columns));
  }
  require(gm::reduce::dot_rows(scratch, bytes, terms, strided(x, 1, 0), dots, rows, columns));
  wait_for_kernels();
  bool holds = true;
  for (long row = 0; row < (long)rows; row++) {
    Exact sum, dot;
    for (long i = 0; i < (long)columns; i++) {
      sum.Add(wide(x[row * row_step + i * step]));
      dot.Add(wide(x[row * row_step + i * step]), wide(x[i]));
    }
    holds &= sum.Is(sums[row], MPFR_RNDZ) && dot.Is(dots[row], MPFR_RNDN);
  }
  check(holds, "rows", 8 * sizeof(T), (int)rows, columns);
}

/* Shapes that the plan would choose only on other devices, or for longer rows. */
template <class T> void try_shapes(Kind kind, size_t count) {
  typedef typename inner::Number<T>::Acc Acc;
  const T *x = stored<T>(make_terms<T>(kind, count), 0, 1, 1);
  Exact sum;
  for (size_t i = 0; i < count; i++) sum.Add(wide(x[i]));
  const unsigned shapes[][3] = {{0, 1, 64}, {1, 2, 192}, {3, 2, 256}, {7, 7, 128}, {50, 13, 64}};
  for (const unsigned *shape : shapes) {
    inner::Job job = {{x, 1, 0}, {x, 1, 0}, 1, count, room[2], scratch, 0, 0, GM_RN, shape[0]};
    memset(room[2], 0x55, sizeof(Acc));
    require(inner::LaunchTeams<inner::Sum<T>>(job, shape[1], shape[2], nullptr));
    wait_for_kernels();
    check(sum.IsIn(*(Acc *)room[2]), "a launch shape", 8 * sizeof(T), kind, count);
    if (is_quick && count > 100000) break;
  }
}

template <class T> void try_type() {
  for (int kind = 0; kind < kKinds; kind++) {
    for (size_t count : {0, 1, 2, 64, 65, 1001, 1025, 8192, 20003, 131072, 300007}) {
      if (is_quick && count > 2 && count != 1001 && count != 20003) continue;
      try_array<T>((Kind)kind, count, 0, 1);
      if (count > 65 && (!is_quick || kind == kTie)) try_array<T>((Kind)kind, count, 3, 1);
      if (count > 1 && count < 30000 && (!is_quick || kind == kTie)) {
        try_array<T>((Kind)kind, count, 1, count % 2 ? -3 : 2);
      }
    }
    if (!is_quick || kind == kTie) try_shapes<T>((Kind)kind, 30011);
  }
  try_shapes<T>(kFullest, kRoom - 1); /* past several flushes of one warp */
  try_rows<T>(70, 5, 1, 5);
  try_rows<T>(9, 29, 1, 29); /* a thread reads packets, from each alignment */
  try_rows<T>(19, 700, 1, 703);
  try_rows<T>(2, 17000, 1, 17000);
  try_rows<T>(9, 1500, 9, 1);
  if (is_quick) return;
  try_rows<T>(4100, 70, 4100, 1);
  try_rows<T>(6500, 101, 1, 101);
  try_rows<T>(1100, 1100, 1, 100);
  try_rows<T>(4300, 1030, 1, 3);
}

struct Gathered {
  float sum, add, least;
  double dot, merged;
};

__global__ void __launch_bounds__(1024) gather(const float *x, Gathered *results) {
  __shared__ gm_accf32 acc;
  __shared__ gm_accf64 wide_acc;
  __shared__ gm_dotaccf64 products;
  __shared__ float partial[GM_BLOCK_SCRATCH];
  unsigned place = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  gm_accf64 own = {};
  gm_add_accf64(&own, gm_f64_from_f32(x[place]));
  for (int round = 0; round < 2; round++) { /* the scratch memory is free at once */
    results[place].sum = gm_block_sum_f32_rn(round ? x[place] : 1.0f, &acc);
    results[place].add = gm_block_add_f32(round ? x[place] : 1.0f, partial);
  }
  results[place].least = gm_block_min_f32(x[place], partial);
  double term = gm_f64_from_f32(x[place]);
  results[place].dot = gm_block_dot_f64_ru(term, term, &products);
  gm_block_merge_accf64(&own, &wide_acc);
  results[place].merged = gm_f64_from_accf64_rd(&own);
}

void try_block(dim3 shape, Kind kind) {
  size_t count = (size_t)shape.x * shape.y * shape.z;
  const float *x = stored<float>(make_terms<float>(kind, count), 0, 0, 1);
  Gathered *found = (Gathered *)room[2];
  gather<<<1, shape>>>(x, found);
  wait_for_kernels();
  Exact sum, dot;
  std::vector<float> tree(x, x + count);
  for (size_t i = 0; i < count; i++) {
    sum.Add(x[i]);
    dot.Add(x[i], x[i]);
  }
  for (size_t gap = 1; gap < count; gap *= 2) {
    for (size_t i = 0; i + gap < count; i += 2 * gap) tree[i] += tree[i + gap];
  }
  bool holds = true;
  for (const Gathered *own = found; own < found + count; own++) {
    holds &= sum.Is(own->sum, MPFR_RNDN) && dot.Is(own->dot, MPFR_RNDU);
    holds &= sum.Is(own->merged, MPFR_RNDD) && Exact::Same(own->add, tree[0]);
    holds &= own->least == *std::min_element(x, x + count);
  }
  check(holds, "a block", 32, kind, count);
}

enum { kCells = 3 };

/* Each term is added at once in global memory, and also in shared memory on the way there. */
__global__ void scatter(const float *x, size_t count, gm_accf32 *direct, gm_accf64 *staged) {
  __shared__ gm_accf64 shared[kCells];
  if (threadIdx.x < kCells) shared[threadIdx.x] = gm_accf64{};
  __syncthreads();
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    gm_atomic_add_accf32(direct + i % kCells, x[i]);
    gm_atomic_add_accf64(shared + i % kCells, gm_f64_from_f32(x[i]));
  }
  __syncthreads();
  if (threadIdx.x < kCells) gm_atomic_merge_accf64(staged + threadIdx.x, shared + threadIdx.x);
}

/* With kFullest the terms are the largest that one word takes, so it overflows again and again. */
void try_contention(Kind kind, size_t count) {
  std::vector<double> terms = make_terms<float>(kind, count);
  for (double &term : terms) term = kind == kFullest ? std::ldexp(term, -126) : term;
  const float *x = stored<float>(terms, 0, 0, 1);
  gm_accf32 *direct = (gm_accf32 *)memset(room[2], 0, 4096);
  gm_accf64 *staged = (gm_accf64 *)(direct + kCells);
  scatter<<<is_quick ? 3 : 200, 256>>>(x, count, direct, staged);
  wait_for_kernels();
  for (size_t cell = 0; cell < kCells; cell++) {
    Exact sum;
    for (size_t i = cell; i < count; i += kCells) sum.Add(x[i]);
    bool holds = sum.IsIn(direct[cell]) && sum.Is(gm_f32_from_accf32_rd(direct + cell), MPFR_RNDD);
    holds &= sum.IsIn(staged[cell]) && sum.Is(gm_f64_from_accf64_rn(staged + cell), MPFR_RNDN);
    check(holds, "contention", 32, kind, count);
  }
}

void try_errors() {
  const float *x = (const float *)room[0];
  float *result = (float *)room[2];
  size_t bytes = 0, for_more = 0;
  require(gm::reduce::sum(nullptr, bytes, x, result, 1));
  require(gm::reduce::sum(nullptr, for_more, x, result, (gm_u64)1 << 40));
  check(bytes == for_more && bytes > 0, "the scratch memory's size", 32, 0, bytes);
  const gm::reduce::error invalid = RUNTIME(ErrorInvalidValue);
  check(gm::reduce::sum(scratch, bytes, x, result, ((gm_u64)1 << 42) + 1) == invalid, "too many",
        32, 0, 0);
  check(gm::reduce::sum(scratch, --bytes, x, result, 9) == invalid, "too little scratch", 32, 0, 9);
  inner::Job job = {{x, 1, 0}, {x, 1, 0}, 1, 9, result, scratch, 32, 24, GM_RN, 2};
  bool has_failed =
      inner::LaunchTeams<inner::Sum<float>>(job, 1, 2048, nullptr) != RUNTIME(Success);
  check(has_failed, "a launch that fails", 32, 0, 9);
  (void)RUNTIME(GetLastError)();
}

#ifndef __HIP__
/* 0x3C3C is 271/256 in f16. */
void try_more_than_32_bits() {
  const gm_u64 count = ((gm_u64)1 << 32) + 4099;
  gm_f16 *x = nullptr;
  double *found = (double *)room[2];
  size_t bytes = kScratchBytes;
  require(cudaMalloc(&x, 2 * count));
  require(cudaMemset(x, 0x3C, 2 * count));
  require(cudaMemset(x + count - 1, 0, 2));
  require(gm::reduce::sum(scratch, bytes, x, found, count));
  require(gm::reduce::sum(scratch, bytes, strided(x + count - 1, -1), found + 1, count));
  wait_for_kernels();
  double right = (double)(count - 1) * 271 / 256;
  check(found[0] == right && found[1] == right, "a long array", 16, 0, count);
  require(cudaFree(x));
}
#endif

} // namespace

int main(int count, char **) {
  is_quick = count > 1;
  scratch = shared_array<char>(kScratchBytes);
  for (char *&own : room) own = shared_array<char>(kRoom * sizeof(double));
#ifdef TYPES
  TYPES;
#else
  try_type<gm_f16>();
  try_type<gm_bf16>();
  try_type<float>();
  try_type<double>();
#endif
  for (int kind = 0; kind < kInfinite; kind++) {
    for (unsigned threads : {1, 31, 33, 64, 96, 1000, 1024}) {
      if (!is_quick || kind == kTie || threads == 96) try_block(dim3(threads), (Kind)kind);
    }
  }
  for (int kind = 0; kind < kKinds; kind++) try_contention((Kind)kind, is_quick ? 6001 : 300007);
  try_errors();
#ifndef __HIP__
  try_block(dim3(7, 5, 3), kTie);
  if (!is_quick) try_more_than_32_bits();
#endif
  printf("%d checks, %d failures\n", checks, failures);
  return failures != 0;
}
