/* What each thread of a warp must get. Input 0 is the mask, and the value follows it. */
#include "model.h"
#include "screen_rounding.h"

GV_SHARED bool takes_part(const gv_call *call, int thread) { return (call->in[0] >> thread) & 1; }

GV_SHARED int argument(const gv_call *call) {
  return (int)(call->in[1 + call->lanes] % (uint64_t)call->warp_size);
}

GV_SHARED int width(const gv_call *call) {
  int asked = (int)call->in[2 + call->lanes];
  return asked < call->warp_size ? asked : call->warp_size;
}

GV_SHARED int segment_start(const gv_call *call) {
  return call->thread / width(call) * width(call);
}

GV_SHARED void read_from(gv_call *call, int source) {
  call->undefined = !takes_part(call, call->thread) || !takes_part(call, source);
  for (int k = 0; k < call->lanes; k++) call->out[k] = gv_inputs_of(call, source)[1 + k];
}

GV_SHARED void shfl(gv_call *call) {
  read_from(call, segment_start(call) + argument(call) % width(call));
}

GV_SHARED void shfl_up(gv_call *call) {
  int source = call->thread - argument(call);
  read_from(call, source >= segment_start(call) ? source : call->thread);
}

GV_SHARED void read_unless_past_segment(gv_call *call, int source) {
  read_from(call, source < segment_start(call) + width(call) ? source : call->thread);
}

GV_SHARED void shfl_down(gv_call *call) {
  read_unless_past_segment(call, call->thread + argument(call));
}

GV_SHARED void shfl_xor(gv_call *call) {
  read_unless_past_segment(call, call->thread ^ argument(call));
}

/* The threads that take part and whose predicate is `truth`. */
GV_SHARED uint64_t voters(gv_call *call, bool truth) {
  uint64_t found = 0;
  for (int t = 0; t < call->warp_size; t++) {
    if (takes_part(call, t) && (gv_inputs_of(call, t)[1] != 0) == truth) found |= (uint64_t)1 << t;
  }
  call->undefined = !takes_part(call, call->thread);
  return found;
}

GV_SHARED void ballot(gv_call *call) { call->out[0] = voters(call, true); }
GV_SHARED void vote_any(gv_call *call) { call->out[0] = voters(call, true) != 0; }
GV_SHARED void vote_all(gv_call *call) { call->out[0] = voters(call, false) == 0; }
GV_SHARED void warp_size(gv_call *call) { call->out[0] = (uint64_t)call->warp_size; }
GV_SHARED void lane_id(gv_call *call) { call->out[0] = (uint64_t)call->thread; }

/* A double has more than twice the digits of the shorter formats, so rounding twice is harmless. */
GV_SHARED uint64_t sum(gv_format f, uint64_t x, uint64_t y) {
  if (f.kind != GV_FLOAT) return x + y;
  double wide = gv_to_double(f, x) + gv_to_double(f, y);
  return gv_encode(f, isnan(wide) ? wide : gv_round_to_float(f, wide, GV_RN));
}

GV_SHARED bool is_below(gv_format f, uint64_t x, uint64_t y) {
  if (f.kind == GV_UNSIGNED) return x < y;
  if (f.kind == GV_SIGNED) return gv_to_signed(f, x) < gv_to_signed(f, y);
  return gv_to_double(f, x) == gv_to_double(f, y) ? x > y : gv_to_double(f, x) < gv_to_double(f, y);
}

GV_SHARED uint64_t least(gv_format f, uint64_t x, uint64_t y) {
  return gv_is_nan(f, x) || is_below(f, y, x) ? y : x;
}

GV_SHARED uint64_t greatest(gv_format f, uint64_t x, uint64_t y) {
  return gv_is_nan(f, x) || is_below(f, x, y) ? y : x;
}

