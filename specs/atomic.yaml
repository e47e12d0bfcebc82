format: 1
family: atomic
summary: Atomic sums, minima and maxima of floats, pairs, complex parts and integers of any width.
description: |
  Each function updates the value at `at` and returns the old one. It is atomic among all threads of
  the device, or of the host, and orders no other access. The address may be global or shared. A pair
  or a complex number is atomic part by part.

  Where there is no instruction, a loop compares and swaps bits. So it ends on a NaN too, and it
  leaves the bytes beside the value as they are.

  **Alignment and size.** `at` needs the alignment of its type. On a GPU, a buffer of 8-bit or 16-bit
  values must also start at a multiple of 4 bytes and have a size that is one. No GPU has a narrower
  swap, so these updates read the whole aligned word around the value, as CUDA's own `atomicAdd` on
  `__half` does. A shorter buffer cannot fault, but `compute-sanitizer` reports it. The host touches
  only the value itself.

  **Fine-grained memory.** Before gfx942, and on gfx10 and gfx11, AMD's instructions for a float sum
  and for an integer minimum or maximum may do nothing on fine-grained memory, such as that of
  `hipHostMalloc` or `hipMallocManaged`. The plain functions take the loop there, under any flag, and
  work on all memory. The `_fast` ones take the instruction, and need shared memory or that of
  `hipMalloc`. On other targets the two are the same.

