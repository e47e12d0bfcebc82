"""Answers a platform's questions about this machine: PATH, the environment and the cache."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from gpumath.base import paths
from gpumath.base.errors import MissingError
from gpumath.model.catalog import Catalog
from gpumath.model.platforms.interface import Platform
from gpumath.model.targets import Version
from gpumath.model.toolchains import Toolchain
from gpumath.toolchain.process import run

COMPLETE = "gpumath-sdk"  # the file that marks a folder of the cache as wholly installed
_CLANG_VERSION = r"clang version ((\d+)[\d.]*)"
RTC = (sys.executable, "-I", str(Path(__file__).with_name("rtc.py")))


def _asked(command: Sequence[str], pattern: str) -> re.Match[str]:
    text = run(command).stdout
    if match := re.search(pattern, text):
        return match
    said = text.strip().splitlines()[-1:] or ["nothing"]
    what = f"the toolkit of {command[0]} is broken: asked for its version, it says: {said[0]}"
    raise MissingError(what, "mend or remove it")


@cache
def newest_clang(least: int) -> tuple[str, str] | None:
    """The program and the version of a clang++ of at least that major version."""
    numbered = (shutil.which(f"clang++-{major}") for major in range(40, least - 1, -1))
    for program in filter(None, [*numbered, shutil.which("clang++")]):
        version = _asked([program, "--version"], _CLANG_VERSION)
        if int(version[2]) >= least:
            return program, version[1]
    return None


class ThisMachine:
    """A `Machine`, whose methods model/platforms/interface.py explains."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def homes(self, platform: Platform) -> list[Path]:
        if not platform.is_device:
            return []
        named = [os.environ.get(variable, "") for variable in platform.variables]
        named += os.environ.get("GPUMATH_SDKS", "").split(os.pathsep)
        cached = sorted(path.parent for path in paths.sdks().glob(f"{platform}-*/{COMPLETE}"))
        return [*(Path(name).absolute() for name in named if name), *cached]

    def programs(self, name: str, platform: Platform) -> list[str]:
        places = [None, *(home / "bin" for home in self.homes(platform))]
        distinct: dict[str, str] = {}
        for path in filter(None, (shutil.which(name, path=place) for place in places)):
            distinct.setdefault(os.path.realpath(path), path)
        return list(distinct.values())

    def words(self, command: Sequence[str]) -> list[str]:
        return run(command).stdout.split()

    def version(self, command: Sequence[str], pattern: str) -> re.Match[str]:
        return _asked(command, pattern)

    def run_time_compiler(self, home: Path, library: str) -> tuple[str, ...]:
        found = [path for own in ("lib", "lib64") for path in (home / own).glob(f"{library}.so.*")]
        # The longest name has the whole version.
        return (*RTC, str(max(found, key=lambda path: len(path.name)))) if found else ()

    def clang(self, platform: Platform, version: Version, home: Path) -> tuple[str, str] | None:
        if own := shutil.which("clang++", path=home / "bin"):
            return own, _asked([own, "--version"], _CLANG_VERSION)[1]
        least = self._catalog.profile(platform, version).clang
        is_usual = platform.compilers[0] == "clang"
        return newest_clang(least) if least or is_usual else None

    def architectures(self, platform: Platform, version: Version) -> tuple[str, ...]:
        return self._catalog.profile(platform, version).architectures


@cache
def ships(toolchain: Toolchain, header: str) -> bool:
    """The compiler cannot be asked, since it may find another toolkit's in /usr/local/include."""
    folders = ("include", "usr/include", "targets/*/include")
    patterns = (f"{folder}/{sub}{header}" for folder in folders for sub in ("", "cccl/"))
    return any(any(Path(toolchain.home).glob(pattern)) for pattern in patterns)
