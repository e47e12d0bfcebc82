"""What is known of the vendors' toolkits, apart from any release."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gpumath.base import ctext


@dataclass(frozen=True)
class Vendor:
    """`libraries` has a header for each word by which a baseline shows that it needs one."""

    architectures: list[str]
    headers: list[str]
    types: list[str]
    libraries: Mapping[str, str]


@dataclass(frozen=True)
class Overload:
    """One C++ function under a name of CUDA's. A parameter is its type and its name."""

    name: str
    result: str
    parameters: tuple[tuple[str, str], ...]
    body: str

    @property
    def uses(self) -> tuple[str, ...]:
        """Our names in its body."""
        return ctext.uses(self.body)


@dataclass(frozen=True)
class Remark:
    """For the porting page: how ours differ from the names that match a pattern."""

    names: tuple[str, ...]
    on: tuple[str, ...]  # the types of the first argument that it is about, or none for all
    also: tuple[str, ...]  # functions of ours that stand for more overloads of the names
    text: str


@dataclass(frozen=True)
class VendorNames:
    """The keys of specs/data/cuda_names.yaml, with its definitions rendered."""

    definitions: tuple[Overload, ...] = ()
    same_as: Mapping[str, str] = field(default_factory=dict)
    also_covers: Mapping[str, str] = field(default_factory=dict)
    left_out: Mapping[str, str] = field(default_factory=dict)
    uncounted: tuple[str, ...] = ()
    types: str = ""  # the C++ that names CUDA's types, and has the overloads for kinds of them
    remarks: tuple[Remark, ...] = ()
    classes: str = ""  # the C++ of its classes and warp functions, which calls the definitions
    operators: Mapping[str, str] = field(default_factory=dict)
    through_float: tuple[str, ...] = ()
