"""The constants and tables of the lean kernels, as the mathematics gives them."""

import math
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from coefficients import MARGIN, even, odd
from minimax import Real, fit, fit_ratio
from mpmath import mp

STEPS = 64  # of a table of powers or logarithms
LOG_START = 0x3FE6A000  # the high word where the first row begins, so that 1 is amid another
HUGE = 2**30  # of an angle


@dataclass(frozen=True)
class Kernel:
    """Outside the sizes from `least` to `most`, no value is near a midpoint."""

    constants: Callable[[], Sequence[Real]]
    rows: Callable[[], Sequence[Real]] = list
    most: float = math.inf
    least: float = 2**-27
    fixed: int = 0  # the first constants, which split the argument
    both_signs: bool = False
    floor: float = 0  # above the error, where that does not shrink with the value


def high_word(x: Real) -> int:
    """Of the nearest double whose low word is 0."""
    return (int.from_bytes(struct.pack(">d", x), "big") + 2**31) >> 32


def from_high_word(word: int) -> Real:
    """With a low word of 0."""
    return mp.mpf(struct.unpack(">d", (word << 32).to_bytes(8, "big"))[0])


def short(x: Real) -> Real:
    """The nearest number that a high word holds."""
    return from_high_word(high_word(x))


def split(factor: Real) -> list[Real]:
    """Two positive parts."""
    high = mp.fadd(factor, 0, prec=53, rounding="d")
    return [high, factor - high]


def polynomial(
    function: Callable[[Real], Real], most: Real, degree: int, least: Real = 0
) -> list[float]:
    """Its coefficients, for a range with a margin."""
    return fit(function, (least * MARGIN, most * MARGIN), degree).coefficients


def ratio(function: Callable[[Real], Real], most: Real, degree: int) -> list[Real]:
    """Those of the numerator, and then of the denominator."""
    above, below, _ = fit_ratio(function, (0, most), degree)
    return above + below


def powers() -> list[Real]:
    """2^(i / 64), less i << 14 in its high word."""
    exact = (mp.power(2, mp.mpf(i) / STEPS) - mp.mpf(i) / STEPS for i in range(STEPS))
    return [x if x >= 1 else (x + 1) / 2 for x in exact]


def near_one(unit: Real, most: Real) -> list[Real]:
    """2^(r unit) for |r| up to `most`, and exactly 1 at 0."""
    ends = (-most * MARGIN, most * MARGIN)
    return [1, *fit(lambda r: mp.powm1(2, r * unit) / r, ends, 3, abs).coefficients]


def growth(base: Real) -> list[Real]:
    """For gm_cr_lean_growth."""
    return [STEPS * mp.log(base, 2), *near_one(1 / STEPS, 0.5)]


def rise() -> list[Real]:
    """For gm_cr_lean_rise."""
    return [STEPS / mp.ln2, *polynomial(lambda r: mp.powm1(2, r / STEPS) / r, 0.5, 4, -0.5)]


def scaled_erfc() -> list[Real]:
    """The exponential, and what erfc has over it. That errs most for the few large x."""
    above, below, _ = fit_ratio(
        lambda x: mp.erfc(x) * mp.exp(x * x), (0, 10.125), 8, 1, lambda x: 1 / (1 + 2 * x)
    )
    return growth(mp.e) + above + below


def inverses() -> list[Real]:
    """Of the middle of each row of a logarithm."""
    return [short(1 / from_high_word(LOG_START + (2 * i + 1 << 13))) for i in range(STEPS)]


def logarithms(factor: Real) -> list[Real]:
    """The rows for gm_cr_lean_reducer."""
    return [-factor * mp.log(inverse) for inverse in inverses()]


def logarithm(factor: Real) -> list[Real]:
    """For gm_cr_lean_logarithm. It has the least absolute error."""
    ends = (-MARGIN / 128, MARGIN / 128)
    rest = fit(lambda r: factor * mp.log1p(r) / r, ends, 4, abs).coefficients
    return [factor * mp.ln2 / 2**20, *rest]


def logarithm_1p(factor: Real) -> list[Real]:
    """For gm_cr_lean_logarithm_1p."""
    rest = polynomial(lambda r: factor * mp.log1p(r) / r, 1 / 128, 5, -1 / 128)
    return [factor * mp.ln2 / 2**20, *rest]


def of_logarithm(factor: Callable[[], Real], least: float = 0) -> Kernel:
    """A kernel that is gm_cr_lean_logarithm of something."""
    return Kernel(
        lambda: logarithm(factor()), lambda: logarithms(factor()), least=least, floor=2**-47
    )


def sine() -> list[float]:
    """Of pi r, for |r| up to a half."""
    return polynomial(odd(mp.sinpi), 0.25, 8)


def tangent() -> list[Real]:
    """Of pi r, for |r| up to a quarter."""
    return ratio(odd(lambda r: mp.tan(mp.pi * r)), MARGIN / 16, 3)


def turns() -> list[Real]:
    """1 / pi for huge angles, without the digits that give an even product."""
    with mp.workprec(300):
        parts = (split(mp.fmod(1 / mp.pi, mp.ldexp(1, 24 - power))) for power in range(30, 129, 8))
        return [part for both in parts for part in both]


