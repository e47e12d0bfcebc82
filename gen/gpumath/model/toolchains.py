"""An installed compiler, as data."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gpumath.model.targets import Target, Version

if TYPE_CHECKING:
    from gpumath.model.platforms.interface import Platform


@dataclass(frozen=True)
class Toolchain:
    """Its platform knows how to call it."""

    platform: "Platform"
    version: Version
    compiler: str
    program: tuple[str, ...]  # with the flags that lead it to its SDK
    label: str  # for evidence, such as "nvcc 13.0.88"
    architectures: tuple[str, ...]
    home: str = ""
    is_run_time: bool = False  # a library that compiles for the device alone, and cannot link
    is_cross: bool = False  # for a host other than this machine

    @property
    def sdk(self) -> str:
        """Its SDK's name, such as cuda-13.0."""
        return self.platform.sdk_name(self.version)

    def target(self, arch: str) -> Target:
        """With the default wavefront size."""
        return Target(self.platform, self.version, arch, self.compiler)

    def targets(self) -> list[Target]:
        """All that it can build for."""
        return [
            t for own in map(self.target, self.architectures) for t in (own, *own.with_wave64())
        ]

    def command(self, target: Target, portable: bool = False) -> list[str]:
        """Compiles both sides into an object for a shared library. See `Platform.object_flags`."""
        return [*self.program, *self.platform.object_flags(target, portable)]

    def device_command(self, target: Target) -> list[str]:
        """Compiles only the code of the target, down to its instructions."""
        return [*self.program, *self.platform.device_flags(target)]

    def strict_commands(self, target: Target, both_sides: bool) -> list[list[str]]:
        """The ways that the headers must compile without a warning."""
        platform, whole = self.platform, both_sides and not self.is_run_time
        flags = platform.object_flags(target, False) if whole else platform.device_flags(target)
        if both_sides and self.is_run_time:  # the C++ names need it, and NVRTC 11 has C++98 unasked
            flags.append("-std=c++17")
        return [[*self.program, *own] for own in platform.strict_flags(target, flags)]
