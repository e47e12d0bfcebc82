"""What `check --evidence` finds: code that changed since it ran, failed, or never ran."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from gpumath.evidence.current import Current
from gpumath.evidence.fingerprint import NO_CODE
from gpumath.evidence.records import HARDWARE, MODELS, Setups, union
from gpumath.model.functions import Function


class Kind(Enum):
    """Each reads after a function's name."""

    FAILED = "has failed"
    NEVER_RUN = "has never run"
    NO_FULL_RUN = "has no full run on a GPU"
    NO_MODEL_RUN = "has not run on the CPU model"
    RUN = "has changed since it ran"
    COMPILE = "has changed since it compiled"


class Gap(NamedTuple):
    """`on` has the setups concerned, and `full` those of them where the run was a full one."""

    function: Function
    kind: Kind
    on: Setups = frozenset()
    full: Setups = frozenset()


def _of_runs(function: Function, current: Current) -> Iterator[Gap]:
    name = function.symbol
    runs, stale = current.runs.get(name, []), current.stale_runs.get(name, [])
    if failed := current.failed_on(name):
        hard = union(*[run.on for run in current.failures(name) if run.full])
        yield Gap(function, Kind.FAILED, failed, hard)
    renewed = {setup.place for run in runs for setup in run.on} if stale else set()
    due = {
        (setup, run.full)
        for run in stale
        for setup in run.on
        if setup.place not in renewed and current.code(name, setup.view) != NO_CODE
    }
    full = frozenset(setup for setup, is_full in due if is_full)
    if due:
        yield Gap(function, Kind.RUN, frozenset(setup for setup, _ in due), full)
    if not runs and not stale:
        yield Gap(function, Kind.NEVER_RUN)
    if current.store.is_built_in:  # the README says this of every function
        full_runs = union(full, *[run.on for run in runs if run.full])
        if not any(own.how == HARDWARE and own.target.platform.is_device for own in full_runs):
            yield Gap(function, Kind.NO_FULL_RUN)
        if all(own.how not in MODELS for own in union(*[run.on for run in (*runs, *stale)])):
            yield Gap(function, Kind.NO_MODEL_RUN)


def find_gaps(current: Current) -> list[Gap]:
    """Inherited evidence counts where it is current, and is never a finding."""
    gaps: list[Gap] = []
    for function in current.library.public():
        gaps += _of_runs(function, current)
        if stale := current.stale_compiles.get(function.symbol):
            renewed = {setup.target for setup in current.compiled_on(function.symbol)}
            due = frozenset(own for row in stale for own in row.on if own.target not in renewed)
            gaps += [Gap(function, Kind.COMPILE, due)] * bool(due)
    return gaps
