format: 1
family: bits
summary: Bit casts, signs, classification, comparisons, minima and maxima of f32 and f64.
description: |
  These functions never round. They keep their meaning for NaN, infinity and -0 under
  `-ffast-math` too, where the compiler's own `isnan` and `<` do not.
helpers:
  - bits/layout.c
  - {file: bits/fields_f32.c, types: [f32, f64]}

constants:
  GM_FP_NAN: {value: 0, summary: The class of a NaN.}
  GM_FP_INFINITE: {value: 1, summary: The class of an infinity.}
  GM_FP_ZERO: {value: 2, summary: The class of a zero.}
  GM_FP_SUBNORMAL: {value: 3, summary: The class of a subnormal number.}
  GM_FP_NORMAL: {value: 4, summary: The class of a normal number.}

functions:
  - name: bits_from
    summary: The bits of x, signalling NaNs included.
    signature: T.raw (T x)
    types: [f32, f64]
    model: bits/models.c:join_lanes
    flag_proof: true
    twin: {f32: __float_as_uint, f64: __double_as_longlong}
    implementations:
      - {when: cuda, types: [f32], native: true, body: return (gm_u32)__float_as_uint(x);}
      - {when: cuda, types: [f64], native: true, body: return (gm_u64)__double_as_longlong(x);}
      - native: true
        body: |
          gm_{{ T.raw }} bits;
          GM_IMPL_MOVE(&bits, &x, sizeof bits);
          if (GM_IMPL_FINITE_MATH) GM_IMPL_HIDE_BITS(gm_{{ T.raw }}, bits);
          return bits;

  - name: "{{ type }}_from_bits"
    summary: The number that has these bits.
    signature: T (T.raw bits)
    types: [f32, f64]
    model: bits/models.c:split_lanes
    flag_proof: true
    twin: {f32: __uint_as_float, f64: __longlong_as_double}
    implementations:
      - {when: cuda, types: [f32], native: true, body: return __uint_as_float(bits);}
      - {when: cuda, types: [f64], native: true, body: return __longlong_as_double((long long)bits);}
      - native: true
        body: |
          T x;
          GM_IMPL_MOVE(&x, &bits, sizeof x);
          if (GM_IMPL_FINITE_MATH) GM_IMPL_HIDE(T, x);
          return x;

  - name: nan
    summary: A quiet NaN.
    signature: T (void)
    types: [f32, f64]
    reference: nan
    flag_proof: true
    implementations:
      - body: return gm_{{ type }}_from_bits(GM_IMPL_{{ type | upper }}_NAN);

  - name: neg
    summary: x with its sign flipped, and no other bit changed.
    signature: T (T x)
    types: [f32, f64]
    model: bits/models.c:flip_sign
    flag_proof: true
    implementations:
      - body: |
          return gm_{{ type }}_from_bits(gm_bits_from_{{ type }}(x) ^ GM_IMPL_{{ type | upper }}_SIGN);

  - name: abs
    summary: x with its sign cleared, and no other bit changed. This is C's fabs.
    signature: T (T x)
    types: [f32, f64]
    model: bits/models.c:clear_sign
    flag_proof: true
    twin: fabs{{ T.suffix }}
    implementations:
      - body: return gm_{{ type }}_from_bits(gm_impl_size_{{ type }}(x));

  - name: copysign
    summary: x with the sign of y, and no other bit changed.
    signature: T (T x, T y)
    types: [f32, f64]
    model: bits/models.c:take_sign
    flag_proof: true
    twin: copysign{{ T.suffix }}
    implementations:
      - when: cuda
        native: true
        body: |
          asm("copysign.{{ type }} %0, %1, %0;" : "+{{ T.reg }}"(x) : "{{ T.reg }}"(y));
          return x;
      - body: |
          gm_{{ T.raw }} sign = gm_bits_from_{{ type }}(y) & GM_IMPL_{{ type | upper }}_SIGN;
          return gm_{{ type }}_from_bits(gm_impl_size_{{ type }}(x) | sign);

  - name: signbit
    summary: Whether the sign bit is set, as it is for -0 and for some NaNs.
    signature: T.truth (T x)
    types: [f32, f64]
    model: bits/models.c:read_sign
    flag_proof: true
    twin: signbit
    implementations:
      - {when: nvcc or nvrtc, types: [f64], native: true, body: return signbit(x);}
      - body: return gm_bits_from_{{ type }}(x) >= GM_IMPL_{{ type | upper }}_SIGN;

  - name: isnan
    summary: Whether x is a NaN.
    signature: T.truth (T x)
    types: [f32, f64]
    reference: isnan(x)
    flag_proof: true
    twin: isnan
    implementations:
      - {when: nvcc or nvrtc, native: true, body: return isnan(x);}
      - body: return gm_impl_size_{{ type }}(x) > GM_IMPL_{{ type | upper }}_INFINITY;

  - name: isinf
    summary: Whether x is an infinity of either sign.
    signature: T.truth (T x)
    types: [f32, f64]
    reference: isinf(x)
    flag_proof: true
    twin: isinf
    implementations:
      - {when: nvcc or nvrtc, native: true, body: return isinf(x);}
      - body: return gm_impl_size_{{ type }}(x) == GM_IMPL_{{ type | upper }}_INFINITY;

  - name: isfinite
    summary: Whether x is neither an infinity nor a NaN.
    signature: T.truth (T x)
    types: [f32, f64]
    reference: isfinite(x)
    flag_proof: true
    twin: isfinite
    implementations:
      - {when: nvcc or nvrtc, native: true, body: return isfinite(x);}
      - body: return gm_impl_size_{{ type }}(x) < GM_IMPL_{{ type | upper }}_INFINITY;

  - name: isnormal
    summary: Whether x is finite, and neither zero nor subnormal.
    signature: T.truth (T x)
    types: [f32, f64]
    reference: min_normal <= abs(x) < inf
    flag_proof: true
    implementations:
      - body: |
          gm_{{ T.raw }} size = gm_impl_size_{{ type }}(x);
          return size >= GM_IMPL_{{ type | upper }}_MIN_NORMAL && size < GM_IMPL_{{ type | upper }}_INFINITY;

  - name: fpclassify
    summary: The class of x, as one of the GM_FP constants.
    signature: int (T x)
    types: [f32, f64]
    reference: if(isnan(x), 0, if(isinf(x), 1, if(x == 0, 2, if(abs(x) < min_normal, 3, 4))))
    flag_proof: true
    notes: C libraries disagree on the values of `FP_NAN` and its like. These are the same everywhere.
    implementations:
      - body: |
          if (!gm_isfinite_{{ type }}(x)) return gm_isnan_{{ type }}(x) ? GM_FP_NAN : GM_FP_INFINITE;
          if (gm_isnormal_{{ type }}(x)) return GM_FP_NORMAL;
          return gm_impl_size_{{ type }}(x) ? GM_FP_SUBNORMAL : GM_FP_ZERO;

  - name: isunordered
    summary: Whether x or y is a NaN.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: isnan(x) or isnan(y)
    flag_proof: true
    implementations:
      - body: return gm_isnan_{{ type }}(x) || gm_isnan_{{ type }}(y);

  - name: lt
    summary: x < y, and false for a NaN.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: x < y
    implementations:
      - when: f32_flush
        types: [f32]
        body: |
          if (gm_isunordered_f32(x, y)) return 0;
          if (!(gm_impl_size_f32(x) | gm_impl_size_f32(y))) return 0;
          return gm_impl_rank_f32(x) < gm_impl_rank_f32(y);
      - native: true
        body: |
          if (GM_IMPL_FINITE_MATH && gm_isunordered_{{ type }}(x, y)) return 0;
          return x < y;

  - name: le
    summary: x <= y, and false for a NaN.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: x <= y
    implementations:
      - when: f32_flush
        types: [f32]
        body: |
          if (gm_isunordered_f32(x, y)) return 0;
          if (!(gm_impl_size_f32(x) | gm_impl_size_f32(y))) return 1;
          return gm_impl_rank_f32(x) <= gm_impl_rank_f32(y);
      - native: true
        body: |
          if (GM_IMPL_FINITE_MATH && gm_isunordered_{{ type }}(x, y)) return 0;
          return x <= y;

  - name: gt
    summary: x > y, and false for a NaN.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: x > y
    implementations:
      - when: f32_flush
        types: [f32]
        body: |
          if (gm_isunordered_f32(x, y)) return 0;
          if (!(gm_impl_size_f32(x) | gm_impl_size_f32(y))) return 0;
          return gm_impl_rank_f32(x) > gm_impl_rank_f32(y);
      - native: true
        body: |
          if (GM_IMPL_FINITE_MATH && gm_isunordered_{{ type }}(x, y)) return 0;
          return x > y;

  - name: ge
    summary: x >= y, and false for a NaN.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: x >= y
    implementations:
      - when: f32_flush
        types: [f32]
        body: |
          if (gm_isunordered_f32(x, y)) return 0;
          if (!(gm_impl_size_f32(x) | gm_impl_size_f32(y))) return 1;
          return gm_impl_rank_f32(x) >= gm_impl_rank_f32(y);
      - native: true
        body: |
          if (GM_IMPL_FINITE_MATH && gm_isunordered_{{ type }}(x, y)) return 0;
          return x >= y;

  - name: eq
    summary: x == y, and false for a NaN.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: x == y
    implementations:
      - when: f32_flush
        types: [f32]
        body: |
          if (gm_isunordered_f32(x, y)) return 0;
          if (!(gm_impl_size_f32(x) | gm_impl_size_f32(y))) return 1;
          return gm_impl_rank_f32(x) == gm_impl_rank_f32(y);
      - native: true
        body: |
          if (GM_IMPL_FINITE_MATH && gm_isunordered_{{ type }}(x, y)) return 0;
          return x == y;

  - name: ne
    summary: x != y, and true for a NaN.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: x != y
    implementations:
      - {native: true, body: "return !gm_eq_{{ type }}(x, y);"}

  - name: isless
    summary: C's name for lt.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: x < y
    implementations:
      - {native: true, body: "return gm_lt_{{ type }}(x, y);"}

  - name: islessequal
    summary: C's name for le.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: x <= y
    implementations:
      - {native: true, body: "return gm_le_{{ type }}(x, y);"}

  - name: isgreater
    summary: C's name for gt.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: x > y
    implementations:
      - {native: true, body: "return gm_gt_{{ type }}(x, y);"}

  - name: isgreaterequal
    summary: C's name for ge.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: x >= y
    implementations:
      - {native: true, body: "return gm_ge_{{ type }}(x, y);"}

  - name: islessgreater
    summary: x != y, and false for a NaN.
    signature: T.truth (T x, T y)
    types: [f32, f64]
    reference: x < y or x > y
    implementations:
      - {native: true, body: "return gm_lt_{{ type }}(x, y) || gm_gt_{{ type }}(x, y);"}

  - name: fmin
    summary: The smaller of x and y. It skips a NaN, and puts -0 below +0.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: min(x, y)
    special: {isnan(x): y, isnan(y): x}
    twin: fmin{{ T.suffix }}
    implementations:
      - {when: cuda, native: true, body: "return fmin{{ T.suffix }}(x, y);"}
      - when: hip and not f32_flush
        native: true
        body: |
          if (GM_IMPL_FINITE_MATH && gm_isunordered_{{ type }}(x, y)) return gm_isnan_{{ type }}(x) ? y : x;
          /* The instruction orders the zeros, but the compiler need not. */
          if (!gm_impl_is_strict() || GM_IMPL_IS_KNOWN(x == 0)) x = gm_impl_hide_{{ type }}(x);
          if (!gm_impl_is_strict() || GM_IMPL_IS_KNOWN(y == 0)) y = gm_impl_hide_{{ type }}(y);
          /* Clang 22 may otherwise let a signalling NaN through. */
          return __builtin_fmin{{ T.suffix }}({{ each("__builtin_canonicalize" ~ T.suffix ~ "(@)") }});
      - body: |
          if (gm_isnan_{{ type }}(x)) return y;
          if (gm_isnan_{{ type }}(y)) return x;
          return gm_impl_rank_{{ type }}(x) < gm_impl_rank_{{ type }}(y) ? x : y;

  - name: fmax
    summary: The larger of x and y. It skips a NaN, and puts -0 below +0.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: max(x, y)
    special: {isnan(x): y, isnan(y): x}
    twin: fmax{{ T.suffix }}
    implementations:
      - {when: cuda, native: true, body: "return fmax{{ T.suffix }}(x, y);"}
      - when: hip and not f32_flush
        native: true
        body: |
          if (GM_IMPL_FINITE_MATH && gm_isunordered_{{ type }}(x, y)) return gm_isnan_{{ type }}(x) ? y : x;
          /* The instruction orders the zeros, but the compiler need not. */
          if (!gm_impl_is_strict() || GM_IMPL_IS_KNOWN(x == 0)) x = gm_impl_hide_{{ type }}(x);
          if (!gm_impl_is_strict() || GM_IMPL_IS_KNOWN(y == 0)) y = gm_impl_hide_{{ type }}(y);
          /* Clang 22 may otherwise let a signalling NaN through. */
          return __builtin_fmax{{ T.suffix }}({{ each("__builtin_canonicalize" ~ T.suffix ~ "(@)") }});
      - body: |
          if (gm_isnan_{{ type }}(x)) return y;
          if (gm_isnan_{{ type }}(y)) return x;
          return gm_impl_rank_{{ type }}(x) > gm_impl_rank_{{ type }}(y) ? x : y;

  - name: minimum
    summary: The smaller of x and y. It returns a NaN, and puts -0 below +0.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: min(x, y)
    special: {isnan(x) or isnan(y): nan}
    implementations:
      - when: nan_minmax
        types: [f32]
        native: true
        body: |
          asm("min.NaN.f32 %0, %0, %1;" : "+f"(x) : "f"(y));
          return x;
      - body: |
          return gm_isunordered_{{ type }}(x, y) ? gm_nan_{{ type }}() : gm_fmin_{{ type }}(x, y);

  - name: maximum
    summary: The larger of x and y. It returns a NaN, and puts -0 below +0.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: max(x, y)
    special: {isnan(x) or isnan(y): nan}
    implementations:
      - when: nan_minmax
        types: [f32]
        native: true
        body: |
          asm("max.NaN.f32 %0, %0, %1;" : "+f"(x) : "f"(y));
          return x;
      - body: |
          return gm_isunordered_{{ type }}(x, y) ? gm_nan_{{ type }}() : gm_fmax_{{ type }}(x, y);

  - name: nextafter
    summary: The neighbour of x in the direction of y, subnormals included under any flag.
    signature: T (T x, T y)
    types: [f32, f64]
    reference: if(x < y, next_up(x), next_down(x))
    special: {isnan(x) or isnan(y): nan, x == y: y}
    flag_proof: true
    twin: nextafter{{ T.suffix }}
    implementations:
      # No flag flushes an f64.
      - {when: nvcc or nvrtc, types: [f64], native: true, body: "return nextafter(x, y);"}
      - body: |
          gm_{{ T.raw }} from = gm_bits_from_{{ type }}(x);
          gm_{{ T.raw }} to = gm_bits_from_{{ type }}(y);
          gm_{{ T.raw }} sign = GM_IMPL_{{ type | upper }}_SIGN;
          if (gm_isunordered_{{ type }}(x, y)) return gm_nan_{{ type }}();
          if (from == to || !((from | to) & ~sign)) return y;
          if (!(from & ~sign)) return gm_{{ type }}_from_bits((to & sign) | 1);
          gm_bool outward = from < to && !((from ^ to) & sign);
          return gm_{{ type }}_from_bits(outward ? from + 1 : from - 1);

  - name: clamp
    summary: x clamped to [+0, 1], and +0 for a NaN.
    signature: T (T x)
    types: [f32, f64]
    variant: unit
    reference: min(max(x, 0), 1)
    twin: {f32: __saturatef}
    implementations:
      - {when: cuda, types: [f32], native: true, body: return __saturatef(x);}
      - body: |
          return gm_gt_{{ type }}(x, 0) ? gm_fmin_{{ type }}(x, 1) : 0;
