/* The right result of a formula for each input of a narrow float. */
#ifndef GS_RESULTS_H
#define GS_RESULTS_H

#include "format.h"

typedef enum {
  GS_DECIDED,
  GS_UNSTATED_NAN, /* the formula gives NaN for a number, and no special value says so */
  GS_UNDECIDED
} gs_state;

/* Fills `results` and `states` for the inputs [first, end), from their start. The formulas are as
 * in program.h, and `domain` may be empty. Returns NULL, or what is wrong with a formula. */
const char *gs_results(const gv_format *format, gv_mode mode, const char *formula,
                       const char *domain, int first, int end, uint16_t *results, uint8_t *states);

/* The number that `bits` stand for. */
double gs_value(const gv_format *format, int bits);

#endif
