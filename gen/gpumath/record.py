"""Enters results into the evidence of an output folder."""

import math
import shlex
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from gpumath import evidence, fingerprint, output
from gpumath.compile import Compiled
from gpumath.evidence import Compile, Record, Run
from gpumath.fingerprint import Fingerprints
from gpumath.model import Function
from gpumath.resolve import Library
from gpumath.verify import PASSED, SKIPPED, Plan, Result


def _update(out: Path, family: str, change: Callable[[Record], Record]) -> None:
    name = f"{evidence.FOLDER}/{family}.json"
    with output.locked(out):
        old = evidence.read_record(out / name) if (out / name).exists() else Record()
        if (new := change(old)) != old:
            output.write(out, {name: evidence.dump(new)})


def record_compiles(out: Path, library: Library, results: Iterable[Compiled]) -> None:
    """A failure takes away the row that was there."""
    hashes = Fingerprints(library)
    families = {family.name: family for family in library.families}
    for result in results:
        code = hashes.family(families[result.family], result.target)
        row = Compile(str(result.target), result.toolchain.label, code)

        def change(record: Record, row: Compile = row, failed: bool = bool(result.log)) -> Record:
            others = tuple(old for old in record.compiles if old.target != row.target)
            return replace(record, compiles=others if failed else (*others, row))

        _update(out, result.family, change)


class RunRecorder:
    """Keeps the results of one plan."""

    def __init__(self, out: Path, plan: Plan) -> None:
        self._out = out
        self._plan = plan
        self._flags = shlex.join(plan.flags)
        self._hashes = Fingerprints(plan.library)

    def _is_alike(self, run: Run, function: Function) -> bool:
        target = self._plan.backend.target
        place = (run.function, run.on.arch, run.on.wave64, run.flags)
        return place == (function.symbol, target.arch, target.wave64, self._flags)

    def lacking(self) -> list[Function]:
        """The plan's functions that have no run as good as the one that it would give."""
        found = evidence.read(self._out)
        target = str(self._plan.backend.target)
        return [
            function
            for function in self._plan.functions
            if not any(
                self._is_alike(run, function)
                and run.target == target
                and run.full >= self._plan.effort.full
                and run.is_current(function, self._hashes)
                for run in found.get(function.family, Record()).runs
            )
        ]

    def _run(self, result: Result) -> Run:
        backend, worst = self._plan.backend, result.report.get("worst", {})
        return Run(
            target=str(backend.target),
            toolchain=backend.toolchain.label,
            code=self._hashes.code(result.function, backend.target),
            function=result.function.symbol,
            claim=fingerprint.claim(result.function),
            device=result.device["name"],
            how=backend.how,
            inputs=result.report["inputs"],
            full=self._plan.effort.full,
            exhaustive=result.report["exhaustive"],
            flags=self._flags,
            worst_ulp=worst.get("ulps", 0.0),
            worst_input=tuple(worst["input"]) if worst.get("ulps") else (),
            bands=" ".join(
                str(math.ceil(100 * (ulps / worst["ulps"]))) for ulps in result.report["bands"]
            )
            if worst.get("ulps") and not self._flags
            else "",
        )

    def add(self, result: Result) -> None:
        """A pass replaces stale runs and smaller ones. A failure takes away its target's runs."""
        if result.status == SKIPPED:
            return
        function = result.function
        new = self._run(result) if result.status == PASSED else None

        def outdated(run: Run) -> bool:
            if not self._is_alike(run, function):
                return False
            if not run.is_current(function, self._hashes):
                return True
            if new is None:
                return run.on == self._plan.backend.target
            return run.slot == new.slot and (run.full, run.exhaustive) <= (new.full, new.exhaustive)

        def change(record: Record) -> Record:
            runs = [run for run in record.runs if not outdated(run)]
            if new and all(run.slot != new.slot for run in runs):
                runs.append(new)
            return replace(record, runs=tuple(runs))

        _update(self._out, function.family, change)
