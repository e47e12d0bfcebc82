format: 1
family: packets
summary: 128-bit packets of f32 and f64, with what a linear-algebra library needs of them.
description: |
  Pointers are to elements, and strides count elements. A comparison gives a mask with bit `i` for
  lane `i`, which `select` takes. Arithmetic is the scalar function in each lane, with its bits.

known_as:
  Eigen: {
    splat: pset1, iota: plset, first: pfirst, load: pload, loadu: ploadu, loaddup: ploaddup,
    ldg: ploadt_ro, store: pstore, storeu: pstoreu, gather: pgather, scatter: pscatter,
    transpose: ptranspose, select: pselect, conj: pconj, add: padd, sub: psub, mul: pmul, div: pdiv,
    fma: pmadd, neg: pnegate, abs: pabs, fmin: pmin, fmax: pmax, lt: pcmp_lt, le: pcmp_le,
    eq: pcmp_eq, exp: pexp, expm1: pexpm1, log: plog, log1p: plog1p, sqrt: psqrt, rsqrt: prsqrt,
    reduce_add: predux, reduce_mul: predux_mul, reduce_min: predux_min, reduce_max: predux_max}

shared:
  - &types [f32x4, f64x2]
  - &moves {types: *types, flag_proof: true}
  - &partwise
    - body: |
        T result;
        for (int i = 0; i < {{ T.parts }}; i++) result.part[i] = gm_{{ name }}_{{ T.part }}({{ each("@.part[i]") }});
        return result;
  - &strided
    count: "{{ 4 * T.lanes - 3 }}"
    offset: "{{ 2 * T.lanes - 2 }}"
  - &reduction
    signature: T.element (T v)
    types: *types
    implementations:
      - body: |
          {% set step = {"reduce_min": "fmin", "reduce_max": "fmax"}.get(name, name[7:]) %}
          {% for lane in range(T.lanes) %}
          gm_{{ T.element }} v{{ lane }} = gm_lane_{{ type }}(v, {{ lane }});
          {% endfor %}
          {% for gap in (1, 2, 4) %}
          {% for lane in range(0, T.lanes - gap, 2 * gap) %}
          v{{ lane }} = gm_{{ step }}_{{ T.element }}(v{{ lane }}, v{{ lane + gap }});
          {% endfor %}
          {% endfor %}
          return v0;

