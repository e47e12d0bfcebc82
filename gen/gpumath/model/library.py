"""The functions of a project, and how names pick among them."""

import fnmatch
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gpumath.base import ctext, paths
from gpumath.base.errors import BadInputError, suggest
from gpumath.model.catalog import Catalog
from gpumath.model.functions import OWN, PRIVATE_FAMILY, Code, Family, Function, Helper
from gpumath.model.homes import Home
from gpumath.model.identity import Identity
from gpumath.model.prefix import with_prefix
from gpumath.model.vendors import VendorNames

_CPP_SUFFIXES = (".hpp", ".hh", ".hxx", ".cuh")


class Access(NamedTuple):
    """What a file does to call a function: it defines the macros, and includes the header."""

    macros: tuple[str, ...]
    header: str
    is_cpp: bool


def _is_cpp(function: Function) -> bool:
    signature, home = function.signature, function.entry.home
    has_class = any(re.search("::|<", p.type.c) for p in (*signature.inputs, *signature.outputs))
    is_named_so = home.header.endswith(_CPP_SUFFIXES)
    return bool(home.namespace) or function.is_overloaded or has_class or is_named_so


@dataclass(frozen=True, eq=False)
class Library:
    """Functions whose every call is known to be there."""

    catalog: Catalog
    vendor_names: VendorNames
    families: tuple[Family, ...]
    functions: Mapping[str, Function]
    helpers: Mapping[str, Helper]
    identity: Identity
    is_part: bool = False  # `only` has narrowed it

    def public(self) -> list[Function]:
        """The functions that are documented and verified."""
        return [function for function in self.functions.values() if not function.entry.internal]

    def header(self, family: str, home: Home) -> str:
        """That which declares what a spec file gives to a family, as it is included."""
        usual = f"{family}/builtins.h" if family == PRIVATE_FAMILY else f"{family}.h"
        return home.header or self.identity.path(usual)

    def header_of(self, function: Function) -> str:
        """That which declares it."""
        return self.header(function.family, function.entry.home)

    @cached_property
    def cpp_headers(self) -> set[str]:
        """Those that C cannot read, or that include such a one."""
        own = [f for f in self.functions.values() if not paths.is_built_in(f.entry.where.file)]
        pending = [function for function in own if _is_cpp(function)]
        found: set[str] = set()
        while pending:
            found.update(map(self.header_of, pending))
            names = {function.symbol for function in own if self.header_of(function) in found}
            left = (function for function in own if function.symbol not in names)
            pending = [f for f in left if any(names.intersection(c.uses) for c in codes(f))]
        return found

    def access(self, function: Function) -> Access:
        """As a user has it."""
        header = self.header_of(function)
        return Access(function.entry.requires.required_macros, header, header in self.cpp_headers)

    def shown(self, text: str) -> str:
        """The text of a report, with each function under the name that the project gives it."""

        def label(word: re.Match[str]) -> str:
            return self.functions[word[0]].label if word[0] in self.functions else word[0]

        return with_prefix(re.sub(rf"\b{OWN}\w+", label, text), self.identity.prefix)


def readings(pattern: str, prefix: str) -> list[str]:
    """A name without its prefix, and then as it is, since a prefix may be an operation too."""
    plain = pattern.removeprefix("gm_")
    return [plain.removeprefix(f"{prefix}_"), plain]


def _has_alias(function: Function, pattern: str) -> bool:
    names = (function.alias, function.full_name, function.label) if function.alias else ()
    return any(
        fnmatch.fnmatchcase(name.replace(" ", ""), pattern.replace(" ", "")) for name in names
    )


def _has_stem(function: Function, pattern: str) -> bool:
    is_key = function.symbol == f"gm_{pattern}"  # as a manifest has it
    return is_key or fnmatch.fnmatchcase(function.stem, pattern)


def select(functions: Iterable[Function], patterns: Sequence[str], prefix: str) -> list[Function]:
    """The public functions that names or globs pick. A name may be a family or an operation."""
    public = [function for function in functions if not function.entry.internal]
    chosen: set[Function] = set()
    for pattern in patterns:
        aliased = [f for f in public if _has_alias(f, pattern)]
        found: list[Function] = []
        for bare in readings(pattern, prefix):
            found = found or [f for f in public if _has_stem(f, bare)]
            found = found or [f for f in public if bare in (f.family, f.entry.operation)]
        if not found and not aliased:
            hint = suggest(f"gm_{readings(pattern, prefix)[0]}", (f.name for f in public))
            hint = suggest(pattern, {f.alias for f in public if f.alias}) or hint
            raise BadInputError(f"no function matches '{pattern}'{hint}")
        chosen.update(found, aliased)
    return [function for function in public if function in chosen or not patterns]


def codes(node: Function | Helper) -> list[Code]:
    """All the C text of a function or a helper."""
    return [node.code] if isinstance(node, Helper) else [i.body for i in node.implementations]


def baseline_uses(functions: Iterable[Function]) -> tuple[str, ...]:
    """The names in what a benchmark puts beside these functions."""
    return ctext.uses(" ".join(text for own in functions for _, text in own.baselines))
