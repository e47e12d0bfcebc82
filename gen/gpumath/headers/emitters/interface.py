"""What an emitter is asked for, and what it gives."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from gpumath.headers.layout import Layout
from gpumath.model.library import Library
from gpumath.model.targets import Target


@dataclass(frozen=True)
class Shape:
    """The options of a project that bear on its headers."""

    target: Target | None = None
    single_header: bool = False
    overloads: bool = False  # asks for the C++ names, in a single header or without the built-ins
    python: bool = False  # asks for the modules that call the headers from Python

    def has_overloads(self, library: Library) -> bool:
        """Whether the headers have the C++ names."""
        return self.overloads or (library.identity.builtins and not self.single_header)


class Emitter(ABC):
    """Writes the library for one kind of caller."""

    def __init__(self, library: Library, layout: Layout, shape: Shape) -> None:
        self.library, self.layout, self.shape = library, layout, shape

    @abstractmethod
    def files(self) -> dict[str, str]:
        """Its headers, by the paths that include them."""

    def modules(self) -> dict[str, str]:
        """Its files that are no headers, by their paths below the output folder."""
        return {}

    def section(self) -> str:
        """Its part of a single header."""
        return ""
