"""The pass of `verify` that calls functions with compile-time constants.

A compiler works out what it can of such a call with its own arithmetic, which need not be the
device's. So a function has a second kernel. For a row that is among its constants that stores the
result of the call with the literals, and the verifier judges it like any other.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from gpumath.base import paths
from gpumath.checks import job
from gpumath.checks.backends.interface import Backend
from gpumath.checks.job import Effort, Group
from gpumath.checks.literal_rows import Row, rows_of
from gpumath.model.functions import Function
from gpumath.model.library import Library
from gpumath.model.problem import columns_of

PREFIX = "literal_"  # of the second kernel's name, which the verifier reports as a function's
ROWS_PER_GROUP = 512  # gen/verify has room for so many listed rows
_OTHER_INPUTS = ("sweep", "scatter", "search", "samples", "rank", "row", "given", "digests", "run")


@dataclass(frozen=True)
class Calls:
    """The constant arguments of one function."""

    function: Function
    rows: Sequence[Row]

    @property
    def kernel(self) -> str:
        """Its name in a job."""
        return PREFIX + self.function.symbol


def _can_be_listed(function: Function) -> bool:
    signature = function.signature
    plain = all(
        p.passing == "value" and not (p.values or p.uniform or p.is_lanemask or p.type.maker)
        for p in signature.parameters
    )
    columns = columns_of(signature, signature.inputs)
    numbers = all(port.type.kind != "mask" for port, _, _ in columns)
    return plain and numbers and bool(signature.result) and 0 < len(columns) <= job.SWEPT_COLUMNS


def choose(
    library: Library, functions: Iterable[Function], backend: Backend, effort: Effort
) -> dict[str, Calls]:
    """By symbol. A GPU takes the functions of a rounding mode and all of a project's own.

    A CPU takes those that are both: the built-in ones would take minutes to compile.
    A survey takes none.
    """
    wanted = any if backend.is_gpu else all
    return {
        f.symbol: Calls(f, rows_of(library, f, backend.target, effort.known))
        for f in functions
        if not effort.survey
        and wanted([f.rounds, not paths.is_built_in(f.entry.where.file)])
        and _can_be_listed(f)
    }


def job_lines(group: Group, chosen: Mapping[str, Calls], effort: Effort) -> Iterator[str]:
    """The groups that list the constants of these functions, each once for every lane."""
    members = tuple(function for function in group.functions if function.symbol in chosen)
    if not members:
        return
    lines = [
        line.replace("function ", f"function {PREFIX}", 1)
        for line in job.group_lines(group, replace(effort, full=False, sweep=False))
        for words in [line.split()]
        if words[0] not in _OTHER_INPUTS and (words[0] != "function" or words[1] in chosen)
    ]
    rows = dict.fromkeys(row for function in members for row in chosen[function.symbol].rows)
    listed = [row for row in rows for _ in range(members[0].signature.width)]
    for start in range(0, len(listed), ROWS_PER_GROUP):
        part = listed[start : start + ROWS_PER_GROUP]
        yield from lines
        yield from ("row " + " ".join(map(hex, row)) for row in part)
        yield from ("only", "run")


def merged(
    report: dict[str, Any], calls: Calls, parts: Sequence[Mapping[str, Any]]
) -> dict[str, Any]:
    """A function's report with those of its second kernel, which count if it is otherwise right."""
    report = report | {"constants": len(calls.rows)}
    cases = {str(case["input"]): case for part in parts for case in part["examples"]}
    if report["failures"] or not cases:
        return report
    examples = [case | {"cause": f"{case['cause']}, as a constant"} for case in cases.values()]
    return report | {"failures": len(examples), "examples": examples}
