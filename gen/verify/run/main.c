/* gpumath-verify LIBRARY THREADS < JOB
 *
 * LIBRARY holds a backend and kernels, job.h describes the job, and report.h the output. */
#include <dlfcn.h>

#include "allocate.h"
#include "run/job.h"
#include "run/report.h"
#include "run/sample.h"
#include "run/search.h"
#include "run/sweep.h"

enum { ALL_HOLDS, FINDING, BAD_JOB, NO_DEVICE };

static int fail(int status, const char *cause) {
  gv_report_error(NULL, cause);
  return status;
}

/* False if a kernel could not run, after which the device may be unusable. */
static bool run_group(gv_pool *pool, const gv_group *group, gv_screen_kernels screen, int *status) {
  gv_report_start(group);
  double start = gv_seconds();
  gv_tally totals[GV_MAX_MEMBERS] = {0};
  gv_inputs *inputs = gv_plan_inputs(group);
  bool enumerated = inputs->exhaustive;
  bool sweeps = group->sweep_count && !enumerated;
  double sampled = sweeps ? 1.0 / (group->members + 1) : group->search.kernel ? 0 : 1;
  bool ran = gv_sample(pool, inputs, sampled, totals);
  gv_searched searched = {0};
  gv_hardest hardest = {0}; /* which the first member reports */
  if (ran && group->search.kernel) ran = gv_search(pool, inputs, totals, &searched, &hardest);
  gv_free_inputs(inputs);
  double sampling_share = (gv_seconds() - start) / group->members;

  for (int m = 0; m < group->members && ran; m++) {
    gv_tally *tally = &totals[m];
    bool complete = enumerated;
    start = gv_seconds();
    /* A survey sweeps again after the first failure, to measure the rest. */
    for (bool due = sweeps && (group->surveys || !tally->failures); due && ran;) {
      bool had_failed = tally->failures > 0;
      complete = !group->problem.scatter &&
                 group->sweep_count == (uint64_t)1 << gv_input_bits(&group->problem);
      if (complete) tally->judged = tally->unjudged = 0; /* the samples are among the swept */
      memset(tally->digests, 0, sizeof tally->digests);
      ran = gv_sweep(pool, group, m, screen, totals, &hardest);
      due = group->surveys && tally->failures && !had_failed;
    }
    if (tally->failures || !tally->judged) *status = FINDING;
    if (ran)
      gv_report_result(&group->problem, &group->member[m], tally, &hardest,
                       group->search.kernel ? &searched : NULL,
                       complete && (group->surveys || !tally->failures),
                       sampling_share + gv_seconds() - start);
    free(hardest.rows);
    hardest = (gv_hardest){0};
  }
  free(hardest.rows);
  return ran;
}

static int run_job(void *library, gv_pool *pool, int warp_size) {
  gv_screen_kernels screen = {gv_find_kernel(library, "gv_", "fill"),
                              gv_find_kernel(library, "gv_", "screen"),
                              gv_find_kernel(library, "gv_", "digest")};
  gv_group *group = gv_allocate(1, sizeof *group);
  int status = ALL_HOLDS;
  for (;;) {
    const char *error = gv_read_group(stdin, library, group);
    if (!error && group->sweep_count && !(screen.fill && screen.screen && screen.digest))
      error = "no screen to sweep with";
    if (error) status = fail(BAD_JOB, error);
    if (error || !group->members) break;
    group->call.inputs = group->problem.inputs;
    group->call.outputs = group->problem.outputs;
    group->call.warp_size = warp_size;
    if (!run_group(pool, group, screen, &status)) {
      status = FINDING;
      break;
    }
  }
  gv_clear_group(group);
  free(group);
  return status;
}

int main(int argc, char **argv) {
  long threads = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
  if (threads < 1 || threads > 4096)
    return fail(BAD_JOB, "usage: gpumath-verify LIBRARY THREADS < JOB");

  void *library = dlopen(argv[1], RTLD_NOW);
  if (!library) return fail(BAD_JOB, dlerror());
  const gv_backend *(*get_backend)(void);
  *(void **)&get_backend = dlsym(library, "gv_get_backend");
  if (!get_backend) return fail(BAD_JOB, "the library has no backend");

  gv_device device;
  const char *error = get_backend()->open(&device);
  if (error) return fail(NO_DEVICE, error);
  gv_report_device(&device);

  gv_pool pool = gv_pool_new(get_backend(), (int)threads);
  int status = run_job(library, &pool, device.warp_size);
  gv_pool_free(&pool);
  mpfr_free_cache();
  return status;
}
