format: 1
family: correct_f64
summary: Correctly rounded elementary functions of f64, in all four modes.
description: |
  These give the same bits on every GPU and the host, under any flags, and with `_rd` and `_ru` true
  bounds for interval arithmetic. Subnormal results, huge angles, exact cases and ties are included. They
  use no vendor's library.

  A fast path estimates the value as a pair of doubles, with a bound on its error. Where that does not
  decide the rounding, for about one input in some ten thousands, an accurate path works in 192 bits.
  On a GPU a warp waits for that thread, so a loop over one hard input is many times slower.

  **No test can try every input.** Each function below says what its claim rests on, and what its
  search found. The published searches for hardest arguments are other people's, and were not repeated here.

  With nvcc and NVRTC the accurate path is called through a pointer, which spares registers. A kernel
  then gets the code and the registers of any function in its file whose address is taken, so a file
  with many of these compiles slowly. `-DGM_CD_BY_POINTER=0` makes the calls direct, as `-rdc=true` does.
helpers:
  - [correct_f64/estimate.c, correct_f64/wide.c, correct_f64/tables.c, correct_f64/wide_functions.c]
  - [correct_f64/exponential.c, correct_f64/logarithmic.c, correct_f64/hyperbolic.c]
  - [correct_f64/algebraic.c, correct_f64/power.c]
  - [correct_f64/loose_pairs.c, correct_f64/linear.c, correct_f64/pair_horner.c]
  - [correct_f64/angle_tables.c, correct_f64/circular.c, correct_f64/inverse.c]
  - [correct_f64/special_tables.c, correct_f64/error_function.c, correct_f64/gamma.c]

functions:
  - &kernel
    like:
      - [math.exp, math.exp2, math.exp10, math.expm1, math.log, math.log2, math.log10, math.log1p]
      - [math.sinh, math.cosh, math.tanh]
    types: [f64]
    rounding: [rn, rz, ru, rd]
    max_ulp: ~
    twin: '{{ name if mode == "rn" }}'
    rivals:
      nearest: '{{ "gm_%s_f64_rn(%s)" % (name, args) if mode != "rn" }}'
    notes: |
      Correct rounding rests on a checked bound and a complete published search. Sollya and Gappa
      check the fast path's bound. The accurate path is good to 2^-174, by Sollya for its
      polynomials and by a written analysis for its roundings. The searches for the hardest
      arguments of the exponentials, the logarithms and the hyperbolic functions call for at most
      2^-159.
    paths: &paths
      bits: 174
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

  - <<: *kernel
    like: [math.asinh, math.acosh, math.atanh]
    notes: |
      Correct rounding rests on a checked bound and a complete published search. Sollya and Gappa
      check the fast path's bound. The accurate path is good to 2^-156, by Sollya for its
      polynomials and by a written analysis for its roundings. The searches for the hardest
      arguments of the inverse hyperbolic functions call for at most 2^-127.
    paths: {<<: *paths, bits: 156}

  - <<: *kernel
    like: [math.rsqrt, math.cbrt, math.hypot]
    notes: |
      Correct rounding rests on a checked bound and needs no search. Sollya and Gappa check the fast
      path's bound. The accurate path is good to 2^-167, by a written analysis. The square or the
      cube of a double or a tie has so few bits that a root which is not one is at least 2^-164 from
      it.
    paths: {<<: *paths, bits: 167}

  - <<: *kernel
    like: math.pow
    notes: |
      No misrounded input is known, but there is **no complete search**. Sollya and Gappa check the
      fast path's bound. The accurate path is good to 2^-167, by Sollya for its polynomials and by a
      written analysis for its roundings. It gets every exact case and tie right, and would take any
      other value that near to one for it.
    paths: {<<: *paths, bits: 167}

  - <<: *kernel
    like: [correct.sin, correct.cos, correct.tan]
    notes: |
      No misrounded input is known, but for large arguments there is **no complete search**. Sollya
      and Gappa check the fast path's bound. The accurate path is good to 2^-180, by Sollya for its
      polynomials and by a written analysis for its roundings. The hardest arguments that the
      published searches found call for 2^-143.
    paths: {<<: *paths, bits: 180}

  - <<: *kernel
    like: [correct.sinpi, correct.cospi, correct.tanpi]
    twin: '{{ name if mode == "rn" and name != "tanpi" }}'
    notes: |
      No misrounded input is known, but the claim rests on **no complete search**. Sollya and Gappa
      check the fast path's bound. The accurate path is good to 2^-180, by Sollya for its
      polynomials and by a written analysis for its roundings.
    paths: {<<: *paths, bits: 180}

  - <<: *kernel
    like: [correct.asin, correct.atan]
    notes: |
      Correct rounding rests on a checked bound and a complete published search. Sollya and Gappa
      check the fast path's bound. The accurate path is good to 2^-176, by Sollya for its
      polynomials and by a written analysis for its roundings. The searches for the hardest
      arguments call for at most 2^-127.
    paths: {<<: *paths, bits: 176}

  - <<: *kernel
    like: [correct.acos, correct.atan2]
    notes: |
      No misrounded input is known, but the claim rests on **no complete search**. Sollya and Gappa
      check the fast path's bound. The accurate path is good to 2^-176, by Sollya for its
      polynomials and by a written analysis for its roundings.
    paths: {<<: *paths, bits: 176}

  - <<: *kernel
    like: [correct.erf, correct.erfc]
    notes: |
      No misrounded input is known, but the claim rests on **no complete search**. Sollya and Gappa
      check the fast path's bound. The accurate path is good to 2^-168, by Sollya for its
      polynomials and by a written analysis for its roundings.
    paths: {<<: *paths, bits: 168}

  - <<: *kernel
    like: correct.tgamma
    notes: |
      No misrounded input is known, but the claim rests on **no complete search**. Sollya and Gappa
      check the fast path's bound. The accurate path is good to 2^-177, by Sollya for its
      polynomials and by a written analysis for its roundings. The time grows with `abs(x)`, by one
      step of a recurrence for each unit, up to 184.
    paths: {<<: *paths, bits: 177}

  - <<: *kernel
    like: correct.lgamma
    notes: |
      No misrounded input is known, but the claim rests on **no complete search**. Sollya and Gappa
      check the fast path's bound. The accurate path is good to 2^-177 of the result or of 1,
      whichever is the greater, by Sollya for its polynomials and by a written analysis for its
      roundings. At the doubles next to the zeros that leaves 2^-122.
    paths: {<<: *paths, bits: 122}
