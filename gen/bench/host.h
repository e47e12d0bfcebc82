/* Times functions on the host beside the C library's, and prints a JSON line for each. The two take
 * turns, on the processor time of this thread, so that a busy machine spoils no ratio. */
#ifndef GB_HOST_H
#define GB_HOST_H

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "random.h"

/* Too many arguments for a branch predictor to learn, and few enough for the second cache. */
enum { GB_CALLS = 1 << 14, GB_HOST_ARGUMENTS = 3, GB_REPEATS = 8, GB_ROUNDS = 15 };

typedef union {
  float f32[GB_CALLS];
  double f64[GB_CALLS];
} gb_array;

typedef void (*gb_function)(void);

/* Makes all the calls. That of the C library calls `theirs`. */
typedef void (*gb_loop)(gb_function theirs, const gb_array *in, gb_array *out);

typedef struct {
  const char *name, *equivalent;
  bool is_double;
  gb_loop ours, theirs;
} gb_host_case;

static gb_array gb_in[GB_HOST_ARGUMENTS], gb_out;

/* The first of the ranges of main.cu that gives no NaN, or else the last. */
static const double *gb_prepare(const gb_host_case *own) {
  static const double ranges[][2] = {{-3, 3}, {0, 8}, {-1, 1}, {1, 8}};
  const double *range = NULL;
  bool has_nan = true;
  for (size_t r = 0; r < sizeof ranges / sizeof *ranges && has_nan; r++) {
    range = ranges[r];
    uint64_t state = 1;
    for (gb_array *array = gb_in; array < gb_in + GB_HOST_ARGUMENTS; array++) {
      for (int i = 0; i < GB_CALLS; i++) {
        double x = range[0] + (range[1] - range[0]) * (double)(gv_random(&state) >> 11) * 0x1p-53;
        if (own->is_double) array->f64[i] = x;
        if (!own->is_double) array->f32[i] = (float)x;
      }
    }
    own->ours(NULL, gb_in, &gb_out);
    has_nan = false;
    for (int i = 0; i < GB_CALLS; i++)
      has_nan |= isnan(own->is_double ? gb_out.f64[i] : gb_out.f32[i]) != 0;
  }
  return range;
}

/* Nanoseconds a call. The loop is volatile, so that no repeat can be left out. */
static double gb_time(gb_loop volatile loop, gb_function theirs) {
  struct timespec start, stop;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
  for (int i = 0; i < GB_REPEATS; i++) loop(theirs, gb_in, &gb_out);
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &stop);
  double spent =
      (double)(stop.tv_sec - start.tv_sec) * 1e9 + (double)(stop.tv_nsec - start.tv_nsec);
  return spent / (GB_REPEATS * GB_CALLS);
}

static void gb_print_times(const char *label, const double *times) {
  printf("\"%s\": [", label);
  for (int round = 0; round < GB_ROUNDS; round++) printf("%s%.4f", round ? ", " : "", times[round]);
  putchar(']');
}

/* A function that the C library lacks is timed alone. */
static void gb_measure(const gb_host_case *own) {
  gb_function theirs;
  *(void **)&theirs = dlsym(dlopen(NULL, RTLD_NOW), own->equivalent);
  const double *range = gb_prepare(own);
  double times[2][GB_ROUNDS];
  for (int round = 0; round < GB_ROUNDS; round++) {
    times[0][round] = gb_time(own->ours, NULL);
    times[1][round] = theirs ? gb_time(own->theirs, theirs) : 0;
  }
  printf("{\"function\": \"%s\", \"range\": [%g, %g], \"throughput\": {", own->name, range[0],
         range[1]);
  gb_print_times("ours", times[0]);
  if (theirs) {
    printf(", ");
    gb_print_times("twin", times[1]);
  }
  puts("}}");
}

#endif
