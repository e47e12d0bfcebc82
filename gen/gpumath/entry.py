"""Expands one entry of a spec into a function for each of its types and modes."""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from gpumath import ctext, meaning, sandbox
from gpumath.catalog import Catalog, Type
from gpumath.condition import ALWAYS, Condition
from gpumath.document import Value
from gpumath.model import Code, Entry, Function, Implementation, Meaning, Signature
from gpumath.signature import parse_signature

REQUIRED = ("name", "summary", "signature", "types", "implementations")
OPTIONAL = (
    *meaning.KEYS,
    *(
        "to",
        "variant",
        "rounding",
        "max_ulp",
        "requires",
        "twin",
        "notes",
        "internal",
        "flag_proof",
    ),
)
IMPLEMENTATION_KEYS = ("when", "native", "types", "to", "rounding")

_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", re.ASCII)
_MAX_SYMBOL = 120


@dataclass(frozen=True)
class _Recipe:
    """An implementation before its body is rendered. A filter that is empty lets all through."""

    when: Condition
    body: Value
    native: bool
    filters: Mapping[str, list[str]]

    def fits(self, **axes: str) -> bool:
        return all(axes[key] in allowed for key, allowed in self.filters.items())


class _Expander:
    def __init__(self, value: Value, family: str, folder: Path, catalog: Catalog) -> None:
        self.value, self.family, self.folder, self.catalog = value, family, folder, catalog
        named = {key.data: item.data for key, item in value.pairs("a function")}.get("name")
        self.what = f"function '{named}'" if isinstance(named, str) else "a function"
        self.fields = fields = value.fields(self.what, REQUIRED, OPTIONAL)
        self.types = fields["types"].choices("type", catalog.types)
        self.results = fields["to"].choices("type", catalog.types) if "to" in fields else []
        self.suffixes = ["default"]
        if "rounding" in fields:
            self.suffixes = fields["rounding"].choices("mode", [*catalog.modes, "default", "fast"])
        self.recipes = [
            self.recipe(x) for x in fields["implementations"].items("'implementations'")
        ]
        self.entry = Entry(
            pattern=self.stem({"type": "T", "to": "R"}),
            summary=" ".join(fields["summary"].text("'summary'").split()),
            notes=fields["notes"].text("'notes'").strip() if "notes" in fields else "",
            requires=catalog.condition(fields["requires"]) if "requires" in fields else ALWAYS,
            internal=self.flag("internal"),
            where=fields["name"].where,
        )
        if "max_ulp" in fields and set(self.suffixes) <= set(catalog.modes):
            raise fields["max_ulp"].error(
                "a rounding mode is judged bit for bit, so it has no bound"
            )

    def flag(self, key: str) -> bool:
        return key in self.fields and self.fields[key].flag(f"'{key}'")

    def recipe(self, value: Value) -> _Recipe:
        fields = value.fields(f"an implementation of {self.what}", ["body"], IMPLEMENTATION_KEYS)
        known = {"types": self.catalog.types, "to": self.catalog.types}
        filters = {key: fields[key].choices("type", known[key]) for key in known if key in fields}
        if "rounding" in fields:
            modes = [*self.catalog.modes, "default", "fast"]
            filters["rounding"] = fields["rounding"].choices("mode", modes)
        when = self.catalog.condition(fields["when"]) if "when" in fields else ALWAYS
        native = "native" in fields and fields["native"].flag("'native'")
        return _Recipe(when, fields["body"], native, filters)

    def stem(self, context: Mapping[str, str]) -> str:
        """The symbol without its mode. The type follows the name, unless the name places it."""
        name = self.fields["name"]
        parts = [sandbox.render(name, "'name'", context)]
        if not re.search(r"\{\{\s*type\s*\}\}", str(name.data)):
            parts.append(context["type"])
        if "variant" in self.fields:
            parts.append(self.fields["variant"].text("'variant'"))
        return "gm_" + "_".join(parts)

    def functions(self) -> Iterator[Function]:
        for name in self.types:
            for to in self.results or [""]:
                if to != name:
                    yield from self.modes(self.catalog.types[name], self.catalog.types.get(to))

    def modes(self, own: Type, to: Type | None) -> Iterator[Function]:
        variables = {"T": own} | ({"R": to} if to else {})
        names = {"type": own.name} | ({"to": to.name} if to else {})
        stem = self.stem(names)
        if not _NAME.fullmatch(stem) or len(stem) > _MAX_SYMBOL:
            cause = f"'{stem}' is no function name; use lower-case letters, digits and single '_'"
            raise self.fields["name"].error(cause)
        signature = parse_signature(
            self.fields["signature"], {**self.catalog.spellings, **variables}
        )
        sense = None
        if not self.entry.internal:
            sense = meaning.read_meaning(
                self.value, self.fields, signature, own, self.types, self.folder
            )
        for suffix in self.suffixes:
            function = self.outline(stem, own, signature, suffix, sense)
            exact = function.max_ulp == 0
            context: dict[str, object] = {
                **variables,
                **names,
                "name": sandbox.render(self.fields["name"], "'name'", names),
                "args": ", ".join(parameter.name for parameter in signature.parameters),
                "mode": function.mode.name if exact else suffix,
                **({"M": function.mode} if exact else {}),
            }
            twin = meaning.for_type(self.fields.get("twin"), "twin", own.name, self.types)
            yield replace(
                function,
                twin=sandbox.render(twin, "'twin'", context) if twin else "",
                implementations=tuple(self.implementations(function, context, variables)),
            )

    def outline(
        self, stem: str, own: Type, signature: Signature, suffix: str, sense: Meaning | None
    ) -> Function:
        """The function without its code."""
        rounded = suffix in self.catalog.modes
        bound = meaning.for_type(self.fields.get("max_ulp"), "max_ulp", own.name, self.types)
        if bound is None and not rounded and ("max_ulp" in self.fields or suffix == "fast"):
            raise self.fields.get("max_ulp", self.value).error(
                f"{self.what} needs a 'max_ulp' for {own.name}"
            )
        max_ulp = bound.number("'max_ulp'") if bound and not rounded else 0.0
        into_integer = bool(signature.outputs) and signature.outputs[0].type.kind != "float"
        mode = self.catalog.modes[suffix if rounded else "rz" if into_integer else "rn"]
        return Function(
            symbol=stem if suffix == "default" else f"{stem}_{suffix}",
            family=self.family,
            entry=self.entry,
            type=own,
            signature=signature,
            suffix=suffix,
            mode=mode,
            max_ulp=max_ulp,
            flag_proof=not max_ulp and (mode.name in self.suffixes or self.flag("flag_proof")),
            meaning=sense,
            twin="",
            implementations=(),
        )

    def implementations(
        self, function: Function, context: Mapping[str, object], variables: Mapping[str, Type]
    ) -> Iterator[Implementation]:
        axes = {"types": function.type.name, "to": str(context.get("to", ""))}
        for recipe in self.recipes:
            if not any(
                recipe.fits(**axes, rounding=str(m)) for m in (context["mode"], function.suffix)
            ):
                continue
            text = sandbox.render(recipe.body, "a body", context)
            text = ctext.rename(text, lambda word: variables[word].c if word in variables else word)
            if cause := ctext.imbalance(text):
                raise recipe.body.error(f"broken body of {function.symbol}: {cause}")
            body = Code(textwrap.dedent(text).strip(), ctext.uses(text), recipe.body.where)
            yield Implementation(recipe.when, body, recipe.native)


def expand_entry(value: Value, family: str, folder: Path, catalog: Catalog) -> list[Function]:
    """The functions of one item of `functions`. Files that it names are found from `folder`."""
    return list(_Expander(value, family, folder, catalog).functions())
