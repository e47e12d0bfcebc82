"""Renders the markdown: a page for each family, and the pages about them all."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from gpumath import compat, coverage, evidence, overview, plots, porting, speed
from gpumath.catalog import Type
from gpumath.evidence import Evidence, Run
from gpumath.fingerprint import Fingerprints
from gpumath.formula import Formula
from gpumath.headers import by_entry
from gpumath.model import RETURN, Entry, Function, Meaning
from gpumath.render import markdown, render
from gpumath.resolve import Library
from gpumath.support import FamilySupport, Table
from gpumath.targets import PLATFORMS, TITLES

FOLDER = "docs"


@dataclass(frozen=True)
class Section:
    """One spec entry."""

    entry: Entry
    functions: Sequence[Function]
    facts: Sequence[tuple[str, str]]
    special: Table
    accuracy: Table
    plotted: Mapping[Function, Sequence[Run]]
    support: Table

    @property
    def title(self) -> str:
        """The entry's pattern, with the suffix if there is just one."""
        [suffix, *others] = {function.suffix for function in self.functions}
        return self.entry.pattern + ("" if others or suffix == "default" else f"_{suffix}")


def _promise(function: Function) -> str:
    if function.max_ulp:
        kind = "Hardware approximation within" if function.suffix == "fast" else "Within"
        return f"{kind} {function.max_ulp:g} ULP"
    if function.meaning and function.meaning.model:
        return "Exact bits"
    if function.suffix == "default" and not function.flag_proof:
        return "Exact, or rounded once " + function.mode.meaning
    return "Correctly rounded " + function.mode.meaning


def _measuring(runs: Iterable[Run]) -> dict[str, Run]:
    """For each platform, the run under default flags that says most. A model measures nothing."""
    real = (run for run in runs if not run.flags and run.how != evidence.CPU_MODEL)
    ranked = sorted(real, key=lambda r: (r.how == evidence.HARDWARE, r.inputs, r.worst_ulp))
    best = {run.on.platform: run for run in ranked}
    return {platform: best[platform] for platform in PLATFORMS if platform in best}


def _measurement(run: Run | None, function: Function) -> str:
    if run is None:
        return "not run"
    inputs = f"{'all ' * run.exhaustive}{run.inputs:,} input{'s' * (run.inputs != 1)}"
    if not run.worst_ulp:
        return f"{'no error' if function.max_ulp else 'none wrong'} in {inputs}"
    return f"{run.worst_ulp:g} ULP at `{', '.join(run.worst_input)}`, of {inputs}"


def _accuracy_table(measured: Mapping[Function, Mapping[str, Run]]) -> Table:
    heads = {}
    for platform in PLATFORMS:
        if devices := {own[platform].device for own in measured.values() if platform in own}:
            heads[platform] = " or ".join(map(markdown, sorted(devices)))
    rows = [
        [f"`{f.symbol}`", _promise(f), *(_measurement(own.get(platform), f) for platform in heads)]
        for f, own in measured.items()
    ]
    return Table(["Function", "Rounding and bound", *heads.values()], rows)


def _flags(functions: Sequence[Function], support: FamilySupport) -> str:
    """Those under which every one of the functions has passed."""
    each = [
        {
            (run.on.platform, run.how, run.flags)
            for run in support.runs.get(f.symbol, [])
            if run.flags
        }
        for f in functions
    ]
    by_place: dict[str, dict[str, None]] = {}
    for platform, how, flags in sorted(set.intersection(*each)):
        place = "the CPU model of HIP" if how == evidence.CPU_MODEL else TITLES[platform]
        by_place.setdefault(place, {})[f"`{flags}`"] = None
    return "; ".join(f"{', '.join(flags)} ({place})" for place, flags in by_place.items())


def _outputs(formulas: Iterable[tuple[str, Formula]]) -> str:
    return ", ".join(
        f"`{f.text}`" if name == RETURN else f"`*{name} = {f.text}`" for name, f in formulas
    )


def _by_type(texts: Iterable[tuple[str, str]]) -> str:
    """One text where all types agree, and else each after its types."""
    types: dict[str, dict[str, None]] = {}
    for name, text in texts:
        types.setdefault(text, {})[name] = None
    if len(types) == 1:
        return next(iter(types))
    return "; ".join(f"{text} ({', '.join(names)})" for text, names in types.items() if text)


