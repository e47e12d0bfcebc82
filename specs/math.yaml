format: 1
family: math
summary: The C math library for f32 and f64, and what the GPU vendors add to it.
description: |
  Each function calls the vendor's: CUDA's device library, AMD's OCML, or the host's C library. So
  the bits differ between targets. A bound is the largest that the three document, plus the half
  ULP by which their reference is itself rounded, and the verifier holds every target to it.

  `fabs`, `copysign`, `fmin`, `fmax`, `nextafter`, `nan`, the comparisons and the classification
  macros are in the family `bits`, and `sqrt` and `fma` in `rounded`. No function sets `errno` on a
  GPU. The correctly rounded forms are in `correct`. `nexttoward` is left out, since devices have no `long double`.
helpers: [math/libdevice.c, math/host.c, math/widen.c]

constants:
  GM_FP_ILOGB0: {value: (-2147483647 - 1), summary: What ilogb gives for a zero.}
  GM_FP_ILOGBNAN: {value: (-2147483647 - 1), summary: What ilogb gives for a NaN.}

shared:
  - &unary {signature: T (T x), types: [f32, f64], twin: "{{ name }}{{ T.suffix }}"}
  - &binary {<<: *unary, signature: "T (T x, T y)"}
  - &widened
    when: f32_flush
    types: [f32]
    body: |
      {% set wide = "gm_%s_f64" % name if name in ("expm1", "log1p", "sinpi", "cospi", "remquo", "ilogb") else name %}
      {% set call %}{{ wide }}({% for a in args.split(", ") %}{{ ("gm_impl_widen(%s)" if a in "xy" else "%s") % a }}{{ ", " if not loop.last }}{% endfor %}){% endset %}
      return {{ call if name == "ilogb" else "gm_impl_narrow(%s)" % call }};
  - &vendor
    when: cuda or hip
    native: true
    body: return {{ name }}{{ T.suffix }}({{ args }});
  - &libm
    native: true
    body: return GM_IMPL_LIBM({{ name }}{{ T.suffix }})({{ args }});
  - &standard [*widened, *vendor, *libm]
  # For a function that fast math would swap for an approximation.
  - &libdevice
    when: cuda
    types: [f32]
    native: true
    body: return GM_IMPL_LIBDEVICE({{ name }}f)({{ args }});
  - &ocml
    when: hip
    native: true
    body: return __ocml_{{ name }}_{{ type }}({{ args }});
  - &unswapped [*widened, *libdevice, *ocml, *vendor, *libm]
  # For a function that C11 lacks.
  - &ours
    body: return (T)gm_soft_{{ name }}((double)x);
  - &extension [*widened, *vendor, *ours]
  # AMD's version of these gives +0 for -0.
  - &odd_at_zero
    - *widened
    - when: hip
      native: true
      body: return gm_copysign_{{ type }}({{ name }}{{ T.suffix }}(x), x);
    - *standard
  # A C library's version of these may be inlined under fast math, and lose the sign of a zero.
  - &whole
    - *widened
    - *vendor
    - native: true
      body: |
        if (!gm_isfinite_{{ type }}(x)) return x;
        return gm_copysign_{{ type }}(GM_IMPL_LIBM({{ name }}{{ T.suffix }})(x), x);
  - &nan_to_zero {twin: "isnan(x) ? 0 : {{ twin }}"}
  - &to_long
    - when: nvcc or nvrtc
      types: [f64]
      native: true
      body: "return isnan(x) ? 0 : {{ name }}(x);"
    - body: |
        {% set whole = "gm_round_%s(x)" % type if "round" in name else "x" %}
        {% if name.startswith("ll") %}
        return gm_i64_from_{{ type }}_rn({{ whole }});
        {% else %}
        gm_i64 whole = gm_i64_from_{{ type }}_rn({{ whole }});
        return sizeof(long) == sizeof whole ? (long)whole : gm_i32_from_i64(whole);
        {% endif %}

