format: 1
family: correct
summary: Correctly rounded elementary functions of f32, in all four modes.
description: |
  These give the same bits on every GPU and the host, and with `_rd` and `_ru` true bounds for
  interval arithmetic. They use no vendor's library. Most work in `f64`. On GeForce and Radeon cards,
  which have little of that, all need only `f32` in the usual case. The same functions of `f16` and `bf16` are in `half_correct`.

  A sweep has tried every argument of each function of one. `atan2`, `hypot` and `pow` have too many
  pairs, so their test is **not exhaustive**: it has samples and searched hard cases. `hypot` decides
  by an exact residual, which holds for every pair. That `atan2` and `pow` always round correctly is
  **likely but not proved**: their accurate paths are good to 2^-99 and 2^-92, and no search has shown
  that no value lies nearer than that to a rounding boundary. By chance, the nearest would lie about
  2^-78 and 2^-84 away.
helpers:
  - [correct/horner.c, correct/coefficients.c, correct/proxy.c, correct/pairs.c]
  - [correct/exponential.c, correct/logarithmic.c, correct/trigonometric.c, correct/inverse.c]
  - [correct/algebraic.c, correct/power.c, correct/error_function.c, correct/gamma.c]
  - [correct/tables.c, correct/single.c]
  - [correct/duos.c, correct/duo_coefficients.c, correct/duo_paths.c]
  - [correct/lean_constants.c, correct/lean_points.c, correct/lean.c]
  - [correct/lean_exponential.c, correct/lean_logarithmic.c, correct/lean_trigonometric.c]
  - [correct/lean_inverse.c, correct/lean_cbrt.c, correct/lean_gamma.c]
  - [correct/lean_rsqrt.c, correct/nearest.c]

