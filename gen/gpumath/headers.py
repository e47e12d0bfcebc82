"""Renders the headers."""

from itertools import groupby

from gpumath.layout import lay_out
from gpumath.model import Entry, Family, Function
from gpumath.overloads import operations
from gpumath.render import render
from gpumath.resolve import Library
from gpumath.targets import Target, arch_number

FOLDER = "include/gpumath"


def by_entry(family: Family) -> list[tuple[Entry, list[Function]]]:
    """A family's functions, with those of one spec entry together."""
    return [(entry, list(run)) for entry, run in groupby(family.functions, lambda f: f.entry)]


def render_headers(
    library: Library, target: Target | None = None, single_header: bool = False
) -> dict[str, str]:
    """Each header's text, by its path below the output folder."""
    layout = lay_out(library, target)
    catalog = library.catalog
    common = {
        "layout": layout,
        "catalog": catalog,
        "target": target,
        "target_number": arch_number(target.arch) if target else 0,
        "integers": [t for t in catalog.types.values() if "standard" in t.properties],
        "operations": operations(library),
        "entries": {family.name: by_entry(family) for family in library.families},
    }
    if single_header:
        return {f"{FOLDER}/gpumath.h": render("headers/single.h.j2", **common)}

    files = {
        "gpumath.h": render("headers/all.h.j2", **common),
        "gpumath.hpp": render("headers/all.hpp.j2", **common),
        "config.h": render("headers/config.h.j2", **common),
    }
    for part in layout.families:
        name = part.family.name
        files[f"{name}.h"] = render("headers/family.h.j2", part=part, **common)
        for platform in layout.platforms:
            text = render("headers/platform.h.j2", part=part, platform=platform)
            files[f"{platform}/{name}.h"] = text
    for name in layout.type_headers:
        text = catalog.type_headers[name]
        files[f"types/{name}.h"] = render("headers/types.h.j2", name=name, text=text)
    for helpers in layout.helper_files:
        files[f"detail/{helpers.file.name}.h"] = render("headers/helpers.h.j2", part=helpers)
    return {f"{FOLDER}/{name}": text for name, text in files.items()}
