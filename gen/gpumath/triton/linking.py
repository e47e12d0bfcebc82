"""Makes libraries that Triton can link, with the run-time compiler that its users have.

hipRTC gives LLVM's bitcode, which is what Triton takes. NVRTC gives only PTX, so that goes into
a module of LLVM as assembly: the entries inline, and their tables and rare paths at file scope,
where a kernel has them once. No pass of Triton's sees that code, so none can flush or fuse in it.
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

_DIRECTIVE = re.compile(r"(?m)^\.(?:version|target|address_size) .*|\s*//.*")
_LINKAGE = re.compile(r"(?m)^\.(?:visible|weak) ")
_NAME = re.compile(r"(?<![\w$.%])[\w$]+")
_BODY = re.compile(r"(?ms)^\.func body(\d+)\(\)\s*^\{(.*?)^\}\s*(?=^\.|\Z)")
_DEFINED = re.compile(
    r"(?m)^\.(?:func\s+(?:\([^)]*\)\s*)?|(?:global|const)\s+(?:\.align \d+ )?\.\w+ )([\w$]+)"
)


class Library(NamedTuple):
    """Its entries are called NAME_0, NAME_1 and so on."""

    name: str
    path: Path


def _quoted(ptx: str) -> str:
    return ptx.replace("\\", r"\5C").replace('"', r"\22")


def _around_ptx(name: str, ptx: str, inputs: Sequence[int], outputs: Sequence[int]) -> Path:
    """What stays at file scope gets new names, since two libraries may have the same helper."""
    ptx = _LINKAGE.sub("", _DIRECTIVE.sub("", ptx))
    defined = set(_DEFINED.findall(_BODY.sub("", ptx)))
    ptx = _quoted(_NAME.sub(lambda x: x[0] + f"_in_{name}" * (x[0] in defined), ptx))
    bodies = {  # each on one line, since LLVM may put a directive between any two
        int(number): " ".join(re.sub(r"\bret;", "bra finished;", body).replace("$", "$$").split())
        for number, body in _BODY.findall(ptx)
    }
    context = {"name": name, "inputs": inputs, "outputs": outputs}
    text = render("python/ptx.ll.j2", shared=_BODY.sub("", ptx), bodies=bodies, **context)
    folder, file = paths.cache() / "objects", f"{hashlib.sha256(text.encode()).hexdigest()[:32]}.ll"
    with locked(folder):
        write_files(folder, {file: text})
    return folder / file


@cache
def library_of(
    function: Function,
    source: str,
    architecture: str,
    inputs: Sequence[int],
    outputs: Sequence[int],
) -> Library:
    """`source` has an entry for each output. They take and give words with these bits."""
    name = "gpumath_" + hashlib.sha256(f"{function.include}{source}".encode()).hexdigest()[:12]
    source = render(
        "python/entries.cu.j2", source=source, name=name, inputs=inputs, outputs=outputs
    )
    code = compilers.for_gpu(function, source, architecture, linkable=True)
    if code.read_bytes().startswith(b"BC"):
        return Library(name, code)
    return Library(name, _around_ptx(name, code.read_text(encoding="utf-8"), inputs, outputs))
