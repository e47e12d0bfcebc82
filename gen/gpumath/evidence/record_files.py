"""The file of one family's evidence. docs/verification.md describes the format.

It is laid out for review: a new SDK adds a line for each setup, and changes a few lists of them.
"""

import hashlib
import json
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any

from gpumath.base import paths
from gpumath.base.errors import BadInputError, Location
from gpumath.base.files import read_text
from gpumath.evidence.records import (
    HARDWARE,
    IR_MODEL,
    WAYS_TO_RUN,
    Compile,
    Record,
    Run,
    Setup,
    Setups,
    merged,
    union,
)
from gpumath.evidence.views import view_of
from gpumath.model.platforms import parse_target

FORMAT = 2
WHOLE_FAMILY = ""  # the function of a compile of format 1

_IR_MODEL_AS_RELEASED = "ran on the CPU model"
_SETUP_TYPES = dict.fromkeys(Setup._fields, str)
_RUN_TYPES: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(["function", "code", "claim", "bands", "failure"], str),
    **dict.fromkeys(["full", "exhaustive"], bool),
    **dict.fromkeys(["worst_input", "on"], list),
    **dict.fromkeys(["inputs", "given", "searched"], int),
    **dict.fromkeys(["worst_ulp", "share", "accurate_bits"], (int, float)),
}


def _check(item: object, types: Mapping[str, type | tuple[type, ...]]) -> None:
    if not isinstance(item, dict):
        raise TypeError("it is no object")
    for key, value in item.items():
        if not isinstance(value, types.get(key, ())):
            raise TypeError(f"'{key}' is unknown, or has the wrong type")


def _setup(item: dict[str, Any]) -> Setup:
    _check(item, _SETUP_TYPES)
    target = parse_target(item["target"])
    if target is None:
        raise ValueError(f"'{item['target']}' is no target")
    if item.get("how") == _IR_MODEL_AS_RELEASED:
        item = item | {"how": IR_MODEL}
    if item.get("how", HARDWARE) not in WAYS_TO_RUN:
        raise ValueError(f"'{item['how']}' is no way to have run")
    view_of(target, item.get("flags", ""))  # the flags must be words
    return Setup(**item)._replace(target=target)


