"""Times functions of f32 and f64 on this machine's processor, beside the C library's."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from gpumath.base.errors import GpumathError
from gpumath.base.progress import Progress
from gpumath.base.templates import render
from gpumath.bench import contenders, timing
from gpumath.checks.sources import CPP, building_with, suffix
from gpumath.model.functions import Function
from gpumath.model.library import Library
from gpumath.model.targets import Target
from gpumath.model.toolchains import Toolchain
from gpumath.toolchain.build import Step
from gpumath.toolchain.process import run

# The C library picks its code for the processor at run time, so ours is built for it too.
FLAGS = ("-O2", "-march=native")
_LIBRARIES = ("-Wl,--no-as-needed", "-lm", "-ldl")  # its functions are looked up by name
_MOST_ARGUMENTS = 3


def can_time(function: Function, target: Target) -> bool:
    """Whether it takes a few f32 or f64, and gives one of the same."""
    signature = function.signature
    ports = (*signature.inputs, *signature.outputs)
    plain = all(port.type == function.type and port.passing == "value" for port in ports)
    few = bool(signature.result) and 0 < len(signature.inputs) <= _MOST_ARGUMENTS
    return plain and few and function.type.name in {"f32", "f64"} and bool(function.choose(target))


def _sources(library: Library, functions: Sequence[Function]) -> Iterator[tuple[str, str]]:
    for access, own in groupby(functions, library.access):
        part = list(own)
        text = render("kernels/host_bench.c.j2", access=access, functions=part)
        yield f"host/{part[0].symbol}{suffix(access)}", text


def time_functions(
    library: Library, functions: Sequence[Function], toolchain: Toolchain, progress: Progress
) -> Iterator[timing.Timing]:
    """A row for each, as `bench --json` shows it."""
    files = dict(_sources(library, functions))
    command = [*toolchain.program, *FLAGS]
    steps = [
        Step(command, [name], toolchain.label, [*_LIBRARIES, *["-lstdc++"] * name.endswith(CPP)])
        for name in files
    ]
    with (
        building_with(library, {**contenders.harness(), **files}) as builder,
        progress.bar("compiling", len(steps)) as bar,
    ):
        programs = builder.many(steps, bar.advance)
    for program in programs:
        if not program.path:
            raise GpumathError(f"gpumath: the benchmark does not build here:\n{program.log}")
        done = run([str(program.path)])
        if done.returncode:
            raise GpumathError(f"gpumath: the benchmark ended with {done.returncode}")
        for row in map(json.loads, done.stdout.splitlines()):
            times = timing.summary(row["throughput"], "ns")
            yield row | {"function": "gm_" + row["function"], "throughput": times}
