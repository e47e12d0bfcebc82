format: 1
family: correct_f64
summary: Correctly rounded elementary functions of f64, in all four modes.
helpers:
  - [correct_f64/estimate.c, correct_f64/wide.c, correct_f64/tables.c, correct_f64/wide_functions.c]
  - [correct_f64/exponential.c, correct_f64/logarithmic.c, correct_f64/hyperbolic.c]
  - [correct_f64/algebraic.c, correct_f64/power.c]

functions:
  - like:
      - [math.exp, math.exp2, math.exp10, math.expm1, math.log, math.log2, math.log10, math.log1p]
      - [math.sinh, math.cosh, math.tanh, math.asinh, math.acosh, math.atanh]
      - [math.rsqrt, math.cbrt, math.hypot, math.pow]
    types: [f64]
    rounding: [rn, rz, ru, rd]
    max_ulp: ~
    twin: '{{ name if mode == "rn" }}'
    rivals:
      nearest: '{{ "gm_%s_f64_rn(%s)" % (name, args) if mode != "rn" }}'
    notes: ~
    paths:
      bits: 155
      fast: |
        double result;
        if (gm_cd_edge_{{ name }}({{ args }}, GM_RN, &result)) return gv_no_estimate();
        gm_cd_estimate own = gm_cd_fast_{{ name }}({{ args }});
        return gv_estimated(own.hi, own.lo, own.size * own.bound, own.scale);
      accurate: |
        gm_wide value;
        gm_cd_accurate_{{ name }}(&value, {{ args }});
        gv_accurate own = { {value.high, value.middle, value.low, 0}, value.exponent, value.negative != 0};
        return own;
    implementations:
      - body: |
          double result;
          if (gm_cd_edge_{{ name }}({{ args }}, {{ M }}, &result)) return result;
          if (gm_cd_decides(gm_cd_fast_{{ name }}({{ args }}), {{ M }}, &result)) return result;
          gm_wide value;
          gm_cd_accurate_{{ name }}(&value, {{ args }});
          return gm_wide_round(&value, {{ M }});
