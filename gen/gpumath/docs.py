"""Renders the markdown: an index, and a page for each family."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gpumath.evidence import Evidence, Run
from gpumath.fingerprint import Fingerprints
from gpumath.formula import Formula
from gpumath.headers import by_entry
from gpumath.model import RETURN, Entry, Function, Meaning
from gpumath.render import markdown, render
from gpumath.resolve import Library
from gpumath.support import FamilySupport, Table, spans
from gpumath.targets import TITLES

FOLDER = "docs"


@dataclass(frozen=True)
class Section:
    """One spec entry."""

    entry: Entry
    functions: Sequence[Function]
    facts: Sequence[tuple[str, str]]
    special: Table
    accuracy: Table
    support: Table


def _promise(function: Function) -> str:
    if function.max_ulp:
        kind = "Hardware approximation within" if function.suffix == "fast" else "Within"
        return f"{kind} {function.max_ulp:g} ULP"
    if function.meaning and function.meaning.model:
        return "Exact bits"
    if function.suffix == "default" and not function.flag_proof:
        return "Exact, or rounded once " + function.mode.meaning
    return "Correctly rounded " + function.mode.meaning


def _measurement(runs: Sequence[Run], function: Function) -> str:
    if not runs:
        return "not run"
    run = max(runs, key=lambda run: (run.exhaustive, run.inputs))
    inputs = f"{'all ' * run.exhaustive}{run.inputs:,} input{'s' * (run.inputs != 1)}"
    if run.flags and not function.flag_proof and not run.worst_ulp:
        return f"domain and special values hold on {inputs}"
    if not run.worst_ulp:
        return f"{'no error' if function.max_ulp else 'none wrong'} in {inputs}"
    return f"{run.worst_ulp:g} ULP at `{', '.join(run.worst_input)}`, of {inputs}"


def _place(run: Run) -> str:
    code = f" as {run.on.arch}" if "PTX" in run.how else ""
    return markdown(run.device) + code + (f", `{run.flags}`" if run.flags else "")


def _accuracy_table(functions: Sequence[Function], support: FamilySupport) -> Table:
    runs = {function: support.runs.get(function.symbol, []) for function in functions}
    order = sorted(
        (r for found in runs.values() for r in found), key=lambda r: (r.on.platform, _place(r))
    )
    places = list(dict.fromkeys(map(_place, order)))
    rows = [
        [f"`{f.symbol}`", _promise(f)]
        + [_measurement([run for run in runs[f] if _place(run) == place], f) for place in places]
        for f in functions
    ]
    return Table(["Function", "Rounding and bound", *places], rows)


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
    functions: Sequence[Function], meanings: Sequence[tuple[str, Meaning]]
) -> list[tuple[str, str]]:
    def formulas(key: str) -> str:
        found = ((name, getattr(meaning, key)) for name, meaning in meanings)
        return _by_type((name, f"`{formula.text}`" if formula else "") for name, formula in found)

    first = meanings[0][1]
    requires = functions[0].entry.requires.text
    facts = {
        "Meaning": f"the C model `{first.model.name}`"
        if first.model
        else _outputs(first.references.items()),
        "The bound holds where": formulas("domain"),
        "Smaller results count ULPs of": formulas("ulp_floor"),
        "Requires": f"`{requires}`" if requires else "",
        "Vendor's twin": ", ".join(f"`{t}`" for t in dict.fromkeys(f.twin for f in functions) if t),
    }
    return [(label, text) for label, text in facts.items() if text]


def _section(entry: Entry, functions: Sequence[Function], support: FamilySupport) -> Section:
    meanings = [(f.type.name, f.meaning) for f in functions if f.meaning]
    special = [[f"`{s.when.text}`", _outputs(s.results.items())] for s in meanings[0][1].special]
    return Section(
        entry,
        functions,
        _facts(functions, meanings),
        Table(["Where", "Result"], special),
        _accuracy_table(functions, support),
        support.support_table(functions),
    )


def _runs_table(supports: Iterable[FamilySupport]) -> Table:
    runs = [run for support in supports for found in support.runs.values() for run in found]
    counts: dict[tuple[str, ...], Counter[str]] = {}
    for run in runs:
        key = (
            markdown(run.device),
            f"`{run.target}`",
            run.toolchain,
            run.flags and f"`{run.flags}`",
            run.how,
        )
        counts.setdefault(key, Counter()).update(passed=1, full=run.full, exhaustive=run.exhaustive)
    return Table(
        [
            "Device",
            "Target",
            "Toolchain",
            "Flags",
            "How",
            "Functions",
            "In a full run",
            "On all inputs",
        ],
        [[*key, *map(str, count.values())] for key, count in sorted(counts.items())],
    )


def _compiles_table(library: Library, supports: dict[str, FamilySupport]) -> Table:
    found: dict[tuple[str, str, str], dict[str, set[str]]] = {}
    for name, support in supports.items():
        for row in support.compiles:
            sdk = TITLES[row.on.platform] + (
                "" if row.on.platform == "host" else f" {row.on.release}"
            )
            found.setdefault((sdk, row.toolchain, row.on.platform), {}).setdefault(name, set()).add(
                row.on.arch
            )
    rows = []
    for (sdk, toolchain, platform), by_family in sorted(found.items()):
        families: dict[str, list[str]] = {}
        for name, architectures in by_family.items():
            order = library.catalog.architectures(platform)
            families.setdefault(spans(architectures, order), []).append(name)
        for listed, names in families.items():
            rows.append(
                [sdk, toolchain, listed, "all" if len(names) == len(supports) else ", ".join(names)]
            )
    return Table(["SDK", "Toolchain", "Architectures", "Families"], rows)


def render_docs(library: Library, found: Evidence, single_header: bool = False) -> dict[str, str]:
    """Each page's text, by its path below the output folder."""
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
        pages[family.name] = render(
            "docs/family.md.j2", family=family, sections=sections, header=header
        )
        contents.append((family, header, sum(len(functions) for _, functions in entries)))
    pages["index"] = render(
        "docs/index.md.j2",
        contents=contents,
        catalog=library.catalog,
        runs=_runs_table(supports.values()),
        compiles=_compiles_table(library, supports),
    )
    return {f"{FOLDER}/{name}.md": text for name, text in pages.items()}