def _facts(
    functions: Sequence[Function], meanings: Sequence[tuple[str, Meaning]], support: FamilySupport
) -> list[tuple[str, str]]:
    def formulas(key: str) -> str:
        found = ((name, getattr(meaning, key)) for name, meaning in meanings)
        return _by_type((name, f"`{formula.text}`" if formula else "") for name, formula in found)

    first = meanings[0][1]
    requires = functions[0].entry.requires.text
    twins = dict.fromkeys(function.twin_name for function in functions)
    facts = {
        "Meaning": f"the C model `{first.model.name}`"
        if first.model
        else _outputs(first.references.items()),
        "The bound holds where": formulas("domain"),
        "Smaller results count ULPs of": formulas("ulp_floor"),
        "Requires": f"`{requires}`" if requires else "",
        "Vendor's twin": ", ".join(f"`{name}`" for name in twins if name),
        "Passed too under": _flags(functions, support),
    }
    return [(label, text) for label, text in facts.items() if text]


def _section(entry: Entry, functions: Sequence[Function], support: FamilySupport) -> Section:
    meanings = [(f.type.name, f.meaning) for f in functions if f.meaning]
    special = [[f"`{s.when.text}`", _outputs(s.results.items())] for s in meanings[0][1].special]
    measured = {f: _measuring(support.runs.get(f.symbol, [])) for f in functions}
    banded = {f: [run for run in own.values() if run.bands] for f, own in measured.items()}
    return Section(
        entry,
        functions,
        _facts(functions, meanings, support),
        Table(["Where", "Result"], special),
        _accuracy_table(measured),
        {function: runs for function, runs in banded.items() if runs},
        support.support_table(functions),
    )


def _support_page(library: Library, supports: overview.Supports) -> str:
    runs = (run for own in supports.values() for found in own.runs.values() for run in found)
    return render(
        "docs/support.md.j2",
        matrix=overview.matrix(supports),
        runs=overview.runs(supports),
        compiles=overview.compiles(library.catalog, supports),
        amd_has_run=any(r.how == evidence.HARDWARE and r.on.platform == "hip" for r in runs),
    )


def _defined_types(library: Library) -> list[Type]:
    """Those of the type headers that some function's signature brings in, and those of none."""
    signatures = {function.signature for function in library.functions.values()}
    used = {port.type for own in signatures for port in (*own.inputs, *own.outputs)}
    headers = {None, *(t.properties.get("header") for own in used for t in (own, own.scalar))}
    return [t for t in library.catalog.types.values() if t.properties.get("header") in headers]


def _coverage_page(library: Library, names: coverage.Names) -> str:
    rows = coverage.rows(library, names)
    covered, counted = coverage.share(rows)
    context = {"toolchain": names.toolchain, "rows": rows, "covered": covered, "counted": counted}
    return render("docs/coverage.md.j2", **context, compat=compat.is_complete(library))


def render_docs(
    library: Library,
    found: Evidence,
    single_header: bool = False,
    names: coverage.Names | None = None,
    timed: speed.Record | None = None,
) -> dict[str, str]:
    """The text of each page and each plot, by its path below the output folder."""
    hashes = Fingerprints(library)
    pages = {}
    supports = {}
    contents = []
    for family in library.families:
        entries = [
            (entry, functions) for entry, functions in by_entry(family) if not entry.internal
        ]
        if not entries:
            continue
        supports[family.name] = support = FamilySupport(library, family, found, hashes)
        sections = [_section(entry, functions, support) for entry, functions in entries]
        header = "gpumath" if single_header else family.name
        pages[f"{family.name}.md"] = render(
            "docs/family.md.j2",
            family=family,
            sections=sections,
            header=header,
            plot_file=plots.file_name,
        )
        for function, runs in (pair for section in sections for pair in section.plotted.items()):
            pages[plots.file_name(function)] = plots.draw(function, runs)
        contents.append((family, header, sum(len(functions) for _, functions in entries)))
    # These pages have a hyphen in their names, as no family has.
    pages |= {"cuda-coverage.md": _coverage_page(library, names)} if names else {}
    pages |= speed.pages(library, timed, hashes) if timed else {}
    bands = 2 * len(plots.band_ends()) + 2
    pages["index.md"] = render(
        "docs/index.md.j2",
        contents=contents,
        catalog=library.catalog,
        types=_defined_types(library),
        bands=bands,
        pages=pages,
    )
    pages["support.md"] = _support_page(library, supports)
    pages["site.css"] = render("docs/site.css.j2")
    pages["porting.md"] = render(
        "docs/porting.md.j2",
        libraries=porting.library_tables(library),
        vendors=porting.vendor_tables(library),
    )
    return {f"{FOLDER}/{name}": text for name, text in pages.items()}
