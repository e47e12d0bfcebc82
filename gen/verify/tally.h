/* What the judge found for one function, and how that is reported. */
#ifndef GV_TALLY_H
#define GV_TALLY_H

#include "judge.h"

enum { GV_EXAMPLES = 3 };

typedef struct {
  uint64_t order; /* breaks ties, so that a report does not depend on the threads */
  uint64_t inputs[GV_MAX_COLUMNS];
  gv_verdict verdict;
} gv_case;

typedef struct {
  uint64_t judged, unjudged, failures;
  gv_case worst;
  int examples;
  gv_case example[GV_EXAMPLES]; /* the first failures */
} gv_tally;

void gv_count(gv_tally *tally, const gv_problem *problem, uint64_t order, const uint64_t *inputs,
              gv_verdict verdict);

void gv_merge_tally(gv_tally *total, const gv_tally *part);

#endif
