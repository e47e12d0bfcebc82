format: 1
family: bits
summary: A clamp to the unit interval.

functions:
  - name: clamp
    variant: unit
    signature: T (T x)
    types: [f32, f64]
    summary: x clamped to [+0, 1], and +0 for a NaN.
    reference: min(max(x, 0), 1)
    twin: {f32: __saturatef}
    implementations:
      - {when: cuda, types: [f32], native: true, body: return __saturatef(x);}
      - body: |
          return gm_gt_{{ type }}(x, 0) ? gm_fmin_{{ type }}(x, 1) : 0;
