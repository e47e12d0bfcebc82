# yaml-language-server: $schema=../../../schema/spec.schema.json
format: 1
family: gates
summary: Gating functions for neural networks.
functions:
  - name: logistic
    summary: 1 / (1 + exp(-x)), without overflow for a large negative x.
    signature: T (T x)
    types: [f32, f16, bf16]
    reference: 1 / (1 + exp(-x))
    special: {x == 0: 0.5, x == inf: 1, x == -inf: 0}
    max_ulp: {f32: 4.5, f16: 0.51, bf16: 0.51}
    implementations:
      - types: [f32]
        body: |
          T small = gm_exp_f32(-gm_abs_f32(x));
          return gm_div_f32(x < 0 ? small : 1, 1 + small);
      - body: return gm_{{ type }}_from_f32(gm_logistic_f32(gm_f32_from_{{ type }}(x)));
