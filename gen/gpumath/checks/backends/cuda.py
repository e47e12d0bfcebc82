"""An NVIDIA GPU."""

import ctypes
from typing import Self

from gpumath.base.errors import MissingError
from gpumath.checks.backends.interface import Backend, linkable
from gpumath.evidence import records
from gpumath.model.platforms.cuda import CUDA
from gpumath.toolchain.installed import Installed

_COMPUTE_CAPABILITY = (75, 76)  # the driver's attributes for its major and minor number


def cuda_device() -> str | None:
    """The architecture of the first NVIDIA GPU, if there is one with a driver."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return None
    device = ctypes.c_int()
    if driver.cuInit(0) or driver.cuDeviceGet(ctypes.byref(device), 0):
        return None
    digits = [ctypes.c_int(), ctypes.c_int()]
    for digit, attribute in zip(digits, _COMPUTE_CAPABILITY, strict=True):
        driver.cuDeviceGetAttribute(ctypes.byref(digit), attribute, device)
    return f"sm_{digits[0].value}{digits[1].value}"


class CudaBackend(Backend):
    """It runs older architectures as PTX."""

    name, platform, sources, is_gpu = "cuda", CUDA, ("gpu.cu",), True

    @classmethod
    def is_present(cls) -> bool:
        return cuda_device() is not None

    @classmethod
    def choose(cls, installed: Installed, name: str) -> Self:
        pairs, device = linkable(installed, name), cuda_device()
        if device is None:
            remedy = "use a machine with one and its driver (nvidia-smi must list it)"
            raise MissingError("no NVIDIA GPU was found", f"{remedy}, or pass --on host")
        number = CUDA.arch_number(device)
        runnable = [
            (toolchain, own)
            for toolchain, own in pairs
            if own.number == number or (own.number < number and not CUDA.is_specific(own.arch))
        ]
        if not runnable:
            what = f"the GPU is {device}, which cannot run {pairs[0][1]}"
            raise MissingError(what, "use a newer one")
        toolchain, target = max(runnable, key=lambda pair: pair[1].number)
        how = records.HARDWARE if target.number == number else records.OLDER_PTX
        return cls(toolchain, target, how)
