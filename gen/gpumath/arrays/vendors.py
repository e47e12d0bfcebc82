"""Where each vendor's run-time compiler and driver are, and what they call things."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType

from cuda import pathfinder

from gpumath.base import paths
from gpumath.base.errors import MissingError
from gpumath.model.platforms.hip import HIP
from gpumath.spec.data import load_catalog
from gpumath.toolchain.installed import Installed

OCCUPANCY = "OccupancyMaxActiveBlocksPerMultiprocessor"


class Vendor(ABC):
    """The two drivers take the same arguments. `calls` has those that a prefix does not give."""

    prefix: str
    calls: Mapping[str, str]

    @abstractmethod
    def driver(self) -> str:
        """The library that loads and launches kernels."""

    @abstractmethod
    def compiler(self) -> Path:
        """Raises MissingError without one."""

    @abstractmethod
    def flags(self, architecture: str, linkable: bool) -> list[str]:
        """See `compilers.for_gpu`."""


class Nvidia(Vendor):
    """PyTorch and CuPy bring NVRTC as a wheel, or use a toolkit's."""

    prefix = "cu"
    calls = MappingProxyType(
        {"CtxPushCurrent": "cuCtxPushCurrent_v2", "CtxPopCurrent": "cuCtxPopCurrent_v2"}
    )

    def driver(self) -> str:
        return "libcuda.so.1"

    def compiler(self) -> Path:
        try:
            return Path(str(pathfinder.load_nvidia_dynamic_lib("nvrtc").abs_path)).resolve()
        except pathfinder.DynamicLibNotFoundError:
            remedy = "run pip install nvidia-cuda-nvrtc, or set CUDA_HOME"
            raise MissingError("no NVRTC was found", remedy) from None

    def flags(self, architecture: str, linkable: bool) -> list[str]:
        if linkable:
            return [f"--gpu-architecture={architecture.replace('sm', 'compute')}", "-rdc=true"]
        return [f"--gpu-architecture={architecture}"]


def _loaded_hip() -> list[Path]:
    """PyTorch brings a copy of its own, and streams belong to the copy that made them."""
    maps = Path("/proc/self/maps").read_text(encoding="utf-8", errors="replace")
    return [Path(name) for name in re.findall(r"(?m) (/.*/libamdhip64[^/\n]*)$", maps)]


class Amd(Vendor):
    """hipRTC lies beside the HIP that the process has loaded, or in an installed SDK."""

    prefix = "hip"
    calls = MappingProxyType(
        {
            "LaunchKernel": "hipModuleLaunchKernel",
            "GetErrorString": "hipDrvGetErrorString",
            OCCUPANCY: f"hipModule{OCCUPANCY}",
        }
    )

    def driver(self) -> str:
        return str(next(iter(_loaded_hip()), "libamdhip64.so"))

    def compiler(self) -> Path:
        beside = (own for hip in _loaded_hip() for own in hip.parent.glob("libhiprtc.so*"))
        if found := next(beside, None):
            return found.resolve()
        for toolchain in Installed(load_catalog(paths.SPECS)).find(HIP):
            if toolchain.is_run_time:
                return Path(toolchain.program[-1])
        raise MissingError("no hipRTC was found", "install ROCm, and set ROCM_PATH")

    def flags(self, architecture: str, linkable: bool) -> list[str]:
        for_triton = ["-fgpu-rdc", "-mcode-object-version=5"] * linkable
        return [f"--offload-arch={architecture}", "-O2", *for_triton]


@cache
def vendor_of(architecture: str) -> Vendor:
    """That of sm_90 or gfx942."""
    return Amd() if architecture.startswith("gfx") else Nvidia()
