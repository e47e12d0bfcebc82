"""What a place to run kernels must provide. Its C half is in gen/verify/backends."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from gpumath.base.errors import BadInputError
from gpumath.checks.sources import CPP
from gpumath.evidence import records
from gpumath.model.functions import Function
from gpumath.model.platforms.interface import Platform
from gpumath.model.targets import Target
from gpumath.model.toolchains import Toolchain
from gpumath.toolchain.build import Builder, Step
from gpumath.toolchain.installed import Installed

SHARED = ("-shared", "-Xlinker", "--no-undefined")


@dataclass(frozen=True)
class Kernels:
    """The objects for the verifier's library, and the variables that it needs to run them."""

    objects: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Backend(ABC):
    """One target, ready to be built for. `how` is what the evidence says of a run on it."""

    toolchain: Toolchain
    target: Target
    how: str = records.HARDWARE

    name: ClassVar[str]
    platform: ClassVar[Platform]
    sources: ClassVar[tuple[str, ...]]  # below gen/verify/backends
    folders: ClassVar[tuple[str, ...]] = ()  # of gen/verify, which those need
    is_gpu: ClassVar[bool] = False  # and so fast enough to sweep
    is_model: ClassVar[bool] = False  # of a device, on the CPU

    @classmethod
    def is_present(cls) -> bool:
        """Whether this machine has the device that it needs."""
        return True

    @classmethod
    @abstractmethod
    def choose(cls, installed: Installed, name: str) -> "Backend":
        """Among the targets that a name picks. Raises MissingError if it can run none."""

    @property
    def command(self) -> list[str]:
        """Compiles a source for it."""
        return self.toolchain.command(self.target, portable=self.how == records.OLDER_PTX)

    def cannot_judge(self, function: Function) -> str:
        """The reason, if there is one, to skip a function that the target supports."""
        return ""

    def kernel_step(self, source: str, flags: Sequence[str]) -> Step:
        """Compiles functions that are under test."""
        command = self.platform.as_cpp(self.command) if source.endswith(CPP) else self.command
        return Step([*command, *flags], [source], self.toolchain.label)

    def plain_step(self, source: str, host: Toolchain) -> Step:
        """Compiles models, which are not."""
        return Step(self.command, [source], self.toolchain.label)

    def support_step(self, source: str, host: Toolchain) -> Step:
        """Compiles the backend's own C, or the screen."""
        return Step([*self.command, self.platform.unfused], [source], self.toolchain.label)

    def loadable(self, builder: Builder, host: Toolchain, objects: Mapping[str, str]) -> Kernels:
        """From the results of `kernel_step`, by their sources."""
        return Kernels(
            [*objects.values(), *["-lstdc++"] * any(own.endswith(CPP) for own in objects)]
        )

    def link_step(self, objects: Sequence[str], host: Toolchain, flags: Sequence[str]) -> Step:
        """Makes the library that the verifier loads."""
        command = [*self.toolchain.program, *SHARED, *self.platform.link_flags(self.target, flags)]
        return Step(command, objects, self.toolchain.label, self.platform.libraries)


def linkable(installed: Installed, name: str) -> list[tuple[Toolchain, Target]]:
    """The targets of a name that have a device's usual compiler, as only that builds a backend."""
    pairs = [pair for pair in installed.matching(name) if pair[1].has_usual_compiler]
    if not pairs:
        raise BadInputError(f"{name} can be compiled but not verified; leave the compiler out")
    return pairs
