"""Spells numbers and tables as C, for the scripts that derive those of specs/correct_f64."""

import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path

from coefficients import comment
from minimax import Real
from mpmath import mp

FOLDER = Path(__file__).resolve().parent.parent / "specs" / "correct_f64"
DIGITS = 100
WIDE_BITS = 192
FIXED_BITS = 189  # after the point, in a term of gm_wide_horner


def rounded(value: Real, bits: int = 53) -> Real:
    """The nearest number of so many significant bits."""
    exact = mp.mpf(value)
    with mp.workprec(bits):
        return +exact


def split(value: Real) -> tuple[Real, Real]:
    """The nearest double, and the nearest to what that lacks."""
    return rounded(value), rounded(value - rounded(value))


def literal(value: Real) -> str:
    """The shortest that gives the nearest double. C++11 has no hexadecimal ones."""
    nearest = float(rounded(value))
    return str(int(nearest)) if nearest.is_integer() and abs(nearest) < 1e9 else repr(nearest)


def _define(name: str, value: Real) -> str:
    spelt = repr(float(rounded(value)))
    return f"#define {name} {f'({spelt})' if value < 0 else spelt}\n"


def _filled(entries: Iterable[str], indent: int) -> str:
    margin = " " * indent
    listed = " ".join(f"{entry}," for entry in entries)
    return textwrap.fill(listed, 100, initial_indent=margin, subsequent_indent=margin)


def _words(digits: int) -> list[str]:
    return [f"0x{(digits >> shift) % 2**64:016X}" for shift in (128, 64, 0)]


def constant(name: str, value: Real, about: str) -> str:
    """A macro for the nearest double."""
    return comment(about) + _define(name, value)


def parts(name: str, value: Real, bits: Sequence[int], about: str) -> str:
    """Macros NAME_0, NAME_1 and so on, of so many bits each, whose sum is the value."""
    lines = comment(about)
    for i, count in enumerate(bits):
        lines += _define(f"{name}_{i}", rounded(value, count))
        value -= rounded(value, count)
    return lines


def terms(name: str, values: Iterable[Real], about: str) -> str:
    """A function that points to doubles which every thread reads at the same place."""
    listed = _filled(map(literal, values), 4)
    return (
        f"{comment(about)}GM_INLINE const double *{name}(void) {{\n"
        f"  GM_CR_TABLE double terms[] = {{\n{listed}\n  }};\n  return terms;\n}}\n"
    )


def table(name: str, rows: Iterable[Sequence[Real]], about: str) -> str:
    """A function that gives row i, of two doubles."""
    listed = _filled((f"{{{literal(first)},{literal(second)}}}" for first, second in rows), 4)
    return (
        f"{comment(about)}GM_INLINE gm_cd_row {name}(gm_u32 i) {{\n"
        f"  GM_IMPL_LOOKUP gm_cd_row table[] = {{\n{listed}\n  }};\n  return table[i];\n}}\n"
    )


def wide(name: str, value: Real, about: str) -> str:
    """A function that points to the nearest gm_wide."""
    fraction, exponent = mp.frexp(rounded(abs(value), WIDE_BITS))
    fields = [*_words(int(mp.ldexp(fraction, WIDE_BITS))), str(exponent), str(int(value < 0))]
    return (
        f"{comment(about)}GM_INLINE const gm_wide *{name}(void) {{\n"
        f"  GM_IMPL_LOOKUP gm_wide value = {{\n{_filled(fields, 4)}\n  }};\n  return &value;\n}}\n"
    )


def wide_terms(name: str, values: Iterable[Real], about: str) -> str:
    """A function that points to terms for gm_wide_horner, and a macro for their number."""
    fixed = [int(mp.nint(mp.ldexp(value, FIXED_BITS))) for value in values]
    if any(abs(term) >> (WIDE_BITS - 1) for term in fixed):
        raise OverflowError(f"a term of {name} is not between -4 and 4")
    listed = _filled((word for term in fixed for word in _words(term)), 4)
    return (
        f"#define {name.upper()} {len(fixed)}\n\n"
        f"{comment(about)}GM_INLINE const gm_u64 *{name}(void) {{\n"
        f"  GM_CR_TABLE gm_u64 terms[] = {{\n{listed}\n  }};\n  return terms;\n}}\n"
    )


def file(script: str, definitions: Iterable[str]) -> str:
    """The whole text. A generator of definitions runs at a precision that is enough for all."""
    head = '#pragma once\n#include "wide.c"\n\n/* clang-format off */'
    with mp.workdps(DIGITS):
        return "\n".join([comment(f"Written by {script}."), head, *definitions])
