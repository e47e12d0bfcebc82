format: 1
family: warp
summary: Shuffles, votes and reductions among the threads of a warp or wavefront.
description: |
  A warp has 32 or 64 threads, and `gm_warp_size()` tells which. The `mask` names the threads that
  make the call, and all of them must make it, with the same mask. Bits past the warp's size are
  ignored, so `GM_FULL_MASK` serves every device. These functions exist only in device code.

  A shuffle splits the warp into segments of `width` threads, a power of two; a width past the
  warp's size means the whole warp. Its lane argument counts modulo the warp's size. Reading from a
  thread outside the mask gives an undefined value. Every bit is kept, signalling NaNs included.
helpers: [warp/partner.c]

constants:
  GM_FULL_MASK: {value: (~(gm_lanemask)0), summary: Every thread of the warp.}

shared:
  - &device {requires: cuda or hip, flag_proof: true}
  - &plain {<<: *device, types: [u32], untyped: true}
  - &shuffle
    <<: *device
    types: [i8, u8, i16, u16, i32, u32, i64, u64, f16, bf16, f32, f64, f16x2, bf16x2, cf32, cf64]
    signature: T (lanemask mask, T v, int lane, int width)
    arguments:
      lane: {values: [-66..-62, -33..66, 0..3, 1000]}
      width: {values: [1, 2, 4, 8, 16, 32, 32, 64, 64], uniform: true, default: 64}
    twin: |-
      {{ "__%s_sync" % name if T.kind != "complex" and T.bits > 8 }}
    implementations:
      - when: warp_sync
        types: [u32]
        native: true
        body: |
          {% set kind = name[5:].replace("xor", "bfly") or "idx" %}
          unsigned bounds; /* (32 - width) << 8{{ " | 31" if kind != "up" }} */
          asm("mad.lo.s32 %0, %1, -256, {{ 32 * 256 + 31 * (kind != "up") }};" : "=r"(bounds) : "r"(width));
          asm volatile("shfl.sync.{{ kind }}.b32 %0, %0, %1, %2, %3;" : "+r"(v) : "r"(lane), "r"(bounds), "r"(mask));
          return v;
      - when: cuda
        types: [u32]
        native: true
        body: |
          {% set kind = name[5:].replace("xor", "bfly") or "idx" %}
          unsigned bounds = (32u - (unsigned)width) << 8{{ " | 31" if kind != "up" }};
          (void)mask;
          asm volatile("shfl.{{ kind }}.b32 %0, %0, %1, %2;" : "+r"(v) : "r"(lane), "r"(bounds));
          return v;
      - types: [u32]
        native: true
        body: |
          int self = gm_lane_id();
          int last = gm_warp_size() - 1;
          int within = (width - 1) & last;
          {% if name == "shfl" %}
          int source = (self & ~within) | (lane & within);
          {% elif name == "shfl_up" %}
          int source = (self & within) >= (lane & last) ? self - (lane & last) : self;
          {% else %}
          int source = self {{ "+" if name == "shfl_down" else "^" }} (lane & last);
          if (source > (self | within)) source = self;
          {% endif %}
          return gm_impl_permute_u32(mask, v, source);
      - types: [i8, u8, i16, u16, i32]
        native: true
        body: return (T)gm_{{ name }}_u32(mask, (gm_u32)v, lane, width);
      - types: [f16, bf16]
        native: true
        body: return gm_{{ type }}_from_bits(gm_{{ name }}_u16(mask, gm_bits_from_{{ type }}(v), lane, width));
      - native: true
        body: |
          {% set count = T.bits // 32 %}
          gm_u32 words[{{ count }}];
          GM_IMPL_MOVE(words, &v, sizeof v);
          {% for i in range(count) %}
          words[{{ i }}] = gm_{{ name }}_u32(mask, words[{{ i }}], lane, width);
          {% endfor %}
          GM_IMPL_MOVE(&v, words, sizeof v);
          return v;
  - &vote
    - when: warp_sync and (nvcc or nvrtc)
      native: true
      body: return (__{{ name }}_sync)(mask, predicate); /* in parentheses, since projects make it a macro */
    - when: warp_sync
      native: true
      body: |
        {% set kind = "ballot.b32 %0, p, %2;" if name == "ballot" else name ~ ".pred p, p, %2; selp.u32 %0, 1, 0, p;" %}
        unsigned result;
        asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0;"
                     "  vote.sync.{{ kind }} }" : "=r"(result) : "r"((unsigned)predicate), "r"(mask));
        return result;
    - when: cuda
      native: true
      body: |
        {% set kind = "ballot.b32 %0, p;" if name == "ballot" else name ~ ".pred p, p; selp.u32 %0, 1, 0, p;" %}
        unsigned result;
        (void)mask;
        asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0;"
                     "  vote.{{ kind }} }" : "=r"(result) : "r"((unsigned)predicate));
        return result;
  - &reduction
    requires: cuda or hip
    types: [i32, u32, i64, u64, f16, bf16, f32, f64, f16x2, bf16x2]
    signature: T (lanemask mask, T v)
    implementations:
      - when: warp_reduce
        types: [i32, u32]
        native: true
        body: |
          asm volatile("redux.sync.{{ name[5:] }}.{{ T.ptx }} %0, %0, %1;" : "+r"(v) : "r"(mask));
          return v;
      - body: |
          {% set integer = T.kind in ("signed", "unsigned") %}
          {% if name == "warp_add" and integer %}
          {% set joined = "(T)((gm_%s)v + (gm_%s)other)" % (T.raw, T.raw) %}
          {% else %}
          {% set joined = "gm_%s%s_%s(v, other)" % ("f" * (not integer and name != "warp_add"), name[5:], type) %}
          {% endif %}
          gm_bool whole = gm_impl_is_whole_warp(mask);
          for (int gap = 1; gap < gm_warp_size(); gap *= 2) {
            int partner = whole ? 0 : gm_impl_partner(mask, gap);
            T other = whole ? gm_shfl_xor_{{ type }}(mask, v, gap, 64) : gm_shfl_{{ type }}(mask, v, partner < 0 ? gm_lane_id() : partner, 64);
            if (partner >= 0) v = {{ joined }};
          }
          return v;

