/* Holds a fast path against its accurate one, on far more inputs than MPFR could judge. */
#ifndef GV_SEARCH_H
#define GV_SEARCH_H

#include "inputs/inputs.h"
#include "judge/hardest.h"
#include "run/pool.h"

typedef struct {
  uint64_t compared; /* inputs for which the fast path made a claim */
  uint64_t judged;   /* those of them that MPFR saw */
  double share;      /* the most of its allowed error that the fast path used */
  uint64_t share_at[GV_MAX_SWEPT_INPUTS];
  double accurate_error; /* the largest, as a part of the value */
  double nearest;        /* as gv_nearness has it */
  double seconds;
} gv_searched;

/* Adds MPFR's verdicts to the totals of all members, and stops early at a failure. `hardest` gets
 * the hardest of the rows that it found and of those that the job lists. False once an error is
 * reported. */
bool gv_search(gv_pool *pool, const gv_inputs *inputs, gv_tally *totals, gv_searched *found,
               gv_hardest *hardest);

#endif
