"""Finds the compilers on this machine: on PATH, where the environment says, and in the cache."""

import os
import platform as machine
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from gpumath import paths
from gpumath.catalog import Catalog
from gpumath.errors import MissingError
from gpumath.targets import Target, Version
from gpumath.toolchains import Toolchain, run

REMEDIES = {
    "cuda": "install the CUDA toolkit, and put its nvcc on PATH or set CUDA_HOME",
    "hip": "install ROCm (Debian: apt-get install hipcc), and put hipcc on PATH or set ROCM_PATH",
    "host": "install one (on Debian: apt-get install gcc g++)",
}
COMPLETE = "gpumath-sdk"  # the file that marks a folder of the cache as wholly installed

_VARIABLES = {"cuda": ("CUDA_HOME", "CUDA_PATH"), "hip": ("ROCM_PATH", "HIP_PATH")}
_RTC = (sys.executable, "-I", str(Path(__file__).with_name("rtc.py")))


def _homes(platform: str) -> list[Path]:
    named = [os.environ.get(variable, "") for variable in _VARIABLES[platform]]
    named += os.environ.get("GPUMATH_SDKS", "").split(os.pathsep)
    cached = sorted(path.parent for path in paths.sdks().glob(f"{platform}-*/{COMPLETE}"))
    return [*(Path(name).absolute() for name in named if name), *cached]


def _programs(name: str, platform: str) -> list[str]:
    found = [shutil.which(name), *(shutil.which(name, path=h / "bin") for h in _homes(platform))]
    distinct: dict[str, str] = {}
    for path in filter(None, found):
        distinct.setdefault(os.path.realpath(path), path)
    return list(distinct.values())


def _asked(command: Sequence[str], pattern: str) -> re.Match[str]:
    text = run(command).stdout
    if match := re.search(pattern, text):
        return match
    said = text.strip().splitlines()[-1:] or ["nothing"]
    what = f"the toolkit of {command[0]} is broken: asked for its version, it says: {said[0]}"
    raise MissingError(what, "mend or remove it")


def _library(home: Path, name: str) -> Path | None:
    """By its longest name, which has the whole version."""
    found = [path for folder in ("lib", "lib64") for path in (home / folder).glob(f"{name}.so.*")]
    return max(found, key=lambda path: len(path.name), default=None)


@cache
def newest_clang(least: int) -> tuple[str, str] | None:
    """The program and the version of a clang++ of at least that major version."""
    numbered = (shutil.which(f"clang++-{major}") for major in range(40, least - 1, -1))
    for program in filter(None, [*numbered, shutil.which("clang++")]):
        version = _asked([program, "--version"], r"clang version ((\d+)[\d.]*)")
        if int(version[2]) >= least:
            return program, version[1]
    return None


def _version(match: re.Match[str]) -> Version:
    return int(match["major"]), int(match["minor"])


_RELEASE = r"(?P<release>(?P<major>\d+)\.(?P<minor>\d+)\.\d+)"


def _cuda(catalog: Catalog) -> Iterator[Toolchain]:
    for program in _programs("nvcc", "cuda"):
        match = _asked([program, "--version"], f"V{_RELEASE}")
        version, home = _version(match), Path(program).resolve().parent.parent
        profile = catalog.profile("cuda", version)
        offered = run([program, "--list-gpu-code"]).stdout.split() or profile.architectures
        architectures = tuple(arch for arch in profile.architectures if arch in offered)
        # conda keeps these where the nvcc of 12.0 does not look.
        folders = sorted(home.glob("targets/*")) if (home / "conda-meta").is_dir() else []
        own = [flag for folder in folders for flag in (f"-I{folder}/include", f"-L{folder}/lib")]
        label = f"nvcc {match['release']}"
        nvcc = Toolchain("cuda", version, "nvcc", (program, *own), label, architectures, str(home))
        yield nvcc
        if library := _library(home, "libnvrtc"):
            label = "NVRTC {}.{}".format(*version)
            yield replace(nvcc, compiler="nvrtc", program=(*_RTC, str(library)), label=label)
        complete = (home / "include" / "curand_mtgp32_kernel.h").exists()  # clang includes it
        if profile.clang and complete and (clang := newest_clang(profile.clang)):
            words = (clang[0], f"--cuda-path={home}")
            yield replace(nvcc, compiler="clang", program=words, label=f"clang {clang[1]}")


def _hip(catalog: Catalog) -> Iterator[Toolchain]:
    def toolchain(version: Version, name: str, words: Sequence[str], label: str) -> Toolchain:
        architectures = catalog.profile("hip", version).architectures
        return Toolchain("hip", version, name, tuple(words), label, architectures)

    for program in _programs("hipcc", "hip"):
        # Without an architecture, hipcc looks for a GPU.
        command = [program, "--offload-arch=gfx906", "--version"]
        match = _asked(command, rf"HIP version: {_RELEASE}(?s:.*?)clang version (?P<clang>[\d.]+)")
        label = f"hipcc {match['release']}, clang {match['clang']}"
        found = toolchain(_version(match), "clang", [program], label)
        yield replace(found, home=str(Path(program).resolve().parent.parent))
    for home in _homes("hip"):
        if (library := _library(home, "libhiprtc")) and (
            named := re.search(_RELEASE, library.name)
        ):
            label = f"hipRTC {named['release']}"
            found = toolchain(_version(named), "hiprtc", [*_RTC, str(library)], label)
            yield replace(found, home=str(home))
        if version := headers_version(home):
            clang = newest_clang(catalog.profile("hip", version).clang)
            words = [f"--rocm-path={home}/usr", "-isystem", f"{home}/usr/include"]
            words.append(f"--rocm-device-lib-path={home}/lib/amdgcn/bitcode")
            if clang:
                found = toolchain(version, "clang", [clang[0], *words], f"clang {clang[1]}")
                yield replace(found, home=str(home))


def headers_version(home: Path) -> Version | None:
    """That of the HIP headers which were unpacked into a folder from a Debian package."""
    header = home / "usr" / "include" / "hip" / "hip_version.h"
    text = header.read_text(encoding="utf-8") if header.is_file() else ""
    match = re.search(r"MAJOR (?P<major>\d+)\s.*?MINOR (?P<minor>\d+)", text, re.DOTALL)
    return _version(match) if match else None


def _host(catalog: Catalog) -> Iterator[Toolchain]:
    cpu = {"arm64": "aarch64", "AMD64": "x86_64"}.get(machine.machine(), machine.machine())
    arch = cpu if cpu in catalog.architectures("host") else "other"
    names = [os.environ["CC"]] if os.environ.get("CC") else ["cc", "gcc", "clang"]
    for program in filter(None, map(shutil.which, names)):
        match = _asked([program, "-v"], r"(gcc|clang) version ([\d.]+)")
        yield Toolchain("host", (0, 0), match[1], (program,), f"{match[1]} {match[2]}", (arch,))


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
            if target == wanted or name in {platform, toolchain.sdk}
        ]
        if not found:
            have = ", ".join(f"{own.sdk} ({own.label})" for own in self.find(platform))
            remedy = f"try 'gpumath sdk install {name.partition(':')[0]}'"
            what = f"no installed compiler builds {name} (found: {have})"
            raise MissingError(what, REMEDIES["host"] if platform == "host" else remedy)
        return found
