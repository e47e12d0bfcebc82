format: 1
family: half_packets
summary: Packets of f16 and bf16, of two lanes and of eight.
description: |
  These follow the same rules as `packets`. The arithmetic of two lanes, with `make` and `lane`, is
  in `half` and `half_math`, and eight lanes are four of those.

known_as:
  Eigen: {
    splat: pset1, iota: plset, first: pfirst, load: pload, loadu: ploadu, loaddup: ploaddup,
    ldg: ploadt_ro, store: pstore, storeu: pstoreu, gather: pgather, scatter: pscatter,
    transpose: ptranspose, select: pselect, conj: pconj, add: padd, sub: psub, mul: pmul, div: pdiv,
    fma: pmadd, neg: pnegate, abs: pabs, fmin: pmin, fmax: pmax, lt: pcmp_lt, le: pcmp_le,
    eq: pcmp_eq, exp: pexp, expm1: pexpm1, log: plog, log1p: plog1p, sqrt: psqrt, rsqrt: prsqrt,
    reduce_add: predux, reduce_mul: predux_mul, reduce_min: predux_min, reduce_max: predux_max}

shared:
  - &pairs [f16x2, bf16x2]
  - &wide [f16x8, bf16x8]
  - &all [*pairs, *wide]

functions:
  - like: packets.make
    types: *wide
    signature: >-
      T (T.element v0, T.element v1, T.element v2, T.element v3,
      T.element v4, T.element v5, T.element v6, T.element v7)
    implementations:
      - native: true
        body: |
          T v;
          {% for i in range(4) %}
          v.part[{{ i }}] = gm_make_{{ T.part }}(v{{ 2 * i }}, v{{ 2 * i + 1 }});
          {% endfor %}
          return v;

  - like: packets.lane
    types: *wide
    implementations:
      - {native: true, body: "return gm_lane_{{ T.part }}(v.part[(i & 7) >> 1], i);"}

  - like:
      - [packets.first, packets.splat, packets.load, packets.ldg, packets.loadu, packets.loaddup]
      - [packets.gather, packets.store, packets.storeu, packets.scatter, packets.transpose]
      - packets.conj
    types: *all

  - like: packets.iota
    types: *all
    implementations:
      - body: |
          T steps = gm_make_{{ type }}({% for i in range(T.lanes) %}gm_{{ T.element }}_from_u8({{ i }}){{ ", " if not loop.last }}{% endfor %});
          return gm_add_{{ type }}(gm_splat_{{ type }}(x), steps);

  - like: packets.select
    types: *all
    implementations:
      - types: *pairs
        body: |
          gm_u32 of_x = (mask & 1 ? 0xFFFFu : 0) | (mask & 2 ? 0xFFFF0000u : 0);
          return gm_{{ type }}_from_bits((gm_bits_from_{{ type }}(x) & of_x) | (gm_bits_from_{{ type }}(y) & ~of_x));
      - body: |
          T result;
          for (int i = 0; i < 4; i++) result.part[i] = gm_select_{{ T.part }}(mask >> 2 * i, x.part[i], y.part[i]);
          return result;

  - like:
      - [packets.add, packets.sub, packets.mul, packets.div, packets.fma, packets.sqrt]
      - [packets.neg, packets.abs, packets.fmin, packets.fmax, packets.minimum, packets.maximum]
      - [packets.lt, packets.le, packets.gt, packets.ge, packets.eq, packets.ne]
    types: *wide

  - like: [packets.exp, packets.expm1, packets.log, packets.log1p, packets.rsqrt]
    types: *wide
    max_ulp: 0.51

  - like: packets.reduce_add
    types: *all
    reference:
      f16x2: &two_terms v0 + v1
      bf16x2: *two_terms
      f16x8: &eight_terms >-
        rounded(rounded(v0 + v1) + rounded(v2 + v3)) + rounded(rounded(v4 + v5) + rounded(v6 + v7))
      bf16x8: *eight_terms

  - like: packets.reduce_mul
    types: *all
    reference:
      f16x2: &two_factors v0 * v1
      bf16x2: *two_factors
      f16x8: &eight_factors >-
        rounded(rounded(v0 * v1) * rounded(v2 * v3)) * rounded(rounded(v4 * v5) * rounded(v6 * v7))
      bf16x8: *eight_factors

  - like: packets.reduce_min
    types: *all
    reference:
      f16x2: &least_of_two min(v0, v1)
      bf16x2: *least_of_two
      f16x8: &least_of_eight min(min(min(v0, v1), min(v2, v3)), min(min(v4, v5), min(v6, v7)))
      bf16x8: *least_of_eight

  - like: packets.reduce_max
    types: *all
    reference:
      f16x2: &most_of_two max(v0, v1)
      bf16x2: *most_of_two
      f16x8: &most_of_eight max(max(max(v0, v1), max(v2, v3)), max(max(v4, v5), max(v6, v7)))
      bf16x8: *most_of_eight
