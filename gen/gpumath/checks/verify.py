"""Runs functions on a backend, and yields a result for each one that was asked for."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from gpumath.base.errors import MissingError
from gpumath.base.progress import Bar, Progress
from gpumath.checks import job, literal_calls, verifier
from gpumath.checks.backends.interface import Backend
from gpumath.checks.constants import Constants
from gpumath.checks.job import Effort, Group
from gpumath.checks.kernels import kernel_sources, literal_sources, model_sources
from gpumath.checks.literal_calls import Calls
from gpumath.checks.sources import building_with
from gpumath.checks.verifier import Built, Event
from gpumath.model.functions import Function
from gpumath.model.library import Library
from gpumath.model.toolchains import Toolchain

PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"
DOES_NOT_COMPILE = "its file does not compile:\n"


@dataclass(frozen=True)
class Plan:
    """What to run, where and how."""

    library: Library
    functions: Sequence[Function]
    backend: Backend
    host: Toolchain
    effort: Effort
    flags: Sequence[str] = ()
    budget: float | None = None  # seconds, after which nothing more is started
    unseen: str = ""  # code that the bodies call and no spec has, whose constants are aimed at too


@dataclass(frozen=True)
class Result:
    """`reason` explains a skip, or a failure without examples. `report` is the verifier's."""

    function: Function
    status: str
    reason: str = ""
    report: Event = field(default_factory=dict)
    device: Event = field(default_factory=dict)


def _judged(function: Function, report: Event, device: Event) -> Result:
    if not report["inputs"]:
        return Result(
            function, FAILED, "no input was judged; its domain holds none", report, device
        )
    if "search" in report and not report["search"]["inputs"]:
        return Result(
            function, FAILED, "its fast path gave an estimate for no input", report, device
        )
    return Result(function, FAILED if report["failures"] else PASSED, "", report, device)


class _Attempt:
    """One start of the verifier. It takes the functions that it answers for out of `pending`."""

    def __init__(
        self,
        plan: Plan,
        pending: dict[str, Function],
        literals: Mapping[str, Calls],
        bar: Bar,
        total: int,
    ) -> None:
        self.plan, self.pending, self.bar, self.total = plan, pending, bar, total
        self.literals = literals
        self.parts: dict[str, list[Event]] = {}  # the reports of each function's constants
        self.device: Event = {}
        self.running: list[str] = []

    def opened(self, event: Event) -> None:
        target = self.plan.backend.target
        wanted = target.platform.device_of(target.arch)
        if event["code_arch"] != wanted:
            what = f"the device ran code for {event['code_arch']}, not for {wanted}"
            raise MissingError(what, "remove the flags that choose an architecture")
        self.device = event

    def failed(self, event: Event) -> Iterator[Result]:
        if not self.device:
            what = f"the {self.plan.backend.name} backend cannot start: {event['cause']}"
            raise MissingError(what, "check that the driver is as new as the toolkit")
        named = event["function"].removeprefix(literal_calls.PREFIX)
        at_fault = [named] if named else self.running
        for symbol in [s for s in at_fault if s in self.pending] or list(self.pending)[:1]:
            yield Result(self.pending.pop(symbol), FAILED, event["cause"], device=self.device)

    def lines(self, groups: Iterable[Group]) -> Iterator[str]:
        """The job. A group's constants come first, so that a function's own result is its last."""
        plan, effort = self.plan, self.plan.effort
        constants = Constants(plan.library, plan.backend.target, plan.unseen)
        for group in groups:
            yield from literal_calls.job_lines(group, self.literals, effort)
            yield from job.group_lines(group, effort, constants)

    def started(self, name: str, groups: Iterable[Group]) -> None:
        function = self.pending[name.removeprefix(literal_calls.PREFIX)]
        self.running = next(
            [f.symbol for f in g.functions] for g in groups if function in g.functions
        )

    def reported(self, event: Event) -> Iterator[Result]:
        symbol = event["function"].removeprefix(literal_calls.PREFIX)
        if symbol != event["function"]:
            self.parts.setdefault(symbol, []).append(event)
            return
        if symbol in self.literals:
            event = literal_calls.merged(event, self.literals[symbol], self.parts.pop(symbol))
        if given := self.plan.effort.given.get(symbol):
            event = event | {"given": len(given)}
        yield _judged(self.pending.pop(symbol), event, self.device)

    def run(self, built: Built, deadline: float | None) -> Iterator[Result]:
        groups = job.groups(self.pending.values())
        with closing(verifier.events(built, self.lines(groups))) as events:
            for event in events:
                if event["event"] == "device":
                    self.opened(event)
                elif event["event"] == "error":
                    yield from self.failed(event)
                    return
                elif event["event"] == "result":
                    yield from self.reported(event)
                elif event["event"] == "start":
                    if deadline is not None and time.monotonic() >= deadline:
                        break
                    self.started(event["function"], groups)
                self.show(event.get("done", 0))
            else:
                if self.pending:
                    yield from self.failed({"function": "", "cause": "the verifier stopped"})
                return
        for symbol in list(self.pending):
            yield Result(self.pending.pop(symbol), SKIPPED, "the time budget ran out")

    def show(self, fraction: float) -> None:
        if self.running:
            finished = self.total - len(self.pending.keys() | self.running)
            self.bar.move(finished + fraction * len(self.running), self.running[0])


def verify(plan: Plan, progress: Progress) -> Iterator[Result]:
    """After a function takes the verifier down, it starts again with the rest."""
    deadline = None if plan.budget is None else time.monotonic() + plan.budget
    target = plan.backend.target
    pending = {}
    for function in plan.functions:
        if not function.choose(target):
            yield Result(function, SKIPPED, f"unsupported on {target}")
        elif reason := plan.backend.cannot_judge(function):
            yield Result(function, SKIPPED, reason)
        else:
            pending[function.symbol] = function
    if not pending:
        return

    groups = job.groups(pending.values())
    swept = [group for group in groups if job.sweeps(group, plan.effort)]
    searched = [group for group in groups if job.searched_rows(group, plan.effort)]
    sources = [*kernel_sources(plan.library, pending.values(), searched)]
    sources += model_sources(groups, swept)
    literals = literal_calls.choose(plan.library, pending.values(), plan.backend, plan.effort)
    sources += literal_sources(plan.library, literals.values(), plan.flags)
    with building_with(plan.library, {s.name: s.text for s in sources}) as builder:
        sweeps = bool(swept)
        built = verifier.build(
            builder, plan.host, plan.backend, sources, plan.flags, sweeps, progress
        )
    for symbol, log in built.broken.items():
        yield Result(pending.pop(symbol), FAILED, DOES_NOT_COMPILE + log)

    total = len(pending)
    with progress.bar("verifying", total) as bar:
        while pending:
            yield from _Attempt(plan, pending, literals, bar, total).run(built, deadline)
