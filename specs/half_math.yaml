format: 1
family: half_math
summary: The C math library for f16 and bf16, scalar and two-lane.
description: |
  Each function works in `f32` and rounds once more, so its error is half an ULP plus a trace of
  that of the `f32` function. The bits may differ between targets where a result is all but a tie.

  `sqrt`, `fma`, the functions that round to a whole number and those on bits are in `half`.

helpers: [half/rough.cu]

known_as:
  Eigen: {exp: pexp, expm1: pexpm1, log: plog, log1p: plog1p, rsqrt: prsqrt}

shared:
  - &scalars [f16, bf16]
  - &exact {types: [*scalars, f16x2, bf16x2], twin: ~}
  - &bounded {<<: *exact, max_ulp: 0.51}
  - &scalar {types: *scalars, twin: ~}
  - &lanewise
    types: [f16x2, bf16x2]
    body: |
      {% for i in (0, 1) %}
      gm_{{ T.element }} {{ ("lo", "hi")[i] }} = gm_{{ name }}_{{ T.element }}({{ each("gm_lane_%s(@, %d)" % (type, i)) }});
      {% endfor %}
      return gm_make_{{ type }}(lo, hi);
  - &through_f32
    body: return gm_{{ type }}_from_f32(gm_{{ name }}_f32({{ each("gm_f32_from_%s(@)" % type) }}));

functions:
  - like: [math.exp, math.exp2, math.exp10, math.log, math.log2, math.log10, math.rsqrt]
    <<: *bounded
    twin: |-
      {{ ("h", "h2")[T.lanes - 1] }}{{ name }}
    implementations:
      - when: cuda
        body: |
          {# A bf16 reaches the subnormals of f32, which the _fast functions flush. #}
          {% set fast = "gm_%s_%s" % (name, "f32_fast") if T.element == "f16" else "gm_impl_rough_" ~ name %}
          {% if T.lanes == 2 %}
          gm_float2 wide = gm_float2_from_{{ type }}(x);
          gm_float2 y = {{ "{%s(wide.x), %s(wide.y)}" % (fast, fast) }};
          return gm_{{ type }}_from_float2(y);
          {% else %}
          gm_float2 y = {{ "{%s(gm_f32_from_%s(x)), 0}" % (fast, type) }};
          return gm_lane_{{ type }}x2(gm_{{ type }}x2_from_float2(y), 0); /* quicker than converting one */
          {% endif %}
      - *lanewise
      - *through_f32

  - like:
      - [math.expm1, math.log1p, math.pow, math.cbrt, math.rcbrt, math.hypot]
      - [math.sin, math.cos, math.tan, math.sinpi, math.cospi]
      - [math.asin, math.acos, math.atan, math.atan2]
      - [math.sinh, math.cosh, math.tanh, math.asinh, math.acosh, math.atanh]
      - [math.erf, math.erfc, math.erfcx, math.erfinv, math.erfcinv, math.normcdf, math.tgamma]
    <<: *bounded
    implementations: [*lanewise, *through_f32]

  - like: math.lgamma
    <<: *bounded
    ulp_floor: ~
    notes: The bound holds near the negative zeros too, where the work is done in `f64`.
    implementations:
      - *lanewise
      - body: |
          float wide = gm_f32_from_{{ type }}(x);
          if (wide > -11 && wide < -2) return gm_{{ type }}_from_f64(gm_lgamma_f64(gm_f64_from_f32(wide)));
          return gm_{{ type }}_from_f32(gm_lgamma_f32(wide));

  - like: math.sincos
    <<: [*scalar, *bounded]
    implementations:
      - body: |
          float wide_sine, wide_cosine;
          gm_sincos_f32(gm_f32_from_{{ type }}(x), &wide_sine, &wide_cosine);
          *sine = gm_{{ type }}_from_f32(wide_sine);
          *cosine = gm_{{ type }}_from_f32(wide_cosine);

  - like: [math.fmod, math.remainder, math.fdim, math.logb]
    <<: *exact
    implementations: [*lanewise, *through_f32]

  - like: [math.lrint, math.llrint, math.lround, math.llround, math.ilogb]
    <<: *scalar
    implementations:
      - body: return gm_{{ name }}_f32(gm_f32_from_{{ type }}(x));

  - like: [math.ldexp, math.scalbn, math.scalbln]
    <<: *scalar
    implementations:
      - body: return gm_{{ type }}_from_f32(gm_{{ name }}_f32(gm_f32_from_{{ type }}(x), n));

  - like: math.frexp
    <<: *scalar
    implementations:
      - body: return gm_{{ type }}_from_f32(gm_frexp_f32(gm_f32_from_{{ type }}(x), exponent));

  - like: math.remquo
    <<: *scalar
    implementations:
      - body: return gm_{{ type }}_from_f32(gm_remquo_f32({{ each("gm_f32_from_%s(@)" % type) }}, quotient));

  - like: math.modf
    <<: *scalar
    implementations:
      - body: |
          float wide_whole;
          float fraction = gm_modf_f32(gm_f32_from_{{ type }}(x), &wide_whole);
          *whole = gm_{{ type }}_from_f32(wide_whole);
          return gm_{{ type }}_from_f32(fraction);

  - like: math.tanh
    types: [f16, bf16, f16x2, bf16x2]
    summary: The hardware's hyperbolic tangent, which has an absolute error.
    rounding: [fast]
    max_ulp: 1.5
    ulp_floor: 0.5
    twin: |-
      {{ ("h", "h2")[T.lanes - 1] }}tanh_approx
    implementations:
      - &tanh_instruction
        when: tanh_approx
        types: [f16, f16x2]
        native: true
        body: |
          gm_{{ T.raw }} bits = gm_bits_from_{{ type }}(x);
          asm("tanh.approx.{{ T.ptx }} %0, %0;" : "+{{ T.reg }}"(bits));
          return gm_{{ type }}_from_bits(bits);
      - {<<: *tanh_instruction, when: bf16_arith, types: [bf16, bf16x2]}
      - body: return gm_tanh_{{ type }}(x);
