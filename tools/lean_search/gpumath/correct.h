/* Stands in for the generated header, so that the kernels compile with other constants. */
#pragma once
#include <gpumath/bits.h>
#include <gpumath/rounded.h>

#include <math.h>

#define gm_cr_add(x, y) ((double)(x) + (y))
#define gm_cr_mul(x, y) ((double)(x) * (y))
#define gm_cr_fma fma
#define gm_cr_inverse_seed(x) (1 / (x))
#define gm_cr_root_seed(x) (1 / sqrt(x))
#define gm_cr_limit(x, most) (fabsf(x) > (most) ? copysignf(most, x) : (x))
#define gm_add_f32(x, y) ((x) + (y))
#define gm_mul_f32(x, y) ((x) * (y))
#define gm_sub_f32(x, y) ((x) - (y))
#define gm_fma_f32 fmaf
