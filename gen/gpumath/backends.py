"""Chooses where to run, and for which target."""

import ctypes
from dataclasses import dataclass

from gpumath.errors import BadInputError, MissingError
from gpumath.targets import Target, arch_number
from gpumath.installed import Installed
from gpumath.toolchains import Toolchain

NAMES = ("host", "cuda", "hip", "hip-model")

_COMPUTE_CAPABILITY = (75, 76)  # the driver's attributes for its major and minor number


@dataclass(frozen=True)
class Backend:
    """`source` is its file below gen/verify/."""

    name: str
    source: str
    toolchain: Toolchain
    target: Target
    older_ptx: bool = False

    @property
    def command(self) -> list[str]:
        """Compiles a source for it."""
        return self.toolchain.command(self.target, self.older_ptx)

    @property
    def is_gpu(self) -> bool:
        """Whether it is fast enough to sweep."""
        return self.name != "host"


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


def _cuda(installed: Installed, target_name: str) -> Backend:
    pairs = installed.matching(target_name or "cuda")
    device = cuda_device()
    if device is None:
        raise MissingError(
            "no NVIDIA GPU was found",
            "use a machine with one and its driver (nvidia-smi must list it), or pass --on host",
        )
    runnable = [pair for pair in pairs if arch_number(pair[1].arch) <= arch_number(device)]
    if not runnable:
        raise MissingError(
            f"the GPU is {device}, which cannot run {pairs[0][1]}", "use a newer one"
        )
    toolchain, target = max(runnable, key=lambda pair: arch_number(pair[1].arch))
    return Backend("cuda", "backends/cuda.cu", toolchain, target, older_ptx=target.arch != device)


def choose_backend(installed: Installed, name: str | None, target_name: str) -> Backend:
    """Without a name or a target, the best that this machine has."""
    platform = target_name.replace(":", "-").partition("-")[0]
    if platform not in {"", *NAMES}:
        installed.matching(target_name)  # says what is wrong with the name
    name = name or platform or ("cuda" if cuda_device() and installed.find("cuda") else "host")
    if platform and not name.startswith(platform):
        raise BadInputError(f"the target {target_name} does not run on {name}")
    if name == "cuda":
        return _cuda(installed, target_name)
    if name == "host":
        return Backend("host", "backends/host.c", *installed.matching(target_name or "host")[0])
    raise MissingError(
        f"this gpumath has no {name} backend",
        "'gpumath compile --target hip' compiles the HIP headers",
    )
