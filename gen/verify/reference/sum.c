#include "reference/sum.h"

#include "accumulator.h"
#include "allocate.h"
#include "reference/rounding.h"

enum { MAX_TERMS = GV_BLOCK_ROWS * GV_MAX_COLUMNS };
enum { TERM_BITS = 128, SUM_BITS = 4224 }; /* enough for a product of doubles, and for their sums */

typedef struct {
  mpfr_t value;
  mp_limb_t limbs[TERM_BITS / GMP_NUMB_BITS];
} term;

typedef struct {
  uint64_t rounded[4]; /* by mode */
  uint64_t rest, flags;
} answer;

/* Each term as two doubles, which hold any factor. */
typedef struct {
  gv_format result;
  size_t count;
  double factors[MAX_TERMS][2];
} question;

static void ask(const gv_group *group, const gv_call *call, question *asked) {
  const gv_format *formats = group->problem.input;
  int terms = call->summed_terms < group->terms ? call->summed_terms : group->terms;
  asked->result = group->problem.output[0];
  asked->count = 0;
  for (int thread = 0; thread < GV_BLOCK_ROWS; thread++) {
    if (!(call->summed_threads >> thread & 1)) continue;
    const uint64_t *row = gv_inputs_in_block(call, thread);
    for (const gv_term *own = group->term; own < group->term + terms; own++) {
      if (own->is_held && row[own->x] == gv_low_bits(formats[own->x].bits)) continue;
      double *factors = asked->factors[asked->count++];
      factors[0] = gv_to_double(formats[own->x], row[own->x]);
      factors[1] = own->y == own->x ? 1 : gv_to_double(formats[own->y], row[own->y]);
    }
  }
}

static uint64_t flags_of(mpfr_srcptr x) {
  const uint64_t other = GV_NOT_MINUS_ZERO | GV_NOT_PLUS_ZERO;
  if (mpfr_zero_p(x)) return mpfr_signbit(x) ? GV_NOT_PLUS_ZERO : GV_NOT_MINUS_ZERO;
  if (mpfr_nan_p(x)) return other | GV_PLUS_INFINITY | GV_MINUS_INFINITY;
  if (mpfr_inf_p(x)) return other | (mpfr_signbit(x) ? GV_MINUS_INFINITY : GV_PLUS_INFINITY);
  return other;
}

/* An accumulator's digits have only the finite terms. */
static void find_digest(answer *found, mpfr_ptr sum, mpfr_ptr *terms, size_t count) {
  found->flags = 0;
  for (size_t i = 0; i < count; i++) {
    found->flags |= flags_of(terms[i]);
    if (!mpfr_number_p(terms[i])) mpfr_set_zero(terms[i], 1);
  }
  mpfr_sum(sum, terms, count, MPFR_RNDN);
  mpfr_mul_2si(sum, sum, -GV_UNIT_EXPONENT, MPFR_RNDN);
  mpz_t units;
  mpz_init(units);
  mpfr_get_z(units, sum, MPFR_RNDN);
  found->rest = mpz_fdiv_ui(units, GV_PRIME);
  mpz_clear(units);
}

/* The sum is exact, so MPFR's mode bears only on the sign of a zero. */
static void find_roundings(answer *found, gv_format f, mpfr_ptr sum, mpfr_ptr *terms,
                           size_t count) {
  mpfr_sum(sum, terms, count, MPFR_RNDN);
  for (gv_mode mode = GV_RN; mode <= GV_RD; mode++) {
    if (mode == GV_RD && mpfr_zero_p(sum)) mpfr_sum(sum, terms, count, MPFR_RNDD);
    found->rounded[mode] =
        mpfr_nan_p(sum) ? gv_quiet_nan(f) : gv_round(f, gv_locate(f, sum, 0), mode);
  }
}

static answer solve(const question *asked) {
  term *numbers = gv_allocate(asked->count + 1, sizeof *numbers);
  mpfr_ptr *terms = gv_allocate(asked->count + 1, sizeof(mpfr_ptr));
  for (size_t i = 0; i < asked->count; i++) {
    terms[i] = numbers[i].value;
    mpfr_custom_init_set(terms[i], MPFR_ZERO_KIND, 0, TERM_BITS, numbers[i].limbs);
    mpfr_set_d(terms[i], asked->factors[i][0], MPFR_RNDN);
    mpfr_mul_d(terms[i], terms[i], asked->factors[i][1], MPFR_RNDN);
  }
  MPFR_DECL_INIT(sum, SUM_BITS);
  answer found = {0};
  if (asked->result.kind == GV_FLOAT) {
    find_roundings(&found, asked->result, sum, terms, asked->count);
  } else {
    find_digest(&found, sum, terms, asked->count);
  }
  free((void *)terms);
  free(numbers);
  return found;
}

/* The modes, and the threads of a warp, ask the same in turn. */
void gv_exact_sum(const gv_group *group, const gv_call *call, gv_mode mode) {
  static _Thread_local question asked, last;
  static _Thread_local answer found;
  ask(group, call, &asked);
  size_t bytes = offsetof(question, factors) + asked.count * sizeof *asked.factors;
  if (memcmp(&asked, &last, bytes) != 0) {
    memcpy(&last, &asked, bytes);
    found = solve(&asked);
  }
  if (asked.result.kind == GV_FLOAT) {
    call->out[0] = found.rounded[mode];
  } else {
    call->out[0] = found.rest;
    call->out[1] = found.flags;
  }
}
