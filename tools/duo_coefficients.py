"""Derives specs/correct/duo_coefficients.c: polynomials whose larger terms are in two floats."""

import math
from collections.abc import Callable, Iterator, Sequence

import coefficients
from coefficients import DIGITS, comment, odd, stirling_divisor
from minimax import Real, fit, fit_ratio
from mpmath import mp
from tables import literal, single

OUTPUT = coefficients.OUTPUT.with_name("duo_coefficients.c")
HEAD = '#pragma once\n#include "duos.c"\n\n#if GM_HAS_SLOW_F64\n/* clang-format off */'
SMALL = 2**-20  # the share of a term for which one float is enough


def horner(name: str, about: str, terms: Sequence[Real], most: Real) -> str:
    """For an argument up to that size."""
    sizes = [abs(c) * most**n for n, c in enumerate(terms)]
    paired = 1 + max(n for n, size in enumerate(sizes) if size > SMALL * sizes[0])
    parts = [(literal(c), literal(c - single(mp.mpf(c)))) for c in terms]
    if paired == len(terms):
        paired -= 1
        lines = ["gm_cr_duo sum = gm_cr_duo_of({}, {});".format(*parts[-1])]
    else:
        lines = [f"float tail = {parts[-1][0]};"]
        lines += [f"tail = gm_fma_f32(tail, t.high, {c});" for c, _ in parts[paired:-1][::-1]]
        lines += ["gm_cr_duo sum = gm_cr_solo(tail);"]
    lines += [f"sum = gm_cr_duo_step(sum, t, {high}, {low});" for high, low in parts[:paired][::-1]]
    body = "".join(f"  {line}\n" for line in [*lines, "return gm_cr_duo_tidy(sum.high, sum.low);"])
    return f"{comment(about)}GM_INLINE gm_cr_duo gm_cr_duo_poly_{name}(gm_cr_duo t) {{\n{body}}}\n"


def polynomial(
    name: str, meaning: str, function: Callable[[Real], Real], ends: tuple[Real, Real], degree: int
) -> str:
    """The one with the least error."""
    found = fit(function, ends, degree)
    about = f"{meaning}, to 2^{math.log2(found.error):.1f}."
    return horner(name, about, found.coefficients, ends[1])


def ratio(name: str, meaning: str, function: Callable[[Real], Real], most: int, degree: int) -> str:
    """A numerator and a denominator."""
    above, below, error = fit_ratio(function, (0, most), degree)
    about = f"of a ratio that is {meaning}, to 2^{math.log2(error):.1f}."
    return "\n".join(
        horner(f"{name}_{side}", f"The {part} {about}", terms, most)
        for side, part, terms in (("above", "numerator", above), ("below", "denominator", below))
    )


def definitions() -> Iterator[str]:
    """Each with its comment."""
    rest, parts = 1 / mp.pi, comment("1 / pi is the sum of these.")
    for i in range(3):
        parts += f"#define GM_CR_TURN_{i} ({literal(rest)})\n"
        rest -= single(rest)
    yield parts
    halves = (-0.5001, 0.5001)
    yield polynomial("exp2", "(2^t - 1) / t", lambda t: mp.powm1(2, t) / t, halves, 8)
    twice = odd(lambda s: 2 * mp.atanh(s))
    yield polynomial("log", "2 atanh(s) / s with t = s^2", twice, (0, 0.0295), 5)
    yield polynomial("sin", "sin(pi r) / r with t = r^2", odd(mp.sinpi), (0, 0.2502), 6)
    yield polynomial("atan", "atan(s) / s with t = s^2", odd(mp.atan), (0, 0.1723), 8)
    yield polynomial("rgamma", "1 / gamma(1 + t)", lambda t: mp.rgamma(1 + t), halves, 12)
    series = [1 / stirling_divisor(n) for n in range(4)]
    yield horner("stirling", "Stirling's series times x, with t = 1 / x^2.", series, 1 / 144)
    yield ratio("erf", "erf(x) / x with t = x^2", odd(mp.erf), 16, 8)
    yield ratio("erfc", "erfc(t) exp(t^2)", lambda t: mp.erfc(t) * mp.exp(t * t), 8, 7)


def text() -> str:
    """The whole file."""
    with mp.workdps(DIGITS):
        blocks = [comment("Written by tools/duo_coefficients.py."), HEAD, *definitions()]
    return "\n".join(blocks) + "#endif\n"


if __name__ == "__main__":
    OUTPUT.write_text(text(), encoding="utf-8")
