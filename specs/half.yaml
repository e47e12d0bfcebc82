format: 1
family: half
summary: Arithmetic, comparisons and conversions of f16 and bf16, scalar and two-lane.
description: |
  `gm_f16`, `gm_bf16`, `gm_f16x2` and `gm_bf16x2` are the vendor's types under CUDA and HIP, and
  structs of the same layout in plain C or with `GM_STANDALONE`. Only their bits are ever used, so
  it does not matter which operators and conversions the SDK or the project has turned off.

  Where there is no instruction, the work is done in `f32`. A directed mode may round twice in its
  own direction, and so may the nearest mode for `+ - * /` and the square root, because `f32` has
  more than twice the digits. `fma` may not, so it rounds to odd first. The bits are the same as
  the instruction's.

  A test on two lanes gives a mask, with bit 0 for the low lane.
helpers: [half/amd.c, half/narrow.c]

known_as:
  Eigen: {
    from_bits: half_impl::raw_uint16_to_half, bits_from: half_impl::raw_half_as_uint16, add: padd,
    sub: psub, mul: pmul, div: pdiv, fma: pmadd, neg: pnegate, abs: pabs, sqrt: psqrt, fmin: pmin,
    fmax: pmax, isnan: numext::isnan, isinf: numext::isinf, isfinite: numext::isfinite}

