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

shared:
  - &scalars [f16, bf16]
  - &pairs [f16x2, bf16x2]
  - &f16s [f16, f16x2]
  - &bf16s [bf16, bf16x2]
  - &all {types: [*scalars, *pairs], twin: ~}
  - &lanewise
    types: *pairs
    body: |
      {% for i in (0, 1) %}
      gm_{{ T.element }} {{ ("lo", "hi")[i] }} = gm_{{ name }}_{{ T.element }}{{ suffix }}({{ each("gm_lane_%s(@, %d)" % (type, i)) }});
      {% endfor %}
      return gm_make_{{ type }}(lo, hi);
  - &lanewise_test
    types: *pairs
    body: |
      {% for i in (0, 1) %}
      unsigned {{ ("lo", "hi")[i] }} = gm_{{ name }}_{{ T.element }}({{ each("gm_lane_%s(@, %d)" % (type, i)) }});
      {% endfor %}
      return lo | hi << 1;
  - &through_f32
    body: |
      return gm_{{ type }}_from_f32{{ suffix }}(gm_{{ name }}_f32{{ suffix }}({{ each("gm_f32_from_%s(@)" % type) }}));
  - &instruction
    native: true
    body: |
      {% set words = {"fmin": "min", "fmax": "max", "minimum": "min.NaN", "maximum": "max.NaN"} %}
      gm_{{ T.raw }} result;
      asm("{{ words.get(name, name ~ ".rn") }}.{{ T.ptx }} %0, {{ each("%#") }};" : "={{ T.reg }}"(result) : {{ each('"%s"(gm_bits_from_%s(@))' % (T.reg, type)) }});
      return gm_{{ type }}_from_bits(result);
  - &f16_instruction {<<: *instruction, when: cuda and f16_arith, types: *f16s, rounding: [rn]}
  - &amd_operator
    native: true
    rounding: [rn]
    body: |
      {% set symbol = {"add": "+", "sub": "-", "mul": "*"}[name] %}
      return gm_impl_from_amd_{{ type }}(gm_impl_to_amd_{{ type }}(x) {{ symbol }} gm_impl_to_amd_{{ type }}(y));
  # NVIDIA's own half functions rest on these two, and give the nearest result for every input.
  - &approximation
    when: cuda
    types: *scalars
    rounding: [rn]
    native: true
    body: |
      float wide = gm_f32_from_{{ type }}(x);
      asm("{{ name }}.approx{{ ".ftz" if type == "f16" }}.f32 %0, %0;" : "+f"(wide));
      return gm_{{ type }}_from_f32(wide);
  - &comparison
    native: true
    body: |
      {% set test = {"ne": "neu", "isunordered": "nan", "islessgreater": "ne"}.get(name, name) %}
      {% set operands = each('"%s"(gm_bits_from_%s(@))' % (T.reg, type)) %}
      unsigned result;
      {% if T.lanes == 1 %}
      asm("{ .reg .pred p; setp.{{ test }}.{{ T.ptx }} p, %1, %2; selp.u32 %0, 1, 0, p; }" : "=r"(result) : {{ operands }});
      {% else %}
      asm("{ .reg .pred p, q; setp.{{ test }}.{{ T.ptx }} p|q, %1, %2;"
          "  selp.u32 %0, 1, 0, p; @q or.b32 %0, %0, 2; }" : "=r"(result) : {{ operands }});
      {% endif %}
      return result;

functions:
  - like: bits.bits_from
    <<: *all
    twin: {f16: __half_as_ushort, bf16: __bfloat16_as_ushort, f16x2: ~, bf16x2: ~}
    implementations:
      - native: true
        body: |
          gm_{{ T.raw }} bits;
          GM_IMPL_MOVE(&bits, &x, sizeof bits);
          return bits;

  - like: bits.from_bits
    <<: *all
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
    types: *pairs
    model: bits/models.c:same_bits
    flag_proof: true
    twin: {f16x2: __halves2half2, bf16x2: __halves2bfloat162}
    implementations:
      - when: cuda
        native: true
        body: |
          gm_u32 bits;
          asm("mov.b32 %0, {{ '{%1, %2}' }};" : "=r"(bits) : {{ each('"h"(gm_bits_from_%s(@))' % T.element) }});
          return gm_{{ type }}_from_bits(bits);
      - native: true
        body: |
          gm_u32 upper = gm_bits_from_{{ T.element }}(hi);
          return gm_{{ type }}_from_bits(upper << 16 | gm_bits_from_{{ T.element }}(lo));

  - like: packets.lane
    types: *pairs
    implementations:
      - when: cuda
        native: true
        body: |
          gm_u16 lo, hi;
          asm("mov.b32 {{ '{%0, %1}' }}, %2;" : "=h"(lo), "=h"(hi) : "r"(gm_bits_from_{{ type }}(v)));
          return gm_{{ T.element }}_from_bits(i & 1 ? hi : lo);
      - native: true
        body: return gm_{{ T.element }}_from_bits((gm_u16)(gm_bits_from_{{ type }}(v) >> 16 * (i & 1)));

  - like: [rounded.add, rounded.sub, rounded.mul]
    <<: *all
    twin: &arithmetic_twin |-
      {{ "__h%s%s_rn" % (name, "2" * (T.lanes - 1)) if mode == "rn" }}
    implementations:
      - *f16_instruction
      - {<<: *instruction, when: bf16_arith, types: *bf16s, rounding: [rn]}
      - when: bf16_fma
        types: *bf16s
        rounding: [rn]
        native: true
        body: |
          {% set bits = {"add": "3F80", "sub": "BF80", "mul": "8000"}[name] %}
          T constant = gm_{{ type }}_from_bits(0x{{ bits * T.lanes }}u); /* {{ {"add": 1, "sub": -1, "mul": "-0"}[name] }} */
          return gm_fma_{{ type }}({{ "x, y, constant" if name == "mul" else "y, constant, x" }});
      - {<<: *amd_operator, when: hip, types: [f16]}
      - {<<: *amd_operator, when: amd_packed, types: [f16x2]}
      - *lanewise
      - *through_f32

  - like: rounded.fma
    <<: *all
    twin: |-
      {{ "__hfma" ~ "2" * (T.lanes - 1) if mode == "rn" }}
    implementations:
      - *f16_instruction
      - {<<: *instruction, when: bf16_fma, types: *bf16s, rounding: [rn]}
      - when: hip
        types: [f16]
        rounding: [rn]
        native: true
        body: return gm_impl_from_amd_f16(__builtin_fmaf16({{ each("gm_impl_to_amd_f16(@)") }}));
      - when: amd_packed
        types: [f16x2]
        rounding: [rn]
        native: true
        body: return gm_impl_from_amd_f16x2(__ocml_fma_2f16({{ each("gm_impl_to_amd_f16x2(@)") }}));
      - *lanewise
      - rounding: [rn]
        body: |
          return gm_{{ type }}_from_f32(gm_soft_fma_to_odd({{ each("gm_f32_from_%s(@)" % type) }}));
      - *through_f32

  - like: rounded.div
    <<: *all
    twin: |-
      {{ ("__hdiv", "__h2div")[T.lanes - 1] if mode == "rn" }}
    implementations:
      - *lanewise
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
          asm("div.full.f32 %0, %1, %2;" : "=f"(quotient) : {{ each('"f"(gm_f32_from_bf16(@))') }});
          return gm_bf16_from_f32(quotient);
      - *through_f32

  - like: [rounded.rcp, rounded.sqrt]
    <<: *all
    twin: |-
      {{ ("h", "h2")[T.lanes - 1] ~ name if mode == "rn" }}
    implementations:
      - <<: *approximation
        types: [bf16x2]
        body: |
          gm_float2 wide = gm_float2_from_bf16x2(x);
          asm("{{ name }}.approx.f32 %0, %0; {{ name }}.approx.f32 %1, %1;" : "+f"(wide.x), "+f"(wide.y));
          return gm_bf16x2_from_float2(wide);
      - *lanewise
      - *approximation
      - *through_f32

  - like: bits.nan
    types: *scalars
    implementations:
      - body: return gm_{{ type }}_from_bits({{ T.nan_bits }});

  - like: bits.neg
    <<: *all
    implementations:
      - body: return gm_{{ type }}_from_bits(gm_bits_from_{{ type }}(x) ^ 0x{{ "8000" * T.lanes }}u);

  - like: bits.abs
    <<: *all
    implementations:
      - body: return gm_{{ type }}_from_bits(gm_bits_from_{{ type }}(x) & 0x{{ "7FFF" * T.lanes }}u);

  - like: bits.copysign
    <<: *all
    implementations:
      - body: |
          unsigned sign = gm_bits_from_{{ type }}(y) & 0x{{ "8000" * T.lanes }}u;
          return gm_{{ type }}_from_bits((gm_{{ T.raw }})((gm_bits_from_{{ type }}(x) & 0x{{ "7FFF" * T.lanes }}u) | sign));

  - like: bits.signbit
    <<: *all
    implementations:
      - *lanewise_test
      - body: return gm_bits_from_{{ type }}(x) >= 0x8000;

  - like: bits.isnan
    <<: *all
    twin: {f16: __hisnan, bf16: __hisnan, f16x2: ~, bf16x2: ~}
    implementations:
      - &self_unordered
        when: cuda and f16_arith
        types: *f16s
        native: true
        body: return gm_isunordered_{{ type }}(x, x);
      - {<<: *self_unordered, when: bf16_arith, types: *bf16s}
      - {when: cuda, types: *scalars, body: "return gm_isnan_f32(gm_f32_from_{{ type }}(x));"}
      - *lanewise_test
      - body: return (gm_bits_from_{{ type }}(x) & 0x7FFF) > {{ T.inf_bits }};

  - like: [bits.isinf, bits.isfinite]
    <<: *all
    implementations:
      - *lanewise_test
      - body: return (gm_bits_from_{{ type }}(x) & 0x7FFF) {{ "==" if name == "isinf" else "<" }} {{ T.inf_bits }};

  - like: bits.isnormal
    <<: *all
    implementations:
      - *lanewise_test
      - body: return (gm_bits_from_{{ type }}(x) & 0x7FFF) >= {{ T.normal_bits }} && gm_isfinite_{{ type }}(x);

  - like: bits.fpclassify
    types: *scalars
    implementations:
      - body: |
          if (!gm_isfinite_{{ type }}(x)) return gm_isnan_{{ type }}(x) ? GM_FP_NAN : GM_FP_INFINITE;
          if (gm_isnormal_{{ type }}(x)) return GM_FP_NORMAL;
          return gm_bits_from_{{ type }}(x) & 0x7FFF ? GM_FP_SUBNORMAL : GM_FP_ZERO;

  - like: [bits.lt, bits.le, bits.gt, bits.ge, bits.eq, bits.ne, bits.isunordered, bits.islessgreater]
    <<: *all
    flag_proof: false
    twin: |-
      {{ "__h" ~ name.replace("ne", "neu") if name | length == 2 and T.lanes == 1 }}
    implementations:
      - {<<: *comparison, when: cuda and f16_arith, types: *f16s}
      - {<<: *comparison, when: bf16_arith, types: *bf16s}
      - *lanewise_test
      - body: return gm_{{ name }}_f32({{ each("gm_f32_from_%s(@)" % type) }});

  - like: [bits.isless, bits.islessequal, bits.isgreater, bits.isgreaterequal]
    types: *scalars

  - like: [bits.fmin, bits.fmax, bits.minimum, bits.maximum]
    <<: *all
    twin: |-
      __h{{ "min" if "min" in name else "max" }}{{ "2" * (T.lanes - 1) }}{{ "_nan" if "mum" in name }}
    implementations:
      - {<<: *instruction, when: sm >= 80}
      - *lanewise
      - *through_f32

  - like: bits.nextafter
    types: *scalars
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
    <<: *all
    twin: |-
      {{ ("h", "h2")[T.lanes - 1] }}{{ name }}
    implementations:
      - *lanewise
      - &to_whole
        when: cuda
        types: [f16]
        native: true
        body: |
          {% set direction = {"floor": "rmi", "ceil": "rpi", "trunc": "rzi", "rint": "rni"}[name] %}
          gm_u16 bits = gm_bits_from_{{ type }}(x);
          asm("cvt.{{ direction }}.{{ type }}.{{ type }} %0, %0;" : "+h"(bits));
          return gm_{{ type }}_from_bits(bits);
      - {<<: *to_whole, when: bf16_arith, types: [bf16]}
      - *through_f32

  - like: [math.round, math.nearbyint]
    <<: *all
    implementations: [*lanewise, *through_f32]
