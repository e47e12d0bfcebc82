# The targets for speed, as our time over a rival's. A function is `family.name`, or `native` for
# all whose body is the vendor's instruction or function. Of several rivals and ways the worst ratio
# counts. `mean` limits the geometric mean, and `each` every function.
format: 1
targets:
  - {what: "Native, beside the twin, arithmetic-bound", functions: native, rivals: twin, ways: throughput, each: 1.02}
  - what: Small floats, packed integers, atomics and the rest of CUDA's API, arithmetic-bound
    functions: [small*, packed.*, atomic.*, bessel.*, half_extra.*, memory.*, "math.*norm*", math.rhypot*, math.sincospi*]
    rivals: twin
    ways: throughput
    each: 1.03
  - {what: "Correctly rounded f32 beside CUDA's float, streaming", functions: correct.*, rivals: twin, ways: streaming, mean: 1.05, chart: true}
  - {what: "Correctly rounded f32 beside CUDA's float, arithmetic-bound", functions: correct.*, rivals: twin, ways: throughput, mean: 2.0, chart: true}
  - {what: "Correctly rounded f32 beside CUDA's double, arithmetic-bound", functions: correct.*, rivals: double, ways: throughput, each: 0.9, chart: true}
  - {what: "Correctly rounded f16x2 and bf16x2, arithmetic-bound", functions: half_correct.*x2_rn, rivals: twin, ways: throughput, mean: 0.8, each: 1.02}
  - {what: "Complex sqrt beside the faster of Thrust and cuda::std, arithmetic-bound", functions: complex.sqrt_*, rivals: [Thrust, "cuda::std"], ways: throughput, each: 0.67}
  - {what: "Complex exp, log, div and abs, likewise", functions: [complex.exp_*, complex.log_*, complex.div_*, complex.abs_*], rivals: [Thrust, "cuda::std"], ways: throughput, each: 1.0}
  - {what: "16-bit activations beside the usual code, streaming", functions: activations.*f16*_rn, rivals: usual, ways: streaming, each: 1.05}
  - {what: "16-bit activations beside the usual code, arithmetic-bound", functions: activations.*f16*_rn, rivals: usual, ways: throughput, mean: 1.5}
