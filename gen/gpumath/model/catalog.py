"""The data that specs are written against: types, modes, features and SDK profiles."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from gpumath.base.errors import BadInputError, suggest
from gpumath.model.conditions import Condition, Vocabulary
from gpumath.model.platforms import parse_sdk, parse_target
from gpumath.model.platforms.interface import Platform
from gpumath.model.profiles import Profile
from gpumath.model.targets import Target, Version
from gpumath.model.types import Mode, Type
from gpumath.model.vendors import Vendor


@dataclass(frozen=True)
class Feature:
    """A named condition, which the headers define as GM_HAS_<NAME>."""

    name: str
    summary: str
    when: Condition


@dataclass(frozen=True, eq=False)
class Catalog:
    """A set of known targets is an integer, whose bit i stands for `targets[i]`."""

    types: Mapping[str, Type]
    modes: Mapping[str, Mode]
    features: tuple[Feature, ...]
    profiles: tuple[Profile, ...]
    vocabulary: Vocabulary
    type_headers: Mapping[str, str]  # the C text that defines types, by the name that they give
    vendors: Mapping[Platform, Vendor]
    own_headers: Collection[str] = ()  # those of `type_headers` that a project wrote
    _masks: dict[Condition, int] = field(default_factory=dict)

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        """Every target of every profile."""
        return tuple(target for profile in self.profiles for target in profile.targets())

    @property
    def suffixes(self) -> list[str]:
        """What `rounding` may list."""
        return [*self.modes, "default", "fast", "rs"]

    @cached_property
    def groups(self) -> Mapping[str, list[str]]:
        """What `types` may list: each type, and each group of them."""
        groups = {name: [name] for name in self.types}
        for own in self.types.values():
            if "group" in own.properties:
                groups.setdefault(own["group"], []).append(own.name)
        return groups

    @cached_property
    def spellings(self) -> Mapping[str, Type]:
        """The types by every name that a signature may use."""
        types = self.types.values()
        ours = (t for t in types if not t.is_included)  # since one may have the C name of another
        return (
            {t.c: t for t in types} | {w: t for t in ours for w in (t.c, t.shown)} | {**self.types}
        )

    @cached_property
    def sdk_names(self) -> frozenset[str]:
        """Those that a probe has found in some SDK."""
        return frozenset(key.partition("(")[0] for own in self.profiles for key in own.offered())

    def mask(self, condition: Condition) -> int:
        """The known targets that meet a condition."""
        if condition not in self._masks:
            bits = (condition.holds(target) << i for i, target in enumerate(self.targets))
            self._masks[condition] = sum(bits)
        return self._masks[condition]

    def members(self, mask: int) -> list[Target]:
        """The targets of a set."""
        return [target for i, target in enumerate(self.targets) if mask >> i & 1]

    def architectures(self, platform: Platform) -> list[str]:
        """All that some profile of the platform has, oldest first."""
        names = dict.fromkeys(t.arch for t in self.targets if t.platform is platform)
        return sorted(names, key=lambda name: (platform.arch_number(name), name))

    def profile(self, platform: Platform, version: Version) -> Profile:
        """The newest profile that is no newer than an SDK, or else the oldest."""
        own = [profile for profile in self.profiles if profile.platform is platform]
        return next((p for p in reversed(own) if p.version <= version), own[0])

    def sdk(self, name: str) -> tuple[Platform, Version]:
        """The platform and the version of a name such as cuda-13.0."""
        sdk = parse_sdk(name)
        if not sdk or not sdk[0].is_device or sdk[1] < self.profile(*sdk).version:
            known = [profile.name for profile in self.profiles if profile.platform.is_device]
            raise BadInputError(f"unknown SDK '{name}'; the known ones are {', '.join(known)}")
        return sdk

    def offered(self, platform: Platform) -> list[set[str]]:
        """For each of its SDKs that has been probed, the vendor's names that were found."""
        return [p.offered() for p in self.profiles if p.platform is platform and p.offers]

    def offered_on(self, target: Target) -> set[str]:
        """The vendor's names that a probe has found there, or else in the last SDK before."""
        probed = [p for p in self.profiles if p.platform == target.platform and p.offers]
        profile = next((p for p in reversed(probed) if p.version <= target.version), probed[0])
        early = (a for a in profile.offers if target.platform.arch_number(a) <= target.number)
        return {name for arch in early for name in profile.offers[arch]}

    def target(self, name: str) -> Target:
        """The target of a full name, which must be one that its SDK has."""
        target = parse_target(name)
        if target is None:
            raise BadInputError(
                f"unknown target '{name}'; write one such as cuda-13.0:sm_90, hip-5.2:gfx90a "
                "or host:x86_64:gcc"
            )
        profile = self.profile(target.platform, target.version)
        if target.version < profile.version:
            raise BadInputError(f"unknown target '{name}': the oldest known SDK is {profile.name}")
        if target.arch not in profile.architectures:
            hint = suggest(target.arch, profile.architectures)
            raise BadInputError(f"unknown target '{name}': that SDK has no {target.arch}{hint}")
        return target
