"""What `bench` says."""

import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from gpumath.bench import timing
from gpumath.bench.contenders import EMPTY, EQUIVALENT, OURS
from gpumath.commands.text import counted, is_verbose, some
from gpumath.evidence.family_timings import Timed
from gpumath.model.targets import Target

Row = dict[str, Any]

_ROWS_SHOWN = 40


def _line(row: Row, label: str) -> str:
    ours, theirs = row["counts"][OURS], row["counts"].get(label)
    sizes = [f"{ours[key]}" + (f"/{theirs[key]}" if theirs else "") for key in ours]
    cells = []
    for way in (way for way in timing.UNITS if way in row):
        times, ratio = row[way]["times"], row[way]["ratios"].get(label)
        beside = f"{ratio['ratio']:.2f}±{ratio['spread']:.2f} " if ratio else ""
        cells.append(f"{beside}{times[OURS]:.3g} ({times[EMPTY]:.2g})".rjust(24))
    cells += [f"{row['slowdowns']['real']:10.2f}"] if cells else []
    return f"{row['function']:34} {label:10} {sizes[0]:>12} {sizes[1]:>9}{''.join(cells)}"


def _table(rows: Sequence[Row], device: str) -> Iterator[str]:
    ways = "".join(f"{way}, {unit}".rjust(24) for way, unit in timing.UNITS.items())
    heads = f"{ways}{'slowdown':>10}" * bool(device)
    for target in dict.fromkeys(row["target"] for row in rows):
        yield f"{target:34} {'beside':10} {'instructions':>12} {'registers':>9}{heads}"
        for row in (row for row in rows if row["target"] == target):
            yield from (_line(row, label) for label in list(row["counts"])[1:] or [""])
    yield "Counts are ours/theirs."
    if device:
        yield f"Times on {device}: ours over theirs ± its spread, ours, and (the empty loop)."
        yield "The slowdown is ours with tails, tiny arguments, zeros and infinities in each warp."


def _summary(rows: Sequence[Row], device: str) -> Iterator[str]:
    for target, run in groupby(rows, lambda row: row["target"]):
        own = list(run)
        pairs = [(row, label) for row in own for label in list(row["counts"])[1:]]
        longer = sum(
            r["counts"][OURS]["instructions"] > r["counts"][label]["instructions"]
            for r, label in pairs
        )
        line = f"{target}: {counted(len(own), 'function')}; "
        line += f"ours has more instructions in {longer} of {len(pairs)} comparisons"
        if device and pairs:
            mean = statistics.geometric_mean(
                r["throughput"]["ratios"][label]["ratio"] for r, label in pairs
            )
            line += f", and on {device} takes {mean:.2f} of their time (geometric mean)"
        yield line
    yield "--verbose gives a row for each."


def family_lines(timed: Mapping[str, Sequence[Timed]], untimed: Sequence[str]) -> Iterator[str]:
    """What the families' own benchmarks found, and the functions that have no row."""
    for row in (row for rows in timed.values() for row in rows):
        yield f"{row.what:58} {row.ms:8.3f} ms, {row.ratio:.2f}±{row.spread:.2f} of {row.beside}"
    if untimed:
        yield f"skip {counted(len(untimed), 'function')} with an accumulator or shared memory"


def host_lines(rows: Sequence[Row], built: str, skipped: Sequence[str]) -> Iterator[str]:
    """Beside the C library, where that has the function."""
    ratios = []
    yield f"{'':34} {'ours, ns':>10} {'libm, ns':>10} {'ratio':>12}"
    for row in rows:
        times, ratio = row["throughput"]["times"], row["throughput"]["ratios"].get(EQUIVALENT)
        line = f"{row['function']:34} {times[OURS]:10.1f}"
        if ratio:
            line += f" {times[EQUIVALENT]:10.1f} {ratio['ratio']:7.2f}±{ratio['spread']:.2f}"
            ratios.append(ratio["ratio"])
        yield line
    if ratios:
        mean, many = statistics.geometric_mean(ratios), counted(len(ratios), "comparison")
        yield f"Built by {built}, ours takes {mean:.2f} of the time (geometric mean of {many})."
    if skipped:
        yield f"skip {some(skipped, 3)}: it takes or gives more than a few f32 or f64"


def lines(rows: Sequence[Row], device: str, skipped: Iterable[Target]) -> Iterator[str]:
    """A short table is shown whole."""
    yield from (_table if is_verbose() or len(rows) <= _ROWS_SHOWN else _summary)(rows, device)
    if not device:
        yield "skip timing: it needs a GPU, and no --target or --counts"
    yield from (f"skip {target}: no nvdisasm here reads it" for target in skipped)
