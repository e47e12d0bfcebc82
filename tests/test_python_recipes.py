"""The scripts of examples/python."""

import runpy

import numpy as np

import gpumath.arrays as gm
from places import assert_same, needs_module, put, sample
from support import EXAMPLES, needs_gpu


def recipe(name):
    return runpy.run_path(str(EXAMPLES / "python" / f"{name}.py"))


@needs_gpu
@needs_module("cupy")
def test_a_raw_kernel_of_cupy():
    """CuPy compiles with -ftz=true, and the sample has subnormals."""
    x, y = (sample("float32", 100_000, seed) for seed in (1, 2))
    low, high = recipe("cupy_kernel")["divide"](put(x, "cupy"), put(y, "cupy"))
    assert_same(low, gm.div(x, y, rounding="rd"))
    assert_same(high, gm.div(x, y, rounding="ru"))


@needs_gpu
@needs_module("torch")
def test_an_extension_of_pytorch(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCH_EXTENSIONS_DIR", str(tmp_path))
    x = np.arange(1 << 16, dtype=np.uint16).view("bfloat16")
    found = recipe("torch_extension")["gelu"](put(x, "torch-cuda"))
    assert_same(found, gm.gelu(x, rounding="rn"))


@needs_gpu
@needs_module("torch")
@needs_module("triton")
def test_the_same_bits_everywhere():
    assert recipe("same_bits")["main"]() == 0
