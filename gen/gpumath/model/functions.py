"""What the specs say, with every entry expanded to its functions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Literal

from gpumath.base.errors import Location
from gpumath.model.catalog import Catalog
from gpumath.model.conditions import Condition
from gpumath.model.formulas import Formula
from gpumath.model.homes import USUAL_HOME, Home
from gpumath.model.identity import Identity
from gpumath.model.targets import Target
from gpumath.model.types import Mode, Type
from gpumath.model.vendors import VendorNames

RETURN = "return"  # the name of the returned value among a function's outputs
SET_ASIDE = "gm_impl_builtin_"  # starts the name of a built-in that is private or has been replaced
OWN = "gm_own_"  # starts the `symbol` of a function with an alias, which so replaces no built-in
PRIVATE_FAMILY = "detail"  # has the built-ins, where they are not public


@dataclass(frozen=True)
class Parameter:
    """`read` is a pointer to a constant, `write` one to a result, and `update` one to both.

    A pointer is to element `offset` of `count`. spec.arguments reads the fields from there on.
    """

    name: str
    type: Type
    passing: Literal["value", "read", "write", "update"] = "value"
    count: int = 1
    offset: int = 0
    values: tuple[int, ...] = ()
    uniform: bool = False
    default: str = ""
    any_pointer: bool = False
    shared: bool = False
    terms: bool = False
    times: str = ""

    @property
    def is_complex(self) -> bool:
        """Whether a formula takes it for one complex number."""
        return self.type.kind == "complex" and self.count == 1

    @property
    def is_lanemask(self) -> bool:
        """Whether it says which threads of a warp make the call."""
        return "threads" in self.type.properties and self.passing == "value"

    def declaration(self, type_name: str) -> str:
        """The parameter as C writes it."""
        form = {"value": "{} {}", "read": "const {} *{}"}.get(self.passing, "{} *{}")
        return form.format("void" if self.any_pointer else type_name, self.name)


@dataclass(frozen=True, eq=False)
class Signature:
    """`result` is None for void."""

    result: Type | None
    parameters: tuple[Parameter, ...]
    lanewise: bool = True  # on like packets, a lane of the result depends on that lane alone

    @cached_property
    def inputs(self) -> tuple[Parameter, ...]:
        """What the function reads."""
        return tuple(p for p in self.parameters if p.passing != "write")

    @cached_property
    def outputs(self) -> tuple[Parameter, ...]:
        """What it gives, the returned value first."""
        returned = (Parameter(RETURN, self.result),) if self.result else ()
        written = (p for p in self.parameters if p.passing in {"write", "update"} and not p.shared)
        return returned + tuple(
            replace(p, passing="write") if p.type.is_accumulator else p for p in written
        )

    @cached_property
    def scratch(self) -> tuple[Parameter, ...]:
        """Shared memory to work in. With any, all the threads of a block make the call."""
        return tuple(p for p in self.parameters if p.shared)

    @cached_property
    def width(self) -> int:
        """The lanes of a function that takes and gives only like packets and masks, or else 1."""
        ports = [port for port in (*self.inputs, *self.outputs) if port.type.kind != "mask"]
        lanes = {p.type.lanes if p.type.fills_rows and p.count == 1 else 1 for p in ports}
        return lanes.pop() if len(lanes) == 1 and self.lanewise else 1

    def columns(self, port: Parameter) -> int:
        """How many numbers of a parameter one row of the verifier holds."""
        if port.type.is_accumulator and port.passing == "write":
            return 2  # see gen/verify/accumulator.h
        return 1 if self.width > 1 else port.count * port.type.lanes

    def _halves(self, spell: Callable[[Type], str]) -> tuple[str, str]:
        parameters = ", ".join(p.declaration(spell(p.type)) for p in self.parameters)
        return spell(self.result) if self.result else "void", parameters or "void"

    @cached_property
    def _in_headers(self) -> tuple[str, str]:
        return self._halves(str)

    @cached_property
    def _in_docs(self) -> tuple[str, str]:
        return self._halves(lambda own: own.shown)

    def declaration(self, name: str, for_docs: bool = False) -> str:
        """The function's head in C."""
        result, parameters = self._in_docs if for_docs else self._in_headers
        return f"{result} {name}({parameters})"


def call_of(name: str, signature: Signature) -> str:
    """A call with the signature's parameters. A name that has its arguments is one already."""
    arguments = ", ".join(parameter.name for parameter in signature.parameters)
    return f"{name}({arguments})" if name and "(" not in name else name


@dataclass(frozen=True)
class Special:
    """Results that hold exactly wherever `when` does, by output."""

    when: Formula
    results: Mapping[str, Formula]


@dataclass(frozen=True)
class Model:
    """A C function that gives the right bits."""

    name: str
    file: Path
    source: str
    reached: str  # the part of the source that it uses


@dataclass(frozen=True, eq=False)
class Meaning:
    """The right results of a function, whatever its rounding."""

    references: Mapping[str, Formula]
    model: Model | None
    special: tuple[Special, ...]
    domain: Formula | None
    ulp_floor: Formula | None


@dataclass(frozen=True, eq=False)
class Code:
    """C text, with the identifiers of ours that it mentions.

    `maybe` are those of `uses` that it calls by an alias, among which the compiler chooses.
    """

    text: str
    uses: tuple[str, ...]
    where: Location
    maybe: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Implementation:
    """A body, for the targets that meet `when` and no earlier one."""

    when: Condition
    body: Code
    native: bool


@dataclass(frozen=True)
class Paths:
    """C bodies that reach each path of a correctly rounded function alone, for a search."""

    fast: str
    accurate: str
    bits: int  # the accurate path errs by at most 2^-bits of the value


