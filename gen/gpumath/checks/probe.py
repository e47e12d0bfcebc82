"""Finds by test compiles what a toolkit offers.

It tries the vendor's types in specs/data/vendor.yaml, and the vendor equivalents of the specs, each
called with the arguments of its function. They share a file, a line each, and the lines that the
compiler refuses are taken out until it compiles.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from gpumath.base.errors import MissingError
from gpumath.base.progress import Progress
from gpumath.headers.tree import render_headers
from gpumath.model.functions import Function
from gpumath.model.library import Library
from gpumath.model.profiles import Profile
from gpumath.model.toolchains import Toolchain
from gpumath.toolchain.machine import ThisMachine, ships
from gpumath.toolchain.process import cores, run

_FILE = "probe.c"
# An error inside a vendor's template names our line only in a note.
_REFUSED_LINE = rf"(?m)^{_FILE}[:(](\d+)\)?:(?:\d+:)? (?:error|note: in instantiation)"


def _trial(function: Function) -> str:
    head = function.signature.declaration(f"try_{function.symbol}").partition(" try_")[2]
    return f"__device__ void try_{head} {{ (void)({function.equivalent_call}); }}"


def _trials(library: Library, types: Sequence[str]) -> dict[str, str]:
    """A line of device code for each name."""
    lines = {
        name: f"__device__ int size_{i}() {{ return sizeof({name}); }}"
        for i, name in enumerate(types)
    }
    for function in (own for own in library.public() if not own.type.is_own):
        key = function.equivalent_key
        if key and key not in lines:
            lines[key] = _trial(function)
    return lines


@lru_cache(maxsize=1)  # a benchmark asks for each of its targets
def _type_headers(library: Library) -> Mapping[str, str]:
    ours = re.compile(rf"include/{library.identity.name}/(config|types/\w+)\.h$")
    own = tuple(f"/types/{name}.h" for name in library.catalog.own_headers)
    return {
        n: t for n, t in render_headers(library).items() if ours.match(n) and not n.endswith(own)
    }


@contextmanager
def _workplace(library: Library, toolchain: Toolchain) -> Iterator[tuple[str, Path]]:
    """The lines that include the vendor's headers and our types, and a folder that has ours."""
    known = library.catalog.vendors[toolchain.platform]
    headers = _type_headers(library)
    names = [name for name in known.headers if ships(toolchain, name)]
    names += [name.removeprefix("include/") for name in headers]
    with TemporaryDirectory(prefix="gpumath-") as root:
        for name, text in headers.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text, encoding="utf-8")
        yield "".join(f"#include <{name}>\n" for name in names), Path(root)


def _offered(
    toolchain: Toolchain, arch: str, head: str, trials: Mapping[str, str], root: Path
) -> set[str] | None:
    """None if it cannot compile for the architecture at all."""
    target = toolchain.target(arch)
    command = toolchain.device_command(target) + toolchain.platform.every_error_flags(target)
    left = dict(trials)
    (root / arch).mkdir()
    while True:
        text = f"{head}\n#line 1\n" + "\n".join(left.values()) + "\n"
        (root / arch / _FILE).write_text(text, encoding="utf-8")
        done = run([*command, "-w", "-I../include", _FILE, "-o", "probe.o"], root / arch)
        if not done.returncode:
            return set(left)
        numbers = re.findall(_REFUSED_LINE, done.stdout)
        refused = {name for i, name in enumerate(left, start=1) if str(i) in numbers}
        if not refused:
            return None
        left = {name: line for name, line in left.items() if name not in refused}


def refused_equivalents(
    library: Library, functions: Sequence[Function], arch: str, toolchain: Toolchain
) -> set[str]:
    """The symbols whose equivalent refuses their arguments. A profile has only its name."""
    trials = {function.symbol: _trial(function) for function in functions}
    if not trials:
        return set()
    with _workplace(library, toolchain) as (head, root):
        found = _offered(toolchain, arch, head, trials, root)
    return set() if found is None else trials.keys() - found


def probe(library: Library, toolchain: Toolchain, progress: Progress) -> Profile:
    """It is installed like the SDK before it."""
    known = library.catalog.vendors[toolchain.platform]
    tried, number = known.architectures, toolchain.platform.arch_number
    listed = toolchain.platform.offered_architectures(ThisMachine(library.catalog), toolchain)
    tried = [arch for arch in listed if number(arch) >= number(tried[0])] or tried
    trials = _trials(library, known.types)
    tried = sorted(set(tried), key=lambda arch: (number(arch), arch))

    with _workplace(library, toolchain) as (head, root), progress.bar("probing", len(tried)) as bar:

        def one(arch: str) -> set[str] | None:
            found = _offered(toolchain, arch, head, trials, root)
            bar.advance()
            return found

        with ThreadPoolExecutor(cores()) as pool:
            results = {
                a: x for a, x in zip(tried, pool.map(one, tried), strict=True) if x is not None
            }
    if not results:
        what = f"the toolkit of {toolchain.program[0]} is broken: it compiles for no architecture"
        raise MissingError(what, "'gpumath compile' shows its messages")

    offers, seen = {}, set[str]()
    for arch, names in results.items():
        if names - seen:
            offers[arch] = tuple(sorted(names - seen))
        seen |= names
    return replace(
        library.catalog.profile(toolchain.platform, toolchain.version),
        version=toolchain.version,
        architectures=tuple(results),
        source=f"a probe of {toolchain.label}",
        offers=offers,
    )
