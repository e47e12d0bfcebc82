"""Finds the compilers on this machine, and knows how each is called."""

import os
import platform as machine
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gpumath.catalog import Catalog
from gpumath.errors import MissingError
from gpumath.targets import Target, Version

REMEDIES = {
    "cuda": "install the CUDA toolkit, and put its nvcc on PATH or set CUDA_HOME",
    "hip": "install ROCm (Debian: apt-get install hipcc), and put hipcc on PATH or set ROCM_PATH",
    "host": "install one (on Debian: apt-get install gcc g++)",
}
WARNINGS = ("-Wall", "-Wextra", "-Werror")
FAST_MATH = {"cuda": "--use_fast_math", "hip": "-ffast-math", "host": "-ffast-math"}

_HOMES = {"nvcc": ("CUDA_HOME", "CUDA_PATH"), "hipcc": ("ROCM_PATH", "HIP_PATH")}


@dataclass(frozen=True)
class Toolchain:
    """One installed compiler."""

    platform: str
    version: Version
    compiler: str
    program: str
    label: str  # for evidence, such as "nvcc 13.0.88"
    architectures: tuple[str, ...]

    def targets(self) -> list[Target]:
        """All that it can build for."""
        return [Target(self.platform, self.version, a, self.compiler) for a in self.architectures]

    def command(self, arch: str, ptx_only: bool = False) -> list[str]:
        """Compiles a C file as this platform's language into an object for a shared library."""
        if self.platform == "cuda":
            number = arch.removeprefix("sm_")
            code = f"compute_{number}" if ptx_only else arch
            return [
                *(self.program, "-x", "cu", "-gencode", f"arch=compute_{number},code={code}"),
                *("-Wno-deprecated-gpu-targets", "-Xcompiler", "-fPIC", "-c"),
            ]
        if self.platform == "hip":
            return [self.program, "-x", "hip", f"--offload-arch={arch}", "-O2", "-fPIC", "-c"]
        return [self.program, "-std=c11", "-O2", "-fPIC", "-c"]

    def strict_commands(self, arch: str) -> list[list[str]]:
        """The ways that the headers must compile without a warning."""
        command = self.command(arch)
        if self.platform == "cuda":
            return [[*command, "-Werror", "all-warnings", "-Xcompiler", ",".join(WARNINGS)]]
        if self.platform == "hip":
            return [[*command, *WARNINGS, "-Wno-unused-command-line-argument"]]
        as_cpp = [self.program, "-x", "c++", "-std=c++17", "-fsyntax-only"]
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
        return subprocess.CompletedProcess(
            command, 127, f"cannot run {command[0]}: {error.strerror}"
        )


def _programs(name: str) -> list[str]:
    """The one on PATH, then those of the SDK folders that the environment names."""
    homes = [os.environ.get(variable, "") for variable in _HOMES.get(name, ())]
    homes += os.environ.get("GPUMATH_SDKS", "").split(os.pathsep)
    found = [shutil.which(name), *(shutil.which(name, path=f"{h}/bin") for h in homes if h)]
    return list({os.path.realpath(path): path for path in reversed(found) if path}.values())[::-1]


def _version(command: Sequence[str], pattern: str) -> re.Match[str]:
    text = run(command).stdout
    if match := re.search(pattern, text):
        return match
    said = text.strip().splitlines()[-1:] or ["nothing"]
    raise MissingError(
        f"{command[0]} does not tell its version: it says {said[0]}", "mend or remove it"
    )


def _cuda(catalog: Catalog) -> Iterator[Toolchain]:
    for program in _programs("nvcc"):
        match = _version([program, "--version"], r"V((\d+)\.(\d+)\.\d+)")
        version = (int(match[2]), int(match[3]))
        offered = run([program, "--list-gpu-code"]).stdout.split()
        known = catalog.profile("cuda", version).architectures
        architectures = tuple(arch for arch in known if arch in offered)
        yield Toolchain("cuda", version, "nvcc", program, f"nvcc {match[1]}", architectures)


def _hip(catalog: Catalog) -> Iterator[Toolchain]:
    for program in _programs("hipcc"):
        # Without an architecture, hipcc looks for a GPU.
        command = [program, "--offload-arch=gfx906", "--version"]
        match = _version(command, r"HIP version: ((\d+)\.(\d+)\.\d+)(?s:.*?)clang version ([\d.]+)")
        version = (int(match[2]), int(match[3]))
        label = f"hipcc {match[1]}, clang {match[4]}"
        yield Toolchain(
            "hip", version, "clang", program, label, catalog.profile("hip", version).architectures
        )


def _host(catalog: Catalog) -> Iterator[Toolchain]:
    cpu = {"arm64": "aarch64", "AMD64": "x86_64"}.get(machine.machine(), machine.machine())
    arch = cpu if cpu in catalog.architectures("host") else "other"
    names = [os.environ["CC"]] if os.environ.get("CC") else ["cc", "gcc", "clang"]
    for program in filter(None, map(shutil.which, names)):
        match = _version([program, "-v"], r"(gcc|clang) version ([\d.]+)")
        yield Toolchain("host", (0, 0), match[1], program, f"{match[1]} {match[2]}", (arch,))


class Installed:
    """The toolchains of this machine. A platform is searched when it is first asked for."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.find = cache(self._find)

    def _find(self, platform: str) -> list[Toolchain]:
        distinct: dict[tuple[Version, str], Toolchain] = {}
        for toolchain in {"cuda": _cuda, "hip": _hip, "host": _host}[platform](self._catalog):
            distinct.setdefault((toolchain.version, toolchain.compiler), toolchain)
        return list(distinct.values())

    def require(self, platform: str) -> list[Toolchain]:
        """The platform's toolchains, of which there is at least one."""
        if not self.find(platform):
            program = {"cuda": "nvcc", "hip": "hipcc", "host": "C compiler"}[platform]
            raise MissingError(f"no {program} was found", REMEDIES[platform])
        return self.find(platform)

    def matching(self, name: str) -> list[tuple[Toolchain, Target]]:
        """The targets of a full name, or of its start: `cuda`, `cuda-13.0`, `host`."""
        is_start = re.fullmatch(r"(cuda|hip)(-\d+\.\d+)?|host", name)
        wanted = None if is_start else self._catalog.target(name)
        platform = re.split("[-:]", name)[0]
        found = [
            (toolchain, target)
            for toolchain in self.require(platform)
            for target in toolchain.targets()
            if target == wanted or (is_start and re.match(rf"{re.escape(name)}[-:]", str(target)))
        ]
        if not found:
            have = ", ".join(toolchain.label for toolchain in self.find(platform))
            what = f"no installed compiler builds {name} (found: {have})"
            raise MissingError(what, REMEDIES[platform])
        return found
