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

  A conversion rounds once. As in IEEE 754, a finite number that is rounded toward zero never passes
  the largest. With `_sat` no number does, nor an infinity.

  `e8m0` holds the powers of two from 2^-127. A smaller positive number gives that, and a tie goes
  up. Zero and negative numbers give NaN, or with `_sat` 2^-127.

  Each type is a struct of one byte, `bits`. The forms for two and four lanes are in `small_packets`.
  sm_89 and later, gfx942 and gfx12 use their instructions to nearest, and all others get the same
  bits from integer code.
helpers: [small/soft.c]

shared:
  - &modes [default, rn, rz, ru, rd]
  - &conversion {name: "{{ to }}_from", operation: convert, signature: R (T x), reference: x}
  - &through_f32
    body: return gm_{{ to }}_from_f32{{ "_sat" if variant }}{{ suffix }}(gm_f32_from_{{ type }}(x));
  - &in_integers
    types: [f32, f64]
    body: |
      gm_soft_small format = gm_soft_small_of({{ R.bits }}, {{ R.precision }}, {{ R.bias }}, GM_SOFT_WITH_{{ R.specials | upper }});
      return gm_{{ to }}_from_bits((gm_u8)gm_soft_small_from_{{ type }}(format, x, {{ M }}, {{ 1 if variant else 0 }}));
  - &native {types: [f32], rounding: [rn], native: true}
  - &on_nvidia {when: fp8_convert, to: [e4m3, e5m2]}
  - &on_amd {when: amd_fp8, to: [e4m3, e5m2]}
  - &on_gfx942 {when: amd_fnuz, to: [e4m3fnuz, e5m2fnuz]}
  # The instructions saturate. What would have rounded past the largest number goes one code on.
  - &mended
    <<: *native
    body: |
      gm_bool past = gm_{{ "gt" if to == "e4m3" else "ge" }}_f32(gm_abs_f32(x), {{ {"e4m3": 464, "e4m3fnuz": 248}.get(to, 61440) }});
      gm_u8 bits = gm_{{ to }}_from_f32_sat(x).bits;
      return gm_{{ to }}_from_bits((gm_u8)({{ "past ? 0x80 : bits" if R.specials == "fnuz" else "bits + past" }}));
  - &amd_narrowing
    <<: *native
    body: |
      x = gm_impl_amd_limited(x, {{ R.max_finite }});
      return gm_{{ to }}_from_bits((gm_u8)__builtin_amdgcn_cvt_pk_{{ "fp8" if R.precision == 4 else "bf8" }}_f32(x, x, 0, false));
  - &amd_widening
    to: [f32]
    native: true
    body: return __builtin_amdgcn_cvt_f32_{{ "fp8" if T.precision == 4 else "bf8" }}(x.bits, 0);
  - &stochastic
    name: "{{ to }}_from"
    operation: convert
    signature: R (T x, u32 random)
    rounding: [rs]
    flag_proof: true
    implementations:
      - types: [f32]
        body: |
          gm_soft_small format = gm_soft_small_of({{ R.bits }}, {{ R.precision }}, {{ R.bias }}, GM_SOFT_WITH_{{ R.specials | upper }});
          gm_u32 bits = gm_soft_small_narrow(format, gm_bits_from_f32(x), 23, GM_SOFT_RS, {{ 1 if variant else 0 }}, random);
          return gm_{{ to }}_from_bits((gm_{{ R.raw }})bits);
      - body: return gm_{{ to }}_from_f32{{ "_sat" if variant }}_rs(gm_f32_from_{{ type }}(x), random);
  - &elements [e4m3, e5m2, e4m3fnuz, e5m2fnuz, e2m3, e3m2, e2m1, e2m1x2]

