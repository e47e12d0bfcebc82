"""Derives the polynomials of the fast gelu, and of the estimates of the 16-bit activations."""

import math
from pathlib import Path

from coefficients import comment
from minimax import Polynomial, Real, fit
from mpmath import mp

FOLDER = Path(__file__).resolve().parent.parent / "specs" / "activations"
HEAD = f"{comment('Written by tools/activation_polynomials.py.')}#include <gpumath/gpumath.h>\n"
SMALL_TAIL, LEAST_WEIGHT = 2**-6, 2**-20


def log_tail(t: Real) -> Real:
    """Of the share of the normal distribution above t, to base 2."""
    return mp.log(mp.ncdf(-t), 2)


def fast_weight(t: Real) -> Real:
    """The error is relative down to a small tail, and then absolute, but still falls."""
    return max(min(mp.ncdf(-t) / SMALL_TAIL, 1), LEAST_WEIGHT)


def estimate_weight(t: Real) -> Real:
    """The error is relative down to the subnormals of f16, and then absolute."""
    return max(min(t * mp.ncdf(-t) * 2**14, 1), LEAST_WEIGHT) if t > 1 else mp.one


def function(name: str, about: str, found: Polynomial, fma: str, result: str) -> str:
    """Horner's rule in t. `about` has a place for the error."""
    *rest, first = (f"{coefficient:.9g}f" for coefficient in found.coefficients)
    steps = "".join(f"  sum = {fma}(sum, t, {c});\n" for c in reversed(rest))
    return (
        f"\n{comment(about.format(f'2^{math.log2(found.error):.1f}'))}"
        f"GM_INLINE float gm_impl_{name}(float t) {{\n"
        f"  float sum = {first};\n{steps}  return {result};\n}}\n"
    )


def texts() -> dict[Path, str]:
    """The files."""
    with mp.workdps(40):
        fast = function(
            "fast_normal_tail",
            "The share of the normal distribution above t, for t from 0 to 16, where it is 0. Its "
            "logarithm is within {} for a share above 1/64.",
            fit(log_tail, (0, 16), 9, fast_weight),
            "gm_fma_f32",
            "gm_exp2_f32_fast(sum)",
        )
        estimates = {
            "log2_normal_tail": (
                "log2 of the share of the normal distribution above t, within {} up to 4.",
                fit(log_tail, (0, 7), 10, estimate_weight),
            ),
            "log4_normal_tail": (
                "The same to base 4, for t up to 14. It is within {} times 1 + 4 t^2.",
                fit(lambda t: log_tail(t) / 2, (0, 14), 12, lambda t: 1 / (1 + 4 * t * t)),
            ),
            "log1p_ratio": (
                "log(1 + t) / t for t from 0 to 1, to {}.",
                fit(lambda t: mp.log1p(t) / t, (0, 1), 7),
            ),
            "expm1_ratio": (
                "(exp(t) - 1) / t for t from -0.75 to 0, to {}.",
                fit(lambda t: mp.expm1(t) / t, (-0.75, 0), 5),
            ),
        }
    listed = (function(name, *own, "gm_fma_f32_rn", "sum") for name, own in estimates.items())
    return {
        FOLDER / "normal_tail.c": HEAD + fast,
        FOLDER / "estimate_polynomials.c": HEAD + "".join(listed),
    }


if __name__ == "__main__":
    for path, text in texts().items():
        path.write_text(text, encoding="utf-8")
