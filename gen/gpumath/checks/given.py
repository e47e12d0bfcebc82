"""Reads the inputs of `verify --inputs`: a file for each operation, with a call on each line."""

import struct
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from gpumath.base import paths
from gpumath.base.errors import BadInputError, Location
from gpumath.base.files import read_text
from gpumath.checks.job import SWEPT_COLUMNS
from gpumath.model.functions import Function

_PACKED = {"f32": ">f", "f64": ">d"}


def _bits(word: str, form: str) -> str:
    """Of the nearest number."""
    value = float.fromhex(word) if "x" in word.lower() else float(word)
    return "0x" + struct.pack(form, value).hex()


def _rows(path: Path, forms: Sequence[str]) -> Iterator[str]:
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        if not (words := line.partition("#")[0].replace(",", " ").split()):
            continue
        where = Location(paths.shown(path), number)
        if len(words) != len(forms):
            raise BadInputError(f"{len(words)} numbers, for a function of {len(forms)}", where)
        try:
            yield " ".join(map(_bits, words, forms))
        except (ValueError, OverflowError):
            cause = f"'{' '.join(words)}' is not in decimal or hex, or is too large for the type"
            raise BadInputError(cause, where) from None


def read_given(folder: Path, functions: Sequence[Function]) -> dict[str, list[str]]:
    """Rows of bits, by symbol, for the functions that take only a few f32 and f64."""
    rows_of = cache(lambda path, forms: list(_rows(path, forms)))
    found = {}
    for function in functions:
        ports, path = function.signature.inputs, folder / f"{function.entry.operation}.txt"
        plain = all(port.passing == "value" and port.type.name in _PACKED for port in ports)
        if plain and 0 < len(ports) <= SWEPT_COLUMNS and path.is_file():
            found[function.symbol] = rows_of(path, tuple(_PACKED[p.type.name] for p in ports))
    if not found:
        what = "no OPERATION.txt for any of these functions that takes f32 or f64"
        raise BadInputError(f"{paths.shown(folder)} has {what}")
    return found
