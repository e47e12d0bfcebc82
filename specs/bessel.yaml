format: 1
family: bessel
summary: Bessel functions of the first and second kind, and the modified ones of orders 0 and 1.
description: |
  CUDA gets its library's functions, up to order 32. Higher orders, AMD and the host get our own,
  which work in `f64`.

  J and Y cross zero again and again, so their error is counted in ULPs of a floor, and is in effect
  absolute. From 8 on, the floor is the absolute error that CUDA documents. A negative order gives
  NaN, as in CUDA.
helpers: [bessel/soft.c, bessel/high_order.c]

functions:
  - name: j0
    summary: The Bessel function of the first kind, of order 0.
    signature: T (T x)
    types: [f32, f64]
    reference: j0(x)
    special: {x == 0: 1, isinf(x): 0}
    max_ulp: {f32: 9.5, f64: 7.5}
    ulp_floor: {f32: "if(abs(x) < 8, 1, 2)", f64: "if(abs(x) < 8, 1, 4096)"}
    twin: j0{{ T.suffix }}
    rivals:
      twin: "x == 0 ? 1 : {{ twin }}" # CUDA's is an ULP or two off there
    implementations:
      - {when: cuda, native: true, body: "return x == 0 ? 1 : j0{{ T.suffix }}(x);"}
      - {types: [f64], body: "return gm_soft_jn(0, x);"}
      - body: return gm_f32_from_f64(gm_soft_jn(0, gm_f64_from_f32(x)));

  - name: j1
    summary: The Bessel function of the first kind, of order 1.
    signature: T (T x)
    types: [f32, f64]
    reference: j1(x)
    special: {x == 0: x, isinf(x): "copysign(0, x)"}
    max_ulp: {f32: 9.5, f64: 7.5}
    ulp_floor: {f32: "if(abs(x) < 8, min(abs(x), 1), 2)", f64: "if(abs(x) < 8, min(abs(x), 1), 4096)"}
    twin: j1{{ T.suffix }}
    implementations:
      - {when: cuda, native: true, body: "return j1{{ T.suffix }}(x);"}
      - {types: [f64], body: "return gm_soft_jn(1, x);"}
      - body: return gm_f32_from_f64(gm_soft_jn(1, gm_f64_from_f32(x)));

  - name: jn
    summary: The Bessel function of the first kind, of order n.
    signature: T (int n, T x)
    types: [f32, f64]
    reference: jn(n, x)
    special: {n < 0: nan}
    max_ulp: {f32: 9.5, f64: 7.5}
    ulp_floor: {f32: 2, f64: 4096}
    arguments: {n: {values: [-1..8, 0..5, 15, 32]}}
    twin: jn{{ T.suffix }}
    rivals:
      twin: |-
        n >= 0 && fabs{{ T.suffix }}(x) < 1e-9{{ T.suffix }} ? (n > 1 ? 0 * (n & 1 ? x : 1) : n ? x / 2 : 1) : {{ twin }}
    notes: |
      Its time is bounded. Orders up to 256 take a recurrence, and higher ones Debye's expansions,
      with at most 112 Taylor steps where `x` is near `n`.
    implementations:
      - when: cuda
        native: true
        body: |
          if (n > 32) return (T)gm_soft_any_jn(n, x); /* the time of CUDA's grows with n */
          /* CUDA's recurrence overflows for a tiny x, and gives NaN. */
          if (n >= 0 && fabs{{ T.suffix }}(x) < 1e-9{{ T.suffix }}) return n > 1 ? 0 * (n & 1 ? x : 1) : n ? x / 2 : 1;
          return jn{{ T.suffix }}(n, x);
      - {types: [f64], body: "return gm_soft_any_jn(n, x);"}
      - body: return gm_f32_from_f64(gm_soft_any_jn(n, gm_f64_from_f32(x)));

  - name: y0
    summary: The Bessel function of the second kind, of order 0.
    signature: T (T x)
    types: [f32, f64]
    reference: y0(x)
    special: {x == 0: -inf, x < 0: nan, x == inf: 0}
    max_ulp: {f32: 9.5, f64: 7.5}
    ulp_floor: {f32: "if(abs(x) < 8, 1, 2)", f64: "if(abs(x) < 8, 1, 4096)"}
    twin: y0{{ T.suffix }}
    implementations:
      - {when: cuda, native: true, body: "return y0{{ T.suffix }}(x);"}
      - {types: [f64], body: "return gm_soft_yn(0, x);"}
      - body: return gm_f32_from_f64(gm_soft_yn(0, gm_f64_from_f32(x)));

  - name: y1
    summary: The Bessel function of the second kind, of order 1.
    signature: T (T x)
    types: [f32, f64]
    reference: y1(x)
    special: {x == 0: -inf, x < 0: nan, x == inf: 0}
    max_ulp: {f32: 9.5, f64: 7.5}
    ulp_floor: {f32: "if(abs(x) < 8, 1, 2)", f64: "if(abs(x) < 8, 1, 4096)"}
    twin: y1{{ T.suffix }}
    implementations:
      - {when: cuda, native: true, body: "return y1{{ T.suffix }}(x);"}
      - {types: [f64], body: "return gm_soft_yn(1, x);"}
      - body: return gm_f32_from_f64(gm_soft_yn(1, gm_f64_from_f32(x)));

  - name: yn
    summary: The Bessel function of the second kind, of order n.
    signature: T (int n, T x)
    types: [f32, f64]
    reference: yn(n, x)
    special: {n < 0 or x < 0: nan, x == 0: -inf, x == inf: 0}
    max_ulp: 82.5 # CUDA's 2 + 2.5 n, for n = 32
    ulp_floor: {f32: 1, f64: "if(abs(x) < 8, 1, 512)"}
    arguments: {n: {values: [-1..8, 0..5, 15, 32]}}
    twin: yn{{ T.suffix }}
    rivals:
      twin: |- # the sum makes +0 of -0
        yn{{ T.suffix }}(n, {{ "n > 1 && x > 0 && x < 1e-300 ? 0 : " if type == "f64" }}x + 0)
    notes: Its time is bounded, as that of `gm_jn_f64` is.
    implementations:
      - when: cuda
        types: [f64]
        native: true
        body: |
          if (n > 8) return gm_soft_any_yn(n, x); /* there the error of CUDA's passes the bound */
          /* For a subnormal x CUDA's stays finite at every order. At 0 it gives the right -inf. */
          return yn(n, n > 1 && x > 0 && x < 1e-300 ? 0 : x + 0);
      - when: cuda
        types: [f32]
        native: true
        body: |
          if (n > 32) return gm_f32_from_f64(gm_soft_any_yn(n, gm_f64_from_f32(x)));
          return ynf(n, x + 0);
      - {types: [f64], body: "return gm_soft_any_yn(n, x);"}
      - body: return gm_f32_from_f64(gm_soft_any_yn(n, gm_f64_from_f32(x)));

  - name: cyl_bessel_i0
    summary: The modified Bessel function of the first kind, of order 0.
    signature: T (T x)
    types: [f32, f64]
    reference: cyl_bessel_i0(x)
    special: {x == 0: 1, isinf(x): inf}
    max_ulp: 6.5
    twin: cyl_bessel_i0{{ T.suffix }}
    implementations:
      - {when: cuda, native: true, body: "return cyl_bessel_i0{{ T.suffix }}(x);"}
      - {types: [f64], body: "return gm_soft_in(0, x);"}
      - body: return gm_f32_from_f64(gm_soft_in(0, gm_f64_from_f32(x)));

  - name: cyl_bessel_i1
    summary: The modified Bessel function of the first kind, of order 1.
    signature: T (T x)
    types: [f32, f64]
    reference: cyl_bessel_i1(x)
    special: {x == 0 or isinf(x): x}
    max_ulp: 6.5
    twin: cyl_bessel_i1{{ T.suffix }}
    implementations:
      - {when: cuda, native: true, body: "return cyl_bessel_i1{{ T.suffix }}(x);"}
      - {types: [f64], body: "return gm_soft_in(1, x);"}
      - body: return gm_f32_from_f64(gm_soft_in(1, gm_f64_from_f32(x)));
