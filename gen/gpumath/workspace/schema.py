"""JSON Schemas of a spec and of the project file, for editors.

They catch what can be seen without rendering: keys, types and modes. `generate` has the last word.
"""

import json
from collections.abc import Collection, Mapping
from typing import Any

from gpumath.model.catalog import Catalog
from gpumath.spec import bodies, entry, family
from gpumath.workspace import project

Schema = dict[str, Any]

KINDS = ("spec", "project")
_DIALECT = "http://json-schema.org/draft-07/schema#"
_TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
_FLAG: Schema = {"enum": [True, False, "true", "false", "yes", "no"]}
_FORMAT: tuple[Schema, str] = ({"enum": [1, "1"]}, "The version of this file's format.")


def _named(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _some(item: Schema) -> Schema:
    """A single value counts as a list of one."""
    return {"anyOf": [item, {"type": "array", "minItems": 1, "items": item}]}


def _mapping(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _any_of(name: str, item: Schema) -> Schema:
    """The definition `name`: an item, or a list, in which a list counts as its items."""
    return {"anyOf": [item, {"type": "array", "minItems": 1, "items": _named(name)}]}


def _words(name: str, words: Collection[str]) -> Schema:
    return _any_of(name, {"enum": list(dict.fromkeys([*words, *map(str.upper, words)]))})


def _object(
    required: Collection[str], optional: Collection[str], keys: Mapping[str, tuple[Schema, str]]
) -> Schema:
    """The loader's own lists say which keys there are, so a key without a description fails."""
    properties = {
        name: {"description": keys[name][1], "allOf": [keys[name][0]]}
        for name in (*required, *optional)
    }
    head = {"type": "object", "required": list(required)}
    return {**head, "properties": properties | {"<<": {}}, "additionalProperties": False}


def _implementation() -> Schema:
    keys = {
        "body": (_TEXT, "C statements, as a Jinja template."),
        "when": (_TEXT, "The targets that it is for, such as 'cuda >= 12.0 and sm >= 80'."),
        "native": (_FLAG, "Whether it is the vendor's instruction or function."),
        "types": (_named("types"), "Only for these of the entry's types."),
        "to": (_named("types"), "Only for these of the entry's result types."),
        "rounding": (_named("modes"), "Only for these of the entry's modes."),
    }
    return _any_of("implementations", _object(["body"], bodies.OPTIONAL, keys))


def _function() -> Schema:
    by_type: Schema = {"anyOf": [_TEXT, _mapping(_TEXT)]}
    argument = {
        "count": (_TEXT, "How many elements the pointer reaches."),
        "offset": (_TEXT, "Which of them it points to."),
        "updated": (_FLAG, "Whether they are both read and written."),
        "any_pointer": (_FLAG, "Whether the pointer is declared as void *."),
        "shared": (_FLAG, "Whether it is scratch memory that the threads of a block share."),
        "terms": (_FLAG, "Whether its numbers are terms of an exact sum."),
        "times": (_TEXT, "The parameter whose numbers those are multiplied by."),
        "values": (_named("texts"), "The only values of an integer, such as 0..7."),
        "uniform": (_FLAG, "Whether it is the same in a whole warp."),
        "default": (_TEXT, "Its default in the C++ overload."),
    }
    paths = {
        "fast": (_TEXT, "C statements that return the fast path's gv_estimate."),
        "accurate": (_TEXT, "C statements that return the accurate path's gv_accurate."),
        "bits": (_TEXT, "The accurate path errs by at most 2^-bits of the value."),
    }
    keys: dict[str, tuple[Schema, str]] = {
        "name": (_TEXT, "The operation in gm_<name>_<type>."),
        "summary": (_TEXT, "One sentence of plain text."),
        "signature": (by_type, "Such as 'T (T x, T y)'."),
        "types": (_named("types"), "What T stands for."),
        "to": (_named("types"), "What R stands for, in a conversion."),
        "implementations": (
            _named("implementations"),
            "The first that fits wins. Without any, 'synth' finds the code.",
        ),
        "shortcuts": (_named("implementations"), "Tried before the code that 'synth' finds."),
        "reference": ({"anyOf": [_TEXT, _mapping(by_type)]}, "The exact result, as a formula."),
        "model": (_TEXT, "A C function that gives the right bits, as 'file.c:name'."),
        "special": (_mapping(by_type), "Results that must be met exactly, by condition."),
        "domain": (by_type, "Where the bound holds."),
        "ulp_floor": (by_type, "Smaller results count ULPs of this size."),
        "variant": (_TEXT, "A word after the type, such as sat."),
        "rounding": (_named("modes"), "One function for each."),
        "max_ulp": (by_type, "The bound on the error. Without it, the result is exact."),
        "requires": (_TEXT, "The targets that are supported."),
        "twin": (by_type, "The vendor's function for the same job."),
        "rivals": (_mapping(_TEXT), "By label, CUDA expressions for 'bench' to time beside it."),
        "notes": (_TEXT, "Markdown for the docs."),
        "arguments": (_mapping(_object([], argument, argument)), "What the signature cannot say."),
        "like": (_named("texts"), "Takes the other keys from 'family.operation'."),
        "operation": (_TEXT, "The name in C++."),
        "internal": (_FLAG, "Whether it is a private helper, neither documented nor verified."),
        "flag_proof": (_FLAG, "Whether it keeps its bits under fast math."),
        "lanewise": (_FLAG, "False if a function of like packets mixes their lanes."),
        "symbol": (by_type, "The public name, exactly, as a template. A shared one is overloaded."),
        "paths": (_object(paths, [], paths), "Each path of a rounded f64 alone, for a search."),
        "untyped": (_FLAG, "Whether the name goes without the type."),
    }
    droppable = {key: ({"anyOf": [own, {"type": "null"}]}, s) for key, (own, s) in keys.items()}
    complete = [{"required": list(names)} for names in (entry.REQUIRED, ["like"], ["<<"])]
    return _object([], (*entry.REQUIRED, *entry.OPTIONAL), droppable) | {"anyOf": complete}


def _spec(catalog: Catalog) -> Schema:
    helper = {
        "file": (_TEXT, "A C file, from the spec's folder."),
        "types": (_named("types"), "The type that it is written for, and those to copy it for."),
    }
    include = {"file": (_TEXT, "Such as <acme/half.h>."), "when": (_TEXT, "Such as 'hip'.")}
    constant = {"value": (_TEXT, "C text."), "summary": (_TEXT, "Plain text.")}
    keys: dict[str, tuple[Schema, str]] = {
        "format": _FORMAT,
        "family": ({"type": "string", "pattern": "^[a-z][a-z0-9_]*$"}, "Names header and page."),
        "summary": (_TEXT, "One sentence of plain text."),
        "functions": (_some(_named("function")), "One entry covers its types and modes."),
        "description": (_TEXT, "Markdown for the top of the page."),
        "helpers": (_named("helpers"), "C files."),
        "constants": (_mapping(_object(constant, [], constant)), "Public macros."),
        "known_as": (_mapping(_mapping(_named("texts"))), "By library, its names for ours."),
        "header": (_TEXT, "The path of the header, below the output's include folder."),
        "includes": (_named("includes"), "Files that the header includes."),
        "namespace": (_TEXT, "A C++ namespace for the functions, such as acme::internal."),
        "shared": ({}, "A place for YAML anchors."),
    }
    definitions = {
        "types": _words("types", catalog.groups),
        "modes": _words("modes", catalog.suffixes),
        "texts": _any_of("texts", _TEXT),
        "implementations": _implementation(),
        "helpers": _any_of("helpers", {"anyOf": [_TEXT, _object(["file"], ["types"], helper)]}),
        "includes": _any_of("includes", {"anyOf": [_TEXT, _object(["file"], ["when"], include)]}),
        "function": _function(),
    }
    root = _object(("format", *family.REQUIRED), family.OPTIONAL, keys)
    return {"title": "A gpumath spec", **root, "definitions": definitions}


def _project() -> Schema:
    keys = {
        "format": _FORMAT,
        "specs": (_some(_TEXT), "Folders of specs, added to the built-in ones."),
        "out": (_TEXT, "The output folder."),
        "only": (_some(_TEXT), "The functions, globs or families to generate."),
        "prefix": (_TEXT, "What every name starts with, in place of gm."),
        "single_header": (_FLAG, "Whether everything goes into gpumath.h."),
        "overloads": (_FLAG, "Whether a single header, or your own library, has the C++ names."),
        "python": (_FLAG, "Whether there are modules for arrays and for Triton."),
        "library": (_TEXT, "Names the headers' folder, the umbrella header and the docs."),
        "builtins": (_FLAG, "False keeps the built-in functions private."),
        "banner": (_TEXT, "A text file that opens each generated file."),
        "templates": (_TEXT, "A folder of templates that replace or extend the built-in ones."),
        "include_dirs": (_some(_TEXT), "Folders with the headers that specs include."),
        "target": (_TEXT, "Resolves the guards for one target, such as cuda-12.0:sm_80."),
    }
    return {"title": "gpumath.yaml", **_object(["format"], project.KEYS, keys)}


def dump(kind: str, catalog: Catalog) -> str:
    """The schema of one of KINDS, with each key on a line of its own."""

    def text(value: object, margin: str) -> str:
        flat = json.dumps(value)
        if not isinstance(value, dict) or ("description" in value and "allOf" in value):
            return flat
        lines = (f"{margin}  {json.dumps(k)}: {text(x, margin + '  ')}" for k, x in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{margin}}}" if value else flat

    return (
        text({"$schema": _DIALECT, **(_spec(catalog) if kind == "spec" else _project())}, "") + "\n"
    )
