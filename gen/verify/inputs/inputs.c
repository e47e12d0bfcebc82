#include "inputs/inputs.h"

#include "inputs/aim.h"
#include "inputs/dice.h"
#include "inputs/shapes.h"
#include "inputs/terms.h"
#include "inputs/turns.h"
#include "allocate.h"
#include "screen/screen.h"

enum { ENUMERATED_BITS = 16, MIN_EDGE_ROWS = 4096, DRAWS_FOR_DOMAIN = 32 };
enum { SIDES = 6 }; /* of a landmark: it and its neighbours, with both signs */
enum { MIN_ROUNDS = 2, MAX_ROUNDS = 16, MIN_SHAPE_ROWS = 1000 };

int gv_input_bits(const gv_problem *problem) {
  int bits = 0;
  for (int i = 0; i < problem->inputs; i++) bits += problem->input[i].bits;
  return bits;
}

/* A stored row also stands for the one with the other sign, which is as hard if the function is odd
 * or even. */
static void list_with_both_signs(gv_inputs *inputs, const uint64_t *stored) {
  uint64_t row[GV_MAX_SWEPT_INPUTS];
  memcpy(row, stored, sizeof row);
  gv_add_row(&inputs->listed, row);
  row[0] = gv_negated(inputs->group->problem.input[0], row[0]);
  gv_add_row(&inputs->listed, row);
}

static void plan_landmarks(gv_inputs *inputs, bool searches) {
  const gv_group *group = inputs->group;
  const gv_problem *problem = &group->problem;
  gv_reference *reference = gv_reference_new(group);
  for (int i = 0; i < problem->inputs; i++) {
    gv_landmarks *landmarks = &inputs->landmarks[i];
    gv_add_formula_constants(group, problem->input[i], landmarks);
    if (searches) gv_find_turns(group, reference, i, landmarks, &inputs->listed);
    gv_add_code_constants(group, problem->input[i], landmarks);
    inputs->sides += SIDES * (uint64_t)landmarks->all.count;
  }
  gv_reference_free(reference);

  /* With other columns, each side is tried in some rounds. Many columns take what fits. */
  double sides = (double)inputs->sides;
  double samples = (double)group->samples;
  double wanted = fmin(fmax(samples / 2, MIN_ROUNDS * sides), MAX_ROUNDS * sides);
  if (problem->inputs > 2) wanted = fmin(wanted, samples);
  inputs->landmark_rows = problem->inputs == 1 ? inputs->sides : (uint64_t)wanted;
}

/* Edges beyond the first few repeat what aimed rows find, so many columns get fewer each. */
static void plan_edges(gv_inputs *inputs) {
  const gv_problem *problem = &inputs->group->problem;
  double samples = (double)inputs->group->samples;
  double budget = fmax(MIN_EDGE_ROWS, fmin(samples, 0x1p15 + samples / 8));
  int per_column = (int)fmin(GV_MAX_EDGES, pow(budget, 1.0 / problem->inputs));
  inputs->edge_rows = 1;
  for (int i = 0; i < problem->inputs; i++) {
    gv_values *edges = &inputs->edges[i];
    const gv_landmarks *landmarks = &inputs->landmarks[i];
    gv_find_edges(problem->input[i], edges);
    for (int j = 0; j < landmarks->of_reference && problem->inputs > 1; j++) {
      gv_add_with_neighbours(edges, problem->input[i], landmarks->all.values[j]);
    }
    if (edges->count > per_column) edges->count = per_column;
    inputs->edge_rows *= (uint64_t)edges->count;
  }
}

gv_inputs *gv_plan_inputs(const gv_group *group) {
  const gv_problem *problem = &group->problem;
  gv_inputs *inputs = gv_allocate(1, sizeof *inputs);
  inputs->group = group;
  if (group->only_listed) {
    for (int i = 0; i < group->listed; i++) gv_add_row(&inputs->listed, group->listed_rows[i]);
    inputs->rows = inputs->listed.count;
    return inputs;
  }
  bool free_bits = !group->by_blocks;
  inputs->by_warps = group->by_blocks;
  for (int i = 0; i < problem->inputs; i++) {
    inputs->by_warps |= group->rules[i].uniform;
    free_bits &= !group->rules[i].uniform && !group->rules[i].choices;
  }
  int bits = gv_input_bits(problem);
  inputs->exhaustive = free_bits && bits <= ENUMERATED_BITS && group->samples >> bits;
  if (inputs->exhaustive) {
    inputs->rows = bits ? (uint64_t)group->member[0].kernel->width << bits : GV_BLOCK_ROWS;
    return inputs;
  }

  bool all_swept = group->sweep_count && bits <= ENUMERATED_BITS;
  plan_landmarks(inputs, !all_swept && !inputs->by_warps);
  if (inputs->by_warps) {
    inputs->landmark_rows = 0;
    inputs->rows = (group->samples + GV_BLOCK_ROWS - 1) / GV_BLOCK_ROWS * GV_BLOCK_ROWS;
    return inputs;
  }
  plan_edges(inputs);
  for (int i = 0; i < group->listed; i++) list_with_both_signs(inputs, group->listed_rows[i]);
  for (size_t i = 0; i < group->given; i++) list_with_both_signs(inputs, group->given_rows[i]);
  if (!all_swept && gv_has_shapes(problem)) {
    gv_list_shapes(problem, &inputs->listed);
    uint64_t samples = problem->inputs == 1 ? group->samples / 16 : group->samples / 2;
    inputs->shape_rows = (uint64_t)fmin((double)samples, MIN_SHAPE_ROWS + (double)samples / 16);
  }
  inputs->rows = inputs->edge_rows + inputs->listed.count + inputs->landmark_rows +
                 inputs->shape_rows + group->samples;
  return inputs;
}

