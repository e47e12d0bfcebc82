/* Terms for an exact sum, aimed at what random ones never do: cancel down to a tie. */
#ifndef GV_TERMS_H
#define GV_TERMS_H

#include "reference/group.h"

/* Sets the terms of the row of one of `threads` that are summed together. All get one `seed`. */
void gv_draw_terms(const gv_group *group, uint64_t seed, int thread, int threads, uint64_t *row);

#endif
