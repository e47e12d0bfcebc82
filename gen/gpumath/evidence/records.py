"""What runs and compiles have shown."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from gpumath.evidence.views import View, view_of
from gpumath.model.platforms.interface import Platform
from gpumath.model.targets import Target

FAILED = "**failed**"
HARDWARE = "ran on hardware"
OLDER_PTX = "ran as older PTX on a newer GPU"
EMULATOR = "ran in an emulator"
CPU_MODEL = "ran on the CPU model (machine code)"
IR_MODEL = "ran on the CPU model (LLVM IR)"  # which is all that earlier releases ran
COMPILED = "compiled only"
NOT_COMPILED = "not compiled"
UNSUPPORTED = "unsupported"
MODELS = (CPU_MODEL, IR_MODEL)
WAYS_TO_RUN = (HARDWARE, OLDER_PTX, EMULATOR, *MODELS)
STANDINGS = (FAILED, *WAYS_TO_RUN, COMPILED, NOT_COMPILED, UNSUPPORTED)  # the most telling first


class Setup(NamedTuple):
    """Where something compiled or, with a device, ran."""

    target: Target
    toolchain: str
    device: str = ""
    how: str = ""
    flags: str = ""

    @property
    def view(self) -> View:
        """How it sees the code."""
        return view_of(self.target, self.flags)

    @property
    def place(self) -> tuple[Platform, str, bool, str]:
        """A current run here makes up for a stale one, whatever the SDK and the device."""
        return self.target.platform, self.target.arch, self.target.wave64, self.flags


Setups = frozenset[Setup]


class Compile(NamedTuple):
    """A function with the hash `code` compiled in a kernel."""

    function: str
    code: str
    on: Setups


class Run(NamedTuple):
    """What the verifier found for a function with the hash `code`."""

    function: str
    code: str
    claim: str
    on: Setups
    inputs: int
    full: bool = False
    exhaustive: bool = False
    worst_ulp: float = 0.0
    worst_input: tuple[str, ...] = ()
    bands: str = ""  # the worst error in each band of judge/tally.h, in percent of worst_ulp
    failure: str = ""  # the first, in words
    given: int = 0  # of the inputs, those from the user's files
    searched: int = 0  # more inputs, on which its fast path was held against its accurate one
    share: float = 0.0  # the most of its allowed error that the fast path used on those
    accurate_bits: float = 0.0  # the fewest that were right, where MPFR saw the accurate path


Row = TypeVar("Row", Compile, Run)


class Record(NamedTuple):
    """The evidence of one family."""

    compiles: Sequence[Compile] = ()
    runs: Sequence[Run] = ()


def singly(rows: Iterable[Row]) -> Iterator[tuple[Setup, Row]]:
    """A row for each setup."""
    return ((setup, row._replace(on=frozenset([setup]))) for row in rows for setup in row.on)


def merged(rows: Iterable[Row]) -> list[Row]:
    """Rows that differ only in their setups become one."""
    setups: dict[Row, set[Setup]] = {}
    for row in rows:
        setups.setdefault(row._replace(on=frozenset()), set()).update(row.on)
    return [row._replace(on=frozenset(on)) for row, on in setups.items() if on]


@cache
def union(*groups: Setups) -> Setups:
    """Most rows have the same few sets, so each union is made once."""
    return frozenset[Setup]().union(*groups)
