"""The modules for arrays and for Triton, and the table from which they build their kernels."""

import json
import keyword
import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from gpumath.base import templates
from gpumath.base.banners import BANNER
from gpumath.base.templates import WIDTH
from gpumath.headers.emitters.interface import Emitter
from gpumath.model.functions import Entry, Function, Parameter
from gpumath.model.types import Type

FOLDER = "python"
FORMAT = 1  # of the table, which gpumath.arrays.table reads

_ADD_TERM, _ROUND_SUM = "accumulate", "total"  # the operations that an exact sum is made of

# What Python or the modules have taken. Such a name gets a trailing underscore.
_TAKEN = {*keyword.kwlist, "dtype", "out", "rounding", "source", "sum", "tuple", "tl", "triton"}
_TAKEN |= {"Any", "Array", "Functions", "Literal", "Number"}


def dtype(own: Type) -> str:
    """As NumPy and PyTorch call a type. Empty if arrays have no such elements."""
    if own.kind == "complex":
        return f"complex{own.bits}" if dtype(own.scalar) in {"float32", "float64"} else ""
    if own.kind == "float":
        return own.properties.get("dtype", "")
    if own.kind not in {"signed", "unsigned"} or "header" in own.properties:
        return ""
    start = "int" if own.kind == "signed" else "uint"
    return "bool" if own.bits == 1 else f"{start}{own.bits}" * (own.bits in {8, 16, 32, 64})


def _is_elementwise(function: Function) -> bool:
    """One that returns nothing and has one output is there to store it."""
    signature = function.signature
    ports = (*signature.parameters, *signature.outputs)
    return (
        bool(signature.inputs and (signature.result or len(signature.outputs) > 1))
        and all(p.passing in {"value", "write"} and p.count == 1 for p in ports)
        and all(dtype(p.type) and not (p.uniform or p.shared) for p in ports)
    )


def _dtypes(ports: Iterable[Parameter]) -> tuple[str, ...]:
    return tuple(dtype(port.type) for port in ports)


def _name(word: str) -> str:
    return word + "_" * (word in _TAKEN)


def _span(own: Type) -> tuple[int, float, float]:
    """The digits of a real type, its least step and its greatest magnitude."""
    if own.kind != "float":
        return own.bits, 1, 2.0**own.bits
    limits = (own["min_normal"], own["max_finite"])
    least, most = (float.fromhex(text) if "x" in text else float(text) for text in limits)
    return own.precision, math.ldexp(least, 1 - own.precision), most


def _widens(function: Function) -> bool:
    """Whether it is a conversion that never has to round, and so serves every mode."""
    to, own = function.to, function.type
    if not to or to.kind != "float" or own.lane or function.suffix != "default":
        return False
    references = function.meaning.references.values() if function.meaning else ()
    if [formula.text for formula in references] != [p.name for p in function.signature.inputs]:
        return False
    (digits, step, most), (their_digits, their_step, their_most) = _span(own), _span(to)
    return digits <= their_digits and step >= their_step and most <= their_most


def _promise(function: Function) -> str:
    meaning, words = function.meaning, ""
    if function.max_ulp:
        floor = meaning and meaning.ulp_floor
        words = f", within {function.max_ulp:g} ULP" + (
            f" of at least {floor.text}" if floor else ""
        )
    elif function.rounds:
        words = ", correctly rounded"
    return words + (f" where {meaning.domain.text}" if meaning and meaning.domain else "")


def _listed(words: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(words))


def _offers(functions: Sequence[Function]) -> Iterator[str]:
    """A line for the types of an entry that have the same modes and the same bound."""
    modes: dict[tuple[Type, Type | None, str], list[str]] = {}
    for own in functions:
        mode = "None" if own.suffix == "default" else f"'{own.suffix}'"
        modes.setdefault((own.type, own.to, _promise(own)), []).append(mode)
    results: dict[tuple[Type, str], list[str]] = {}
    for (own_type, to, promise), listed in modes.items():
        ending = f" with rounding {_listed(listed)}" * (listed != ["None"]) + promise
        results.setdefault((own_type, ending), []).append(dtype(to) if to else "")
    alike: dict[str, list[str]] = {}
    for (own_type, ending), listed in results.items():
        alike.setdefault(f" to {_listed(listed)}" * any(listed) + ending, []).append(
            dtype(own_type)
        )
    return (f"- {_listed(types)}{ending}" for ending, types in alike.items())


