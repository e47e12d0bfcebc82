"""Renders the markdown: a page for each family and each operation, and those about them all."""

from collections.abc import Sequence

from gpumath.docs import coverage, operations, overview, plots, porting, speed, vendor_errors
from gpumath.docs.families import section_of
from gpumath.docs.operations import Part
from gpumath.docs.standings import Standings
from gpumath.docs.support import FamilySupport
from gpumath.evidence import records
from gpumath.evidence.api_names import Names
from gpumath.evidence.current import Current
from gpumath.evidence.surveys import Survey
from gpumath.headers.emitters.interface import Shape
from gpumath.headers.exposed import shown_functions
from gpumath.model.functions import Family
from gpumath.model.library import Library
from gpumath.model.types import Type

FOLDER = "docs"


def _support_page(library: Library, supports: overview.Supports) -> str:
    setups = {setup for own in supports.values() for setup in own.ran_on}
    return library.identity.render(
        "docs/support.md.j2",
        matrix=overview.matrix(supports),
        runs=overview.runs(supports),
        compiles=overview.compiles(library.catalog, supports),
        on_hardware={own.target.platform.name for own in setups if own.how == records.HARDWARE},
    )


def _defined_types(library: Library) -> list[Type]:
    """Those that the signatures have, and with the built-ins all that the same headers define."""
    is_whole = library.identity.builtins
    functions = library.functions.values() if is_whole else library.public()
    used = {p.type for own in {f.signature for f in functions} for p in (*own.inputs, *own.outputs)}
    headers = {None, *(t.properties.get("header") for own in used for t in (own, own.scalar))}
    return [
        own
        for own in library.catalog.types.values()
        if own in used or (is_whole and not own.is_own and own.properties.get("header") in headers)
    ]


def _parts(library: Library, shape: Shape, support: FamilySupport, family: Family) -> list[Part]:
    identity = library.identity
    listed = (pair for pair in family.by_entry() if not pair[0].internal)
    return [
        Part(
            section,
            identity.render("docs/section.md.j2", section=section, plot_file=plots.file_name),
            identity.umbrella if shape.single_header else library.header_of(section.functions[0]),
        )
        for section in (section_of(entry, functions, support) for entry, functions in listed)
    ]


def _porting_page(library: Library) -> dict[str, str]:
    libraries, vendors = porting.library_tables(library), list(porting.vendor_tables(library))
    if not (libraries or vendors or library.identity.builtins):
        return {}
    text = library.identity.render("docs/porting.md.j2", libraries=libraries, vendors=vendors)
    return {"porting.md": text}


def render_docs(
    evidence: Current, shape: Shape, names: Names | None = None, surveys: Sequence[Survey] = ()
) -> dict[str, str]:
    """The text of each page and each plot, by its path below the output folder."""
    library, identity = evidence.library, evidence.library.identity
    standings = Standings(evidence)
    pages, supports, contents, parts = {}, {}, [], []
    for family in (own for own in library.families if own.public()):
        supports[family.name] = support = FamilySupport(family, standings)
        own = _parts(library, shape, support, family)
        headers = list(dict.fromkeys(part.header for part in own))
        pages[f"{family.name}.md"] = identity.render(
            "docs/family.md.j2",
            name=family.name,
            functions=shown_functions(library, family.functions),
            family=family,
            listed=own,
            headers=headers,
            page_of=operations.file_name,
        )
        for function, runs in (pair for part in own for pair in part.section.plotted.items()):
            pages[plots.file_name(function)] = plots.draw(identity, function, runs)
        contents.append((family, headers, len(support.functions)))
        parts += own
    cpp_header = identity.umbrella + "pp" * (not shape.single_header)
    by_operation = dict(operations.pages(library, parts, cpp_header * shape.has_overloads(library)))
    pages |= {operations.file_name(name): text for name, text in by_operation.items()}
    # These pages have a hyphen in their names, as no family has.
    pages |= {"cuda-coverage.md": coverage.page(library, names)} if names else {}
    pages |= speed.pages(evidence) | vendor_errors.pages(identity, surveys) | _porting_page(library)
    pages |= speed.family_pages(evidence)
    pages["index.md"] = identity.render(
        "docs/index.md.j2",
        name=identity.name,
        functions=shown_functions(library, library.functions.values()),
        contents=contents,
        operations={name: operations.file_name(name) for name in by_operation},
        catalog=library.catalog,
        suffixes={function.suffix for function in library.public()},
        types=_defined_types(library),
        bands=2 * len(plots.band_ends()) + 2,
        pages=pages,
        has_builtins=identity.builtins,
    )
    pages["support.md"] = _support_page(library, supports)
    pages["site.css"] = identity.render("docs/site.css.j2")
    return {f"{FOLDER}/{name}": text for name, text in pages.items()}
