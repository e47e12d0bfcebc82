#pragma once
#include <gpumath/config.h>

/* The vendors' vector types, or where there are none, structs of the same layout. */
#if GM_IN_HIP && GM_INCLUDES
#include <hip/hip_runtime.h>
#endif
#if GM_IN_CUDA || GM_HIPRTC || (GM_IN_HIP && GM_INCLUDES)
typedef float2 gm_float2;
typedef float4 gm_float4;
typedef double2 gm_double2;
#else
typedef struct gm_float2 {
  GM_ALIGNED(8) float x;
  float y;
} gm_float2;
typedef struct gm_float4 {
  GM_ALIGNED(16) float x;
  float y, z, w;
} gm_float4;
typedef struct gm_double2 {
  GM_ALIGNED(16) double x;
  double y;
} gm_double2;
#endif
