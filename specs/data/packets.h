#pragma once
#include <gpumath/config.h>

typedef struct gm_f32x4 {
  GM_ALIGNED(16) float part[4];
} gm_f32x4;

typedef struct gm_f64x2 {
  GM_ALIGNED(16) double part[2];
} gm_f64x2;
