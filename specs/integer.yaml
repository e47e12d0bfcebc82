format: 1
family: integer
summary: Bit counts, high products, averages, permutations and quick division of integers.
description: |
  Every function is defined for every argument. Where a result does not fit, it wraps.

shared:
  - &words {types: [i32, u32, i64, u64], flag_proof: true}
  - &count {<<: *words, signature: int (T x)}
  - &binary {<<: *words, signature: "T (T x, T y)"}
  - &as_unsigned
    types: [i32, i64]
    native: true
    body: return {{ "(T)" if name == "brev" }}gm_{{ name }}_{{ T.raw }}((gm_{{ T.raw }})x);
  - &funnel
    types: [u32, u64]
    flag_proof: true
    signature: T (T lo, T hi, u32 count)
    arguments: {count: {values: [0..130, 2147483648, 4294967295]}}
  - &funnel_instruction
    when: cuda
    types: [u32]
    native: true

functions:
  - name: abs
    summary: The size of x. That of the most negative number wraps to itself.
    signature: T (T x)
    types: [i32, i64]
    model: integer/models.c:absolute
    flag_proof: true
    twin: {i32: abs, i64: llabs}
    implementations:
      - when: cuda
        native: true
        body: |
          asm("abs.{{ T.ptx }} %0, %0;" : "+{{ T.reg }}"(x));
          return x;
      - native: true
        body: |
          return x < 0 ? (T)(0 - (gm_{{ T.raw }})x) : x;

  - <<: *binary
    name: min
    summary: The smaller of x and y.
    reference: min(x, y)
    twin: min
    implementations:
      - {native: true, body: "return x < y ? x : y;"}

  - <<: *binary
    name: max
    summary: The larger of x and y.
    reference: max(x, y)
    twin: max
    implementations:
      - {native: true, body: "return x > y ? x : y;"}

  - <<: *count
    name: clz
    summary: The number of zero bits above the highest set one, which for 0 is the width.
    model: integer/models.c:leading_zeros
    twin: &count_twin |-
      __{{ name.replace("popcount", "popc") }}{{ "ll" if T.bits == 64 }}
    implementations:
      - *as_unsigned
      - when: cuda
        native: true
        body: return {{ "__clz((int)x)" if T.bits == 32 else "__clzll((long long)x)" }};
      - when: not msvc
        native: true
        body: |
          return x ? __builtin_clz{{ "ll" if T.bits == 64 }}(x) : {{ T.bits }};
      - body: |
          int count = {{ T.bits }};
          for (; x; x >>= 1) count--;
          return count;

  - <<: *count
    name: ctz
    summary: The number of zero bits below the lowest set one, which for 0 is the width.
    model: integer/models.c:trailing_zeros
    implementations:
      - *as_unsigned
      - when: cuda
        native: true
        body: return gm_clz_{{ type }}(gm_brev_{{ type }}(x));
      - when: not msvc
        native: true
        body: |
          return x ? __builtin_ctz{{ "ll" if T.bits == 64 }}(x) : {{ T.bits }};
      - body: return gm_popcount_{{ type }}(~x & (x - 1));

  - <<: *count
    name: ffs
    summary: The place of the lowest set bit, counted from 1, or 0 if there is none.
    model: integer/models.c:first_set
    twin: *count_twin
    implementations:
      - *as_unsigned
      - when: cuda
        native: true
        body: return {{ "__ffs((int)x)" if T.bits == 32 else "__ffsll((long long)x)" }};
      - native: true
        body: |
          return x ? gm_ctz_{{ type }}(x) + 1 : 0;

  - <<: *count
    name: popcount
    summary: The number of set bits.
    model: integer/models.c:ones
    twin: *count_twin
    implementations:
      - *as_unsigned
      - when: cuda
        native: true
        body: return __popc{{ "ll" if T.bits == 64 }}(x);
      - when: not msvc
        native: true
        body: return __builtin_popcount{{ "ll" if T.bits == 64 }}(x);
      - body: |
          int count = 0;
          for (; x; x &= x - 1) count++;
          return count;

  - <<: *words
    name: brev
    summary: The bits of x in reverse order.
    signature: T (T x)
    model: integer/models.c:reversed
    twin: *count_twin
    implementations:
      - *as_unsigned
      - when: cuda
        native: true
        body: return __brev{{ "ll" if T.bits == 64 }}(x);
      - when: hip or clang
        native: true
        body: return __builtin_bitreverse{{ T.bits }}(x);
      - body: |
          T lower = ~(T)0;
          for (int half = {{ T.bits // 2 }}; half; half /= 2) {
            lower ^= lower << half;
            x = (x >> half & lower) | (x & lower) << half;
          }
          return x;

  - <<: *binary
    name: mulhi
    summary: The upper half of the whole product.
    model: integer/models.c:high_product
    twin: {i32: __mulhi, u32: __umulhi, i64: __mul64hi, u64: __umul64hi}
    implementations:
      - when: cuda
        native: true
        body: |
          asm("mul.hi.{{ T.ptx }} %0, %0, %1;" : "+{{ T.reg }}"(x) : "{{ T.reg }}"(y));
          return x;
      - types: [i32, u32]
        native: true
        body: return (T)((gm_{{ type[0] }}64)x * y >> 32);
      - types: [u64]
        body: return gm_soft_product(x, y).hi;
      - body: |
          gm_u64 excess = (x < 0 ? (gm_u64)y : 0) + (y < 0 ? (gm_u64)x : 0);
          return (T)(gm_mulhi_u64((gm_u64)x, (gm_u64)y) - excess);

  - <<: *binary
    name: mul24
    summary: The product of the low 24 bits of x and of y, which have a sign in a signed type.
    model: integer/models.c:product_of_24
    twin: {i32: __mul24, u32: __umul24}
    implementations:
      - when: cuda
        types: [i32, u32]
        native: true
        body: return __{{ "u" if type == "u32" }}mul24(x, y);
      - types: [u32, u64]
        body: return (x & 0xFFFFFF) * (y & 0xFFFFFF);
      - body: |
          gm_i64 first = ((x & 0xFFFFFF) ^ 0x800000) - 0x800000;
          return (T)(first * (((y & 0xFFFFFF) ^ 0x800000) - 0x800000));

  - <<: *binary
    name: havg
    summary: (x + y) / 2 rounded down, without overflow.
    model: integer/models.c:mean_down
    twin: {i32: __hadd, u32: __uhadd}
    implementations:
      - body: return (x & y) + ((x ^ y) >> 1);

  - <<: *binary
    name: rhavg
    summary: (x + y) / 2 rounded up, without overflow.
    model: integer/models.c:mean_up
    twin: {i32: __rhadd, u32: __urhadd}
    implementations:
      - body: return (x | y) - ((x ^ y) >> 1);

  - <<: *words
    name: sad
    summary: The distance between x and y, plus sum.
    signature: T.raw (T x, T y, T.raw sum)
    model: integer/models.c:add_distance
    twin: {i32: __sad, u32: __usad}
    implementations:
      - when: cuda
        types: [i32, u32]
        native: true
        body: return __{{ "u" if type == "u32" }}sad(x, y, sum);
      - body: return (gm_{{ T.raw }})gm_max_{{ type }}(x, y) - (gm_{{ T.raw }})gm_min_{{ type }}(x, y) + sum;

  - name: byte_perm
    summary: Bytes picked from lo and hi, each by four bits of the selector.
    notes: |
      The bytes of `lo` are numbered from 0, and those of `hi` follow. Byte `i` of the result is the
      one that bits `4 i` to `4 i + 3` of the selector name, modulo the number of bytes.
    signature: T (T lo, T hi, u32 selector)
    types: [u32, u64]
    model: integer/models.c:permute_bytes
    flag_proof: true
    twin: {u32: __byte_perm}
    implementations:
      - when: cuda
        types: [u32]
        native: true
        body: return __byte_perm(lo, hi, selector);
      - when: hip
        types: [u32]
        native: true
        body: |
          gm_u32 pairs = (selector & 0x77) | (selector & 0x7700) << 8; /* it wants a byte for each */
          return __builtin_amdgcn_perm(hi, lo, (pairs | pairs << 4) & 0x07070707);
      - body: |
          {% set bytes = T.bits // 8 %}
          T result = 0;
          for (int i = 0; i < {{ bytes }}; i++, selector >>= 4) {
            result |= ((selector & {{ bytes }} ? hi : lo) >> 8 * (selector & {{ bytes - 1 }}) & 0xFF) << 8 * i;
          }
          return result;

  - <<: *funnel
    name: funnel_shift_left
    summary: The upper half of hi and lo, joined and shifted left by count modulo the width.
    model: integer/models.c:shift_left
    twin: {u32: __funnelshift_l}
    implementations:
      - {<<: *funnel_instruction, body: "return __funnelshift_l(lo, hi, count);"}
      - body: return hi << (count & {{ T.bits - 1 }}) | lo >> 1 >> (~count & {{ T.bits - 1 }});

  - <<: *funnel
    name: funnel_shift_right
    summary: The lower half of hi and lo, joined and shifted right by count modulo the width.
    model: integer/models.c:shift_right
    twin: {u32: __funnelshift_r}
    implementations:
      - {<<: *funnel_instruction, body: "return __funnelshift_r(lo, hi, count);"}
      - {when: hip, types: [u32], native: true, body: "return __builtin_amdgcn_alignbit(hi, lo, count);"}
      - body: return lo >> (count & {{ T.bits - 1 }}) | hi << 1 << (~count & {{ T.bits - 1 }});

  - <<: *funnel
    name: funnel_shift_left
    variant: clamp
    summary: The left funnel shift by count, or by the width if that is less.
    model: integer/models.c:shift_left_clamped
    twin: {u32: __funnelshift_lc}
    implementations:
      - {<<: *funnel_instruction, body: "return __funnelshift_lc(lo, hi, count);"}
      - body: |
          return count < {{ T.bits }} ? gm_funnel_shift_left_{{ type }}(lo, hi, count) : lo;

  - <<: *funnel
    name: funnel_shift_right
    variant: clamp
    summary: The right funnel shift by count, or by the width if that is less.
    model: integer/models.c:shift_right_clamped
    twin: {u32: __funnelshift_rc}
    implementations:
      - {<<: *funnel_instruction, body: "return __funnelshift_rc(lo, hi, count);"}
      - body: |
          return count < {{ T.bits }} ? gm_funnel_shift_right_{{ type }}(lo, hi, count) : hi;

  - name: byteswap
    summary: The bytes of x in reverse order.
    signature: T (T x)
    types: [u16, u32, u64]
    model: integer/models.c:swapped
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
    model: integer/models.c:nth_set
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
