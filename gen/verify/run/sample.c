#include "run/sample.h"

#include "allocate.h"
#include "random.h"

enum { MAX_BATCH = 16384, BATCHES_PER_THREAD = 16 };

typedef struct {
  const gv_inputs *inputs;
  uint64_t batch;
} sampling;

static size_t padded(size_t count) {
  return (count + GV_BLOCK_ROWS - 1) / GV_BLOCK_ROWS * GV_BLOCK_ROWS;
}

/* Rows past `count` repeat the last, so that a kernel always gets whole packets. */
static const char *launch_member(gv_worker *worker, const gv_problem *problem,
                                 const gv_member *member, gv_args args, const uint64_t *rows,
                                 size_t count) {
  size_t inputs = (size_t)problem->inputs;
  for (size_t i = 0; i < inputs; i++) {
    for (size_t row = 0; row < args.count; row++) {
      *GV_IN(i) = rows[(row < count ? row : count - 1) * inputs + i];
    }
  }
  for (size_t slot = 0; slot < (size_t)problem->outputs * args.stride; slot++)
    args.out[slot] = GV_POISON;
  worker->running = member->name;
  args.exact = member->claim.max_ulp == 0 && !member->claim.relaxed;
  args.outputs = problem->outputs;
  const char *error = gv_launch(worker, member->kernel, args);
  return error ? error : worker->backend->wait();
}

/* Sums, so that the order does not matter. All NaNs count as one. */
static void add_to_digests(gv_tally *tally, const gv_problem *problem, const uint64_t *inputs,
                           const uint64_t *results) {
  uint64_t state = 0;
  for (int i = 0; i < problem->inputs; i++) state = gv_random(&state) ^ inputs[i];
  tally->inputs_digest += gv_random(&state);
  for (int k = 0; k < problem->outputs; k++) {
    gv_format f = problem->output[k];
    state = gv_random(&state) ^ (gv_is_nan(f, results[k]) ? gv_quiet_nan(f) : results[k]);
  }
  tally->results_digest += gv_random(&state);
}

static void judge_row(gv_worker *worker, const gv_group *group, int first, int members,
                      const gv_args *runs, size_t row, const uint64_t *inputs, uint64_t order) {
  const gv_problem *problem = &group->problem;
  uint64_t results[GV_MAX_MEMBERS * GV_MAX_COLUMNS];
  results[0] = 0; /* gcc cannot tell that there is always an output */
  gv_verdict verdicts[GV_MAX_MEMBERS];
  for (int m = 0; m < members; m++) {
    gv_args args = runs[m];
    for (int k = 0; k < problem->outputs; k++) results[m * problem->outputs + k] = *GV_OUT(k);
  }
  gv_row judged = {inputs, results, (int)(row % GV_BLOCK_ROWS)};
  gv_judge_row(group, worker->reference, judged, group->member + first, members, verdicts);
  for (int m = 0; m < members; m++) {
    gv_args args = runs[m];
    for (int i = 0; i < problem->inputs; i++) {
      if (*GV_IN(i) != inputs[i]) verdicts[m] = (gv_verdict){.outcome = GV_INPUT_CHANGED};
    }
    gv_count(&worker->tallies[first + m], problem, order, inputs, verdicts[m]);
    if (group->surveys && order < GV_SWEEP_ORDER) {
      add_to_digests(&worker->tallies[first + m], problem, inputs,
                     results + (ptrdiff_t)m * problem->outputs);
    }
  }
}

const char *gv_try_rows(gv_worker *worker, const gv_group *group, int first, int members,
                        const uint64_t *rows, size_t count, uint64_t order) {
  const gv_problem *problem = &group->problem;
  size_t stride = padded(count);
  size_t inputs = (size_t)problem->inputs;
  size_t slots = (inputs + (size_t)problem->outputs) * stride;
  const char *error = gv_reserve(worker, GV_SHARED_MEMORY, (size_t)members * slots * sizeof *rows);
  if (error) return error;

  gv_args runs[GV_MAX_MEMBERS];
  for (int m = 0; m < members; m++) {
    uint64_t *in = (uint64_t *)worker->buffers[GV_SHARED_MEMORY].memory + (size_t)m * slots;
    runs[m] = (gv_args){.in = in,
                        .out = in + inputs * stride,
                        .stride = stride,
                        .count = stride,
                        .warp_size = group->call.warp_size,
                        .by_blocks = group->by_blocks};
    error = launch_member(worker, problem, &group->member[first + m], runs[m], rows, count);
    if (error) return error;
  }
  for (size_t row = 0; row < count; row++) {
    judge_row(worker, group, first, members, runs, row, rows + row * inputs, order + row);
  }
  return NULL;
}

static const char *sample_batch(gv_worker *worker, void *context, uint64_t task) {
  const sampling *plan = context;
  const gv_group *group = plan->inputs->group;
  size_t inputs = (size_t)group->problem.inputs;
  uint64_t start = task * plan->batch;
  uint64_t left = plan->inputs->rows - start;
  size_t count = left < plan->batch ? left : plan->batch;
  uint64_t *rows = gv_allocate(count * inputs, sizeof *rows);
  for (size_t row = 0; row < count; row++) {
    gv_make_row(plan->inputs, worker->reference, start + row, rows + row * inputs);
  }
  const char *error = gv_try_rows(worker, group, 0, group->members, rows, count, start);
  free(rows);
  return error;
}

bool gv_sample(gv_pool *pool, const gv_inputs *inputs, double progress_to, gv_tally *totals) {
  uint64_t share = inputs->rows / ((uint64_t)pool->threads * BATCHES_PER_THREAD) + 1;
  sampling plan = {inputs, padded(share < MAX_BATCH ? share : MAX_BATCH)};
  uint64_t tasks = (inputs->rows + plan.batch - 1) / plan.batch;
  gv_work work = {inputs->group, tasks, sample_batch, &plan, 0, progress_to};
  return gv_pool_run(pool, &work, totals);
}
