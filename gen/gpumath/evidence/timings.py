"""What `bench --record` has measured."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from gpumath.base import paths
from gpumath.base.errors import BadInputError, Location
from gpumath.base.files import read_text
from gpumath.model.platforms import parse_target
from gpumath.model.targets import Target

FILE = "evidence/bench/results.json"
FORMAT = 2  # differs from 1 in its hashes
WAYS = ("throughput", "wide", "latency", "streaming")
# Our time in one way over our own in another, whose arguments are friendly.
SLOWDOWNS = {
    "real": ("real", "throughput"),
    "real_streaming": ("real_streaming", "streaming"),
    "every_exponent": ("wide", "throughput"),
}


class Comparison(NamedTuple):
    """One function beside one baseline. Pairs are ours and theirs, and the lists go by WAYS."""

    function: str
    baseline: str
    code: str
    instructions: list[int]
    registers: list[int]
    ratios: list[float]
    spreads: list[float]
    floor: float  # the empty loop's share of our throughput time
    differing: int | None
    slowdowns: Sequence[float] = ()  # by SLOWDOWNS; older rows have none


@dataclass(frozen=True)
class Benchmark:
    """The results of one device and toolchain."""

    target: Target
    toolchain: str
    device: str
    results: Sequence[Comparison]

    @property
    def setup(self) -> tuple[Target, str, str]:
        """All but the results."""
        return self.target, self.toolchain, self.device


def _benchmark(data: dict[str, Any]) -> Benchmark:
    target = parse_target(data["target"])
    if target is None:
        raise ValueError("its target is unknown to this gpumath")
    data |= {"target": target, "results": [Comparison(*row) for row in data["results"]]}
    return Benchmark(**data)


def read(path: Path) -> tuple[int, list[Benchmark]]:
    """The format of a file, and what it has, the latest first."""
    try:
        data = json.loads(read_text(path))
        version, earlier = data.pop("format"), data.pop("earlier", [])
        if version not in (1, FORMAT):
            raise ValueError("its format is unknown to this gpumath")
        return version, list(map(_benchmark, [data, *earlier]))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        where = Location(paths.shown(path), getattr(error, "lineno", 1))
        raise BadInputError(f"this is no record of a benchmark: {error}", where) from None


def _fields(benchmark: Benchmark) -> str:
    head = dict(zip(("target", "toolchain", "device"), map(str, benchmark.setup), strict=True))
    lines = ",\n".join(map(json.dumps, sorted(benchmark.results)))
    return f'{json.dumps(head)[1:-1]}, "results": [\n{lines}\n]'


def dump(latest: Benchmark, *earlier: Benchmark) -> str:
    """A line for each comparison."""
    others = ", ".join(f"{{{_fields(own)}}}" for own in earlier)
    more = f', "earlier": [{others}]' * bool(earlier)
    return f'{{"format": {FORMAT}, {_fields(latest)}{more}}}\n'
