"""An extension of PyTorch's that calls gpumath: a correctly rounded GELU of bfloat16."""

import torch
from torch.utils.cpp_extension import load_inline

import gpumath

SOURCE = r"""
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

#include <gpumath/activations.h>

__global__ void gelu_kernel(const gm_bf16 *x, gm_bf16 *y, int64_t n) {
  int64_t i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = gm_gelu_bf16_rn(x[i]);
}

at::Tensor gelu(const at::Tensor &given) {
  TORCH_CHECK(given.scalar_type() == at::kBFloat16, "gelu takes bfloat16");
  c10::cuda::CUDAGuard guard(given.device());
  at::Tensor x = given.contiguous(), y = at::empty_like(x);
  if (x.numel() == 0) return y;
  gelu_kernel<<<(x.numel() + 255) / 256, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      (const gm_bf16 *)x.data_ptr(), (gm_bf16 *)y.data_ptr(), x.numel());
  return y;
}

TORCH_LIBRARY(example, library) { library.def("gelu(Tensor x) -> Tensor"); }
TORCH_LIBRARY_IMPL(example, CUDA, library) { library.impl("gelu", gelu); }
"""

load_inline(
    "gpumath_example",
    cpp_sources=[],
    cuda_sources=[SOURCE],
    extra_include_paths=[gpumath.get_include()],
    is_python_module=False,
    no_implicit_headers=True,
)
gelu = torch.ops.example.gelu

if __name__ == "__main__":
    print(gelu(torch.linspace(-4, 4, 9, dtype=torch.bfloat16, device="cuda")))
