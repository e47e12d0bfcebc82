/* CUDA's warp functions. With a mask of 32 bits, a wavefront of 64 threads is two of CUDA's warps.
 * With one of 64 bits it is one warp, as it is to HIP's own functions. */
#define GM_IMPL_CUDA_DEVICE static __device__ inline __attribute__((always_inline))

template <class Mask, bool = (sizeof(Mask) > 4)> struct gm_cuda_warp {
  typedef unsigned lanes;
  GM_IMPL_CUDA_DEVICE int size() { return 32; }
};
template <class Mask> struct gm_cuda_warp<Mask, true> {
  typedef unsigned long long lanes;
  GM_IMPL_CUDA_DEVICE int size() { return gm_warp_size(); }
};
template <class Mask> using gm_cuda_lanes = typename gm_cuda_warp<Mask>::lanes;

/* The place in the wavefront of this warp's first thread. */
template <class Mask> GM_IMPL_CUDA_DEVICE int gm_cuda_first_lane() {
  return gm_lane_id() & (gm_warp_size() - 1) & -gm_cuda_warp<Mask>::size();
}

template <class Mask>
GM_IMPL_CUDA_DEVICE gm_cuda_lanes<Mask> gm_cuda_ballot_sync(Mask mask, int predicate) {
  gm_lanemask votes = gm_ballot(GM_FULL_MASK, predicate != 0) >> gm_cuda_first_lane<Mask>();
  return (gm_cuda_lanes<Mask>)votes & (gm_cuda_lanes<Mask>)mask;
}
template <class Mask> GM_IMPL_CUDA_DEVICE int gm_cuda_any_sync(Mask mask, int predicate) {
  return gm_cuda_ballot_sync(mask, predicate) != 0;
}
template <class Mask> GM_IMPL_CUDA_DEVICE int gm_cuda_all_sync(Mask mask, int predicate) {
  return gm_cuda_ballot_sync(mask, !predicate) == 0;
}
template <class Mask> GM_IMPL_CUDA_DEVICE int gm_cuda_uni_sync(Mask mask, int predicate) {
  return gm_cuda_all_sync(mask, predicate) | gm_cuda_all_sync(mask, !predicate);
}
GM_IMPL_CUDA_DEVICE unsigned gm_cuda_activemask() { return gm_cuda_ballot_sync(~0u, 1); }

/* A wavefront's threads are in step, so only the order of their accesses is left to keep. */
GM_IMPL_CUDA_DEVICE void gm_cuda_syncwarp(gm_lanemask = 0) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

/* The type that CUDA's overloads would take an argument as, and the word that carries it. */
#define GM_IMPL_CUDA_CARRIES(T) static __device__ T of(T);
struct gm_cuda_carried {
  GM_IMPL_CUDA_CARRIES(int)
  GM_IMPL_CUDA_CARRIES(unsigned) GM_IMPL_CUDA_CARRIES(long) GM_IMPL_CUDA_CARRIES(unsigned long)
      GM_IMPL_CUDA_CARRIES(long long) GM_IMPL_CUDA_CARRIES(unsigned long long)
          GM_IMPL_CUDA_CARRIES(float) GM_IMPL_CUDA_CARRIES(double) GM_IMPL_CUDA_CARRIES(gm_f16)
              GM_IMPL_CUDA_CARRIES(gm_f16x2) GM_IMPL_CUDA_CARRIES(gm_bf16)
                  GM_IMPL_CUDA_CARRIES(gm_bf16x2)
};
template <class A> using gm_cuda_value = decltype(gm_cuda_carried::of(*(A *)nullptr));
template <> struct gm_cuda_unit<8> { typedef gm_u64 type; };
template <class T> using gm_cuda_bits = typename gm_cuda_unit<sizeof(T)>::type;

/* A loop from warpSize / 2 has the distance 32 on a wavefront of 64. CUDA has no use for that one,
 * so here it swaps the two warps, and such a reduction covers the whole wavefront. */
#define GM_IMPL_CUDA_SHUFFLE(name, narrow, wide, may_swap)                        \
  template <class Mask, class A, class T = gm_cuda_value<A>>                      \
  GM_IMPL_CUDA_DEVICE T name(Mask, A value, int lane, int width = 0) {            \
    gm_u64 bits = gm_cuda_cast<gm_cuda_bits<T>, T>(value);                        \
    if (may_swap && sizeof(Mask) <= 4 && lane == 32 && !width) {                  \
      bits = sizeof(T) > 4 ? gm_shfl_xor_u64(GM_FULL_MASK, bits, 32, 64)          \
                           : gm_shfl_xor_u32(GM_FULL_MASK, (gm_u32)bits, 32, 64); \
    } else {                                                                      \
      width = width ? width : gm_cuda_warp<Mask>::size();                         \
      lane &= width > 32 || sizeof(Mask) > 4 ? 63 : 31;                           \
      bits = sizeof(T) > 4 ? wide(GM_FULL_MASK, bits, lane, width)                \
                           : narrow(GM_FULL_MASK, (gm_u32)bits, lane, width);     \
    }                                                                             \
    return gm_cuda_cast<T>((gm_cuda_bits<T>)bits);                                \
  }
GM_IMPL_CUDA_SHUFFLE(gm_cuda_shfl_sync, gm_shfl_u32, gm_shfl_u64, false)
GM_IMPL_CUDA_SHUFFLE(gm_cuda_shfl_up_sync, gm_shfl_up_u32, gm_shfl_up_u64, false)
GM_IMPL_CUDA_SHUFFLE(gm_cuda_shfl_down_sync, gm_shfl_down_u32, gm_shfl_down_u64, true)
GM_IMPL_CUDA_SHUFFLE(gm_cuda_shfl_xor_sync, gm_shfl_xor_u32, gm_shfl_xor_u64, true)

