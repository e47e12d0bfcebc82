/* The error of a result is its distance from the exact value, in units in the last place of the
 * exact value. NaN, infinity and the sign of zero are judged apart from that. */
#include "judge/judge.h"

#include <limits.h>

#include "reference/rounding.h"
#include "reference/sum.h"

#define NO_FLOOR LONG_MIN
enum { FAR_UNIT = 1 << 20 };

/* An error figure is good enough once the enclosure's width adds no more than this to it. */
static const double SETTLED_ULPS = 0x1p-12;

/* The right answer for one output, as far as one level of precision knows it. */
typedef struct {
  gv_format format;
  gv_result exact;
  gv_position lo, hi;
  long floor_exponent;
  int level;
} answer;

static void find_answer(answer *a, gv_reference *reference, gv_program program, int level) {
  a->level = level;
  a->exact = gv_evaluate(reference, program, level);
  const gv_enclosure *e = a->exact.value;
  if (!e) return;
  a->lo = gv_locate(a->format, e->lo, e->lo_open);
  a->hi = e->point ? a->lo : gv_locate(a->format, e->hi, -(int)e->hi_open);
}

static gv_outcome compare(gv_format f, gv_claim claim, uint64_t got, uint64_t want) {
  if (gv_is_nan(f, got) != gv_is_nan(f, want)) return GV_WRONG_CLASS;
  if (gv_is_nan(f, want))
    return gv_is_quiet_nan(f, got) || !claim.quiet_nans ? GV_PASS : GV_SIGNALLING;
  if (got == want) return GV_PASS;
  return f.kind == GV_FLOAT && (got ^ want) == gv_sign_bit(f) ? GV_WRONG_SIGN : GV_WRONG_VALUE;
}

static gv_outcome judge_bits(const answer *a, gv_claim claim, gv_verdict *verdict) {
  gv_format f = a->format;
  if (a->exact.value->cancelled && claim.mode == GV_RD && f.kind == GV_FLOAT) {
    verdict->want = gv_round(f, (gv_position){true, 0, GV_ON_GRID}, GV_RD);
  } else if (verdict->want != gv_round(f, a->hi, claim.mode)) {
    return GV_UNDECIDED;
  }
  return compare(f, claim, verdict->got, verdict->want);
}

/* (got - end) / 2^unit. Infinity stands for every value from the first power of two past the
 * largest number, so an overflow that comes slightly early has a small error. */
static double signed_error(gv_format f, uint64_t got, mpfr_srcptr end, int unit) {
  MPFR_DECL_INIT(error, 64);
  gv_decode(error, f, got);
  if (mpfr_inf_p(error)) {
    mpfr_set_si_2exp(error, mpfr_sgn(error), gv_max_exponent(f) + 1, MPFR_RNDN);
    if (mpfr_sgn(end) == mpfr_sgn(error) && mpfr_cmpabs(end, error) >= 0) return 0;
  }
  mpfr_sub(error, error, end, MPFR_RNDA);
  mpfr_mul_2si(error, error, -unit, MPFR_RNDA);
  return mpfr_get_d(error, MPFR_RNDA);
}

static int unit_of(const answer *a) {
  const gv_enclosure *e = a->exact.value;
  mpfr_srcptr inner = a->hi.negative ? gv_upper(e) : e->lo;
  bool has_exponent = a->lo.negative == a->hi.negative && mpfr_regular_p(inner);
  long exponent = has_exponent ? mpfr_get_exp(inner) - 1 : NO_FLOOR;
  int unit = gv_ulp_exponent(a->format, exponent);
  if (a->floor_exponent == NO_FLOOR) return unit;
  /* A floor may lie past the largest number, as the norm of a result with a finite part does. */
  long of_floor = a->floor_exponent - (a->format.precision - 1);
  return of_floor > unit ? (int)(of_floor < FAR_UNIT ? of_floor : FAR_UNIT) : unit;
}

