format: 1
family: blocks
summary: Blocks of small floats that share a scale, for a thread or a warp, and NVIDIA's NVFP4.
description: |
  A microscaling (MX) block has 32 elements and an `e8m0` scale. [`small`](small.md) has the forms with
  the scale of the OCP specification, in which one thread takes a block. That scale may clip the largest
  element. With `_up` it is the least power of two that clips none: an `e2m1` block whose largest number
  is 7.5 then comes back with 8, and not with 6.

  An NVFP4 block has 16 `e2m1` elements and an `e4m3` scale, and its tensor has an `f32` scale. A number
  is the product of the three. As in NVIDIA's Transformer Engine, these are the steps, each rounded to `f32`:

  | What | Is |
  | --- | --- |
  | `tensor_scale` | the tensor's largest size over 6 * 448. Any number above 0 and up to 2^118 will do. |
  | The block's scale | its largest size over `6 * tensor_scale`, as the nearest finite `e4m3` |
  | An element | `x * (1 / (scale * tensor_scale))`, clamped and rounded. Under a scale of 0 it is a zero. |

  In every format, a block with a NaN or an infinity gets the scale NaN and elements of 0.

  In the `warp_` forms, neighbouring threads share a block, from the warp's first thread on. Each has one
  number or one 128-bit packet of it, so 8 threads with an `f32x4` each have an MX block. All of a block's
  threads must be in the mask, and each gets the scale and its own elements. The bits are those of the forms
  for one thread. The packets stream fastest.
helpers: [blocks/scales.c, blocks/lanes.c]

