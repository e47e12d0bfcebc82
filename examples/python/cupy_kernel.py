"""A raw kernel of CuPy's that calls gpumath: bounds on a quotient."""

import cupy as cp

import gpumath

SOURCE = r"""
#include <gpumath/rounded.h>

extern "C" __global__ void divide(const float *x, const float *y, float *low, float *high, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  low[i] = gm_div_f32_rd(x[i], y[i]);
  high[i] = gm_div_f32_ru(x[i], y[i]);
}
"""
# CuPy's cache does not look into headers, so the version goes into the options that it hashes.
OPTIONS = (f"-I{gpumath.get_include()}", f"-DGPUMATH_RELEASE={gpumath.__version__}")
_divide = cp.RawKernel(SOURCE, "divide", options=OPTIONS)


def divide(x: cp.ndarray, y: cp.ndarray) -> tuple[cp.ndarray, cp.ndarray]:
    """The floats just below and just above x / y, for dense float32 arrays of one size."""
    low, high = cp.empty_like(x), cp.empty_like(x)
    _divide(((x.size + 255) // 256,), (256,), (x, y, low, high, cp.int32(x.size)))
    return low, high


if __name__ == "__main__":
    print(*divide(cp.ones(3, cp.float32), cp.arange(1, 4, dtype=cp.float32)), sep="\n")
