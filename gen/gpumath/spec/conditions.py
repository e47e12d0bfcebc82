"""Reads a condition such as `cuda >= 12.0 and sm >= 80`."""

import re
from dataclasses import replace
from functools import cache

from gpumath.base.document import Value
from gpumath.base.errors import BadInputError, suggest
from gpumath.model.catalog import Catalog
from gpumath.model.conditions import COMPARE, QUANTITIES, TRAITS, Condition, Vocabulary
from gpumath.model.platforms import PLATFORMS
from gpumath.model.platforms.interface import Scale
from gpumath.model.targets import parse_version
from gpumath.spec import expression
from gpumath.spec.expression import Node

_ALL_COMPILERS = {name for own in PLATFORMS.values() for name in own.compilers}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


_shared = cache(Condition)  # equal parts of conditions are one, and so are decided once


class _Reader:
    def __init__(self, value: Value, words: Vocabulary) -> None:
        self.value = value
        self.words = words

    def error(self, node: Node, cause: str) -> BadInputError:
        return BadInputError(f"broken condition: {cause}", self.value.at(node.offset))

    def read(self, node: Node) -> Condition:
        if node.kind == "name":
            return self.name(node)
        if node.kind == "call" and node.text in {"and", "or", "not"}:
            return _shared(node.text, parts=tuple(map(self.read, node.arguments)))
        if node.text in COMPARE:
            return self.comparison(node)
        raise self.error(node, f"'{node.text}' is not a test; write one such as 'sm >= 80'")

    def name(self, node: Node) -> Condition:
        name = node.text.lower()
        kinds = {"platform": PLATFORMS, "compiler": _ALL_COMPILERS, "cpu": self.words.cpus}
        kinds["trait"] = TRAITS
        for kind, names in kinds.items():
            if name in names:
                return _shared(kind, name)
        if name in self.words.features:
            return _shared("feature", name, parts=(self.words.features[name],))
        if name in QUANTITIES:
            raise self.error(node, f"'{name}' needs a comparison, as in 'sm >= 80'")
        known = [*self.words.features, *(name for names in kinds.values() for name in names)]
        raise self.error(node, f"unknown name '{node.text}'{suggest(name, known)}")

    def comparison(self, node: Node) -> Condition:
        (left, right), symbol = node.arguments, node.text
        if right.text.lower() in QUANTITIES:
            left, right, symbol = right, left, _MIRRORED.get(symbol, symbol)
        name = left.text.lower()
        if left.kind != "name" or name not in QUANTITIES:
            raise self.error(left, f"'{left.text}' cannot be compared{suggest(name, QUANTITIES)}")
        platform = QUANTITIES[name]
        if platform.scale and name == platform.scale.word:
            return _shared(symbol, name, self.architecture(right, symbol, platform.scale))
        if version := parse_version(right.text):
            return _shared(symbol, name, 100 * version[0] + version[1])
        raise self.error(right, f"'{name}' takes a number such as 12.0, not '{right.text}'")

    def architecture(self, node: Node, symbol: str, scale: Scale) -> int:
        digits = node.text.removeprefix(scale.prefix)
        if not re.fullmatch(scale.digits, digits):
            cause = f"'{scale.word}' takes a number such as {scale.example}, not '{node.text}'"
            raise self.error(node, cause)
        arch = scale.prefix + digits
        known = [name for name in self.words.architectures if name.startswith(scale.prefix)]
        if symbol in {"==", "!="} and not scale.is_dense and arch not in known:
            raise self.error(node, f"no SDK profile has {arch}{suggest(arch, known)}")
        return int(digits, scale.base)


def parse_condition(value: Value, words: Vocabulary) -> Condition:
    """The condition that a scalar states."""
    root = _Reader(value, words).read(expression.parse(value, "condition"))
    return replace(root, text=" ".join(str(value.data).split()))


_PARSED: dict[tuple[str, Vocabulary], Condition] = {}


def read_condition(value: Value, catalog: Catalog) -> Condition:
    """Equal texts share one condition, and so its results."""
    key = (value.text("a condition"), catalog.vocabulary)
    if key not in _PARSED:
        _PARSED[key] = parse_condition(value, catalog.vocabulary)
    return _PARSED[key]
