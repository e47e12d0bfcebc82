/* Arithmetic on all the lanes of a word at once. `bits` is the width of a lane.
 *
 * The top bit of each lane is handled apart, so that no carry reaches the next. Flipping it turns
 * signed lanes into unsigned ones of the same order. */
#include <gpumath/config.h>

/* The lowest and the highest bit of each lane. */
GM_INLINE gm_u32 gm_soft_lane_ones(int bits) { return 0xFFFFFFFFu / ((1u << bits) - 1); }
GM_INLINE gm_u32 gm_soft_lane_tops(int bits) { return gm_soft_lane_ones(bits) << (bits - 1); }

/* Each lane's top bit, in all of its bits. */
GM_INLINE gm_u32 gm_soft_lane_spread(gm_u32 x, int bits) {
  gm_u32 tops = x & gm_soft_lane_tops(bits);
  return tops | (tops - (tops >> (bits - 1)));
}

GM_INLINE gm_u32 gm_soft_lane_pick(gm_u32 mask, gm_u32 x, gm_u32 y) {
  return (x & mask) | (y & ~mask);
}

GM_INLINE gm_u32 gm_soft_lane_add(gm_u32 x, gm_u32 y, int bits) {
  gm_u32 tops = gm_soft_lane_tops(bits);
  return ((x & ~tops) + (y & ~tops)) ^ ((x ^ y) & tops);
}

GM_INLINE gm_u32 gm_soft_lane_sub(gm_u32 x, gm_u32 y, int bits) {
  gm_u32 tops = gm_soft_lane_tops(bits);
  return ((x | tops) - (y & ~tops)) ^ (~(x ^ y) & tops);
}

/* x + y is 2 (x & y) + (x ^ y), and also 2 (x | y) - (x ^ y). */
GM_INLINE gm_u32 gm_soft_lane_mean(gm_u32 x, gm_u32 y, int bits, gm_bool up) {
  gm_u32 half = ((x ^ y) & ~gm_soft_lane_ones(bits)) >> 1;
  return up ? (x | y) - half : (x & y) + half;
}

/* These two tell in the top bit of each lane. For the first, ~x + y carries just where x < y. */
GM_INLINE gm_u32 gm_soft_lane_below(gm_u32 x, gm_u32 y, int bits, gm_bool has_sign) {
  gm_u32 flip = has_sign ? gm_soft_lane_tops(bits) : 0;
  return gm_soft_lane_mean(~x ^ flip, y ^ flip, bits, 0);
}

GM_INLINE gm_u32 gm_soft_lane_differs(gm_u32 x, gm_u32 y, int bits) {
  gm_u32 rest = ~gm_soft_lane_tops(bits);
  return (((x ^ y) & rest) + rest) | (x ^ y);
}

/* A wrapped result, with the limit on the side of x in the lanes whose top bit says so. */
GM_INLINE gm_u32 gm_soft_lane_limit(gm_u32 wrapped, gm_u32 overflows, gm_u32 x, int bits) {
  gm_u32 tops = gm_soft_lane_tops(bits);
  gm_u32 limits = ~tops + ((x & tops) >> (bits - 1));
  return gm_soft_lane_pick(gm_soft_lane_spread(overflows, bits), limits, wrapped);
}

GM_INLINE gm_u32 gm_soft_lane_total(gm_u32 x, int bits) {
  if (bits == 8) x = (x & 0x00FF00FFu) + (x >> 8 & 0x00FF00FFu);
  return (x & 0xFFFFu) + (x >> 16);
}
