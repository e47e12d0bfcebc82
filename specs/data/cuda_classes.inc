/* CUDA's classes of 8-bit floats. A `Kind` has a format's conversions, which saturate. */
template <__nv_fp8_interpretation_t Format> struct gm_cuda_fp8_kind {
  GM_INLINE gm_u8 code(float x) { return __nv_cvt_float_to_fp8(x, __NV_SATFINITE, Format); }
  GM_INLINE gm_u8 code(double x) { return __nv_cvt_double_to_fp8(x, __NV_SATFINITE, Format); }
  GM_INLINE float value(gm_u8 bits) {
    return Format == __NV_E4M3 ? gm_f32_from_e4m3(gm_e4m3_from_bits(bits))
                               : gm_f32_from_e5m2(gm_e5m2_from_bits(bits));
  }
};
struct gm_cuda_e8m0_kind {
  GM_INLINE gm_u8 code(float x) {
    return __nv_cvt_float_to_e8m0(x, __NV_SATFINITE, cudaRoundPosInf);
  }
  GM_INLINE gm_u8 code(double x) {
    return __nv_cvt_double_to_e8m0(x, __NV_SATFINITE, cudaRoundPosInf);
  }
  GM_INLINE float value(gm_u8 bits) { return gm_f32_from_e8m0(gm_e8m0_from_bits(bits)); }
};

/* A 64-bit integer is rounded away from zero, as e8m0 rounds. The others have saturated by then. */
#define GM_IMPL_CUDA_FROM(T, wide) \
  explicit GM_SIDES gm_cuda_fp8(T x) : __x(Kind::code(wide)) {}
#define GM_IMPL_CUDA_TO(T, result)       \
  explicit GM_SIDES operator T() const { \
    const float x = Kind::value(__x);    \
    return (T)(result);                  \
  }
template <class Kind> struct gm_cuda_fp8 {
  gm_u8 __x;
  gm_cuda_fp8() = default;
  GM_IMPL_CUDA_FROM(gm_f16, gm_f32_from_f16(x))
  GM_IMPL_CUDA_FROM(gm_bf16, gm_f32_from_bf16(x))
  GM_IMPL_CUDA_FROM(float, x)
  GM_IMPL_CUDA_FROM(double, x)
  GM_IMPL_CUDA_FROM(int, (double)x)
  GM_IMPL_CUDA_FROM(unsigned, (double)x)
  GM_IMPL_CUDA_FROM(long, x < 0 ? gm_f64_from_i64_rd(x) : gm_f64_from_i64_ru(x))
  GM_IMPL_CUDA_FROM(long long, x < 0 ? gm_f64_from_i64_rd(x) : gm_f64_from_i64_ru(x))
  GM_IMPL_CUDA_FROM(unsigned long, gm_f64_from_u64_ru(x))
  GM_IMPL_CUDA_FROM(unsigned long long, gm_f64_from_u64_ru(x))
  GM_IMPL_CUDA_TO(gm_f16, gm_f16_from_f32(x))
  GM_IMPL_CUDA_TO(gm_bf16, gm_bf16_from_f32(x))
  GM_IMPL_CUDA_TO(float, x)
  GM_IMPL_CUDA_TO(double, gm_f64_from_f32(x))
  GM_IMPL_CUDA_TO(bool, gm_bits_from_f32(x) & 0x7FFFFFFF)
  GM_IMPL_CUDA_TO(char, char(-1) < char(1) ? (char)gm_i8_from_bf16(gm_bf16_from_f32(x))
                                           : (char)gm_u8_from_bf16(gm_bf16_from_f32(x)))
  GM_IMPL_CUDA_TO(signed char, gm_i8_from_bf16(gm_bf16_from_f32(x)))
  GM_IMPL_CUDA_TO(unsigned char, gm_u8_from_bf16(gm_bf16_from_f32(x)))
  GM_IMPL_CUDA_TO(short, gm_i16_from_bf16(gm_bf16_from_f32(x)))
  GM_IMPL_CUDA_TO(unsigned short, gm_u16_from_bf16(gm_bf16_from_f32(x)))
  GM_IMPL_CUDA_TO(int, gm_i32_from_f32(x))
  GM_IMPL_CUDA_TO(unsigned, gm_u32_from_f32(x))
  GM_IMPL_CUDA_TO(long, sizeof(long) > 4 ? __float2ll_rz(x) : gm_i32_from_f32(x))
  GM_IMPL_CUDA_TO(unsigned long, sizeof(long) > 4 ? __float2ull_rz(x) : gm_u32_from_f32(x))
  GM_IMPL_CUDA_TO(long long, __float2ll_rz(x))
  GM_IMPL_CUDA_TO(unsigned long long, __float2ull_rz(x))
};

