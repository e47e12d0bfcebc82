"""Expands one entry of a spec into a function for each of its types and modes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from gpumath.base import ctext
from gpumath.base.document import Value
from gpumath.model.catalog import Catalog
from gpumath.model.conditions import ALWAYS, assuming
from gpumath.model.functions import OWN, Entry, Function, Meaning, Signature, call_of
from gpumath.model.homes import Home
from gpumath.model.types import Type
from gpumath.spec import arguments, bodies, bodiless, likeness, meaning, paths, sandbox
from gpumath.spec.conditions import read_condition
from gpumath.spec.data import type_names
from gpumath.spec.signature import parse_signature

REQUIRED = ("name", "summary", "signature", "types")
OPTIONAL = (
    *meaning.KEYS,
    *("to", "variant", "rounding", "max_ulp", "requires", "twin", "notes", "arguments", "like"),
    *("operation", "internal", "flag_proof", "untyped", "lanewise", "rivals", "implementations"),
    *("symbol", "paths", "shortcuts"),
)

_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", re.ASCII)
_MAX_SYMBOL = 120


class Outline:
    """An entry as far as it takes to name its functions, which is far quicker than making them."""

    def __init__(self, value: Value, catalog: Catalog) -> None:
        self.value, self.catalog = value, catalog
        named = {key.data: item.data for key, item in value.pairs("a function")}.get("name")
        self.what = f"function '{named}'" if isinstance(named, str) else "a function"
        self.fields = fields = value.fields(self.what, REQUIRED, OPTIONAL)
        self.types = type_names(fields["types"], catalog)
        self.results = type_names(fields["to"], catalog) if "to" in fields else []
        self.suffixes = ["default"]
        if "rounding" in fields:
            self.suffixes = fields["rounding"].choices("mode", catalog.suffixes)
        self.synthesized = "implementations" not in fields
        if self.synthesized:
            self.types = bodiless.types_with_pairs(self.what, fields, self.types, catalog)

    def flag(self, key: str) -> bool:
        """False where the key is not given."""
        return key in self.fields and self.fields[key].flag(f"'{key}'")

    def names(self, context: Mapping[str, object]) -> tuple[str, str]:
        """The name, and the symbol without its mode. The type follows unless the name places it."""
        name = self.fields["name"]
        parts = [sandbox.render(name, "'name'", context)]
        if not re.search(r"\{\{\s*type\s*\}\}", str(name.data)) and not self.flag("untyped"):
            parts.append(str(context["type"]))
        if "variant" in self.fields:
            parts.append(self.fields["variant"].text("'variant'"))
        return parts[0], "gm_" + "_".join(parts)

    def instances(self) -> Iterator[tuple[Type, Type | None, str, str]]:
        """Each type, with that of a conversion's result, and the two names."""
        types = self.catalog.types
        for own in self.types:
            for to in self.results or [""]:
                if to != own:
                    context = {"type": own, "T": types[own]} | ({"to": to} if to else {})
                    yield types[own], types.get(to), *self.names(context)

    def symbols(self) -> list[str]:
        """Those of its functions."""
        return [_symbol(stem, suffix) for *_, stem in self.instances() for suffix in self.suffixes]


def _symbol(stem: str, suffix: str) -> str:
    return stem if suffix == "default" else f"{stem}_{suffix}"


