/* What the integer functions must give, in 128 bits and one bit at a time. */
#include "model.h"

__extension__ typedef __int128 wide;

GV_SHARED wide value_of(gv_format f, uint64_t bits) {
  bits &= gv_low_bits(f.bits);
  return f.kind == GV_SIGNED ? (wide)gv_to_signed(f, bits) : (wide)bits;
}

GV_SHARED wide input(const gv_call *call, int i) { return value_of(call->format, call->in[i]); }
GV_SHARED uint64_t bit(uint64_t word, int i) { return word >> i & 1; }
GV_SHARED wide size_of(wide x) { return x < 0 ? -x : x; }

GV_SHARED wide floor_half(wide x) { return (x - (x % 2 != 0)) / 2; }

GV_SHARED void absolute(gv_call *call) { call->out[0] = (uint64_t)size_of(input(call, 0)); }

GV_SHARED void leading_zeros(gv_call *call) {
  int count = 0;
  while (count < call->format.bits && !bit(call->in[0], call->format.bits - 1 - count)) count++;
  call->out[0] = (uint64_t)count;
}

GV_SHARED void trailing_zeros(gv_call *call) {
  int count = 0;
  while (count < call->format.bits && !bit(call->in[0], count)) count++;
  call->out[0] = (uint64_t)count;
}

GV_SHARED void first_set(gv_call *call) {
  trailing_zeros(call);
  call->out[0] = call->in[0] ? call->out[0] + 1 : 0;
}

GV_SHARED void ones(gv_call *call) {
  call->out[0] = 0;
  for (int i = 0; i < call->format.bits; i++) call->out[0] += bit(call->in[0], i);
}

GV_SHARED void reversed(gv_call *call) {
  call->out[0] = 0;
  for (int i = 0; i < call->format.bits; i++) call->out[0] = 2 * call->out[0] + bit(call->in[0], i);
}

GV_SHARED void high_product(gv_call *call) {
  __extension__ typedef unsigned __int128 word;
  call->out[0] = (uint64_t)((word)input(call, 0) * (word)input(call, 1) >> call->format.bits);
}

GV_SHARED void product_of_24(gv_call *call) {
  gv_format f = {call->format.kind, 24, 0};
  call->out[0] = (uint64_t)(value_of(f, call->in[0]) * value_of(f, call->in[1]));
}

GV_SHARED void mean_down(gv_call *call) {
  call->out[0] = (uint64_t)floor_half(input(call, 0) + input(call, 1));
}

GV_SHARED void mean_up(gv_call *call) {
  call->out[0] = (uint64_t)floor_half(input(call, 0) + input(call, 1) + 1);
}

GV_SHARED void add_distance(gv_call *call) {
  call->out[0] = (uint64_t)size_of(input(call, 0) - input(call, 1)) + call->in[2];
}

/* Bit i of the two words, taken as one with the first input low. */
GV_SHARED uint64_t joint_bit(const gv_call *call, int i) {
  return bit(call->in[i / call->format.bits], i % call->format.bits);
}

GV_SHARED void permute_bytes(gv_call *call) {
  int bytes = call->format.bits / 8;
  call->out[0] = 0;
  for (int i = 0; i < call->format.bits; i++) {
    int source = (int)((call->in[2] >> 4 * (i / 8)) % (uint64_t)(2 * bytes));
    call->out[0] |= joint_bit(call, 8 * source + i % 8) << i;
  }
}

GV_SHARED void window(gv_call *call, bool left, bool clamps) {
  uint64_t bits = (uint64_t)call->format.bits;
  int count = (int)(clamps ? (call->in[2] < bits ? call->in[2] : bits) : call->in[2] % bits);
  int start = left ? call->format.bits - count : count;
  call->out[0] = 0;
  for (int i = 0; i < call->format.bits; i++) call->out[0] |= joint_bit(call, start + i) << i;
}

GV_SHARED void shift_left(gv_call *call) { window(call, true, false); }
GV_SHARED void shift_right(gv_call *call) { window(call, false, false); }
GV_SHARED void shift_left_clamped(gv_call *call) { window(call, true, true); }
GV_SHARED void shift_right_clamped(gv_call *call) { window(call, false, true); }

/* The accumulator plus the products of the first input's lanes with lanes of the second, which
 * are `bits` wide and start at lane `first`. */
GV_SHARED void dot_of(gv_call *call, int bits, int first, bool saturates) {
  gv_format other = {call->format.kind, bits, 0};
  gv_format whole = {call->format.kind, 32, 0};
  wide sum = value_of(whole, call->in[2]);
  for (int i = 0; i < call->lanes; i++) {
    sum += value_of(call->format, call->in[0] >> i * call->format.bits) *
           value_of(other, call->in[1] >> (first + i) * bits);
  }
  wide most = whole.kind == GV_SIGNED ? INT32_MAX : (wide)UINT32_MAX;
  wide least = whole.kind == GV_SIGNED ? INT32_MIN : 0;
  if (saturates) sum = sum > most ? most : sum < least ? least : sum;
  call->out[0] = (uint64_t)sum;
}

GV_SHARED void dot(gv_call *call) { dot_of(call, call->format.bits, 0, false); }
GV_SHARED void dot_sat(gv_call *call) { dot_of(call, call->format.bits, 0, true); }
GV_SHARED void dot_lo(gv_call *call) { dot_of(call, 8, 0, false); }
GV_SHARED void dot_hi(gv_call *call) { dot_of(call, 8, 2, false); }
GV_SHARED void dot_lo_sat(gv_call *call) { dot_of(call, 8, 0, true); }
GV_SHARED void dot_hi_sat(gv_call *call) { dot_of(call, 8, 2, true); }

GV_SHARED bool is_set(uint64_t word, int i) { return word >> i & 1; }

GV_SHARED void swapped(gv_call *call) {
  call->out[0] = 0;
  for (int i = 0; i < call->format.bits; i += 8)
    call->out[0] = 256 * call->out[0] + (call->in[0] >> i) % 256;
}

GV_SHARED void nth_set(gv_call *call) {
  int n = (int32_t)call->in[2];
  int place = (int)call->in[1];
  call->out[0] = n == 0 && is_set(call->in[0], place) ? (uint64_t)place : UINT64_MAX;
  for (int step = n < 0 ? -1 : 1; n != 0 && place >= 0 && place < 32; place += step) {
    if (is_set(call->in[0], place)) n -= step;
    if (n == 0) call->out[0] = (uint64_t)place;
  }
}