functions:
  - <<: *moves
    name: make
    summary: A packet of these lanes, the first of them lowest in memory.
    signature:
      f32x4: T (float v0, float v1, float v2, float v3)
      f64x2: T (double v0, double v1)
    model: bits/models.c:same_bits
    implementations:
      - native: true
        body: |
          T v = {{ "{{" }}{{ args }}{{ "}}" }};
          return v;

  - <<: *moves
    name: lane
    summary: Lane i of v, where i is taken modulo the number of lanes.
    signature: T.element (T v, int i)
    arguments: {i: {values: -9..9}}
    model: packets/models.c:pick_lane
    implementations:
      - native: true
        body: return v.part[i & {{ T.lanes - 1 }}];

  - <<: *moves
    name: first
    summary: Lane 0 of v.
    signature: T.element (T v)
    model: packets/models.c:first_in_all
    implementations:
      - {native: true, body: "return gm_lane_{{ type }}(v, 0);"}

  - <<: *moves
    name: splat
    summary: x in every lane.
    signature: T (T.element x)
    model: packets/models.c:first_in_all
    implementations:
      - native: true
        body: return gm_make_{{ type }}({{ (["x"] * T.lanes) | join(", ") }});

  - <<: *moves
    name: iota
    summary: x, x + 1, x + 2 and so on, each rounded once.
    signature: T (T.element x)
    reference: x + lane
    implementations:
      - body: |
          T steps = gm_make_{{ type }}({{ range(T.lanes) | join(", ") }});
          return gm_add_{{ type }}(gm_splat_{{ type }}(x), steps);

  - <<: *moves
    name: load
    summary: The packet at an address that is aligned to its size, in one instruction.
    signature: T (const T.element *from)
    arguments: {from: {count: "{{ T.lanes }}"}}
    model: bits/models.c:same_bits
    implementations:
      - when: cuda
        native: true
        body: |
          {% set word = "uint4" if T.bits == 128 else "gm_u32" %}
          {{ word }} whole = *(const {{ word }} *)(const void *)from;
          T v;
          GM_IMPL_MOVE(&v, &whole, sizeof v);
          return v;
      - when: not msvc
        native: true
        body: |
          T v;
          GM_IMPL_MOVE(&v, __builtin_assume_aligned(from, sizeof v), sizeof v);
          return v;
      - body: return gm_loadu_{{ type }}(from);

  - <<: *moves
    name: ldg
    summary: An aligned load through the read-only cache. The kernel must not write that memory.
    notes: The pointer may be to elements or to packets.
    signature: T (const T.element *from)
    arguments: {from: {count: "{{ T.lanes }}", any_pointer: true}}
    model: bits/models.c:same_bits
    implementations:
      - when: cuda
        native: true
        body: |
          {% set word = "uint4" if T.bits == 128 else "gm_u32" %}
          {{ word }} whole = __ldg((const {{ word }} *)from);
          T v;
          GM_IMPL_MOVE(&v, &whole, sizeof v);
          return v;
      - body: return gm_load_{{ type }}((const gm_{{ T.element }} *)from);

  - <<: *moves
    name: loadu
    summary: The packet at an address that is aligned only for an element.
    signature: T (const T.element *from)
    arguments: {from: {count: "{{ T.lanes + 1 }}", offset: 1}}
    model: packets/models.c:load_after_one
    implementations:
      - {native: true, body: "return gm_gather_{{ type }}(from, 1);"}

  - <<: *moves
    name: loaddup
    summary: Half a packet's elements, each in two neighbouring lanes.
    signature: T (const T.element *from)
    arguments: {from: {count: "{{ T.lanes // 2 }}"}}
    model: packets/models.c:each_twice
    implementations:
      - native: true
        body: |
          return gm_make_{{ type }}({% for i in range(T.lanes) %}from[{{ i // 2 }}]{{ ", " if not loop.last }}{% endfor %});

  - <<: *moves
    name: gather
    summary: The elements from[0], from[stride], from[2 * stride] and so on.
    signature: T (const T.element *from, i64 stride)
    arguments: {from: *strided, stride: {values: -2..2}}
    model: packets/models.c:gather
    implementations:
      - native: true
        body: |
          return gm_make_{{ type }}({% for i in range(T.lanes) %}from[{{ i }} * stride]{{ ", " if not loop.last }}{% endfor %});

  - <<: *moves
    name: store
    summary: Writes v to an address that is aligned to its size, in one instruction.
    signature: void (T.element *to, T v)
    arguments: {to: {count: "{{ 3 * T.lanes }}", offset: "{{ T.lanes }}"}}
    model: packets/models.c:store_in_middle
    implementations:
      - when: cuda
        native: true
        body: |
          {% set word = "uint4" if T.bits == 128 else "gm_u32" %}
          {{ word }} whole;
          GM_IMPL_MOVE(&whole, &v, sizeof v);
          *({{ word }} *)(void *)to = whole;
      - when: not msvc
        native: true
        body: GM_IMPL_MOVE(__builtin_assume_aligned(to, sizeof v), &v, sizeof v);
      - body: gm_storeu_{{ type }}(to, v);

  - <<: *moves
    name: storeu
    summary: Writes v to an address that is aligned only for an element.
    signature: void (T.element *to, T v)
    arguments: {to: {count: "{{ T.lanes + 2 }}", offset: 1}}
    model: packets/models.c:store_in_middle
    implementations:
      - {native: true, body: "gm_scatter_{{ type }}(to, v, 1);"}

  - <<: *moves
    name: scatter
    summary: Writes the lanes to to[0], to[stride], to[2 * stride] and so on, in that order.
    signature: void (T.element *to, T v, i64 stride)
    arguments: {to: *strided, stride: {values: -2..2}}
    model: packets/models.c:scatter
    implementations:
      - native: true
        body: |
          for (int i = 0; i < {{ T.lanes }}; i++) to[i * stride] = gm_lane_{{ type }}(v, i);

  - <<: *moves
    name: transpose
    summary: Transposes, in place, as many packets as one has lanes.
    signature: void (T *rows)
    arguments: {rows: {count: "{{ T.lanes }}", updated: true}}
    model: packets/models.c:transpose
    implementations:
      - body: |
          T old[{{ T.lanes }}];
          for (int i = 0; i < {{ T.lanes }}; i++) old[i] = rows[i];
          for (int i = 0; i < {{ T.lanes }}; i++) {
            rows[i] = gm_make_{{ type }}({% for k in range(T.lanes) %}gm_lane_{{ type }}(old[{{ k }}], i){{ ", " if not loop.last }}{% endfor %});
          }

  - <<: *moves
    name: select
    summary: The lanes of x whose bit is set in the mask, and those of y for the rest.
    signature: T (lanebits mask, T x, T y)
    model: packets/models.c:choose_by_bit
    implementations:
      - body: |
          T result;
          for (int i = 0; i < {{ T.parts }}; i++) result.part[i] = mask >> i & 1 ? x.part[i] : y.part[i];
          return result;

  - <<: *moves
    name: conj
    summary: x itself, for code that is written for real and complex packets alike.
    signature: T (T x)
    model: bits/models.c:same_bits
    implementations:
      - {native: true, body: return x;}

  - like: [rounded.add, rounded.sub, rounded.mul, rounded.div, rounded.fma, rounded.sqrt]
    <<: *moves
    rounding: ~
    twin: ~
    implementations: *partwise

  - like:
      - [bits.neg, bits.abs, bits.fmin, bits.fmax, bits.minimum, bits.maximum]
      - [math.exp, math.expm1, math.log, math.log1p, math.rsqrt]
    types: *types
    twin: ~
    implementations: *partwise

  - like: [bits.lt, bits.le, bits.gt, bits.ge, bits.eq, bits.ne]
    types: *types
    implementations:
      - body: |
          unsigned result = 0;
          for (int i = 0; i < {{ T.parts }}; i++) {
            result |= (unsigned)gm_{{ name }}_{{ T.part }}(x.part[i], y.part[i]) << i{{ " * 2" if T.lanes == 8 }};
          }
          return result;

  - <<: *reduction
    name: reduce_add
    summary: The sum of the lanes. Neighbours are added first, and each sum is rounded.
    flag_proof: true
    reference:
      f32x4: rounded(v0 + v1) + rounded(v2 + v3)
      f64x2: v0 + v1

  - <<: *reduction
    name: reduce_mul
    summary: The product of the lanes. Neighbours are multiplied first, and each product is rounded.
    flag_proof: true
    reference:
      f32x4: rounded(v0 * v1) * rounded(v2 * v3)
      f64x2: v0 * v1

  - <<: *reduction
    name: reduce_min
    summary: The smallest lane. It skips NaNs, and puts -0 below +0.
    reference:
      f32x4: min(min(v0, v1), min(v2, v3))
      f64x2: min(v0, v1)

  - <<: *reduction
    name: reduce_max
    summary: The largest lane. It skips NaNs, and puts -0 below +0.
    reference:
      f32x4: max(max(v0, v1), max(v2, v3))
      f64x2: max(v0, v1)

  - &vector
    name: "{{ to }}_from"
    operation: convert
    summary: The vendor's vector as a packet, at no cost.
    signature: R (T x)
    types: [float4]
    to: [f32x4]
    model: bits/models.c:same_bits
    flag_proof: true
    implementations:
      - native: true
        body: |
          R result;
          GM_IMPL_MOVE(&result, &x, sizeof result);
          return result;
  - {<<: *vector, types: [double2], to: [f64x2]}
  - {<<: *vector, types: [f32x4], to: [float4], summary: "A packet as the vendor's vector, at no cost."}
  - {<<: *vector, types: [f64x2], to: [double2], summary: "A packet as the vendor's vector, at no cost."}
