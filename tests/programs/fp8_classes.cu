// Prints what CUDA's classes of 8-bit floats give, on the host. Built for CUDA they are its own.
#ifdef __HIP__
#include <gpumath/cuda_compat.h>
#else
#include <cuda_fp8.h>
#endif

#include <cstdio>
#include <cstring>

template <class T> T from_bits(unsigned long long bits) {
  T value;
  std::memcpy((void *)&value, &bits, sizeof value);
  return value;
}

static void show(double x) { std::printf(x == x ? "%a " : "nan ", x); }
static void show(__half x) { show(__half2float(x)); }
static void show(__nv_bfloat16 x) { show(__bfloat162float(x)); }
static void show(float2 v) { show(v.x), show(v.y); }
static void show(float4 v) { show(v.x), show(v.y), show(v.z), show(v.w); }

template <class... To, class From> void show_integers(From x) {
  for (long long value : {(long long)To(x)...}) std::printf("%lld ", value);
}

template <class One, class Two, class Four> void format() {
  static_assert(alignof(One) == 1 && alignof(Two) == 2 && alignof(Four) == 4, "");
  for (unsigned code = 0; code < 256; code++) {
    One x;
    x.__x = code;
    show(float(x)), show(double(x)), show(__half(x)), show(__nv_bfloat16(x));
    show_integers<bool, char, signed char, unsigned char, short, unsigned short, int, unsigned,
                  long, unsigned long, long long, unsigned long long>(x);
    std::puts("");
  }
  for (unsigned bits = 0; bits < 1 << 16; bits += 24) {
    const __half2 h = from_bits<__half2>(bits * 0x30001);
    const __nv_bfloat162 b = from_bits<__nv_bfloat162>(bits * 0x30001);
    const float f = from_bits<float>(bits << 16 | bits / 32 % 2);
    const double d = f * (1 + 1e-12);
    const long long whole = ((1LL << bits % 61) + bits / 64 % 3 - 1) * (bits & 256 ? -1 : 1);
    for (One x :
         {One(__low2half(h)), One(__low2bfloat16(b)), One(f), One(d), One(whole), One((long)whole),
          One((int)whole), One((unsigned)whole), One((short)whole), One((size_t)whole)})
      show(float(x));
    for (Two x : {Two(h), Two(b), Two(float2{f, 3}), Two(double2{3, d})}) show(float2(x));
    show(__half22float2(__half2(Two(h))));
    for (Four x : {Four(h, __lowhigh2highlow(h)), Four(b, b), Four(float4{f, 1, 2, -f})})
      show(float4(x));
    std::puts("");
  }
}

int main() {
  format<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>();
  format<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>();
  format<__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0>();
}
