format: 1
family: activations
summary: Activation functions and their derivatives, correctly rounded for f16 and bf16.
description: |
  The `f16` and `bf16` functions are synthesized from their formulas. They round to nearest, and give
  the same bits on every GPU and the host. From sm_80 on, most results come from the hardware's `exp2`
  and a rounding test. At an infinity each function gives its limit.

  The bound of an `f32` or `f64` function follows from those of the functions in [`math`](math.md)
  that it calls, so it holds with each vendor's library. Around the zero of a derivative, the error
  counts in ULPs of 1/8. The variable of a `_grad` function is the activation's input, not its output.
helpers: [activations/tails_f32.c, [activations/estimate_polynomials.c, activations/estimates.c]]

functions:
  - name: sigmoid
    summary: The logistic function, 1 / (1 + exp(-x)).
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: 1 / (1 + exp(-x))
    special: {x == inf: 1, x == -inf: 0}
    rivals:
      usual: "{{ in_floats('return 1.0f / (1.0f + expf(-v));') }}"
    shortcuts: &estimated
      - when: sm >= 80
        body: |
          {% set deep = 1 if "bf16" in type else 0 %}
          {% if not suffix %}
          return gm_{{ name }}_{{ type }}_rn(x);
          {% elif not T.lane %}
          gm_u32 y;
          if (gm_impl_settles(gm_impl_near_{{ name }}(gm_f32_from_{{ type }}(x), {{ deep }}), {{ deep }}, &y))
            return gm_{{ type }}_from_bits((gm_u16)y);
          return gm_{{ type }}_from_f32_rn(gm_synthesized(x));
          {% else %}
          gm_float2 wide = gm_float2_from_{{ type }}(x);
          gm_u32 y;
          gm_impl_settled settled = gm_impl_settles_both(
              gm_impl_near_{{ name }}(wide.x, {{ deep }}), gm_impl_near_{{ name }}(wide.y, {{ deep }}), {{ deep }}, &y);
          if (settled.first && settled.second) return gm_{{ type }}_from_bits(y);
          wide = gm_float2_from_{{ type }}(gm_{{ type }}_from_bits(y));
          if (!settled.first) wide.x = gm_synthesized(gm_lane_{{ type }}(x, 0));
          if (!settled.second) wide.y = gm_synthesized(gm_lane_{{ type }}(x, 1));
          return gm_{{ type }}_from_float2_rn(wide);
          {% endif %}
  - like: activations.sigmoid
    types: [f32]
    rounding: [default]
    max_ulp: 7.5
    implementations:
      - body: |
          float t = gm_exp_f32(-gm_abs_f32(x));
          return gm_div_f32(x < 0 ? t : 1.0f, 1.0f + t);

  - name: sigmoid_grad
    summary: The derivative of sigmoid.
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: exp(-abs(x)) / (1 + exp(-abs(x)))^2
    special: {isinf(x): 0}
    rivals:
      usual: "{{ in_floats('float s = 1.0f / (1.0f + expf(-v)); return s * (1.0f - s);') }}"
    shortcuts: *estimated
  - like: activations.sigmoid_grad
    types: [f32]
    rounding: [default]
    max_ulp: 9.5
    implementations:
      - body: |
          float t = gm_exp_f32(-gm_abs_f32(x));
          return gm_div_f32(t, (1.0f + t) * (1.0f + t));

  - name: silu
    summary: x * sigmoid(x), also known as swish.
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: x / (1 + exp(-x))
    special: {x == inf: inf, x == -inf: -0}
    rivals:
      usual: "{{ in_floats('return v / (1.0f + expf(-v));') }}"
    shortcuts: *estimated
  - like: activations.silu
    types: [f32]
    rounding: [default]
    max_ulp: 8.5
    implementations:
      - body: return gm_impl_gated(x, gm_impl_decay_of(gm_abs_f32(x)));

  - name: silu_grad
    summary: The derivative of silu.
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: (1 + x / (1 + exp(x))) / (1 + exp(-x))
    special: {x == inf: 1, x == -inf: -0}
    rivals:
      usual: |
        {{ in_floats('float s = 1.0f / (1.0f + expf(-v)); return s * (1.0f + v * (1.0f - s));') }}
    shortcuts: *estimated
  - like: activations.silu_grad
    types: [f32]
    rounding: [default]
    max_ulp: 13
    ulp_floor: if(-2 < x < -0.5, 0.125, 0)
    implementations:
      - body: |
          return gm_impl_gated_slope(gm_impl_limited(x, 200.0f), gm_impl_decay_of(gm_abs_f32(x)));

  - name: gelu
    summary: x times the normal distribution function of x.
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: x * erfc(-x / sqrt(2)) / 2
    special: {x == inf: inf, x == -inf: -0}
    rivals:
      usual: "{{ in_floats('return 0.5f * v * (1.0f + erff(v * 0.7071067812f));') }}"
    shortcuts: *estimated
  - like: activations.gelu
    types: [f32]
    rounding: [default]
    max_ulp: 13
    implementations:
      - body: |
          float held = gm_impl_limited(x, 16.0f);
          if (x < -12.0f) return gm_impl_times_density(-gm_impl_mills_series(held), held);
          return gm_mul_f32(x, gm_impl_normal_below(held));

  - name: gelu_grad
    summary: The derivative of gelu.
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: erfc(-x / sqrt(2)) / 2 + x * exp(-x * x / 2) / sqrt(2 * pi)
    special: {x == inf: 1, x == -inf: -0}
    rivals:
      usual: |
        {{ in_floats('return 0.5f * (1.0f + erff(v * 0.7071067812f))
          + v * 0.3989422804f * expf(-0.5f * v * v);') }}
    shortcuts: *estimated
  - like: activations.gelu_grad
    types: [f32]
    rounding: [default]
    special: {x == inf: 1, x < -16: -0} # where doubles cannot tell the sign
    max_ulp: 22
    ulp_floor: if(-1.5 < x < -0.25, 0.125, 0)
    implementations:
      - body: |
          float held = gm_impl_limited(x, 16.0f);
          if (x < -12.0f) return gm_impl_times_density(held - gm_impl_mills_series(held) / held, held);
          return gm_add_f32(gm_impl_normal_below(held), gm_impl_times_density(held, held));

  - name: gelu_tanh
    summary: The tanh form of gelu, x / 2 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 x^3))).
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: x / (1 + exp(-sqrt(8 / pi) * (x + 0.044715 * x * x * x)))
    special: {x == inf: inf, x == -inf: -0}
    rivals:
      usual: |
        {{ in_floats('return 0.5f * v * (1.0f + tanhf(0.7978845608f * (v + 0.044715f * v * v * v)));') }}
    shortcuts: *estimated
  - like: activations.gelu_tanh
    types: [f32]
    rounding: [default]
    max_ulp: 9.5
    implementations:
      - body: return gm_impl_gated(x, gm_impl_cubic_decay(gm_impl_limited(x, 12.0f)));

  - name: gelu_tanh_grad
    summary: The derivative of gelu_tanh.
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: >-
      (1 + sqrt(8 / pi) * (x + 0.134145 * x * x * x)
      / (1 + exp(sqrt(8 / pi) * (x + 0.044715 * x * x * x))))
      / (1 + exp(-sqrt(8 / pi) * (x + 0.044715 * x * x * x)))
    special: {x == inf: 1, x == -inf: -0}
    rivals:
      usual: |
        {{ in_floats('float t = tanhf(0.7978845608f * (v + 0.044715f * v * v * v));
          return 0.5f * (1.0f + t) + 0.5f * v * (1.0f - t * t)
          * 0.7978845608f * (1.0f + 0.134145f * v * v);') }}
    shortcuts: *estimated
  - like: activations.gelu_tanh_grad
    types: [f32]
    rounding: [default]
    max_ulp: 20
    ulp_floor: if(-1.5 < x < -0.25, 0.125, 0)
    implementations:
      - body: |
          float held = gm_impl_limited(x, 12.0f);
          float v = held * gm_fma_f32(0.21406445f, held * held, 1.5957692f);
          return gm_impl_gated_slope(v, gm_impl_cubic_decay(held));

  - name: softplus
    summary: log(1 + exp(x)), a smooth max(x, 0).
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: max(x, 0) + log1p(exp(-abs(x)))
    special: {x == inf: inf, x == -inf: 0}
    rivals:
      usual: "{{ in_floats('return v > 20.0f ? v : log1pf(expf(v));') }}"
    shortcuts: *estimated
  - like: activations.softplus
    types: [f32]
    rounding: [default]
    max_ulp: 8.5
    implementations:
      - body: |
          return gm_add_f32(x > 0 ? x : 0.0f, gm_log1p_f32(gm_exp_f32(-gm_abs_f32(x))));

  - name: softplus_grad
    summary: The derivative of softplus, which is sigmoid.
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: 1 / (1 + exp(-x))
    special: {x == inf: 1, x == -inf: 0}
    rivals:
      usual: "{{ in_floats('return 1.0f / (1.0f + expf(-v));') }}"
    shortcuts: *estimated
  - like: activations.softplus_grad
    types: [f32]
    rounding: [default]
    max_ulp: 7.5
    implementations:
      - body: return gm_sigmoid_f32(x);

  - name: mish
    summary: x * tanh(softplus(x)).
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: x * tanh(log1p(exp(x)))
    special: {x == inf: inf, x == -inf: -0}
    rivals:
      usual: "{{ in_floats('return v * tanhf(log1pf(expf(v)));') }}"
    shortcuts: *estimated
  - like: activations.mish
    types: [f32]
    rounding: [default]
    max_ulp: 11.5
    implementations:
      - body: |
          /* tanh(softplus(x)) is n / (n + 2) for n = e^x (e^x + 2), here in terms of t = e^-|x|. */
          gm_impl_decay t = gm_impl_decay_of(gm_abs_f32(x));
          float sum = x < 0 ? t.value + 2.0f : gm_fma_f32(t.value, 2.0f, 1.0f);
          float below = x < 0 ? gm_fma_f32(t.value, sum, 2.0f) : gm_fma_f32(2.0f * t.value, t.value, sum);
          float ratio = gm_div_f32(x < 0 ? gm_mul_f32(t.raised, sum) : sum, below);
          return x < 0 ? gm_mul_f32(gm_mul_f32(gm_impl_limited(x, 200.0f), ratio), t.scale)
                       : gm_mul_f32(x, ratio);

  - name: mish_grad
    summary: The derivative of mish.
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: >-
      if(x < 0,
      exp(x) * (4 * (x + 1) + exp(x) * (4 * x + 6 + exp(x) * (4 + exp(x))))
      / (2 + exp(x) * (2 + exp(x)))^2,
      tanh(log1p(exp(x))) + x / (1 + exp(-x)) / cosh(log1p(exp(x)))^2)
    special: {x == inf: 1, x == -inf: -0}
    rivals:
      usual: |
        {{ in_floats('float t = tanhf(log1pf(expf(v)));
          return t + v * (1.0f - t * t) / (1.0f + expf(-v));') }}
  - like: activations.mish_grad
    types: [f32]
    rounding: [default]
    max_ulp: 15
    ulp_floor: if(-2 < x < -0.5, 0.125, 0)
    implementations:
      - body: |
          /* e (e^3 + 4 e^2 + (4 x + 6) e + 4 x + 4) / (e^2 + 2 e + 2)^2 for e = e^x, and
           * the same over e^4 for a positive x. */
          gm_impl_decay decay = gm_impl_decay_of(gm_abs_f32(x));
          float t = decay.value, held = gm_impl_limited(x, 200.0f);
          float six = gm_fma_f32(4.0f, held, 6.0f), four = gm_fma_f32(4.0f, held, 4.0f);
          float above = x < 0 ? gm_mul_f32(decay.raised, gm_fma_f32(gm_fma_f32(t + 4.0f, t, six), t, four))
                              : gm_fma_f32(gm_fma_f32(gm_fma_f32(four, t, six), t, 4.0f), t, 1.0f);
          float root = x < 0 ? gm_fma_f32(t + 2.0f, t, 2.0f) : gm_fma_f32(2.0f * t + 2.0f, t, 1.0f);
          return gm_mul_f32(gm_div_f32(above, root * root), x < 0 ? decay.scale : 1.0f);

  - name: elu
    summary: x if that is positive, and else exp(x) - 1.
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: if(x > 0, x, expm1(x))
    special: {x == inf: inf, x == -inf: -1}
    rivals:
      usual: "{{ in_floats('return v > 0.0f ? v : expm1f(v);') }}"
    shortcuts: *estimated
  - like: activations.elu
    types: [f32]
    rounding: [default]
    max_ulp: 1.5
    implementations:
      - body: |
          return x > 0 ? x : gm_expm1_f32(x);

  - name: elu_grad
    summary: The derivative of elu.
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: if(x > 0, 1, exp(x))
    special: {x == inf: 1, x == -inf: 0}
    rivals:
      usual: "{{ in_floats('return v > 0.0f ? 1.0f : expf(v);') }}"
    shortcuts: *estimated
  - like: activations.elu_grad
    types: [f32]
    rounding: [default]
    max_ulp: 2.5
    implementations:
      - body: return gm_exp_f32(gm_minimum_f32(x, 0.0f));

  - name: log_sigmoid
    summary: log(sigmoid(x)), which is -softplus(-x).
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: -(max(-x, 0) + log1p(exp(-abs(x))))
    special: {x == inf: -0, x == -inf: -inf}
    rivals:
      usual: "{{ in_floats('return fminf(v, 0.0f) - log1pf(expf(-fabsf(v)));') }}"
    shortcuts: *estimated
  - like: activations.log_sigmoid
    types: [f32]
    rounding: [default]
    max_ulp: 8.5
    implementations:
      - body: return gm_neg_f32(gm_softplus_f32(gm_neg_f32(x)));

  - name: log_sigmoid_grad
    summary: The derivative of log_sigmoid, which is sigmoid(-x).
    signature: T (T x)
    types: [f16, bf16]
    rounding: [default, rn]
    reference: 1 / (1 + exp(x))
    special: {x == inf: 0, x == -inf: 1}
    rivals:
      usual: "{{ in_floats('return 1.0f / (1.0f + expf(v));') }}"
    shortcuts: *estimated
  - like: activations.log_sigmoid_grad
    types: [f32]
    rounding: [default]
    max_ulp: 7.5
    implementations:
      - body: return gm_sigmoid_f32(-x);