static gv_outcome judge_bound(const answer *a, gv_claim claim, gv_verdict *verdict) {
  gv_format f = a->format;
  if (gv_is_nan(f, verdict->got)) return GV_WRONG_CLASS;
  bool sign_matters = a->floor_exponent == NO_FLOOR;
  bool sign_known = a->lo.negative == a->hi.negative;
  bool negative = (verdict->got & gv_sign_bit(f)) != 0;
  if (sign_matters && sign_known && negative != a->lo.negative) return GV_WRONG_SIGN;
  if (claim.relaxed) return GV_PASS;

  int unit = unit_of(a);
  double above = signed_error(f, verdict->got, a->exact.value->lo, unit);
  double below = signed_error(f, verdict->got, gv_upper(a->exact.value), unit);
  double most = fmax(fabs(above), fabs(below));
  double least = above * below <= 0 ? 0 : fmin(fabs(above), fabs(below));
  bool last = a->level == GV_LEVELS - 1;
  bool settled =
      last || (most - least <= SETTLED_ULPS * fmax(1, least) && (sign_known || !sign_matters));
  if (least > claim.max_ulp && (settled || isinf(most))) {
    verdict->ulps = least;
    return GV_BEYOND_BOUND;
  }
  if (most > claim.max_ulp || !settled) return GV_UNDECIDED;
  verdict->ulps = most;
  return GV_PASS;
}

/* NaN, infinity, zero and the spec's special values leave no room for error. */
static bool must_match(const answer *a) {
  const gv_enclosure *e = a->exact.value;
  if (a->format.kind != GV_FLOAT) return true;
  if (!e->point) return false;
  if (mpfr_zero_p(e->lo) && a->floor_exponent == NO_FLOOR) return true;
  return !mpfr_number_p(e->lo) || (a->exact.stated && a->lo.offset == GV_ON_GRID);
}

static void measure(const answer *a, gv_verdict *verdict) {
  gv_format f = a->format;
  if (f.kind != GV_FLOAT) return;
  verdict->special = must_match(a) || verdict->outcome == GV_WRONG_CLASS;
  if (verdict->special) return;
  double above = signed_error(f, verdict->got, a->exact.value->lo, unit_of(a));
  double below = signed_error(f, verdict->got, gv_upper(a->exact.value), unit_of(a));
  verdict->ulps = above * below <= 0 ? 0 : fmin(fabs(above), fabs(below));
}

static gv_verdict judge_result(const answer *a, gv_claim claim, uint64_t got) {
  gv_verdict verdict = {.outcome = GV_UNDECIDED, .got = got};
  if (!a->exact.value) return verdict;
  verdict.want = gv_round(a->format, a->lo, claim.mode);
  bool by_bits = (claim.max_ulp == 0 && !claim.relaxed) || must_match(a);
  verdict.outcome = by_bits ? judge_bits(a, claim, &verdict) : judge_bound(a, claim, &verdict);
  if (claim.measures && verdict.outcome > GV_UNDECIDED) measure(a, &verdict);
  return verdict;
}

static long floor_exponent(const gv_group *group, gv_reference *reference) {
  gv_program program = group->problem.ulp_floor;
  if (program.first == program.end) return NO_FLOOR;
  const gv_enclosure *floor = gv_evaluate(reference, program, 0).value;
  return floor && mpfr_regular_p(floor->lo) ? mpfr_get_exp(floor->lo) - 1 : NO_FLOOR;
}

/* A function of a whole warp or block sees the inputs of all its threads. */
static bool has_subnormal(const gv_group *group, gv_row row) {
  int count = group->problem.inputs;
  int threads = group->rules[0].lanemask ? group->call.warp_size : 1;
  if (group->by_blocks) threads = GV_BLOCK_ROWS;
  const uint64_t *inputs = row.inputs - (ptrdiff_t)(row.place % threads) * count;
  for (int i = 0; i < count * threads; i++) {
    if (gv_is_subnormal(group->problem.input[i % count], inputs[i])) return true;
  }
  return false;
}

/* A row's verdict is its first failing output's, or else that with the largest error. */
static void merge(gv_verdict *row, gv_verdict verdict, int output, gv_format f) {
  verdict.output = output;
  uint64_t poison = GV_POISON & gv_low_bits(f.bits);
  bool failed = verdict.outcome > GV_UNDECIDED;
  if (failed && (verdict.got == GV_POISON || (f.bits > 8 && verdict.got == poison))) {
    verdict.outcome = GV_NOT_WRITTEN;
  }
  if (row->outcome == GV_PASS && (verdict.outcome != GV_PASS || verdict.ulps > row->ulps)) {
    *row = verdict;
  }
}

