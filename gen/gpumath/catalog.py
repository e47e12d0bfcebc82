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
    def maker(self) -> str:
        """The function that makes it from a number, if it is no number itself."""
        return f"gm_make_{self.name}" if "made_from" in self.properties else ""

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
        return [*self.modes, "default", "fast", "rs"]

    @cached_property
    def groups(self) -> Mapping[str, list[str]]:
        """What `types` may list: each type, and each group of them."""
        groups = {name: [name] for name in self.types}
        for own in self.types.values():
            if "group" in own.properties:
                groups.setdefault(own["group"], []).append(own.name)
        return groups

    def type_names(self, value: Value) -> list[str]:
        """A list of types, with its groups written out."""
        words = value.choices("type", self.groups)
        return list(dict.fromkeys(name for word in words for name in self.groups[word]))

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


def _with_packets(name: str, texts: dict[str, str]) -> Iterator[tuple[str, dict[str, str]]]:
    """A small float comes with packets of two and four, each a struct of one unsigned word."""
    if texts.get("group") != "small":
        yield name, texts
        return
    yield name, {"kind": "float", "raw": "u8", "header": "small"} | texts
    lane_bits = 4 if int(texts["bits"]) <= 4 else 8
    for lanes in (2, 4):
        packet = {"kind": "packet", "element": name, "lanes": str(lanes), "header": "small"}
        packet |= {"raw": f"u{lanes * lane_bits}", "lane_bits": str(lane_bits)}
        yield f"{name}x{lanes}", packet | {"group": f"small_x{lanes}"}


def _read_types(path: Path) -> dict[str, Type]:
    types: dict[str, Type] = {}
    for listed, row in _table(path, "types"):
        for name, given in _with_packets(listed, _texts(row)):
            texts = {"element": name, "truth": "bool"} | given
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
    for own in types.values():
        if own.properties.get("header") == "small":
            headers["small"] += f"typedef struct {own} {{ gm_{own['raw']} bits; }} {own};\n"
    modes = {
        n: Mode(n, **_texts(row)) for n, row in _table(folder / "data" / "modes.yaml", "modes")
    }
    return Catalog(types, modes, tuple(features), profiles, words, headers)
