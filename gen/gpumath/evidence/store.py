"""The evidence of an output folder, on top of what comes with the built-in specs."""

from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from gpumath.base import paths
from gpumath.base.files import locked, write_files
from gpumath.evidence import timings
from gpumath.evidence.fingerprint import Fingerprints
from gpumath.evidence.migration import Migration
from gpumath.evidence.record_files import FORMAT, dump, read_record
from gpumath.evidence.records import Record
from gpumath.evidence.timings import Benchmark
from gpumath.evidence.views import View
from gpumath.model.library import Library

FOLDER = "evidence"


class Store:
    """It gives evidence in today's format, whichever it was written in.

    `setup` defines the headers' types and macros. `libraries` gives all the specs, and the part
    that the project generates; it is called only for a file of format 1.

    `upgrades` has today's text for each file of format 1 that was read and carried over whole. One
    with a stale row is left as it is, since the old code may yet come back.
    """

    def __init__(
        self, out: Path, setup: str, libraries: Callable[[], tuple[Library, Library]]
    ) -> None:
        self.out, self.setup = out, setup
        self.upgrades: dict[str, str] = {}
        self._libraries = cache(libraries)
        self._migrations: dict[frozenset[View], Migration] = {}

    @property
    def is_built_in(self) -> bool:
        """Whether this is the evidence that comes with the built-in specs."""
        return (self.out / FOLDER).resolve() == paths.EVIDENCE

    def _migration(self, views: frozenset[View]) -> Migration:
        """Files mostly have the same setups, and then share the hashes."""
        for known, migration in self._migrations.items():
            if views <= known:
                return migration
        views = views.union(*self._migrations)
        self._migrations = {views: Migration(*self._libraries(), self.setup, views)}
        return self._migrations[views]

    def _read(self, path: Path, wanted: Container[str] | None = None) -> Record:
        if not path.exists():
            return Record()
        version, record = read_record(path, wanted)
        if version == FORMAT:
            return record
        views = frozenset(own.view for rows in record for row in rows for own in row.on)
        migration = self._migration(views)
        new = migration.record(path.stem, record)
        before, after = ({row.code for rows in own for row in rows} for own in (record, new))
        if before.isdisjoint(after) and migration.has_every_claim(new):
            self.upgrades[f"{FOLDER}/{path.name}"] = dump(new)
        return new

    def own(self, family: str, wanted: Container[str] | None = None) -> Record:
        """What the output folder has. It may leave out the functions that are not `wanted`."""
        return self._read(self.out / FOLDER / f"{family}.json", wanted)

    def inherited(self, family: str, wanted: Container[str]) -> Record:
        """What came with the built-in specs, unless that is the folder's own."""
        return (
            Record() if self.is_built_in else self._read(paths.EVIDENCE / f"{family}.json", wanted)
        )

    def update(self, family: str, change: Callable[[Record], Record]) -> None:
        """Rewrites a family's file, in today's format."""
        name = f"{FOLDER}/{family}.json"
        with locked(self.out):
            new = change(self.own(family))
            if any(new) or (self.out / name).exists():
                write_files(self.out, {name: dump(new)})

    def benchmarks(self, inherit: bool = True) -> list[Benchmark]:
        """Those of the output folder, or else what comes with the built-in specs."""
        places = [self.out, *[paths.EVIDENCE.parent] * inherit]
        path = next((p for own in places if (p := own / timings.FILE).exists()), None)
        if path is None:
            return []
        version, listed = timings.read(path)
        if version == timings.FORMAT:
            return listed
        found = listed[0]
        view = View(found.target)
        code = self._migration(frozenset([view])).code
        results = [own._replace(code=code(own.function, own.code, view)) for own in found.results]
        new = replace(found, results=results)
        if {own.code for own in found.results}.isdisjoint(own.code for own in results):
            self.upgrades[timings.FILE] = timings.dump(new)
        return [new]

    def fingerprints(self, library: Library, views: Iterable[View]) -> Fingerprints:
        """Today's hashes."""
        return Fingerprints(library, self.setup, views)