class _Expander(Outline):
    def __init__(
        self, value: Value, family: str, home: Home, folders: Mapping[str, Path], catalog: Catalog
    ) -> None:
        super().__init__(value, catalog)
        self.family, self.folders, fields = family, folders, self.fields
        if "shortcuts" in fields and not self.synthesized:
            raise fields["shortcuts"].error(
                "only an entry without 'implementations' has 'shortcuts'"
            )
        key = "shortcuts" if self.synthesized else "implementations"
        listed = fields[key].items(f"'{key}'") if key in fields else []
        self.recipes = [bodies.read_recipe(item, self.what, catalog) for item in listed]
        requires = read_condition(fields["requires"], catalog) if "requires" in fields else ALWAYS
        self.entry = Entry(
            pattern=self.names({"type": "T", "to": "R", "T": defaultdict(lambda: "U")})[1],
            operation=likeness.operation(fields),
            summary=" ".join(fields["summary"].text("'summary'").split()),
            notes=fields["notes"].text("'notes'").strip() if "notes" in fields else "",
            requires=assuming(requires, requires.required_macros),
            internal=self.flag("internal"),
            where=fields["name"].where,
            synthesized=self.synthesized,
            home=home,
        )
        if "operation" in fields and not _NAME.fullmatch(self.entry.operation):
            raise fields["operation"].error("use lower-case letters, digits and single '_'")
        if "rs" in self.suffixes and "model" not in fields:
            raise fields["rounding"].error("no formula states a stochastic result; name a 'model'")
        if "max_ulp" in fields and set(self.suffixes) <= set(catalog.modes):
            cause = "a rounding mode is judged bit for bit, so it has no bound"
            raise fields["max_ulp"].error(cause)

    def signature(self, variables: Mapping[str, Type]) -> Signature:
        value = self.for_type("signature", variables["T"]) or self.fields["signature"]
        signature = parse_signature(value, self.catalog, variables)
        if "arguments" in self.fields:
            signature = arguments.with_arguments(signature, self.fields["arguments"], variables)
        if "lanewise" in self.fields:
            signature = replace(signature, lanewise=self.flag("lanewise"))
        arguments.check_size(signature, value)
        return signature

    def modes(self, own: Type, to: Type | None, name: str, stem: str) -> Iterator[Function]:
        if not _NAME.fullmatch(stem) or len(stem) > _MAX_SYMBOL:
            cause = f"'{stem}' is no function name; use lower-case letters, digits and single '_'"
            raise self.fields["name"].error(cause)
        signature = self.signature(bodies.type_variables(own, to))
        if self.entry.synthesized:
            bodiless.check_signature(self.what, self.fields["signature"], signature, own)
        sense = None
        if not self.entry.internal:
            known = self.catalog.types
            sense = meaning.read_meaning(
                self.value, self.fields, signature, own, known, self.folders
            )
        variant = str(self.fields["variant"].data) if "variant" in self.fields else ""
        equivalent = self.for_type("twin", own)
        if self.entry.synthesized and own.lane and equivalent is self.for_type("twin", own.lane):
            equivalent = None  # that of one lane takes no pair
        both_paths = None
        for suffix in self.suffixes:
            function = self.head(stem, own, to, signature, suffix, sense)
            context = bodies.template_context(function, name, variant)
            named = sandbox.render(equivalent, "'twin'", context).strip() if equivalent else ""
            context["twin"] = call_of(named, signature)
            if alias := self.alias(function, context):
                function = replace(function, symbol=OWN + function.stem, alias=alias)
            if "paths" in self.fields:  # the same in all modes
                both_paths = both_paths or paths.read_paths(self.fields["paths"], function, context)
            yield replace(
                function,
                paths=both_paths,
                equivalent=named,
                baselines=tuple(self.baselines(context)),
                implementations=tuple(bodies.render_bodies(self.recipes, function, context)),
            )

    def alias(self, function: Function, context: Mapping[str, object]) -> str:
        """Empty for a function that is declared as bodies call it."""
        usual = function.symbol if self.entry.home.namespace else ""
        if "symbol" not in self.fields:
            return usual
        value = self.for_type("symbol", function.type)
        if value is None:
            raise self.fields["symbol"].error(f"'symbol' has no name for {function.type.name}")
        alias = sandbox.render(value, "'symbol'", context).strip()
        if not ctext.is_name(alias) or len(alias) > _MAX_SYMBOL:
            hint = "; a scope belongs under 'namespace'" * ("::" in alias)
            raise value.error(f"the symbol '{alias}' is no identifier{hint}")
        if ctext.OURS.match(alias):
            raise value.error(
                f"the symbol '{alias}' starts as ours do, and so is not yours to give"
            )
        return alias

    def baselines(self, context: Mapping[str, object]) -> Iterator[tuple[str, str]]:
        for key, value in (
            self.fields["rivals"].pairs("'rivals'") if "rivals" in self.fields else ()
        ):
            if not re.fullmatch(r"[\w:]+( [\w:]+)*", key.text("a baseline's label"), re.ASCII):
                raise key.error("a baseline's label has only letters, digits, '_', ':' and spaces")
            if text := " ".join(sandbox.render(value, "a baseline", context).split()):
                yield str(key.data), text

    def for_type(self, key: str, own: Type) -> Value | None:
        return meaning.for_type(self.fields.get(key), key, own, self.catalog.types)

    def head(
        self,
        stem: str,
        own: Type,
        to: Type | None,
        signature: Signature,
        suffix: str,
        sense: Meaning | None,
    ) -> Function:
        """The function without its code."""
        rounded = suffix in self.catalog.modes
        bound = self.for_type("max_ulp", own)
        approximates = suffix == "fast" and "model" not in self.fields
        if bound is None and not rounded and ("max_ulp" in self.fields or approximates):
            cause = f"{self.what} needs a 'max_ulp' for {own.name}"
            raise self.fields.get("max_ulp", self.value).error(cause)
        max_ulp = bound.number("'max_ulp'") if bound and not rounded else 0.0
        outputs = signature.outputs
        into_integer = bool(outputs) and outputs[0].type.scalar.kind != "float"
        mode = self.catalog.modes[suffix if rounded else "rz" if into_integer else "rn"]
        return Function(
            symbol=_symbol(stem, suffix),
            family=self.family,
            entry=self.entry,
            type=own,
            to=to,
            signature=signature,
            suffix=suffix,
            mode=mode,
            max_ulp=max_ulp,
            flag_proof=not max_ulp and (mode.name in self.suffixes or self.flag("flag_proof")),
            rounds=not max_ulp and mode.name in self.suffixes,
            meaning=sense,
            equivalent="",
            implementations=(),
        )


def expand_entry(
    value: Value, family: str, home: Home, folders: Mapping[str, Path], catalog: Catalog
) -> list[Function]:
    """The functions of one entry. `folders` has that of each spec file, where its models are."""
    expander = _Expander(value, family, home, folders, catalog)
    return [function for own in expander.instances() for function in expander.modes(*own)]
