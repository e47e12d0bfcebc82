"""The headers of the C++ names: what all share, and what each type and each family adds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from gpumath.headers.emitters.c import relative, type_header
from gpumath.headers.emitters.cpp import Operation, cpp_name, operations, sort_of
from gpumath.headers.emitters.float_formats import format_of
from gpumath.headers.emitters.interface import Emitter
from gpumath.model.types import Type

_VECTORS = "vectors"  # the header of the types that are taken lane by lane
_ARITHMETIC = ("+", "-", "*", "/")


class Part(NamedTuple):
    """One header, or one stretch of a single header."""

    path: str
    includes: Sequence[str]
    code: str


def _header(own: Type) -> str:
    return own.properties.get("header", "")


class CppNames(Emitter):
    """<gpumath/gpumath.hpp>, and a .hpp for each family."""

    @cached_property
    def _operations(self) -> list[Operation]:
        return operations(self.library)

    @cached_property
    def _families(self) -> dict[str, list[Operation]]:
        found: dict[str, list[Operation]] = {own.name: [] for own in self.library.families}
        for operation in self._operations:
            for family in operation.families:
                found[family].append(operation)
        return {family: own for family, own in found.items() if own}

    @cached_property
    def _types(self) -> list[Type]:
        """Those that the headers define, and that C++ can tell apart."""
        headers = {"", _VECTORS, *self.layout.type_headers}
        return [
            own
            for own in self.library.catalog.types.values()
            if _header(own) in headers
            and not own.is_included
            and not {"same", "threads"} & own.properties.keys()
        ]

    @cached_property
    def _natives(self) -> list[Type]:
        return sorted((t for t in self._types if sort_of(t) == "kReal"), key=lambda t: t.bits)

    @cached_property
    def _complexes(self) -> list[Type]:
        return [own for own in self._types if own.kind == "complex"]

    def _path(self, name: str) -> str:
        return self.library.identity.path(name)

    def _family_path(self, family: str) -> str:
        """A spec's `header`, or the umbrella, may have taken the usual one."""
        usual = self._path(f"{family}.hpp")
        taken = {f"{self.library.identity.umbrella}pp", *(own.path for own in self.layout.headers)}
        return self._path(f"bodies/{family}.hpp") if usual in taken else usual

    def _guard(self, path: str) -> str:
        identity, name = self.library.identity, path.removeprefix(self._path(""))
        if path == f"{identity.umbrella}pp":
            return f"{identity.guard}PP"
        return f"GM_{'IMPL' if '/' in name else 'FAMILY'}_" + re.sub(r"\W", "_", name).upper()

    def _render(self, name: str, **context: object) -> str:
        return self.library.identity.render(f"headers/cpp/{name}.j2", **context)

    def _traits(self, types: Iterable[Type]) -> str:
        return self._render(
            "traits",
            types=types,
            vectors=[own for own in self._types if _header(own) == _VECTORS],
            format_of=partial(format_of, natives=self._natives),
        )

    def _routes(self, operation: Operation) -> str:
        """How it takes arguments that none of its functions does."""
        names = self.library.vendor_names
        routes = {
            "kByLanes": operation.goes_by_lanes,
            "kThroughFloat": operation.name in names.through_float,
        }
        if operation.name.partition("_")[0] == names.operators["cast"]:
            routes = {"kConverts": all(own.function.to for own in operation.overloads)}
        return " | ".join(name for name, holds in routes.items() if holds) or "0"

    def _names(self) -> Part:
        """It knows the types that arguments mix with, whichever family a file includes."""
        library, operators = self.library, self.library.vendor_names.operators
        narrow, wide = self._natives
        widen = library.functions.get(f"gm_{wide.name}_from_{narrow.name}")
        known = {operation.name for operation in self._operations}
        code = self._render(
            "names",
            catalog=library.catalog,
            operations=self._operations,
            routes=self._routes,
            absent=[name for name in operators.values() if name not in known],
            cast=operators["cast"],
            families=self._families,
            numbers=[(own, sort_of(own)) for own in self._types if sort_of(own)],
            complexes=self._complexes,
            widen=widen and widen.symbol,
            traits=self._traits(own for own in self._types if _header(own) in {"", _VECTORS}),
        )
        needed = (_header(own) for t in self._complexes for own in (t.scalar, t))
        types = (f"types/{name}.h" for name in dict.fromkeys([_VECTORS, *needed]) if name)
        includes = [self._path(name) for name in ("config.h", *types)]
        includes += [library.header_of(widen)] if widen else []
        return Part(self._path("detail/names.hpp"), includes, code)

    def _values(self, names: Part) -> Part:
        operators = dict(self.library.vendor_names.operators)
        code = self._render(
            "values",
            arithmetic={sign: operators.pop(sign) for sign in _ARITHMETIC},
            comparisons={sign: name for sign, name in operators.items() if not sign.isalpha()},
            negation=operators["negation"],
        )
        return Part(self._path("detail/values.hpp"), [names.path], code)

    def _of_types(self, names: Part, values: Part) -> Iterator[Part]:
        """An operation that has a type's name keeps it."""
        taken = {operation.name for operation in self._operations}
        for name in (own for own in self.layout.type_headers if own != _VECTORS):
            if types := [own for own in self._types if _header(own) == name]:
                floats = [own for own in types if own.kind == "float"]
                classes = {cpp_name(t.name): t for t in floats if cpp_name(t.name) not in taken}
                code = self._render("types", traits=self._traits(types), values=classes)
                yield Part(
                    self._path(f"types/{name}.hpp"), [(values if floats else names).path], code
                )

    def _of_family(self, family: str, names: Part, types: Sequence[str]) -> Part:
        """It includes the C++ of the families that its C includes, and of its rivals.

        Without those, what a call means would depend on what else a file includes.
        """
        own = self._families[family]
        headers = [h for h in self.layout.headers if family in (s.family.name for s in h.sections)]
        called = {path for header in headers for path in header.others}
        others = {
            s.family.name for h in self.layout.headers if h.path in called for s in h.sections
        }
        others = others.union(*(operation.rivals(family) for operation in own)) - {family}
        used = (self._path(f"types/{name}.hpp") for h in headers for name in h.type_headers)
        includes = [*(header.path for header in headers), names.path]
        includes += [path for path in dict.fromkeys(used) if path in types]
        includes += [self._family_path(name) for name in self._families if name in others]
        code = self._render("family", family=family, operations=own)
        return Part(self._family_path(family), includes, code)

    def _parts(self) -> list[Part]:
        """Each comes after those that it needs, and the last includes them all."""
        names = self._names()
        values = self._values(names)
        types = list(self._of_types(names, values))
        families = [self._of_family(own, names, [t.path for t in types]) for own in self._families]
        shared = [names, *[values] * any(values.path in own.includes for own in types)]
        umbrella = self.library.identity.umbrella
        everything = [umbrella, *(own.path for own in (names, *types, *families))]
        last = Part(f"{umbrella}pp", everything, self._render("all", complexes=self._complexes))
        return [*shared, *types, *families, last]

    def files(self) -> dict[str, str]:
        if not self.shape.has_overloads(self.library):
            return {}
        files = {self._path(f"types/{_VECTORS}.h"): type_header(self.library, _VECTORS)}
        for path, includes, code in self._parts():
            context = {
                "guard": self._guard(path),
                "includes": relative(path, includes),
                "code": code,
            }
            files[path] = self._render("file.hpp", **context)
        return files

    def section(self) -> str:
        if not self.shape.overloads:
            return ""
        texts = [part.code for part in self._parts()]
        if _VECTORS not in self.layout.type_headers:
            texts.insert(0, self.library.catalog.type_headers[_VECTORS])
        return "\n".join(["#ifdef __cplusplus", *texts, "#endif\n"])
