#include "reference.h"

#include <stdlib.h>

#include "interval.h"
#include "allocate.h"
#include "rounding.h"

/* The numbers of one precision. Each step owns the one that it yields, so the stack holds only
 * pointers and a constant is read once. */
typedef struct {
  gv_enclosure *steps;
  gv_enclosure inputs[GV_MAX_COLUMNS];
  gv_enclosure scratch;
  bool inputs_current;
} workspace;

struct gv_reference {
  const gv_group *group;
  mpfr_prec_t base_precision;
  gv_format grid;
  uint64_t inputs[GV_MAX_COLUMNS];
  workspace levels[GV_LEVELS];
};

static bool has_wide_column(const gv_format *formats, int count) {
  for (int i = 0; i < count; i++) {
    if (formats[i].bits > 32) return true;
  }
  return false;
}

gv_reference *gv_reference_new(const gv_group *group) {
  const gv_problem *problem = &group->problem;
  gv_reference *reference = gv_allocate(1, sizeof *reference);
  reference->group = group;
  /* MPFR is fastest just below a whole number of limbs. */
  bool wide = has_wide_column(problem->input, problem->inputs) ||
              has_wide_column(problem->output, problem->outputs);
  reference->base_precision = wide ? 127 : 63;
  reference->grid = problem->output[0];
  return reference;
}

void gv_reference_free(gv_reference *reference) {
  const gv_group *group = reference->group;
  for (workspace *space = reference->levels; space < reference->levels + GV_LEVELS; space++) {
    if (!space->steps) continue;
    for (int i = 0; i < group->code.count; i++) gv_enclosure_clear(&space->steps[i]);
    for (int i = 0; i < group->problem.inputs; i++) gv_enclosure_clear(&space->inputs[i]);
    gv_enclosure_clear(&space->scratch);
    free(space->steps);
  }
  free(reference);
}

void gv_reference_at(gv_reference *reference, const uint64_t *inputs) {
  for (int i = 0; i < reference->group->problem.inputs; i++) reference->inputs[i] = inputs[i];
  for (int level = 0; level < GV_LEVELS; level++) reference->levels[level].inputs_current = false;
}

static void fill_workspace(workspace *space, const gv_group *group, mpfr_prec_t precision) {
  const gv_code *code = &group->code;
  space->steps = gv_allocate((size_t)code->count, sizeof *space->steps);
  for (int i = 0; i < code->count; i++) {
    gv_enclosure_init(&space->steps[i], precision);
    if (code->steps[i].action == GV_CONSTANT)
      gv_enclose_constant(&space->steps[i], code->constants[i]);
  }
  for (int i = 0; i < group->problem.inputs; i++) gv_enclosure_init(&space->inputs[i], precision);
  gv_enclosure_init(&space->scratch, precision);
}

static workspace *enter_level(gv_reference *reference, int level) {
  const gv_problem *problem = &reference->group->problem;
  workspace *space = &reference->levels[level];
  if (!space->steps)
    fill_workspace(space, reference->group, reference->base_precision << 2 * level);
  for (int i = 0; i < problem->inputs && !space->inputs_current; i++) {
    gv_decode(space->inputs[i].lo, problem->input[i], reference->inputs[i]);
  }
  space->inputs_current = true;
  return space;
}

/* NOLINTBEGIN(clang-analyzer-core.*): gv_parse_program has proved the use of the stack. */
gv_result gv_evaluate(gv_reference *reference, gv_program program, int level) {
  workspace *space = enter_level(reference, level);
  const gv_enclosure *stack[GV_MAX_STACK];
  int depth = 0;
  gv_result result = {NULL, false};
  for (int at = program.first; at < program.end; at++) {
    const gv_step *step = &reference->group->code.steps[at];
    gv_enclosure *own = &space->steps[at];
    switch (step->action) {
    case GV_INPUT: stack[depth++] = &space->inputs[step->operand]; break;
    case GV_CONSTANT: stack[depth++] = own; break;
    case GV_STATED: result.stated = true; break;
    case GV_SKIP: at += step->operand; break;
    case GV_SKIP_UNLESS:
      if (!stack[--depth]->point) return result;
      if (mpfr_zero_p(stack[depth]->lo)) at += step->operand;
      break;
    case GV_APPLY:
      depth -= step->op.arguments;
      if (!gv_apply(own, &space->scratch, step->op, stack + depth, reference->grid)) return result;
      stack[depth++] = own;
      break;
    }
  }
  result.value = stack[0];
  return result;
}
/* NOLINTEND(clang-analyzer-core.*) */

bool gv_in_domain(gv_reference *reference) {
  gv_program domain = reference->group->problem.domain;
  for (int level = 0; level < GV_LEVELS && domain.first < domain.end; level++) {
    const gv_enclosure *value = gv_evaluate(reference, domain, level).value;
    if (value && value->point) return !mpfr_zero_p(value->lo);
  }
  return true;
}
