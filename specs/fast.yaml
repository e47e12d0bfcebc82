format: 1
family: fast
summary: The hardware's approximations for f32, each with a bound on a stated range.
description: |
  These are one to three instructions on a GPU, and no compiler flag changes which. Outside its
  range a function may return anything but the listed special values; above all, subnormal
  arguments and results may be flushed to zero. The host has no such hardware, and gets the
  function without the suffix.

  The bounds follow from the errors that NVIDIA's PTX manual states for each instruction. AMD's
  instructions are other approximations, and a bound holds for them only once a run has shown it.
helpers: [fast/amd.c]

shared:
  - &fast {signature: T (T x), types: [f32], rounding: [fast]}
  - &instruction
    when: cuda
    native: true
    body: |
      asm("{{ {"exp2": "ex2", "log2": "lg2"}.get(name, name) }}.approx.ftz.f32 %0, %0;" : "+f"(x));
      return x;
  - &builtin
    when: hip
    native: true
    body: |
      return __builtin_amdgcn_{{ "rsq" if name == "rsqrt" else name }}f(x);
  - &in_turns
    when: hip
    native: true
    body: return __builtin_amdgcn_{{ name }}f(x * 0.15915494309189534f); /* it counts whole turns */
  - &host
    body: return gm_{{ name }}_f32({{ args }});
  - &exponential {x == -inf: 0, x == inf: inf, isnan(x): nan}
  - &logarithm
    domain: x >= min_normal
    ulp_floor: if(0.5 <= x <= 2, 1, 0)
    special: {x == 0: -inf, x == inf: inf, x <= -min_normal or isnan(x): nan}
  - &wave
    domain: abs(x) <= pi
    ulp_floor: 1
    max_ulp: 6
    notes: The error is absolute, at most 2^-20.5.

