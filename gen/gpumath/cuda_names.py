"""Reads specs/data/cuda_names.yaml: CUDA's names that are not simply a function's twin."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from gpumath import ctext, document, paths, sandbox
from gpumath.catalog import Catalog
from gpumath.document import Value

_DEFINITION = re.compile(r"(?ms)^(\w[\w ]*) (\w+)\(([^()]*)\) \{(.*?)\}\n(?=\w|\Z)")


@dataclass(frozen=True)
class Overload:
    """One C++ function under a name of CUDA's. A parameter is its type and its name."""

    name: str
    result: str
    parameters: tuple[tuple[str, str], ...]
    body: str

    @property
    def uses(self) -> tuple[str, ...]:
        """Our names in its body."""
        return ctext.uses(self.body)


@dataclass(frozen=True)
class Table:
    """The file's keys, with its definitions rendered."""

    definitions: tuple[Overload, ...]
    same_as: Mapping[str, str]
    left_out: Mapping[str, str]
    uncounted: tuple[str, ...]


def _definitions(item: Value, catalog: Catalog) -> Iterator[Overload]:
    fields = item.fields("a group of definitions", ["text"], ["types"])
    for own in catalog.type_names(fields["types"]) if "types" in fields else [""]:
        context = {"type": own, "T": catalog.types[own]} if own else {}
        text = sandbox.render(fields["text"], "'text'", context).rstrip() + "\n"
        for result, name, listed, body in _DEFINITION.findall(text):
            parameters = re.findall(r"(\w[^,]*?) ?\b(\w+)(?:, |$)", listed)
            lines = (line.strip() for line in body.strip().split("\n"))
            yield Overload(name, result, tuple(parameters), "\n".join(lines))


@cache
def read(catalog: Catalog) -> Table:
    """The table."""
    keys = ["definitions", "same_as", "left_out", "uncounted"]
    fields = document.read_versioned(paths.SPECS / "data" / "cuda_names.yaml", "the table", keys)
    same_as, left_out = (
        {str(name.data): value.text(key) for name, value in fields[key].pairs(key)}
        for key in ("same_as", "left_out")
    )
    groups = fields["definitions"].items("'definitions'")
    return Table(
        tuple(own for item in groups for own in _definitions(item, catalog)),
        same_as,
        left_out,
        tuple(item.text("a pattern") for item in fields["uncounted"].items("'uncounted'")),
    )
