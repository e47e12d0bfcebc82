/* Reads groups from a job: one instruction a line, each group closed by "run".
 *
 *   input FORMAT                 a column; FORMAT is "float 32 24", "signed 32 0" or "unsigned 8 0"
 *   output FORMAT [PROGRAM]      with its reference, unless there is a model
 *   domain PROGRAM
 *   floor PROGRAM
 *   choose COLUMN VALUE...       the input takes only these values
 *   uniform COLUMN LANEMASK      it is the same in a whole warp, and if LANEMASK is 1 names threads
 *   together                     the rows of a block make one call
 *   term COLUMN COLUMN HELD      of an exact sum; see gv_term
 *   model NAME FORMAT LANES TO   NAME_model and the kernel NAME, in the kernel library
 *   samples COUNT SEED
 *   sweep FIRST COUNT
 *   scatter COUNT SEED           a sweep of random rows, where there are too many for all
 *   rank                         a sweep reports digests, and that of the first function hard rows
 *   search NAME COUNT LOTS BITS  by the kernel NAME; see gv_search_plan
 *   survey                       it goes on after failures, to find the worst and each special
 *                                value that is missed, and gives digests of inputs and results
 *   row BITS...                  one that must be among the samples
 *   only                         those rows are all the samples, in their order
 *   given BITS...                like a row, but in any number, and no search takes it for its own
 *   constants NUMBER...          of the code, to aim at: integers, and floats as %a prints them
 *   function NAME MODE MAX_ULP QUIET_NANS RELAXED      the kernel gv_NAME
 *   digests DIGEST...            of its right results; a block that has them is not screened
 *
 * A float that is not IEEE's has its gv_specials for a kind, and its bias last: "fnuz 8 4 8". */
#ifndef GV_JOB_H
#define GV_JOB_H

#include <stdio.h>

#include "reference/group.h"

/* Reads the next group, which has no members at the end of the job. Returns NULL, or the fault. */
const char *gv_read_group(FILE *job, void *library, gv_group *group);

/* Frees what a group holds, and leaves it empty. */
void gv_clear_group(gv_group *group);

/* Calls the function `prefix` `name` of the library. NULL if there is none. */
const gv_kernel *gv_find_kernel(void *library, const char *prefix, const char *name);

#endif