def _parse(text: str, name: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        where = Location(name, error.lineno, error.colno)
        raise BadInputError(f"this evidence is not JSON: {error.msg}", where) from None
    if not isinstance(data, dict) or data.get("format") not in (1, FORMAT):
        raise BadInputError(f"this is not evidence of format 1 or {FORMAT}", Location(name))
    for key, kind in (("setups", dict), ("compiles", list), ("runs", list)):
        if not isinstance(data.get(key), kind):
            raise BadInputError(f"this evidence lacks '{key}'", Location(name))
    return data


class _Reader:
    def __init__(self, wanted: Container[str] | None) -> None:
        self.wanted = wanted
        self.setups: dict[str, Setup] = {}
        self.group = cache(self._group)
        self.shapes: set[object] = set()  # the keys and types of rows that were sound
        self.item: object = None  # that is being read

    def _group(self, *labels: str) -> Setups:
        return union(frozenset(map(self.setups.__getitem__, labels)))

    def runs(self, items: Iterable[dict[str, Any]]) -> Iterator[Run]:
        for item in items:
            self.item = item
            if self.wanted is None or item["function"] in self.wanted:
                if (shape := (*item, *map(type, item.values()))) not in self.shapes:
                    _check(item, _RUN_TYPES)
                    self.shapes.add(shape)
                own: dict[str, Any] = {
                    "on": self.group(*item["on"]),
                    "worst_input": (*item.get("worst_input", ()),),
                }
                yield Run(**item | own)

    def compiles(self, items: Iterable[dict[str, Any]], version: int) -> Iterator[Compile]:
        for item in items:
            self.item = item
            if version == 1:
                _check(item, {"code": str, "on": list})
                yield Compile(WHOLE_FAMILY, item["code"], self.group(*item["on"]))
                continue
            _check(item, {"on": list, "codes": dict})
            groups = [self.group(*labels.split()) for labels in item["on"]]
            for name, listed in item["codes"].items():
                if self.wanted is None or name in self.wanted:
                    self.item, codes = listed, listed.split()
                    if len(codes) != len(groups):
                        raise ValueError(f"{name} needs a hash for each list of setups")
                    yield from map(Compile, repeat(name), codes, groups)


def read_record(path: Path, wanted: Container[str] | None = None) -> tuple[int, Record]:
    """The format of a file, and its rows. Of today's format it reads only those `wanted`."""
    text, name = read_text(path), paths.shown(path)
    data = _parse(text, name)
    reader = _Reader(wanted if data["format"] == FORMAT else None)
    try:
        for label, item in data["setups"].items():
            reader.item = item
            reader.setups[label] = _setup(item)
        compiles = list(reader.compiles(data["compiles"], data["format"]))
        return data["format"], Record(compiles, list(reader.runs(data["runs"])))
    except (TypeError, ValueError, KeyError, AttributeError) as error:
        line = text.count("\n", 0, max(text.find(json.dumps(reader.item)), 0)) + 1
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise BadInputError(f"a broken row: {cause}", Location(name, line)) from None


@cache
def _spelt(setup: Setup) -> tuple[str, str]:
    """Its label, which depends on nothing else in the file, and its text."""
    text = json.dumps({key: str(value) for key, value in setup._asdict().items() if value})
    return hashlib.sha256(text.encode()).hexdigest()[:6], text


@cache
def _labels(setups: Setups) -> list[str]:
    order = sorted(setups, key=lambda setup: (setup.target.sort_key(), setup[1:]))
    return [_spelt(setup)[0] for setup in order]


def _listed(lines: Sequence[str], brackets: str, margin: str = "  ") -> str:
    inside = ",\n".join(f"{margin}  {line}" for line in lines)
    return f"{brackets[0]}\n{inside}\n{margin}{brackets[1]}" if lines else brackets


def _compile_blocks(rows: Iterable[Compile]) -> Iterator[str]:
    """Functions whose hashes divide the setups alike share a block."""
    by_function: dict[str, list[Compile]] = {}
    for row in sorted(merged(rows), key=lambda row: (row.function, _labels(row.on)[0])):
        by_function.setdefault(row.function, []).append(row)
    blocks: dict[tuple[Setups, ...], list[str]] = {}
    for name, own in by_function.items():
        line = f"{json.dumps(name)}: {json.dumps(' '.join(row.code for row in own))}"
        blocks.setdefault(tuple(row.on for row in own), []).append(line)
    for groups, lines in blocks.items():
        on = _listed([f'"{" ".join(_labels(group))}"' for group in groups], "[]", "    ")
        yield f'{{"on": {on}, "codes": {_listed(lines, "{}", "    ")}}}'


def _run_line(run: Run) -> str:
    own = {
        key: x
        for key, x in run._asdict().items()
        if key != "on" and x != Run._field_defaults.get(key)
    }
    return json.dumps(own | {"on": sorted(_labels(run.on))})


def dump(record: Record) -> str:
    """The text of a file."""
    groups = {row.on for rows in record for row in rows}
    setups = sorted({_spelt(setup) for group in groups for setup in group}, key=lambda own: own[1])
    parts = {
        "setups": _listed([f'"{label}": {text}' for label, text in setups], "{}"),
        "compiles": _listed(list(_compile_blocks(record.compiles)), "[]"),
        "runs": _listed(sorted(map(_run_line, merged(record.runs))), "[]"),
    }
    lines = [f'"format": {FORMAT}', *(f'"{key}": {text}' for key, text in parts.items())]
    return _listed(lines, "{}", "") + "\n"
