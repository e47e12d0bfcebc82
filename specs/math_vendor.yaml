format: 1
family: math
summary: Lengths of vectors, and more of what the GPU vendors add.
helpers: [math/norms.c]

shared:
  - &floats {types: [f32, f64], twin: "{{ name }}{{ T.suffix }}"}
  - &cuda {when: cuda, native: true, body: "return {{ twin }};"}
  - &length
    <<: *floats
    implementations:
      - *cuda
      - body: |
          {% set wide = "gm_f64_from_f32(%s)" if type == "f32" else "%s" %}
          gm_soft_length length = {0, 0, 0, 0};
          {% for step in ("see", "add") %}
          {% if "count" in inputs %}
          for (int i = 0; i < count; i++) gm_soft_length_{{ step }}(&length, {{ wide % "x[i]" }});
          {% else %}
          {% for v in inputs %}
          gm_soft_length_{{ step }}(&length, {{ wide % v }});
          {% endfor %}
          {% endif %}
          {% endfor %}
          return {{ "gm_f32_from_f64" if type == "f32" }}(gm_soft_length_of(&length, {{ 1 if name[0] == "r" else 0 }}));
  - &three {<<: *length, signature: "T (T x, T y, T z)"}
  - &four {<<: *length, signature: "T (T x, T y, T z, T w)"}
  - &many
    <<: *length
    signature: T (int count, const T *x)
    arguments: {count: {values: 1..6}, x: {count: 6}}
    notes: The bound is for up to six numbers. CUDA's error grows with their count.
    max_ulp: 3.5

functions:
  - <<: *length
    name: rhypot
    summary: 1 / hypot(x, y).
    signature: T (T x, T y)
    reference: 1 / hypot(x, y)
    special: {isinf(x) or isinf(y): 0}
    max_ulp: {f32: 2.5, f64: 1.5}

  - <<: *three
    name: norm3d
    summary: The length of (x, y, z), without overflow or underflow on the way.
    reference: hypot(hypot(x, y), z)
    max_ulp: {f32: 3.5, f64: 2.5}

  - <<: *three
    name: rnorm3d
    summary: 1 over the length of (x, y, z).
    reference: 1 / hypot(hypot(x, y), z)
    max_ulp: {f32: 2.5, f64: 1.5}

  - <<: *four
    name: norm4d
    summary: The length of (x, y, z, w).
    reference: hypot(hypot(x, y), hypot(z, w))
    max_ulp: {f32: 3.5, f64: 2.5}

  - <<: *four
    name: rnorm4d
    summary: 1 over the length of (x, y, z, w).
    reference: 1 / hypot(hypot(x, y), hypot(z, w))
    max_ulp: {f32: 2.5, f64: 1.5}

  - <<: *many
    name: norm
    summary: The length of a vector of count numbers.
    reference: >-
      hypot(hypot(hypot(x0, if(count > 1, x1, 0)), hypot(if(count > 2, x2, 0), if(count > 3, x3, 0))),
      hypot(if(count > 4, x4, 0), if(count > 5, x5, 0)))

  - <<: *many
    name: rnorm
    summary: 1 over the length of a vector of count numbers.
    reference: >-
      1 / hypot(hypot(hypot(x0, if(count > 1, x1, 0)), hypot(if(count > 2, x2, 0), if(count > 3, x3, 0))),
      hypot(if(count > 4, x4, 0), if(count > 5, x5, 0)))

  - <<: *floats
    name: normcdfinv
    summary: The inverse of normcdf.
    signature: T (T x)
    reference: -sqrt(2) * erfcinv(2 * x)
    special: {x == 0.5: 0, x == 0: -inf, x == 1: inf, x < 0 or x > 1: nan}
    max_ulp: {f32: 5.5, f64: 8.5}
    implementations:
      - *cuda
      - body: |
          T y = gm_mul_{{ type }}(gm_erfcinv_{{ type }}(gm_add_{{ type }}(x, x)), (T)1.41421356237309504880);
          return gm_sub_{{ type }}(0, y);

  - <<: *floats
    name: sincospi
    summary: The sine and the cosine of pi * x at once.
    signature: void (T x, T *sine, T *cosine)
    reference: {sine: sinpi(x), cosine: cospi(x)}
    special:
      isinf(x): {sine: nan, cosine: nan}
      x == trunc(x): {sine: "copysign(0, x)"}
      abs(x - trunc(x)) == 0.5: {cosine: 0}
    max_ulp: 4.5
    implementations:
      - {<<: *cuda, body: "{{ twin }};"}
      - body: |
          *sine = gm_sinpi_{{ type }}(x);
          *cosine = gm_cospi_{{ type }}(x);
