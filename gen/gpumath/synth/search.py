"""Tries each form on a function, and keeps the cheapest."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from gpumath.synth.forms import (
    BYTES_PER_OPERATION,
    PATCH_OPERATIONS,
    Binade,
    Lookup,
    Pieces,
    Plan,
    Single,
)
from gpumath.synth.native import MAX_PATCHES, MAX_TERMS, Basis, Goal, Parity, Run, Span

END_RUNS = 4  # ranges that are looked for at each end of each sign
COMMON = (2.0**-10, 16.0)  # pieces cover these sizes even where ranges could, so a warp stays whole
PIECE_TERMS = (4, 2)  # a piece is one aligned load

_BASES = {
    Parity.ASYMMETRIC: Basis.IN_X,
    Parity.EVEN: Basis.IN_SQUARE,
    Parity.ODD: Basis.X_TIMES_SQUARE,
}


class _Search:
    def __init__(self, goal: Goal, solver: Callable[..., bool]) -> None:
        self.goal, self.solver, self.problem = goal, solver, goal.problem
        self.parity = goal.symmetry()
        self.half = len(goal.results) // 2
        self.signs = (0,) if self.parity else (0, self.half)
        self.binade = 1 << self.problem.fraction_bits
        self.infinity = self.half - self.binade

    def covered(self, first: int, end: int) -> int:
        """How many inputs from `first` toward `end` are best left to ranges."""
        step, done, worthwhile = 1 if end > first else -1, 0, 0
        for _ in range(END_RUNS):
            if (at := first + step * done) == end:
                break
            length = self.goal.longest_run(at, end).length
            done += length
            if length >= self.binade or not self.goal.is_reachable((at, at + 1)):
                worthwhile = done
        return abs(end - first) if first + step * done == end else worthwhile

    def least_spans(self) -> list[Span]:
        """What ranges leave of the finite inputs of each sign."""
        ends = ((sign, sign + self.infinity) for sign in self.signs)
        spans = ((a + self.covered(a, b), b - self.covered(b - 1, a - 1)) for a, b in ends)
        return [(first, end) for first, end in spans if first < end]

    def widened(self, spans: Sequence[Span]) -> list[Span]:
        """The same sizes for both signs, with the common ones, unless that takes in a NaN."""
        sizes = [end % self.half for span in spans for end in span]
        common = [bisect_left(range(self.infinity), x, key=self.problem.value) for x in COMMON]
        for wanted in (sizes + common, sizes):
            wide = [(sign + min(wanted), sign + max(wanted)) for sign in self.signs]
            ends = sorted(end for span in (*wide, *spans) for end in span)
            if all(map(self.goal.is_reachable, zip(ends[::2], ends[1::2], strict=True))):
                return wide
        return list(spans)

    def ranges(self, spans: Sequence[Span]) -> Iterator[tuple[int, Run]]:
        ends = [0, *(end for span in spans for end in span), self.half * len(self.signs)]
        for at, end in zip(ends[::2], ends[1::2], strict=True):
            while at < end:
                run = self.goal.longest_run(at, end)
                at += run.length
                yield at, run

    def plan(
        self,
        core: Single | Pieces | Lookup | None,
        spans: Sequence[Span],
        patched: Sequence[int] = (),
    ) -> Plan:
        mirrored = len(spans) == 2 and spans[1] == tuple(end + self.half for end in spans[0])
        patches = tuple((i, self.problem.value(self.goal.results[i])) for i in sorted(patched))
        return Plan(core, tuple(spans), mirrored, self.parity, tuple(self.ranges(spans)), patches)

    def lookup(self, spans: Sequence[Span]) -> Plan:
        results = tuple(result for first, end in spans for result in self.goal.results[first:end])
        return self.plan(Lookup(results, 2, len(spans)), spans)

    def singles(self, spans: Sequence[Span]) -> Iterator[Plan]:
        """Of rising degree, until one needs no patch."""
        for basis in dict.fromkeys([_BASES[self.parity], Basis.IN_X]):
            for terms in range(1, MAX_TERMS + 1):
                if found := self.goal.fit(self.solver, spans, basis, terms, MAX_PATCHES):
                    yield self.plan(Single(basis, found.coefficients), spans, found.patched)
                    if not found.patched:
                        break

    def split(
        self, span: Span, terms: int, block_bits: int, spare: int
    ) -> tuple[Binade, list[int]] | None:
        """A binade in pieces of one size, with its patched inputs."""
        block = 1 << block_bits
        first = span[0] - span[0] % block
        pieces: list[tuple[float, ...]] = []
        patched: list[int] = []
        for piece in pairwise([span[0], *range(first + block, span[1], block), span[1]]):
            found = self.goal.fit(
                self.solver, [piece], Basis.IN_PIECE, terms, spare - len(patched), block
            )
            if not found:
                return None
            pieces.append(found.coefficients)
            patched += found.patched
        return Binade(first, block_bits, tuple(pieces)), patched

    def best_split(
        self, span: Span, terms: int, spare: int, budget: float
    ) -> tuple[Binade, list[int], float] | None:
        """The cheapest that costs less than `budget`, with its cost."""
        best = None
        holes = 0 if self.goal.is_reachable(span) else spare
        for block_bits in range(self.problem.fraction_bits, -1, -1):
            count = ((span[1] - 1) >> block_bits) - (span[0] >> block_bits) + 1
            size = 4 * terms * count / BYTES_PER_OPERATION
            if size >= budget:
                break
            # Halving the pieces would add `size`, so a patch may be worth as much.
            allowed = min(spare, max(holes, int(size / PATCH_OPERATIONS)))
            found = self.split(span, terms, block_bits, allowed)
            if found and (cost := size + PATCH_OPERATIONS * len(found[1])) < budget:
                best, budget = (*found, cost), cost
        return best

    def pieces(self, spans: Sequence[Span], terms: int, budget: float) -> Iterator[Plan]:
        """None if their table alone would cost `budget`."""
        binades = []
        patched: list[int] = []
        for first, end in spans:
            starts = range(first - first % self.binade + self.binade, end, self.binade)
            for span in pairwise([first, *starts, end]):
                best = self.best_split(span, terms, MAX_PATCHES - len(patched), budget)
                if not best:
                    return
                binades.append(best[0])
                patched += best[1]
                budget -= best[2]
        yield self.plan(Pieces(terms, self.problem.fraction_bits, tuple(binades)), spans, patched)


def cheapest(goal: Goal, solver: Callable[..., bool]) -> Plan:
    """A table is always among the candidates, so there is always one."""
    if goal.problem.bits <= 8:  # one load from two cache lines is less than a conversion
        return Plan(Lookup(tuple(goal.results), 1))
    search = _Search(goal, solver)
    spans = search.least_spans()
    if not spans:
        return search.plan(None, spans)
    best = min([search.lookup(spans), *search.singles(spans)], key=lambda plan: plan.cost)
    for terms in PIECE_TERMS:
        budget = best.cost - Pieces(terms, 0, ()).operations
        best = min(
            [best, *search.pieces(search.widened(spans), terms, budget)], key=lambda plan: plan.cost
        )
    return best
