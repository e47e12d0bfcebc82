format: 1
family: half_extra
summary: Clamped arithmetic of f16 and bf16, their unordered comparisons, and masks of lanes.
description: |
  `_unit` clamps a result to [+0, 1] and turns a NaN into +0. `_relu` clamps it at +0 and keeps a
  NaN. A comparison that ends in `u` also holds where either side is a NaN, as `ne` does.

functions:
  - like: bits.clamp_unit
    types: [f16, bf16, f16x2, bf16x2]
    flag_proof: true
    twin: ~
    implementations:
      - when: not sm >= 80
        types: [bf16x2]
        body: |
          gm_bf16 lo = gm_clamp_bf16_unit(gm_lane_bf16x2(x, 0));
          return gm_make_bf16x2(lo, gm_clamp_bf16_unit(gm_lane_bf16x2(x, 1)));
      - when: not sm >= 80 # on bits, since a flag can make f32 flush its subnormals
        types: [bf16]
        body: |
          gm_u16 bits = gm_bits_from_bf16(x);
          return gm_bf16_from_bits(bits > {{ T.inf_bits }} ? 0
              : bits > {{ T.one_bits }} ? {{ T.one_bits }} : bits);
      - body: |
          T one = gm_{{ type }}_from_bits(0x{{ T.scalar.one_bits[2:] * T.lanes }}u);
          return gm_fmin_{{ type }}(gm_fmax_{{ type }}(x, gm_{{ type }}_from_bits(0)), one);

  - name: clamp
    summary: x, or +0 if it is less. A NaN stays one.
    signature: T (T x)
    types: [f16, bf16, f16x2, bf16x2]
    variant: relu
    reference: max(x, 0)
    special: {isnan(x): nan}
    flag_proof: true
    implementations:
      - when: not sm >= 80
        types: [bf16x2]
        body: |
          gm_bf16 lo = gm_clamp_bf16_relu(gm_lane_bf16x2(x, 0));
          return gm_make_bf16x2(lo, gm_clamp_bf16_relu(gm_lane_bf16x2(x, 1)));
      - when: not sm >= 80
        types: [bf16]
        body: |
          gm_u16 bits = gm_bits_from_bf16(x);
          return gm_bf16_from_bits(gm_isnan_bf16(x) ? {{ T.nan_bits }} : bits >> 15 ? 0 : bits);
      - body: return gm_maximum_{{ type }}(x, gm_{{ type }}_from_bits(0));

  - like: rounded.add
    summary: x + y, clamped to [0, 1].
    types: [f16, bf16, f16x2, bf16x2]
    variant: unit
    rounding: [default, rn]
    reference: min(max(x + y, 0), 1)
    twin: {f16: __hadd_sat, bf16: __hadd_sat, f16x2: __hadd2_sat, bf16x2: __hadd2_sat}
    implementations:
      - when: cuda and f16_arith
        types: [f16, f16x2]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("add.rn.sat.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - body: return gm_clamp_{{ type }}_unit(gm_add_{{ type }}(x, y));

  - like: rounded.sub
    summary: x - y, clamped to [0, 1].
    types: [f16, bf16, f16x2, bf16x2]
    variant: unit
    rounding: [default, rn]
    reference: min(max(x - y, 0), 1)
    twin: {f16: __hsub_sat, bf16: __hsub_sat, f16x2: __hsub2_sat, bf16x2: __hsub2_sat}
    implementations:
      - when: cuda and f16_arith
        types: [f16, f16x2]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("sub.rn.sat.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - body: return gm_clamp_{{ type }}_unit(gm_sub_{{ type }}(x, y));

  - like: rounded.mul
    summary: x * y, clamped to [0, 1].
    types: [f16, bf16, f16x2, bf16x2]
    variant: unit
    rounding: [default, rn]
    reference: min(max(x * y, 0), 1)
    twin: {f16: __hmul_sat, bf16: __hmul_sat, f16x2: __hmul2_sat, bf16x2: __hmul2_sat}
    implementations:
      - when: cuda and f16_arith
        types: [f16, f16x2]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("mul.rn.sat.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result)
              : "{{ T.reg }}"(gm_bits_from_{{ type }}(x)), "{{ T.reg }}"(gm_bits_from_{{ type }}(y)));
          return gm_{{ type }}_from_bits(result);
      - body: return gm_clamp_{{ type }}_unit(gm_mul_{{ type }}(x, y));

  - like: rounded.fma
    summary: x * y + z, clamped to [0, 1].
    types: [f16, bf16, f16x2, bf16x2]
    variant: unit
    rounding: [default, rn]
    reference: min(max(fma(x, y, z), 0), 1)
    twin: {f16: __hfma_sat, bf16: __hfma_sat, f16x2: __hfma2_sat, bf16x2: __hfma2_sat}
    implementations:
      - when: cuda and f16_arith
        types: [f16, f16x2]
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("fma.rn.sat.{{ T.ptx }} %0, %1, %2, %3;"
              : "={{ T.reg }}"(result) : {{ each('"%s"(gm_bits_from_%s(@))' % (T.reg, type)) }});
          return gm_{{ type }}_from_bits(result);
      - body: return gm_clamp_{{ type }}_unit(gm_fma_{{ type }}(x, y, z));

  - like: rounded.add
    summary: x + y, but at least 0.
    types: [f16, bf16, f16x2, bf16x2]
    variant: relu
    rounding: [default, rn]
    reference: max(x + y, 0)
    special: {isnan(x + y): nan}
    twin: ~
    implementations:
      - when: sm >= 80
        types: [f16, f16x2]
        native: true
        body: |
          T constant = gm_{{ type }}_from_bits(0x{{ "3C00" * T.lanes }}u); /* 1 */
          return gm_fma_{{ type }}_relu(y, constant, x);
      - when: sm >= 80
        types: [bf16, bf16x2]
        native: true
        body: |
          T constant = gm_{{ type }}_from_bits(0x{{ "3F80" * T.lanes }}u); /* 1 */
          return gm_fma_{{ type }}_relu(y, constant, x);
      - body: return gm_clamp_{{ type }}_relu(gm_add_{{ type }}(x, y));

  - like: rounded.sub
    summary: x - y, but at least 0.
    types: [f16, bf16, f16x2, bf16x2]
    variant: relu
    rounding: [default, rn]
    reference: max(x - y, 0)
    special: {isnan(x - y): nan}
    twin: ~
    implementations:
      - when: sm >= 80
        types: [f16, f16x2]
        native: true
        body: |
          T constant = gm_{{ type }}_from_bits(0x{{ "BC00" * T.lanes }}u); /* -1 */
          return gm_fma_{{ type }}_relu(y, constant, x);
      - when: sm >= 80
        types: [bf16, bf16x2]
        native: true
        body: |
          T constant = gm_{{ type }}_from_bits(0x{{ "BF80" * T.lanes }}u); /* -1 */
          return gm_fma_{{ type }}_relu(y, constant, x);
      - body: return gm_clamp_{{ type }}_relu(gm_sub_{{ type }}(x, y));

  - like: rounded.mul
    summary: x * y, but at least 0.
    types: [f16, bf16, f16x2, bf16x2]
    variant: relu
    rounding: [default, rn]
    reference: max(x * y, 0)
    special: {isnan(x * y): nan}
    twin: ~
    implementations:
      - when: sm >= 80
        native: true
        body: |
          T constant = gm_{{ type }}_from_bits(0x{{ "8000" * T.lanes }}u); /* -0 */
          return gm_fma_{{ type }}_relu(x, y, constant);
      - body: return gm_clamp_{{ type }}_relu(gm_mul_{{ type }}(x, y));

  - like: rounded.fma
    summary: x * y + z, but at least 0.
    types: [f16, bf16, f16x2, bf16x2]
    variant: relu
    rounding: [default, rn]
    reference: max(fma(x, y, z), 0)
    special: {"isnan(fma(x, y, z))": nan}
    twin: {f16: __hfma_relu, bf16: __hfma_relu, f16x2: __hfma2_relu, bf16x2: __hfma2_relu}
    implementations:
      - when: sm >= 80
        native: true
        body: |
          gm_{{ T.raw }} result;
          asm("fma.rn.relu.{{ T.ptx }} %0, %1, %2, %3;"
              : "={{ T.reg }}"(result) : {{ each('"%s"(gm_bits_from_%s(@))' % (T.reg, type)) }});
          return gm_{{ type }}_from_bits(result);
      - body: return gm_clamp_{{ type }}_relu(gm_fma_{{ type }}(x, y, z));

  - name: complex_fma
    summary: x * y + z for complex numbers with the real part in lane 0, in two fused steps.
    signature: T (T x, T y, T z)
    types: [f16x2, bf16x2]
    lanewise: false
    reference: >-
      if(lane == 0, fma(-x1, y1, rounded(fma(x0, y0, z0))), fma(x1, y0, rounded(fma(x0, y1, z1))))
    flag_proof: true
    twin: __hcmadd
    implementations:
      - when: cuda and f16_arith
        types: [f16x2]
        native: true
        body: |
          gm_u32 bits;
          asm("{ .reg .b16 a, b, c, d, re, im; mov.b32 {a, b}, %1; mov.b32 {c, d}, %2; mov.b32 {re, im}, %3;"
              "  fma.rn.f16 re, a, c, re; fma.rn.f16 im, a, d, im; fma.rn.f16 im, b, c, im;"
              "  neg.f16 b, b; fma.rn.f16 re, b, d, re; mov.b32 %0, {re, im}; }"
              : "=r"(bits) : {{ each('"r"(gm_bits_from_%s(@))' % type) }});
          return gm_f16x2_from_bits(bits);
      - when: bf16_fma
        types: [bf16x2]
        native: true
        body: |
          gm_u32 bits;
          asm("{ .reg .b16 a, b, c, d, re, im; mov.b32 {a, b}, %1; mov.b32 {c, d}, %2; mov.b32 {re, im}, %3;"
              "  fma.rn.bf16 re, a, c, re; fma.rn.bf16 im, a, d, im; fma.rn.bf16 im, b, c, im;"
              "  neg.bf16 b, b; fma.rn.bf16 re, b, d, re; mov.b32 %0, {re, im}; }"
              : "=r"(bits) : {{ each('"r"(gm_bits_from_%s(@))' % type) }});
          return gm_bf16x2_from_bits(bits);
      - body: |
          gm_{{ T.element }} x0 = gm_lane_{{ type }}(x, 0), x1 = gm_lane_{{ type }}(x, 1);
          gm_{{ T.element }} y0 = gm_lane_{{ type }}(y, 0), y1 = gm_lane_{{ type }}(y, 1);
          T first = gm_fma_{{ type }}(gm_make_{{ type }}(x0, x0), y, z);
          return gm_fma_{{ type }}(gm_make_{{ type }}(x1, x1),
              gm_make_{{ type }}(gm_neg_{{ T.element }}(y1), y0), first);

  - name: equ
    summary: x == y, or either is a NaN.
    signature: T.truth (T x, T y)
    types: [f16, bf16, f16x2, bf16x2]
    reference: not (x < y or x > y)
    twin: {f16: __hequ, bf16: __hequ, f16x2: ~, bf16x2: ~}
    implementations:
      - {types: [f16, bf16], body: "return !gm_islessgreater_{{ type }}(x, y);"}
      - body: return gm_islessgreater_{{ type }}(x, y) ^ 3;

  - name: ltu
    summary: x < y, or either is a NaN.
    signature: T.truth (T x, T y)
    types: [f16, bf16, f16x2, bf16x2]
    reference: not x >= y
    twin: {f16: __hltu, bf16: __hltu, f16x2: ~, bf16x2: ~}
    implementations:
      - {types: [f16, bf16], body: "return !gm_ge_{{ type }}(x, y);"}
      - body: return gm_ge_{{ type }}(x, y) ^ 3;

  - name: leu
    summary: x <= y, or either is a NaN.
    signature: T.truth (T x, T y)
    types: [f16, bf16, f16x2, bf16x2]
    reference: not x > y
    twin: {f16: __hleu, bf16: __hleu, f16x2: ~, bf16x2: ~}
    implementations:
      - {types: [f16, bf16], body: "return !gm_gt_{{ type }}(x, y);"}
      - body: return gm_gt_{{ type }}(x, y) ^ 3;

  - name: gtu
    summary: x > y, or either is a NaN.
    signature: T.truth (T x, T y)
    types: [f16, bf16, f16x2, bf16x2]
    reference: not x <= y
    twin: {f16: __hgtu, bf16: __hgtu, f16x2: ~, bf16x2: ~}
    implementations:
      - {types: [f16, bf16], body: "return !gm_le_{{ type }}(x, y);"}
      - body: return gm_le_{{ type }}(x, y) ^ 3;

  - name: geu
    summary: x >= y, or either is a NaN.
    signature: T.truth (T x, T y)
    types: [f16, bf16, f16x2, bf16x2]
    reference: not x < y
    twin: {f16: __hgeu, bf16: __hgeu, f16x2: ~, bf16x2: ~}
    implementations:
      - {types: [f16, bf16], body: "return !gm_lt_{{ type }}(x, y);"}
      - body: return gm_lt_{{ type }}(x, y) ^ 3;

  - like:
      - [bits.eq, bits.ne, bits.lt, bits.le, bits.gt, bits.ge, bits.islessgreater]
      - [half_extra.equ, half_extra.ltu, half_extra.leu, half_extra.gtu, half_extra.geu]
    summary: 1.0 in each lane where the comparison holds, and else 0.
    signature: T (T x, T y)
    types: [f16x2, bf16x2]
    variant: unit
    flag_proof: false
    twin: '__h{{ {"ne": "neu", "islessgreater": "ne"}.get(name, name) }}2'
    implementations:
      - when: cuda and f16_arith
        types: [f16x2]
        native: true
        body: |
          {% set test = {"ne": "neu", "islessgreater": "ne"}.get(name, name) %}
          gm_u32 result;
          asm("set.{{ test }}.f16x2.f16x2 %0, %1, %2;"
              : "=r"(result) : "r"(gm_bits_from_f16x2(x)), "r"(gm_bits_from_f16x2(y)));
          return gm_f16x2_from_bits(result);
      - when: bf16_arith
        types: [bf16x2]
        native: true
        body: |
          {% set test = {"ne": "neu", "islessgreater": "ne"}.get(name, name) %}
          gm_u32 result;
          asm("set.{{ test }}.bf16x2.bf16x2 %0, %1, %2;"
              : "=r"(result) : "r"(gm_bits_from_bf16x2(x)), "r"(gm_bits_from_bf16x2(y)));
          return gm_bf16x2_from_bits(result);
      - body: |
          unsigned holds = gm_{{ name }}_{{ type }}(x, y);
          gm_u32 lanes = (holds & 1) | (holds & 2) << 15;
          return gm_{{ type }}_from_bits(lanes * {{ T.scalar.one_bits }}u);

  # The masks that follow take their bodies from this one.
  - name: eq
    summary: All bits of the lanes where x == y.
    signature: mask16x2 (T x, T y)
    types: [f16x2, bf16x2]
    variant: mask
    reference: 65535 * (x == y)
    flag_proof: false
    twin: '__h{{ {"ne": "neu", "islessgreater": "ne"}.get(name, name) }}2_mask'
    implementations:
      - when: cuda >= 10.2 and f16_arith
        types: [f16x2]
        native: true
        body: |
          {% set test = {"ne": "neu", "islessgreater": "ne"}.get(name, name) %}
          gm_u32 result;
          asm("set.{{ test }}.u32.f16x2 %0, %1, %2;"
              : "=r"(result) : "r"(gm_bits_from_f16x2(x)), "r"(gm_bits_from_f16x2(y)));
          return result;
      - when: bf16_arith
        types: [bf16x2]
        native: true
        body: |
          {% set test = {"ne": "neu", "islessgreater": "ne"}.get(name, name) %}
          gm_u32 result;
          asm("set.{{ test }}.u32.bf16x2 %0, %1, %2;"
              : "=r"(result) : "r"(gm_bits_from_bf16x2(x)), "r"(gm_bits_from_bf16x2(y)));
          return result;
      - body: |
          unsigned holds = gm_{{ name }}_{{ type }}(x, y);
          gm_u32 lanes = (holds & 1) | (holds & 2) << 15;
          return lanes * 0xFFFFu;

  - like: half_extra.eq_mask
    name: ne
    summary: All bits of the lanes where x != y.
    variant: mask
    reference: 65535 * (x != y)

  - like: half_extra.eq_mask
    name: lt
    summary: All bits of the lanes where x < y.
    variant: mask
    reference: 65535 * (x < y)

  - like: half_extra.eq_mask
    name: le
    summary: All bits of the lanes where x <= y.
    variant: mask
    reference: 65535 * (x <= y)

  - like: half_extra.eq_mask
    name: gt
    summary: All bits of the lanes where x > y.
    variant: mask
    reference: 65535 * (x > y)

  - like: half_extra.eq_mask
    name: ge
    summary: All bits of the lanes where x >= y.
    variant: mask
    reference: 65535 * (x >= y)

  - like: half_extra.eq_mask
    name: islessgreater
    summary: All bits of the lanes where x < y or x > y.
    variant: mask
    reference: 65535 * (x < y or x > y)

  - like: half_extra.eq_mask
    name: equ
    summary: All bits of the lanes where equ holds.
    variant: mask
    reference: 65535 * (not (x < y or x > y))

  - like: half_extra.eq_mask
    name: ltu
    summary: All bits of the lanes where ltu holds.
    variant: mask
    reference: 65535 * (not x >= y)

  - like: half_extra.eq_mask
    name: leu
    summary: All bits of the lanes where leu holds.
    variant: mask
    reference: 65535 * (not x > y)

  - like: half_extra.eq_mask
    name: gtu
    summary: All bits of the lanes where gtu holds.
    variant: mask
    reference: 65535 * (not x <= y)

  - like: half_extra.eq_mask
    name: geu
    summary: All bits of the lanes where geu holds.
    variant: mask
    reference: 65535 * (not x < y)
