format: 1
family: dot
summary: Dot products of the lanes of one word, added to an accumulator.
description: |
  An integer result wraps. With `_sat`, the exact sum of the products and the accumulator is clamped
  once, at the end.
helpers: [integer/dot.c]

shared:
  - &floats {name: dot, signature: "float (T x, T y, float sum)"}
  - &integers
    signature: T.sum (T x, T y, T.sum sum)
    types: [i16x2, u16x2, i8x4, u8x4, i4x8, u4x8]
    flag_proof: true
  - &mixed
    signature: T.sum (T x, T.bytes y, T.sum sum)
    types: [i16x2, u16x2]
    flag_proof: true
  - &amd
    native: true
    body: |
      {% set stem = "sdot" if T.sign == "signed" else "udot" %}
      {% if T.fields == "2" %}
      typedef {{ T.sign }} short pair __attribute__((ext_vector_type(2)));
      return __builtin_amdgcn_{{ stem }}2(__builtin_bit_cast(pair, x), __builtin_bit_cast(pair, y), sum, {{ (variant == "sat") | lower }});
      {% else %}
      return __builtin_amdgcn_{{ stem }}{{ T.fields }}(x, y, sum, {{ (variant == "sat") | lower }});
      {% endif %}
  - &on_amd
    - {<<: *amd, when: amd_dot, types: [u8x4, u4x8]}
    - {<<: *amd, when: amd_signed_dot, types: [i16x2, u16x2, i8x4, i4x8]}
    - when: amd_mixed_dot
      types: [i8x4, i4x8]
      native: true
      body: return __builtin_amdgcn_sudot{{ T.fields }}(true, x, true, y, sum, {{ (variant == "sat") | lower }});
  - &in_64_bits
    body: |
      {% set bits = 32 // T.fields | int %}
      {% set other = "y, %d" % bits if name == "dot" else "y, 8" if "lo" in name else "y >> 16, 8" %}
      gm_i64 exact = sum + gm_soft_dot(x, {{ bits }}, {{ other }}, {{ (T.sign == "signed") | int }});
      return {{ "gm_%s_from_i64(exact)" % T.sum if variant == "sat" else "(gm_%s)exact" % T.sum }};
  # The products of small lanes cannot overflow, so only the last addition saturates.
  - &add_saturating
    when: dp4a
    body: |
      gm_i64 products = gm_{{ name }}{{ "_" ~ type if name == "dot" }}(x, y, 0);
      return gm_{{ T.sum }}_from_i64(products + sum);
  - &dp2a
    - when: dp4a
      native: true
      body: |
        {% set kind = "s32" if T.sign == "signed" else "u32" %}
        asm("dp2a.{{ name[4:6] }}.{{ kind }}.{{ kind }} %0, %1, %2, %0;" : "+r"(sum) : "r"(x), "r"(y));
        return sum;
    - *in_64_bits

functions:
  - <<: *floats
    summary: Both products added to sum in f32, the low lanes' first, each step rounded once.
    types: [f16x2, bf16x2]
    reference: fma(x1, y1, rounded(fma(x0, y0, sum)))
    flag_proof: true
    implementations:
      - body: |
          {% for i in (0, 1) %}
          sum = gm_fma_f32(gm_f32_from_{{ T.element }}(gm_lane_{{ type }}(x, {{ i }})), gm_f32_from_{{ T.element }}(gm_lane_{{ type }}(y, {{ i }})), sum);
          {% endfor %}
          return sum;

  - <<: *floats
    summary: The same sum through AMD's instruction, whose order and roundings are its own.
    types: [f16x2]
    rounding: [fast]
    reference: x0 * y0 + x1 * y1 + sum
    domain: >-
      (x0 == 0 or abs(x0) >= min_normal) and (x1 == 0 or abs(x1) >= min_normal) and
      (y0 == 0 or abs(y0) >= min_normal) and (y1 == 0 or abs(y1) >= min_normal) and
      0x1p-100 < abs(x0 * y0) + abs(x1 * y1) + abs(sum) < 0x1p127
    ulp_floor: abs(x0 * y0) + abs(x1 * y1) + abs(sum)
    max_ulp: 2
    implementations:
      - when: amd_dot
        native: true
        body: return __builtin_amdgcn_fdot2(gm_impl_to_amd_f16x2(x), gm_impl_to_amd_f16x2(y), sum, false);
      - body: return gm_dot_f16x2(x, y, sum);

  - <<: *integers
    name: dot
    summary: The products of all lanes, added to sum.
    model: integer/models.c:dot
    twin: {i8x4: "__dp4a((int)x, (int)y, sum)", u8x4: __dp4a}
    implementations:
      - when: dp4a
        types: [i8x4, u8x4]
        native: true
        body: |
          {% set kind = "s32" if T.sign == "signed" else "u32" %}
          asm("dp4a.{{ kind }}.{{ kind }} %0, %1, %2, %0;" : "+r"(sum) : "r"(x), "r"(y));
          return sum;
      - when: dp4a
        types: [u4x8]
        body: |
          const gm_u32 low = 0x0F0F0F0F;
          return gm_dot_u8x4(x & low, y & low, gm_dot_u8x4(x >> 4 & low, y >> 4 & low, sum));
      - when: dp4a
        types: [i4x8]
        body: |
          /* In the upper half of a byte a lane keeps its sign, and is 16 times its value. */
          const gm_u32 high = 0xF0F0F0F0;
          gm_i32 scaled = gm_dot_i8x4(x & high, y & high, gm_dot_i8x4(x << 4 & high, y << 4 & high, 0));
          return (gm_i32)((gm_u32)sum + (gm_u32)(scaled >> 8));
      - *on_amd
      - *in_64_bits

  - <<: *integers
    name: dot
    variant: sat
    summary: The products of all lanes added to sum, clamped to its range.
    model: integer/models.c:dot_sat
    implementations:
      - {<<: *add_saturating, types: [i8x4, u8x4, i4x8, u4x8]}
      - *on_amd
      - *in_64_bits

  - <<: *mixed
    name: dot_lo_{{ type }}_{{ T.bytes }}
    operation: dot_lo
    summary: The two 16-bit lanes of x times the two low bytes of y, added to sum.
    model: integer/models.c:dot_lo
    twin: {i16x2: "__dp2a_lo((int)x, (int)y, sum)", u16x2: __dp2a_lo}
    implementations: *dp2a

  - <<: *mixed
    name: dot_hi_{{ type }}_{{ T.bytes }}
    operation: dot_hi
    summary: The two 16-bit lanes of x times the two high bytes of y, added to sum.
    model: integer/models.c:dot_hi
    twin: {i16x2: "__dp2a_hi((int)x, (int)y, sum)", u16x2: __dp2a_hi}
    implementations: *dp2a

  - like: dot.dot_lo
    operation: dot_lo_sat
    variant: sat
    summary: The two 16-bit lanes of x times the two low bytes of y, added to sum and clamped.
    model: integer/models.c:dot_lo_sat
    twin: ~
    implementations: [*add_saturating, *in_64_bits]

  - like: dot.dot_hi
    operation: dot_hi_sat
    variant: sat
    summary: The two 16-bit lanes of x times the two high bytes of y, added to sum and clamped.
    model: integer/models.c:dot_hi_sat
    twin: ~
    implementations: [*add_saturating, *in_64_bits]
