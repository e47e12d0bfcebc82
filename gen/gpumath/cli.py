"""The command line."""

import gc
import json
import shlex
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from gpumath import __version__, backends, drift, evidence, report
from gpumath.compile import choose_targets, compile_all
from gpumath.errors import FINDING, GpumathError
from gpumath.generate import Workspace, open_workspace
from gpumath.job import Effort
from gpumath.progress import Progress
from gpumath.project import read_project
from gpumath.record import RunRecorder, record_compiles
from gpumath.render import with_prefix
from gpumath.resolve import select
from gpumath.installed import Installed
from gpumath.toolchains import FAST_MATH
from gpumath.verify import FAILED, SKIPPED, Plan, Result, verify

Command = Callable[..., None]

_PATH = click.Path(path_type=Path)
_INTERRUPTED = 130


class _Commands(click.Group):
    """Turns our errors into a message and an exit code."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except GpumathError as error:
            click.echo(error, err=True)
            sys.exit(error.exit_code)
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)


class _ManyOnly(click.Command):
    """Lets `--only` take all the names that follow it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words: list[str] = []
        for word in args:
            continues = words[-2:-1] == ["--only"] and not word.startswith("-")
            words += ["--only", word] if continues else [word]
        return super().parse_args(ctx, words)


def _options(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


_common = _options(
    click.option("--specs", type=_PATH, multiple=True, metavar="DIR", help="Add the specs in DIR."),
    click.option("--out", type=_PATH, metavar="DIR", help="The output folder.  [default: out]"),
    click.option("--json", "as_json", is_flag=True, help="Report as JSON."),
    click.option(
        "--depfile", type=_PATH, metavar="FILE", help="On success, list the inputs for Ninja."
    ),
)
_shape = _options(
    click.option(
        "--only", multiple=True, metavar="NAME...", help="These functions and what they use."
    ),
    click.option("--prefix", metavar="P", help="Start every name with P in place of gm."),
    click.option(
        "--single-header/--many-headers", default=None, help="Put everything in gpumath.h."
    ),
    click.option("--target", metavar="T", help="Resolve the guards for, say, cuda-12.0:sm_80."),
)
_record = click.option(
    "--record", is_flag=True, help="Keep the results as evidence, and update the docs."
)


def _open(options: dict[str, Any]) -> Workspace:
    workspace = open_workspace(read_project(**options))
    for notice in workspace.specs.notices:
        click.echo(notice, err=True)
    return workspace


def _print(lines: Iterable[str]) -> None:
    colours = {"ok": "green", "FAIL": "red", "skip": "yellow"}
    for line in lines:
        word = line.partition(" ")[0]
        click.echo(
            click.style(word, fg=colours[word]) + line[len(word) :] if word in colours else line
        )


def _finish(workspace: Workspace, ok: bool, depfile: Path | None) -> None:
    """A depfile `X.d` says that `X` depends on the inputs."""
    if ok and depfile:
        names = [depfile.with_suffix(""), *workspace.dependencies()]
        escapes = str.maketrans({" ": r"\ ", "#": r"\#", "$": "$$"})
        goal, *inputs = (str(name).translate(escapes) for name in names)
        depfile.write_text(f"{goal}: {' '.join(inputs)}\n", encoding="utf-8")
    sys.exit(0 if ok else FINDING)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="gpumath")
def main() -> None:
    """Generates, compiles and verifies device math headers for CUDA and HIP.

    Exit codes: 0 all holds, 1 a finding, 2 bad input, 3 a missing tool or device.
    """
    gc.set_threshold(200_000)  # the model of the specs is large, and none of it is garbage


@main.command(cls=_ManyOnly)
@_common
@_shape
def generate(as_json: bool, depfile: Path | None, **options: object) -> None:
    """Write the headers and the API docs."""
    workspace = _open(options)
    changes = workspace.generate()
    functions = len(workspace.library.public())
    if as_json:
        click.echo(json.dumps({"ok": True, "functions": functions, **vars(changes)}, indent=2))
    else:
        counts = f"{len(changes.written)} files written, {len(changes.removed)} removed"
        click.echo(f"{functions} functions in {workspace.project.out}: {counts}")
    _finish(workspace, True, depfile)


def _mending_command(options: dict[str, Any]) -> str:
    words = ["gpumath", "generate"]
    for key, value in options.items():
        if isinstance(value, bool):
            words.append("--single-header" if value else "--many-headers")
        elif value:
            values = value if isinstance(value, tuple) else [value]
            words += [word for item in values for word in (f"--{key}", str(item))]
    return shlex.join(words)


