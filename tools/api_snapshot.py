"""Adds today's public API to tests/api.txt. It never takes a line out.

A test fails when a line of that file is no longer true, since a released name must keep working.
"""

import re
from collections.abc import Iterator

from gpumath.base import paths
from gpumath.commands.main import COMMANDS, find_command
from gpumath.headers.emitters.cpp import operations
from gpumath.headers.tree import render_headers
from gpumath.model.library import Library
from gpumath.spec import bodies, entry, family
from gpumath.spec.load import load_specs
from gpumath.spec.resolve import resolve
from gpumath.workspace import project

SNAPSHOT = paths.ROOT / "tests" / "api.txt"
_PRIVATE = re.compile(r"(?i)gm_(impl|soft|cr|family|types|detail)_|GM_\w+_HP*$")


def _in_headers(library: Library) -> Iterator[str]:
    for path, text in render_headers(library).items():
        folder, _, name = path.removeprefix("include/gpumath/").rpartition("/")
        if not folder:
            yield f"header gpumath/{name}"
        if folder in {"", "types"}:
            macros = re.findall(r"(?m)^#define (GM_\w+)", text)
            types = re.findall(r"gm_\w+", " ".join(re.findall(r"(?m)^(?:typedef|\}) .*", text)))
            classes = re.findall(r"(?m)^typedef basic_float<\w+> (\w+);", text)
            yield from (f"class gm::{name}" for name in classes)
            for kind, names in (("macro", macros), ("type", types)):
                yield from (f"{kind} {name}" for name in names if not _PRIVATE.match(name))


def _in_tools() -> Iterator[str]:
    for name in COMMANDS:
        command = find_command(name)
        yield f"command {name}"
        words = (word for p in command.params for word in (*p.opts, *p.secondary_opts))
        yield from (f"option {name} {word}" for word in words if word.startswith("-"))
    keys = {
        "project": project.KEYS,
        "spec": (*family.REQUIRED, *family.OPTIONAL),
        "function": (*entry.REQUIRED, *entry.OPTIONAL),
        "implementation": ("body", *bodies.OPTIONAL),
    }
    yield from (f"key {place} {key}" for place, own in keys.items() for key in own)


def _in_python() -> Iterator[str]:
    for module in ("arrays", "triton"):
        text = (paths.PYTHON / f"gpumath_{module}.py").read_text(encoding="utf-8")
        yield from (f"python {module}.{name}" for name in re.findall(r"(?m)^def (\w+)", text))


def current() -> set[str]:
    """One line for each name. A function's has its header and its types."""
    library = resolve(load_specs())
    lines = {*_in_headers(library), *_in_tools(), *_in_python()}
    for function in library.public():
        signature = function.signature
        types = (p.declaration(p.type.c).removesuffix(p.name).strip() for p in signature.parameters)
        head = f"{signature.result or 'void'} {function.symbol}({', '.join(types)})"
        lines.add(f"function {function.family}.h {head}")
    return lines | {f"overload gm::{operation.name}" for operation in operations(library)}


def released() -> set[str]:
    """The lines of the snapshot."""
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines()) if SNAPSHOT.exists() else set()


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(released() | current())), "utf-8")
