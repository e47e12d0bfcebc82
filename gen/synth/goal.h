/* What code must give: for each input, the floats that round to its right result. */
#ifndef GS_GOAL_H
#define GS_GOAL_H

#include "format.h"

enum { GS_MAX_INPUTS = 1 << 16 };

typedef struct {
  float input, result;
  float least, most; /* the magnitudes that round to `result`; NaN if that is one */
} gs_point;

typedef struct {
  gv_format format;
  gv_mode mode;
  int inputs;
  gs_point points[GS_MAX_INPUTS]; /* by the bits of the input */
} gs_goal;

typedef enum { GS_ASYMMETRIC, GS_EVEN, GS_ODD } gs_parity;

/* `results` has the right bits for every input. */
gs_goal *gs_goal_new(const gv_format *format, gv_mode mode, const uint16_t *results);
void gs_goal_free(gs_goal *goal);

/* Equal, with the same sign of zero, or both NaN. */
static inline bool gs_same(double x, double y) {
  return isnan(x) ? isnan(y) : x == y && !signbit(x) == !signbit(y);
}

/* Whether a finite float can stand for the result. */
static inline bool gs_is_reachable(const gs_point *point) { return isfinite(point->least); }

/* The first input of [first, end) that is not reachable, or `end`. */
int gs_first_unreachable(const gs_goal *goal, int first, int end);

/* A symmetry that code may use before it rounds. */
gs_parity gs_symmetry(const gs_goal *goal);

/* The first input for which `code`, once rounded, is wrong, or -1. */
int gs_first_wrong(const gs_goal *goal, float (*code)(uint32_t bits));

#endif
