"""Renders the kernels that use each function, for `compile` and `verify` alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from gpumath.job import Group
from gpumath.model import RETURN, Function, Parameter
from gpumath.render import render

FUNCTIONS_PER_FILE = 200


@dataclass(frozen=True)
class Variable:
    """A kernel's copy of a parameter or of the returned value."""

    name: str
    parameter: Parameter
    slot: str  # the address of its first slot


@dataclass(frozen=True)
class Kernel:
    """Pointer arguments are loaded and stored again, so that a changed or unwritten one shows."""

    symbol: str
    arguments: Sequence[Variable]
    result: Variable | None


@dataclass(frozen=True)
class Source:
    """A file of kernels."""

    name: str
    text: str
    family: str
    functions: Sequence[Function]


def _variables(parameters: Iterable[Parameter], side: str) -> Iterator[Variable]:
    for column, parameter in enumerate(parameters):
        yield Variable(f"{side.lower()}_{parameter.name}", parameter, f"GV_{side}({column})")


def _kernel(function: Function) -> Kernel:
    signature = function.signature
    both = [*_variables(signature.inputs, "IN"), *_variables(signature.outputs, "OUT")]
    by_name = {variable.parameter.name: variable for variable in both}
    return Kernel(
        function.symbol, [by_name[p.name] for p in signature.parameters], by_name.get(RETURN)
    )


def kernel_sources(functions: Iterable[Function]) -> Iterator[Source]:
    """Each file includes one family's header and no other, as a user may."""
    for family, run in groupby(functions, lambda function: function.family):
        members = list(run)
        for start in range(0, len(members), FUNCTIONS_PER_FILE):
            part = members[start : start + FUNCTIONS_PER_FILE]
            text = render("kernels/functions.c.j2", family=family, kernels=map(_kernel, part))
            yield Source(f"kernels/{family}_{part[0].symbol}.c", text, family, part)


def model_sources(groups: Iterable[Group]) -> Iterator[Source]:
    """One file for each file of models, which sees none of the headers."""
    by_source: dict[str, list[Group]] = {}
    for group in groups:
        if group.meaning.model:
            by_source.setdefault(group.meaning.model.source, []).append(group)
    for source, members in by_source.items():
        functions = [function for group in members for function in group.functions]
        text = render("kernels/models.c.j2", source=source, groups=members)
        yield Source(f"models/{functions[0].symbol}.c", text, functions[0].family, functions)
