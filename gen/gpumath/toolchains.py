"""Knows how each kind of compiler is called."""

import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gpumath.targets import Target, Version, sdk_name

WARNINGS = ("-Wall", "-Wextra", "-Werror")
FAST_MATH = {"cuda": "--use_fast_math", "hip": "-ffast-math", "host": "-ffast-math"}
# The flags under which a function is held to the promise for fast math.
RELAXING = re.compile(
    r"--?(use_fast_math|ftz=true|prec-(div|sqrt)=false)|-ffast-math|-Ofast"
    r"|-f(gpu|cuda)-flush-denormals-to-zero"
)


@dataclass(frozen=True)
class Toolchain:
    """One installed compiler."""

    platform: str
    version: Version
    compiler: str
    program: tuple[str, ...]  # with the flags that lead it to its SDK
    label: str  # for evidence, such as "nvcc 13.0.88"
    architectures: tuple[str, ...]
    home: str = ""

    @property
    def sdk(self) -> str:
        """Its SDK's name, such as cuda-13.0."""
        return sdk_name(self.platform, self.version)

    @property
    def is_run_time(self) -> bool:
        """Whether it is a library that compiles for the device alone, and cannot link."""
        return self.compiler in {"nvrtc", "hiprtc"}

    def targets(self) -> list[Target]:
        """All that it can build for. AMD's RDNA has two wavefront sizes."""
        plain = [Target(self.platform, self.version, a, self.compiler) for a in self.architectures]
        return [t for target in plain for t in (target, *target.with_wave64())]

    def _base(self, target: Target, code: str = "") -> list[str]:
        """Compiles a C file as this platform's language."""
        # HIP's own headers refuse the wider wavefront of RDNA.
        arch, wide = target.arch, ["-mwavefrontsize64", "-DGM_STANDALONE"] * target.wave64
        if self.compiler == "nvcc":
            gencode = f"arch=compute_{arch[3:]},code={code or arch}"
            return [*self.program, "-x", "cu", "-gencode", gencode, "-Wno-deprecated-gpu-targets"]
        if self.compiler == "nvrtc":
            return [*self.program, f"--gpu-architecture={arch}"]
        if self.compiler == "hiprtc":
            return [*self.program, f"--offload-arch={arch}", "-O2", *wide]
        if self.platform == "host":
            return [*self.program, "-std=c11", "-O2"]
        quiet = "-Wno-unused-command-line-argument"
        return [*self.program, "-x", self.platform, f"--offload-arch={arch}", "-O2", quiet, *wide]

    def command(self, target: Target, ptx_only: bool = False) -> list[str]:
        """Compiles both sides into an object for a shared library."""
        base = self._base(target, f"compute_{target.arch[3:]}" if ptx_only else "")
        return [*base, *["-Xcompiler"] * (self.compiler == "nvcc"), "-fPIC", "-c"]

    def device_command(self, target: Target) -> list[str]:
        """Compiles only the code of the target, down to its instructions."""
        if self.compiler == "nvcc":
            return [*self._base(target), "-cubin"]
        if self.platform == "host" or self.is_run_time:
            return self._base(target) + ["-c"] * (not self.is_run_time)
        return [*self._base(target), "--cuda-device-only", "-c"]

    def strict_commands(self, target: Target, both_sides: bool) -> list[list[str]]:
        """The ways that the headers must compile without a warning."""
        whole = both_sides and not self.is_run_time
        command = self.command(target) if whole else self.device_command(target)
        if self.compiler == "nvcc":
            return [[*command, "-Werror", "all-warnings", "-Xcompiler", ",".join(WARNINGS)]]
        if self.compiler == "nvrtc":
            return [command]  # gpumath.rtc fails on any warning
        if self.platform != "host":
            return [[*command, *WARNINGS]]
        as_cpp = [*self.program, "-x", "c++", "-std=c++17", "-fsyntax-only"]
        return [[*words, *WARNINGS, "-Wpedantic"] for words in (command, as_cpp)]


def run(command: Sequence[str], cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Runs a tool, with all that it prints in `stdout`."""
    try:
        return subprocess.run(
            command,
            cwd=cwd,
            env={**os.environ, "HIP_PLATFORM": "amd"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            check=False,
        )
    except OSError as error:
        cause = f"cannot run {command[0]}: {error.strerror}"
        return subprocess.CompletedProcess(command, 127, cause)


@cache
def clang_of(toolchain: Toolchain) -> str:
    """The clang that a HIP toolchain runs, which alone is sure to read its IR."""
    query = [*toolchain.program, "-###", "--offload-arch=gfx906", "-x", "hip", "-c", os.devnull]
    match = re.search(r'"([^"]+)" "-cc1"', run(query).stdout)
    return match[1] if match else "clang"
