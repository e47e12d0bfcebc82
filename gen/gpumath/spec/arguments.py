"""Reads `arguments`, which tells the verifier what a signature cannot: sizes and allowed values."""

import re
from collections.abc import Mapping
from dataclasses import replace

from gpumath.base.document import Value
from gpumath.model.functions import Parameter, Signature
from gpumath.spec import sandbox

MAX_COLUMNS = 64
MAX_CHOICES = 256

_FOR_POINTERS = ("count", "offset", "updated", "any_pointer", "shared", "terms", "times")
_FOR_VALUES = ("values", "uniform", "default", "terms", "times")


def _numbers(value: Value, key: str, context: Mapping[str, object]) -> list[int]:
    """Whole numbers, each of which may be a range such as `-2..2`."""
    numbers: list[int] = []
    for item in value.items(f"'{key}'"):
        text = sandbox.render(item, f"'{key}'", context)
        match = re.fullmatch(r"(-?\d{1,19})(?:\.\.(-?\d{1,19}))?", text)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise item.error(f"'{key}' takes whole numbers or ranges such as 0..7, not '{text}'")
        numbers += range(int(match[1]), int(match[2] or match[1]) + 1)[: MAX_CHOICES + 1]
    if len(numbers) > MAX_CHOICES:
        raise value.error(f"'{key}' has more than {MAX_CHOICES} numbers")
    return numbers


def _described(parameter: Parameter, value: Value, context: Mapping[str, object]) -> Parameter:
    by_value = parameter.passing == "value"
    fields = value.fields(f"'{parameter.name}'", [], _FOR_VALUES if by_value else _FOR_POINTERS)
    numbers = {
        key: _numbers(fields[key], key, context)
        for key in ("count", "offset", "values")
        if key in fields
    }
    flags = {
        key: fields[key].flag(f"'{key}'")
        for key in ("updated", "uniform", "any_pointer", "shared", "terms")
        if key in fields
    }
    count, offset = numbers.get("count", [1])[0], numbers.get("offset", [0])[0]
    if not 0 <= offset < count:
        raise value.error("'count' must be 1 or more, and 'offset' less than that")
    if "values" in fields and parameter.type.kind not in {"signed", "unsigned"}:
        raise fields["values"].error("'values' is for integers; give a float a 'domain'")
    if flags.get("shared") and (parameter.passing != "write" or flags.get("updated")):
        raise fields["shared"].error("'shared' is for a pointer to scratch memory, as in 'T *work'")
    is_summed = flags.get("terms", "times" in fields)
    if is_summed and (parameter.type.kind != "float" or parameter.passing == "write"):
        raise value.error("the terms of a sum are floats that the function reads")
    return replace(
        parameter,
        passing="update" if flags.get("updated") else parameter.passing,
        count=count,
        offset=offset,
        values=tuple(numbers.get("values", ())),
        uniform=flags.get("uniform", False),
        any_pointer=flags.get("any_pointer", False),
        default=fields["default"].text("'default'") if "default" in fields else "",
        shared=flags.get("shared", False),
        terms=is_summed,
        times=fields["times"].text("'times'") if "times" in fields else "",
    )


def with_arguments(signature: Signature, value: Value, context: Mapping[str, object]) -> Signature:
    """The signature with what `value` says of its parameters."""
    fields = value.fields("'arguments'", [], [p.name for p in signature.parameters])
    parameters = tuple(
        _described(p, fields[p.name], context) if p.name in fields else p
        for p in signature.parameters
    )
    for own in (p for p in parameters if p.times):
        shape = (own.type, own.count, own.passing)
        alike = [p.name for p in parameters if (p.type, p.count, p.passing) == shape]
        if own.times not in alike or own.times == own.name:
            cause = f"'times' must name another parameter with the type and count of '{own.name}'"
            raise fields[own.name].error(cause)
    return replace(signature, parameters=parameters)


def check_size(signature: Signature, value: Value) -> None:
    """Refuses what the verifier has no room for."""
    for side, ports in (("takes", signature.inputs), ("gives", signature.outputs)):
        if sum(map(signature.columns, ports)) > MAX_COLUMNS:
            raise value.error(f"the function {side} more than {MAX_COLUMNS} numbers")
