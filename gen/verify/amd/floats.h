/* The float instructions that take more than a line. Each leaves the last rounding to its caller. */
#ifndef AMD_FLOATS_H
#define AMD_FLOATS_H

#include "amd/wave.h"

/* The larger or the smaller. -0 is below +0, and a NaN loses unless it signals in IEEE mode. */
double amd_extreme(const amd_wave *wave, double x, double y, bool larger);
double amd_median(const amd_wave *wave, double x, double y, double z);

/* What an approximate instruction may give for this exact value, by the dispatch's skew. */
double amd_approximate(amd_wave *wave, amd_type type, double exact);

double amd_sine_of_turns(const amd_wave *wave, double turns, double phase);

/* 53 bits of 2/pi, from where the argument's exponent makes the earlier ones irrelevant. */
double amd_trig_preop(double x, uint64_t segment);

/* The bit of v_cmp_class: signalling and quiet NaN, and then from -infinity up to +infinity. */
unsigned amd_class_of(amd_type type, uint64_t bits);

double amd_toward_zero(amd_type type, double x);

/* The three steps of a division. `own` is the denominator or the numerator, whichever is wanted.
 * *rescale tells the second step that the quotient is scaled. */
double amd_div_scale(amd_type type, double own, double below, double above, bool *rescale);
double amd_div_fmas(amd_type type, double x, double y, double z, bool rescale);
double amd_div_fixup(amd_type type, double quotient, double below, double above);

#endif
