#pragma once
#include <gpumath/config.h>

/* Laid out and aligned like std::complex and C's _Complex. */
typedef struct gm_cf32 {
  float re, im;
} gm_cf32;

typedef struct gm_cf64 {
  double re, im;
} gm_cf64;
