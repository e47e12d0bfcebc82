"""The synthesized files beside a spec: their names and hashes, and the bodies that call them."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gpumath.base import ctext, paths
from gpumath.base.errors import BadInputError, Location
from gpumath.model.conditions import ALWAYS
from gpumath.model.functions import (
    Code,
    Family,
    Function,
    Helper,
    HelperFile,
    Implementation,
    Specs,
    Synthesis,
)
from gpumath.model.problem import problem_lines

FORMAT = 1  # of what the files define, and of how bodies call that
SUFFIX = ".synth"
BANNER = "/* Synthesized by gpumath"
PREFIX = "gm_synth_"
_BUILT_IN_PREFIX = "gm_impl_synth_"  # so that a user can replace a built-in
_IN_SHORTCUTS = "gm_synthesized"  # what those call the file's function

_HASHES = re.compile(r"Made from (\w+), checksum (\w+)\. \*/\s*#include <.*>")

# NVRTC 11 crashes in C++98, its default, on a static array of a local type that goes unused.
_PIECES = "  GM_IMPL_LOOKUP polynomial "
_SAFE_PIECES = """\
#if GM_NVRTC && GM_CUDA_VERSION < 1200 && __cplusplus < 201103L
  const
#else
  GM_IMPL_LOOKUP
#endif
  polynomial """


def rounds_a_float(function: Function) -> bool:
    """Whether its file gives a float that is still to be rounded, and not the result."""
    return function.type.scalar.bits > 8


def checksum(code: str) -> str:
    """A hash that a formatter does not change."""
    return hashlib.sha256("".join(code.split()).encode()).hexdigest()[:16]


def _name(function: Function) -> str:
    """That of its file. A function without a suffix shares the one that rounds to nearest."""
    stem = function.stem
    if function.suffix != "default":
        stem = stem.removesuffix(f"_{function.suffix}")
    return f"{stem}_{function.mode.name}"


def _body(function: Function, helper: str) -> Implementation:
    own, mode, x = function.type.name, function.mode.name, function.signature.parameters[0].name
    lanes = [f"{helper}(gm_lane_{own}({x}, {i}))" for i in (0, 1)]
    if not function.type.lane:
        text = f"{helper}({x})"
        text = f"gm_{own}_from_f32_{mode}({text})" if rounds_a_float(function) else text
        text = f"return {text};"
    elif rounds_a_float(function):
        text = f"gm_float2 {x}_wide;\n{x}_wide.x = {lanes[0]};\n{x}_wide.y = {lanes[1]};\n"
        text += f"return gm_{own}_from_float2_{mode}({x}_wide);"
    else:
        text = f"{function.type.scalar} {x}_first = {lanes[0]};\n"
        text += f"return gm_make_{own}({x}_first, {lanes[1]});"
    return Implementation(ALWAYS, Code(text, ctext.uses(text), function.entry.where), False)


def _bodies(function: Function, helper: str) -> Iterator[Implementation]:
    """Its shortcuts, and then the plain call for the targets that they leave."""
    for shortcut in function.implementations:
        text = ctext.rename(shortcut.body.text, {_IN_SHORTCUTS: helper})
        yield replace(shortcut, body=Code(text, ctext.uses(text), shortcut.body.where))
    if all(own.when is not ALWAYS for own in function.implementations):
        yield _body(function, helper)


def _read(path: Path, key: str) -> tuple[str, str]:
    """The code of a file, or else its fault."""
    try:
        text = path.read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return "", "is missing"
    except OSError as error:
        return "", f"cannot be read ({error.strerror})"
    hashes = _HASHES.search(text)
    if hashes and hashes[1] != key:
        return "", "is stale, since the spec has changed"
    if not hashes or hashes[2] != checksum(text[hashes.end() :]):
        return "", "has been edited"
    return text[hashes.end() :].strip(), ""


def _sharing(functions: Sequence[Function]) -> Iterator[list[Function]]:
    """The functions of each file."""
    groups: dict[object, list[Function]] = {}
    for function in functions:
        if function.entry.synthesized:
            key = (function.entry, function.type.scalar, function.mode.name)
            groups.setdefault(key, []).append(function)
    yield from groups.values()


def attach(family: Family, spec: Path, label: str) -> Family:
    """Gives each function without a body a call of its file, whatever state that is in."""
    folder, prefix = spec.with_suffix(SUFFIX), _BUILT_IN_PREFIX if label else PREFIX
    bodies: dict[Function, tuple[Implementation, ...]] = {}
    helpers, syntheses = [], []
    for functions in _sharing(family.functions):
        name = _name(functions[0])
        made_from = "\n".join([str(FORMAT), name, *problem_lines(functions[0])])
        path, key = folder / f"{name}.c", hashlib.sha256(made_from.encode()).hexdigest()[:16]
        text, fault = _read(path, key)
        syntheses.append(Synthesis(path, tuple(functions), key, fault, built_in=bool(label)))
        bodies |= {function: tuple(_bodies(function, prefix + name)) for function in functions}
        text = text.replace(PREFIX + name, prefix + name).replace(_PIECES, _SAFE_PIECES)
        uses = tuple(word for word in ctext.uses(text) if word != prefix + name)
        helpers.append(Helper((prefix + name,), Code(text, uses, Location(paths.shown(path)))))
    if not syntheses:
        return family
    name = f"synth_{family.name}" if label else f"{family.name}_{spec.stem}_synth"
    name = re.sub(r"\W", "_", name, flags=re.ASCII).lower()
    file = HelperFile(name, label + folder.name, "", tuple(helpers))
    return replace(
        family,
        functions=tuple(
            replace(f, implementations=bodies[f]) if f in bodies else f for f in family.functions
        ),
        helper_files=(*family.helper_files, file),
        syntheses=tuple(syntheses),
    )


def require_current(specs: Specs) -> None:
    """Raises BadInputError if a file is missing or stale."""
    faulty = [own for family in specs.families for own in family.syntheses if own.fault]
    if faulty:
        function = faulty[0].functions[0]
        names = " ".join(dict.fromkeys(own.functions[0].entry.operation for own in faulty))
        raise BadInputError(
            f"{function.name} has no body, and {paths.shown(faulty[0].path)} {faulty[0].fault}; "
            f"run 'gpumath synth {names}' with the same specs",
            function.entry.where,
        )
