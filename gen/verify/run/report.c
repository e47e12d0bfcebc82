#include "run/report.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const CAUSES[] = {
    [GV_UNDECIDED] = "the reference cannot decide this input; state its result under 'special'",
    [GV_WRONG_VALUE] = "wrong value",
    [GV_WRONG_SIGN] = "wrong sign",
    [GV_WRONG_CLASS] = "only one of the two is NaN",
    [GV_SIGNALLING] = "a signalling NaN",
    [GV_BEYOND_BOUND] = "beyond the bound",
    [GV_NOT_WRITTEN] = "the result was not written",
    [GV_INPUT_CHANGED] = "the input was changed",
    [GV_FAST_PATH_ERRS] = "the fast path errs by more than its rounding test allows",
    [GV_ACCURATE_PATH_ERRS] = "the accurate path has fewer right bits than 'paths' states",
    [GV_PATHS_DIFFER] = "the function and its two paths do not agree",
};

static void print_string(const char *text) {
  putchar('"');
  for (; *text; text++) {
    if (*text == '"' || *text == '\\') putchar('\\');
    putchar(*text >= ' ' && *text <= '~' ? *text : '?');
  }
  putchar('"');
}

static void end_line(void) {
  puts("}");
  (void)fflush(stdout);
}

static void print_value(gv_format f, uint64_t bits) {
  bits &= gv_low_bits(f.bits);
  if (f.kind == GV_SIGNED) {
    printf("\"%" PRId64 "\"", gv_to_signed(f, bits));
  } else if (f.kind == GV_UNSIGNED) {
    printf("\"%" PRIu64 "\"", bits);
  } else if (gv_is_nan(f, bits)) {
    printf("\"nan(0x%" PRIx64 ")\"", bits);
  } else {
    printf("\"%a\"", gv_to_double(f, bits));
  }
}

/* Rounded up, and finite, as JSON needs. */
static void print_ulps(double ulps) {
  printf("%.10g", ulps < 0x1p-20 ? 0 : fmin(ceil(ulps * 1e3 - 1e-4) / 1e3, 1e300));
}

static void print_inputs(const gv_problem *problem, const uint64_t *inputs) {
  putchar('[');
  for (int i = 0; i < problem->inputs; i++) {
    printf("%s", i ? ", " : "");
    print_value(problem->input[i], inputs[i]);
  }
  putchar(']');
}

static void print_case(const gv_problem *problem, const gv_case *found) {
  const gv_verdict *verdict = &found->verdict;
  printf("{\"input\": ");
  print_inputs(problem, found->inputs);
  printf(", \"output\": %d, \"ulps\": ", verdict->output);
  print_ulps(verdict->ulps);
  if (verdict->outcome < GV_INPUT_CHANGED) {
    printf(", \"got\": ");
    print_value(problem->output[verdict->output], verdict->got);
  }
  if (verdict->outcome < GV_INPUT_CHANGED && verdict->outcome != GV_UNDECIDED) {
    printf(", \"want\": ");
    print_value(problem->output[verdict->output], verdict->want);
  }
  if (verdict->outcome >= GV_UNDECIDED) printf(", \"cause\": \"%s\"", CAUSES[verdict->outcome]);
  putchar('}');
}

void gv_report_device(const gv_device *device) {
  printf("{\"event\": \"device\", \"name\": ");
  print_string(device->name);
  printf(", \"code_arch\": \"%s\"", device->code_arch);
  end_line();
}

void gv_report_start(const gv_group *group) {
  printf("{\"event\": \"start\", \"function\": ");
  print_string(group->member[0].name);
  end_line();
}

void gv_report_progress(double done) {
  printf("{\"event\": \"progress\", \"done\": %.3f", done);
  end_line();
}

static void print_sweep(const gv_problem *problem, const gv_tally *tally,
                        const gv_hardest *hardest) {
  for (int i = 0; i < GV_DIGESTS && tally->digests[0]; i++) {
    printf("%s\"%016" PRIx64 "\"%s", i ? ", " : ", \"digests\": [", tally->digests[i],
           i + 1 < GV_DIGESTS ? "" : "]");
  }
  if (!hardest->count) return;
  printf(", \"hardest\": [");
  for (size_t i = 0; i < hardest->count; i++) {
    for (int k = 0; k < problem->inputs; k++) {
      printf("%s0x%" PRIx64, k ? " " : i ? "\", \"" : "\"", hardest->rows[i].inputs[k]);
    }
  }
  printf("\"]");
}

/* The bits that a small number has before its first 1, rounded down to a tenth. */
static double leading_zeros(double part) {
  return floor(-10 * log2(fmax(part, 0x1p-256))) / 10 + 0;
}

static void print_search(const gv_problem *problem, const gv_searched *searched) {
  printf(", \"search\": {\"inputs\": %" PRIu64 ", \"judged\": %" PRIu64 ", \"share\": ",
         searched->compared, searched->judged);
  print_ulps(searched->share > 0 ? fmax(searched->share, 1e-3) : 0);
  printf(", \"share_input\": ");
  print_inputs(problem, searched->share_at);
  printf(", \"accurate_bits\": %.1f, \"nearest_bits\": %.1f, \"seconds\": %.3f}",
         leading_zeros(searched->accurate_error), leading_zeros(searched->nearest / 2),
         searched->seconds);
}

static void print_survey(const gv_problem *problem, const gv_tally *tally) {
  printf(", \"inputs_digest\": \"%016" PRIx64 "\", \"results_digest\": \"%016" PRIx64 "\"",
         tally->inputs_digest, tally->results_digest);
  printf(", \"special\": [");
  for (int i = 0; i < tally->misses.count; i++) {
    const gv_miss *miss = &tally->misses.miss[i];
    gv_case found = {.verdict = miss->verdict};
    memcpy(found.inputs, miss->inputs, sizeof miss->inputs);
    printf("%s", i ? ", " : "");
    print_case(problem, &found);
  }
  putchar(']');
}

void gv_report_result(const gv_problem *problem, const gv_member *member, const gv_tally *tally,
                      const gv_hardest *hardest, const gv_searched *searched, bool exhaustive,
                      double seconds) {
  printf("{\"event\": \"result\", \"function\": ");
  print_string(member->name);
  printf(", \"inputs\": %" PRIu64 ", \"unjudged\": %" PRIu64 ", \"failures\": %" PRIu64,
         tally->judged, tally->unjudged, tally->failures);
  printf(", \"exhaustive\": %s, \"seconds\": %.3f", exhaustive ? "true" : "false", seconds);
  if (tally->worst.verdict.ulps > 0) {
    printf(", \"worst\": ");
    print_case(problem, &tally->worst);
    printf(", \"bands\": [");
    for (int band = 0; band < GV_BANDS; band++) {
      printf("%s", band ? ", " : "");
      print_ulps(tally->band_ulps[band]);
    }
    putchar(']');
  }
  print_sweep(problem, tally, hardest);
  if (searched) print_search(problem, searched);
  if (member->claim.measures) print_survey(problem, tally);
  printf(", \"examples\": [");
  for (int i = 0; i < tally->examples; i++) {
    printf("%s", i ? ", " : "");
    print_case(problem, &tally->example[i]);
  }
  putchar(']');
  end_line();
}

void gv_report_error(const char *function, const char *cause) {
  printf("{\"event\": \"error\", \"function\": ");
  print_string(function ? function : "");
  printf(", \"cause\": ");
  print_string(cause);
  end_line();
}