functions:
  - like: [math.exp, math.exp2, math.exp10]
    types: [f32]
    rounding: [rn, rz, ru, rd]
    max_ulp: ~
    twin: '{{ name ~ "f" if mode == "rn" }}'
    rivals:
      double: '{{ "(float)%s((double)x)" % name if mode == "rn" }}'
    implementations:
      - &lean {when: not slow_f64, rounding: [rn], body: "return gm_cr_lean_{{ name }}(x);"}
      - when: slow_f64 or cuda
        rounding: [rn, rz, rd]
        body: |
          float y;
          if (gm_cr_single_{{ name }}(x, {{ M }}, &y)) return y;
          if (gm_lt_f32(x, -151)) return 0; /* as the masked scores of a softmax are */
          return gm_f32_from_f64_{{ mode }}(gm_cr_rare_{{ name }}(gm_f64_from_f32(x)));
      - when: slow_f64 or cuda
        rounding: [ru]
        body: |
          float y;
          if (gm_cr_single_{{ name }}(x, GM_RU, &y)) return y;
          return gm_f32_from_f64_ru(gm_cr_rare_{{ name }}(gm_f64_from_f32(x)));
      - body: return gm_f32_from_f64_{{ mode }}(gm_cr_{{ name }}(gm_f64_from_f32(x)));

  - like: [math.log, math.log2, math.log10]
    types: [f32]
    rounding: [rn, rz, ru, rd]
    max_ulp: ~
    twin: '{{ name ~ "f" if mode == "rn" }}'
    rivals:
      double: '{{ "(float)%s((double)x)" % name if mode == "rn" }}'
    implementations:
      - *lean
      - when: slow_f64 or cuda
        body: |
          float y;
          if (gm_cr_single_{{ name }}(x, {{ M }}, &y)) return y;
          return gm_f32_from_f64_{{ mode }}(gm_cr_rare_{{ name }}(gm_f64_from_f32(x)));
      - body: return gm_f32_from_f64_{{ mode }}(gm_cr_{{ name }}(gm_f64_from_f32(x)));

  - like: [math.sin, math.cos, math.tanh]
    types: [f32]
    rounding: [rn, rz, ru, rd]
    max_ulp: ~
    twin: '{{ name ~ "f" if mode == "rn" }}'
    rivals:
      double: '{{ "(float)%s((double)x)" % name if mode == "rn" }}'
    implementations:
      - *lean
      - when: slow_f64
        body: |
          float y;
          if (gm_cr_single_{{ name }}(x, {{ M }}, &y)) return y;
          return gm_f32_from_f64_{{ mode }}(gm_cr_rare_{{ name }}(gm_f64_from_f32(x)));
      - body: return gm_f32_from_f64_{{ mode }}(gm_cr_{{ name }}(gm_f64_from_f32(x)));

  - like: [math.expm1, math.log1p, math.tan, math.sinpi]
    types: [f32]
    rounding: [rn, rz, ru, rd]
    max_ulp: ~
    twin: '{{ name ~ "f" if mode == "rn" }}'
    rivals:
      double: '{{ "(float)%s((double)x)" % name if mode == "rn" }}'
    implementations:
      - *lean
      - &duo
        when: slow_f64
        body: |
          {% if name in ("expm1", "log1p", "tan", "sinpi", "tanpi", "asin", "atan", "sinh", "asinh", "atanh", "cbrt", "erf") %}
          if (!gm_impl_size_f32(x)) return x;
          {% endif %}
          float result;
          if (gm_cr_settles(gm_cr_duo_{{ name }}({{ each("@") }}), {{ M }}, &result)) return result;
          return gm_f32_from_f64_{{ mode }}(gm_cr_rare_{{ name }}({{ each("gm_f64_from_f32(@)") }}));
      - body: return gm_f32_from_f64_{{ mode }}(gm_cr_{{ name }}(gm_f64_from_f32(x)));

  - like: math.cospi
    types: [f32]
    rounding: [rn, rz, ru, rd]
    special:
      isinf(x): nan
      abs(x - trunc(x)) == 0.5: 0
      x == trunc(x): if(x / 2 == trunc(x / 2), 1, -1)
    max_ulp: ~
    twin: '{{ "cospif" if mode == "rn" }}'
    rivals:
      double: '{{ "(float)cospi((double)x)" if mode == "rn" }}'
    implementations:
      - *lean
      - *duo
      - body: return gm_f32_from_f64_{{ mode }}(gm_cr_cospi(gm_f64_from_f32(x)));

  - name: tanpi
    summary: tan(pi * x), with no rounding of the argument.
    signature: T (T x)
    types: [f32]
    rounding: [rn, rz, ru, rd]
    reference: tanpi(x)
    special:
      isinf(x): nan
      x == trunc(x): copysign(0, if(x / 2 == trunc(x / 2), x, -x))
      abs(x - trunc(x)) == 0.5: if(floor(x) / 2 == floor(x / 2), inf, -inf)
    implementations:
      - *duo
      - body: return gm_f32_from_f64_{{ mode }}(gm_cr_tanpi(gm_f64_from_f32(x)));

  - like:
      - [math.asin, math.acos, math.atan, math.sinh, math.cosh]
      - [math.asinh, math.acosh, math.atanh, math.cbrt]
      - [math.erf, math.erfc]
    types: [f32]
    rounding: [rn, rz, ru, rd]
    max_ulp: ~
    ulp_floor: ~
    twin: '{{ name ~ "f" if mode == "rn" }}'
    rivals:
      double: '{{ "(float)%s((double)x)" % name if mode == "rn" }}'
    notes: ~
    implementations:
      - *lean
      - *duo
      - body: return gm_f32_from_f64_{{ mode }}(gm_cr_{{ name }}(gm_f64_from_f32(x)));

  - like: [math.tgamma, math.lgamma]
    types: [f32]
    rounding: [rn, rz, ru, rd]
    max_ulp: ~
    ulp_floor: ~
    twin: '{{ name ~ "f" if mode == "rn" }}'
    rivals:
      double: '{{ "(float)%s((double)x)" % name if mode == "rn" }}'
    notes: ~
    implementations:
      - *lean
      - *duo
      - body: return gm_f32_from_f64_{{ mode }}(gm_cr_{{ name }}(gm_f64_from_f32(x)));

  - like: math.rsqrt
    types: [f32]
    rounding: [rn, rz, ru, rd]
    max_ulp: ~
    twin: '{{ "rsqrtf" if mode == "rn" }}'
    rivals:
      double: '{{ "(float)rsqrt((double)x)" if mode == "rn" }}'
    implementations:
      - when: cuda
        rounding: [rn]
        body: |
          float seed;
          asm("rsqrt.approx.f32 %0, %1;" : "=f"(seed) : "f"(x));
          return gm_cr_lean_rsqrt(x, seed);
      - when: cuda
        body: |
          /* With the residual e = 1 - x seed^2, the value is seed (1 + e / 2) to 2^-44. If that rounds
           * alike with e / 2 moved by 2^-42 either way, no double is needed. Special arguments give NaN. */
          const float slack = gm_f32_from_bits((127 - 42) << 23);
          float seed;
          asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(seed) : "f"(x));
          float root = gm_mul_f32(x, -seed);
          float e = gm_fma_f32(gm_fma_f32(x, -seed, -root), seed, gm_fma_f32(root, seed, 1));
          float y = gm_fma_f32_{{ mode }}(seed, gm_fma_f32(e, 0.5f, slack), seed);
          if (y == gm_fma_f32_{{ mode }}(seed, gm_fma_f32(e, 0.5f, -slack), seed)) return y;
          if (!gm_impl_size_f32(x) || gm_isinf_f32(x)) return seed;
          return gm_f32_from_f64_{{ mode }}(gm_cr_accurate_rsqrt(gm_f64_from_f32(x)));
      - *duo
      - body: return gm_f32_from_f64_{{ mode }}(gm_cr_rsqrt(gm_f64_from_f32(x)));

  - like: [math.atan2, math.hypot, math.pow]
    types: [f32]
    rounding: [rn, rz, ru, rd]
    max_ulp: ~
    twin: '{{ name ~ "f" if mode == "rn" }}'
    rivals:
      double: '{{ "(float)%s(%s)" % (name, each("(double)@")) if mode == "rn" }}'
    implementations:
      - {when: not slow_f64, rounding: [rn], body: "return gm_cr_nearest_{{ name }}({{ args }});"}
      - *duo
      - body: return gm_f32_from_f64_{{ mode }}(gm_cr_{{ name }}({{ each("gm_f64_from_f32(@)") }}));

  - name: cr_add
    summary: A sum of normal doubles that no flag changes.
    internal: true
    untyped: true
    signature: T (T x, T y)
    types: [f64]
    implementations:
      - {when: cuda, body: "return __dadd_rn(x, y);"}
      - body: return gm_soft_plus_f64(x, y);

  - name: cr_mul
    summary: The same for a product.
    internal: true
    untyped: true
    signature: T (T x, T y)
    types: [f64]
    implementations:
      - {when: cuda, body: "return __dmul_rn(x, y);"}
      - body: return gm_soft_times_f64(x, y);

  - name: cr_fma
    summary: The same for a fused multiply-add.
    internal: true
    untyped: true
    signature: T (T x, T y, T z)
    types: [f64]
    implementations:
      - {when: cuda, body: "return __fma_rn(x, y, z);"}
      - {when: hip, body: "return gm_impl_may_be_bare_f64() ? gm_impl_amd_fma_f64(x, y, z) : gm_soft_fused_f64(x, y, z);"}
      - body: return gm_soft_fused_f64(x, y, z);

  - name: cr_inverse_seed
    summary: 1 / x, to 2^-19 or better.
    internal: true
    untyped: true
    signature: T (T x)
    types: [f64]
    implementations:
      - when: cuda
        body: |
          asm("rcp.approx.ftz.f64 %0, %0;" : "+d"(x));
          return x;
      - {when: hip, body: return __builtin_amdgcn_rcp(x);}
      - body: return gm_impl_hide_f64(1 / gm_impl_hide_f64(x));

  - name: cr_root_seed
    summary: 1 / sqrt(x), to 2^-19 or better.
    internal: true
    untyped: true
    signature: T (T x)
    types: [f64]
    implementations:
      - when: cuda
        body: |
          asm("rsqrt.approx.ftz.f64 %0, %0;" : "+d"(x));
          return x;
      - {when: hip, body: return __builtin_amdgcn_rsq(x);}
      - body: return gm_impl_hide_f64(1 / gm_sqrt_f64(gm_abs_f64(x)));

  - name: cr_single_inverse_seed
    summary: 1 / x for a normal x and result, to 2^-22 or better.
    internal: true
    untyped: true
    signature: T (T x)
    types: [f32]
    implementations:
      - when: cuda
        body: |
          asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
          return x;
      - {when: hip, body: return __builtin_amdgcn_rcpf(x);}
      - body: return gm_rcp_f32(x);

  - name: cr_single_root_seed
    summary: 1 / sqrt(x), likewise.
    internal: true
    untyped: true
    signature: T (T x)
    types: [f32]
    implementations:
      - when: cuda
        body: |
          asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
          return x;
      - {when: hip, body: return __builtin_amdgcn_rsqf(x);}
      - body: return gm_rcp_f32(gm_sqrt_f32(x));

  - name: cr_limit
    summary: x, but no larger in size than `most`. A NaN stays one.
    internal: true
    untyped: true
    signature: T (T x, T most)
    types: [f32]
    implementations:
      - when: sm >= 86 and cuda >= 11.2
        body: |
          asm("min.NaN.xorsign.abs.f32 %0, %0, %1;" : "+f"(x) : "f"(most));
          return x;
      - body: |
          return gm_gt_f32(gm_abs_f32(x), most) ? gm_copysign_f32(most, x) : x;
