"""Enters results into the evidence of an output folder."""

import math
import shlex
import time
from collections.abc import Iterable, Sequence
from functools import partial

from gpumath.base.files import locked, write_files
from gpumath.checks import job
from gpumath.checks.compile import Compiled
from gpumath.checks.failures import describe_failure
from gpumath.checks.verifier import Event
from gpumath.checks.verify import PASSED, SKIPPED, Plan, Result
from gpumath.evidence import sweeps
from gpumath.evidence.current import Current
from gpumath.evidence.fingerprint import claim
from gpumath.evidence.records import IR_MODEL, Compile, Record, Run, Setup, merged, singly
from gpumath.evidence.store import Store
from gpumath.model.functions import Function
from gpumath.model.problem import reference_key

# Files are rewritten after each result, but so that this takes at most such a part of the time.
_WRITING_SHARE = 0.05


def record_compiles(store: Store, results: Iterable[Compiled]) -> None:
    """A result replaces the rows of its functions and target. A failure just takes them away."""

    def change(own: Sequence[Compiled], record: Record) -> Record:
        tried = {result.target: result.codes for result in own}
        rows = [
            row._replace(
                on=frozenset(s for s in row.on if row.function not in tried.get(s.target, ()))
            )
            for row in record.compiles
        ]
        for result in own:
            on = frozenset([Setup(result.target, result.toolchain.label)] * (not result.log))
            rows += [Compile(name, code, on) for name, code in result.codes.items()]
        return record._replace(compiles=merged(rows))

    by_family: dict[str, list[Compiled]] = {}
    for result in results:
        by_family.setdefault(result.family, []).append(result)
    for family, own in by_family.items():
        store.update(family, partial(change, own))


def _bands(report: Event) -> str:
    worst = report["worst"]["ulps"]
    return " ".join(str(math.ceil(100 * (ulps / worst))) for ulps in report["bands"])


def _effort(run: Run) -> tuple[bool, bool, int]:
    """Searches of about one size count alike."""
    return run.full, run.exhaustive, run.searched.bit_length()


class RunRecorder:
    """Keeps the results of one plan."""

    def __init__(self, store: Store, plan: Plan) -> None:
        self._store, self._plan = store, plan
        backend = plan.backend
        flags = shlex.join(plan.flags)
        self._setup = Setup(backend.target, backend.toolchain.label, "", backend.how, flags)
        self._current = Current(plan.library, store, [self._setup.view])
        self._pending: dict[str, list[Run]] = {}
        self._next_write = 0.0

    def lacking(self) -> list[Function]:
        """The plan's functions that have no run as good as the one that it would give."""
        wanted = self._setup.target, self._setup.flags

        def is_enough(run: Run) -> bool:
            setups = (setup for setup in run.on if setup.how != IR_MODEL)
            is_here = any((setup.target, setup.flags) == wanted for setup in setups)
            return is_here and run.full >= self._plan.effort.full

        passes = self._current.passes
        return [f for f in self._plan.functions if not any(map(is_enough, passes(f.symbol)))]

    def _run(self, result: Result) -> Run:
        function, report = result.function, result.report
        ulps = report.get("worst", {}).get("ulps", 0.0)
        is_plotted = ulps and result.status == PASSED and not self._setup.flags
        search = report.get("search", {})
        return Run(
            function=function.symbol,
            code=self._current.code(function.symbol, self._setup.view),
            claim=claim(function),
            on=frozenset([self._setup._replace(device=result.device["name"])]),
            inputs=report.get("inputs", 0),
            full=self._plan.effort.full,
            exhaustive=report.get("exhaustive", False),
            worst_ulp=ulps,
            worst_input=tuple(report["worst"]["input"]) if ulps else (),
            bands=_bands(report) if is_plotted else "",
            failure=describe_failure(result),
            given=report.get("given", 0),
            searched=search.get("inputs", 0),
            share=search.get("share", 0.0),
            accurate_bits=search.get("accurate_bits", 0.0),
        )

    def _entered(self, new: Run, runs: Iterable[Run]) -> list[Run]:
        """A run replaces the stale ones of its place, and lesser ones of its setup.

        A run of LLVM IR is a lesser one anywhere in its place. A failure outweighs any pass. Only a
        run that tries as hard takes its place.
        """
        [here] = new.on
        stale = {
            (s, r.code, r.claim) for s, r in singly(self._current.stale_runs.get(new.function, ()))
        }
        kept, is_needed = [], True
        for setup, run in singly(runs):
            if setup.place == here.place and (setup, run.code, run.claim) in stale:
                continue
            if setup.place == here.place and setup.how == IR_MODEL and run.full <= new.full:
                continue
            if setup._replace(toolchain=here.toolchain) == here:
                if new.failure or _effort(run) <= _effort(new):
                    continue
                is_needed = False
            kept.append(run)
        return kept + [new] * is_needed

    def _change(self, added: Iterable[Run], record: Record) -> Record:
        by_function: dict[str, list[Run]] = {}
        for run in record.runs:
            by_function.setdefault(run.function, []).append(run)
        for run in added:
            by_function[run.function] = self._entered(run, by_function.get(run.function, ()))
        return record._replace(runs=[run for own in by_function.values() for run in own])

    def _add_sweep(self, result: Result) -> None:
        function, report, out = result.function, result.report, self._store.out
        digests = (
            {function.mode.name: " ".join(report["digests"])}
            if report["exhaustive"] and "digests" in report
            else {}
        )
        new = sweeps.Swept(function.symbol, report.get("hardest", []), digests)
        searched = "search" in report and self._plan.effort.full
        if digests or searched or report["inputs"] >= job.SCATTERED_ROWS:
            with locked(out):
                text = sweeps.with_added(out, reference_key(function), new, searched)
                write_files(out, {sweeps.FILE: text})

    def add(self, result: Result) -> None:
        """Enters a result, now or with the next few. `flush` must follow the last.

        A function that never reached the device has not run, and leaves no row.
        """
        if result.status != SKIPPED and result.device:
            self._pending.setdefault(result.function.family, []).append(self._run(result))
        if result.status == PASSED and result.report.keys() & {"digests", "hardest"}:
            self._add_sweep(result)
        if time.monotonic() >= self._next_write:
            self.flush()

    def flush(self) -> None:
        """Writes what has been added."""
        start = time.monotonic()
        for family in list(self._pending):
            self._store.update(family, partial(self._change, self._pending[family]))
            del self._pending[family]
        self._next_write = start + (time.monotonic() - start) / _WRITING_SHARE
