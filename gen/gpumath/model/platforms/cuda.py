"""NVIDIA's GPUs, through nvcc, NVRTC and clang."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gpumath.model.platforms.interface import (
    ANY_VALUE,
    RELEASE,
    WARNINGS,
    Machine,
    Platform,
    Scale,
    clang_flags,
    version_in,
)
from gpumath.model.targets import Target
from gpumath.model.toolchains import Toolchain

_INCLUDED_BY_CLANG = "include/curand_mtgp32_kernel.h"  # which uses none of it
_SPECIFIC = ("sm_100",)  # nvcc does not list these with their suffix. One stands for the others.
_NVCC_PROFILE = """\
TOP = $(_HERE_)/..
NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
PATH += $(_HERE_):
INCLUDES += "-I$(TOP)/include" $(_SPACE_)
LIBRARIES =+ $(_SPACE_) "-L$(TOP)/lib" "-Wl,-rpath,$(TOP)/lib"
"""


def _nvcc_flags(target: Target, portable: bool = False) -> list[str]:
    virtual = target.arch.replace("sm_", "compute_")
    gencode = f"arch={virtual},code={virtual if portable else target.arch}"
    return ["-x", "cu", "-gencode", gencode, "-Wno-deprecated-gpu-targets"]


class Cuda(Platform):
    """Portable code is PTX."""

    name, title = "cuda", "CUDA"
    compilers = ("nvcc", "nvrtc", "clang")
    scale = Scale("sm", "sm_", r"\d{2,3}", 10, "80", True, "a", ("sm_family", "sm_specific"))
    usual_arch = "sm_90"
    is_spec_dialect = True

    program = "nvcc"
    remedy = "install the CUDA toolkit, and put its nvcc on PATH or set CUDA_HOME"
    variables = ("CUDA_HOME", "CUDA_PATH")
    calls_host_compiler = True
    fast_math = "--use_fast_math"
    relaxing = r"--?(use_fast_math|ftz=true|prec-(div|sqrt)=false)|-fcuda-flush-denormals-to-zero"
    unfused = "-fmad=false"
    strict_calls = ("--Werror", "cross-execution-space-call")
    machine_code = "sass"
    macros = r"__CUDA(CC|CC_RTC|CC_VER_MAJOR|CC_VER_MINOR|_ARCH)?__|__NVCC__|CUDA_VERSION"
    macros += r"|__CUDA_ARCH_(FEAT_\w+|(FAMILY_)?SPECIFIC__)"

    def warp_size(self, arch: str) -> int:
        return 32

    def misfit(self, target: Target) -> str:
        if self.is_specific(target.arch):
            return f"!GM_ON_HOST && !(GM_SM == {target.number} && GM_SM_SPECIFIC)"
        return f"!GM_ON_HOST && GM_SM < {target.number}"

    def predefined(self, target: Target) -> Mapping[str, str]:
        major, minor = target.version
        macros = {"__cplusplus": ANY_VALUE, "__CUDACC__": "1", "CUDA_VERSION": ANY_VALUE}
        macros["__CUDA_ARCH__"] = f"{target.number}0"
        if self.is_specific(target.arch):
            macros["__CUDA_ARCH_SPECIFIC__"] = macros["__CUDA_ARCH__"]
        if target.compiler == "clang":
            version = str(1000 * major + 10 * minor)
            return macros | {"__CUDA__": "1", "__clang__": "1", "CUDA_VERSION": version}
        macros |= {"__CUDACC_VER_MAJOR__": str(major), "__CUDACC_VER_MINOR__": str(minor)}
        return (
            macros
            | {"__NVCC__": "1"}
            | ({"__CUDACC_RTC__": "1"} if target.compiler == "nvrtc" else {})
        )

    def find(self, machine: Machine) -> Iterator[Toolchain]:
        for program in machine.programs("nvcc", self):
            match = machine.version([program, "--version"], f"V{RELEASE}")
            version, home = version_in(match), Path(program).resolve().parent.parent
            # conda keeps these where the nvcc of 12.0 does not look.
            folders = sorted(home.glob("targets/*")) if (home / "conda-meta").is_dir() else []
            flags = [flag for own in folders for flag in (f"-I{own}/include", f"-L{own}/lib")]
            if home.joinpath("usr/lib/nvidia-cuda-toolkit").is_dir():  # see `arrange`
                flags += ["-cudart=shared", "-cudadevrt=none"]  # the wheels have no static ones
            label, known = f"nvcc {match['release']}", machine.architectures(self, version)
            nvcc = Toolchain(self, version, "nvcc", (program, *flags), label, known, str(home))
            offered = self.offered_architectures(machine, nvcc) or known
            nvcc = replace(nvcc, architectures=tuple(arch for arch in known if arch in offered))
            yield nvcc
            if words := machine.run_time_compiler(home, "libnvrtc"):
                label = "NVRTC {}.{}".format(*version)
                yield replace(nvcc, compiler="nvrtc", program=words, label=label, is_run_time=True)
            suits_clang = (home / _INCLUDED_BY_CLANG).exists()
            if suits_clang and (clang := machine.clang(self, version, home)):
                words = (clang[0], f"--cuda-path={home}")
                yield replace(nvcc, compiler="clang", program=words, label=f"clang {clang[1]}")

    def object_flags(self, target: Target, portable: bool) -> list[str]:
        if target.compiler == "nvcc":
            return [*_nvcc_flags(target, portable), "-Xcompiler", "-fPIC", "-c"]
        return [*clang_flags(target), "-fPIC", "-c"]

    def device_flags(self, target: Target) -> list[str]:
        return {
            "nvcc": [*_nvcc_flags(target), "-cubin"],
            "nvrtc": [f"--gpu-architecture={target.arch}"],
            "clang": [*clang_flags(target), "--cuda-device-only", "-c"],
        }[target.compiler]

    def strict_flags(self, target: Target, flags: list[str]) -> list[list[str]]:
        strict: dict[str, Sequence[str]] = {
            "nvcc": ["-Werror", "all-warnings", "-Xcompiler", ",".join(WARNINGS)],
            "nvrtc": [],  # toolchain/rtc.py fails on any warning
            "clang": WARNINGS,
        }
        return [[*flags, *strict[target.compiler]]]

    def link_flags(self, target: Target, flags: Sequence[str]) -> list[str]:
        if {"-rdc=true", "--relocatable-device-code=true"}.isdisjoint(flags):
            return ["--no-device-link"]
        return [f"-arch={target.arch}", "-Xcompiler", "-fPIC"]

    def every_error_flags(self, target: Target) -> list[str]:
        if target.compiler == "nvcc":
            return ["-Xcudafe", "--error_limit=9999"]
        return super().every_error_flags(target)

    def offered_architectures(self, machine: Machine, toolchain: Toolchain) -> list[str]:
        if toolchain.compiler != "nvcc":
            return []
        listed = machine.words([*toolchain.program, "--list-gpu-code"])
        plain = [word for word in listed if re.fullmatch(self.arch_pattern, word)]
        return plain + [f"{arch}a" for arch in _SPECIFIC if arch in plain]

    def arrange(self, home: Path) -> None:
        (home / _INCLUDED_BY_CLANG).touch()
        if not (home / "lib64").exists() and not (home / "targets").exists():
            (home / "lib64").symlink_to("lib")  # where the nvcc of a wheel looks
        of_debian = home / "usr/lib/nvidia-cuda-toolkit/bin"
        if of_debian.is_dir():  # whose own settings name the system's folders
            programs = [of_debian / name for name in ("nvcc", "cicc", "crt")]
            programs += [home / "usr/bin" / name for name in ("cudafe++", "fatbinary", "nvlink")]
            for path in programs:
                path.rename(home / "bin" / path.name)
            (home / "bin/nvcc.profile").write_text(_NVCC_PROFILE, encoding="utf-8")
            (home / "lib/libcudart.so").symlink_to(next(home.glob("lib/libcudart.so.*")).name)


CUDA = Cuda()
