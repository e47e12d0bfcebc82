"""The places where an array may lie, and how the tests put one there and read it back."""

import ctypes
import importlib.util
from functools import cache

import numpy as np
import pytest

from gpumath.arrays import elementwise, libraries, operands
from support import INCLUDE, build, needs_gpu


def needs_module(name):
    return pytest.mark.skipif(not importlib.util.find_spec(name), reason=f"no {name}")


ON_GPU = [
    pytest.param("cupy", marks=[needs_gpu, needs_module("cupy")]),
    pytest.param("torch-cuda", marks=[needs_gpu, needs_module("torch")]),
]
PLACES = ["numpy", pytest.param("torch-cpu", marks=needs_module("torch")), *ON_GPU]


def put(array, place):
    """A dense copy of a NumPy array."""
    array = np.array(array, order="C")
    if place.startswith("torch"):
        import torch

        raw = torch.from_numpy(array.reshape(-1).view(np.uint8)).to(place.removeprefix("torch-"))
        return raw.view(getattr(torch, array.dtype.name)).reshape(array.shape)
    if place == "cupy":
        import cupy

        return cupy.asarray(array)
    return array


def get(array):
    """As a NumPy array."""
    if type(array).__module__ == "torch":
        import torch

        raw = torch.empty(array.numel(), dtype=array.dtype).copy_(array.reshape(-1))
        dtype = str(array.dtype).removeprefix("torch.")
        return raw.view(torch.uint8).numpy().view(dtype).reshape(array.shape)
    return array.get() if hasattr(array, "get") else array


def assert_same(found, expected):
    """Bit for bit, but any NaN stands for any other."""
    found, expected = get(found), np.asarray(get(expected))
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
    raw = f"V{found.itemsize}"
    with np.errstate(invalid="ignore"):
        wrong = (found.view(raw) != expected.view(raw)) & (
            (found == found) | (expected == expected)
        )
    assert not wrong.any(), (np.argwhere(wrong)[:4], found[wrong][:4], expected[wrong][:4])


def sample(dtype, count, seed=0):
    """Half of them are any bits at all, and for a float the rest are ordinary numbers."""
    random, dtype = np.random.default_rng(seed), np.dtype(dtype)
    bits = {"float4": 4, "float6": 6, "bool": 1}.get(dtype.name.partition("_")[0], 8)
    values = random.integers(0, 1 << bits, count * dtype.itemsize, np.uint8).view(dtype)
    if "float" in dtype.name:
        with np.errstate(all="ignore"):
            values[::2] = random.normal(0, 3, len(values[::2]))
            values[:5] = [0.0, -0.0, np.inf, -np.inf, 1.0]
    return values


_AS_HOST = """
#define __device__
#define __global__
#define __launch_bounds__(threads)
static struct { unsigned x; } blockIdx, threadIdx;
%s
extern "C" void launch(unsigned blocks, unsigned threads, const job *work) {
  for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++)
    for (threadIdx.x = 0; threadIdx.x < threads; threadIdx.x++) run(*work);
}
"""


class Pretend(libraries.NumPy, libraries.GpuLibrary):
    """Takes NumPy's arrays for a GPU's, and runs the GPU's kernels a thread at a time."""

    def __init__(self, folders):
        self.widths = []

        @cache
        def load(*shape):
            source = _AS_HOST % elementwise.gpu_source(*shape)
            command = ["c++", "-x", "c++", "-shared", "-fPIC", f"-I{INCLUDE}"]
            return ctypes.CDLL(str(build(command, source, folder=folders.mktemp("gpu")))), shape[-1]

        self._load = load

    def install(self, monkeypatch):
        monkeypatch.setattr(operands, "adopt", lambda value: (self, value))
        monkeypatch.setattr(elementwise, "gpu_of", lambda *_: self)
        monkeypatch.setattr(elementwise, "_gpu_kernel", lambda _, *shape: self._load(*shape))

    def form(self, array):
        return super().form(array)._replace(device=0)

    def architecture(self, device):
        return "sm_90"

    def processors(self, device):
        return 1

    def stream(self, device):
        return 0

    def launch(self, kernel, grid, threads, stream, job):
        self.widths.append(kernel[1])
        kernel[0].launch(grid[0], threads, job)
