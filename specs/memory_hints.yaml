format: 1
family: memory
summary: Loads and stores with a hint for the caches.
description: |
  The hints for the caches are NVIDIA's. AMD and the host get a plain access, or a volatile one for
  `ldcv` and `stwt`.

shared:
  - &hinted
    types: [f16, bf16, f16x2, bf16x2, f32, f64]
    model: memory/models.c:moved
    flag_proof: true
    twin: __{{ name }}
  - &load
    <<: *hinted
    signature: T (const T *from)
    implementations:
      - when: cuda
        native: true
        body: |
          gm_{{ T.raw }} bits;
          asm volatile("ld.global.{{ name[2:] }}.b{{ T.bits }} %0, [%1];" : "={{ {16: "h", 32: "r", 64: "l"}[T.bits] }}"(bits) : "l"(from) : "memory");
          return gm_{{ type }}_from_bits(bits);
      - body: |
          {% if name == "ldcv" %}
          typedef gm_{{ T.raw }} GM_IMPL_ANY_TYPE word;
          return gm_{{ type }}_from_bits(*(const volatile word *)(const void *)from);
          {% else %}
          return *from;
          {% endif %}
  - &store
    <<: *hinted
    signature: void (T *to, T x)
    implementations:
      - when: cuda
        native: true
        body: |
          asm volatile("st.global.{{ name[2:] }}.b{{ T.bits }} [%0], %1;" : : "l"(to), "{{ {16: "h", 32: "r", 64: "l"}[T.bits] }}"(gm_bits_from_{{ type }}(x)) : "memory");
      - body: |
          {% if name == "stwt" %}
          typedef gm_{{ T.raw }} GM_IMPL_ANY_TYPE word;
          *(volatile word *)(void *)to = gm_bits_from_{{ type }}(x);
          {% else %}
          *to = x;
          {% endif %}

functions:
  - {<<: *load, name: ldca, summary: "A load from global memory, cached at all levels."}
  - {<<: *load, name: ldcg, summary: "A load from global memory, cached in L2 but not in L1."}
  - {<<: *load, name: ldcs, summary: A load of global memory that is likely to be read only once.}
  - {<<: *load, name: ldlu, summary: The last load of this global memory.}
  - {<<: *load, name: ldcv, summary: A load from global memory that trusts no cached copy.}
  - {<<: *store, name: stwb, summary: "A store to global memory, written back from all caches."}
  - {<<: *store, name: stcg, summary: "A store to global memory, cached in L2 but not in L1."}
  - {<<: *store, name: stcs, summary: A store to global memory that is not likely to be read soon.}
  - {<<: *store, name: stwt, summary: "A store to global memory, written through to the system."}
