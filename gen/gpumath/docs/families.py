"""What a family's page says of each spec entry."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from gpumath.base.ctext import OURS
from gpumath.base.templates import markdown
from gpumath.docs.support import FamilySupport, Table
from gpumath.evidence import records
from gpumath.evidence.current import Current
from gpumath.evidence.records import Run, Setup, Setups
from gpumath.model.formulas import Formula
from gpumath.model.functions import RETURN, Entry, Function, Meaning
from gpumath.model.platforms import PLATFORMS
from gpumath.model.platforms.interface import Platform

Measured = tuple[Setup, Run]

_MODELLED = {
    records.CPU_MODEL: "the CPU model of {}",
    records.IR_MODEL: "the CPU model of {}, as LLVM IR",
}
_NAMES_IN_TITLE = 4


@dataclass(frozen=True)
class Section:
    """One spec entry."""

    entry: Entry
    functions: Sequence[Function]
    facts: Sequence[tuple[str, str]]
    special: Table
    accuracy: Table
    plotted: Mapping[Function, Sequence[Measured]]
    support: Table

    @property
    def title(self) -> str:
        """The entry's pattern, with the suffix if there is just one, or else its symbols."""
        if self.functions[0].alias and not OURS.match(self.functions[0].alias):
            names = list(dict.fromkeys(function.name for function in self.functions))
            return ", ".join(names) if len(names) <= _NAMES_IN_TITLE else f"{names[0]} and its like"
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


@cache
def _measuring_setups(setups: Setups) -> list[Setup]:
    """Those with default flags, the most telling last. A model measures nothing."""
    real = (own for own in setups if not own.flags and own.how not in records.MODELS)
    return sorted(
        real, key=lambda own: (own.how == records.HARDWARE, own.target.sort_key(), own[1:])
    )


def _measuring(runs: Iterable[Run]) -> dict[Platform, Measured]:
    """For each platform, the run that says most."""
    pairs = [(setup, run) for run in runs for setup in _measuring_setups(run.on)]
    pairs.sort(
        key=lambda p: (
            bool(p[1].failure),
            p[0].how == records.HARDWARE,
            p[1].inputs,
            p[1].worst_ulp,
        )
    )
    best = {pair[0].target.platform: pair for pair in pairs}
    return {platform: best[platform] for platform in PLATFORMS.values() if platform in best}


def _measurement(measured: Measured | None, function: Function) -> str:
    if measured is None:
        return "not run"
    run = measured[1]
    if run.failure:
        return records.FAILED
    inputs = f"{'all ' * run.exhaustive}{run.inputs:,} input{'s' * (run.inputs != 1)}"
    if not run.worst_ulp:
        return f"{'no error' if function.max_ulp else 'none wrong'} in {inputs}"
    return f"{run.worst_ulp:g} ULP at `{', '.join(run.worst_input)}`, of {inputs}"


def _accuracy_table(
    measured: Mapping[Function, Mapping[Platform, Measured]], evidence: Current
) -> Table:
    heads = {}
    for platform in PLATFORMS.values():
        if devices := {own[platform][0].device for own in measured.values() if platform in own}:
            heads[platform] = " or ".join(map(markdown, sorted(devices)))
    rows = [
        [
            f"`{f.label}`",
            _promise(f) + ": **not met**" * bool(evidence.failures(f.symbol)),
            *(_measurement(own.get(platform), f) for platform in heads),
        ]
        for f, own in measured.items()
    ]
    return Table(["Function", "Rounding and bound", *heads.values()], rows)


@cache
def _flags(*passed: Setups) -> str:
    """Those under which every one of some functions has passed."""
    each = [{(s.target.platform.title, s.how, s.flags) for s in own if s.flags} for own in passed]
    by_place: dict[str, dict[str, None]] = {}
    for title, how, flags in sorted(set.intersection(*each)):
        place = _MODELLED.get(how, "{}").format(title)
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


def _failures(function: Function, evidence: Current) -> Iterator[tuple[str, str]]:
    for run in evidence.failures(function.symbol):
        places = sorted(
            f"{markdown(own.device)} as `{own.target}{f' {own.flags}'.rstrip()}`" for own in run.on
        )
        yield f"`{function.label}` failed on {', '.join(places)}", markdown(run.failure)


def _search(functions: Sequence[Function], evidence: Current) -> str:
    """The largest that every one of the functions has passed, under default flags."""
    largest = []
    for function in functions:
        measured = _measuring(evidence.passes(function.symbol)).values()
        if not any(run.searched for _, run in measured):
            return ""
        largest.append(max(measured, key=lambda pair: pair[1].searched))
    setup, run = min(largest, key=lambda pair: pair[1].searched)
    return (
        f"on {markdown(setup.device)} the fast path was held against the accurate one on "
        f"{run.searched:,} inputs, and used at most {run.share:g} of the error that its rounding "
        f"test allows. MPFR judged the nearest to a boundary and a sample, and there the accurate "
        f"path was right to 2^-{run.accurate_bits:g} of the value."
        + f" It also judged {run.given:,} inputs that were given in files."
        * bool(run.given)
    )


def _facts(
    functions: Sequence[Function], meanings: Sequence[tuple[str, Meaning]], support: FamilySupport
) -> list[tuple[str, str]]:
    def formulas(key: str) -> str:
        found = ((name, getattr(meaning, key)) for name, meaning in meanings)
        return _by_type((name, f"`{formula.text}`" if formula else "") for name, formula in found)

    stated = (
        (name, f"the C model `{own.model.name}`" if own.model else _outputs(own.references.items()))
        for name, own in meanings
    )
    requires = functions[0].entry.needs
    equivalents = dict.fromkeys(function.equivalent_name for function in functions)
    facts = {
        "Meaning": _by_type(stated),
        "The bound holds where": formulas("domain"),
        "Smaller results count ULPs of": formulas("ulp_floor"),
        "Namespace": f"`{space}`" if (space := functions[0].entry.home.namespace) else "",
        "Requires": f"`{requires}`" if requires else "",
        "Vendor equivalent": ", ".join(f"`{name}`" for name in equivalents if name),
        "Search": _search(functions, support.evidence),
        "Passed too under": _flags(*{support.evidence.passed_on(f.symbol) for f in functions}),
    }
    failures = (own for function in functions for own in _failures(function, support.evidence))
    return [*failures, *((label, text) for label, text in facts.items() if text)]


def section_of(entry: Entry, functions: Sequence[Function], support: FamilySupport) -> Section:
    """With the evidence that is current."""
    meanings = [(f.type.name, f.meaning) for f in functions if f.meaning]
    special = [[f"`{s.when.text}`", _outputs(s.results.items())] for s in meanings[0][1].special]
    measured = {f: _measuring(support.evidence.runs.get(f.symbol, [])) for f in functions}
    banded = {f: [pair for pair in own.values() if pair[1].bands] for f, own in measured.items()}
    return Section(
        entry,
        functions,
        _facts(functions, meanings, support),
        Table(["Where", "Result"], special),
        _accuracy_table(measured, support.evidence),
        {function: runs for function, runs in banded.items() if runs},
        support.support_table(functions),
    )