@main.command(cls=_ManyOnly)
@_common
@_shape
@click.option(
    "--evidence", "with_evidence", is_flag=True, help="Also fail on code that has not run."
)
def check(as_json: bool, depfile: Path | None, with_evidence: bool, **options: object) -> None:
    """Find drift between the specs and the output folder."""
    workspace = _open(options)
    project = workspace.project
    findings = drift.find_drift(project.out, workspace.files(), project.prefix)
    stale = drift.stale_evidence(workspace.library, project.out) if with_evidence else []
    stale = [with_prefix(line, project.prefix) for line in stale]
    if as_json:
        click.echo(json.dumps(report.drift_json(findings, stale), indent=2))
    else:
        _print([*report.drift_lines(project.out, findings), *stale])
        if findings:
            click.echo(
                f"Drift in {len(findings)} file(s). To mend it, run: {_mending_command(options)}"
            )
        if any(finding.state == "is left over" for finding in findings):
            click.echo("A left-over file that gpumath did not write is yours to move.")
        if stale:
            click.echo("To renew the evidence, run 'verify --stale' and 'compile' with --record.")
        if not findings and not stale:
            click.echo(f"{project.out} is up to date")
    _finish(workspace, not findings and not stale, depfile)


@main.command("compile")
@_common
@click.option(
    "--target", "targets", multiple=True, metavar="T", help="Only T, or all that start so."
)
@_record
def compile_command(
    as_json: bool, depfile: Path | None, targets: tuple[str, ...], record: bool, **options: object
) -> None:
    """Compile every function in a kernel, for each installed SDK and architecture."""
    workspace = _open(options)
    project, library = workspace.project, workspace.library
    installed = Installed(library.catalog)
    names = targets or [name for name in [project.target] if name]
    results = compile_all(library, choose_targets(installed, names), Progress())
    absent = [] if names else [p for p in ("cuda", "hip", "host") if not installed.find(p)]
    if record:
        record_compiles(project.out, library, results)
        workspace.generate()
    if as_json:
        click.echo(json.dumps({**report.compile_json(results), "skipped": absent}, indent=2))
    else:
        _print(report.compile_lines(results, absent))
    _finish(workspace, not any(result.log for result in results), depfile)


@main.command("verify")
@click.argument("names", nargs=-1)
@_common
@_options(
    click.option(
        "--on", type=click.Choice(backends.NAMES), help="Where to run.  [default: the best]"
    ),
    click.option(
        "--target", "target_name", metavar="T", help="Build for T.  [default: the device]"
    ),
    click.option(
        "--full", is_flag=True, help="Many more inputs, and on a GPU all of a 32-bit one."
    ),
    click.option("--stale", is_flag=True, help="Only functions that lack such evidence."),
    click.option(
        "--budget", type=click.FloatRange(0), metavar="SECONDS", help="Then start no more."
    ),
    click.option(
        "--seed", type=click.IntRange(0, 2**64 - 1), default=1, metavar="N", help="For the inputs."
    ),
    click.option(
        "--flags", default="", metavar="FLAGS", help="More flags for compiling the functions."
    ),
    click.option(
        "--fast-math", is_flag=True, help="Build with fast math, and judge by its promise."
    ),
)
@_record
def verify_command(
    names: tuple[str, ...], as_json: bool, depfile: Path | None, **options: Any
) -> None:
    """Run functions and judge them against MPFR. NAMES may be globs or families."""
    workspace = _open({key: options[key] for key in ("specs", "out")})
    project = workspace.project
    plan = _plan(workspace, names, options)
    recorder = RunRecorder(project.out, plan)
    if options["record"]:
        evidence.read(project.out)  # a broken file should end the run before the work, not after
    skipped = []
    if options["stale"]:
        lacking = recorder.lacking()
        skipped = [
            Result(f, SKIPPED, "its evidence is current")
            for f in plan.functions
            if f not in lacking
        ]
        plan = replace(plan, functions=lacking)

    text = report.VerifyText()
    results = []
    try:
        for result in verify(plan, Progress()):
            results.append(result)
            if options["record"]:
                recorder.add(result)
            if not as_json:
                _print(with_prefix(line, project.prefix) for line in text.lines(result))
    finally:
        if options["record"] and results:
            workspace.generate()
    results += skipped
    where = (plan.backend.name, str(plan.backend.target))
    if as_json:
        click.echo(
            with_prefix(json.dumps(report.verify_json(results, *where), indent=2), project.prefix)
        )
    else:
        _print(report.verify_totals(results, where[1], len(skipped)))
    _finish(workspace, all(result.status != FAILED for result in results), depfile)


def _plan(workspace: Workspace, names: tuple[str, ...], options: dict[str, Any]) -> Plan:
    project, library = workspace.project, workspace.library
    functions = select(library.public(), names, project.prefix)
    installed = Installed(library.catalog)
    backend = backends.choose_backend(installed, options["on"], options["target_name"] or "")
    try:
        flags = shlex.split(options["flags"])
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--flags") from None
    flags += [FAST_MATH[backend.target.platform]] * options["fast_math"]
    effort = Effort(
        options["full"], options["full"] and backend.is_gpu, options["fast_math"], options["seed"]
    )
    return Plan(
        library, functions, backend, installed.require("host")[0], effort, flags, options["budget"]
    )
