"""`verify`."""

import time
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from gpumath.checks.backends import BACKENDS, choose_backend
from gpumath.checks.backends.interface import Backend
from gpumath.checks.given import read_given
from gpumath.checks.job import Effort, is_relaxing
from gpumath.checks.record import RunRecorder
from gpumath.checks.renewal import reruns
from gpumath.checks.verify import FAILED, SKIPPED, Plan, Result, verify
from gpumath.commands.common import (
    PATH,
    common,
    finish,
    flag_words,
    give_report,
    open_for,
    record_option,
    renew_option,
    report_option,
    stacked,
)
from gpumath.commands.reports import verify as report
from gpumath.commands.text import progress, show
from gpumath.evidence import sweeps
from gpumath.evidence.gaps import find_gaps
from gpumath.model.functions import Function
from gpumath.toolchain.installed import Installed
from gpumath.workspace.generate import Workspace


@click.command("verify")
@click.argument("names", nargs=-1)
@common
@stacked(
    click.option(
        "--on", type=click.Choice(list(BACKENDS)), help="Where to run.  [default: the best]"
    ),
    click.option(
        "--target", "target_name", metavar="T", help="Build for T.  [default: the device]"
    ),
    click.option(
        "--full", is_flag=True, help="Many more inputs, and on a GPU all of a 32-bit one."
    ),
    click.option(
        "--digests/--no-digests", default=True, help="Let a sweep trust the recorded digests."
    ),
    click.option("--stale", is_flag=True, help="Only functions that lack such evidence."),
    click.option(
        "--budget", type=click.FloatRange(0), metavar="SECONDS", help="Then start no more."
    ),
    click.option(
        "--seed", type=click.IntRange(0, 2**64 - 1), default=1, metavar="N", help="For the inputs."
    ),
    click.option(
        "--inputs", type=PATH, metavar="DIR", help="Also try those in each DIR/OPERATION.txt."
    ),
    click.option(
        "--search",
        type=click.IntRange(0, 2**40),
        metavar="N",
        help="Hold fast paths against accurate ones on N inputs.",
    ),
    click.option(
        "--flags", default="", metavar="FLAGS", help="More flags for compiling the functions."
    ),
    click.option(
        "--fast-math", is_flag=True, help="Build with fast math, and judge by its promise."
    ),
)
@renew_option
@record_option
@report_option
def command(names: tuple[str, ...], as_json: bool, depfile: Path | None, **options: Any) -> None:
    """Run functions and judge them against MPFR. NAMES may be globs or families."""
    if options["renew"] and any(
        options[key] for key in ("target_name", "flags", "fast_math", "full")
    ):
        raise click.UsageError(
            "--renew takes the target, the flags and the effort from the evidence"
        )
    workspace, functions = open_for(names, options)
    session = _Session(workspace, options, as_json)
    try:
        if options["renew"]:
            session.renew(functions)
        else:
            backend = choose_backend(session.installed, options["on"], options["target_name"] or "")
            flags = f"{options['flags']} {backend.platform.fast_math * options['fast_math']}"
            session.run(functions, backend, flags, options["full"])
    finally:
        if options["record"] and any(own.device for own in session.results):
            workspace.refresh()
    results, parts = session.results, session.parts
    data = report.as_json(results, "", "") | {"runs": parts} if options["renew"] else parts[0]
    give_report([report.tally(results)], data, workspace.library.shown, as_json, options["report"])
    finish(workspace, all(result.status != FAILED for result in results), depfile)


class _Session:
    """The runs of one command. `parts` has the report of each."""

    def __init__(self, workspace: Workspace, options: Mapping[str, Any], is_silent: bool) -> None:
        self.workspace, self.options, self.is_silent = workspace, options, is_silent
        self.installed = Installed(workspace.library.catalog)
        self.results: list[Result] = []
        self.parts: list[dict[str, Any]] = []
        self._text, self._start = report.Text(), time.monotonic()

    def _show(self, lines: Iterable[str]) -> None:
        show(self.workspace.library.shown(line) for line in lines if not self.is_silent)

    def _plan(
        self, functions: Sequence[Function], backend: Backend, flags: str, full: bool
    ) -> Plan:
        options, library = self.options, self.workspace.library
        words = flag_words(flags)
        known = sweeps.read(self.workspace.project.out)
        effort = Effort(
            full,
            full and backend.is_gpu,
            is_relaxing(words),
            options["seed"],
            known,
            options["digests"],
            search=options["search"],
            given=read_given(options["inputs"], functions) if options["inputs"] else {},
        )
        budget = options["budget"] and options["budget"] - (time.monotonic() - self._start)
        return Plan(library, functions, backend, self.installed.host(), effort, words, budget)

    def _take(self, results: Iterable[Result], backend: Backend | None = None) -> None:
        first, target = len(self.results), str(backend.target) if backend else ""
        for result in results:
            self.results.append(result)
            self._show(self._text.lines(result))
        self._show(report.totals(self.results[first:], target))
        self.parts.append(
            report.as_json(self.results[first:], backend.name if backend else "", target)
        )

    def _results(self, plan: Plan) -> Generator[Result, None, None]:
        if not self.options["record"] and not self.options["stale"]:
            yield from verify(plan, progress())
            return
        recorder = RunRecorder(self.workspace.store, plan)  # broken evidence ends the run here
        due = recorder.lacking() if self.options["stale"] else plan.functions
        try:
            for result in verify(replace(plan, functions=due), progress()):
                if self.options["record"]:
                    recorder.add(result)
                yield result
        finally:
            recorder.flush()
        current = set(plan.functions) - set(due)
        yield from (
            Result(f, SKIPPED, "its evidence is current") for f in plan.functions if f in current
        )

    def run(self, functions: Sequence[Function], backend: Backend, flags: str, full: bool) -> None:
        with closing(self._results(self._plan(functions, backend, flags, full))) as results:
            self._take(results, backend)

    def renew(self, functions: Sequence[Function]) -> None:
        """With --on, only the runs of that backend."""
        wanted = set(functions)
        gaps = (gap for gap in find_gaps(self.workspace.evidence) if gap.function in wanted)
        for (where, flags, full), due in reruns(gaps, self.installed).items():
            if isinstance(where, str) or self.options["on"] not in (None, where.name):
                reason = where if isinstance(where, str) else f"it needs --on {where.name}"
                self._take(Result(function, SKIPPED, reason) for function in due)
            else:
                self.run(due, where, flags, full)
