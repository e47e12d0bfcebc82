# The groups that the page of measured speed sums up. A function is `family.name`, or `native` for
# all whose body is the vendor's instruction or function. The baseline `twin` is the vendor
# equivalent. Of several baselines the fastest counts. The ways `real`, `real_streaming` and
# `every_exponent` are beside our own time, for the functions that have such a baseline.
format: 1
groups:
  - {what: "Native, beside the vendor equivalent, arithmetic-bound", functions: native, baselines: twin, way: throughput}
  - what: Small floats, packed integers, atomics and the rest of CUDA's API, arithmetic-bound
    functions: [small*, packed.*, atomic.*, bessel.*, half_extra.*, memory.*, "math.*norm*", math.rhypot*, math.sincospi*]
    baselines: twin
    way: throughput
  - {what: "Correctly rounded f32 beside CUDA's float, streaming", functions: correct.*, baselines: twin, way: streaming, chart: true}
  - {what: "Correctly rounded f32 beside CUDA's float, arithmetic-bound", functions: correct.*, baselines: twin, way: throughput, chart: true}
  - {what: "Correctly rounded f32 beside CUDA's double, arithmetic-bound", functions: correct.*, baselines: double, way: throughput, chart: true}
  - {what: "Correctly rounded f32 on real arguments beside friendly ones, arithmetic-bound", functions: correct.*, baselines: twin, way: real}
  - {what: "The same, streaming", functions: correct.*, baselines: twin, way: real_streaming}
  - {what: "The same on every exponent, arithmetic-bound", functions: correct.*, baselines: twin, way: every_exponent}
  - {what: "Correctly rounded f64 beside CUDA's double, arithmetic-bound", functions: correct_f64.*, baselines: twin, way: throughput}
  - {what: "Correctly rounded f64 beside CUDA's double, streaming", functions: correct_f64.*, baselines: twin, way: streaming}
  - {what: "Correctly rounded f64, a directed mode beside our own to nearest, arithmetic-bound", functions: correct_f64.*, baselines: nearest, way: throughput}
  - {what: "Correctly rounded f16x2 and bf16x2, arithmetic-bound", functions: half_correct.*x2_rn, baselines: twin, way: throughput}
  - {what: "Complex sqrt beside the faster of Thrust and cuda::std, arithmetic-bound", functions: complex.sqrt_*, baselines: [Thrust, "cuda::std"], way: throughput}
  - {what: "Complex exp, log, div and abs, likewise", functions: [complex.exp_*, complex.log_*, complex.div_*, complex.abs_*], baselines: [Thrust, "cuda::std"], way: throughput}
  - what: Complex inverse functions, log10 and polar, likewise
    functions: [complex.asin*, complex.acos*, complex.atan*, complex.log10_*, complex.polar_*]
    baselines: [Thrust, "cuda::std"]
    way: throughput
  - {what: "Fast activations beside the usual code with CUDA's fast intrinsics, arithmetic-bound", functions: activations.*_fast, baselines: usual, way: throughput}
  - {what: "16-bit activations beside the usual code, streaming", functions: activations.*f16*_rn, baselines: usual, way: streaming}
  - {what: "16-bit activations beside the usual code, arithmetic-bound", functions: activations.*f16*_rn, baselines: usual, way: throughput}
