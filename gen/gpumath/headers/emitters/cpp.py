"""The C++ names: one for each operation, with the functions that it picks from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from gpumath.base import ctext
from gpumath.base.templates import WIDTH, wrapped
from gpumath.model.functions import Function, Parameter
from gpumath.model.library import Library
from gpumath.model.types import Type

# What C++ or the header itself has taken. Such an operation gets a trailing underscore.
_TAKEN = ctext.KEYWORDS | {"arguments", "detail", "fast", "mode", "std", "usual"}
_TAKEN |= {"rd", "rn", "rs", "ru", "rz", "basic_float", "like", "limits"}
_SMALL = 1 << 16  # a parameter whose listed values are all below this is an index or a count


def _identity(own: Type) -> str:
    """The same for types that C++ cannot tell apart."""
    return own.properties.get("same", own.name)


def sort_of(own: Type) -> str:
    """As the header calls the numbers that mix with each other. Empty for another type."""
    if own.kind == "complex":
        return "kComplex"
    if "header" in own.properties and not {"same", "threads"} & own.properties.keys():
        return ""
    return "kReal" if own.kind == "float" else "kInteger"


def _is_number(parameter: Parameter) -> bool:
    return parameter.passing == "value" and bool(sort_of(parameter.type))


def _parameter(parameter: Parameter, name: str) -> str:
    is_small = parameter.values and max(map(abs, parameter.values)) < _SMALL
    is_index = parameter.is_lanemask or (is_small and parameter.type.bits > 1)
    wrapper = "Index" if is_index and _is_number(parameter) else "Is"
    own = parameter.declaration(parameter.type.c).removesuffix(parameter.name).rstrip()
    return f"{wrapper}<{own}> {name}" + (f" = {parameter.default}" if parameter.default else "")


@dataclass(frozen=True)
class Overload:
    """`named` is the type that a caller must name, since the arguments do not tell it."""

    function: Function
    named: Type | None

    @property
    def mode(self) -> str:
        """The template argument that picks it."""
        return "usual" if self.function.suffix == "default" else self.function.suffix

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        """Those of the function."""
        return self.function.signature.parameters

    @property
    def shape(self) -> tuple[tuple[str, str], ...]:
        """Its parameters, as C++ sees them."""
        return tuple((_identity(p.type), p.passing) for p in self.parameters)


def _member(overloads: Sequence[Overload]) -> str:
    """One `Call` for functions that differ only in their modes, which is quicker to compile."""
    *others, last = overloads
    names = ascii_lowercase[: len(last.parameters)]
    passed = ", ".join(f"{name}.v" for name in names)
    mode, named = "M" if others else last.mode, f", {last.named}" if last.named else ""
    listed = ", ".join([f"In<{mode}{named}>", *map(_parameter, last.parameters, names)])
    head = f"{last.function.signature.result or 'void'} Call({listed}) {{"
    # Without optimisation, clang would inline both arms of a ?: where it drops those of an if.
    steps = [f"if (M == {own.mode}) return {own.function.symbol}({passed}); else" for own in others]
    steps.append(f"return {last.function.symbol}({passed}); }}")
    modes = ", ".join(own.mode for own in overloads)
    lines = wrapped(f"  GM_IMPL_IN({modes}) {head}" if others else f"  GM_INLINE {head}").split(
        "\n"
    )
    for step in steps:
        if len(lines[-1] + step) < WIDTH:
            lines[-1] += f" {step}"
        else:
            lines.append(wrapped(f"    {step}"))
    return "\n".join(lines)


@dataclass(frozen=True)
class Operation:
    """One name in the namespace."""

    name: str
    summary: str
    overloads: tuple[Overload, ...]

    @cached_property
    def mixed(self) -> int:
        """A bit for each argument that takes part in the usual arithmetic conversions.

        None does where the other arguments pick the function, as a pointer does.
        """
        forms = {(own.named, own.shape): own for own in self.overloads}.values()
        anchors = {
            (own.named, *(_is_number(p) or (p.type, p.passing) for p in own.parameters))
            for own in forms
        }
        if len(anchors) == len(forms):
            return 0
        given = fixed = 0
        for own in forms:
            generic = (_identity(own.function.type), "value")
            for at, parameter in enumerate(own.shape):
                given |= 1 << at
                fixed |= (parameter != generic) << at
        return given & ~fixed

    @cached_property
    def families(self) -> list[str]:
        """Those that have its functions."""
        return list(dict.fromkeys(own.function.family for own in self.overloads))

    @property
    def goes_by_lanes(self) -> bool:
        """Whether it has functions on reals that a vector's lanes can each be given to."""
        reals = [own for own in self.overloads if sort_of(own.function.type) == "kReal"]
        plain = [p.count == 1 and not p.any_pointer for own in reals for p in own.parameters]
        return bool(plain) and all(plain)

    def rivals(self, family: str) -> set[str]:
        """The families with a function that a call may prefer to one that this family has.

        A call tries the integers before the reals, and never goes from those to complex numbers.
        """
        offers = {
            (own.function.family, (own.mode, own.named), sort_of(own.function.type))
            for own in self.overloads
            if self.mixed and sort_of(own.function.type)
        }
        mine = {(call, sort) for name, call, sort in offers if name == family}
        mine |= {(call, "kInteger") for call, sort in mine if sort == "kReal"}
        return {name for name, call, sort in offers if (call, sort) in mine}

    def members(self, family: str) -> Iterator[str]:
        """The functions of its struct in a family's header."""
        alike: dict[object, list[Overload]] = {}
        for own in (own for own in self.overloads if own.function.family == family):
            alike.setdefault((own.named, own.function.signature), []).append(own)
        return map(_member, alike.values())

    @property
    def macros(self) -> list[str]:
        """Those that give it its public templates: without a named type, with one, or both."""
        named = sorted({own.named is not None for own in self.overloads})
        return ["GM_IMPL_OVERLOAD" + "_FOR_TYPE" * own for own in named]


def _overload(function: Function) -> Overload:
    signature = function.signature
    types = [parameter.type for parameter in signature.parameters]
    if function.to:
        return Overload(function, function.to)
    told = function.type in types or function.type.is_word or "T" not in function.entry.pattern
    return Overload(function, None if told else signature.result or function.type)


def cpp_name(name: str) -> str:
    """That of an operation or a type, in the namespace."""
    return name + "_" * (name in _TAKEN)


def _name(function: Function) -> str:
    if function.type.is_word:  # all such types are one to C++
        return function.symbol.removeprefix("gm_").removesuffix(f"_{function.suffix}")
    return cpp_name(function.entry.operation)


def _distinct(functions: Iterable[Function]) -> Iterator[Overload]:
    """Where two functions look alike to C++, the first has the name."""
    seen = set()
    for overload in map(_overload, functions):
        if (key := (overload.mode, overload.named, overload.shape)) not in seen:
            seen.add(key)
            yield overload


def _has_name(function: Function) -> bool:
    """One that its spec names has no other, and a project's class may be one of ours to C++."""
    signature = function.signature
    is_included = any(port.type.is_included for port in (*signature.inputs, *signature.outputs))
    return not function.alias and not is_included


def operations(library: Library) -> list[Operation]:
    """In the order of the specs."""
    by_name: dict[str, list[Function]] = {}
    for function in filter(_has_name, library.public()):
        by_name.setdefault(_name(function), []).append(function)
    for name, other in library.vendor_names.also_covers.items():
        if other in by_name:
            by_name.setdefault(name, []).extend(by_name[other])
    return [
        Operation(name, functions[0].entry.summary, tuple(_distinct(functions)))
        for name, functions in by_name.items()
    ]
