"""Decides which implementation each known target gets, and follows the calls from there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gpumath.base.errors import BadInputError, suggest
from gpumath.model.catalog import Catalog
from gpumath.model.functions import SET_ASIDE, Code, Function, Helper, Implementation, Specs
from gpumath.model.library import Library, baseline_uses, codes, select
from gpumath.model.targets import Target
from gpumath.spec import synthesized

MAX_CALL_DEPTH = 200


def describe(targets: Sequence[Target]) -> str:
    """Some targets, briefly."""
    return str(targets[0]) + (f" and {len(targets) - 1} more" if len(targets) > 1 else "")


def _choices(function: Function, catalog: Catalog) -> Iterator[tuple[Implementation, int]]:
    left = catalog.mask(function.entry.requires)
    for implementation in function.implementations:
        won = left & catalog.mask(implementation.when)
        left &= ~won
        yield implementation, won
    if left:
        raise BadInputError(
            f"no implementation of {function.label} fits the supported target "
            f"{describe(catalog.members(left))}; add one without 'when', or narrow 'requires'",
            function.entry.where,
        )


class _Walk:
    """A depth-first walk over calls, carrying the targets on which each call is made."""

    def __init__(self, specs: Specs) -> None:
        self.catalog = specs.catalog
        self.functions = {f.symbol: f for family in specs.families for f in family.functions}
        files = [file for family in specs.families for file in family.helper_files]
        self.helpers = {name: h for file in files for h in file.helpers for name in h.names}
        self.types = {f"gm_{name}" for name in self.catalog.types}
        self.choices = {s: tuple(_choices(f, self.catalog)) for s, f in self.functions.items()}
        self.seen: dict[Function | Helper, int] = {}
        self.path: list[str] = []

    def visit(self, name: str, mask: int) -> None:
        node = self.functions.get(name) or self.helpers[name]
        if node in self.seen and not mask & ~self.seen[node]:
            return
        self.path.append(name)
        if isinstance(node, Helper):
            self.follow(node.code, mask)
        else:
            for implementation, won in self.choices[name]:
                self.follow(implementation.body, won & mask)
        self.path.pop()
        self.seen[node] = self.seen.get(node, 0) | mask

    def shown(self, name: str) -> str:
        return self.functions[name].label if name in self.functions else name

    def follow(self, code: Code, mask: int) -> None:
        for name in code.uses:
            if name in self.functions or name in self.helpers:
                self.call(name, code, 0 if name in code.maybe else mask)
            elif name.startswith("gm_") and name not in self.types:
                known = [own.replace(SET_ASIDE, "gm_") for own in (*self.functions, *self.helpers)]
                cause = f"{self.shown(self.path[-1])} uses the unknown '{name}'"
                raise BadInputError(cause + suggest(name, known), code.where)

    def call(self, name: str, code: Code, mask: int) -> None:
        if name in self.path and not mask:
            return
        if name in self.path:
            cycle = " -> ".join(map(self.shown, [*self.path[self.path.index(name) :], name]))
            raise BadInputError(f"a function may not call itself: {cycle}", code.where)
        if len(self.path) > MAX_CALL_DEPTH:
            raise BadInputError(f"calls are nested more than {MAX_CALL_DEPTH} deep", code.where)
        if callee := self.functions.get(name):
            self.check_support(callee, code, mask)
        self.visit(name, mask)

    def check_support(self, callee: Function, code: Code, mask: int) -> None:
        if lacking := mask & ~self.catalog.mask(callee.entry.requires):
            raise BadInputError(
                f"{self.shown(self.path[-1])} calls {callee.label.replace(SET_ASIDE, 'gm_')} on "
                f"{describe(self.catalog.members(lacking))}, but that needs "
                f"'{callee.entry.requires.text}'",
                code.where,
            )


def resolve(specs: Specs, only: Sequence[str] = (), timed: bool = False) -> Library:
    """Checks all the specs, and keeps the functions of `only`, or all, with what they reach.

    If they are to be `timed`, it also keeps what their baselines call.
    """
    synthesized.require_current(specs)
    walk = _Walk(specs)
    everywhere = (1 << len(specs.catalog.targets)) - 1

    # A function that is reached anywhere is written for every target, and may so reach more.
    pending = select(walk.functions.values(), only, specs.identity.prefix)
    if timed:
        pending += [walk.functions[n] for n in baseline_uses(pending) if n in walk.functions]
    while pending:
        for function in pending:
            walk.visit(function.symbol, everywhere)
        pending = [n for n, m in walk.seen.items() if isinstance(n, Function) and m != everywhere]
    kept = set(walk.seen)
    for symbol in walk.functions:
        walk.visit(symbol, everywhere)

    families = []
    mentioned = {word for node in kept for code in codes(node) for word in code.uses}
    for family in specs.families:
        functions = tuple(function for function in family.functions if function in kept)
        files = tuple(
            replace(file, helpers=helpers)
            for file in family.helper_files
            if (helpers := tuple(helper for helper in file.helpers if helper in kept))
        )
        if functions or files or any(constant.name in mentioned for constant in family.constants):
            families.append(replace(family, functions=functions, helper_files=files))
    return Library(
        catalog=specs.catalog,
        vendor_names=specs.vendor_names,
        families=tuple(families),
        functions={f.symbol: f for family in families for f in family.functions},
        helpers={name: helper for name, helper in walk.helpers.items() if helper in kept},
        identity=specs.identity,
        is_part=bool(only),
    )