functions:
  - like: bits.bits_from
    types: [f16, bf16, f16x2, bf16x2]
    twin: {f16: __half_as_ushort, bf16: __bfloat16_as_ushort, f16x2: ~, bf16x2: ~}
    implementations:
      - native: true
        body: |
          gm_{{ T.raw }} bits;
          GM_IMPL_MOVE(&bits, &x, sizeof bits);
          return bits;

  - like: bits.from_bits
    types: [f16, bf16, f16x2, bf16x2]
    twin: {f16: __ushort_as_half, bf16: __ushort_as_bfloat16, f16x2: ~, bf16x2: ~}
    implementations:
      - native: true
        body: |
          T x;
          GM_IMPL_MOVE(&x, &bits, sizeof bits);
          return x;

  - name: make
    summary: A packet of these lanes, the first of them lowest in memory.
    signature: T (T.element lo, T.element hi)
    types: [f16x2, bf16x2]
    model: bits/models.c:same_bits
    flag_proof: true
    twin: {f16x2: __halves2half2, bf16x2: __halves2bfloat162}
    implementations:
      - when: cuda
        native: true
        body: |
          gm_u32 bits;
          asm("mov.b32 %0, {{ '{%1, %2}' }};"
              : "=r"(bits)
              : "h"(gm_bits_from_{{ T.element }}(lo)), "h"(gm_bits_from_{{ T.element }}(hi)));
          return gm_{{ type }}_from_bits(bits);
      - native: true
        body: |
          gm_u32 upper = gm_bits_from_{{ T.element }}(hi);
          return gm_{{ type }}_from_bits(upper << 16 | gm_bits_from_{{ T.element }}(lo));

  - like: packets.lane
    types: [f16x2, bf16x2]
    implementations:
      - when: cuda
        native: true
        body: |
          gm_u16 lo, hi;
          asm("mov.b32 {{ '{%0, %1}' }}, %2;" : "=h"(lo), "=h"(hi) : "r"(gm_bits_from_{{ type }}(v)));
          return gm_{{ T.element }}_from_bits(i & 1 ? hi : lo);
      - native: true
        body: |
          return gm_{{ T.element }}_from_bits((gm_u16)(gm_bits_from_{{ type }}(v) >> 16 * (i & 1)));

  - like: rounded.add
    types: [f16, bf16, f16x2, bf16x2]
    twin: '{{ ("__hadd_rn", "__hadd2_rn")[T.lanes - 1] if mode == "rn" }}'
    implementations:
      - when: cuda and f16_arith
        types: [f16, f16x2]
        rounding: [rn]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("add.rn.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - when: bf16_arith
        types: [bf16, bf16x2]
        rounding: [rn]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("add.rn.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - when: bf16_fma
        types: [bf16, bf16x2]
        rounding: [rn]
        native: true
        body: |
          T constant = gm_{{ type }}_from_bits(0x{{ "3F80" * T.lanes }}u); /* 1 */
          return gm_fma_{{ type }}(y, constant, x);
      - when: hip
        types: [f16]
        rounding: [rn]
        native: true
        body: return gm_impl_from_amd_f16(gm_impl_to_amd_f16(x) + gm_impl_to_amd_f16(y));
      - when: amd_packed
        types: [f16x2]
        rounding: [rn]
        native: true
        body: return gm_impl_from_amd_f16x2(gm_impl_to_amd_f16x2(x) + gm_impl_to_amd_f16x2(y));
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_add_{{ T.element }}{{ suffix }}(
              {{- each("gm_lane_%s(@, 0)" % type) }});
          gm_{{ T.element }} hi = gm_add_{{ T.element }}{{ suffix }}(
              {{- each("gm_lane_%s(@, 1)" % type) }});
          return gm_make_{{ type }}(lo, hi);
      - body: |
          return gm_{{ type }}_from_f32{{ suffix }}(gm_add_f32{{ suffix }}(
              {{- each("gm_f32_from_%s(@)" % type) }}));

  - like: rounded.sub
    types: [f16, bf16, f16x2, bf16x2]
    twin: '{{ ("__hsub_rn", "__hsub2_rn")[T.lanes - 1] if mode == "rn" }}'
    implementations:
      - when: cuda and f16_arith
        types: [f16, f16x2]
        rounding: [rn]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("sub.rn.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - when: bf16_arith
        types: [bf16, bf16x2]
        rounding: [rn]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("sub.rn.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - when: bf16_fma
        types: [bf16, bf16x2]
        rounding: [rn]
        native: true
        body: |
          T constant = gm_{{ type }}_from_bits(0x{{ "BF80" * T.lanes }}u); /* -1 */
          return gm_fma_{{ type }}(y, constant, x);
      - when: hip
        types: [f16]
        rounding: [rn]
        native: true
        body: return gm_impl_from_amd_f16(gm_impl_to_amd_f16(x) - gm_impl_to_amd_f16(y));
      - when: amd_packed
        types: [f16x2]
        rounding: [rn]
        native: true
        body: return gm_impl_from_amd_f16x2(gm_impl_to_amd_f16x2(x) - gm_impl_to_amd_f16x2(y));
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_sub_{{ T.element }}{{ suffix }}(
              {{- each("gm_lane_%s(@, 0)" % type) }});
          gm_{{ T.element }} hi = gm_sub_{{ T.element }}{{ suffix }}(
              {{- each("gm_lane_%s(@, 1)" % type) }});
          return gm_make_{{ type }}(lo, hi);
      - body: |
          return gm_{{ type }}_from_f32{{ suffix }}(gm_sub_f32{{ suffix }}(
              {{- each("gm_f32_from_%s(@)" % type) }}));

  - like: rounded.mul
    types: [f16, bf16, f16x2, bf16x2]
    twin: '{{ ("__hmul_rn", "__hmul2_rn")[T.lanes - 1] if mode == "rn" }}'
    implementations:
      - when: cuda and f16_arith
        types: [f16, f16x2]
        rounding: [rn]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("mul.rn.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - when: bf16_arith
        types: [bf16, bf16x2]
        rounding: [rn]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("mul.rn.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - when: bf16_fma
        types: [bf16, bf16x2]
        rounding: [rn]
        native: true
        body: |
          T constant = gm_{{ type }}_from_bits(0x{{ "8000" * T.lanes }}u); /* -0 */
          return gm_fma_{{ type }}(x, y, constant);
      - when: hip
        types: [f16]
        rounding: [rn]
        native: true
        body: return gm_impl_from_amd_f16(gm_impl_to_amd_f16(x) * gm_impl_to_amd_f16(y));
      - when: amd_packed
        types: [f16x2]
        rounding: [rn]
        native: true
        body: return gm_impl_from_amd_f16x2(gm_impl_to_amd_f16x2(x) * gm_impl_to_amd_f16x2(y));
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_mul_{{ T.element }}{{ suffix }}(
              {{- each("gm_lane_%s(@, 0)" % type) }});
          gm_{{ T.element }} hi = gm_mul_{{ T.element }}{{ suffix }}(
              {{- each("gm_lane_%s(@, 1)" % type) }});
          return gm_make_{{ type }}(lo, hi);
      - body: |
          return gm_{{ type }}_from_f32{{ suffix }}(gm_mul_f32{{ suffix }}(
              {{- each("gm_f32_from_%s(@)" % type) }}));

  - like: rounded.fma
    types: [f16, bf16, f16x2, bf16x2]
    twin: '{{ ("__hfma", "__hfma2")[T.lanes - 1] if mode == "rn" }}'
    implementations:
      - when: cuda and f16_arith
        types: [f16, f16x2]
        rounding: [rn]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("fma.rn.{{ T.ptx }} %0, %1, %2, %3;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)),
                "{{ T.reg }}"(gm_bits_from_{{ type }}(z)));
          return gm_{{ type }}_from_bits(result);
      - when: bf16_fma
        types: [bf16, bf16x2]
        rounding: [rn]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("fma.rn.{{ T.ptx }} %0, %1, %2, %3;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)),
                "{{ T.reg }}"(gm_bits_from_{{ type }}(z)));
          return gm_{{ type }}_from_bits(result);
      - when: hip
        types: [f16]
        rounding: [rn]
        native: true
        body: |
          if (gm_impl_amd_stays_fma({{ each("gm_bits_from_f16(@)") }})) {
            _Float16 fused = __builtin_fmaf16({{ each("__builtin_bit_cast(_Float16, gm_bits_from_f16(@))") }});
            return gm_f16_from_bits(__builtin_bit_cast(gm_u16, fused));
          }
          return gm_impl_from_amd_f16(__builtin_fmaf16({{ each("gm_impl_to_amd_f16(@)") }}));
      - when: amd_packed
        types: [f16x2]
        rounding: [rn]
        native: true
        body: |
          gm_u32 a = gm_bits_from_f16x2(x), b = gm_bits_from_f16x2(y), c = gm_bits_from_f16x2(z);
          if (gm_impl_amd_stays_fma(a, b, c) && gm_impl_amd_stays_fma(a >> 16, b >> 16, c >> 16)) {
            gm_impl_amd_pair fused = GM_IMPL_AMD_FMA_PAIR({{ each("__builtin_bit_cast(gm_impl_amd_pair, gm_bits_from_f16x2(@))") }});
            return gm_f16x2_from_bits(__builtin_bit_cast(gm_u32, fused));
          }
          return gm_impl_from_amd_f16x2(GM_IMPL_AMD_FMA_PAIR({{ each("gm_impl_to_amd_f16x2(@)") }}));
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_fma_{{ T.element }}{{ suffix }}(
              {{- each("gm_lane_%s(@, 0)" % type) }});
          gm_{{ T.element }} hi = gm_fma_{{ T.element }}{{ suffix }}(
              {{- each("gm_lane_%s(@, 1)" % type) }});
          return gm_make_{{ type }}(lo, hi);
      - rounding: [rn]
        body: |
          return gm_{{ type }}_from_f32(gm_soft_fma_to_odd({{ each("gm_f32_from_%s(@)" % type) }}));
      - body: |
          return gm_{{ type }}_from_f32{{ suffix }}(gm_fma_f32{{ suffix }}(
              {{- each("gm_f32_from_%s(@)" % type) }}));

  - like: rounded.div
    types: [f16, bf16, f16x2, bf16x2]
    twin: '{{ ("__hdiv", "__h2div")[T.lanes - 1] if mode == "rn" }}'
    implementations:
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_div_{{ T.element }}{{ suffix }}(
              {{- each("gm_lane_%s(@, 0)" % type) }});
          gm_{{ T.element }} hi = gm_div_{{ T.element }}{{ suffix }}(
              {{- each("gm_lane_%s(@, 1)" % type) }});
          return gm_make_{{ type }}(lo, hi);
      - when: cuda
        types: [f16]
        body: |
          /* One correction makes an exact quotient exact. Any other is then within 2^-24 of the
           * truth, and at least 2^-23 from every f16 and every tie. */
          float dividend = gm_f32_from_f16(x);
          float divisor = gm_f32_from_f16(y);
          float inverse = divisor;
          asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(inverse));
          float quotient = gm_mul_f32(dividend, inverse);
          float rest = gm_fma_f32(-quotient, divisor, dividend);
          if (rest < 0 || rest > 0) quotient = gm_fma_f32(rest, inverse, quotient);
          return gm_f16_from_f32{{ suffix }}(quotient);
      - when: cuda
        types: [bf16]
        rounding: [rn]
        body: |
          /* 2 ULP of an f32 are far less than the distance of a quotient from a tie. */
          float quotient;
          asm("div.full.f32 %0, %1, %2;"
              : "=f"(quotient) : "f"(gm_f32_from_bf16(x)), "f"(gm_f32_from_bf16(y)));
          return gm_bf16_from_f32(quotient);
      - body: |
          return gm_{{ type }}_from_f32{{ suffix }}(gm_div_f32{{ suffix }}(
              {{- each("gm_f32_from_%s(@)" % type) }}));

  - like: rounded.rcp
    types: [f16, bf16, f16x2, bf16x2]
    twin: '{{ ("hrcp", "h2rcp")[T.lanes - 1] if mode == "rn" }}'
    # The PTX manual allows rcp.approx 2^-23. No reciprocal is within 2^-22 of a tie.
    implementations:
      - when: cuda
        types: [bf16x2]
        rounding: [rn]
        native: true
        body: |
          gm_float2 wide = gm_float2_from_bf16x2(x);
          asm("rcp.approx.f32 %0, %0; rcp.approx.f32 %1, %1;" : "+f"(wide.x), "+f"(wide.y));
          return gm_bf16x2_from_float2(wide);
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_rcp_{{ T.element }}{{ suffix }}(gm_lane_{{ type }}(x, 0));
          gm_{{ T.element }} hi = gm_rcp_{{ T.element }}{{ suffix }}(gm_lane_{{ type }}(x, 1));
          return gm_make_{{ type }}(lo, hi);
      - when: cuda
        types: [f16]
        rounding: [rn]
        native: true
        body: |
          float wide = gm_f32_from_f16(x);
          asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(wide));
          return gm_f16_from_f32(wide);
      - when: cuda
        types: [bf16]
        rounding: [rn]
        native: true
        body: |
          float wide = gm_f32_from_bf16(x);
          asm("rcp.approx.f32 %0, %0;" : "+f"(wide));
          return gm_bf16_from_f32(wide);
      - body: |
          return gm_{{ type }}_from_f32{{ suffix }}(gm_rcp_f32{{ suffix }}(gm_f32_from_{{ type }}(x)));

  - like: rounded.sqrt
    types: [f16, bf16, f16x2, bf16x2]
    twin: '{{ ("hsqrt", "h2sqrt")[T.lanes - 1] if mode == "rn" }}'
    notes: >-
      Under CUDA, the nearest root of an `f16` is the hardware's approximation, as in CUDA's `hsqrt`.
      A sweep has shown that right on sm_90, but the error that the PTX manual allows would misround
      15 arguments. `-DGM_HAS_SWEPT_SQRT=0` makes it right over that whole error, for one more
      multiplication.
    # The manual allows sqrt.approx 2^-23. No root of a bf16 is within 2^-19 of a tie.
    implementations:
      - when: cuda
        types: [bf16x2]
        rounding: [rn]
        native: true
        body: |
          gm_float2 wide = gm_float2_from_bf16x2(x);
          asm("sqrt.approx.f32 %0, %0; sqrt.approx.f32 %1, %1;" : "+f"(wide.x), "+f"(wide.y));
          return gm_bf16x2_from_float2(wide);
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_sqrt_{{ T.element }}{{ suffix }}(gm_lane_{{ type }}(x, 0));
          gm_{{ T.element }} hi = gm_sqrt_{{ T.element }}{{ suffix }}(gm_lane_{{ type }}(x, 1));
          return gm_make_{{ type }}(lo, hi);
      - when: swept_sqrt
        types: [f16]
        rounding: [rn]
        native: true
        body: |
          float wide = gm_f32_from_f16(x);
          asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(wide));
          return gm_f16_from_f32(wide);
      - when: cuda
        types: [f16]
        rounding: [rn]
        body: |
          /* The roots within the instruction's 2^-23 of a tie all lie below it, and stay there when
           * scaled by 1 - 2^-23. Those above a tie are too far from it to cross. */
          float wide = gm_f32_from_f16(x);
          asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(wide));
          return gm_f16_from_f32(gm_mul_f32(wide, 0.99999988f));
      - when: cuda
        types: [bf16]
        rounding: [rn]
        native: true
        body: |
          float wide = gm_f32_from_bf16(x);
          asm("sqrt.approx.f32 %0, %0;" : "+f"(wide));
          return gm_bf16_from_f32(wide);
      - body: |
          return gm_{{ type }}_from_f32{{ suffix }}(gm_sqrt_f32{{ suffix }}(gm_f32_from_{{ type }}(x)));

  - like: bits.nan
    types: [f16, bf16]
    implementations:
      - body: return gm_{{ type }}_from_bits({{ T.nan_bits }});

  - like: bits.neg
    types: [f16, bf16, f16x2, bf16x2]
    implementations:
      - body: |
          return gm_{{ type }}_from_bits(gm_bits_from_{{ type }}(x) ^ 0x{{ "8000" * T.lanes }}u);

  - like: bits.abs
    types: [f16, bf16, f16x2, bf16x2]
    twin: ~
    implementations:
      - body: |
          return gm_{{ type }}_from_bits(gm_bits_from_{{ type }}(x) & 0x{{ "7FFF" * T.lanes }}u);

  - like: bits.copysign
    types: [f16, bf16, f16x2, bf16x2]
    twin: ~
    implementations:
      - body: |
          unsigned sign = gm_bits_from_{{ type }}(y) & 0x{{ "8000" * T.lanes }}u;
          return gm_{{ type }}_from_bits(
              (gm_{{ T.raw }})((gm_bits_from_{{ type }}(x) & 0x{{ "7FFF" * T.lanes }}u) | sign));

  - like: bits.signbit
    types: [f16, bf16, f16x2, bf16x2]
    twin: ~
    implementations:
      - types: [f16x2, bf16x2]
        body: |
          unsigned lo = gm_signbit_{{ T.element }}(gm_lane_{{ type }}(x, 0));
          unsigned hi = gm_signbit_{{ T.element }}(gm_lane_{{ type }}(x, 1));
          return lo | hi << 1;
      - body: return gm_bits_from_{{ type }}(x) >= 0x8000;

  - like: bits.isnan
    types: [f16, bf16, f16x2, bf16x2]
    twin: {f16: __hisnan, bf16: __hisnan, f16x2: ~, bf16x2: ~}
    implementations:
      - when: cuda and f16_arith
        types: [f16, f16x2]
        native: true
        body: return gm_isunordered_{{ type }}(x, x);
      - when: bf16_arith
        types: [bf16, bf16x2]
        native: true
        body: return gm_isunordered_{{ type }}(x, x);
      - {when: cuda, types: [f16, bf16], body: "return gm_isnan_f32(gm_f32_from_{{ type }}(x));"}
      - types: [f16x2, bf16x2]
        body: |
          unsigned lo = gm_isnan_{{ T.element }}(gm_lane_{{ type }}(x, 0));
          unsigned hi = gm_isnan_{{ T.element }}(gm_lane_{{ type }}(x, 1));
          return lo | hi << 1;
      - body: return (gm_bits_from_{{ type }}(x) & 0x7FFF) > {{ T.inf_bits }};

  - like: bits.isinf
    types: [f16, bf16, f16x2, bf16x2]
    twin: ~
    implementations:
      - types: [f16x2, bf16x2]
        body: |
          unsigned lo = gm_isinf_{{ T.element }}(gm_lane_{{ type }}(x, 0));
          unsigned hi = gm_isinf_{{ T.element }}(gm_lane_{{ type }}(x, 1));
          return lo | hi << 1;
      - body: return (gm_bits_from_{{ type }}(x) & 0x7FFF) == {{ T.inf_bits }};

  - like: bits.isfinite
    types: [f16, bf16, f16x2, bf16x2]
    twin: ~
    implementations:
      - types: [f16x2, bf16x2]
        body: |
          unsigned lo = gm_isfinite_{{ T.element }}(gm_lane_{{ type }}(x, 0));
          unsigned hi = gm_isfinite_{{ T.element }}(gm_lane_{{ type }}(x, 1));
          return lo | hi << 1;
      - body: return (gm_bits_from_{{ type }}(x) & 0x7FFF) < {{ T.inf_bits }};

  - like: bits.isnormal
    types: [f16, bf16, f16x2, bf16x2]
    implementations:
      - types: [f16x2, bf16x2]
        body: |
          unsigned lo = gm_isnormal_{{ T.element }}(gm_lane_{{ type }}(x, 0));
          unsigned hi = gm_isnormal_{{ T.element }}(gm_lane_{{ type }}(x, 1));
          return lo | hi << 1;
      - body: |
          return (gm_bits_from_{{ type }}(x) & 0x7FFF) >= {{ T.normal_bits }} && gm_isfinite_{{ type }}(x);

  - like: bits.fpclassify
    types: [f16, bf16]
    implementations:
      - body: |
          if (!gm_isfinite_{{ type }}(x)) return gm_isnan_{{ type }}(x) ? GM_FP_NAN : GM_FP_INFINITE;
          if (gm_isnormal_{{ type }}(x)) return GM_FP_NORMAL;
          return gm_bits_from_{{ type }}(x) & 0x7FFF ? GM_FP_SUBNORMAL : GM_FP_ZERO;

  - like:
      - [bits.lt, bits.le, bits.gt, bits.ge, bits.eq, bits.ne]
      - [bits.isunordered, bits.islessgreater]
    types: [f16, bf16, f16x2, bf16x2]
    flag_proof: false
    twin: '{{ "__h" ~ name.replace("ne", "neu") if name | length == 2 and T.lanes == 1 }}'
    implementations:
      - when: cuda and f16_arith
        types: [f16]
        native: true
        body: |
          {% set test = {"ne": "neu", "isunordered": "nan", "islessgreater": "ne"}.get(name, name) %}
          unsigned result;
          asm("{ .reg .pred p; setp.{{ test }}.f16 p, %1, %2; selp.u32 %0, 1, 0, p; }"
              : "=r"(result) : "h"(gm_bits_from_f16(x)), "h"(gm_bits_from_f16(y)));
          return result;
      - when: cuda and f16_arith
        types: [f16x2]
        native: true
        body: |
          {% set test = {"ne": "neu", "isunordered": "nan", "islessgreater": "ne"}.get(name, name) %}
          unsigned result;
          asm("{ .reg .pred p, q; setp.{{ test }}.f16x2 p|q, %1, %2;"
              "  selp.u32 %0, 1, 0, p; @q or.b32 %0, %0, 2; }"
              : "=r"(result) : "r"(gm_bits_from_f16x2(x)), "r"(gm_bits_from_f16x2(y)));
          return result;
      - when: bf16_arith
        types: [bf16]
        native: true
        body: |
          {% set test = {"ne": "neu", "isunordered": "nan", "islessgreater": "ne"}.get(name, name) %}
          unsigned result;
          asm("{ .reg .pred p; setp.{{ test }}.bf16 p, %1, %2; selp.u32 %0, 1, 0, p; }"
              : "=r"(result) : "h"(gm_bits_from_bf16(x)), "h"(gm_bits_from_bf16(y)));
          return result;
      - when: bf16_arith
        types: [bf16x2]
        native: true
        body: |
          {% set test = {"ne": "neu", "isunordered": "nan", "islessgreater": "ne"}.get(name, name) %}
          unsigned result;
          asm("{ .reg .pred p, q; setp.{{ test }}.bf16x2 p|q, %1, %2;"
              "  selp.u32 %0, 1, 0, p; @q or.b32 %0, %0, 2; }"
              : "=r"(result) : "r"(gm_bits_from_bf16x2(x)), "r"(gm_bits_from_bf16x2(y)));
          return result;
      - types: [f16x2, bf16x2]
        body: |
          unsigned lo = gm_{{ name }}_{{ T.element }}({{ each("gm_lane_%s(@, 0)" % type) }});
          unsigned hi = gm_{{ name }}_{{ T.element }}({{ each("gm_lane_%s(@, 1)" % type) }});
          return lo | hi << 1;
      - body: return gm_{{ name }}_f32(gm_f32_from_{{ type }}(x), gm_f32_from_{{ type }}(y));

  - like: [bits.isless, bits.islessequal, bits.isgreater, bits.isgreaterequal]
    types: [f16, bf16]

  - like: bits.fmin
    types: [f16, bf16, f16x2, bf16x2]
    twin: {f16: __hmin, bf16: __hmin, f16x2: __hmin2, bf16x2: __hmin2}
    implementations:
      - when: sm >= 80
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("min.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_fmin_{{ T.element }}({{ each("gm_lane_%s(@, 0)" % type) }});
          gm_{{ T.element }} hi = gm_fmin_{{ T.element }}({{ each("gm_lane_%s(@, 1)" % type) }});
          return gm_make_{{ type }}(lo, hi);
      - body: |
          return gm_{{ type }}_from_f32(gm_fmin_f32(gm_f32_from_{{ type }}(x), gm_f32_from_{{ type }}(y)));

  - like: bits.fmax
    types: [f16, bf16, f16x2, bf16x2]
    twin: {f16: __hmax, bf16: __hmax, f16x2: __hmax2, bf16x2: __hmax2}
    implementations:
      - when: sm >= 80
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("max.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_fmax_{{ T.element }}({{ each("gm_lane_%s(@, 0)" % type) }});
          gm_{{ T.element }} hi = gm_fmax_{{ T.element }}({{ each("gm_lane_%s(@, 1)" % type) }});
          return gm_make_{{ type }}(lo, hi);
      - body: |
          return gm_{{ type }}_from_f32(gm_fmax_f32(gm_f32_from_{{ type }}(x), gm_f32_from_{{ type }}(y)));

  - like: bits.minimum
    types: [f16, bf16, f16x2, bf16x2]
    twin: {f16: __hmin_nan, bf16: __hmin_nan, f16x2: __hmin2_nan, bf16x2: __hmin2_nan}
    implementations:
      - when: sm >= 80
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("min.NaN.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_minimum_{{ T.element }}({{ each("gm_lane_%s(@, 0)" % type) }});
          gm_{{ T.element }} hi = gm_minimum_{{ T.element }}({{ each("gm_lane_%s(@, 1)" % type) }});
          return gm_make_{{ type }}(lo, hi);
      - body: |
          return gm_{{ type }}_from_f32(gm_minimum_f32(gm_f32_from_{{ type }}(x), gm_f32_from_{{ type }}(y)));

  - like: bits.maximum
    types: [f16, bf16, f16x2, bf16x2]
    twin: {f16: __hmax_nan, bf16: __hmax_nan, f16x2: __hmax2_nan, bf16x2: __hmax2_nan}
    implementations:
      - when: sm >= 80
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("max.NaN.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_maximum_{{ T.element }}({{ each("gm_lane_%s(@, 0)" % type) }});
          gm_{{ T.element }} hi = gm_maximum_{{ T.element }}({{ each("gm_lane_%s(@, 1)" % type) }});
          return gm_make_{{ type }}(lo, hi);
      - body: |
          return gm_{{ type }}_from_f32(gm_maximum_f32(gm_f32_from_{{ type }}(x), gm_f32_from_{{ type }}(y)));

  - like: bits.nextafter
    types: [f16, bf16]
    twin: ~
    implementations:
      - body: |
          unsigned from = gm_bits_from_{{ type }}(x);
          unsigned to = gm_bits_from_{{ type }}(y);
          if (gm_isnan_{{ type }}(x) || gm_isnan_{{ type }}(y)) return gm_nan_{{ type }}();
          if (from == to || !((from | to) & 0x7FFF)) return y;
          if (!(from & 0x7FFF)) return gm_{{ type }}_from_bits((gm_u16)((to & 0x8000) | 1));
          gm_bool outward = from < to && !((from ^ to) & 0x8000);
          return gm_{{ type }}_from_bits((gm_u16)(outward ? from + 1 : from - 1));

  - like: [math.floor, math.ceil, math.trunc, math.rint]
    types: [f16, bf16, f16x2, bf16x2]
    twin: {f16: "h{{ name }}", bf16: "h{{ name }}", f16x2: "h2{{ name }}", bf16x2: "h2{{ name }}"}
    implementations:
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_{{ name }}_{{ T.element }}(gm_lane_{{ type }}(x, 0));
          gm_{{ T.element }} hi = gm_{{ name }}_{{ T.element }}(gm_lane_{{ type }}(x, 1));
          return gm_make_{{ type }}(lo, hi);
      - when: cuda
        types: [f16]
        native: true
        body: |
          {% set direction = {"floor": "rmi", "ceil": "rpi", "trunc": "rzi", "rint": "rni"}[name] %}
          gm_u16 bits = gm_bits_from_f16(x);
          asm("cvt.{{ direction }}.f16.f16 %0, %0;" : "+h"(bits));
          return gm_f16_from_bits(bits);
      - when: bf16_arith
        types: [bf16]
        native: true
        body: |
          {% set direction = {"floor": "rmi", "ceil": "rpi", "trunc": "rzi", "rint": "rni"}[name] %}
          gm_u16 bits = gm_bits_from_bf16(x);
          asm("cvt.{{ direction }}.bf16.bf16 %0, %0;" : "+h"(bits));
          return gm_bf16_from_bits(bits);
      - body: return gm_{{ type }}_from_f32(gm_{{ name }}_f32(gm_f32_from_{{ type }}(x)));

  - like: [math.round, math.nearbyint]
    types: [f16, bf16, f16x2, bf16x2]
    twin: ~
    implementations:
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_{{ name }}_{{ T.element }}(gm_lane_{{ type }}(x, 0));
          gm_{{ T.element }} hi = gm_{{ name }}_{{ T.element }}(gm_lane_{{ type }}(x, 1));
          return gm_make_{{ type }}(lo, hi);
      - body: return gm_{{ type }}_from_f32(gm_{{ name }}_f32(gm_f32_from_{{ type }}(x)));
