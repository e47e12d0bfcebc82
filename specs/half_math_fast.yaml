format: 1
family: half_math
summary: The hardware's 16-bit approximations.

functions:
  - like: math.tanh
    types: [f16, bf16, f16x2, bf16x2]
    summary: The hardware's hyperbolic tangent, which has an absolute error.
    rounding: [fast]
    max_ulp: 1.5
    ulp_floor: 0.5
    twin: |-
      {{ ("h", "h2")[T.lanes - 1] }}tanh_approx
    implementations:
      - &tanh_instruction
        when: tanh_approx
        types: [f16, f16x2]
        native: true
        body: |
          gm_{{ T.raw }} bits = gm_bits_from_{{ type }}(x);
          asm("tanh.approx.{{ T.ptx }} %0, %0;" : "+{{ T.reg }}"(bits));
          return gm_{{ type }}_from_bits(bits);
      - {<<: *tanh_instruction, when: bf16_arith, types: [bf16, bf16x2]}
      - body: return gm_tanh_{{ type }}(x);
