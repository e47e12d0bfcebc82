/* Moves the constants of one kernel until it misrounds no argument, and prints them.
 *
 * lean.py defines KERNEL and EXACT, and makes the kernel take its constants from `knobs`. The
 * arguments are the fields of `task`, and then the constants. */
#include "proxy.c"
#include "random.h"

#include <math.h>
#include <mpfr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A case is a value this near to a midpoint. On the samples a kernel may err by half of it. */
#define NEAR 0x1p-42
enum { PROBES = 2048, MOST_SAMPLES = 1 << 17, MOST_KNOBS = 256 };
enum { MOVES = 40000, MOVES_FROM_ONE_START = 4000 };

static struct {
  float least, most; /* the sizes of the arguments to try */
  double floor;      /* a value is also a case if it is this near, whatever its size */
  bool both_signs;
  int fixed, count; /* of the constants; the first ones stay */
} task;
static double knobs[MOST_KNOBS];

/* Another seed leaves a quotient or a root this far off, before it is rounded. */
static int inverse_sway, root_sway;
static double swayed_inverse(double x) {
  return inverse_sway ? (double)((1 + inverse_sway * 0x1p-56L) / x) : x == 0 ? NAN : 1 / x;
}
static double swayed_root(double x) {
  return root_sway ? (double)((1 + root_sway * 0x1p-53L) * sqrtl(x)) : sqrt(x);
}

static double value; /* its size, before the rounding */
static float rounded(double y) { return value = fabs(y), (float)y; }

#define gm_cr_inverse swayed_inverse
#define gm_cr_root swayed_root
#define gm_f32_from_f64_rn rounded
#include "lean_gamma.c"
#include "lean_inverse.c"
#include "lean_cbrt.c"
#include "lean_trigonometric.c"

typedef struct {
  float x, right;
  long double size;
} sample;

static sample samples[MOST_SAMPLES];
static int sample_count;
static uint64_t dice = 1;

static double chance(void) { return (double)(gv_random(&dice) >> 11) * 0x1p-53; }

static double nearness(double size) { return size * NEAR + task.floor; }

static int log_of_gamma(mpfr_t y, const mpfr_t x, mpfr_rnd_t mode) {
  int sign;
  return mpfr_lgamma(y, &sign, x, mode);
}

static sample judged(float x) {
  MPFR_DECL_INIT(y, 200);
  mpfr_set_flt(y, x, MPFR_RNDN);
  EXACT(y, y, MPFR_RNDN);
  return (sample){x, mpfr_get_flt(y, MPFR_RNDN), fabsl(mpfr_get_ld(y, MPFR_RNDN))};
}

static void find_cases(void) {
  uint32_t end = gm_bits_from_f32(task.most);
  for (uint32_t sign = 0; sign <= task.both_signs; sign++) {
    for (uint32_t bits = gm_bits_from_f32(task.least); bits < end; bits++) {
      float x = gm_f32_from_bits(sign << 31 | bits), y = KERNEL(x);
      if (!((float)(value - nearness(value)) < (float)(value + nearness(value))) || isnan(y))
        continue;
      if (sample_count == MOST_SAMPLES - PROBES) abort();
      samples[sample_count++] = judged(x);
    }
  }
}

/* Of every exponent, and as many near 1 if the kernel takes those. */
static void add_probes(void) {
  for (int i = 0; i < PROBES;) {
    float x = i % 2 || task.least > 1 ? gm_f32_from_bits((uint32_t)gv_random(&dice))
                                      : (float)(16 * chance() - 8);
    if (!(fabsf(x) >= task.least && fabsf(x) < task.most)) continue;
    samples[sample_count] = judged(x);
    if (isnormal(samples[sample_count].right)) sample_count++, i++;
  }
}

static bool rounds_right(sample own) {
  return gm_bits_from_f32(KERNEL(own.x)) == gm_bits_from_f32(own.right);
}

static double worst; /* error so far, as a share of the nearness */

