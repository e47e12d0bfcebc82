"""The C headers: the set-up, the types, and each family's declarations and bodies."""

import posixpath
import re
from collections.abc import Container, Iterable, Iterator
from functools import cached_property

from gpumath.base.errors import BadInputError
from gpumath.headers.emitters.interface import Emitter
from gpumath.headers.emitters.wide_pointers import wide_pointer_overloads
from gpumath.headers.exposed import shown_functions
from gpumath.headers.layout import Header, HelperLayout
from gpumath.headers.setup import setup_text
from gpumath.model.functions import PRIVATE_FAMILY
from gpumath.model.homes import USUAL_HOME
from gpumath.model.library import Library

_FOLDERS = ("bodies", "types", PRIVATE_FAMILY)  # of the library's, which hold only our files


def relative(path: str, others: Iterable[str]) -> list[str]:
    """As a header includes them, so that the output may be moved as a whole."""
    return [posixpath.relpath(f"/{own}", f"/{posixpath.dirname(path)}") for own in others]


def type_header(library: Library, name: str) -> str:
    """The text of one that defines types."""
    catalog = library.catalog
    origin = f"{'specs/' * (name not in catalog.own_headers)}data/{name}.h"
    context = {"origin": origin, "name": name, "text": catalog.type_headers[name]}
    return library.identity.render("headers/types.h.j2", **context)


class CHeaders(Emitter):
    """Everything else calls these."""

    def _guard(self, path: str) -> str:
        identity = self.library.identity
        plain = path.removeprefix(identity.path(""))
        if path == identity.umbrella:
            return identity.guard
        if re.fullmatch(r"[a-z]\w*\.h", plain) and plain != path:
            return f"GM_FAMILY_{plain[:-2].upper()}_H"
        return "GM_HEADER_" + re.sub(r"\W", "_", path).upper()

    def _refuse_clashes(self, taken: Container[str]) -> None:
        """Paths that differ only in case or punctuation would share a file or a guard."""
        identity, seen = self.library.identity, dict[str, str]()
        paths = [
            identity.umbrella,
            identity.path("config.h"),
            *(h.path for h in self.layout.headers),
        ]
        private = tuple(identity.path(f"{folder}/") for folder in _FOLDERS)
        for header in sorted(self.layout.headers, key=lambda h: any(own.header for own in h.homes)):
            path, where = header.path, next((h.where for h in header.homes if h.where), None)
            other = seen.setdefault(self._guard(path), path)
            inside = [
                own for own in paths if own.startswith(f"{path}/") or path.startswith(f"{own}/")
            ]
            if where and (path in taken or f"{path}/".startswith(private)):
                raise BadInputError(f"the header '{path}' is one of gpumath's own files", where)
            if where and (other != path or inside):
                raise BadInputError(
                    f"the header '{path}' clashes with '{[*inside, other][0]}'", where
                )

    def _all_but(self, path: str) -> list[tuple[str, bool]]:
        """The public headers, each with whether it is C++."""
        library = self.library
        paths = [own.path for own in self.layout.headers if own.path != path]
        paths = [own for own in paths if not own.startswith(library.identity.path("detail/"))]
        return list(
            zip(relative(path, paths), map(library.cpp_headers.__contains__, paths), strict=True)
        )

    @cached_property
    def _held(self) -> dict[str, HelperLayout]:
        """The helper files that the private built-ins' header has in it, each after its own."""
        path = self.library.header(PRIVATE_FAMILY, USUAL_HOME)
        names = {
            name for own in self.layout.headers if own.path == path for name in own.helper_files
        }
        for part in reversed(self.layout.helper_files):
            names.update(part.includes if part.file.name in names else ())
        return {own.file.name: own for own in self.layout.helper_files if own.file.name in names}

    def _helpers_from(self, path: str, names: Iterable[str]) -> list[str]:
        """What a file includes to get those helper files."""
        holder, identity = self.library.header(PRIVATE_FAMILY, USUAL_HOME), self.library.identity
        places = (holder if n in self._held else identity.path(f"detail/{n}.h") for n in names)
        return relative(path, (own for own in dict.fromkeys(places) if own != path))

    def _of_header(self, header: Header) -> Iterator[tuple[str, str]]:
        """A family of the library's folder has its bodies apart. Any other header is one file."""
        identity, path = self.library.identity, header.path
        is_split = identity.builtins and not any(home.header for home in header.homes)
        bodies = identity.path(f"bodies/{posixpath.basename(path)}") if is_split else path
        helpers = self._helpers_from(bodies, header.helper_files)
        is_holder = path == self.library.header(PRIVATE_FAMILY, USUAL_HOME)
        needed = ["config.h", *(f"types/{name}.h" for name in header.type_headers)]
        context = {"part": header, "helpers": helpers, "path": path}
        yield (
            path,
            identity.render(
                "headers/family.h.j2",
                guard=self._guard(path),
                functions=shown_functions(self.library, header.functions),
                needed=relative(path, map(identity.path, needed)),
                held=list(self._held.values()) * is_holder,
                more=wide_pointer_overloads(header.functions),
                others=relative(path, header.others),
                bodies=relative(path, [bodies])[0] if is_split else "",
                rest=self._all_but(path) if path == identity.umbrella else [],
                **context,
            ),
        )
        if is_split:
            yield bodies, identity.render("headers/bodies.h.j2", **context)

    def files(self) -> dict[str, str]:
        layout, catalog, identity = self.layout, self.library.catalog, self.library.identity
        config, umbrella = identity.path("config.h"), identity.umbrella
        self._refuse_clashes([config, f"{umbrella}pp", identity.path("cuda_compat.h")])
        files = {
            umbrella: identity.render(
                "headers/all.h.j2",
                path=umbrella,
                guard=identity.guard,
                functions=shown_functions(self.library, self.library.functions.values()),
                rest=self._all_but(umbrella),
            )
        }
        files |= (pair for header in layout.headers for pair in self._of_header(header))
        for name in layout.type_headers:
            files[identity.path(f"types/{name}.h")] = type_header(self.library, name)
        for part in (own for own in layout.helper_files if own.file.name not in self._held):
            path = identity.path(f"detail/{part.file.name}.h")
            helpers = self._helpers_from(path, part.includes)
            files[path] = identity.render("headers/helpers.h.j2", part=part, helpers=helpers)
        is_whole = identity.builtins or self.shape.overloads
        code = None if is_whole else "\n".join(files.values())
        setup = setup_text(catalog, identity, self.shape.target, code)
        return {config: identity.render("headers/config.h.j2", setup=setup)} | files

    def section(self) -> str:
        library = self.library
        code = library.identity.render(
            "headers/single_code.j2", layout=self.layout, catalog=library.catalog
        )
        return code + wide_pointer_overloads(library.functions.values())
