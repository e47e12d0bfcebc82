/* Exact sums among the threads of a warp or a block.
 *
 * A warp adds word by word, over just the words that its terms reach. Pieces have 55 bits, so no
 * sum of 64 overflows. One thread of each warp of a block then adds those sums in shared memory. */

#pragma once
#include <gpumath/thread_block.h>
#include <gpumath/warp.h>

#include "atomics.c"

GM_INLINE gm_u64 gm_acc_warp_flags(gm_lanemask mask, gm_u64 own) {
  if (gm_all(mask, own == GM_ACC_NOT_ZERO)) return own;
  gm_u64 flags = 0;
  for (gm_u64 flag = 1; flag; flag <<= 16) flags |= gm_any(mask, gm_acc_has(own, flag)) ? flag : 0;
  return flags;
}

/* `count` is below 1 if no term has digits. */
typedef struct {
  int first, count;
} gm_acc_span;

GM_INLINE gm_acc_span gm_acc_warp_span(gm_lanemask mask, gm_acc_term term) {
  gm_bool has_digits = term.flags == GM_ACC_NOT_ZERO;
  int first = gm_warp_min_i32(mask, has_digits ? term.at : 1 << 16);
  gm_acc_span span = {first, gm_warp_max_i32(mask, has_digits ? term.at + term.pieces : 0) - first};
  return span;
}

GM_INLINE gm_i64 gm_acc_warp_word(gm_lanemask mask, gm_acc_term term, int at) {
  gm_i64 own = at == term.at ? term.piece[0] : 0;
  own = at == term.at + 1 ? term.piece[1] : own;
  own = at == term.at + 2 ? term.piece[2] : own;
  own = at == term.at + 3 ? term.piece[3] : own;
  return gm_warp_add_i64(mask, own);
}

/* `word` is room of the thread's own. */
GM_INLINE gm_u64 gm_acc_warp_sum(gm_lanemask mask, gm_i64 *word, gm_acc_layout layout,
                                 gm_acc_term term, gm_soft_format to, int mode) {
  gm_u64 flags = gm_acc_warp_flags(mask, term.flags);
  gm_acc_span span = gm_acc_warp_span(mask, term);
  for (int i = 0; i < span.count; i++) word[i] = gm_acc_warp_word(mask, term, span.first + i);
  return gm_acc_round_words(word, span.count, layout.least + 32 * span.first, flags, to, mode);
}

/* Each word gives its high half to the next, which leaves room for the sum. */
GM_INLINE void gm_acc_warp_merge(gm_lanemask mask, gm_i64 *word, gm_acc_layout layout) {
  gm_u64 flags = gm_acc_warp_flags(mask, (gm_u64)word[layout.digits]);
  gm_i64 high = 0;
  for (int i = 0; i < layout.digits; i++) {
    gm_i64 own = (word[i] & 0xFFFFFFFF) + high;
    high = word[i] >> 32;
    word[i] = gm_any(mask, own != 0) ? gm_warp_add_i64(mask, own) : 0;
  }
  if (gm_any(mask, high != 0)) {
    gm_i64 *last = word + layout.digits - 1;
    high = gm_warp_add_i64(mask, high) + (*last >> 32);
    *last = (gm_i64)((gm_u64)high << 32 | (gm_u32)*last);
    if (high != (gm_i32)high) flags = GM_ACC_NAN;
  }
  word[layout.digits] = (gm_i64)flags;
}

GM_INLINE void gm_acc_block_clear(gm_i64 *shared, gm_acc_layout layout) {
  for (int i = gm_impl_block_place(); i <= layout.digits; i += gm_impl_block_size()) shared[i] = 0;
  gm_impl_block_wait();
}

GM_INLINE gm_u64 gm_acc_block_sum(gm_i64 *shared, gm_acc_layout layout, gm_acc_term term,
                                  gm_soft_format to, int mode) {
  gm_lanemask mask = gm_impl_block_warp();
  gm_acc_block_clear(shared, layout);
  gm_u64 flags = gm_acc_warp_flags(mask, term.flags);
  gm_acc_span span = gm_acc_warp_span(mask, term);
  for (int at = span.first; at < span.first + span.count; at++) {
    gm_i64 sum = gm_acc_warp_word(mask, term, at);
    if (sum && gm_lane_id() == 0) (void)gm_acc_atomic_add_at(shared, layout.digits, at, sum);
  }
  if (gm_lane_id() == 0) gm_impl_atomic_or_i64(shared + layout.digits, (gm_i64)flags);
  gm_impl_block_wait();
  gm_u64 bits = gm_acc_round(shared, layout, to, mode);
  gm_impl_block_wait();
  return bits;
}

GM_INLINE void gm_acc_block_merge(gm_i64 *word, gm_i64 *shared, gm_acc_layout layout) {
  gm_acc_block_clear(shared, layout);
  gm_acc_warp_merge(gm_impl_block_warp(), word, layout);
  if (gm_lane_id() == 0) gm_acc_atomic_merge(shared, word, layout);
  gm_impl_block_wait();
  for (int i = 0; i <= layout.digits; i++) word[i] = shared[i];
  gm_impl_block_wait();
}
