"""Turns the gaps in the evidence into the runs that close them."""

from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from gpumath.base.errors import MissingError
from gpumath.checks.backends import BACKENDS, choose_backend
from gpumath.checks.backends.interface import Backend
from gpumath.evidence import records
from gpumath.evidence.gaps import Gap, Kind
from gpumath.evidence.records import Setup
from gpumath.model.functions import Function
from gpumath.toolchain.installed import Installed


class Rerun(NamedTuple):
    """`where` is a backend, or the reason why this machine has none that will do."""

    where: Backend | str
    flags: str
    full: bool


def _backend(installed: Installed, setup: Setup | Kind) -> Backend | str:
    """That of a setup, or one for its architecture from another SDK or compiler.

    For a kind of gap that has no setup, it is one that can close the gap.
    """
    try:
        if isinstance(setup, Kind):
            models = [name for name, own in BACKENDS.items() if own.is_model]
            best = choose_backend(installed, models[0] if setup is Kind.NO_MODEL_RUN else None, "")
            return best if best.is_gpu or setup is not Kind.NO_FULL_RUN else "it takes a GPU"
        target = setup.target
        kinds = (own for own in BACKENDS.values() if own.platform is target.platform)
        kind = next(own for own in kinds if own.is_model == (setup.how in records.MODELS))
        others = (own for _, own in installed.matching(target.platform.name))
        alike = [own for own in others if (own.arch, own.wave64) == (target.arch, target.wave64)]
        return kind.choose(installed, str(target if target in alike or not alike else alike[0]))
    except MissingError as error:
        return error.advice


def reruns(gaps: Iterable[Gap], installed: Installed) -> dict[Rerun, list[Function]]:
    """Each with its functions. A run is repeated with its target, its flags and its effort."""
    backend = cache(partial(_backend, installed))
    found: dict[Rerun, dict[Function, None]] = {}
    for gap in gaps:
        if gap.kind is Kind.COMPILE:
            continue
        own = [
            Rerun(backend(setup), setup.flags, setup in gap.full)
            for setup in sorted(gap.on, key=str)
        ]
        for rerun in own or [Rerun(backend(gap.kind), "", gap.kind is Kind.NO_FULL_RUN)]:
            found.setdefault(rerun, {})[gap.function] = None
    return {rerun: list(functions) for rerun, functions in found.items()}
