"""Compiles every function in a kernel, with warnings as errors, for installed targets.

A toolchain compiles each distinct body once for each warp size, on the oldest architecture that
gets that body. Every target parses all the headers, and compiles the bodies that are new to it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import PurePosixPath

from gpumath.base.errors import MissingError
from gpumath.base.progress import Progress
from gpumath.base.templates import render
from gpumath.checks.kernels import use_of
from gpumath.checks.sources import building_with, suffix
from gpumath.evidence.fingerprint import NO_CODE, Fingerprints
from gpumath.evidence.views import View
from gpumath.headers.emitters.interface import Shape
from gpumath.headers.setup import whole_setup
from gpumath.model.functions import PRIVATE_FAMILY, Function
from gpumath.model.library import Access, Library
from gpumath.model.platforms import DEVICES
from gpumath.model.platforms.host import HOST
from gpumath.model.targets import Target
from gpumath.model.toolchains import Toolchain
from gpumath.toolchain.build import Step
from gpumath.toolchain.installed import Installed

FUNCTIONS_PER_FILE = 500
WITH_PATHS_PER_FILE = 16  # ptxas copies all the accurate paths of a file into each of its kernels


@dataclass(frozen=True)
class Compiled:
    """One family on one target. It failed if there is a `log`."""

    family: str
    target: Target
    toolchain: Toolchain
    functions: int
    distinct: int  # of those, the ones whose body no earlier target had
    unsupported: int
    log: str
    codes: Mapping[str, str]  # the hash of each public function


@dataclass(eq=False)
class _File:
    target: Target
    toolchain: Toolchain
    access: Access
    functions: Sequence[Function]
    is_whole: bool = False  # it is compiled for both sides, with the C++ names if there are any
    log: str = ""

    @property
    def name(self) -> str:
        first = self.functions[0].symbol if self.functions else "whole" if self.is_whole else "all"
        stem = PurePosixPath(self.access.header).name
        return f"{str(self.target).replace(':', '_')}/{stem}_{first}{suffix(self.access)}"

    def steps(self) -> list[Step]:
        commands = self.toolchain.strict_commands(self.target, self.is_whole)
        if self.access.is_cpp:
            commands = [self.target.platform.as_cpp(commands[0])]
        return [Step(command, [self.name], self.toolchain.label) for command in commands]


@dataclass
class _Plan:
    """Which files answer for each family on each target."""

    library: Library
    hashes: Fingerprints
    headers_alone: bool
    files: list[_File] = field(default_factory=list)
    homes: dict[tuple[object, ...], dict[tuple[str, str], _File]] = field(default_factory=dict)
    needs: dict[tuple[Target, str], set[_File]] = field(default_factory=dict)

    def _new_files(
        self, target: Target, toolchain: Toolchain, new: list[Function]
    ) -> Iterator[_File]:
        first = all(file.toolchain != toolchain for file in self.files)
        everything = self.library.identity.umbrella
        umbrella = Access((), everything, everything in self.library.cpp_headers)

        def access(function: Function) -> Access:
            own = self.library.access(function)
            is_apart = own.macros or own.is_cpp or function.paths or (first and self.headers_alone)
            return own if is_apart else umbrella

        for own, run in groupby(new, access):
            functions = list(run)
            size = WITH_PATHS_PER_FILE if functions[0].paths else FUNCTIONS_PER_FILE
            for at in range(0, len(functions), size):
                yield _File(target, toolchain, own, functions[at : at + size])
        if first or not new:
            yield _File(target, toolchain, umbrella, [], is_whole=first)

    def add(self, target: Target, toolchain: Toolchain) -> None:
        homes = self.homes.setdefault((toolchain, target.warp_size), {})
        every = ((f, self.hashes.code(f.symbol, View(target))) for f in self.library.public())
        codes = {function: code for function, code in every if code != NO_CODE}
        new = [f for f, code in codes.items() if (f.symbol, code) not in homes]
        own = list(self._new_files(target, toolchain, new))
        self.files += own
        homes |= {(f.symbol, codes[f]): file for file in own for f in file.functions}
        shared = {file for file in own if file.access.header == self.library.identity.umbrella}
        for family in self.library.families:
            used = {homes[f.symbol, codes[f]] for f in family.functions if f in codes}
            self.needs[target, family.name] = used | shared


def choose_targets(installed: Installed, names: Sequence[str]) -> dict[Target, Toolchain]:
    """Those that the names pick, or without names all that this machine has."""
    pairs = [pair for name in names for pair in installed.matching(name)]
    if not names:
        pairs = [(own, target) for own in installed.everything() for target in own.targets()]
    if not pairs:
        raise MissingError("no compiler was found", HOST.remedy)
    if any(target.platform.calls_host_compiler for _, target in pairs):
        installed.host()
    return {target: toolchain for toolchain, target in pairs}


def one_each(installed: Installed) -> dict[Target, Toolchain]:
    """For each device platform that has a compiler, its usual architecture or else its newest."""
    chosen = {}
    for platform in DEVICES:
        for own in [own for own in installed.find(platform) if not own.is_run_time][:1]:
            arch = (
                platform.usual_arch
                if platform.usual_arch in own.architectures
                else own.architectures[-1]
            )
            chosen[own.target(arch)] = own
    return chosen


def compile_all(
    library: Library,
    targets: dict[Target, Toolchain],
    progress: Progress,
    headers_alone: bool = True,
    shape: Shape = Shape(),  # noqa: B008
) -> list[Compiled]:
    """The result for each target and family.

    With `headers_alone`, a toolchain's first target also compiles each family's header alone.
    """
    plan = _Plan(
        library,
        Fingerprints(library, whole_setup(library.catalog, library.identity), map(View, targets)),
        headers_alone,
    )
    for target, toolchain in targets.items():
        plan.add(target, toolchain)
    sources = {
        file.name: render(
            "kernels/uses.c.j2",
            access=file.access,
            overloads=file.is_whole and shape.has_overloads(library),
            uses=map(use_of, file.functions),
        )
        for file in plan.files
    }
    steps = [(file, step) for file in plan.files for step in file.steps()]
    with (
        building_with(library, sources, shape) as builder,
        progress.bar("compiling", len(steps)) as bar,
    ):
        outcomes = builder.many([step for _, step in steps], bar.advance)
    for (file, _), outcome in zip(steps, outcomes, strict=True):
        file.log = file.log or outcome.log

    results = []
    for target, toolchain in targets.items():
        for family in (own for own in library.families if own.name != PRIVATE_FAMILY):
            codes = {f.symbol: plan.hashes.code(f.symbol, View(target)) for f in family.public()}
            supported = sum(code != NO_CODE for code in codes.values())
            files = sorted(plan.needs[target, family.name], key=lambda file: file.name)
            own = (f for file in files if file.target == target for f in file.functions)
            distinct = sum(function.family == family.name for function in own)
            log = next((file.log for file in files if file.log), "")
            counts = supported, distinct, len(codes) - supported
            results.append(Compiled(family.name, target, toolchain, *counts, log, codes))
    return results