functions:
  - <<: *unary
    name: exp
    summary: e to the power x.
    reference: exp(x)
    special: {x == 0: 1, x == -inf: 0, x == inf: inf}
    max_ulp: {f32: 2.5, f64: 1.5}
    implementations: *unswapped

  - <<: *unary
    name: exp2
    summary: 2 to the power x.
    reference: exp2(x)
    special: {x == 0: 1, x == -inf: 0, x == inf: inf}
    max_ulp: {f32: 2.5, f64: 1.5}
    implementations: *standard

  - <<: *unary
    name: exp10
    summary: 10 to the power x.
    reference: exp10(x)
    special: {x == 0: 1, x == -inf: 0, x == inf: inf}
    max_ulp: 2.5
    implementations: [*widened, *libdevice, *ocml, *vendor, *ours]

  - <<: *unary
    name: expm1
    summary: exp(x) - 1, accurate near 0.
    reference: expm1(x)
    special: {x == 0: x, x == -inf: -1, x == inf: inf}
    max_ulp: {f32: 1.5, f64: 2.5}
    implementations: *odd_at_zero

  - <<: *unary
    name: log
    summary: The natural logarithm.
    reference: log(x)
    special: {x == 1: 0, x == 0: -inf, x < 0: nan, x == inf: inf}
    max_ulp: {f32: 2.5, f64: 1.5}
    implementations: *unswapped

  - <<: *unary
    name: log2
    summary: The logarithm to base 2.
    reference: log2(x)
    special: {x == 1: 0, x == 0: -inf, x < 0: nan, x == inf: inf}
    max_ulp: {f32: 1.5, f64: 2.5}
    implementations: *unswapped

  - <<: *unary
    name: log10
    summary: The logarithm to base 10.
    reference: log10(x)
    special: {x == 1: 0, x == 0: -inf, x < 0: nan, x == inf: inf}
    max_ulp: 2.5
    implementations: *unswapped

  - <<: *unary
    name: log1p
    summary: log(1 + x), accurate near 0.
    reference: log1p(x)
    special: {x == 0: x, x == -1: -inf, x < -1: nan, x == inf: inf}
    max_ulp: 1.5
    implementations: *odd_at_zero

  - <<: *binary
    name: pow
    summary: x to the power y.
    reference: pow(x, y)
    special:
      y == 0 or x == 1: 1
      x == -1 and isinf(y): 1
      -inf < x < 0 and isfinite(y) and y != trunc(y): nan
    max_ulp: {f32: 4.5, f64: 2.5}
    implementations:
      - *widened
      - *libdevice
      - *ocml
      - *vendor
      - native: true
        body: |
          /* The C library makes an exception of signalling NaNs, and the GPUs do not. */
          if (!gm_impl_size_{{ type }}(y) || gm_eq_{{ type }}(x, 1)) return 1;
          return GM_IMPL_LIBM(pow{{ T.suffix }})(x, y);

  - <<: *unary
    name: cbrt
    summary: The cube root.
    reference: cbrt(x)
    special: {x == 0 or isinf(x): x}
    max_ulp: 2.5
    implementations: *extension

  - <<: *unary
    name: rcbrt
    summary: 1 / cbrt(x).
    reference: 1 / cbrt(x)
    special: {x == 0 or isinf(x): 1 / x}
    max_ulp: 2.5
    implementations: *extension

  - <<: *unary
    name: rsqrt
    summary: 1 / sqrt(x).
    reference: rsqrt(x)
    special: {x == 0 or x == inf: 1 / x, x < 0: nan}
    max_ulp: 2.5
    implementations: *extension

  - <<: *binary
    name: hypot
    summary: sqrt(x * x + y * y), without overflow or underflow on the way.
    reference: hypot(x, y)
    special: {isinf(x) or isinf(y): inf}
    max_ulp: {f32: 3.5, f64: 2.5}
    implementations:
      - *widened
      - *vendor
      - native: true
        body: |
          /* The C library makes an exception of signalling NaNs, and the GPUs do not. */
          if (gm_isinf_{{ type }}(x) || gm_isinf_{{ type }}(y)) return gm_abs_{{ type }}(gm_isinf_{{ type }}(x) ? x : y);
          return GM_IMPL_LIBM(hypot{{ T.suffix }})(x, y);

  - <<: *unary
    name: sin
    summary: The sine.
    reference: sin(x)
    special: {x == 0: x, isinf(x): nan}
    max_ulp: 2.5
    implementations: *unswapped

  - <<: *unary
    name: cos
    summary: The cosine.
    reference: cos(x)
    special: {x == 0: 1, isinf(x): nan}
    max_ulp: 2.5
    implementations: *unswapped

  - <<: *unary
    name: tan
    summary: The tangent.
    reference: tan(x)
    special: {x == 0: x, isinf(x): nan}
    max_ulp: {f32: 4.5, f64: 2.5}
    implementations: *unswapped

  - <<: *unary
    name: sincos
    summary: The sine and the cosine at once.
    signature: void (T x, T *sine, T *cosine)
    reference: {sine: sin(x), cosine: cos(x)}
    special: {x == 0: {sine: x, cosine: 1}, isinf(x): {sine: nan, cosine: nan}}
    max_ulp: 2.5
    implementations:
      - when: cuda
        native: true
        body: |
          {{ "GM_IMPL_LIBDEVICE(sincosf)" if type == "f32" else "sincos" }}(x, sine, cosine);
      - when: hip
        types: [f64]
        native: true
        body: sincos(x, sine, cosine);
      - when: hip and not f32_flush
        types: [f32]
        native: true
        body: |
          #if defined(__CLANG_GPU_APPROX_TRANSCENDENTALS__) || defined(__CLANG_CUDA_APPROX_TRANSCENDENTALS__)
          *sine = gm_sin_f32(x); /* clang may swap sincosf for the hardware's approximation */
          *cosine = gm_cos_f32(x);
          #else
          sincosf(x, sine, cosine);
          #endif
      - native: true
        body: |
          *sine = gm_sin_{{ type }}(x);
          *cosine = gm_cos_{{ type }}(x);

  - <<: *unary
    name: sinpi
    summary: sin(pi * x), with no rounding of the argument.
    reference: sinpi(x)
    special:
      isinf(x): nan
      x == trunc(x): copysign(0, x)
    max_ulp: 4.5
    implementations:
      - *widened
      - when: hip
        native: true
        body: |
          /* AMD's zeros alternate in sign. */
          T y = sinpi{{ T.suffix }}(x);
          return gm_copysign_{{ type }}(y, y == 0 ? x : y);
      - *extension

  - <<: *unary
    name: cospi
    summary: cos(pi * x), with no rounding of the argument.
    reference: cospi(x)
    special: {isinf(x): nan, abs(x - trunc(x)) == 0.5: 0}
    max_ulp: 4.5
    implementations:
      - when: hip
        native: true
        body: |
          /* AMD's zeros alternate in sign. */
          T y = cospi{{ T.suffix }}(x);
          return gm_copysign_{{ type }}(y, y == 0 ? 1 : y);
      - *extension

  - <<: *unary
    name: asin
    summary: The arcsine.
    reference: asin(x)
    special: {x == 0: x, abs(x) > 1: nan}
    max_ulp: 2.5
    implementations: *standard

  - <<: *unary
    name: acos
    summary: The arccosine.
    reference: acos(x)
    special: {x == 1: 0, abs(x) > 1: nan}
    max_ulp: 2.5
    implementations: *standard

  - <<: *unary
    name: atan
    summary: The arctangent.
    reference: atan(x)
    special: {x == 0: x}
    max_ulp: 2.5
    implementations: *standard

  - <<: *binary
    name: atan2
    summary: The angle of the point (x, y), from -pi to pi.
    signature: T (T y, T x)
    reference: atan2(y, x)
    special: {y == 0 and x > 0: y}
    max_ulp: {f32: 3.5, f64: 2.5}
    implementations: *standard

  - <<: *unary
    name: sinh
    summary: The hyperbolic sine.
    reference: sinh(x)
    special: {x == 0 or isinf(x): x}
    max_ulp: {f32: 3.5, f64: 2.5}
    implementations: *standard

  - <<: *unary
    name: cosh
    summary: The hyperbolic cosine.
    reference: cosh(x)
    special: {x == 0: 1, isinf(x): inf}
    max_ulp: 2.5
    implementations: *standard

  - <<: *unary
    name: tanh
    summary: The hyperbolic tangent.
    reference: tanh(x)
    special:
      x == 0: x
      isinf(x): copysign(1, x)
    max_ulp: 2.5
    implementations: *unswapped

  - <<: *unary
    name: asinh
    summary: The inverse hyperbolic sine.
    reference: asinh(x)
    special: {x == 0 or isinf(x): x}
    max_ulp: 3.5
    implementations: *standard

  - <<: *unary
    name: acosh
    summary: The inverse hyperbolic cosine.
    reference: acosh(x)
    special: {x == 1: 0, x < 1: nan, x == inf: inf}
    max_ulp: {f32: 4.5, f64: 3.5}
    implementations: *standard

  - <<: *unary
    name: atanh
    summary: The inverse hyperbolic tangent.
    reference: atanh(x)
    special: {x == 0: x, abs(x) == 1: x * inf, abs(x) > 1: nan}
    max_ulp: {f32: 3.5, f64: 2.5}
    implementations: *standard

  - <<: *unary
    name: erf
    summary: The error function.
    reference: erf(x)
    special:
      x == 0: x
      isinf(x): copysign(1, x)
    max_ulp: 4.5
    implementations: *standard

  - <<: *unary
    name: erfc
    summary: 1 - erf(x), accurate for large x.
    reference: erfc(x)
    special: {x == -inf: 2, x == inf: 0}
    max_ulp: {f32: 4.5, f64: 5.5}
    implementations: *standard

  - <<: *unary
    name: erfcx
    summary: exp(x * x) * erfc(x), which does not underflow.
    reference: erfcx(x)
    special: {x == -inf: inf, x == inf: 0}
    max_ulp: 6.5
    implementations: *extension

  - <<: *unary
    name: erfinv
    summary: The inverse of erf.
    reference: erfinv(x)
    special: {x == 0: x, abs(x) == 1: x * inf, abs(x) > 1: nan}
    max_ulp: {f32: 3.5, f64: 8.5}
    implementations: *extension

  - <<: *unary
    name: erfcinv
    summary: The inverse of erfc.
    reference: erfcinv(x)
    special: {x == 0: inf, x == 2: -inf, x < 0 or x > 2: nan}
    max_ulp: {f32: 7.5, f64: 8.5}
    implementations: *extension

  - <<: *unary
    name: normcdf
    summary: The standard normal distribution function.
    reference: erfc(-x / sqrt(2)) / 2
    special: {x == -inf: 0, x == inf: 1}
    max_ulp: 16.5
    implementations: *extension

  - <<: *unary
    name: tgamma
    summary: The gamma function.
    reference: tgamma(x)
    special: {x == 0: 1 / x, x < 0 and x == trunc(x): nan, x == inf: inf}
    max_ulp: {f32: 8.5, f64: 10.5}
    implementations:
      - when: hip
        types: [f32]
        body: |
          /* AMD's tgammaf passes the bound near -2.5, and gives 0 from -35 on. */
          return gm_impl_narrow(tgamma(gm_impl_widen(x)));
      - *standard

  - <<: *unary
    name: lgamma
    summary: log(abs(tgamma(x))).
    notes: |
      This function has two zeros between each pair of integers below -2, and near them the vendors'
      relative error has no bound. From -10.001 to -2.264 in `f32`, and from -23.0001 to -2.2637 in
      `f64`, the bound is therefore absolute: it counts ULPs of 16 and of 64, the size of the terms
      that cancel there. These ranges are CUDA's. On the host, the C library may write `signgam`.
    ulp_floor:
      f32: if(-10.001 < x < -2.264, 16, 0)
      f64: if(-23.0001 < x < -2.2637, 64, 0)
    reference: lgamma(x)
    special: {x == 1 or x == 2: 0, isinf(x) or (x <= 0 and x == trunc(x)): inf}
    max_ulp: {f32: 7.5, f64: 4.5}
    implementations: *standard

  - <<: *unary
    name: floor
    summary: The largest whole number that is not above x.
    reference: floor(x)
    special: {x == 0 or isinf(x): x}
    implementations: *whole

  - <<: *unary
    name: ceil
    summary: The smallest whole number that is not below x.
    reference: ceil(x)
    special: {x == 0 or isinf(x): x}
    implementations: *whole

  - <<: *unary
    name: trunc
    summary: x rounded toward zero to a whole number.
    reference: trunc(x)
    special: {x == 0 or isinf(x): x}
    implementations: *whole

  - <<: *unary
    name: round
    summary: The nearest whole number, with ties away from zero.
    reference: round(x)
    special: {x == 0 or isinf(x): x}
    implementations: *whole

  - <<: *unary
    name: rint
    summary: The nearest whole number, with ties to even.
    reference: rint(x)
    special: {x == 0 or isinf(x): x}
    implementations: *whole

  - <<: *unary
    name: nearbyint
    summary: The same as rint.
    reference: rint(x)
    special: {x == 0 or isinf(x): x}
    implementations: *whole

  - <<: *unary
    name: lrint
    summary: rint(x) as a long. It saturates, and a NaN gives 0.
    signature: long (T x)
    reference: rint(x)
    special: {isnan(x): 0}
    rivals: *nan_to_zero
    implementations: *to_long

  - <<: *unary
    name: llrint
    summary: rint(x) as a long long. It saturates, and a NaN gives 0.
    signature: llong (T x)
    reference: rint(x)
    special: {isnan(x): 0}
    rivals: *nan_to_zero
    implementations: *to_long

  - <<: *unary
    name: lround
    summary: round(x) as a long. It saturates, and a NaN gives 0.
    signature: long (T x)
    reference: round(x)
    special: {isnan(x): 0}
    rivals: *nan_to_zero
    implementations: *to_long

  - <<: *unary
    name: llround
    summary: round(x) as a long long. It saturates, and a NaN gives 0.
    signature: llong (T x)
    reference: round(x)
    special: {isnan(x): 0}
    rivals: *nan_to_zero
    implementations: *to_long

  - <<: *binary
    name: fmod
    summary: x - n * y, where n is x / y rounded toward zero.
    reference: fmod(x, y)
    special: {isinf(x) or y == 0: nan, isfinite(x) and isinf(y): x}
    implementations: *standard

  - <<: *binary
    name: remainder
    summary: x - n * y, where n is x / y rounded to nearest, ties to even.
    reference: remainder(x, y)
    special: {isinf(x) or y == 0: nan, isfinite(x) and isinf(y): x}
    implementations: *standard

  - <<: *binary
    name: remquo
    summary: The remainder, and the sign and the low three bits of its quotient n.
    signature: T (T x, T y, int *quotient)
    reference:
      return: remainder(x, y)
      quotient: remquo(x, y)
    special: {isinf(x) or y == 0: {return: nan, quotient: 0}}
    rivals: # CUDA's quotient has more bits, and is anything beside a NaN
      twin: "[&] { {{ T }} rest = {{ twin }}; *quotient = isnan(rest) ? 0 : *quotient % 8; return rest; }()"
    implementations:
      - *widened
      - when: cuda or hip
        native: true
        body: |
          int low = 0;
          T rest = remquo{{ T.suffix }}(x, y, &low);
          *quotient = gm_isnan_{{ type }}(rest) ? 0 : low % 8;
          return rest;
      - native: true
        body: |
          int low = 0;
          T rest = GM_IMPL_LIBM(remquo{{ T.suffix }})(x, y, &low);
          *quotient = gm_isnan_{{ type }}(rest) ? 0 : low % 8;
          return rest;

  - <<: *binary
    name: fdim
    summary: x - y where that is positive, and else 0.
    reference: x - y
    special: {x <= y: 0}
    implementations:
      - *widened
      - *vendor
      - body: |
          return gm_le_{{ type }}(x, y) ? 0 : gm_sub_{{ type }}(x, y);

  - <<: *unary
    name: modf
    summary: Splits x into a fraction and a whole number, both with the sign of x.
    signature: T (T x, T *whole)
    reference:
      return: copysign(x - trunc(x), x)
      whole: trunc(x)
    special: {isinf(x): {return: "copysign(0, x)", whole: x}}
    implementations:
      - <<: *widened
        body: |
          double wide;
          T fraction = gm_impl_narrow(modf(gm_impl_widen(x), &wide));
          *whole = (T)wide;
          return fraction;
      - *standard

  - <<: *unary
    name: frexp
    summary: Splits x into a fraction in [1/2, 1) and a power of two.
    signature: T (T x, int *exponent)
    reference:
      return: ldexp(x, -logb(x) - 1)
      exponent: logb(x) + 1
    special: {x == 0 or not isfinite(x): {return: x, exponent: 0}}
    implementations: *standard

  - <<: *unary
    name: ldexp
    summary: x times 2 to the power n.
    signature: T (T x, int n)
    reference: ldexp(x, n)
    special: {x == 0 or isinf(x): x}
    implementations: *standard

  - <<: *unary
    name: scalbn
    summary: The same as ldexp.
    signature: T (T x, int n)
    reference: ldexp(x, n)
    special: {x == 0 or isinf(x): x}
    implementations:
      - {native: true, body: "return gm_ldexp_{{ type }}(x, n);"}

  - <<: *unary
    name: scalbln
    summary: ldexp with a long exponent.
    signature: T (T x, long n)
    reference: ldexp(x, n)
    special: {x == 0 or isinf(x): x}
    implementations:
      - {native: true, body: "return gm_ldexp_{{ type }}(x, gm_i32_from_i64(n));"}

  - <<: *unary
    name: logb
    summary: The exponent of x, with subnormals counted as if they were normalised.
    reference: logb(x)
    special: {x == 0: -inf, isinf(x): inf}
    implementations: *standard

  - <<: *unary
    name: ilogb
    summary: logb(x) as an int.
    signature: int (T x)
    notes: C leaves the results for 0 and NaN to each library. These are the same everywhere.
    reference: logb(x)
    special: {x == 0 or isnan(x): -2147483648, isinf(x): 2147483647}
    implementations:
      - *widened
      - {<<: *vendor, when: cuda}
      - when: hip
        native: true
        body: |
          return gm_isnan_{{ type }}(x) || x == 0 ? GM_FP_ILOGB0 : ilogb{{ T.suffix }}(x);
      - native: true
        body: |
          if (gm_isinf_{{ type }}(x)) return 2147483647;
          return gm_isnan_{{ type }}(x) || x == 0 ? GM_FP_ILOGB0 : GM_IMPL_LIBM(ilogb{{ T.suffix }})(x);
