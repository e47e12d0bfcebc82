"""What `verify` says."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from gpumath.checks.failures import describe_case
from gpumath.checks.verify import FAILED, PASSED, SKIPPED, Result
from gpumath.commands.text import counted, excerpt, is_verbose, some

_FAILURES_IN_FULL = 20


class Text:
    """Words results as they come. A reason that many share is spelt out once."""

    def __init__(self) -> None:
        self._reasons: set[str] = set()
        self._failures = 0

    def lines(self, result: Result) -> Iterator[str]:
        """One function. Of many failures only the first are spelt out."""
        function, report = result.function, result.report
        self._failures += result.status == FAILED
        if not is_verbose() and (result.status != FAILED or self._failures > _FAILURES_IN_FULL):
            return
        head = {PASSED: "ok", FAILED: "FAIL", SKIPPED: "skip"}[result.status]
        head = f"{head:4} {function.label:26}"
        if result.reason:
            known = result.reason in self._reasons
            self._reasons.add(result.reason)
            yield f"{head} " + (result.reason.split(":\n")[0] if known else excerpt(result.reason))
            return
        parts = [f"{'all ' * report['exhaustive']}{report['inputs']:,} inputs"]
        if "constants" in report:
            parts.append(f"{report['constants']:,} as constants")
        if "given" in report:
            parts.append(f"{report['given']:,} from a file")
        if search := report.get("search"):
            parts.append(
                f"{search['inputs']:,} searched: {search['share']:g} of the allowed error used, "
                f"accurate to 2^-{search['accurate_bits']:g}"
            )
        if report["failures"]:
            parts.append(f"{report['failures']:,} wrong")
        if report["unjudged"]:
            parts.append(f"{report['unjudged']:,} more not judged")
        if worst := report.get("worst"):
            parts.append(
                f"worst {worst['ulps']:g} of {function.max_ulp:g} ULP at "
                + ", ".join(worst["input"])
            )
        yield f"{head} {', '.join(parts)}"
        yield from (f"  {describe_case(function, case)}" for case in report["examples"])


def _device(results: Sequence[Result]) -> str | None:
    return next((result.device["name"] for result in results if result.device), None)


def totals(results: Sequence[Result], target: str) -> Iterator[str]:
    """The closing lines of one target."""
    failed = [own.function.symbol for own in results if own.status == FAILED]
    if failed[_FAILURES_IN_FULL:] and not is_verbose():
        yield f"FAIL {some(failed[_FAILURES_IN_FULL:])}"
    skips: dict[str, list[str]] = {}
    for own in (own for own in results if own.status == SKIPPED and not is_verbose()):
        skips.setdefault(own.reason, []).append(own.function.symbol)
    yield from (f"skip {some(names, 3)}: {reason}" for reason, names in skips.items())
    if device := _device(results):
        inputs = sum(own.report.get("inputs", 0) for own in results)
        yield f"ran on {device} as {target}, and judged {counted(inputs, 'input')}"


def tally(results: Sequence[Result]) -> str:
    """The last line."""
    counts = Counter(result.status for result in results)
    return ", ".join(f"{counts[status]} {status}" for status in (PASSED, FAILED, SKIPPED))


def as_json(results: Sequence[Result], backend: str, target: str) -> dict[str, Any]:
    """That of one target."""
    counts = Counter(result.status for result in results)
    rows = [
        {"function": r.function.symbol, "status": r.status, "reason": r.reason}
        | {"family": r.function.family, "max_ulp": r.function.max_ulp}
        | {key: value for key, value in r.report.items() if key != "event"}
        for r in results
    ]
    return {
        "ok": not counts[FAILED],
        "backend": backend,
        "target": target,
        "device": _device(results),
        **{status: counts[status] for status in (PASSED, FAILED, SKIPPED)},
        "results": rows,
    }
