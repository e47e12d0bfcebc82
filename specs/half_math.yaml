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

functions:
  - like: [math.exp, math.exp2, math.exp10, math.log, math.log2, math.log10, math.rsqrt]
    types: [f16, bf16, f16x2, bf16x2]
    max_ulp: 0.51
    twin: {f16: "h{{ name }}", bf16: "h{{ name }}", f16x2: "h2{{ name }}", bf16x2: "h2{{ name }}"}
    implementations:
      - when: cuda
        types: [f16]
        body: |
          gm_float2 y = {gm_{{ name }}_f32_fast(gm_f32_from_f16(x)), 0};
          return gm_lane_f16x2(gm_f16x2_from_float2(y), 0); /* quicker than converting one */
      - when: cuda
        types: [f16x2]
        body: |
          gm_float2 wide = gm_float2_from_f16x2(x);
          gm_float2 y = {gm_{{ name }}_f32_fast(wide.x), gm_{{ name }}_f32_fast(wide.y)};
          return gm_f16x2_from_float2(y);
      # A bf16 reaches the subnormals of f32, which the _fast functions flush.
      - when: cuda
        types: [bf16]
        body: |
          gm_float2 y = {gm_impl_rough_{{ name }}(gm_f32_from_bf16(x)), 0};
          return gm_lane_bf16x2(gm_bf16x2_from_float2(y), 0); /* quicker than converting one */
      - when: cuda
        types: [bf16x2]
        body: |
          gm_float2 wide = gm_float2_from_bf16x2(x);
          gm_float2 y = {gm_impl_rough_{{ name }}(wide.x), gm_impl_rough_{{ name }}(wide.y)};
          return gm_bf16x2_from_float2(y);
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_{{ name }}_{{ T.element }}(gm_lane_{{ type }}(x, 0));
          gm_{{ T.element }} hi = gm_{{ name }}_{{ T.element }}(gm_lane_{{ type }}(x, 1));
          return gm_make_{{ type }}(lo, hi);
      - body: return gm_{{ type }}_from_f32(gm_{{ name }}_f32(gm_f32_from_{{ type }}(x)));

  - like:
      - [math.expm1, math.log1p, math.pow, math.cbrt, math.rcbrt, math.hypot]
      - [math.sin, math.cos, math.tan, math.sinpi, math.cospi]
      - [math.asin, math.acos, math.atan, math.atan2]
      - [math.sinh, math.cosh, math.tanh, math.asinh, math.acosh, math.atanh]
      - [math.erf, math.erfc, math.erfcx, math.erfinv, math.erfcinv, math.normcdf, math.tgamma]
    types: [f16, bf16, f16x2, bf16x2]
    max_ulp: 0.51
    twin: ~
    implementations:
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_{{ name }}_{{ T.element }}(
              {{- each("gm_lane_%s(@, 0)" % type) }});
          gm_{{ T.element }} hi = gm_{{ name }}_{{ T.element }}(
              {{- each("gm_lane_%s(@, 1)" % type) }});
          return gm_make_{{ type }}(lo, hi);
      - body: |
          return gm_{{ type }}_from_f32(gm_{{ name }}_f32({{ each("gm_f32_from_%s(@)" % type) }}));

  - like: math.lgamma
    types: [f16, bf16, f16x2, bf16x2]
    max_ulp: 0.51
    ulp_floor: ~
    twin: ~
    notes: The bound holds near the negative zeros too, where the work is done in `f64`.
    implementations:
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_lgamma_{{ T.element }}(gm_lane_{{ type }}(x, 0));
          gm_{{ T.element }} hi = gm_lgamma_{{ T.element }}(gm_lane_{{ type }}(x, 1));
          return gm_make_{{ type }}(lo, hi);
      - body: |
          float wide = gm_f32_from_{{ type }}(x);
          if (wide > -11 && wide < -2) return gm_{{ type }}_from_f64(gm_lgamma_f64(gm_f64_from_f32(wide)));
          return gm_{{ type }}_from_f32(gm_lgamma_f32(wide));

  - like: math.sincos
    types: [f16, bf16]
    max_ulp: 0.51
    twin: ~
    implementations:
      - body: |
          float wide_sine, wide_cosine;
          gm_sincos_f32(gm_f32_from_{{ type }}(x), &wide_sine, &wide_cosine);
          *sine = gm_{{ type }}_from_f32(wide_sine);
          *cosine = gm_{{ type }}_from_f32(wide_cosine);

  - like: [math.fmod, math.remainder, math.fdim, math.logb]
    types: [f16, bf16, f16x2, bf16x2]
    twin: ~
    implementations:
      - types: [f16x2, bf16x2]
        body: |
          gm_{{ T.element }} lo = gm_{{ name }}_{{ T.element }}(
              {{- each("gm_lane_%s(@, 0)" % type) }});
          gm_{{ T.element }} hi = gm_{{ name }}_{{ T.element }}(
              {{- each("gm_lane_%s(@, 1)" % type) }});
          return gm_make_{{ type }}(lo, hi);
      - body: |
          return gm_{{ type }}_from_f32(gm_{{ name }}_f32({{ each("gm_f32_from_%s(@)" % type) }}));

  - like: [math.lrint, math.llrint, math.lround, math.llround, math.ilogb]
    types: [f16, bf16]
    twin: ~
    implementations:
      - body: return gm_{{ name }}_f32(gm_f32_from_{{ type }}(x));

  - like: [math.ldexp, math.scalbn, math.scalbln]
    types: [f16, bf16]
    twin: ~
    implementations:
      - body: return gm_{{ type }}_from_f32(gm_{{ name }}_f32(gm_f32_from_{{ type }}(x), n));

  - like: math.frexp
    types: [f16, bf16]
    twin: ~
    implementations:
      - body: return gm_{{ type }}_from_f32(gm_frexp_f32(gm_f32_from_{{ type }}(x), exponent));

  - like: math.remquo
    types: [f16, bf16]
    twin: ~
    implementations:
      - body: |
          return gm_{{ type }}_from_f32(gm_remquo_f32({{ each("gm_f32_from_%s(@)" % type) }}, quotient));

  - like: math.modf
    types: [f16, bf16]
    twin: ~
    implementations:
      - body: |
          float wide_whole;
          float fraction = gm_modf_f32(gm_f32_from_{{ type }}(x), &wide_whole);
          *whole = gm_{{ type }}_from_f32(wide_whole);
          return gm_{{ type }}_from_f32(fraction);

  - like: math.tanh
    summary: The hardware's hyperbolic tangent, which has an absolute error.
    types: [f16, bf16, f16x2, bf16x2]
    rounding: [fast]
    max_ulp: 1.5
    ulp_floor: 0.5
    twin: {f16: htanh_approx, bf16: htanh_approx, f16x2: h2tanh_approx, bf16x2: h2tanh_approx}
    implementations:
      - when: tanh_approx
        types: [f16, f16x2]
        native: true
        body: |
          gm_{{ T.raw }} bits = gm_bits_from_{{ type }}(x);
          asm("tanh.approx.{{ T.ptx }} %0, %0;" : "+{{ T.reg }}"(bits));
          return gm_{{ type }}_from_bits(bits);
      - when: bf16_arith
        types: [bf16, bf16x2]
        native: true
        body: |
          gm_{{ T.raw }} bits = gm_bits_from_{{ type }}(x);
          asm("tanh.approx.{{ T.ptx }} %0, %0;" : "+{{ T.reg }}"(bits));
          return gm_{{ type }}_from_bits(bits);
      - body: return gm_tanh_{{ type }}(x);

  - like: math.floor_mod
    types: [f16, bf16]
    implementations:
      - body: return gm_{{ type }}_from_f32(gm_floor_mod_f32(gm_f32_from_{{ type }}(x), gm_f32_from_{{ type }}(y)));

  - like: math.floor_div
    types: [f16, bf16]
    reference: if(isinf(y) and x * y < 0, -1, floor(x / y))
    notes: ~
    implementations:
      - body: return gm_{{ type }}_from_f32(gm_floor_div_f32(gm_f32_from_{{ type }}(x), gm_f32_from_{{ type }}(y)));

  - like: math.logaddexp
    types: [f16, bf16]
    max_ulp: 0.51
    rivals: ~
    implementations:
      - body: return gm_{{ type }}_from_f32(gm_logaddexp_f32(gm_f32_from_{{ type }}(x), gm_f32_from_{{ type }}(y)));
