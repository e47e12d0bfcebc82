"""Derives specs/correct_f64/special_tables.c: for the error and gamma functions of f64."""

from collections.abc import Callable, Iterator, Sequence

from f64_text import FOLDER, file, parts, split, table, terms, wide, wide_terms
from minimax import Real
from mpmath import mp

OUTPUT = FOLDER / "special_tables.c"
STEPS = 64  # of the table of erfc, in a unit
ORDER = 8  # of the series between its steps
GRID = 2**50  # of the high parts in gm_cd_pair_horner
GRID_SHIFTER = 6


def _interpolation(function: Callable[[Real], Real], ends: Sequence[Real], n: int) -> list[Real]:
    """Chebyshev's, which is all but the best. mp.chebyfit would call the function n^2 times."""
    low, high = map(mp.mpf, ends)
    nodes = [low + (high - low) * mp.sinpi(mp.mpf(i + 0.5) / 2 / n) ** 2 for i in range(n)]
    divided = [function(x) for x in nodes]
    for order in range(1, n):
        for i in reversed(range(order, n)):
            divided[i] = (divided[i] - divided[i - 1]) / (nodes[i] - nodes[i - order])
    found: list[Real] = []
    for node, difference in zip(reversed(nodes), reversed(divided), strict=True):
        found = [a - node * b for a, b in zip([difference, *found], [*found, 0], strict=True)]
    return found


def _pair_terms(name: str, coefficients: Sequence[Real], pairs: int, about: str) -> Iterator[str]:
    """The two arrays that gm_cd_pair_horner takes."""
    highs = [mp.nint(value * GRID) / GRID for value in coefficients[:pairs]]
    heads = [(GRID_SHIFTER + high, coefficients[i] - high) for i, high in enumerate(highs)]
    yield terms(f"{name}_pairs", (part for head in heads for part in head), about)
    yield terms(f"{name}_terms", coefficients[pairs:], "The terms that follow those.")


def _scaled_erfc(x: Real) -> Real:
    return mp.erfc(x) * mp.exp(x**2)


def error_functions() -> Iterator[str]:
    """For error_function.c."""
    slope = 2 / mp.sqrt(mp.pi)
    yield parts("GM_CD_ERF_SLOPE", slope, [53, 53], "2 / sqrt(pi).")
    yield wide("gm_wide_erf_slope", slope, "2 / sqrt(pi).")
    points = [mp.mpf(i) / STEPS for i in range(6 * STEPS + 1)]
    yield table("gm_cd_erfc_table", (split(mp.erfc(c)) for c in points), "erfc(i / 64).")
    rows = (split(slope * mp.exp(-(c**2))) for c in points)
    yield table("gm_cd_erf_slope_table", rows, "The slope of erf at i / 64.")
    for b in range(ORDER // 2 + 1):
        first = 0 if b else 2
        row = (
            mp.mpf(-2) ** a * (-1) ** b / (mp.factorial(a) * mp.factorial(b) * (a + 2 * b + 1))
            for a in range(first, ORDER - 2 * b + 1)
        )
        about = f"The terms with v^{b} of the mean of exp(-2 u s - v s^2), from u^{first} on."
        yield terms(f"gm_cd_erf_terms_{b}", row, about)

    def tail(t: Real) -> Real:
        x = mp.sqrt(24.5 / (t + 1))
        return x * _scaled_erfc(x)

    found = _interpolation(tail, (24.5 / 27.25**2 - 1, 1), 24)
    yield from _pair_terms("gm_cd_erfc", found, 5, "x exp(x^2) erfc(x), in 24.5 / x^2 - 1.")
    taylor = [slope * (-1) ** n / (mp.factorial(n) * (2 * n + 1)) for n in range(30)]
    yield wide_terms("gm_wide_erf_terms", taylor, "erf(x) / x, in x^2.")
    found = _interpolation(lambda t: _scaled_erfc(3.75 * (1 + t) / (1 - t)), (-0.765, 0.759), 72)
    yield wide_terms("gm_wide_erfc_terms", found, "exp(x^2) erfc(x), in (x - 3.75) / (x + 3.75).")


def gamma_functions() -> Iterator[str]:
    """For gamma.c."""

    def inverse_factorial(count: int) -> list[Real]:
        """It is exactly 1 at 0."""
        return [1, *_interpolation(lambda r: (mp.rgamma(1 + r) - 1) / r, (-0.5, 0.5), count)]

    yield from _pair_terms("gm_cd_gamma", inverse_factorial(20), 9, "1 / gamma(1 + r).")
    stirling = [mp.bernoulli(2 * n) / (2 * n * (2 * n - 1)) for n in range(1, 22)]
    constant = mp.log(2 * mp.pi) / 2
    yield parts("GM_CD_STIRLING", constant, [53, 53], "log(2 pi) / 2.")
    yield parts("GM_CD_REFLECTED", constant - mp.log(mp.pi), [53, 53], "That less log(pi).")
    yield parts("GM_CD_TWELFTH", stirling[0], [53, 53], "1 / 12.")
    about = "Stirling's series from 1 / x^3 on, in 1 / x^2."
    yield terms("gm_cd_stirling_terms", stirling[1:6], about)
    yield wide_terms("gm_wide_gamma_terms", inverse_factorial(44), "1 / gamma(1 + r).")
    yield wide("gm_wide_stirling", constant, "log(2 pi) / 2.")
    yield wide("gm_wide_inverse_pi", 1 / mp.pi, "1 / pi.")
    scaled = (term / 1024**n for n, term in enumerate(stirling))
    yield wide_terms("gm_wide_stirling_terms", scaled, "Stirling's series times x, in (32 / x)^2.")


def text() -> str:
    """The whole file."""
    groups = (error_functions(), gamma_functions())
    return file("tools/f64_special_tables.py", (each for group in groups for each in group))


if __name__ == "__main__":
    OUTPUT.write_text(text(), encoding="utf-8")
