"""Derives specs/correct_f64/angle_tables.c: for the circular functions of f64, and the inverses."""

from collections.abc import Callable, Iterator

from coefficients import comment
from f64_text import FOLDER, constant, file, split, table, terms, wide, wide_terms
from minimax import Real, fit
from mpmath import mp

OUTPUT = FOLDER / "angle_tables.c"
STEPS = 1024  # in a half turn
SLOPES = 128  # of the fast arctangent, from 0 to 1
WIDE_SLOPES = 32  # and of the accurate one
ZERO_LIMBS = 4  # before the point of 2 / pi, for the arguments below 2^52
LIMBS = 45  # as far as the largest double reads


def _tail(function: Callable[[Real], Real], reach: Real, degree: int) -> list[float]:
    """P, where the function of r is 1 + t P(t) with t = r^2."""
    found = fit(lambda t: (function(mp.sqrt(t)) - 1) / t, (0, reach**2), degree, lambda t: t)
    return found.coefficients


def _two_over_pi() -> str:
    with mp.workprec(32 * LIMBS):
        digits = int(mp.ldexp(2 / mp.pi, 32 * (LIMBS - ZERO_LIMBS)))
    limbs = [f"0x{(digits >> 32 * i) % 2**32:08X}," for i in reversed(range(LIMBS))]
    rows = "".join(f"    {' '.join(limbs[at : at + 8])}\n" for at in range(0, LIMBS, 8))
    return (
        comment(f"The digits of 2 / pi, with {32 * ZERO_LIMBS} zeros before the point.")
        + "GM_INLINE const gm_u32 *gm_cd_two_over_pi(void) {\n"
        + f"  GM_IMPL_LOOKUP gm_u32 limbs[] = {{\n{rows}  }};\n  return limbs;\n}}\n"
    )


def circular() -> Iterator[str]:
    """For circular.c."""
    step = mp.pi / STEPS
    reach = step / 2 * 1.0001
    yield terms("gm_cd_pi_parts", split(+mp.pi), "pi, as a sum.")
    yield constant("GM_CD_ANGLE_STEPS", 1 / step, "1024 / pi.")
    parts = [*split(step), step - sum(split(step))]
    yield terms("gm_cd_step_parts", parts, "pi / 1024, as a sum.")
    yield terms("gm_cd_sin_terms", _tail(mp.sinc, reach, 1), "(sin(r) - r) / r^3, in r^2.")
    yield terms("gm_cd_cos_terms", _tail(mp.cos, reach, 1), "(cos(r) - 1) / r^2, in r^2.")
    found = _tail(lambda r: mp.tan(r) / r, reach, 2)
    yield terms("gm_cd_tan_terms", found, "(tan(r) - r) / r^3, in r^2.")
    turns = [mp.mpf(i) / STEPS for i in range(STEPS // 2 + 1)]
    yield table("gm_cd_sin_table", (split(mp.sinpi(t)) for t in turns), "sin(i pi / 1024).")
    rows = (split(mp.sinpi(t - 0.25) / mp.cospi(t - 0.25)) for t in turns[:-1])
    yield table("gm_cd_tan_table", rows, "tan((i - 256) pi / 1024).")
    yield _two_over_pi()
    yield wide("gm_wide_pi", +mp.pi, "pi.")
    taylor = [(-1) ** (n // 2) * (mp.pi / 2) ** n / mp.factorial(n) for n in range(44)]
    about = "sin(z pi / 2) / z, and then as many for cos(z pi / 2), in z^2."
    yield wide_terms("gm_wide_wave_terms", taylor[1::2] + taylor[0::2], about)


def inverse() -> Iterator[str]:
    """For inverse.c."""
    found = _tail(lambda t: mp.atan(t) / t, mp.mpf(1.004) / 2 / SLOPES, 2)
    yield terms("gm_cd_atan_terms", found, "(atan(t) - t) / t^3, in t^2.")
    octant = [mp.atan(mp.mpf(i) / SLOPES) for i in range(SLOPES + 1)]
    quadrant = octant + [mp.pi / 2 - angle for angle in reversed(octant[:-1])]
    half = quadrant + [mp.pi - angle for angle in reversed(quadrant[:-1])]
    about = "The angle of the point i steps along the way from (128, 0) round a square's top half."
    yield table("gm_cd_atan_table", map(split, half), about)
    angles = (mp.atan(mp.mpf(i) / WIDE_SLOPES) for i in range(WIDE_SLOPES + 1))
    yield wide_terms("gm_wide_atan_table", angles, "atan(i / 32).")
    taylor = [mp.mpf(-1) ** n / (2 * n + 1) for n in range(16)]
    yield wide_terms("gm_wide_atan_terms", taylor, "atan(t) / t, in t^2.")


def text() -> str:
    """The whole file."""
    groups = (circular(), inverse())
    return file("tools/f64_angle_tables.py", (each for group in groups for each in group))


if __name__ == "__main__":
    OUTPUT.write_text(text(), encoding="utf-8")
