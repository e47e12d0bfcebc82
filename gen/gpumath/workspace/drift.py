"""Compares an output folder with what the specs would give."""

import difflib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from gpumath.base.errors import BadInputError
from gpumath.base.files import read_if_there
from gpumath.docs import api
from gpumath.headers import tree
from gpumath.model.identity import Identity
from gpumath.model.library import Library
from gpumath.workspace import output
from gpumath.workspace.changes import Change, compare

EXCERPT_LINES = 6
_COMPARED_LINES = 200


@dataclass(frozen=True)
class Finding:
    """`state` is "differs", "is missing" or "is left over", for a file and for each function."""

    file: str
    state: str
    functions: Mapping[str, str]
    line: int = 1  # the first that differs
    excerpt: tuple[str, ...] = ()  # of a diff from there on, with + for what the specs give


def _first_difference(found: str, expected: str) -> tuple[int, tuple[str, ...]]:
    old, new = found.split("\n"), expected.split("\n")
    pairs = enumerate(zip(old, new, strict=False))
    at = next((i for i, (a, b) in pairs if a != b), min(len(old), len(new)))
    before, after = (lines[at : at + _COMPARED_LINES] for lines in (old, new))
    _, _, i, _, j = difflib.SequenceMatcher(None, before, after).get_opcodes()[0]
    sides = (("-", old[at : at + i]), ("+", new[at : at + j]))
    shown = (f"{mark}{x}" for mark, lines in sides for x in islice(lines, EXCERPT_LINES // 2))
    return min(at + 1, len(old)), tuple(shown)


def _pieces(text: str, names: str, is_page: bool) -> dict[str, list[str]]:
    """A file's text by the function that it belongs to. `names` is a pattern for all of them.

    A piece runs to the next blank line that is followed by text at the margin; in a page it is a
    section. A line that opens with a function is that function's, and the rest is shared.
    """
    head = re.compile(rf"(?:\| `(?=\w+` \| [A-Z])|(?![/# ])[\w :<>,]+? \**)({names})[(`]")
    owned: dict[str, list[str]] = {}
    for piece in re.split(r"\n(?=## )" if is_page else r"\n\n(?=\S)", text):
        lines = [(head.match(line), line) for line in piece.splitlines()]
        shared = [line for match, line in lines if not match]
        for match, line in lines:
            if match:
                owned.setdefault(match[1], []).extend([line, *shared])
    return owned


def _function_states(name: str, found: str, expected: str, names: str) -> dict[str, str]:
    old, new = (_pieces(text, names, name.endswith(".md")) for text in (found, expected))
    states = {f: "differs" if f in old else "is missing" for f in new if old.get(f) != new[f]}
    return states | {function: "is left over" for function in old if function not in new}


def _left_over(out: Path, identity: Identity) -> Iterator[str]:
    """In include/gpumath any file counts, but the other folders may have the user's too."""
    earlier = output.written_earlier(out)
    ours = f"{tree.FOLDER}/{Identity.name}/" if identity.name == Identity.name else "/"
    for name in (name for folder in output.FOLDERS for name in output.on_disk(out, folder)):
        if name.startswith(ours) or name in earlier or output.has_banner(out / name):
            yield name


def find_drift(out: Path, files: Mapping[str, str], library: Library) -> list[Finding]:
    """Line ends that git changed are no drift."""
    findings = []
    aliases = sorted({own.alias for own in library.functions.values() if own.alias})
    names = "|".join([rf"{library.identity.prefix}_\w+", *aliases])
    for name in sorted({*files, *_left_over(out, library.identity)}):
        found, expected = read_if_there(out / name), files.get(name)
        if found != expected:
            state = (
                "is missing" if found is None else "is left over" if expected is None else "differs"
            )
            functions = _function_states(name, found or "", expected or "", names)
            where = _first_difference(found, expected) if found and expected else (1, ())
            findings.append(Finding(name, state, functions, *where))
    return findings


def api_changes(out: Path, files: Mapping[str, str]) -> list[Change]:
    """What the drift means to a caller: signatures, bounds and support."""
    found = read_if_there(out / api.FILE)
    if found is None or found == files[api.FILE]:
        return []
    try:
        return compare(api.parse(found), api.parse(files[api.FILE]))
    except BadInputError:  # it is a finding of its own
        return []