functions:
  - name: quantize_{{ to }}_from
    summary: A block of 32 numbers as small floats, and the least scale that clips none.
    signature: e8m0 (const T *from, R *elements)
    types: [f32, f16, bf16]
    to: [e4m3, e5m2, e4m3fnuz, e5m2fnuz, e2m3, e3m2, e2m1, e2m1x2]
    variant: up
    model: blocks/models.c:quantize_up
    arguments: {from: {count: 32}, elements: {count: "{{ 32 // R.lanes }}"}}
    flag_proof: true
    operation: quantize_up
    implementations:
      - to: [e2m1x2]
        body: |
          gm_e2m1 each[32];
          gm_e8m0 scale = gm_quantize_e2m1_from_{{ type }}_up(from, each);
          for (int i = 0; i < 32; i += 2) elements[i / 2] = gm_make_e2m1x2(each[i], each[i + 1]);
          return scale;
      - body: |
          gm_u32 largest = 0;
          for (int i = 0; i < 32; i++) largest = gm_max_u32(largest, gm_impl_largest_{{ type }}(from[i]));
          gm_u32 scale = gm_impl_block_scale(largest, {{ R.max_finite }}, 1);
          for (int i = 0; i < 32; i++) {
            float x = gm_mul_f32(gm_impl_single_{{ type }}(from[i]), gm_impl_block_factor(scale));
            elements[i] = gm_{{ to }}_from_f32_sat(scale == 0xFF ? 0 : x);
          }
          return gm_e8m0_from_bits((gm_u8)scale);

  - name: warp_quantize_{{ to }}_from
    summary: This thread's element of a block that 32 threads share, and the OCP's scale.
    signature: e8m0 (lanemask mask, T x, R *element)
    types: [f32, f16, bf16]
    to: [e4m3, e5m2, e4m3fnuz, e5m2fnuz, e2m3, e3m2, e2m1]
    model: blocks/models.c:warp_quantize
    requires: cuda or hip
    flag_proof: true
    operation: warp_quantize
    implementations:
      - body: |
          gm_u32 largest = gm_impl_shared_size_u32(mask, gm_impl_largest_{{ type }}(x), 32);
          gm_u32 scale = gm_impl_block_scale(largest, {{ R.max_finite }}, 0);
          float scaled = gm_mul_f32(gm_impl_single_{{ type }}(x), gm_impl_block_factor(scale));
          *element = gm_{{ to }}_from_f32_sat(scale == 0xFF ? 0 : scaled);
          return gm_e8m0_from_bits((gm_u8)scale);

  - name: warp_quantize_{{ to }}_from
    summary: This thread's packet of a block that 8 or 4 threads share, and the OCP's scale.
    signature: e8m0 (lanemask mask, T v, R *elements)
    types: [f32x4, f16x8, bf16x8]
    to: [e4m3x4, e5m2x4, e4m3fnuzx4, e5m2fnuzx4, e2m3x4, e3m2x4, e2m1x4]
    model: blocks/models.c:warp_quantize
    arguments: {elements: {count: "{{ T.lanes // 4 }}"}}
    lanewise: false
    requires: cuda or hip
    flag_proof: true
    operation: warp_quantize
    implementations:
      - body: |
          gm_u32 largest = gm_impl_shared_size_u32(mask, gm_impl_largest_{{ type }}(v), {{ 32 // T.lanes }});
          gm_u32 scale = gm_impl_block_scale(largest, {{ R.scalar.max_finite }}, 0);
          for (int i = 0; i < {{ T.lanes // 4 }}; i++) {
            R own = gm_impl_finite_{{ to }}(gm_impl_scaled_{{ type }}(v, i, gm_impl_block_factor(scale)));
            elements[i].bits = largest < GM_IMPL_NO_SIZE ? own.bits : (gm_{{ R.raw }})0;
          }
          return gm_e8m0_from_bits((gm_u8)scale);

  - name: warp_quantize_{{ to }}_from
    summary: This thread's element of a block that 32 threads share, and the least scale that clips none.
    signature: e8m0 (lanemask mask, T x, R *element)
    types: [f32, f16, bf16]
    to: [e4m3, e5m2, e4m3fnuz, e5m2fnuz, e2m3, e3m2, e2m1]
    variant: up
    model: blocks/models.c:warp_quantize_up
    requires: cuda or hip
    flag_proof: true
    operation: warp_quantize_up
    implementations:
      - body: |
          gm_u32 largest = gm_impl_shared_size_u32(mask, gm_impl_largest_{{ type }}(x), 32);
          gm_u32 scale = gm_impl_block_scale(largest, {{ R.max_finite }}, 1);
          float scaled = gm_mul_f32(gm_impl_single_{{ type }}(x), gm_impl_block_factor(scale));
          *element = gm_{{ to }}_from_f32_sat(scale == 0xFF ? 0 : scaled);
          return gm_e8m0_from_bits((gm_u8)scale);

  - name: warp_quantize_{{ to }}_from
    summary: This thread's packet of a block that 8 or 4 threads share, and the least scale that clips none.
    signature: e8m0 (lanemask mask, T v, R *elements)
    types: [f32x4, f16x8, bf16x8]
    to: [e4m3x4, e5m2x4, e4m3fnuzx4, e5m2fnuzx4, e2m3x4, e3m2x4, e2m1x4]
    variant: up
    model: blocks/models.c:warp_quantize_up
    arguments: {elements: {count: "{{ T.lanes // 4 }}"}}
    lanewise: false
    requires: cuda or hip
    flag_proof: true
    operation: warp_quantize_up
    implementations:
      - body: |
          gm_u32 largest = gm_impl_shared_size_u32(mask, gm_impl_largest_{{ type }}(v), {{ 32 // T.lanes }});
          gm_u32 scale = gm_impl_block_scale(largest, {{ R.scalar.max_finite }}, 1);
          for (int i = 0; i < {{ T.lanes // 4 }}; i++) {
            R own = gm_impl_finite_{{ to }}(gm_impl_scaled_{{ type }}(v, i, gm_impl_block_factor(scale)));
            elements[i].bits = largest < GM_IMPL_NO_SIZE ? own.bits : (gm_{{ R.raw }})0;
          }
          return gm_e8m0_from_bits((gm_u8)scale);

  - name: dequantize_{{ to }}_from
    summary: The numbers that one packet of a block stands for, each rounded once to nearest.
    signature: R (e8m0 scale, const T *elements)
    types: [e4m3x4, e5m2x4, e4m3fnuzx4, e5m2fnuzx4, e2m3x4, e3m2x4, e2m1x4]
    to: [f32x4, f16x8, bf16x8]
    model: blocks/models.c:dequantize
    arguments: {elements: {count: "{{ R.lanes // 4 }}"}}
    lanewise: false
    flag_proof: true
    operation: dequantize_packet
    implementations:
      - body: |
          gm_f32x4 wide[{{ R.lanes // 4 }}];
          for (int i = 0; i < {{ R.lanes // 4 }}; i++) {
            wide[i] = gm_impl_scaled_f32x4(gm_impl_values_{{ type }}(elements[i]), 0, gm_f32_from_e8m0(scale));
          }
          return gm_impl_joined_{{ to }}(wide);

  - name: nvfp4_tensor_scale
    summary: The scale of a tensor with this largest size, or 1 where that would be 0.
    signature: T (T largest)
    types: [f32]
    reference: if(rounded(abs(largest) / 2688) == 0, 1, abs(largest) / 2688)
    flag_proof: true
    implementations:
      - body: |
          T scale = gm_div_f32(gm_abs_f32(largest), 2688);
          return gm_bits_from_f32(scale) ? scale : 1;

  - name: quantize_nvfp4_from
    summary: A block of 16 numbers as NVFP4, and its scale.
    signature: e4m3 (const T *from, float tensor_scale, e2m1x2 *elements)
    types: [f32, f16, bf16]
    model: blocks/models.c:quantize_nvfp4
    arguments: {from: {count: 16}, elements: {count: 8}}
    flag_proof: true
    operation: quantize_nvfp4
    implementations:
      - body: |
          gm_u32 largest = 0;
          for (int i = 0; i < 16; i++) largest = gm_max_u32(largest, gm_impl_largest_{{ type }}(from[i]));
          gm_e4m3 scale = gm_impl_nvfp4_scale(largest, tensor_scale);
          float factor = gm_impl_nvfp4_factor(scale, tensor_scale);
          gm_e2m1 each[16];
          for (int i = 0; i < 16; i++) {
            float x = gm_mul_f32(gm_impl_single_{{ type }}(from[i]), factor);
            each[i] = gm_e2m1_from_f32_sat(largest < GM_IMPL_NO_SIZE ? x : 0);
          }
          for (int i = 0; i < 16; i += 2) elements[i / 2] = gm_make_e2m1x2(each[i], each[i + 1]);
          return scale;

  - name: warp_quantize_nvfp4_from
    summary: This thread's element of an NVFP4 block that 16 threads share, and the scale.
    signature: e4m3 (lanemask mask, T x, float tensor_scale, e2m1 *element)
    types: [f32, f16, bf16]
    model: blocks/models.c:warp_quantize_nvfp4
    arguments: {tensor_scale: {uniform: true}}
    requires: cuda or hip
    flag_proof: true
    operation: warp_quantize_nvfp4
    implementations:
      - body: |
          gm_u32 largest = gm_impl_shared_size_u32(mask, gm_impl_largest_{{ type }}(x), 16);
          gm_e4m3 scale = gm_impl_nvfp4_scale(largest, tensor_scale);
          float scaled = gm_mul_f32(gm_impl_single_{{ type }}(x), gm_impl_nvfp4_factor(scale, tensor_scale));
          *element = gm_e2m1_from_f32_sat(largest < GM_IMPL_NO_SIZE ? scaled : 0);
          return scale;

  - name: warp_quantize_nvfp4_from
    summary: This thread's packet of an NVFP4 block that 4 or 2 threads share, and the scale.
    signature: e4m3 (lanemask mask, T v, float tensor_scale, e2m1x4 *elements)
    types: [f32x4, f16x8, bf16x8]
    model: blocks/models.c:warp_quantize_nvfp4
    arguments:
      tensor_scale: {uniform: true}
      elements: {count: "{{ T.lanes // 4 }}"}
    lanewise: false
    requires: cuda or hip
    flag_proof: true
    operation: warp_quantize_nvfp4
    implementations:
      - body: |
          gm_u32 largest = gm_impl_shared_size_u32(mask, gm_impl_largest_{{ type }}(v), {{ 16 // T.lanes }});
          gm_e4m3 scale = gm_impl_nvfp4_scale(largest, tensor_scale);
          float factor = gm_impl_nvfp4_factor(scale, tensor_scale);
          for (int i = 0; i < {{ T.lanes // 4 }}; i++) {
            gm_u32 own = gm_impl_finite_e2m1x4(gm_impl_scaled_{{ type }}(v, i, factor)).bits;
            elements[i].bits = (gm_u16)(largest < GM_IMPL_NO_SIZE ? own : 0);
          }
          return scale;

  - name: quantize_nvfp4_from
    summary: A block of 16 numbers as NVFP4, rounded up or down at random, and its scale.
    signature: e4m3 (const T *from, float tensor_scale, const u32 *random, e2m1x2 *elements)
    types: [f32, f16, bf16]
    rounding: [rs]
    model: blocks/models.c:quantize_nvfp4_rs
    arguments: {from: {count: 16}, random: {count: 16}, elements: {count: 8}}
    flag_proof: true
    operation: quantize_nvfp4
    notes: |
      Each element is rounded as by [`gm_e2m1_from_f32_sat_rs`](small.md), with its own word of `random`.
      The scale is rounded to nearest.
    implementations:
      - body: |
          gm_u32 largest = 0;
          for (int i = 0; i < 16; i++) largest = gm_max_u32(largest, gm_impl_largest_{{ type }}(from[i]));
          gm_e4m3 scale = gm_impl_nvfp4_scale(largest, tensor_scale);
          float factor = gm_impl_nvfp4_factor(scale, tensor_scale);
          gm_e2m1 each[16];
          for (int i = 0; i < 16; i++) {
            float x = gm_mul_f32(gm_impl_single_{{ type }}(from[i]), factor);
            each[i] = gm_e2m1_from_f32_sat_rs(largest < GM_IMPL_NO_SIZE ? x : 0, random[i]);
          }
          for (int i = 0; i < 16; i += 2) elements[i / 2] = gm_make_e2m1x2(each[i], each[i + 1]);
          return scale;

  - name: warp_quantize_nvfp4_from
    summary: This thread's element of an NVFP4 block that 16 threads share, rounded up or down at random, and the scale.
    signature: e4m3 (lanemask mask, T x, float tensor_scale, u32 random, e2m1 *element)
    types: [f32, f16, bf16]
    rounding: [rs]
    model: blocks/models.c:warp_quantize_nvfp4_rs
    arguments: {tensor_scale: {uniform: true}}
    requires: cuda or hip
    flag_proof: true
    operation: warp_quantize_nvfp4
    implementations:
      - body: |
          gm_u32 largest = gm_impl_shared_size_u32(mask, gm_impl_largest_{{ type }}(x), 16);
          gm_e4m3 scale = gm_impl_nvfp4_scale(largest, tensor_scale);
          float scaled = gm_mul_f32(gm_impl_single_{{ type }}(x), gm_impl_nvfp4_factor(scale, tensor_scale));
          *element = gm_e2m1_from_f32_sat_rs(largest < GM_IMPL_NO_SIZE ? scaled : 0, random);
          return scale;

  - name: warp_quantize_nvfp4_from
    summary: This thread's packet of an NVFP4 block that 4 or 2 threads share, rounded up or down at random, and the scale.
    signature: e4m3 (lanemask mask, T v, float tensor_scale, const u32 *random, e2m1x4 *elements)
    types: [f32x4, f16x8, bf16x8]
    rounding: [rs]
    model: blocks/models.c:warp_quantize_nvfp4_rs
    arguments:
      tensor_scale: {uniform: true}
      random: {count: "{{ T.lanes }}"}
      elements: {count: "{{ T.lanes // 4 }}"}
    lanewise: false
    requires: cuda or hip
    flag_proof: true
    operation: warp_quantize_nvfp4
    implementations:
      - body: |
          gm_u32 largest = gm_impl_shared_size_u32(mask, gm_impl_largest_{{ type }}(v), {{ 16 // T.lanes }});
          gm_e4m3 scale = gm_impl_nvfp4_scale(largest, tensor_scale);
          float factor = gm_impl_nvfp4_factor(scale, tensor_scale);
          for (int i = 0; i < {{ T.lanes // 4 }}; i++) {
            gm_f32x4 x = gm_impl_scaled_{{ type }}(v, i, factor);
            gm_u32 own = 0;
            for (int k = 0; k < 4; k++) own |= (gm_u32)gm_e2m1_from_f32_sat_rs(x.part[k], random[4 * i + k]).bits << 4 * k;
            elements[i].bits = (gm_u16)(largest < GM_IMPL_NO_SIZE ? own : 0);
          }
          return scale;

  - name: dequantize_{{ type }}_from_nvfp4
    summary: The 16 numbers that an NVFP4 block stands for, rounded to f32 and then to their type.
    signature: void (e4m3 scale, float tensor_scale, const e2m1x2 *elements, T *to)
    types: [f32, f16, bf16]
    model: blocks/models.c:dequantize_nvfp4
    arguments: {elements: {count: 8}, to: {count: 16}}
    flag_proof: true
    operation: dequantize_nvfp4
    implementations:
      - types: [f32]
        body: |
          for (int i = 0; i < 16; i++) {
            float exact = gm_mul_f32(gm_f32_from_e2m1(gm_lane_e2m1x2(elements[i / 2], i)), gm_f32_from_e4m3(scale));
            to[i] = gm_mul_f32(exact, tensor_scale);
          }
      - body: |
          float wide[16];
          gm_dequantize_f32_from_nvfp4(scale, tensor_scale, elements, wide);
          for (int i = 0; i < 16; i++) to[i] = gm_{{ type }}_from_f32(wide[i]);

  - name: dequantize_{{ type }}_from_nvfp4
    summary: The same for one packet of the block.
    signature: T (e4m3 scale, float tensor_scale, const e2m1x4 *elements)
    types: [f32x4, f16x8, bf16x8]
    model: blocks/models.c:dequantize_nvfp4
    arguments: {elements: {count: "{{ T.lanes // 4 }}"}}
    lanewise: false
    flag_proof: true
    operation: dequantize_nvfp4_packet
    implementations:
      - body: |
          gm_f32x4 wide[{{ T.lanes // 4 }}];
          for (int i = 0; i < {{ T.lanes // 4 }}; i++) {
            gm_f32x4 exact = gm_impl_scaled_f32x4(gm_impl_values_e2m1x4(elements[i]), 0, gm_f32_from_e4m3(scale));
            wide[i] = gm_impl_scaled_f32x4(exact, 0, tensor_scale);
          }
          return gm_impl_joined_{{ type }}(wide);

  - name: impl_single
    summary: x as an f32.
    signature: float (T x)
    types: [f32, f16, bf16]
    internal: true
    implementations:
      - {types: [f32], body: return x;}
      - body: return gm_f32_from_{{ type }}(x);

  - name: impl_largest
    summary: The largest size in v, as the bits of an f32. That of a NaN is above an infinity's.
    signature: u32 (T v)
    types: [f32, f16, bf16, f32x4, f16x8, bf16x8]
    lanewise: false
    internal: true
    implementations:
      - types: [f32, f16, bf16]
        body: return gm_bits_from_f32(gm_impl_single_{{ type }}(v)) & 0x7FFFFFFFu;
      - types: [f32x4]
        body: |
          gm_u32 largest = 0;
          for (int i = 0; i < 4; i++) largest = gm_max_u32(largest, gm_impl_largest_f32(v.part[i]));
          return largest;
      - body: |
          gm_u32 pair = gm_bits_from_{{ T.part }}(v.part[0]) & 0x7FFF7FFFu;
          for (int i = 1; i < 4; i++) pair = gm_max_u16x2(pair, gm_bits_from_{{ T.part }}(v.part[i]) & 0x7FFF7FFFu);
          return gm_impl_largest_{{ T.element }}(gm_{{ T.element }}_from_bits((gm_u16)gm_max_u32(pair & 0xFFFF, pair >> 16)));

  - name: impl_shared_size
    summary: The largest of the sizes of so many neighbouring threads.
    signature: T (lanemask mask, T size, int threads)
    types: [u32]
    requires: cuda or hip
    internal: true
    implementations:
      - body: |
          #if GM_HAS_WARP_REDUCE
          if (threads == 32) return gm_warp_max_u32(mask, size);
          #endif
          for (int gap = 1; gap < threads; gap *= 2) size = gm_max_u32(size, gm_shfl_xor_u32(mask, size, gap, 32));
          return size;

  - name: impl_scaled
    summary: The lanes from 4 * i on, each times the factor.
    signature: f32x4 (T v, int i, float factor)
    types: [f32x4, f16x8, bf16x8]
    lanewise: false
    internal: true
    implementations:
      - types: [f32x4]
        body: |
          (void)i;
          for (int k = 0; k < 4; k++) v.part[k] = gm_mul_f32(v.part[k], factor);
          return v;
      - body: |
          gm_float2 lo = gm_float2_from_{{ T.part }}(v.part[2 * i]), hi = gm_float2_from_{{ T.part }}(v.part[2 * i + 1]);
          return gm_impl_scaled_f32x4(gm_make_f32x4(lo.x, lo.y, hi.x, hi.y), 0, factor);

  - name: impl_joined
    summary: A packet of these numbers, rounded to nearest.
    signature: T (const f32x4 *wide)
    types: [f32x4, f16x8, bf16x8]
    lanewise: false
    internal: true
    implementations:
      - {types: [f32x4], body: return *wide;}
      - body: |
          T v;
          for (int i = 0; i < 4; i++) {
            gm_float2 pair = {wide[i / 2].part[i % 2 * 2], wide[i / 2].part[i % 2 * 2 + 1]};
            v.part[i] = gm_{{ T.part }}_from_float2(pair);
          }
          return v;

  - name: impl_finite
    summary: Four numbers that are no NaN, clamped and rounded to nearest.
    signature: T (f32x4 v)
    types: [e4m3x4, e5m2x4, e4m3fnuzx4, e5m2fnuzx4, e2m3x4, e3m2x4, e2m1x4]
    internal: true
    implementations:
      - {when: fp8_convert or amd_fp8, types: [e4m3x4, e5m2x4], body: "return gm_{{ type }}_from_f32x4_sat(v);"}
      - {when: amd_fnuz, types: [e4m3fnuzx4, e5m2fnuzx4], body: "return gm_{{ type }}_from_f32x4_sat(v);"}
      - {when: small_convert, types: [e2m1x4, e2m3x4, e3m2x4], body: "return gm_{{ type }}_from_f32x4_sat(v);"}
      - {when: amd_small_convert, types: [e2m1x4], body: "return gm_e2m1x4_from_f32x4_sat(v);"}
      - types: [e2m1x4]
        body: |
          gm_u32 word = 0;
          for (int i = 3; i >= 0; i--) word = gm_impl_push_e2m1(word, v.part[i]);
          T codes = {(gm_u16)word};
          return codes;
      - body: |
          T codes = {gm_impl_small_codes(v, {{ T.scalar.bits }}, {{ T.scalar.precision }}, 2.0f / (1 << {{ T.scalar.bias }}), {{ T.scalar.max_finite }}, {{ (T.scalar.specials != "fnuz") | int }})};
          return codes;

  - name: impl_values
    summary: Four small floats as f32.
    signature: f32x4 (T codes)
    types: [e4m3x4, e5m2x4, e4m3fnuzx4, e5m2fnuzx4, e2m3x4, e3m2x4, e2m1x4]
    internal: true
    implementations:
      - {types: [e4m3x4, e5m2x4], body: "return gm_f32x4_from_{{ type }}(codes);"}
      - {when: amd_fnuz, types: [e4m3fnuzx4, e5m2fnuzx4], body: "return gm_f32x4_from_{{ type }}(codes);"}
      - {when: small_convert, types: [e2m1x4, e2m3x4, e3m2x4], body: "return gm_f32x4_from_{{ type }}(codes);"}
      - {when: amd_small_convert, types: [e2m1x4], body: "return gm_f32x4_from_e2m1x4(codes);"}
      - types: [e4m3fnuzx4, e5m2fnuzx4]
        body: |
          gm_f32x4 v;
          for (int i = 0; i < 4; i++) {
            v.part[i] = gm_impl_small_value(codes.bits, 8 * i + 7, 8, {{ T.scalar.precision }}, {{ T.scalar.bias }});
            if (gm_bits_from_f32(v.part[i]) == 0x80000000u) v.part[i] = gm_nan_f32();
          }
          return v;
      - body: |
          gm_f32x4 v;
          for (int i = 0; i < 4; i++) {
            v.part[i] = gm_impl_small_value(codes.bits, {{ T.lane_bits }} * i + {{ T.scalar.bits - 1 }}, {{ T.scalar.bits }}, {{ T.scalar.precision }}, {{ T.scalar.bias }});
          }
          return v;
