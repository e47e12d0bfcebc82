#include "inputs.h"

#include "aim.h"
#include "allocate.h"
#include "screen.h"

enum { ENUMERATED_BITS = 16, MIN_EDGE_ROWS = 32768, DRAWS_FOR_DOMAIN = 32 };

int gv_input_bits(const gv_problem *problem) {
  int bits = 0;
  for (int i = 0; i < problem->inputs; i++) bits += problem->input[i].bits;
  return bits;
}

gv_inputs *gv_plan_inputs(const gv_group *group) {
  const gv_problem *problem = &group->problem;
  gv_inputs *inputs = gv_allocate(1, sizeof *inputs);
  inputs->group = group;
  inputs->exhaustive = gv_input_bits(problem) <= ENUMERATED_BITS;
  if (inputs->exhaustive) {
    inputs->rows = (uint64_t)1 << gv_input_bits(problem);
    return inputs;
  }

  double budget = fmax(MIN_EDGE_ROWS, (double)group->samples / 8);
  int per_column = (int)fmin(GV_MAX_EDGES, pow(budget, 1.0 / problem->inputs));
  gv_reference *reference = gv_reference_new(group);
  inputs->edge_rows = 1;
  for (int i = 0; i < problem->inputs; i++) {
    gv_values *edges = &inputs->edges[i];
    gv_values *landmarks = &inputs->landmarks[i];
    gv_find_edges(problem->input[i], edges);
    gv_find_landmarks(group, reference, i, landmarks);
    for (int j = 0; j < landmarks->count && edges->count < per_column; j++) {
      edges->values[edges->count++] = landmarks->values[j];
    }
    if (edges->count > per_column) edges->count = per_column;
    inputs->edge_rows *= (uint64_t)edges->count;
  }
  gv_reference_free(reference);
  inputs->rows = inputs->edge_rows + group->samples;
  return inputs;
}

void gv_make_row(const gv_inputs *inputs, gv_reference *reference, uint64_t index, uint64_t *row) {
  const gv_problem *problem = &inputs->group->problem;
  if (inputs->exhaustive) {
    for (int i = 0; i < problem->inputs; i++) row[i] = gv_swept_input(problem, index, i);
    return;
  }
  if (index < inputs->edge_rows) {
    for (int i = 0; i < problem->inputs; i++) {
      row[i] = inputs->edges[i].values[index % (uint64_t)inputs->edges[i].count];
      index /= (uint64_t)inputs->edges[i].count;
    }
    return;
  }

  uint64_t state = inputs->group->seed;
  state = gv_random(&state) ^ (index - inputs->edge_rows);
  state = gv_random(&state);
  for (int draw = 0; draw < DRAWS_FOR_DOMAIN; draw++) {
    gv_draw_row(problem, inputs->landmarks, &state, row);
    gv_reference_at(reference, row);
    if (gv_in_domain(reference)) return;
  }
}
