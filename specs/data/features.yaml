# Named conditions. A spec writes the name, and the headers define GM_HAS_<NAME>.
# A project's own feature may also name a `macro`, which must be defined for it to hold.
format: 1
features:
  nan_minmax:
    summary: A minimum and a maximum instruction that return a NaN operand.
    when: sm >= 80
  tanh_approx:
    summary: A hardware approximation of tanh.
    when: sm >= 75 and cuda >= 11.0
  f16_arith:
    summary: Instructions that add, multiply and compare f16 and f16x2.
    when: sm >= 53 or hip
  bf16_fma:
    summary: Instructions for the fma, the minimum and the maximum of bf16, and to round an f32 to it.
    when: sm >= 80
  bf16_arith:
    summary: Instructions that add, multiply, compare and convert bf16 in every mode.
    when: sm >= 90
  amd_packed:
    summary: AMD's arithmetic on two f16 at once.
    when: gfx >= 900
  amd_bytes:
    summary: AMD's permutations, averages and sums of differences of the small integers in a word.
    when: gfx >= 800
  dp4a:
    summary: NVIDIA's dot products of 8-bit and 16-bit integers.
    when: sm >= 61
  amd_dot:
    summary: AMD's dot products of f16 pairs, and of unsigned 8-bit and 4-bit integers.
    when: gfx in (906, 908, 90a) or 940 <= gfx < 1000 or 1011 <= gfx <= 1012 or 1030 <= gfx < 1250
  amd_signed_dot:
    summary: AMD's dot products of 16-bit integers, and of signed 8-bit and 4-bit ones.
    when: amd_dot and gfx < 1100
  amd_mixed_dot:
    summary: AMD's later dot products of 8-bit and 4-bit integers, which take a flag for each sign.
    when: amd_dot and gfx >= 1100
  warp_sync:
    summary: The warp instructions that take a mask of threads.
    when: cuda >= 9.0
  warp_reduce:
    summary: An instruction for the sum, the minimum and the maximum of 32-bit integers in a warp.
    when: sm >= 80
  half_wave_permute:
    summary: With 64 threads, the permute instruction stays within each half of the wavefront.
    when: hip and not (800 <= gfx < 1000 or gfx >= 1200) # an unknown GPU takes the safe way
  fp8_convert:
    summary: NVIDIA's conversions to and from e4m3 and e5m2.
    when: sm >= 90 or (sm >= 89 and cuda >= 12.1)
  amd_fp8:
    summary: AMD's conversions to and from e4m3 and e5m2.
    when: gfx == 950 or 1200 <= gfx < 1250
  amd_fnuz:
    summary: The same instructions where they work on e4m3fnuz and e5m2fnuz.
    when: gfx == 942
  small_convert:
    summary: NVIDIA's conversions to and from e2m1, e2m3 and e3m2, which sm_100a has and sm_100 lacks.
    when: sm_family and 100 <= sm < 130
  stochastic_convert:
    summary: NVIDIA's conversions with stochastic rounding.
    when: sm_specific and sm in (100, 103)
  f32_pairs:
    summary: NVIDIA's arithmetic on two f32 at once.
    when: 100 <= sm < 120 and cuda >= 13.5 # ptxas 12.9 and 13.0 fuse its products and sums, despite .rn
  amd_small_convert:
    summary: AMD's conversions to and from e2m1, and of 32 numbers to and from e2m3 and e3m2.
    when: gfx == 950
  amd_f32_pairs:
    summary: AMD's arithmetic on two f32 at once.
    when: gfx == 90a or 940 <= gfx < 1000
  simd_intrinsics:
    summary: NVIDIA's own code for the small integers in a word.
    when: nvcc or nvrtc
  dpx:
    summary: NVIDIA's minimum and maximum of 16-bit pairs, with a third operand and a floor of 0.
    when: sm >= 90 and cuda >= 12.0
  amd_float_atomics:
    summary: AMD's atomic additions of f32 and of 16-bit pairs, at any address and on any memory.
    when: 940 <= gfx < 1000 or 1200 <= gfx < 1250
  slow_f64:
    summary: f64 runs at a small fraction of the rate of f32, as on GeForce and Radeon cards.
    when: >-
      (cuda and not sm in (60, 70, 80, 90, 100))
      or (hip and not (gfx in (906, 908, 90a) or 940 <= gfx < 1000))
  swept_approximations:
    summary: A sweep has shown every bit that the hardware's approximations give for 16-bit arguments.
    when: sm == 90
  swept_sqrt:
    summary: The hardware's square root rounds to the nearest f16, as CUDA's hsqrt assumes and a sweep of sm_90 has shown.
    when: cuda
  f32_flush:
    summary: The compiler flushes f32 subnormals unless told not to, so we work on bits or in f64.
    when: 800 <= gfx < 900
