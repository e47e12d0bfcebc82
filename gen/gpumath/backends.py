"""Chooses where to run, and for which target."""

import ctypes
import re
from dataclasses import dataclass
from pathlib import Path

from gpumath import evidence
from gpumath.errors import BadInputError, MissingError
from gpumath.installed import Installed
from gpumath.targets import Target, arch_number
from gpumath.toolchains import Toolchain

NAMES = ("host", "cuda", "hip", "hip-model")

_COMPUTE_CAPABILITY = (75, 76)  # the driver's attributes for its major and minor number
_AMD_NODES = Path("/sys/class/kfd/kfd/topology/nodes")
_MODELLED_BY_DEFAULT = "gfx90a"


@dataclass(frozen=True)
class Backend:
    """`how` is what the evidence says of a run on it."""

    name: str
    toolchain: Toolchain
    target: Target
    how: str = evidence.HARDWARE

    @property
    def command(self) -> list[str]:
        """Compiles a source for it."""
        return self.toolchain.command(self.target, ptx_only=self.how == evidence.OLDER_PTX)

    @property
    def is_gpu(self) -> bool:
        """Whether it is fast enough to sweep."""
        return self.name in {"cuda", "hip"}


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


def hip_device() -> str | None:
    """The architecture of the first AMD GPU that the kernel's compute driver lists."""
    for node in sorted(_AMD_NODES.glob("*/properties")):
        if match := re.search(r"gfx_target_version (\d+)(\d\d)(\d\d)", node.read_text("ascii")):
            return f"gfx{match[1]}{int(match[2]):x}{int(match[3]):x}"
    return None


def _linking(installed: Installed, name: str) -> list[tuple[Toolchain, Target]]:
    """Only nvcc, and clang for HIP, can build the verifier's library."""
    usual = {"cuda": "nvcc", "hip": "clang"}
    pairs = [(c, t) for c, t in installed.matching(name) if c.compiler == usual[t.platform]]
    if not pairs:
        raise BadInputError(f"{name} can be compiled but not verified; leave the compiler out")
    return pairs


def _cuda(installed: Installed, target_name: str) -> Backend:
    pairs = _linking(installed, target_name or "cuda")
    device = cuda_device()
    if device is None:
        raise MissingError(
            "no NVIDIA GPU was found",
            "use a machine with one and its driver (nvidia-smi must list it), or pass --on host",
        )
    runnable = [pair for pair in pairs if arch_number(pair[1].arch) <= arch_number(device)]
    if not runnable:
        what = f"the GPU is {device}, which cannot run {pairs[0][1]}"
        raise MissingError(what, "use a newer one")
    toolchain, target = max(runnable, key=lambda pair: arch_number(pair[1].arch))
    how = evidence.HARDWARE if target.arch == device else evidence.OLDER_PTX
    return Backend("cuda", toolchain, target, how)


def _hip(installed: Installed, target_name: str) -> Backend:
    pairs = _linking(installed, target_name or "hip")
    device = hip_device()
    if device is None:
        remedy = "use a machine with one and the amdgpu driver, or pass --on hip-model"
        raise MissingError("no AMD GPU was found", remedy)
    for toolchain, target in pairs:
        if target.arch == device:
            return Backend("hip", toolchain, target)
    remedy = "'gpumath probe' writes a profile with all the architectures of your SDK"
    raise MissingError(
        f"the GPU is {device}, which {target_name or 'no known SDK'} is not for", remedy
    )


def _hip_model(installed: Installed, target_name: str) -> Backend:
    pairs = _linking(installed, target_name or "hip")
    toolchain, target = min(pairs, key=lambda pair: pair[1].arch != _MODELLED_BY_DEFAULT)
    return Backend("hip-model", toolchain, target, evidence.CPU_MODEL)


def _host(installed: Installed, target_name: str) -> Backend:
    return Backend("host", *installed.matching(target_name or "host")[0])


def _best(installed: Installed, platform: str) -> str:
    if platform:
        return "hip-model" if platform == "hip" and not hip_device() else platform
    devices = {"cuda": cuda_device, "hip": hip_device}
    return next((name for name, find in devices.items() if find() and installed.find(name)), "host")


def choose_backend(installed: Installed, name: str | None, target_name: str) -> Backend:
    """Without a name or a target, the best that this machine has."""
    platform = target_name.replace(":", "-").partition("-")[0]
    if platform not in {"", *NAMES}:
        installed.matching(target_name)  # says what is wrong with the name
    name = name or _best(installed, platform)
    if platform and not name.startswith(platform):
        raise BadInputError(f"the target {target_name} does not run on {name}")
    choose = {"cuda": _cuda, "hip": _hip, "hip-model": _hip_model, "host": _host}
    return choose[name](installed, target_name)
