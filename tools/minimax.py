"""Polynomials with the least largest error, by Remez's exchange on a grid, and ratios near it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from mpmath import mp

Real = Any  # mpmath has no type hints
GRID = 500
MAX_EXCHANGES = 40


@dataclass(frozen=True)
class Polynomial:
    """`coefficients` are doubles, from the constant up. `error` is theirs, on the grid."""

    coefficients: list[float]
    error: float


def _peaks(errors: list[Real], count: int) -> list[int]:
    """The largest error of each run of one sign, without the lesser ends if there are too many."""
    runs = groupby(range(len(errors)), lambda i: errors[i] > 0)
    peaks = [max(run, key=lambda i: abs(errors[i])) for _, run in runs]
    while len(peaks) > count:
        del peaks[0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1]
    return peaks


def fit(
    function: Callable[[Real], Real],
    ends: tuple[Real, Real],
    degree: int,
    weight: Callable[[Real], Real] | None = None,
) -> Polynomial:
    """Minimises the error times `weight`, or without one the relative error.

    The grid has Chebyshev's points, which come close to the ends but are never on them.
    """
    low, high = map(mp.mpf, ends)
    grid = [low + (high - low) * mp.sinpi(mp.mpf(i + 0.5) / 2 / GRID) ** 2 for i in range(GRID)]
    values = [function(x) for x in grid]
    weights = [weight(x) if weight else 1 / abs(y) for x, y in zip(grid, values, strict=True)]

    def errors_of(coefficients: list[Real]) -> list[Real]:
        rows = zip(grid, values, weights, strict=True)
        return [(mp.polyval(coefficients[::-1], x) - y) * w for x, y, w in rows]

    points = [round(i * (GRID - 1) / (degree + 1)) for i in range(degree + 2)]
    for _ in range(MAX_EXCHANGES):
        matrix = [
            [*(grid[i] ** power for power in range(degree + 1)), (-1) ** row / weights[i]]
            for row, i in enumerate(points)
        ]
        *exact, _ = mp.lu_solve(mp.matrix(matrix), mp.matrix([values[i] for i in points]))
        before, points = points, _peaks(errors_of(exact), degree + 2)
        if points == before:
            rounded = list(map(float, exact))
            return Polynomial(rounded, float(max(map(abs, errors_of(rounded)))))
    raise ArithmeticError("the exchange does not settle")


def fit_ratio(
    function: Callable[[Real], Real],
    ends: tuple[Real, Real],
    degree: int,
    fewer_above: int = 0,
    weight: Callable[[Real], Real] = lambda _: 1,
) -> tuple[list[Real], list[Real], float]:
    """P, and Q of that degree with Q(0) = 1, and the relative error of P / Q times `weight`.

    It goes through the function at nodes, whose gaps shrink where the error between them is large.
    """
    low, high = map(mp.mpf, ends)
    terms = degree + 1 - fewer_above
    count = terms + degree
    gaps = [mp.sinpi(mp.mpf(i + 0.5) / (count + 1)) for i in range(count + 1)]
    for _ in range(MAX_EXCHANGES):
        cuts = [low + (high - low) * sum(gaps[:i]) / sum(gaps) for i in range(count + 2)]
        rows = [
            [*powers[:terms], *(-y * power for power in powers[1:]), y]
            for x in cuts[1:-1]
            for y, powers in [(function(x), [x**n for n in range(degree + 1)])]
        ]
        found = list(mp.lu_solve([row[:-1] for row in rows], [row[-1] for row in rows]))
        above, below = found[:terms], [mp.one, *found[terms:]]
        errors = [
            max(
                abs(mp.polyval(above[::-1], x) / mp.polyval(below[::-1], x) / function(x) - 1)
                * weight(x)
                for x in (start + (end - start) * share for share in (1e-6, 0.35, 0.5, 0.65, 1))
            )
            for start, end in pairwise(cuts)
        ]
        gaps = [gap / error ** (0.8 / count) for gap, error in zip(gaps, errors, strict=True)]
    return above, below, float(max(errors))
