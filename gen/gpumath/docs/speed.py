"""The page of measured speed. A row counts while its code is unchanged."""

import fnmatch
import re
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from gpumath.base import document, paths
from gpumath.evidence.current import Current
from gpumath.evidence.timings import SLOWDOWNS, WAYS, Benchmark, Comparison
from gpumath.model.functions import Function
from gpumath.model.targets import Target


@dataclass(frozen=True)
class Summary:
    """A group of specs/data/speed.yaml, with the worst ratio of each function that it covers."""

    what: str
    ratios: Mapping[str, float]
    chart: bool
    devices: Sequence[str]

    @property
    def mean(self) -> float:
        """The geometric one."""
        return statistics.geometric_mean(self.ratios.values())

    @property
    def slowest(self) -> str:
        """The function with the highest ratio."""
        return max(self.ratios, key=self.ratios.__getitem__)


@cache
def _names(function: Function, target: Target) -> tuple[str, ...]:
    """Those by which a group may take it in."""
    chosen = function.choose(target)
    name = f"{function.family}.{function.symbol.removeprefix('gm_')}"
    return (name, "native") if chosen and chosen.native else (name,)


def summarize(current: Sequence[tuple[Function, Benchmark, Comparison]]) -> Iterator[Summary]:
    """Those groups that have some of the results."""
    table = document.read_versioned(paths.SPECS / "data" / "speed.yaml", "the table", ["groups"])
    for item in table["groups"].items("'groups'"):
        fields = item.fields("a group", ["what", "functions", "baselines", "way"], ["chart"])
        patterns, baselines = (
            [own.text(key) for own in fields[key].items(key)] for key in ("functions", "baselines")
        )
        ways = (*WAYS, *SLOWDOWNS)
        way = ways.index(fields["way"].choices("way", ways)[0])
        is_covered = re.compile("|".join(map(fnmatch.translate, patterns))).match
        ratios: dict[str, float] = {}
        devices = set()
        for function, where, result in current:
            names = _names(function, where.target)
            if result.baseline in baselines and any(map(is_covered, names)):
                for figure in [*result.ratios, *result.slowdowns][way : way + 1]:
                    ratios[function.label] = max(figure, ratios.get(function.label, 0))
                    devices.add(where.device)
        chart = "chart" in fields and fields["chart"].flag("'chart'")
        if ratios:
            yield Summary(fields["what"].text("'what'"), ratios, chart, sorted(devices))


def pages(evidence: Current) -> dict[str, str]:
    """The page and its chart, by their names."""
    by_function: dict[str, list[tuple[Benchmark, Comparison]]] = {}
    for where, result in evidence.comparisons():
        by_function.setdefault(result.function, []).append((where, result))
    public = evidence.library.public()
    current = [(f, *own) for f in public for own in by_function.get(f.symbol, ())]
    if not current:
        return {}
    identity = evidence.library.identity
    summaries = list(summarize(current)) * identity.builtins
    charted = [summary for summary in summaries if summary.chart]
    families: dict[str, dict[tuple[Target, str, str], list[Comparison]]] = {}
    for function, where, result in current:
        if function.suffix != "default" or f"{function.symbol}_rn" not in by_function:
            table = families.setdefault(function.family, {}).setdefault(where.setup, [])
            table.append(result._replace(function=function.label))
    context = {"summaries": summaries, "families": families, "charted": charted}
    files = {"measured-speed.md": identity.render("docs/speed.md.j2", **context)}
    return files | (
        {"measured-speed.svg": identity.render("docs/speed.svg.j2", **context)} if charted else {}
    )


def family_pages(evidence: Current) -> dict[str, str]:
    """A page for each family that has a benchmark of its own."""
    render = evidence.library.identity.render
    return {
        f"measured-{name}.md": render("docs/family_speed.md.j2", family=name, record=record)
        for name, record in evidence.family_timings().items()
    }
