"""What a platform must say of itself, and what it may ask of the machine."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from gpumath.model.targets import Target, Version
from gpumath.model.toolchains import Toolchain

WARNINGS = ("-Wall", "-Wextra", "-Werror")
RELEASE = r"(?P<release>(?P<major>\d+)\.(?P<minor>\d+)\.\d+)"
ANY_VALUE = "__any_value__"  # of a predefined macro that the target does not fix


def version_in(match: re.Match[str]) -> Version:
    """That of a match of RELEASE."""
    return int(match["major"]), int(match["minor"])


@dataclass(frozen=True)
class Scale:
    """How a device's architectures are named and numbered, as in sm_80 and `sm >= 80`."""

    word: str
    prefix: str
    digits: str  # a pattern
    base: int
    example: str
    is_dense: bool  # any number may be compared for equality, and not only those of a profile
    suffix: str = ""  # after the number, for a target with instructions that later ones may lack
    traits: tuple[str, ...] = ()  # the conditions that hold just for those

    @property
    def macro(self) -> str:
        """What the headers define as the number."""
        return f"GM_{self.word.upper()}"

    def literal(self, number: int) -> str:
        """A number in C."""
        return hex(number) if self.base == 16 else str(number)


class Machine(Protocol):
    """What is installed. The package `toolchain` has the real one."""

    def homes(self, platform: "Platform") -> list[Path]:
        """The folders that may hold an SDK."""

    def programs(self, name: str, platform: "Platform") -> list[str]:
        """Each distinct one on PATH and in those folders."""

    def words(self, command: Sequence[str]) -> list[str]:
        """What a command prints."""

    def version(self, command: Sequence[str], pattern: str) -> re.Match[str]:
        """Raises MissingError if the command does not print the pattern."""

    def run_time_compiler(self, home: Path, library: str) -> tuple[str, ...]:
        """A command that calls a library as a compiler, with its file last. Empty without one."""

    def clang(self, platform: "Platform", version: Version, home: Path) -> tuple[str, str] | None:
        """The program and the version of an SDK's own clang++, or of one that is new enough."""

    def architectures(self, platform: "Platform", version: Version) -> tuple[str, ...]:
        """Those of an SDK's profile."""


class Platform(ABC):
    """Its guards, its compilers and their flags. Flags follow a toolchain's `program`."""

    name: str
    title: str
    compilers: tuple[str, ...]  # the usual one first
    scale: Scale | None = None  # None for a CPU, whose architectures are plain names
    usual_arch = ""  # where just one is built for
    has_wave64 = False  # whether a warp of 32 threads can be made one of 64
    is_spec_dialect = False  # whether `twin` and `rivals` in a spec are written for its SDK

    program: str  # what a message calls its usual compiler
    remedy: str  # for the lack of that
    variables: tuple[str, ...] = ()  # of the environment, which name an SDK's folder
    calls_host_compiler = False
    fast_math = "-ffast-math"
    relaxing = r"-ffast-math|-Ofast"  # the flags under which the promise for fast math applies
    unfused = "-ffp-contract=off"
    strict_calls: tuple[str, ...] = ()  # they make device code that calls the host's an error
    libraries: tuple[str, ...] = ("-lm",)
    machine_code = ""  # the language of its listings
    macros: str  # a pattern for all that `predefined` may give

    def __repr__(self) -> str:
        return self.name

    @property
    def is_device(self) -> bool:
        """Whether it is a GPU's, and so has SDKs with versions."""
        return self.scale is not None

    @property
    def guard(self) -> str:
        """The macro that holds in a pass that compiles for it."""
        return f"GM_ON_{self.name.upper()}"

    @property
    def language_guard(self) -> str:
        """The test that holds in every pass over a file in its language."""
        return f"GM_IN_{self.name.upper()}"

    @property
    def arch_pattern(self) -> str:
        """For the names of its architectures."""
        own = self.scale
        return f"{own.prefix}{own.digits}(?:{own.suffix})?" if own else r"\w+"

    def arch_number(self, arch: str) -> int:
        """What orders architectures: 90 for sm_90, and 0x90a for gfx90a."""
        own = self.scale
        return int(arch.removeprefix(own.prefix).removesuffix(own.suffix), own.base) if own else 0

    def is_specific(self, arch: str) -> bool:
        """Whether its code runs on no later device, as that of sm_100a."""
        return bool(self.scale and self.scale.suffix and arch.endswith(self.scale.suffix))

    def device_of(self, arch: str) -> str:
        """The architecture that its code reports when it runs: sm_100 for sm_100a."""
        return arch.removesuffix(self.scale.suffix) if self.scale else arch

    def sdk_name(self, version: Version) -> str:
        """Such as cuda-13.0."""
        return f"{self.name}-{version[0]}.{version[1]}" if self.is_device else self.name

    def is_compiler(self, target: Target, name: str) -> bool:
        """Whether a condition that names a compiler holds."""
        return name == target.compiler

    @abstractmethod
    def warp_size(self, arch: str) -> int:
        """Without a flag that changes it."""

    @abstractmethod
    def misfit(self, target: Target) -> str:
        """A guard for the device passes that cannot use code which was resolved for the target."""

    @abstractmethod
    def predefined(self, target: Target) -> Mapping[str, str]:
        """The macros by which the headers tell the target. Others that match `macros` are unset."""

    @abstractmethod
    def find(self, machine: Machine) -> Iterator[Toolchain]:
        """Its installed compilers, the preferred first."""

    @abstractmethod
    def object_flags(self, target: Target, portable: bool) -> list[str]:
        """For an object of a shared library. A `portable` one runs on later devices too."""

    @abstractmethod
    def device_flags(self, target: Target) -> list[str]:
        """For the target's machine code alone."""

    @abstractmethod
    def strict_flags(self, target: Target, flags: list[str]) -> list[list[str]]:
        """Each way, starting from `flags`, in which the headers must compile without a warning."""

    def as_cpp(self, command: Sequence[str]) -> list[str]:
        """A compiler's command, changed to read C++."""
        return list(command)

    def link_flags(self, target: Target, flags: Sequence[str]) -> list[str]:
        """For objects that were compiled with the user's `flags`."""
        return []

    def every_error_flags(self, target: Target) -> list[str]:
        """They keep a compiler going after many errors."""
        return ["-ferror-limit=0"]

    def offered_architectures(self, machine: Machine, toolchain: Toolchain) -> list[str]:
        """Those that a compiler lists, if it can."""
        return []

    def unpacked_version(self, home: Path) -> Version | None:
        """That of an SDK which was unpacked from a suite of Debian whose packages move."""
        return None

    def arrange(self, home: Path) -> None:  # noqa: B027
        """Makes an SDK that its compilers can use of the packages that were unpacked there."""


def clang_flags(target: Target) -> list[str]:
    """They make clang read a C file as the language of a device."""
    language = ["-x", target.platform.name, f"--offload-arch={target.arch}"]
    return [*language, "-O2", "-Wno-unused-command-line-argument"]
