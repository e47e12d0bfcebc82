"""Turns straight-line C into definitions for Gappa.

Each variable v also gets v_ideal, its value had nothing been rounded. The high part of a pair
counts as ideal, since the low part makes up for it. The pair operations are taken at their word:
that the low part of a sum or a product is exact, and that of gm_cd_fused rounded once.
"""

import ast
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from f64_source import Source, exactly

ROUNDED = {
    "gm_cr_add": "{} + {}",
    "gm_cr_sub": "{} - {}",
    "gm_cr_mul": "{} * {}",
    "gm_cr_fma": "{} * {} + {}",
}
PAIRS = {
    "gm_cr_sum": ("{} + {}", "({})"),
    "gm_cr_ordered_sum": ("{} + {}", "({})"),
    "gm_cd_product": ("{} * {}", "({})"),
    "gm_cd_fused": ("{} * {} + {}", "rnd({})"),
}
STATEMENT = re.compile(r"(?:return|(?:(?:const )?(\w+) )?([\w.]+) =) (.*)")


class Number(NamedTuple):
    """Two expressions."""

    actual: str
    ideal: str


class UntranslatableError(Exception):
    """The value comes from bits, a table or a branch, so a proof takes it as a free variable."""


Value = Number | Mapping[str, "Value"]


def _given(text: str) -> Number:
    return Number(text, text)


def _field(value: Value, name: str) -> Value:
    return _given(f"{value.actual}_{name}") if isinstance(value, Number) else value[name]


def _number(value: Value) -> Number:
    if not isinstance(value, Number):
        raise UntranslatableError
    return value


def _formed(form: str, values: Sequence[Value], rounding: str = "({})") -> Number:
    actual, ideal = (form.format(*side) for side in zip(*map(_number, values), strict=True))
    return Number(rounding.format(actual), f"({ideal})")


def _pair(name: str, values: Sequence[Value]) -> Value:
    form, rounding = PAIRS[name]
    whole = _formed(form, values)
    hi = _given(f"rnd{whole.actual}")
    return {"hi": hi, "lo": _formed("-({} - {})", [hi, whole], rounding)}


def _tree(text: str) -> ast.expr:
    try:
        return ast.parse(re.sub(r"\b(\d+)u\b", r"\1", text), mode="eval").body
    except SyntaxError:
        raise UntranslatableError from None


