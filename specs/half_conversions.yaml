format: 1
family: half
summary: Conversions of f16 and bf16.

known_as:
  Eigen: {f16_from_f32: half_impl::float_to_half_rtne, f32_from_f16: half_impl::half_to_float}

shared:
  - &scalars [f16, bf16]
  - &pairs [f16x2, bf16x2]
  - &modes [default, rn, rz, ru, rd]
  - &conversion {name: "{{ to }}_from", operation: convert, signature: R (T x), reference: x}
  - &narrowing
    when: cuda
    to: [f16]
    native: true
    body: |
      gm_u16 bits;
      asm("cvt.{{ M.ptx }}.{{ R.ptx }}.{{ T.ptx }} %0, %1;" : "=h"(bits) : "{{ T.reg }}"(x));
      return gm_{{ to }}_from_bits(bits);
  - &bf16_narrowing {<<: *narrowing, when: bf16_arith, to: [bf16]}
  - &through_f32
    body: return gm_{{ to }}_from_f32{{ suffix }}(gm_f32_from_{{ type }}(x));
  - &through_odd
    rounding: [rn]
    body: |
      /* Rounded to odd, so that the second rounding is as good as the only one. */
      float below = gm_f32_from_{{ type }}_rd(x);
      return gm_{{ to }}_from_f32(gm_bits_from_f32(below) & 1 ? below : gm_f32_from_{{ type }}_ru(x));
  - &through_directed
    body: return gm_{{ to }}_from_f32{{ suffix }}(gm_f32_from_{{ type }}{{ suffix }}(x));
  - &twin |-
    {% set words = {
      "f16": "half", "bf16": "bfloat16", "f32": "float", "i16": "short", "u16": "ushort",
      "i32": "int", "u32": "uint", "i64": "ll", "u64": "ull"} %}
    {% if type in words and to in words %}__{{ words[type] }}2{{ words[to] }}_{{ mode }}{% endif %}

