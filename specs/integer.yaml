format: 1
family: integer
summary: Bit counts, high products, averages, permutations and quick division of integers.
description: |
  Every function is defined for every argument. Where a result does not fit, it wraps.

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
      - {native: true, body: "return x < 0 ? (T)(0 - (gm_{{ T.raw }})x) : x;"}

  - name: min
    summary: The smaller of x and y.
    signature: T (T x, T y)
    types: [i32, u32, i64, u64]
    reference: min(x, y)
    flag_proof: true
    twin: min
    implementations:
      - {native: true, body: "return x < y ? x : y;"}

  - name: max
    summary: The larger of x and y.
    signature: T (T x, T y)
    types: [i32, u32, i64, u64]
    reference: max(x, y)
    flag_proof: true
    twin: max
    implementations:
      - {native: true, body: "return x > y ? x : y;"}

  - name: clz
    summary: The number of zero bits above the highest set one, which for 0 is the width.
    signature: int (T x)
    types: [i32, u32, i64, u64]
    model: integer/models.c:leading_zeros
    flag_proof: true
    twin: {i32: __clz, u32: __clz, i64: __clzll, u64: __clzll}
    implementations:
      - {types: [i32, i64], native: true, body: "return gm_clz_{{ T.raw }}((gm_{{ T.raw }})x);"}
      - {when: cuda, types: [u32], native: true, body: "return __clz((int)x);"}
      - {when: cuda, types: [u64], native: true, body: "return __clzll((long long)x);"}
      - {when: not msvc, types: [u32], native: true, body: "return x ? __builtin_clz(x) : 32;"}
      - {when: not msvc, types: [u64], native: true, body: "return x ? __builtin_clzll(x) : 64;"}
      - body: |
          int count = {{ T.bits }};
          for (; x; x >>= 1) count--;
          return count;

  - name: ctz
    summary: The number of zero bits below the lowest set one, which for 0 is the width.
    signature: int (T x)
    types: [i32, u32, i64, u64]
    model: integer/models.c:trailing_zeros
    flag_proof: true
    implementations:
      - {types: [i32, i64], native: true, body: "return gm_ctz_{{ T.raw }}((gm_{{ T.raw }})x);"}
      - {when: cuda, native: true, body: "return gm_clz_{{ type }}(gm_brev_{{ type }}(x));"}
      - {when: not msvc, types: [u32], native: true, body: "return x ? __builtin_ctz(x) : 32;"}
      - {when: not msvc, types: [u64], native: true, body: "return x ? __builtin_ctzll(x) : 64;"}
      - body: return gm_popcount_{{ type }}(~x & (x - 1));

  - name: ffs
    summary: The place of the lowest set bit, counted from 1, or 0 if there is none.
    signature: int (T x)
    types: [i32, u32, i64, u64]
    model: integer/models.c:first_set
    flag_proof: true
    twin: {i32: __ffs, u32: __ffs, i64: __ffsll, u64: __ffsll}
    implementations:
      - {types: [i32, i64], native: true, body: "return gm_ffs_{{ T.raw }}((gm_{{ T.raw }})x);"}
      - {when: cuda, types: [u32], native: true, body: "return __ffs((int)x);"}
      - {when: cuda, types: [u64], native: true, body: "return __ffsll((long long)x);"}
      - {native: true, body: "return x ? gm_ctz_{{ type }}(x) + 1 : 0;"}

  - name: popcount
    summary: The number of set bits.
    signature: int (T x)
    types: [i32, u32, i64, u64]
    model: integer/models.c:ones
    flag_proof: true
    twin: {i32: __popc, u32: __popc, i64: __popcll, u64: __popcll}
    implementations:
      - {types: [i32, i64], native: true, body: "return gm_popcount_{{ T.raw }}((gm_{{ T.raw }})x);"}
      - {when: cuda, types: [u32], native: true, body: "return __popc(x);"}
      - {when: cuda, types: [u64], native: true, body: "return __popcll(x);"}
      - {when: not msvc, types: [u32], native: true, body: "return __builtin_popcount(x);"}
      - {when: not msvc, types: [u64], native: true, body: "return __builtin_popcountll(x);"}
      - body: |
          int count = 0;
          for (; x; x &= x - 1) count++;
          return count;

  - name: brev
    summary: The bits of x in reverse order.
    signature: T (T x)
    types: [i32, u32, i64, u64]
    model: integer/models.c:reversed
    flag_proof: true
    twin: {i32: __brev, u32: __brev, i64: __brevll, u64: __brevll}
    implementations:
      - {types: [i32, i64], native: true, body: "return (T)gm_brev_{{ T.raw }}((gm_{{ T.raw }})x);"}
      - {when: cuda, types: [u32], native: true, body: "return __brev(x);"}
      - {when: cuda, types: [u64], native: true, body: "return __brevll(x);"}
      - {when: hip or clang, native: true, body: "return __builtin_bitreverse{{ T.bits }}(x);"}
      - body: |
          T lower = ~(T)0;
          for (int half = {{ T.bits // 2 }}; half; half /= 2) {
            lower ^= lower << half;
            x = (x >> half & lower) | (x & lower) << half;
          }
          return x;

  - name: mulhi
    summary: The upper half of the whole product.
    signature: T (T x, T y)
    types: [i32, u32, i64, u64]
    model: integer/models.c:high_product
    flag_proof: true
    twin: {i32: __mulhi, u32: __umulhi, i64: __mul64hi, u64: __umul64hi}
    implementations:
      - when: cuda
        native: true
        body: |
          asm("mul.hi.{{ T.ptx }} %0, %0, %1;" : "+{{ T.reg }}"(x) : "{{ T.reg }}"(y));
          return x;
      - {types: [i32], native: true, body: "return (T)((gm_i64)x * y >> 32);"}
      - {types: [u32], native: true, body: "return (T)((gm_u64)x * y >> 32);"}
      - {types: [u64], body: "return gm_soft_product(x, y).hi;"}
      - body: |
          gm_u64 excess = (x < 0 ? (gm_u64)y : 0) + (y < 0 ? (gm_u64)x : 0);
          return (T)(gm_mulhi_u64((gm_u64)x, (gm_u64)y) - excess);

  - name: mul24
    summary: The product of the low 24 bits of x and of y, which have a sign in a signed type.
    signature: T (T x, T y)
    types: [i32, u32, i64, u64]
    model: integer/models.c:product_of_24
    flag_proof: true
    twin: {i32: __mul24, u32: __umul24}
    implementations:
      - {when: cuda, types: [i32], native: true, body: "return __mul24(x, y);"}
      - {when: cuda, types: [u32], native: true, body: "return __umul24(x, y);"}
      - {types: [u32, u64], body: "return (x & 0xFFFFFF) * (y & 0xFFFFFF);"}
      - body: |
          gm_i64 first = ((x & 0xFFFFFF) ^ 0x800000) - 0x800000;
          return (T)(first * (((y & 0xFFFFFF) ^ 0x800000) - 0x800000));

  - name: havg
    summary: (x + y) / 2 rounded down, without overflow.
    signature: T (T x, T y)
    types: [i32, u32, i64, u64]
    model: integer/models.c:mean_down
    flag_proof: true
    twin: {i32: __hadd, u32: __uhadd}
    implementations:
      - body: return (x & y) + ((x ^ y) >> 1);

  - name: rhavg
    summary: (x + y) / 2 rounded up, without overflow.
    signature: T (T x, T y)
    types: [i32, u32, i64, u64]
    model: integer/models.c:mean_up
    flag_proof: true
    twin: {i32: __rhadd, u32: __urhadd}
    implementations:
      - body: return (x | y) - ((x ^ y) >> 1);

  - name: sad
    summary: The distance between x and y, plus sum.
    signature: T.raw (T x, T y, T.raw sum)
    types: [i32, u32, i64, u64]
    model: integer/models.c:add_distance
    flag_proof: true
    twin: {i32: __sad, u32: __usad}
    implementations:
      - {when: cuda, types: [i32], native: true, body: "return __sad(x, y, sum);"}
      - {when: cuda, types: [u32], native: true, body: "return __usad(x, y, sum);"}
      - body: |
          return (gm_{{ T.raw }})gm_max_{{ type }}(x, y) - (gm_{{ T.raw }})gm_min_{{ type }}(x, y) + sum;

  - name: byte_perm
    summary: Bytes picked from lo and hi, each by four bits of the selector.
    signature: T (T lo, T hi, u32 selector)
    types: [u32, u64]
    model: integer/models.c:permute_bytes
    flag_proof: true
    twin: {u32: __byte_perm}
    notes: |
      The bytes of `lo` are numbered from 0, and those of `hi` follow. Byte `i` of the result is the
      one that bits `4 i` to `4 i + 3` of the selector name, modulo the number of bytes.
    implementations:
      - {when: cuda, types: [u32], native: true, body: "return __byte_perm(lo, hi, selector);"}
      - when: amd_bytes
        types: [u32]
        native: true
        body: |
          gm_u32 pairs = (selector & 0x77) | (selector & 0x7700) << 8; /* it wants a byte for each */
          return __builtin_amdgcn_perm(hi, lo, (pairs | pairs << 4) & 0x07070707);
      - body: |
          T result = 0;
          for (int i = 0; i < {{ T.bits // 8 }}; i++, selector >>= 4) {
            result |= ((selector & {{ T.bits // 8 }} ? hi : lo) >> 8 * (selector & {{ T.bits // 8 - 1 }}) & 0xFF) << 8 * i;
          }
          return result;

  - name: funnel_shift_left
    summary: The upper half of hi and lo, joined and shifted left by count modulo the width.
    signature: T (T lo, T hi, u32 count)
    types: [u32, u64]
    model: integer/models.c:shift_left
    arguments: {count: {values: [0..130, 2147483648, 4294967295]}}
    flag_proof: true
    twin: {u32: __funnelshift_l}
    implementations:
      - {when: cuda, types: [u32], native: true, body: "return __funnelshift_l(lo, hi, count);"}
      - body: return hi << (count & {{ T.bits - 1 }}) | lo >> 1 >> (~count & {{ T.bits - 1 }});

  - name: funnel_shift_right
    summary: The lower half of hi and lo, joined and shifted right by count modulo the width.
    signature: T (T lo, T hi, u32 count)
    types: [u32, u64]
    model: integer/models.c:shift_right
    arguments: {count: {values: [0..130, 2147483648, 4294967295]}}
    flag_proof: true
    twin: {u32: __funnelshift_r}
    implementations:
      - {when: cuda, types: [u32], native: true, body: "return __funnelshift_r(lo, hi, count);"}
      - when: hip
        types: [u32]
        native: true
        body: return __builtin_amdgcn_alignbit(hi, lo, count);
      - body: return lo >> (count & {{ T.bits - 1 }}) | hi << 1 << (~count & {{ T.bits - 1 }});

  - name: funnel_shift_left
    summary: The left funnel shift by count, or by the width if that is less.
    signature: T (T lo, T hi, u32 count)
    types: [u32, u64]
    variant: clamp
    model: integer/models.c:shift_left_clamped
    arguments: {count: {values: [0..130, 2147483648, 4294967295]}}
    flag_proof: true
    twin: {u32: __funnelshift_lc}
    implementations:
      - {when: cuda, types: [u32], native: true, body: "return __funnelshift_lc(lo, hi, count);"}
      - body: |
          return count < {{ T.bits }} ? gm_funnel_shift_left_{{ type }}(lo, hi, count) : lo;

  - name: funnel_shift_right
    summary: The right funnel shift by count, or by the width if that is less.
    signature: T (T lo, T hi, u32 count)
    types: [u32, u64]
    variant: clamp
    model: integer/models.c:shift_right_clamped
    arguments: {count: {values: [0..130, 2147483648, 4294967295]}}
    flag_proof: true
    twin: {u32: __funnelshift_rc}
    implementations:
      - {when: cuda, types: [u32], native: true, body: "return __funnelshift_rc(lo, hi, count);"}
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
    signature: T (T x, T base, int n)
    types: [u32]
    model: integer/models.c:nth_set
    arguments: {base: {values: 0..31}, n: {values: [-33..33, -2..2]}}
    flag_proof: true
    twin: __fns
    notes: A negative `n` counts downward. With 0 it is `base`, if that bit is set.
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

  - name: floor_div
    summary: x / y rounded down. This is Python's x // y, and as in NumPy 0 for a zero y.
    signature: T (T x, T y)
    types: [i32, u32, i64, u64]
    reference: floor(x / y)
    special: {y == 0: 0, y == -1 and x == result_min: x}
    flag_proof: true
    implementations:
      - {types: [u32, u64], body: "return y ? x / y : 0;"}
      - body: |
          if (y == 0 || y == -1) return (T)((gm_{{ T.raw }})x * (gm_{{ T.raw }})y);
          return x / y - (x % y && (x < 0) != (y < 0));

  - name: floor_mod
    summary: The remainder with the sign of y. This is Python's x % y, and as in NumPy 0 for a zero y.
    signature: T (T x, T y)
    types: [i32, u32, i64, u64]
    reference: x - y * floor(x / y)
    special: {y == 0: 0}
    flag_proof: true
    implementations:
      - {types: [u32, u64], body: "return y ? x % y : 0;"}
      - body: |
          T rest = y == 0 || y == -1 ? 0 : x % y;
          return rest && (rest < 0) != (y < 0) ? rest + y : rest;
