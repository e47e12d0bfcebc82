/* The inputs are dealt into lots. Of each lot MPFR sees one input of each gv_kept_kind: it judges
 * the functions there, and measures the accurate path. */
#include "run/search.h"

#include <pthread.h>
#include <stdatomic.h>

#include "allocate.h"
#include "inputs/aim.h"
#include "random.h"
#include "run/sample.h"
#include "search/columns.h"

/* So many lots make a launch, which thus has whole blocks. */
enum { LOTS_PER_CHUNK = GV_BLOCK_ROWS };

/* More would keep a slow GPU in one kernel for too long. */
enum { MAX_STEPS = 1024 };

/* Draws without a claim are made up for, unless nearly all are such. */
enum { MAX_ROUNDS = 8 };

typedef struct {
  const gv_inputs *inputs;
  uint64_t steps, rows_per_lot;
  uint64_t first_chunk; /* of this round */
  atomic_bool found_wrong;
  pthread_mutex_t lock; /* of what follows */
  gv_searched *found;
  gv_hardest *hardest;
} searching;

typedef struct {
  gv_kept_kind kind;
  uint64_t column[GV_KEPT_COLUMNS];
} kept;

static uint64_t divided_up(uint64_t count, uint64_t by) { return (count + by - 1) / by; }

/* The centres are aimed as samples are: at the constants of the code, the turns of the formula,
 * multiples of pi / 2, and every exponent. */
static void fill_row(const searching *search, uint64_t number, gv_args args, size_t row) {
  const gv_group *group = search->inputs->group;
  uint64_t state = ~group->seed;
  state = gv_random(&state) ^ number;
  state = gv_random(&state);
  uint64_t centre[GV_MAX_SEARCHED_INPUTS] = {0};
  gv_draw_row(&group->problem, search->inputs->landmarks, &state, centre);
  for (int i = 0; i < GV_MAX_SEARCHED_INPUTS; i++) *GV_IN(GV_CENTRE + i) = centre[i];
  *GV_IN(GV_STATE) = gv_random(&state);
  *GV_IN(GV_STEPS) = search->steps;
}

/* The kernel reads and writes all the time, so it works on a copy in the device's memory. */
static const char *run_chunk(gv_worker *worker, const searching *search, uint64_t chunk,
                             gv_args *args) {
  const gv_backend *backend = worker->backend;
  const gv_group *group = search->inputs->group;
  size_t rows = LOTS_PER_CHUNK * search->rows_per_lot;
  size_t column_bytes = rows * sizeof(uint64_t);
  gv_args own[2];
  for (gv_memory kind = GV_SHARED_MEMORY; kind <= GV_DEVICE_MEMORY; kind++) {
    const char *error =
        gv_reserve(worker, kind, (GV_SEARCH_INPUTS + GV_SEARCH_OUTPUTS) * column_bytes);
    if (error) return error;
    uint64_t *in = worker->buffers[kind].memory;
    own[kind] = (gv_args){.in = in,
                          .out = in + GV_SEARCH_INPUTS * rows,
                          .stride = rows,
                          .count = rows,
                          .warp_size = group->call.warp_size,
                          .outputs = GV_SEARCH_OUTPUTS};
  }
  gv_args device = own[GV_DEVICE_MEMORY];
  *args = own[GV_SHARED_MEMORY];
  for (size_t row = 0; row < rows; row++) fill_row(search, chunk * rows + row, *args, row);

  worker->running = group->member[0].name;
  const char *error = backend->copy(device.in, args->in, GV_SEARCH_INPUTS * column_bytes);
  if (!error) error = backend->launch(group->search.kernel, device);
  if (!error) error = backend->copy(args->out, device.out, GV_SEARCH_OUTPUTS * column_bytes);
  return error ? error : backend->wait();
}

/* The best that any of some rows kept. */
static kept best_of(gv_args args, size_t first, size_t count, gv_kept_kind kind) {
  size_t column = (size_t)kind * GV_KEPT_COLUMNS;
  const uint64_t *scores = args.out + (column + GV_SCORE) * args.stride;
  size_t row = first;
  for (size_t other = first; other < first + count; other++) {
    if (scores[other] > scores[row]) row = other;
  }
  kept best = {.kind = kind};
  for (size_t i = 0; i < GV_KEPT_COLUMNS; i++) best.column[i] = *GV_OUT(column + i);
  return best;
}

/* As a part of the exact value, and 1 where there is none. */
static double accurate_error(const gv_group *group, gv_reference *reference, const kept *one) {
  gv_reference_at(reference, one->column + GV_ARGUMENT);
  const gv_enclosure *exact = gv_evaluate(reference, group->problem.reference[0], 1).value;
  if (!exact || !mpfr_regular_p(exact->lo)) return 1;
  MPFR_DECL_INIT(error, 256);
  MPFR_DECL_INIT(part, 64);
  mpfr_set_zero(error, 1);
  for (int i = 0; i < GV_EXPONENT - GV_DIGITS; i++) {
    intmax_t exponent = (int)one->column[GV_EXPONENT] - (intmax_t)64 * (i + 1);
    mpfr_set_uj_2exp(part, one->column[GV_DIGITS + i], exponent, MPFR_RNDN);
    mpfr_add(error, error, part, MPFR_RNDN);
  }
  mpfr_setsign(error, error, one->column[GV_NEGATIVE] != 0, MPFR_RNDN);
  mpfr_sub(error, error, exact->lo, MPFR_RNDN);
  mpfr_div(error, error, exact->lo, MPFR_RNDN);
  return fmin(1, fabs(mpfr_get_d(error, MPFR_RNDA)));
}