void gv_free_inputs(gv_inputs *inputs) {
  free(inputs->listed.rows);
  free(inputs);
}

static uint64_t state_of(const gv_group *group, uint64_t index) {
  uint64_t state = group->seed;
  state = gv_random(&state) ^ index;
  return gv_random(&state);
}

static void choose(const gv_group *group, uint64_t *state, uint64_t *row) {
  for (int i = 0; i < group->problem.inputs; i++) {
    const gv_rule *rule = &group->rules[i];
    if (rule->choices) row[i] = rule->choice[gv_random(state) % (uint64_t)rule->choices];
    if (rule->lanemask) row[i] = gv_draw_lanemask(state);
  }
}

static void draw(const gv_inputs *inputs, uint64_t *state, uint64_t *row) {
  gv_draw_row(&inputs->group->problem, inputs->landmarks, state, row);
  choose(inputs->group, state, row);
}

/* Uniform columns come from a row that the block shares. In some blocks most other values do too,
 * or a vote would never be unanimous. */
static void agree_with_block(const gv_inputs *inputs, uint64_t index, uint64_t *state,
                             uint64_t *row) {
  uint64_t shared[GV_MAX_COLUMNS];
  uint64_t block = state_of(inputs->group, ~(index / GV_BLOCK_ROWS));
  draw(inputs, &block, shared);
  bool follows = gv_random(&block) % 4 == 0 && gv_random(state) % GV_BLOCK_ROWS != 0;
  for (int i = 0; i < inputs->group->problem.inputs; i++) {
    if (follows || inputs->group->rules[i].uniform) row[i] = shared[i];
  }
}

/* Some sums are left as they were drawn, with the edges of the format in them. */
static void aim_terms(const gv_inputs *inputs, uint64_t index, uint64_t *row) {
  int threads = inputs->by_warps ? GV_BLOCK_ROWS : 1;
  uint64_t seed = state_of(inputs->group, index / (uint64_t)threads) ^ UINT32_MAX;
  if (gv_chance(&seed, 8)) return;
  gv_draw_terms(inputs->group, gv_random(&seed), (int)(index % (uint64_t)threads), threads, row);
}

static void draw_at_landmark(const gv_inputs *inputs, uint64_t index, uint64_t *state,
                             uint64_t *row) {
  const gv_problem *problem = &inputs->group->problem;
  bool all_fit = inputs->landmark_rows >= inputs->sides;
  uint64_t side = (all_fit ? index : gv_random(state)) % inputs->sides;
  uint64_t at = side / SIDES;
  int column = 0;
  for (; at >= (uint64_t)inputs->landmarks[column].all.count; column++) {
    at -= (uint64_t)inputs->landmarks[column].all.count;
  }
  gv_format f = problem->input[column];
  uint64_t value = (inputs->landmarks[column].all.values[at] + side % 3 - 1) & gv_low_bits(f.bits);
  if (side % 2) value = gv_negated(f, value);
  uint64_t round = all_fit ? index / inputs->sides : index;
  gv_draw_beside(problem, inputs->landmarks, column, value, round, state, row);
}

/* Whether the index lies among the next `count` rows. If not, it then counts from their end. */
static bool is_among(uint64_t *index, uint64_t count) {
  if (*index < count) return true;
  *index -= count;
  return false;
}

void gv_make_row(const gv_inputs *inputs, gv_reference *reference, uint64_t index, uint64_t *row) {
  const gv_problem *problem = &inputs->group->problem;
  if (inputs->exhaustive) {
    index += index >> gv_input_bits(problem); /* each round moves every value on by a lane */
    for (int i = 0; i < problem->inputs; i++) row[i] = gv_swept_input(problem, index, i);
    return;
  }
  uint64_t state = state_of(inputs->group, index);
  if (is_among(&index, inputs->edge_rows)) {
    for (int i = 0; i < problem->inputs; i++) {
      row[i] = inputs->edges[i].values[index % (uint64_t)inputs->edges[i].count];
      index /= (uint64_t)inputs->edges[i].count;
    }
  } else if (is_among(&index, inputs->listed.count)) {
    memcpy(row, inputs->listed.rows[index], (size_t)problem->inputs * sizeof *row);
  } else if (is_among(&index, inputs->landmark_rows)) {
    draw_at_landmark(inputs, index, &state, row);
  } else if (is_among(&index, inputs->shape_rows)) {
    gv_draw_shape(problem, &state, row);
  } else {
    for (int draws = 0; draws < DRAWS_FOR_DOMAIN; draws++) {
      draw(inputs, &state, row);
      if (inputs->by_warps) agree_with_block(inputs, index, &state, row);
      if (inputs->group->terms) aim_terms(inputs, index, row);
      gv_reference_at(reference, row);
      if (gv_in_domain(reference)) break;
    }
    return;
  }
  choose(inputs->group, &state, row);
}
