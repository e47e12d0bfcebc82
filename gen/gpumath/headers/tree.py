"""Puts the emitters' work together, as many headers or as one."""

import re
from collections.abc import Iterable

from gpumath.headers.emitters import EMITTERS
from gpumath.headers.emitters.interface import Shape
from gpumath.headers.layout import Layout, lay_out
from gpumath.headers.setup import setup_text
from gpumath.model.library import Library

FOLDER = "include"

# A blank line, unless it opens a comment on more than a declaration or a macro.
_SPARE_LINE = re.compile(r"(?<!\\)\n\n(?:(?!/\*|\s)|(?=/\*.*\n(?:GM_INLINE .*;\n|#)))")


def _single(library: Library, layout: Layout, shape: Shape, sections: Iterable[str]) -> str:
    """It has only the set-up that its code uses, and few blank lines."""
    identity, code = library.identity, "\n".join(filter(None, sections))
    setup = setup_text(library.catalog, identity, shape.target, code)
    origins = dict.fromkeys(name for header in layout.headers for name in header.origins)
    text = identity.render(
        "headers/single.h.j2", origins=origins, guard=identity.guard, setup=setup, code=code
    )
    return _SPARE_LINE.sub("\n", text)


def render_headers(library: Library, shape: Shape | None = None) -> dict[str, str]:
    """Each header's text, by its path below the output folder."""
    shape = shape or Shape()
    layout = lay_out(library, shape.target)
    emitters = [kind(library, layout, shape) for kind in EMITTERS]
    modules = {name: text for own in emitters for name, text in own.modules().items()}
    if shape.single_header:
        sections = (emitter.section() for emitter in emitters)
        text = _single(library, layout, shape, sections)
        return {f"{FOLDER}/{library.identity.umbrella}": text} | modules
    files = {name: text for own in emitters for name, text in own.files().items()}
    if not library.identity.builtins:  # nobody reads the code that only comes along
        along = (library.identity.path("config.h"), library.identity.path("detail/"))
        files |= {
            n: _SPARE_LINE.sub("\n", text) for n, text in files.items() if n.startswith(along)
        }
    return {f"{FOLDER}/{name}": text for name, text in files.items()} | modules
