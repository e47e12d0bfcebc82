"""An SDK profile: what one release offers, and how to install it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from gpumath.model.platforms.interface import Platform
from gpumath.model.targets import Target, Version


@dataclass(frozen=True)
class Recipe:
    """Packages from conda-forge, from a suite of Debian, of the system itself, or from PyPI."""

    conda: tuple[str, ...] = ()
    debian: tuple[str, ...] = ()
    suite: str = ""
    system: tuple[str, ...] = ()
    pypi: tuple[str, ...] = ()

    @property
    def can_unpack(self) -> bool:
        """Whether it can go into the cache."""
        return bool(self.conda or self.pypi)


@dataclass(frozen=True, eq=False)
class Profile:
    """`offers` has the vendor's names that a probe found, by the first architecture with them."""

    platform: Platform
    version: Version
    architectures: tuple[str, ...]
    source: str = ""
    clang: int = 0  # the oldest that compiles for it
    install: Recipe = field(default_factory=Recipe)
    offers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """Such as cuda-13.0."""
        return self.platform.sdk_name(self.version)

    def offered(self) -> set[str]:
        """The names that it has for any architecture."""
        return {name for names in self.offers.values() for name in names}

    def targets(self) -> Iterator[Target]:
        """Each architecture with each compiler."""
        for arch in self.architectures:
            for compiler in self.platform.compilers:
                yield Target(self.platform, self.version, arch, compiler)
