format: 1
family: packed
summary: Arithmetic on the 8-bit and 16-bit integers in a word, and three-way minima and maxima.
description: |
  A word is a `uint32_t` with lane 0 in its lowest bits. A result that does not fit its lane wraps,
  unless the name has `_sat`. nvcc and NVRTC get CUDA's intrinsics, and AMD its packed instructions
  where it has them. All other code works on the whole word, with no loop over the lanes.
helpers: [packed/words.c]

shared:
  - &all [i8x4, u8x4, i16x2, u16x2]
  - &signed [i8x4, i16x2]
  - &unsigned [u8x4, u16x2]
  - &binary {signature: "T (T x, T y)", types: *all, flag_proof: true}
  - &unary {signature: T (T x), types: *signed, flag_proof: true}
  - &intrinsic {when: simd_intrinsics, native: true, body: "return {{ twin }};"}
  - &wrapping_twin __v{{ name }}{{ T.fields }}
  - &saturating_twin __v{{ name }}{{ T.sign[0] }}s{{ T.fields }}
  - &signed_twin __v{{ name }}{{ T.sign[0] }}{{ T.fields }}
  - &amd_pairs
    when: amd_packed
    types: [i16x2, u16x2]
    native: true
    body: |
      typedef {{ T.sign if variant or name in ("min", "max") else "unsigned" }} short pair __attribute__((ext_vector_type(2)));
      pair a = __builtin_bit_cast(pair, x), b = __builtin_bit_cast(pair, y);
      {% if variant or name in ("min", "max") %}
      return __builtin_bit_cast(T, __builtin_elementwise_{{ name }}{{ "_sat" if variant }}(a, b));
      {% else %}
      return __builtin_bit_cast(T, (pair)(a {{ "+" if name == "add" else "-" }} b));
      {% endif %}
  - &wrapping
    <<: *binary
    twin: *wrapping_twin
    implementations:
      - *intrinsic
      - *amd_pairs
      - body: return gm_soft_lane_{{ name }}(x, y, {{ T.width }});
  - &saturating
    <<: *binary
    variant: sat
    twin: *saturating_twin
    implementations:
      - *intrinsic
      - *amd_pairs
      - types: *signed
        body: |
          T wrapped = gm_soft_lane_{{ name }}(x, y, {{ T.width }});
          return gm_soft_lane_limit(wrapped, {{ "~" if name == "add" }}(x ^ y) & (x ^ wrapped), x, {{ T.width }});
      - body: |
          {% if name == "add" %}
          T carries = gm_soft_lane_spread(gm_soft_lane_mean(x, y, {{ T.width }}, 0), {{ T.width }});
          return gm_soft_lane_add(x, y, {{ T.width }}) | carries;
          {% else %}
          return gm_soft_lane_sub(x, y, {{ T.width }}) & gm_ge_{{ type }}_mask(x, y);
          {% endif %}
  - &halving
    - types: *signed
      body: |
        T tops = gm_soft_lane_tops({{ T.width }});
        return gm_{{ name }}_u{{ type[1:] }}(x ^ tops, y ^ tops) ^ tops;
    - when: simd_intrinsics
      native: true
      body: return __v{{ "hadd" if name == "havg" else "avg" }}u{{ T.fields }}(x, y);
    - when: hip
      types: [u8x4]
      native: true
      body: return __builtin_amdgcn_lerp(x, y, {{ 0 if name == "havg" else "0x01010101" }});
    - body: return gm_soft_lane_mean(x, y, {{ T.width }}, {{ 0 if name == "havg" else 1 }});
  - &test
    <<: *binary
    twin: __v{{ "cmp" if variant else "set" }}{{ name }}{{ T.sign[0] if name not in ("eq", "ne") }}{{ T.fields }}
    implementations:
      - *intrinsic
      - body: |
          {% if name in ("eq", "ne") %}
          T tops = {{ "~" if name == "eq" }}gm_soft_lane_differs(x, y, {{ T.width }});
          {% else %}
          T tops = {{ "~" if name[1] == "e" }}gm_soft_lane_below({{ "x, y" if name in ("lt", "ge") else "y, x" }}, {{ T.width }}, {{ 1 if T.sign == "signed" else 0 }});
          {% endif %}
          {% if variant %}
          return gm_soft_lane_spread(tops, {{ T.width }});
          {% else %}
          return tops >> {{ T.width | int - 1 }} & gm_soft_lane_ones({{ T.width }});
          {% endif %}
  - &mask {<<: *test, variant: mask}
  - &extreme
    <<: *binary
    twin: *signed_twin
    implementations:
      - *intrinsic
      - *amd_pairs
      - body: return gm_soft_lane_pick(gm_{{ "lt" if name == "min" else "gt" }}_{{ type }}_mask(x, y), x, y);
  # CUDA's DPX functions. The instructions of sm_90 are patterns that its assembler finds.
  - &dpx
    signature: T (T x, T y, T z)
    types: [i8x4, u8x4, i16x2, u16x2, i32, u32]
    flag_proof: true
    twin: |-
      {{ "__vi%s_%s%s" % (name.replace("_", ""), type.replace("i", "s"), "_relu" if variant else "") if "8" not in type }}
    implementations:
      - when: dpx
        types: [i16x2, u16x2, i32, u32]
        native: true
        body: |
          {% set own = type.replace("i", "s") %}
          {% set last = "%s.%s%s" % ("min" if "min" in name else "max", own, ".relu" if variant else "") %}
          {% if inputs | length == 3 %}
          asm("{ .reg .b32 t; {{ "add." ~ own if "add" in name else last }} t, %0, %1; {{ last }} %0, t, %2; }" : "+r"(x) : "r"(y), "r"(z));
          {% else %}
          asm("{{ last }} %0, %0, %1;" : "+r"(x) : "r"(y));
          {% endif %}
          return x;
      - body: |
          {% set last = "gm_%s_%s" % ("min" if "min" in name else "max", type) %}
          {% if variant %}
          return gm_max_{{ type }}(gm_{{ name }}_{{ type }}({{ args }}), 0);
          {% elif "add" not in name %}
          return {{ last }}({{ last }}(x, y), z);
          {% else %}
          return {{ last }}({{ "gm_add_%s(x, y)" % type if T.is_word else "(T)((gm_u32)x + (gm_u32)y)" }}, z);
          {% endif %}
  - &relu {<<: *dpx, variant: relu, types: [i8x4, i16x2, i32]}

