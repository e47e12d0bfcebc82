"""Conditions on targets: checked, evaluated, and written as preprocessor guards."""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from gpumath import expression
from gpumath.document import Value
from gpumath.errors import BadInputError, suggest
from gpumath.expression import Node
from gpumath.targets import COMPILERS, PLATFORMS, Target, arch_number, parse_version

_COMPARE: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}

# What can be compared, with its platform and its macro.
_QUANTITIES = {
    "cuda": ("cuda", "GM_CUDA_VERSION"),
    "sm": ("cuda", "GM_SM"),
    "hip": ("hip", "GM_HIP_VERSION"),
    "gfx": ("hip", "GM_GFX"),
}
_ALL_COMPILERS = {name for names in COMPILERS.values() for name in names}


def feature_macro(name: str) -> str:
    """What the headers define for a feature."""
    return f"GM_HAS_{name.upper()}"


@dataclass(frozen=True, eq=False)
class Condition:
    """`kind` is and, or, not, always, platform, compiler, cpu, feature or a comparison's symbol."""

    kind: str
    name: str = ""
    number: int = 0
    parts: tuple["Condition", ...] = ()
    text: str = ""  # as it was written
    _known: dict[Target, bool] = field(default_factory=dict, repr=False)

    def holds(self, target: Target) -> bool:
        """Whether the target meets the condition."""
        if target not in self._known:
            self._known[target] = self._decide(target)
        return self._known[target]

    def _decide(self, target: Target) -> bool:
        if self.kind in _COMPARE:
            major, minor = target.version
            mine = 100 * major + minor if self.name in PLATFORMS else arch_number(target.arch)
            applies = target.platform == _QUANTITIES[self.name][0]
            return applies and _COMPARE[self.kind](mine, self.number)
        facts = {"platform": target.platform, "compiler": target.compiler, "cpu": target.arch}
        if self.kind in facts:
            return facts[self.kind] == self.name
        results = (part.holds(target) for part in self.parts)
        return any(results) if self.kind == "or" else all(results) != (self.kind == "not")

    def guard(self, platform: str) -> bool | str:
        """The test for `#if` in a file of one platform, or its value where that is fixed."""
        if self.kind in _COMPARE:
            own, macro = _QUANTITIES[self.name]
            number = hex(self.number) if self.name == "gfx" else self.number
            return own == platform and f"{macro} {self.kind} {number}"
        parts = [part.guard(platform) for part in self.parts]
        match self.kind:
            case "platform":
                return self.name == platform
            case "compiler":
                return self.name in COMPILERS[platform] and f"GM_{self.name.upper()}"
            case "cpu":
                return platform == "host" and f"GM_{self.name.upper()}"
            case "feature":
                return parts[0] if isinstance(parts[0], bool) else feature_macro(self.name)
            case "not":
                return negate(parts[0])
        return combine("||" if self.kind == "or" else "&&", parts)


ALWAYS = Condition("always")


def negate(guard: bool | str) -> bool | str:
    """The opposite guard."""
    if isinstance(guard, bool):
        return not guard
    return f"!({guard})" if " " in guard else f"!{guard}"


def combine(symbol: str, guards: Collection[bool | str]) -> bool | str:
    """Guards joined by `&&` or `||`, with the fixed ones folded."""
    decisive = symbol == "||"
    if decisive in guards:
        return decisive
    tests = [guard for guard in guards if isinstance(guard, str)]
    if len(tests) < 2:
        return tests[0] if tests else not decisive
    other = "&&" if decisive else "||"
    return f" {symbol} ".join(f"({test})" if other in test else test for test in tests)


@dataclass(frozen=True)
class Vocabulary:
    """The names that come from data."""

    features: Mapping[str, Condition]
    cpus: Collection[str]
    gfx: Collection[str]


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
            return Condition(node.text, parts=tuple(map(self.read, node.arguments)))
        if node.text in _COMPARE:
            return self.comparison(node)
        raise self.error(node, f"'{node.text}' is not a test; write one such as 'sm >= 80'")

    def name(self, node: Node) -> Condition:
        name = node.text.lower()
        kinds = {"platform": PLATFORMS, "compiler": _ALL_COMPILERS, "cpu": self.words.cpus}
        for kind, names in kinds.items():
            if name in names:
                return Condition(kind, name)
        if name in self.words.features:
            return Condition("feature", name, parts=(self.words.features[name],))
        if name in _QUANTITIES:
            raise self.error(node, f"'{name}' needs a comparison, as in 'sm >= 80'")
        known = [*self.words.features, *(name for names in kinds.values() for name in names)]
        raise self.error(node, f"unknown name '{node.text}'{suggest(name, known)}")

    def comparison(self, node: Node) -> Condition:
        (left, right), symbol = node.arguments, node.text
        if right.text.lower() in _QUANTITIES:
            left, right, symbol = right, left, _MIRRORED.get(symbol, symbol)
        name = left.text.lower()
        if left.kind != "name" or name not in _QUANTITIES:
            raise self.error(left, f"'{left.text}' cannot be compared{suggest(name, _QUANTITIES)}")
        digits = re.sub(r"^(sm_|gfx)", "", right.text)
        if name in PLATFORMS and (version := parse_version(right.text)):
            return Condition(symbol, name, 100 * version[0] + version[1])
        if name == "sm" and re.fullmatch(r"\d{2,3}", digits):
            return Condition(symbol, name, int(digits))
        if name == "gfx" and re.fullmatch(r"\d{1,2}[\da-f]{2}", digits):
            if symbol in {"==", "!="} and f"gfx{digits}" not in self.words.gfx:
                hint = suggest(f"gfx{digits}", self.words.gfx)
                raise self.error(right, f"no SDK profile has gfx{digits}{hint}")
            return Condition(symbol, name, int(digits, 16))
        example = {"sm": "80", "gfx": "90a"}.get(name, "12.0")
        raise self.error(right, f"'{name}' takes a number such as {example}, not '{right.text}'")


def parse_condition(value: Value, words: Vocabulary) -> Condition:
    """The condition that a scalar states."""
    root = _Reader(value, words).read(expression.parse(value, "condition"))
    return Condition("and", parts=(root,), text=" ".join(str(value.data).split()))