template <class Kind> struct gm_cuda_fp8x2 {
  gm_u16 __x;
  gm_cuda_fp8x2() = default;
  explicit GM_SIDES gm_cuda_fp8x2(gm_f16x2 v) : gm_cuda_fp8x2(gm_float2_from_f16x2(v)) {}
  explicit GM_SIDES gm_cuda_fp8x2(gm_bf16x2 v) : gm_cuda_fp8x2(gm_float2_from_bf16x2(v)) {}
  explicit GM_SIDES gm_cuda_fp8x2(gm_float2 v) : __x(both(v.x, v.y)) {}
  explicit GM_SIDES gm_cuda_fp8x2(gm_double2 v) : __x(both(v.x, v.y)) {}
  explicit GM_SIDES operator gm_float2() const {
    return {Kind::value((gm_u8)__x), Kind::value((gm_u8)(__x >> 8))};
  }
  explicit GM_SIDES operator gm_f16x2() const { return gm_f16x2_from_float2(operator gm_float2()); }
  explicit GM_SIDES operator gm_bf16x2() const {
    return gm_bf16x2_from_float2(operator gm_float2());
  }
  template <class T> GM_INLINE gm_u16 both(T lo, T hi) {
    return (gm_u16)(Kind::code(lo) | Kind::code(hi) << 8);
  }
};

template <class Kind> struct gm_cuda_fp8x4 {
  typedef gm_cuda_fp8x2<Kind> pair;
  gm_u32 __x;
  gm_cuda_fp8x4() = default;
  explicit GM_SIDES gm_cuda_fp8x4(gm_f16x2 lo, gm_f16x2 hi)
      : __x(both(pair(lo).__x, pair(hi).__x)) {}
  explicit GM_SIDES gm_cuda_fp8x4(gm_bf16x2 lo, gm_bf16x2 hi)
      : __x(both(pair(lo).__x, pair(hi).__x)) {}
  explicit GM_SIDES gm_cuda_fp8x4(gm_float4 v)
      : __x(both(pair::both(v.x, v.y), pair::both(v.z, v.w))) {}
#if GM_INCLUDES || GM_HIPRTC
  explicit GM_SIDES gm_cuda_fp8x4(double4 v)
      : __x(both(pair::both(v.x, v.y), pair::both(v.z, v.w))) {}
#endif
  explicit GM_SIDES operator gm_float4() const {
    return {Kind::value((gm_u8)__x), Kind::value((gm_u8)(__x >> 8)),
            Kind::value((gm_u8)(__x >> 16)), Kind::value((gm_u8)(__x >> 24))};
  }
  GM_INLINE gm_u32 both(gm_u32 lo, gm_u32 hi) { return lo | hi << 16; }
};

/* A project that has made one of these a macro keeps its own. */
#ifndef __nv_fp8_e4m3
typedef gm_cuda_fp8<gm_cuda_fp8_kind<__NV_E4M3>> gm_cuda_fp8_e4m3;
#define __nv_fp8_e4m3 gm_cuda_fp8_e4m3
#endif
#ifndef __nv_fp8x2_e4m3
typedef gm_cuda_fp8x2<gm_cuda_fp8_kind<__NV_E4M3>> gm_cuda_fp8x2_e4m3;
#define __nv_fp8x2_e4m3 gm_cuda_fp8x2_e4m3
#endif
#ifndef __nv_fp8x4_e4m3
typedef gm_cuda_fp8x4<gm_cuda_fp8_kind<__NV_E4M3>> gm_cuda_fp8x4_e4m3;
#define __nv_fp8x4_e4m3 gm_cuda_fp8x4_e4m3
#endif
#ifndef __nv_fp8_e5m2
typedef gm_cuda_fp8<gm_cuda_fp8_kind<__NV_E5M2>> gm_cuda_fp8_e5m2;
#define __nv_fp8_e5m2 gm_cuda_fp8_e5m2
#endif
#ifndef __nv_fp8x2_e5m2
typedef gm_cuda_fp8x2<gm_cuda_fp8_kind<__NV_E5M2>> gm_cuda_fp8x2_e5m2;
#define __nv_fp8x2_e5m2 gm_cuda_fp8x2_e5m2
#endif
#ifndef __nv_fp8x4_e5m2
typedef gm_cuda_fp8x4<gm_cuda_fp8_kind<__NV_E5M2>> gm_cuda_fp8x4_e5m2;
#define __nv_fp8x4_e5m2 gm_cuda_fp8x4_e5m2
#endif
#ifndef __nv_fp8_e8m0
typedef gm_cuda_fp8<gm_cuda_e8m0_kind> gm_cuda_fp8_e8m0;
#define __nv_fp8_e8m0 gm_cuda_fp8_e8m0
#endif
#ifndef __nv_fp8x2_e8m0
typedef gm_cuda_fp8x2<gm_cuda_e8m0_kind> gm_cuda_fp8x2_e8m0;
#define __nv_fp8x2_e8m0 gm_cuda_fp8x2_e8m0
#endif
#ifndef __nv_fp8x4_e8m0
typedef gm_cuda_fp8x4<gm_cuda_e8m0_kind> gm_cuda_fp8x4_e8m0;
#define __nv_fp8x4_e8m0 gm_cuda_fp8x4_e8m0
#endif
