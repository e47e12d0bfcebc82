"""Builds the C verifier and a library of kernels, and talks to the running verifier."""

import json
import os
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gpumath import paths
from gpumath.backends import Backend
from gpumath.build import Builder, Outcome, Step, cores
from gpumath.errors import GpumathError, MissingError
from gpumath.kernels import Source
from gpumath.progress import Progress
from gpumath.toolchains import Toolchain

Event = dict[str, Any]

_SCREEN = "screen.c"


@dataclass(frozen=True)
class Built:
    """`broken` has the compiler's message for each function that is not in the library."""

    program: Path
    library: Path
    broken: dict[str, str]


def _flags(variable: str) -> list[str]:
    return shlex.split(os.environ.get(variable, ""))


def _needed(outcome: Outcome) -> Path:
    if outcome.path:
        return outcome.path
    if any(word in outcome.log for word in ("mpfr", "gmp", "mpc")):
        first = next((line for line in outcome.log.splitlines() if "error" in line), outcome.log)
        raise MissingError(
            f"the verifier needs MPFR 4.2 or later and MPC ({first.strip()})",
            "install them (Debian: apt-get install libmpfr-dev libmpc-dev), or set CFLAGS and LDFLAGS",
        )
    raise GpumathError(f"gpumath: the verifier does not build:\n{outcome.log}")


def build(
    builder: Builder,
    host: Toolchain,
    backend: Backend,
    sources: Sequence[Source],
    flags: Sequence[str],
    sweeps: bool,
    progress: Progress,
) -> Built:
    """`flags` reach the functions under test, but neither the models nor the screen."""
    cc = [
        *host.program,
        "-std=c11",
        "-D_POSIX_C_SOURCE=200809L",
        "-O2",
        "-pthread",
        *_flags("CFLAGS"),
    ]
    names = [f"verify/{p.name}" for p in sorted(paths.VERIFIER.glob("*.c")) if p.name != _SCREEN]
    libraries = [*_flags("LDFLAGS"), "-lmpc", "-lmpfr", "-lgmp", "-lm", "-ldl"]
    label = backend.toolchain.label
    unfused = "-fmad=false" if backend.name == "cuda" else "-ffp-contract=off"
    support = [backend.source, *([_SCREEN] if sweeps else [])]
    steps = [Step([*cc, "-flto"] if host.compiler == "gcc" else cc, names, host.label, libraries)]
    steps += [Step([*backend.command, unfused], [f"verify/{name}"], label) for name in support]
    for source in sources:
        own = flags if source.name.startswith("kernels/") else []
        steps.append(Step([*backend.command, *own], [source.name], label))
    with progress.bar("compiling", len(steps)) as bar:
        program, *outcomes = builder.many(steps, bar.advance)

    path = _needed(program)
    objects = [_needed(outcome) for outcome in outcomes[: len(support)]]
    broken: dict[str, str] = {}
    for source, outcome in zip(sources, outcomes[len(support) :], strict=True):
        if outcome.path:
            objects.append(outcome.path)
        else:
            broken |= {function.symbol: outcome.log for function in source.functions}
    link = [*backend.toolchain.program, "-shared", "-Xlinker", "--no-undefined"]
    library = builder.one(Step(link, list(map(builder.as_object, objects)), label, ["-lm"]))
    if not library.path:
        raise GpumathError(f"gpumath: the kernels do not link:\n{library.log}")
    return Built(path, library.path, broken)


def events(built: Built, job: Iterable[str]) -> Generator[Event, None, None]:
    """What the verifier reports on a job. A crash becomes an error event."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as lines:
        lines.writelines(f"{line}\n" for line in job)
        lines.seek(0)
        command = [str(built.program), str(built.library), str(cores())]
        with subprocess.Popen(
            command, stdin=lines, stdout=subprocess.PIPE, errors="replace"
        ) as process:
            try:
                for line in process.stdout or ():
                    _, mark, rest = line.partition('{"event"')  # a body may print, too
                    if mark and line.endswith("}\n"):
                        yield json.loads(mark + rest)
                if (status := process.wait()) < 0:
                    cause = f"it crashed: {signal.strsignal(-status)}"
                    yield {"event": "error", "function": "", "cause": cause}
            finally:
                process.kill()
