"""Builds the C verifier and a library of kernels, and talks to the running verifier."""

import json
import os
import signal
import subprocess
import tempfile
from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gpumath.base.errors import GpumathError
from gpumath.base.progress import Progress
from gpumath.checks.backends.interface import Backend
from gpumath.checks.kernels import Source
from gpumath.model.toolchains import Toolchain
from gpumath.toolchain.build import Builder, Step
from gpumath.toolchain.native import needed, tool_command, tool_libraries, verifier_sources
from gpumath.toolchain.process import cores

Event = dict[str, Any]


@dataclass(frozen=True)
class Built:
    """`broken` has the compiler's message for each function that is not in the library."""

    program: Path
    library: Path
    broken: dict[str, str]
    environment: Mapping[str, str]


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
    command = tool_command(host) + ["-flto"] * (host.compiler == "gcc")
    names = verifier_sources("reference", "inputs", "judge", "run")
    own = [f"verify/backends/{name}" for name in backend.sources]
    own += verifier_sources(*backend.folders, *["screen"] * sweeps)
    support = [backend.support_step(name, host) for name in own]
    steps = [Step(command, names, host.label, tool_libraries()), *support]
    steps += [
        backend.kernel_step(source.name, flags)
        if source.is_under_test
        else backend.plain_step(source.name, host)
        for source in sources
    ]
    with progress.bar("compiling", len(steps)) as bar:
        program, *outcomes = builder.many(steps, bar.advance)

    path = needed(program)
    objects = [builder.as_object(needed(outcome)) for outcome in outcomes[: len(support)]]
    tested: dict[str, str] = {}
    broken: dict[str, str] = {}
    for source, outcome in zip(sources, outcomes[len(support) :], strict=True):
        if not outcome.path:
            broken |= {function.symbol: outcome.log for function in source.functions}
        elif source.is_under_test:
            tested[source.name] = builder.as_object(outcome.path)
        else:
            objects.append(builder.as_object(outcome.path))
    kernels = backend.loadable(builder, host, tested)
    library = builder.one(backend.link_step([*objects, *kernels.objects], host, flags))
    if not library.path:
        raise GpumathError(f"gpumath: the kernels do not link:\n{library.log}")
    return Built(path, library.path, broken, kernels.environment)


def events(built: Built, job: Iterable[str]) -> Generator[Event, None, None]:
    """What the verifier reports on a job. A crash becomes an error event."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as lines:
        lines.writelines(f"{line}\n" for line in job)
        lines.seek(0)
        command = [str(built.program), str(built.library), str(cores())]
        environment = {**os.environ, **built.environment}
        with subprocess.Popen(
            command, stdin=lines, stdout=subprocess.PIPE, env=environment, errors="replace"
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
