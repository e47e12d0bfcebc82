#pragma once
#include <gpumath/config.h>

/* A divisor, with what turns a division by it into a product and shifts. */
typedef struct gm_divisor_i32 {
  gm_i32 value, multiplier;
  int shift;
} gm_divisor_i32;

typedef struct gm_divisor_u32 {
  gm_u32 value, multiplier;
  int first_shift, shift;
} gm_divisor_u32;

typedef struct gm_divisor_i64 {
  gm_i64 value, multiplier;
  int shift;
} gm_divisor_i64;

typedef struct gm_divisor_u64 {
  gm_u64 value, multiplier;
  int first_shift, shift;
} gm_divisor_u64;
