"""Reads what an entry says about its right results: reference or model, special values, domain."""

from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path

from gpumath.base import ctext, paths
from gpumath.base.document import Value
from gpumath.base.errors import suggest
from gpumath.base.files import read_text
from gpumath.model.formulas import Formula
from gpumath.model.functions import Meaning, Model, Parameter, Signature, Special
from gpumath.model.types import Type
from gpumath.spec.formula import Scope, compile_formula

KEYS = ("reference", "model", "special", "domain", "ulp_floor")

_TYPE_CONSTANTS = ("min_normal", "max_finite")


def for_type(value: Value | None, key: str, own: Type, types: Collection[str]) -> Value | None:
    """A value for all of an entry's types, or one out of a mapping by type or by a lane's type."""
    if value is None or not isinstance(value.data, dict):
        return value
    fields = value.fields(f"'{key}', which is given by type", [], types)
    found = fields.get(own.name) or fields.get(own.scalar.name)
    return found if found and found.data != "~" else None


@cache
def _definitions(source: str, file: str) -> dict[str, str]:
    return {name: d.text for d in ctext.definitions(source, file) for name in d.names}


@cache
def _read_model(value: Value, folder: Path) -> Model:
    file, _, name = value.text("'model'").rpartition(":")
    if not file:
        raise value.error("'model' names a file and a function in it, as in 'models.c:negate'")
    source = read_text(folder / file, value.where)
    defined = _definitions(source, paths.shown(folder / file))
    if name not in defined:
        raise value.error(f"{file} defines no '{name}'{suggest(name, defined)}")
    reached = [name]
    for known in reached:
        words = dict.fromkeys(ctext.tokens(defined[known]))
        reached += [word for word in words if word in defined and word not in reached]
    return Model(name, folder / file, source, "\n".join(defined[known] for known in reached))


def _check_keys(entry: Value, fields: Mapping[str, Value], signature: Signature) -> None:
    if ("reference" in fields) == ("model" in fields):
        raise entry.error("a function needs either a 'reference' or a 'model'")
    if not signature.outputs:
        raise fields["signature"].error("a function must return a value or write one")
    ports = (*signature.inputs, *signature.outputs)
    if "model" not in fields and (signature.scratch or any(p.type.is_accumulator for p in ports)):
        raise fields["reference"].error("an accumulator or shared memory needs a 'model'")
    for key in ("special", "ulp_floor", "max_ulp"):
        if key in fields and "model" in fields:
            raise fields[key].error(f"a model gives exact bits, so '{key}' has no use")


def _result_range(own: Type) -> dict[str, str]:
    if largest := own.properties.get("max_finite"):
        lowest = own.properties.get("lowest", f"-{largest}")
        return {"result_min": f"#{lowest}", "result_max": f"#{largest}"}
    if own.kind not in {"signed", "unsigned"}:
        return {}
    least = -(1 << own.bits - 1) * (own.kind == "signed")
    return {"result_min": f"#{least}", "result_max": f"#{least + (1 << own.bits) - 1}"}


@cache
def _scope(signature: Signature, own: Type) -> Scope:
    """A parameter of several numbers has the names v0, v1 and so on, or if complex two parts."""
    names = {key: f"#{own.scalar[key]}" for key in _TYPE_CONSTANTS if key in own.scalar.properties}
    names |= _result_range(signature.outputs[0].type.scalar)
    column = 0
    for parameter in signature.inputs:
        count = signature.columns(parameter)
        endings = [""] if count == 1 else [str(i) for i in range(count)]
        for ending in (".re", ".im") if parameter.is_complex else endings:
            names[parameter.name + ending] = f"${column}"
            column += 1
    several = ((p.name, signature.columns(p)) for p in signature.inputs if not p.is_complex)
    packets = tuple(pair for pair in several if pair[1] > 1)
    complex_names = tuple(p.name for p in signature.inputs if p.is_complex)
    return Scope(tuple(names.items()), complex_names, packets)


class _Formulas:
    def __init__(self, signature: Signature, own: Type) -> None:
        self.signature = signature
        self.scope = _scope(signature, own)

    def real(self, value: Value) -> Formula:
        return compile_formula(value, self.scope)

    def result(self, value: Value, output: Parameter) -> Formula:
        columns = self.signature.columns(output)
        return compile_formula(value, self.scope, columns, output.is_complex)

    def by_output(self, value: Value, what: str) -> dict[str, Formula]:
        """One formula for the first output, or a mapping from outputs to formulas."""
        outputs = {output.name: output for output in self.signature.outputs}
        given = {next(iter(outputs)): value}
        if isinstance(value.data, dict):
            given = value.fields(what, [], outputs)
        return {name: self.result(item, outputs[name]) for name, item in given.items()}


def read_meaning(
    entry: Value,
    fields: Mapping[str, Value],
    signature: Signature,
    own: Type,
    types: Collection[str],
    folders: Mapping[str, Path],
) -> Meaning:
    """The meaning of an entry's functions of the type `own`. `types` are all that there are."""
    _check_keys(entry, fields, signature)
    formulas = _Formulas(signature, own)

    def optional(key: str) -> Formula | None:
        value = for_type(fields.get(key), key, own, types)
        return formulas.real(value) if value else None

    references = {}
    if reference := fields.get("reference"):
        for name in (own.name, own.scalar.name):
            if isinstance(reference.data, dict) and name in reference.data:
                reference = reference.data[name][1]
        references = formulas.by_output(reference, "'reference'")
        for output in signature.outputs:
            if output.name not in references:
                raise reference.error(f"'reference' has no formula for '{output.name}'")
    special = tuple(
        Special(formulas.real(when), formulas.by_output(result, "a special value"))
        for when, result in (fields["special"].pairs("'special'") if "special" in fields else [])
    )
    named = fields.get("model")
    model = _read_model(named, folders[named.where.file]) if named else None
    return Meaning(references, model, special, optional("domain"), optional("ulp_floor"))
