"""Renders the kernels that use each function."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, groupby

from gpumath.base.templates import render
from gpumath.checks.job import Group
from gpumath.checks.literal_calls import Calls
from gpumath.checks.sources import suffix
from gpumath.model.functions import RETURN, Function, Parameter, Signature
from gpumath.model.library import Library
from gpumath.model.types import Type

FUNCTIONS_PER_FILE = 200
LITERAL_CALLS_PER_FILE = 800  # the last function of a file may have more
# Functions with two paths take far longer to compile, and smaller files keep every core at work.
WITH_PATHS_PER_FILE = 8
LITERAL_CALLS_WITH_PATHS = 200


@dataclass(frozen=True)
class Variable:
    """A kernel's copy of a parameter or of the returned value, and its first slots."""

    parameter: Parameter
    count: int  # of slots
    source: str
    sink: str

    @property
    def name(self) -> str:
        """In the kernel."""
        return f"{'memory->' * self.in_memory}the_{self.parameter.name}"

    @property
    def in_memory(self) -> bool:
        """Whether it lies in the memory of its row."""
        return self.parameter.passing != "value" and not self.parameter.shared


@dataclass(frozen=True)
class Kernel:
    """Pointer arguments are loaded and stored again, so that a changed or unwritten one shows."""

    symbol: str
    callee: str
    width: int
    arguments: Sequence[Variable]
    result: Variable | None

    @property
    def pointers(self) -> list[Variable]:
        """The arguments that lie in memory."""
        return [variable for variable in self.arguments if variable.in_memory]

    @property
    def scratch(self) -> list[Variable]:
        """The arguments that a block shares."""
        return [variable for variable in self.arguments if variable.parameter.shared]

    @property
    def own_types(self) -> list[Type]:
        """Those whose size the data states, and no header of ours."""
        ports = (own.parameter for own in (*self.arguments, self.result) if own)
        return list(dict.fromkeys(port.type for port in ports if port.type.is_own))

    def literals(self, row: Sequence[int]) -> Iterator[tuple[Variable, str]]:
        """Each argument with its bits as 64-bit words in C. A packet has the row in each lane."""
        lanes = (bits for bits in row for _ in range(self.width))
        for variable in self.arguments:
            own = variable.parameter.type
            step = int(own.properties.get("lane_bits", max(own.scalar.bits, 8)))
            size = step * variable.count
            whole = sum(next(lanes) << at for at in range(0, size, step))
            yield variable, ", ".join(f"{(whole >> at) % 2**64:#x}u" for at in range(0, size, 64))


@dataclass(frozen=True)
class Source:
    """A file of kernels."""

    name: str
    text: str
    family: str
    functions: Sequence[Function]
    is_under_test: bool = True


def _slots(signature: Signature, ports: Sequence[Parameter], side: str) -> dict[str, str]:
    starts = accumulate(map(signature.columns, ports), initial=0)
    return {port.name: f"GV_{side}({start})" for port, start in zip(ports, starts, strict=False)}


def _kernel(function: Function) -> Kernel:
    signature = function.signature
    inputs = _slots(signature, signature.inputs, "IN")
    outputs = _slots(signature, signature.outputs, "OUT")
    declared = {parameter.name: parameter for parameter in signature.parameters}
    variables = {own.name: Variable(own, 0, "", "") for own in signature.scratch} | {
        port.name: Variable(
            declared.get(port.name, port),
            signature.columns(port) * signature.width,
            source=(outputs | inputs)[port.name],
            sink=(inputs | outputs)[port.name],
        )
        for port in (*signature.inputs, *signature.outputs)
    }
    arguments = [variables[parameter.name] for parameter in signature.parameters]
    return Kernel(
        function.symbol, function.full_name, signature.width, arguments, variables.get(RETURN)
    )


def kernel_sources(
    library: Library, functions: Iterable[Function], searched: Sequence[Group] = ()
) -> Iterator[Source]:
    """Each file includes one family's header and no other, as a user may."""
    for (family, access), run in groupby(functions, lambda f: (f.family, library.access(f))):
        members = list(run)
        size = WITH_PATHS_PER_FILE if any(f.paths for f in members) else FUNCTIONS_PER_FILE
        for start in range(0, len(members), size):
            part = members[start : start + size]
            text = render(
                "kernels/functions.c.j2",
                access=access,
                kernels=map(_kernel, part),
                has_accumulators=any(
                    p.type.is_accumulator for f in part for p in f.signature.parameters
                ),
                searched=[group for group in searched if group.functions[0] in part],
            )
            yield Source(f"kernels/{family}_{part[0].symbol}{suffix(access)}", text, family, part)


def literal_sources(
    library: Library, listed: Iterable[Calls], flags: Sequence[str]
) -> Iterator[Source]:
    """The kernels that call functions with constants, in files that take about as long each.

    Under -G each has a file of its own, since the time of ptxas then grows faster than the file.
    """
    runs = groupby(listed, lambda calls: (calls.function.family, library.access(calls.function)))
    for (family, access), run in runs:
        members = list(run)
        starts = accumulate((len(calls.rows) for calls in members), initial=0)
        has_paths = any(calls.function.paths for calls in members)
        size = LITERAL_CALLS_WITH_PATHS if has_paths else LITERAL_CALLS_PER_FILE
        parts: dict[int, list[Calls]] = {}
        for calls, start in zip(members, starts, strict=False):
            parts.setdefault(start if "-G" in flags else start // size, []).append(calls)
        for part in parts.values():
            kernels = [(_kernel(calls.function), calls) for calls in part]
            text = render("kernels/literal_calls.c.j2", access=access, kernels=kernels)
            functions = [calls.function for calls in part]
            name = f"literals/{family}_{functions[0].symbol}{suffix(access)}"
            yield Source(name, text, family, functions)


def model_sources(groups: Iterable[Group], swept: Sequence[Group]) -> Iterator[Source]:
    """One file for each file of models, which sees none of the headers."""
    by_source: dict[str, list[Group]] = {}
    for group in groups:
        if group.meaning.model:
            by_source.setdefault(group.meaning.model.source, []).append(group)
    for source, members in by_source.items():
        functions = [function for group in members for function in group.functions]
        text = render("kernels/models.c.j2", source=source, groups=members, swept=swept)
        yield Source(f"models/{functions[0].symbol}.c", text, functions[0].family, functions, False)


@cache
def use_of(function: Function) -> str:
    """One line of C: the least kernel that calls the function."""
    signature = function.signature
    pointers = [f"{signature.result} *returned"] if signature.result else []
    pointers += [f"{parameter.type} *the_{parameter.name}" for parameter in signature.parameters]
    arguments = (f"{'*' * (p.passing == 'value')}the_{p.name}" for p in signature.parameters)
    call = f"{'*returned = ' * bool(signature.result)}{function.full_name}({', '.join(arguments)})"
    return f"KERNEL use_{function.symbol}({', '.join(pointers)}) {{ {call}; }}"
