format: 1
family: correct_f64
summary: Correctly rounded elementary functions of f64, in all four modes.
helpers:
  - [correct_f64/loose_pairs.c, correct_f64/linear.c, correct_f64/pair_horner.c]
  - [correct_f64/angle_tables.c, correct_f64/circular.c, correct_f64/inverse.c]
  - [correct_f64/special_tables.c, correct_f64/error_function.c, correct_f64/gamma.c]

functions:
  - &kernel
    like:
      - [correct.sin, correct.cos, correct.tan, correct.sinpi, correct.cospi]
      - [correct.asin, correct.acos, correct.atan, correct.atan2]
      - [correct.erf, correct.erfc, correct.tgamma]
    types: [f64]
    twin: '{{ name if mode == "rn" }}'
    rivals:
      nearest: '{{ "gm_%s_f64_rn(%s)" % (name, args) if mode != "rn" }}'
    paths: &paths
      bits: 168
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
          double result = 0;
          if (gm_cd_edge_{{ name }}({{ args }}, {{ M }}, &result)) return result;
          if (gm_cd_decides(gm_cd_fast_{{ name }}({{ args }}), {{ M }}, &result)) return result;
          #if GM_CD_BY_POINTER
          auto rare = +[]({{ each("double @") }}) {
            gm_wide value;
            gm_cd_accurate_{{ name }}(&value, {{ args }});
            return gm_wide_round(&value, {{ M }});
          };
          asm("" : "+l"(rare));
          return rare({{ args }});
          #else
          gm_wide value;
          gm_cd_accurate_{{ name }}(&value, {{ args }});
          return gm_wide_round(&value, {{ M }});
          #endif

  - {<<: *kernel, like: correct.tanpi, twin: ~}
  - {<<: *kernel, like: correct.lgamma, paths: {<<: *paths, bits: 122}}