@dataclass(frozen=True, eq=False)
class Entry:
    """What the functions of one spec entry have in common."""

    pattern: str  # their name, with T and R for the types
    operation: str  # the same without the types
    summary: str
    notes: str
    requires: Condition
    internal: bool
    where: Location
    synthesized: bool = False  # it has no bodies, so `synth` finds its code
    home: Home = USUAL_HOME

    @property
    def needs(self) -> str:
        """`requires` in words."""
        macros = " and ".join(self.requires.required_macros)
        return self.requires.text + f" (define {macros})" * bool(macros)


@dataclass(frozen=True, eq=False)
class Function:
    """One C function.

    `symbol` tells it from all others in bodies, kernels and evidence. The headers declare it by
    that too, unless its spec gives it another name or a namespace: then it has an `alias`.
    """

    symbol: str
    family: str
    entry: Entry
    type: Type
    to: Type | None  # the result of a conversion
    signature: Signature
    suffix: str  # a mode's name, "default" or "fast"
    mode: Mode  # in which the reference is rounded
    max_ulp: float  # 0: bit for bit
    flag_proof: bool  # no compiler flag changes its results
    rounds: bool  # it is the function of a rounding mode, or the same as one
    meaning: Meaning | None
    equivalent: str
    implementations: tuple[Implementation, ...]
    baselines: tuple[tuple[str, str], ...] = ()  # a label, and an expression to be timed beside it
    alias: str = ""
    is_overloaded: bool = False  # another function has its alias
    paths: Paths | None = None

    @property
    def stem(self) -> str:
        """Such as add_f32_rd."""
        return self.symbol.removeprefix(OWN if self.alias else "gm_")

    @property
    def short_names(self) -> tuple[str, str]:
        """Its operation, and its own name without the prefix."""
        return self.entry.operation, self.stem

    @property
    def name(self) -> str:
        """As it is declared."""
        return self.alias or self.symbol

    @property
    def full_name(self) -> str:
        """As it is called from outside its namespace."""
        space = self.entry.home.namespace
        return f"{space}::{self.name}" if space else self.name

    @property
    def label(self) -> str:
        """As reports and pages name it."""
        if not self.is_overloaded:
            return self.name
        types = (
            p.declaration(p.type.shown).removesuffix(p.name) for p in self.signature.parameters
        )
        return f"{self.name}({', '.join(own.strip() for own in types)})"

    @property
    def anchor(self) -> str:
        """Its place on a page."""
        return f"{self.name}-{self.stem}" if self.is_overloaded else self.name

    @property
    def equivalent_call(self) -> str:
        """Empty if it has no vendor equivalent."""
        return call_of(self.equivalent, self.signature)

    @property
    def equivalent_name(self) -> str:
        """The vendor equivalent without its arguments, if it has any."""
        return self.equivalent.partition("(")[0]

    @property
    def equivalent_key(self) -> str:
        """Its name in an SDK profile. The half types share names, so there the type is added."""
        name = self.equivalent_name
        is_shared = self.type.scalar.bits == 16 and name.startswith(("__h", "h"))
        return f"{name}({self.type.name})" if is_shared else name

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """What it requires, and then when each implementation applies."""
        return (self.entry.requires, *[own.when for own in self.implementations])

    @cached_property
    def support_key(self) -> object:
        """Equal for functions that are native, emulated and unsupported on the same targets."""
        return self.conditions, *[own.native for own in self.implementations]

    @cached_property
    def declaration(self) -> str:
        """Its head in C."""
        return self.signature.declaration(self.name)

    def choose(self, target: Target) -> Implementation | None:
        """The implementation that a target gets, if the function is supported there."""
        if not self.entry.requires.holds(target):
            return None
        for implementation in self.implementations:
            if implementation.when.holds(target):
                return implementation
        return None


@dataclass(frozen=True, eq=False)
class Helper:
    """One definition of a helper file, with the comment above it."""

    names: tuple[str, ...]
    code: Code


@dataclass(frozen=True, eq=False)
class HelperFile:
    """A C file beside a spec. `name` is that of its copy among the headers."""

    name: str
    origin: str
    comment: str
    helpers: tuple[Helper, ...]
    home: Home = USUAL_HOME


@dataclass(frozen=True)
class Constant:
    """A public macro."""

    name: str
    value: str
    summary: str
    where: Location
    home: Home = USUAL_HOME


@dataclass(frozen=True, eq=False)
class Synthesis:
    """The file that `synth` makes for one scalar type and mode of an entry."""

    path: Path
    functions: tuple[Function, ...]  # that call it, a scalar one first
    key: str  # a hash of what it must be made from
    fault: str  # why it cannot be used, such as "is missing"
    built_in: bool


@dataclass(frozen=True)
class Family:
    """The functions of one header and one page."""

    name: str
    summary: str
    description: str
    origins: tuple[str, ...]
    functions: tuple[Function, ...]
    helper_files: tuple[HelperFile, ...]
    constants: tuple[Constant, ...]
    known_as: tuple[tuple[str, str, str], ...]  # a library, a short name of ours, and theirs
    syntheses: tuple[Synthesis, ...] = ()

    def public(self) -> list[Function]:
        """The functions that are documented and verified."""
        return [function for function in self.functions if not function.entry.internal]

    def by_entry(self) -> list[tuple[Entry, list[Function]]]:
        """Its functions, with those of one spec entry together."""
        return [(entry, list(run)) for entry, run in groupby(self.functions, lambda f: f.entry)]


@dataclass(frozen=True)
class Specs:
    """Everything that was loaded."""

    catalog: Catalog
    vendor_names: VendorNames
    families: tuple[Family, ...]
    notices: tuple[str, ...]
    files: tuple[Path, ...]  # that it came from, folders included
    identity: Identity
