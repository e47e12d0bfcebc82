"""Decides what a benchmark puts beside each function, and renders its cases."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from gpumath.base import ctext, paths
from gpumath.base.templates import render
from gpumath.checks import probe
from gpumath.evidence.fingerprint import NO_CODE, Fingerprints
from gpumath.evidence.views import View
from gpumath.headers.setup import whole_setup
from gpumath.headers.spelling import stand_in
from gpumath.model import formulas
from gpumath.model.functions import Function, Parameter, call_of
from gpumath.model.library import Library
from gpumath.model.targets import Target
from gpumath.model.toolchains import Toolchain
from gpumath.toolchain.machine import ships
from gpumath.toolchain.process import cores

OURS, EQUIVALENT, EMPTY = "ours", "twin", "empty"  # labels, in specs and in reports
CASES_PER_FILE, FEWEST_PER_FILE = 40, 4
PACKET_BITS = 128


@dataclass(frozen=True, eq=False)
class Case:
    """A contender is a label and an expression. Ours comes first."""

    function: Function
    contenders: tuple[tuple[str, str], ...]
    alike: Sequence[
        Function
    ]  # all that have this code and these baselines, and so share the result

    @property
    def kept(self) -> list[Parameter]:
        """The results behind pointers. A model's are the point of a store, and go to memory."""
        meaning, parameters = self.function.meaning, self.function.signature.parameters
        is_formula = meaning is not None and meaning.model is None
        return [p for p in parameters if p.passing == "write" and p.count == 1 and is_formula]

    @property
    def passed(self) -> list[Parameter]:
        """The other parameters."""
        return [p for p in self.function.signature.parameters if p not in self.kept]

    @property
    def results(self) -> list[Parameter]:
        """What a contender returns."""
        signature = self.function.signature
        return [*signature.outputs[: bool(signature.result)], *self.kept]

    @property
    def packet(self) -> int:
        """As many calls as have their widest value in 128 bits, and at most eight."""
        ports = [*self.passed, *self.results]
        if any(port.passing != "value" for port in self.passed):
            return 1
        widest = max([16, *(1 << (port.type.bits - 1).bit_length() for port in ports)])
        return max(1, PACKET_BITS // widest)

    @property
    def compares(self) -> bool:
        """Whether it is a library function with one right result for each of few arguments."""
        function = self.function
        types = [port.type for port in (*self.passed, *self.results)]
        if function.max_ulp or not function.meaning or types != [function.type] * 2:
            return False
        costs = {c for f in function.meaning.references.values() for c in formulas.costs(f)}
        is_few = function.type.kind == "float" and function.type.bits in {16, 32}
        return is_few and function.rounds and bool(costs - {"CHEAP"}) and len(self.contenders) > 1


def _overloaded(library: Library) -> set[str]:
    """The vendor equivalents that stand beside more than one type."""
    pairs = {(f.equivalent_key, f.type.name) for f in library.public() if f.equivalent}
    return {key for key, count in Counter(key for key, _ in pairs).items() if count > 1}


def can_be_timed(function: Function) -> bool:
    """A loop of single calls says nothing about a whole block's call, or an accumulator."""
    parameters = function.signature.parameters
    return not any(own.shared or own.type.is_accumulator for own in parameters)


def cases(
    library: Library, functions: Sequence[Function], target: Target, toolchain: Toolchain
) -> list[Case]:
    """A spec's baselines are CUDA's. An equivalent counts unless the SDK is known to lack it.

    `library` has all the specs.
    """
    hashes = Fingerprints(library, whole_setup(library.catalog), [View(target)])
    offered = library.catalog.offered_on(target)
    tried = {name for profile in library.catalog.profiles for name in profile.offered()}
    libraries = library.catalog.vendors[target.platform].libraries.items()
    absent = [word for word, header in libraries if not ships(toolchain, header)]
    doubted = offered & _overloaded(library)
    overloads = [function for function in functions if function.equivalent_key in doubted]
    refused = probe.refused_equivalents(library, overloads, target.arch, toolchain)
    found: dict[object, tuple[Case, list[Function]]] = {}
    for function in filter(can_be_timed, functions):
        if (code := hashes.code(function.symbol, View(target))) == NO_CODE:
            continue
        is_own = function.equivalent_key not in tried and target.platform.is_spec_dialect
        is_offered = function.equivalent_key in offered and function.symbol not in refused
        has_equivalent = function.equivalent and (is_offered or is_own)
        baselines = (
            {EQUIVALENT: function.equivalent_call} if has_equivalent and not target.wave64 else {}
        )
        for label, text in function.baselines if target.platform.is_spec_dialect else ():
            if (label != EQUIVALENT or has_equivalent) and not any(word in text for word in absent):
                baselines[label] = text
        ours = (OURS, call_of(stand_in(function) or function.full_name, function.signature))
        alike: list[Function] = []
        case = Case(function, (ours, *baselines.items()), alike)
        found.setdefault((function.entry, code, *baselines.items()), (case, alike))[1].append(
            function
        )
    return [case for case, _ in found.values()]


def sources(
    library: Library, listed: Sequence[Case], target: Target, toolchain: Toolchain, counts: bool
) -> Iterator[tuple[str, str, Sequence[Case]]]:
    """Each file's name and text, with its cases. With `counts`, kernels that make one call."""
    known = library.catalog.vendors[target.platform]
    size = min(CASES_PER_FILE * (5 if counts else 1), max(FEWEST_PER_FILE, len(listed) // cores()))
    for access, run in groupby(listed, lambda case: library.access(case.function)):
        members = list(run)
        for part in (members[at : at + size] for at in range(0, len(members), size)):
            texts = " ".join(text for case in part for _, text in case.contenders[1:])
            wanted = [header for word, header in known.libraries.items() if word in texts]
            if target.platform.is_spec_dialect and "__nv_cvt" in texts:
                wanted += [header for header in known.headers if ships(toolchain, header)]
            called = (library.functions[n] for n in ctext.uses(texts) if n in library.functions)
            wanted += sorted({library.header_of(own) for own in called} - {access.header})
            context = {"access": access, "cases": part, "headers": wanted, "counts": counts}
            context["macros"] = sorted({f.alias for f in library.functions.values() if stand_in(f)})
            name = f"{str(target).replace(':', '_')}/{counts:d}_{part[0].function.symbol}.c"
            yield name, render("kernels/bench.cu.j2", **context), part


def harness() -> Mapping[str, str]:
    """The benchmark's own sources."""
    return {f"bench/{path.name}": path.read_text("utf-8") for path in paths.BENCH.iterdir()}
