/* One thread of a search. It draws an input until the fast path makes a claim, and holds that claim
 * and the function's results against the accurate path. It fails nothing: the judge does that.
 *
 * The threads of a block draw around the same centres in the same order, so that they take the same
 * branches, and a warp runs the slow accurate path with all its lanes. */
#ifndef GV_WALK_H
#define GV_WALK_H

#include "format.h"
#include "random.h"
#include "search/columns.h"
#include "search/paths.h"

#define GV_SIGN_BIT ((uint64_t)1 << 63)
#define GV_HALF ((uint64_t)1 << 63) /* of a last place, as gv_place.fraction counts */
#define GV_INFINITE_BITS ((uint64_t)0x7FF << 52)

/* Nearer than this to a boundary, 2^-60 of a last place, a value may be on it. */
enum { GV_ON_BOUNDARY_WITHIN = 16 };

typedef struct {
  uint64_t state, steps, compared;
  uint64_t arguments[GV_MAX_SEARCHED_INPUTS];
  bool is_patterned; /* every argument has kept digits of its centre */
  uint64_t scores[GV_KINDS];
} gv_walk;

/* Where a value lies among the doubles. */
typedef struct {
  uint64_t toward_zero; /* the bits of its size, so rounded */
  uint64_t fraction;    /* what is left, in 2^-64 of a last place */
  bool negative;
} gv_place;

GV_DEVICE uint64_t gv_bits_of(double value) {
  uint64_t bits;
  GV_COPY(&bits, &value, sizeof bits);
  return bits;
}

GV_DEVICE double gv_size_of(double value) { return value < 0 ? -value : value; }

GV_DEVICE gv_walk gv_start_walk(gv_args args, size_t row) {
  gv_walk walk = {*GV_IN(GV_STATE), *GV_IN(GV_STEPS), 0, {0}, false, {0}};
  return walk;
}

/* Seven times in eight it lands anywhere within a binade of the centre, and else at any smaller
 * distance, since zeros and thresholds have neighbourhoods of every size. */
GV_DEVICE double gv_draw_argument(gv_args args, size_t row, gv_walk *walk, int column,
                                  unsigned attempt) {
  row += (walk->steps + attempt) % GV_BLOCK_ROWS - row % GV_BLOCK_ROWS;
  uint64_t chance = gv_random(&walk->state);
  unsigned closer = chance & 7 ? 0 : (unsigned)(chance >> 3 & 255) * 52 / 256;
  uint64_t offset = (chance >> (11 + closer)) - ((uint64_t)1 << (52 - closer));
  walk->arguments[column] = *GV_IN(GV_CENTRE + column) + offset;
  walk->is_patterned = closer && (!column || walk->is_patterned);
  return gv_double_from_bits(walk->arguments[column]);
}

/* An error of some last places decides no rounding, and so claims nothing. */
GV_DEVICE bool gv_claims(gv_estimate estimate) {
  return estimate.error > 0 && estimate.error * gv_power_of_two(50) < gv_size_of(estimate.high);
}

GV_DEVICE gv_place gv_place_of(const gv_accurate *value) {
  uint64_t top = value->digits[0];
  int field = value->exponent + 1021; /* 1 less than that of a normal double */
  int dropped = field < 0 ? 11 - field : 11;
  gv_place place = {0, GV_HALF / 2, value->negative};
  if (field >= 2046) {
    place.toward_zero = GV_INFINITE_BITS - 1;
    place.fraction += GV_HALF;
  } else if (dropped == 64) {
    place.fraction = top;
  } else if (dropped < 64) {
    place.toward_zero = ((uint64_t)(field < 0 ? 0 : field) << 52) + (top >> dropped);
    place.fraction = top << (64 - dropped) | value->digits[1] >> dropped;
  }
  return place;
}

/* Whether a value that is on no boundary rounds to the result. */
GV_DEVICE bool gv_rounds_to(gv_place place, gv_mode mode, double result) {
  bool away = mode == GV_RN ? place.fraction >= GV_HALF : mode == (place.negative ? GV_RD : GV_RU);
  return gv_bits_of(result) == ((place.toward_zero + away) | (place.negative ? GV_SIGN_BIT : 0));
}

