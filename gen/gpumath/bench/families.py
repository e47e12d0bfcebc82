"""Runs a built-in family's own benchmark, for work that is more than one call in a loop.

The program prints the device's name, and then for each comparison a line of JSON with `what`,
`beside`, and the milliseconds of each round under `ours` and `theirs`.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from gpumath.base import paths
from gpumath.base.errors import GpumathError
from gpumath.base.files import locked, read_text, write_files
from gpumath.bench.contenders import OURS
from gpumath.bench.timing import summary
from gpumath.checks.backends.interface import Backend
from gpumath.checks.sources import building_with
from gpumath.evidence import family_timings
from gpumath.evidence.family_timings import PROGRAM, FamilyTimings, Timed
from gpumath.evidence.store import Store
from gpumath.evidence.views import View
from gpumath.model.functions import Family
from gpumath.model.library import Library
from gpumath.toolchain.build import Step
from gpumath.toolchain.process import run


def with_benchmarks(library: Library) -> list[Family]:
    """The families that have one."""
    return [own for own in library.families if (paths.SPECS / own.name / PROGRAM).exists()]


def build(library: Library, family: Family, backend: Backend) -> Path:
    """The program, in the cache."""
    toolchain, platform = backend.toolchain, backend.platform
    with building_with(
        library, {PROGRAM: read_text(paths.SPECS / family.name / PROGRAM)}
    ) as builder:
        outcome = builder.one(
            Step([*backend.command, "-std=c++17", "-O2"], [PROGRAM], toolchain.label)
        )
        if outcome.path:
            link = [*toolchain.program, *platform.link_flags(backend.target, ())]
            objects = [builder.as_object(outcome.path)]
            outcome = builder.one(Step(link, objects, toolchain.label, platform.libraries))
    if not outcome.path:
        raise GpumathError(
            f"gpumath: the benchmark of {family.name} does not build:\n{outcome.log}"
        )
    return outcome.path


def measure(library: Library, family: Family, backend: Backend) -> list[Timed]:
    """Its baselines are CUDA's, so another platform gets no rows."""
    if not backend.platform.is_spec_dialect:
        return []
    done = run([str(build(library, family, backend))])
    if done.returncode:
        cause = done.stdout.strip().rpartition("\n")[2]
        raise GpumathError(f"gpumath: the benchmark of {family.name} stopped: {cause}")
    return [
        Timed(row["what"], row["beside"], found["times"][OURS], **found["ratios"]["theirs"])
        for row in map(json.loads, done.stdout.splitlines()[1:])
        for found in [summary({OURS: row[OURS], "theirs": row["theirs"]}, "ms")]
    ]


def record(
    store: Store,
    library: Library,
    backend: Backend,
    device: str,
    timed: Mapping[str, Sequence[Timed]],
) -> None:
    """Replaces the earlier results of those families."""
    view = View(backend.target)
    hashes = store.fingerprints(library, [view])
    head = (backend.target, backend.toolchain.label, device)
    files = {
        f"{family_timings.FOLDER}/{family.name}.json": family_timings.dump(
            FamilyTimings(*head, family_timings.code_of(family, hashes, view), timed[family.name])
        )
        for family in library.families
        if timed.get(family.name)
    }
    with locked(store.out):
        write_files(store.out, files)
