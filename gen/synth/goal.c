#include "goal.h"

#include "allocate.h"
#include "screen_rounding.h"

static const uint32_t INFINITY_BITS = 0x7F800000;

static float float_from_bits(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

/* The bits of the least magnitude that rounds to `result` or further from 0, or only further. */
static uint32_t first_reaching(const gs_goal *goal, float result, bool further) {
  uint32_t low = 0;
  uint32_t high = INFINITY_BITS + 1;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    double tried = copysignf(float_from_bits(middle), result);
    double size = fabs(gv_round_to_float(goal->format, tried, goal->mode));
    if (further ? size > fabsf(result) : size >= fabsf(result)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

gs_goal *gs_goal_new(const gv_format *format, gv_mode mode, const uint16_t *results) {
  gs_goal *goal = gv_allocate(1, sizeof *goal);
  goal->format = *format;
  goal->mode = mode;
  goal->inputs = 1 << format->bits;
  for (int i = 0; i < goal->inputs; i++) {
    gs_point *point = &goal->points[i];
    if (i && results[i] == results[i - 1]) {
      *point = point[-1];
    } else if (gv_is_nan(*format, results[i])) {
      point->result = point->least = point->most = NAN;
    } else {
      point->result = (float)gv_to_double(*format, results[i]);
      point->least = float_from_bits(first_reaching(goal, point->result, false));
      point->most = float_from_bits(first_reaching(goal, point->result, true) - 1);
    }
    point->input = (float)gv_to_double(*format, (uint64_t)i);
  }
  return goal;
}

void gs_goal_free(gs_goal *goal) { free(goal); }

int gs_first_unreachable(const gs_goal *goal, int first, int end) {
  while (first < end && gs_is_reachable(&goal->points[first])) first++;
  return first;
}

gs_parity gs_symmetry(const gs_goal *goal) {
  int half = (int)gv_sign_bit(goal->format);
  bool even = true;
  bool odd = goal->mode == GV_RN || goal->mode == GV_RZ;
  for (int i = 0; i < half; i++) {
    even = even && gs_same(goal->points[i].result, goal->points[half + i].result);
    odd = odd && gs_same(goal->points[i].result, -goal->points[half + i].result);
  }
  return even ? GS_EVEN : odd ? GS_ODD : GS_ASYMMETRIC;
}

int gs_first_wrong(const gs_goal *goal, float (*code)(uint32_t bits)) {
  for (int i = 0; i < goal->inputs; i++) {
    double got = gv_round_to_float(goal->format, code((uint32_t)i), goal->mode);
    if (!gs_same(got, goal->points[i].result)) return i;
  }
  return -1;
}
