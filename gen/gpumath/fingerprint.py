"""Hashes that tie evidence to the code that ran and to the claim that it was judged by."""

import hashlib
from collections.abc import Iterable
from functools import cache

from gpumath import ctext, job
from gpumath.model import Code, Family, Function
from gpumath.resolve import Library
from gpumath.targets import Target


@cache
def _joined(parts: tuple[str, ...]) -> str:
    return _digest(parts)


def _digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]


class Fingerprints:
    """A function's hash covers its tokens and those of all that it reaches on one target.

    A callee counts by its hash and not by its name, so comments, layout and prefixes do not matter.
    """

    def __init__(self, library: Library) -> None:
        self._library = library
        self._whole = Fingerprints(library.whole) if library.whole else None
        self._constants = {c.name: c.value for family in library.families for c in family.constants}
        self._shapes: dict[Code, tuple[str, list[str]]] = {}
        self._hashes: dict[Target, dict[str, str]] = {}
        self._by_verdicts: dict[tuple[bool, ...], dict[str, str]] = {}
        functions = library.functions.values()
        self._conditions = {i.when for f in functions for i in f.implementations}
        self._conditions |= {function.entry.requires for function in functions}

    def _shape(self, code: Code, function: Function | None) -> tuple[str, list[str]]:
        """The hash of the tokens with each callee's name left out, and the callees."""
        if code not in self._shapes:
            library = self._library
            callees = [n for n in code.uses if n in library.functions or n in library.helpers]
            names = {name: f"@{i}" for i, name in enumerate(callees)} | self._constants
            words = (names.get(token, token) for token in ctext.tokens(code.text))
            head = function.signature.declaration("") if function else ""
            self._shapes[code] = _digest([head, *words]), callees
        return self._shapes[code]

    def _hash(self, name: str, target: Target, known: dict[str, str]) -> str:
        if name not in known:
            known[name] = ""
            if function := self._library.functions.get(name):
                chosen = function.choose(target)
                if chosen is None:
                    return ""
                shape, callees = self._shape(chosen.body, function)
            else:
                shape, callees = self._shape(self._library.helpers[name].code, None)
            parts = [self._hash(callee, target, known) for callee in callees]
            known[name] = _joined((shape, *parts)) if parts else shape
        return known[name]

    def _known(self, target: Target) -> dict[str, str]:
        """Targets on which all conditions agree get the same code, and so share their hashes."""
        if target not in self._hashes:
            verdicts = tuple(condition.holds(target) for condition in self._conditions)
            self._hashes[target] = self._by_verdicts.setdefault(verdicts, {})
        return self._hashes[target]

    def code(self, function: Function, target: Target) -> str:
        """Empty where the function is unsupported."""
        return self._hash(function.symbol, target, self._known(target))

    def family(self, family: Family, target: Target) -> str:
        """Covers the family's public functions."""
        known = self._known(target)
        if family.name not in known:
            public = (f.symbol for f in family.functions if not f.entry.internal)
            known[family.name] = _digest(self._hash(symbol, target, known) for symbol in public)
        return known[family.name]

    def covers(self, code: str, family: Family, target: Target) -> bool:
        """Whether a hash is the family's, or that of the whole family which it is a part of."""
        if self._whole and self._library.whole:
            [whole] = (own for own in self._library.whole.families if own.name == family.name)
            if self._whole.covers(code, whole, target):
                return True
        return code == self.family(family, target)


@cache
def claim(function: Function) -> str:
    """Covers what the results are compared with, but not the bound, which evidence is held to."""
    meaning = function.meaning
    model = ctext.tokens(meaning.model.reached) if meaning and meaning.model else []
    kind = "bounded" if function.max_ulp else function.mode.name
    return _digest([kind, *job.problem_lines(function), *model])[:8]
