"""Reads the C of the correctly rounded f64 functions, so that proofs are about the code itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from f64_text import FIXED_BITS, FOLDER, WIDE_BITS

NUMBER = r"-?\d[\d.]*(?:e[-+]?\d+)?"


@dataclass(frozen=True)
class Function:
    """`body` has no comments."""

    parameters: list[str]
    body: str


@dataclass(frozen=True)
class Source:
    """`numbers` has macros, terms, tables and wide constants; `fields` those of each struct."""

    numbers: dict[str, Any]
    functions: dict[str, Function]
    fields: dict[str, list[str]]


def exactly(number: float | Fraction) -> str:
    """As both Sollya and Gappa read it. Its denominator is a power of 2."""
    above, below = number.as_integer_ratio()
    text = f"{above}b-{below.bit_length() - 1}" if below > 1 else str(above)
    return f"({text})" if above < 0 else text


def _doubles(text: str) -> list[float]:
    return [float(own) for own in re.findall(NUMBER, text)]


def _whole_numbers(text: str) -> list[int]:
    """Of three words each."""
    words = re.findall(r"0x(\w{16})", text)
    return [int("".join(words[i : i + 3]), 16) for i in range(0, len(words), 3)]


def _numbers(text: str) -> Iterator[tuple[str, Any]]:
    for name, value in re.findall(rf"#define (\w+) +\(?({NUMBER})\)? *$", text, re.MULTILINE):
        yield name, float(value)
    for name, value in re.findall(r"#define (\w+) +(0x[0-9A-F]+)u? *$", text, re.MULTILINE):
        yield name, int(value, 16)
    lookups = r"(\w+)\([^()]*\) \{\s*(?:GM_IMPL_LOOKUP|GM_CR_TABLE) (\w+) [^=]*= \{(.*?)\};"
    for name, kind, values in re.findall(lookups, text, re.DOTALL):
        if kind == "double":
            yield name, _doubles(values)
        elif kind == "gm_cd_row":
            yield name, [_doubles(row) for row in re.findall(r"\{(.*?)\}", values, re.DOTALL)]
        elif kind == "gm_u64":
            signed = (n - (n >> (WIDE_BITS - 1) << WIDE_BITS) for n in _whole_numbers(values))
            yield name, [Fraction(term, 2**FIXED_BITS) for term in signed]
        elif kind == "gm_wide":
            exponent, negative = map(int, values.split(",")[3:5])
            size = _whole_numbers(values)[0] * Fraction(2) ** (exponent - WIDE_BITS)
            yield name, -size if negative else size


def read(folder: Path = FOLDER) -> Source:
    """With the helpers of the f32 functions, on which these build."""
    paths = [*sorted((FOLDER.parent / "correct").glob("*.c")), *sorted(folder.glob("*.c"))]
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    text = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
    inline = r"GM_INLINE [\w *]+?(\w+)\(([^()]*)\) \{(?:([^\n]*)\} *\n|(.*?)\n\})"
    functions = {
        name: Function(re.findall(r"(\w+)(?:,|$)", parameters), short or long)
        for name, parameters, short, long in re.findall(inline, text, re.DOTALL)
    }
    structs = re.findall(r"typedef struct \{([^}]*)\} (\w+);", text)
    fields = {name: re.findall(r"(\w+)[,;]", members) for members, name in structs}
    return Source(dict(_numbers(text)), functions, fields)