def sines() -> list[Real]:
    """Of the angles whose sine less cosine is i / 16 - 1."""
    angles = (mp.pi / 4 + mp.asin((i / 16 - 1) / mp.sqrt(2)) for i in range(1, 33))
    return [0, *(short(mp.sin(angle)) for angle in angles)]


def slopes() -> list[Real]:
    """Of the middle angle of each row of atan."""
    starts = [mp.atan(2 ** (i // 16) * (1 + i % 16 / 16) - 33 / 32) for i in range(66)]
    ends = [*starts[1:], mp.pi / 2]
    return [short(mp.tan((start + end) / 2)) for start, end in zip(starts, ends, strict=True)]


def turned(function: Callable[[Real], Real]) -> list[float]:
    """For gm_cr_lean_turned."""
    return polynomial(odd(function), 1 / 31**2, 3)


def cube_root() -> list[Real]:
    """The seed's correction, and the series of the last step."""
    return [*polynomial(lambda t: 1 / mp.cbrt(1 - t), 0.12, 4, -0.12), 2 / 3, 5 / 9]


def gamma() -> list[Real]:
    """For gm_cr_lean_gamma. P / Q is fitted in t = a / (a + 4), and then multiplied out."""

    def scaled(t: Real) -> Real:
        if t >= 1:
            return mp.sqrt(2 * mp.pi) / mp.exp(4)
        a = 4 * t / (1 - t)
        return mp.exp(mp.loggamma(a + 1) + a - (a + 0.5) * mp.log(a + 4))

    in_a = [
        sum(own[i] * math.comb(5 - i, n - i) for i in range(n + 1)) / 4**n
        for own in fit_ratio(scaled, (0, 1), 5)[:2]
        for n in range(6)
    ]
    return logarithm(1) + in_a + polynomial(odd(lambda r: mp.sinpi(r) / mp.pi), 0.25, 7)


KERNELS = {
    "exp": Kernel(lambda: growth(mp.e), powers, 128, fixed=1, both_signs=True),
    "exp2": Kernel(lambda: near_one(1, 0.5 / STEPS), powers, 256, both_signs=True),
    "exp10": Kernel(lambda: growth(10), powers, 64, fixed=1, both_signs=True),
    "expm1": Kernel(rise, powers, 128, fixed=1, both_signs=True),
    "sinh": Kernel(rise, powers, 128, fixed=1),
    "cosh": Kernel(lambda: growth(mp.e), powers, 128, fixed=1),
    "tanh": Kernel(
        lambda: polynomial(even(lambda r: r / mp.tanh(r)), 1 / 256, 3),
        lambda: [mp.tanh(i / 8) for i in range(73)],
        9.0625,
    ),
    "erf": Kernel(lambda: ratio(odd(mp.erf), 3.9375**2, 10), most=3.9375, least=0),
    "erfc": Kernel(scaled_erfc, powers, 10.125, fixed=1, both_signs=True),
    "log": of_logarithm(lambda: 1),
    "log2": of_logarithm(lambda: 1 / mp.ln2),
    "log10": of_logarithm(lambda: 1 / mp.ln10),
    "acosh": of_logarithm(lambda: 1, least=1),
    "log1p": Kernel(lambda: logarithm_1p(1), lambda: logarithms(1), both_signs=True),
    "asinh": Kernel(lambda: logarithm_1p(0.5), lambda: logarithms(0.5)),
    "atanh": Kernel(lambda: logarithm_1p(0.5), lambda: logarithms(0.5), 1),
    "sin": Kernel(lambda: split(1 / mp.pi) + sine(), most=HUGE, fixed=2),
    "cos": Kernel(lambda: split(1 / mp.pi) + sine(), most=HUGE, fixed=2),
    "tan": Kernel(lambda: split(1 / mp.pi) + tangent(), most=HUGE, fixed=2),
    "huge_sin": Kernel(sine, least=HUGE),
    "huge_cos": Kernel(sine, least=HUGE),
    "huge_tan": Kernel(tangent, least=HUGE),
    "sinpi": Kernel(sine, most=1, least=0),
    "cospi": Kernel(sine, most=1),
    "asin": Kernel(lambda: turned(mp.asin), lambda: list(map(mp.asin, sines())), 1),
    "acos": Kernel(
        lambda: [*turned(lambda s: -mp.asin(s)), mp.pi],
        lambda: list(map(mp.acos, sines())),
        1,
        both_signs=True,
    ),
    "atan": Kernel(lambda: turned(mp.atan), lambda: list(map(mp.atan, slopes())), 2**30),
    # Any other cube root is one of these times a power of 2.
    "cbrt": Kernel(cube_root, most=8, least=1),
    "tgamma": Kernel(
        lambda: growth(mp.e) + gamma(),
        lambda: powers() + logarithms(1),
        most=64,
        least=0,
        fixed=1,
        both_signs=True,
    ),
    "lgamma": Kernel(gamma, lambda: logarithms(1), least=0, both_signs=True, floor=2**-45),
}
