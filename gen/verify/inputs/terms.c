/* Three terms are the core: a number of the result's format, half its last place, and a trace that
 * breaks the tie. The others are noise, which mostly comes in pairs that cancel. */
#include "inputs/terms.h"

#include "inputs/dice.h"
#include "inputs/edges.h"

enum { CORE = 3, NEAR_TERMS = 32 };

typedef enum { CANCELLING, PLAIN, ZEROS } noise_kind;

typedef struct {
  int lowest, highest; /* exponents that a term can have */
  int precision, exponent;
  noise_kind noise;
  int noise_from, noise_to;
  bool has_core;
  int zero_sign; /* 0 or 1, 2 for either, 3 for terms that are left out */
  int specials;  /* one term in so many is not finite, unless this is 0 */
  int first;     /* the place of the core */
} plan;

typedef struct {
  double digits; /* with the sign */
  int exponent;
  double other; /* the digits of a second factor */
} number;

static int clamped(int x, int lo, int hi) { return x < lo ? lo : x > hi ? hi : x; }

static int least_exponent(gv_format f) { return gv_min_exponent(f) - f.precision + 1; }

static int core_exponent(uint64_t *state, const plan *own, gv_format to) {
  switch (gv_among(state, 0, 5)) {
  case 0: return gv_max_exponent(to) + gv_among(state, -1, 1);
  case 1: return gv_min_exponent(to) + gv_among(state, -to.precision - 1, 1);
  case 2: return gv_among(state, own->lowest, own->highest);
  case 3: return gv_among(state, gv_min_exponent(to), gv_max_exponent(to));
  default: return gv_among(state, -4, 4);
  }
}

static plan make_plan(const gv_group *group, uint64_t state, int terms) {
  gv_format f = group->problem.input[group->term->x];
  gv_format to = group->problem.output[0].kind == GV_FLOAT ? group->problem.output[0] : f;
  int factors = group->term->y == group->term->x ? 1 : 2;
  plan own = {.lowest = factors * least_exponent(f), .highest = factors * gv_max_exponent(f)};
  own.precision = to.precision;
  own.exponent = core_exponent(&state, &own, to);
  own.noise = gv_chance(&state, 8) ? ZEROS : gv_chance(&state, 4) ? PLAIN : CANCELLING;
  int centre = gv_chance(&state, 2) ? own.exponent : gv_among(&state, own.lowest, own.highest);
  if (gv_chance(&state, 6)) centre = own.highest;
  int spread = (int)gv_whole(&state, 13);
  own.noise_from = clamped(centre - spread, own.lowest, own.highest);
  own.noise_to = clamped(centre + spread / 2, own.lowest, own.highest);
  own.has_core = !gv_chance(&state, own.noise == ZEROS ? 2 : 8);
  own.zero_sign = gv_among(&state, 0, 3);
  own.specials = gv_chance(&state, 10) ? terms / 2 + 1 : 0;
  own.first = gv_among(&state, 0, (terms < NEAR_TERMS ? terms : NEAR_TERMS) - 1);
  return own;
}

static double any_digits(uint64_t *state, int precision) {
  uint64_t bits = gv_chance(state, 4) ? UINT64_MAX : gv_random(state);
  double digits = 1 + ldexp((double)(bits & gv_low_bits(precision - 1)), 1 - precision);
  return gv_chance(state, 2) ? -digits : digits;
}

static number core_term(const plan *own, uint64_t *state, int place) {
  double digits = any_digits(state, place ? 1 : own->precision);
  if (place && gv_chance(state, 2 + 4 * (place == 1))) digits = 0;
  int below = place ? own->precision - gv_chance(state, 4) : 0;
  if (place == 2) below += 1 + (int)gv_whole(state, 11);
  return (number){digits, own->exponent - below, 1};
}

static number noise_term(const plan *own, uint64_t *state, bool negated) {
  number term = {any_digits(state, 53)};
  term.other = any_digits(state, 53);
  term.exponent = gv_among(state, own->noise_from, own->noise_to);
  if (negated) term.digits = -term.digits;
  return term;
}

static uint64_t scaled(gv_format f, double digits, int exponent) {
  uint64_t bits = gv_nearest(f, ldexp(digits, exponent));
  return bits - (gv_magnitude(f, bits) == gv_infinity(f));
}

static void write_term(const gv_group *group, gv_term at, number term, uint64_t *state,
                       uint64_t *row) {
  gv_format f = group->problem.input[at.x];
  int lowest = least_exponent(f);
  int highest = gv_max_exponent(f);
  int second = 0;
  if (at.y != at.x) {
    int spread = gv_chance(state, 2) ? 2 : highest;
    second = term.exponent / 2 + gv_among(state, -spread, spread);
    second = clamped(second, term.exponent - highest, term.exponent - lowest);
    second = clamped(second, lowest, highest);
    row[at.y] = scaled(f, term.other, second);
  }
  row[at.x] = scaled(f, term.digits, clamped(term.exponent - second, lowest, highest));
}

static void make_special(const gv_group *group, gv_term at, uint64_t *state, uint64_t *row) {
  gv_format f = group->problem.input[at.x];
  int column = gv_chance(state, 2) ? at.x : at.y;
  if (gv_chance(state, 4)) row[at.x + at.y - column] = 0;
  row[column] = gv_any_sign(state, f, gv_infinity(f) + gv_chance(state, 4));
}

static uint64_t state_for(uint64_t seed, int place) {
  uint64_t state = seed + (uint64_t)place;
  return gv_random(&state);
}

void gv_draw_terms(const gv_group *group, uint64_t seed, int thread, int threads, uint64_t *row) {
  int terms = group->terms * threads;
  plan own = make_plan(group, seed, terms);
  int run = threads > NEAR_TERMS ? terms / 2 : terms; /* half a block may be a warp */
  for (int i = 0; i < group->terms; i++) {
    gv_term at = group->term[i];
    int index = thread * group->terms + i;
    int start = index / run * run;
    int place = (index + run - own.first) % run;
    int pair = (place + 1) / 2;
    uint64_t alone = state_for(~seed, index);
    uint64_t shared = state_for(seed, start + pair);
    uint64_t *state = place < CORE || own.noise == PLAIN ? &alone : &shared;

    number term = {own.zero_sign == 1 || (own.zero_sign == 2 && gv_chance(&alone, 2)) ? -0.0 : 0.0};
    term.other = 1;
    if (place < CORE) {
      if (own.has_core && !start) term = core_term(&own, state, place);
    } else if (own.noise != ZEROS && 2 * pair < run) {
      term = noise_term(&own, state, place % 2);
    }
    write_term(group, at, term, state, row);
    if (own.zero_sign == 3 && at.is_held && term.digits == 0) {
      row[at.x] = gv_low_bits(group->problem.input[at.x].bits);
    }
    if (own.specials && gv_chance(&alone, own.specials)) make_special(group, at, &alone, row);
  }
}
