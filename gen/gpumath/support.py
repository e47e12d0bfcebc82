"""Turns evidence into the tables of the docs. Evidence for changed code counts for nothing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from gpumath import evidence
from gpumath.evidence import Compile, Evidence, Record, Run
from gpumath.fingerprint import Fingerprints
from gpumath.model import Family, Function
from gpumath.resolve import Library
from gpumath.targets import COMPILERS, PLATFORMS, TITLES, Target


@dataclass(frozen=True)
class Table:
    """Cells are markdown."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]


def spans(names: Iterable[str], order: Sequence[str]) -> str:
    """Some of an ordered list, with runs shortened: `sm_50 to sm_89, sm_100`."""
    chosen = set(names)
    runs = [list(run) for inside, run in groupby(order, chosen.__contains__) if inside]
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)


class FamilySupport:
    """The standing of one family's functions on every architecture."""

    def __init__(
        self, library: Library, family: Family, found: Evidence, hashes: Fingerprints
    ) -> None:
        record = found.get(family.name, Record())
        self.catalog = catalog = library.catalog
        current = {
            target: hashes.family(family, target) for target in {c.on for c in record.compiles}
        }
        self.compiles: list[Compile] = [c for c in record.compiles if c.code == current[c.on]]
        self._compiled = {row.on for row in self.compiles}
        self.runs: dict[str, list[Run]] = {}
        for run in record.runs:
            function = library.functions.get(run.function)
            if function and run.is_current(function, hashes):
                self.runs.setdefault(run.function, []).append(run)

        usual = [t for t in catalog.targets if t.compiler == COMPILERS[t.platform][0]]
        tried = {*self._compiled, *(run.on for runs in self.runs.values() for run in runs)}
        self._targets: dict[tuple[str, str], list[Target]] = {
            (platform, arch): []
            for platform in PLATFORMS
            for arch in catalog.architectures(platform)
        }
        for target in sorted({*usual, *tried}, key=Target.sort_key):
            self._targets.setdefault((target.platform, target.arch), []).append(target)
        self._cells: dict[object, dict[tuple[str, str], str]] = {}

    def _cell(
        self, function: Function, targets: Sequence[Target], ran: Mapping[Target, str]
    ) -> str:
        """The best standing of each body that an architecture gets from some SDK."""
        by_body: dict[object, list[Target]] = {}
        for target in targets:
            by_body.setdefault(function.choose(target), []).append(target)
        texts: dict[str, list[Target]] = {}
        for group in by_body.values():
            text = evidence.UNSUPPORTED
            if chosen := function.choose(group[0]):
                standings = [ran[t] for t in group if t in ran] + [evidence.NOT_COMPILED]
                standings += [evidence.COMPILED for t in group if t in self._compiled]
                best = min(standings, key=evidence.STANDINGS.index)
                text = f"{'native' if chosen.native else 'emulated'}, {best}"
            texts.setdefault(text, []).extend(group)
        if len(texts) == 1:
            return next(iter(texts))
        return "; ".join(f"{_sdks(group, targets)}: {text}" for text, group in texts.items())

    def cells(self, function: Function) -> Mapping[tuple[str, str], str]:
        """By platform and architecture."""
        runs = sorted(
            self.runs.get(function.symbol, []), key=lambda r: -evidence.STANDINGS.index(r.how)
        )
        ran = {run.on: run.how for run in runs if not run.flags}
        ladder = tuple((i.when, i.native) for i in function.implementations)
        key = (function.entry.requires, ladder, frozenset(ran.items()))
        if key not in self._cells:
            self._cells[key] = {
                place: self._cell(function, targets, ran)
                for place, targets in self._targets.items()
            }
        return self._cells[key]

    def support_table(self, functions: Sequence[Function]) -> Table:
        """Architectures that agree on all these functions share a column."""
        cells = [self.cells(function) for function in functions]
        columns: dict[tuple[str, tuple[str, ...]], list[str]] = {}
        for place in self._targets:
            columns.setdefault((place[0], tuple(row[place] for row in cells)), []).append(place[1])
        heads = []
        for (platform, _), names in columns.items():
            order = [arch for own, arch in self._targets if own == platform]
            listed = ", ".join(names) if platform == "host" else spans(names, order)
            heads.append(TITLES[platform] + ("" if names == order else f" {listed}"))
        rows: dict[tuple[str, ...], list[str]] = {}
        for i, function in enumerate(functions):
            rows.setdefault(tuple(column[i] for _, column in columns), []).append(function.symbol)
        return Table(
            ["Function", *heads],
            [
                [" ".join(f"`{symbol}`" for symbol in symbols), *row]
                for row, symbols in rows.items()
            ],
        )


def _sdks(group: Sequence[Target], among: Sequence[Target]) -> str:
    """What tells some targets of one architecture from the others."""
    others = [target for target in among if target not in group]
    if {t.compiler for t in group}.isdisjoint(t.compiler for t in others):
        return ", ".join(dict.fromkeys(target.compiler for target in group))
    return spans((t.release for t in group), list(dict.fromkeys(t.release for t in among)))