static void judge_by_model(const gv_group *group, gv_row row, const gv_member *member, int members,
                           gv_verdict *verdicts) {
  const gv_problem *problem = &group->problem;
  uint64_t want[GV_MAX_COLUMNS];
  for (int k = 0; k < problem->outputs; k++) want[k] = GV_POISON;
  gv_call call = group->call;
  call.in = row.inputs;
  call.out = want;
  call.place = row.place;
  call.thread = row.place ? row.place % call.warp_size : 0;
  group->model(&call);
  for (int m = 0; m < members; m++) {
    if (call.summed_threads) gv_exact_sum(group, &call, member[m].claim.mode);
    if (call.undefined) verdicts[m].outcome = GV_NOT_JUDGED;
    for (int k = 0; k < problem->outputs; k++) {
      gv_format f = problem->output[k];
      gv_verdict verdict = {.got = row.results[m * problem->outputs + k]};
      verdict.want = want[k] & gv_low_bits(f.bits);
      bool both_nan = call.any_nan && gv_is_nan(f, verdict.got) && gv_is_nan(f, verdict.want);
      verdict.outcome = verdict.got == verdict.want || both_nan ? GV_PASS : GV_WRONG_VALUE;
      merge(&verdicts[m], verdict, k, f);
    }
  }
}

void gv_judge_row(const gv_group *group, gv_reference *reference, gv_row row,
                  const gv_member *member, int members, gv_verdict *verdicts) {
  const gv_problem *problem = &group->problem;
  gv_reference_at(reference, row.inputs);
  bool judged = gv_in_domain(reference);
  for (int m = 0; m < members; m++) {
    bool may_flush = member[m].claim.relaxed && has_subnormal(group, row);
    verdicts[m] = (gv_verdict){.outcome = judged && !may_flush ? GV_PASS : GV_NOT_JUDGED};
  }
  if (!judged) return;
  if (group->model) {
    judge_by_model(group, row, member, members, verdicts);
    return;
  }

  answer a = {.floor_exponent = floor_exponent(group, reference)};
  for (int k = 0; k < problem->outputs; k++) {
    a.format = problem->output[k];
    find_answer(&a, reference, problem->reference[k], 0);
    for (int m = 0; m < members; m++) {
      uint64_t got = row.results[m * problem->outputs + k];
      gv_verdict verdict = judge_result(&a, member[m].claim, got);
      while (verdict.outcome == GV_UNDECIDED && a.level < GV_LEVELS - 1) {
        find_answer(&a, reference, problem->reference[k], a.level + 1);
        verdict = judge_result(&a, member[m].claim, got);
      }
      if (got > gv_low_bits(a.format.bits)) verdict.outcome = GV_WRONG_VALUE;
      merge(&verdicts[m], verdict, k, a.format);
    }
  }
}

double gv_nearness(const gv_group *group, gv_reference *reference, const uint64_t *inputs) {
  gv_format f = group->problem.output[0];
  gv_reference_at(reference, inputs);
  const gv_enclosure *exact = gv_evaluate(reference, group->problem.reference[0], 0).value;
  if (!exact || !mpfr_regular_p(exact->lo) || f.kind != GV_FLOAT) return 1;
  long exponent = mpfr_get_exp(exact->lo) - 1;
  if (exponent > gv_max_exponent(f) || exponent < gv_min_exponent(f) - f.precision) return 1;
  MPFR_DECL_INIT(halves, 256);
  MPFR_DECL_INIT(whole, 256);
  mpfr_mul_2si(halves, exact->lo, 1 - gv_ulp_exponent(f, exponent), MPFR_RNDN);
  mpfr_rint(whole, halves, MPFR_RNDN);
  mpfr_sub(halves, halves, whole, MPFR_RNDN);
  return exact->point && mpfr_zero_p(halves) ? 1 : fabs(mpfr_get_d(halves, MPFR_RNDN));
}
