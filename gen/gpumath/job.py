"""Writes the job that gen/verify/job.h describes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gpumath import formula
from gpumath.catalog import Type
from gpumath.formula import Steps
from gpumath.model import Function, Meaning

# Aimed inputs for each function, in a quick run and in a full one.
ARITHMETIC_SAMPLES = (100_000, 100_000_000)  # it has rounding modes, and the reference is cheap
SIMPLE_SAMPLES = (20_000, 5_000_000)  # the reference is cheap
LIBRARY_SAMPLES = (5_000, 1_000_000)
SAMPLES_BESIDE_A_SWEEP = 1_000_000
SWEPT_BITS = 32


@dataclass(frozen=True)
class Effort:
    """How hard to try."""

    full: bool = False
    sweep: bool = False
    fast_math: bool = False
    seed: int = 1


@dataclass(frozen=True)
class Group:
    """Functions that differ only in rounding, and so share their inputs and their reference."""

    functions: tuple[Function, ...]
    meaning: Meaning

    @property
    def model_kernel(self) -> str:
        """The name under which the kernel library has this group's model."""
        return f"gv_model_{self.functions[0].symbol}"


def groups(functions: Iterable[Function]) -> list[Group]:
    """The functions by the meaning that they share, in order."""
    by_meaning: dict[int, list[Function]] = {}
    for function in functions:
        by_meaning.setdefault(id(function.meaning), []).append(function)
    return [Group(tuple(fs), fs[0].meaning) for fs in by_meaning.values() if fs[0].meaning]


def _format(own: Type) -> str:
    return f"{own.kind} {own.bits} {own.precision}"


def _reference(meaning: Meaning, output: str) -> Steps:
    if meaning.model:
        return ()
    steps = meaning.references[output].steps
    for special in reversed(meaning.special):
        if output in special.results:
            steps = formula.choose(special.when.steps, (*special.results[output].steps, "!"), steps)
    return steps


def problem_lines(function: Function) -> Iterator[str]:
    """The columns of a function and the formulas over them."""
    meaning = function.meaning
    if meaning is None:
        return
    for parameter in function.signature.inputs:
        yield f"input {_format(parameter.type)}"
    for output in function.signature.outputs:
        yield " ".join(["output", _format(output.type), *_reference(meaning, output.name)])
    if meaning.domain:
        steps = meaning.domain.steps
        for special in meaning.special:  # special values hold outside the domain too
            steps = formula.choose(special.when.steps, ("#1",), steps)
        yield " ".join(["domain", *steps])
    if meaning.ulp_floor:
        yield " ".join(["floor", *meaning.ulp_floor.steps])


def _samples(group: Group) -> tuple[int, int]:
    if not all(formula.is_cheap(f.steps) for f in group.meaning.references.values()):
        return LIBRARY_SAMPLES
    rounds = any(function.suffix == function.mode.name for function in group.functions)
    return ARITHMETIC_SAMPLES if rounds else SIMPLE_SAMPLES


def swept_range(bits: int) -> range:
    """The inputs of a sweep, each with all its columns as one number."""
    return range(1 << bits)


def group_lines(group: Group, effort: Effort) -> Iterator[str]:
    """One group of a job."""
    first = group.functions[0]
    relaxed = [effort.fast_math and not function.flag_proof for function in group.functions]
    bits = sum(parameter.type.bits for parameter in first.signature.inputs)
    samples = _samples(group)[effort.full]
    if group.meaning.model:
        yield f"model {group.model_kernel} {first.type.bits}"
    yield from problem_lines(first)
    if effort.sweep and 0 < bits <= SWEPT_BITS and not any(relaxed):
        samples = min(samples, SAMPLES_BESIDE_A_SWEEP)
        yield f"sweep {swept_range(bits).start} {len(swept_range(bits))}"
    yield f"samples {samples} {effort.seed}"
    for function, lax in zip(group.functions, relaxed, strict=True):
        claim = f"{function.mode.name} {function.max_ulp} {function.flag_proof:d} {lax:d}"
        yield f"function {function.symbol} {claim}"
    yield "run"