functions:
  - <<: *conversion
    summary: A 16-bit float as an f32, exactly.
    types: *scalars
    to: [f32]
    flag_proof: true
    twin: {f16: __half2float, bf16: __bfloat162float}
    implementations:
      - when: bf16_arith
        types: [bf16]
        native: true
        body: |
          float result;
          asm("cvt.f32.bf16 %0, %1;" : "=f"(result) : "h"(gm_bits_from_bf16(x)));
          return result;
      - when: cuda
        types: [bf16]
        native: true
        body: |
          float result;
          asm("mov.b32 %0, {0, %1};" : "=f"(result) : "h"(gm_bits_from_bf16(x)));
          return result;
      - types: [bf16]
        native: true
        body: return gm_f32_from_bits((gm_u32)gm_bits_from_bf16(x) << 16);
      - &widening
        when: cuda
        types: [f16]
        native: true
        body: |
          R result;
          asm("cvt.{{ R.ptx }}.f16 %0, %1;" : "={{ R.reg }}"(result) : "h"(gm_bits_from_f16(x)));
          return result;
      - {when: hip, native: true, body: return (float)gm_impl_to_amd_f16(x);}
      - body: return gm_soft_widen_f16(gm_bits_from_f16(x));

  - <<: *conversion
    summary: A 16-bit float as an f64, exactly.
    types: *scalars
    to: [f64]
    flag_proof: true
    implementations:
      - *widening
      - body: return gm_f64_from_f32(gm_f32_from_{{ type }}(x));

  - <<: *conversion
    summary: An f32 as a 16-bit float.
    types: [f32]
    to: *scalars
    rounding: *modes
    twin: *twin
    implementations:
      - *narrowing
      - *bf16_narrowing
      - {<<: *bf16_narrowing, when: bf16_fma, rounding: [rn, rz]}
      - to: [bf16]
        body: return gm_bf16_from_bits(gm_soft_upper_half(x, {{ M }}));
      - when: hip
        rounding: [rn]
        native: true
        body: return gm_impl_from_amd_f16((_Float16)gm_impl_hide_f32(x));
      - when: hip
        rounding: [rz]
        native: true
        body: return gm_f16_from_bits((gm_u16)__builtin_bit_cast(gm_u32, __builtin_amdgcn_cvt_pkrtz(x, 0)));
      - &in_integers
        body: |
          gm_u64 bits = gm_soft_convert(GM_SOFT_{{ to | upper }}, GM_SOFT_{{ type | upper }}, gm_bits_from_{{ type }}(x), {{ M }});
          return gm_{{ to }}_from_bits((gm_u16)bits);

  - <<: *conversion
    summary: An f64 as a 16-bit float, rounded once.
    types: [f64]
    to: *scalars
    rounding: *modes
    twin: |-
      {{ {"f16": "__double2half", "bf16": "__double2bfloat16"}[to] if mode == "rn" }}
    implementations:
      - *narrowing
      - *bf16_narrowing
      - {<<: *through_odd, when: cuda, to: [bf16]}
      - {<<: *through_directed, when: cuda, to: [bf16], rounding: [rz, ru, rd]}
      - *in_integers

  - <<: *conversion
    summary: One 16-bit float as the other.
    types: *scalars
    to: *scalars
    rounding: *modes
    implementations: [*through_f32]

  - <<: *conversion
    summary: An 8-bit integer as a 16-bit float, exactly.
    types: [i8, u8]
    to: *scalars
    flag_proof: true
    implementations:
      - body: return gm_{{ to }}_from_i16(x);

  - <<: *conversion
    summary: An integer as a 16-bit float, rounded once.
    types: [i16, u16, i32, u32, i64, u64]
    to: *scalars
    rounding: *modes
    twin: *twin
    implementations:
      - *narrowing
      - *bf16_narrowing
      - types: [i16, u16]
        body: return gm_{{ to }}_from_f32{{ suffix }}((float)x);
      - *through_odd
      - *through_directed

  - <<: *conversion
    summary: A 16-bit float as an integer. It saturates, and a NaN gives 0.
    types: *scalars
    to: [i8, u8, i16, u16, i32, u32, i64, u64]
    rounding: *modes
    special: {isnan(x): 0}
    rivals:
      twin: '{{ "__hisnan(x) ? 0 : " ~ twin if R.bits == 64 }}'
    twin: *twin
    implementations:
      - &to_integer
        when: cuda
        types: [f16]
        native: true
        body: |
          {% if R.bits == 64 %}
          if (gm_isnan_{{ type }}(x)) return 0; /* the instruction would set the top bit */
          {% endif %}
          {{ "int" if R.bits == 8 else "R" }} result;
          asm("cvt.{{ M.ptx }}i.{{ R.ptx }}.{{ T.ptx }} %0, %1;" : "={{ R.reg }}"(result) : "h"(gm_bits_from_{{ type }}(x)));
          return (R)result;
      - {<<: *to_integer, when: bf16_arith, types: [bf16], to: [i16, u16, i32, u32, i64, u64]}
      - when: cuda
        types: [bf16]
        to: [i8, u8, i16, u16]
        native: true
        body: |
          {{ "int" if R.bits == 8 else "R" }} result;
          asm("cvt.{{ M.ptx }}i.{{ R.ptx }}.f32 %0, %1;" : "={{ R.reg }}"(result) : "f"(gm_f32_from_bf16(x)));
          return (R)result;
      - to: [i8, u8, i16, u16]
        body: |
          {% set most = 2 ** (R.bits - (R.kind == "signed")) - 1 %}
          {% set least = -most - 1 if R.kind == "signed" else 0 %}
          gm_i32 whole = gm_i32_from_{{ type }}{{ suffix }}(x);
          return (R)(whole < {{ least }} ? {{ least }} : whole > {{ most }} ? {{ most }} : whole);
      - *through_f32

  - <<: *conversion
    summary: Two 16-bit floats as a float2, exactly.
    types: *pairs
    to: [float2]
    flag_proof: true
    twin: {f16x2: __half22float2, bf16x2: __bfloat1622float2}
    implementations:
      - types: [bf16x2]
        native: true
        body: |
          gm_u32 bits = gm_bits_from_bf16x2(x);
          R result;
          result.x = gm_f32_from_bits(bits << 16);
          result.y = gm_f32_from_bits(bits & 0xFFFF0000u);
          return result;
      - body: |
          R result;
          result.x = gm_f32_from_{{ T.element }}(gm_lane_{{ type }}(x, 0));
          result.y = gm_f32_from_{{ T.element }}(gm_lane_{{ type }}(x, 1));
          return result;

  - <<: *conversion
    summary: A float2 as two 16-bit floats.
    types: [float2]
    to: *pairs
    rounding: *modes
    twin: |-
      {{ {"f16x2": "__float22half2_rn", "bf16x2": "__float22bfloat162_rn"}[to] if mode == "rn" }}
    implementations:
      - when: sm >= 80
        rounding: [rn, rz]
        native: true
        body: |
          gm_u32 bits;
          asm("cvt.{{ M.ptx }}.{{ R.ptx }}.f32 %0, %2, %1;" : "=r"(bits) : "f"(x.x), "f"(x.y));
          return gm_{{ to }}_from_bits(bits);
      - body: |
          return gm_make_{{ to }}(gm_{{ R.element }}_from_f32{{ suffix }}(x.x), gm_{{ R.element }}_from_f32{{ suffix }}(x.y));

  - <<: *conversion
    summary: Two 16-bit floats as two of the other format.
    types: *pairs
    to: *pairs
    rounding: *modes
    implementations:
      - body: return gm_{{ to }}_from_float2{{ suffix }}(gm_float2_from_{{ type }}(x));
