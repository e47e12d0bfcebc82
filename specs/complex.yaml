format: 1
family: complex
summary: Complex arithmetic and functions of cf32 and cf64, with C11 Annex G's special values.
description: |
  A bound holds for the real and the imaginary part, each in its own ULPs. Where a part can cancel,
  the page names the norm that the ULPs are counted in. The reference is MPC. Nothing overflows or
  underflows on the way to a result that does not. Branch cuts follow the sign of a zero part.
  Where Annex G leaves a sign open, the table of special values fixes it.

  The bounds of the functions that multiply two of the vendor's are measured, with a margin, and
  not proved. Through `<gpumath/gpumath.hpp>` all of these take and return `std::complex`, in
  device code too.
helpers:
  - {file: complex/algorithms_cf32.c, types: [f32, f64]}
  - complex/widen.c

known_as:
  Eigen: {
    sqrt: internal::complex_sqrt, rsqrt: internal::complex_rsqrt, log: internal::complex_log,
    mul: complex_operator_detail::complex_multiply, div: complex_operator_detail::complex_divide}

shared:
  - &unary {signature: T (T z), types: [cf32, cf64]}
  - &binary {<<: *unary, signature: "T (T z, T w)"}
  - &real {<<: *unary, signature: T.element (T z)}
  - &partwise
    - body: |
        return gm_make_{{ type }}(gm_{{ name }}_{{ T.element }}({{ each("@.re") }}), gm_{{ name }}_{{ T.element }}({{ each("@.im") }}));
  - &widened
    when: f32_flush
    types: [cf32]
    body: |
      {% set call %}gm_{{ name }}_cf64({{ each("gm_soft_widen_cf32(@)") }}){% endset %}
      {% if name == "abs" %}
      return gm_f32_from_f64({{ call }});
      {% else %}
      gm_cf64 wide = {{ call }};
      return gm_make_cf32(gm_f32_from_f64(wide.re), gm_f32_from_f64(wide.im));
      {% endif %}
  - &algorithm
    - *widened
    - body: return gm_soft_{{ name }}_{{ type }}({{ args }});
  - &libraries
    Thrust: |-
      {% set numbers = each("thrust::complex<%s>(@.re, @.im)" % T.scalar) %}
      {{ numbers.replace("), ", ") / ") if name == "div" else "thrust::%s(%s)" % (name, numbers) }}
    "cuda::std": |-
      {% set numbers = each("cuda::std::complex<%s>(@.re, @.im)" % T.scalar) %}
      {{ numbers.replace("), ", ") / ") if name == "div" else "cuda::std::%s(%s)" % (name, numbers) }}
  # Swapping the parts turns a hyperbolic function that is odd into the circular one.
  - &swapped
    - body: |
        T swapped = gm_{{ name }}h_{{ type }}(gm_make_{{ type }}(z.im, z.re));
        return gm_make_{{ type }}(swapped.im, swapped.re);

