"""A target is one SDK, one architecture and one compiler."""

import re
from typing import NamedTuple

Version = tuple[int, int]

PLATFORMS = ("cuda", "hip", "host")
TITLES = {"cuda": "CUDA", "hip": "HIP", "host": "Host"}

# The first of each is the one that a target's name need not mention.
COMPILERS = {
    "cuda": ("nvcc", "nvrtc", "clang"),
    "hip": ("clang", "hiprtc"),
    "host": ("gcc", "clang", "msvc"),
}
_RDNA = 0x1000


def parse_version(text: str) -> Version | None:
    """`12`, `12.4` or `12.4.1`, without its patch level."""
    match = re.fullmatch(r"(\d{1,3})(?:\.(\d{1,2}))?(?:\.\d+)?", text, re.ASCII)
    return (int(match[1]), int(match[2] or 0)) if match else None


def sdk_name(platform: str, version: Version) -> str:
    """Such as cuda-13.0. The host has no version."""
    return "host" if platform == "host" else f"{platform}-{version[0]}.{version[1]}"


def arch_number(arch: str) -> int:
    """What orders architectures: 90 for sm_90, and 0x90a for gfx90a."""
    if arch.startswith("gfx"):
        return int(arch[3:], 16)
    return int(arch[3:]) if arch.startswith("sm_") else 0


class Target(NamedTuple):
    """The host has no SDK, so its version is (0, 0). It is a tuple, since those hash quickly."""

    platform: str
    version: Version
    arch: str
    compiler: str
    wave64: bool = False  # on an architecture whose wavefront has 32 threads by default

    @property
    def warp_size(self) -> int:
        """1 on the host."""
        if self.platform != "hip":
            return 32 if self.platform == "cuda" else 1
        return 64 if self.wave64 or arch_number(self.arch) < _RDNA else 32

    def with_wave64(self) -> "list[Target]":
        """The same with the other wavefront size, if there is one."""
        has_both = self.platform == "hip" and self.warp_size == 32
        return [self._replace(wave64=True)] * has_both

    @property
    def release(self) -> str:
        """The SDK's version, as text."""
        return f"{self.version[0]}.{self.version[1]}"

    def __str__(self) -> str:
        if self.platform == "host":
            return f"host:{self.arch}:{self.compiler}"
        usual = self.compiler == COMPILERS[self.platform][0]
        words = [f"{self.platform}-{self.release}", self.arch, *[self.compiler] * (not usual)]
        return ":".join(words + ["wave64"] * self.wave64)

    def sort_key(self) -> tuple[str, Version, int, str, str]:
        """Orders by SDK, then by architecture."""
        return (self.platform, self.version, arch_number(self.arch), self.arch, str(self))


def parse_target(text: str) -> Target | None:
    """The target of a full name such as `cuda-12.0:sm_80`, whether or not a profile knows it."""
    if text.endswith(":wave64"):
        narrow = parse_target(text.removesuffix(":wave64"))
        return next(iter(narrow.with_wave64() if narrow else []), None)
    match = re.fullmatch(
        r"(?:cuda-([\d.]+):(sm_\d+)|hip-([\d.]+):(gfx[\da-f]+)|host:(\w+))(?::(\w+))?",
        text,
        re.ASCII,
    )
    if not match:
        return None
    platform = re.split("[-:]", text)[0]
    version = parse_version(match[1] or match[3] or "0")
    compiler = match[6] or COMPILERS[platform][0]
    if version is None or compiler not in COMPILERS[platform]:
        return None
    return Target(platform, version, match[2] or match[4] or match[5], compiler)