functions:
  - name: atomic_add
    summary: Adds value, and returns what was there. An integer wraps, and a float rounds to nearest.
    signature: T (T *at, T value)
    types: [f16, bf16, f16x2, bf16x2, f32, f64, i8, u8, i16, u16, i32, u32, i64, u64]
    model: atomic/models.c:add
    arguments: {at: {count: 3, offset: 1, updated: true}}
    requires: not msvc
    twin: {
      f16: atomicAdd, bf16: atomicAdd, f16x2: atomicAdd, bf16x2: atomicAdd,
      f32: atomicAdd, f64: atomicAdd, i32: atomicAdd, u32: atomicAdd,
      u64: "atomicAdd((unsigned long long *)at, (unsigned long long)value)"}
    notes: |
      NVIDIA's addition of `f32` flushes subnormal operands and sums to zero in global memory, and
      keeps them in shared memory. AMD's, on gfx942 and later, has not been measured. All other types
      keep their subnormals on NVIDIA GPUs and on the host.
    implementations:
      - when: cuda
        types: [i32, u32]
        native: true
        body: return (T)atomicAdd(({{ T.plain }} *)(void *)at, ({{ T.plain }})value);
      - when: cuda
        types: [i64, u64]
        native: true
        body: return (T)atomicAdd((unsigned long long *)(void *)at, (unsigned long long)value);
      - when: cuda
        types: [f32]
        native: true
        body: return (T)atomicAdd((T *)(void *)at, (T)value);
      - when: sm >= 60
        types: [f64]
        native: true
        body: return (T)atomicAdd((T *)(void *)at, (T)value);
      - when: sm >= 60 and cuda >= 9.2
        types: [f16x2]
        native: true
        body: |
          gm_u32 old;
          asm volatile("atom.add.noftz.f16x2 %0, [%1], %2;" : "=r"(old) : "l"(at), "r"(gm_bits_from_f16x2(value)) : "memory");
          return gm_f16x2_from_bits(old);
      - when: sm >= 70 and cuda >= 10.0
        types: [f16]
        native: true
        body: |
          gm_u16 old;
          asm volatile("atom.add.noftz.f16 %0, [%1], %2;" : "=h"(old) : "l"(at), "h"(gm_bits_from_f16(value)) : "memory");
          return gm_f16_from_bits(old);
      - when: bf16_arith
        types: [bf16]
        native: true
        body: |
          gm_u16 old;
          asm volatile("atom.add.noftz.bf16 %0, [%1], %2;" : "=h"(old) : "l"(at), "h"(gm_bits_from_bf16(value)) : "memory");
          return gm_bf16_from_bits(old);
      - when: bf16_arith
        types: [bf16x2]
        native: true
        body: |
          gm_u32 old;
          asm volatile("atom.add.noftz.bf16x2 %0, [%1], %2;" : "=r"(old) : "l"(at), "r"(gm_bits_from_bf16x2(value)) : "memory");
          return gm_bf16x2_from_bits(old);
      - when: amd_float_atomics and gfx < 1200
        types: [f32, f64]
        native: true
        body: return __builtin_amdgcn_flat_atomic_fadd_{{ type }}(at, value);
      - when: amd_float_atomics
        types: [f16x2]
        native: true
        body: |
          typedef _Float16 pair __attribute__((ext_vector_type(2)));
          pair added = __builtin_bit_cast(pair, gm_bits_from_f16x2(value));
          pair old = __builtin_amdgcn_flat_atomic_fadd_v2f16((pair *)(void *)at, added);
          return gm_f16x2_from_bits(__builtin_bit_cast(gm_u32, old));
      - when: amd_float_atomics
        types: [bf16x2]
        native: true
        body: |
          typedef short pair __attribute__((ext_vector_type(2)));
          pair added = __builtin_bit_cast(pair, gm_bits_from_bf16x2(value));
          pair old = __builtin_amdgcn_flat_atomic_fadd_v2bf16((pair *)(void *)at, added);
          return gm_bf16x2_from_bits(__builtin_bit_cast(gm_u32, old));
      - when: amd_float_atomics
        types: [f32]
        native: true
        body: return __hip_atomic_fetch_add(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
      - when: hip
        types: [i32, u32, i64, u64]
        native: true
        body: return __hip_atomic_fetch_add(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
      - when: host
        types: [i8, u8, i16, u16, i32, u32, i64, u64]
        native: true
        body: return __atomic_fetch_add(at, value, __ATOMIC_RELAXED);
      - types: [f16, bf16, f16x2, bf16x2, f32, f64]
        body: |
          gm_{{ T.raw }} old = gm_impl_peek_{{ T.raw }}((const gm_{{ T.raw }} *)(const void *)at);
          for (;;) {
            T seen = gm_{{ type }}_from_bits(old);
            gm_{{ T.raw }} next = gm_bits_from_{{ type }}(gm_add_{{ type }}(seen, value));
            if (next == old || gm_impl_swap_{{ T.raw }}((gm_{{ T.raw }} *)(void *)at, &old, next)) return seen;
          }
      - body: |
          gm_{{ T.raw }} old = gm_impl_peek_{{ T.raw }}((const gm_{{ T.raw }} *)(const void *)at);
          for (;;) {
            T seen = (T)old;
            gm_{{ T.raw }} next = (gm_{{ T.raw }})(seen + value);
            if (next == old || gm_impl_swap_{{ T.raw }}((gm_{{ T.raw }} *)(void *)at, &old, next)) return seen;
          }

  - name: atomic_add
    summary: The same, for memory that is not fine-grained.
    signature: T (T *at, T value)
    types: [f32, f64]
    rounding: [fast]
    model: atomic/models.c:add
    arguments: {at: {count: 3, offset: 1, updated: true}}
    requires: not msvc
    notes: AMD's addition of `f32` may flush subnormals. Where there is no instruction, this is the loop too.
    implementations:
      - when: gfx == 90a
        types: [f32]
        native: true
        body: |
          typedef __attribute__((address_space(1))) T in_global_memory;
          if (!__builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)at))
            return __builtin_amdgcn_global_atomic_fadd_f32((in_global_memory *)at, value);
          return __hip_atomic_fetch_add(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
      - when: gfx == 90a
        native: true
        body: return __builtin_amdgcn_flat_atomic_fadd_f64(at, value);
      - when: 1100 <= gfx < 1200
        types: [f32]
        native: true
        body: return __hip_atomic_fetch_add(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
      - body: return gm_atomic_add_{{ type }}(at, value);

  - name: atomic_add
    summary: Adds each part of value to that part, and returns the parts that were there.
    signature: T (T *at, T value)
    types: [cf32, cf64]
    model: atomic/models.c:add
    arguments: {at: {count: 3, offset: 1, updated: true}}
    requires: not msvc
    implementations:
      - body: |
          T old;
          old.re = gm_atomic_add_{{ T.element }}(&at->re, value.re);
          old.im = gm_atomic_add_{{ T.element }}(&at->im, value.im);
          return old;

  - name: atomic_min
    summary: Keeps the smaller, and returns what was there. As with fmin, a number beats a NaN.
    signature: T (T *at, T value)
    types: [f16, bf16, f16x2, bf16x2, f32, f64, i8, u8, i16, u16, i32, u32, i64, u64]
    model: atomic/models.c:lower
    arguments: {at: {count: 3, offset: 1, updated: true}}
    requires: not msvc
    twin:
      i32: atomicMin((int *)at, (int)value)
      u32: atomicMin((unsigned *)at, (unsigned)value)
      i64: atomicMin((long long *)at, (long long)value)
      u64: atomicMin((unsigned long long *)at, (unsigned long long)value)
    implementations:
      - when: cuda
        types: [i32, u32, i64, u64]
        native: true
        body: return (T)atomicMin(({{ T.plain }} *)(void *)at, ({{ T.plain }})value);
      - when: amd_float_atomics
        types: [i32, u32, i64, u64]
        native: true
        body: return __hip_atomic_fetch_min(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
      - types: [f16, bf16, f16x2, bf16x2, f32, f64]
        body: |
          gm_{{ T.raw }} old = gm_impl_peek_{{ T.raw }}((const gm_{{ T.raw }} *)(const void *)at);
          for (;;) {
            T seen = gm_{{ type }}_from_bits(old);
            gm_{{ T.raw }} next = gm_bits_from_{{ type }}(gm_fmin_{{ type }}(seen, value));
            if (next == old || gm_impl_swap_{{ T.raw }}((gm_{{ T.raw }} *)(void *)at, &old, next)) return seen;
          }
      - body: |
          gm_{{ T.raw }} old = gm_impl_peek_{{ T.raw }}((const gm_{{ T.raw }} *)(const void *)at);
          for (;;) {
            T seen = (T)old;
            gm_{{ T.raw }} next = (gm_{{ T.raw }})(seen < value ? seen : value);
            if (next == old || gm_impl_swap_{{ T.raw }}((gm_{{ T.raw }} *)(void *)at, &old, next)) return seen;
          }

  - name: atomic_min
    summary: The same, for memory that is not fine-grained.
    signature: T (T *at, T value)
    types: [i32, u32, i64, u64]
    rounding: [fast]
    model: atomic/models.c:lower
    arguments: {at: {count: 3, offset: 1, updated: true}}
    requires: not msvc
    implementations:
      - when: hip
        native: true
        body: return __hip_atomic_fetch_min(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
      - body: return gm_atomic_min_{{ type }}(at, value);

  - name: atomic_max
    summary: Keeps the larger, and returns what was there. As with fmax, a number beats a NaN.
    signature: T (T *at, T value)
    types: [f16, bf16, f16x2, bf16x2, f32, f64, i8, u8, i16, u16, i32, u32, i64, u64]
    model: atomic/models.c:lift
    arguments: {at: {count: 3, offset: 1, updated: true}}
    requires: not msvc
    twin:
      i32: atomicMax((int *)at, (int)value)
      u32: atomicMax((unsigned *)at, (unsigned)value)
      i64: atomicMax((long long *)at, (long long)value)
      u64: atomicMax((unsigned long long *)at, (unsigned long long)value)
    implementations:
      - when: cuda
        types: [i32, u32, i64, u64]
        native: true
        body: return (T)atomicMax(({{ T.plain }} *)(void *)at, ({{ T.plain }})value);
      - when: amd_float_atomics
        types: [i32, u32, i64, u64]
        native: true
        body: return __hip_atomic_fetch_max(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
      - types: [f16, bf16, f16x2, bf16x2, f32, f64]
        body: |
          gm_{{ T.raw }} old = gm_impl_peek_{{ T.raw }}((const gm_{{ T.raw }} *)(const void *)at);
          for (;;) {
            T seen = gm_{{ type }}_from_bits(old);
            gm_{{ T.raw }} next = gm_bits_from_{{ type }}(gm_fmax_{{ type }}(seen, value));
            if (next == old || gm_impl_swap_{{ T.raw }}((gm_{{ T.raw }} *)(void *)at, &old, next)) return seen;
          }
      - body: |
          gm_{{ T.raw }} old = gm_impl_peek_{{ T.raw }}((const gm_{{ T.raw }} *)(const void *)at);
          for (;;) {
            T seen = (T)old;
            gm_{{ T.raw }} next = (gm_{{ T.raw }})(seen > value ? seen : value);
            if (next == old || gm_impl_swap_{{ T.raw }}((gm_{{ T.raw }} *)(void *)at, &old, next)) return seen;
          }

  - name: atomic_max
    summary: The same, for memory that is not fine-grained.
    signature: T (T *at, T value)
    types: [i32, u32, i64, u64]
    rounding: [fast]
    model: atomic/models.c:lift
    arguments: {at: {count: 3, offset: 1, updated: true}}
    requires: not msvc
    implementations:
      - when: hip
        native: true
        body: return __hip_atomic_fetch_max(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
      - body: return gm_atomic_max_{{ type }}(at, value);

  - name: impl_peek
    summary: A load that other threads may race with.
    signature: T (const T *at)
    types: [u8, u16, u32, u64]
    requires: not msvc
    internal: true
    implementations:
      - {when: cuda, body: "return *(const volatile T *)at;"}
      - body: |
          typedef T GM_IMPL_ANY_TYPE word;
          return __atomic_load_n((const word *)at, __ATOMIC_RELAXED);

  - name: impl_swap
    summary: Stores next if the value is still *old. If not, it fails and renews *old.
    signature: bool (T *at, T *old, T next)
    types: [u8, u16, u32, u64]
    requires: not msvc
    internal: true
    implementations:
      - when: cuda
        types: [u32, u64]
        body: |
          T expected = *old;
          *old = (T)atomicCAS(({{ T.plain }} *)(void *)at, ({{ T.plain }})expected, ({{ T.plain }})next);
          return *old == expected;
      - when: cuda
        body: |
          int offset = (int)((gm_u64)at & 3);
          gm_u32 *word = (gm_u32 *)(void *)((char *)at - offset);
          gm_u32 seen = gm_impl_peek_u32(word);
          while ((T)(seen >> 8 * offset) == *old) { /* a neighbour's change is no reason to fail */
            if (gm_impl_swap_u32(word, &seen, seen ^ (gm_u32)(*old ^ next) << 8 * offset)) return 1;
          }
          *old = (T)(seen >> 8 * offset);
          return 0;
      - when: hip
        body: |
          typedef T GM_IMPL_ANY_TYPE word;
          return __hip_atomic_compare_exchange_strong((word *)at, old, next, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
      - body: |
          typedef T GM_IMPL_ANY_TYPE word;
          return __atomic_compare_exchange_n((word *)at, old, next, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
