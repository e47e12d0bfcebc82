"""Derives specs/correct/coefficients.c: the constants and polynomials of the rounded functions."""

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from minimax import Real, fit
from mpmath import mp

OUTPUT = Path(__file__).resolve().parent.parent / "specs" / "correct" / "coefficients.c"
DIGITS = 100
PART_BITS = 28  # such a part times an f32 is exact in a double
PARTS = 9
MARGIN = 1.0001  # a reduction may pass the ends of its range by a trace


def comment(text: str) -> str:
    """As clang-format leaves it."""
    return "/* " + "\n * ".join(textwrap.wrap(text, 94)) + " */\n"


def constant(name: str, value: Real) -> str:
    """The nearest double, and that with what it lacks, as two arguments."""
    rest = float(value - float(value))
    return (
        f"#define GM_CR_{name} {float(value)!r}\n#define GM_CR_{name}_PAIR GM_CR_{name}, {rest!r}\n"
    )


def polynomial(
    name: str,
    meaning: str,
    function: Callable[[Real], Real],
    ends: tuple[Real, Real],
    degree: int,
    weight: Callable[[Real], Real] | None = None,
) -> str:
    """A function of t in Horner's form."""
    found = fit(function, ends, degree, weight)
    rows = "".join(f"      {coefficient!r},\n" for coefficient in found.coefficients)
    span = f"t from {float(ends[0]):.4g} to {float(ends[1]):.4g}"
    about = f"{meaning}, for {span}. The error is 2^{math.log2(found.error):.1f}."
    return (
        f"{comment(about)}GM_INLINE double gm_cr_poly_{name}(double t) {{\n"
        f"  GM_CR_TABLE double c[] = {{\n{rows}  }};\n"
        f"  return gm_cr_horner(c, {degree}, t);\n}}\n"
    )


def single_polynomial(name: str, about: str, coefficients: Sequence[float]) -> str:
    """The same in f32, with its coefficients given."""
    *rest, first = (f"{coefficient:.9g}f" for coefficient in coefficients)
    steps = "".join(f"  sum = gm_fma_f32(sum, t, {c});\n" for c in reversed(rest))
    head = f"GM_INLINE float gm_cr_poly_{name}(float t) {{\n  float sum = {first};\n"
    return f"{comment(about)}{head}{steps or '  (void)t;' + chr(10)}  return sum;\n}}\n"


def wave(degree: int) -> list[float]:
    """P, where sin(r) = r (1 + t P(t)) with t = r^2, for |r| up to pi / 2."""
    ratio = odd(mp.sin)
    ends = (0, (1.003 * mp.pi / 2) ** 2)
    return fit(lambda t: (ratio(t) - 1) / t, ends, degree, lambda t: t / ratio(t)).coefficients


def tanh_ratio() -> tuple[list[float], list[float], float]:
    """P, Q and the error, where tanh(x) = x (1 + t P(t)) / (1 + t Q(t)) with t = x^2 to 4.75^2.

    Least squares, with weights that move toward the largest errors (Lawson).
    """
    grid = [(4.75 * mp.sinpi((i + 0.5) / 120)) ** 2 for i in range(60)]
    values = list(map(odd(mp.tanh), grid))
    weights, divisors = [mp.one] * len(grid), [mp.one] * len(grid)
    for _ in range(20):
        rows = [
            [mp.sqrt(w) / (y * q) * term for term in (*powers, *(-y * p for p in powers), y - 1)]
            for t, y, w, q in zip(grid, values, weights, divisors, strict=True)
            for powers in [(t, t**2, t**3)]
        ]
        found = list(mp.lu_solve([row[:-1] for row in rows], [row[-1] for row in rows]))
        divisors = [mp.polyval([*found[:2:-1], 1], t) for t in grid]
        errors = [
            abs(mp.polyval([*found[2::-1], 1], t) / (y * q) - 1)
            for t, y, q in zip(grid, values, divisors, strict=True)
        ]
        weights = [w * error / max(errors) for w, error in zip(weights, errors, strict=True)]
    return list(map(float, found[:3])), list(map(float, found[3:])), float(max(errors))


