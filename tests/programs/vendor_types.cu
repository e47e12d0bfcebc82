// The vendors' classes and CUDA's 64-bit pointers in a kernel, for nvcc and NVRTC alike.
// `line` becomes that of the first case that fails, or 0. A kernel that was dropped leaves it
// alone.
#include <gpumath/activations.hpp>
#include <gpumath/atomic.hpp>
#include <gpumath/complex.hpp>
#include <gpumath/half_math.hpp>
#include <gpumath/warp.hpp>

// After ours, which is the harder order.
#include <cuda/std/complex>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <thrust/version.h>
#if !GM_NVRTC || THRUST_VERSION >= 300200 // an older one needs <cmath>, which NVRTC lacks
#include <thrust/complex.h>
#endif

#define CHECK(holds) \
  if (!(holds)) return __LINE__

template <class Want> __device__ bool is(const Want &, Want *) { return true; }
#define HAS_TYPE(Want, value) is(value, (Want *)nullptr)

template <class T> __device__ T hidden(T x) {
  volatile T stored = x;
  return stored;
}

// 1 + 3/4 of a unit in the last place is 1 when rounded down, and the next number to nearest.
__device__ int halves(__half *h, __nv_bfloat16 *b) {
  __half one = __float2half(hidden(1.0f)), most = __float2half(0x1.8p-11f);
  CHECK(__half_as_ushort(gm_add_f16_rd(one, most)) == 0x3C00);
  CHECK(__half_as_ushort(gm::add<gm::rd>(one, most)) == 0x3C00);
  CHECK(__half_as_ushort(gm::add(one, most)) == 0x3C01 && HAS_TYPE(__half, gm::exp(one)));
  CHECK(__half_as_ushort(__high2half(gm::add<gm::rd>(__half2(one, one), __half2(one, most)))) ==
        0x3C00);
  __nv_bfloat16 unit = __float2bfloat16(hidden(1.0f)), part = __float2bfloat16(0x1.8p-8f);
  CHECK(__bfloat16_as_ushort(gm_add_bf16_rd(unit, part)) == 0x3F80);
  CHECK(__bfloat16_as_ushort(gm::add<gm::rd>(unit, part)) == 0x3F80);
  CHECK(__bfloat16_as_ushort(gm::add(unit, part)) == 0x3F81);
  gm_atomic_add_f16(h, one);
  gm::atomic_add(b, unit);
  CHECK(__half_as_ushort(*h) == 0x3C00 && __bfloat16_as_ushort(*b) == 0x3F80);
  return 0;
}

template <template <class> class Complex> __device__ int complexes(Complex<float> *sum) {
  Complex<float> z(hidden(0.5f), 2.0f);
  Complex<float> got = gm::exp(z);
  gm_cf32 want = gm_exp_cf32(gm_make_cf32(hidden(0.5f), 2.0f));
  CHECK(got.real() == want.re && got.imag() == want.im && want.im > 1);
  CHECK(HAS_TYPE(Complex<double>, gm::mul(z, 2.0)) && gm::mul(z, 2.0).imag() == 4);
  CHECK(gm::sqrt(Complex<double>(hidden(-4.0), 0)).imag() == 2);
  gm::atomic_add(sum, z);
  CHECK(sum->real() == 0.5f && sum->imag() == 2);
  return 0;
}

template <class Signed, class Unsigned> __device__ int wide(Signed *s, Unsigned *u) {
  *s = 1, *u = 1;
  gm_atomic_add_i64(s, -(1LL << 40));
  gm_atomic_add_u64(u, 1ULL << 40);
  gm::atomic_add(u, 1);
  CHECK(*s == 1 - (1LL << 40) && *u == (1ULL << 40) + 2);
  return 0;
}

__device__ int numbers() {
  CHECK(gm::max(hidden(2.7f), 0) == 2.7f && gm::shfl(1, hidden(7), threadIdx.x) == 7);
  // The widening keeps a subnormal, under fast math too.
  CHECK(gm::bits_from(gm::mul<gm::rn>(gm::from_bits<float>(hidden(1)), 1.0)) == 874ULL << 52);
  CHECK(HAS_TYPE(double, gm::gelu(1.0)) &&
        gm::abs(gm::gelu(hidden(1.0)) - 0.841344746068543) < 1e-14);
  return 0;
}

struct Half {
  unsigned short bits;
};
template <> struct gm::like<Half> { using type = gm_f16; };

// The value classes, beside the vendor's type and its operators.
__device__ int values(Half *sum) {
  gm::f16 x(hidden(1.5f));
  __half two = __float2half(2);
  CHECK(HAS_TYPE(gm::f16, x * two) && x * two == 3 && __half2float(-x) == -1.5f);
  CHECK(gm::limits<float>::infinity() > gm::limits<float>::max() &&
        gm::isnan(gm::limits<double>::quiet_NaN()));
  gm::atomic_add(sum, gm::convert<Half>(x));
  CHECK(sum->bits == 0x3E00 && gm::exp(make_float2(hidden(0.0f), 1)).x == 1);
  return 0;
}

// `memory` is 256 bytes of zeros.
extern "C" __global__ void run_cases(int *line, char *memory) {
  int failed[] = {
    halves((__half *)memory, (__nv_bfloat16 *)(memory + 16)),
#if !GM_NVRTC || THRUST_VERSION >= 300200
    complexes((thrust::complex<float> *)(memory + 32)),
#endif
    complexes((cuda::std::complex<float> *)(memory + 48)),
    wide((long *)(memory + 64), (unsigned long *)(memory + 80)),
    wide((long long *)(memory + 96), (unsigned long long *)(memory + 112)),
    numbers(),
    values((Half *)(memory + 128)),
  };
  *line = 0;
  for (int own : failed) *line = own && !*line ? own : *line;
}
