"""Derives specs/correct/lean_constants.c: fits the constants, and has lean_search/tune.c move them.

    tools/lean.py [NAME...]

`verify correct --on cuda --full` then proves the result. It needs gcc, MPFR and a CPU with FMA.
"""

import math
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import coefficients
from coefficients import MARGIN, comment, even, odd
from minimax import Real, fit, fit_ratio
from mpmath import mp

FOLDER = coefficients.OUTPUT.parent
OUTPUT = FOLDER / "lean_constants.c"
ROOT = FOLDER.parent.parent
HEAD = comment("Written by tools/lean.py.") + '\n#pragma once\n#include "horner.c"\n\n'
HEAD += "/* clang-format off */\n"
STEPS = 32  # of a table of powers
HUGE = 2**30  # of an angle


@dataclass(frozen=True)
class Kernel:
    """Outside the sizes from `least` to `most`, no value is near a midpoint."""

    constants: Callable[[], Sequence[Real]]
    most: float = math.inf
    least: float = 2**-27
    fixed: int = 0  # the first constants, which split the argument
    both_signs: bool = False
    has_powers: bool = False
    has_patches: bool = False  # for values so near to a midpoint that no double tells the side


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


def rise(unit: Real, most: Real, degree: int) -> list[float]:
    """P, where 2^(r unit) = 1 + r P(r) for |r| up to `most`."""
    return polynomial(lambda r: mp.powm1(2, r * unit) / r, most, degree, -most)


def growth(base: Real) -> list[Real]:
    """For gm_cr_lean_growth."""
    return split(STEPS * mp.log(base, 2)) + rise(1 / STEPS, 0.5, 4)


def hyperbolic() -> list[Real]:
    """For gm_cr_lean_hyperbolic."""
    parts = (odd(lambda r: mp.sinh(r * mp.ln2)), even(lambda r: mp.cosh(r * mp.ln2)))
    return split(1 / mp.ln2) + [c for part in parts for c in polynomial(part, 0.25, 5)]


def logarithm(factor: Real, most: Real = 0.1716) -> list[Real]:
    """For gm_cr_lean_logarithm, whose quotient is at most `most`."""
    return [factor * mp.ln2, *polynomial(odd(lambda s: 2 * factor * mp.atanh(s)), most**2, 7)]


def sine() -> list[float]:
    """Of pi r, for |r| up to a half."""
    return polynomial(odd(mp.sinpi), 0.25, 8)


def arc() -> list[Real]:
    """For gm_cr_lean_arc, and a right angle."""
    return [*polynomial(odd(mp.asin), 0.25, 12), mp.pi / 2]


def scaled_erfc() -> list[Real]:
    """The exponential, and what erfc has over it."""
    return growth(mp.e) + ratio(lambda x: mp.erfc(x) * mp.exp(x * x), 10.125, 9)


def tangent() -> list[Real]:
    """Of pi r, for |r| up to a quarter."""
    return ratio(odd(lambda r: mp.tan(mp.pi * r)), MARGIN / 16, 3)


def cube_root() -> list[Real]:
    """The seed's correction, and the series of the last step."""
    return [*polynomial(lambda t: 1 / mp.cbrt(1 - t), 0.12, 4, -0.12), 2 / 3, 5 / 9]


KERNELS = {
    "exp": Kernel(lambda: growth(mp.e), 128, fixed=2, both_signs=True, has_powers=True),
    "exp2": Kernel(lambda: rise(1, 0.5 / STEPS, 4), 256, both_signs=True, has_powers=True),
    "exp10": Kernel(lambda: growth(10), 64, fixed=2, both_signs=True, has_powers=True),
    "expm1": Kernel(lambda: split(1 / mp.ln2) + rise(1, 0.5, 10), 128, fixed=2, both_signs=True),
    "sinh": Kernel(hyperbolic, 128, fixed=2),
    "cosh": Kernel(hyperbolic, 128, fixed=2),
    "tanh": Kernel(lambda: ratio(odd(mp.tanh), 9.0625**2, 7), 9.0625),
    "erf": Kernel(lambda: ratio(odd(mp.erf), 3.9375**2, 10), 3.9375, 0),
    "erfc": Kernel(scaled_erfc, 10.125, fixed=2, both_signs=True, has_powers=True),
    "log": Kernel(lambda: logarithm(1), least=0, has_patches=True),
    "log2": Kernel(lambda: logarithm(1 / mp.ln2), least=0),
    "log10": Kernel(lambda: logarithm(1 / mp.ln10), least=0, has_patches=True),
    "log1p": Kernel(lambda: logarithm(1), both_signs=True, has_patches=True),
    "asinh": Kernel(lambda: logarithm(1), has_patches=True),
    "acosh": Kernel(lambda: logarithm(1), least=1, has_patches=True),
    "atanh": Kernel(lambda: logarithm(0.5, 0.2), 1),
    "sin": Kernel(lambda: split(1 / mp.pi) + sine(), HUGE, fixed=2),
    "cos": Kernel(lambda: split(1 / mp.pi) + sine(), HUGE, fixed=2),
    "tan": Kernel(lambda: split(1 / mp.pi) + tangent(), HUGE, fixed=2),
    "huge_sin": Kernel(sine, least=HUGE),
    "huge_cos": Kernel(sine, least=HUGE),
    "huge_tan": Kernel(tangent, least=HUGE),
    "sinpi": Kernel(sine, 1, 0),
    "cospi": Kernel(sine, 1),
    "asin": Kernel(arc, 1),
    "acos": Kernel(arc, 1, both_signs=True),
    "atan": Kernel(lambda: [*polynomial(odd(mp.atan), 0.1716, 10), mp.pi / 4], 2**30),
    "cbrt": Kernel(cube_root, 8, 1),  # every other value is one of these times a power of 2
}


