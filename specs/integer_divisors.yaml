format: 1
family: integer
summary: Quick division by a run-time constant.

shared:
  - &words {types: [i32, u32, i64, u64], flag_proof: true}

functions:
  - <<: *words
    name: make_divisor
    summary: A divisor, made ready for many divisions. 0 counts as 1.
    notes: The method is that of Granlund and Montgomery (1994). The member `value` is `d`.
    signature: T.divisor (T d)
    model: integer/divisor_models.c:itself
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
    model: integer/divisor_models.c:quotient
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
    model: integer/divisor_models.c:rest
    implementations:
      - body: return (T)((gm_{{ T.raw }})x - (gm_{{ T.raw }})gm_div_by_{{ type }}(x, d) * (gm_{{ T.raw }})d.value);
