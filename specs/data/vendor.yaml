# What `gpumath probe` tries, beside the specs' vendor equivalents. nvcc lists its own
# architectures, of which the probe takes those from the one named here.
format: 1
cuda:
  architectures: sm_50
  headers: cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_fp6.h cuda_fp4.h
  types: >-
    __half __half2 __half_raw __nv_bfloat16 __nv_bfloat162 __nv_fp8_e4m3 __nv_fp8_e5m2 __nv_fp8_e8m0
    __nv_fp6_e2m3 __nv_fp6_e3m2 __nv_fp4_e2m1 double4_32a
  libraries: {"thrust::": thrust/complex.h, "cuda::std::": cuda/std/complex} # for baselines
hip:
  architectures: gfx803 gfx906 gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1150 gfx1151 gfx1200 gfx1201
  headers: hip/hip_runtime.h hip/hip_fp16.h hip/hip_bfloat16.h hip/hip_bf16.h hip/hip_fp8.h
  types: >-
    __half __half2 __half_raw hip_bfloat16 __hip_bfloat16 __hip_bfloat162 __hip_fp8_e4m3
    __hip_fp8_e4m3_fnuz __hip_fp8_e5m2 __hip_fp8_e5m2_fnuz
