"""Checks the error bounds of the correctly rounded f64 functions, with Sollya and Gappa.

A proof is a template in specs/correct_f64/proofs. Each `call sollya(title)` or `call gappa(title)`
block is one run of that tool, and reads the kernels' own constants and statements:

    c.NAME                        a macro, an array of terms, a table or a wide constant
    bits(x), from_bits(n)         between a double and its encoding
    polynomial(NAME, x)           those terms in Horner's form, with nothing rounded
    steps(FUNCTION, first, last)  statements as Gappa's definitions; see f64_steps.py
    below(value, bound);          in Sollya, a claim about the size of a number or an interval
"""

import argparse
import os
import shutil
import struct
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple

import jinja2
from f64_source import Source, exactly, read
from f64_steps import steps
from f64_text import FOLDER

SECONDS = 120  # for one run of a tool
SOLLYA = """prec = 400!; roundingwarnings = off!;
procedure below(value, bound) {
  if (sup(abs(value)) <= bound) then print("holds")
  else print("fails: 2 ^", round(log2(sup(abs(value))), 14, RU),
             "is above 2 ^", round(log2(bound), 14, RN));
};
"""
COMMANDS = {
    "sollya": ["sollya", "--flush", "--noprompt"],
    "gappa": ["gappa", "-Eprecision=160", "-Wno-unbound-variable"],
}


class Claim(NamedTuple):
    """One run of a tool."""

    proof: str
    tool: str
    title: str
    script: str


def claims(source: Source, path: Path) -> list[Claim]:
    """Those of one proof."""
    found = []

    def block(tool: str, opening: str, closing: str, title: str, caller: Callable[[], str]) -> str:
        found.append(Claim(path.stem, tool, title, opening + caller() + closing))
        return ""

    def polynomial(name: str, x: str) -> str:
        terms = map(exactly, reversed(source.numbers[name]))
        return reduce(lambda total, term: f"({total} * {x} + {term})", terms)

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(path.parent),
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: exactly(value) if isinstance(value, float | Fraction) else value,
    )
    environment.globals.update(
        c=source.numbers,
        bits=lambda x: struct.unpack("Q", struct.pack("d", x))[0],
        from_bits=lambda bits: struct.unpack("d", struct.pack("Q", bits))[0],
        polynomial=polynomial,
        steps=partial(steps, source),
        sollya=partial(block, "sollya", SOLLYA, "\nquit;\n"),
        gappa=partial(block, "gappa", "@rnd = float<ieee_64, ne>;\n", "\n"),
    )
    environment.get_template(path.name).render()
    return found


def objection(claim: Claim) -> str | None:
    """What the tool said, unless the claim holds. Gappa only warns of a hint that is false."""
    try:
        ran = subprocess.run(
            COMMANDS[claim.tool],
            input=claim.script,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return f"no answer in {SECONDS} s"
    if claim.tool == "sollya":
        holds = set(ran.stdout.split()) == {"holds"}
    else:
        holds = not any(
            sign in ran.stdout for sign in ("not trivially equal", "contradict", "Results")
        )
    said = "\n".join(line for line in ran.stdout.splitlines() if line != "holds")
    return None if holds and ran.returncode == 0 else said


def failures(listed: list[Claim]) -> Iterator[tuple[Claim, str]]:
    """Each with what its tool said."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for claim, said in zip(listed, pool.map(objection, listed), strict=True):
            if said is not None:
                yield claim, said


def main() -> int:
    """Exits with 1 if a claim fails, 2 for an unknown proof, and 3 without the tools."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="a proof; by default all")
    parser.add_argument("--folder", type=Path, default=FOLDER, help="the kernels and their proofs")
    parser.add_argument("--match", default="", help="only the claims with this in their title")
    parser.add_argument("--scripts", action="store_true", help="show the script of a failed claim")
    options = parser.parse_args()
    proofs = {path.stem: path for path in sorted((options.folder / "proofs").glob("*.j2"))}
    if unknown := set(options.names) - proofs.keys():
        parser.error(f"no proof is called {min(unknown)}; there are {', '.join(proofs)}")
    if missing := [tool for tool in COMMANDS if not shutil.which(tool)]:
        print(f"the proofs need {' and '.join(missing)}, which Debian has", file=sys.stderr)
        return 3
    source = read(options.folder)
    listed = [claim for name in options.names or proofs for claim in claims(source, proofs[name])]
    listed = [claim for claim in listed if options.match in claim.title]
    failed = 0
    for claim, said in failures(listed):
        failed += 1
        print(f"FAIL {claim.proof}: {claim.title}", claim.script * options.scripts, said, sep="\n")
    print(f"{len(listed) - failed} claims hold, {failed} failed")
    return int(failed > 0 or not listed)


if __name__ == "__main__":
    sys.exit(main())
