"""Conditions on targets: evaluated, and written as preprocessor guards."""

import operator
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

from gpumath.model.platforms import DEVICES, PLATFORMS
from gpumath.model.platforms.interface import Platform
from gpumath.model.targets import Target

COMPARE: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# What can be compared, with its platform.
QUANTITIES = {word: own for own in DEVICES if own.scale for word in (own.name, own.scale.word)}
TRAITS = {word: own for own in DEVICES if own.scale for word in own.scale.traits}


def feature_macro(name: str) -> str:
    """What the headers define for a feature."""
    return f"GM_HAS_{name.upper()}"


@dataclass(frozen=True, eq=False)
class Condition:
    """`kind` is and, or, not, always, platform, compiler, cpu, trait, feature, macro, or a sign.

    A sign compares the SDK's version if `name` is the platform's, and else the architecture.
    No target fixes a macro. It counts as defined if `number` is 1: see `assuming`.
    """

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

    @cached_property
    def has_macro(self) -> bool:
        """Whether it tests one of the user's."""
        return self.kind == "macro" or any(part.has_macro for part in self.parts)

    @cached_property
    def required_macros(self) -> tuple[str, ...]:
        """Those that it tests without a `not`."""
        inner = (name for part in self.parts if self.kind != "not" for name in part.required_macros)
        return (self.name,) if self.kind == "macro" else tuple(dict.fromkeys(inner))

    def _decide(self, target: Target) -> bool:
        if self.kind in COMPARE:
            major, minor = target.version
            mine = 100 * major + minor if self.name in PLATFORMS else target.number
            return target.platform is QUANTITIES[self.name] and COMPARE[self.kind](
                mine, self.number
            )
        if self.kind == "macro":
            return bool(self.number)
        if self.kind == "compiler":
            return target.platform.is_compiler(target, self.name)
        if self.kind == "trait":
            return target.platform is TRAITS[self.name] and target.platform.is_specific(target.arch)
        facts = {"platform": target.platform.name, "cpu": target.arch}
        if self.kind in facts:
            return facts[self.kind] == self.name
        results = (part.holds(target) for part in self.parts)
        return any(results) if self.kind == "or" else all(results) != (self.kind == "not")

    def _comparison(self, platform: Platform) -> bool | str:
        if platform is not QUANTITIES[self.name] or not platform.scale:
            return False
        if self.name == platform.name:
            return f"GM_{self.name.upper()}_VERSION {self.kind} {self.number}"
        return f"{platform.scale.macro} {self.kind} {platform.scale.literal(self.number)}"

    def guard(self, platform: Platform, target: Target | None = None) -> bool | str:
        """The test for `#if` in a pass for one platform or target, or its value if fixed."""
        if target and not self.has_macro:
            return self.holds(target)
        if self.kind in COMPARE:
            return self._comparison(platform)
        parts = [part.guard(platform, target) for part in self.parts]
        match self.kind:
            case "macro":
                return f"defined({self.name})"
            case "platform":
                return self.name == platform.name
            case "compiler":
                return self.name in platform.compilers and f"GM_{self.name.upper()}"
            case "cpu":
                return not platform.is_device and f"GM_{self.name.upper()}"
            case "trait":
                return platform is TRAITS[self.name] and f"GM_{self.name.upper()}"
            case "feature":
                is_spelt_out = self.has_macro or isinstance(parts[0], bool)
                return parts[0] if is_spelt_out else feature_macro(self.name)
            case "not":
                return negate(parts[0])
        return combine("||" if self.kind == "or" else "&&", parts)


ALWAYS = Condition("always")


@cache
def assuming(condition: Condition, macros: tuple[str, ...]) -> Condition:
    """As it is where these macros are defined. A function is built with those that it requires."""
    if not condition.has_macro:
        return condition
    number = int(condition.name in macros) if condition.kind == "macro" else 0
    parts = tuple(assuming(part, macros) for part in condition.parts)
    return Condition(condition.kind, condition.name, number, parts, condition.text)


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


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The names that come from data."""

    features: Mapping[str, Condition]
    cpus: Collection[str]
    architectures: Collection[str]  # of devices
