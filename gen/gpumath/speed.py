"""What `bench --record` has measured, and its page. A row counts while its code is unchanged."""

import json
import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gpumath import document, paths
from gpumath.errors import BadInputError, Location
from gpumath.fingerprint import Fingerprints
from gpumath.model import Function
from gpumath.render import render
from gpumath.resolve import Library
from gpumath.targets import Target, parse_target

if TYPE_CHECKING:
    from gpumath.backends import Backend

FILE = "evidence/bench/results.json"
FORMAT = 1
WAYS = ("throughput", "wide", "latency", "streaming")


@dataclass(frozen=True)
class Result:
    """One function beside one rival. Pairs are ours and theirs, and the lists go by WAYS."""

    function: str
    rival: str
    code: str
    instructions: list[int]
    registers: list[int]
    ratios: list[float]
    spreads: list[float]
    floor: float  # the empty loop's share of our throughput time
    differing: int | None


@dataclass(frozen=True)
class Record:
    """The results of one device and toolchain."""

    target: str
    toolchain: str
    device: str
    results: Sequence[Result]


@dataclass(frozen=True)
class Verdict:
    """A target of specs/data/speed.yaml, with the worst ratio of each function that it covers."""

    what: str
    limit: str
    ratios: Mapping[str, float]
    met: bool
    over: Sequence[str]  # the functions above the limit for each
    chart: bool

    @property
    def mean(self) -> float:
        """The geometric one."""
        return statistics.geometric_mean(self.ratios.values())


def _read(path: Path) -> Record:
    try:
        data = json.loads(document.read_text(path))
        if data.pop("format") != FORMAT or parse_target(data["target"]) is None:
            raise ValueError("its format or its target is unknown to this gpumath")
        return Record(**data | {"results": [Result(*row) for row in data["results"]]})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        where = Location(paths.shown(path), getattr(error, "lineno", 1))
        raise BadInputError(f"this is no record of a benchmark: {error}", where) from None


def recorded(out: Path) -> Record | None:
    """That of an output folder, or else what comes with the built-in specs."""
    return next((_read(p) for p in (out / FILE, paths.EVIDENCE.parent / FILE) if p.exists()), None)


def _results(row: Mapping[str, Any], code: str) -> Iterator[Result]:
    ours, times = row["counts"]["ours"], row["throughput"]["times"]
    for label, theirs in list(row["counts"].items())[1:]:
        instructions, registers = ([ours[key], theirs[key]] for key in ours)
        ratios, spreads = (
            [row[w]["ratios"][label][key] for w in WAYS] for key in ("ratio", "spread")
        )
        floor = round(times["empty"] / times["ours"], 2)
        differing = row.get("differing", {}).get(label)
        yield Result(
            row["function"], label, code, instructions, registers, ratios, spreads, floor, differing
        )


def with_added(
    out: Path, library: Library, backend: "Backend", device: str, rows: Iterable[Mapping[str, Any]]
) -> str:
    """The file's new text. Earlier results stay only if they are of this device and toolchain."""
    head = {"target": str(backend.target), "toolchain": backend.toolchain.label, "device": device}
    old = _read(out / FILE) if (out / FILE).exists() else None
    same = old and [old.target, old.toolchain, old.device] == list(head.values())
    results = {(r.function, r.rival): r for r in (old.results if old and same else ())}
    hashes = Fingerprints(library)
    for row in rows:
        code = hashes.code(library.functions[row["function"]], backend.target)
        results |= {(r.function, r.rival): r for r in _results(row, code)}
    lines = ",\n".join(json.dumps(astuple(results[key])) for key in sorted(results))
    return f'{json.dumps({"format": FORMAT} | head)[:-1]}, "results": [\n{lines}\n]}}\n'


def _covers(function: Function, patterns: Sequence[str], target: Target) -> bool:
    chosen = function.choose(target)
    name = f"{function.family}.{function.symbol.removeprefix('gm_')}"
    words = (name, "native") if chosen and chosen.native else (name,)
    return any(fnmatchcase(word, pattern) for pattern in patterns for word in words)


def _verdicts(current: Sequence[tuple[Function, Result]], target: Target) -> Iterator[Verdict]:
    table = document.read_versioned(paths.SPECS / "data" / "speed.yaml", "the table", ["targets"])
    for item in table["targets"].items("'targets'"):
        keys = ("what", "functions", "rivals", "ways")
        fields = item.fields("a target", keys, ["mean", "each", "chart"])
        patterns, rivals, ways = ([x.text(k) for x in fields[k].items(k)] for k in keys[1:])
        ratios: dict[str, float] = {}
        for function, result in current:
            if result.rival in rivals and _covers(function, patterns, target):
                worst = max(result.ratios[WAYS.index(way)] for way in ways)
                ratios[function.symbol] = max(worst, ratios.get(function.symbol, 0))
        if not ratios:
            continue
        limits = {key: fields[key].number(key) for key in ("mean", "each") if key in fields}
        over = [name for name, ratio in ratios.items() if ratio > limits.get("each", ratio)]
        mean = statistics.geometric_mean(ratios.values())
        limit = ", ".join(f"{key} {value:g}" for key, value in limits.items())
        met = not over and mean <= limits.get("mean", mean)
        yield Verdict(fields["what"].text("'what'"), limit, ratios, met, over, "chart" in fields)


def pages(library: Library, record: Record, hashes: Fingerprints) -> dict[str, str]:
    """The page and its chart, by their names."""
    target = parse_target(record.target)
    by_function: dict[str, list[Result]] = {}
    for result in record.results:
        by_function.setdefault(result.function, []).append(result)
    current = [
        (function, result)
        for function in library.public()
        for result in by_function.get(function.symbol, ())
        if target and result.code == hashes.code(function, target)
    ]
    if not target or not current:
        return {}
    verdicts = list(_verdicts(current, target))
    charted = [verdict for verdict in verdicts if verdict.chart]
    families: dict[str, list[Result]] = {}
    for function, result in current:
        if function.suffix != "default" or f"{function.symbol}_rn" not in by_function:
            families.setdefault(function.family, []).append(result)
    context = {"record": record, "verdicts": verdicts, "families": families, "charted": charted}
    files = {"measured-speed.md": render("docs/speed.md.j2", **context)}
    return files | (
        {"measured-speed.svg": render("docs/speed.svg.j2", **context)} if charted else {}
    )
