"""Reads a data/types.yaml. The opening comment of the built-in one explains the keys."""

import math
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from gpumath.base import document
from gpumath.base.document import Value
from gpumath.base.errors import suggest
from gpumath.model.types import Type

_SPELLINGS = ("c", "standard", "plain", "docs")
_TEXTS = ("suffix", "ptx", "reg", "cuda", "dtype")
_COUNTS = ("bits", "precision", "lanes", "parts", "fields", "width", "digits", "factors")
_INTEGERS = ("bias", "inf_bits", "one_bits", "normal_bits", "nan_bits")
_NUMBERS = ("min_normal", "max_finite", "lowest")
_TYPES = (
    *("element", "raw", "truth", "part", "made_from", "same", "sum", "bytes", "divisor"),
    *("acc", "dotacc"),
)
_CHOICES = {
    "kind": ("float", "signed", "unsigned", "mask", "packet", "complex", "accumulator"),
    "specials": ("ieee", "nan", "fnuz", "none", "scale", "positive"),
    "sign": ("signed", "unsigned"),
    "group": ("small", "unsigned_small"),
    "threads": ("true",),
}
_PATTERNS = {
    **dict.fromkeys(_SPELLINGS, (r"[A-Za-z_:][\w :<>,]*", "the name of a type")),
    **dict.fromkeys(_TEXTS, (r"[\w ]*", "a word")),
    **dict.fromkeys(_COUNTS, (r"[1-9]\d{0,2}", "a whole number from 1 to 999")),
    **dict.fromkeys(_INTEGERS, (r"0|[1-9]\d{0,19}|0x[\dA-Fa-f]{1,16}", "a whole number")),
    **dict.fromkeys(_NUMBERS, (r"-?(\d+(\.\d+)?|0x[\da-fA-F.]+p-?\d+)", "a number")),
    "least": (r"-[1-9]\d{0,3}", "a negative exponent"),
}
_KEYS = (*_PATTERNS, *_TYPES, *_CHOICES, "header", "like")
_NOT_INHERITED = (*_SPELLINGS, "header", "same", "group", "made_from", "threads")
_FORMAT = ("bits", "precision", "bias", "specials")
_MOST_BITS, _MOST_PRECISION, _EXPONENT_BITS = 64, 53, range(2, 12)  # that the verifier takes
_NEEDED = {
    "small": ("group", "bits", "precision", "bias", "specials"),
    "float": ("kind", "bits", "precision"),
    "packet": ("kind", "element", "lanes"),
    "complex": ("kind", "element", "lanes"),
    "accumulator": ("kind", "element", "lanes", "factors", "digits", "least", "header"),
}
_TOGETHER = (("fields", "width", "sign"), ("part", "parts"))


def _choose(value: Value, key: str, known: Collection[str]) -> None:
    if value.text(f"'{key}'") not in known:
        raise value.error(f"unknown {key} '{value.data}'{suggest(str(value.data), known)}")


def _checked(name: str, row: Value, headers: Collection[str]) -> dict[str, Value]:
    what = f"type '{name}'"
    fields = row.fields(what, [], _KEYS)
    for key, value in fields.items():
        if key in _PATTERNS:
            pattern, expected = _PATTERNS[key]
            if not isinstance(value.data, str) or not re.fullmatch(pattern, value.data, re.ASCII):
                raise value.error(f"'{key}' of {what} must be {expected}")
        elif key not in (*_TYPES, "like"):
            _choose(value, key, _CHOICES.get(key, headers))
    sort = "small" if "group" in fields else str(fields.get("kind", row).data)
    needed = [key for keys in _TOGETHER if fields.keys() & keys for key in keys]
    if "like" not in fields:
        row.fields(what, [*_NEEDED.get(sort, ("kind", "bits")), *needed], _KEYS)
    return fields


def _limits(bits: int, precision: int, texts: Mapping[str, str]) -> dict[str, str]:
    """What follows from a float's format."""
    specials, fraction = texts.get("specials", "ieee"), precision - 1
    bias = int(texts.get("bias") or str((1 << bits - precision - 1) - 1), 0)
    largest = (1 << bits - 1) - 1 - {"ieee": 1 << fraction, "nan": 1}.get(specials, 0)
    digits = 1 + largest % (1 << fraction) / (1 << fraction)
    top = math.ldexp(digits, (largest >> fraction) - bias)
    return {"bias": str(bias), "min_normal": f"0x1p{1 - bias}", "max_finite": top.hex()}


