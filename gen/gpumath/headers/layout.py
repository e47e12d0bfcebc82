"""Makes every decision about the headers: which branches, which helpers, which includes."""

import graphlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from gpumath.base import ctext
from gpumath.base.errors import BadInputError
from gpumath.headers.spelling import Spelling, stand_in
from gpumath.model.conditions import combine, feature_macro
from gpumath.model.functions import Code, Family, Function, Helper, HelperFile
from gpumath.model.homes import Home
from gpumath.model.ladders import any_of, ladder, language_guard
from gpumath.model.library import Library
from gpumath.model.platforms import PLATFORMS
from gpumath.model.platforms.interface import Platform
from gpumath.model.targets import Target


class Branch(NamedTuple):
    """One arm of an `#if`. `guard` is empty for the last, and `body` None where unsupported."""

    guard: str
    body: Code | None
    platforms: tuple[Platform, ...]


class Definition(NamedTuple):
    """A function, with each of its bodies once."""

    function: Function
    branches: Sequence[Branch]

    @property
    def needs(self) -> str:
        """What the error for an unsupported target asks for."""
        whens = [f"({i.when.text})" for i in self.function.implementations]
        return self.function.entry.needs or " or ".join(whens)


@dataclass(frozen=True)
class Section:
    """What one family has in one header and namespace. Its `family` holds no more."""

    family: Family
    namespace: str
    definitions: Sequence[Definition]


@dataclass(frozen=True)
class Header:
    """`path` is as it is included, and `others` are the headers whose functions it calls."""

    path: str
    sections: Sequence[Section]
    homes: Sequence[Home]
    helper_files: tuple[str, ...]
    others: tuple[str, ...]
    type_headers: tuple[str, ...]

    @property
    def functions(self) -> list[Function]:
        """Those that it declares."""
        return [function for section in self.sections for function in section.family.functions]

    @property
    def origins(self) -> list[str]:
        """The specs that it comes from."""
        return list(dict.fromkeys(name for own in self.sections for name in own.family.origins))

    @property
    def includes(self) -> list[tuple[str, str]]:
        """Each of the project's that some language has, with its guard unless all do."""
        listed = dict.fromkeys(own for home in self.homes for own in home.includes)
        guards = ((own.file, language_guard(own.when)) for own in listed)
        return [(file, "" if guard is True else guard) for file, guard in guards if guard]

    @property
    def stand_ins(self) -> dict[str, str]:
        """The names that are macros, each with what it stands for."""
        return {own.alias: name for own in self.functions if (name := stand_in(own))}


@dataclass(frozen=True)
class HelperLayout:
    """Helpers come in runs, each with a guard unless every platform reaches them."""

    file: HelperFile
    includes: tuple[str, ...]
    runs: tuple[tuple[str, tuple[Code, ...]], ...]


@dataclass(frozen=True)
class Layout:
    """Helper files come after those that they use."""

    headers: tuple[Header, ...]
    helper_files: tuple[HelperLayout, ...]

    @property
    def type_headers(self) -> list[str]:
        """All that some header needs, each after those that it uses."""
        return list(dict.fromkeys(name for part in self.headers for name in part.type_headers))


def _mentioned(definitions: Iterable[Definition]) -> dict[tuple[Platform, ...], set[str]]:
    """The names that bodies use, by the platforms of those bodies."""
    names: dict[tuple[Platform, ...], set[str]] = {}
    for definition in definitions:
        for _, body, platforms in definition.branches:
            names.setdefault(platforms, set()).update(body.uses if body else ())
    return names


