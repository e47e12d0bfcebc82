"""The options and the output that commands share."""

import json
import shlex
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from gpumath.base.errors import FINDING
from gpumath.base.files import write_files
from gpumath.commands.text import show
from gpumath.model.functions import Function
from gpumath.model.library import select
from gpumath.workspace import notices
from gpumath.workspace.generate import Workspace, open_workspace
from gpumath.workspace.project import read_project

Command = Callable[..., None]

PATH = click.Path(path_type=Path)


class ManyOnly(click.Command):
    """Lets `--only` take all the names that follow it."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words: list[str] = []
        for word in args:
            continues = words[-2:-1] == ["--only"] and not word.startswith("-")
            words += ["--only", word] if continues else [word]
        return super().parse_args(ctx, words)


def stacked(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several decorators as one."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


specs_option = click.option(
    "--specs", type=PATH, multiple=True, metavar="DIR", help="Add the specs in DIR."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
common = stacked(
    specs_option,
    click.option("--out", type=PATH, metavar="DIR", help="The output folder.  [default: out]"),
    json_option,
    click.option(
        "--depfile", type=PATH, metavar="FILE", help="On success, list the inputs for Ninja."
    ),
)
only_option = click.option(
    "--only", multiple=True, metavar="NAME...", help="These functions and what they use."
)
shape = stacked(
    only_option,
    click.option("--prefix", metavar="P", help="Start every name with P in place of gm."),
    click.option(
        "--single-header/--many-headers", default=None, help="Put everything in gpumath.h."
    ),
    click.option(
        "--overloads/--no-overloads", default=None, help="Add the C++ names to a single header."
    ),
    click.option("--python/--no-python", default=None, help="Add modules for arrays and Triton."),
    click.option("--target", metavar="T", help="Resolve the guards for, say, cuda-12.0:sm_80."),
)
record_option = click.option(
    "--record", is_flag=True, help="Keep the results as evidence, and update the docs."
)


renew_option = click.option(
    "--renew", is_flag=True, help="Repeat what 'check --evidence' finds lacking, where it was done."
)
report_option = click.option(
    "--report", type=PATH, metavar="FILE", help="Also write the report to FILE, as JSON."
)


def flag_words(flags: str) -> list[str]:
    """Those of `--flags`."""
    try:
        return shlex.split(flags)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--flags") from None


def open_project(
    options: Mapping[str, Any], only: Sequence[str] = (), timed: bool = False
) -> Workspace:
    """Loads the specs, and passes their notices on. See `open_workspace`."""
    workspace = open_workspace(read_project(**options), only, timed)
    library = workspace.library
    left_out = () if only or not library.is_part else notices.left_out(workspace.specs, library)
    for notice in (
        *workspace.specs.notices,
        *left_out,
        *notices.unused_templates(library.identity),
    ):
        click.echo(notice, err=True)
    return workspace


def open_for(
    names: Sequence[str], options: Mapping[str, Any], timed: bool = False
) -> tuple[Workspace, list[Function]]:
    """The functions that the names pick among the project's, with just the specs that they need."""
    options = {key: options[key] for key in ("specs", "out")}
    workspace = open_project(options, () if read_project(**options).only else names, timed)
    return workspace, select(workspace.library.public(), names, workspace.project.prefix)


def give_report(
    lines: Iterable[str],
    data: object,
    shown: Callable[[str], str],
    as_json: bool,
    file: Path | None = None,
) -> None:
    """Prints the one or the other. `shown` puts the project's names into a text."""
    text = shown(json.dumps(data, indent=2)) if as_json or file else ""
    if file:
        write_files(file.parent, {file.name: text + "\n"})
    show([text] if as_json else map(shown, lines))


def finish(workspace: Workspace, ok: bool, depfile: Path | None, outputs: bool = True) -> None:
    """A depfile `X.d` says that `X` depends on the inputs, and with `outputs` on those too."""
    if ok and depfile:
        names = [depfile.with_suffix(""), *workspace.dependencies()]
        names += workspace.outputs() * outputs
        names[1:] = [name.absolute() for name in names[1:]]  # a build may run in another folder
        escapes = str.maketrans({" ": r"\ ", "#": r"\#", "$": "$$"})
        goal, *inputs = (str(name).translate(escapes) for name in names)
        depfile.write_text(f"{goal}: {' '.join(inputs)}\n", encoding="utf-8")
    sys.exit(0 if ok else FINDING)
