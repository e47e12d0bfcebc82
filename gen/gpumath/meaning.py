"""Reads what an entry says about its right results: reference or model, special values, domain."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from gpumath import ctext, document, paths
from gpumath.catalog import Type
from gpumath.document import Value
from gpumath.errors import suggest
from gpumath.formula import Formula, compile_formula
from gpumath.model import Meaning, Model, Signature, Special

KEYS = ("reference", "model", "special", "domain", "ulp_floor")

_TYPE_CONSTANTS = ("min_normal", "max_finite")


def for_type(value: Value | None, key: str, name: str, types: Collection[str]) -> Value | None:
    """A value that holds for all of an entry's types, or one out of a mapping by type."""
    if value is None or not isinstance(value.data, dict):
        return value
    return value.fields(f"'{key}', which is given by type", [], types).get(name)


def _by_output(
    value: Value, what: str, signature: Signature, formula: Callable[[Value], Formula]
) -> dict[str, Formula]:
    """One formula for the first output, or a mapping from outputs to formulas."""
    names = [output.name for output in signature.outputs]
    if isinstance(value.data, dict):
        return {name: formula(item) for name, item in value.fields(what, [], names).items()}
    return {names[0]: formula(value)}


def _read_model(value: Value, folder: Path) -> Model:
    file, _, name = value.text("'model'").rpartition(":")
    if not file:
        raise value.error("'model' names a file and a function in it, as in 'models.c:negate'")
    source = document.read_text(folder / file, value.where)
    defined = [n for d in ctext.definitions(source, paths.shown(folder / file)) for n in d.names]
    if name not in defined:
        raise value.error(f"{file} defines no '{name}'{suggest(name, defined)}")
    return Model(name, folder / file, source)


def _check_keys(entry: Value, fields: Mapping[str, Value], signature: Signature) -> None:
    if ("reference" in fields) == ("model" in fields):
        raise entry.error("a function needs either a 'reference' or a 'model'")
    if not signature.outputs:
        raise fields["signature"].error("a function must return a value or write one")
    for key in ("special", "ulp_floor", "max_ulp"):
        if key in fields and "model" in fields:
            raise fields[key].error(f"a model gives exact bits, so '{key}' has no use")


def read_meaning(
    entry: Value,
    fields: Mapping[str, Value],
    signature: Signature,
    own: Type,
    types: Collection[str],
    folder: Path,
) -> Meaning:
    """The meaning of an entry's functions of the type `own`, one of its `types`."""
    _check_keys(entry, fields, signature)
    names = {key: f"#{own[key]}" for key in _TYPE_CONSTANTS if key in own.properties}
    names |= {parameter.name: f"${i}" for i, parameter in enumerate(signature.inputs)}

    def formula(value: Value) -> Formula:
        return compile_formula(value, names)

    def optional(key: str) -> Formula | None:
        value = for_type(fields.get(key), key, own.name, types)
        return formula(value) if value else None

    references = {}
    if "reference" in fields:
        references = _by_output(fields["reference"], "'reference'", signature, formula)
        for output in signature.outputs:
            if output.name not in references:
                raise fields["reference"].error(f"'reference' has no formula for '{output.name}'")
    special = tuple(
        Special(formula(when), _by_output(result, "a special value", signature, formula))
        for when, result in (fields["special"].pairs("'special'") if "special" in fields else [])
    )
    model = _read_model(fields["model"], folder) if "model" in fields else None
    return Meaning(references, model, special, optional("domain"), optional("ulp_floor"))