functions:
  - <<: *fast
    name: exp2
    summary: 2 to the power x.
    reference: exp2(x)
    domain: -126 <= x < 128
    special: *exponential
    max_ulp: 2.5
    implementations:
      - *instruction
      - {when: hip, native: true, body: return GM_IMPL_AMD_EXP2(x);}
      - *host

  - <<: *fast
    name: exp
    twin: __expf
    summary: e to the power x.
    notes: The argument is scaled in `f32`, so the error grows as 2 + 1.173 |x| ULP.
    reference: exp(x)
    domain: -87 <= x <= 88
    special: *exponential
    max_ulp: 106
    implementations:
      - {when: not host, native: true, body: return gm_exp2_f32_fast(x * 1.4426950408889634f);}
      - *host

  - <<: *fast
    name: exp10
    twin: __exp10f
    summary: 10 to the power x.
    notes: The argument is scaled in `f32`, so the error grows as 2 + 2.97 |x| ULP.
    reference: exp10(x)
    domain: -37 <= x <= 38
    special: *exponential
    max_ulp: 115
    implementations:
      - {when: not host, native: true, body: return gm_exp2_f32_fast(x * 3.3219280948873623f);}
      - *host

  - <<: [*logarithm, *fast]
    name: log2
    twin: __log2f
    summary: The logarithm to base 2.
    reference: log2(x)
    max_ulp: 2.5
    implementations:
      - *instruction
      - {when: hip, native: true, body: return GM_IMPL_AMD_LOG2(x);}
      - *host

  - <<: [*logarithm, *fast]
    name: log
    twin: __logf
    summary: The natural logarithm.
    reference: log(x)
    max_ulp: 3.5
    implementations:
      - {when: not host, native: true, body: return gm_log2_f32_fast(x) * 0.69314718055994531f;}
      - *host

  - <<: [*logarithm, *fast]
    name: log10
    twin: __log10f
    summary: The logarithm to base 10.
    reference: log10(x)
    max_ulp: 3.5
    implementations:
      - {when: not host, native: true, body: return gm_log2_f32_fast(x) * 0.30102999566398120f;}
      - *host

  - <<: *fast
    name: pow
    twin: __powf
    summary: x to the power y, for positive x.
    notes: This is `exp2(y * log2(x))`, so the error grows with `y` and with the result's exponent.
    signature: T (T x, T y)
    reference: pow(x, y)
    domain: min_normal <= x < inf and abs(y) <= 16 and abs(y * log2(x)) <= 16
    max_ulp: 58
    implementations:
      - {when: not host, native: true, body: return gm_exp2_f32_fast(y * gm_log2_f32_fast(x));}
      - *host

  - <<: [*wave, *fast]
    name: sin
    twin: __sinf
    summary: The sine.
    reference: sin(x)
    special: {not isfinite(x): nan}
    implementations: [*instruction, *in_turns, *host]

  - <<: [*wave, *fast]
    name: cos
    twin: __cosf
    summary: The cosine.
    reference: cos(x)
    special: {not isfinite(x): nan}
    implementations: [*instruction, *in_turns, *host]

  - <<: [*wave, *fast]
    name: sincos
    twin: __sincosf
    summary: The sine and the cosine at once.
    signature: void (T x, T *sine, T *cosine)
    reference: {sine: sin(x), cosine: cos(x)}
    special: {not isfinite(x): {sine: nan, cosine: nan}}
    implementations:
      - native: true
        body: |
          *sine = gm_sin_f32_fast(x);
          *cosine = gm_cos_f32_fast(x);

  - <<: *fast
    name: tan
    twin: __tanf
    summary: The tangent.
    notes: This is the quotient of the sine and the cosine, so its error grows toward the poles.
    reference: tan(x)
    domain: abs(x) <= 1.25
    ulp_floor: 1
    special: {not isfinite(x): nan}
    max_ulp: 42
    implementations:
      - when: not host
        native: true
        body: return gm_div_f32_fast(gm_sin_f32_fast(x), gm_cos_f32_fast(x));
      - *host

  - <<: *fast
    name: tanh
    twin: __tanhf
    summary: The hyperbolic tangent.
    notes: NVIDIA states a relative error of 2^-11. Other hardware gets the function without the suffix.
    reference: tanh(x)
    domain: abs(x) >= min_normal
    special: {x == 0: x, isinf(x): "copysign(1, x)", isnan(x): nan}
    max_ulp: 8192
    implementations:
      - when: tanh_approx
        native: true
        body: |
          asm("tanh.approx.f32 %0, %0;" : "+f"(x));
          return x;
      - *host

  - <<: *fast
    name: rcp
    summary: 1 / x.
    reference: 1 / x
    domain: min_normal <= abs(x) <= 0x1p126
    special: {x == 0 or not isfinite(x): 1 / x}
    max_ulp: 1.5
    implementations: [*instruction, *builtin, *host]

  - <<: *fast
    name: div
    summary: x / y.
    signature: T (T x, T y)
    reference: x / y
    domain: >-
      min_normal <= abs(x) and min_normal <= abs(y) <= 0x1p126 and 0x1p-125 <= abs(x / y) <= 0x1p127
    max_ulp: 2.5
    twin: __fdividef
    implementations:
      - {when: not host, native: true, body: return x * gm_rcp_f32_fast(y);}
      - *host

  - <<: *fast
    name: sqrt
    summary: The square root.
    reference: sqrt(x)
    domain: x >= min_normal
    special: {x == 0 or x == inf: x, x <= -min_normal or isnan(x): nan}
    max_ulp: 2
    implementations: [*instruction, *builtin, *host]

  - <<: *fast
    name: rsqrt
    summary: 1 / sqrt(x).
    reference: rsqrt(x)
    domain: x >= min_normal
    special: {x == 0 or x == inf: 1 / x, x <= -min_normal or isnan(x): nan}
    max_ulp: 2.5
    twin: rsqrtf
    implementations: [*instruction, *builtin, *host]