def _fault(texts: Mapping[str, str]) -> str:
    """Why the verifier cannot take a scalar type, if it cannot."""
    bits, precision = int(texts["bits"]), int(texts.get("precision", 0))
    if precision > bits:
        return "has more precision than bits"
    if bits > (8 if "group" in texts else _MOST_BITS):
        return f"has more than {8 if 'group' in texts else _MOST_BITS} bits"
    if texts.get("specials") == "positive" and not texts.keys() >= {*_NUMBERS}:
        return f"has no sign, so it needs the keys {', '.join(_NUMBERS)}"
    if texts.get("kind", "float") != "float" or texts.get("specials") in {"scale", "positive"}:
        return ""
    if not 1 < precision <= _MOST_PRECISION or bits - precision not in _EXPONENT_BITS:
        return f"needs a precision from 2 to {_MOST_PRECISION}, and 2 to 11 bits of exponent"
    usual, bias = (1 << bits - precision - 1) - 1, int(texts.get("bias", "0"), 0)
    if texts.get("specials", "ieee") == "ieee" and "bias" in texts and bias != usual:
        return f"has IEEE's special values, so its bias must be {usual}"
    return "has too large a bias" * (
        bias > 2 * usual + 1 or (usual > 511 and bias not in (0, usual))
    )


def _completed(name: str, row: Value, texts: dict[str, str]) -> dict[str, str]:
    """With what a project's own type need not state."""
    if "element" in texts:
        if texts.get("kind") not in {"packet", "complex", "accumulator"}:
            raise row.error(f"type '{name}' has an element, so its kind is packet or complex")
        if texts["kind"] == "complex" and texts["lanes"] != "2":
            raise row.error(f"type '{name}' is complex, so it has 2 lanes")
        return texts
    if fault := _fault(texts):
        raise row.error(f"type '{name}' {fault}")
    bits = int(texts["bits"])
    if texts.get("kind", "float") == "float" and not texts.keys() >= {*_NUMBERS[:2]}:
        texts = _limits(bits, int(texts["precision"]), texts) | texts
    return texts


def _with_packets(name: str, texts: dict[str, str]) -> Iterator[tuple[str, dict[str, str]]]:
    """A small float comes with packets of two and four, each a struct of one unsigned word."""
    if "group" not in texts:
        yield name, texts
        return
    yield name, {"kind": "float", "raw": "u8", "header": "small"} | texts
    lane_bits = 4 if int(texts["bits"]) <= 4 else 8
    for lanes in (2, 4):
        packet = {"kind": "packet", "element": name, "lanes": str(lanes), "header": "small"}
        packet |= {"raw": f"u{lanes * lane_bits}", "lane_bits": str(lane_bits)}
        yield f"{name}x{lanes}", packet | {"group": f"{texts['group']}_x{lanes}"}


def _texts(fields: Mapping[str, Value], types: Mapping[str, Type]) -> dict[str, str]:
    for key in ("element", "like"):
        if key in fields:
            _choose(fields[key], "earlier type", types)
    if "element" in fields and types[str(fields["element"].data)].lane:
        raise fields["element"].error("an element must be a single number")
    texts = {key: str(value.data) for key, value in fields.items()}
    if "like" not in texts:
        return texts
    model = types[texts.pop("like")]
    dropped = _NOT_INHERITED + ("element",) * (model.lane is None)
    dropped += ("dtype",) * bool(texts.keys() & _FORMAT)
    return {key: text for key, text in model.properties.items() if key not in dropped} | texts


def _of_project(name: str, texts: dict[str, str]) -> dict[str, str]:
    """A type that nothing else defines gets a header of its name."""
    bits = max(8, 1 << (int(texts.get("bits", 8)) - 1).bit_length())
    texts = ({"raw": f"u{bits}"} if "bits" in texts else {}) | texts
    return texts if texts.keys() & {"c", "header"} else texts | {"header": name}


def definition(own: Type) -> str:
    """The C of a type that is no more than its data says."""
    if own.kind == "complex":
        return f"typedef struct {own} {{ {own.scalar} re, im; }} {own};\n"
    if own.lane and "lane_bits" not in own.properties:
        return f"typedef struct {own} {{ {own.lane} lane[{own.lanes}]; }} {own};\n"
    return f"typedef struct {own} {{ gm_{own['raw']} bits; }} {own};\n"


def read_types(
    path: Path, headers: Collection[str], earlier: Mapping[str, Type] | None = None
) -> dict[str, Type]:
    """`headers` are the files that may define one. A project's file adds to the `earlier` types."""
    types = dict(earlier or {})
    mentions: list[Value] = []
    for listed, row in document.read_table(path, "types"):
        fields = _checked(listed, row, headers)
        mentions += [fields[key] for key in _TYPES if key in fields]
        if fields.keys() >= {"group", "c"}:
            raise fields["c"].error("a small float is a struct of ours; write 'like' for your own")
        for name, given in _with_packets(listed, _completed(listed, row, _texts(fields, types))):
            if name in types:
                raise row.error(f"there is a type '{name}' already")
            texts = {"element": name, "truth": "bool"} | (
                _of_project(name, given) if earlier else given
            )
            lanes, lane = int(texts.get("lanes", 1)), types.get(texts["element"])
            bits = lanes * lane.bits if lane else int(texts["bits"])
            precision = int(texts.get("precision", 0))
            c = texts.get("c", f"gm_{name}")
            is_own = earlier is not None
            types[name] = Type(name, c, texts["kind"], bits, precision, texts, lanes, lane, is_own)
    for value in mentions:
        _choose(value, "type", types)
    return types
