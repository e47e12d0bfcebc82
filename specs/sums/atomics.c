/* Additions to an accumulator that other threads add to at the same time.
 *
 * The thread whose addition makes a word overflow sees that in the old value, and owes the carry.
 * So the words are right once all have finished, whatever the order. */

#pragma once
#include <gpumath/atomic.h>
#include <gpumath/sums.h>

#include "words.c"

GM_OUTLINE void gm_acc_atomic_carry_on(gm_i64 *word, int digits, int at, gm_i64 carry) {
  for (; at < digits; at++) {
    if (!gm_acc_overflows(gm_atomic_add_i64(word + at, carry), carry)) return;
  }
  gm_impl_atomic_or_i64(word + digits, (gm_i64)GM_ACC_NAN);
}

/* Returns the old word. */
GM_INLINE gm_i64 gm_acc_atomic_add_at(gm_i64 *word, int digits, int at, gm_i64 value) {
  gm_i64 old = gm_atomic_add_i64(word + at, value);
  if (gm_acc_overflows(old, value)) {
    gm_acc_atomic_carry_on(word, digits, at + 1, gm_acc_carry(value));
  }
  return old;
}

/* A word that is not 0 shows that another term has set the flags of an ordinary one, or is about
 * to. So an ordinary f32 takes one atomic. */
GM_INLINE void gm_acc_atomic_add(gm_i64 *word, gm_acc_layout layout, gm_acc_term term) {
  gm_i64 *flags = word + layout.digits;
  if (term.flags != GM_ACC_NOT_ZERO) {
    gm_u64 known = gm_impl_peek_u64((const gm_u64 *)flags);
    if (term.flags & ~known) gm_impl_atomic_or_i64(flags, (gm_i64)term.flags);
    return;
  }
  gm_i64 seen = gm_acc_atomic_add_at(word, layout.digits, term.at, term.piece[0]);
  if (term.pieces > 1)
    seen |= gm_acc_atomic_add_at(word, layout.digits, term.at + 1, term.piece[1]);
  if (term.pieces > 2)
    seen |= gm_acc_atomic_add_at(word, layout.digits, term.at + 2, term.piece[2]);
  if (term.pieces > 3)
    seen |= gm_acc_atomic_add_at(word, layout.digits, term.at + 3, term.piece[3]);
  if (!seen) gm_impl_atomic_or_i64(flags, (gm_i64)GM_ACC_NOT_ZERO);
}

GM_INLINE void gm_acc_atomic_merge(gm_i64 *into, const gm_i64 *from, gm_acc_layout layout) {
  for (int i = 0; i < layout.digits; i++) {
    if (from[i]) (void)gm_acc_atomic_add_at(into, layout.digits, i, from[i]);
  }
  if (from[layout.digits]) gm_impl_atomic_or_i64(into + layout.digits, from[layout.digits]);
}