functions:
  - <<: *plain
    name: warp_size
    summary: The number of threads in a warp, as a constant that the optimiser knows.
    signature: int (void)
    model: warp/models.c:warp_size
    implementations:
      - {when: cuda, native: true, body: return 32;}
      - native: true
        body: |
          #if __has_builtin(__builtin_amdgcn_wavefrontsize)
          return (int)__builtin_amdgcn_wavefrontsize();
          #else
          return __AMDGCN_WAVEFRONT_SIZE;
          #endif

  - <<: *plain
    name: lane_id
    summary: The place of this thread in its warp.
    signature: int (void)
    model: warp/models.c:lane_id
    implementations:
      - when: cuda
        native: true
        body: |
          int lane;
          asm("mov.u32 %0, %%laneid;" : "=r"(lane));
          return lane;
      - native: true
        body: |
          unsigned low = __builtin_amdgcn_mbcnt_lo(~0u, 0);
          return (int)(gm_warp_size() == 32 ? low : __builtin_amdgcn_mbcnt_hi(~0u, low));

  - name: impl_permute
    internal: true
    summary: The v of the thread at the place source.
    signature: T (lanemask mask, T v, int source)
    types: [u32]
    requires: hip
    implementations:
      - when: half_wave_permute
        body: |
          gm_u32 result = (gm_u32)__builtin_amdgcn_ds_bpermute(source * 4, (int)v);
          if (gm_warp_size() == 32 || !gm_any(mask, (source ^ gm_lane_id()) >= 32)) return result;
          /* Swapping the halves would lose the threads whose opposite is outside the mask. */
          for (int lane = 0; lane < 64; lane++) {
            gm_u32 value = (gm_u32)__builtin_amdgcn_readlane((int)v, lane);
            if (lane == source) result = value;
          }
          return result;
      - body: |
          (void)mask;
          return (gm_u32)__builtin_amdgcn_ds_bpermute(source * 4, (int)v);

  - <<: *shuffle
    name: shfl
    summary: The v of the thread that has place lane, modulo width, in this thread's segment.
    model: warp/models.c:shfl

  - <<: *shuffle
    name: shfl_up
    summary: The v of the thread lane places below, or its own if that is before the segment.
    model: warp/models.c:shfl_up

  - <<: *shuffle
    name: shfl_down
    summary: The v of the thread lane places above, or its own if that is past the segment.
    model: warp/models.c:shfl_down

  - <<: *shuffle
    name: shfl_xor
    summary: The v of the thread whose place is this one's xor lane, or its own if that is past the segment.
    model: warp/models.c:shfl_xor

  - <<: *plain
    name: ballot
    summary: One bit for each thread of the mask whose predicate is true.
    signature: lanemask (lanemask mask, bool predicate)
    model: warp/models.c:ballot
    twin: __ballot_sync
    implementations:
      - *vote
      - native: true
        body: |
          #if __has_builtin(__builtin_amdgcn_ballot_w64) && __clang_major__ >= 18
          return __builtin_amdgcn_ballot_w64(predicate) & mask;
          #else
          const int not_equal = 33; /* LLVM's number for the comparison */
          return __builtin_amdgcn_uicmp(predicate, 0, not_equal) & mask;
          #endif

  - <<: *plain
    name: any
    summary: Whether the predicate is true in some thread of the mask.
    signature: bool (lanemask mask, bool predicate)
    model: warp/models.c:vote_any
    twin: __any_sync
    implementations:
      - *vote
      - {native: true, body: "return gm_ballot(mask, predicate) != 0;"}

  - <<: *plain
    name: all
    summary: Whether the predicate is true in every thread of the mask.
    signature: bool (lanemask mask, bool predicate)
    model: warp/models.c:vote_all
    twin: __all_sync
    implementations:
      - *vote
      - {native: true, body: "return gm_ballot(mask, !predicate) == 0;"}

  - <<: *reduction
    name: warp_add
    summary: The sum of v over the mask, in each of its threads. Integers wrap.
    notes: |
      Neighbours are added first, then neighbouring pairs, and so on, each sum rounded to nearest.
      So every thread gets the same bits, in every run.
    model: warp/models.c:warp_add
    flag_proof: true

  - <<: *reduction
    name: warp_min
    summary: The smallest v of the mask, in each of its threads. It skips NaNs, and puts -0 below +0.
    model: warp/models.c:warp_min

  - <<: *reduction
    name: warp_max
    summary: The largest v of the mask, in each of its threads. It skips NaNs, and puts -0 below +0.
    model: warp/models.c:warp_max
