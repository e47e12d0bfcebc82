"""What a family's own benchmark, `specs/FAMILY/benchmark.cu`, has measured."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gpumath.base import ctext, paths
from gpumath.base.errors import BadInputError, Location
from gpumath.base.files import read_text
from gpumath.evidence.fingerprint import Fingerprints, digest
from gpumath.evidence.views import View
from gpumath.model.functions import Family
from gpumath.model.platforms import parse_target
from gpumath.model.targets import Target

FOLDER = "evidence/bench/families"
FORMAT = 1
PROGRAM = "benchmark.cu"


class Timed(NamedTuple):
    """One job of ours beside a baseline. `ms` is our time, and `ratio` that over theirs."""

    what: str
    beside: str
    ms: float
    ratio: float
    spread: float


class FamilyTimings(NamedTuple):
    """The results of one device and toolchain."""

    target: Target
    toolchain: str
    device: str
    code: str
    results: Sequence[Timed]


def code_of(family: Family, hashes: Fingerprints, view: View) -> str:
    """Covers the family's functions, the C++ on top of them, and the benchmark."""
    folder = paths.SPECS / family.name
    files = sorted([*folder.glob("*.hpp"), *folder.glob(PROGRAM)])
    words = [word for path in files for word in ctext.tokens(read_text(path))]
    return digest(" ".join(words + [hashes.code(own.symbol, view) for own in family.public()]))


def _read(path: Path) -> FamilyTimings:
    try:
        data = json.loads(read_text(path))
        version, target = data.pop("format"), parse_target(data["target"])
        if version != FORMAT or target is None:
            raise ValueError("its format or its target is unknown to this gpumath")
        results = [Timed(*row) for row in data["results"]]
        return FamilyTimings(**data | {"target": target, "results": results})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        where = Location(paths.shown(path), getattr(error, "lineno", 1))
        raise BadInputError(f"this is no record of a benchmark: {error}", where) from None


def recorded(out: Path) -> dict[str, FamilyTimings]:
    """By family: those of an output folder, or else those that come with the built-in specs."""
    places = (paths.EVIDENCE.parent, out)
    return {path.stem: _read(path) for own in places for path in (own / FOLDER).glob("*.json")}


def dump(timings: FamilyTimings) -> str:
    """A line for each comparison."""
    head = {"format": FORMAT, "target": str(timings.target), "toolchain": timings.toolchain}
    head |= {"device": timings.device, "code": timings.code}
    lines = ",\n".join(map(json.dumps, timings.results))
    return f'{json.dumps(head)[:-1]}, "results": [\n{lines}\n]}}\n'
