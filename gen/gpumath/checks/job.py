"""Writes the job that gen/verify/run/job.h describes."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from gpumath.checks.constants import Constants
from gpumath.evidence.sweeps import Known
from gpumath.model import formulas
from gpumath.model.functions import Function, Meaning
from gpumath.model.platforms import PLATFORMS
from gpumath.model.problem import columns_of, format_words, problem_lines, reference_key

# Aimed inputs for each function, in a quick run and in a full one.
ARITHMETIC_SAMPLES = (70_000, 100_000_000)  # it has rounding modes, and the reference is cheap
SIMPLE_SAMPLES = (10_000, 5_000_000)  # the reference is cheap
LIBRARY_SAMPLES = (5_000, 1_000_000)
SAMPLES_BESIDE_A_SWEEP = 1_000_000
SLOW_SAMPLES = (2_000, 200_000)
SCATTERED_ROWS = 10**10  # on a GPU, for a correctly rounded library function of two f32
# Inputs on which a fast path is held against its accurate one: quick, full, and full on a GPU.
# The last leaves 10^10 after the few in a hundred that are drawn more than once.
SEARCHED_ROWS = (2**13, 2**20, 10 * 2**30)
SEARCH_LOTS = (2**6, 2**14)  # the fewest and the most; MPFR sees up to five inputs of each

MANY_COLUMNS = 12  # a row with more is as slow as a library function
ENUMERATED_BITS = 16
SWEPT_BITS = 32
SWEPT_COLUMNS = 4


@dataclass(frozen=True)
class Effort:
    """How hard to try."""

    full: bool = False
    sweep: bool = False
    fast_math: bool = False
    seed: int = 1
    known: Known = field(default_factory=dict)
    use_digests: bool = True
    scatter: bool = True  # with `sweep`, where there are too many inputs for that
    survey: bool = False  # see job.h
    search: int | None = None  # inputs, in place of SEARCHED_ROWS
    given: Mapping[str, Sequence[str]] = field(default_factory=dict)  # rows of bits, by symbol


@dataclass(frozen=True, eq=False)
class Group:
    """Functions that differ only in rounding, and so share their inputs and their reference."""

    functions: tuple[Function, ...]
    meaning: Meaning

    @property
    def model_kernel(self) -> str:
        """The name under which the kernel library has this group's model."""
        return f"gv_model_{self.functions[0].symbol}"

    @property
    def search_kernel(self) -> str:
        """The same of its search."""
        return f"gv_search_{self.functions[0].symbol}"


def is_relaxing(flags: Iterable[str]) -> bool:
    """Whether some compiler's flags ask for `Effort.fast_math`."""
    return any(re.fullmatch(own.relaxing, flag) for flag in flags for own in PLATFORMS.values())


def groups(functions: Iterable[Function]) -> list[Group]:
    """The functions by the meaning that they share, in order."""
    by_meaning: dict[int, list[Function]] = {}
    for function in functions:
        by_meaning.setdefault(id(function.meaning), []).append(function)
    return [Group(tuple(fs), fs[0].meaning) for fs in by_meaning.values() if fs[0].meaning]


def _costs(group: Group) -> set[str]:
    return {cost for f in group.meaning.references.values() for cost in formulas.costs(f)}


def _samples(group: Group) -> tuple[int, int]:
    costs = _costs(group)
    if costs - {"CHEAP"}:
        return SLOW_SAMPLES if costs & {"COMPLEX", "SLOW"} else LIBRARY_SAMPLES
    if len(list(problem_lines(group.functions[0]))) > MANY_COLUMNS:
        return LIBRARY_SAMPLES
    first = group.functions[0]
    into_small = first.to and "group" in first.to.scalar.properties
    rounds = any(function.rounds for function in group.functions)
    return ARITHMETIC_SAMPLES if rounds and not into_small else SIMPLE_SAMPLES


def _is_hard_to_round(group: Group) -> bool:
    """Whether it is a library function with one right result for every input."""
    first = group.functions[0]
    plain = (
        len(columns_of(first.signature, first.signature.outputs)) == 1 and not group.meaning.domain
    )
    rounds = all(function.rounds for function in group.functions)
    return plain and rounds and bool(first.paths or _costs(group) - {"CHEAP"})