/* The fast path's error, as far as an accurate value of so many bits shows it, over that which it
 * allows. All is scaled to about 1. The differences cancel, and so are exact, but for one sum whose
 * rounding error is kept: an estimate that is nearly exact may allow far less than 2^-106. */
GV_DEVICE double gv_share(gv_estimate estimate, const gv_accurate *value, int bits) {
  int shift = estimate.scale - value->exponent;
  if (shift < -2000 || shift > 2000) return gv_double_from_bits(GV_INFINITE_BITS);
  double first = gv_power_of_two(shift / 2);
  double second = gv_power_of_two(shift - shift / 2) * (value->negative ? -1 : 1);
  const uint64_t *digits = value->digits;
  double high = (double)(digits[0] >> 11) * gv_power_of_two(-53);
  double middle = (double)((digits[0] << 53 | digits[1] >> 11) >> 11) * gv_power_of_two(-106);
  double low = (double)(digits[1] & gv_low_bits(22)) * gv_power_of_two(-128);
  double lowest = (double)digits[2] * gv_power_of_two(-192);

  double apart = high - estimate.high * first * second;
  double sum = apart + middle;
  double lost = middle - (sum - apart);
  double error = gv_size_of(sum - estimate.low * first * second + lost + low + lowest);
  error -= gv_power_of_two(-bits) + gv_power_of_two(-180);
  return error < 0 ? 0 : error / gv_size_of(estimate.error * first * second);
}

GV_DEVICE void gv_keep(gv_args args, size_t row, gv_walk *walk, int kind, uint64_t score,
                       const gv_accurate *value) {
  if (score <= walk->scores[kind]) return;
  walk->scores[kind] = score;
  int first = kind * GV_KEPT_COLUMNS;
  for (int i = 0; i < GV_MAX_SEARCHED_INPUTS; i++)
    *GV_OUT(first + GV_ARGUMENT + i) = walk->arguments[i];
  for (int i = 0; i < 4; i++) *GV_OUT(first + GV_DIGITS + i) = value->digits[i];
  *GV_OUT(first + GV_EXPONENT) = (uint64_t)(int64_t)value->exponent;
  *GV_OUT(first + GV_NEGATIVE) = value->negative;
}

/* As gv_is_saturated has it: whole tails lie next to a power of two or to an argument. */
GV_DEVICE bool gv_is_in_tail(const gv_walk *walk, gv_place place) {
  uint64_t above = place.toward_zero + 1;
  bool in_tail = (above & gv_low_bits(52)) <= 1;
  for (int i = 0; i < GV_MAX_SEARCHED_INPUTS; i++)
    in_tail |= above - (walk->arguments[i] & ~GV_SIGN_BIT) <= 2;
  return in_tail;
}

/* `agrees` says whether every result of the function is the accurate value, rounded. */
GV_DEVICE void gv_compare(gv_args args, size_t row, gv_walk *walk, double share,
                          const gv_accurate *value, gv_place place, bool agrees) {
  uint64_t beyond = place.fraction % GV_HALF;
  uint64_t distance = beyond < GV_HALF / 2 ? beyond : GV_HALF - beyond;
  bool on_boundary = distance < GV_ON_BOUNDARY_WITHIN;
  uint64_t worst = agrees || on_boundary ? gv_bits_of(share) & ~GV_SIGN_BIT : GV_INFINITE_BITS;
  uint64_t chance = gv_random(&walk->state);
  walk->compared++;
  gv_keep(args, row, walk, GV_ANY, chance, value);
  gv_keep(args, row, walk, GV_WORST, worst, value);
  if (on_boundary) {
    gv_keep(args, row, walk, GV_ON_BOUNDARY, chance, value);
  } else if (walk->is_patterned) {
    gv_keep(args, row, walk, GV_NEAREST_PATTERNED, GV_HALF - distance, value);
  } else if (!gv_is_in_tail(walk, place)) {
    gv_keep(args, row, walk, GV_NEAREST, GV_HALF - distance, value);
  }
}

GV_DEVICE void gv_end_walk(gv_args args, size_t row, const gv_walk *walk) {
  for (int kind = 0; kind < GV_KINDS; kind++)
    *GV_OUT(kind * GV_KEPT_COLUMNS + GV_SCORE) = walk->scores[kind];
  *GV_OUT(GV_COMPARED) = walk->compared;
}

#endif
