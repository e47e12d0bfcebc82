/* A libFuzzer target for the verifier's two parsers, of jobs and of the formulas in them.
 * What they accept is evaluated too, since the evaluator trusts them about its stack. */
#include <stdlib.h>

#include "run/job.h"
#include "reference/reference.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Leaves out what would only make MPFR slow, and no parser wrong. */
static bool is_quick(const gv_code *code) {
  for (int i = 0; i < code->count; i++) {
    const gv_step *step = &code->steps[i];
    if (step->action == GV_APPLY && step->op.id > GV_OP_signbit) return false;
  }
  return true;
}

static void evaluate(const gv_group *group, gv_program program) {
  const uint64_t inputs[GV_MAX_COLUMNS] = {0x3FC00000, 0x80000001};
  gv_reference *reference = gv_reference_new(group);
  gv_reference_at(reference, inputs);
  (void)gv_evaluate(reference, program, 0);
  gv_reference_free(reference);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static gv_group group;
  char *text = strndup((const char *)data, size);
  FILE *job = text && *text ? fmemopen(text, strlen(text), "r") : NULL;
  if (job) {
    (void)gv_read_group(job, NULL, &group);
    (void)fclose(job);

    gv_clear_group(&group);
    group.problem = (gv_problem){.inputs = 2, .input = {{GV_FLOAT, 32, 24}, {GV_SIGNED, 32, 0}}};
    group.problem.output[0] = group.problem.input[size % 2];
    gv_program program;
    if (!gv_parse_program(&group.code, text, 2, &program) && is_quick(&group.code)) {
      evaluate(&group, program);
    }
  }
  free(text);
  return 0;
}
