format: 1
family: small
summary: Floats of 8, 6 and 4 bits, stochastic rounding, and microscaling blocks.
description: |
  | Type | Largest | Past that, and for an infinity | A NaN gives | Zeros |
  | --- | --- | --- | --- | --- |
  | `e4m3` | 448 | NaN | NaN | both |
  | `e5m2` | 57344 | infinity | NaN | both |
  | `e4m3fnuz`, `e5m2fnuz` | 240, 57344 | NaN | NaN | only +0 |
  | `e2m3`, `e3m2`, `e2m1` | 7.5, 28, 6 | the largest | the largest, as in CUDA | both |
  | `e8m0` | 2^127 | NaN | NaN | none |
  | `ue5m3` | 114688 | NaN | NaN | only +0 |

  A conversion rounds once. As in IEEE 754, a finite number that is rounded toward zero never passes
  the largest. With `_sat` no number does, nor an infinity.

  `e8m0` holds the powers of two from 2^-127. A smaller positive number gives that, and a tie goes
  up. Zero and negative numbers give NaN, or with `_sat` 2^-127. `ue5m3` has no sign either. A negative
  number that does not round to zero gives NaN, or with `_sat` 0.

  Each type is a struct of one byte, `bits`. The forms for two and four lanes are in `small_packets`.
  To nearest, sm_89 and later, gfx942, gfx950 and gfx12 use their instructions for 8 bits. sm_100a and its
  like use those for 6 and 4 bits too, and gfx950 those for 4 bits and for blocks of 6. All others get
  the same bits from integer code.

  sm_100a and sm_103a round to `f16` and `bf16` stochastically in an instruction. Those for smaller floats
  take too few random bits to give our results, and AMD's manuals do not say which bits gfx950 takes.
helpers: [small/soft.c, small/positive.c, small/amd.c]

