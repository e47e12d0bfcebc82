"""What sweeps have shown of a reference, whatever code ran: its digests and its hardest inputs.

A correctly rounded function has one right output. So once a sweep has passed, the digests of its
results are the reference's, and a later sweep that finds the same needs neither screen nor MPFR.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gpumath.base import paths
from gpumath.base.errors import BadInputError, Location
from gpumath.base.files import read_text

FILE = "evidence/sweeps/references.json"
FORMAT = 1
_DIGESTS = r"[0-9a-f]{16}( [0-9a-f]{16}){31}"
_ROW = r"0x[0-9a-f]+( 0x[0-9a-f]+){0,3}"


@dataclass(frozen=True)
class Swept:
    """`of` is some function with this reference. `digests` is by mode, and rows are bits."""

    of: str
    hardest: list[str] = field(default_factory=list)
    digests: dict[str, str] = field(default_factory=dict)


Known = Mapping[str, Swept]  # by the hash of the reference


def _read(path: Path) -> dict[str, Swept]:
    if not path.exists():
        return {}
    try:
        data = json.loads(read_text(path))
        if data["format"] != FORMAT:
            raise ValueError(f"format {data['format']} is unknown to this gpumath")
        known = {key: Swept(**row) for key, row in data["references"].items()}
        for own in known.values():
            for pattern, texts in ((_ROW, own.hardest), (_DIGESTS, own.digests.values())):
                if not all(re.fullmatch(pattern, text) for text in texts):
                    raise ValueError(f"the digests or the rows of {own.of} are malformed")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        where = Location(paths.shown(path), getattr(error, "lineno", 1))
        raise BadInputError(f"this is no record of sweeps: {error}", where) from None
    return known


def read(out: Path) -> Known:
    """That of an output folder, on top of what comes with the built-in specs."""
    return _read(paths.EVIDENCE.parent / FILE) | _read(out / FILE)


def with_added(out: Path, key: str, new: Swept, has_weighed_old: bool = False) -> str:
    """The file's new text. Stored rows give way only to more, so a rerun changes nothing.

    A search picks from the stored rows and its own together, and so its list stands.
    """
    old = read(out).get(key, Swept(new.of))
    known = _read(out / FILE)
    hardest = new.hardest if has_weighed_old else max(old.hardest, new.hardest, key=len)
    known[key] = Swept(old.of, hardest, old.digests | new.digests)
    rows = sorted((own.of, key, json.dumps(vars(own))) for key, own in known.items())
    lines = ",\n".join(f'  "{key}": {text}' for _, key, text in rows)
    return f'{{"format": {FORMAT}, "references": {{\n{lines}\n}}}}\n'