def _input_lines(group: Group, effort: Effort, relaxed: bool) -> Iterator[str]:
    """Few inputs are enumerated for MPFR, or where that is slow and the run is quick, screened."""
    signature = group.functions[0].signature
    columns = columns_of(signature, signature.inputs)
    bits = sum(int(form.split()[1]) for _, _, form in columns)
    free = not any(port.values or port.uniform for port in signature.inputs)
    free &= not signature.scratch
    tier = _samples(group)
    samples = tier[effort.full]
    sweeps = effort.sweep and ENUMERATED_BITS < bits <= SWEPT_BITS
    if bits <= ENUMERATED_BITS and (effort.full or tier is not LIBRARY_SAMPLES):
        samples = max(samples, 1 << bits)
    elif bits <= ENUMERATED_BITS:
        sweeps = "RARE" not in _costs(group)
        samples //= 4
    if sweeps and free and not relaxed and 0 < len(columns) <= SWEPT_COLUMNS:
        samples = min(samples, SAMPLES_BESIDE_A_SWEEP)
        yield f"sweep {swept_range(bits).start} {len(swept_range(bits))}"
    elif (
        effort.sweep and effort.scatter and [form for _, _, form in columns] == ["float 32 24"] * 2
    ):
        yield from [f"scatter {SCATTERED_ROWS} {effort.seed}"] * _is_hard_to_round(group)
    yield f"samples {samples} {effort.seed}"


def searched_rows(group: Group, effort: Effort) -> int:
    """None under fast math, which would spoil the search's own arithmetic."""
    if not group.functions[0].paths or effort.fast_math or effort.survey:
        return 0
    return SEARCHED_ROWS[effort.full + effort.sweep] if effort.search is None else effort.search


def _search_lines(group: Group, effort: Effort) -> Iterator[str]:
    if (rows := searched_rows(group, effort)) and (paths := group.functions[0].paths):
        lots = min(max(math.isqrt(rows) // 2, SEARCH_LOTS[0]), SEARCH_LOTS[1])
        yield f"search {group.search_kernel} {rows} {lots} {paths.bits}"


def _model_line(group: Group) -> str:
    own, to = group.functions[0].type, group.functions[0].to
    lane, lanes = format_words(own.scalar), own.lanes
    if own.is_word:
        lanes = int(own["fields"])
        lane = f"{own['sign']} {own['width']} 0"
    return f"model {group.model_kernel} {lane} {lanes} {format_words(to.scalar) if to else lane}"


def swept_range(bits: int) -> range:
    """The inputs of a sweep, each with all its columns as one number."""
    return range(1 << bits)


def tries_every_input(group: Group, effort: Effort) -> bool:
    """Whether its inputs are so few that all are enumerated or swept."""
    signature = group.functions[0].signature
    bits = sum(int(form.split()[1]) for _, _, form in columns_of(signature, signature.inputs))
    screened = not effort.fast_math and "RARE" not in _costs(group)
    enumerated = effort.full or _samples(group) is not LIBRARY_SAMPLES
    return bits <= ENUMERATED_BITS and not signature.scratch and (enumerated or screened)


def group_lines(group: Group, effort: Effort, constants: Constants | None = None) -> Iterator[str]:
    """One group of a job. With `constants`, its inputs are also aimed at those of its code."""
    first = group.functions[0]
    relaxed = [effort.fast_math and not function.flag_proof for function in group.functions]
    if group.meaning.model:
        yield _model_line(group)
    yield from [*problem_lines(first), *["survey"] * effort.survey]
    yield from _input_lines(group, effort, any(relaxed))
    yield from _search_lines(group, effort)
    yield from (f"given {row}" for row in effort.given.get(first.symbol, ()))
    if constants and not tries_every_input(group, effort):
        numbers = constants.reached_by(group.functions)
        yield " ".join(
            ["constants", *(x.hex() if isinstance(x, float) else str(x) for x in numbers)]
        )
    known = None
    if _is_hard_to_round(group):
        known = effort.known.get(reference_key(first))
        yield from ("rank", *(f"row {row}" for row in (known.hardest if known else ())))
    for function, lax in zip(group.functions, relaxed, strict=True):
        quiet = function.rounds or not function.signature.inputs
        claim = f"{function.mode.name} {function.max_ulp} {quiet:d} {lax:d}"
        yield f"function {function.symbol} {claim}"
        if known and effort.use_digests and function.mode.name in known.digests:
            yield "digests 0x" + known.digests[function.mode.name].replace(" ", " 0x")
    yield "run"


def sweeps(group: Group, effort: Effort) -> bool:
    """Whether the group needs the screen."""
    return any(line.startswith(("sweep", "scatter")) for line in group_lines(group, effort))
