"""The table that `generate` writes beside a module, and how arguments pick a function from it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from gpumath.arrays.numbers import NATURAL, size_of
from gpumath.base.errors import BadInputError, Location
from gpumath.base.files import read_text

FORMAT = 1
USUAL = "default"  # the mode of a function without a suffix

Given = str | type  # an argument's dtype, or the class of a Python number


class Port(NamedTuple):
    """A parameter or the result."""

    c: str
    dtype: str
    is_output: bool

    @property
    def size(self) -> int:
        """In bytes."""
        return size_of(self.dtype)


@dataclass(frozen=True)
class Function:
    """One of the headers. Without a `callee` it gives its argument back."""

    callee: str
    modes: tuple[str, ...]
    result: Port | None
    parameters: tuple[Port, ...]
    header: str
    macros: tuple[str, ...]
    is_cpp: bool
    include: Path

    @cached_property
    def inputs(self) -> tuple[Port, ...]:
        """What it reads."""
        return tuple(port for port in self.parameters if not port.is_output)

    @cached_property
    def outputs(self) -> tuple[Port, ...]:
        """What it gives, the returned value first."""
        return tuple(port for port in (self.result, *self.parameters) if port and port.is_output)

    def fits(self, given: Sequence[Given], named: str | None) -> bool:
        """Whether it takes such arguments, and gives the type that was named."""
        return (
            len(given) == len(self.inputs)
            and all(isinstance(g, type) or g == p.dtype for g, p in zip(given, self.inputs))  # noqa: B905
            and named in {None, self.outputs[0].dtype}
        )

    def closeness(self, given: Sequence[Given]) -> int:
        """How well its parameters suit the Python numbers."""
        pairs = zip(given, self.inputs, strict=True)
        return sum(NATURAL[own].get(p.dtype, 0) for own, p in pairs if isinstance(own, type))


class Sum(NamedTuple):
    """The names that an exact sum needs. `total` rounds an accumulator, and its input is a term."""

    total: Function
    accumulator: str
    words: int
    add: str
    split: str  # cuts a term into its pieces
    mode: str  # as a C constant
    kernels: str  # the header of the device code
    namespace: str


def _shown(given: Iterable[Given]) -> str:
    return (
        f"({', '.join(own if isinstance(own, str) else f'Python {own.__name__}' for own in given)})"
    )


def _modes(modes: Iterable[str]) -> str:
    return ", ".join("None" if own == USUAL else repr(own) for own in dict.fromkeys(modes))


def _refusal(
    name: str, functions: Sequence[Function], given: Sequence[Given], named: str | None, mode: str
) -> Exception:
    """Says what the operation does take."""
    asked = _shown(given) + (f" to {named}" if named else "")
    in_mode = [own for own in functions if mode in own.modes]
    if longer := [own for own in in_mode if own.fits([*given, int], named)]:
        return TypeError(f"{name} of {asked} needs one more argument: {longer[0].inputs[-1].dtype}")
    if fitting := [own for own in functions if own.fits(given, named)]:
        offered = _modes(own for function in fitting for own in function.modes)
        return ValueError(f"{name} of {asked} has no rounding {_modes([mode])}; it has {offered}")
    if named and (fitting := [own for own in in_mode if own.fits(given, None)]):
        offered = ", ".join(dict.fromkeys(own.outputs[0].dtype for own in fitting))
        return TypeError(f"there is no {name} of {asked}; it can give {offered}")
    taken = dict.fromkeys(_shown(port.dtype for port in own.inputs) for own in in_mode or functions)
    where = f"with rounding {_modes([mode])} " * bool(in_mode and mode != USUAL)
    return TypeError(
        f"there is no {name} of {asked}, and nothing is cast; {where}it takes {', '.join(taken)}"
    )


class Table:
    """It is read when it is first needed. The headers lie in `include`, beside its folder."""

    def __init__(self, module: str, name: str) -> None:
        self.path = Path(module).resolve().with_name(name)
        self.include = self.path.parent.with_name("include")

    @cached_property
    def _data(self) -> Any:
        data = json.loads(read_text(self.path))
        if data["format"] != FORMAT:
            cause = f"format {data['format']} is unknown to this gpumath; run `gpumath generate`"
            raise BadInputError(cause, Location(str(self.path)))
        return data

    def _function(self, row: Any) -> Function:
        def port(name: str, is_output: bool) -> Port:
            c, dtype = self._data["types"][name.removeprefix("*")]
            return Port(c, dtype, is_output)

        callee, modes, result, parameters, (header, *macros) = row
        return Function(
            callee,
            tuple(modes),
            result and port(result, True),
            tuple(port(name, name.startswith("*")) for name in parameters),
            header,
            tuple(macros),
            header in self._data["cpp_headers"],
            self.include,
        )

    def choose(
        self, name: str, given: Sequence[Given], named: str | None, rounding: str | None
    ) -> Function:
        """Raises TypeError or ValueError if no function of the operation fits."""
        mode = USUAL if rounding is None else rounding
        functions = [self._function(row) for row in self._data["operations"][name]]
        fitting = [own for own in functions if mode in own.modes and own.fits(given, named)]
        if not fitting:
            raise _refusal(name, functions, given, named, mode)
        best = max(own.closeness(given) for own in fitting)
        closest = [own for own in fitting if own.closeness(given) == best]
        if (
            len({own.outputs[0].dtype for own in closest}) > 1
            and len({own.inputs for own in closest}) == 1
        ):
            raise TypeError(f"name the dtype that {name} is to give")
        if len({tuple(port.dtype for port in own.inputs) for own in closest}) > 1:
            raise TypeError(
                f"{_shown(given)} does not tell which {name} is meant; "
                "give a number its type, as in numpy.float32(2)"
            )
        return closest[0]

    def choose_sum(self, given: str, named: str, rounding: str) -> Sum:
        """That of terms of one dtype, for a result of another."""
        total, facts = self.choose("sum", [given], named, rounding), self._data["sums"]
        names = (facts["modes"][rounding], facts["kernels"], facts["namespace"])
        return Sum._make([total, *facts["terms"][given], *names])