class _Planner:
    def __init__(self, library: Library, target: Target | None) -> None:
        self.library = library
        self.target = target
        self.files = {
            h: file for f in library.families for file in f.helper_files for h in file.helpers
        }
        constants = ((family, own) for family in library.families for own in family.constants)
        self.paths = {own.name: library.header(family.name, own.home) for family, own in constants}
        self.paths |= {symbol: library.header_of(own) for symbol, own in library.functions.items()}
        self.spelling = Spelling(library)
        self.reached: dict[Helper, set[Platform]] = {}

    def resolved(self, branch: Branch, target: Target) -> Iterator[Branch]:
        """The target's platform gets the body without its own tests of features."""
        guard, body, platforms = branch
        if body and "#if" in body.text and target.platform in platforms:
            features = (own for own in self.library.catalog.features if not own.when.has_macro)
            held = {feature_macro(own.name): own.when.holds(target) for own in features}
            own = replace(body, text=ctext.switched(body.text, held).rstrip("\n"))
            if len(platforms) == 1:
                branch = Branch(guard, own, platforms)
            elif own.text != body.text:
                narrower = combine("&&", [target.platform.guard, guard or True])
                yield Branch(str(narrower), own, (target.platform,))
        yield branch

    def definition(self, function: Function) -> Definition:
        namespace = function.entry.home.namespace
        bodies = [self.spelling.of(own.body, namespace) for own in function.implementations]
        branches = [
            Branch(guard, None if i is None else bodies[i], platforms)
            for guard, i, platforms in ladder(function, self.target)
        ]
        if self.target:
            branches = [own for branch in branches for own in self.resolved(branch, self.target)]
        return Definition(function, branches)

    def helpers(self, names: Iterable[str]) -> list[Helper]:
        known = self.library.helpers
        return [known[name] for name in names if name in known]

    def file_names(self, names: Iterable[str]) -> set[str]:
        return {self.files[helper].name for helper in self.helpers(names)}

    def reach(self, names: Iterable[str], platforms: tuple[Platform, ...]) -> None:
        for helper in self.helpers(names):
            if not self.reached.setdefault(helper, set()).issuperset(platforms):
                self.reached[helper].update(platforms)
                self.reach(helper.code.uses, platforms)

    def helper_layout(self, file: HelperFile) -> HelperLayout:
        kept = [helper for helper in file.helpers if helper in self.reached]
        used = self.file_names(name for helper in kept for name in helper.code.uses) - {file.name}
        runs = tuple(
            ("" if len(own) == len(PLATFORMS) else any_of(sorted(own, key=str)), tuple(codes))
            for own, helpers in groupby(kept, self.reached.__getitem__)
            for codes in [(self.spelling.of(helper.code) for helper in helpers)]
        )
        return HelperLayout(file, tuple(sorted(used)), runs)

    def sections(self, family: Family) -> Iterator[tuple[str, Section, list[Home]]]:
        """Each with its header, and the homes of what it has."""
        parts: dict[tuple[str, str], list[Home]] = {}
        homes = [own.entry.home for own in family.functions] + [c.home for c in family.constants]
        for home in dict.fromkeys(homes):
            parts.setdefault((self.library.header(family.name, home), home.namespace), []).append(
                home
            )
        for (path, namespace), own in parts.items():
            functions = tuple(
                function for function in family.functions if function.entry.home in own
            )
            constants = tuple(constant for constant in family.constants if constant.home in own)
            part = replace(family, functions=functions, constants=constants)
            yield path, Section(part, namespace, list(map(self.definition, functions))), own

    def header(
        self,
        path: str,
        sections: list[Section],
        homes: list[Home],
        files: Mapping[str, HelperLayout],
    ) -> Header:
        """It includes what it mentions, itself or in the helper files that it includes."""
        definitions = [own for section in sections for own in section.definitions]
        names = set[str]().union(*_mentioned(definitions).values())
        own_files = tuple(sorted(self.file_names(names)))
        pending = list(own_files)
        for name in pending:
            pending += [other for other in files[name].includes if other not in pending]
            names.update(*(code.uses for _, run in files[name].runs for code in run))
        others = {self.paths[name] for name in names if name in self.paths} - {path}
        signatures = [own.function.signature for own in definitions]
        names |= {port.type.c for s in signatures for port in (*s.parameters, *s.outputs)}
        homes = [*homes, *(files[name].file.home for name in pending)]
        return Header(
            path, sections, homes, own_files, tuple(sorted(others)), self.type_headers(names)
        )

    def type_headers(self, names: set[str]) -> tuple[str, ...]:
        """A type comes after those of its lanes in the catalog, and so does its header."""
        types = self.library.catalog.types.values()
        used = {own for t in types if t.c in names for own in (t, t.scalar)}
        headers = (t["header"] for t in types if t in used and "header" in t.properties)
        return tuple(dict.fromkeys(headers))


def _ordered(files: Mapping[str, HelperLayout]) -> tuple[HelperLayout, ...]:
    sorter = graphlib.TopologicalSorter({name: file.includes for name, file in files.items()})
    try:
        return tuple(files[name] for name in sorter.static_order())
    except graphlib.CycleError as error:
        cycle = [files[name].file for name in error.args[1]]
        cause = "helper files use each other: " + " -> ".join(file.origin for file in cycle)
        raise BadInputError(cause, cycle[0].helpers[0].code.where) from None


def lay_out(library: Library, target: Target | None = None) -> Layout:
    """With a target, its platform's guards are resolved and the other device's code is left out."""
    planner = _Planner(library, target)
    parts: dict[str, tuple[list[Section], list[Home]]] = {}
    for path, section, homes in (own for f in library.families for own in planner.sections(f)):
        parts.setdefault(path, ([], []))[0].append(section)
        parts[path][1].extend(homes)
    listed = (own for sections, _ in parts.values() for s in sections for own in s.definitions)
    for platforms, names in _mentioned(listed).items():
        planner.reach(names, platforms)
    reached = dict.fromkeys(file for h, file in planner.files.items() if h in planner.reached)
    files = {file.name: planner.helper_layout(file) for file in reached}
    headers = (planner.header(path, *own, files) for path, own in parts.items())
    return Layout(tuple(headers), _ordered(files))
