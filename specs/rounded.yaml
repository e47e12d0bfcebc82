format: 1
family: rounded
summary: Arithmetic and conversions of f32 and f64, correctly rounded in all four modes.
description: |
  CUDA gets the instruction, as inline PTX, which `--use_fast_math` and `-ftz` leave alone. HIP has
  no such functions, so it and the host get exact code built from operations that round to nearest.
  Nothing here reads or changes the rounding mode of the machine, or relies on the host's C library.

  A function without a suffix is the `_rn` one, or the `_rz` one when it converts to an integer.
  A conversion that is always exact has no other form.
helpers:
  - rounded/soft.c
  - {file: rounded/directed_f32.c, types: [f32, f64]}
  - {file: rounded/amd_f32.c, types: [f32, f64]}

functions:
  - name: add
    summary: x + y.
    signature: T (T x, T y)
    types: [f32, f64]
    rounding: [default, rn, rz, ru, rd]
    reference: x + y
    twin: {f32: "__fadd_{{ mode }}", f64: "__dadd_{{ mode }}"}
    implementations:
      - when: cuda
        native: true
        body: |
          T result;
          asm("add.{{ M.ptx }}.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result) : "{{ T.reg }}"(x), "{{ T.reg }}"(y));
          return result;
      - {when: hip, rounding: [rn], body: "return gm_impl_amd_add_{{ type }}(x, y);"}
      - body: return gm_soft_add_{{ type }}(x, y, {{ M }});

  - name: sub
    summary: x - y.
    signature: T (T x, T y)
    types: [f32, f64]
    rounding: [default, rn, rz, ru, rd]
    reference: x - y
    twin: {f32: "__fsub_{{ mode }}", f64: "__dsub_{{ mode }}"}
    implementations:
      - when: cuda
        native: true
        body: |
          T result;
          asm("sub.{{ M.ptx }}.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result) : "{{ T.reg }}"(x), "{{ T.reg }}"(y));
          return result;
      - {when: hip, rounding: [rn], body: "return gm_impl_amd_add_{{ type }}(x, gm_neg_{{ type }}(y));"}
      - body: return gm_soft_add_{{ type }}(x, gm_neg_{{ type }}(y), {{ M }});

  - name: mul
    summary: x * y, never fused with an addition.
    signature: T (T x, T y)
    types: [f32, f64]
    rounding: [default, rn, rz, ru, rd]
    reference: x * y
    twin: {f32: "__fmul_{{ mode }}", f64: "__dmul_{{ mode }}"}
    implementations:
      - when: cuda
        native: true
        body: |
          T result;
          asm("mul.{{ M.ptx }}.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result) : "{{ T.reg }}"(x), "{{ T.reg }}"(y));
          return result;
      - {when: hip, rounding: [rn], body: "return gm_impl_amd_mul_{{ type }}(x, y);"}
      - body: return gm_soft_mul_{{ type }}(x, y, {{ M }});

  - name: div
    summary: x / y.
    signature: T (T x, T y)
    types: [f32, f64]
    rounding: [default, rn, rz, ru, rd]
    reference: x / y
    twin: {f32: "__fdiv_{{ mode }}", f64: "__ddiv_{{ mode }}"}
    implementations:
      - when: cuda
        native: true
        body: |
          T result;
          asm("div.{{ M.ptx }}.{{ T.ptx }} %0, %1, %2;"
              : "={{ T.reg }}"(result) : "{{ T.reg }}"(x), "{{ T.reg }}"(y));
          return result;
      - body: return gm_soft_div_{{ type }}(x, y, {{ M }});

  - name: rcp
    summary: 1 / x.
    signature: T (T x)
    types: [f32, f64]
    rounding: [default, rn, rz, ru, rd]
    reference: 1 / x
    twin: {f32: "__frcp_{{ mode }}", f64: "__drcp_{{ mode }}"}
    implementations:
      - when: cuda
        native: true
        body: |
          T result;
          asm("rcp.{{ M.ptx }}.{{ T.ptx }} %0, %1;" : "={{ T.reg }}"(result) : "{{ T.reg }}"(x));
          return result;
      - body: return gm_soft_div_{{ type }}(1, x, {{ M }});

  - name: sqrt
    summary: The square root of x.
    signature: T (T x)
    types: [f32, f64]
    rounding: [default, rn, rz, ru, rd]
    reference: sqrt(x)
    special: {x == 0: x, x < 0: nan}
    twin: {f32: "__fsqrt_{{ mode }}", f64: "__dsqrt_{{ mode }}"}
    implementations:
      - when: cuda
        native: true
        body: |
          T result;
          asm("sqrt.{{ M.ptx }}.{{ T.ptx }} %0, %1;" : "={{ T.reg }}"(result) : "{{ T.reg }}"(x));
          return result;
      - body: return gm_soft_sqrt_{{ type }}(x, {{ M }});

  - name: fma
    summary: x * y + z, rounded once.
    signature: T (T x, T y, T z)
    types: [f32, f64]
    rounding: [default, rn, rz, ru, rd]
    reference: fma(x, y, z)
    twin: __fma{{ T.suffix }}_{{ mode }}
    implementations:
      - when: cuda
        native: true
        body: |
          T result;
          asm("fma.{{ M.ptx }}.{{ T.ptx }} %0, %1, %2, %3;"
              : "={{ T.reg }}"(result) : "{{ T.reg }}"(x), "{{ T.reg }}"(y), "{{ T.reg }}"(z));
          return result;
      - {when: hip, rounding: [rn], body: "return gm_impl_amd_fma_{{ type }}(x, y, z);"}
      - body: return gm_soft_fma_{{ type }}(x, y, z, {{ M }});

  - name: "{{ to }}_from"
    operation: convert
    summary: An f64 as an f32.
    signature: R (T x)
    types: [f64]
    to: [f32]
    rounding: [default, rn, rz, ru, rd]
    reference: x
    twin: __double2float_{{ mode }}
    implementations:
      - when: cuda
        native: true
        body: |
          R result;
          asm("cvt.{{ M.ptx }}.f32.f64 %0, %1;" : "=f"(result) : "d"(x));
          return result;
      - body: |
          float nearest = gm_impl_hide_f32((float)gm_impl_hide_f64(x));
          if (gm_soft_is_roomy_f32(nearest)) {
            return gm_soft_step_f32(nearest, x > (double)nearest, x < (double)nearest, {{ M }});
          }
          return gm_soft_result_f32(gm_soft_convert(GM_SOFT_F32, GM_SOFT_F64, gm_bits_from_f64(x), {{ M }}));

  - name: "{{ to }}_from"
    operation: convert
    summary: An f32 as an f64, exactly.
    signature: R (T x)
    types: [f32]
    to: [f64]
    reference: x
    flag_proof: true
    implementations:
      - when: cuda
        native: true
        body: |
          double result;
          asm("cvt.f64.f32 %0, %1;" : "=d"(result) : "f"(x));
          return result;
      - body: |
          if (gm_soft_is_ieee_f32() || gm_isnormal_f32(x)) return (double)gm_impl_hide_f32(x);
          return gm_f64_from_bits(gm_soft_convert(GM_SOFT_F64, GM_SOFT_F32, gm_bits_from_f32(x), GM_RN));

  - name: "{{ to }}_from"
    operation: convert
    summary: An integer as an f32.
    signature: R (T x)
    types: [i32, u32, i64, u64]
    to: [f32]
    rounding: [default, rn, rz, ru, rd]
    reference: x
    twin:
      i32: __int2float_{{ mode }}
      u32: __uint2float_{{ mode }}
      i64: __ll2float_{{ mode }}
      u64: __ull2float_{{ mode }}
    implementations:
      - when: cuda
        native: true
        body: |
          R result;
          asm("cvt.{{ M.ptx }}.f32.{{ T.ptx }} %0, %1;" : "=f"(result) : "{{ T.reg }}"(x));
          return result;
      - {rounding: [rn], native: true, body: return gm_impl_hide_f32((R)x);}
      - types: [i32, i64]
        body: |
          gm_u64 size = x < 0 ? 0 - (gm_u64)x : (gm_u64)x;
          return gm_soft_result_f32(gm_soft_round(GM_SOFT_F32, x < 0, size, 0, {{ M }}));
      - body: return gm_soft_result_f32(gm_soft_round(GM_SOFT_F32, 0, x, 0, {{ M }}));

  - name: "{{ to }}_from"
    operation: convert
    summary: A 64-bit integer as an f64.
    signature: R (T x)
    types: [i64, u64]
    to: [f64]
    rounding: [default, rn, rz, ru, rd]
    reference: x
    twin: {i64: "__ll2double_{{ mode }}", u64: "__ull2double_{{ mode }}"}
    implementations:
      - when: cuda
        native: true
        body: |
          R result;
          asm("cvt.{{ M.ptx }}.f64.{{ T.ptx }} %0, %1;" : "=d"(result) : "l"(x));
          return result;
      - {rounding: [rn], native: true, body: return gm_impl_hide_f64((R)x);}
      - types: [i64]
        body: |
          gm_u64 size = x < 0 ? 0 - (gm_u64)x : (gm_u64)x;
          return gm_soft_result_f64(gm_soft_round(GM_SOFT_F64, x < 0, size, 0, {{ M }}));
      - body: return gm_soft_result_f64(gm_soft_round(GM_SOFT_F64, 0, x, 0, {{ M }}));

  - name: "{{ to }}_from"
    operation: convert
    summary: A 32-bit integer as an f64, exactly.
    signature: R (T x)
    types: [i32, u32]
    to: [f64]
    reference: x
    flag_proof: true
    twin: {i32: __int2double_rn, u32: __uint2double_rn}
    implementations:
      - {native: true, body: return (double)x;}

  - name: "{{ to }}_from"
    operation: convert
    summary: A float as an integer. It saturates, and a NaN gives 0.
    signature: R (T x)
    types: [f32, f64]
    to: [i32, u32, i64, u64]
    rounding: [default, rn, rz, ru, rd]
    reference: x
    special: {isnan(x): 0}
    twin: '__{{ T }}2{{ {"i32": "int", "u32": "uint", "i64": "ll", "u64": "ull"}[to] }}_{{ mode }}'
    rivals:
      twin: '{{ "isnan(x) ? 0 : " ~ twin if T.bits == 64 or R.bits == 64 }}'
    implementations:
      - when: cuda
        types: [f32]
        to: [i32, u32]
        native: true
        body: |
          R result;
          asm("cvt.{{ M.ptx }}i.{{ R.ptx }}.f32 %0, %1;" : "=r"(result) : "f"(x));
          return result;
      - when: cuda
        native: true
        body: |
          if (gm_isnan_{{ type }}(x)) return 0; /* the instruction would set the top bit */
          R result;
          asm("cvt.{{ M.ptx }}i.{{ R.ptx }}.{{ T.ptx }} %0, %1;"
              : "={{ R.reg }}"(result) : "{{ T.reg }}"(x));
          return result;
      - to: [i32]
        body: |
          const R most = (R)(~(gm_u64)0 >> 33);
          T whole = gm_soft_whole_{{ type }}(x, {{ M }});
          if (whole >= 2147483648.0{{ T.suffix }}) return most;
          return whole > -2147483648.0{{ T.suffix }} ? (R)whole : -most - 1;
      - to: [u32]
        body: |
          const R most = (R)(~(gm_u64)0 >> 32);
          T whole = gm_soft_whole_{{ type }}(x, {{ M }});
          if (whole >= 4294967296.0{{ T.suffix }}) return most;
          return whole > 0 ? (R)whole : 0;
      - to: [i64]
        body: |
          const R most = (R)(~(gm_u64)0 >> 1);
          T whole = gm_soft_whole_{{ type }}(x, {{ M }});
          if (whole >= 9223372036854775808.0{{ T.suffix }}) return most;
          return whole > -9223372036854775808.0{{ T.suffix }} ? (R)whole : -most - 1;
      - body: |
          const R most = (R)(~(gm_u64)0 >> 0);
          T whole = gm_soft_whole_{{ type }}(x, {{ M }});
          if (whole >= 18446744073709551616.0{{ T.suffix }}) return most;
          return whole > 0 ? (R)whole : 0;

  - name: "{{ to }}_from"
    operation: convert
    summary: An integer as another. It saturates.
    signature: R (T x)
    types: [i32, u32, i64, u64]
    to: [i32, u32, i64, u64]
    reference: x
    flag_proof: true
    implementations:
      - types: [i64]
        to: [i32]
        body: |
          const R most = (R)(~(gm_u64)0 >> 33);
          if (x > (T)most) return most;
          if (x < -most - 1) return -most - 1;
          return (R)x;
      - types: [i64]
        to: [u32]
        body: |
          const R most = (R)(~(gm_u64)0 >> 32);
          if (x > (T)most) return most;
          if (x < 0) return 0;
          return (R)x;
      - types: [i32, i64]
        to: [u32, u64]
        body: |
          if (x < 0) return 0;
          return (R)x;
      - types: [u32, u64]
        to: [i32]
        body: |
          const R most = (R)(~(gm_u64)0 >> 33);
          if (x > (T)most) return most;
          return (R)x;
      - types: [u64]
        to: [u32]
        body: |
          const R most = (R)(~(gm_u64)0 >> 32);
          if (x > (T)most) return most;
          return (R)x;
      - types: [u64]
        to: [i64]
        body: |
          const R most = (R)(~(gm_u64)0 >> 1);
          if (x > (T)most) return most;
          return (R)x;
      - body: return (R)x;
