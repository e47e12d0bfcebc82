"""Reads a signature such as `T (T x, int *exponent)`."""

import re
from collections.abc import Mapping
from typing import Literal

from gpumath.base.document import Value
from gpumath.base.errors import BadInputError, suggest
from gpumath.model.catalog import Catalog
from gpumath.model.functions import Parameter, Signature
from gpumath.model.types import Type

MAX_PARAMETERS = 16

_WHOLE = re.compile(r"\s*(?P<result>[\w. ]+?)\s*\((?P<parameters>[^()]*)\)\s*", re.ASCII)
_PARAMETER = re.compile(
    r"\s*(?P<const>const\s+)?(?P<type>[\w.]+(?: [\w.]+)?)(?P<star>\s*\*\s*|\s+)"
    r"(?P<name>[A-Za-z]\w*)\s*",
    re.ASCII,
)


def _type(value: Value, word: str, offset: int, types: Mapping[str, Type]) -> Type:
    """A type's name, or a property that names a type, as in `T.raw`."""
    name, *path = word.split(".")
    found = types.get(name)
    for key in path:
        found = types.get(found.properties.get(key, "")) if found else None
    if found is None:
        raise BadInputError(f"unknown type '{word}'{suggest(word, types)}", value.at(offset))
    return found


def _parameter(value: Value, start: int, end: int, types: Mapping[str, Type]) -> Parameter:
    match = _PARAMETER.fullmatch(str(value.data), start, end)
    if not match:
        raise BadInputError(
            "broken signature: a parameter reads 'T x', 'T *result' or 'const T *source'",
            value.at(start),
        )
    if match["name"] in types or match["name"] in {"return", "const", "void"}:
        cause = f"broken signature: '{match['name']}' cannot name a parameter"
        raise BadInputError(cause, value.at(match.start("name")))
    passing: Literal["value", "read", "write"] = "value"
    if "*" in match["star"]:
        passing = "read" if match["const"] else "write"
    own = _type(value, match["type"], match.start("type"), types)
    if own.is_accumulator and passing == "value":
        raise BadInputError("an accumulator is passed by a pointer", value.at(start))
    return Parameter(match["name"], own, passing)


_PARSED: dict[object, Signature] = {}


def parse_signature(value: Value, catalog: Catalog, variables: Mapping[str, Type]) -> Signature:
    """`variables` are T and R. Equal texts share one signature, and so all that follows from it."""
    key = (value.text("'signature'"), *variables.values())
    if key not in _PARSED:
        _PARSED[key] = _parse(value, {**catalog.spellings, **variables})
    return _PARSED[key]


def _parse(value: Value, types: Mapping[str, Type]) -> Signature:
    match = _WHOLE.fullmatch(value.text("'signature'"))
    if not match:
        raise value.error("broken signature: write one such as 'T (T x, T y)'")
    parameters: list[Parameter] = []
    start = match.start("parameters")
    if match["parameters"].strip() not in {"", "void"}:
        for text in match["parameters"].split(","):
            parameter = _parameter(value, start, start + len(text), types)
            if any(parameter.name == other.name for other in parameters):
                cause = f"broken signature: two parameters are named '{parameter.name}'"
                raise BadInputError(cause, value.at(start))
            parameters.append(parameter)
            start += len(text) + 1
    if len(parameters) > MAX_PARAMETERS:
        raise value.error(f"broken signature: more than {MAX_PARAMETERS} parameters")
    void = match["result"] == "void"
    result = None if void else _type(value, match["result"], match.start("result"), types)
    if result and result.is_accumulator:
        raise value.error("an accumulator is passed by a pointer")
    return Signature(result, tuple(parameters))
