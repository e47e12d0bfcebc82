format: 1
family: math
summary: What Python and NumPy add to the C math library.

functions:
  - name: floor_mod
    summary: x - n * y, where n is x / y rounded down. This is Python's x % y.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: copysign(if(fmod(x, y) * y < 0, fmod(x, y) + y, fmod(x, y)), y)
    special: {not isfinite(x) or isnan(y) or y == 0: nan}
    notes: It has the sign of `y`, and can round to `y` itself. A zero `y` gives NaN, as in NumPy.
    implementations:
      - body: |
          T rest = gm_fmod_{{ type }}(x, y);
          gm_bool wraps = gm_signbit_{{ type }}(x) != gm_signbit_{{ type }}(y) && gm_bits_from_{{ type }}(rest) << 1;
          return gm_copysign_{{ type }}(wraps ? gm_add_{{ type }}(rest, y) : rest, y);

  - name: floor_div
    summary: x / y rounded down to a whole number. This is Python's x // y.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: >-
      copysign(ceil(rounded(rounded(rounded(x - fmod(x, y)) / y) - if(fmod(x, y) * y < 0, 1, 0)) - 0.5),
      x / y)
    special: {y == 0: x / y, not isfinite(x) or isnan(y): nan}
    notes: |
      The exact quotient counts, so `1 // 0.1` is 9, where `floor(1 / 0.1)` is 10. A quotient within two
      bits of the type's precision, or past it, has the roundings that Python and NumPy give it.
    implementations:
      - body: |
          if (!(gm_bits_from_{{ type }}(y) << 1)) return gm_div_{{ type }}(x, y);
          T rest = gm_fmod_{{ type }}(x, y);
          gm_bool negative = gm_signbit_{{ type }}(x) != gm_signbit_{{ type }}(y);
          T nearly = gm_div_{{ type }}(gm_sub_{{ type }}(x, rest), y);
          if (negative && gm_bits_from_{{ type }}(rest) << 1) nearly = gm_sub_{{ type }}(nearly, 1);
          T whole = gm_floor_{{ type }}(nearly);
          if (gm_gt_{{ type }}(gm_sub_{{ type }}(nearly, whole), ({{ T }})0.5)) whole = gm_add_{{ type }}(whole, 1);
          return gm_copysign_{{ type }}(whole, negative ? -1 : 1);

  - name: logaddexp
    summary: log(exp(x) + exp(y)), without overflow or underflow on the way.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: max(x, y) + log1p(exp(-abs(x - y)))
    special: {isnan(x) or isnan(y): nan, isinf(x) or isinf(y): "max(x, y)"}
    max_ulp: {f32: 8, f64: 6}
    ulp_floor: max(0, min(-max(x, y), 1))
    notes: The sum cancels where two probabilities add up to 1, so there the error is absolute.
    rivals:
      usual: fmax(x, y) + log1p(exp(-fabs(x - y)))
    implementations:
      - body: |
          T larger = gm_maximum_{{ type }}(x, y), lesser = gm_minimum_{{ type }}(x, y);
          if (!gm_isfinite_{{ type }}(larger) || !gm_isfinite_{{ type }}(lesser)) return larger;
          /* The exponential would magnify the rounding of the gap, so that is put back. */
          T gap = gm_sub_{{ type }}(lesser, larger), term = gm_exp_{{ type }}(gap);
          if (gm_gt_{{ type }}(gap, -64)) {
            T lost = gm_sub_{{ type }}(gm_sub_{{ type }}(lesser, gap), larger);
            term = gm_fma_{{ type }}(term, lost, term);
          }
          return gm_add_{{ type }}(larger, gm_log1p_{{ type }}(term));
