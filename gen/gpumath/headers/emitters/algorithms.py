"""C++ that is written by hand on top of a built-in family, such as <gpumath/reduce.hpp>.

Each is a file `specs/FAMILY/NAME.hpp`. One that another includes goes below `detail`.
"""

import re
from pathlib import Path

from gpumath.base import ctext, paths
from gpumath.base.files import read_text
from gpumath.headers.emitters.interface import Emitter
from gpumath.model.functions import SET_ASIDE

_INCLUDE = re.compile(r'#include (?:<gpumath/([\w.]+)>|"(\w+\.hpp)")')


def sources() -> dict[Path, str]:
    """The text of each."""
    return {path: read_text(path) for path in sorted(paths.SPECS.glob("*/*.hpp"))}


def _with_includes(text: str, is_private: bool) -> str:
    ours, beside = ("../", "") if is_private else ("", "detail/")
    return _INCLUDE.sub(lambda x: f'#include "{ours + x[1] if x[1] else beside + x[2]}"', text)


class Algorithms(Emitter):
    """They call private code of several families, so only a whole library has them."""

    def files(self) -> dict[str, str]:
        library, identity = self.library, self.library.identity
        if not identity.builtins or library.is_part:
            return {}
        aside = (symbol for symbol in library.functions if symbol.startswith(SET_ASIDE))
        originals = {"gm_" + symbol.removeprefix(SET_ASIDE): symbol for symbol in aside}
        texts = sources()
        private = {own for text in texts.values() for _, own in _INCLUDE.findall(text)}
        files = {}
        for path, text in texts.items():
            is_private = path.name in private
            code = _with_includes(ctext.rename(text, originals), is_private)
            origin = f"specs/{path.parent.name}/{path.name}"
            name = identity.path("detail/" * is_private + path.name)
            files[name] = identity.render("headers/copied.j2", origin=origin, text=code)
        return files
