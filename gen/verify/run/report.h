/* The verifier's output: one JSON object a line, told apart by "event". */
#ifndef GV_REPORT_H
#define GV_REPORT_H

#include "backends/backend.h"
#include "judge/hardest.h"
#include "judge/tally.h"
#include "run/search.h"

void gv_report_device(const gv_device *device);
void gv_report_start(const gv_group *group);
void gv_report_progress(double done);

/* `searched` is NULL if there was no search. */
void gv_report_result(const gv_problem *problem, const gv_member *member, const gv_tally *tally,
                      const gv_hardest *hardest, const gv_searched *searched, bool exhaustive,
                      double seconds);

/* `function` is the one at fault, or NULL. */
void gv_report_error(const char *function, const char *cause);

#endif
