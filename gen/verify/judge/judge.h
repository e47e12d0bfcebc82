/* Decides whether a result keeps its function's promise. */
#ifndef GV_JUDGE_H
#define GV_JUDGE_H

#include "reference/reference.h"

typedef enum {
  GV_PASS,
  GV_NOT_JUDGED,
  GV_UNDECIDED, /* this and all after it are failures */
  GV_WRONG_VALUE,
  GV_WRONG_SIGN,
  GV_WRONG_CLASS,
  GV_SIGNALLING,
  GV_BEYOND_BOUND,
  GV_NOT_WRITTEN,
  GV_INPUT_CHANGED, /* this and all after it have no result to show */
  GV_FAST_PATH_ERRS,
  GV_ACCURATE_PATH_ERRS,
  GV_PATHS_DIFFER
} gv_outcome;

typedef struct {
  gv_outcome outcome;
  int output;         /* the column at fault */
  uint64_t got, want; /* under a bound, `want` is the nearest value */
  double ulps;        /* the error, under a bound */
  bool special; /* it fails where no error is allowed or defined; only if the claim measures */
} gv_verdict;

typedef struct {
  const uint64_t *inputs;  /* with those of the other threads of its block around it */
  const uint64_t *results; /* results[m * outputs + k] is output k of member m */
  int place;               /* in the block */
} gv_row;

/* Judges one row of `members` functions. */
void gv_judge_row(const gv_group *group, gv_reference *reference, gv_row row,
                  const gv_member *member, int members, gv_verdict *verdicts);

/* How near the first output's exact value lies to a point where some rounding changes, in halves of
 * its last place. 1 if it is on one, or out of range. */
double gv_nearness(const gv_group *group, gv_reference *reference, const uint64_t *inputs);

#endif
