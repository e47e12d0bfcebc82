format: 1
platform: cuda
version: "13.0"
source: "a probe of nvcc 13.0.88"
install:
  conda: [cuda-version=VERSION, cuda-nvcc-impl, cuda-cudart-dev, cuda-cudart-static, cuda-cccl]
offers:
  sm_75: >-
    __all_sync __any_sync __ballot_sync __bfloat1622float2 __bfloat162float __bfloat162int_rd
    __bfloat162int_rn __bfloat162int_ru __bfloat162int_rz __bfloat162ll_rd __bfloat162ll_rn
    __bfloat162ll_ru __bfloat162ll_rz __bfloat162short_rd __bfloat162short_rn __bfloat162short_ru
    __bfloat162short_rz __bfloat162uint_rd __bfloat162uint_rn __bfloat162uint_ru __bfloat162uint_rz
    __bfloat162ull_rd __bfloat162ull_rn __bfloat162ull_ru __bfloat162ull_rz __bfloat162ushort_rd
    __bfloat162ushort_rn __bfloat162ushort_ru __bfloat162ushort_rz __bfloat16_as_ushort __brev
    __brevll __byte_perm __clz __clzll __cosf __dadd_rd __dadd_rn __dadd_ru __dadd_rz __ddiv_rd
    __ddiv_rn __ddiv_ru __ddiv_rz __dmul_rd __dmul_rn __dmul_ru __dmul_rz __double2bfloat16
    __double2float_rd __double2float_rn __double2float_ru __double2float_rz __double2half
    __double2int_rd __double2int_rn __double2int_ru __double2int_rz __double2ll_rd __double2ll_rn
    __double2ll_ru __double2ll_rz __double2uint_rd __double2uint_rn __double2uint_ru
    __double2uint_rz __double2ull_rd __double2ull_rn __double2ull_ru __double2ull_rz
    __double_as_longlong __dp2a_hi __dp2a_lo __dp4a __drcp_rd __drcp_rn __drcp_ru __drcp_rz
    __dsqrt_rd __dsqrt_rn __dsqrt_ru __dsqrt_rz __dsub_rd __dsub_rn __dsub_ru __dsub_rz __exp10f
    __expf __fadd_rd __fadd_rn __fadd_ru __fadd_rz __fdiv_rd __fdiv_rn __fdiv_ru __fdiv_rz
    __fdividef __ffs __ffsll __float22bfloat162_rn __float22half2_rn __float2bfloat16_rd
    __float2bfloat16_rn __float2bfloat16_ru __float2bfloat16_rz __float2half_rd __float2half_rn
    __float2half_ru __float2half_rz __float2int_rd __float2int_rn __float2int_ru __float2int_rz
    __float2ll_rd __float2ll_rn __float2ll_ru __float2ll_rz __float2uint_rd __float2uint_rn
    __float2uint_ru __float2uint_rz __float2ull_rd __float2ull_rn __float2ull_ru __float2ull_rz
    __float_as_uint __fma_rd __fma_rn __fma_ru __fma_rz __fmaf_rd __fmaf_rn __fmaf_ru __fmaf_rz
    __fmul_rd __fmul_rn __fmul_ru __fmul_rz __fns __frcp_rd __frcp_rn __frcp_ru __frcp_rz __fsqrt_rd
    __fsqrt_rn __fsqrt_ru __fsqrt_rz __fsub_rd __fsub_rn __fsub_ru __fsub_rz __funnelshift_l
    __funnelshift_lc __funnelshift_r __funnelshift_rc __h2div(bf16x2) __h2div(f16x2) __hadd
    __hadd2_rn(bf16x2) __hadd2_rn(f16x2) __hadd2_sat(bf16x2) __hadd2_sat(f16x2) __hadd_rn(bf16)
    __hadd_rn(f16) __hadd_sat(bf16) __hadd_sat(f16) __half __half2 __half22float2(f16x2)
    __half2float(f16) __half2int_rd(f16) __half2int_rn(f16) __half2int_ru(f16) __half2int_rz(f16)
    __half2ll_rd(f16) __half2ll_rn(f16) __half2ll_ru(f16) __half2ll_rz(f16) __half2short_rd(f16)
    __half2short_rn(f16) __half2short_ru(f16) __half2short_rz(f16) __half2uint_rd(f16)
    __half2uint_rn(f16) __half2uint_ru(f16) __half2uint_rz(f16) __half2ull_rd(f16)
    __half2ull_rn(f16) __half2ull_ru(f16) __half2ull_rz(f16) __half2ushort_rd(f16)
    __half2ushort_rn(f16) __half2ushort_ru(f16) __half2ushort_rz(f16) __half_as_ushort(f16)
    __half_raw __halves2bfloat162(bf16x2) __halves2half2(f16x2) __hcmadd(f16x2) __hdiv(bf16)
    __hdiv(f16) __heq(bf16) __heq(f16) __heq2(bf16x2) __heq2(f16x2) __heq2_mask(bf16x2)
    __heq2_mask(f16x2) __hequ(bf16) __hequ(f16) __hequ2(bf16x2) __hequ2(f16x2) __hequ2_mask(bf16x2)
    __hequ2_mask(f16x2) __hfma(f16) __hfma2(f16x2) __hfma2_relu(f16x2) __hfma2_sat(f16x2)
    __hfma_relu(f16) __hfma_sat(f16) __hge(bf16) __hge(f16) __hge2(bf16x2) __hge2(f16x2)
    __hge2_mask(bf16x2) __hge2_mask(f16x2) __hgeu(bf16) __hgeu(f16) __hgeu2(bf16x2) __hgeu2(f16x2)
    __hgeu2_mask(bf16x2) __hgeu2_mask(f16x2) __hgt(bf16) __hgt(f16) __hgt2(bf16x2) __hgt2(f16x2)
    __hgt2_mask(bf16x2) __hgt2_mask(f16x2) __hgtu(bf16) __hgtu(f16) __hgtu2(bf16x2) __hgtu2(f16x2)
    __hgtu2_mask(bf16x2) __hgtu2_mask(f16x2) __hisnan(bf16) __hisnan(f16) __hle(bf16) __hle(f16)
    __hle2(bf16x2) __hle2(f16x2) __hle2_mask(bf16x2) __hle2_mask(f16x2) __hleu(bf16) __hleu(f16)
    __hleu2(bf16x2) __hleu2(f16x2) __hleu2_mask(bf16x2) __hleu2_mask(f16x2) __hlt(bf16) __hlt(f16)
    __hlt2(bf16x2) __hlt2(f16x2) __hlt2_mask(bf16x2) __hlt2_mask(f16x2) __hltu(bf16) __hltu(f16)
    __hltu2(bf16x2) __hltu2(f16x2) __hltu2_mask(bf16x2) __hltu2_mask(f16x2) __hmax(bf16) __hmax(f16)
    __hmax2(bf16x2) __hmax2(f16x2) __hmax2_nan(bf16x2) __hmax2_nan(f16x2) __hmax_nan(bf16)
    __hmax_nan(f16) __hmin(bf16) __hmin(f16) __hmin2(bf16x2) __hmin2(f16x2) __hmin2_nan(bf16x2)
    __hmin2_nan(f16x2) __hmin_nan(bf16) __hmin_nan(f16) __hmul2_rn(bf16x2) __hmul2_rn(f16x2)
    __hmul2_sat(bf16x2) __hmul2_sat(f16x2) __hmul_rn(bf16) __hmul_rn(f16) __hmul_sat(bf16)
    __hmul_sat(f16) __hne2(bf16x2) __hne2(f16x2) __hne2_mask(bf16x2) __hne2_mask(f16x2) __hneu(bf16)
    __hneu(f16) __hneu2(bf16x2) __hneu2(f16x2) __hneu2_mask(bf16x2) __hneu2_mask(f16x2)
    __hsub2_rn(bf16x2) __hsub2_rn(f16x2) __hsub2_sat(bf16x2) __hsub2_sat(f16x2) __hsub_rn(bf16)
    __hsub_rn(f16) __hsub_sat(bf16) __hsub_sat(f16) __int2bfloat16_rd __int2bfloat16_rn
    __int2bfloat16_ru __int2bfloat16_rz __int2double_rn __int2float_rd __int2float_rn __int2float_ru
    __int2float_rz __int2half_rd __int2half_rn __int2half_ru __int2half_rz __ldca __ldcg __ldcs
    __ldcv __ldg __ldlu __ll2bfloat16_rd __ll2bfloat16_rn __ll2bfloat16_ru __ll2bfloat16_rz
    __ll2double_rd __ll2double_rn __ll2double_ru __ll2double_rz __ll2float_rd __ll2float_rn
    __ll2float_ru __ll2float_rz __ll2half_rd __ll2half_rn __ll2half_ru __ll2half_rz __log10f __log2f
    __logf __longlong_as_double __mul24 __mul64hi __mulhi __nv_bfloat16 __nv_bfloat162 __nv_bswap16
    __nv_bswap32 __nv_bswap64 __nv_cvt_bfloat162raw_to_e8m0x2 __nv_cvt_bfloat16raw2_to_fp4x2
    __nv_cvt_bfloat16raw2_to_fp6x2 __nv_cvt_bfloat16raw2_to_fp8x2 __nv_cvt_bfloat16raw_to_e8m0
    __nv_cvt_bfloat16raw_to_fp4 __nv_cvt_bfloat16raw_to_fp6 __nv_cvt_bfloat16raw_to_fp8
    __nv_cvt_double2_to_e8m0x2 __nv_cvt_double2_to_fp4x2 __nv_cvt_double2_to_fp6x2
    __nv_cvt_double2_to_fp8x2 __nv_cvt_double_to_e8m0 __nv_cvt_double_to_fp4 __nv_cvt_double_to_fp6
    __nv_cvt_double_to_fp8 __nv_cvt_e8m0_to_bf16raw __nv_cvt_e8m0x2_to_bf162raw
    __nv_cvt_float2_to_e8m0x2 __nv_cvt_float2_to_fp4x2 __nv_cvt_float2_to_fp6x2
    __nv_cvt_float2_to_fp8x2 __nv_cvt_float_to_e8m0 __nv_cvt_float_to_fp4 __nv_cvt_float_to_fp6
    __nv_cvt_float_to_fp8 __nv_cvt_fp4_to_halfraw __nv_cvt_fp4x2_to_halfraw2 __nv_cvt_fp6_to_halfraw
    __nv_cvt_fp6x2_to_halfraw2 __nv_cvt_fp8_to_halfraw __nv_cvt_fp8x2_to_halfraw2
    __nv_cvt_halfraw2_to_fp4x2 __nv_cvt_halfraw2_to_fp6x2 __nv_cvt_halfraw2_to_fp8x2
    __nv_cvt_halfraw_to_fp4 __nv_cvt_halfraw_to_fp6 __nv_cvt_halfraw_to_fp8 __nv_fp4_e2m1
    __nv_fp6_e2m3 __nv_fp6_e3m2 __nv_fp8_e4m3 __nv_fp8_e5m2 __nv_fp8_e8m0 __popc __popcll __powf
    __rhadd __sad __saturatef __shfl_down_sync __shfl_sync __shfl_up_sync __shfl_xor_sync
    __short2bfloat16_rd __short2bfloat16_rn __short2bfloat16_ru __short2bfloat16_rz __short2half_rd
    __short2half_rn __short2half_ru __short2half_rz __sincosf __sinf __stcg __stcs __stwb __stwt
    __tanf __tanhf __uhadd __uint2bfloat16_rd __uint2bfloat16_rn __uint2bfloat16_ru
    __uint2bfloat16_rz __uint2double_rn __uint2float_rd __uint2float_rn __uint2float_ru
    __uint2float_rz __uint2half_rd __uint2half_rn __uint2half_ru __uint2half_rz __uint_as_float
    __ull2bfloat16_rd __ull2bfloat16_rn __ull2bfloat16_ru __ull2bfloat16_rz __ull2double_rd
    __ull2double_rn __ull2double_ru __ull2double_rz __ull2float_rd __ull2float_rn __ull2float_ru
    __ull2float_rz __ull2half_rd __ull2half_rn __ull2half_ru __ull2half_rz __umul24 __umul64hi
    __umulhi __urhadd __usad __ushort2bfloat16_rd __ushort2bfloat16_rn __ushort2bfloat16_ru
    __ushort2bfloat16_rz __ushort2half_rd __ushort2half_rn __ushort2half_ru __ushort2half_rz
    __ushort_as_bfloat16 __ushort_as_half __vabs2 __vabs4 __vabsdiffs2 __vabsdiffs4 __vabsdiffu2
    __vabsdiffu4 __vabsss2 __vabsss4 __vadd2 __vadd4 __vaddss2 __vaddss4 __vaddus2 __vaddus4
    __vavgs2 __vavgs4 __vavgu2 __vavgu4 __vcmpeq2 __vcmpeq4 __vcmpges2 __vcmpges4 __vcmpgeu2
    __vcmpgeu4 __vcmpgts2 __vcmpgts4 __vcmpgtu2 __vcmpgtu4 __vcmples2 __vcmples4 __vcmpleu2
    __vcmpleu4 __vcmplts2 __vcmplts4 __vcmpltu2 __vcmpltu4 __vcmpne2 __vcmpne4 __vhaddu2 __vhaddu4
    __viaddmax_s16x2 __viaddmax_s16x2_relu __viaddmax_s32 __viaddmax_s32_relu __viaddmax_u16x2
    __viaddmax_u32 __viaddmin_s16x2 __viaddmin_s16x2_relu __viaddmin_s32 __viaddmin_s32_relu
    __viaddmin_u16x2 __viaddmin_u32 __vimax3_s16x2 __vimax3_s16x2_relu __vimax3_s32
    __vimax3_s32_relu __vimax3_u16x2 __vimax3_u32 __vimax_s16x2_relu __vimax_s32_relu __vimin3_s16x2
    __vimin3_s16x2_relu __vimin3_s32 __vimin3_s32_relu __vimin3_u16x2 __vimin3_u32
    __vimin_s16x2_relu __vimin_s32_relu __vmaxs2 __vmaxs4 __vmaxu2 __vmaxu4 __vmins2 __vmins4
    __vminu2 __vminu4 __vneg2 __vneg4 __vnegss2 __vnegss4 __vsads2 __vsads4 __vsadu2 __vsadu4
    __vseteq2 __vseteq4 __vsetges2 __vsetges4 __vsetgeu2 __vsetgeu4 __vsetgts2 __vsetgts4 __vsetgtu2
    __vsetgtu4 __vsetles2 __vsetles4 __vsetleu2 __vsetleu4 __vsetlts2 __vsetlts4 __vsetltu2
    __vsetltu4 __vsetne2 __vsetne4 __vsub2 __vsub4 __vsubss2 __vsubss4 __vsubus2 __vsubus4 abs acos
    acosf acosh acoshf asin asinf asinh asinhf atan atan2 atan2f atanf atanh atanhf atomicAdd
    atomicMax atomicMin cbrt cbrtf ceil ceilf copysign copysignf cos cosf cosh coshf cospi cospif
    cyl_bessel_i0 cyl_bessel_i0f cyl_bessel_i1 cyl_bessel_i1f double4_32a erf erfc erfcf erfcinv
    erfcinvf erfcx erfcxf erff erfinv erfinvf exp exp10 exp10f exp2 exp2f expf expm1 expm1f fabs
    fabsf fdim fdimf floor floorf fmax fmaxf fmin fminf fmod fmodf frexp frexpf h2ceil(bf16x2)
    h2ceil(f16x2) h2cos(bf16x2) h2cos(f16x2) h2exp(bf16x2) h2exp(f16x2) h2exp10(bf16x2)
    h2exp10(f16x2) h2exp2(bf16x2) h2exp2(f16x2) h2floor(bf16x2) h2floor(f16x2) h2log(bf16x2)
    h2log(f16x2) h2log10(bf16x2) h2log10(f16x2) h2log2(bf16x2) h2log2(f16x2) h2rcp(bf16x2)
    h2rcp(f16x2) h2rint(bf16x2) h2rint(f16x2) h2rsqrt(bf16x2) h2rsqrt(f16x2) h2sin(bf16x2)
    h2sin(f16x2) h2sqrt(bf16x2) h2sqrt(f16x2) h2tanh(bf16x2) h2tanh(f16x2) h2tanh_approx(bf16x2)
    h2tanh_approx(f16x2) h2trunc(bf16x2) h2trunc(f16x2) hceil(bf16) hceil(f16) hcos(bf16) hcos(f16)
    hexp(bf16) hexp(f16) hexp10(bf16) hexp10(f16) hexp2(bf16) hexp2(f16) hfloor(bf16) hfloor(f16)
    hlog(bf16) hlog(f16) hlog10(bf16) hlog10(f16) hlog2(bf16) hlog2(f16) hrcp(bf16) hrcp(f16)
    hrint(bf16) hrint(f16) hrsqrt(bf16) hrsqrt(f16) hsin(bf16) hsin(f16) hsqrt(bf16) hsqrt(f16)
    htanh(bf16) htanh(f16) htanh_approx(bf16) htanh_approx(f16) htrunc(bf16) htrunc(f16) hypot
    hypotf ilogb ilogbf isfinite isinf isnan j0 j0f j1 j1f jn jnf ldexp ldexpf lgamma lgammaf llabs
    llrint llrintf llround llroundf log log10 log10f log1p log1pf log2 log2f logb logbf logf lrint
    lrintf lround lroundf max min modf modff nearbyint nearbyintf nextafter nextafterf norm norm3d
    norm3df norm4d norm4df normcdf normcdff normcdfinv normcdfinvf normf pow powf rcbrt rcbrtf
    remainder remainderf remquo remquof rhypot rhypotf rint rintf rnorm rnorm3d rnorm3df rnorm4d
    rnorm4df rnormf round roundf rsqrt rsqrtf scalbln scalblnf scalbn scalbnf signbit sin sincos
    sincosf sincospi sincospif sinf sinh sinhf sinpi sinpif tan tanf tanh tanhf tgamma tgammaf trunc
    truncf y0 y0f y1 y1f yn ynf
  sm_80: >-
    __hcmadd(bf16x2) __hfma(bf16) __hfma2(bf16x2) __hfma2_relu(bf16x2) __hfma2_sat(bf16x2)
    __hfma_relu(bf16) __hfma_sat(bf16)
architectures: [sm_75, sm_80, sm_86, sm_87, sm_88, sm_89, sm_90, sm_100, sm_100a, sm_103, sm_110,
    sm_120, sm_121]
