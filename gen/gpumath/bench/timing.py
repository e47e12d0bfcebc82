"""Builds the benchmark for the GPU that is there, runs it, and turns its rounds into ratios."""

import json
import statistics
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gpumath.base.errors import GpumathError
from gpumath.base.progress import Progress
from gpumath.bench import contenders
from gpumath.bench.contenders import EMPTY, OURS, Case
from gpumath.checks.backends.interface import Backend
from gpumath.checks.sources import building_with
from gpumath.evidence.timings import SLOWDOWNS
from gpumath.model.functions import Function, call_of
from gpumath.model.library import Library
from gpumath.toolchain.build import Step

UNITS = {"throughput": "ps", "wide": "ps", "latency": "cycles", "streaming": "ps"}
_REAL_UNITS = {"real": "ps", "real_streaming": "ps"}
Timing = dict[str, Any]  # one function's, as `bench --json` shows it


def build(library: Library, listed: Sequence[Case], backend: Backend, progress: Progress) -> Path:
    """The program, in the cache."""
    toolchain, target = backend.toolchain, backend.target
    files = {
        name: text
        for name, text, _ in contenders.sources(library, listed, target, toolchain, False)
    }
    command = [*backend.command, "-std=c++17"]
    steps = [Step(command, [name], toolchain.label) for name in ("bench/main.cu", *files)]
    with (
        building_with(library, {**contenders.harness(), **files}) as builder,
        progress.bar("compiling", len(steps)) as bar,
    ):
        outcomes = builder.many(steps, bar.advance)
        objects = [builder.as_object(outcome.path) for outcome in outcomes if outcome.path]
        if len(objects) == len(steps):
            link = [*toolchain.program, *target.platform.link_flags(target, ())]
            linking = Step(link, objects, toolchain.label, target.platform.libraries)
            outcomes = [builder.one(linking)]
    if log := next((outcome.log for outcome in outcomes if not outcome.path), ""):
        raise GpumathError(f"gpumath: the benchmark does not build for {target}:\n{log}")
    return Path(str(outcomes[0].path))


def of_functions(
    library: Library, functions: Sequence[Function], backend: Backend, progress: Progress
) -> dict[str, Timing]:
    """Each beside the baselines that it states, on any GPU."""
    listed = [
        Case(own, ((OURS, call_of(own.symbol, own.signature)), *own.baselines), [own])
        for own in functions
    ]
    return run(build(library, listed, backend, progress), listed, progress)[1] if listed else {}


def summary(rounds: Mapping[str, Sequence[float]], unit: str) -> dict[str, Any]:
    """A ratio is the median of the rounds'. Its spread is half their range, less both extremes."""
    ratios = {}
    for label in (label for label in rounds if label not in {EMPTY, OURS}):
        each = sorted(
            ours / theirs for ours, theirs in zip(rounds[OURS], rounds[label], strict=True)
        )
        middle, spread = statistics.median(each), (each[-2] - each[1]) / 2
        ratios[label] = {"ratio": round(middle, 3), "spread": round(spread, 3)}
    times = {label: float(f"{statistics.median(own):.4g}") for label, own in rounds.items()}
    return {"unit": unit, "times": times, "ratios": ratios}


def run(program: Path, listed: Sequence[Case], progress: Progress) -> tuple[str, dict[str, Timing]]:
    """The device's name, and each function's timing."""
    alike = {case.function.symbol: case.alike for case in listed}
    found: dict[str, Timing] = {}
    pipe = subprocess.PIPE
    with (
        subprocess.Popen([program], stdout=pipe, stderr=pipe, text=True) as process,
        progress.bar("timing", len(listed)) as bar,
    ):
        lines = iter(process.stdout or ())
        device = next(lines, "").strip()
        for line in (line for line in lines if line.endswith("}\n")):
            row = json.loads(line)
            row |= {way: summary(row[way], unit) for way, unit in (UNITS | _REAL_UNITS).items()}
            row["slowdowns"] = {
                name: round(row[way]["times"][OURS] / row[friendly]["times"][OURS], 3)
                for name, (way, friendly) in SLOWDOWNS.items()
            }
            found |= {function.symbol: row for function in alike.pop("gm_" + row.pop("function"))}
            bar.advance()
        cause = "".join(process.stderr or ()).strip()
    if alike:
        raise GpumathError(f"gpumath: the benchmark stopped at {next(iter(alike))}: {cause}")
    return device, found
