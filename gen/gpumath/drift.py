"""Compares an output folder with what the specs would give, and its evidence with the code."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from gpumath import docs, evidence, headers, output
from gpumath.fingerprint import Fingerprints
from gpumath.resolve import Library


@dataclass(frozen=True)
class Finding:
    """`state` is "differs", "is missing" or "is left over", for a file and for each function."""

    file: str
    state: str
    functions: Mapping[str, str]


def _pieces(text: str, prefix: str, is_page: bool) -> dict[str, list[str]]:
    """A file's text by the function that it belongs to.

    A piece runs to the next blank line that is followed by text at the margin; in a page it is a
    section. A line that opens with a function is that function's, and the rest is shared.
    """
    name = rf"{prefix}_\w+"
    head = re.compile(rf"(?:\| `(?=\w+` \| [A-Z])|(?![/# ])[\w ]+? \**)({name})[(`]")
    owned: dict[str, list[str]] = {}
    for piece in re.split(r"\n(?=## )" if is_page else r"\n\n(?=\S)", text):
        lines = [(head.match(line), line) for line in piece.splitlines()]
        shared = [line for match, line in lines if not match]
        for match, line in lines:
            if match:
                owned.setdefault(match[1], []).extend([line, *shared])
    return owned


def _function_states(name: str, found: str, expected: str, prefix: str) -> dict[str, str]:
    old, new = (_pieces(text, prefix, name.endswith(".md")) for text in (found, expected))
    states = {f: "differs" if f in old else "is missing" for f in new if old.get(f) != new[f]}
    return states | {function: "is left over" for function in old if function not in new}


def _left_over(out: Path) -> Iterator[str]:
    """Among the headers any file counts, but the docs may share their folder with the user's."""
    earlier = output.written_earlier(out)
    for folder in (headers.FOLDER, docs.FOLDER):
        for path in sorted((out / folder).rglob("*")):
            name = path.relative_to(out).as_posix()
            if not path.is_file() or path.name.startswith("."):
                continue
            if (
                folder == headers.FOLDER
                or name in earlier
                or output.BANNER in str(output.read(path))[:200]
            ):
                yield name


def find_drift(out: Path, files: Mapping[str, str], prefix: str) -> list[Finding]:
    """Line ends that git changed are no drift."""
    findings = []
    for name in sorted({*files, *_left_over(out)}):
        found, expected = output.read(out / name), files.get(name)
        if found != expected:
            state = (
                "is missing" if found is None else "is left over" if expected is None else "differs"
            )
            findings.append(
                Finding(name, state, _function_states(name, found or "", expected or "", prefix))
            )
    return findings


def stale_evidence(library: Library, out: Path) -> list[str]:
    """A line for each run or compile that the code has outdated, and each function never run."""
    hashes = Fingerprints(library)
    found = evidence.read(out)
    lines = []
    for family in library.families:
        record = found.get(family.name, evidence.Record())
        fresh: Counter[tuple[str, str]] = Counter()
        for row in record.compiles:
            fresh[f"family {family.name}", f"compiled for {row.target}"] += (
                row.code == hashes.family(family, row.on)
            )
        for run in record.runs:
            function = library.functions.get(run.function)
            if function and function.choose(run.on):
                place = f"ran on {run.on.platform} {run.on.arch} {run.flags}".strip()
                fresh[run.function, place] += run.is_current(function, hashes)
        lines += [
            f"{what} has changed since it {how}"
            for (what, how), count in fresh.items()
            if not count
        ]
        ran = {run.function for run in record.runs}
        public = (function for function in family.functions if not function.entry.internal)
        lines += [
            f"{function.symbol} has never run" for function in public if function.symbol not in ran
        ]
    return lines
