"""Times gpumath.arrays on a GPU, beside the same functions called from C++.

It needs nvcc, PyTorch and CuPy, and prints the tables of docs/python.md.
"""

import ctypes
import statistics
import subprocess
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import cupy
import torch

import gpumath

gm = import_module("gpumath.arrays")

BYTES = 256 << 20
ROUNDS, CALLS = 7, 20
# By the name of the baseline: the call, the type of its inputs, and their number.
CASES: dict[str, tuple[Callable[..., Any], Any, int]] = {
    "add_f32_ru": (partial(gm.add, rounding="ru"), torch.float32, 2),
    "div_f64_rd": (partial(gm.div, rounding="rd"), torch.float64, 2),
    "exp_f32": (gm.exp, torch.float32, 1),
    "exp_f32_rn": (partial(gm.exp, rounding="rn"), torch.float32, 1),
    "sin_f32_rn": (partial(gm.sin, rounding="rn"), torch.float32, 1),
    "exp_f16_rn": (partial(gm.exp, rounding="rn"), torch.float16, 1),
    "mul_bf16_rn": (partial(gm.mul, rounding="rn"), torch.bfloat16, 2),
    "gelu_bf16_rn": (partial(gm.gelu, rounding="rn"), torch.bfloat16, 1),
    "e4m3_from_f32_rn": (
        partial(gm.convert, dtype="float8_e4m3fn", rounding="rn"),
        torch.float32,
        1,
    ),
    "sum_f32_rn": (partial(gm.sum, keepdims=True), torch.float32, 1),
    "sum_rows_f32_rn": (lambda x: gm.sum(x.view(-1, 4096), axis=1), torch.float32, 1),
}


def on_gpu(call: Callable[[], object]) -> float:
    """The median of the rounds, in microseconds a call."""
    call()
    times = []
    for _ in range(ROUNDS):
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        start.record()
        for _ in range(CALLS):
            call()
        end.record()
        end.synchronize()
        times.append(1000 * start.elapsed_time(end) / CALLS)
    return float(statistics.median(times))


def in_python(call: Callable[[], object]) -> float:
    """The same by the host's clock."""
    call()
    return 1e6 * statistics.median(timeit.repeat(call, number=500, repeat=ROUNDS)) / 500


def baselines() -> ctypes.CDLL:
    """python_speed.cu, built for this GPU."""
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_suffix(".cu"), f"{folder}/baselines.so"
        flags = ["-arch=native", "-shared", "-Xcompiler", "-fPIC", f"-I{gpumath.get_include()}"]
        subprocess.run(["nvcc", *flags, source, "-o", library], check=True)
        return ctypes.CDLL(library)


def pointer(tensor: Any) -> ctypes.c_void_p:
    """For a baseline."""
    return ctypes.c_void_p(tensor.data_ptr())


def large_calls(library: ctypes.CDLL) -> None:
    """Python allocates its result, and C++ does not."""
    print("| Function | C++, µs | Python, µs | Ratio |\n| --- | --- | --- | --- |")
    for name, (function, dtype, count) in CASES.items():
        x, y = torch.randn(2, BYTES // dtype.itemsize, device="cuda").to(dtype)
        call = partial(function, *(x, y)[:count])
        out = torch.zeros_like(call())
        baseline = partial(library[name], *map(pointer, (x, y, out)), ctypes.c_size_t(BYTES))
        theirs, ours = min(on_gpu(partial(baseline, packs)) for packs in (1, 2, 4)), on_gpu(call)
        if not torch.equal(out.view(torch.uint8), call().view(torch.uint8)):
            raise SystemExit(f"{name} from Python differs from C++")
        print(f"| `{name}` | {theirs:.0f} | {ours:.0f} | {ours / theirs:.2f} |")


def tiny_calls() -> None:
    """On 16 elements."""
    x = torch.randn(16)
    arrays = {"NumPy": x.numpy(), "PyTorch, CPU": x, "PyTorch, GPU": x.cuda()}
    arrays["CuPy"] = cupy.asarray(x.numpy())
    calls = {
        "`exp(x)`": lambda x, _: gm.exp(x, rounding="rn"),
        "`add(x, x)`": lambda x, _: gm.add(x, x, rounding="ru"),
        "`add(x, 1)`": lambda x, _: gm.add(x, 1, rounding="ru"),
        "`exp(x, out=y)`": lambda x, y: gm.exp(x, rounding="rn", out=y),
        "`sum(x)`": lambda x, _: gm.sum(x),
    }
    print("\n| µs |", " | ".join(calls), "|\n|" + " --- |" * (1 + len(calls)))
    for label, array in arrays.items():
        times = (in_python(partial(call, array, array * 1)) for call in calls.values())
        print(f"| {label} |", " | ".join(f"{time:.0f}" for time in times), "|")


if __name__ == "__main__":
    print(torch.cuda.get_device_name())
    large_calls(baselines())
    tiny_calls()
