"""What runs and compiles have shown, kept as one JSON file a family."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, asdict, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from gpumath import document, fingerprint, paths
from gpumath.errors import BadInputError, Location
from gpumath.fingerprint import Fingerprints
from gpumath.model import Function
from gpumath.targets import Target, parse_target

FORMAT = 1
FOLDER = "evidence"

HARDWARE = "ran on hardware"
OLDER_PTX = "ran as older PTX on a newer GPU"
CPU_MODEL = "ran on the CPU model"
COMPILED = "compiled only"
NOT_COMPILED = "not compiled"
UNSUPPORTED = "unsupported"
STANDINGS = (HARDWARE, OLDER_PTX, CPU_MODEL, COMPILED, NOT_COMPILED, UNSUPPORTED)  # best first


@dataclass(frozen=True)
class Row:
    """What holds for one target, of the code with the hash `code`."""

    target: str
    toolchain: str
    code: str

    @cached_property
    def on(self) -> Target:
        """The target."""
        target = parse_target(self.target)
        if target is None:
            raise ValueError(f"'{self.target}' is no target")
        return target


@dataclass(frozen=True)
class Compile(Row):
    """Every function of a family compiled in a kernel."""


@dataclass(frozen=True)
class Run(Row):
    """A function passed. Only passes are kept."""

    function: str
    claim: str
    device: str
    how: str
    inputs: int
    full: bool = False
    exhaustive: bool = False
    flags: str = ""
    worst_ulp: float = 0.0
    worst_input: tuple[str, ...] = ()
    bands: str = ""  # the worst error in each band of gen/verify/tally.h, in percent of worst_ulp

    @property
    def slot(self) -> tuple[str, str, str, str]:
        """A later run with the same slot takes this one's place."""
        return (self.function, self.target, self.device, self.flags)

    def is_current(self, function: Function, hashes: Fingerprints) -> bool:
        """Whether it still speaks for the function."""
        return (
            self.code == hashes.code(function, self.on)
            and self.claim == fingerprint.claim(function)
            and (self.worst_ulp <= function.max_ulp or not self.worst_ulp)
        )


@dataclass(frozen=True)
class Record:
    """The evidence of one family."""

    compiles: tuple[Compile, ...] = ()
    runs: tuple[Run, ...] = ()


Evidence = Mapping[str, Record]
_RowT = TypeVar("_RowT", Compile, Run)


_JSON_TYPES: dict[object, type | tuple[type, ...]] = {
    str: str,
    int: int,
    bool: bool,
    float: (int, float),
    tuple[str, ...]: list,
}


def _read_row(kind: type[_RowT], data: dict[str, Any]) -> _RowT:
    for field in fields(kind):
        if field.name in data and not isinstance(data[field.name], _JSON_TYPES[field.type]):
            raise TypeError(f"'{field.name}' has the wrong type")
    values: dict[str, Any] = {k: tuple(x) if isinstance(x, list) else x for k, x in data.items()}
    row = kind(**values)
    if row.on and isinstance(row, Run) and row.how not in STANDINGS[:3]:
        raise ValueError(f"'{row.how}' is no way to have run")
    return row


def read_record(path: Path) -> Record:
    """One family's file."""
    name = paths.shown(path)
    text = document.read_text(path)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        where = Location(name, error.lineno, error.colno)
        raise BadInputError(f"this evidence is not JSON: {error.msg}", where) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise BadInputError(f"this is not evidence of format {FORMAT}", Location(name))

    def rows(kind: type[_RowT], key: str) -> tuple[_RowT, ...]:
        found = []
        if not isinstance(data.get(key), list):
            raise BadInputError(f"this evidence lacks the list '{key}'", Location(name))
        for item in data[key]:
            try:
                found.append(_read_row(kind, dict(item)))
            except (TypeError, ValueError) as error:
                line = text.count("\n", 0, max(text.find(json.dumps(item)), 0)) + 1
                cause = f"a broken row of '{key}': {error}"
                raise BadInputError(cause, Location(name, line)) from None
        return tuple(found)

    return Record(rows(Compile, "compiles"), rows(Run, "runs"))


def read_own(out: Path) -> dict[str, Record]:
    """The evidence in an output folder."""
    return {path.stem: read_record(path) for path in sorted((out / FOLDER).glob("*.json"))}


def read(out: Path) -> dict[str, Record]:
    """The same, on top of the evidence that comes with the built-in specs."""
    own = read_own(out)
    if (out / FOLDER).resolve() == paths.EVIDENCE:
        return own
    merged = read_own(paths.EVIDENCE.parent)
    for family, record in own.items():
        base = merged.get(family, Record())
        merged[family] = Record(
            tuple(dict.fromkeys(base.compiles + record.compiles)),
            tuple(dict.fromkeys(base.runs + record.runs)),
        )
    return merged


def _lines(rows: Iterable[Row], first: Sequence[str]) -> str:
    def line(row: Row) -> str:
        defaults = {
            field.name: field.default for field in fields(row) if field.default is not MISSING
        }
        data = {
            key: x for key, x in asdict(row).items() if key not in defaults or x != defaults[key]
        }
        return "    " + json.dumps({key: data[key] for key in [*first, *data]})

    text = ",\n".join(map(line, rows))
    return f"[\n{text}\n  ]" if text else "[]"


def dump(record: Record) -> str:
    """A family's file: sorted, one row a line, so that a change is easy to review."""
    compiles = _lines(sorted(record.compiles, key=lambda row: row.on.sort_key()), [])
    runs = _lines(sorted(record.runs, key=lambda run: run.slot), ["function"])
    return f'{{\n  "format": {FORMAT},\n  "compiles": {compiles},\n  "runs": {runs}\n}}\n'
