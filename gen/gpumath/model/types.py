"""Number formats and rounding modes."""

from collections.abc import Mapping
from dataclasses import dataclass

_BLOCK_ROWS = 64


@dataclass(frozen=True, eq=False)
class Type:
    """A number format. A template sees its properties as attributes, and its C name as its text."""

    name: str
    c: str
    kind: str
    bits: int
    precision: int
    properties: Mapping[str, str]
    lanes: int = 1  # of a packet, or 2 for a complex number
    lane: "Type | None" = None
    is_own: bool = False  # a project has added it

    def __str__(self) -> str:
        return self.c

    def __getitem__(self, key: str) -> str:
        return self.properties[key]

    @property
    def shown(self) -> str:
        """The name that docs use."""
        return self.properties.get("docs") or self.properties.get("standard", self.c)

    @property
    def scalar(self) -> "Type":
        """The type of a lane, or this one."""
        return self.lane or self

    @property
    def fills_rows(self) -> bool:
        """Whether it is a packet whose lanes divide the verifier's blocks of rows."""
        return self.kind == "packet" and _BLOCK_ROWS % self.lanes == 0

    @property
    def is_included(self) -> bool:
        """Whether a header of the project's own defines it, and not a generated one."""
        return self.is_own and self.c != f"gm_{self.name}"

    @property
    def maker(self) -> str:
        """The function that makes it from a number, if it is no number itself."""
        return f"gm_make_{self.name}" if "made_from" in self.properties else ""

    @property
    def is_accumulator(self) -> bool:
        """Whether it holds an exact sum. Its lanes are the terms that the verifier puts in it."""
        return self.kind == "accumulator"

    @property
    def is_word(self) -> bool:
        """Whether it is a 32-bit integer that holds smaller ones."""
        return "fields" in self.properties


@dataclass(frozen=True)
class Mode:
    """A rounding mode."""

    name: str
    c: str
    ptx: str
    meaning: str

    def __str__(self) -> str:
        return self.c
