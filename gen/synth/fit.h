/* Fits a polynomial in float to the rounding intervals of some inputs.
 *
 * That a polynomial lies in an interval is linear in its coefficients, as in the RLIBM papers. A
 * linear program finds the one that keeps furthest from the ends for a few of the inputs. Those
 * that it misses by most are added, until its rounded coefficients suit all or it has no solution.
 */
#ifndef GS_FIT_H
#define GS_FIT_H

#include "goal.h"

enum { GS_MAX_TERMS = 13, GS_MAX_PATCHES = 4 };

typedef enum {
  GS_IN_PIECE,      /* p(t), where t goes from 1 to 2 over an aligned block of inputs */
  GS_IN_X,          /* p(x) */
  GS_IN_SQUARE,     /* p(x * x) */
  GS_X_TIMES_SQUARE /* x * p(x * x) */
} gs_basis;

/* Maximizes the last of `columns` free variables z under matrix * z >= bounds, and gives z and the
 * dual value of each row. Returns whether it found the optimum. */
typedef bool (*gs_solver)(int rows, int columns, const double *matrix, const double *bounds,
                          double *solution, double *duals);

typedef struct {
  int spans[2][2]; /* the inputs, each as [first, end) */
  gs_basis basis;
  int block; /* the inputs in a piece, a power of two */
  int terms;
  int spare; /* how many inputs may be left to patches */
} gs_request;

typedef struct {
  float coefficients[GS_MAX_TERMS]; /* from the constant term up, for Horner's rule with fma */
  int patches;
  int patched[GS_MAX_PATCHES];
} gs_polynomial;

/* Whether it found one that is right for all of the request's inputs but the patched ones. */
bool gs_fit(const gs_goal *goal, const gs_request *request, gs_solver solve, gs_polynomial *found);

#endif