template <class Mask, class A, class T = gm_cuda_value<A>>
GM_IMPL_CUDA_DEVICE gm_cuda_lanes<Mask> gm_cuda_match_any_sync(Mask mask, A value) {
  const gm_cuda_bits<T> bits = gm_cuda_cast<gm_cuda_bits<T>, T>(value);
  gm_cuda_lanes<Mask> equal = 0;
  for (int lane = 0; lane < gm_cuda_warp<Mask>::size(); lane++)
    equal |= (gm_cuda_lanes<Mask>)(gm_cuda_shfl_sync(mask, bits, lane) == bits) << lane;
  return equal & gm_cuda_ballot_sync(mask, 1);
}
template <class Mask, class A, class T = gm_cuda_value<A>>
GM_IMPL_CUDA_DEVICE gm_cuda_lanes<Mask> gm_cuda_match_all_sync(Mask mask, A value, int *all) {
  const gm_cuda_bits<T> bits = gm_cuda_cast<gm_cuda_bits<T>, T>(value);
  const gm_cuda_lanes<Mask> present = gm_cuda_ballot_sync(mask, 1);
  *all = gm_cuda_all_sync(mask, gm_cuda_shfl_sync(mask, bits, gm_ctz_u64(present)) == bits);
  return *all ? present : 0;
}

#if GM_ON_HIP
#define gm_cuda_partner gm_impl_partner
#else /* The host's pass has no helpers of the device's. */
__device__ int gm_cuda_partner(gm_lanemask mask, int gap);
#endif

/* Each step joins a group's result with that of its neighbour, if that has a thread in the mask. */
#define GM_IMPL_CUDA_REDUCE(name, joined)                                                 \
  template <class Mask, class A, class T = gm_cuda_value<A>>                              \
  GM_IMPL_CUDA_DEVICE T name(Mask mask, A value) {                                        \
    const gm_lanemask present = (gm_lanemask)gm_cuda_ballot_sync(mask, 1)                 \
                                << gm_cuda_first_lane<Mask>();                            \
    T own = value;                                                                        \
    for (int gap = 1; gap < gm_cuda_warp<Mask>::size(); gap *= 2) {                       \
      const int partner = gm_cuda_partner(present, gap);                                  \
      const T other = gm_cuda_shfl_sync(mask, own, partner < 0 ? gm_lane_id() : partner); \
      if (partner >= 0) own = joined;                                                     \
    }                                                                                     \
    return own;                                                                           \
  }
template <class T> GM_INLINE T gm_cuda_wrapping_sum(T x, T y) { return x + y; }
GM_INLINE int gm_cuda_wrapping_sum(int x, int y) { return (int)((unsigned)x + (unsigned)y); }
GM_IMPL_CUDA_REDUCE(gm_cuda_reduce_add_sync, gm_cuda_wrapping_sum(own, other))
GM_IMPL_CUDA_REDUCE(gm_cuda_reduce_min_sync, other < own ? other : own)
GM_IMPL_CUDA_REDUCE(gm_cuda_reduce_max_sync, own < other ? other : own)
GM_IMPL_CUDA_REDUCE(gm_cuda_reduce_and_sync, (own & other))
GM_IMPL_CUDA_REDUCE(gm_cuda_reduce_or_sync, own | other)
GM_IMPL_CUDA_REDUCE(gm_cuda_reduce_xor_sync, own ^ other)

/* A project that has made one of these a macro keeps its own. */
#ifndef __activemask
#define __activemask gm_cuda_activemask
#endif
#ifndef __syncwarp
#define __syncwarp gm_cuda_syncwarp
#endif
#ifndef __ballot_sync
#define __ballot_sync gm_cuda_ballot_sync
#endif
#ifndef __any_sync
#define __any_sync gm_cuda_any_sync
#endif
#ifndef __all_sync
#define __all_sync gm_cuda_all_sync
#endif
#ifndef __uni_sync
#define __uni_sync gm_cuda_uni_sync
#endif
#ifndef __shfl_sync
#define __shfl_sync gm_cuda_shfl_sync
#endif
#ifndef __shfl_up_sync
#define __shfl_up_sync gm_cuda_shfl_up_sync
#endif
#ifndef __shfl_down_sync
#define __shfl_down_sync gm_cuda_shfl_down_sync
#endif
#ifndef __shfl_xor_sync
#define __shfl_xor_sync gm_cuda_shfl_xor_sync
#endif
#ifndef __match_any_sync
#define __match_any_sync gm_cuda_match_any_sync
#endif
#ifndef __match_all_sync
#define __match_all_sync gm_cuda_match_all_sync
#endif
#ifndef __reduce_add_sync
#define __reduce_add_sync gm_cuda_reduce_add_sync
#endif
#ifndef __reduce_min_sync
#define __reduce_min_sync gm_cuda_reduce_min_sync
#endif
#ifndef __reduce_max_sync
#define __reduce_max_sync gm_cuda_reduce_max_sync
#endif
#ifndef __reduce_and_sync
#define __reduce_and_sync gm_cuda_reduce_and_sync
#endif
#ifndef __reduce_or_sync
#define __reduce_or_sync gm_cuda_reduce_or_sync
#endif
#ifndef __reduce_xor_sync
#define __reduce_xor_sync gm_cuda_reduce_xor_sync
#endif
