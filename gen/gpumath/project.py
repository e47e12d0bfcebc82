"""The options that say what is generated and where: `gpumath.yaml`, under the command line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gpumath import document
from gpumath.errors import BadInputError, Location
from gpumath.load import PROJECT_FILE


@dataclass(frozen=True)
class Project:
    """The keys of the project file are these names."""

    specs: Sequence[Path] = ()
    out: Path = Path("out")
    only: Sequence[str] = ()
    prefix: str = "gm"
    single_header: bool = False
    overloads: bool = False
    target: str = ""


KEYS = tuple(Project.__annotations__)


def _prefix(text: str, where: Location | None = None) -> str:
    if not re.fullmatch(r"[a-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*_?", text, re.ASCII):
        raise BadInputError(
            f"the prefix '{text}' must be a C name that starts in lower case", where
        )
    return text.removesuffix("_")


def _read_file(path: Path) -> Project:
    fields = document.read_versioned(path, "the project file", [], KEYS)
    found: dict[str, Any] = {}
    for key, value in fields.items():
        what = f"'{key}'"
        if key == "specs":
            found[key] = [Path(item.text(what)) for item in value.items(what)]
        elif key == "only":
            found[key] = [item.text(what) for item in value.items(what)]
        elif key in {"single_header", "overloads"}:
            found[key] = value.flag(what)
        elif key == "prefix":
            found[key] = _prefix(value.text(what), value.where)
        elif key != "format":
            found[key] = Path(value.text(what)) if key == "out" else value.text(what)
    return Project(**found)


def read_project(**options: Any) -> Project:
    """The project file of the working folder, if any, with the options that were given on top."""
    project = _read_file(Path(PROJECT_FILE)) if Path(PROJECT_FILE).exists() else Project()
    project = replace(project, **{key: x for key, x in options.items() if x not in (None, ())})
    return replace(project, prefix=_prefix(project.prefix))
