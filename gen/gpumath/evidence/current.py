"""Sorts the evidence of a library into what still counts and what is stale."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from gpumath.evidence import family_timings
from gpumath.evidence.family_timings import FamilyTimings
from gpumath.evidence.fingerprint import claim
from gpumath.evidence.records import Compile, Row, Run, Setups, union
from gpumath.evidence.store import Store
from gpumath.evidence.timings import Benchmark, Comparison
from gpumath.evidence.views import View, value_at
from gpumath.model.library import Library


class Current:
    """A row's `on` has just the setups where it is current, or in `stale_*` where it is not.

    Stale rows are kept only of the project's own evidence, and not of what it inherits.
    """

    def __init__(self, library: Library, store: Store, views: Iterable[View] = ()) -> None:
        self.library, self.store = library, store
        wanted = {function.symbol for function in library.public()}
        own = [store.own(family.name, wanted) for family in library.families]
        inherited = [store.inherited(family.name, wanted) for family in library.families]
        self._benchmarks = store.benchmarks()
        self._programs = family_timings.recorded(store.out)
        groups = {row.on for record in own + inherited for rows in record for row in rows}
        setups = union(*groups)
        self.targets = {setup.target for setup in setups}
        views = [*views, *(setup.view for setup in setups)]
        views += [View(own.target) for own in self._benchmarks]
        views += [View(own.target) for own in self._programs.values()]
        self.hashes = store.fingerprints(library, views)
        self._promises = {f.symbol: (claim(f), f.max_ulp) for f in library.public()}
        self._codes = self.hashes.table([function.symbol for function in library.public()])
        self._views = {
            own: reduce(or_, (self.hashes.bit(s.view) for s in own), 0) for own in groups
        }

        self._compiled: dict[str, Setups] = {}
        self.runs: dict[str, list[Run]] = {}  # failures too
        self.compiles: dict[str, list[Compile]] = {}
        self.stale_runs: dict[str, list[Run]] = {}
        self.stale_compiles: dict[str, list[Compile]] = {}
        for records, keeps_stale in ((inherited, False), (own, True)):
            for record in records:
                self._sort(
                    record.compiles, self.compiles, self.stale_compiles if keeps_stale else {}
                )
                self._sort(record.runs, self.runs, self.stale_runs if keeps_stale else {})

    def _keeps_promise(self, run: Run) -> bool:
        """Whether it was judged by today's reference, and today's bound gives the same verdict."""
        reference, bound = self._promises[run.function]
        if run.failure:
            return run.claim == reference and not 0 < run.worst_ulp <= bound
        return run.claim == reference and run.worst_ulp <= bound

    def _sort(
        self, rows: Iterable[Row], current: dict[str, list[Row]], stale: dict[str, list[Row]]
    ) -> None:
        for row in rows:
            if (codes := self._codes.get(row.function)) is None:
                continue
            views = codes.get(row.code, 0)
            if isinstance(row, Run) and not self._keeps_promise(row):
                views = 0
            if not self._views[row.on] & ~views:
                current.setdefault(row.function, []).append(row)
                continue
            same = frozenset(own for own in row.on if self.hashes.bit(own.view) & views)
            stale.setdefault(row.function, []).append(row._replace(on=row.on - same))
            if same:
                current.setdefault(row.function, []).append(row._replace(on=same))

    def code(self, name: str, view: View) -> str:
        """Today's hash of a public function."""
        return value_at(self._codes[name], self.hashes.bit(view))

    def passes(self, name: str) -> list[Run]:
        """The current runs of a function that found nothing wrong."""
        return [run for run in self.runs.get(name, ()) if not run.failure]

    def failures(self, name: str) -> list[Run]:
        """The others."""
        return [run for run in self.runs.get(name, ()) if run.failure]

    def passed_on(self, name: str) -> Setups:
        """Where today's code of a function has passed."""
        return union(*[run.on for run in self.passes(name)])

    def failed_on(self, name: str) -> Setups:
        """Where it has failed."""
        return union(*[run.on for run in self.failures(name)])

    def compiled_on(self, name: str) -> Setups:
        """Where today's code of a function has compiled."""
        if name not in self._compiled:
            self._compiled[name] = union(*[row.on for row in self.compiles.get(name, ())])
        return self._compiled[name]

    def comparisons(self) -> list[tuple[Benchmark, Comparison]]:
        """The results of `bench` for today's code, each with where it was measured."""
        return [
            (found, own)
            for found in self._benchmarks
            for own in found.results
            if own.function in self._codes
            and own.code == self.code(own.function, View(found.target))
        ]

    def family_timings(self) -> dict[str, FamilyTimings]:
        """What the families' own benchmarks have measured of today's code."""
        return {
            family.name: own
            for family in self.library.families
            if (own := self._programs.get(family.name))
            and own.code == family_timings.code_of(family, self.hashes, View(own.target))
        }
