format: 1
family: small_packets
summary: Two and four small floats in one word, and their conversions.
description: |
  Each lane is converted as in [`small`](small.md), which also has the casts to and from bits. Lane 0
  has the lowest bits. A lane takes a byte, or half a byte for `e2m1`, as in CUDA's types.

functions:
  - like: packets.make
    signature: T (T.element lo, T.element hi)
    types: [small_x2, ue5m3x2]
    implementations:
      - native: true
        body: |
          return gm_{{ type }}_from_bits((gm_{{ T.raw }})(lo.bits | hi.bits << {{ T.lane_bits }}));

  - like: packets.make
    signature: T (T.element v0, T.element v1, T.element v2, T.element v3)
    types: [small_x4, ue5m3x4]
    implementations:
      - native: true
        body: |
          gm_u32 upper = gm_make_{{ T.element }}x2(v2, v3).bits;
          return gm_{{ type }}_from_bits((gm_{{ T.raw }})(gm_make_{{ T.element }}x2(v0, v1).bits | upper << {{ 2 * T.lane_bits | int }}));

  - like: packets.lane
    types: [small_x2, small_x4, ue5m3x2, ue5m3x4]
    implementations:
      - native: true
        body: |
          return gm_{{ T.element }}_from_bits((gm_u8)(v.bits >> {{ T.lane_bits }} * (i & {{ T.lanes - 1 }})));

  - name: "{{ to }}_from"
    summary: Two floats as small ones, which overflow as their format does.
    signature: R (T x)
    types: [float2, f64x2, f16x2, bf16x2]
    to: [small_x2, ue5m3x2]
    rounding: [default, rn, rz, ru, rd]
    reference: x
    operation: convert
    implementations:
      - {when: small_convert, types: [float2, f16x2, bf16x2], to: [e2m1x2, e2m3x2, e3m2x2], rounding: [rn], body: "return gm_{{ to }}_from_{{ type }}_sat(x);"}
      - {when: amd_small_convert, types: [float2, f16x2, bf16x2], to: [e2m1x2], rounding: [rn], body: "return gm_{{ to }}_from_{{ type }}_sat(x);"}
      - types: [float2]
        body: >-
          return gm_make_{{ to }}(gm_{{ R.element }}_from_f32{{ suffix }}(x.x),
          gm_{{ R.element }}_from_f32{{ suffix }}(x.y));
      - body: >-
          return gm_make_{{ to }}(gm_{{ R.element }}_from_{{ T.element }}{{ suffix }}(gm_lane_{{ type }}(x, 0)),
          gm_{{ R.element }}_from_{{ T.element }}{{ suffix }}(gm_lane_{{ type }}(x, 1)));

  - name: "{{ to }}_from"
    summary: Two floats as small ones, clamped to their range.
    signature: R (T x)
    types: [float2, f64x2, f16x2, bf16x2]
    to: [small_x2, ue5m3x2]
    variant: sat
    rounding: [default, rn, rz, ru, rd]
    reference: min(max(x, result_min), result_max)
    special: {isnan(x): nan}
    operation: convert_sat
    twin: |-
      {% set E = R.scalar %}
      {% set word = {"f64x2": "double2", "f16x2": "halfraw2", "bf16x2": "bfloat16raw2"}.get(type, type) %}
      {% set x = "make_double2(x.part[0], x.part[1])" if type == "f64x2" else "x" %}
      {% if E.name == "e8m0" and mode in ("rz", "ru") and type != "f16x2" %}
      __nv_cvt_{{ word.replace("raw2", "2raw") }}_to_e8m0x2({{ x }}, __NV_SATFINITE, cudaRound{{ "Zero" if mode == "rz" else "PosInf" }})
      {% elif E.cuda is defined and E.bits == 8 and mode == "rn" %}
      __nv_cvt_{{ word }}_to_fp8x2({{ x }}, __NV_SATFINITE, __NV_{{ E.cuda }})
      {% elif E.cuda is defined and mode == "rn" %}
      __nv_cvt_{{ word }}_to_fp{{ E.bits }}x2({{ x }}, __NV_{{ E.cuda }}, cudaRoundNearest)
      {% endif %}
    rivals: # CUDA drops the signs, where ours clamps
      twin: |-
        {% if to == "e8m0x2" and twin %}
        {% set lo = "x.x" if type == "float2" else "gm_lane_%s(x, 0)" % type %}
        {% set hi = "x.y" if type == "float2" else "gm_lane_%s(x, 1)" % type %}
        (gm_u16)({{ twin }} & (0
          | (gm_signbit_{{ T.element }}({{ lo }}) && !gm_isnan_{{ T.element }}({{ lo }}) ? 0 : 0xFF << 0)
          | (gm_signbit_{{ T.element }}({{ hi }}) && !gm_isnan_{{ T.element }}({{ hi }}) ? 0 : 0xFF << 8)))
        {% endif %}
    implementations:
      - when: fp8_convert
        types: [float2]
        to: [e4m3x2, e5m2x2]
        rounding: [rn]
        native: true
        body: |
          R pair;
          asm("cvt.rn.satfinite.{{ to }}.f32 %0, %2, %1;" : "=h"(pair.bits) : "f"(x.x), "f"(x.y));
          return pair;
      - when: fp8_convert
        types: [f16x2]
        to: [e4m3x2, e5m2x2]
        rounding: [rn]
        native: true
        body: |
          R pair;
          asm("cvt.rn.satfinite.{{ to }}.f16x2 %0, %1;" : "=h"(pair.bits) : "r"(gm_bits_from_f16x2(x)));
          return pair;
      - when: amd_fp8
        types: [float2]
        to: [e4m3x2]
        rounding: [rn]
        native: true
        body: |
          float lo = gm_impl_amd_limited(x.x, {{ R.scalar.max_finite }});
          float hi = gm_impl_amd_limited(x.y, {{ R.scalar.max_finite }});
          return gm_e4m3x2_from_bits((gm_u16)__builtin_amdgcn_cvt_pk_fp8_f32(lo, hi, 0, false));
      - when: amd_fp8
        types: [float2]
        to: [e5m2x2]
        rounding: [rn]
        native: true
        body: |
          float lo = gm_impl_amd_limited(x.x, {{ R.scalar.max_finite }});
          float hi = gm_impl_amd_limited(x.y, {{ R.scalar.max_finite }});
          return gm_e5m2x2_from_bits((gm_u16)__builtin_amdgcn_cvt_pk_bf8_f32(lo, hi, 0, false));
      - when: amd_fnuz
        types: [float2]
        to: [e4m3fnuzx2]
        rounding: [rn]
        native: true
        body: |
          float lo = gm_impl_amd_limited(x.x, {{ R.scalar.max_finite }});
          float hi = gm_impl_amd_limited(x.y, {{ R.scalar.max_finite }});
          return gm_e4m3fnuzx2_from_bits((gm_u16)__builtin_amdgcn_cvt_pk_fp8_f32(lo, hi, 0, false));
      - when: amd_fnuz
        types: [float2]
        to: [e5m2fnuzx2]
        rounding: [rn]
        native: true
        body: |
          float lo = gm_impl_amd_limited(x.x, {{ R.scalar.max_finite }});
          float hi = gm_impl_amd_limited(x.y, {{ R.scalar.max_finite }});
          return gm_e5m2fnuzx2_from_bits((gm_u16)__builtin_amdgcn_cvt_pk_bf8_f32(lo, hi, 0, false));
      - when: small_convert
        types: [float2]
        to: [e2m1x2]
        rounding: [rn]
        native: true
        body: |
          gm_u16 pair;
          asm("{.reg .b8 t; cvt.rn.satfinite.e2m1x2.f32 t, %2, %1; mov.b16 %0, {t, 0};}" : "=h"(pair) : "f"(x.x), "f"(x.y));
          return gm_e2m1x2_from_bits((gm_u8)pair);
      - when: small_convert
        types: [float2]
        to: [e2m3x2, e3m2x2]
        rounding: [rn]
        native: true
        body: |
          R pair;
          asm("cvt.rn.satfinite.{{ to }}.f32 %0, %2, %1;" : "=h"(pair.bits) : "f"(x.x), "f"(x.y));
          return pair;
      - when: amd_small_convert
        types: [float2]
        to: [e2m1x2]
        rounding: [rn]
        native: true
        body: |
          float lo = gm_impl_amd_finite(x.x, {{ R.scalar.max_finite }});
          float hi = gm_impl_amd_finite(x.y, {{ R.scalar.max_finite }});
          return gm_e2m1x2_from_bits((gm_u8)__builtin_amdgcn_cvt_scalef32_pk_fp4_f32(0, lo, hi, 1, 0));
      - types: [f16x2, bf16x2]
        body: return gm_{{ to }}_from_float2_sat{{ suffix }}(gm_float2_from_{{ type }}(x));
      - types: [float2]
        body: >-
          return gm_make_{{ to }}(gm_{{ R.element }}_from_f32_sat{{ suffix }}(x.x),
          gm_{{ R.element }}_from_f32_sat{{ suffix }}(x.y));
      - body: >-
          return gm_make_{{ to }}(gm_{{ R.element }}_from_f64_sat{{ suffix }}(gm_lane_f64x2(x, 0)),
          gm_{{ R.element }}_from_f64_sat{{ suffix }}(gm_lane_f64x2(x, 1)));

  - name: "{{ to }}_from"
    summary: Four floats as small ones, which overflow as their format does.
    signature: R (T x)
    types: [f32x4]
    to: [small_x4, ue5m3x4]
    rounding: [default, rn, rz, ru, rd]
    reference: x
    operation: convert
    implementations:
      - body: >-
          gm_float2 lo = {x.part[0], x.part[1]}, hi = {x.part[2], x.part[3]};

          return gm_{{ to }}_from_bits((gm_{{ R.raw }})(gm_{{ R.element }}x2_from_float2{{ suffix }}(lo).bits
          | (gm_u32)gm_{{ R.element }}x2_from_float2{{ suffix }}(hi).bits << {{ 2 * R.lane_bits | int }}));

  - name: "{{ to }}_from"
    summary: Four floats as small ones, clamped to their range.
    signature: R (T x)
    types: [f32x4]
    to: [small_x4, ue5m3x4]
    variant: sat
    rounding: [default, rn, rz, ru, rd]
    reference: min(max(x, result_min), result_max)
    special: {isnan(x): nan}
    operation: convert_sat
    implementations:
      - body: >-
          gm_float2 lo = {x.part[0], x.part[1]}, hi = {x.part[2], x.part[3]};

          return gm_{{ to }}_from_bits((gm_{{ R.raw }})(gm_{{ R.element }}x2_from_float2_sat{{ suffix }}(lo).bits
          | (gm_u32)gm_{{ R.element }}x2_from_float2_sat{{ suffix }}(hi).bits << {{ 2 * R.lane_bits | int }}));

  - name: "{{ to }}_from"
    summary: A float4 as small floats, which overflow as their format does.
    signature: R (T x)
    types: [float4]
    to: [small_x4, ue5m3x4]
    rounding: [default, rn]
    reference: x
    operation: convert
    implementations:
      - body: return gm_{{ to }}_from_f32x4{{ suffix }}(gm_f32x4_from_float4(x));

  - name: "{{ to }}_from"
    summary: A float4 as small floats, clamped to their range.
    signature: R (T x)
    types: [float4]
    to: [small_x4, ue5m3x4]
    variant: sat
    rounding: [default, rn]
    reference: min(max(x, result_min), result_max)
    special: {isnan(x): nan}
    operation: convert_sat
    implementations:
      - body: return gm_{{ to }}_from_f32x4_sat{{ suffix }}(gm_f32x4_from_float4(x));

  - name: "{{ to }}_from"
    summary: Two small floats as wider ones, exactly. Only an e8m0 or a ue5m3 can leave the range of an f16.
    signature: R (T x)
    types: [small_x2, ue5m3x2]
    to: [float2, f64x2, f16x2, bf16x2]
    reference: x
    flag_proof: true
    operation: convert
    twin: |-
      {% if T.scalar.cuda is defined and to == "f16x2" %}
      __nv_cvt_fp{{ T.scalar.bits }}x2_to_halfraw2(x.bits, __NV_{{ T.scalar.cuda }})
      {% elif type == "e8m0x2" and to == "bf16x2" %}
      __nv_cvt_e8m0x2_to_bf162raw(x.bits)
      {% endif %}
    implementations:
      - when: fp8_convert
        types: [e4m3x2, e5m2x2]
        to: [f16x2]
        native: true
        body: |
          gm_u32 bits;
          asm("cvt.rn.f16x2.{{ type }} %0, %1;" : "=r"(bits) : "h"(x.bits));
          return gm_f16x2_from_bits(bits);
      - when: fp8_convert
        types: [e4m3x2, e5m2x2]
        to: [float2]
        native: true
        body: return gm_float2_from_f16x2(gm_f16x2_from_{{ type }}(x));
      - when: small_convert
        types: [e2m1x2]
        to: [f16x2]
        native: true
        body: |
          gm_u32 bits;
          asm("{.reg .b8 t, u; mov.b16 {t, u}, %1; cvt.rn.f16x2.e2m1x2 %0, t;}" : "=r"(bits) : "h"((gm_u16)x.bits));
          return gm_f16x2_from_bits(bits);
      - when: small_convert
        types: [e2m3x2, e3m2x2]
        to: [f16x2]
        native: true
        body: |
          gm_u32 bits;
          asm("cvt.rn.f16x2.{{ type }} %0, %1;" : "=r"(bits) : "h"(x.bits));
          return gm_f16x2_from_bits(bits);
      - when: small_convert
        types: [e2m1x2, e2m3x2, e3m2x2]
        to: [float2]
        native: true
        body: return gm_float2_from_f16x2(gm_f16x2_from_{{ type }}(x));
      - when: amd_small_convert
        types: [e2m1x2]
        to: [float2]
        native: true
        body: |
          auto pair = __builtin_amdgcn_cvt_scalef32_pk_f32_fp4(x.bits, 1, 0);
          R wide = {pair[0], pair[1]};
          return wide;
      - to: [float2]
        body: |
          R wide = {gm_f32_from_{{ T.element }}(gm_lane_{{ type }}(x, 0)), gm_f32_from_{{ T.element }}(gm_lane_{{ type }}(x, 1))};
          return wide;
      - body: >-
          return gm_make_{{ to }}(gm_{{ R.element }}_from_{{ T.element }}(gm_lane_{{ type }}(x, 0)),
          gm_{{ R.element }}_from_{{ T.element }}(gm_lane_{{ type }}(x, 1)));

  - name: "{{ to }}_from"
    summary: Four small floats as f32, exactly.
    signature: R (T x)
    types: [small_x4, ue5m3x4]
    to: [f32x4, float4]
    reference: x
    flag_proof: true
    operation: convert
    implementations:
      - {to: [float4], body: "return gm_float4_from_f32x4(gm_f32x4_from_{{ type }}(x));"}
      - body: |
          gm_float2 lo = gm_float2_from_{{ T.element }}x2(gm_{{ T.element }}x2_from_bits((gm_u{{ 2 * T.lane_bits | int }})x.bits));
          gm_float2 hi = gm_float2_from_{{ T.element }}x2(gm_{{ T.element }}x2_from_bits((gm_u{{ 2 * T.lane_bits | int }})(x.bits >> {{ 2 * T.lane_bits | int }})));
          return gm_make_f32x4(lo.x, lo.y, hi.x, hi.y);