@dataclass(frozen=True)
class Operation:
    """One function of a module, which picks among these by its arguments."""

    name: str
    functions: tuple[Function, ...]

    @cached_property
    def _chief(self) -> Function:
        """That whose words and names stand for all."""
        return min(self.functions, key=lambda f: (f.type.name != "f32", f.suffix != "default"))

    @cached_property
    def required(self) -> list[str]:
        """The parameters that all its functions have."""
        least = min(len(own.signature.inputs) for own in self.functions)
        return [_name(parameter.name) for parameter in self._chief.signature.inputs[:least]]

    @cached_property
    def optional(self) -> list[str]:
        """The further ones of some, such as the bits for stochastic rounding."""
        most = max((own.signature.inputs for own in self.functions), key=len)
        names = (_name(parameter.name) for parameter in most[len(self.required) :])
        return [name + "_" * (name in self.required) for name in names]

    @cached_property
    def is_named(self) -> bool:
        """Whether a caller must name the result's type, since the arguments do not tell it."""
        return any(own.to or not self._tells(own) for own in self.functions)

    @staticmethod
    def _tells(function: Function) -> bool:
        given = _dtypes(function.signature.inputs)
        return dtype(function.type.scalar) in given or dtype(function.type) in given

    @cached_property
    def is_conversion(self) -> bool:
        """Whether some of its functions only give their argument a wider type."""
        return any(map(_widens, self.functions))

    @cached_property
    def modes(self) -> list[str]:
        """What `rounding` may be, beside None."""
        return list(dict.fromkeys(f.suffix for f in self.functions if f.suffix != "default"))

    @cached_property
    def hint(self) -> str:
        """That of what it gives. `Array` is the type of its argument, with the same dtype."""
        signatures = [own.signature for own in self.functions]
        alike = [[p.type is own.inputs[0].type for p in own.outputs] for own in signatures]
        if len(set(map(len, alike))) > 1:
            return "Any"
        hints = ["Array" if all(column) else "Any" for column in zip(*alike, strict=True)]
        return hints[0] if len(hints) == 1 else f"tuple[{', '.join(hints)}]"

    @cached_property
    def docstring(self) -> str:
        """As it stands between its quotes."""
        entries: dict[Entry, list[Function]] = {self._chief.entry: []}
        for own in self.functions:
            entries.setdefault(own.entry, []).append(own)
        parts: dict[str, list[str]] = {}
        for entry, functions in entries.items():
            notes = textwrap.indent(entry.notes.strip(), "  ")
            parts.setdefault(entry.summary, []).extend(
                [*_offers(functions), *filter(None, [notes])]
            )
        lines = [f"{self.required[0]} converted to dtype.", ""] * self.is_conversion
        for summary, own_lines in parts.items():
            lines += [summary, *[""] * (not lines), *dict.fromkeys(own_lines), ""]
        filled = (
            textwrap.fill(line, WIDTH, subsequent_indent="  " * line.startswith("- "))
            for line in "\n".join(lines).split("\n")
        )
        text = "\n".join(filled).replace("\\", "\\\\").replace('"', '\\"')
        return textwrap.indent(text, "    ").lstrip()


def _block(key: str, lines: Iterable[str]) -> str:
    return f'"{key}": {{\n' + ",\n".join(lines) + "\n}"


