format: 1
family: rounded
summary: Arithmetic and conversions of f32 and f64, correctly rounded in all four modes.
description: |
  CUDA gets the instruction, as inline PTX, which `--use_fast_math` and `-ftz` leave alone. HIP has
  no such functions, so it and the host get exact code built from operations that round to nearest.
  Nothing here reads or changes the rounding mode of the machine.

  A function without a suffix is the `_rn` one, or the `_rz` one when it converts to an integer.
  A conversion that is always exact has no other form.
helpers:
  - rounded/soft.c
  - {file: rounded/directed_f32.c, types: [f32, f64]}

shared:
  - &arithmetic
    types: [f32, f64]
    rounding: &modes [default, rn, rz, ru, rd]
    twin: __{{ "f" if type == "f32" else "d" }}{{ name }}_{{ mode }}
  - &instruction
    when: cuda
    native: true
    body: |
      {% set inputs = args.split(", ") %}
      T result;
      asm("{{ name }}.{{ M.ptx }}.{{ T.ptx }} %0{% for _ in inputs %}, %{{ loop.index }}{% endfor %};" : "={{ T.reg }}"(result) : {% for input in inputs %}"{{ T.reg }}"({{ input }}){{ ", " if not loop.last }}{% endfor %});
      return result;
  - &either
    - *instruction
    - body: return gm_soft_{{ name }}_{{ type }}({{ args }}, {{ M }});
  - &conversion {name: "{{ to }}_from", operation: convert, signature: R (T x), reference: x}
  - &convert
    when: cuda
    native: true
    body: |
      R result;
      asm("cvt.{{ M.ptx }}.{{ R.ptx }}.{{ T.ptx }} %0, %1;" : "={{ R.reg }}"(result) : "{{ T.reg }}"(x));
      return result;
  - &from_integer
    - *convert
    - rounding: [rn]
      native: true
      body: return gm_impl_hide_{{ to }}((R)x);
    - body: |
        {% if T.kind == "signed" %}
        gm_u64 size = x < 0 ? 0 - (gm_u64)x : (gm_u64)x;
        return gm_soft_result_{{ to }}(gm_soft_round(GM_SOFT_{{ to | upper }}, x < 0, size, 0, {{ M }}));
        {% else %}
        return gm_soft_result_{{ to }}(gm_soft_round(GM_SOFT_{{ to | upper }}, 0, x, 0, {{ M }}));
        {% endif %}

functions:
  - <<: *arithmetic
    name: add
    summary: x + y.
    signature: T (T x, T y)
    reference: x + y
    implementations: *either

  - <<: *arithmetic
    name: sub
    summary: x - y.
    signature: T (T x, T y)
    reference: x - y
    implementations:
      - *instruction
      - body: return gm_soft_add_{{ type }}(x, gm_neg_{{ type }}(y), {{ M }});

  - <<: *arithmetic
    name: mul
    summary: x * y, never fused with an addition.
    signature: T (T x, T y)
    reference: x * y
    implementations: *either

  - <<: *arithmetic
    name: div
    summary: x / y.
    signature: T (T x, T y)
    reference: x / y
    implementations: *either

  - <<: *arithmetic
    name: rcp
    summary: 1 / x.
    signature: T (T x)
    reference: 1 / x
    implementations:
      - *instruction
      - body: return gm_soft_div_{{ type }}(1, x, {{ M }});

  - <<: *arithmetic
    name: sqrt
    summary: The square root of x.
    signature: T (T x)
    reference: sqrt(x)
    special: {x == 0: x, x < 0: nan}
    implementations: *either

  - <<: *arithmetic
    name: fma
    summary: x * y + z, rounded once.
    signature: T (T x, T y, T z)
    reference: fma(x, y, z)
    twin: __fma{{ T.suffix }}_{{ mode }}
    implementations: *either

  - <<: *conversion
    summary: An f64 as an f32.
    types: [f64]
    to: [f32]
    rounding: *modes
    twin: __double2float_{{ mode }}
    implementations:
      - *convert
      - body: |
          float nearest = gm_impl_hide_f32((float)gm_impl_hide_f64(x));
          if (gm_soft_is_roomy_f32(nearest)) {
            return gm_soft_step_f32(nearest, x > (double)nearest, x < (double)nearest, {{ M }});
          }
          return gm_soft_result_f32(gm_soft_convert(GM_SOFT_F32, GM_SOFT_F64, gm_bits_from_f64(x), {{ M }}));

  - <<: *conversion
    summary: An f32 as an f64, exactly.
    types: [f32]
    to: [f64]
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

  - <<: *conversion
    summary: An integer as an f32.
    types: [i32, u32, i64, u64]
    to: [f32]
    rounding: *modes
    twin: &integer_twin >-
      __{{ {"i32": "int", "u32": "uint", "i64": "ll", "u64": "ull"}[type] }}2{{ R }}_{{ mode }}
    implementations: *from_integer

  - <<: *conversion
    summary: A 64-bit integer as an f64.
    types: [i64, u64]
    to: [f64]
    rounding: *modes
    twin: *integer_twin
    implementations: *from_integer

  - <<: *conversion
    summary: A 32-bit integer as an f64, exactly.
    types: [i32, u32]
    to: [f64]
    flag_proof: true
    twin: *integer_twin
    implementations:
      - {native: true, body: return (double)x;}

  - <<: *conversion
    summary: A float as an integer. It saturates, and a NaN gives 0.
    types: [f32, f64]
    to: [i32, u32, i64, u64]
    rounding: *modes
    special: {isnan(x): 0}
    twin: >-
      __{{ T }}2{{ {"i32": "int", "u32": "uint", "i64": "ll", "u64": "ull"}[to] }}_{{ mode }}
    rivals:
      twin: '{{ "isnan(x) ? 0 : " ~ twin if T.bits == 64 or R.bits == 64 }}'
    implementations:
      - when: cuda
        native: true
        body: |
          {% if T.bits == 64 or R.bits == 64 %}
          if (gm_isnan_{{ type }}(x)) return 0; /* the instruction would set the top bit */
          {% endif %}
          R result;
          asm("cvt.{{ M.ptx }}i.{{ R.ptx }}.{{ T.ptx }} %0, %1;" : "={{ R.reg }}"(result) : "{{ T.reg }}"(x));
          return result;
      - body: |
          {% set digits = R.bits - (R.kind == "signed") %}
          const R most = (R)(~(gm_u64)0 >> {{ 64 - digits }});
          T whole = gm_soft_whole_{{ type }}(x, {{ M }});
          if (whole >= {{ 2 ** digits }}.0{{ T.suffix }}) return most;
          {% if R.kind == "signed" %}
          return whole > -{{ 2 ** digits }}.0{{ T.suffix }} ? (R)whole : -most - 1;
          {% else %}
          return whole > 0 ? (R)whole : 0;
          {% endif %}

  - <<: *conversion
    summary: An integer as another. It saturates.
    types: [i32, u32, i64, u64]
    to: [i32, u32, i64, u64]
    flag_proof: true
    implementations:
      - body: |
          {% set digits = R.bits - (R.kind == "signed") %}
          {% if T.bits - (T.kind == "signed") > digits %}
          const R most = (R)(~(gm_u64)0 >> {{ 64 - digits }});
          if (x > (T)most) return most;
          {% endif %}
          {% if T.kind == "signed" and R.kind == "unsigned" %}
          if (x < 0) return 0;
          {% elif T.kind == "signed" and T.bits > R.bits %}
          if (x < -most - 1) return -most - 1;
          {% endif %}
          return (R)x;
