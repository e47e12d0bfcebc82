"""The shapes that synthesized code can take, and what each costs."""

from dataclasses import dataclass

from gpumath.synth.native import Basis, Parity, Run, Span

LOAD_SURCHARGE = 3  # operations that a load counts for beyond itself
BYTES_PER_OPERATION = 512
PATCH_OPERATIONS = 2
LOOKUP_WEIGHT = 3  # of a byte of results: a warp reads all over those, and only a few pieces


@dataclass(frozen=True)
class Single:
    """One polynomial, with its coefficients in the code."""

    basis: Basis
    coefficients: tuple[float, ...]
    loads = 0
    table_bytes = 0

    @property
    def degree(self) -> int:
        """In x."""
        steps = len(self.coefficients) - 1
        return (
            steps if self.basis == Basis.IN_X else 2 * steps + (self.basis == Basis.X_TIMES_SQUARE)
        )

    @property
    def name(self) -> str:
        """For a report."""
        return f"a polynomial of degree {self.degree}"

    @property
    def operations(self) -> int:
        """The widening, Horner's rule, and the products of the basis."""
        return len(self.coefficients) + self.basis - Basis.IN_X


@dataclass(frozen=True)
class Binade:
    """The inputs of one sign and exponent, in pieces of 2^`block_bits` from `first` on."""

    first: int
    block_bits: int
    pieces: tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Pieces:
    """A table of polynomials, and one that finds them by sign and exponent."""

    terms: int
    fraction_bits: int
    binades: tuple[Binade, ...]
    loads = 2

    @property
    def count(self) -> int:
        """Of pieces."""
        return sum(len(binade.pieces) for binade in self.binades)

    @property
    def place_bits(self) -> int:
        """Those of a word below the piece's number. With 23 they are a float's fraction already."""
        return 23 if self.count <= 1 << 9 else 16

    @property
    def name(self) -> str:
        """For a report."""
        return f"{self.count} {'linear' if self.terms == 2 else 'cubic'} pieces"

    @property
    def operations(self) -> int:
        """Two loads, five integer steps, and Horner's rule."""
        return self.loads + 5 + (self.place_bits != 23) + self.terms - 1

    @property
    def table_bytes(self) -> int:
        """Of both tables."""
        first, last = (self.binades[i].first >> self.fraction_bits for i in (0, -1))
        return 4 * (last - first + 1 + self.terms * self.count)


@dataclass(frozen=True)
class Lookup:
    """The results themselves."""

    results: tuple[int, ...]
    result_bytes: int
    spans: int = 1
    name = "a table"
    loads = 1

    @property
    def operations(self) -> int:
        """The load, for 16 bits a widening, and a choice between two spans."""
        return self.result_bytes + 2 * (self.spans - 1)

    @property
    def table_bytes(self) -> int:
        """Its size."""
        return len(self.results) * self.result_bytes


@dataclass(frozen=True)
class Plan:
    """`core` serves the inputs of `spans` but for `patches`, and `ranges` the others, in order.

    With a symmetry, all of these are of the input's magnitude."""

    core: Single | Pieces | Lookup | None
    spans: tuple[Span, ...] = ()
    mirrored: bool = False  # the spans differ only in sign
    parity: Parity = Parity.ASYMMETRIC
    ranges: tuple[tuple[int, Run], ...] = ()  # each with the end of its inputs
    patches: tuple[tuple[int, float], ...] = ()

    @property
    def form(self) -> str:
        """For a report."""
        parts = [self.core.name] if self.core else []
        for count, one, many in (
            (len(self.ranges), "range", "ranges"),
            (len(self.patches), "patch", "patches"),
        ):
            parts += [f"{count} {one if count == 1 else many}"] * bool(count)
        return ", ".join(parts + [self.parity.name.lower()] * bool(self.parity))

    @property
    def operations(self) -> int:
        """For an input in the core, with the final rounding. Without a core, for any input."""
        if self.core and not self.ranges:
            return self.core.operations
        symmetry = {Parity.ASYMMETRIC: 0, Parity.EVEN: 1, Parity.ODD: 4}[self.parity]
        if not self.core:
            return symmetry + len(self.ranges) + 2 * any(run.multiplies for _, run in self.ranges)
        test = 3 if self.mirrored else 2 * len(self.spans)
        return symmetry + test + self.core.operations + PATCH_OPERATIONS * len(self.patches) + 1

    @property
    def table_bytes(self) -> int:
        """Of all its tables."""
        return self.core.table_bytes if self.core else 0

    @property
    def cost(self) -> float:
        """What the search keeps low."""
        loads = self.core.loads if self.core else 0
        size = self.table_bytes * (LOOKUP_WEIGHT if isinstance(self.core, Lookup) else 1)
        return self.operations + LOAD_SURCHARGE * loads + size / BYTES_PER_OPERATION
