"""Tells which names of CUDA's math API our functions cover.

The API is every function that a toolkit's headers document in a group of the math manual.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from gpumath import cuda_names, document, paths
from gpumath.errors import BadInputError, Location, MissingError
from gpumath.resolve import Library
from gpumath.toolchains import Toolchain

FILE = "evidence/coverage/names.json"
FORMAT = 1
COVERED, LEFT_OUT, MISSING = "covered", "left out", "missing"
_GROUP = "ingroup CUDA_MATH"
_NOISE = re.compile(
    r"(?m)^\s*#(.*\\\n)*.*|(?s:/\*.*?\*/)|//.*"
    r"|(__\w*DEPRECATED\w*|__attribute__|__CUDA_ALIGN__|__NV_IMPL\w*)\s*\(([^()]|\([^()]*\))*\)"
)


@dataclass(frozen=True)
class Names:
    """What a toolkit declares, by header."""

    toolchain: str
    headers: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Row:
    """One name. It is part of the share if `counted`."""

    name: str
    header: str
    status: str
    ours: tuple[str, ...]
    reason: str
    counted: bool


def declared(text: str) -> Iterator[str]:
    """The functions of a header that follow a comment of the math manual."""
    for part in re.split(r"/\*[*!]", text)[1:]:
        comment, _, code = part.partition("*/")
        if _GROUP in comment and "defgroup" not in comment and code.split()[:1] != ["#define"]:
            head = re.split("[;{]", _NOISE.sub("", code))[0]
            if "operator" not in head and (match := re.search(r"(\w+)\s*\(", head)):
                yield match[1]


def scan(toolchain: Toolchain) -> Names:
    """Each name counts once, in the first header that has it."""
    home = Path(toolchain.home)
    patterns = [f"{top}include/{sub}*.h" for top in ("", "targets/*/") for sub in ("", "crt/")]
    homes: dict[str, str] = {}
    files = {path.name: path for pattern in patterns for path in home.glob(pattern)}
    for header, path in sorted(files.items(), key=lambda pair: pair[0].replace("bf16", "fp16b")):
        text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
        for name in declared(text) if _GROUP in text else ():
            homes.setdefault(name, header)
    if not homes:
        raise MissingError(f"no math headers were found below {home}", "install the whole toolkit")
    headers = dict.fromkeys(homes.values())
    return Names(toolchain.label, {h: sorted(n for n in homes if homes[n] == h) for h in headers})


def _ours(library: Library) -> dict[str, dict[str, None]]:
    table = cuda_names.read(library.catalog)
    pairs = [(f.twin_name, f.symbol) for f in library.public() if f.twin]
    twins = {name for name, _ in pairs}
    pairs += [(o.name, word) for o in table.definitions if o.name not in twins for word in o.uses]
    found: dict[str, dict[str, None]] = {}
    for name, symbol in (*pairs, *table.same_as.items()):
        if symbol in library.functions:
            found.setdefault(name, {})[symbol] = None
    return found


def rows(library: Library, names: Names) -> list[Row]:
    """The standing of each name."""
    table, ours = cuda_names.read(library.catalog), _ours(library)
    found = []
    for header, listed in names.headers.items():
        for name in listed:
            reasons = [why for glob, why in table.left_out.items() if fnmatchcase(name, glob)]
            status = COVERED if name in ours else LEFT_OUT if reasons else MISSING
            reason = {COVERED: "", MISSING: "No spec has it."}.get(status, "".join(reasons[:1]))
            counted = not any(fnmatchcase(name, glob) for glob in table.uncounted)
            found.append(Row(name, header, status, tuple(ours.get(name, ())), reason, counted))
    return found


def share(found: Sequence[Row]) -> tuple[int, int]:
    """How many of the counted names are covered, and how many there are."""
    counted = [row for row in found if row.counted]
    return sum(row.status == COVERED for row in counted), len(counted)


def dump(names: Names) -> str:
    """The record, by which the docs are rendered where there is no toolkit."""
    headers = {header: " ".join(listed) for header, listed in names.headers.items()}
    data = {"format": FORMAT, "toolchain": names.toolchain, "headers": headers}
    return json.dumps(data, indent=2) + "\n"


def recorded(out: Path) -> Names | None:
    """That of an output folder, or else what comes with the built-in specs."""
    path = next((p for p in (out / FILE, paths.EVIDENCE.parent / FILE) if p.exists()), None)
    if path is None:
        return None
    try:
        data = json.loads(document.read_text(path))
        if data["format"] != FORMAT:
            raise ValueError(f"format {data['format']} is unknown to this gpumath")
        return Names(data["toolchain"], {h: text.split() for h, text in data["headers"].items()})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        where = Location(paths.shown(path), getattr(error, "lineno", 1))
        raise BadInputError(f"this is no record of names: {error}", where) from None
