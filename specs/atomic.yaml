format: 1
family: atomic
summary: Atomic sums, minima and maxima of floats, pairs, complex parts and integers of any width.
description: |
  Each function updates the value at `at` and returns the old one. It is atomic among all threads of
  the device, or of the host, and orders no other access. The address may be global or shared, and
  needs only the alignment of its type. A pair or a complex number is atomic part by part.

  Where there is no instruction, a loop compares and swaps bits. So it ends on a NaN too, and it
  leaves the bytes beside the value as they are. No GPU has a swap narrower than 32 bits, so an
  update of 8 or 16 bits reaches the whole aligned word around it. That cannot fault, but
  `compute-sanitizer` reports it unless the buffer's size is a multiple of 4 bytes.

shared:
  - &update
    signature: T (T *at, T value)
    arguments: {at: {count: 3, offset: 1, updated: true}}
    types: [f16, bf16, f16x2, bf16x2, f32, f64, i8, u8, i16, u16, i32, u32, i64, u64]
    requires: not msvc
  - &loop
    body: |
      {% set float = T.scalar.kind == "float" %}
      {% set step = name[7:] %}
      gm_{{ T.raw }} old = gm_impl_peek_{{ T.raw }}((const gm_{{ T.raw }} *)(const void *)at);
      for (;;) {
        T seen = {{ "gm_%s_from_bits(old)" % type if float else "(T)old" }};
      {% if float %}
        gm_{{ T.raw }} next = gm_bits_from_{{ type }}(gm_{{ "f" if step != "add" }}{{ step }}_{{ type }}(seen, value));
      {% else %}
        gm_{{ T.raw }} next = (gm_{{ T.raw }})({{ "seen + value" if step == "add" else "seen %s value ? seen : value" % ("<" if step == "min" else ">") }});
      {% endif %}
        if (next == old || gm_impl_swap_{{ T.raw }}((gm_{{ T.raw }} *)(void *)at, &old, next)) return seen;
      }
  - &on_cuda
    when: cuda
    types: [i32, u32, i64, u64]
    native: true
    body: |
      {% set own = "unsigned long long" if type == "i64" and name == "atomic_add" else T.plain if T.plain is defined else T %}
      return (T)atomic{{ name[7:] | capitalize }}(({{ own }} *)(void *)at, ({{ own }})value);
  - &on_hip
    when: hip
    types: [i32, u32, i64, u64]
    native: true
    body: return __hip_atomic_fetch_{{ name[7:] }}(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  - &half_instruction
    native: true
    body: |
      gm_{{ T.raw }} old;
      asm volatile("atom.add.noftz.{{ T.ptx }} %0, [%1], %2;" : "={{ T.reg }}"(old) : "l"(at), "{{ T.reg }}"(gm_bits_from_{{ type }}(value)) : "memory");
      return gm_{{ type }}_from_bits(old);
  - &private {internal: true, types: [u8, u16, u32, u64], requires: not msvc}
  - &extreme
    <<: *update
    twin: |-
      {{ "atomic%s((%s *)at, (%s)value)" % (name[7:] | capitalize, T.plain, T.plain) if T.plain is defined and T.bits >= 32 }}
    implementations: [*on_cuda, *on_hip, *loop]

functions:
  - <<: *update
    name: atomic_add
    summary: Adds value, and returns what was there. An integer wraps, and a float rounds to nearest.
    notes: |
      NVIDIA's addition of `f32` flushes subnormal operands and sums to zero in global memory, and
      keeps them in shared memory. AMD's, on gfx942 and later, has not been measured. All other types
      keep their subnormals on NVIDIA GPUs and on the host.
    model: atomic/models.c:add
    twin: |-
      {% if T.scalar.kind == "float" or T.bits == 32 %}atomicAdd
      {% elif type == "u64" %}atomicAdd((unsigned long long *)at, (unsigned long long)value){% endif %}
    implementations:
      - {<<: *on_cuda, types: [i32, u32, i64, u64, f32]}
      - {<<: *on_cuda, when: sm >= 60, types: [f64]}
      - {<<: *half_instruction, when: sm >= 60, types: [f16x2]}
      - {<<: *half_instruction, when: sm >= 70 and cuda >= 10.0, types: [f16]}
      - {<<: *half_instruction, when: bf16_arith, types: [bf16, bf16x2]}
      - &amd_float
        when: amd_float_atomics and gfx < 1200
        types: [f32, f64]
        native: true
        body: return __builtin_amdgcn_flat_atomic_fadd_{{ type }}(at, value);
      - when: amd_float_atomics
        types: [f16x2, bf16x2]
        native: true
        body: |
          typedef {{ "_Float16" if type == "f16x2" else "short" }} pair __attribute__((ext_vector_type(2)));
          pair added = __builtin_bit_cast(pair, gm_bits_from_{{ type }}(value));
          pair old = __builtin_amdgcn_flat_atomic_fadd_v2{{ T.element }}((pair *)(void *)at, added);
          return gm_{{ type }}_from_bits(__builtin_bit_cast(gm_u32, old));
      - {<<: *on_hip, types: [i32, u32, i64, u64, f32, f64]}
      - when: host
        types: [i8, u8, i16, u16, i32, u32, i64, u64]
        native: true
        body: return __atomic_fetch_add(at, value, __ATOMIC_RELAXED);
      - *loop

  - <<: *update
    name: atomic_add
    summary: Adds each part of value to that part, and returns the parts that were there.
    types: [cf32, cf64]
    model: atomic/models.c:add
    implementations:
      - body: |
          T old;
          old.re = gm_atomic_add_{{ T.element }}(&at->re, value.re);
          old.im = gm_atomic_add_{{ T.element }}(&at->im, value.im);
          return old;

  - <<: *extreme
    name: atomic_min
    summary: Keeps the smaller, and returns what was there. As with fmin, a number beats a NaN.
    model: atomic/models.c:lower

  - <<: *extreme
    name: atomic_max
    summary: Keeps the larger, and returns what was there. As with fmax, a number beats a NaN.
    model: atomic/models.c:lift

  - <<: *private
    name: impl_peek
    summary: A load that other threads may race with.
    signature: T (const T *at)
    implementations:
      - {when: cuda, body: return *(const volatile T *)at;}
      - body: |
          typedef T GM_IMPL_ANY_TYPE word;
          return __atomic_load_n((const word *)at, __ATOMIC_RELAXED);

  - <<: *private
    name: impl_swap
    summary: Stores next if the value is still *old. If not, it fails and renews *old.
    signature: bool (T *at, T *old, T next)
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