functions:
  - {<<: *wrapping, name: add, summary: x + y in each lane., model: packed/models.c:add}
  - {<<: *wrapping, name: sub, summary: x - y in each lane., model: packed/models.c:sub}
  - {<<: *saturating, name: add, summary: "x + y in each lane, clamped.", model: packed/models.c:add_sat}
  - {<<: *saturating, name: sub, summary: "x - y in each lane, clamped.", model: packed/models.c:sub_sat}

  - <<: *unary
    name: neg
    summary: -x in each lane. The most negative number wraps to itself.
    types: *all
    model: packed/models.c:neg
    twin: *wrapping_twin
    implementations: [*intrinsic, {body: "return gm_sub_{{ type }}(0, x);"}]

  - <<: *unary
    name: neg
    variant: sat
    summary: -x in each lane, clamped.
    model: packed/models.c:neg_sat
    twin: *saturating_twin
    implementations: [*intrinsic, {body: "return gm_sub_{{ type }}_sat(0, x);"}]

  - <<: *unary
    name: abs
    summary: The size of each lane. That of the most negative number wraps to itself.
    model: packed/models.c:size
    twin: *wrapping_twin
    implementations:
      - *intrinsic
      - body: |
          T negative = gm_soft_lane_spread(x, {{ T.width }});
          return (x ^ negative) + (negative & gm_soft_lane_ones({{ T.width }}));

  - <<: *unary
    name: abs
    variant: sat
    summary: The size of each lane, clamped.
    model: packed/models.c:size_sat
    twin: *saturating_twin
    implementations:
      - *intrinsic
      - body: |
          T size = gm_abs_{{ type }}(x);
          return size - (size >> {{ T.width | int - 1 }} & gm_soft_lane_ones({{ T.width }}));

  - <<: *binary
    name: havg
    summary: (x + y) / 2 in each lane, rounded down.
    model: packed/models.c:mean_down
    twin: {u8x4: __vhaddu4, u16x2: __vhaddu2}
    implementations: *halving

  - <<: *binary
    name: rhavg
    summary: (x + y) / 2 in each lane, rounded up.
    model: packed/models.c:mean_up
    implementations: *halving

  - <<: *binary
    name: avg
    summary: (x + y) / 2 in each lane, rounded away from zero.
    model: packed/models.c:mean_outward
    twin: *signed_twin
    implementations:
      - *intrinsic
      - {types: *unsigned, body: "return gm_rhavg_{{ type }}(x, y);"}
      - body: |
          T below = gm_havg_{{ type }}(x, y);
          return below + ((x ^ y) & ~below >> {{ T.width | int - 1 }} & gm_soft_lane_ones({{ T.width }}));

  - <<: *binary
    name: absdiff
    summary: The distance between x and y in each lane, without a sign.
    model: packed/models.c:distance
    twin: *signed_twin
    implementations:
      - *intrinsic
      - types: *signed
        body: |
          T tops = gm_soft_lane_tops({{ T.width }});
          return gm_absdiff_u{{ type[1:] }}(x ^ tops, y ^ tops);
      - body: return gm_max_{{ type }}(x, y) - gm_min_{{ type }}(x, y);

  - <<: *binary
    name: sad
    summary: The distances between the lanes of x and y, added to sum.
    signature: u32 (T x, T y, u32 sum)
    model: packed/models.c:add_distances
    twin: __vsad{{ T.sign[0] }}{{ T.fields }}(x, y) + sum
    implementations:
      - *intrinsic
      - when: hip
        native: true
        body: |
          T flip = {{ "gm_soft_lane_tops(%s)" % T.width if T.sign == "signed" else 0 }};
          return __builtin_amdgcn_sad_u{{ T.width }}(x ^ flip, y ^ flip, sum);
      - body: return sum + gm_soft_lane_total(gm_absdiff_{{ type }}(x, y), {{ T.width }});

  - {<<: *test, name: eq, summary: "1 in each lane where x == y, and else 0.", model: packed/models.c:eq}
  - {<<: *test, name: ne, summary: "1 in each lane where x != y, and else 0.", model: packed/models.c:ne}
  - {<<: *test, name: lt, summary: "1 in each lane where x < y, and else 0.", model: packed/models.c:lt}
  - {<<: *test, name: le, summary: "1 in each lane where x <= y, and else 0.", model: packed/models.c:le}
  - {<<: *test, name: gt, summary: "1 in each lane where x > y, and else 0.", model: packed/models.c:gt}
  - {<<: *test, name: ge, summary: "1 in each lane where x >= y, and else 0.", model: packed/models.c:ge}
  - {<<: *mask, name: eq, summary: All bits of the lanes where x == y., model: packed/models.c:eq_mask}
  - {<<: *mask, name: ne, summary: All bits of the lanes where x != y., model: packed/models.c:ne_mask}
  - {<<: *mask, name: lt, summary: All bits of the lanes where x < y., model: packed/models.c:lt_mask}
  - {<<: *mask, name: le, summary: All bits of the lanes where x <= y., model: packed/models.c:le_mask}
  - {<<: *mask, name: gt, summary: All bits of the lanes where x > y., model: packed/models.c:gt_mask}
  - {<<: *mask, name: ge, summary: All bits of the lanes where x >= y., model: packed/models.c:ge_mask}

  - {<<: *extreme, name: min, summary: The smaller of x and y in each lane., model: packed/models.c:min2}
  - {<<: *extreme, name: max, summary: The larger of x and y in each lane., model: packed/models.c:max2}
  - {<<: *dpx, name: min3, summary: "The least of x, y and z.", model: packed/models.c:min3}
  - {<<: *dpx, name: max3, summary: "The greatest of x, y and z.", model: packed/models.c:max3}
  - {<<: *dpx, name: add_min, summary: "The smaller of x + y, which wraps, and z.", model: packed/models.c:add_min}
  - {<<: *dpx, name: add_max, summary: "The larger of x + y, which wraps, and z.", model: packed/models.c:add_max}
  - {<<: *relu, name: min, signature: "T (T x, T y)", summary: "The smaller of x and y, but at least 0.", model: packed/models.c:min2_relu}
  - {<<: *relu, name: max, signature: "T (T x, T y)", summary: "The greatest of x, y and 0.", model: packed/models.c:max2_relu}
  - {<<: *relu, name: min3, summary: "The least of x, y and z, but at least 0.", model: packed/models.c:min3_relu}
  - {<<: *relu, name: max3, summary: "The greatest of x, y, z and 0.", model: packed/models.c:max3_relu}
  - {<<: *relu, name: add_min, summary: "The smaller of x + y and z, but at least 0.", model: packed/models.c:add_min_relu}
  - {<<: *relu, name: add_max, summary: "The greatest of x + y, z and 0.", model: packed/models.c:add_max_relu}
