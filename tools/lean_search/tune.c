/* Moves the constants of one kernel until it misrounds as few arguments as may be, and prints them.
 *
 * lean.py defines KERNEL, EXACT, the sizes LEAST and MOST of the arguments to try, BOTH_SIGNS and
 * the number of constants that are FIXED. Its lean_constants.c has them all in `knobs`. */
#include "logarithmic.c"
#include "random.h"

#include <mpfr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A case is a value this near to a midpoint. On the probes a kernel may err by a quarter of it. */
#define NEAR 0x1p-46
enum { PROBES = 2048, MOST_CASES = 1 << 16, MOVES = 60000, MOVES_FROM_ONE_START = 4000 };

/* Another seed leaves a quotient or a root this far off, before it is rounded. */
static int inverse_sway, root_sway;
static double swayed_inverse(double x) {
  return inverse_sway ? (double)((1 + inverse_sway * 0x1p-56L) / x) : 1 / x;
}
static double swayed_root(double x) {
  return root_sway ? (double)((1 + root_sway * 0x1p-53L) * sqrtl(x)) : sqrt(x);
}

static double value; /* before its rounding */
static float rounded(double y) { return (float)(value = y); }

#define gm_cr_inverse swayed_inverse
#define gm_cr_root swayed_root
#define gm_f32_from_f64_rn rounded
#include "lean.c"

enum { KNOBS = sizeof knobs / sizeof *knobs };

typedef struct {
  float x, right;
  long double size;
} sample;

static sample cases[MOST_CASES], probes[PROBES];
static int case_count;
static uint64_t dice = 1;

static double chance(void) { return (double)(gv_random(&dice) >> 11) * 0x1p-53; }

static sample judged(float x) {
  MPFR_DECL_INIT(y, 200);
  mpfr_set_flt(y, x, MPFR_RNDN);
  EXACT(y, y, MPFR_RNDN);
  return (sample){x, mpfr_get_flt(y, MPFR_RNDN), fabsl(mpfr_get_ld(y, MPFR_RNDN))};
}

static void find_cases(void) {
  for (uint32_t sign = 0; sign <= BOTH_SIGNS; sign++) {
    for (uint32_t bits = gm_bits_from_f32(LEAST); bits < gm_bits_from_f32(MOST); bits++) {
      float x = gm_f32_from_bits(sign << 31 | bits), y = KERNEL(x);
      if (!((float)fabs(value * (1 - NEAR)) < (float)fabs(value * (1 + NEAR))) || isnan(y))
        continue;
      if (case_count == MOST_CASES) abort();
      cases[case_count++] = judged(x);
    }
  }
}

/* Of every exponent, and as many near 1 if the kernel takes those. */
static void choose_probes(void) {
  for (int i = 0; i < PROBES;) {
    float x = i % 2 || LEAST > 1 ? gm_f32_from_bits((uint32_t)gv_random(&dice))
                                 : (float)(16 * chance() - 8);
    if (!(fabsf(x) >= LEAST && fabsf(x) < MOST)) continue;
    probes[i] = judged(x);
    i += isnormal(probes[i].right);
  }
}

static double worst_error(void) {
  double worst = 0;
  for (int i = 0; i < PROBES; i++) {
    KERNEL(probes[i].x);
    worst = fmax(worst, (double)fabsl(fabs(value) / probes[i].size - 1));
  }
  return worst;
}

static bool is_right(sample own) {
  bool right = KERNEL(own.x) == own.right;
  if ((float)(value * (1 - NEAR / 16)) == (float)(value * (1 + NEAR / 16))) return right;
  for (int sways = 0; sways < 9; sways++) {
    inverse_sway = sways % 3 - 1, root_sway = sways / 3 - 1;
    right &= KERNEL(own.x) == own.right;
  }
  inverse_sway = root_sway = 0;
  return right;
}

/* It stops above `limit`. A wrong case moves to the front, where the next count meets it sooner. */
static int wrong_cases(int limit) {
  int wrong = 0;
  for (int i = 0; i < case_count && wrong <= limit; i++) {
    sample own = cases[i];
    if (is_right(own)) continue;
    memmove(cases + 1, cases, i * sizeof *cases);
    cases[0] = own;
    wrong++;
  }
  return wrong;
}

/* What moves a result by about a last place. It is 0 for a constant that cannot move so little. */
static double step_of(int knob) {
  double before = knobs[knob], far = before * 0x1p-20;
  knobs[knob] += far;
  double step = fabs(far) * 0x1p-52 / worst_error(), least = fabs(before) * 0x1p-52;
  knobs[knob] = before;
  return step < least / 8 ? 0 : fmax(step, least);
}

static void move_some(const double *steps) {
  do {
    int knob = FIXED + (int)(chance() * (KNOBS - FIXED));
    knobs[knob] += steps[knob] * (chance() - 0.5) * exp2(4 * chance());
  } while (chance() < 0.6);
}

/* A walk that seldom takes a step for the worse. It leaves the best constants that it met. */
static void search(int at_first) {
  double first[KNOBS], best[KNOBS], kept[KNOBS], steps[KNOBS];
  memcpy(first, knobs, sizeof knobs);
  memcpy(best, knobs, sizeof knobs);
  for (int i = FIXED; i < KNOBS; i++) steps[i] = step_of(i);
  for (int moves = 0, wrong = at_first, fewest = at_first; fewest && moves < MOVES; moves++) {
    if (moves % MOVES_FROM_ONE_START == 0) memcpy(knobs, first, sizeof knobs), wrong = at_first;
    memcpy(kept, knobs, sizeof knobs);
    move_some(steps);
    int limit = wrong + (chance() < 0.05), now = wrong_cases(limit);
    if (now <= limit && worst_error() < NEAR / 4)
      wrong = now;
    else
      memcpy(knobs, kept, sizeof knobs);
    if (wrong < fewest) memcpy(best, knobs, sizeof knobs), fewest = wrong;
  }
  memcpy(knobs, best, sizeof knobs);
}

/* A line of counts, one of the error and the constants, and one for each case that stays wrong. */
int main(void) {
  find_cases();
  choose_probes();
  if (worst_error() >= NEAR / 4) {
    printf("it errs by %g", worst_error());
    return 1;
  }
  int at_first = wrong_cases(MOST_CASES);
  search(at_first);
  printf("%d %d\n%a", case_count, at_first, worst_error());
  for (int i = 0; i < KNOBS; i++) printf(" %a", knobs[i]);
  for (const sample *own = cases; own < cases + case_count; own++) {
    if (!is_right(*own))
      printf("\n0x%08Xu 0x%08Xu", gm_bits_from_f32(own->x), gm_bits_from_f32(own->right));
  }
  return 0;
}