functions:
  - like: bits.bits_from
    summary: The bits of x.
    types: [small, small_x2, small_x4]
    model: small/models.c:join_small
    twin: ~
    implementations:
      - {native: true, body: return x.bits;}

  - like: bits.from_bits
    summary: The float, or the packet, with these bits. Those that it has no room for are dropped.
    types: [small, small_x2, small_x4]
    model: small/models.c:split_small
    twin: ~
    implementations:
      - native: true
        body: |
          {% set own = "%X" % (2 ** T.scalar.bits - 1) %}
          T x = {{ "{bits}" if T.scalar.bits == 8 else "{(gm_%s)(bits & 0x%su)}" % (T.raw, own * T.lanes) }};
          return x;

  - like: bits.isnan
    types: [small]
    twin: ~
    implementations:
      - body: return gm_isnan_f32(gm_f32_from_{{ type }}(x));

  - <<: *conversion
    summary: A float as a small one, which overflows as its format does.
    types: [f64, f32, f16, bf16]
    to: [small]
    rounding: *modes
    twin: |-
      {% if R.bits == 8 and R.cuda is defined and mode == "rn" %}
      __nv_cvt_{{ {"f16": "halfraw", "bf16": "bfloat16raw"}.get(type, T) }}_to_fp8(x, __NV_NOSAT, __NV_{{ R.cuda }})
      {% endif %}
    implementations:
      - {<<: [*mended, *on_nvidia]}
      - {<<: [*mended, *on_amd]}
      - {<<: [*mended, *on_gfx942]}
      - *in_integers
      - *through_f32

  - <<: *conversion
    variant: sat
    operation: convert_sat
    summary: A float as a small one, clamped to its range.
    types: [f64, f32, f16, bf16]
    to: [small]
    rounding: *modes
    reference: min(max(x, result_min), result_max)
    special: {isnan(x): nan}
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
      twin: '{{ "gm_signbit_%s(x) && !gm_isnan_%s(x) ? (gm_u8)0 : %s" % (type, type, twin) if to == "e8m0" and twin }}'
    implementations:
      - <<: [*native, *on_nvidia]
        body: |
          gm_u16 pair;
          asm("cvt.rn.satfinite.{{ to }}x2.f32 %0, %2, %1;" : "=h"(pair) : "f"(x), "f"(0.0f));
          return gm_{{ to }}_from_bits((gm_u8)pair);
      - <<: [*native, *on_nvidia]
        types: [f16]
        body: |
          gm_u16 pair;
          asm("cvt.rn.satfinite.{{ to }}x2.f16x2 %0, %1;" : "=h"(pair) : "r"((gm_u32)gm_bits_from_f16(x)));
          return gm_{{ to }}_from_bits((gm_u8)pair);
      - {<<: [*amd_narrowing, *on_amd]}
      - {<<: [*amd_narrowing, *on_gfx942]}
      - *in_integers
      - *through_f32

  - <<: *conversion
    summary: A small float as a wider one, exactly. Only an e8m0 can leave the range of an f16.
    types: [small]
    to: [f64, f32, f16, bf16]
    flag_proof: true
    twin: |-
      {% if T.cuda is defined and to == "f16" %}__nv_cvt_fp{{ T.bits }}_to_halfraw(x.bits, __NV_{{ T.cuda }})
      {% elif type == "e8m0" and to == "bf16" %}__nv_cvt_e8m0_to_bf16raw(x.bits){% endif %}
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
      - {<<: *amd_widening, when: amd_fp8, types: [e4m3, e5m2]}
      - {<<: *amd_widening, when: amd_fnuz, types: [e4m3fnuz, e5m2fnuz]}
      - to: [f32]
        body: |
          return gm_soft_small_widen(gm_soft_small_of({{ T.bits }}, {{ T.precision }}, {{ T.bias }}, GM_SOFT_WITH_{{ T.specials | upper }}), x.bits);
      - types: [e8m0]
        to: [bf16]
        body: |
          gm_u32 bits = (gm_u32)x.bits << 7;
          return gm_bf16_from_bits((gm_u16)((gm_u8)(x.bits + 1) < 2 ? bits | 0x40 : bits)); /* 2^-127, NaN */
      - to: [bf16]
        body: return gm_bf16_from_bits((gm_u16)(gm_bits_from_f32(gm_f32_from_{{ type }}(x)) >> 16));
      - body: return gm_{{ to }}_from_f32(gm_f32_from_{{ type }}(x));

  - <<: *stochastic
    summary: An f32 as a 16-bit float, rounded up or down at random.
    notes: &at_random |
      `random` must be uniform over all its 32 bits, of which the highest count most. The result is
      the neighbour further from zero if `random / 2^32` and the share of the way that `x` has gone
      toward it add up to 1 or more. So its mean is `x`, and equal arguments give equal bits on every
      target.
    types: [f32]
    to: [f16, bf16]
    model: small/models.c:stochastic

  - <<: *stochastic
    summary: A float as a small one, rounded up or down at random.
    notes: *at_random
    types: [f32, f16, bf16]
    to: [small]
    model: small/models.c:stochastic

  - <<: *stochastic
    variant: sat
    operation: convert_sat
    summary: A float as a small one, clamped to its range and rounded up or down at random.
    types: [f32, f16, bf16]
    to: [small]
    model: small/models.c:stochastic_sat

  - name: "quantize_{{ to }}_from"
    operation: quantize
    summary: A block of 32 numbers as small floats, and the scale that they share.
    notes: |
      This is the conversion of the OCP Microscaling specification, version 1.0. The scale is the
      largest power of two not above the largest size in the block, over the largest power of two of
      the elements' format, and at least 2^-127. Each number over the scale is rounded to nearest and
      clamped. A block with a NaN or an infinity gets the scale NaN and elements of 0. `e2m1x2` packs
      the block into 16 bytes.
    signature: e8m0 (const T *from, R *elements)
    arguments: {from: {count: 32}, elements: {count: "{{ 32 // R.lanes }}"}}
    types: [f32, f16, bf16]
    to: *elements
    model: small/models.c:quantize
    flag_proof: true
    implementations:
      - body: |
          {% set E = R.scalar %}
          gm_u32 words[32], largest = 0;
          for (int i = 0; i < 32; i++) {
            words[i] = gm_bits_from_f32({{ "from[i]" if type == "f32" else "gm_f32_from_%s(from[i])" % type }});
            largest = gm_max_u32(largest, words[i] & 0x7FFFFFFFu);
          }
          gm_soft_small format = gm_soft_small_of({{ E.bits }}, {{ E.precision }}, {{ E.bias }}, GM_SOFT_WITH_{{ E.specials | upper }});
          gm_u32 scale = gm_soft_small_block_scale(format, largest);
          for (int i = 0; i < 32; i++) {
            gm_u32 word = scale == 0xFF ? 0 : gm_soft_small_scaled(words[i], (int)scale - 127);
            {{ E }} element = gm_{{ E.name }}_from_f32_sat(gm_f32_from_bits(word));
          {% if R.lanes == 1 %}
            elements[i] = element;
          {% else %}
            elements[i / 2].bits = (gm_u8)(i % 2 ? elements[i / 2].bits | element.bits << 4 : element.bits);
          {% endif %}
          }
          return gm_e8m0_from_bits((gm_u8)scale);

  - name: "dequantize_{{ to }}_from"
    operation: dequantize
    summary: The 32 numbers that a block stands for, each rounded once to nearest.
    signature: void (e8m0 scale, const T *elements, R *to)
    arguments: {elements: {count: "{{ 32 // T.lanes }}"}, to: {count: 32}}
    types: *elements
    to: [f32, f16, bf16]
    model: small/models.c:dequantize
    flag_proof: true
    implementations:
      - body: |
          float factor = gm_f32_from_e8m0(scale);
          for (int i = 0; i < 32; i++) {
            {{ T.scalar }} element = {{ "elements[i]" if T.lanes == 1 else "gm_e2m1_from_bits((gm_u8)(elements[i / 2].bits >> i % 2 * 4))" }};
            float exact = gm_mul_f32(gm_f32_from_{{ T.element }}(element), factor);
            to[i] = {{ "exact" if to == "f32" else "gm_%s_from_f32(exact)" % to }};
          }
