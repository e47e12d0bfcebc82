"""Makes libraries that Triton can link, with the run-time compiler that its users have.

hipRTC gives LLVM's bitcode, which is what Triton takes. NVRTC gives only PTX, so that goes into
a module of LLVM as file-scope assembly, with a function for each entry that calls into it. ptxas
inlines the calls. No pass of Triton's sees that code, so none can flush or fuse in it.
"""

import hashlib
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gpumath.arrays import compilers
from gpumath.arrays.table import Function
from gpumath.base import paths
from gpumath.base.files import locked, write_files
from gpumath.base.templates import render

SYMBOL = "ENTRY"  # in a source, where the name of its library goes

_DIRECTIVE = re.compile(r"(?m)^\.(?:version|target|address_size) .*|\s*//.*")
_LINKAGE = re.compile(r"(?m)^\.(?:visible|weak) ")
_DEFINED = re.compile(
    r"(?m)^\.(?:func\s+(?:\([^)]*\)\s*)?|(?:global|const)\s+(?:\.align \d+ )?\.\w+ )([\w$]+)"
)


class Library(NamedTuple):
    """Its entries are called NAME_0, NAME_1 and so on."""

    name: str
    path: Path


def _around_ptx(name: str, ptx: str, inputs: Sequence[int], outputs: Sequence[int]) -> Path:
    """All that the PTX defines gets a new name, since two libraries may have the same helper."""
    ptx = _LINKAGE.sub("", _DIRECTIVE.sub("", ptx))
    defined = set(_DEFINED.findall(ptx))
    ptx = re.sub(r"[\w$]+", lambda word: word[0] + f"_in_{name}" * (word[0] in defined), ptx)
    lines = [re.sub(r'["\\\t]', lambda c: f"\\{ord(c[0]):02X}", own) for own in ptx.splitlines()]
    text = render("python/ptx.ll.j2", name=name, lines=lines, inputs=inputs, outputs=outputs)
    folder, file = paths.cache() / "objects", f"{hashlib.sha256(text.encode()).hexdigest()[:32]}.ll"
    with locked(folder):
        write_files(folder, {file: text})
    return folder / file


@cache
def library_of(
    function: Function, source: str, architecture: str, inputs: Sequence[int], outputs: Sequence[int]
) -> Library:
    """`source` has an entry for each output. They take and give words with these bits."""
    name = "gpumath_" + hashlib.sha256(f"{function.include}{source}".encode()).hexdigest()[:12]
    source = f"#define {SYMBOL}(number) {name}_##number\n{source}"
    code = compilers.for_gpu(function, source, architecture, linkable=True)
    if code.read_bytes().startswith(b"BC"):
        return Library(name, code)
    return Library(name, _around_ptx(name, code.read_text(encoding="utf-8"), inputs, outputs))
