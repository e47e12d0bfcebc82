"""Builds the C verifier and a library of kernels, and talks to the running verifier."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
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
from gpumath.toolchains import Toolchain, clang_of

Event = dict[str, Any]

_SCREEN = "screen.c"
_BACKENDS = {
    "host": ["backends/host.c"],
    "cuda": ["backends/gpu.cu"],
    "hip": ["backends/gpu.cu"],
    "hip-model": ["backends/amd_model.c", "backends/amd_instructions.c"],
}


@dataclass(frozen=True)
class Built:
    """`broken` has the compiler's message for each function that is not in the library."""

    program: Path
    library: Path
    broken: dict[str, str]


def environment_flags(variable: str) -> list[str]:
    """The words of CFLAGS or its like."""
    return shlex.split(os.environ.get(variable, ""))


def needed(outcome: Outcome) -> Path:
    """The result of a step that builds our own C."""
    if outcome.path:
        return outcome.path
    if any(word in outcome.log for word in ("mpfr", "gmp", "mpc")):
        first = next((line for line in outcome.log.splitlines() if "error" in line), outcome.log)
        raise MissingError(
            f"the verifier needs MPFR 4.2 or later and MPC ({first.strip()})",
            "run apt-get install libmpfr-dev libmpc-dev, or name them in CFLAGS and LDFLAGS",
        )
    raise GpumathError(f"gpumath: the verifier does not build:\n{outcome.log}")


def _support_steps(backend: Backend, host: Toolchain, cc: list[str], sweeps: bool) -> list[Step]:
    """The backend and the screen. On the model of an AMD GPU, both are host code."""
    command, label = _plain_command(backend, host)
    names = _BACKENDS[backend.name]
    if backend.name == "hip-model":
        target = backend.target
        command = [
            *cc,
            "-fPIC",
            "-c",
            f"-DGV_WARP_SIZE={target.warp_size}",
            f'-DGV_ARCH="{target.arch}"',
        ]
        command += ["-DGV_HALF_WAVE_PERMUTES"] * (target.wave64 and target.arch < "gfx12")
    unfused = "-fmad=false" if backend.name == "cuda" else "-ffp-contract=off"
    return [
        Step([*command, unfused], [f"verify/{n}"], label) for n in [*names, *[_SCREEN] * sweeps]
    ]


def _plain_command(backend: Backend, host: Toolchain) -> tuple[list[str], str]:
    """For what is not under test."""
    if backend.name == "hip-model":
        return host.command(host.targets()[0]), host.label
    return backend.command, backend.toolchain.label


def _source_step(source: Source, backend: Backend, host: Toolchain, flags: Sequence[str]) -> Step:
    toolchain = backend.toolchain
    if not source.name.startswith("kernels/"):
        command, label = _plain_command(backend, host)
        return Step(command, [source.name], label)
    if backend.name != "hip-model":
        return Step([*backend.command, *flags], [source.name], toolchain.label)
    to_ir = [*toolchain.device_command(backend.target), "-DGV_HIP_MODEL", "-emit-llvm", "-S"]
    to_ir += ["-fno-slp-vectorize", "-fno-vectorize", *flags]
    rewrite = [sys.executable, "-I", str(Path(__file__).with_name("hip_model.py"))]
    on_host = [clang_of(toolchain), "-x", "ir", "-O1", "-march=native", "-fPIC", "-c", "-w"]
    revision = Path(rewrite[-1]).read_text(encoding="utf-8")
    return Step(to_ir, [source.name], toolchain.label + revision, then=(rewrite, on_host))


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
        *environment_flags("CFLAGS"),
    ]
    names = [f"verify/{p.name}" for p in sorted(paths.VERIFIER.glob("*.c")) if p.name != _SCREEN]
    libraries = [*environment_flags("LDFLAGS"), "-lmpc", "-lmpfr", "-lgmp", "-lm", "-ldl"]
    support = _support_steps(backend, host, cc, sweeps)
    steps = [Step([*cc, "-flto"] if host.compiler == "gcc" else cc, names, host.label, libraries)]
    steps += [*support, *(_source_step(source, backend, host, flags) for source in sources)]
    with progress.bar("compiling", len(steps)) as bar:
        program, *outcomes = builder.many(steps, bar.advance)

    path = needed(program)
    objects = [needed(outcome) for outcome in outcomes[: len(support)]]
    broken: dict[str, str] = {}
    for source, outcome in zip(sources, outcomes[len(support) :], strict=True):
        if outcome.path:
            objects.append(outcome.path)
        else:
            broken |= {function.symbol: outcome.log for function in source.functions}
    linker = host if backend.name == "hip-model" else backend.toolchain
    link = [*linker.program, "-shared", "-Xlinker", "--no-undefined"]
    link += [f"--offload-arch={backend.target.arch}"] * (backend.name == "hip")
    if backend.name == "cuda":
        relocatable = any(
            re.fullmatch("-rdc=true|--relocatable-device-code=true", f) for f in flags
        )
        device_link = [f"-arch={backend.target.arch}", "-Xcompiler", "-fPIC"]
        link += device_link if relocatable else ["--no-device-link"]
    linked = {"hip-model": libraries, "hip": ["-lamdhip64"]}.get(backend.name, ["-lm"])
    library = builder.one(Step(link, list(map(builder.as_object, objects)), linker.label, linked))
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