functions:
  - like: bits.bits_from
    summary: The bits of x.
    types: [small, small_x2, small_x4, ue5m3, ue5m3x2, ue5m3x4]
    model: small/models.c:join_small
    twin: ~
    implementations:
      - {native: true, body: "return x.bits;"}

  - like: bits.from_bits
    summary: The float, or the packet, with these bits. Those that it has no room for are dropped.
    types: [small, small_x2, small_x4, ue5m3, ue5m3x2, ue5m3x4]
    model: small/models.c:split_small
    twin: ~
    implementations:
      - types:
          - [e4m3, e5m2, e4m3fnuz, e5m2fnuz, e8m0, ue5m3]
          - [e4m3x2, e5m2x2, e4m3fnuzx2, e5m2fnuzx2, e8m0x2, ue5m3x2]
          - [e4m3x4, e5m2x4, e4m3fnuzx4, e5m2fnuzx4, e8m0x4, ue5m3x4]
        native: true
        body: |
          T x = {bits};
          return x;
      # Any other format masks each lane: 0x3F3F for two of 6 bits.
      - native: true
        body: |
          T x = {(gm_{{ T.raw }})(bits & 0x{{ ("%X" % (2 ** T.scalar.bits - 1)) * T.lanes }}u)};
          return x;

  - like: bits.isnan
    types: [small, ue5m3]
    twin: ~
    implementations:
      - body: return gm_isnan_f32(gm_f32_from_{{ type }}(x));

  - name: "{{ to }}_from"
    summary: A float as a small one, which overflows as its format does.
    signature: R (T x)
    types: [f64, f32, f16, bf16]
    to: [small, ue5m3]
    rounding: [default, rn, rz, ru, rd]
    reference: x
    operation: convert
    twin: |-
      {% if R.bits == 8 and R.cuda is defined and mode == "rn" %}
      __nv_cvt_{{ {"f16": "halfraw", "bf16": "bfloat16raw"}.get(type, T) }}_to_fp8(x, __NV_NOSAT, __NV_{{ R.cuda }})
      {% endif %}
    implementations:
      # The instructions saturate. What would have rounded past the largest number goes one code on.
      - when: fp8_convert or amd_fp8
        types: [f32]
        to: [e4m3]
        rounding: [rn]
        native: true
        body: |
          gm_bool past = gm_gt_f32(gm_abs_f32(x), 464);
          gm_u8 bits = gm_e4m3_from_f32_sat(x).bits;
          return gm_e4m3_from_bits((gm_u8)(bits + past));
      - when: fp8_convert or amd_fp8
        types: [f32]
        to: [e5m2]
        rounding: [rn]
        native: true
        body: |
          gm_bool past = gm_ge_f32(gm_abs_f32(x), 61440);
          gm_u8 bits = gm_e5m2_from_f32_sat(x).bits;
          return gm_e5m2_from_bits((gm_u8)(bits + past));
      - when: amd_fnuz
        types: [f32]
        to: [e4m3fnuz]
        rounding: [rn]
        native: true
        body: |
          gm_bool past = gm_ge_f32(gm_abs_f32(x), 248);
          gm_u8 bits = gm_e4m3fnuz_from_f32_sat(x).bits;
          return gm_e4m3fnuz_from_bits((gm_u8)(past ? 0x80 : bits));
      - when: amd_fnuz
        types: [f32]
        to: [e5m2fnuz]
        rounding: [rn]
        native: true
        body: |
          gm_bool past = gm_ge_f32(gm_abs_f32(x), 61440);
          gm_u8 bits = gm_e5m2fnuz_from_f32_sat(x).bits;
          return gm_e5m2fnuz_from_bits((gm_u8)(past ? 0x80 : bits));
      - {when: small_convert, types: [f32], to: [e2m1, e2m3, e3m2], rounding: [rn], native: true, body: "return gm_{{ to }}_from_f32_sat(x);"}
      - {when: amd_small_convert, types: [f32], to: [e2m1], rounding: [rn], native: true, body: "return gm_e2m1_from_f32_sat(x);"}
      - types: [f32, f64]
        to: [ue5m3]
        body: |
          gm_u32 code = gm_soft_small_from_{{ type }}(gm_soft_signed_e5m3(), x, {{ M }}, 0);
          return gm_ue5m3_from_bits(gm_soft_positive_e5m3(code, 0));
      - types: [f32, f64]
        body: |
          gm_soft_small format = gm_soft_small_of({{ R.bits }}, {{ R.precision }}, {{ R.bias }}, GM_SOFT_WITH_{{ R.specials | upper }});
          return gm_{{ to }}_from_bits((gm_u8)gm_soft_small_from_{{ type }}(format, x, {{ M }}, 0));
      - body: return gm_{{ to }}_from_f32{{ suffix }}(gm_f32_from_{{ type }}(x));

  - name: "{{ to }}_from"
    summary: A float as a small one, clamped to its range.
    signature: R (T x)
    types: [f64, f32, f16, bf16]
    to: [small, ue5m3]
    variant: sat
    rounding: [default, rn, rz, ru, rd]
    reference: min(max(x, result_min), result_max)
    special: {isnan(x): nan}
    operation: convert_sat
    twin: |-
      {% set stem = "__nv_cvt_%s_to_" % {"f16": "halfraw", "bf16": "bfloat16raw"}.get(type, T) %}
      {% if to == "e8m0" and mode in ("rz", "ru") and type != "f16" %}
      {{ stem }}e8m0(x, __NV_SATFINITE, cudaRound{{ "Zero" if mode == "rz" else "PosInf" }})
      {% elif R.cuda is defined and R.bits == 8 and mode == "rn" %}
      {{ stem }}fp8(x, __NV_SATFINITE, __NV_{{ R.cuda }})
      {% elif R.cuda is defined and R.bits < 8 and mode in ("rn", "rz") %}
      {{ stem }}fp{{ R.bits }}(x, __NV_{{ R.cuda }}, cudaRound{{ "Zero" if mode == "rz" else "Nearest" }})
      {% endif %}
    rivals: # CUDA drops the sign, where ours clamps
      twin: |-
        {% if to == "e8m0" and twin %}
        gm_signbit_{{ type }}(x) && !gm_isnan_{{ type }}(x) ? (gm_u8)0 : {{ twin }}
        {% endif %}
    implementations:
      - when: fp8_convert
        types: [f32]
        to: [e4m3, e5m2]
        rounding: [rn]
        native: true
        body: |
          gm_u16 pair;
          asm("cvt.rn.satfinite.{{ to }}x2.f32 %0, %2, %1;" : "=h"(pair) : "f"(x), "f"(0.0f));
          return gm_{{ to }}_from_bits((gm_u8)pair);
      - when: fp8_convert
        types: [f16]
        to: [e4m3, e5m2]
        rounding: [rn]
        native: true
        body: |
          gm_u16 pair;
          asm("cvt.rn.satfinite.{{ to }}x2.f16x2 %0, %1;" : "=h"(pair) : "r"((gm_u32)gm_bits_from_f16(x)));
          return gm_{{ to }}_from_bits((gm_u8)pair);
      - when: amd_fp8
        types: [f32]
        to: [e4m3]
        rounding: [rn]
        native: true
        body: |
          x = gm_impl_amd_limited(x, {{ R.max_finite }});
          return gm_e4m3_from_bits((gm_u8)__builtin_amdgcn_cvt_pk_fp8_f32(x, x, 0, false));
      - when: amd_fp8
        types: [f32]
        to: [e5m2]
        rounding: [rn]
        native: true
        body: |
          x = gm_impl_amd_limited(x, {{ R.max_finite }});
          return gm_e5m2_from_bits((gm_u8)__builtin_amdgcn_cvt_pk_bf8_f32(x, x, 0, false));
      - when: amd_fnuz
        types: [f32]
        to: [e4m3fnuz]
        rounding: [rn]
        native: true
        body: |
          x = gm_impl_amd_limited(x, {{ R.max_finite }});
          return gm_e4m3fnuz_from_bits((gm_u8)__builtin_amdgcn_cvt_pk_fp8_f32(x, x, 0, false));
      - when: amd_fnuz
        types: [f32]
        to: [e5m2fnuz]
        rounding: [rn]
        native: true
        body: |
          x = gm_impl_amd_limited(x, {{ R.max_finite }});
          return gm_e5m2fnuz_from_bits((gm_u8)__builtin_amdgcn_cvt_pk_bf8_f32(x, x, 0, false));
      - when: small_convert
        types: [f32]
        to: [e2m1]
        rounding: [rn]
        native: true
        body: |
          gm_u16 pair;
          asm("{.reg .b8 t; cvt.rn.satfinite.e2m1x2.f32 t, %2, %1; mov.b16 %0, {t, 0};}" : "=h"(pair) : "f"(x), "f"(0.0f));
          return gm_e2m1_from_bits((gm_u8)pair);
      - when: small_convert
        types: [f32]
        to: [e2m3, e3m2]
        rounding: [rn]
        native: true
        body: |
          gm_u16 pair;
          asm("cvt.rn.satfinite.{{ to }}x2.f32 %0, %2, %1;" : "=h"(pair) : "f"(x), "f"(0.0f));
          return gm_{{ to }}_from_bits((gm_u8)pair);
      - when: amd_small_convert
        types: [f32]
        to: [e2m1]
        rounding: [rn]
        native: true
        body: |
          x = gm_impl_amd_finite(x, {{ R.max_finite }});
          return gm_e2m1_from_bits((gm_u8)__builtin_amdgcn_cvt_scalef32_pk_fp4_f32(0, x, x, 1, 0));
      - types: [f32, f64]
        to: [ue5m3]
        body: |
          gm_u32 code = gm_soft_small_from_{{ type }}(gm_soft_signed_e5m3(), x, {{ M }}, 1);
          return gm_ue5m3_from_bits(gm_soft_positive_e5m3(code, 1));
      - types: [f32, f64]
        body: |
          gm_soft_small format = gm_soft_small_of({{ R.bits }}, {{ R.precision }}, {{ R.bias }}, GM_SOFT_WITH_{{ R.specials | upper }});
          return gm_{{ to }}_from_bits((gm_u8)gm_soft_small_from_{{ type }}(format, x, {{ M }}, 1));
      - body: return gm_{{ to }}_from_f32_sat{{ suffix }}(gm_f32_from_{{ type }}(x));

  - name: "{{ to }}_from"
    summary: A small float as a wider one, exactly. Only an e8m0 or a ue5m3 can leave the range of an f16.
    signature: R (T x)
    types: [small, ue5m3]
    to: [f64, f32, f16, bf16]
    reference: x
    flag_proof: true
    operation: convert
    twin: |-
      {% if T.cuda is defined and to == "f16" %}
      __nv_cvt_fp{{ T.bits }}_to_halfraw(x.bits, __NV_{{ T.cuda }})
      {% elif type == "e8m0" and to == "bf16" %}
      __nv_cvt_e8m0_to_bf16raw(x.bits)
      {% endif %}
    implementations:
      - types: [e5m2]
        to: [f16]
        native: true
        body: return gm_f16_from_bits((gm_u16)(x.bits << 8));
      - when: fp8_convert
        types: [e4m3]
        to: [f16]
        native: true
        body: |
          gm_u32 pair;
          asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(pair) : "h"((gm_u16)x.bits));
          return gm_f16_from_bits((gm_u16)pair);
      - when: fp8_convert
        types: [e4m3, e5m2]
        to: [f32]
        native: true
        body: return gm_f32_from_f16(gm_f16_from_{{ type }}(x));
      - when: amd_fp8
        types: [e4m3]
        to: [f32]
        native: true
        body: return __builtin_amdgcn_cvt_f32_fp8(x.bits, 0);
      - when: amd_fp8
        types: [e5m2]
        to: [f32]
        native: true
        body: return __builtin_amdgcn_cvt_f32_bf8(x.bits, 0);
      - when: amd_fnuz
        types: [e4m3fnuz]
        to: [f32]
        native: true
        body: return __builtin_amdgcn_cvt_f32_fp8(x.bits, 0);
      - when: amd_fnuz
        types: [e5m2fnuz]
        to: [f32]
        native: true
        body: return __builtin_amdgcn_cvt_f32_bf8(x.bits, 0);
      - when: small_convert
        types: [e2m1]
        to: [f16]
        native: true
        body: |
          gm_u32 pair;
          asm("{.reg .b8 t, u; mov.b16 {t, u}, %1; cvt.rn.f16x2.e2m1x2 %0, t;}" : "=r"(pair) : "h"((gm_u16)x.bits));
          return gm_f16_from_bits((gm_u16)pair);
      - when: small_convert
        types: [e2m3, e3m2]
        to: [f16]
        native: true
        body: |
          gm_u32 pair;
          asm("cvt.rn.f16x2.{{ type }}x2 %0, %1;" : "=r"(pair) : "h"((gm_u16)x.bits));
          return gm_f16_from_bits((gm_u16)pair);
      - when: small_convert
        types: [e2m1, e2m3, e3m2]
        to: [f32]
        native: true
        body: return gm_f32_from_f16(gm_f16_from_{{ type }}(x));
      - when: amd_small_convert
        types: [e2m1]
        to: [f32]
        native: true
        body: return __builtin_amdgcn_cvt_scalef32_pk_f32_fp4(x.bits, 1, 0)[0];
      - {types: [ue5m3], to: [f32], body: "return gm_soft_small_widen(gm_soft_signed_e5m3(), x.bits);"}
      - to: [f32]
        body: >-
          return gm_soft_small_widen(gm_soft_small_of({{ T.bits }}, {{ T.precision }}, {{ T.bias }},
          GM_SOFT_WITH_{{ T.specials | upper }}), x.bits);
      - types: [e8m0]
        to: [bf16]
        body: |
          gm_u32 bits = (gm_u32)x.bits << 7;
          return gm_bf16_from_bits((gm_u16)((gm_u8)(x.bits + 1) < 2 ? bits | 0x40 : bits)); /* 2^-127, NaN */
      - to: [bf16]
        body: return gm_bf16_from_bits((gm_u16)(gm_bits_from_f32(gm_f32_from_{{ type }}(x)) >> 16));
      - body: return gm_{{ to }}_from_f32(gm_f32_from_{{ type }}(x));

  - name: "{{ to }}_from"
    summary: An f32 as a 16-bit float, rounded up or down at random.
    signature: R (T x, u32 random)
    types: [f32]
    to: [f16, bf16]
    rounding: [rs]
    model: small/models.c:stochastic
    flag_proof: true
    operation: convert
    notes: |
      `random` must be uniform over all its 32 bits, of which the highest count most. The result is
      the neighbour further from zero if `random / 2^32` and the share of the way that `x` has gone
      toward it add up to 1 or more. So its mean is `x`, and equal arguments give equal bits on every
      target.
    implementations:
      # The instruction adds as many random bits as a normal number loses, which is too few for a subnormal f16.
      - when: stochastic_convert
        native: true
        body: |
          gm_u32 bits, added = random >> {{ 8 + R.precision }};
          asm("cvt.rs.{{ to }}x2.f32 %0, %1, %1, %2;" : "=r"(bits) : "f"(x), "r"(added << 16 | added));
          {% if to == "f16" %}
          if ((gm_bits_from_f32(x) & 0x7FFFFFFFu) < 0x38800000u) {
            gm_soft_small format = gm_soft_small_of(16, 11, 15, GM_SOFT_WITH_IEEE);
            bits = gm_soft_small_narrow(format, gm_bits_from_f32(x), 23, GM_SOFT_RS, 0, random);
          }
          {% endif %}
          return gm_{{ to }}_from_bits((gm_u16)bits);
      - body: |
          gm_soft_small format = gm_soft_small_of({{ R.bits }}, {{ R.precision }}, {{ R.bias }}, GM_SOFT_WITH_{{ R.specials | upper }});
          gm_u32 bits = gm_soft_small_narrow(format, gm_bits_from_f32(x), 23, GM_SOFT_RS, 0, random);
          return gm_{{ to }}_from_bits((gm_{{ R.raw }})bits);

  - name: "{{ to }}_from"
    summary: A float as a small one, rounded up or down at random.
    signature: R (T x, u32 random)
    types: [f32, f16, bf16]
    to: [small, ue5m3]
    rounding: [rs]
    model: small/models.c:stochastic
    flag_proof: true
    operation: convert
    notes: |
      `random` must be uniform over all its 32 bits, of which the highest count most. The result is
      the neighbour further from zero if `random / 2^32` and the share of the way that `x` has gone
      toward it add up to 1 or more. So its mean is `x`, and equal arguments give equal bits on every
      target.
    implementations:
      - types: [f32]
        to: [ue5m3]
        body: |
          gm_u32 code = gm_soft_small_narrow(gm_soft_signed_e5m3(), gm_bits_from_f32(x), 23, GM_SOFT_RS, 0, random);
          return gm_ue5m3_from_bits(gm_soft_positive_e5m3(code, 0));
      - types: [f32]
        body: |
          gm_soft_small format = gm_soft_small_of({{ R.bits }}, {{ R.precision }}, {{ R.bias }}, GM_SOFT_WITH_{{ R.specials | upper }});
          gm_u32 bits = gm_soft_small_narrow(format, gm_bits_from_f32(x), 23, GM_SOFT_RS, 0, random);
          return gm_{{ to }}_from_bits((gm_u8)bits);
      - body: return gm_{{ to }}_from_f32_rs(gm_f32_from_{{ type }}(x), random);

  - name: "{{ to }}_from"
    summary: A float as a small one, clamped to its range and rounded up or down at random.
    signature: R (T x, u32 random)
    types: [f32, f16, bf16]
    to: [small]
    variant: sat
    rounding: [rs]
    model: small/models.c:stochastic_sat
    flag_proof: true
    operation: convert_sat
    implementations:
      - types: [f32]
        body: |
          gm_soft_small format = gm_soft_small_of({{ R.bits }}, {{ R.precision }}, {{ R.bias }}, GM_SOFT_WITH_{{ R.specials | upper }});
          gm_u32 bits = gm_soft_small_narrow(format, gm_bits_from_f32(x), 23, GM_SOFT_RS, 1, random);
          return gm_{{ to }}_from_bits((gm_u8)bits);
      - body: return gm_{{ to }}_from_f32_sat_rs(gm_f32_from_{{ type }}(x), random);

  - name: "{{ to }}_from"
    summary: The same for a small float without a sign.
    signature: R (T x, u32 random)
    types: [f32, f16, bf16]
    to: [ue5m3]
    variant: sat
    rounding: [rs]
    model: small/positive_models.c:stochastic_sat
    flag_proof: true
    operation: convert_sat
    implementations:
      - types: [f32]
        body: |
          gm_u32 code = gm_soft_small_narrow(gm_soft_signed_e5m3(), gm_bits_from_f32(x), 23, GM_SOFT_RS, 1, random);
          return gm_ue5m3_from_bits(gm_soft_positive_e5m3(code, 1));
      - body: return gm_ue5m3_from_f32_sat_rs(gm_f32_from_{{ type }}(x), random);

  - name: quantize_{{ to }}_from
    summary: A block of 32 numbers as small floats, and the scale that they share.
    signature: e8m0 (const T *from, R *elements)
    types: [f32, f16, bf16]
    to: [e4m3, e5m2, e4m3fnuz, e5m2fnuz, e2m3, e3m2, e2m1, e2m1x2]
    model: small/models.c:quantize
    arguments: {from: {count: 32}, elements: {count: "{{ 32 // R.lanes }}"}}
    flag_proof: true
    operation: quantize
    notes: |
      This is the conversion of the OCP Microscaling specification, version 1.0. The scale is the
      largest power of two not above the largest size in the block, over the largest power of two of
      the elements' format, and at least 2^-127. Each number over the scale is rounded to nearest and
      clamped. A block with a NaN or an infinity gets the scale NaN and elements of 0. `e2m1x2` packs
      the block into 16 bytes. [`blocks`](blocks.md) has a scale that never clips, and forms for a warp.
    implementations:
      - when: amd_small_convert
        to: [e2m3, e3m2]
        native: true
        body: |
          gm_u32 words[32], largest = 0;
          for (int i = 0; i < 32; i++) {
            words[i] = gm_bits_from_f32({{ "from[i]" if type == "f32" else "gm_f32_from_%s(from[i])" % type }});
            largest = gm_max_u32(largest, words[i] & 0x7FFFFFFFu);
          }
          gm_u32 scale = gm_soft_small_block_scale(gm_soft_small_of(6, {{ R.precision }}, {{ R.bias }}, GM_SOFT_WITH_NONE), largest);
          gm_impl_amd_sixteen in_turn[2];
          #pragma unroll
          for (int i = 0; i < 32; i++) {
            gm_u32 word = scale == 0xFF ? 0 : gm_soft_small_scaled(words[i], (int)scale - 127);
            in_turn[i % 2][i / 2] = __builtin_amdgcn_fmed3f(gm_f32_from_bits(word), -{{ R.max_finite }}, {{ R.max_finite }});
          }
          gm_impl_amd_codes codes = __builtin_amdgcn_cvt_scalef32_2xpk16_{{ "fp6" if to == "e2m3" else "bf6" }}_f32(in_turn[0], in_turn[1], 1);
          #pragma unroll
          for (int i = 0; i < 32; i++) elements[i].bits = (gm_u8)gm_impl_amd_code(codes, i);
          return gm_e8m0_from_bits((gm_u8)scale);
      - types: [f32]
        to: [e2m1x2]
        body: |
          gm_u32 words[32], largest = 0;
          for (int i = 0; i < 32; i++) {
            words[i] = gm_bits_from_f32(from[i]);
            largest = gm_max_u32(largest, words[i] & 0x7FFFFFFFu);
          }
          gm_soft_small format = gm_soft_small_of({{ R.scalar.bits }}, {{ R.scalar.precision }}, {{ R.scalar.bias }}, GM_SOFT_WITH_{{ R.scalar.specials | upper }});
          gm_u32 scale = gm_soft_small_block_scale(format, largest);
          for (int i = 0; i < 32; i++) {
            gm_u32 word = scale == 0xFF ? 0 : gm_soft_small_scaled(words[i], (int)scale - 127);
            gm_e2m1 element = gm_e2m1_from_f32_sat(gm_f32_from_bits(word));
            elements[i / 2].bits = (gm_u8)(i % 2 ? elements[i / 2].bits | element.bits << 4 : element.bits);
          }
          return gm_e8m0_from_bits((gm_u8)scale);
      - to: [e2m1x2]
        body: |
          gm_u32 words[32], largest = 0;
          for (int i = 0; i < 32; i++) {
            words[i] = gm_bits_from_f32(gm_f32_from_{{ type }}(from[i]));
            largest = gm_max_u32(largest, words[i] & 0x7FFFFFFFu);
          }
          gm_soft_small format = gm_soft_small_of({{ R.scalar.bits }}, {{ R.scalar.precision }}, {{ R.scalar.bias }}, GM_SOFT_WITH_{{ R.scalar.specials | upper }});
          gm_u32 scale = gm_soft_small_block_scale(format, largest);
          for (int i = 0; i < 32; i++) {
            gm_u32 word = scale == 0xFF ? 0 : gm_soft_small_scaled(words[i], (int)scale - 127);
            gm_e2m1 element = gm_e2m1_from_f32_sat(gm_f32_from_bits(word));
            elements[i / 2].bits = (gm_u8)(i % 2 ? elements[i / 2].bits | element.bits << 4 : element.bits);
          }
          return gm_e8m0_from_bits((gm_u8)scale);
      - types: [f32]
        body: |
          gm_u32 words[32], largest = 0;
          for (int i = 0; i < 32; i++) {
            words[i] = gm_bits_from_f32(from[i]);
            largest = gm_max_u32(largest, words[i] & 0x7FFFFFFFu);
          }
          gm_soft_small format = gm_soft_small_of({{ R.bits }}, {{ R.precision }}, {{ R.bias }}, GM_SOFT_WITH_{{ R.specials | upper }});
          gm_u32 scale = gm_soft_small_block_scale(format, largest);
          for (int i = 0; i < 32; i++) {
            gm_u32 word = scale == 0xFF ? 0 : gm_soft_small_scaled(words[i], (int)scale - 127);
            R element = gm_{{ to }}_from_f32_sat(gm_f32_from_bits(word));
            elements[i] = element;
          }
          return gm_e8m0_from_bits((gm_u8)scale);
      - body: |
          gm_u32 words[32], largest = 0;
          for (int i = 0; i < 32; i++) {
            words[i] = gm_bits_from_f32(gm_f32_from_{{ type }}(from[i]));
            largest = gm_max_u32(largest, words[i] & 0x7FFFFFFFu);
          }
          gm_soft_small format = gm_soft_small_of({{ R.bits }}, {{ R.precision }}, {{ R.bias }}, GM_SOFT_WITH_{{ R.specials | upper }});
          gm_u32 scale = gm_soft_small_block_scale(format, largest);
          for (int i = 0; i < 32; i++) {
            gm_u32 word = scale == 0xFF ? 0 : gm_soft_small_scaled(words[i], (int)scale - 127);
            R element = gm_{{ to }}_from_f32_sat(gm_f32_from_bits(word));
            elements[i] = element;
          }
          return gm_e8m0_from_bits((gm_u8)scale);

  - name: dequantize_{{ to }}_from
    summary: The 32 numbers that a block stands for, each rounded once to nearest.
    signature: void (e8m0 scale, const T *elements, R *to)
    types: [e4m3, e5m2, e4m3fnuz, e5m2fnuz, e2m3, e3m2, e2m1, e2m1x2]
    to: [f32, f16, bf16]
    model: small/models.c:dequantize
    arguments: {elements: {count: "{{ 32 // T.lanes }}"}, to: {count: 32}}
    flag_proof: true
    operation: dequantize
    implementations:
      - when: amd_small_convert
        types: [e2m3, e3m2]
        native: true
        body: |
          gm_impl_amd_codes codes = 0;
          #pragma unroll
          for (int i = 0; i < 32; i++) codes = gm_impl_amd_with_code(codes, i, elements[i].bits);
          gm_impl_amd_block values = __builtin_amdgcn_cvt_scalef32_pk32_f32_{{ "fp6" if type == "e2m3" else "bf6" }}(codes, 1);
          float factor = gm_f32_from_e8m0(scale);
          #pragma unroll
          for (int i = 0; i < 32; i++) {
            float exact = gm_mul_f32(values[i], factor);
            to[i] = {{ "exact" if to == "f32" else "gm_%s_from_f32(exact)" % to }};
          }
      - types: [e2m1x2]
        to: [f32]
        body: |
          float factor = gm_f32_from_e8m0(scale);
          for (int i = 0; i < 32; i++) {
            gm_e2m1 element = gm_e2m1_from_bits((gm_u8)(elements[i / 2].bits >> i % 2 * 4));
            float exact = gm_mul_f32(gm_f32_from_e2m1(element), factor);
            to[i] = exact;
          }
      - types: [e2m1x2]
        body: |
          float factor = gm_f32_from_e8m0(scale);
          for (int i = 0; i < 32; i++) {
            gm_e2m1 element = gm_e2m1_from_bits((gm_u8)(elements[i / 2].bits >> i % 2 * 4));
            float exact = gm_mul_f32(gm_f32_from_e2m1(element), factor);
            to[i] = gm_{{ to }}_from_f32(exact);
          }
      - to: [f32]
        body: |
          float factor = gm_f32_from_e8m0(scale);
          for (int i = 0; i < 32; i++) {
            T element = elements[i];
            float exact = gm_mul_f32(gm_f32_from_{{ type }}(element), factor);
            to[i] = exact;
          }
      - body: |
          float factor = gm_f32_from_e8m0(scale);
          for (int i = 0; i < 32; i++) {
            T element = elements[i];
            float exact = gm_mul_f32(gm_f32_from_{{ type }}(element), factor);
            to[i] = gm_{{ to }}_from_f32(exact);
          }
