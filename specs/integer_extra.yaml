format: 1
family: integer
summary: Byte swaps, the n-th set bit, and quick division by a run-time constant.

shared:
  - &words {types: [i32, u32, i64, u64], flag_proof: true}

functions:
  - name: byteswap
    summary: The bytes of x in reverse order.
    signature: T (T x)
    types: [u16, u32, u64]
    model: integer/extra_models.c:swapped
    flag_proof: true
    twin: __nv_bswap{{ T.bits }}
    implementations:
      - {types: [u16], body: "return (T)(x << 8 | x >> 8);"}
      - {types: [u32], body: "return gm_byte_perm_u32(x, 0, 0x0123);"}
      - body: return (T)gm_byteswap_u32((gm_u32)x) << 32 | gm_byteswap_u32((gm_u32)(x >> 32));

  - name: nth_set
    summary: The place of the n-th set bit from place base on, or all ones if there is none.
    notes: A negative `n` counts downward. With 0 it is `base`, if that bit is set.
    signature: T (T x, T base, int n)
    arguments: {base: {values: 0..31}, n: {values: [-33..33, -2..2]}}
    types: [u32]
    model: integer/extra_models.c:nth_set
    flag_proof: true
    twin: __fns
    implementations:
      - when: cuda
        native: true
        body: |
          asm("fns.b32 %0, %0, %1, %2;" : "+r"(x) : "r"(base), "r"(n));
          return x;
      - body: |
          T ahead = n < 0 ? gm_brev_u32(x) >> (~base & 31) : x >> (base & 31) & (n ? ~0u : 1);
          for (T left = (T)gm_abs_i32(n); left > 1 && ahead; left--) ahead &= ahead - 1;
          if (!ahead) return ~0u;
          return n < 0 ? base - (T)gm_ctz_u32(ahead) : base + (T)gm_ctz_u32(ahead);

  - <<: *words
    name: make_divisor
    summary: A divisor, made ready for many divisions. 0 counts as 1.
    notes: The method is that of Granlund and Montgomery (1994). The member `value` is `d`.
    signature: T.divisor (T d)
    model: integer/extra_models.c:itself
    implementations:
      - body: |
          {% set signed = T.kind == "signed" %}
          gm_{{ T.raw }} size = d ? {{ "(gm_%s)gm_abs_%s(d)" % (T.raw, type) if signed else "d" }} : 1;
          int digits = {{ T.bits }} - gm_clz_{{ T.raw }}(size - 1); /* 2^digits is the first power not below */
          /* The multiplier, less its leading 1: floor(2^(digits + {{ T.bits - signed }}) / size) + 1. */
          gm_{{ T.raw }} rest = (digits < {{ T.bits }} ? (gm_{{ T.raw }})1 << digits : 0) - size;
          gm_{{ T.raw }} fraction = 0;
          for (int i = 0; i < {{ T.bits - signed }}; i++) {
            gm_bool fits = rest >= size - rest;
            fraction = 2 * fraction + fits;
            rest = fits ? rest - (size - rest) : 2 * rest;
          }
          {% if signed %}
          fraction += digits ? (gm_{{ T.raw }})1 << {{ T.bits - 1 }} : 0;
          {% endif %}
          gm_divisor_{{ type }} divisor = {d, (T)(fraction + 1), {{ "digits > 0, " if not signed }}digits - (digits > 0)};
          return divisor;

  - <<: *words
    name: div_by
    summary: x / d rounded toward zero, by a product and shifts. The least number over -1 wraps.
    signature: T (T x, T.divisor d)
    model: integer/extra_models.c:quotient
    rivals: {operator: x / d.value}
    implementations:
      - types: [u32, u64]
        body: |
          T high = gm_mulhi_{{ type }}(d.multiplier, x);
          return (high + ((x - high) >> d.first_shift)) >> d.shift;
      - body: |
          T sum = (T)((gm_{{ T.raw }})x + (gm_{{ T.raw }})gm_mulhi_{{ type }}(d.multiplier, x));
          gm_{{ T.raw }} quotient = (gm_{{ T.raw }})(sum >> d.shift) + (x < 0);
          return (T)(d.value < 0 ? 0 - quotient : quotient);

  - <<: *words
    name: rem_by
    summary: x less d times that quotient, which is C's x % d.
    signature: T (T x, T.divisor d)
    model: integer/extra_models.c:rest
    implementations:
      - body: return (T)((gm_{{ T.raw }})x - (gm_{{ T.raw }})gm_div_by_{{ type }}(x, d) * (gm_{{ T.raw }})d.value);
