"""Values cross into a library as unsigned words of 32 or 64 bits, so that no compiler on the way
takes them for floats."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import triton.language as tl
from triton.language import core

from gpumath.arrays.numbers import bits_of, name_of, size_of
from gpumath.arrays.table import Function
from gpumath.triton.linking import library_of

_TYPES = {
    **{
        f"{sign}int{bits}": tl.dtype(f"{sign}int{bits}")
        for sign in ("", "u")
        for bits in (8, 16, 32, 64)
    },
    "bool": tl.int1,
    "float16": tl.float16,
    "bfloat16": tl.bfloat16,
    "float32": tl.float32,
    "float64": tl.float64,
    "float8_e4m3fn": tl.float8e4nv,
    "float8_e5m2": tl.float8e5,
    "float8_e4m3fnuz": tl.float8e4b8,
    "float8_e5m2fnuz": tl.float8e5b16,
}
_NAMES = {own.name: name for name, own in _TYPES.items()}


def builtin(function: Callable[..., Any]) -> Callable[..., Any]:
    """Runs while a kernel is compiled. Triton's own mark would blame the interpreter's user."""
    marked = core.builtin(function)

    @wraps(marked)
    def checked(*arguments: Any, _semantic: Any = None) -> Any:
        if _semantic is None:
            raise RuntimeError("gpumath's functions need Triton's compiler, not its interpreter")
        return marked(*arguments, _semantic=_semantic)

    return checked


def name_of_type(dtype: Any) -> str:
    """NumPy's name for one of Triton's types, or for a name."""
    return name_of(dtype) if isinstance(dtype, str) else _NAMES.get(dtype.name, str(dtype))


def _unsigned(bits: int) -> Any:
    return _TYPES[f"uint{bits}"]


def word_bits(dtype: str) -> int:
    """Those of the word that carries a type."""
    return max(32, 8 * size_of(dtype))


def to_word(value: Any, dtype: str, semantic: Any) -> Any:
    """The bits of a tensor or of a literal."""
    word = _unsigned(word_bits(dtype))
    if not isinstance(value, tl.tensor):
        return semantic.scalar_constant(int.from_bytes(bits_of(value, dtype), "little"), word)
    if dtype != "bool":
        value = semantic.bitcast(value, _unsigned(8 * size_of(dtype)))
    return semantic.cast(value, word)


def from_word(word: Any, dtype: str, as_bits: bool, semantic: Any) -> Any:
    """A type that Triton lacks stays unsigned bits."""
    if dtype == "bool":
        return semantic.cast(word, tl.int1)
    bits = semantic.cast(word, _unsigned(8 * size_of(dtype)))
    return bits if as_bits or dtype not in _TYPES else semantic.bitcast(bits, _TYPES[dtype])


def linked(
    function: Function, source: str, words: Sequence[Any], outputs: Sequence[int], semantic: Any
) -> list[Any]:
    """Calls each entry of a source with the words."""
    options = semantic.builder.options
    if getattr(options, "allow_flush_denorm", False):
        raise ValueError("allow_flush_denorm would change the results of gpumath's functions")
    inputs = tuple(word.dtype.primitive_bitwidth for word in words)
    architecture = options.arch.replace("sm", "sm_")
    library = library_of(function, source, architecture, inputs, tuple(outputs))
    # The options are frozen, but linking comes later, and so no launch has to name our libraries.
    libraries = {**dict(options.extern_libs), library.name: str(library.path)}
    object.__setattr__(options, "extern_libs", tuple(libraries.items()))
    types = tuple(word.dtype for word in words)
    entries = (
        {types: (f"{library.name}_{at}", _unsigned(bits))} for at, bits in enumerate(outputs)
    )
    return [
        core.extern_elementwise("", "", [*words], own, True, _semantic=semantic) for own in entries
    ]