/* Joins neighbours, then neighbouring pairs, and so on. A thread outside the mask adds nothing. */
GV_SHARED void reduce(gv_call *call, uint64_t (*join)(gv_format, uint64_t, uint64_t)) {
  call->undefined = !takes_part(call, call->thread);
  call->any_nan = true;
  for (int k = 0; k < call->lanes && !call->undefined; k++) {
    uint64_t value[GV_BLOCK_ROWS] = {0};
    bool present[GV_BLOCK_ROWS] = {false};
    for (int t = 0; t < call->warp_size; t++) {
      value[t] = gv_inputs_of(call, t)[1 + k];
      present[t] = takes_part(call, t);
    }
    for (int gap = 1; gap < call->warp_size; gap *= 2) {
      for (int t = 0; t < call->warp_size; t += 2 * gap) {
        if (!present[t + gap]) continue;
        value[t] = present[t] ? join(call->format, value[t], value[t + gap]) : value[t + gap];
        present[t] = true;
      }
    }
    call->out[k] = value[0];
  }
}

GV_SHARED void warp_add(gv_call *call) { reduce(call, sum); }
GV_SHARED void warp_min(gv_call *call) { reduce(call, least); }
GV_SHARED void warp_max(gv_call *call) { reduce(call, greatest); }

/* Of `count` threads from `first`, a power of two, by halves. The value is in the column `at`. */
GV_SHARED uint64_t by_halves(const gv_call *call, uint64_t (*join)(gv_format, uint64_t, uint64_t),
                             int at, int first, int count) {
  uint64_t value[GV_BLOCK_ROWS] = {0};
  for (int t = 0; t < count; t++) value[t] = gv_inputs_in_block(call, first + t)[at];
  for (; count > 1; count /= 2) {
    for (int t = 0; t < count; t += 2) value[t / 2] = join(call->format, value[t], value[t + 1]);
  }
  return value[0];
}

/* For a function whose width follows its value. */
GV_SHARED int segment_width(const gv_call *call) {
  int asked = (int)call->in[1 + call->lanes];
  return asked < call->warp_size ? asked : call->warp_size;
}

GV_SHARED void require_threads(gv_call *call, int first, int count) {
  call->undefined = (~call->in[0] >> first & gv_low_bits(count)) != 0;
  call->any_nan = true;
}

GV_SHARED void reduce_segment(gv_call *call, uint64_t (*join)(gv_format, uint64_t, uint64_t)) {
  int count = segment_width(call);
  require_threads(call, call->thread / count * count, count);
  for (int k = 0; k < call->lanes && !call->undefined; k++) {
    call->out[k] = by_halves(call, join, 1 + k, call->place / count * count, count);
  }
}

GV_SHARED void segment_add(gv_call *call) { reduce_segment(call, sum); }
GV_SHARED void segment_min(gv_call *call) { reduce_segment(call, least); }
GV_SHARED void segment_max(gv_call *call) { reduce_segment(call, greatest); }

/* Counting back from the last thread: it and the one before, those two and the two before... */
GV_SHARED void scan(gv_call *call, uint64_t (*join)(gv_format, uint64_t, uint64_t), int left_out) {
  int before = call->thread % segment_width(call);
  require_threads(call, call->thread - before, before + 1);
  int count = before + 1 - left_out;
  uint64_t value[GV_BLOCK_ROWS] = {0};
  for (int t = 0; t < count; t++) value[t] = gv_inputs_of(call, call->thread - left_out - t)[1];
  for (int gap = 1; gap < count; gap *= 2) {
    for (int t = 0; t + gap < count; t += 2 * gap) {
      value[t] = join(call->format, value[t + gap], value[t]);
    }
  }
  call->out[0] = value[0];
}

GV_SHARED void scan_add(gv_call *call) { scan(call, sum, 0); }
GV_SHARED void exclusive_scan_add(gv_call *call) { scan(call, sum, 1); }
GV_SHARED void scan_min(gv_call *call) { scan(call, least, 0); }
GV_SHARED void scan_max(gv_call *call) { scan(call, greatest, 0); }

/* These have no mask, so the value is input 0. */
GV_SHARED void reduce_block(gv_call *call, uint64_t (*join)(gv_format, uint64_t, uint64_t)) {
  call->any_nan = true;
  call->out[0] = by_halves(call, join, 0, 0, GV_BLOCK_ROWS);
}

GV_SHARED void block_add(gv_call *call) { reduce_block(call, sum); }
GV_SHARED void block_min(gv_call *call) { reduce_block(call, least); }
GV_SHARED void block_max(gv_call *call) { reduce_block(call, greatest); }
