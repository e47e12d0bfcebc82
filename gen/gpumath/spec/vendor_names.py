"""Reads specs/data/cuda_names.yaml: CUDA's names that are no function's plain equivalent."""

import re
from collections.abc import Iterator
from pathlib import Path

from gpumath.base import document
from gpumath.base.document import Value
from gpumath.base.files import read_text
from gpumath.model.catalog import Catalog
from gpumath.model.vendors import Overload, Remark, VendorNames
from gpumath.spec import sandbox
from gpumath.spec.data import type_names

_DEFINITION = re.compile(r"(?ms)^(\w[\w ]*) (\w+)\(([^()]*)\) \{(.*?)\}\n(?=\w|\Z)")


def _definitions(item: Value, catalog: Catalog) -> Iterator[Overload]:
    fields = item.fields("a group of definitions", ["text"], ["types"])
    for own in type_names(fields["types"], catalog) if "types" in fields else [""]:
        context = {"type": own, "T": catalog.types[own]} if own else {}
        text = sandbox.render(fields["text"], "'text'", context).rstrip() + "\n"
        if rest := re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", _DEFINITION.sub("", text)).strip():
            raise fields["text"].error(
                f"this is no definition of a function: {rest.splitlines()[0]}"
            )
        for result, name, listed, body in _DEFINITION.findall(text):
            parameters = re.findall(r"(\w[^,]*?) ?\b(\w+)(?:, |$)", listed)
            lines = (line.strip() for line in body.strip().split("\n"))
            yield Overload(name, result, tuple(parameters), "\n".join(lines))


def _remark(item: Value) -> Remark:
    fields = item.fields("a remark", ["names"], ["on", "also", "text"])
    names, on, also = (
        tuple(fields[key].text(key).split()) if key in fields else ()
        for key in ("names", "on", "also")
    )
    return Remark(names, on, also, fields["text"].text("'text'") if "text" in fields else "")


def _included(path: Path, *names: str) -> str:
    return "\n".join(read_text(path.with_name(f"cuda_{name}.inc")) for name in names)


def read_vendor_names(path: Path, catalog: Catalog, is_whole: bool) -> VendorNames:
    """Those of cuda_names.yaml. Only a whole library has a use for the definitions."""
    keys = ["definitions", "same_as", "also_covers", "left_out", "uncounted", "remarks"]
    fields = document.read_versioned(path, "the table", [*keys, "operators", "through_float"])
    same_as, also_covers, left_out, operators = (
        {str(name.data): value.text(key) for name, value in fields[key].pairs(key)}
        for key in ("same_as", "also_covers", "left_out", "operators")
    )
    groups = fields["definitions"].items("'definitions'") if is_whole else []
    return VendorNames(
        tuple(own for item in groups for own in _definitions(item, catalog)),
        same_as,
        also_covers,
        left_out,
        tuple(item.text("a pattern") for item in fields["uncounted"].items("'uncounted'")),
        _included(path, "types", "overloads"),
        tuple(map(_remark, fields["remarks"].items("'remarks'"))),
        _included(path, "classes", "warps"),
        operators,
        tuple(fields["through_float"].text("'through_float'").split()),
    )
