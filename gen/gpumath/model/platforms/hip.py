"""AMD's GPUs, through clang and hipRTC."""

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
from gpumath.model.targets import Target, Version
from gpumath.model.toolchains import Toolchain

_FIRST_RDNA = 0x1000
# What clang knows, from gfx8 on, whether or not a profile has it.
_CHIPS = """
    801 802 803 805 810 900 902 904 906 908 909 90a 90c 940 941 942 950 1010 1011 1012 1013
    1030 1031 1032 1033 1034 1035 1036 1100 1101 1102 1103 1150 1151 1152 1153 1154 1170 1171 1172
    1200 1201 1250 1251 1310
"""
# A generic target counts as the first chip of its family.
_GENERIC = {"9": 0x900, "9_4": 0x940, "10_1": 0x1010, "10_3": 0x1030, "11": 0x1100, "11_7": 0x1170}
_GENERIC |= {"12": 0x1200, "12_5": 0x1250, "13": 0x1310}


def _wavefront_flags(target: Target) -> list[str]:
    """HIP's own headers refuse the wider wavefront of RDNA."""
    return ["-mwavefrontsize64", "-DGM_STANDALONE"] * target.wave64


class Hip(Platform):
    """Its code runs only on the architecture that it was built for."""

    name, title = "hip", "HIP"
    compilers = ("clang", "hiprtc")
    scale = Scale("gfx", "gfx", r"\d{1,2}[\da-f]{2}", 16, "90a", is_dense=False)
    usual_arch = "gfx90a"
    has_wave64 = True

    program = "hipcc"
    remedy = "install ROCm (Debian: apt-get install hipcc), and put hipcc on PATH or set ROCM_PATH"
    variables = ("ROCM_PATH", "HIP_PATH")
    relaxing = "-fgpu-flush-denormals-to-zero"
    libraries = ("-lamdhip64",)
    machine_code = "amdgcn"
    macros = r"__HIP(CC_RTC|_DEVICE_COMPILE)?__|__gfx\w+__|HIP_VERSION_M(AJ|IN)OR"

    def warp_size(self, arch: str) -> int:
        return 64 if self.arch_number(arch) < _FIRST_RDNA else 32

    def numbers(self, architectures: Sequence[str]) -> dict[int, list[str]]:
        """Each value of GM_GFX, with the compiler's macros for it. It knows more than these."""
        names = {*architectures, *(f"gfx{digits}" for digits in _CHIPS.split())}
        macros = {self.arch_number(name): [f"__{name}__"] for name in names}
        for family, number in _GENERIC.items():
            macros[number].append(f"__gfx{family}_generic__")
        return dict(sorted(macros.items()))

    def misfit(self, target: Target) -> str:
        return f"!GM_ON_HOST && GM_GFX != {target.number:#x}"

    def predefined(self, target: Target) -> Mapping[str, str]:
        names = ["__HIP__", "__HIP_DEVICE_COMPILE__", "__clang__", f"__{target.arch}__"]
        names += ["__HIPCC_RTC__"] * (target.compiler == "hiprtc")
        names += ["GM_STANDALONE"] * target.wave64
        macros = dict.fromkeys(names, "1") | {"__cplusplus": ANY_VALUE}
        includes = target.has_usual_compiler and not target.wave64  # the header with the version
        for name, number in zip(("MAJOR", "MINOR"), target.version, strict=True):
            macros[f"HIP_VERSION_{name}"] = str(number) if includes else ANY_VALUE
        return macros

    def find(self, machine: Machine) -> Iterator[Toolchain]:
        def clang(version: Version, words: Sequence[str], label: str, home: Path) -> Toolchain:
            known = machine.architectures(self, version)
            return Toolchain(self, version, "clang", tuple(words), label, known, str(home))

        for program in machine.programs("hipcc", self):
            # Without an architecture, hipcc looks for a GPU.
            command = [program, "--offload-arch=gfx906", "--version"]
            pattern = rf"HIP version: {RELEASE}(?s:.*?)clang version (?P<clang>[\d.]+)"
            match = machine.version(command, pattern)
            label = f"hipcc {match['release']}, clang {match['clang']}"
            yield clang(version_in(match), [program], label, Path(program).resolve().parent.parent)
        for home in machine.homes(self):
            words = machine.run_time_compiler(home, "libhiprtc")
            if words and (named := re.search(RELEASE, Path(words[-1]).name)):
                found = clang(version_in(named), words, f"hipRTC {named['release']}", home)
                yield replace(found, compiler="hiprtc", is_run_time=True)
            version = self.unpacked_version(home)
            if version and (newest := machine.clang(self, version, home)):
                flags = [f"--rocm-path={home}/usr", "-isystem", f"{home}/usr/include"]
                of_debian = home.glob("usr/lib/llvm-*/lib/clang/*/amdgcn/bitcode")
                bitcode = next(of_debian, home / "lib/amdgcn/bitcode")
                flags.append(f"--rocm-device-lib-path={bitcode}")
                yield clang(version, [newest[0], *flags], f"clang {newest[1]}", home)

    def object_flags(self, target: Target, portable: bool) -> list[str]:
        return [*clang_flags(target), *_wavefront_flags(target), "-fPIC", "-c"]

    def device_flags(self, target: Target) -> list[str]:
        if target.compiler == "hiprtc":
            return [f"--offload-arch={target.arch}", "-O2", *_wavefront_flags(target)]
        return [*clang_flags(target), *_wavefront_flags(target), "--cuda-device-only", "-c"]

    def strict_flags(self, target: Target, flags: list[str]) -> list[list[str]]:
        return [[*flags, *WARNINGS]]

    def link_flags(self, target: Target, flags: Sequence[str]) -> list[str]:
        return [f"--offload-arch={target.arch}"]

    def unpacked_version(self, home: Path) -> Version | None:
        header = home / "usr" / "include" / "hip" / "hip_version.h"
        text = header.read_text(encoding="utf-8") if header.is_file() else ""
        match = re.search(r"MAJOR (?P<major>\d+)\s.*?MINOR (?P<minor>\d+)", text, re.DOTALL)
        return version_in(match) if match else None


HIP = Hip()
