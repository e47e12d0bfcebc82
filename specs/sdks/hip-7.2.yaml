format: 1
platform: hip
version: "7.2"
source: "a probe of clang 22.1.0"
clang: 22
install:
  conda: [clangxx=22.1.0, clang-tools=22.1.0, lld=22.1.0, llvm-tools=22.1.0]
  debian: [libamdhip64-dev, rocm-device-libs-22]
  suite: experimental
offers:
  gfx803: >-
    __all_sync __any_sync __ballot_sync __bfloat1622float2 __bfloat162float __bfloat16_as_ushort
    __brev __brevll __byte_perm __clz __clzll __cosf __dadd_rn __ddiv_rn __dmul_rn __double2bfloat16
    __double2float_rd __double2float_rn __double2float_ru __double2float_rz __double2int_rd
    __double2int_rn __double2int_ru __double2int_rz __double2ll_rd __double2ll_rn __double2ll_ru
    __double2ll_rz __double2uint_rd __double2uint_rn __double2uint_ru __double2uint_rz
    __double2ull_rd __double2ull_rn __double2ull_ru __double2ull_rz __double_as_longlong __drcp_rn
    __dsqrt_rn __dsub_rn __exp10f __expf __fadd_rn __fdiv_rn __fdividef __ffs __float22bfloat162_rn
    __float22half2_rn __float2half_rd __float2half_rn __float2half_ru __float2half_rz __float2int_rd
    __float2int_rn __float2int_ru __float2int_rz __float2ll_rd __float2ll_rn __float2ll_ru
    __float2ll_rz __float2uint_rd __float2uint_rn __float2uint_ru __float2uint_rz __float2ull_rd
    __float2ull_rn __float2ull_ru __float2ull_rz __float_as_uint __fma_rn __fmaf_rn __fmul_rn __fns
    __frcp_rn __fsqrt_rn __fsub_rn __funnelshift_l __funnelshift_lc __funnelshift_r __funnelshift_rc
    __h2div(bf16x2) __h2div(f16x2) __hadd __hadd2_rn(bf16x2) __hadd2_rn(f16x2) __hadd2_sat(f16x2)
    __hadd_rn(bf16) __hadd_rn(f16) __hadd_sat(f16) __half __half2 __half22float2(f16x2)
    __half2float(f16) __half2int_rd(f16) __half2int_rn(f16) __half2int_ru(f16) __half2int_rz(f16)
    __half2ll_rd(f16) __half2ll_rn(f16) __half2ll_ru(f16) __half2ll_rz(f16) __half2short_rd(f16)
    __half2short_rn(f16) __half2short_ru(f16) __half2short_rz(f16) __half2uint_rd(f16)
    __half2uint_rn(f16) __half2uint_ru(f16) __half2uint_rz(f16) __half2ull_rd(f16)
    __half2ull_rn(f16) __half2ull_ru(f16) __half2ull_rz(f16) __half2ushort_rd(f16)
    __half2ushort_rn(f16) __half2ushort_ru(f16) __half2ushort_rz(f16) __half_as_ushort(f16)
    __half_raw __halves2bfloat162(bf16x2) __halves2half2(f16x2) __hdiv(bf16) __hdiv(f16) __heq(bf16)
    __heq(f16) __heq2(bf16x2) __heq2(f16x2) __hequ(bf16) __hequ(f16) __hequ2(f16x2) __hfma(bf16)
    __hfma(f16) __hfma2(bf16x2) __hfma2(f16x2) __hfma2_sat(f16x2) __hfma_sat(f16) __hge(bf16)
    __hge(f16) __hge2(bf16x2) __hge2(f16x2) __hgeu(bf16) __hgeu(f16) __hgeu2(f16x2) __hgt(bf16)
    __hgt(f16) __hgt2(bf16x2) __hgt2(f16x2) __hgtu(bf16) __hgtu(f16) __hgtu2(f16x2) __hip_bfloat16
    __hip_bfloat162 __hip_fp8_e4m3 __hip_fp8_e4m3_fnuz __hip_fp8_e5m2 __hip_fp8_e5m2_fnuz
    __hisnan(bf16) __hisnan(f16) __hle(bf16) __hle(f16) __hle2(bf16x2) __hle2(f16x2) __hleu(bf16)
    __hleu(f16) __hleu2(f16x2) __hlt(bf16) __hlt(f16) __hlt2(bf16x2) __hlt2(f16x2) __hltu(bf16)
    __hltu(f16) __hltu2(f16x2) __hmax(bf16) __hmax(f16) __hmax2(bf16x2) __hmax_nan(f16) __hmin(bf16)
    __hmin(f16) __hmin2(bf16x2) __hmin_nan(f16) __hmul2_rn(bf16x2) __hmul2_rn(f16x2)
    __hmul2_sat(f16x2) __hmul_rn(bf16) __hmul_rn(f16) __hmul_sat(f16) __hne2(bf16x2) __hne2(f16x2)
    __hneu(bf16) __hneu(f16) __hneu2(f16x2) __hsub2_rn(bf16x2) __hsub2_rn(f16x2) __hsub2_sat(f16x2)
    __hsub_rn(bf16) __hsub_rn(f16) __hsub_sat(f16) __int2bfloat16_rn __int2double_rn __int2float_rd
    __int2float_rn __int2float_ru __int2float_rz __int2half_rd __int2half_rn __int2half_ru
    __int2half_rz __ldca __ldcg __ldcs __ldg __ll2double_rd __ll2double_rn __ll2double_ru
    __ll2double_rz __ll2float_rd __ll2float_rn __ll2float_ru __ll2float_rz __ll2half_rd __ll2half_rn
    __ll2half_ru __ll2half_rz __log10f __log2f __logf __longlong_as_double __mul24 __mul64hi __mulhi
    __popc __popcll __powf __rhadd __sad __saturatef __shfl_down_sync __shfl_sync __shfl_up_sync
    __shfl_xor_sync __short2half_rd __short2half_rn __short2half_ru __short2half_rz __sincosf __sinf
    __tanf __uhadd __uint2double_rn __uint2float_rd __uint2float_rn __uint2float_ru __uint2float_rz
    __uint2half_rd __uint2half_rn __uint2half_ru __uint2half_rz __uint_as_float __ull2double_rd
    __ull2double_rn __ull2double_ru __ull2double_rz __ull2float_rd __ull2float_rn __ull2float_ru
    __ull2float_rz __ull2half_rd __ull2half_rn __ull2half_ru __ull2half_rz __umul24 __umul64hi
    __umulhi __urhadd __usad __ushort2half_rd __ushort2half_rn __ushort2half_ru __ushort2half_rz
    __ushort_as_bfloat16 __ushort_as_half abs acos acosf acosh acoshf asin asinf asinh asinhf atan
    atan2 atan2f atanf atanh atanhf atomicMax atomicMin cbrt cbrtf ceil ceilf copysign copysignf cos
    cosf cosh coshf cospi cospif cyl_bessel_i0 cyl_bessel_i0f cyl_bessel_i1 cyl_bessel_i1f erf erfc
    erfcf erfcinv erfcinvf erfcx erfcxf erff erfinv erfinvf exp exp10 exp10f exp2 exp2f expf expm1
    expm1f fabs fabsf fdim fdimf floor floorf fmax fmaxf fmin fminf fmod fmodf frexp frexpf
    h2ceil(bf16x2) h2ceil(f16x2) h2cos(bf16x2) h2cos(f16x2) h2exp(bf16x2) h2exp(f16x2)
    h2exp10(bf16x2) h2exp10(f16x2) h2exp2(bf16x2) h2exp2(f16x2) h2floor(bf16x2) h2floor(f16x2)
    h2log(bf16x2) h2log(f16x2) h2log10(bf16x2) h2log10(f16x2) h2log2(bf16x2) h2log2(f16x2)
    h2rcp(bf16x2) h2rcp(f16x2) h2rint(bf16x2) h2rint(f16x2) h2rsqrt(bf16x2) h2rsqrt(f16x2)
    h2sin(bf16x2) h2sin(f16x2) h2sqrt(bf16x2) h2sqrt(f16x2) h2trunc(bf16x2) h2trunc(f16x2)
    hceil(bf16) hceil(f16) hcos(bf16) hcos(f16) hexp(bf16) hexp(f16) hexp10(bf16) hexp10(f16)
    hexp2(bf16) hexp2(f16) hfloor(bf16) hfloor(f16) hip_bfloat16 hlog(bf16) hlog(f16) hlog10(bf16)
    hlog10(f16) hlog2(bf16) hlog2(f16) hrcp(bf16) hrcp(f16) hrint(bf16) hrint(f16) hrsqrt(bf16)
    hrsqrt(f16) hsin(bf16) hsin(f16) hsqrt(bf16) hsqrt(f16) htrunc(bf16) htrunc(f16) hypot hypotf
    ilogb ilogbf isfinite isinf isnan j0 j0f j1 j1f jn jnf ldexp ldexpf lgamma lgammaf llabs llrint
    llrintf llround llroundf log log10 log10f log1p log1pf log2 log2f logb logbf logf lrint lrintf
    lround lroundf max min modf modff nearbyint nearbyintf nextafter nextafterf norm norm3d norm3df
    norm4d norm4df normcdf normcdff normcdfinv normcdfinvf normf pow powf rcbrt rcbrtf remainder
    remainderf remquo remquof rhypot rhypotf rint rintf rnorm rnorm3d rnorm3df rnorm4d rnorm4df
    rnormf round roundf rsqrt rsqrtf scalbln scalblnf scalbn scalbnf signbit sin sincos sincosf
    sincospi sincospif sinf sinh sinhf sinpi sinpif tan tanf tanh tanhf tgamma tgammaf trunc truncf
    y0 y0f y1 y1f yn ynf
architectures: [gfx803, gfx906, gfx908, gfx90a, gfx942, gfx950, gfx1030, gfx1100, gfx1150, gfx1151,
    gfx1200, gfx1201]