class PythonModules(Emitter):
    """python/gpumath_arrays.py and python/gpumath_triton.py."""

    def _operations(self, functions: Iterable[Function]) -> list[Operation]:
        by_name: dict[str, list[Function]] = {}
        for function in functions:
            by_name.setdefault(_name(function.entry.operation), []).append(function)
        return [Operation(name, tuple(own)) for name, own in sorted(by_name.items())]

    def _header(self, function: Function) -> str:
        is_single = self.shape.single_header
        return self.library.identity.umbrella if is_single else self.library.header_of(function)

    def _rows(self, operation: Operation) -> Iterator[list[object]]:
        """A row without a callee gives its argument back."""
        modes = ["default", *self.library.catalog.modes]
        for own in operation.functions:
            result = own.signature.result
            parameters = [
                "*" * (p.passing == "write") + p.type.name for p in own.signature.parameters
            ]
            served = modes if _widens(own) else [own.suffix]
            place = [self._header(own), *own.entry.requires.required_macros]
            yield [own.full_name, served, result and result.name, parameters, place]
        if operation.is_conversion:
            for name, own in {own.type.name: own for own in operation.functions}.items():
                yield ["", modes, name, [name], [self._header(own)]]

    @cached_property
    def _adders(self) -> list[Function]:
        """Those that add a term to an accumulator. Only a whole library has the sums' kernels."""
        library = self.library
        is_whole = library.identity.builtins and not (library.is_part or self.shape.single_header)
        return [f for f in library.public() if is_whole and f.entry.operation == _ADD_TERM]

    def _sum_rows(self) -> Iterator[list[object]]:
        """As if the functions that round an accumulator took its terms."""
        totals = [own for own in self.library.public() if own.entry.operation == _ROUND_SUM]
        for adder in self._adders:
            accumulator, term = (parameter.type for parameter in adder.signature.parameters)
            for own in (own for own in totals if own.type is accumulator):
                result = own.signature.outputs[0].type
                yield [own.name, [own.suffix], result.name, [term.name], [self._header(own)]]

    def _sums(self) -> dict[str, object]:
        terms = {}
        for adder in self._adders:
            accumulator, term = (parameter.type for parameter in adder.signature.parameters)
            words = int(accumulator["digits"]) + 1
            terms[dtype(term)] = [accumulator.c, words, adder.name, f"gm_acc_term_{term.name}"]
        return {
            "terms": terms,
            "modes": {name: mode.c for name, mode in self.library.catalog.modes.items()},
            "kernels": self.library.identity.path("detail/kernels.hpp"),
            "namespace": "gm::reduce::detail",
        }

    def _table(self, operations: Sequence[Operation]) -> str:
        """A line for each function, so that a new one adds a line."""
        about = (
            f"{BANNER}. A type is [C, dtype]. A function is [name, modes, result, parameters, "
            "[header, macros to define]], and writes to a parameter that has a star."
        )
        library = self.library
        in_cpp = [*library.cpp_headers, *[library.identity.umbrella] * bool(library.cpp_headers)]
        types = (own for own in library.catalog.types.values() if dtype(own))
        listed = {own.name: self._rows(own) for own in operations} | {"sum": self._sum_rows()}
        rows = {name: ",\n  ".join(map(json.dumps, own)) for name, own in listed.items()}
        parts = [
            f'"about": {json.dumps(about)},\n"format": {FORMAT}',
            f'"cpp_headers": {json.dumps(sorted(set(in_cpp)))}',
            f'"sums": {json.dumps(self._sums())}',
            _block("types", (f' "{own.name}": {json.dumps([own.c, dtype(own)])}' for own in types)),
            _block("operations", (f' "{name}": [\n  {text}]' for name, text in rows.items())),
        ]
        return "{" + ",\n".join(parts) + "}\n"

    def files(self) -> dict[str, str]:
        return {}

    def modules(self) -> dict[str, str]:
        if not self.shape.python:
            return {}
        library, stem = self.library, self.library.identity.name.replace("-", "_")
        functions = list(filter(_is_elementwise, library.public()))
        operations = self._operations(functions)
        real = [f for f in functions if not any(p.type.lane for p in f.signature.parameters)]
        in_triton = self._operations(own for own in real if not own.type.lane)
        context = {
            "library": library.identity.name,
            "table": f"{stem}_functions.json",
            "has_sums": bool(self._adders),
        }
        files = {
            f"{stem}_functions.json": self._table(operations),
            f"{stem}_arrays.py": templates.render(
                "python/arrays.py.j2", operations=operations, **context
            ),
            f"{stem}_triton.py": templates.render(
                "python/triton.py.j2", operations=in_triton, **context
            ),
        }
        return {f"{FOLDER}/{name}": text for name, text in files.items()}