def odd(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
    """f(r) / r, as a function of r^2."""
    return lambda t: function(mp.sqrt(t)) / mp.sqrt(t)


def even(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
    """f(r), as a function of r^2."""
    return lambda t: function(mp.sqrt(t))


def scaled_erfc(t: Real) -> Real:
    """Of x, where t = (x - 4) / (x + 4)."""
    x = 4 * (1 + t) / (1 - t)
    return mp.erfc(x) * mp.exp(x * x) * (x + 4)


def scaled_gamma(t: Real) -> Real:
    """Of x, where t = (x - 3/2) / (x + 3/2)."""
    x = 1.5 * (1 + t) / (1 - t)
    return mp.exp(mp.loggamma(x + 1) + x - (x + 0.5) * mp.log(x + 1.5))


def inverse_pi_parts() -> str:
    """A table whose entries add up to 1/pi."""
    parts, rest = [], 1 / mp.pi
    for i in range(1, PARTS + 1):
        parts.append(mp.ldexp(mp.floor(mp.ldexp(rest, PART_BITS * i)), -PART_BITS * i))
        rest -= parts[-1]
    rows = "".join(f"      {float(part)!r},\n" for part in parts)
    return (
        f"#define GM_CR_INVERSE_PI_PARTS {PARTS}\n\n"
        + comment(f"1/pi, {PART_BITS} bits at a time.")
        + "GM_INLINE double gm_cr_inverse_pi_part(int i) {\n"
        + f"  GM_CR_TABLE double parts[] = {{\n{rows}  }};\n"
        + "  return parts[i];\n}\n"
    )


def stirling_divisor(n: int) -> Real:
    """Of term n in Stirling's series."""
    return (2 * n + 2) * (2 * n + 1) / mp.bernoulli(2 * n + 2)


def series(name: str, meaning: str, terms: Sequence[Real]) -> str:
    """A table of coefficients, each as a double and what that lacks."""
    rows = "".join(f"      {float(x)!r}, {float(x - float(x))!r},\n" for x in terms)
    return (
        comment(f"The sum of {meaning} over n < terms, for up to {len(terms)} terms.")
        + f"GM_OUTLINE gm_cr_pair gm_cr_series_{name}(gm_cr_pair t, int terms) {{\n"
        + f"  GM_CR_TABLE double c[] = {{\n{rows}  }};\n"
        + "  return gm_cr_pair_horner(c, terms, t);\n}\n"
    )


def definitions() -> Iterator[str]:
    """Each with its comment."""
    values = {"PI": mp.pi, "INVERSE_PI": 1 / mp.pi, "LN2": mp.ln2, "LOG2_E": 1 / mp.ln2}
    values |= {"LN10": mp.ln10, "LOG10_E": 1 / mp.ln10, "LOG2_10": mp.ln10 / mp.ln2}
    values |= {"TWO_BY_ROOT_PI": 2 / mp.sqrt(mp.pi), "LN_ROOT_TWO_PI": mp.log(2 * mp.pi) / 2}
    yield "".join(constant(name, value) for name, value in values.items())
    yield inverse_pi_parts()
    for name, meaning, divisor, count in (
        ("exp", "t^n / n!", mp.factorial, 22),
        ("sin", "t^n / (2n + 1)!", lambda n: mp.factorial(2 * n + 1), 14),
        ("cos", "t^n / (2n)!", lambda n: mp.factorial(2 * n), 14),
        ("arc", "t^n / (2n + 1)", lambda n: mp.mpf(2 * n + 1), 39),
        ("stirling", "t^n B(2n + 2) / ((2n + 2) (2n + 1))", stirling_divisor, 10),
        ("erf", "t^n / (1 3 5 ... (2n + 1))", lambda n: mp.fac2(2 * n + 1), 80),
    ):
        yield series(name, meaning, [1 / divisor(n) for n in range(count)])

    half, quarter = (0, MARGIN / 4), (0, MARGIN / 16)  # the squares of r up to 1/2 and 1/4
    ratio = (0, MARGIN * (3 - 2 * mp.sqrt(2)) ** 2)
    ends = (-MARGIN / 2, MARGIN / 2)
    yield polynomial("exp2", "(2^t - 1) / t", lambda t: mp.powm1(2, t) / t, ends, 8)
    sinh, cosh = odd(lambda r: mp.sinh(r * mp.ln2)), even(lambda r: mp.cosh(r * mp.ln2))
    yield polynomial("sinh", "sinh(r ln 2) / r with t = r^2", sinh, half, 4)
    yield polynomial("cosh", "cosh(r ln 2) with t = r^2", cosh, half, 4)
    for name, degree in (("log", 5), ("fine_log", 6)):
        meaning = "2 atanh(s) / s with t = s^2"
        yield polynomial(name, meaning, odd(lambda s: 2 * mp.atanh(s)), ratio, degree)
    yield polynomial("sin", "sin(pi r) / r with t = r^2", odd(mp.sinpi), half, 6)
    yield polynomial("sinc", "sin(pi r) / (pi r) with t = r^2", even(mp.sincpi), half, 7)
    yield polynomial("short_sin", "sin(pi r) / r with t = r^2", odd(mp.sinpi), quarter, 5)
    yield polynomial("short_cos", "cos(pi r) with t = r^2", even(mp.cospi), quarter, 5)
    for name, degree in (("wave", 2), ("fine_wave", 3)):
        yield single_polynomial(name, "The terms of sin(r) from r^7 on.", wave(degree)[2:])
    above, below, error = tanh_ratio()
    for name, terms in (("above", above), ("below", below)):
        about = (
            f"The terms from x^4 on, in a ratio that is tanh(x) / x to 2^{math.log2(error):.1f}."
        )
        yield single_polynomial(f"tanh_{name}", about, terms[1:])
    yield polynomial("asin", "asin(s) / s with t = s^2", odd(mp.asin), half, 9)
    yield polynomial("atan", "atan(s) / s with t = s^2", odd(mp.atan), (0, 0.18), 8)
    yield polynomial("cbrt", "1 / cbrt(1 - t)", lambda t: 1 / mp.cbrt(1 - t), (-0.12, 0.12), 3)
    yield polynomial(
        "erf",
        "log2(erfc(t)) / t, weighted by what it does to erf",
        lambda t: mp.log(mp.erfc(t), 2) / t,
        (0, 4),
        17,
        lambda t: t * mp.ln2 * mp.erfc(t) / mp.erf(t),
    )
    meaning = "erfc(x) exp(x^2) (x + 4) with t = (x - 4) / (x + 4)"
    yield polynomial("erfc", meaning, scaled_erfc, (-1, 6.125 / 14.125), 15)
    meaning = "gamma(x + 1) exp(x) / (x + 3/2)^(x + 1/2) with t = (x - 3/2) / (x + 3/2)"
    yield polynomial("gamma", meaning, scaled_gamma, (-1, 1), 14)
    yield polynomial("rgamma", "1 / gamma(1 + t)", lambda t: mp.rgamma(1 + t), ends, 12)


def text() -> str:
    """The whole file."""
    head = comment("Written by tools/coefficients.py. Errors are relative, before any rounding.")
    with mp.workdps(DIGITS):
        return "\n".join(
            [head, '#pragma once\n#include "horner.c"\n\n/* clang-format off */', *definitions()]
        )


if __name__ == "__main__":
    OUTPUT.write_text(text(), encoding="utf-8")