functions:
  - name: make
    summary: The complex number of these parts.
    signature: T (T.element re, T.element im)
    types: [cf32, cf64]
    model: bits/models.c:same_bits
    flag_proof: true
    implementations:
      - body: |
          T z = {re, im};
          return z;

  - {<<: *binary, name: add, summary: z + w., reference: z + w, flag_proof: true, implementations: *partwise}
  - {<<: *binary, name: sub, summary: z - w., reference: z - w, flag_proof: true, implementations: *partwise}
  - {<<: *unary, name: neg, summary: -z., reference: -z, flag_proof: true, implementations: *partwise}

  - <<: *unary
    name: conj
    summary: z with the sign of its imaginary part flipped.
    reference: conj(z)
    flag_proof: true
    implementations:
      - body: return gm_make_{{ type }}(z.re, gm_neg_{{ T.element }}(z.im));

  - <<: *binary
    name: mul
    summary: z * w.
    notes: |
      An infinity times anything but zero is an infinity. `direction` shrinks an infinity to parts
      of 1 and 0, and takes a NaN part for 0.
    reference: z * w
    special:
      isinf(z) or isinf(w): inf * (direction(z) * direction(w))
      isnan(z) or isnan(w): complex(nan, nan)
    ulp_floor: max(abs(z) * abs(w), min_normal)
    max_ulp: 2
    implementations: *algorithm

  - <<: *binary
    name: div
    rivals: *libraries
    summary: z / w.
    reference: z / w
    special:
      w == 0: z * copysign(inf, re(w))
      isinf(z) and isfinite(w): inf * (direction(z) * conj(w))
      isfinite(z) and isinf(w): 0 * (z * direction(conj(w)))
      not isfinite(z) or not isfinite(w): complex(nan, nan)
    ulp_floor: max(abs(z) / abs(w), min_normal)
    max_ulp: 5
    implementations: *algorithm

  - <<: *real
    name: abs
    rivals: *libraries
    summary: The size of z.
    reference: abs(z)
    special: {isinf(z): inf}
    max_ulp: 1
    implementations: *algorithm

  - <<: *real
    name: arg
    summary: The angle of z, from -pi to pi.
    reference: arg(z)
    max_ulp: {cf32: 3.5, cf64: 2.5}
    implementations:
      - body: return gm_atan2_{{ T.element }}(z.im, z.re);

  - <<: *unary
    name: sqrt
    rivals: *libraries
    summary: The root in the right half-plane, with a cut along the negative real axis.
    reference: sqrt(z)
    special:
      z == 0: complex(0, im(z))
      isinf(im(z)): complex(inf, im(z))
      re(z) == -inf and isnan(im(z)): complex(nan, copysign(inf, im(z)))
    max_ulp: 2
    implementations: *algorithm

  - <<: *unary
    name: rsqrt
    summary: 1 / sqrt(z).
    reference: conj(sqrt(z)) / abs(z)
    special:
      z == 0: complex(inf, -im(z))
      isinf(z): complex(0, -copysign(0, im(z)))
    max_ulp: 5
    implementations: *algorithm

  - <<: *unary
    name: exp
    rivals: *libraries
    summary: e to the power z.
    reference: exp(z)
    special:
      re(z) == -inf and not isfinite(im(z)): 0
      re(z) == inf and not isfinite(im(z)): complex(inf, nan)
    max_ulp: 8
    implementations: *algorithm

  - <<: *unary
    name: log
    rivals: *libraries
    summary: The natural logarithm, with a cut along the negative real axis.
    reference: log(z)
    special:
      z == 0: complex(-inf, arg(z))
      isinf(z): complex(inf, arg(z))
    max_ulp: 6
    implementations:
      - *widened
      - body: return gm_make_{{ type }}(gm_soft_log_size_{{ type }}(z), gm_arg_{{ type }}(z));

  - <<: *binary
    name: pow
    summary: exp(w * log(z)), with the cut of the logarithm.
    notes: |
      The exponential magnifies the rounding of `w * log(z)`, so the norm in which the error is
      counted grows with that product. `cf32` works in `cf64`, which all but removes the growth.
    reference: pow(z, w)
    special:
      w == 0: 1
      z == 0 and re(w) > 0: 0
    domain: isfinite(z) and isfinite(w) and z != 0 and abs(w) * hypot(log(abs(z)), arg(z)) < 0x1p20
    ulp_floor:
      cf32: max(abs(pow(z, w)), min_normal)
      cf64: max(abs(pow(z, w)) * max(1, abs(w) * abs(log(z))), min_normal)
    max_ulp: {cf32: 1, cf64: 16}
    implementations:
      - types: [cf32]
        body: |
          gm_cf64 power = gm_pow_cf64(gm_soft_widen_cf32(z), gm_soft_widen_cf32(w));
          return gm_make_cf32(gm_f32_from_f64(power.re), gm_f32_from_f64(power.im));
      - body: |
          if (gm_soft_is_zero_f64(gm_soft_larger_cf64(w))) return gm_make_cf64(1, 0);
          if (gm_soft_is_zero_f64(gm_soft_larger_cf64(z)) && gm_gt_f64(w.re, 0)) return gm_make_cf64(0, 0);
          return gm_soft_pow_cf64(z, w);

  - <<: *unary
    name: sinh
    summary: The hyperbolic sine.
    reference: sinh(z)
    special:
      re(z) == 0 and not isfinite(im(z)): complex(0, nan)
      isinf(re(z)) and not isfinite(im(z)): complex(inf, nan)
    max_ulp: 8
    implementations:
      - *widened
      - body: return gm_soft_hyperbolic_{{ type }}(z, 1);

  - <<: *unary
    name: cosh
    summary: The hyperbolic cosine.
    reference: cosh(z)
    special:
      (re(z) == 0 or im(z) == 0) and isnan(z) or re(z) == 0 and isinf(im(z)): complex(nan, 0)
      isinf(re(z)) and not isfinite(im(z)): complex(inf, nan)
    max_ulp: 8
    implementations:
      - *widened
      - body: return gm_soft_hyperbolic_{{ type }}(z, 0);

  - <<: *unary
    name: tanh
    summary: The hyperbolic tangent.
    reference: tanh(z)
    special:
      isinf(re(z)) and not isfinite(im(z)): copysign(1, re(z))
      not isfinite(im(z)): complex(nan, nan)
    max_ulp: 12
    implementations: *algorithm

  - <<: *unary
    name: sin
    summary: The sine.
    reference: sin(z)
    special:
      im(z) == 0 and not isfinite(re(z)): complex(nan, 0)
      isinf(im(z)) and not isfinite(re(z)): complex(nan, inf)
    max_ulp: 8
    implementations: *swapped

  - <<: *unary
    name: cos
    summary: The cosine.
    reference: cos(z)
    special:
      (re(z) == 0 or im(z) == 0) and isnan(z) or im(z) == 0 and isinf(re(z)): complex(nan, 0)
      isinf(im(z)) and not isfinite(re(z)): complex(inf, nan)
    max_ulp: 8
    implementations:
      - body: return gm_cosh_{{ type }}(gm_make_{{ type }}(gm_neg_{{ T.element }}(z.im), z.re));

  - <<: *unary
    name: tan
    summary: The tangent.
    reference: tan(z)
    special:
      isinf(im(z)) and not isfinite(re(z)): complex(0, copysign(1, im(z)))
      not isfinite(re(z)): complex(nan, nan)
    max_ulp: 12
    implementations: *swapped

  - &seed
    name: impl_inverse
    summary: 1 / x to two thirds of the digits or more, where both are normal.
    internal: true
    signature: T (T x)
    types: [f32, f64]
    implementations:
      - when: cuda
        body: |
          T y;
          asm("rcp.approx.ftz.{{ type }} %0, %1;" : "={{ T.reg }}"(y) : "{{ T.reg }}"(x));
          {% if type == "f64" %}
          y = gm_fma_f64(y, gm_fma_f64(-x, y, 1), y);
          {% endif %}
          return y;
      - {when: hip, types: [f32], body: return __builtin_amdgcn_rcpf(x);}
      - body: return gm_rcp_{{ type }}(x);

  - <<: *seed
    name: impl_inverse_root
    summary: 1 / sqrt(x) to 2 ULP, for a normal x.
    implementations:
      - when: cuda
        body: |
          T y;
          asm("rsqrt.approx.ftz.{{ type }} %0, %1;" : "={{ T.reg }}"(y) : "{{ T.reg }}"(x));
          {% if type == "f64" %}
          double error = gm_fma_f64(gm_mul_f64(x, y), -y, 1);
          y = gm_fma_f64(gm_mul_f64(y, error), gm_fma_f64(error, 0.375, 0.5), y);
          {% endif %}
          return y;
      - {when: hip, types: [f32], body: return __builtin_amdgcn_rsqf(x);}
      - body: return gm_rsqrt_{{ type }}(x);

  - <<: *seed
    name: impl_plus_sizes
    summary: The sum of the sizes of x and y.
    signature: T (T x, T y)
    implementations:
      - when: cuda
        body: return gm_add_{{ type }}(fabs{{ T.suffix }}(x), fabs{{ T.suffix }}(y));
      - body: return gm_add_{{ type }}(gm_abs_{{ type }}(x), gm_abs_{{ type }}(y));