class _Scope:
    """The variables of one call."""

    def __init__(self, source: Source, known: Mapping[str, Value]) -> None:
        self.source = source
        self.known = dict(known)

    def constant(self, node: ast.expr) -> float:
        match node:
            case ast.Constant(float(value) | int(value)):
                return value
            case ast.Name(name) if isinstance(self.source.numbers.get(name), float):
                return float(self.source.numbers[name])
            case ast.UnaryOp(ast.USub(), operand):
                return -self.constant(operand)
            case ast.BinOp(left, ast.Sub(), right):
                return self.constant(left) - self.constant(right)
            case ast.BinOp(left, ast.Div(), right):
                return self.constant(left) / self.constant(right)
        raise UntranslatableError

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Name(name) if name not in self.source.numbers:
                return self.known.get(name, _given(name))
            case ast.Attribute(owner, name):
                return _field(self.value(owner), name)
            case ast.UnaryOp(ast.USub(), operand):
                return _formed("-{}", [self.value(operand)])
            case ast.Call(ast.Name(name), arguments):
                try:
                    return self.call(name, arguments)
                except UntranslatableError:
                    return _given(re.sub(r"^gm_c[dr]_", "?", name))
        return _given(exactly(self.constant(node)))

    def terms(self, node: ast.expr) -> list[Value]:
        name = ast.unparse(node).removesuffix("()")
        if name not in self.source.numbers:
            raise UntranslatableError
        return [_given(exactly(term)) for term in self.source.numbers[name]]

    def call(self, name: str, arguments: Sequence[ast.expr]) -> Value:
        match name, arguments:
            case "gm_cr_entry", [terms, index]:
                return self.terms(terms)[int(self.constant(index))]
            case "gm_cr_horner", [terms, degree, t]:
                *rest, total = self.terms(terms)[: int(self.constant(degree)) + 1]
                for term in reversed(rest):
                    total = _formed("{} * {} + {}", [total, self.value(t), term], "rnd({})")
                return total
            case "gm_cr_scale", [x, count]:
                return _formed(f"{{}} * 1b{int(self.constant(count))}", [self.value(x)])
            case "gm_cr_abs", [x]:
                return _formed("|{}|", [self.value(x)])
        values = [self.or_free(argument) for argument in arguments]
        if name in ROUNDED:
            return _formed(ROUNDED[name], values, "rnd({})")
        return _pair(name, values) if name in PAIRS else self.inlined(name, values)

    def or_free(self, node: ast.expr) -> Value:
        try:
            return self.value(node)
        except UntranslatableError:
            return _given("?unknown")

    def inlined(self, name: str, values: Sequence[Value]) -> Value:
        function = self.source.functions.get(name)
        if not function or re.search(r"\b(if|for|while)\b|_word", function.body):
            raise UntranslatableError
        inner = _Scope(self.source, dict(zip(function.parameters, values, strict=False)))
        for statement in _statements(function.body):
            inner.run(statement, lambda _, value: value)
        if inner.known.get("result", _given("result")) == _given("result"):
            raise UntranslatableError
        return inner.known["result"]

    def run(self, statement: re.Match[str], keep: Callable[[str, Value], Value]) -> None:
        """`keep` may give the value a name."""
        kind, target, text = statement[1], statement[2] or "result", statement[3]
        value: Value
        try:
            if text.startswith("{"):
                listed = map(self.or_free, getattr(_tree(f"[{text[1:-1]}]"), "elts", []))
                value = dict(zip(self.source.fields[kind], listed, strict=False))
            else:
                value = self.value(_tree(text))
        except UntranslatableError:
            value = _given("?")
        owner, _, field = target.partition(".")
        if field:
            old = self.known.get(owner, _given(owner))
            names = {name for names in self.source.fields.values() for name in names}
            others = {name: _field(old, name) for name in names} if isinstance(old, Number) else old
            self.known[owner] = {**others, field: value}
        else:
            is_free = isinstance(value, Number) and value.actual.startswith("?")
            self.known[target] = keep(target, _given(target) if is_free else value)


def _statements(body: str) -> list[re.Match[str]]:
    found = (STATEMENT.fullmatch(" ".join(text.split()).lstrip("} ")) for text in body.split(";"))
    return [statement for statement in found if statement]


def steps(
    source: Source,
    function: str,
    first: str,
    last: str,
    *,
    prefix: str = "",
    free: Collection[str] = (),
    **given: str,
) -> str:
    """Defines a function's variables from `first` to `last`, where `result` is what it returns.

    v.hi becomes v_hi. Whatever cannot be translated, or is in `free`, stays a free variable, under
    the name of its variable or else of its function. `given` has expressions for parameters.
    """
    lines = []

    def keep(name: str, value: Value) -> Value:
        if name in free or value == _given(name):
            return _given(prefix + name)
        if not isinstance(value, Number):
            return {field: keep(f"{name}_{field}", own) for field, own in value.items()}
        if value.actual.startswith("?"):
            return _given(prefix + name)
        lines.append(f"{prefix}{name} = {value.actual};")
        if value.ideal == value.actual:
            return _given(prefix + name)
        lines.append(f"{prefix}{name}_ideal = {value.ideal};")
        return Number(prefix + name, f"{prefix}{name}_ideal")

    statements = _statements(source.functions[function].body)
    targets = [statement[2] or "result" for statement in statements]
    start = targets.index(first)
    scope = _Scope(source, {name: _given(text) for name, text in given.items()})
    for statement in statements[start : targets.index(last, start) + 1]:
        scope.run(statement, keep)
    return "\n".join(lines).replace("?", prefix)
