"""Finds the parts of the built-in specs that a few functions need, without expanding the rest."""

import fnmatch
from collections.abc import Iterable, Iterator, Sequence

from gpumath.base.document import Value
from gpumath.model.functions import Family, Function, Helper
from gpumath.model.library import baseline_uses, codes
from gpumath.spec.family import SpecFile
from gpumath.spec.helpers import HelperText

Part = Value | HelperText


def _uses(nodes: Iterable[Function | Helper]) -> Iterator[str]:
    return (word for node in nodes for code in codes(node) for word in code.uses)


def mentions(families: Iterable[Family]) -> Iterator[str]:
    """The names that the families' code uses."""
    for family in families:
        yield from _uses(family.functions)
        yield from _uses(helper for file in family.helper_files for helper in file.helpers)


class Reach:
    """`parts` grows to hold all that is needed, and may hold more.

    The names `in_setup` are defined by no spec, and so are not looked for.
    """

    def __init__(self, files: Sequence[SpecFile], in_setup: Iterable[str]) -> None:
        self.parts: set[Part] = set()
        self._files = files
        self._homes = {
            symbol: (file, entry)
            for file in files
            for entry, (_, symbols) in file.outlines.items()
            for symbol in symbols
        }
        self._seen = set(in_setup)

    def picked(self, patterns: Iterable[str]) -> Iterator[str]:
        """Each symbol that one of the names or globs, without a prefix, may stand for."""
        for pattern in patterns:
            yield from fnmatch.filter(self._homes, f"gm_{pattern}")
            for file in self._files:
                for operation, symbols in file.outlines.values():
                    yield from symbols if pattern in (file.name, operation) else ()

    def _used_by_function(self, symbol: str) -> Iterator[str]:
        file, entry = self._homes[symbol]
        if entry not in self.parts:
            self.parts.add(entry)
            functions = file.functions(entry)
            is_plain = not any(function.entry.synthesized for function in functions)
            yield from _uses(functions) if is_plain else mentions([file.family({entry})])
            yield from (name for name in baseline_uses(functions) if name in self._homes)

    def _used_by_helper(self, name: str) -> Iterator[str]:
        """Only the files that have the name are split."""
        for text in (own for file in self._files for own in file.helpers if name in own.text):
            if text not in self.parts and any(name in own.names for own in text.file.helpers):
                self.parts.add(text)
                yield from _uses(text.file.helpers)

    def add(self, names: Iterable[str]) -> None:
        """Takes in the names, and all that they use."""
        pending = list(names)
        while pending:
            if (name := pending.pop()) not in self._seen:
                self._seen.add(name)
                if name in self._homes:
                    pending += self._used_by_function(name)
                else:
                    pending += self._used_by_helper(name)
