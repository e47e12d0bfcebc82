"""Enters the results of a benchmark into the evidence."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from gpumath.base.files import locked, write_files
from gpumath.evidence import timings
from gpumath.evidence.records import Setup
from gpumath.evidence.store import Store
from gpumath.evidence.timings import WAYS, Benchmark, Comparison
from gpumath.model.library import Library


def _results(row: Mapping[str, Any], code: str) -> Iterator[Comparison]:
    ours, times = row["counts"]["ours"], row["throughput"]["times"]
    for label, theirs in list(row["counts"].items())[1:]:
        instructions, registers = ([ours[key], theirs[key]] for key in ours)
        ratios, spreads = (
            [row[w]["ratios"][label][key] for w in WAYS] for key in ("ratio", "spread")
        )
        floor = round(times["empty"] / times["ours"], 2)
        differing = row.get("differing", {}).get(label)
        measured = (instructions, registers, ratios, spreads, floor, differing)
        yield Comparison(row["function"], label, code, *measured, [*row["slowdowns"].values()])


def record_benchmark(
    store: Store, library: Library, setup: Setup, rows: Iterable[Mapping[str, Any]]
) -> None:
    """A function keeps only its latest results, from whichever device and toolchain."""
    head = (setup.target, setup.toolchain, setup.device)
    hashes = store.fingerprints(library, [setup.view])
    new = [r for row in rows for r in _results(row, hashes.code(row["function"], setup.view))]
    timed = {result.function for result in new}
    with locked(store.out):
        old = [
            replace(own, results=[r for r in own.results if r.function not in timed])
            for own in store.benchmarks(inherit=False)
        ]
        kept = [result for own in old if own.setup == head for result in own.results]
        earlier = [own for own in old if own.setup != head and own.results]
        text = timings.dump(Benchmark(*head, kept + new), *earlier)
        write_files(store.out, {timings.FILE: text})
