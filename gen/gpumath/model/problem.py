"""A function's columns and formulas, in the words of gen/verify/run/job.h.

Evidence and synthesized files hold hashes of these lines, so their wording is a stored format.
"""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache

from gpumath.model import formulas
from gpumath.model.formulas import Steps
from gpumath.model.functions import Function, Meaning, Parameter, Signature
from gpumath.model.types import Type


def format_words(own: Type) -> str:
    """Those of a scalar type."""
    if (specials := own.properties.get("specials", "ieee")) != "ieee":
        return f"{specials} {own.bits} {own.precision} {own['bias']}"
    return f"{'unsigned' if own.kind == 'mask' else own.kind} {own.bits} {own.precision}"


def columns_of(
    signature: Signature, ports: Iterable[Parameter]
) -> list[tuple[Parameter, int, str]]:
    """Each with its parameter, its place in that, and its format."""
    return [
        (port, i, _column_format(signature, port))
        for port in ports
        for i in range(signature.columns(port))
    ]


def _column_format(signature: Signature, port: Parameter) -> str:
    if port.type.kind == "mask" and signature.width > 1:
        return "unsigned 1 0"
    is_digest = port.type.is_accumulator and port.passing == "write"
    return "unsigned 32 0" if is_digest else format_words(port.type.scalar)


def _term_lines(signature: Signature) -> Iterator[str]:
    columns = columns_of(signature, signature.inputs)
    places = {(port.name, i): column for column, (port, i, _) in enumerate(columns)}
    for column, (port, i, _) in enumerate(columns):
        if port.type.is_accumulator and i % (factors := int(port.type["factors"])) == 0:
            yield f"term {column} {column + factors - 1} 1"
        elif port.terms:
            yield f"term {column} {places[port.times or port.name, i]} 0"


def _reference(meaning: Meaning, output: str, column: int) -> Steps:
    if meaning.model:
        return ()
    steps = meaning.references[output].columns[column]
    for special in reversed(meaning.special):
        if output in special.results:
            stated = (*special.results[output].columns[column], "!")
            steps = formulas.choose(special.when.steps, stated, steps)
    return steps


def problem_lines(function: Function) -> tuple[str, ...]:
    """The columns of a function and the formulas over them."""
    return _shared_lines(function.meaning, function.signature) if function.meaning else ()


@cache
def _shared_lines(meaning: Meaning, signature: Signature) -> tuple[str, ...]:
    return tuple(_lines(meaning, signature))


def _lines(meaning: Meaning, signature: Signature) -> Iterator[str]:
    for column, (port, _, form) in enumerate(columns_of(signature, signature.inputs)):
        yield f"input {form}"
        if port.values:
            yield f"choose {column} " + " ".join(str(x % 2**port.type.bits) for x in port.values)
        if port.uniform or port.is_lanemask:
            yield f"uniform {column} {port.is_lanemask:d}"
    yield from [*_term_lines(signature), *["together"] * bool(signature.scratch)]
    for port, i, form in columns_of(signature, signature.outputs):
        yield " ".join(["output", form, *_reference(meaning, port.name, i)])
    if meaning.domain:
        steps = meaning.domain.steps
        for special in meaning.special:  # special values hold outside the domain too
            steps = formulas.choose(special.when.steps, ("#1",), steps)
        yield " ".join(["domain", *steps])
    if meaning.ulp_floor:
        yield " ".join(["floor", *meaning.ulp_floor.steps])


def reference_key(function: Function) -> str:
    """The same for all functions with these columns and formulas."""
    return hashlib.sha256("\n".join(problem_lines(function)).encode()).hexdigest()[:16]
