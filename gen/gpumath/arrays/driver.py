"""Loads and launches kernels, in the context that PyTorch and CuPy use for a GPU."""

import ctypes
from collections.abc import Callable
from ctypes import byref, c_char_p, c_int, c_size_t, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

from gpumath.arrays.libraries import GpuLibrary
from gpumath.arrays.vendors import OCCUPANCY, vendor_of
from gpumath.base.errors import GpumathError


class Gpu:
    """The caller's current device stays as it was."""

    def __init__(self, number: int, architecture: str) -> None:
        self.architecture = architecture
        self._vendor = vendor_of(architecture)
        self._driver = ctypes.CDLL(self._vendor.driver())
        self._push, self._pop = self._find("CtxPushCurrent"), self._find("CtxPopCurrent")
        self._launch, self._fill = self._find("LaunchKernel"), self._find("MemsetD8Async")
        self._popped = byref(c_void_p())
        self._context, device = c_void_p(), c_int()
        self._check(self._find("DeviceGet")(byref(device), number))
        self._check(self._find("DevicePrimaryCtxRetain")(byref(self._context), device))

    def _find(self, name: str) -> Callable[..., int]:
        return self._driver[self._vendor.calls.get(name, self._vendor.prefix + name)]

    def _check(self, status: int) -> None:
        if status:
            text = c_char_p()
            self._find("GetErrorString")(status, byref(text))
            raise GpumathError(f"gpumath: the GPU's driver says: {(text.value or b'').decode()}")

    def _inside(self, call: Callable[..., int], *arguments: Any) -> None:
        self._check(self._push(self._context))
        try:
            self._check(call(*arguments))
        finally:
            self._pop(self._popped)

    def load(self, code: Path, name: str) -> c_void_p:
        """A kernel of a file of machine code. It stays loaded."""
        module, kernel = c_void_p(), c_void_p()
        self._inside(self._find("ModuleLoadData"), byref(module), code.read_bytes())
        self._inside(self._find("ModuleGetFunction"), byref(kernel), module, name.encode())
        return kernel

    def occupancy(self, kernel: c_void_p, threads: int) -> int:
        """How many blocks of a kernel a multiprocessor runs at once."""
        ask, blocks = self._find(OCCUPANCY), c_int()
        self._inside(ask, byref(blocks), kernel, threads, c_size_t(0))
        return blocks.value

    def clear(self, address: int, size: int, stream: int) -> None:
        """Queues the setting of some bytes to 0."""
        self._inside(self._fill, c_void_p(address), 0, c_size_t(size), c_void_p(stream))

    def launch(
        self, kernel: c_void_p, grid: tuple[int, int], threads: int, stream: int, job: bytes
    ) -> None:
        """Queues a kernel whose one parameter has these bytes."""
        shape = (*grid, 1, threads, 1, 1, 0)
        self._inside(self._launch, kernel, *shape, c_void_p(stream), byref(c_char_p(job)), None)


_gpu = cache(Gpu)


def gpu_of(library: GpuLibrary, number: int) -> Gpu:
    """One of a library's devices."""
    return _gpu(number, library.architecture(number))
