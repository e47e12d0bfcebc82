format: 1
family: half_extra
summary: Clamped arithmetic of f16 and bf16, their unordered comparisons, and masks of lanes.
description: |
  `_unit` clamps a result to [+0, 1] and turns a NaN into +0. `_relu` clamps it at +0 and keeps a
  NaN. A comparison that ends in `u` also holds where either side is a NaN, as `ne` does.

shared:
  - &all [f16, bf16, f16x2, bf16x2]
  - &pairs [f16x2, bf16x2]
  - &f16s [f16, f16x2]
  - &clamped {types: *all, rounding: [default, rn]}
  - &instruction
    native: true
    body: |
      gm_{{ T.raw }} result;
      asm("{{ name }}.rn.{{ "sat" if variant == "unit" else variant }}.{{ T.ptx }} %0, {{ each("%#") }};" : "={{ T.reg }}"(result) : {{ each('"%s"(gm_bits_from_%s(@))' % (T.reg, type)) }});
      return gm_{{ type }}_from_bits(result);
  - &then_clamped
    body: return gm_clamp_{{ type }}_{{ variant }}(gm_{{ name }}_{{ type }}({{ args }}));
  - &unit
    <<: *clamped
    variant: unit
    twin: __h{{ name }}{{ "2" * (T.lanes - 1) }}_sat
    implementations:
      - {<<: *instruction, when: cuda and f16_arith, types: *f16s}
      - *then_clamped
  - &relu
    <<: *clamped
    variant: relu
    twin: ~
    implementations:
      - when: sm >= 80
        native: true
        body: |
          {% set bits = {"add": T.scalar.one_bits[2:], "sub": "B" ~ T.scalar.one_bits[3:], "mul": "8000"}[name] %}
          T constant = gm_{{ type }}_from_bits(0x{{ bits * T.lanes }}u); /* {{ {"add": 1, "sub": -1, "mul": "-0"}[name] }} */
          return gm_fma_{{ type }}_relu({{ "x, y, constant" if name == "mul" else "y, constant, x" }});
      - *then_clamped
  - &unordered
    signature: T.truth (T x, T y)
    types: *all
    twin: {f16: "__h{{ name }}", bf16: "__h{{ name }}", f16x2: ~, bf16x2: ~}
    implementations:
      - body: |
          {% set opposite = {"equ": "islessgreater", "ltu": "ge", "leu": "gt", "gtu": "le", "geu": "lt"}[name] %}
          return {{ "!gm_%s_%s(x, y)" % (opposite, type) if T.lanes == 1 else "gm_%s_%s(x, y) ^ 3" % (opposite, type) }};
  - &set
    native: true
    body: |
      gm_u32 result;
      asm("set.{{ {"ne": "neu", "islessgreater": "ne"}.get(name, name) }}.{{ "u32" if variant == "mask" else T.ptx }}.{{ T.ptx }} %0, %1, %2;" : "=r"(result) : {{ each('"r"(gm_bits_from_%s(@))' % type) }});
      return {{ "result" if variant == "mask" else "gm_%s_from_bits(result)" % type }};
  - &by_lane
    types: *pairs
    flag_proof: false
    twin: |-
      __h{{ {"ne": "neu", "islessgreater": "ne"}.get(name, name) }}2{{ "_mask" if variant == "mask" }}
    implementations:
      - {<<: *set, when: cuda and f16_arith, types: [f16x2]}
      - {<<: *set, when: bf16_arith, types: [bf16x2]}
      - body: |
          unsigned holds = gm_{{ name }}_{{ type }}(x, y);
          gm_u32 lanes = (holds & 1) | (holds & 2) << 15;
          return {{ "lanes * 0xFFFFu" if variant == "mask" else "gm_%s_from_bits(lanes * %su)" % (type, T.scalar.one_bits) }};
  - &lanewise
    when: not sm >= 80
    types: [bf16x2]
    body: |
      gm_bf16 lo = gm_clamp_bf16_{{ variant }}(gm_lane_bf16x2(x, 0));
      return gm_make_bf16x2(lo, gm_clamp_bf16_{{ variant }}(gm_lane_bf16x2(x, 1)));
  - &mask {<<: *by_lane, variant: mask, signature: "mask16x2 (T x, T y)"}

functions:
  - like: bits.clamp_unit
    types: *all
    twin: ~
    flag_proof: true
    implementations:
      - *lanewise
      - when: not sm >= 80 # on bits, since a flag can make f32 flush its subnormals
        types: [bf16]
        body: |
          gm_u16 bits = gm_bits_from_bf16(x);
          return gm_bf16_from_bits(bits > {{ T.inf_bits }} ? 0 : bits > {{ T.one_bits }} ? {{ T.one_bits }} : bits);
      - body: |
          T one = gm_{{ type }}_from_bits(0x{{ T.scalar.one_bits[2:] * T.lanes }}u);
          return gm_fmin_{{ type }}(gm_fmax_{{ type }}(x, gm_{{ type }}_from_bits(0)), one);

  - name: clamp
    variant: relu
    summary: x, or +0 if it is less. A NaN stays one.
    signature: T (T x)
    types: *all
    reference: max(x, 0)
    special: {isnan(x): nan}
    flag_proof: true
    implementations:
      - *lanewise
      - when: not sm >= 80
        types: [bf16]
        body: |
          gm_u16 bits = gm_bits_from_bf16(x);
          return gm_bf16_from_bits(gm_isnan_bf16(x) ? {{ T.nan_bits }} : bits >> 15 ? 0 : bits);
      - body: return gm_maximum_{{ type }}(x, gm_{{ type }}_from_bits(0));

  - {like: rounded.add, <<: *unit, summary: "x + y, clamped to [0, 1].", reference: "min(max(x + y, 0), 1)"}
  - {like: rounded.sub, <<: *unit, summary: "x - y, clamped to [0, 1].", reference: "min(max(x - y, 0), 1)"}
  - {like: rounded.mul, <<: *unit, summary: "x * y, clamped to [0, 1].", reference: "min(max(x * y, 0), 1)"}
  - {like: rounded.fma, <<: *unit, summary: "x * y + z, clamped to [0, 1].", reference: "min(max(fma(x, y, z), 0), 1)"}
  - {like: rounded.add, <<: *relu, summary: "x + y, but at least 0.", reference: "max(x + y, 0)", special: {isnan(x + y): nan}}
  - {like: rounded.sub, <<: *relu, summary: "x - y, but at least 0.", reference: "max(x - y, 0)", special: {isnan(x - y): nan}}
  - {like: rounded.mul, <<: *relu, summary: "x * y, but at least 0.", reference: "max(x * y, 0)", special: {isnan(x * y): nan}}

  - like: rounded.fma
    <<: *relu
    summary: x * y + z, but at least 0.
    reference: max(fma(x, y, z), 0)
    special: {"isnan(fma(x, y, z))": nan}
    twin: __hfma{{ "2" * (T.lanes - 1) }}_relu
    implementations: [{<<: *instruction, when: sm >= 80}, *then_clamped]

  - name: complex_fma
    summary: x * y + z for complex numbers with the real part in lane 0, in two fused steps.
    signature: T (T x, T y, T z)
    types: *pairs
    lanewise: false
    reference: >-
      if(lane == 0, fma(-x1, y1, rounded(fma(x0, y0, z0))), fma(x1, y0, rounded(fma(x0, y1, z1))))
    flag_proof: true
    twin: __hcmadd
    implementations:
      - &complex_instructions
        when: cuda and f16_arith
        types: [f16x2]
        native: true
        body: |
          {% set half = T.scalar.ptx %}
          gm_u32 bits;
          asm("{ .reg .b16 a, b, c, d, re, im; mov.b32 {a, b}, %1; mov.b32 {c, d}, %2; mov.b32 {re, im}, %3;"
              "  fma.rn.{{ half }} re, a, c, re; fma.rn.{{ half }} im, a, d, im; fma.rn.{{ half }} im, b, c, im;"
              "  neg.{{ half }} b, b; fma.rn.{{ half }} re, b, d, re; mov.b32 %0, {re, im}; }"
              : "=r"(bits) : {{ each('"r"(gm_bits_from_%s(@))' % type) }});
          return gm_{{ type }}_from_bits(bits);
      - {<<: *complex_instructions, when: bf16_fma, types: [bf16x2]}
      - body: |
          {% for v in ("x", "y") %}
          gm_{{ T.element }} {{ v }}0 = gm_lane_{{ type }}({{ v }}, 0), {{ v }}1 = gm_lane_{{ type }}({{ v }}, 1);
          {% endfor %}
          T first = gm_fma_{{ type }}(gm_make_{{ type }}(x0, x0), y, z);
          return gm_fma_{{ type }}(gm_make_{{ type }}(x1, x1), gm_make_{{ type }}(gm_neg_{{ T.element }}(y1), y0), first);

  - {<<: *unordered, name: equ, summary: "x == y, or either is a NaN.", reference: not (x < y or x > y)}
  - {<<: *unordered, name: ltu, summary: "x < y, or either is a NaN.", reference: not x >= y}
  - {<<: *unordered, name: leu, summary: "x <= y, or either is a NaN.", reference: not x > y}
  - {<<: *unordered, name: gtu, summary: "x > y, or either is a NaN.", reference: not x <= y}
  - {<<: *unordered, name: geu, summary: "x >= y, or either is a NaN.", reference: not x < y}

  - like:
      - [bits.eq, bits.ne, bits.lt, bits.le, bits.gt, bits.ge, bits.islessgreater]
      - [half_extra.equ, half_extra.ltu, half_extra.leu, half_extra.gtu, half_extra.geu]
    <<: *by_lane
    variant: unit
    summary: 1.0 in each lane where the comparison holds, and else 0.
    signature: T (T x, T y)

  - {<<: *mask, name: eq, summary: All bits of the lanes where x == y., reference: 65535 * (x == y)}
  - {<<: *mask, name: ne, summary: All bits of the lanes where x != y., reference: 65535 * (x != y)}
  - {<<: *mask, name: lt, summary: All bits of the lanes where x < y., reference: 65535 * (x < y)}
  - {<<: *mask, name: le, summary: All bits of the lanes where x <= y., reference: 65535 * (x <= y)}
  - {<<: *mask, name: gt, summary: All bits of the lanes where x > y., reference: 65535 * (x > y)}
  - {<<: *mask, name: ge, summary: All bits of the lanes where x >= y., reference: 65535 * (x >= y)}
  - {<<: *mask, name: islessgreater, summary: All bits of the lanes where x < y or x > y., reference: 65535 * (x < y or x > y)}
  - {<<: *mask, name: equ, summary: All bits of the lanes where equ holds., reference: 65535 * (not (x < y or x > y))}
  - {<<: *mask, name: ltu, summary: All bits of the lanes where ltu holds., reference: 65535 * (not x >= y)}
  - {<<: *mask, name: leu, summary: All bits of the lanes where leu holds., reference: 65535 * (not x > y)}
  - {<<: *mask, name: gtu, summary: All bits of the lanes where gtu holds., reference: 65535 * (not x <= y)}
  - {<<: *mask, name: geu, summary: All bits of the lanes where geu holds., reference: 65535 * (not x < y)}
