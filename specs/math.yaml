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
helpers: [math/libdevice.c, math/ocml.c, math/host.c, math/mingw.c, math/widen.c, math/turns.c,
  {file: math/limits_f32.c, types: [f32, f64]}, {file: math/special_f32.c, types: [f32, f64]}]

constants:
  GM_FP_ILOGB0: {value: (-2147483647 - 1), summary: What ilogb gives for a zero.}
  GM_FP_ILOGBNAN: {value: (-2147483647 - 1), summary: What ilogb gives for a NaN.}

# What recurs in the implementations:
#   f32_flush           works in f64, where the compiler would flush f32 subnormals
#   LIBDEVICE, OCML     name the full algorithm, where fast math would swap in an approximation
#   gm_impl_with_*      give the special values where HIP's -ffast-math drops them, and else do nothing
#   gm_soft_*           stand in on the host for the functions that C11 lacks
#   gm_mingw_*          stand in where MinGW's library passes the bound
functions:
  - name: exp
    summary: e to the power x.
    signature: T (T x)
    types: [f32, f64]
    reference: exp(x)
    special: {x == 0: 1, x == -inf: 0, x == inf: inf}
    max_ulp: {f32: 2.5, f64: 1.5}
    twin: exp{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_exp_f64(gm_impl_widen(x)));}
      - {when: cuda, types: [f32], native: true, body: return GM_IMPL_LIBDEVICE(expf)(x);}
      - when: hip
        native: true
        body: |
          return gm_impl_with_limits_{{ type }}(GM_IMPL_OCML(exp_{{ type }})(x), x, 2048, 0, gm_impl_infinity_{{ type }}());
      - {when: cuda, native: true, body: return exp(x);}
      - {native: true, body: "return GM_IMPL_LIBM(exp{{ T.suffix }})(x);"}

  - name: exp2
    summary: 2 to the power x.
    signature: T (T x)
    types: [f32, f64]
    reference: exp2(x)
    special: {x == 0: 1, x == -inf: 0, x == inf: inf}
    max_ulp: {f32: 2.5, f64: 1.5}
    twin: exp2{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_exp2_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          return gm_impl_with_limits_{{ type }}(exp2{{ T.suffix }}(x), x, 2048, 0, gm_impl_infinity_{{ type }}());
      - {when: cuda, native: true, body: "return exp2{{ T.suffix }}(x);"}
      - {native: true, body: "return GM_IMPL_LIBM(exp2{{ T.suffix }})(x);"}

  - name: exp10
    summary: 10 to the power x.
    signature: T (T x)
    types: [f32, f64]
    reference: exp10(x)
    special: {x == 0: 1, x == -inf: 0, x == inf: inf}
    max_ulp: 2.5
    twin: exp10{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_exp10_f64(gm_impl_widen(x)));}
      - {when: cuda, types: [f32], native: true, body: return GM_IMPL_LIBDEVICE(exp10f)(x);}
      - when: hip
        native: true
        body: |
          return gm_impl_with_limits_{{ type }}(GM_IMPL_OCML(exp10_{{ type }})(x), x, 2048, 0, gm_impl_infinity_{{ type }}());
      - {when: cuda, native: true, body: return exp10(x);}
      - body: return (T)gm_soft_exp10((double)x);

  - name: expm1
    summary: exp(x) - 1, accurate near 0.
    signature: T (T x)
    types: [f32, f64]
    reference: expm1(x)
    special: {x == 0: x, x == -inf: -1, x == inf: inf}
    max_ulp: {f32: 1.5, f64: 2.5}
    twin: expm1{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_expm1_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T y = gm_impl_with_limits_{{ type }}(expm1{{ T.suffix }}(x), x, 2048, -1, gm_impl_infinity_{{ type }}());
          return gm_copysign_{{ type }}(y, x); /* AMD's gives +0 for -0 */
      - {when: cuda, native: true, body: "return expm1{{ T.suffix }}(x);"}
      - {native: true, body: "return GM_IMPL_LIBM(expm1{{ T.suffix }})(x);"}

  - name: log
    summary: The natural logarithm.
    signature: T (T x)
    types: [f32, f64]
    reference: log(x)
    special: {x == 1: 0, x == 0: -inf, x < 0: nan, x == inf: inf}
    max_ulp: {f32: 2.5, f64: 1.5}
    twin: log{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_log_f64(gm_impl_widen(x)));}
      - {when: cuda, types: [f32], native: true, body: return GM_IMPL_LIBDEVICE(logf)(x);}
      - when: hip
        native: true
        body: |
          return gm_impl_with_pole_{{ type }}(GM_IMPL_OCML(log_{{ type }})(x), x, 0);
      - {when: cuda, native: true, body: return log(x);}
      - {native: true, body: "return GM_IMPL_LIBM(log{{ T.suffix }})(x);"}

  - name: log2
    summary: The logarithm to base 2.
    signature: T (T x)
    types: [f32, f64]
    reference: log2(x)
    special: {x == 1: 0, x == 0: -inf, x < 0: nan, x == inf: inf}
    max_ulp: {f32: 1.5, f64: 2.5}
    twin: log2{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_log2_f64(gm_impl_widen(x)));}
      - {when: cuda, types: [f32], native: true, body: return GM_IMPL_LIBDEVICE(log2f)(x);}
      - when: hip
        native: true
        body: |
          return gm_impl_with_pole_{{ type }}(GM_IMPL_OCML(log2_{{ type }})(x), x, 0);
      - {when: cuda, native: true, body: return log2(x);}
      - {native: true, body: "return GM_IMPL_LIBM(log2{{ T.suffix }})(x);"}

  - name: log10
    summary: The logarithm to base 10.
    signature: T (T x)
    types: [f32, f64]
    reference: log10(x)
    special: {x == 1: 0, x == 0: -inf, x < 0: nan, x == inf: inf}
    max_ulp: 2.5
    twin: log10{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_log10_f64(gm_impl_widen(x)));}
      - {when: cuda, types: [f32], native: true, body: return GM_IMPL_LIBDEVICE(log10f)(x);}
      - when: hip
        native: true
        body: |
          return gm_impl_with_pole_{{ type }}(GM_IMPL_OCML(log10_{{ type }})(x), x, 0);
      - {when: cuda, native: true, body: return log10(x);}
      - {native: true, body: "return GM_IMPL_LIBM(log10{{ T.suffix }})(x);"}

  - name: log1p
    summary: log(1 + x), accurate near 0.
    signature: T (T x)
    types: [f32, f64]
    reference: log1p(x)
    special: {x == 0: x, x == -1: -inf, x < -1: nan, x == inf: inf}
    max_ulp: 1.5
    twin: log1p{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_log1p_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T y = gm_impl_with_pole_{{ type }}(log1p{{ T.suffix }}(x), x, -1);
          if (sizeof x == sizeof(float) && gm_impl_is_strict()) return y;
          return gm_copysign_{{ type }}(y, x); /* AMD's gives +0 for -0 */
      - {when: cuda, native: true, body: "return log1p{{ T.suffix }}(x);"}
      - {native: true, body: "return GM_IMPL_LIBM(log1p{{ T.suffix }})(x);"}

  - name: pow
    summary: x to the power y.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: pow(x, y)
    special:
      y == 0 or x == 1: 1
      x == -1 and isinf(y): 1
      -inf < x < 0 and isfinite(y) and y != trunc(y): nan
    max_ulp: {f32: 4.5, f64: 2.5}
    twin: pow{{ T.suffix }}
    implementations:
      - when: f32_flush
        types: [f32]
        body: return gm_impl_narrow(gm_pow_f64(gm_impl_widen(x), gm_impl_widen(y)));
      - {when: cuda, types: [f32], native: true, body: "return GM_IMPL_LIBDEVICE(powf)(x, y);"}
      - when: hip
        native: true
        body: |
          return gm_impl_special_pow_{{ type }}(GM_IMPL_OCML(pow_{{ type }})(x, y), x, y);
      - {when: cuda, native: true, body: "return pow(x, y);"}
      - {when: mingw, body: "return (T)gm_mingw_pow(x, y);"}
      - native: true
        body: |
          /* The C library makes an exception of signalling NaNs, and the GPUs do not. */
          if (!gm_impl_size_{{ type }}(y) || gm_eq_{{ type }}(x, 1)) return 1;
          return GM_IMPL_LIBM(pow{{ T.suffix }})(x, y);

  - name: cbrt
    summary: The cube root.
    signature: T (T x)
    types: [f32, f64]
    reference: cbrt(x)
    special: {x == 0 or isinf(x): x}
    max_ulp: 2.5
    twin: cbrt{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_cbrt_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          return gm_impl_with_zero_{{ type }}(gm_impl_with_limits_{{ type }}(cbrt{{ T.suffix }}(x), x, gm_impl_infinity_{{ type }}(), x, x), x, x);
      - {when: cuda, native: true, body: "return cbrt{{ T.suffix }}(x);"}
      - body: return (T)gm_soft_cbrt((double)x);

  - name: rcbrt
    summary: 1 / cbrt(x).
    signature: T (T x)
    types: [f32, f64]
    reference: 1 / cbrt(x)
    special: {x == 0 or isinf(x): 1 / x}
    max_ulp: 2.5
    twin: rcbrt{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_rcbrt_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T y = gm_impl_with_limits_{{ type }}(rcbrt{{ T.suffix }}(x), x, gm_impl_infinity_{{ type }}(), 0, 0);
          return GM_IMPL_FINITE_MATH ? gm_copysign_{{ type }}(gm_impl_with_zero_{{ type }}(y, x, gm_impl_infinity_{{ type }}()), x) : y;
      - {when: cuda, native: true, body: "return rcbrt{{ T.suffix }}(x);"}
      - body: return (T)gm_soft_rcbrt((double)x);

  - name: rsqrt
    summary: 1 / sqrt(x).
    signature: T (T x)
    types: [f32, f64]
    reference: rsqrt(x)
    special: {x == 0 or x == inf: 1 / x, x < 0: nan}
    max_ulp: 2.5
    twin: rsqrt{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_rsqrt_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T infinity = gm_impl_infinity_{{ type }}();
          return gm_impl_with_ends_{{ type }}(rsqrt{{ T.suffix }}(x), x, 0, gm_copysign_{{ type }}(infinity, x), infinity, 0);
      - {when: cuda, native: true, body: "return rsqrt{{ T.suffix }}(x);"}
      - body: return (T)gm_soft_rsqrt((double)x);

  - name: hypot
    summary: sqrt(x * x + y * y), without overflow or underflow on the way.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: hypot(x, y)
    special: {isinf(x) or isinf(y): inf}
    max_ulp: {f32: 3.5, f64: 2.5}
    twin: hypot{{ T.suffix }}
    implementations:
      - when: f32_flush
        types: [f32]
        body: return gm_impl_narrow(gm_hypot_f64(gm_impl_widen(x), gm_impl_widen(y)));
      - when: hip
        native: true
        body: |
          if (GM_IMPL_FINITE_MATH && (gm_isinf_{{ type }}(x) || gm_isinf_{{ type }}(y))) return gm_impl_infinity_{{ type }}();
          if (GM_IMPL_FINITE_MATH && gm_isunordered_{{ type }}(x, y)) return gm_nan_{{ type }}();
          return hypot{{ T.suffix }}(x, y);
      - {when: cuda, native: true, body: "return hypot{{ T.suffix }}(x, y);"}
      - native: true
        body: |
          /* The C library makes an exception of signalling NaNs, and the GPUs do not. */
          if (gm_isinf_{{ type }}(x) || gm_isinf_{{ type }}(y))
            return gm_abs_{{ type }}(gm_isinf_{{ type }}(x) ? x : y);
          return GM_IMPL_LIBM(hypot{{ T.suffix }})(x, y);

  - name: sin
    summary: The sine.
    signature: T (T x)
    types: [f32, f64]
    reference: sin(x)
    special: {x == 0: x, isinf(x): nan}
    max_ulp: 2.5
    twin: sin{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_sin_f64(gm_impl_widen(x)));}
      - {when: cuda, types: [f32], native: true, body: return GM_IMPL_LIBDEVICE(sinf)(x);}
      - when: hip
        native: true
        body: |
          {% if type == "f64" %}
          if (gm_impl_needs_turns(x)) return gm_impl_sine_by_turns(x, 0);
          {% endif %}
          return gm_impl_with_zero_{{ type }}(gm_impl_periodic_{{ type }}(GM_IMPL_OCML(sin_{{ type }})(x), x), x, x);
      - {when: cuda, native: true, body: return sin(x);}
      - {when: mingw, body: "return (T)gm_mingw_wave(x, 0);"}
      - {native: true, body: "return GM_IMPL_LIBM(sin{{ T.suffix }})(x);"}

  - name: cos
    summary: The cosine.
    signature: T (T x)
    types: [f32, f64]
    reference: cos(x)
    special: {x == 0: 1, isinf(x): nan}
    max_ulp: 2.5
    twin: cos{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_cos_f64(gm_impl_widen(x)));}
      - {when: cuda, types: [f32], native: true, body: return GM_IMPL_LIBDEVICE(cosf)(x);}
      - when: hip
        native: true
        body: |
          {% if type == "f64" %}
          if (gm_impl_needs_turns(x)) return gm_impl_sine_by_turns(x, 1);
          {% endif %}
          return gm_impl_periodic_{{ type }}(GM_IMPL_OCML(cos_{{ type }})(x), x);
      - {when: cuda, native: true, body: return cos(x);}
      - {when: mingw, body: "return (T)gm_mingw_wave(x, 1);"}
      - {native: true, body: "return GM_IMPL_LIBM(cos{{ T.suffix }})(x);"}

  - name: tan
    summary: The tangent.
    signature: T (T x)
    types: [f32, f64]
    reference: tan(x)
    special: {x == 0: x, isinf(x): nan}
    max_ulp: {f32: 4.5, f64: 2.5}
    twin: tan{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_tan_f64(gm_impl_widen(x)));}
      - {when: cuda, types: [f32], native: true, body: return GM_IMPL_LIBDEVICE(tanf)(x);}
      - when: hip
        native: true
        body: |
          {% if type == "f64" %}
          if (gm_impl_needs_turns(x)) return gm_impl_sine_by_turns(x, 0) / gm_impl_sine_by_turns(x, 1);
          {% endif %}
          return gm_impl_with_zero_{{ type }}(gm_impl_periodic_{{ type }}(GM_IMPL_OCML(tan_{{ type }})(x), x), x, x);
      - {when: cuda, native: true, body: return tan(x);}
      - {native: true, body: "return GM_IMPL_LIBM(tan{{ T.suffix }})(x);"}

  - name: sincos
    summary: The sine and the cosine at once.
    signature: void (T x, T *sine, T *cosine)
    types: [f32, f64]
    reference: {sine: sin(x), cosine: cos(x)}
    special: {x == 0: {sine: x, cosine: 1}, isinf(x): {sine: nan, cosine: nan}}
    max_ulp: 2.5
    twin: sincos{{ T.suffix }}
    implementations:
      - {when: cuda, types: [f32], native: true, body: "GM_IMPL_LIBDEVICE(sincosf)(x, sine, cosine);"}
      - {when: cuda, types: [f64], native: true, body: "sincos(x, sine, cosine);"}
      - when: hip and not f32_flush
        native: true
        body: |
          #if GM_IMPL_FINITE_MATH || defined(__CLANG_GPU_APPROX_TRANSCENDENTALS__) || defined(__CLANG_CUDA_APPROX_TRANSCENDENTALS__)
          *sine = gm_sin_{{ type }}(x); /* clang may swap sincosf for the hardware's approximation */
          *cosine = gm_cos_{{ type }}(x);
          #else
          sincos{{ T.suffix }}(x, sine, cosine);
          #endif
      - native: true
        body: |
          *sine = gm_sin_{{ type }}(x);
          *cosine = gm_cos_{{ type }}(x);

  - name: sinpi
    summary: sin(pi * x), with no rounding of the argument.
    signature: T (T x)
    types: [f32, f64]
    reference: sinpi(x)
    special:
      isinf(x): nan
      x == trunc(x): copysign(0, x)
    max_ulp: 4.5
    twin: sinpi{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_sinpi_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          /* AMD's zeros alternate in sign. */
          T y = gm_impl_periodic_{{ type }}(sinpi{{ T.suffix }}(gm_abs_{{ type }}(x)), x);
          y = gm_impl_positive_zero_{{ type }}(y);
          return gm_{{ type }}_from_bits(gm_bits_from_{{ type }}(y) ^ (gm_bits_from_{{ type }}(x) & GM_IMPL_{{ type | upper }}_SIGN));
      - {when: cuda, native: true, body: "return sinpi{{ T.suffix }}(x);"}
      - body: return (T)gm_soft_sinpi((double)x);

  - name: cospi
    summary: cos(pi * x), with no rounding of the argument.
    signature: T (T x)
    types: [f32, f64]
    reference: cospi(x)
    special: {isinf(x): nan, abs(x - trunc(x)) == 0.5: 0}
    max_ulp: 4.5
    twin: cospi{{ T.suffix }}
    implementations:
      - when: hip
        native: true
        body: |
          /* AMD's zeros alternate in sign. */
          return gm_impl_positive_zero_{{ type }}(gm_impl_periodic_{{ type }}(cospi{{ T.suffix }}(x), x));
      - {when: cuda, native: true, body: "return cospi{{ T.suffix }}(x);"}
      - body: return (T)gm_soft_cospi((double)x);

  - name: asin
    summary: The arcsine.
    signature: T (T x)
    types: [f32, f64]
    reference: asin(x)
    special: {x == 0: x, abs(x) > 1: nan}
    max_ulp: 2.5
    twin: asin{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_asin_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          return GM_IMPL_FINITE_MATH && !gm_le_{{ type }}(gm_abs_{{ type }}(x), 1) ? gm_nan_{{ type }}() : asin{{ T.suffix }}(x);
      - {when: cuda, native: true, body: "return asin{{ T.suffix }}(x);"}
      - {native: true, body: "return GM_IMPL_LIBM(asin{{ T.suffix }})(x);"}

  - name: acos
    summary: The arccosine.
    signature: T (T x)
    types: [f32, f64]
    reference: acos(x)
    special: {x == 1: 0, abs(x) > 1: nan}
    max_ulp: 2.5
    twin: acos{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_acos_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          return GM_IMPL_FINITE_MATH && !gm_le_{{ type }}(gm_abs_{{ type }}(x), 1) ? gm_nan_{{ type }}() : acos{{ T.suffix }}(x);
      - {when: cuda, native: true, body: "return acos{{ T.suffix }}(x);"}
      - {native: true, body: "return GM_IMPL_LIBM(acos{{ T.suffix }})(x);"}

  - name: atan
    summary: The arctangent.
    signature: T (T x)
    types: [f32, f64]
    reference: atan(x)
    special: {x == 0: x}
    max_ulp: 2.5
    twin: atan{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_atan_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T right_angle = (T)1.57079632679489661923;
          return gm_impl_with_limits_{{ type }}(atan{{ T.suffix }}(x), x, gm_impl_infinity_{{ type }}(), -right_angle, right_angle);
      - {when: cuda, native: true, body: "return atan{{ T.suffix }}(x);"}
      - {native: true, body: "return GM_IMPL_LIBM(atan{{ T.suffix }})(x);"}

  - name: atan2
    summary: The angle of the point (x, y), from -pi to pi.
    signature: T (T y, T x)
    types: [f32, f64]
    reference: atan2(y, x)
    special: {y == 0 and x > 0: y}
    max_ulp: {f32: 3.5, f64: 2.5}
    twin: atan2{{ T.suffix }}
    implementations:
      - when: f32_flush
        types: [f32]
        body: return gm_impl_narrow(gm_atan2_f64(gm_impl_widen(y), gm_impl_widen(x)));
      - when: hip
        native: true
        body: |
          if (GM_IMPL_FINITE_MATH && gm_isunordered_{{ type }}(x, y)) return gm_nan_{{ type }}();
          if (GM_IMPL_FINITE_MATH && (gm_isinf_{{ type }}(x) || gm_isinf_{{ type }}(y))) { /* the same direction */
            x = gm_copysign_{{ type }}(gm_isinf_{{ type }}(x), x);
            y = gm_copysign_{{ type }}(gm_isinf_{{ type }}(y), y);
          }
          return atan2{{ T.suffix }}(y, x);
      - {when: cuda, native: true, body: "return atan2{{ T.suffix }}(y, x);"}
      - {native: true, body: "return GM_IMPL_LIBM(atan2{{ T.suffix }})(y, x);"}

  - name: sinh
    summary: The hyperbolic sine.
    signature: T (T x)
    types: [f32, f64]
    reference: sinh(x)
    special: {x == 0 or isinf(x): x}
    max_ulp: {f32: 3.5, f64: 2.5}
    twin: sinh{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_sinh_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T infinity = gm_impl_infinity_{{ type }}();
          return gm_impl_with_limits_{{ type }}(sinh{{ T.suffix }}(x), x, 2048, -infinity, infinity);
      - {when: cuda, native: true, body: "return sinh{{ T.suffix }}(x);"}
      - {native: true, body: "return GM_IMPL_LIBM(sinh{{ T.suffix }})(x);"}

  - name: cosh
    summary: The hyperbolic cosine.
    signature: T (T x)
    types: [f32, f64]
    reference: cosh(x)
    special: {x == 0: 1, isinf(x): inf}
    max_ulp: 2.5
    twin: cosh{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_cosh_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T infinity = gm_impl_infinity_{{ type }}();
          return gm_impl_with_limits_{{ type }}(cosh{{ T.suffix }}(x), x, 2048, infinity, infinity);
      - {when: cuda, native: true, body: "return cosh{{ T.suffix }}(x);"}
      - {native: true, body: "return GM_IMPL_LIBM(cosh{{ T.suffix }})(x);"}

  - name: tanh
    summary: The hyperbolic tangent.
    signature: T (T x)
    types: [f32, f64]
    reference: tanh(x)
    special:
      x == 0: x
      isinf(x): copysign(1, x)
    max_ulp: 2.5
    twin: tanh{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_tanh_f64(gm_impl_widen(x)));}
      - {when: cuda, types: [f32], native: true, body: return GM_IMPL_LIBDEVICE(tanhf)(x);}
      - when: hip
        native: true
        body: |
          return gm_impl_with_limits_{{ type }}(GM_IMPL_OCML(tanh_{{ type }})(x), x, 32, -1, 1);
      - {when: cuda, native: true, body: return tanh(x);}
      - {native: true, body: "return GM_IMPL_LIBM(tanh{{ T.suffix }})(x);"}

  - name: asinh
    summary: The inverse hyperbolic sine.
    signature: T (T x)
    types: [f32, f64]
    reference: asinh(x)
    special: {x == 0 or isinf(x): x}
    max_ulp: 3.5
    twin: asinh{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_asinh_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          return gm_impl_with_limits_{{ type }}(asinh{{ T.suffix }}(x), x, gm_impl_infinity_{{ type }}(), x, x);
      - {when: cuda, native: true, body: "return asinh{{ T.suffix }}(x);"}
      - {native: true, body: "return GM_IMPL_LIBM(asinh{{ T.suffix }})(x);"}

  - name: acosh
    summary: The inverse hyperbolic cosine.
    signature: T (T x)
    types: [f32, f64]
    reference: acosh(x)
    special: {x == 1: 0, x < 1: nan, x == inf: inf}
    max_ulp: {f32: 4.5, f64: 3.5}
    twin: acosh{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_acosh_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          return gm_impl_with_ends_{{ type }}(acosh{{ T.suffix }}(x), x, 1, 0, gm_impl_infinity_{{ type }}(), x);
      - {when: cuda, native: true, body: "return acosh{{ T.suffix }}(x);"}
      - {when: mingw, body: return (T)gm_mingw_acosh(x);}
      - {native: true, body: "return GM_IMPL_LIBM(acosh{{ T.suffix }})(x);"}

  - name: atanh
    summary: The inverse hyperbolic tangent.
    signature: T (T x)
    types: [f32, f64]
    reference: atanh(x)
    special: {x == 0: x, abs(x) == 1: x * inf, abs(x) > 1: nan}
    max_ulp: {f32: 3.5, f64: 2.5}
    twin: atanh{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_atanh_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T infinity = gm_impl_infinity_{{ type }}();
          return gm_impl_with_ends_{{ type }}(atanh{{ T.suffix }}(x), x, -1, -infinity, 1, infinity);
      - {when: cuda, native: true, body: "return atanh{{ T.suffix }}(x);"}
      - {when: mingw, body: return (T)__builtin_atanhl(x);}
      - {native: true, body: "return GM_IMPL_LIBM(atanh{{ T.suffix }})(x);"}

  - name: erf
    summary: The error function.
    signature: T (T x)
    types: [f32, f64]
    reference: erf(x)
    special:
      x == 0: x
      isinf(x): copysign(1, x)
    max_ulp: 4.5
    twin: erf{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_erf_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          return gm_impl_with_limits_{{ type }}(erf{{ T.suffix }}(x), x, 32, -1, 1);
      - {when: cuda, native: true, body: "return erf{{ T.suffix }}(x);"}
      - {native: true, body: "return GM_IMPL_LIBM(erf{{ T.suffix }})(x);"}

  - name: erfc
    summary: 1 - erf(x), accurate for large x.
    signature: T (T x)
    types: [f32, f64]
    reference: erfc(x)
    special: {x == -inf: 2, x == inf: 0}
    max_ulp: {f32: 4.5, f64: 5.5}
    twin: erfc{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_erfc_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          return gm_impl_with_limits_{{ type }}(erfc{{ T.suffix }}(x), x, 32, 2, 0);
      - {when: cuda, native: true, body: "return erfc{{ T.suffix }}(x);"}
      - {when: mingw, types: [f32], body: return (T)gm_erfc_f64(x);}
      - {native: true, body: "return GM_IMPL_LIBM(erfc{{ T.suffix }})(x);"}

  - name: erfcx
    summary: exp(x * x) * erfc(x), which does not underflow.
    signature: T (T x)
    types: [f32, f64]
    reference: erfcx(x)
    special: {x == -inf: inf, x == inf: 0}
    max_ulp: 6.5
    twin: erfcx{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_erfcx_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T infinity = gm_impl_infinity_{{ type }}();
          return gm_impl_with_limits_{{ type }}(erfcx{{ T.suffix }}(x), x, infinity, infinity, 0);
      - {when: cuda, native: true, body: "return erfcx{{ T.suffix }}(x);"}
      - body: return (T)gm_soft_erfcx((double)x);

  - name: erfinv
    summary: The inverse of erf.
    signature: T (T x)
    types: [f32, f64]
    reference: erfinv(x)
    special: {x == 0: x, abs(x) == 1: x * inf, abs(x) > 1: nan}
    max_ulp: {f32: 3.5, f64: 8.5}
    twin: erfinv{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_erfinv_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T infinity = gm_impl_infinity_{{ type }}();
          return gm_impl_with_ends_{{ type }}(erfinv{{ T.suffix }}(x), x, -1, -infinity, 1, infinity);
      - {when: cuda, native: true, body: "return erfinv{{ T.suffix }}(x);"}
      - body: return (T)gm_soft_erfinv((double)x);

  - name: erfcinv
    summary: The inverse of erfc.
    signature: T (T x)
    types: [f32, f64]
    reference: erfcinv(x)
    special: {x == 0: inf, x == 2: -inf, x < 0 or x > 2: nan}
    max_ulp: {f32: 7.5, f64: 8.5}
    twin: erfcinv{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_erfcinv_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T infinity = gm_impl_infinity_{{ type }}();
          return gm_impl_with_ends_{{ type }}(erfcinv{{ T.suffix }}(x), x, 0, infinity, 2, -infinity);
      - {when: cuda, native: true, body: "return erfcinv{{ T.suffix }}(x);"}
      - body: return (T)gm_soft_erfcinv((double)x);

  - name: normcdf
    summary: The standard normal distribution function.
    signature: T (T x)
    types: [f32, f64]
    reference: erfc(-x / sqrt(2)) / 2
    special: {x == -inf: 0, x == inf: 1}
    max_ulp: 16.5
    twin: normcdf{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_normcdf_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          return gm_impl_with_limits_{{ type }}(normcdf{{ T.suffix }}(x), x, 64, 0, 1);
      - {when: cuda, native: true, body: "return normcdf{{ T.suffix }}(x);"}
      - body: return (T)gm_soft_normcdf((double)x);

  - name: tgamma
    summary: The gamma function.
    signature: T (T x)
    types: [f32, f64]
    reference: tgamma(x)
    special: {x == 0: 1 / x, x < 0 and x == trunc(x): nan, x == inf: inf}
    max_ulp: {f32: 8.5, f64: 10.5}
    twin: tgamma{{ T.suffix }}
    implementations:
      - when: hip
        types: [f32]
        body: |
          /* AMD's tgammaf passes the bound near -2.5, and gives 0 from -35 on. */
          return gm_impl_narrow(gm_tgamma_f64(gm_impl_widen(x)));
      - when: hip
        native: true
        body: |
          T infinity = gm_impl_infinity_{{ type }}();
          if (GM_IMPL_FINITE_MATH && gm_impl_is_whole_{{ type }}(x) && x <= 0)
            return x == 0 ? gm_copysign_{{ type }}(infinity, x) : gm_nan_{{ type }}();
          /* From ROCm 7 on it overflows one number early. The step down is exact. */
          gm_bool is_last = gm_bits_from_f64(x) == 0x406573FAE561F647u;
          T y = tgamma(is_last ? x - 1 : x);
          return gm_impl_with_limits_f64(is_last ? y * (x - 1) : y, x, infinity, 0, infinity);
      - {when: cuda, native: true, body: "return tgamma{{ T.suffix }}(x);"}
      - {when: mingw, body: return (T)gm_mingw_tgamma(x);}
      - {native: true, body: "return GM_IMPL_LIBM(tgamma{{ T.suffix }})(x);"}

  - name: lgamma
    summary: log(abs(tgamma(x))).
    signature: T (T x)
    types: [f32, f64]
    reference: lgamma(x)
    special: {x == 1 or x == 2: 0, isinf(x) or (x <= 0 and x == trunc(x)): inf}
    max_ulp: {f32: 7.5, f64: 4.5}
    ulp_floor:
      f32: if(-10.001 < x < -2.264, 16, 0)
      f64: if(-23.0001 < x < -2.2637, 64, 0)
    twin: lgamma{{ T.suffix }}
    notes: |
      This function has two zeros between each pair of integers below -2, and near them the vendors'
      relative error has no bound. From -10.001 to -2.264 in `f32`, and from -23.0001 to -2.2637 in
      `f64`, the bound is therefore absolute: it counts ULPs of 16 and of 64, the size of the terms
      that cancel there. These ranges are CUDA's. On the host, the C library may write `signgam`.
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_lgamma_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T infinity = gm_impl_infinity_{{ type }}();
          if (GM_IMPL_FINITE_MATH && gm_impl_is_whole_{{ type }}(x) && x <= 0) return infinity;
          return gm_impl_with_limits_{{ type }}(lgamma{{ T.suffix }}(x), x, infinity, infinity, infinity);
      - {when: cuda, native: true, body: "return lgamma{{ T.suffix }}(x);"}
      - {when: mingw, body: return (T)gm_mingw_lgamma(x);}
      - {native: true, body: "return GM_IMPL_LIBM(lgamma{{ T.suffix }})(x);"}

  - name: floor
    summary: The largest whole number that is not above x.
    signature: T (T x)
    types: [f32, f64]
    reference: floor(x)
    special: {x == 0 or isinf(x): x}
    twin: floor{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_floor_f64(gm_impl_widen(x)));}
      - {when: cuda or hip, native: true, body: "return floor{{ T.suffix }}(x);"}
      # The C library's may be inlined under fast math, and lose the sign of a zero.
      - native: true
        body: |
          if (!gm_isfinite_{{ type }}(x)) return x;
          return gm_copysign_{{ type }}(GM_IMPL_LIBM(floor{{ T.suffix }})(x), x);

  - name: ceil
    summary: The smallest whole number that is not below x.
    signature: T (T x)
    types: [f32, f64]
    reference: ceil(x)
    special: {x == 0 or isinf(x): x}
    twin: ceil{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_ceil_f64(gm_impl_widen(x)));}
      - {when: cuda or hip, native: true, body: "return ceil{{ T.suffix }}(x);"}
      # The C library's may be inlined under fast math, and lose the sign of a zero.
      - native: true
        body: |
          if (!gm_isfinite_{{ type }}(x)) return x;
          return gm_copysign_{{ type }}(GM_IMPL_LIBM(ceil{{ T.suffix }})(x), x);

  - name: trunc
    summary: x rounded toward zero to a whole number.
    signature: T (T x)
    types: [f32, f64]
    reference: trunc(x)
    special: {x == 0 or isinf(x): x}
    twin: trunc{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_trunc_f64(gm_impl_widen(x)));}
      - {when: cuda or hip, native: true, body: "return trunc{{ T.suffix }}(x);"}
      # The C library's may be inlined under fast math, and lose the sign of a zero.
      - native: true
        body: |
          if (!gm_isfinite_{{ type }}(x)) return x;
          return gm_copysign_{{ type }}(GM_IMPL_LIBM(trunc{{ T.suffix }})(x), x);

  - name: round
    summary: The nearest whole number, with ties away from zero.
    signature: T (T x)
    types: [f32, f64]
    reference: round(x)
    special: {x == 0 or isinf(x): x}
    twin: round{{ T.suffix }}
    implementations:
      - when: f32_flush
        types: [f32]
        body: return gm_copysign_f32(gm_impl_narrow(round(gm_impl_widen(x))), x);
      - {when: cuda, native: true, body: "return round{{ T.suffix }}(x);"}
      - when: hip
        native: true
        body: |
          /* With the number just below 1/2, only a half or more reaches the next whole number. */
          T nearly_half = gm_{{ type }}_from_bits(gm_bits_from_{{ type }}((T)0.5) - 1);
          return gm_copysign_{{ type }}(trunc{{ T.suffix }}(gm_add_{{ type }}(gm_abs_{{ type }}(x), nearly_half)), x);
      - {when: mingw, body: return (T)gm_mingw_round(x);}
      # The C library's may be inlined under fast math, and lose the sign of a zero.
      - native: true
        body: |
          if (!gm_isfinite_{{ type }}(x)) return x;
          return gm_copysign_{{ type }}(GM_IMPL_LIBM(round{{ T.suffix }})(x), x);

  - name: rint
    summary: The nearest whole number, with ties to even.
    signature: T (T x)
    types: [f32, f64]
    reference: rint(x)
    special: {x == 0 or isinf(x): x}
    twin: rint{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_rint_f64(gm_impl_widen(x)));}
      - {when: cuda or hip, native: true, body: "return rint{{ T.suffix }}(x);"}
      # The C library's may be inlined under fast math, and lose the sign of a zero.
      - native: true
        body: |
          if (!gm_isfinite_{{ type }}(x)) return x;
          return gm_copysign_{{ type }}(GM_IMPL_LIBM(rint{{ T.suffix }})(x), x);

  - name: nearbyint
    summary: The same as rint.
    signature: T (T x)
    types: [f32, f64]
    reference: rint(x)
    special: {x == 0 or isinf(x): x}
    twin: nearbyint{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_nearbyint_f64(gm_impl_widen(x)));}
      - {when: cuda or hip, native: true, body: "return nearbyint{{ T.suffix }}(x);"}
      # The C library's may be inlined under fast math, and lose the sign of a zero.
      - native: true
        body: |
          if (!gm_isfinite_{{ type }}(x)) return x;
          return gm_copysign_{{ type }}(GM_IMPL_LIBM(nearbyint{{ T.suffix }})(x), x);

  - name: lrint
    summary: rint(x) as a long. It saturates, and a NaN gives 0.
    signature: long (T x)
    types: [f32, f64]
    reference: rint(x)
    special: {isnan(x): 0}
    twin: lrint{{ T.suffix }}
    rivals: {twin: "isnan(x) ? 0 : {{ twin }}"}
    implementations:
      - {when: nvcc or nvrtc, types: [f64], native: true, body: "return isnan(x) ? 0 : lrint(x);"}
      - body: |
          gm_i64 whole = gm_i64_from_{{ type }}_rn(x);
          return sizeof(long) == sizeof whole ? (long)whole : gm_i32_from_i64(whole);

  - name: llrint
    summary: rint(x) as a long long. It saturates, and a NaN gives 0.
    signature: llong (T x)
    types: [f32, f64]
    reference: rint(x)
    special: {isnan(x): 0}
    twin: llrint{{ T.suffix }}
    rivals: {twin: "isnan(x) ? 0 : {{ twin }}"}
    implementations:
      - {when: nvcc or nvrtc, types: [f64], native: true, body: "return isnan(x) ? 0 : llrint(x);"}
      - body: return gm_i64_from_{{ type }}_rn(x);

  - name: lround
    summary: round(x) as a long. It saturates, and a NaN gives 0.
    signature: long (T x)
    types: [f32, f64]
    reference: round(x)
    special: {isnan(x): 0}
    twin: lround{{ T.suffix }}
    rivals: {twin: "isnan(x) ? 0 : {{ twin }}"}
    implementations:
      - {when: nvcc or nvrtc, types: [f64], native: true, body: "return isnan(x) ? 0 : lround(x);"}
      - body: |
          gm_i64 whole = gm_i64_from_{{ type }}_rn(gm_round_{{ type }}(x));
          return sizeof(long) == sizeof whole ? (long)whole : gm_i32_from_i64(whole);

  - name: llround
    summary: round(x) as a long long. It saturates, and a NaN gives 0.
    signature: llong (T x)
    types: [f32, f64]
    reference: round(x)
    special: {isnan(x): 0}
    twin: llround{{ T.suffix }}
    rivals: {twin: "isnan(x) ? 0 : {{ twin }}"}
    implementations:
      - {when: nvcc or nvrtc, types: [f64], native: true, body: "return isnan(x) ? 0 : llround(x);"}
      - body: return gm_i64_from_{{ type }}_rn(gm_round_{{ type }}(x));

  - name: fmod
    summary: x - n * y, where n is x / y rounded toward zero.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: fmod(x, y)
    special: {isinf(x) or y == 0: nan, isfinite(x) and isinf(y): x}
    twin: fmod{{ T.suffix }}
    implementations:
      - when: f32_flush
        types: [f32]
        body: return gm_impl_narrow(gm_fmod_f64(gm_impl_widen(x), gm_impl_widen(y)));
      - when: hip
        native: true
        body: |
          return gm_impl_special_remainder_{{ type }}(fmod{{ T.suffix }}(x, y), x, y);
      - {when: cuda, native: true, body: "return fmod{{ T.suffix }}(x, y);"}
      - {native: true, body: "return GM_IMPL_LIBM(fmod{{ T.suffix }})(x, y);"}

  - name: remainder
    summary: x - n * y, where n is x / y rounded to nearest, ties to even.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: remainder(x, y)
    special: {isinf(x) or y == 0: nan, isfinite(x) and isinf(y): x}
    twin: remainder{{ T.suffix }}
    implementations:
      - when: f32_flush
        types: [f32]
        body: return gm_impl_narrow(gm_remainder_f64(gm_impl_widen(x), gm_impl_widen(y)));
      - when: hip
        native: true
        body: |
          return gm_impl_special_remainder_{{ type }}(remainder{{ T.suffix }}(x, y), x, y);
      - {when: cuda, native: true, body: "return remainder{{ T.suffix }}(x, y);"}
      - native: true
        body: |
          /* A zero has the sign of x, which glibc gets wrong for some subnormal y. */
          T rest = GM_IMPL_LIBM(remainder{{ T.suffix }})(x, y);
          return gm_bits_from_{{ type }}(rest) << 1 ? rest : gm_copysign_{{ type }}(0, x);

  - name: remquo
    summary: The remainder, and the sign and the low three bits of its quotient n.
    signature: T (T x, T y, int *quotient)
    types: [f32, f64]
    reference:
      return: remainder(x, y)
      quotient: remquo(x, y)
    special: {isinf(x) or y == 0: {return: nan, quotient: 0}}
    twin: remquo{{ T.suffix }}
    rivals: # CUDA's quotient has more bits, and is anything beside a NaN
      twin: "[&] { {{ T }} rest = {{ twin }}; *quotient = isnan(rest) ? 0 : *quotient % 8; return rest; }()"
    implementations:
      - when: f32_flush
        types: [f32]
        body: return gm_impl_narrow(gm_remquo_f64(gm_impl_widen(x), gm_impl_widen(y), quotient));
      - when: hip
        native: true
        body: |
          int low = 0;
          T rest = gm_impl_special_remainder_{{ type }}(remquo{{ T.suffix }}(gm_abs_{{ type }}(x), gm_abs_{{ type }}(y), &low), gm_abs_{{ type }}(x), y);
          if (GM_IMPL_FINITE_MATH && (gm_isnan_{{ type }}(rest) || gm_isinf_{{ type }}(y))) low = 0;
          *quotient = gm_signbit_{{ type }}(x) == gm_signbit_{{ type }}(y) ? low & 7 : -(low & 7);
          return gm_{{ type }}_from_bits(gm_bits_from_{{ type }}(rest) ^ (gm_bits_from_{{ type }}(x) & GM_IMPL_{{ type | upper }}_SIGN));
      - when: cuda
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

  - name: fdim
    summary: x - y where that is positive, and else 0.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: x - y
    special: {x <= y: 0}
    twin: fdim{{ T.suffix }}
    implementations:
      - when: f32_flush
        types: [f32]
        body: return gm_impl_narrow(gm_fdim_f64(gm_impl_widen(x), gm_impl_widen(y)));
      - when: hip
        native: true
        body: |
          if (GM_IMPL_FINITE_MATH) return gm_le_{{ type }}(x, y) ? 0 : gm_sub_{{ type }}(x, y);
          return fdim{{ T.suffix }}(x, y);
      - {when: cuda, native: true, body: "return fdim{{ T.suffix }}(x, y);"}
      - body: |
          return gm_le_{{ type }}(x, y) ? 0 : gm_sub_{{ type }}(x, y);

  - name: modf
    summary: Splits x into a fraction and a whole number, both with the sign of x.
    signature: T (T x, T *whole)
    types: [f32, f64]
    reference:
      return: copysign(x - trunc(x), x)
      whole: trunc(x)
    special: {isinf(x): {return: "copysign(0, x)", whole: x}}
    twin: modf{{ T.suffix }}
    implementations:
      - when: f32_flush
        types: [f32]
        body: |
          double wide;
          T fraction = gm_impl_narrow(gm_modf_f64(gm_impl_widen(x), &wide));
          *whole = (T)wide;
          return fraction;
      - when: hip
        native: true
        body: |
          T fraction = modf{{ T.suffix }}(x, whole);
          if (!GM_IMPL_FINITE_MATH) return fraction;
          return gm_copysign_{{ type }}(gm_impl_with_limits_{{ type }}(fraction, x, gm_impl_infinity_{{ type }}(), 0, 0), x);
      - {when: cuda, native: true, body: "return modf{{ T.suffix }}(x, whole);"}
      - when: mingw # whose zeros lose their sign
        body: return gm_copysign_{{ type }}(GM_IMPL_LIBM(modf{{ T.suffix }})(x, whole), x);
      - {native: true, body: "return GM_IMPL_LIBM(modf{{ T.suffix }})(x, whole);"}

  - name: frexp
    summary: Splits x into a fraction in [1/2, 1) and a power of two.
    signature: T (T x, int *exponent)
    types: [f32, f64]
    reference:
      return: ldexp(x, -logb(x) - 1)
      exponent: logb(x) + 1
    special: {x == 0 or not isfinite(x): {return: x, exponent: 0}}
    twin: frexp{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: "return gm_impl_narrow(gm_frexp_f64(gm_impl_widen(x), exponent));"}
      - {when: cuda or hip, native: true, body: "return frexp{{ T.suffix }}(x, exponent);"}
      - {native: true, body: "return GM_IMPL_LIBM(frexp{{ T.suffix }})(x, exponent);"}

  - name: ldexp
    summary: x times 2 to the power n.
    signature: T (T x, int n)
    types: [f32, f64]
    reference: ldexp(x, n)
    special: {x == 0 or isinf(x): x}
    twin: ldexp{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: "return gm_impl_narrow(gm_ldexp_f64(gm_impl_widen(x), n));"}
      - {when: cuda or hip, native: true, body: "return ldexp{{ T.suffix }}(x, n);"}
      - {native: true, body: "return GM_IMPL_LIBM(ldexp{{ T.suffix }})(x, n);"}

  - name: scalbn
    summary: The same as ldexp.
    signature: T (T x, int n)
    types: [f32, f64]
    reference: ldexp(x, n)
    special: {x == 0 or isinf(x): x}
    twin: scalbn{{ T.suffix }}
    implementations:
      - {native: true, body: "return gm_ldexp_{{ type }}(x, n);"}

  - name: scalbln
    summary: ldexp with a long exponent.
    signature: T (T x, long n)
    types: [f32, f64]
    reference: ldexp(x, n)
    special: {x == 0 or isinf(x): x}
    twin: scalbln{{ T.suffix }}
    implementations:
      - {native: true, body: "return gm_ldexp_{{ type }}(x, gm_i32_from_i64(n));"}

  - name: logb
    summary: The exponent of x, with subnormals counted as if they were normalised.
    signature: T (T x)
    types: [f32, f64]
    reference: logb(x)
    special: {x == 0: -inf, isinf(x): inf}
    twin: logb{{ T.suffix }}
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_impl_narrow(gm_logb_f64(gm_impl_widen(x)));}
      - when: hip
        native: true
        body: |
          T infinity = gm_impl_infinity_{{ type }}();
          return gm_impl_with_zero_{{ type }}(gm_impl_with_limits_{{ type }}(logb{{ T.suffix }}(x), x, infinity, infinity, infinity), x, -infinity);
      - {when: cuda, native: true, body: "return logb{{ T.suffix }}(x);"}
      - {native: true, body: "return GM_IMPL_LIBM(logb{{ T.suffix }})(x);"}

  - name: ilogb
    summary: logb(x) as an int.
    signature: int (T x)
    types: [f32, f64]
    reference: logb(x)
    special: {x == 0 or isnan(x): -2147483648, isinf(x): 2147483647}
    twin: ilogb{{ T.suffix }}
    notes: C leaves the results for 0 and NaN to each library. These are the same everywhere.
    implementations:
      - {when: f32_flush, types: [f32], body: return gm_ilogb_f64(gm_impl_widen(x));}
      - {when: cuda, native: true, body: "return ilogb{{ T.suffix }}(x);"}
      - when: hip
        native: true
        body: |
          const int nans_and_zeros = 0x63, infinities = 0x204;
          if (GM_IMPL_FINITE_MATH && !gm_isfinite_{{ type }}(x)) return gm_isnan_{{ type }}(x) ? GM_FP_ILOGB0 : 2147483647;
          if (__builtin_amdgcn_class{{ T.suffix }}(x, nans_and_zeros)) return GM_FP_ILOGB0;
          return __builtin_amdgcn_class{{ T.suffix }}(x, infinities) ? 2147483647 : __builtin_amdgcn_frexp_exp{{ T.suffix }}(x) - 1;
      - native: true
        body: |
          if (gm_isinf_{{ type }}(x)) return 2147483647;
          return gm_isnan_{{ type }}(x) || x == 0 ? GM_FP_ILOGB0 : GM_IMPL_LIBM(ilogb{{ T.suffix }})(x);
