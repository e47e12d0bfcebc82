"""The options that say what is generated and where: `gpumath.yaml`, under the command line."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from gpumath.base import document
from gpumath.base.banners import read_notice
from gpumath.base.document import Value
from gpumath.base.errors import BadInputError, Location
from gpumath.model.identity import Identity
from gpumath.spec.load import PROJECT_FILES


@dataclass(frozen=True)
class Project:
    """The keys of the project file are these names."""

    specs: Sequence[Path] = ()
    out: Path = Path("out")
    only: Sequence[str] = ()
    prefix: str = "gm"
    single_header: bool = False
    overloads: bool = False
    python: bool | None = None
    target: str = ""
    library: str = Identity.name
    builtins: bool = True
    banner: Path | None = None
    templates: Path | None = None
    include_dirs: Sequence[Path] = ()

    @property
    def identity(self) -> Identity:
        """Headers of its own may also lie among the generated ones, or beside the specs."""
        folders = (*self.include_dirs, self.out / "include", *self.specs, Path("include"))
        return Identity(self.library, self.prefix, self.builtins, self.templates, folders)

    @property
    def has_python(self) -> bool:
        """Unless it says, the whole library has the modules, and a part to be vendored has none."""
        is_part = bool(self.only or self.target) or self.single_header or not self.builtins
        return not is_part if self.python is None else self.python

    @property
    def notice(self) -> str:
        """The text of `banner`."""
        return read_notice(self.banner) if self.banner else ""


KEYS = tuple(Project.__annotations__)


def _prefix(text: str, where: Location | None = None) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*_?", text, re.ASCII):
        raise BadInputError(
            f"the prefix '{text}' must be a C name that starts with a letter", where
        )
    return text.removesuffix("_")


def _library(value: Value) -> str:
    name = value.text("'library'")
    if not re.fullmatch(r"[A-Za-z][\w-]{0,63}", name, re.ASCII) or name.lower() == "config":
        raise value.error(f"'{name}' is no name for a library; write one such as acme")
    return name


def _there(value: Value, what: str, is_folder: bool = True) -> Path:
    path = Path(value.text(what))
    if not (path.is_dir() if is_folder else path.is_file()):
        raise value.error(f"{what} names '{path}', which is no {'folder' if is_folder else 'file'}")
    return path


_READERS: Mapping[str, Callable[[Value, str], object]] = {
    **dict.fromkeys(("single_header", "overloads", "python", "builtins"), Value.flag),
    "specs": lambda value, what: [Path(item.text(what)) for item in value.items(what)],
    "out": lambda value, what: Path(value.text(what)),
    "only": lambda value, what: [item.text(what) for item in value.items(what)],
    "prefix": lambda value, what: _prefix(value.text(what), value.where),
    "target": Value.text,
    "library": lambda value, _: _library(value),
    "banner": partial(_there, is_folder=False),
    "templates": _there,
    "include_dirs": lambda value, what: [_there(item, what) for item in value.items(what)],
}


def _read_file(path: Path) -> Project:
    fields = document.read_versioned(path, "the project file", [], KEYS)
    del fields["format"]
    found: dict[str, Any] = {key: _READERS[key](x, f"'{key}'") for key, x in fields.items()}
    return Project(**found)


def with_options(project: Project, options: Mapping[str, Any]) -> Project:
    """The project, with the options that were given on top."""
    project = replace(project, **{key: x for key, x in options.items() if x not in (None, ())})
    return replace(project, prefix=_prefix(project.prefix))


def project_files() -> list[Path]:
    """Those of the working folder."""
    return [path for path in map(Path, PROJECT_FILES) if path.exists()]


def read_project(**options: Any) -> Project:
    """The project file of the working folder, if there is one, under the options."""
    found = project_files()
    if len(found) > 1:
        raise BadInputError(f"both {found[0]} and {found[1]} are here; remove one")
    return with_options(_read_file(found[0]) if found else Project(), options)
