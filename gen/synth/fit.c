#include "fit.h"

#include "allocate.h"

enum {
  FIRST_ACTIVE = 24, /* inputs in the first linear program */
  STRETCHES = 12,    /* a round adds the worst input of each */
  MAX_ACTIVE = 400,
  NUDGES = 3 /* the constant term is also tried this many floats up and down */
};

typedef struct {
  int input;
  float variable, multiplier;
  double centre, radius; /* of its interval */
  bool active, patched;
} sample;

typedef struct {
  const gs_goal *goal;
  sample *samples;
  int count, terms;
  int active[MAX_ACTIVE];
  int actives;
  double units[GS_MAX_TERMS]; /* of the solver's variables, which keep its numbers near 1 */
  double exact[GS_MAX_TERMS]; /* the coefficients before they are rounded */
  double margin;              /* that they keep on the active inputs, in radii */
  double matrix[2 * MAX_ACTIVE * (GS_MAX_TERMS + 1)];
  double bounds[2 * MAX_ACTIVE], duals[2 * MAX_ACTIVE];
} fitting;

static sample sample_of(const gs_goal *goal, const gs_request *request, int input) {
  const gs_point *point = &goal->points[input];
  sample s = {.input = input, .variable = point->input, .multiplier = 1};
  if (request->basis == GS_IN_PIECE) {
    s.variable = 1 + (float)(input % request->block) / (float)request->block;
  }
  if (request->basis >= GS_IN_SQUARE) s.variable *= point->input;
  if (request->basis == GS_X_TIMES_SQUARE) s.multiplier = point->input;
  /* An interval that overflows has no far end, and one around an exact zero may have no width. */
  double most = point->least > 1 ? fmin(point->most, 0x1p10 * point->least) : point->most;
  s.centre = copysign((point->least + most) / 2, point->result);
  s.radius = fmax((most - point->least) / 2, 0x1p-150);
  return s;
}

static bool is_right(const fitting *f, const sample *s, const float *coefficients) {
  float y = coefficients[f->terms - 1];
  for (int k = f->terms - 2; k >= 0; k--) y = fmaf(y, s->variable, coefficients[k]);
  y *= s->multiplier;
  const gs_point *point = &f->goal->points[s->input];
  return !signbit(y) == !signbit(point->result) && point->least <= fabsf(y) &&
         fabsf(y) <= point->most;
}

static int first_wrong(const fitting *f, const float *coefficients) {
  for (int i = 0; i < f->count; i++) {
    if (!f->samples[i].patched && !is_right(f, &f->samples[i], coefficients)) return i;
  }
  return -1;
}

/* Rounds the coefficients. Returns -1 if they then suit all samples, or else one that they miss. */
static int round_coefficients(const fitting *f, float *coefficients) {
  for (int k = 0; k < f->terms; k++) {
    coefficients[k] = (float)f->exact[k];
    if (!isfinite(coefficients[k])) return f->active[0];
  }
  int wrong = first_wrong(f, coefficients);
  float nudged[2] = {coefficients[0], coefficients[0]};
  for (int i = 0; i < 2 * NUDGES && wrong >= 0; i++) {
    coefficients[0] = nudged[i % 2] = nextafterf(nudged[i % 2], i % 2 ? INFINITY : -INFINITY);
    if (isfinite(coefficients[0]) && first_wrong(f, coefficients) < 0) return -1;
  }
  return wrong;
}

static void activate(fitting *f, int i) {
  if (f->samples[i].active || f->samples[i].patched || f->actives == MAX_ACTIVE) return;
  f->samples[i].active = true;
  f->active[f->actives++] = i;
}

static void choose_units(fitting *f) {
  double largest[GS_MAX_TERMS] = {0};
  for (const sample *s = f->samples; s < f->samples + f->count; s++) {
    double term = fabsf(s->multiplier) / s->radius;
    for (int k = 0; k < f->terms; k++) {
      largest[k] = fmax(largest[k], term);
      term *= fabsf(s->variable);
    }
  }
  for (int k = 0; k < f->terms; k++) f->units[k] = largest[k] > 0 ? 1 / largest[k] : 1;
}

