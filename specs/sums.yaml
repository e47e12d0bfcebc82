format: 1
family: sums
summary: Exact sums and dot products, rounded once, which depend on no order, launch shape or device.
description: |
  A result is the exact sum of the terms, rounded once. Products are exact too. Infinities, NaNs and
  the sign of a zero are as in one IEEE addition of all the terms, and an empty sum is +0. Only the
  result can overflow, not a sum on the way to it.

  An accumulator is a plain struct that is empty when all its bytes are zero. `gm_accf32` takes `f32`,
  `f16` and `bf16`, and `gm_accf64` takes `f64`. `gm_dotaccf32` and `gm_dotaccf64` take products.
  Each holds 2^42 terms of the largest size, and more of smaller ones. A sum that outgrows it
  becomes a NaN.

  `<gpumath/reduce.hpp>` sums whole arrays and their rows on a stream.
helpers: [sums/terms.c, sums/words.c, sums/cache.c, sums/atomics.c, sums/teams.c]

functions:
  - name: impl_atomic_or
    summary: Sets bits that other threads may set too.
    signature: void (T *at, T bits)
    types: [i64]
    requires: not msvc
    internal: true
    implementations:
      - when: cuda
        body: (void)atomicOr((unsigned long long *)(void *)at, (unsigned long long)bits);
      - when: hip
        body: |
          __asm__("" : "+v"(bits)); /* LLVM 15 never ends folding some constants into the loop */
          gm_u64 old = gm_impl_peek_u64((const gm_u64 *)at); /* a swap works on fine-grained memory too */
          while ((gm_u64)bits & ~old && !gm_impl_swap_u64((gm_u64 *)at, &old, old | (gm_u64)bits)) continue;
      - body: (void)__atomic_fetch_or(at, bits, __ATOMIC_RELAXED);

  - name: add
    operation: accumulate
    summary: Adds x to an accumulator, exactly.
    signature: void (T *acc, T.element x)
    types: [accf32, accf64]
    model: sums/models.c:own_terms
    arguments: {acc: {updated: true}, x: {terms: true}}
    flag_proof: true
    implementations:
      - body: gm_acc_add(acc->word, GM_ACC_{{ type | upper }}, gm_acc_term_{{ T.element }}(x));

  - like: sums.accumulate
    name: add_accf32
    signature: void (accf32 *acc, T x)
    types: [f16, bf16]
    implementations:
      - body: gm_acc_add(acc->word, GM_ACC_ACCF32, gm_acc_term_{{ type }}(x));

  - name: add
    operation: accumulate_product
    summary: Adds x * y to an accumulator, exactly.
    signature: void (T *acc, T.element x, T.element y)
    types: [dotaccf32, dotaccf64]
    model: sums/models.c:own_terms
    arguments: {acc: {updated: true}, x: {times: y}}
    flag_proof: true
    implementations:
      - body: gm_acc_add(acc->word, GM_ACC_{{ type | upper }}, gm_acc_product_{{ T.element }}(x, y));

  - name: add_dotaccf32
    operation: accumulate_product
    summary: Adds x * y to an accumulator, exactly.
    signature: void (dotaccf32 *acc, T x, T y)
    types: [f16, bf16]
    model: sums/models.c:own_terms
    arguments: {acc: {updated: true}, x: {times: y}}
    flag_proof: true
    implementations:
      - body: gm_acc_add(acc->word, GM_ACC_DOTACCF32, gm_acc_product_{{ type }}(x, y));

  - name: merge
    summary: Adds the terms of one accumulator to another.
    signature: void (T *into, const T *from)
    types: [accf32, accf64, dotaccf32, dotaccf64]
    model: sums/models.c:own_terms
    arguments: {into: {updated: true}}
    flag_proof: true
    implementations:
      - body: gm_acc_merge(into->word, from->word, GM_ACC_{{ type | upper }});

  - name: normalize
    summary: Passes the carries up and keeps the value, so that equal sums have equal bytes.
    signature: void (T *acc)
    types: [accf32, accf64, dotaccf32, dotaccf64]
    model: sums/models.c:own_terms
    arguments: {acc: {updated: true}}
    flag_proof: true
    notes: |
      After this, up to 65,535 accumulators merge by adding their words as 64-bit integers, as
      `MPI_SUM` and `ncclSum` do.
    implementations:
      - body: gm_acc_normalize(acc->word, GM_ACC_{{ type | upper }});

  - name: "{{ to }}_from"
    operation: total
    summary: The sum in an accumulator, rounded once.
    signature: R (const T *acc)
    types: [accf32, accf64, dotaccf32, dotaccf64]
    to: [f16, bf16, f32, f64]
    rounding: [rn, rz, ru, rd]
    model: sums/models.c:own_terms
    implementations:
      - body: |
          return gm_{{ to }}_from_bits((gm_{{ R.raw }})gm_acc_round(acc->word, GM_ACC_{{ type | upper }}, GM_ACC_{{ to | upper }}, {{ M }}));

  - name: atomic_add
    operation: atomic_accumulate
    summary: Adds x to an accumulator in global or shared memory, while other threads do.
    signature: void (T *acc, T.element x)
    types: [accf32, accf64]
    model: sums/models.c:own_terms
    arguments: {acc: {updated: true}, x: {terms: true}}
    requires: not msvc
    flag_proof: true
    notes: |
      An addition is several atomic steps, so read the accumulator only after a barrier or the kernel's
      end. The sum is then the same for every order.
    implementations:
      - body: gm_acc_atomic_add(acc->word, GM_ACC_{{ type | upper }}, gm_acc_term_{{ T.element }}(x));

  - like: sums.atomic_accumulate
    name: atomic_add_accf32
    signature: void (accf32 *acc, T x)
    types: [f16, bf16]
    notes: ~
    implementations:
      - body: gm_acc_atomic_add(acc->word, GM_ACC_ACCF32, gm_acc_term_{{ type }}(x));

  - name: atomic_add
    operation: atomic_accumulate_product
    summary: Adds x * y to an accumulator in global or shared memory, while other threads do.
    signature: void (T *acc, T.element x, T.element y)
    types: [dotaccf32, dotaccf64]
    model: sums/models.c:own_terms
    arguments: {acc: {updated: true}, x: {times: y}}
    requires: not msvc
    flag_proof: true
    implementations:
      - body: gm_acc_atomic_add(acc->word, GM_ACC_{{ type | upper }}, gm_acc_product_{{ T.element }}(x, y));

  - name: atomic_merge
    summary: Adds the terms of a thread's own accumulator to one that other threads add to.
    signature: void (T *into, const T *from)
    types: [accf32, accf64, dotaccf32, dotaccf64]
    model: sums/models.c:own_terms
    arguments: {into: {updated: true}}
    requires: not msvc
    flag_proof: true
    implementations:
      - body: gm_acc_atomic_merge(into->word, from->word, GM_ACC_{{ type | upper }});

  - name: sum
    summary: The sum of n numbers, by one thread or the host.
    signature: T (const T *x, u64 n)
    types: [f16, bf16, f32, f64]
    rounding: [rn, rz, ru, rd]
    model: sums/models.c:first_terms
    arguments: {x: {count: 11, terms: true}, n: {values: [0..11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11]}}
    implementations:
      - when: host
        body: |
          {% set wide = "f64" if type == "f64" else "f32" %}
          gm_{{ T.acc }} acc = { {0} };
          for (gm_u64 i = 0; i < n;) {
            gm_acc_cache cache;
            gm_acc_cache_clear(&cache);
            for (gm_u64 end = gm_min_u64(n, i + GM_ACC_CACHED_TERMS); i < end; i++) {
              {% for v in ["x"] %}
              gm_u64 {{ v }}_bits = gm_bits_from_{{ wide }}({{ "%s[i]" % v if type == wide else "gm_f32_from_%s(%s[i])" % (type, v) }});
              {% endfor %}
              gm_acc_cache_add(acc.word, GM_ACC_{{ T.acc | upper }}, &cache, GM_ACC_{{ wide | upper }}, x_bits);
            }
            gm_acc_cache_flush(acc.word, GM_ACC_{{ T.acc | upper }}, &cache, gm_acc_key_sign(GM_ACC_{{ wide | upper }}, 1), 1);
          }
          return gm_{{ type }}_from_{{ T.acc }}{{ suffix }}(&acc);
      - body: |
          gm_{{ T.acc }} acc = { {0} };
          gm_u64 flags = 0;
          for (gm_u64 i = 0; i < n; i++) {
            flags |= gm_acc_add_pieces(acc.word, GM_ACC_{{ T.acc | upper }}, gm_acc_term_{{ type }}(x[i]));
          }
          acc.word[GM_ACC_{{ T.acc | upper }}.digits] |= (gm_i64)flags;
          return gm_{{ type }}_from_{{ T.acc }}{{ suffix }}(&acc);

  - name: dot
    summary: The sum of n exact products, by one thread or the host.
    signature: T (const T *x, const T *y, u64 n)
    types: [f16, bf16, f32, f64]
    rounding: [rn, rz, ru, rd]
    model: sums/models.c:first_terms
    arguments: {x: {count: 7, times: y}, y: {count: 7}, n: {values: [0..7, 7, 7, 7, 7, 7, 7, 7]}}
    implementations:
      - when: host
        body: |
          {% set wide = "f64" if type == "f64" else "f32" %}
          gm_{{ T.dotacc }} acc = { {0} };
          for (gm_u64 i = 0; i < n;) {
            gm_acc_cache cache;
            gm_acc_cache_clear(&cache);
            for (gm_u64 end = gm_min_u64(n, i + GM_ACC_CACHED_TERMS); i < end; i++) {
              {% for v in ["x", "y"] %}
              gm_u64 {{ v }}_bits = gm_bits_from_{{ wide }}({{ "%s[i]" % v if type == wide else "gm_f32_from_%s(%s[i])" % (type, v) }});
              {% endfor %}
              gm_acc_cache_add_product(acc.word, GM_ACC_{{ T.dotacc | upper }}, &cache, GM_ACC_{{ wide | upper }}, x_bits, y_bits);
            }
            gm_acc_cache_flush(acc.word, GM_ACC_{{ T.dotacc | upper }}, &cache, gm_acc_key_sign(GM_ACC_{{ wide | upper }}, 2), 2);
          }
          return gm_{{ type }}_from_{{ T.dotacc }}{{ suffix }}(&acc);
      - body: |
          gm_{{ T.dotacc }} acc = { {0} };
          gm_u64 flags = 0;
          for (gm_u64 i = 0; i < n; i++) {
            flags |= gm_acc_add_pieces(acc.word, GM_ACC_{{ T.dotacc | upper }}, gm_acc_product_{{ type }}(x[i], y[i]));
          }
          acc.word[GM_ACC_{{ T.dotacc | upper }}.digits] |= (gm_i64)flags;
          return gm_{{ type }}_from_{{ T.dotacc }}{{ suffix }}(&acc);

  - name: warp_sum
    summary: The exact sum of v over the mask, in each of its threads.
    signature: T (lanemask mask, T v)
    types: [f16, bf16, f32, f64]
    rounding: [rn, rz, ru, rd]
    model: sums/models.c:warp_terms
    arguments: {v: {terms: true}}
    requires: cuda or hip
    implementations:
      - body: |
          gm_{{ T.acc }} room;
          gm_acc_term term = gm_acc_term_{{ type }}(v);
          gm_u64 bits = gm_acc_warp_sum(mask, room.word, GM_ACC_{{ T.acc | upper }}, term, GM_ACC_{{ type | upper }}, {{ M }});
          return gm_{{ type }}_from_bits((gm_{{ T.raw }})bits);

  - like: sums.warp_sum
    name: warp_dot
    summary: The exact sum of x * y over the mask, in each of its threads.
    signature: T (lanemask mask, T x, T y)
    arguments: {x: {times: y}}
    implementations:
      - body: |
          gm_{{ T.dotacc }} room;
          gm_acc_term term = gm_acc_product_{{ type }}(x, y);
          gm_u64 bits = gm_acc_warp_sum(mask, room.word, GM_ACC_{{ T.dotacc | upper }}, term, GM_ACC_{{ type | upper }}, {{ M }});
          return gm_{{ type }}_from_bits((gm_{{ T.raw }})bits);

  - name: warp_merge
    summary: Gives each thread of the mask the terms of all their accumulators.
    signature: void (lanemask mask, T *acc)
    types: [accf32, accf64, dotaccf32, dotaccf64]
    model: sums/models.c:warp_terms
    arguments: {acc: {updated: true}}
    requires: cuda or hip
    flag_proof: true
    implementations:
      - body: gm_acc_warp_merge(mask, acc->word, GM_ACC_{{ type | upper }});

  - name: block_sum
    summary: The exact sum of v over the block, in each of its threads.
    signature: T (T v, T.acc *scratch)
    types: [f16, bf16, f32, f64]
    rounding: [rn, rz, ru, rd]
    model: sums/models.c:block_terms
    arguments: {v: {terms: true}, scratch: {shared: true}}
    requires: cuda or hip
    notes: |
      All threads of the block make the call, with the same `scratch`: one accumulator in shared memory,
      which need not be empty. It is free again when the call returns. The block may have any shape.
    implementations:
      - body: |
          gm_acc_term term = gm_acc_term_{{ type }}(v);
          gm_u64 bits = gm_acc_block_sum(scratch->word, GM_ACC_{{ T.acc | upper }}, term, GM_ACC_{{ type | upper }}, {{ M }});
          return gm_{{ type }}_from_bits((gm_{{ T.raw }})bits);

  - like: sums.block_sum
    name: block_dot
    summary: The exact sum of x * y over the block, in each of its threads.
    signature: T (T x, T y, T.dotacc *scratch)
    arguments: {x: {times: y}, scratch: {shared: true}}
    implementations:
      - body: |
          gm_acc_term term = gm_acc_product_{{ type }}(x, y);
          gm_u64 bits = gm_acc_block_sum(scratch->word, GM_ACC_{{ T.dotacc | upper }}, term, GM_ACC_{{ type | upper }}, {{ M }});
          return gm_{{ type }}_from_bits((gm_{{ T.raw }})bits);

  - like: sums.block_sum
    name: block_merge
    summary: Gives each thread of the block the terms of all their accumulators.
    signature: void (T *acc, T *scratch)
    types: [accf32, accf64, dotaccf32, dotaccf64]
    rounding: ~
    arguments: {acc: {updated: true}, scratch: {shared: true}}
    flag_proof: true
    implementations:
      - body: gm_acc_block_merge(acc->word, scratch->word, GM_ACC_{{ type | upper }});
