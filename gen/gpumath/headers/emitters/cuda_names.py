"""What <gpumath/cuda_compat.h> gives HIP code under CUDA's names.

It has every intrinsic with exact results, whatever the SDK offers, since releases differ in which
they get wrong. Of the approximations, it has only what some SDK lacks.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gpumath.base import ctext
from gpumath.headers.emitters.interface import Emitter
from gpumath.model.functions import SET_ASIDE, Function
from gpumath.model.library import Library
from gpumath.model.platforms.cuda import CUDA
from gpumath.model.platforms.hip import HIP
from gpumath.model.types import Type
from gpumath.model.vendors import Overload

FAMILY = "cuda_compat"


@dataclass(frozen=True)
class Name:
    """A macro that leads to overloads of ours."""

    name: str
    overloads: Sequence[Overload]

    @property
    def ours(self) -> str:
        """What the macro stands for."""
        return "gm_cuda_" + self.name.removeprefix("__")

    @property
    def is_open(self) -> bool:
        """Whether it takes a pointer, so that the SDK may have it for more types than we do."""
        return any("*" in own for o in self.overloads for own, _ in o.parameters)


def spelt(own: Type) -> str:
    """As CUDA does, whose 64-bit integers are `long long`."""
    return "unsigned" if own.is_word else own.properties.get("plain", own.c)


def _of_equivalent(function: Function) -> Overload:
    signature = function.signature
    parameters = tuple(
        (
            spelt(p.type) if p.passing == "value" else p.declaration(p.type.c)[: -len(p.name)],
            p.name,
        )
        for p in signature.parameters
    )
    call = f"{function.symbol}({', '.join(name for _, name in parameters)})"
    result = spelt(signature.result) if signature.result else "void"
    return Overload(function.equivalent, result, parameters, f"return {call};")


def _equivalents(library: Library) -> Iterator[Overload]:
    """Where two differ only in the signs of integers, CUDA has one, and that is the unsigned."""
    in_hip = library.catalog.offered(HIP)
    in_cuda = set[str]().union(*library.catalog.offered(CUDA))
    chosen: dict[object, Function] = {}
    for function in library.functions.values():
        ports = function.signature.parameters
        if function.alias or function.type.is_own:
            continue
        if not function.equivalent.isidentifier() or any(port.is_lanemask for port in ports):
            continue
        is_half = function.type.scalar.kind == "float" and function.type.scalar.bits == 16
        is_exact = not function.max_ulp and (function.equivalent.startswith("__") or is_half)
        lacking = function.max_ulp and not all(function.equivalent_key in names for names in in_hip)
        if function.equivalent_key in in_cuda and (is_exact or lacking):
            shape = tuple(
                p.type.bits if p.type.kind.endswith("signed") and p.passing == "value" else p.type
                for p in ports
            )
            other = chosen.setdefault((function.equivalent, shape), function)
            if (other.max_ulp, other.type.kind == "signed") > (function.max_ulp, False):
                chosen[function.equivalent, shape] = function
    return map(_of_equivalent, chosen.values())


def is_complete(library: Library) -> bool:
    """Whether it has all that the header calls. A part would hide some of the SDK's overloads."""
    calls = (
        name
        for overload in library.vendor_names.definitions
        for name in re.findall(r"\b(gm_(?!cuda_)\w+)\(", overload.body)
    )
    is_whole = library.identity.builtins and not library.is_part
    return is_whole and all(name in library.functions for name in calls)


def _originals(library: Library) -> dict[str, str]:
    """The new names of the built-ins that a user has replaced."""
    aside = (symbol for symbol in library.functions if symbol.startswith(SET_ASIDE))
    return {"gm_" + symbol.removeprefix(SET_ASIDE): symbol for symbol in aside}


def names(library: Library) -> list[Name]:
    """A definition takes the place of its name's vendor equivalents."""
    defined = library.vendor_names.definitions
    taken = {overload.name for overload in defined}
    by_name: dict[str, list[Overload]] = {}
    if originals := _originals(library):
        defined = tuple(replace(own, body=ctext.rename(own.body, originals)) for own in defined)
    for overload in (*(own for own in _equivalents(library) if own.name not in taken), *defined):
        by_name.setdefault(overload.name, []).append(overload)
    return [Name(name, overloads) for name, overloads in by_name.items()]


class CudaNames(Emitter):
    """A family of the user's may have taken the header's name, and then keeps it."""

    def files(self) -> dict[str, str]:
        library, identity = self.library, self.library.identity
        if not is_complete(library) or any(own.name == FAMILY for own in library.families):
            return {}
        texts = (library.vendor_names.types, library.vendor_names.classes)
        types, classes = (ctext.rename(text, _originals(library)) for text in texts)
        context = {"names": names(library), "types": types, "classes": classes}
        return {
            identity.path(f"{FAMILY}.h"): identity.render("headers/cuda_compat.h.j2", **context)
        }
