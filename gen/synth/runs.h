/* Runs of inputs whose results are a constant, or the input times a constant. */
#ifndef GS_RUNS_H
#define GS_RUNS_H

#include "goal.h"

typedef struct {
  int length;
  bool multiplies;
  float constant;
} gs_run;

/* The longest that starts at the input `first`, goes by `step`, 1 or -1, and stops before `end`. */
void gs_longest_run(const gs_goal *goal, int first, int end, int step, gs_run *run);

#endif