/* Each active input gives two rows: +-(p - centre) / radius - margin >= -1. */
static bool solve_active(fitting *f, gs_solver solve) {
  double *cell = f->matrix;
  for (int row = 0; row < 2 * f->actives; row++) {
    const sample *s = &f->samples[f->active[row / 2]];
    double weight = (row % 2 ? -1 : 1) / s->radius;
    double term = weight * s->multiplier;
    for (int k = 0; k < f->terms; k++) {
      *cell++ = term * f->units[k];
      term *= s->variable;
    }
    *cell++ = -1;
    f->bounds[row] = weight * s->centre - 1;
  }
  double solution[GS_MAX_TERMS + 1];
  if (!solve(2 * f->actives, f->terms + 1, f->matrix, f->bounds, solution, f->duals)) return false;
  for (int k = 0; k < f->terms; k++) f->exact[k] = solution[k] * f->units[k];
  f->margin = solution[f->terms];
  return true;
}

static double margin_at(const fitting *f, const sample *s) {
  double y = 0;
  for (int k = f->terms - 1; k >= 0; k--) y = y * s->variable + f->exact[k];
  return 1 - fabs(y * s->multiplier - s->centre) / s->radius;
}

/* False if no further input has less margin than the active ones. */
static bool activate_worst(fitting *f) {
  int before = f->actives;
  for (int stretch = 0; stretch < STRETCHES; stretch++) {
    int worst = -1;
    double least = f->margin;
    for (int i = f->count * stretch / STRETCHES; i < f->count * (stretch + 1) / STRETCHES; i++) {
      double margin = margin_at(f, &f->samples[i]);
      if (f->samples[i].active || f->samples[i].patched || margin >= least) continue;
      least = margin;
      worst = i;
    }
    if (worst >= 0) activate(f, worst);
  }
  return f->actives > before;
}

/* The active sample that costs the most margin. */
static int most_binding(const fitting *f) {
  int most = 0;
  for (int row = 1; row < 2 * f->actives; row++) {
    if (fabs(f->duals[row]) > fabs(f->duals[most])) most = row;
  }
  return f->active[most / 2];
}

static void leave_out(fitting *f, int i) {
  f->samples[i].patched = true;
  for (int k = 0; k < f->actives; k++) {
    if (f->active[k] == i) f->active[k] = f->active[--f->actives];
  }
}

static bool patch(const gs_request *request, gs_polynomial *found, int input) {
  if (found->patches == request->spare || found->patches == GS_MAX_PATCHES) return false;
  found->patched[found->patches++] = input;
  return true;
}

/* A sum of zeros is -0 only if all of them are. */
static bool fit_constant(const fitting *f, gs_polynomial *found) {
  const gs_point *point = &f->goal->points[f->samples[0].input];
  float constant = isinf(point->result) ? copysignf(point->least, point->result) : point->result;
  for (int k = 0; k < f->terms; k++) found->coefficients[k] = k && constant != 0 ? 0 : constant;
  return first_wrong(f, found->coefficients) < 0;
}

static bool search(fitting *f, const gs_request *request, gs_solver solve, gs_polynomial *found) {
  if (!f->count || fit_constant(f, found)) return true;
  memset(found->coefficients, 0, sizeof found->coefficients);
  if (f->terms > f->count) f->terms = f->count;
  choose_units(f);
  for (int i = 0; i < FIRST_ACTIVE; i++) activate(f, (f->count - 1) * i / (FIRST_ACTIVE - 1));
  while (f->actives && solve_active(f, solve)) {
    int wrong = round_coefficients(f, found->coefficients);
    if (wrong < 0) return true;
    if (f->margin >= 0 && activate_worst(f)) continue;
    if (f->margin < 0) wrong = most_binding(f);
    if (!patch(request, found, f->samples[wrong].input)) return false;
    leave_out(f, wrong);
  }
  return false;
}

static bool gather(fitting *f, const gs_request *request, gs_polynomial *found) {
  for (int side = 0; side < 2; side++) {
    for (int input = request->spans[side][0]; input < request->spans[side][1]; input++) {
      if (gs_is_reachable(&f->goal->points[input])) {
        f->samples[f->count] = sample_of(f->goal, request, input);
        if (!isfinite(f->samples[f->count++].variable)) return false;
      } else if (!patch(request, found, input)) {
        return false;
      }
    }
  }
  return true;
}

bool gs_fit(const gs_goal *goal, const gs_request *request, gs_solver solve, gs_polynomial *found) {
  const int(*spans)[2] = request->spans;
  int inputs = spans[0][1] - spans[0][0] + spans[1][1] - spans[1][0];
  fitting *f = gv_allocate(1, sizeof *f);
  f->goal = goal;
  f->terms = request->terms;
  f->samples = gv_allocate((size_t)inputs, sizeof *f->samples);
  *found = (gs_polynomial){0};
  bool fits = gather(f, request, found) && search(f, request, solve, found);
  free(f->samples);
  free(f);
  return fits;
}
