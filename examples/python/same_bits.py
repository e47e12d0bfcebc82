"""PyTorch's exp and softmax differ between the CPU and the GPU. gpumath's do not, nor in Triton.

It needs a GPU, and exits with 1 if any result of gpumath's differs in a bit.
"""

import sys

import torch
import triton
import triton.language as tl

import gpumath.arrays as gm
import gpumath.triton as gmt

ROWS, COLUMNS = 4096, 4096


def softmax(x: torch.Tensor) -> torch.Tensor:
    """Each step is rounded once, and a maximum needs no rounding."""
    shifted = gm.sub(x, x.amax(dim=1, keepdim=True), rounding="rn")
    powers = gm.exp(shifted, rounding="rn")
    return gm.div(powers, gm.sum(powers, axis=1, keepdims=True), rounding="rn")


@triton.jit
def exp_kernel(xs: tl.tensor, ys: tl.tensor, columns: tl.constexpr) -> None:
    """A row for each program."""
    at = tl.program_id(0) * columns + tl.arange(0, columns)
    tl.store(ys + at, gmt.exp(tl.load(xs + at), rounding="rn"))


@triton.jit
def softmax_kernel(xs: tl.tensor, ys: tl.tensor, columns: tl.constexpr) -> None:
    """The same steps as `softmax`."""
    at = tl.program_id(0) * columns + tl.arange(0, columns)
    x = tl.load(xs + at)
    powers = gmt.exp(gmt.sub(x, tl.max(x, 0), rounding="rn"), rounding="rn")
    tl.store(ys + at, gmt.div(powers, gmt.sum(powers, 0), rounding="rn"))


def in_triton(kernel: triton.JITFunction, x: torch.Tensor) -> torch.Tensor:
    """The kernel's result for a tensor on the GPU."""
    y = torch.empty_like(x)
    kernel[(ROWS,)](x, y, COLUMNS, num_warps=16)
    return y


def report(label: str, on_cpu: torch.Tensor, on_gpu: torch.Tensor) -> int:
    """Returns how many elements differ in their bits."""
    differs = on_cpu.view(torch.int32) != on_gpu.cpu().view(torch.int32)
    elements, rows = int(differs.sum()), int(differs.any(dim=1).sum())
    print(
        f"{label:40}{elements:11,} elements ({elements / differs.numel():6.1%}) in {rows:5,} rows"
    )
    return elements


def main() -> int:
    """Returns the exit code."""
    x = 4 * torch.randn(ROWS, COLUMNS, generator=torch.Generator().manual_seed(0))
    on_gpu = x.cuda()
    print(
        f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}, Triton {triton.__version__}"
    )
    print(f"Of {ROWS:,} rows of {COLUMNS:,} float32, these differ from the CPU's results:")
    wrong = 0
    for name, theirs, ours, kernel in (
        ("exp", torch.exp, lambda x: gm.exp(x, rounding="rn"), exp_kernel),
        ("softmax", lambda x: torch.softmax(x, dim=1), softmax, softmax_kernel),
    ):
        expected = ours(x)
        torch.testing.assert_close(expected, theirs(x), rtol=1e-5, atol=0)
        report(f"PyTorch's {name} on the GPU", theirs(x), theirs(on_gpu))
        wrong += report(f"gpumath's {name} on the GPU", expected, ours(on_gpu))
        wrong += report(f"gpumath's {name} in Triton", expected, in_triton(kernel, on_gpu))
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
