/* MPFR's exact sum of the terms that a model names. */
#ifndef GV_SUM_H
#define GV_SUM_H

#include "reference/group.h"

/* Sets the outputs of a call whose model has set `summed_threads`: the sum rounded in `mode`, or
 * the two columns of an accumulator. */
void gv_exact_sum(const gv_group *group, const gv_call *call, gv_mode mode);

#endif
