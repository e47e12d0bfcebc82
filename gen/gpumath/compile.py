"""Compiles every function in a kernel, with warnings as errors, for installed targets."""

from collections.abc import Sequence
from dataclasses import dataclass

from gpumath.build import Step, building
from gpumath.errors import MissingError
from gpumath.headers import render_headers
from gpumath.kernels import kernel_sources
from gpumath.progress import Progress
from gpumath.resolve import Library
from gpumath.targets import PLATFORMS, Target
from gpumath.toolchains import REMEDIES, Installed, Toolchain


@dataclass(frozen=True)
class Compiled:
    """One family on one target. It failed if there is a `log`."""

    family: str
    target: Target
    toolchain: Toolchain
    functions: int
    unsupported: int
    log: str


def choose_targets(installed: Installed, names: Sequence[str]) -> dict[Target, Toolchain]:
    """Those that the names pick, or without names all that this machine has."""
    pairs = [pair for name in names for pair in installed.matching(name)]
    if not names:
        pairs = [
            (c, t) for platform in PLATFORMS for c in installed.find(platform) for t in c.targets()
        ]
    if not pairs:
        raise MissingError("no compiler was found", REMEDIES["host"])
    if any(target.platform == "cuda" for _, target in pairs):
        installed.require("host")  # nvcc calls it
    return {target: toolchain for toolchain, target in pairs}


def compile_all(
    library: Library, targets: dict[Target, Toolchain], progress: Progress
) -> list[Compiled]:
    """The result for each target and family."""
    sources = render_headers(library)
    public = library.public()
    steps: list[Step] = []
    owners: list[tuple[Target, str]] = []
    for target, toolchain in targets.items():
        for source in kernel_sources(f for f in public if f.choose(target)):
            name = f"{str(target).replace(':', '_')}/{source.name}"
            sources[name] = source.text
            for command in toolchain.strict_commands(target.arch):
                steps.append(Step(command, [name], toolchain.label))
                owners.append((target, source.family))

    with building(sources) as builder, progress.bar("compiling", len(steps)) as bar:
        outcomes = builder.many(steps, bar.advance)
    logs: dict[tuple[Target, str], str] = {}
    for owner, outcome in zip(owners, outcomes, strict=True):
        logs[owner] = logs.get(owner) or outcome.log

    results = []
    for (target, family), log in logs.items():
        supported = [f.choose(target) is not None for f in public if f.family == family]
        counts = supported.count(True), supported.count(False)
        results.append(Compiled(family, target, targets[target], *counts, log))
    return results
