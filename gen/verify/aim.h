/* Seeded random inputs, aimed at what uniform bits miss: cancellation, ties, exact results and the
 * edges of overflow and underflow. */
#ifndef GV_AIM_H
#define GV_AIM_H

#include "edges.h"

/* Draws one row. `state` is the generator, and landmarks[i] belongs to column i. */
void gv_draw_row(const gv_problem *problem, const gv_values *landmarks, uint64_t *state,
                 uint64_t *row);

/* Half the time all threads, and else a run of them, a scattering or a few. */
uint64_t gv_draw_lanemask(uint64_t *state);

/* The SplitMix64 generator. */
static inline uint64_t gv_random(uint64_t *state) {
  uint64_t z = *state += 0x9E3779B97F4A7C15u;
  z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
  z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
  return z ^ (z >> 31);
}

#endif