def powers() -> list[float]:
    """2^(i / 32), less i << 15 in its high word."""
    exact = (mp.power(2, mp.mpf(i) / STEPS) - mp.mpf(i) / STEPS for i in range(STEPS))
    return [float(x if x >= 1 else (x + 1) / 2) for x in exact]


def accessor(name: str, storage: str, values: Sequence[float]) -> str:
    """A function that gives an array."""
    rows = textwrap.fill(
        ", ".join(map(repr, values)), 98, initial_indent=" " * 4, subsequent_indent=" " * 4
    )
    array = f"  {storage} double c[] = {{\n{rows}}};\n"
    return f"GM_INLINE const double *gm_cr_{name}(void) {{\n{array}  return c;\n}}\n"


def turns() -> str:
    """1 / pi for huge angles, without the digits that give an even product."""
    with mp.workprec(300):
        parts = (split(mp.fmod(1 / mp.pi, mp.ldexp(1, 24 - power))) for power in range(30, 129, 8))
        values = [float(part) for both in parts for part in both]
    return comment("turns: for each 8 exponents.") + accessor("turns", "GM_CR_TABLE", values)


def patching(name: str, patches: Sequence[Sequence[str]]) -> str:
    """A function that gives the right result for those arguments, and else y."""
    lines = [
        f"  if (bits == {x}) y = gm_f32_from_bits({y});\n" for x, y in sorted(map(tuple, patches))
    ]
    head = f"GM_INLINE float gm_cr_patched_{name}(float x, float y) {{\n"
    return f"{head}  gm_u32 bits = gm_bits_from_f32(x);\n{''.join(lines)}  return y;\n}}\n"


def tuned(name: str, knobs: Sequence[float], first_power: int) -> list[list[str]]:
    """The words of each line that tune.c prints."""
    kernel = KERNELS[name]
    macros = {"KERNEL": f"gm_cr_lean_{name}", "FIXED": kernel.fixed}
    macros["EXACT"] = "mpfr_" + name.removeprefix("huge_")
    macros |= {"LEAST": kernel.least, "MOST": str(kernel.most).replace("inf", "INFINITY")}
    macros["BOTH_SIGNS"] = int(kernel.both_signs)
    text = f"static double knobs[] = {{{', '.join(map(repr, knobs))}}};\n" + "".join(
        f"#define gm_cr_of_{own}() knobs\n#define gm_cr_powers_{own}() (knobs + {first_power})\n"
        f"#define gm_cr_patched_{own}(x, y) (y)\n"
        for own in KERNELS
    )
    with tempfile.TemporaryDirectory() as folder:
        kernels = (FOLDER / "lean.c").read_text(encoding="utf-8")
        kernels = kernels.replace("../bits/fields_f32.c", "gpumath/bits.h")  # which defines them
        Path(folder, "lean.c").write_text(kernels, encoding="utf-8")
        Path(folder, OUTPUT.name).write_text(text + turns(), encoding="utf-8")
        search = (
            folder,
            ROOT / "tools/lean_search",
            FOLDER,
            ROOT / "out/include",
            ROOT / "gen/verify",
        )
        command = ["gcc", "-O2", "-march=native", "-ffp-contract=off", "-fno-math-errno"]
        command += [f"-I{own}" for own in search] + [f"-D{k}={v}" for k, v in macros.items()]
        command += [str(ROOT / "tools/lean_search/tune.c"), "-lmpfr", "-lm", "-o", f"{folder}/tune"]
        subprocess.run(command, check=True)
        done = subprocess.run([f"{folder}/tune"], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise ArithmeticError(f"{name}: {done.stdout.strip() or 'the search crashed'}")
    return [line.split() for line in done.stdout.splitlines()]


def definition(name: str) -> str:
    """A kernel's constants, under a comment that starts with its name."""
    with mp.workdps(coefficients.DIGITS):
        constants = list(map(float, KERNELS[name].constants()))
        table = powers() if KERNELS[name].has_powers else []
    count = len(constants)
    (cases, wrong), words, *patches = tuned(name, constants + table, count)
    if patches and not KERNELS[name].has_patches:
        raise ArithmeticError(f"{name} misrounds {len(patches)} arguments; give it patches")
    error, *knobs = map(float.fromhex, words)
    about = f"{name}: {cases} values lie near a midpoint, and the fit misrounded {wrong} of them."
    text = comment(f"{about} A sample errs by 2^{math.log2(error):.1f}.")
    text += accessor(f"of_{name}", "GM_CR_TABLE", knobs[:count])
    text += patching(name, patches) if KERNELS[name].has_patches else ""
    return text + (accessor(f"powers_{name}", "GM_IMPL_LOOKUP", knobs[count:]) if table else "")


def main(names: Sequence[str]) -> None:
    """Replaces the constants of those kernels."""
    blocks = OUTPUT.read_text(encoding="utf-8").removeprefix(HEAD).strip().split("\n\n")
    known = {block[3:].partition(":")[0]: block + "\n" for block in blocks}
    with ProcessPoolExecutor() as pool:
        known |= dict(zip(names, pool.map(definition, names), strict=True))
    OUTPUT.write_text(
        "\n".join([HEAD, turns(), *(known[name] for name in KERNELS)]), encoding="utf-8"
    )


if __name__ == "__main__":
    main(sys.argv[1:] or list(KERNELS))
