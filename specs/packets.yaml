format: 1
family: packets
summary: 128-bit packets of f32 and f64, with what a linear-algebra library needs of them.
description: |
  Pointers are to elements, and strides count elements. A comparison gives a mask with bit `i` for
  lane `i`, which `select` takes. Arithmetic is the scalar function in each lane, with its bits.
helpers: [packets/pairs.c]

known_as:
  Eigen: {
    splat: pset1, iota: plset, first: pfirst, load: pload, loadu: ploadu, loaddup: ploaddup,
    ldg: ploadt_ro, store: pstore, storeu: pstoreu, gather: pgather, scatter: pscatter,
    transpose: ptranspose, select: pselect, conj: pconj, add: padd, sub: psub, mul: pmul, div: pdiv,
    fma: pmadd, neg: pnegate, abs: pabs, fmin: pmin, fmax: pmax, lt: pcmp_lt, le: pcmp_le,
    eq: pcmp_eq, exp: pexp, expm1: pexpm1, log: plog, log1p: plog1p, sqrt: psqrt, rsqrt: prsqrt,
    reduce_add: predux, reduce_mul: predux_mul, reduce_min: predux_min, reduce_max: predux_max}

# half_packets.yaml takes these entries for f16 and bf16, so the filters name its types too.
functions:
  - name: make
    summary: A packet of these lanes, the first of them lowest in memory.
    signature:
      f32x4: T (float v0, float v1, float v2, float v3)
      f64x2: T (double v0, double v1)
    types: [f32x4, f64x2]
    model: bits/models.c:same_bits
    flag_proof: true
    implementations:
      - native: true
        body: |
          T v = {{ "{{" }}{{ args }}{{ "}}" }};
          return v;

  - name: lane
    summary: Lane i of v, where i is taken modulo the number of lanes.
    signature: T.element (T v, int i)
    types: [f32x4, f64x2]
    model: packets/models.c:pick_lane
    arguments: {i: {values: -9..9}}
    flag_proof: true
    implementations:
      - {native: true, body: "return v.part[i & {{ T.lanes - 1 }}];"}

  - name: first
    summary: Lane 0 of v.
    signature: T.element (T v)
    types: [f32x4, f64x2]
    model: packets/models.c:first_in_all
    flag_proof: true
    implementations:
      - {native: true, body: "return gm_lane_{{ type }}(v, 0);"}

  - name: splat
    summary: x in every lane.
    signature: T (T.element x)
    types: [f32x4, f64x2]
    model: packets/models.c:first_in_all
    flag_proof: true
    implementations:
      - {types: [f64x2, f16x2, bf16x2], native: true, body: "return gm_make_{{ type }}(x, x);"}
      - {types: [f32x4], native: true, body: "return gm_make_f32x4(x, x, x, x);"}
      - types: [f16x8, bf16x8]
        native: true
        body: return gm_make_{{ type }}(x, x, x, x, x, x, x, x);

  - name: iota
    summary: x, x + 1, x + 2 and so on, each rounded once.
    signature: T (T.element x)
    types: [f32x4, f64x2]
    reference: x + lane
    flag_proof: true
    implementations:
      - types: [f64x2]
        body: |
          T steps = gm_make_f64x2(0, 1);
          return gm_add_f64x2(gm_splat_f64x2(x), steps);
      - types: [f32x4]
        body: |
          T steps = gm_make_f32x4(0, 1, 2, 3);
          return gm_add_f32x4(gm_splat_f32x4(x), steps);

  - name: load
    summary: The packet at an address that is aligned to its size, in one instruction.
    signature: T (const T.element *from)
    types: [f32x4, f64x2]
    model: bits/models.c:same_bits
    arguments: {from: {count: "{{ T.lanes }}"}}
    flag_proof: true
    implementations:
      - when: cuda
        types: [f16x2, bf16x2]
        native: true
        body: |
          gm_u32 whole = *(const gm_u32 *)(const void *)from;
          T v;
          GM_IMPL_MOVE(&v, &whole, sizeof v);
          return v;
      - when: cuda
        types: [f32x4, f64x2, f16x8, bf16x8]
        native: true
        body: |
          uint4 whole = *(const uint4 *)(const void *)from;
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

  - name: ldg
    summary: An aligned load through the read-only cache. The kernel must not write that memory.
    signature: T (const T.element *from)
    types: [f32x4, f64x2]
    model: bits/models.c:same_bits
    arguments: {from: {count: "{{ T.lanes }}", any_pointer: true}}
    flag_proof: true
    notes: The pointer may be to elements or to packets.
    implementations:
      - when: cuda
        types: [f16x2, bf16x2]
        native: true
        body: |
          gm_u32 whole = __ldg((const gm_u32 *)from);
          T v;
          GM_IMPL_MOVE(&v, &whole, sizeof v);
          return v;
      - when: cuda
        types: [f32x4, f64x2, f16x8, bf16x8]
        native: true
        body: |
          uint4 whole = __ldg((const uint4 *)from);
          T v;
          GM_IMPL_MOVE(&v, &whole, sizeof v);
          return v;
      - body: return gm_load_{{ type }}((const gm_{{ T.element }} *)from);

  - name: loadu
    summary: The packet at an address that is aligned only for an element.
    signature: T (const T.element *from)
    types: [f32x4, f64x2]
    model: packets/models.c:load_after_one
    arguments: {from: {count: "{{ T.lanes + 1 }}", offset: 1}}
    flag_proof: true
    implementations:
      - {native: true, body: "return gm_gather_{{ type }}(from, 1);"}

  - name: loaddup
    summary: Half a packet's elements, each in two neighbouring lanes.
    signature: T (const T.element *from)
    types: [f32x4, f64x2]
    model: packets/models.c:each_twice
    arguments: {from: {count: "{{ T.lanes // 2 }}"}}
    flag_proof: true
    implementations:
      - types: [f64x2, f16x2, bf16x2]
        native: true
        body: return gm_make_{{ type }}(from[0], from[0]);
      - types: [f32x4]
        native: true
        body: return gm_make_f32x4(from[0], from[0], from[1], from[1]);
      - types: [f16x8, bf16x8]
        native: true
        body: >-
          return gm_make_{{ type }}(from[0], from[0], from[1], from[1], from[2], from[2],
          from[3], from[3]);

  - name: gather
    summary: The elements from[0], from[stride], from[2 * stride] and so on.
    signature: T (const T.element *from, i64 stride)
    types: [f32x4, f64x2]
    model: packets/models.c:gather
    arguments:
      from: {count: "{{ 4 * T.lanes - 3 }}", offset: "{{ 2 * T.lanes - 2 }}"}
      stride: {values: -2..2}
    flag_proof: true
    implementations:
      - types: [f64x2, f16x2, bf16x2]
        native: true
        body: return gm_make_{{ type }}(from[0 * stride], from[1 * stride]);
      - types: [f32x4]
        native: true
        body: |
          return gm_make_f32x4(from[0 * stride], from[1 * stride], from[2 * stride], from[3 * stride]);
      - types: [f16x8, bf16x8]
        native: true
        body: >-
          return gm_make_{{ type }}(from[0 * stride], from[1 * stride], from[2 * stride],
          from[3 * stride], from[4 * stride], from[5 * stride], from[6 * stride], from[7 * stride]);

  - name: store
    summary: Writes v to an address that is aligned to its size, in one instruction.
    signature: void (T.element *to, T v)
    types: [f32x4, f64x2]
    model: packets/models.c:store_in_middle
    arguments: {to: {count: "{{ 3 * T.lanes }}", offset: "{{ T.lanes }}"}}
    flag_proof: true
    implementations:
      - when: cuda
        types: [f16x2, bf16x2]
        native: true
        body: |
          gm_u32 whole;
          GM_IMPL_MOVE(&whole, &v, sizeof v);
          *(gm_u32 *)(void *)to = whole;
      - when: cuda
        types: [f32x4, f64x2, f16x8, bf16x8]
        native: true
        body: |
          uint4 whole;
          GM_IMPL_MOVE(&whole, &v, sizeof v);
          *(uint4 *)(void *)to = whole;
      - when: not msvc
        native: true
        body: GM_IMPL_MOVE(__builtin_assume_aligned(to, sizeof v), &v, sizeof v);
      - body: gm_storeu_{{ type }}(to, v);

  - name: storeu
    summary: Writes v to an address that is aligned only for an element.
    signature: void (T.element *to, T v)
    types: [f32x4, f64x2]
    model: packets/models.c:store_in_middle
    arguments: {to: {count: "{{ T.lanes + 2 }}", offset: 1}}
    flag_proof: true
    implementations:
      - {native: true, body: "gm_scatter_{{ type }}(to, v, 1);"}

  - name: scatter
    summary: Writes the lanes to to[0], to[stride], to[2 * stride] and so on, in that order.
    signature: void (T.element *to, T v, i64 stride)
    types: [f32x4, f64x2]
    model: packets/models.c:scatter
    arguments:
      to: {count: "{{ 4 * T.lanes - 3 }}", offset: "{{ 2 * T.lanes - 2 }}"}
      stride: {values: -2..2}
    flag_proof: true
    implementations:
      - native: true
        body: for (int i = 0; i < {{ T.lanes }}; i++) to[i * stride] = gm_lane_{{ type }}(v, i);

  - name: transpose
    summary: Transposes, in place, as many packets as one has lanes.
    signature: void (T *rows)
    types: [f32x4, f64x2]
    model: packets/models.c:transpose
    arguments: {rows: {count: "{{ T.lanes }}", updated: true}}
    flag_proof: true
    implementations:
      - types: [f64x2, f16x2, bf16x2]
        body: |
          T old[2];
          for (int i = 0; i < 2; i++) old[i] = rows[i];
          for (int i = 0; i < 2; i++) {
            rows[i] = gm_make_{{ type }}(gm_lane_{{ type }}(old[0], i), gm_lane_{{ type }}(old[1], i));
          }
      - types: [f32x4]
        body: |
          T old[4];
          for (int i = 0; i < 4; i++) old[i] = rows[i];
          for (int i = 0; i < 4; i++) {
            rows[i] = gm_make_f32x4(gm_lane_f32x4(old[0], i), gm_lane_f32x4(old[1], i), gm_lane_f32x4(old[2], i), gm_lane_f32x4(old[3], i));
          }
      - types: [f16x8, bf16x8]
        body: |
          T old[8];
          for (int i = 0; i < 8; i++) old[i] = rows[i];
          for (int i = 0; i < 8; i++) {
            rows[i] = gm_make_{{ type }}(gm_lane_{{ type }}(old[0], i), gm_lane_{{ type }}(old[1], i), gm_lane_{{ type }}(old[2], i), gm_lane_{{ type }}(old[3], i), gm_lane_{{ type }}(old[4], i), gm_lane_{{ type }}(old[5], i), gm_lane_{{ type }}(old[6], i), gm_lane_{{ type }}(old[7], i));
          }

  - name: select
    summary: The lanes of x whose bit is set in the mask, and those of y for the rest.
    signature: T (lanebits mask, T x, T y)
    types: [f32x4, f64x2]
    model: packets/models.c:choose_by_bit
    flag_proof: true
    implementations:
      - body: |
          T result;
          for (int i = 0; i < {{ T.parts }}; i++) result.part[i] = mask >> i & 1 ? x.part[i] : y.part[i];
          return result;

  - name: conj
    summary: x itself, for code that is written for real and complex packets alike.
    signature: T (T x)
    types: [f32x4, f64x2]
    model: bits/models.c:same_bits
    flag_proof: true
    implementations:
      - {native: true, body: "return x;"}

  - like: [rounded.add, rounded.sub, rounded.mul, rounded.fma]
    types: [f32x4, f64x2]
    rounding: ~
    flag_proof: true
    twin: ~
    implementations:
      - when: f32_pairs
        types: [f32x4]
        native: true
        body: |
          T result;
          for (int i = 0; i < 4; i += 2) {
            gm_u64 pair;
            asm("{{ name }}.rn.f32x2 %0, {{ each("%#") }};" : "=l"(pair) : {{ each('"l"(gm_impl_pair_f32x4(@, i))') }});
            asm("mov.b64 { %0, %1 }, %2;" : "=f"(result.part[i]), "=f"(result.part[i + 1]) : "l"(pair));
          }
          return result;
      - when: amd_f32_pairs
        types: [f32x4]
        native: true
        body: |
          if (gm_soft_is_ieee_f32())
            return gm_impl_amd_join_f32x4(gm_impl_amd_{{ name }}({{ each("gm_impl_amd_pair_f32x4(@, 0)") }}),
                                          gm_impl_amd_{{ name }}({{ each("gm_impl_amd_pair_f32x4(@, 2)") }}));
          T result;
          for (int i = 0; i < 4; i++) result.part[i] = gm_{{ name }}_f32({{ each("@.part[i]") }});
          return result;
      - body: |
          T result;
          for (int i = 0; i < {{ T.parts }}; i++) result.part[i] = gm_{{ name }}_{{ T.part }}({{ each("@.part[i]") }});
          return result;

  - like: [rounded.div, rounded.sqrt]
    types: [f32x4, f64x2]
    rounding: ~
    flag_proof: true
    twin: ~
    implementations:
      - body: |
          T result;
          for (int i = 0; i < {{ T.parts }}; i++) result.part[i] = gm_{{ name }}_{{ T.part }}({{ each("@.part[i]") }});
          return result;

  - like:
      - [bits.neg, bits.abs, bits.fmin, bits.fmax, bits.minimum, bits.maximum]
      - [math.exp, math.expm1, math.log, math.log1p, math.rsqrt]
    types: [f32x4, f64x2]
    twin: ~
    implementations:
      - body: |
          T result;
          for (int i = 0; i < {{ T.parts }}; i++) result.part[i] = gm_{{ name }}_{{ T.part }}({{ each("@.part[i]") }});
          return result;

  - like: [bits.lt, bits.le, bits.gt, bits.ge, bits.eq, bits.ne]
    types: [f32x4, f64x2]
    implementations:
      # A part has two lanes, and so gives two bits.
      - types: [f16x8, bf16x8]
        body: |
          unsigned result = 0;
          for (int i = 0; i < {{ T.parts }}; i++) {
            result |= (unsigned)gm_{{ name }}_{{ T.part }}(x.part[i], y.part[i]) << i * 2;
          }
          return result;
      - body: |
          unsigned result = 0;
          for (int i = 0; i < {{ T.parts }}; i++) {
            result |= (unsigned)gm_{{ name }}_{{ T.part }}(x.part[i], y.part[i]) << i;
          }
          return result;

  # name[7:] is the word after "reduce_".
  - name: reduce_add
    summary: The sum of the lanes. Neighbours are added first, and each sum is rounded.
    signature: T.element (T v)
    types: [f32x4, f64x2]
    reference:
      f32x4: rounded(v0 + v1) + rounded(v2 + v3)
      f64x2: v0 + v1
    flag_proof: true
    implementations:
      - types: [f64x2, f16x2, bf16x2]
        body: |
          gm_{{ T.element }} v0 = gm_lane_{{ type }}(v, 0);
          gm_{{ T.element }} v1 = gm_lane_{{ type }}(v, 1);
          v0 = gm_{{ name[7:] }}_{{ T.element }}(v0, v1);
          return v0;
      - types: [f32x4]
        body: |
          gm_f32 v0 = gm_lane_f32x4(v, 0);
          gm_f32 v1 = gm_lane_f32x4(v, 1);
          gm_f32 v2 = gm_lane_f32x4(v, 2);
          gm_f32 v3 = gm_lane_f32x4(v, 3);
          v0 = gm_{{ name[7:] }}_f32(v0, v1);
          v2 = gm_{{ name[7:] }}_f32(v2, v3);
          v0 = gm_{{ name[7:] }}_f32(v0, v2);
          return v0;
      - types: [f16x8, bf16x8]
        body: |
          gm_{{ T.element }} v0 = gm_lane_{{ type }}(v, 0);
          gm_{{ T.element }} v1 = gm_lane_{{ type }}(v, 1);
          gm_{{ T.element }} v2 = gm_lane_{{ type }}(v, 2);
          gm_{{ T.element }} v3 = gm_lane_{{ type }}(v, 3);
          gm_{{ T.element }} v4 = gm_lane_{{ type }}(v, 4);
          gm_{{ T.element }} v5 = gm_lane_{{ type }}(v, 5);
          gm_{{ T.element }} v6 = gm_lane_{{ type }}(v, 6);
          gm_{{ T.element }} v7 = gm_lane_{{ type }}(v, 7);
          v0 = gm_{{ name[7:] }}_{{ T.element }}(v0, v1);
          v2 = gm_{{ name[7:] }}_{{ T.element }}(v2, v3);
          v4 = gm_{{ name[7:] }}_{{ T.element }}(v4, v5);
          v6 = gm_{{ name[7:] }}_{{ T.element }}(v6, v7);
          v0 = gm_{{ name[7:] }}_{{ T.element }}(v0, v2);
          v4 = gm_{{ name[7:] }}_{{ T.element }}(v4, v6);
          v0 = gm_{{ name[7:] }}_{{ T.element }}(v0, v4);
          return v0;

  - like: packets.reduce_add
    name: reduce_mul
    summary: The product of the lanes. Neighbours are multiplied first, and each product is rounded.
    reference:
      f32x4: rounded(v0 * v1) * rounded(v2 * v3)
      f64x2: v0 * v1

  - name: reduce_min
    summary: The smallest lane. It skips NaNs, and puts -0 below +0.
    signature: T.element (T v)
    types: [f32x4, f64x2]
    reference:
      f32x4: min(min(v0, v1), min(v2, v3))
      f64x2: min(v0, v1)
    implementations:
      - types: [f64x2, f16x2, bf16x2]
        body: |
          gm_{{ T.element }} v0 = gm_lane_{{ type }}(v, 0);
          gm_{{ T.element }} v1 = gm_lane_{{ type }}(v, 1);
          v0 = gm_f{{ name[7:] }}_{{ T.element }}(v0, v1);
          return v0;
      - types: [f32x4]
        body: |
          gm_f32 v0 = gm_lane_f32x4(v, 0);
          gm_f32 v1 = gm_lane_f32x4(v, 1);
          gm_f32 v2 = gm_lane_f32x4(v, 2);
          gm_f32 v3 = gm_lane_f32x4(v, 3);
          v0 = gm_f{{ name[7:] }}_f32(v0, v1);
          v2 = gm_f{{ name[7:] }}_f32(v2, v3);
          v0 = gm_f{{ name[7:] }}_f32(v0, v2);
          return v0;
      - types: [f16x8, bf16x8]
        body: |
          gm_{{ T.element }} v0 = gm_lane_{{ type }}(v, 0);
          gm_{{ T.element }} v1 = gm_lane_{{ type }}(v, 1);
          gm_{{ T.element }} v2 = gm_lane_{{ type }}(v, 2);
          gm_{{ T.element }} v3 = gm_lane_{{ type }}(v, 3);
          gm_{{ T.element }} v4 = gm_lane_{{ type }}(v, 4);
          gm_{{ T.element }} v5 = gm_lane_{{ type }}(v, 5);
          gm_{{ T.element }} v6 = gm_lane_{{ type }}(v, 6);
          gm_{{ T.element }} v7 = gm_lane_{{ type }}(v, 7);
          v0 = gm_f{{ name[7:] }}_{{ T.element }}(v0, v1);
          v2 = gm_f{{ name[7:] }}_{{ T.element }}(v2, v3);
          v4 = gm_f{{ name[7:] }}_{{ T.element }}(v4, v5);
          v6 = gm_f{{ name[7:] }}_{{ T.element }}(v6, v7);
          v0 = gm_f{{ name[7:] }}_{{ T.element }}(v0, v2);
          v4 = gm_f{{ name[7:] }}_{{ T.element }}(v4, v6);
          v0 = gm_f{{ name[7:] }}_{{ T.element }}(v0, v4);
          return v0;

  - like: packets.reduce_min
    name: reduce_max
    summary: The largest lane. It skips NaNs, and puts -0 below +0.
    reference:
      f32x4: max(max(v0, v1), max(v2, v3))
      f64x2: max(v0, v1)

  - name: "{{ to }}_from"
    summary: The vendor's vector as a packet, at no cost.
    signature: R (T x)
    types: [float4]
    to: [f32x4]
    model: bits/models.c:same_bits
    flag_proof: true
    operation: convert
    implementations:
      - native: true
        body: |
          R result;
          GM_IMPL_MOVE(&result, &x, sizeof result);
          return result;

  - like: packets.convert
    types: [double2]
    to: [f64x2]

  - like: packets.convert
    summary: A packet as the vendor's vector, at no cost.
    types: [f32x4]
    to: [float4]

  - like: packets.convert
    summary: A packet as the vendor's vector, at no cost.
    types: [f64x2]
    to: [double2]
