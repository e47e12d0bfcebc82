"""Derives specs/correct_f64/tables.c: what the exponentials, logarithms and roots of f64 need."""

import struct
from collections.abc import Callable, Iterator

from coefficients import comment
from f64_text import FOLDER, constant, file, rounded, split, table, terms, wide, wide_terms
from minimax import Real, fit
from mpmath import mp

OUTPUT = FOLDER / "tables.c"
STEPS = 256  # of the tables, in a binade
LOG_START = 0x3FE69A00  # the high word of about sqrt(1/2), with 1 at 3/8 of a step
LOG_GRID = 2**42  # a sum of such fractions is exact below 2^11
TAG_BITS = 10


def _from_bits(bits: int) -> Real:
    return mp.mpf(struct.unpack("d", struct.pack("Q", bits))[0])


def _bits(value: Real) -> int:
    return int.from_bytes(struct.pack(">d", float(rounded(value))), "big")


def _series(function: Callable[[Real], Real], ends: tuple[Real, Real], count: int) -> list[Real]:
    """Chebyshev's interpolation, which is all but the best."""
    return list(reversed(mp.chebyfit(function, ends, count)))


def exponentials() -> Iterator[str]:
    """For exponential.c."""
    step = mp.ln2 / STEPS
    reach = step / 2 * 1.0001
    yield terms(
        "gm_cd_exp_steps", [1 / step, *split(step)], "256 / log(2), and its inverse as a pair."
    )
    yield terms("gm_cd_ln2", split(+mp.ln2), "log(2) as a pair.")
    yield terms("gm_cd_ln10", split(+mp.ln10), "log(10) as a pair.")
    decimal = rounded(step / mp.ln10)
    about = "256 / log10(2), its inverse, and what that lacks times log(10)."
    yield terms("gm_cd_exp10_steps", [mp.ln10 / step, decimal, step - decimal * mp.ln10], about)
    ends = (0, reach**2)
    even = fit(lambda t: (mp.cosh(mp.sqrt(t)) - 1) / t, ends, 1, lambda t: t).coefficients
    odd = fit(lambda t: (mp.sinh(mp.sqrt(t)) - mp.sqrt(t)) / t**1.5, ends, 1).coefficients
    yield terms("gm_cd_exp_terms", [even[0], odd[0], even[1], odd[1]], "(exp(r) - 1 - r) / r^2.")
    found = fit(lambda r: (mp.expm1(r) - r - r**2 / 2) / r**3, (-reach, reach), 3)
    yield terms("gm_cd_expm1_terms", found.coefficients, "(exp(r) - 1 - r - r^2 / 2) / r^3.")
    powers = [mp.power(2, mp.mpf(i) / STEPS) for i in range(STEPS)]
    rows = ((power, mp.log(power / rounded(power))) for power in powers)
    yield table("gm_cd_exp_table", rows, "2^(i / 256) is first exp(second).")
    yield table("gm_cd_ten_table", (split(mp.mpf(10) ** i) for i in range(24)), "10^i, exactly.")


def _inverse(low: Real, high: Real) -> Real:
    """The best short 1 / m for a step: z = m inverse - 1 is exact, and smaller than log(m)."""

    def reach(inverse: Real) -> Real:
        return max(abs(m * inverse - 1) for m in (low, high))

    def suits(inverse: Real) -> bool:
        last_place = mp.ldexp(1, -53 if low < 1 else -52) / (256 if inverse * 256 % 1 == 0 else 512)
        is_small = all(abs(m * inverse - 1) < 0.9 * abs(mp.log(m)) for m in (low, high))
        return bool(inverse == 1 or (reach(inverse) < last_place * 2**53 and is_small))

    nearest = mp.nint(1024 / (low + high))
    return min(filter(suits, ((nearest + i) / 512 for i in range(-2, 3))), key=reach)


def _log_rows() -> Iterator[tuple[Real, Real]]:
    for i in range(STEPS):
        inverse = _inverse(*(_from_bits(LOG_START + (j << 12) << 32) for j in (i, i + 1)))
        first = mp.nint(-mp.log(inverse) * LOG_GRID) / LOG_GRID
        tag = (_bits(inverse) ^ _bits(1)) >> 43
        above = _bits(-mp.log(inverse) - first) - tag + (1 << TAG_BITS - 1)
        yield first, _from_bits((above >> TAG_BITS << TAG_BITS) + tag)


def logarithms() -> Iterator[str]:
    """For logarithmic.c."""
    short = rounded(mp.ln2, 42)
    about = "log(2) in two of which the first has exact multiples."
    yield terms("gm_cd_log_ln2", [short, mp.ln2 - short], about)
    yield terms("gm_cd_log2_e", split(1 / mp.ln2), "1 / log(2) as a pair.")
    yield terms("gm_cd_log10_e", split(1 / mp.ln10), "1 / log(10) as a pair.")
    found = fit(lambda z: (mp.log1p(z) - z + z**2 / 2) / z**3, (-0.003, 0.003), 5)
    yield terms("gm_cd_log_terms", found.coefficients, "(log(1 + z) - z + z^2 / 2) / z^3.")
    about = "The high word at which the steps of the table start."
    yield f"{comment(about)}#define GM_CD_LOG_START 0x{LOG_START:X}u\n"
    about = (
        "first + second is -log(inverse), for a short inverse of the numbers in step i. The last"
        " ten bits of `second` are the ten in which the inverse differs from 1."
    )
    yield table("gm_cd_log_table", _log_rows(), about)


def roots() -> Iterator[str]:
    """For algebraic.c."""
    yield terms("gm_cd_cbrt_terms", fit(mp.cbrt, (1, 2), 2).coefficients, "cbrt(m), from 1 to 2.")
    yield constant("GM_CD_CBRT_2", rounded(mp.cbrt(2), 21), "cbrt(2), with no low word.")
    yield constant("GM_CD_CBRT_4", rounded(mp.cbrt(4), 21), "cbrt(4), likewise.")
    yield terms(
        "gm_cd_cbrt_step_terms", [mp.mpf(1) / 3, mp.mpf(2) / 9], "((1 - d)^(-1/3) - 1) / d."
    )


def accurate() -> Iterator[str]:
    """For the accurate paths."""
    yield wide("gm_wide_ln2", mp.ln2, "log(2).")
    yield wide("gm_wide_ln10", mp.ln10, "log(10).")
    yield wide("gm_wide_log2_e", 1 / mp.ln2, "1 / log(2).")
    yield wide("gm_wide_log10_e", 1 / mp.ln10, "1 / log(10).")
    found = _series(lambda r: mp.expm1(r) / r, (-0.35, 0.35), 30)
    yield wide_terms("gm_wide_exp_terms", found, "(exp(r) - 1) / r, for |r| <= 0.35.")
    found = _series(lambda t: mp.hyp2f1(0.5, 1, 1.5, t), (0, 0.0295), 26)
    yield wide_terms("gm_wide_atanh_terms", found, "atanh(s) / s, for t = s^2 up to 0.0295.")


def text() -> str:
    """The whole file."""
    groups = (exponentials(), logarithms(), roots(), accurate())
    return file("tools/f64_tables.py", (definition for group in groups for definition in group))


if __name__ == "__main__":
    OUTPUT.write_text(text(), encoding="utf-8")
