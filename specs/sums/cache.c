/* How the host adds many terms: first in a slot for each sign and exponent.
 *
 * The digits of such terms add without a shift, and neighbouring terms seldom wait for each other.
 * The slots are a direct-mapped cache in front of the accumulator, which takes all that is not
 * normal itself. */

#pragma once
#include "words.c"

#define GM_ACC_SLOTS 128
#define GM_ACC_CACHED_TERMS 65536 /* between two flushes, so that a slot cannot overflow */
#define GM_ACC_NO_KEY 0xFFFFFFFFu

/* A key is the sum of the factors' exponent fields, with the sign above it. */
typedef struct {
  gm_u32 key[GM_ACC_SLOTS];
  gm_u64 low[GM_ACC_SLOTS], high[GM_ACC_SLOTS];
} gm_acc_cache;

GM_INLINE void gm_acc_cache_clear(gm_acc_cache *cache) {
  for (int i = 0; i < GM_ACC_SLOTS; i++) cache->key[i] = GM_ACC_NO_KEY;
}

GM_INLINE int gm_acc_key_sign(gm_soft_format f, int factors) {
  return f.bits - f.precision + factors - 1;
}

GM_INLINE void gm_acc_evict(gm_i64 *word, gm_acc_layout layout, const gm_acc_cache *cache,
                            gm_u32 slot, int sign, int factors) {
  gm_u32 key = cache->key[slot];
  if (key == GM_ACC_NO_KEY) return;
  int position = (int)(key & ((1u << sign) - 1)) - factors;
  gm_i64 scale = (key >> sign ? -1 : 1) * ((gm_i64)1 << (position & 31));
  for (int k = 0; k < 4; k++) {
    gm_u32 digit = (gm_u32)((k < 2 ? cache->low : cache->high)[slot] >> k % 2 * 32);
    if (digit) gm_acc_add_at(word, layout.digits, (position >> 5) + k, digit * scale);
  }
  word[layout.digits] |= (gm_i64)GM_ACC_NOT_ZERO;
}

GM_INLINE void gm_acc_cache_flush(gm_i64 *word, gm_acc_layout layout, const gm_acc_cache *cache,
                                  int sign, int factors) {
  for (gm_u32 i = 0; i < GM_ACC_SLOTS; i++) gm_acc_evict(word, layout, cache, i, sign, factors);
}

GM_INLINE gm_u32 gm_acc_slot_of(gm_u32 key, int sign) {
  return (key + (key >> (sign - 6))) % GM_ACC_SLOTS;
}

GM_INLINE void gm_acc_claim(gm_i64 *word, gm_acc_layout layout, gm_acc_cache *cache, gm_u32 key,
                            int sign, int factors) {
  gm_u32 slot = gm_acc_slot_of(key, sign);
  gm_acc_evict(word, layout, cache, slot, sign, factors);
  cache->key[slot] = key;
  cache->low[slot] = cache->high[slot] = 0;
}

GM_INLINE gm_u32 gm_acc_field(gm_soft_format f, gm_u64 bits) {
  return (gm_u32)(bits >> (f.precision - 1)) & ((1u << (f.bits - f.precision)) - 1);
}

GM_INLINE gm_bool gm_acc_is_normal(gm_soft_format f, gm_u64 bits) {
  return gm_acc_field(f, bits) - 1 < (1u << (f.bits - f.precision)) - 2;
}

GM_INLINE gm_u64 gm_acc_normal_digits(gm_soft_format f, gm_u64 bits) {
  return (bits & (gm_soft_min_normal(f) - 1)) | gm_soft_min_normal(f);
}

/* Inlined in a loop, a function's format is a constant. */
#if GM_MSVC
#define GM_ACC_IN_LOOP
#else
#define GM_ACC_IN_LOOP __attribute__((always_inline))
#endif

GM_INLINE GM_ACC_IN_LOOP void gm_acc_cache_add(gm_i64 *word, gm_acc_layout layout,
                                               gm_acc_cache *cache, gm_soft_format f, gm_u64 x) {
  const int sign = gm_acc_key_sign(f, 1);
  gm_u32 key = (gm_u32)(x >> (f.precision - 1));
  gm_u32 slot = gm_acc_slot_of(key, sign);
  if (cache->key[slot] != key) {
    if (!gm_acc_is_normal(f, x)) {
      gm_acc_add(word, layout, gm_acc_single(f, x));
      return;
    }
    gm_acc_claim(word, layout, cache, key, sign, 1);
  }
  gm_u64 digits = gm_acc_normal_digits(f, x);
  cache->low[slot] += digits;
  if (f.bits == 64 && cache->low[slot] < digits) cache->high[slot]++;
}

GM_INLINE GM_ACC_IN_LOOP void gm_acc_cache_add_product(gm_i64 *word, gm_acc_layout layout,
                                                       gm_acc_cache *cache, gm_soft_format f,
                                                       gm_u64 x, gm_u64 y) {
  if (!gm_acc_is_normal(f, x) || !gm_acc_is_normal(f, y)) {
    gm_acc_add(word, layout, gm_acc_product(f, x, y));
    return;
  }
  const int sign = gm_acc_key_sign(f, 2);
  gm_u32 key =
      ((gm_u32)((x ^ y) >> (f.bits - 1)) << sign) + gm_acc_field(f, x) + gm_acc_field(f, y);
  gm_u32 slot = gm_acc_slot_of(key, sign);
  if (cache->key[slot] != key) gm_acc_claim(word, layout, cache, key, sign, 2);
  x = gm_acc_normal_digits(f, x);
  y = gm_acc_normal_digits(f, y);
  cache->low[slot] += x * y;
  if (f.bits == 32) return;
  cache->high[slot] +=
      (gm_u64)gm_acc_high_product((gm_i64)x, (gm_i64)y) + (cache->low[slot] < x * y);
}
