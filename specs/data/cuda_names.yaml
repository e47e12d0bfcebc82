# The names of CUDA's math API that are not simply the `twin` of one function.
#
#   definitions   what <gpumath/cuda_compat.h> gives for a name, in place of its twins. A text is a
#                 template like a body, for each of its `types`. A definition starts at the margin.
#   same_as       names that HIP has too, and that only `gpumath coverage` needs to know of
#   also_covers   an operation of ours whose name, in CUDA and in C++, covers another one too
#   operators     the operation that each operator of a C++ value class stands for
#   through_float the operations that C++ gives a format without arithmetic, by way of a wider one.
#                 Each is exact, or a second rounding cannot change it.
#   remarks       for the porting page. A `text` says how ours differ from the `names`, which are
#                 patterns, `on` these types of first argument. `also` gives a name more overloads.
#   left_out      by pattern, with the reason. Those under `uncounted` are no part of the share.
format: 1
definitions:
  - text: |
      float __int_as_float(int x) { return gm_f32_from_bits((gm_u32)x); }
      int __float_as_int(float x) { return (int)gm_bits_from_f32(x); }
      double __longlong_as_double(long long x) { return gm_f64_from_bits((gm_u64)x); }
      long long __double_as_longlong(double x) { return (long long)gm_bits_from_f64(x); }
      int __double2hiint(double x) { return (int)(gm_bits_from_f64(x) >> 32); }
      int __double2loint(double x) { return (int)gm_bits_from_f64(x); }
      double __hiloint2double(int hi, int lo) { return gm_f64_from_bits((gm_u64)hi << 32 | (gm_u32)lo); }
      float __frsqrt_rn(float x) { return gm_rsqrt_f32_rn(x); }
      int __hadd(int x, int y) { return gm_havg_i32(x, y); }
      {% for name in ("min", "max") %}
      unsigned u{{ name }}(unsigned x, unsigned y) { return gm_{{ name }}_u32(x, y); }
      long long ll{{ name }}(long long x, long long y) { return gm_{{ name }}_i64(x, y); }
      unsigned long long ull{{ name }}(unsigned long long x, unsigned long long y) { return gm_{{ name }}_u64(x, y); }
      {% endfor %}
      {% for mode in ("rn", "rz", "ru", "rd") %}
      float __fmaf_ieee_{{ mode }}(float x, float y, float z) { return gm_fma_f32_{{ mode }}(x, y, z); }
      {% for name in ("add", "mul") %}
      gm_float2 __f{{ name }}2_{{ mode }}(gm_float2 x, gm_float2 y) {
        return {gm_{{ name }}_f32_{{ mode }}(x.x, y.x), gm_{{ name }}_f32_{{ mode }}(x.y, y.y)};
      }
      {% endfor %}
      gm_float2 __ffma2_{{ mode }}(gm_float2 x, gm_float2 y, gm_float2 z) {
        return {gm_fma_f32_{{ mode }}(x.x, y.x, z.x), gm_fma_f32_{{ mode }}(x.y, y.y, z.y)};
      }
      {% endfor %}

  # CUDA turns a NaN into an integer with only its top bit set, where ours give 0.
  - types: [f64, f32, f16, bf16]
    text: |
      {% set words = {"int": ("int", "i32"), "uint": ("unsigned", "u32"), "ll": ("long long", "i64"), "ull": ("unsigned long long", "u64")} %}
      {% for word, (own, to) in words.items() if type == "f64" or "ll" in word %}
      {% for mode in ("rn", "rz", "ru", "rd") %}
      {{ own }} __{{ {"f16": "half", "bf16": "bfloat16"}.get(type, T) }}2{{ word }}_{{ mode }}({{ T }} x) {
        return gm_isnan_{{ type }}(x) ? ({{ own }})(1ull << {{ to[1:] | int - 1 }}) : gm_{{ to }}_from_{{ type }}_{{ mode }}(x);
      }
      {% endfor %}
      {% endfor %}

  - types: [i8x4, u8x4, i16x2, u16x2]
    text: |
      unsigned __vsad{{ T.sign[0] }}{{ T.fields }}(unsigned x, unsigned y) { return gm_sad_{{ type }}(x, y, 0); }
      {% set own = "int" if T.sign == "signed" else "unsigned" %}
      {% set u = "u" if T.sign == "unsigned" else "" %}
      {% for name in (["dp4a"] if T.fields == "4" else ["dp2a_lo", "dp2a_hi"]) %}
      {% set ours = "gm_dot_" ~ (type if T.fields == "4" else "%s_%s_%s" % (name[5:], type, T.bytes)) %}
      {{ own }} __{{ name }}({{ own }} x, {{ own }} y, {{ own }} sum) { return {{ ours }}((gm_u32)x, (gm_u32)y, sum); }
      {{ own }} __{{ name }}({{ u }}{{ "char4" if T.fields == "4" else "short2" }} x, {{ u }}char4 y, {{ own }} sum) {
        return {{ ours }}(gm_cuda_word(x), gm_cuda_word(y), sum);
      }
      {% endfor %}

  - types: [i32, u32, i16x2, u16x2]
    text: |
      {% for name, test in (("min", "le"), ("max", "ge")) %}
      {% set own = "int" if type == "i32" else "unsigned" %}
      {% if T.is_word %}
      unsigned __vib{{ name }}_{{ type.replace("i", "s") }}(unsigned x, unsigned y, bool *hi, bool *lo) {
        *hi = gm_{{ test }}_{{ type }}(x, y) >> 16;
        *lo = gm_{{ test }}_{{ type }}(x, y) & 1;
      {% else %}
      {{ own }} __vib{{ name }}_{{ type.replace("i", "s") }}({{ own }} x, {{ own }} y, bool *first) {
        *first = x {{ "<=" if name == "min" else ">=" }} y;
      {% endif %}
        return gm_{{ name }}_{{ type }}(x, y);
      }
      {% endfor %}

  - types: [f16, bf16]
    text: |
      {% set word = "half" if type == "f16" else "bfloat16" %}
      {% set two = type ~ "x2" %}
      {% set P = "gm_" ~ two %}
      {{ T }} __float2{{ word }}(float x) { return gm_{{ type }}_from_f32(x); }
      {{ P }} __floats2{{ word }}2_rn(float lo, float hi) { return gm_{{ two }}_from_float2({lo, hi}); }
      {{ P }} __float2{{ word }}2_rn(float x) { return gm_splat_{{ two }}(gm_{{ type }}_from_f32(x)); }
      signed char __{{ word }}2char_rz({{ T }} x) { return gm_i8_from_{{ type }}_rz(x); }
      unsigned char __{{ word }}2uchar_rz({{ T }} x) { return gm_u8_from_{{ type }}_rz(x); }
      short __{{ word }}_as_short({{ T }} x) { return (short)gm_bits_from_{{ type }}(x); }
      {{ T }} __short_as_{{ word }}(short x) { return gm_{{ type }}_from_bits((gm_u16)x); }
      {{ P }} make_{{ word }}2({{ T }} lo, {{ T }} hi) { return gm_make_{{ two }}(lo, hi); }
      {{ P }} __{{ word }}2{{ word }}2({{ T }} x) { return gm_splat_{{ two }}(x); }
      {{ P }} __lowhigh2highlow({{ P }} x) { return gm_make_{{ two }}(gm_lane_{{ two }}(x, 1), gm_lane_{{ two }}(x, 0)); }
      {% for side, i in (("low", 0), ("high", 1)) %}
      float __{{ side }}2float({{ P }} x) { return gm_f32_from_{{ type }}(gm_lane_{{ two }}(x, {{ i }})); }
      {{ T }} __{{ side }}2{{ word }}({{ P }} x) { return gm_lane_{{ two }}(x, {{ i }}); }
      {{ P }} __{{ side }}2{{ word }}2({{ P }} x) { return gm_splat_{{ two }}(gm_lane_{{ two }}(x, {{ i }})); }
      {{ P }} __{{ side }}s2{{ word }}2({{ P }} x, {{ P }} y) { return gm_make_{{ two }}(gm_lane_{{ two }}(x, {{ i }}), gm_lane_{{ two }}(y, {{ i }})); }
      {% endfor %}
      {% for own, C, n in ((type, T, ""), (two, P, "2")) %}
      {% for name in ("add", "sub", "mul") %}
      {{ C }} __h{{ name }}{{ n }}({{ C }} x, {{ C }} y) { return gm_{{ name }}_{{ own }}(x, y); }
      {% endfor %}
      {% for name in ("abs", "neg") %}
      {{ C }} __h{{ name }}{{ n }}({{ C }} x) { return gm_{{ name }}_{{ own }}(x); }
      {% endfor %}
      {% endfor %}
      int __hisinf({{ T }} x) { return gm_isinf_{{ type }}(x) ? 1 - 2 * gm_signbit_{{ type }}(x) : 0; }
      {{ P }} __hisnan2({{ P }} x) { return gm_ne_{{ two }}_unit(x, x); }
      bool __hne({{ T }} x, {{ T }} y) { return gm_islessgreater_{{ type }}(x, y); }
      {% for name in ("eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu", "gtu", "geu") %}
      bool __hb{{ name }}2({{ P }} x, {{ P }} y) { return gm_{{ {"ne": "islessgreater", "neu": "ne"}.get(name, name) }}_{{ two }}(x, y) == 3; }
      {% endfor %}

  - types: [f64, f32, f16, bf16, f64x2, float2, f16x2, bf16x2]
    text: |
      {% set n = "x2" if T.lanes == 2 else "" %}
      {% set word, own = {
        "f64": ("double", "double"), "f32": ("float", "float"), "f16": ("halfraw", "__half_raw"),
        "bf16": ("bfloat16raw", "__nv_bfloat16_raw"), "f64x2": ("double2", "gm_double2"), "float2": ("float2", "gm_float2"),
        "f16x2": ("halfraw2", "__half2_raw"), "bf16x2": ("bfloat16raw2", "__nv_bfloat162_raw")}[type] %}
      {% set taken = "gm_f64x2_from_double2(x)" if type == "f64x2" else "gm_cuda_cast<%s>(x)" % T %}
      __nv_fp8{{ n }}_storage_t __nv_cvt_{{ word }}_to_fp8{{ n }}({{ own }} x, __nv_saturation_t saturate, __nv_fp8_interpretation_t kind) {
        {{ T }} v = {{ taken }};
        if (saturate == __NV_NOSAT) return kind == __NV_E4M3 ? gm_e4m3{{ n }}_from_{{ type }}(v).bits : gm_e5m2{{ n }}_from_{{ type }}(v).bits;
        return kind == __NV_E4M3 ? gm_e4m3{{ n }}_from_{{ type }}_sat(v).bits : gm_e5m2{{ n }}_from_{{ type }}_sat(v).bits;
      }
      __nv_fp6{{ n }}_storage_t __nv_cvt_{{ word }}_to_fp6{{ n }}({{ own }} x, __nv_fp6_interpretation_t kind, cudaRoundMode rounding) {
        {{ T }} v = {{ taken }};
        if (rounding == cudaRoundZero) return kind == __NV_E2M3 ? gm_e2m3{{ n }}_from_{{ type }}_rz(v).bits : gm_e3m2{{ n }}_from_{{ type }}_rz(v).bits;
        return kind == __NV_E2M3 ? gm_e2m3{{ n }}_from_{{ type }}(v).bits : gm_e3m2{{ n }}_from_{{ type }}(v).bits;
      }
      __nv_fp4{{ n }}_storage_t __nv_cvt_{{ word }}_to_fp4{{ n }}({{ own }} x, __nv_fp4_interpretation_t kind, cudaRoundMode rounding) {
        {{ T }} v = {{ taken }};
        (void)kind;
        return rounding == cudaRoundZero ? gm_e2m1{{ n }}_from_{{ type }}_rz(v).bits : gm_e2m1{{ n }}_from_{{ type }}(v).bits;
      }
      {% if n %}
      {% set one = "gm_cuda_nv_cvt_%s_to_ue5m3" % word[:-1] %}
      {% set lane = {"f16x2": "gm_cuda_cast<__half_raw>(gm_lane_f16x2(v, %d))", "bf16x2": "gm_cuda_cast<__nv_bfloat16_raw>(gm_lane_bf16x2(v, %d))", "f64x2": "v.part[%d]", "float2": "%d ? v.y : v.x"}[type] %}
      __nv_fp8x2_storage_t __nv_cvt_{{ word.replace("raw2", "2raw") }}_to_ue5m3x2({{ own }} x, __nv_saturation_t saturate, cudaRoundMode direction) {
        {{ T }} v = {{ taken }};
        gm_ue5m3 lo = gm_ue5m3_from_bits({{ one }}({{ lane % 0 }}, saturate, direction));
        return gm_make_ue5m3x2(lo, gm_ue5m3_from_bits({{ one }}({{ lane % 1 }}, saturate, direction))).bits;
      }
      {% else %}
      __nv_fp8_storage_t __nv_cvt_{{ word }}_to_ue5m3({{ own }} x, __nv_saturation_t saturate, cudaRoundMode direction) {
        {{ T }} v = gm_abs_{{ type }}({{ taken }});
        if (direction == cudaRoundNearest) return (saturate == __NV_NOSAT ? gm_ue5m3_from_{{ type }}(v) : gm_ue5m3_from_{{ type }}_sat(v)).bits;
        if (direction == cudaRoundPosInf) return (saturate == __NV_NOSAT ? gm_ue5m3_from_{{ type }}_ru(v) : gm_ue5m3_from_{{ type }}_sat_ru(v)).bits;
        return (saturate == __NV_NOSAT ? gm_ue5m3_from_{{ type }}_rz(v) : gm_ue5m3_from_{{ type }}_sat_rz(v)).bits;
      }
      {% endif %}
      {% if type in ("f64", "f32", "bf16") %}
      __nv_fp8_storage_t __nv_cvt_{{ word }}_to_e8m0({{ own }} x, __nv_saturation_t saturate, cudaRoundMode direction) {
        {{ T }} v = gm_abs_{{ type }}({{ taken }});
        if (saturate == __NV_NOSAT && gm_bits_from_{{ type }}(v)) return (direction == cudaRoundZero ? gm_e8m0_from_{{ type }}_rz(v) : gm_e8m0_from_{{ type }}_ru(v)).bits;
        return (direction == cudaRoundZero ? gm_e8m0_from_{{ type }}_sat_rz(v) : gm_e8m0_from_{{ type }}_sat_ru(v)).bits;
      }
      {% elif n and type != "f16x2" %}
      {% set one = "gm_cuda_nv_cvt_%s_to_e8m0" % word[:-1] %}
      {% set lane = "__nv_bfloat16_raw{x.%s}" if type == "bf16x2" else "x.%s" %}
      __nv_fp8x2_storage_t __nv_cvt_{{ word.replace("raw2", "2raw") }}_to_e8m0x2({{ own }} x, __nv_saturation_t saturate, cudaRoundMode direction) {
        gm_e8m0 lo = gm_e8m0_from_bits({{ one }}({{ lane % "x" }}, saturate, direction));
        return gm_make_e8m0x2(lo, gm_e8m0_from_bits({{ one }}({{ lane % "y" }}, saturate, direction))).bits;
      }
      {% endif %}

  - types: [f16, f16x2]
    text: |
      {% set n, two = ("x2", "2") if T.lanes == 2 else ("", "") %}
      {% for bits, first, second in ((8, "e4m3", "e5m2"), (6, "e2m3", "e3m2"), (4, "e2m1", "")) %}
      __half{{ two }}_raw __nv_cvt_fp{{ bits }}{{ n }}_to_halfraw{{ two }}(__nv_fp{{ bits }}{{ n }}_storage_t x, __nv_fp{{ bits }}_interpretation_t kind) {
      {% if second %}
        if (kind != __NV_{{ first | upper }}) return gm_cuda_cast<__half{{ two }}_raw>(gm_{{ type }}_from_{{ second }}{{ n }}(gm_{{ second }}{{ n }}_from_bits(x)));
      {% else %}
        (void)kind;
      {% endif %}
        return gm_cuda_cast<__half{{ two }}_raw>(gm_{{ type }}_from_{{ first }}{{ n }}(gm_{{ first }}{{ n }}_from_bits(x)));
      }
      __nv_bfloat16{{ two }}_raw __nv_cvt_fp{{ bits }}{{ n }}_to_bf16{{ two }}raw(__nv_fp{{ bits }}{{ n }}_storage_t x, __nv_fp{{ bits }}_interpretation_t kind) {
      {% if second %}
        if (kind != __NV_{{ first | upper }}) return gm_cuda_cast<__nv_bfloat16{{ two }}_raw>(gm_b{{ type }}_from_{{ second }}{{ n }}(gm_{{ second }}{{ n }}_from_bits(x)));
      {% else %}
        (void)kind;
      {% endif %}
        return gm_cuda_cast<__nv_bfloat16{{ two }}_raw>(gm_b{{ type }}_from_{{ first }}{{ n }}(gm_{{ first }}{{ n }}_from_bits(x)));
      }
      {% endfor %}
      __half{{ two }}_raw __nv_cvt_ue5m3{{ n }}_to_halfraw{{ two }}(__nv_fp8{{ n }}_storage_t x) {
        return gm_cuda_cast<__half{{ two }}_raw>(gm_{{ type }}_from_ue5m3{{ n }}(gm_ue5m3{{ n }}_from_bits(x)));
      }
      __nv_bfloat16{{ two }}_raw __nv_cvt_ue5m3{{ n }}_to_bf16{{ two }}raw(__nv_fp8{{ n }}_storage_t x) {
        return gm_cuda_cast<__nv_bfloat16{{ two }}_raw>(gm_b{{ type }}_from_ue5m3{{ n }}(gm_ue5m3{{ n }}_from_bits(x)));
      }
      __nv_bfloat16{{ two }}_raw __nv_cvt_e8m0{{ n }}_to_bf16{{ two }}raw(__nv_fp8{{ n }}_storage_t x) {
        return gm_cuda_cast<__nv_bfloat16{{ two }}_raw>(gm_b{{ type }}_from_e8m0{{ n }}(gm_e8m0{{ n }}_from_bits(x)));
      }

same_as:
  labs: gm_abs_i64
  sqrt: gm_sqrt_f64
  sqrtf: gm_sqrt_f32
  fma: gm_fma_f64
  fmaf: gm_fma_f32
  nan: gm_nan_f64
  nanf: gm_nan_f32
  fdividef: gm_div_f32
  __half: gm_f16_from_f32
  __half2: gm_make_f16x2
  __nv_bfloat16: gm_bf16_from_f32
  __nv_bfloat162: gm_make_bf16x2

also_covers: {min: fmin, max: fmax}

operators: {
  "+": add, "-": sub, "*": mul, "/": div, negation: neg, cast: convert,
  "<": lt, "<=": le, ">": gt, ">=": ge, "==": eq, "!=": ne}
through_float: >
  add sub mul div sqrt neg abs copysign min max fmin fmax minimum maximum
  lt le gt ge eq ne isunordered isinf isfinite

remarks:
  - names: __hadd __hsub __hmul __hadd2 __hsub2 __hmul2
    on: __half __half2 __nv_bfloat16 __nv_bfloat162
    text: The compiler may fuse CUDA's with a neighbour. Ours rounds each result.
  - names: __hadd
    on: int
    text: The average of two integers, not their sum.
  - names: __double2int_r? __double2uint_r? __*2ll_r? __*2ull_r?
    text: A NaN gives 0, where CUDA's sets the top bit alone.
  - names: __hisinf
    text: Ours is true for both infinities, where CUDA's gives -1 and 1.
  - names: __hb*2
    text: Ours has a bit for each lane.
  - names: __vibm*
    text: Ours gives the value alone, without the predicates.
  - names: __nv_cvt_*_to_e8m0 __nv_cvt_*_to_e8m0x2 __nv_cvt_*_to_ue5m3 __nv_cvt_*_to_ue5m3x2
    text: CUDA's drops the sign first.
  - names: min
    also: gm_fmin_f32 gm_fmin_f64
  - names: max
    also: gm_fmax_f32 gm_fmax_f64
  - names: abs
    also: gm_abs_i64 gm_abs_f32 gm_abs_f64
  - names: min max
    on: float double
    text: As `fmin` and `fmax`, which ignore a NaN. The C functions on integers would truncate.

left_out:
  "__nv_fp128_*": Quad precision has no type on AMD GPUs, nor on NVIDIA's before sm_100.
uncounted: ["__nv_fp128_*"]
