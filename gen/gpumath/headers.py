"""Renders the headers."""

import re
from itertools import groupby
from typing import Any

from gpumath import compat, ctext
from gpumath.condition import feature_macro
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


def _single(context: dict[str, Any], overloads: bool) -> str:
    """It has only the set-up that its code uses, and blank lines only before some comments."""
    code = render("headers/single_code.j2", overloads=overloads, **context)
    used = set(ctext.uses(code))
    for name, guard in reversed(context["layout"].features.items()):
        used.update(ctext.uses(guard) if feature_macro(name) in used else ())
    text = render("headers/single.h.j2", code=code, wanted=used.__contains__, **context)
    return re.sub(r"(?<!\\)\n\n(?!/\*|\s)|(?<=\);)\n\n(?=/\*.*\nGM_INLINE .*;\n)", "\n", text)


def render_headers(
    library: Library,
    target: Target | None = None,
    single_header: bool = False,
    overloads: bool = False,
) -> dict[str, str]:
    """Each header's text, by its path below the output folder. `overloads` is for a single one."""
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
        return {f"{FOLDER}/gpumath.h": _single(common, overloads)}

    files = {
        "gpumath.h": render("headers/all.h.j2", **common),
        "gpumath.hpp": render("headers/all.hpp.j2", **common),
        "config.h": render("headers/config.h.j2", wanted=lambda _: True, **common),
    }
    for part in layout.families:
        name = part.family.name
        files[f"{name}.h"] = render("headers/family.h.j2", part=part, **common)
        for platform in layout.platforms:
            text = render("headers/platform.h.j2", part=part, platform=platform)
            files[f"{platform}/{name}.h"] = text
    if (
        compat.is_complete(library) and f"{compat.FAMILY}.h" not in files
    ):  # a family may be named so
        names, types = compat.names(library), compat.types_text()
        files[f"{compat.FAMILY}.h"] = render("headers/cuda_compat.h.j2", names=names, types=types)
    for name in layout.type_headers:
        text = catalog.type_headers[name]
        files[f"types/{name}.h"] = render("headers/types.h.j2", name=name, text=text)
    for helpers in layout.helper_files:
        files[f"detail/{helpers.file.name}.h"] = render("headers/helpers.h.j2", part=helpers)
    return {f"{FOLDER}/{name}": text for name, text in files.items()}
