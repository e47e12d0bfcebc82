"""Derives specs/correct/lean_constants.c and lean_points.c. lean_search/tune.c moves the fits.

    tools/lean.py [NAME...]

`verify correct --on cuda --full` then proves the result. It needs gcc, MPFR and a CPU with FMA.
"""

import shutil
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import coefficients
import lean_fits
from coefficients import comment
from lean_fits import KERNELS
from minimax import Real
from mpmath import mp

FOLDER = coefficients.OUTPUT.parent
OUTPUT = FOLDER / "lean_constants.c"
POINTS = FOLDER / "lean_points.c"
TOOLS = Path(__file__).resolve().parent
HEAD = comment("Written by tools/lean.py.") + '\n#pragma once\n#include "horner.c"\n\n'
HEAD += "/* clang-format off */\n"
EXACT = {"tgamma": "mpfr_gamma", "lgamma": "log_of_gamma"}


def wrapped(entries: Iterable[str]) -> str:
    """The lines of an array."""
    return textwrap.fill(", ".join(entries), 98, initial_indent=" " * 4, subsequent_indent=" " * 4)


def accessor(name: str, storage: str, kind: str, entries: Iterable[str]) -> str:
    """A function that gives an array."""
    array = f"  {storage} {kind} c[] = {{\n{wrapped(entries)}}};\n"
    return f"GM_INLINE const {kind} *gm_cr_{name}(void) {{\n{array}  return c;\n}}\n"


def doubles(name: str, values: Iterable[Real], storage: str = "GM_IMPL_LOOKUP") -> str:
    """Each rounded to nearest."""
    return accessor(name, storage, "double", (repr(float(value)) for value in values))


def high_words(name: str, values: Iterable[Real]) -> str:
    """Of doubles that have no more."""
    words = (f"0x{lean_fits.high_word(value):08X}" for value in values)
    return accessor(name, "GM_IMPL_LOOKUP", "gm_u32", words)


def points() -> str:
    """The tables that kernels share, which no search moves."""
    with mp.workdps(coefficients.DIGITS):
        sines = lean_fits.sines()
        parts = [
            HEAD + f"#define GM_CR_LEAN_LOG_START 0x{lean_fits.LOG_START:08X}u\n",
            high_words("inverses", lean_fits.inverses()),
            high_words("slopes", lean_fits.slopes()),
            high_words("sines", sines),
            doubles("cosines", (mp.sqrt(1 - sine**2) for sine in sines)),
            doubles("turns", lean_fits.turns(), "GM_CR_TABLE"),
        ]
    return "\n".join(parts)


def tuned(name: str, knobs: Sequence[float], first_row: int) -> list[list[str]]:
    """The words of each line that tune.c prints. It is built with a copy of the kernels."""
    kernel = KERNELS[name]
    stand_ins = "".join(
        f"#define gm_cr_of_{own}() knobs\n#define gm_cr_rows_{own}() (knobs + {first_row})\n"
        for own in KERNELS
    )
    exact = EXACT.get(name, "mpfr_" + name.removeprefix("huge_"))
    task = (kernel.least, kernel.most, kernel.floor, int(kernel.both_signs), kernel.fixed, *knobs)
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(FOLDER, Path(folder, "correct"))
        (copy / OUTPUT.name).write_text(stand_ins, encoding="utf-8")
        Path(folder, "bits").mkdir()
        Path(folder, "bits/fields_f32.c").touch()  # bits.h has what it defines
        search = (copy, TOOLS / "lean_search", TOOLS / "../out/include", TOOLS / "../gen/verify")
        command = ["gcc", "-O2", "-march=native", "-ffp-contract=off", "-fno-math-errno"]
        command += [
            *(f"-I{own}" for own in search),
            f"-DKERNEL=gm_cr_lean_{name}",
            f"-DEXACT={exact}",
        ]
        command += [str(TOOLS / "lean_search/tune.c"), "-lmpfr", "-lm", "-o", f"{folder}/tune"]
        subprocess.run(command, check=True)
        command = [f"{folder}/tune", *map(repr, task)]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise ArithmeticError(f"{name}: {done.stdout.strip() or 'the search crashed'}")
    return [line.split() for line in done.stdout.splitlines()]


def definition(name: str) -> str:
    """A kernel's constants, under a comment that starts with its name."""
    kernel = KERNELS[name]
    with mp.workdps(coefficients.DIGITS):
        constants, rows = (list(map(float, own())) for own in (kernel.constants, kernel.rows))
    count = len(constants)
    (cases, wrong), words = tuned(name, constants + rows, count)
    knobs = list(map(float.fromhex, words))
    about = f"{name}: {cases} values lie near a midpoint, and the fit misrounded {wrong} of them."
    text = comment(about) + doubles(f"of_{name}", knobs[:count], "GM_CR_TABLE")
    return text + (doubles(f"rows_{name}", knobs[count:]) if rows else "")


def main(names: Sequence[str]) -> None:
    """Replaces the constants of those kernels."""
    POINTS.write_text(points(), encoding="utf-8")
    blocks = OUTPUT.read_text(encoding="utf-8").removeprefix(HEAD).strip().split("\n\n")
    known = {block[3:].partition(":")[0]: block + "\n" for block in blocks}
    with ProcessPoolExecutor() as pool:
        known |= dict(zip(names, pool.map(definition, names), strict=True))
    OUTPUT.write_text("\n".join([HEAD, *(known[name] for name in KERNELS)]), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:] or list(KERNELS))
