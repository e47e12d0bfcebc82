/* The steps of a reduction over some of a warp's threads. */

#include <gpumath/integer.h>
#include <gpumath/warp.h>

/* After the steps below `gap`, the threads of each aligned group of that many hold its result.
 * This is the first thread of the neighbouring group that takes part, or -1 if none does. */
GM_INLINE int gm_impl_partner(gm_lanemask mask, int gap) {
  int start = (gm_lane_id() & -gap) ^ gap;
#if GM_ON_HIP /* LLVM 19 takes those bits with an instruction that reads a width of 32 as 0. */
  int first = gm_ctz_u32((gm_u32)(mask >> start));
  return first < gap ? start + first : -1;
#else
  gm_u32 present = (gm_u32)(mask >> start) & ~0u >> (32 - gap);
  return present ? start + gm_ctz_u32(present) : -1;
#endif
}

GM_INLINE gm_bool gm_impl_is_whole_warp(gm_lanemask mask) {
  return (gm_u32)mask == ~0u && (gm_warp_size() == 32 || mask == GM_FULL_MASK);
}