static gv_hard_row hard_row(const gv_group *group, gv_reference *reference,
                            const uint64_t *inputs) {
  gv_hard_row hard = {.nearness = gv_nearness(group, reference, inputs)};
  memcpy(hard.inputs, inputs, (size_t)group->problem.inputs * sizeof *inputs);
  return hard;
}

/* A path that errs too much fails every member, though their results here may be right. */
static void measure(gv_worker *worker, searching *search, const kept *one, uint64_t order) {
  const gv_group *group = search->inputs->group;
  const uint64_t *inputs = one->column + GV_ARGUMENT;
  double error = accurate_error(group, worker->reference, one);
  double share = one->kind == GV_WORST ? gv_double_from_bits(one->column[GV_SCORE]) : 0;
  gv_verdict verdict = {.outcome = GV_PASS};
  if (!(share <= 1)) verdict.outcome = isfinite(share) ? GV_FAST_PATH_ERRS : GV_PATHS_DIFFER;
  if (error > ldexp(1, -group->search.accurate_bits)) verdict.outcome = GV_ACCURATE_PATH_ERRS;
  for (int m = 0; m < group->members && verdict.outcome != GV_PASS; m++)
    gv_count(&worker->tallies[m], &group->problem, order, inputs, verdict);
  gv_hard_row hard = {.nearness = 1};
  if (one->kind == GV_NEAREST) hard = hard_row(group, worker->reference, inputs);

  gv_searched *found = search->found;
  size_t bytes = (size_t)group->problem.inputs * sizeof *inputs;
  pthread_mutex_lock(&search->lock);
  found->judged++;
  found->accurate_error = fmax(found->accurate_error, error);
  found->nearest = fmin(found->nearest, hard.nearness);
  bool ties = share == found->share && memcmp(inputs, found->share_at, bytes) < 0;
  if (isfinite(share) && (share > found->share || ties)) {
    found->share = share;
    memcpy(found->share_at, inputs, bytes);
  }
  if (hard.nearness < 1) gv_offer_hard_row(search->hardest, &hard);
  pthread_mutex_unlock(&search->lock);
}

static const char *search_chunk(gv_worker *worker, void *context, uint64_t task) {
  searching *search = context;
  const gv_group *group = search->inputs->group;
  if (search->found_wrong) return NULL;
  uint64_t chunk = search->first_chunk + task;
  gv_args args;
  const char *error = run_chunk(worker, search, chunk, &args);
  if (error) return error;

  uint64_t compared = 0;
  for (size_t row = 0; row < args.count; row++) compared += *GV_OUT(GV_COMPARED);
  pthread_mutex_lock(&search->lock);
  search->found->compared += compared;
  pthread_mutex_unlock(&search->lock);

  kept chosen[LOTS_PER_CHUNK * GV_KINDS];
  uint64_t rows[LOTS_PER_CHUNK * GV_KINDS * GV_MAX_SEARCHED_INPUTS];
  size_t inputs = (size_t)group->problem.inputs;
  size_t count = 0;
  for (size_t first = 0; first < args.count; first += search->rows_per_lot) {
    for (gv_kept_kind kind = GV_ANY; kind < GV_KINDS; kind++) {
      chosen[count] = best_of(args, first, search->rows_per_lot, kind);
      memcpy(rows + count * inputs, chosen[count].column + GV_ARGUMENT, inputs * sizeof *rows);
      count += chosen[count].column[GV_SCORE] != 0;
    }
  }
  if (!count) return NULL;

  /* A wrong result is the plainer finding, and so comes first. */
  uint64_t order = GV_SWEEP_ORDER + chunk * LOTS_PER_CHUNK * GV_KINDS;
  error = gv_try_rows(worker, group, 0, group->members, rows, count, order);
  for (size_t i = 0; i < count && !error; i++)
    measure(worker, search, &chosen[i], GV_SWEEP_ORDER + order + i);
  for (int m = 0; m < group->members; m++) {
    if (worker->tallies[m].failures) search->found_wrong = true;
  }
  return error;
}

static void offer_listed_rows(const gv_group *group, gv_hardest *hardest) {
  gv_reference *reference = gv_reference_new(group);
  for (int i = 0; i < group->listed; i++) {
    gv_hard_row hard = hard_row(group, reference, group->listed_rows[i]);
    gv_offer_hard_row(hardest, &hard);
  }
  gv_reference_free(reference);
}

bool gv_search(gv_pool *pool, const gv_inputs *inputs, gv_tally *totals, gv_searched *found,
               gv_hardest *hardest) {
  const gv_group *group = inputs->group;
  double start = gv_seconds();
  uint64_t wanted = group->search.count;
  uint64_t per_lot = divided_up(wanted, group->search.lots);
  searching search = {
      .inputs = inputs, .lock = PTHREAD_MUTEX_INITIALIZER, .found = found, .hardest = hardest};
  search.rows_per_lot = divided_up(per_lot, MAX_STEPS);
  search.steps = divided_up(per_lot, search.rows_per_lot);
  uint64_t per_chunk = LOTS_PER_CHUNK * search.rows_per_lot * search.steps;

  *found = (gv_searched){.nearest = 1};
  bool ran = true;
  for (int round = 0; round < MAX_ROUNDS && ran && found->compared < wanted; round++) {
    uint64_t tasks = divided_up(wanted - found->compared, per_chunk);
    gv_work work = {group, tasks, search_chunk, &search, (double)found->compared / (double)wanted,
                    1};
    ran = gv_pool_run(pool, &work, totals);
    search.first_chunk += tasks;
  }
  offer_listed_rows(group, hardest);
  gv_pick_hardest(&group->problem, hardest);
  found->seconds = gv_seconds() - start;
  return ran;
}