static bool is_right(sample own) {
  bool right = rounds_right(own);
  double margin = nearness(value) / 16;
  worst = fmax(worst, (double)fabsl(value - own.size) / nearness(value));
  if ((float)(value - margin) == (float)(value + margin)) return right;
  for (int sways = 0; sways < 9; sways++) {
    inverse_sway = sways % 3 - 1, root_sway = sways / 3 - 1;
    right &= rounds_right(own);
  }
  inverse_sway = root_sway = 0;
  return right;
}

/* It stops above `limit`. The wrong ones move to the front, where the next count meets them. */
static int wrong_samples(int limit) {
  int wrong = 0;
  worst = 0;
  for (int i = 0; i < sample_count && wrong <= limit; i++) {
    sample own = samples[i];
    if (is_right(own)) continue;
    memmove(samples + 1, samples, i * sizeof *samples);
    samples[0] = own;
    wrong++;
  }
  return wrong;
}

/* How the value changes with a constant. */
static double slope_of(int knob, float x) {
  double before = knobs[knob], step = before * 0x1p-16;
  KERNEL(x);
  double from = value;
  knobs[knob] += step;
  KERNEL(x);
  knobs[knob] = before;
  return (value - from) / step;
}

/* Moves a sample's value by 1 to 64 of its last places, mostly to the side where it belongs. */
static void move_for(sample own) {
  for (int tries = 0; tries < 4 * task.count; tries++) {
    int knob = task.fixed + (int)(chance() * (task.count - task.fixed));
    double slope = slope_of(knob, own.x);
    if (slope == 0 || isnan(slope)) continue;
    double step = nearness((double)own.size) * exp2(6 * chance() - 11) / slope;
    knobs[knob] += (fabsf(own.right) > own.size) == (chance() < 0.8) ? step : -step;
    if (chance() < 0.6) return;
  }
}

/* A walk that seldom takes a step for the worse. It leaves the best constants that it met. */
static void search(int at_first) {
  double first[MOST_KNOBS], best[MOST_KNOBS], kept[MOST_KNOBS];
  memcpy(first, knobs, sizeof knobs);
  memcpy(best, knobs, sizeof knobs);
  for (int moves = 0, wrong = at_first, fewest = at_first; fewest && moves < MOVES; moves++) {
    if (moves % MOVES_FROM_ONE_START == 0) memcpy(knobs, first, sizeof knobs), wrong = at_first;
    memcpy(kept, knobs, sizeof knobs);
    int culprit = -1;
    for (int left = 1 + (int)(chance() * wrong); left;) left -= !is_right(samples[++culprit]);
    move_for(samples[culprit]);
    int limit = wrong + (chance() < 0.05), now = wrong_samples(limit);
    if (now <= limit && worst < 0.5)
      wrong = now;
    else
      memcpy(knobs, kept, sizeof knobs);
    if (wrong < fewest) memcpy(best, knobs, sizeof knobs), fewest = wrong;
  }
  memcpy(knobs, best, sizeof knobs);
}

/* A line of counts and one of the constants, or else what went wrong. */
int main(int count, char **words) {
  task.least = strtof(words[1], NULL), task.most = strtof(words[2], NULL);
  task.floor = strtod(words[3], NULL), task.both_signs = strtod(words[4], NULL) != 0;
  task.fixed = (int)strtod(words[5], NULL), task.count = count - 6;
  for (int i = 0; i < task.count; i++) knobs[i] = strtod(words[6 + i], NULL);
  find_cases();
  int cases = sample_count;
  add_probes();
  int at_first = wrong_samples(MOST_SAMPLES);
  if (worst >= 0.5) {
    printf("it errs by %g of the nearness", worst);
    return 1;
  }
  search(at_first);
  int left = wrong_samples(MOST_SAMPLES);
  for (int i = 0; i < left; i++) printf("it misrounds %a\n", samples[i].x);
  if (left) return 1;
  printf("%d %d\n", cases, at_first);
  for (int i = 0; i < task.count; i++) printf("%a ", knobs[i]);
  return 0;
}
