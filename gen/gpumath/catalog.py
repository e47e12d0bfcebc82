"""The data that specs are written against: types, modes, features and SDK profiles."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from gpumath import document
from gpumath.condition import Condition, Vocabulary, parse_condition
from gpumath.document import Value
from gpumath.errors import BadInputError, suggest
from gpumath.profiles import Profile, read_profile
from gpumath.targets import Target, Version, arch_number, parse_target, parse_version


@dataclass(frozen=True, eq=False)
class Type:
    """A number format. A template sees its properties as attributes, and its C name as its text."""

    name: str
    c: str
    kind: str
    bits: int
    precision: int
    properties: Mapping[str, str]
    lanes: int = 1  # of a packet, or 2 for a complex number
    lane: "Type | None" = None

    def __str__(self) -> str:
        return self.c

    def __getitem__(self, key: str) -> str:
        return self.properties[key]

    @property
    def shown(self) -> str:
        """The name that docs use."""
        return self.properties.get("docs") or self.properties.get("standard", self.c)

    @property
    def scalar(self) -> "Type":
        """The type of a lane, or this one."""
        return self.lane or self

    @property
    def is_word(self) -> bool:
        """Whether it is a 32-bit integer that holds smaller ones."""
        return "fields" in self.properties


@dataclass(frozen=True)
class Mode:
    """A rounding mode."""

    name: str
    c: str
    ptx: str
    meaning: str

    def __str__(self) -> str:
        return self.c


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
    _conditions: dict[str, Condition] = field(default_factory=dict)
    _masks: dict[Condition, int] = field(default_factory=dict)

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        """Every target of every profile."""
        return tuple(target for profile in self.profiles for target in profile.targets())

    @property
    def suffixes(self) -> list[str]:
        """What `rounding` may list."""
        return [*self.modes, "default", "fast"]

    @cached_property
    def spellings(self) -> Mapping[str, Type]:
        """The types by every name that a signature may use."""
        types = self.types.values()
        return {word: t for t in types for word in (t.c, t.shown)} | dict(self.types)

    def condition(self, value: Value) -> Condition:
        """A parsed condition. Equal texts share one, and so its results."""
        text = value.text("a condition")
        if text not in self._conditions:
            self._conditions[text] = parse_condition(value, self.vocabulary)
        return self._conditions[text]

    def mask(self, condition: Condition) -> int:
        """The known targets that meet a condition."""
        if condition not in self._masks:
            bits = (condition.holds(target) << i for i, target in enumerate(self.targets))
            self._masks[condition] = sum(bits)
        return self._masks[condition]

    def members(self, mask: int) -> list[Target]:
        """The targets of a set."""
        return [target for i, target in enumerate(self.targets) if mask >> i & 1]

    def architectures(self, platform: str) -> list[str]:
        """All that some profile of the platform has, oldest first."""
        names = dict.fromkeys(t.arch for t in self.targets if t.platform == platform)
        return sorted(names, key=arch_number)

    def profile(self, platform: str, version: Version) -> Profile:
        """The newest profile that is no newer than an SDK, or else the oldest."""
        own = [profile for profile in self.profiles if profile.platform == platform]
        return next((p for p in reversed(own) if p.version <= version), own[0])

    def sdk(self, name: str) -> tuple[str, Version]:
        """The platform and the version of a name such as cuda-13.0."""
        platform, _, release = name.partition("-")
        version = parse_version(release)
        if (
            platform not in {"cuda", "hip"}
            or not version
            or version < self.profile(platform, version).version
        ):
            known = [profile.name for profile in self.profiles if profile.platform != "host"]
            raise BadInputError(f"unknown SDK '{name}'; the known ones are {', '.join(known)}")
        return platform, version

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


def _table(path: Path, key: str) -> Iterator[tuple[str, Value]]:
    rows = document.read_versioned(path, f"the table of {key}", [key])[key]
    for name, row in rows.pairs(f"'{key}'"):
        yield name.text("a name"), row


def _texts(row: Value) -> dict[str, str]:
    return {str(key.data): str(value.data) for key, value in row.pairs("an entry")}


def _read_types(path: Path) -> dict[str, Type]:
    types: dict[str, Type] = {}
    for name, row in _table(path, "types"):
        texts = {"element": name, "truth": "bool"} | _texts(row)
        lanes, lane = int(texts.get("lanes", 1)), types.get(texts["element"])
        bits = lanes * lane.bits if lane else int(texts["bits"])
        precision = int(texts.get("precision", 0))
        c = texts.get("c", f"gm_{name}")
        types[name] = Type(name, c, texts["kind"], bits, precision, texts, lanes, lane)
    return types


def _read_type_header(path: Path) -> str:
    """Without what makes the file stand alone, which the generated header has its own way."""
    return re.sub(r"(?m)^#(pragma once|include <gpumath/.*)\n", "", document.read_text(path))


def load_catalog(folder: Path, more_profiles: Sequence[Path] = ()) -> Catalog:
    """Reads `data/` and `sdks/` below the built-in specs. A later profile of an SDK wins."""
    found = map(read_profile, [*sorted((folder / "sdks").glob("*.yaml")), *more_profiles])
    by_sdk = {(profile.platform, profile.version): profile for profile in found}
    profiles = tuple(by_sdk[key] for key in sorted(by_sdk))
    named: dict[str, Condition] = {}
    words = Vocabulary(
        named,
        cpus=[a for p in profiles if p.platform == "host" for a in p.architectures if a != "other"],
        gfx={a for p in profiles if p.platform == "hip" for a in p.architectures},
    )
    features = []
    for name, row in _table(folder / "data" / "features.yaml", "features"):
        fields = row.fields(f"feature '{name}'", ["summary", "when"])
        named[name] = parse_condition(fields["when"], words)
        features.append(Feature(name, fields["summary"].text("'summary'"), named[name]))
    types = _read_types(folder / "data" / "types.yaml")
    headers = {path.stem: _read_type_header(path) for path in sorted(folder.glob("data/*.h"))}
    modes = {
        n: Mode(n, **_texts(row)) for n, row in _table(folder / "data" / "modes.yaml", "modes")
    }
    return Catalog(types, modes, tuple(features), profiles, words, headers)
